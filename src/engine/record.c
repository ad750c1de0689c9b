#include "engine/record.h"

#include "base/assets.h"

#include <assert.h>
#include <string.h>

struct key {
    const char *text;
    size_t bytes;
    char terminator;
};

static int compare(const char *item, struct key key)
{
    const int order = strncmp(item, key.text, key.bytes);
    return order ? order : (unsigned char)item[key.bytes] - (unsigned char)key.terminator;
}

/* Among sorted items that each follow a separator: the terminator of the one with a key. */
static const char *search(const char *low, const char *high, char separator, struct key key)
{
    while (low < high) {
        const char *middle = low + (high - low) / 2;
        const char *item = memchr(middle, separator, (size_t)(high - middle));
        const int order = item ? compare(item + 1, key) : 1;
        if (order == 0)
            return item + 1 + key.bytes;
        if (order > 0)
            high = middle;
        else
            low = item + 1;
    }
    return NULL;
}

struct record_line record_line(const struct profile *profile, const char *owner)
{
    static const struct profile *loaded;
    static const struct asset *record;
    if (loaded != profile) {
        char *path = str_format("names/%s.txt", profile->name);
        record = asset_find(path);
        loaded = profile;
        free(path);
    }
    assert(record && "every host has a record of its names");
    /* The first line is a comment, and a line break ends the last. */
    const char *start = search(strchr(record->bytes, '\n'), record->bytes + record->size - 1, '\n',
                               (struct key){ owner, strlen(owner), ' ' });
    return start ? (struct record_line){ start, strchr(start, '\n') } : (struct record_line){ 0 };
}

const char *record_entry(struct record_line line, const char *name, size_t bytes)
{
    const char *colon = search(line.start, line.end, ' ', (struct key){ name, bytes, ':' });
    return colon ? colon + 1 : NULL;
}

bool record_has(const struct profile *profile, const char *owner, const char *name)
{
    return record_entry(record_line(profile, owner), name, strlen(name));
}
