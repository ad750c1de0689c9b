#include "program/type_eraser.h"

#include "syntax/syntax.h"

enum {
    LONGEST_TYPE_ARGUMENTS = 400 /* bytes, of those that the grammar has misread */
};

#define STRIP_ONLY(what) "TypeScript " what " is not supported in strip-only mode"
#define UNREADABLE "this is not valid TypeScript, or is a form of it that loopscope cannot read"
#define MODULE_KEYWORD "`module` keyword is not supported. Use `namespace` instead."
#define ANGLE_BRACKETS                                                                         \
    "The angle-bracket syntax for type assertions, `<T>expr`, is not supported in type strip " \
    "mode. Instead, use the 'as' syntax: `expr as T`."

static const char type_syntax[] =
    "type_annotation type_parameters type_arguments asserts_annotation type_predicate_annotation "
    "implements_clause";
static const char type_declarations[] =
    "interface_declaration type_alias_declaration ambient_declaration function_signature";
static const char signatures[] = "method_signature abstract_method_signature index_signature";
static const char modifiers[] = "accessibility_modifier override_modifier";

struct eraser {
    char *code;  /* the text, as far as it has been erased */
    char *shown; /* the text that is parsed, with what tree-sitter would misread changed */
    struct type_fault fault;
    bool has_mended;
};

static bool has_token(TSNode node, const char *tokens)
{
    for (uint32_t i = 0; i < ts_node_child_count(node); i++) {
        if (syntax_is_token(ts_node_child(node, i), tokens))
            return true;
    }
    return false;
}

static void blank(struct eraser *eraser, struct span span)
{
    for (uint32_t at = span.start; at < span.end; at++)
        eraser->code[at] = eraser->code[at] == '\n' ? '\n' : ' ';
}

static void blank_with_comma(struct eraser *eraser, TSNode node)
{
    TSNode next = ts_node_next_sibling(node);
    while (syntax_kind(next) == NODE_COMMENT)
        next = ts_node_next_sibling(next);
    blank(eraser, span_of(node));
    if (syntax_is(next, ","))
        blank(eraser, span_of(next));
}

static void refuse(struct eraser *eraser, TSNode node, const char *message)
{
    if (!eraser->fault.message)
        eraser->fault = (struct type_fault){ message, ts_node_start_byte(node), true };
}

/* Whether what comes after an offset would carry on an expression from an earlier line. */
static bool would_join(const char *code, size_t offset, const char *joiners)
{
    const char *next = code + offset + strspn(code + offset, " \t\n");
    while (str_starts(next, "//") || (str_starts(next, "/*") && strstr(next + 2, "*/"))) {
        next = next[1] == '/' ? next + strcspn(next, "\n") : strstr(next + 2, "*/") + 2;
        next += strspn(next, " \t\n");
    }
    return *next && strchr(joiners, *next);
}

/* Leaves a `;` if the statement is a body, or if its neighbours would otherwise join. */
static void blank_statement(struct eraser *eraser, TSNode statement)
{
    const struct span span = span_of(statement);
    const bool is_listed = syntax_is_one_of(ts_node_parent(statement),
                                            "program statement_block switch_case switch_default");
    blank(eraser, span);
    if (!is_listed || would_join(eraser->code, span.end, "([`+-/"))
        eraser->code[span.start] = ';';
}

static bool has_values(TSNode namespace)
{
    syntax_each (at, namespace) {
        at.skips_children = !syntax_is_one_of(
            at.node, "internal_module statement_block export_statement expression_statement");
        if (at.skips_children && ts_node_is_named(at.node) &&
            !str_equal(visit_field(&at), "name") &&
            !syntax_is_one_of(at.node, "interface_declaration type_alias_declaration comment"))
            return true;
    }
    return false;
}

/* Node's reason for refusing a declaration, or NULL. */
static const char *refusal_for(TSNode node)
{
    const TSNode inner = syntax_operand(node);
    const TSNode module = syntax_is(node, "ambient_declaration") ? inner : node;
    if (syntax_is(node, "enum_declaration"))
        return STRIP_ONLY("enum");
    if (syntax_is(module, "module") && syntax_kind(syntax_field(module, "name")) != NODE_STRING)
        return MODULE_KEYWORD;
    if (syntax_is(node, "internal_module") && has_values(node))
        return STRIP_ONLY("namespace declaration");
    if (syntax_is(node, "import_alias") ||
        (syntax_is(inner, "import_require_clause") && !has_token(node, "type")))
        return STRIP_ONLY("import equals declaration");
    if (syntax_kind(node) == NODE_EXPORT && has_token(node, "="))
        return STRIP_ONLY("export assignment");
    return NULL;
}

