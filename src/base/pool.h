/*
 * Memory for the engine, which makes and drops millions of small blocks. With malloc, that and the
 * faults of a heap that grows page by page take a quarter of a short run. A process has one pool.
 */
#pragma once

#include "base/mem.h"

/* `bytes` is not 0. Sets it to the size of the block, which is NULL when memory has run out. */
void *pool_take(size_t *bytes);
/* As realloc, for a block and a size that are not 0. */
void *pool_resize(void *block, size_t bytes);
/* Each returns the size of a block; 0 for NULL. */
size_t pool_free(void *block);
size_t pool_block_bytes(const void *block);
