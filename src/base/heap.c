#include "base/heap.h"

static bool precedes(const struct heap_entry *a, const struct heap_entry *b)
{
    return a->key != b->key ? a->key < b->key : a->tie < b->tie;
}

static const struct heap_entry *at(const struct heap *heap, size_t place)
{
    return &heap->items[place - 1];
}

static void store(struct heap *heap, size_t place, struct heap_entry entry)
{
    heap->items[place - 1] = entry;
    entry.node->place = place;
}

/* The place of the earlier child, or 0 for a leaf. */
static size_t first_child(const struct heap *heap, size_t place)
{
    const size_t left = 2 * place;
    if (left > heap->count)
        return 0;
    return left < heap->count && precedes(at(heap, left + 1), at(heap, left)) ? left + 1 : left;
}

static void settle(struct heap *heap, size_t place, struct heap_entry entry)
{
    for (; place > 1 && precedes(&entry, at(heap, place / 2)); place /= 2)
        store(heap, place, *at(heap, place / 2));
    size_t child;
    while ((child = first_child(heap, place)) && precedes(at(heap, child), &entry)) {
        store(heap, place, *at(heap, child));
        place = child;
    }
    store(heap, place, entry);
}

void heap_put(struct heap *heap, struct heap_node *node, int64_t key, uint64_t tie)
{
    const struct heap_entry entry = { key, tie, node };
    node->key = key;
    node->tie = tie;
    if (!node->place) {
        vec_push(heap, entry);
        node->place = heap->count;
    }
    settle(heap, node->place, entry);
}

void heap_remove(struct heap *heap, struct heap_node *node)
{
    if (!node->place)
        return;
    const struct heap_entry last = heap->items[--heap->count];
    if (last.node != node)
        settle(heap, node->place, last);
    node->place = 0;
}

struct heap_node *heap_first(const struct heap *heap)
{
    return heap->count ? at(heap, 1)->node : NULL;
}

struct heap_node *heap_second(const struct heap *heap)
{
    const size_t child = first_child(heap, 1);
    return child ? at(heap, child)->node : NULL;
}