/* The declaration that a statement is, or only wraps. */
static TSNode declaration_in(TSNode statement)
{
    const TSNode exported = syntax_field(statement, "declaration");
    if (syntax_kind(statement) == NODE_EXPORT && !ts_node_is_null(exported))
        return exported;
    const bool wraps = syntax_kind(statement) == NODE_EXPRESSION_STATEMENT &&
                       syntax_is(syntax_operand(statement), "internal_module");
    return wraps ? syntax_operand(statement) : statement;
}

/* Erases a statement that declares only types, or that Node refuses. Returns whether it did. */
static bool erase_statement(struct eraser *eraser, TSNode node)
{
    const enum node_kind kind = syntax_kind(node);
    const TSNode declaration = declaration_in(node);
    const char *refusal = refusal_for(declaration);
    const bool moves_types =
        (kind == NODE_IMPORT_STATEMENT || kind == NODE_EXPORT) && has_token(node, "type");
    if (!refusal && !moves_types && !syntax_is_one_of(declaration, type_declarations) &&
        !syntax_is(declaration, "internal_module"))
        return false;
    if (refusal)
        refuse(eraser, declaration, refusal);
    blank_statement(eraser, node);
    return true;
}

/* The words and marks among a node's own children that only TypeScript has. */
static void erase_modifiers(struct eraser *eraser, TSNode node)
{
    const bool is_parameter = syntax_is_one_of(node, "required_parameter optional_parameter");
    for (uint32_t i = 0; i < ts_node_child_count(node); i++) {
        const TSNode child = ts_node_child(node, i);
        const bool is_word =
            syntax_is_one_of(child, modifiers) || syntax_is_token(child, "readonly abstract");
        if (is_word && is_parameter)
            refuse(eraser, syntax_field(node, "pattern"), STRIP_ONLY("parameter property"));
        if (is_word || syntax_is_token(child, "? !"))
            blank(eraser, span_of(child));
    }
}

static bool is_only_declared(TSNode member)
{
    return syntax_is_one_of(member, signatures) ||
           (syntax_is(member, "public_field_definition") && has_token(member, "declare abstract"));
}

static void erase_assertion(struct eraser *eraser, TSNode node)
{
    const struct span span = { ts_node_end_byte(syntax_operand(node)), ts_node_end_byte(node) };
    const size_t first = span.start + strspn(eraser->code + span.start, " \t\n");
    blank(eraser, span);
    if (would_join(eraser->code, span.end, "([`"))
        eraser->code[first] = ';';
}

/* Returns whether its children have more to erase. */
static bool enter(struct eraser *eraser, TSNode node)
{
    if (!ts_node_is_named(node) || !ts_node_child_count(node) || erase_statement(eraser, node))
        return false;
    if (syntax_is_one_of(node, type_syntax) || is_only_declared(node)) {
        blank(eraser, span_of(node));
        return false;
    }
    if ((syntax_is_one_of(node, "import_specifier export_specifier") && has_token(node, "type")) ||
        (syntax_is(node, "required_parameter") &&
         syntax_is(syntax_field(node, "pattern"), "this"))) {
        blank_with_comma(eraser, node);
        return false;
    }
    if (syntax_is(node, "type_assertion"))
        refuse(eraser, node, ANGLE_BRACKETS);
    if (syntax_is_one_of(node, "required_parameter optional_parameter public_field_definition "
                               "method_definition abstract_class_declaration variable_declarator "
                               "non_null_expression"))
        erase_modifiers(eraser, node);
    return true;
}

/* A line break is not allowed before `=>`, or after `async` or `return`, so a bracket is moved. */
static void mend_arrow(struct eraser *eraser, TSNode arrow)
{
    const struct span list = span_of(syntax_field(arrow, "parameters"));
    const struct span generics = span_of(syntax_field(arrow, "type_parameters"));
    const struct span result = span_of(syntax_field(arrow, "return_type"));
    char *code = eraser->code;
    if (generics.end && memchr(code + generics.start, '\n', list.start - generics.start)) {
        code[list.start] = ' ';
        code[generics.start] = '(';
    }
    if (result.end && memchr(code + list.end, '\n', result.end - list.end)) {
        code[list.end - 1] = ' ';
        code[result.end - 1] = ')';
    }
}

/* Without its modifiers or its type, a member could read as a part of the one beside it. */
static void mend_member(struct eraser *eraser, TSNode member)
{
    const struct span span = span_of(member);
    const bool ends_open =
        syntax_is_listed(syntax_field(member, "name"), eraser->code, "get set static") &&
        eraser->code[span.end - 1] == ' ';
    const char *first = eraser->code + span.start + strspn(eraser->code + span.start, " ");
    if (first > eraser->code + span.start &&
        (would_join(eraser->code, span.start, "[*") || str_starts(first, "in")))
        eraser->code[span.start] = ';';
    if (ends_open)
        eraser->code[span.end - 1] = ';';
}

