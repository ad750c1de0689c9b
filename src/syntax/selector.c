#include "syntax/selector.h"

#include "base/ascii.h"

static const char spaces[] = " \t\n\r\f";

static bool is_one_of(char character, const char *set)
{
    return character && strchr(set, character);
}

static bool read_name(const char **text, struct slice *name)
{
    const char *end = *text;
    while (ascii_is_alnum(*end) || is_one_of(*end, "-_") || (*end & 0x80))
        end++;
    *name = (struct slice){ *text, (size_t)(end - *text) };
    *text = end;
    return name->length && !ascii_is_digit(name->bytes[0]);
}

static bool read_value(const char **text, struct slice *value)
{
    if (!is_one_of(**text, "'\""))
        return read_name(text, value);
    const char *close = strchr(*text + 1, **text);
    if (!close)
        return false;
    *value = (struct slice){ *text + 1, (size_t)(close - *text) - 1 };
    *text = close + 1;
    return true;
}

static bool read_attribute(const char **text, struct selector_part *part)
{
    *text += strspn(*text, spaces);
    if (!read_name(text, &part->name))
        return false;
    *text += strspn(*text, spaces);
    const size_t before_equals = is_one_of(**text, "~|^$*");
    if ((*text)[before_equals] == '=') {
        part->comparison = (struct slice){ *text, before_equals + 1 };
        *text += before_equals + 1;
        *text += strspn(*text, spaces);
        if (!read_value(text, &part->value))
            return false;
        *text += strspn(*text, spaces);
    }
    return **text && *(*text)++ == ']';
}

static bool read_pseudo_class(const char **text, struct selector_part *part)
{
    if (!read_name(text, &part->name))
        return false;
    if (**text != '(')
        return true;
    const char *start = ++*text;
    for (size_t depth = 1; depth > 0; (*text)++) {
        if (!**text)
            return false;
        depth += **text == '(';
        depth -= **text == ')';
    }
    part->value = (struct slice){ start, (size_t)(*text - start) - 1 };
    return true;
}

static bool read_test(const char **text, struct selector_part *part)
{
    part->kind = (char)(is_one_of(**text, "*#.[:") ? *(*text)++ : 't');
    switch (part->kind) {
    case '*':
        return part->combinator != 0;
    case '[':
        return read_attribute(text, part);
    case ':':
        return read_pseudo_class(text, part);
    default:
        return read_name(text, &part->name) && (part->kind != 't' || part->combinator);
    }
}

bool selector_parse(struct selector *selector, const char *text)
{
    *selector = (struct selector){ 0 };
    for (char combinator = ',';;) {
        struct selector_part part = { .combinator = combinator };
        text += strspn(text, spaces);
        if (!read_test(&text, &part))
            return false;
        vec_push(&selector->parts, part);
        const size_t gap = strspn(text, spaces);
        text += gap;
        if (!*text)
            return true;
        combinator = (char)(is_one_of(*text, ",>+~") ? *text++ : gap ? ' ' : 0);
    }
}
