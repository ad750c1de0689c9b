/* Parses HTML with Gumbo, and reports it in source order: `<p>hi</p>` is open, text, close. */
#pragma once

#include "syntax/syntax.h"

#include <gumbo.h>

struct page_reader {
    /* `content` is where the element's inner text stands in the source. */
    void (*open)(void *context, const char *tag, const GumboVector *attributes,
                 struct span content);
    void (*close)(void *context); /* `close` and `text` may be NULL */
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
