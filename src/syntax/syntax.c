#include "syntax/syntax.h"

#include "base/ascii.h"
#include "base/system.h"
#include "syntax/line_breaks.h"

#include <assert.h>
#include <string.h>

const TSLanguage *tree_sitter_javascript(void);
const TSLanguage *tree_sitter_typescript(void);

/* One misreading can hide the next, so a text may be parsed this many times again. */
enum {
    MOST_CORRECTIONS = 8
};

static const struct {
    enum node_kind kind;
    const char *types;
} kinds[] = {
    { NODE_COMMENT, "comment html_comment hash_bang_line" },
    { NODE_STRING, "string regex" },
    { NODE_TEMPLATE, "template_string" },
    { NODE_SUBSTITUTION, "template_substitution" },
    { NODE_LITERAL, "number true false null undefined" },
    { NODE_KEYWORD, "this super" },
    { NODE_IDENTIFIER,
      "identifier shorthand_property_identifier shorthand_property_identifier_pattern" },
    { NODE_PROPERTY, "property_identifier" },
    { NODE_TYPE, "type_identifier predefined_type" },
    { NODE_PROGRAM, "program" },
    { NODE_BLOCK, "statement_block" },
    { NODE_CASE, "switch_case switch_default" },
    { NODE_FUNCTION, "function_expression generator_function" },
    { NODE_FUNCTION_DECLARATION, "function_declaration generator_function_declaration" },
    { NODE_ARROW, "arrow_function" },
    { NODE_METHOD, "method_definition" },
    { NODE_CLASS, "class class_declaration" },
    { NODE_EXPRESSION_STATEMENT, "expression_statement" },
    { NODE_EMPTY, "empty_statement" },
    { NODE_IMPORT_STATEMENT, "import_statement" },
    { NODE_EXPORT, "export_statement" },
    { NODE_LABELLED, "labeled_statement" },
    { NODE_IF, "if_statement" },
    { NODE_ELSE, "else_clause" },
    { NODE_WITH, "with_statement" },
    { NODE_FOR, "for_statement" },
    { NODE_FOR_IN, "for_in_statement" },
    { NODE_WHILE, "while_statement do_statement" },
    { NODE_TRY, "try_statement" },
    { NODE_RETURN, "return_statement" },
    { NODE_JUMP, "break_statement throw_statement continue_statement" },
    { NODE_DECLARATOR, "variable_declarator" },
    { NODE_ASSIGNMENT, "assignment_expression" },
    { NODE_UPDATE, "augmented_assignment_expression update_expression" },
    { NODE_PAIR, "pair" },
    { NODE_FIELD, "field_definition" },
    { NODE_STATIC_BLOCK, "class_static_block" },
    { NODE_CALL, "call_expression" },
    { NODE_NEW, "new_expression" },
    { NODE_ARGUMENTS, "arguments" },
    { NODE_MEMBER, "member_expression" },
    { NODE_SUBSCRIPT, "subscript_expression" },
    { NODE_SPREAD, "spread_element" },
    { NODE_AWAIT, "await_expression" },
    { NODE_YIELD, "yield_expression" },
    { NODE_IMPORT, "import" },
    { NODE_JSX, "jsx_element jsx_self_closing_element" },
};

static enum node_kind classify(TSNode node)
{
    const char *type = ts_node_type(node);
    if (!ts_node_is_named(node))
        return ascii_is_alpha(type[0]) ? NODE_KEYWORD : NODE_OTHER;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (str_listed(kinds[i].types, type, strlen(type)))
            return kinds[i].kind;
    }
    return NODE_OTHER;
}

enum node_kind syntax_kind(TSNode node)
{
    static unsigned char by_language[2][512]; /* by symbol: its kind plus 1 */
    if (ts_node_is_null(node))
        return NODE_OTHER;
    unsigned char *known = by_language[ts_tree_language(node.tree) != tree_sitter_javascript()];
    const TSSymbol symbol = ts_node_symbol(node);
    if (symbol >= COUNT_OF(by_language[0]))
        return classify(node);
    if (!known[symbol])
        known[symbol] = (unsigned char)(classify(node) + 1);
    return (enum node_kind)(known[symbol] - 1);
}

#ifdef HAVE_TS_PARSER_PARSE_WITH_OPTIONS
struct whole_text {
    const char *bytes;
    uint32_t size;
};

