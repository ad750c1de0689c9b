#include "base/pattern.h"

#include <assert.h>
#include <regex.h>

struct compiled {
    const char *pattern;
    regex_t *regex; /* kept until the process ends */
};

static const regex_t *regex_for(const char *pattern)
{
    static VEC(struct compiled) known;
    vec_each (const struct compiled, each, &known) {
        if (each->pattern == pattern)
            return each->regex;
    }
    regex_t *regex = mem_alloc(sizeof(*regex));
    const int failure = regcomp(regex, pattern, REG_EXTENDED);
    if (failure == REG_ESPACE)
        mem_exhausted();
    assert(!failure);
    vec_push(&known, (struct compiled){ pattern, regex });
    return regex;
}

bool pattern_find(const char *pattern, const char *text, struct match *match)
{
    regmatch_t found;
    if (regexec(regex_for(pattern), text, 1, &found, 0) != 0)
        return false;
    if (match)
        *match = (struct match){ (size_t)found.rm_so, (size_t)found.rm_eo };
    return true;
}
