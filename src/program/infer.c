#include "program/infer.h"

#include "syntax/syntax.h"

static const char node_names[] = "require process setImmediate __filename __dirname Buffer global";
static const char browser_names[] = "document window requestAnimationFrame requestIdleCallback "
                                    "MutationObserver ResizeObserver IntersectionObserver "
                                    "XMLHttpRequest alert addEventListener postMessage scheduler "
                                    "TaskController localStorage matchMedia Worker "
                                    "customElements HTMLElement Image getComputedStyle";

/* The parts of a pattern that stand between a name and what declares it. */
static const char patterns[] = "object_pattern array_pattern rest_pattern pair_pattern "
                               "assignment_pattern object_assignment_pattern "
                               "required_parameter optional_parameter";

struct use {
    struct span name;
    enum host_kind host;
};

struct declaration {
    struct span name;
    struct span scope;
};

struct search {
    const char *text;
    VEC(struct use) uses;
    VEC(struct declaration) declarations; /* of clue names that the program defines itself */
};

static bool is_field(TSNode parent, const char *field, TSNode child)
{
    return ts_node_eq(syntax_field(parent, field), child);
}

/* If the node declares a name, its scope: a parameter's function, or else the whole file. */
static struct span scope_declared(TSNode node)
{
    const struct span anywhere = { 0, UINT32_MAX };
    TSNode parent = ts_node_parent(node);
    while (syntax_is_one_of(parent, patterns) && !is_field(parent, "right", node)) {
        node = parent;
        parent = ts_node_parent(node);
    }
    if (syntax_is_one_of(parent, "formal_parameters"))
        return span_of(ts_node_parent(parent));
    if (is_field(parent, "parameter", node) ||
        (syntax_kind(parent) == NODE_FOR_IN && is_field(parent, "left", node)))
        return span_of(parent);
    const bool declares =
        is_field(parent, "name", node) ||
        syntax_is_one_of(parent, "import_clause import_specifier namespace_import");
    return declares ? anywhere : (struct span){ 0 };
}

static void note(struct search *search, TSNode node)
{
    const bool for_node = syntax_is_listed(node, search->text, node_names);
    if (!for_node && !syntax_is_listed(node, search->text, browser_names))
        return;
    const struct span scope = scope_declared(node);
    if (scope.end)
        vec_push(&search->declarations, (struct declaration){ span_of(node), scope });
    else
        vec_push(&search->uses, (struct use){ span_of(node), for_node ? HOST_NODE : HOST_BROWSER });
}

static bool is_declared(const struct search *search, struct span name)
{
    vec_each (const struct declaration, declaration, &search->declarations) {
        if (declaration->scope.start <= name.start && name.end <= declaration->scope.end &&
            spans_spelt_alike(search->text, declaration->name, name))
            return true;
    }
    return false;
}

/* Whether a literal starts with a path, and not with a scheme or a substitution. */
static bool is_relative_url(const char *literal)
{
    const char *start = literal + 1;
    const size_t first_part = strcspn(start, ":/?$'\"`");
    return start[first_part] != ':' && start[first_part] != '$' &&
           (first_part || start[first_part] == '/');
}

/* Only a browser accepts `setTimeout('code')` or `fetch('/relative')`. */
static const char *clue_in_call(TSNode call, const char *text)
{
    const TSNode callee = syntax_field(call, "function");
    if (!syntax_is_listed(callee, text, "setTimeout setInterval fetch"))
        return NULL;
    TSNode first = syntax_operand(syntax_field(call, "arguments"));
    while (syntax_is(first, "binary_expression"))
        first = syntax_field(first, "left");
    if (syntax_kind(first) != NODE_STRING && syntax_kind(first) != NODE_TEMPLATE)
        return NULL;
    if (!syntax_reads(callee, text, "fetch"))
        return "setTimeout('…')";
    return is_relative_url(text + ts_node_start_byte(first)) ? "fetch('/…')" : NULL;
}

struct host_guess infer_host(const struct program *program)
{
    if (program->format == FORMAT_PAGE)
        return (struct host_guess){ HOST_BROWSER, "HTML" };
    struct file *file = program_main(program);
    struct search search = { .text = file->text };
    const char *weak_clue = NULL; /* a call that only a browser takes in that form */
    FREED_BY(syntax_free) TSTree *tree = syntax_parse_quickly(file->text, file->size, file);
    syntax_each (at, syntax_root(tree)) {
        if (syntax_kind(at.node) == NODE_IDENTIFIER)
            note(&search, at.node);
        else if (syntax_kind(at.node) == NODE_CALL && !weak_clue)
            weak_clue = clue_in_call(at.node, file->text);
        /* A test such as `typeof window` says nothing about where the program means to run. */
        at.skips_children = str_starts(file->text + ts_node_start_byte(at.node), "typeof ") &&
                            syntax_has_token(at.node, "typeof");
    }

    /* The first clue decides, except that nothing outweighs `require`. */
    struct host_guess guess = { HOST_NODE, "" };
    vec_each (const struct use, use, &search.uses) {
        const char *name = file->text + use->name.start;
        const size_t bytes = use->name.end - use->name.start;
        const bool decides = !guess.clue[0] || str_listed("require", name, bytes);
        if (decides && !is_declared(&search, use->name)) {
            guess.host = use->host;
            snprintf(guess.clue, sizeof(guess.clue), "%.*s", (int)bytes, name);
        }
    }
    if (!guess.clue[0] && weak_clue) {
        guess.host = HOST_BROWSER;
        snprintf(guess.clue, sizeof(guess.clue), "%s", weak_clue);
    }
    vec_free(&search.uses);
    vec_free(&search.declarations);
    return guess;
}
