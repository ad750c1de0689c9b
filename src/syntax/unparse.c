#include "syntax/unparse.h"

struct open_node {
    enum node_kind kind;
    bool is_bracketed;
};

/* Brackets would end an optional chain, so the `f()` of `f().g` gets none. */
static bool needs_brackets(enum node_kind kind, enum node_kind parent)
{
    if (parent == NODE_EXPRESSION_STATEMENT)
        return kind != NODE_STRING && kind != NODE_COMMENT;
    if (kind == NODE_CALL)
        return parent != NODE_CALL && parent != NODE_MEMBER && parent != NODE_SUBSCRIPT;
    return kind == NODE_NEW || kind == NODE_AWAIT || kind == NODE_YIELD || kind == NODE_ARROW ||
           kind == NODE_ASSIGNMENT || kind == NODE_UPDATE;
}

static bool takes_semicolon(TSNode node, enum node_kind kind)
{
    return kind == NODE_EXPRESSION_STATEMENT || kind == NODE_RETURN || kind == NODE_JUMP ||
           kind == NODE_IMPORT_STATEMENT || kind == NODE_EXPORT || kind == NODE_FIELD ||
           ((kind == NODE_OTHER || kind == NODE_WHILE) && ts_node_is_named(node) &&
            syntax_is_one_of(node, "lexical_declaration variable_declaration do_statement "
                                   "debugger_statement"));
}

static void close_node(TSNode node, struct open_node open, struct buf *out)
{
    if (open.is_bracketed)
        buf_putc(out, ')');
    if (takes_semicolon(node, open.kind) && out->bytes[out->length - 1] != ';')
        buf_putc(out, ';');
}

void unparse(const TSTree *tree, const char *text, struct buf *out)
{
    SCOPED VEC(struct open_node) path = { 0 };
    uint32_t written = 0; /* the end of the last token */
    syntax_in_and_out (at, syntax_root(tree)) {
        if (at.is_leaving) {
            assert(path.count > 0);
            close_node(at.node, path.items[--path.count], out);
            continue;
        }
        const enum node_kind kind = syntax_kind(at.node);
        const enum node_kind parent = path.count ? vec_last(&path)->kind : NODE_OTHER;
        const bool is_bracketed = ts_node_is_named(at.node) && needs_brackets(kind, parent);
        vec_push(&path, (struct open_node){ kind, is_bracketed });
        if (is_bracketed)
            buf_putc(out, '(');
        at.skips_children = kind == NODE_COMMENT || kind == NODE_STRING;
        if (kind == NODE_COMMENT || kind == NODE_PROGRAM ||
            (kind != NODE_STRING && ts_node_child_count(at.node)))
            continue;
        const struct span token = span_of(at.node);
        if (token.start > written)
            buf_putc(out, ' ');
        buf_add(out, text + token.start, token.end - token.start);
        written = token.end;
    }
}
