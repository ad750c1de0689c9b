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
static size_t word_at(size_t offset)
{
    const unsigned char *bytes = (const unsigned char *)catalogue + offset;
    return bytes[0] | (size_t)bytes[1] << 8 | (size_t)bytes[2] << 16 | (size_t)bytes[3] << 24;
}

static const char *string_at(size_t table, size_t index)
{
    const size_t word = sizeof(uint32_t);
    return catalogue + word_at(word_at(table * word) + (2 * index + 1) * word);
}

const char *translate(const char *text)
{
    size_t low = 0;
    size_t high = catalogue && *text ? word_at(MO_COUNT * sizeof(uint32_t)) : 0;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        const int order = strcmp(text, string_at(MO_ORIGINALS, middle));
        if (order == 0)
            return string_at(MO_TRANSLATIONS, middle);
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return text;
}
