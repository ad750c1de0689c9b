#include "syntax/line_breaks.h"

#include "base/ascii.h"

struct search {
    TSNode root;
    const char *text;
    struct line_breaks *breaks;
    bool has_found;
    /* The first line break at a parse error. Its gap is empty if there is none. */
    struct line_break first_error;
};

/* Whether a line starts with something before which the grammar never ends a statement. */
static bool may_be_joined(const char *line)
{
    if (str_starts(line, "in"))
        return line[2] == '_' || line[2] == '$' || ascii_is_digit(line[2]);
    if (*line == '.')
        return ascii_is_digit(line[1]);
    return *line && strchr("([`+-/*<", *line) && !str_starts(line, "//");
}

static TSNode token_at(const struct search *search, uint32_t offset)
{
    return ts_node_descendant_for_byte_range(search->root, offset, offset + 1);
}

/* The last token before an offset that is no comment, or a null node. */
static TSNode token_before(const struct search *search, uint32_t offset)
{
    for (;;) {
        while (offset && ascii_is_space(search->text[offset - 1]))
            offset--;
        const TSNode token = offset ? token_at(search, offset - 1) : (TSNode){ 0 };
        if (syntax_kind(token) != NODE_COMMENT)
            return token;
        offset = ts_node_start_byte(token);
    }
}

/* `n++` cannot be called or indexed. */
static bool is_postfix_operator(TSNode token)
{
    return syntax_is_token(token, "++ --") &&
           ts_node_start_byte(ts_node_parent(token)) < ts_node_start_byte(token);
}

/* `() => {}` cannot be called, indexed or followed by an operator. */
static bool ends_arrow_function(TSNode token)
{
    const TSNode block = syntax_is_token(token, "}") ? ts_node_parent(token) : (TSNode){ 0 };
    return syntax_kind(block) == NODE_BLOCK && syntax_kind(ts_node_parent(block)) == NODE_ARROW;
}

/* `let x`, `import a from 'a'`, `export { a }` and `break outer` do not end in an expression. */
static bool ends_declaration(const struct search *search, TSNode token)
{
    const TSNode parent = ts_node_parent(token);
    const TSNode named = syntax_kind(parent) == NODE_STRING ? parent : token;
    const TSNode before = token_before(search, ts_node_start_byte(named));
    const bool is_next_variable =
        syntax_is_token(before, ",") &&
        syntax_is_one_of(ts_node_parent(before), "lexical_declaration variable_declaration");
    if (syntax_kind(named) == NODE_STRING)
        return syntax_is_token(before, "from import");
    if (syntax_is_token(token, "}"))
        return syntax_is(parent, "export_clause");
    const bool is_introduced = syntax_kind(before) != NODE_PROPERTY &&
                               syntax_is_listed(before, search->text, "let var break continue");
    return ts_node_is_named(token) && (is_next_variable || is_introduced);
}

static bool may_end_statement(TSNode token)
{
    return ts_node_is_named(token) || syntax_is_token(token, ") ] } > ' \" ` / ! ++ --");
}

static bool cannot_go_on(const struct search *search, TSNode last, char next)
{
    if (syntax_is_token(last, "return break continue debugger") || ends_arrow_function(last))
        return true;
    if (syntax_is_token(last, "yield"))
        return next != '*';
    if (syntax_kind(last) == NODE_TYPE || syntax_kind(ts_node_parent(last)) == NODE_TYPE)
        return ts_node_has_error(search->root) ? next != '<' : strchr("([`", next) != NULL;
    if (next == 'i' || next == '.')
        return ts_node_has_error(search->root) && may_end_statement(last);
    if (is_postfix_operator(last))
        return strchr("([`", next);
    if (syntax_is_one_of(ts_node_parent(last), "field_definition public_field_definition"))
        return syntax_is_one_of(last, "property_identifier private_property_identifier") &&
               strchr("[*", next);
    return ends_declaration(search, last);
}

/* `let` on a line of its own starts a declaration. The grammar takes it for a variable. */
static bool is_lone_let(const struct search *search, TSNode last)
{
    const TSNode statement = ts_node_parent(last);
    return syntax_reads(last, search->text, "let") &&
           syntax_kind(statement) == NODE_EXPRESSION_STATEMENT &&
           syntax_is_one_of(ts_node_parent(statement),
                            "program statement_block switch_case switch_default");
}

static bool add_break(struct line_breaks *breaks, struct line_break found)
{
    const size_t before =
        vec_count_up_to(&breaks->all, struct line_break, gap.start, found.gap.start);
    if (before && breaks->all.items[before - 1].gap.start == found.gap.start)
        return false;
    vec_push(&breaks->all, found);
    struct line_break *place = breaks->all.items + before;
    memmove(place + 1, place, (breaks->all.count - 1 - before) * sizeof(*place));
    *place = found;
    return true;
}

static bool is_in_error(TSNode token)
{
    const TSNode parent = ts_node_parent(token);
    return syntax_is(parent, "ERROR") ||
           (!ts_node_is_null(parent) && syntax_is(ts_node_parent(parent), "ERROR"));
}

/* Checks the line break before `start`, which is the first token of its line. */
static void check_line(struct search *search, uint32_t start)
{
    const TSNode first = token_at(search, start);
    if (ts_node_start_byte(first) != start || syntax_kind(first) == NODE_COMMENT)
        return;
    const TSNode last = token_before(search, start);
    if (ts_node_is_null(last) || ts_node_end_byte(last) > start)
        return;
    const char *line = search->text + start;
    const struct line_break found = { .gap = { ts_node_end_byte(last), start },
                                      .from = ts_node_end_point(last),
                                      .to = ts_node_start_point(first),
                                      .ends_statement = may_be_joined(line) };
    if (found.ends_statement ? cannot_go_on(search, last, *line) : is_lone_let(search, last))
        search->has_found |= add_break(search->breaks, found);
    else if (found.ends_statement && !search->first_error.gap.end && may_end_statement(last) &&
             ts_node_has_error(search->root) && (is_in_error(last) || is_in_error(first)))
        search->first_error = found;
}

/* Tree lookups are slow, so a scan of the text picks the few lines that could be misread. */
bool line_breaks_find_misread(struct line_breaks *breaks, const TSTree *tree, const char *text,
                              size_t size)
{
    struct search search = { .root = ts_tree_root_node(tree), .text = text, .breaks = breaks };
    const size_t let_bytes = strlen("let");
    uint32_t code_end = 0;
    bool has_broken = false;
    for (uint32_t at = 0; at < size; at++) {
        has_broken |= text[at] == '\n';
        if (ascii_is_space(text[at]))
            continue;
        if (has_broken &&
            (may_be_joined(text + at) ||
             (code_end >= let_bytes && str_starts(text + code_end - let_bytes, "let"))))
            check_line(&search, at);
        code_end = at + 1;
        has_broken = false;
    }
    /*
     * The language also ends a statement at a line that cannot otherwise be parsed. Only the first
     * such line is trusted, since the tree is a guess from there on.
     */
    return search.has_found ||
           (search.first_error.gap.end && add_break(breaks, search.first_error));
}
