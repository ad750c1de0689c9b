/*
 * Blocks from malloc that belong together. Each can be released by itself, and those that are left
 * are freed all at once. A run keeps its JavaScript heap in one, as it may end at any point.
 */
#pragma once

#include <stddef.h>

struct arena_link {
    struct arena_link *next;
    struct arena_link **source; /* the pointer that leads to this link */
};

/* Zeroed is empty. It must not move while it has blocks. */
struct arena {
    struct arena_link *first;
};

/* As mem_alloc and mem_resize. A block that is NULL is a new one. */
void *arena_alloc(struct arena *arena, size_t bytes);
void *arena_resize(struct arena *arena, void *block, size_t bytes);
/* Each takes NULL too. */
void arena_release(void *block);
size_t arena_block_bytes(const void *block);
void arena_free(struct arena *arena);
