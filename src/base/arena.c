#include "base/arena.h"

#include "base/system.h"

_Static_assert(sizeof(struct arena_link) % _Alignof(max_align_t) == 0, "a block follows its link");

/* Returns the link, which stands just before the block. */
static struct arena_link *unlink_block(void *block)
{
    struct arena_link *link = (struct arena_link *)block - 1;
    *link->source = link->next;
    if (link->next)
        link->next->source = link->source;
    return link;
}

void *arena_resize(struct arena *arena, void *block, size_t bytes)
{
    struct arena_link *link = mem_resize(block ? unlink_block(block) : NULL, sizeof(*link) + bytes);
    *link = (struct arena_link){ .next = arena->first, .source = &arena->first };
    if (link->next)
        link->next->source = &link->next;
    arena->first = link;
    return link + 1;
}

void *arena_alloc(struct arena *arena, size_t bytes)
{
    return memset(arena_resize(arena, NULL, bytes), 0, bytes);
}

void arena_release(void *block)
{
    if (block)
        free(unlink_block(block));
}

size_t arena_block_bytes(const void *block)
{
    if (!block)
        return 0;
    return system_block_bytes((const struct arena_link *)block - 1) - sizeof(struct arena_link);
}

void arena_free(struct arena *arena)
{
    for (struct arena_link *link; (link = arena->first); free(link))
        arena->first = link->next;
}
