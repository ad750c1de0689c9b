#include "syntax/syntax_node.h"

#include "base/ascii.h"

#define AS_TYPES(kind, types) [kind] = types,
static const char *const types_of[] = { NODE_KINDS(AS_TYPES) };

static enum node_kind classify(TSNode node)
{
    const char *type = ts_node_type(node);
    if (!ts_node_is_named(node))
        return ascii_is_alpha(type[0]) ? NODE_KEYWORD : NODE_OTHER;
    for (enum node_kind kind = NODE_OTHER + 1; kind < COUNT_OF(types_of); kind++) {
        if (str_listed(types_of[kind], type, strlen(type)))
            return kind;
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

TSNode syntax_root(const TSTree *tree)
{
    return tree ? ts_tree_root_node(tree) : (TSNode){ 0 };
}

struct tree_visit visit_begin(TSNode top, bool with_leaving)
{
    return (struct tree_visit){ ts_tree_cursor_new(top), with_leaving, .node = top };
}

void visit_next(struct tree_visit *at)
{
    bool goes_on = true;
    do {
        if (!at->is_leaving)
            at->is_leaving = at->skips_children || !ts_tree_cursor_goto_first_child(&at->cursor);
        else if (ts_tree_cursor_goto_next_sibling(&at->cursor))
            at->is_leaving = false;
        else
            goes_on = ts_tree_cursor_goto_parent(&at->cursor);
    } while (goes_on && at->is_leaving && !at->with_leaving);
    at->node = goes_on ? ts_tree_cursor_current_node(&at->cursor) : (TSNode){ 0 };
    at->skips_children = false;
}

void visit_end(struct tree_visit *at)
{
    ts_tree_cursor_delete(&at->cursor);
}

const char *visit_field(const struct tree_visit *at)
{
    const char *field = ts_tree_cursor_current_field_name(&at->cursor);
    return field ? field : "";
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

bool syntax_is_token(TSNode node, const char *tokens)
{
    return syntax_is_one_of(node, tokens) && !ts_node_is_named(node);
}

TSNode syntax_field(TSNode node, const char *field)
{
    return ts_node_is_null(node)
               ? node
               : ts_node_child_by_field_name(node, field, (uint32_t)strlen(field));
}

TSNode syntax_last_name(TSNode node)
{
    return syntax_kind(node) == NODE_MEMBER ? syntax_field(node, "property") : node;
}

bool syntax_has_operator(TSNode node, const char *text, const char *operators)
{
    return syntax_is_listed(syntax_field(node, "operator"), text, operators);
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

TSNode syntax_next(TSNode node)
{
    do
        node = ts_node_next_named_sibling(node);
    while (syntax_kind(node) == NODE_COMMENT);
    return node;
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

bool span_contains(const char *text, struct span span, const char *part)
{
    return memmem(text + span.start, span.end - span.start, part, strlen(part));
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
    return bytes > longest_searched || span_contains(text, span_of(node), "?.");
}
