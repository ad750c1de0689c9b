#include "host/input.h"

#include "base/pattern.h"
#include "syntax/selector.h"

const char *input_set_selector(struct input *input, const char *selector)
{
    struct selector parsed;
    const bool is_valid = selector_parse(&parsed, selector);
    vec_free(&parsed.parts);
    if (snprintf(input->selector, SELECTOR_BYTES, "%s", selector) >= SELECTOR_BYTES)
        return N_("a selector has at most 199 bytes");
    return is_valid ? NULL : N_("that is no CSS selector, as #save or form button is");
}

static const char *set_text(struct input *input, const char *text)
{
    const int bytes = snprintf(input->text, INPUT_TEXT_BYTES, "%s", text);
    return bytes < INPUT_TEXT_BYTES ? NULL : N_("it may have at most 4095 bytes");
}

const char *input_set_keys(struct input *input, const char *keys)
{
    struct match name;
    for (const char *at = keys; pattern_find("[{][A-Za-z]+[}]", at, &name); at += name.end) {
        if (!str_listed("{Enter} {Backspace} {Escape} {Tab}", at + name.start,
                        name.end - name.start))
            return N_("the keys with names are {Enter}, {Backspace}, {Escape} and {Tab}");
    }
    if (pattern_find("[{](Enter|Backspace|Escape|Tab)([^}]|$)", keys, NULL))
        return N_("the name of a key lacks its closing brace");
    if (!*keys || pattern_find("[[:cntrl:]]", keys, NULL))
        return N_("give some text, on one line; {Enter} presses Enter");
    return set_text(input, keys);
}

const char *input_set_request(struct input *input, const char *request)
{
    if (!pattern_find("^[A-Z][A-Z-]*( |$)", request, NULL))
        return N_("a request starts with a method in capitals, as in GET /health");
    if (!pattern_find("^[A-Z-]+ /[^[:cntrl:] ]*( |$)", request, NULL))
        return N_("one space and a path that starts with / follow the method, as in GET /health");
    return set_text(input, request);
}

/* A selector may have equals signs of its own, as input[name=q] has. */
const char *input_set_typing(struct input *input, const char *typing)
{
    struct match match;
    if (!pattern_find("^([^=[]|\\[[^]]*])*=", typing, &match))
        return N_("an equals sign follows the selector, outside any brackets");
    SCOPED char *selector = mem_copy(typing, match.end - 1);
    const char *problem = input_set_selector(input, selector);
    return problem ? problem : input_set_keys(input, typing + match.end);
}

const char *click_target_name(const char *target)
{
    return target + strspn(target, "0123456789 ");
}
