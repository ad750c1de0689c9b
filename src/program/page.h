/* HTML, parsed by Gumbo, as a flat run of tokens: the order in which a browser's parser works. */
#pragma once

#include "syntax/syntax.h"

#include <gumbo.h>

struct page_reader {
    /* `content` is where the element's inner text stands in the source. */
    void (*open)(void *context, const char *tag, const GumboVector *attributes,
                 struct span content);
    void (*close)(void *context); /* optional, as is the next */
    void (*text)(void *context, const char *text, bool is_comment);
    void *context;
};

/* Reads a whole page or, given the tag of a parent, a fragment. */
void page_read(const char *text, size_t size, const char *parent_tag,
               const struct page_reader *reader);
/* Where an attribute's value stands in the source; empty if it is written with escapes. */
struct span page_value_span(const GumboAttribute *attribute, const char *text);

/* The offset at which elements are first nested deeper than `limit`, or `size`. */
size_t page_too_deep_at(const char *text, size_t size, size_t limit);
