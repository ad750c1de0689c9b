#include "base/pool.h"

#include "base/system.h"

#include <string.h>

enum {
    GRAIN = 16,
    SIZES = 32, /* larger blocks come from malloc, as do all once the pool is used up */
    SLAB_BYTES = 8 << 10,
    SLABS = 16 << 10,
};

struct spare {
    struct spare *next;
};

/* Each slab holds blocks of one size. */
static struct {
    char *start;
    size_t bytes;
    size_t slabs_used;
    bool is_reserved;
    struct spare *spares[SIZES + 1];
    uint8_t grains[SLABS];
} pool;

static bool is_pooled(const void *block)
{
    return (uintptr_t)block - (uintptr_t)pool.start < pool.bytes;
}

/* The sanitizer can only watch what comes from malloc. */
static void reserve(void)
{
    pool.is_reserved = true;
#ifndef __SANITIZE_ADDRESS__
    pool.start = system_reserve((size_t)SLABS * SLAB_BYTES);
    pool.bytes = pool.start ? (size_t)SLABS * SLAB_BYTES : 0;
#endif
}

static void give_back(void *block, size_t grains)
{
    struct spare *spare = block;
    spare->next = pool.spares[grains];
    pool.spares[grains] = spare;
}

static void add_slab(size_t grains)
{
    if (!pool.is_reserved)
        reserve();
    if (pool.slabs_used * SLAB_BYTES == pool.bytes)
        return;
    char *slab = pool.start + pool.slabs_used * SLAB_BYTES;
    pool.grains[pool.slabs_used++] = (uint8_t)grains;
    for (size_t i = SLAB_BYTES / (grains * GRAIN); i-- > 0;)
        give_back(slab + i * grains * GRAIN, grains);
}

void *pool_take(size_t *bytes)
{
    const size_t grains = (*bytes + GRAIN - 1) / GRAIN;
    if (grains <= SIZES && !pool.spares[grains])
        add_slab(grains);
    struct spare *spare = grains <= SIZES ? pool.spares[grains] : NULL;
    if (spare) {
        pool.spares[grains] = spare->next;
        *bytes = grains * GRAIN;
        return spare;
    }
    void *block = malloc(*bytes);
    *bytes = pool_block_bytes(block);
    return block;
}

size_t pool_block_bytes(const void *block)
{
    if (is_pooled(block))
        return (size_t)pool.grains[((const char *)block - pool.start) / SLAB_BYTES] * GRAIN;
    return block ? system_block_bytes(block) : 0;
}

size_t pool_free(void *block)
{
    const size_t bytes = pool_block_bytes(block);
    if (is_pooled(block))
        give_back(block, bytes / GRAIN);
    else
        free(block);
    return bytes;
}

void *pool_resize(void *block, size_t bytes)
{
    if (!is_pooled(block))
        return realloc(block, bytes);
    const size_t old_bytes = pool_block_bytes(block);
    void *larger = bytes > old_bytes ? pool_take(&bytes) : block;
    if (larger && larger != block) {
        memcpy(larger, block, old_bytes);
        pool_free(block);
    }
    return larger;
}
