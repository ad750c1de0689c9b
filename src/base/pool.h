/*
 * Memory for the engine, which makes and drops millions of small blocks. With malloc, that and the
 * faults of a heap that grows page by page take a quarter of a short run. A process has one pool.
 */
#pragma once

#include "base/mem.h"

/* As realloc, but 0 bytes always frees the block and gives NULL. */
void *pool_resize(void *block, size_t bytes);
/* The size of a block; 0 for NULL. */
size_t pool_block_bytes(const void *block);
