/* A selector's parts must lie inside its text, and each selector must start with a ','. */
#include "syntax/selector.h"
#include "fuzz.h"

static bool is_inside(struct slice slice, const char *text)
{
    return !slice.length ||
           (slice.bytes >= text && slice.bytes + slice.length <= strchr(text, '\0'));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *text = mem_copy(bytes, size);
    struct selector selector;
    if (selector_parse(&selector, text)) {
        require(selector.parts.count > 0 && selector.parts.items[0].combinator == ',');
        vec_each (const struct selector_part, part, &selector.parts)
            require(is_inside(part->name, text) && is_inside(part->comparison, text) &&
                    is_inside(part->value, text));
    }
    vec_free(&selector.parts);
    free(text);
    return 0;
}
