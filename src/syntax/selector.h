/* Parses CSS selectors, for querySelector and for --click. */
#pragma once

#include "base/buf.h"

struct slice {
    const char *bytes; /* points into the selector */
    size_t length;
};

/* One test on an element. `ul > li.done` has three: `ul`, `> li` and `.done`. */
struct selector_part {
    char combinator; /* ',' starts a selector; ' ', '>', '+' or '~'; 0 for the same element */
    char kind;       /* 't' for a tag, '*', '#', '.', '[' or ':' */
    struct slice name;
    struct slice comparison; /* of an attribute, such as "^=" */
    struct slice value;      /* of an attribute, or a pseudo-class's argument */
};

struct selector {
    VEC(struct selector_part) parts;
};

/* The caller frees the parts, whether or not the text was a selector. */
bool selector_parse(struct selector *selector, const char *text);
