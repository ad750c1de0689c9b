#include "base/map.h"

/* FNV-1a, with the top bit set so that no hash marks a free slot. */
static uint32_t hash_of(const unsigned char *key, size_t bytes)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < bytes; i++)
        hash = (hash ^ key[i]) * 16777619U;
    return (hash ^ (hash >> 15)) | 0x80000000U;
}

static struct map_slot *find(const struct map *map, uint32_t hash, const void *key, size_t bytes)
{
    for (size_t i = hash;; i++) {
        struct map_slot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->hash)
            return slot;
        if (slot->hash == hash && slot->key_bytes == bytes &&
            memcmp(map->keys.bytes + slot->key_start, key, bytes) == 0)
            return slot;
    }
}

static void grow(struct map *map)
{
    const struct map old = *map;
    map->capacity = MAX(16, old.capacity * 2);
    map->slots = mem_alloc(map->capacity * sizeof(*map->slots));
    for (size_t i = 0; i < old.capacity; i++) {
        const struct map_slot slot = old.slots[i];
        if (slot.hash)
            *find(map, slot.hash, map->keys.bytes + slot.key_start, slot.key_bytes) = slot;
    }
    free(old.slots);
}

uint32_t *map_at(struct map *map, const void *key, size_t bytes)
{
    if (map->count * 2 >= map->capacity)
        grow(map);
    const uint32_t hash = hash_of(key, bytes);
    struct map_slot *slot = find(map, hash, key, bytes);
    if (!slot->hash) {
        *slot = (struct map_slot){ hash, 0, (uint32_t)map->keys.length, (uint32_t)bytes };
        buf_add(&map->keys, key, bytes);
        map->count++;
    }
    return &slot->value;
}

uint32_t map_get(const struct map *map, const void *key, size_t bytes)
{
    return map->count ? find(map, hash_of(key, bytes), key, bytes)->value : 0;
}

void map_free(struct map *map)
{
    free(map->slots);
    buf_free(&map->keys);
    *map = (struct map){ 0 };
}
