#include "trace/history.h"

static void rebuild(struct history *history)
{
    free(history->latest);
    history->leaves = MAX(8, history->leaves * 2);
    uint32_t *latest = mem_alloc(2 * history->leaves * sizeof(*latest));
    for (size_t i = 0; i < history->stays.count; i++)
        latest[history->leaves + i] = history->stays.items[i].left;
    for (size_t node = history->leaves - 1; node > 0; node--)
        latest[node] = MAX(latest[2 * node], latest[2 * node + 1]);
    history->latest = latest;
}

static void update(struct history *history, size_t index)
{
    uint32_t *latest = history->latest;
    size_t node = history->leaves + index;
    latest[node] = history->stays.items[index].left;
    for (node /= 2; node > 0; node /= 2)
        latest[node] = MAX(latest[2 * node], latest[2 * node + 1]);
}

size_t history_entered(const struct history *history, uint32_t event_index)
{
    return vec_count_up_to(&history->stays, struct stay, entered, event_index);
}

size_t history_new_entries(const struct history *history, uint32_t event_index)
{
    return history_entered(history, event_index) - events_up_to(&history->repeats, event_index);
}

void history_enter(struct history *history, uint32_t event_index, uint32_t previous,
                   uint32_t origin)
{
    if (history->stays.count == history->leaves)
        rebuild(history);
    vec_push(&history->stays, (struct stay){ event_index, STILL_THERE, previous, origin });
    update(history, history->stays.count - 1);
}

void history_leave(struct history *history, uint32_t entered, uint32_t event_index)
{
    const size_t index = history_entered(history, entered) - 1;
    if (history->stays.items[index].left != STILL_THERE)
        return;
    history->stays.items[index].left = event_index;
    vec_push(&history->departures, event_index);
    update(history, index);
}

const struct stay *history_stay(const struct history *history, uint32_t entered)
{
    return &history->stays.items[history_entered(history, entered) - 1];
}

size_t history_count(const struct history *history, uint32_t event_index)
{
    return history_entered(history, event_index) - events_up_to(&history->departures, event_index);
}

/* The first stay from `index` on that ends after `event_index`, or the number of leaves. */
static size_t next_lasting(const struct history *history, size_t index, uint32_t event_index)
{
    if (index >= history->leaves)
        return history->leaves;
    size_t node = history->leaves + index;
    while (history->latest[node] <= event_index) {
        while (node % 2 == 1)
            node /= 2;
        if (node == 0)
            return history->leaves;
        node++;
    }
    while (node < history->leaves)
        node = 2 * node + (history->latest[2 * node] <= event_index);
    return node - history->leaves;
}

size_t history_list(const struct history *history, uint32_t event_index, uint32_t *entered,
                    size_t room)
{
    const size_t end = history_entered(history, event_index);
    size_t count = 0;
    for (size_t i = 0; count < room && (i = next_lasting(history, i, event_index)) < end; i++)
        entered[count++] = history->stays.items[i].entered;
    return count;
}

void history_free(struct history *history)
{
    vec_free(&history->stays);
    vec_free(&history->departures);
    vec_free(&history->repeats);
    free(history->latest);
    *history = (struct history){ 0 };
}
