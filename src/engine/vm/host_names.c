#include "engine/vm/host_names.h"

#include "base/assets.h"
#include "base/map.h"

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

static struct record_line find_line(const struct profile *profile, const char *owner)
{
    static const struct asset *record;
    if (!record) {
        char *path = str_format("names/%s.txt", profile->name);
        record = asset_find(path);
        free(path);
    }
    assert(record && "every host has a record of its names");
    /* The first line is a comment, and a line break ends the last. */
    const char *start = search(strchr(record->bytes, '\n'), record->bytes + record->size - 1, '\n',
                               (struct key){ owner, strlen(owner), ' ' });
    return start ? (struct record_line){ start, strchr(start, '\n') } : (struct record_line){ 0 };
}

/* A process runs one host. Some lines are long, and are asked for hundreds of times. */
struct record_line record_line(const struct profile *profile, const char *owner)
{
    static struct map numbers; /* from an owner to its place in `lines`, from 1 */
    static VEC(struct record_line) lines;
    uint32_t *number = map_at(&numbers, owner, strlen(owner));
    if (!*number) {
        vec_push(&lines, find_line(profile, owner));
        *number = (uint32_t)lines.count;
    }
    return lines.items[*number - 1];
}

const char *record_entry(struct record_line line, const char *name, size_t bytes)
{
    const char *colon = search(line.start, line.end, ' ', (struct key){ name, bytes, ':' });
    return colon ? colon + 1 : NULL;
}

size_t record_count(struct record_line line)
{
    size_t count = 0;
    for (const char *at = line.start; at != line.end; at++)
        count += at[0] == ' ' && at[1] != '^';
    return count;
}

bool record_has(const struct profile *profile, const char *owner, const char *name)
{
    return record_entry(record_line(profile, owner), name, strlen(name));
}
