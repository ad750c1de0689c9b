#include "base/pattern.h"

#include "base/buf.h"

#include <locale.h>
#include <regex.h>

struct compiled {
    const char *pattern;
    regex_t *regex; /* kept until the process ends */
};

static void add_with_all_letters(struct buf *out, const char *pattern)
{
    for (; *pattern; pattern++) {
        if (str_starts(pattern, "[:alpha:]") || str_starts(pattern, "[:alnum:]"))
            buf_puts(out, "\x80-\xFF");
        buf_putc(out, *pattern);
    }
}

static const regex_t *regex_for(const char *pattern)
{
    static VEC(struct compiled) known;
    vec_each (const struct compiled, each, &known) {
        if (each->pattern == pattern)
            return each->regex;
    }
    regex_t *regex = mem_alloc(sizeof(*regex));
    SCOPED struct buf widened = { 0 };
    add_with_all_letters(&widened, pattern);
    const int failure = regcomp(regex, buf_text(&widened), REG_EXTENDED);
    if (failure == REG_ESPACE)
        mem_exhausted();
    assert(!failure);
    vec_push(&known, (struct compiled){ pattern, regex });
    return regex;
}

bool pattern_find(const char *pattern, const char *text, struct match *match)
{
    regmatch_t found;
    static locale_t of_bytes;
    if (!of_bytes)
        of_bytes = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    const locale_t usual = uselocale(of_bytes);
    const bool is_found = regexec(regex_for(pattern), text, 1, &found, 0) == 0;
    uselocale(usual);
    if (is_found && match)
        *match = (struct match){ (size_t)found.rm_so, (size_t)found.rm_eo };
    return is_found;
}
