#include "course/slides.h"

#include "base/pattern.h"
#include "base/text.h"

#include <cmark-gfm-core-extensions.h>

/* Comments, and tags that only mark up the words inside them, are left out. */
static void replace_with_text(cmark_node *node)
{
    const char *html = cmark_node_get_literal(node);
    SCOPED struct buf words = { 0 };
    if (!html)
        slides_add_words(node, &words);
    else if (!pattern_find("^<(!--|a [^>]*=|/a>|/?(kbd|sub|sup)>)", html, NULL))
        buf_puts(&words, pattern_find("^<br */?>", html, NULL) ? " " : html);
    const bool is_image = cmark_node_get_type(node) == CMARK_NODE_IMAGE && words.length;
    SCOPED char *shown = str_format(is_image ? "[%s]" : "%s", buf_text(&words));
    cmark_node *text = cmark_node_new(CMARK_NODE_TEXT);
    cmark_node_set_literal(text, shown);
    /* Text may stand wherever any other inline node does, but a block needs a paragraph. */
    if (!cmark_node_replace(node, text)) {
        cmark_node *paragraph = cmark_node_new(CMARK_NODE_PARAGRAPH);
        cmark_node_append_child(paragraph, text);
        cmark_node_replace(node, paragraph);
    }
    cmark_node_free(node);
}

/* What is nested too deeply for the functions that walk the tree keeps only its words. */
static void make_safe(cmark_node *parent, int depth)
{
    for (cmark_node *next, *node = cmark_node_first_child(parent); node; node = next) {
        const cmark_node_type type = cmark_node_get_type(node);
        const bool may_nest = type == CMARK_NODE_LIST || type == CMARK_NODE_BLOCK_QUOTE ||
                              type == CMARK_NODE_EMPH || type == CMARK_NODE_STRONG;
        next = cmark_node_next(node);
        if (type == CMARK_NODE_HTML_BLOCK || type == CMARK_NODE_HTML_INLINE ||
            type == CMARK_NODE_IMAGE || (may_nest && depth > DEEPEST_MARKDOWN))
            replace_with_text(node);
        else
            make_safe(node, depth + 1);
    }
}

cmark_node *slides_parse(const char *markdown)
{
    cmark_gfm_core_extensions_ensure_registered();
    cmark_parser *parser = cmark_parser_new(CMARK_OPT_DEFAULT);
    cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("table"));
    cmark_parser_feed(parser, markdown, strlen(markdown));
    cmark_node *document = cmark_parser_finish(parser);
    cmark_parser_free(parser);
    make_safe(document, 0);
    return document;
}

bool slides_break_before(cmark_node *block)
{
    cmark_node *previous = cmark_node_previous(block);
    return !previous || cmark_node_get_type(block) == CMARK_NODE_HEADING ||
           cmark_node_get_type(previous) == CMARK_NODE_THEMATIC_BREAK;
}

void slides_add_words(cmark_node *node, struct buf *out)
{
    SCOPED struct buf words = { 0 };
    cmark_iter *walk = cmark_iter_new(node);
    while (cmark_iter_next(walk) != CMARK_EVENT_DONE) {
        cmark_node *part = cmark_iter_get_node(walk);
        const char *literal = cmark_node_get_literal(part);
        const cmark_node_type type = cmark_node_get_type(part);
        const bool is_gap = type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK ||
                            type == CMARK_NODE_PARAGRAPH;
        buf_puts(&words, literal ? literal : is_gap ? " " : "");
    }
    cmark_iter_free(walk);
    text_add_squeezed(out, buf_text(&words), words.length, SIZE_MAX);
}

void slides_add_escaped(struct buf *out, const char *text)
{
    SCOPED struct buf safe = { 0 };
    text_add_safe(&safe, text, strlen(text));
    for (const char *at = buf_text(&safe); *at; at++) {
        if (strchr("<>&", *at))
            buf_puts(out, *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;");
        else
            buf_printf(out, strchr("\\`*_[]|~$#!", *at) ? "\\%c" : "%c", *at);
    }
}