static const char *read_rest(void *payload, uint32_t offset, TSPoint point, uint32_t *count)
{
    (void)point;
    const struct whole_text *text = payload;
    *count = text->size - MIN(offset, text->size);
    return text->bytes + text->size - *count;
}

static bool is_overdue(TSParseState *state)
{
    return system_time_ms() > *(const int64_t *)state->payload;
}

static TSTree *run_parser(TSParser *parser, const char *text, uint32_t size, int64_t most_ms)
{
    struct whole_text whole = { text, size };
    int64_t deadline_ms = system_time_ms() + most_ms;
    return ts_parser_parse_with_options(
        parser, NULL,
        (TSInput){ .payload = &whole, .read = read_rest, .encoding = TSInputEncodingUTF8 },
        (TSParseOptions){ &deadline_ms, most_ms ? is_overdue : NULL });
}
#else
/* Before tree-sitter 0.25. */
static TSTree *run_parser(TSParser *parser, const char *text, uint32_t size, int64_t most_ms)
{
    ts_parser_set_timeout_micros(parser, (uint64_t)most_ms * 1000);
    return ts_parser_parse_string(parser, NULL, text, size);
}
#endif

/* The JavaScript grammar ends a statement where one of the parser's ranges starts. */
static void split_into_ranges(TSParser *parser, const struct line_breaks *breaks)
{
    VEC(TSRange) ranges = { 0 };
    TSRange rest = { .end_point = { UINT32_MAX, UINT32_MAX }, .end_byte = UINT32_MAX };
    vec_each (const struct line_break, each, &breaks->all) {
        if (!each->ends_statement)
            continue;
        vec_push(&ranges,
                 (TSRange){ rest.start_point, each->from, rest.start_byte, each->gap.start });
        vec_push(&ranges, (TSRange){ each->from, each->to, each->gap.start, each->gap.end });
        rest.start_point = each->to;
        rest.start_byte = each->gap.end;
    }
    vec_push(&ranges, rest);
    ts_parser_set_included_ranges(parser, ranges.items, (uint32_t)ranges.count);
    vec_free(&ranges);
}

/*
 * Parses again with the line breaks corrected. One that ends no statement becomes a space. One that
 * does becomes a range boundary, or a semicolon for TypeScript, whose grammar ignores ranges.
 */
static TSTree *parse_corrected(TSParser *parser, const char *text, size_t size, int64_t most_ms,
                               const struct line_breaks *breaks)
{
    const bool heeds_ranges = ts_parser_language(parser) == tree_sitter_javascript();
    char *shown = mem_copy(text, size);
    vec_each (const struct line_break, each, &breaks->all) {
        if (each->ends_statement && heeds_ranges)
            continue;
        memset(shown + each->gap.start, ' ', each->gap.end - each->gap.start);
        shown[each->gap.end - 1] = each->ends_statement ? ';' : ' ';
    }
    if (heeds_ranges)
        split_into_ranges(parser, breaks);
    TSTree *tree = run_parser(parser, shown, (uint32_t)size, most_ms);
    free(shown);
    return tree;
}

/* NULL when a pass takes longer than `most_ms`, unless that is 0. */
static TSTree *parse_within(const TSLanguage *language, const char *text, size_t size,
                            int64_t most_ms)
{
    /* The library's own allocator would abort when memory runs out. */
    ts_set_allocator(mem_alloc, NULL, mem_resize, NULL);
    TSParser *parser = ts_parser_new();
    ts_parser_set_language(parser, language);
    assert(ts_parser_language(parser)); /* configure has checked the grammar's version */
    TSTree *tree = run_parser(parser, text, (uint32_t)size, most_ms);
    struct line_breaks breaks = { 0 };
    for (int pass = 0; pass < MOST_CORRECTIONS; pass++) {
        if (!tree || !line_breaks_find_misread(&breaks, tree, text, size))
            break;
        ts_tree_delete(tree);
        tree = parse_corrected(parser, text, size, most_ms, &breaks);
    }
    vec_free(&breaks.all);
    ts_parser_delete(parser);
    return tree;
}

TSTree *syntax_parse(const char *text, size_t size)
{
    return parse_within(tree_sitter_javascript(), text, size, 0);
}

TSTree *syntax_parse_types(const char *text, size_t size, int64_t most_ms)
{
    return parse_within(tree_sitter_typescript(), text, size, most_ms);
}

