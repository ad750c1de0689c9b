/* The Markdown of slides, as a tree. It is safe to draw or export: users' HTML has become text. */
#pragma once

#include "base/buf.h"

#include <cmark-gfm.h>

enum {
    DEEPEST_MARKDOWN = 50 /* lists, quotes and emphasis inside each other */
};

/* Reads GitHub's tables too. An image becomes its description. Free it with cmark_node_free. */
cmark_node *slides_parse(const char *markdown);
/* Whether a block at the top of the tree begins a new slide, as a heading or a rule does. */
bool slides_break_before(cmark_node *block);
/* Adds the words in a node, on one line. */
void slides_add_words(cmark_node *node, struct buf *out);
/* Adds plain text as Markdown in which nothing acts as markup. */
void slides_add_escaped(struct buf *out, const char *text);

#define markdown_each(child, node) \
    for (cmark_node *child = cmark_node_first_child(node); child; child = cmark_node_next(child))
