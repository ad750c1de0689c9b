#include "view/draw/rich_text.h"

#include "base/ascii.h"

void rich_text_add(struct rich_text *rich, cell_style style, const char *text, size_t bytes)
{
    buf_add(&rich->text, text, bytes);
    while (rich->styles.length < rich->text.length)
        buf_putc(&rich->styles, (char)style);
}

void rich_text_colour_terms(struct rich_text *rich, size_t from)
{
    static const struct {
        const char *word;
        enum role role;
    } terms[] = {
        { "microtask", ROLE_MICROTASK }, { "微任务", ROLE_MICROTASK }, { "macrotask", ROLE_TIMER },
        { "宏任务", ROLE_TIMER },        { "timer", ROLE_TIMER },      { "定时器", ROLE_TIMER },
        { "render", ROLE_RENDER },       { "渲染", ROLE_RENDER },      { "nextTick", ROLE_TICK },
    };
    const char *text = buf_text(&rich->text);
    for (size_t i = 0; i < COUNT_OF(terms); i++) {
        for (const char *at = text + from; (at = strcasestr(at, terms[i].word));) {
            for (const char *end = at + strlen(terms[i].word); at < end || ascii_is_alnum(*at);
                 at++)
                rich->styles.bytes[at - text] = (char)(terms[i].role | STYLE_BOLD);
        }
    }
}

/* Chinese has no spaces, so a line that is broken between two characters gets none. */
static const char *text_for_break(const struct rich_text *rich, cmark_node *node)
{
    const char *next = cmark_node_get_literal(cmark_node_next(node));
    if (cmark_node_get_type(node) == CMARK_NODE_LINEBREAK)
        return "\n";
    const bool follows_ascii =
        !rich->text.length || !(rich->text.bytes[rich->text.length - 1] & 0x80);
    return !follows_ascii && next && *next && text_glyph(next).cols == 2 ? "" : " ";
}

void rich_text_add_inlines(struct rich_text *rich, cell_style style, cmark_node *parent)
{
    markdown_each (node, parent) {
        const cmark_node_type type = cmark_node_get_type(node);
        const bool is_break = type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK;
        const bool is_stressed = type == CMARK_NODE_STRONG || type == CMARK_NODE_EMPH;
        const char *text = is_break ? text_for_break(rich, node) : cmark_node_get_literal(node);
        const size_t start = rich->text.length;
        if (text)
            rich_text_add(rich, style | (type == CMARK_NODE_CODE ? STYLE_RAISED : 0), text,
                          strlen(text));
        else
            rich_text_add_inlines(rich, style | (is_stressed ? STYLE_BOLD : 0), node);
        if (is_stressed)
            rich_text_colour_terms(rich, start);
    }
}

int rich_text_draw(const struct rich_text *rich, struct grid *grid, struct rect area)
{
    const char *text = buf_text(&rich->text);
    int row = 0;
    for (size_t at = 0; text[at]; row++) {
        const size_t wrapped = text_wrap(text + at, area.cols);
        const char *feed = memchr(text + at, '\n', wrapped);
        const size_t end = feed ? (size_t)(feed - text) : at + wrapped;
        struct pen pen = pen_in(grid, area, row);
        for (size_t bytes; at < end; at += bytes) {
            bytes = (size_t)text_glyph(text + at).bytes;
            pen_bytes(&pen, (unsigned char)rich->styles.bytes[at], text + at, bytes);
        }
        at += text[at] == '\n' ? 1 : strspn(text + at, " ");
    }
    return row;
}

void rich_text_free(struct rich_text *rich)
{
    buf_free(&rich->text);
    buf_free(&rich->styles);
}
