#include "base/heap.h"

static bool precedes(const struct heap_node *a, const struct heap_node *b)
{
    return a->key != b->key ? a->key < b->key : a->tie < b->tie;
}

static struct heap_node *at(const struct heap *heap, size_t place)
{
    return place <= heap->count ? heap->items[place - 1] : NULL;
}

static void store(struct heap *heap, size_t place, struct heap_node *node)
{
    heap->items[place - 1] = node;
    node->place = place;
}

static struct heap_node *first_child(const struct heap *heap, size_t place)
{
    struct heap_node *left = at(heap, 2 * place);
    struct heap_node *right = at(heap, 2 * place + 1);
    return left && right && precedes(right, left) ? right : left;
}

static void settle(struct heap *heap, size_t place, struct heap_node *node)
{
    for (; place > 1 && precedes(node, heap->items[place / 2 - 1]); place /= 2)
        store(heap, place, heap->items[place / 2 - 1]);
    struct heap_node *child;
    while ((child = first_child(heap, place)) && precedes(child, node)) {
        const size_t below = child->place;
        store(heap, place, child);
        place = below;
    }
    store(heap, place, node);
}

void heap_put(struct heap *heap, struct heap_node *node, int64_t key, uint64_t tie)
{
    node->key = key;
    node->tie = tie;
    if (!node->place) {
        vec_push(heap, node);
        node->place = heap->count;
    }
    settle(heap, node->place, node);
}

void heap_remove(struct heap *heap, struct heap_node *node)
{
    if (!node->place)
        return;
    struct heap_node *last = heap->items[--heap->count];
    if (last != node)
        settle(heap, node->place, last);
    node->place = 0;
}

struct heap_node *heap_first(const struct heap *heap)
{
    return at(heap, 1);
}

struct heap_node *heap_second(const struct heap *heap)
{
    return first_child(heap, 1);
}
