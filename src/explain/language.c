#include "explain/language.h"

#include "base/assets.h"
#include "base/buf.h"

/* The words of a .mo file's header. Its tables hold lengths and offsets, sorted by original. */
enum {
    MO_COUNT = 2,
    MO_ORIGINALS = 3,
    MO_TRANSLATIONS = 4
};

static const char *catalogue;

enum language language_named(const char *name)
{
    const size_t bytes = strcspn(name, ".@:");
    if (str_listed("zh zh_CN zh-CN zh_SG zh_Hans zh-Hans", name, bytes))
        return LANGUAGE_CHINESE;
    return str_listed("en C POSIX", name, strcspn(name, "_-.@:")) ? LANGUAGE_ENGLISH
                                                                  : LANGUAGE_UNKNOWN;
}

enum language language_of_environment(void)
{
    static const char *const variables[] = { "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG" };
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *name = getenv(variables[i]);
        if (name && *name)
            return language_named(name);
    }
    return LANGUAGE_ENGLISH;
}

void language_use(enum language language)
{
    catalogue = language == LANGUAGE_CHINESE ? asset_find("po/zh_CN.mo")->bytes : NULL;
}

enum language language_in_use(void)
{
    return catalogue ? LANGUAGE_CHINESE : LANGUAGE_ENGLISH;
}

/* The build writes the catalogue little-endian, whatever the machine. */
static size_t word_at(const void *words, size_t index)
{
    const unsigned char *bytes = (const unsigned char *)words + index * sizeof(uint32_t);
    return bytes[0] | (size_t)bytes[1] << 8 | (size_t)bytes[2] << 16 | (size_t)bytes[3] << 24;
}

/* An entry of either table is a length, and then an offset. */
static int compare_with_original(const void *text, const void *entry)
{
    return strcmp(text, catalogue + word_at(entry, 1));
}

const char *translate(const char *text)
{
    if (!catalogue || !*text)
        return text;
    const char *originals = catalogue + word_at(catalogue, MO_ORIGINALS);
    const char *found = bsearch(text, originals, word_at(catalogue, MO_COUNT), 2 * sizeof(uint32_t),
                                compare_with_original);
    const char *translations = catalogue + word_at(catalogue, MO_TRANSLATIONS);
    return found ? catalogue + word_at(translations + (found - originals), 1) : text;
}