static void leave(struct eraser *eraser, TSNode node)
{
    if (syntax_kind(node) == NODE_ARROW)
        mend_arrow(eraser, node);
    else if (syntax_is_one_of(node, "as_expression satisfies_expression"))
        erase_assertion(eraser, node);
    else if (syntax_is_one_of(node, "public_field_definition method_definition") ||
             syntax_is_one_of(node, signatures))
        mend_member(eraser, node);
}

/* The length of the <…> at the start of a text, if a call or a template follows it; else 0. */
static size_t angled_before_call(const char *text)
{
    size_t depth = 0;
    for (size_t at = 0; text[at] && at < LONGEST_TYPE_ARGUMENTS; at++) {
        depth += text[at] == '<';
        if (text[at] == '>' && text[at - 1] != '=' && !--depth)
            return would_join(text, at + 1, "(`") ? at + 1 : 0;
    }
    return 0;
}

/*
 * tree-sitter reads `&&` and `||` as type operators, and so `i < a.n && b > (c)` as a generic call.
 * It is given `??` in their place, which no type can contain.
 */
static void mask_logical_operators(char *text)
{
    for (char *at = text; (at = strpbrk(at, "&|")); at++) {
        if (at[0] == at[1])
            at[0] = at[1] = '?';
    }
}

static bool are_type_arguments(const char *text, size_t bytes)
{
    SCOPED char *sample = str_format("let a: A%.*s;", (int)bytes, text);
    FREED_BY(syntax_free) TSTree *tree = syntax_parse_types(sample, strlen(sample), 0);
    return !ts_node_has_error(ts_tree_root_node(tree));
}

/* The grammar reads `g(await f<K, V>(x))`, and a tag with type arguments, as comparisons. */
static void mend_comparison(struct eraser *eraser, uint32_t sign)
{
    const size_t bytes = angled_before_call(eraser->shown + sign);
    if (bytes && are_type_arguments(eraser->shown + sign, bytes)) {
        blank(eraser, (struct span){ sign, sign + (uint32_t)bytes });
        memcpy(eraser->shown + sign, eraser->code + sign, bytes);
        eraser->has_mended = true;
    }
}

/* The grammar reads `i < n >> 1` as `i<n>`. If an operand follows, it is given `%` for the `<`. */
static void mend_instantiation(struct eraser *eraser, TSNode node)
{
    const struct span types = span_of(syntax_field(node, "type_arguments"));
    const char *after = eraser->shown + types.end;
    const char *next = after + strspn(after, " \t");
    if (types.end && (*after == '=' || !strchr("\n;,)]}.?:=*/%&|^", *next))) {
        eraser->shown[types.start] = '%';
        eraser->has_mended = true;
    }
}

/* Returns whether it has found any, so that the text must be parsed again. */
static bool mend_misreadings(struct eraser *eraser, const TSTree *tree)
{
    eraser->has_mended = false;
    syntax_each (at, syntax_root(tree)) {
        if (str_equal(visit_field(&at), "operator") && syntax_reads(at.node, eraser->shown, "<"))
            mend_comparison(eraser, ts_node_start_byte(at.node));
        else if (syntax_is(at.node, "instantiation_expression"))
            mend_instantiation(eraser, at.node);
    }
    return eraser->has_mended;
}

/* The last error to be entered is the innermost, and so the nearest to the mistake. */
static struct type_fault unreadable_in(const TSTree *tree)
{
    struct span error = { 0, UINT32_MAX };
    syntax_each (at, syntax_root(tree)) {
        const bool is_first = span_of(at.node).start < error.end;
        if (is_first && (syntax_is(at.node, "ERROR") || ts_node_is_missing(at.node)))
            error = span_of(at.node);
        at.skips_children = !is_first || !ts_node_has_error(at.node);
    }
    return (struct type_fault){ UNREADABLE, error.start, false };
}

char *erase_types(const char *text, size_t size, int64_t most_ms, struct type_fault *fault)
{
    SCOPED char *shown = mem_copy(text, size);
    struct eraser eraser = { .code = mem_copy(text, size), .shown = shown };
    mask_logical_operators(shown);
    FREED_BY(syntax_free) TSTree *tree = NULL;
    do {
        ts_tree_delete(tree);
        tree = syntax_parse_types(shown, size, most_ms);
    } while (mend_misreadings(&eraser, tree));
    syntax_in_and_out (at, syntax_root(tree)) {
        if (at.is_leaving)
            leave(&eraser, at.node);
        else
            at.skips_children = !enter(&eraser, at.node);
    }
    const bool is_read = tree && !ts_node_has_error(ts_tree_root_node(tree));
    *fault = is_read ? eraser.fault : unreadable_in(tree);
    return eraser.code;
}