/* Valid code of this size parses quickly. The time limit is for slow recovery from errors. */
void syntax_walk_quickly(const char *text, size_t size, struct file *whole,
                         const struct visitor *visitor)
{
    const int64_t most_ms = 1000;
    const bool has_types = whole && whole->has_types;
    const bool keeps = whole && !has_types && size <= QUICK_PARSE_BYTES;
    const TSLanguage *language = has_types ? tree_sitter_typescript() : tree_sitter_javascript();
    TSTree *tree = keeps && whole->tree
                       ? whole->tree
                       : parse_within(language, text, MIN(size, QUICK_PARSE_BYTES), most_ms);
    if (tree)
        syntax_walk(tree, visitor);
    if (keeps)
        whole->tree = tree;
    else
        ts_tree_delete(tree);
}

const TSTree *syntax_of(struct file *file)
{
    if (!file->tree)
        file->tree = syntax_parse(file_code(file), file->size);
    return file->tree;
}

void syntax_walk(const TSTree *tree, const struct visitor *visitor)
{
    syntax_walk_from(ts_tree_root_node(tree), visitor);
}

void syntax_walk_from(TSNode top, const struct visitor *visitor)
{
    TSTreeCursor cursor = ts_tree_cursor_new(top);
    bool entering = true;
    do {
        const TSNode node = ts_tree_cursor_current_node(&cursor);
        if (entering && visitor->enter(visitor->context, node, &cursor) &&
            ts_tree_cursor_goto_first_child(&cursor))
            continue;
        if (visitor->leave)
            visitor->leave(visitor->context, node);
        entering = ts_tree_cursor_goto_next_sibling(&cursor);
    } while (entering || ts_tree_cursor_goto_parent(&cursor));
    ts_tree_cursor_delete(&cursor);
}

bool syntax_is(TSNode node, const char *type)
{
    return !ts_node_is_null(node) && str_equal(ts_node_type(node), type);
}

bool syntax_is_one_of(TSNode node, const char *types)
{
    return !ts_node_is_null(node) &&
           str_listed(types, ts_node_type(node), strlen(ts_node_type(node)));
}

TSNode syntax_field(TSNode node, const char *field)
{
    return ts_node_is_null(node)
               ? node
               : ts_node_child_by_field_name(node, field, (uint32_t)strlen(field));
}

TSNode syntax_operand(TSNode node)
{
    if (ts_node_is_null(node))
        return node;
    uint32_t index = 0;
    while (syntax_kind(ts_node_named_child(node, index)) == NODE_COMMENT)
        index++;
    return ts_node_named_child(node, index);
}

bool syntax_has_token(TSNode node, const char *token)
{
    const uint32_t leading = 4;
    for (uint32_t i = 0; i < MIN(leading, ts_node_child_count(node)); i++) {
        const TSNode child = ts_node_child(node, i);
        if (!ts_node_is_named(child) && str_equal(ts_node_type(child), token))
            return true;
    }
    return false;
}

bool syntax_reads(TSNode node, const char *text, const char *spelling)
{
    if (ts_node_is_null(node))
        return false;
    const size_t bytes = ts_node_end_byte(node) - ts_node_start_byte(node);
    return bytes == strlen(spelling) &&
           memcmp(text + ts_node_start_byte(node), spelling, bytes) == 0;
}

struct span span_of(TSNode node)
{
    return ts_node_is_null(node)
               ? (struct span){ 0 }
               : (struct span){ ts_node_start_byte(node), ts_node_end_byte(node) };
}

uint32_t syntax_code_end(TSNode node)
{
    for (uint32_t count = ts_node_child_count(node); count;) {
        const TSNode last = ts_node_child(node, --count);
        if (syntax_kind(last) != NODE_COMMENT) {
            node = last;
            count = ts_node_child_count(node);
        }
    }
    return ts_node_end_byte(node);
}

bool spans_spelt_alike(const char *text, struct span a, struct span b)
{
    return a.end - a.start == b.end - b.start &&
           memcmp(text + a.start, text + b.start, a.end - a.start) == 0;
}

bool syntax_is_listed(TSNode node, const char *text, const char *list)
{
    const struct span span = span_of(node);
    return !ts_node_is_null(node) && str_listed(list, text + span.start, span.end - span.start);
}

bool syntax_may_be_optional_chain(TSNode node, const char *text)
{
    const size_t longest_searched = 200;
    const size_t bytes = ts_node_end_byte(node) - ts_node_start_byte(node);
    return bytes > longest_searched || memmem(text + ts_node_start_byte(node), bytes, "?.", 2);
}
