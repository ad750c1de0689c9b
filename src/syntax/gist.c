#include "syntax/gist.h"

#include "base/text.h"

enum {
    GIST_BYTES = 72
};

struct gist {
    const char *text;
    struct buf words;
    uint32_t from;  /* what ends by here is left out */
    uint32_t until; /* and so is what starts from here on */
    uint32_t last;  /* where the last word ended */
};

static void add_word(struct gist *gist, struct span word)
{
    struct buf *words = &gist->words;
    const char first = gist->text[word.start];
    const char before = *(words->length ? &words->bytes[words->length - 1] : "(");
    if (first == '}' && before == ';')
        buf_truncate(words, words->length - 1);
    const bool padded = before == '{' && first != '}';
    const bool joined = before == '(' || strchr(".);,", first);
    if (padded || (first == '}' && before != '{') || (word.start > gist->last && !joined))
        buf_putc(words, ' ');
    buf_add(words, gist->text + word.start, MIN(word.end - word.start, 2 * GIST_BYTES));
    gist->last = word.end;
}

static void skip_console(struct gist *gist, TSNode member)
{
    if (!syntax_reads(syntax_field(member, "object"), gist->text, "console"))
        return;
    const uint32_t method = span_of(syntax_field(member, "property")).start;
    gist->last = span_of(member).start > gist->last ? 0 : method;
    gist->from = method;
}

/* Returns whether its children have more to add. */
static bool enter(struct gist *gist, TSNode node)
{
    const enum node_kind kind = syntax_kind(node);
    const struct span span = span_of(node);
    if (gist->words.length > GIST_BYTES || kind == NODE_COMMENT || span.end <= gist->from ||
        span.start >= gist->until || span.start == span.end)
        return false;
    if (kind == NODE_MEMBER)
        skip_console(gist, node);
    const bool is_word = kind == NODE_STRING || kind == NODE_TEMPLATE || kind == NODE_LITERAL ||
                         ts_node_child_count(node) == 0;
    if (is_word)
        add_word(gist, span);
    return !is_word;
}

/* On one line, statements need the semicolons that their line breaks stood for. */
static void leave(struct gist *gist, TSNode node)
{
    const enum node_kind kind = syntax_kind(node);
    const bool declares =
        kind == NODE_OTHER && syntax_kind(syntax_operand(node)) == NODE_DECLARATOR;
    const bool needs_end = kind == NODE_EXPRESSION_STATEMENT || kind == NODE_RETURN || declares;
    if (needs_end && span_of(node).start < gist->until && gist->words.length <= GIST_BYTES &&
        !str_ends(buf_text(&gist->words), ";"))
        buf_putc(&gist->words, ';');
}

static void add_words(struct gist *gist, TSNode top)
{
    syntax_in_and_out (at, top) {
        if (at.is_leaving)
            leave(gist, at.node);
        else
            at.skips_children = !enter(gist, at.node);
    }
}

/* The expression that is all of an arrow's block, or a null node. */
static TSNode only_expression(TSNode function)
{
    const TSNode body = syntax_field(function, "body");
    if (syntax_kind(function) != NODE_ARROW || syntax_kind(body) != NODE_BLOCK)
        return (TSNode){ 0 };
    const TSNode statement = syntax_operand(body);
    const enum node_kind kind = syntax_kind(statement);
    const bool has_value = kind == NODE_EXPRESSION_STATEMENT || kind == NODE_RETURN;
    return has_value && ts_node_is_null(syntax_next(statement)) ? syntax_operand(statement)
                                                                : (TSNode){ 0 };
}

void gist_of(const TSTree *tree, const char *text, struct span span, struct buf *out)
{
    TSNode node = ts_node_named_descendant_for_byte_range(ts_tree_root_node(tree), span.start,
                                                          MAX(span.end, span.start + 1));
    span = span_of(node);
    struct gist gist = { .text = text, .until = span.end };
    const TSNode expression = only_expression(node);
    if (!ts_node_is_null(expression)) {
        gist.until = span_of(syntax_field(node, "body")).start;
        add_words(&gist, node);
        gist.until = span.end;
        node = expression;
    }
    add_words(&gist, node);
    text_add_squeezed(out, buf_text(&gist.words), gist.words.length, GIST_BYTES);
    buf_free(&gist.words);
}
