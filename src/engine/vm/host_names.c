/*
 * The names that a real host has, as tests/tools/record-names.cjs wrote them to assets/names/. Each
 * line is an owner and then its entries, `name:kind`. Lines and entries are sorted, so that they
 * are searched where they lie, and nothing is read at the start of a run.
 */
#include "engine/vm/vm.h"

#include "base/assets.h"

/* Some lines are long, and are asked for hundreds of times. */
struct name_cache {
    struct map *numbers; /* from an owner to its place in `lines`, from 1 */
    RUN_VEC(struct host_names) lines;
};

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

static struct host_names find_line(const struct profile *profile, const char *owner)
{
    SCOPED char *path = str_format("names/%s.txt", profile->name);
    const struct asset *record = asset_find(path);
    assert(record && "every host has a record of its names");
    /* The first line is a comment, and a line break ends the last. */
    const char *start = search(strchr(record->bytes, '\n'), record->bytes + record->size - 1, '\n',
                               (struct key){ owner, strlen(owner), ' ' });
    return start ? (struct host_names){ start, strchr(start, '\n') } : (struct host_names){ 0 };
}

struct host_names host_names_of(struct vm *vm, const char *owner)
{
    struct name_cache *cache = vm->name_cache;
    uint32_t *number = map_at(cache->numbers, owner, strlen(owner));
    if (!*number) {
        /* Where a worker's names differ, they are on a line of their own. */
        SCOPED char *in_worker = vm != vm->main ? str_format("worker:%s", owner) : NULL;
        const struct host_names own =
            in_worker ? find_line(vm->profile, in_worker) : (struct host_names){ 0 };
        vm_push(vm, &cache->lines, own.start ? own : find_line(vm->profile, owner));
        *number = (uint32_t)cache->lines.count;
    }
    return cache->lines.items[*number - 1];
}

const char *host_names_find(struct host_names line, const char *name, size_t bytes)
{
    const char *colon = search(line.start, line.end, ' ', (struct key){ name, bytes, ':' });
    return colon ? colon + 1 : NULL;
}

size_t host_names_count(struct host_names line)
{
    size_t count = 0;
    for (const char *at = line.start; at != line.end; at++)
        count += at[0] == ' ' && at[1] != '^';
    return count;
}

bool host_names_has(struct vm *vm, const char *owner, const char *name)
{
    return host_names_find(host_names_of(vm, owner), name, strlen(name));
}

void host_names_init(struct vm *vm)
{
    vm->name_cache = vm_new(vm, struct name_cache, .numbers = vm_new_map(vm));
}
