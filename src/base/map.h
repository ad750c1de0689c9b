/* A hash table from byte strings to numbers. It copies its keys. Zeroed is empty. */
#pragma once

#include "base/buf.h"

struct map_slot {
    uint32_t hash; /* 0 in a free slot */
    uint32_t value;
    uint32_t key_start;
    uint32_t key_bytes;
};

struct map {
    struct map_slot *slots;
    size_t capacity;
    size_t count;
    struct buf keys;
};

/* The key's value, which is 0 for a new key. The pointer lasts until the next map_at. */
uint32_t *map_at(struct map *map, const void *key, size_t bytes);
/* The key's value, or 0. */
uint32_t map_get(const struct map *map, const void *key, size_t bytes);
void map_free(struct map *map);
