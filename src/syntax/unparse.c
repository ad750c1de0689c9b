#include "syntax/unparse.h"

struct open_node {
    enum node_kind kind;
    bool is_bracketed;
};

struct unparser {
    const char *text;
    struct buf *out;
    uint32_t written; /* the end of the last token */
    VEC(struct open_node) path;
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

static bool enter(void *context, TSNode node, const TSTreeCursor *cursor)
{
    (void)cursor;
    struct unparser *unparser = context;
    const enum node_kind kind = syntax_kind(node);
    const enum node_kind parent =
        unparser->path.count ? vec_last(&unparser->path)->kind : NODE_OTHER;
    const bool is_bracketed = ts_node_is_named(node) && needs_brackets(kind, parent);
    vec_push(&unparser->path, (struct open_node){ kind, is_bracketed });
    if (is_bracketed)
        buf_putc(unparser->out, '(');
    if (kind == NODE_COMMENT)
        return false;
    if (kind == NODE_PROGRAM || (kind != NODE_STRING && ts_node_child_count(node)))
        return true;
    const struct span token = span_of(node);
    if (token.start > unparser->written)
        buf_putc(unparser->out, ' ');
    buf_add(unparser->out, unparser->text + token.start, token.end - token.start);
    unparser->written = token.end;
    return false;
}

static void leave(void *context, TSNode node)
{
    struct unparser *unparser = context;
    const struct open_node left = unparser->path.items[--unparser->path.count];
    if (left.is_bracketed)
        buf_putc(unparser->out, ')');
    if (takes_semicolon(node, left.kind) && unparser->out->bytes[unparser->out->length - 1] != ';')
        buf_putc(unparser->out, ';');
}

void unparse(const TSTree *tree, const char *text, struct buf *out)
{
    struct unparser unparser = { .text = text, .out = out };
    syntax_walk(tree, &(struct visitor){ enter, leave, &unparser });
    vec_free(&unparser.path);
}
