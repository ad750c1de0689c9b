/* A priority queue of nodes that live inside their owners. It owns none of them. */
#pragma once

#include "base/mem.h"

struct heap_node {
    int64_t key;
    uint64_t tie; /* orders equal keys */
    size_t place; /* from 1; 0 while not in a heap */
};

/* Repeats its node's order, so that sifting a large heap does not miss the cache at every node. */
struct heap_entry {
    int64_t key;
    uint64_t tie;
    struct heap_node *node;
};

NAMED_VEC(heap, struct heap_entry);

/* Adds a node, or moves one that is already there. */
void heap_put(struct heap *heap, struct heap_node *node, int64_t key, uint64_t tie);
/* Does nothing for a node that is in no heap. */
void heap_remove(struct heap *heap, struct heap_node *node);
/* Each gives NULL when there is no such node. */
struct heap_node *heap_first(const struct heap *heap);
struct heap_node *heap_second(const struct heap *heap);
