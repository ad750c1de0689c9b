#include "playback/orders.h"

#include <string.h>
#include <time.h>

/* For a program that is slow to run, this ends the search before the number of runs does. */
enum {
    MOST_SECONDS = 10
};

struct search {
    struct orders *orders;
    size_t most_runs;
    VEC(struct race_list) queue;
};

struct scenario scenario_with_races(const struct scenario *scenario, const struct race_list *races)
{
    struct scenario copy = scenario_copy(scenario);
    copy.races.count = 0;
    vec_each (const struct race_key, race, races)
        vec_push(&copy.races, *race);
    return copy;
}

static struct race_list copy_of(const struct race_list *races)
{
    struct race_list copy = { 0 };
    vec_each (const struct race_key, race, races)
        vec_push(&copy, *race);
    return copy;
}

/* Only races after the last deviation are tried, so no combination comes up twice. */
static void queue_deviations(struct search *search, const struct trace *trace,
                             struct race_list races)
{
    size_t unusual = 0;
    vec_each (const uint32_t, moment, &trace->by_kind[EVENT_CHOICE]) {
        const struct event *choice = &trace->events.items[*moment];
        unusual += choice->number;
        if (choice->number || unusual < races.count)
            continue;
        if (search->queue.count == search->most_runs) {
            search->orders->cut_short = true;
            return;
        }
        struct race_list next = copy_of(&races);
        vec_push(&next, race_key_of(choice));
        vec_push(&search->queue, next);
    }
}

static void merge(struct orders *orders, const struct playback *playback,
                  const struct race_list *races)
{
    struct order order = { .status = (int)trace_finish(&playback->trace)->value };
    playback_output(playback, &order.output);
    vec_each (const struct order, known, &orders->found) {
        if (known->status == order.status && known->output.length == order.output.length &&
            memcmp(buf_text(&known->output), buf_text(&order.output), order.output.length) == 0) {
            buf_free(&order.output);
            return;
        }
    }
    order.races = copy_of(races);
    vec_push(&orders->found, order);
}

static void try_one(struct search *search, struct program *program, const struct scenario *given,
                    struct race_list races)
{
    struct orders *orders = search->orders;
    struct scenario scenario = scenario_with_races(given, &races);
    struct playback playback;
    playback_start(&playback, program, &scenario, DETAIL_OUTPUT);
    scenario_free(&scenario);
    const enum rule ending = playback_finish(&playback)->rule;
    const bool stopped = rule_is_refusal(ending);
    if (stopped && orders->runs == 0) {
        orders->stopped = playback;
        return;
    }
    if (stopped) {
        orders->cut_short = true;
    } else {
        merge(orders, &playback, &races);
        queue_deviations(search, &playback.trace, races);
    }
    playback_free(&playback);
}

void orders_find(struct orders *orders, struct program *program, const struct scenario *scenario,
                 size_t most_runs)
{
    struct search search = { .orders = orders, .most_runs = most_runs };
    const time_t began = time(NULL);
    *orders = (struct orders){ .stopped.pipe = -1 };
    vec_push(&search.queue, (struct race_list){ 0 });
    for (; orders->runs < search.queue.count && time(NULL) - began <= MOST_SECONDS; orders->runs++)
        try_one(&search, program, scenario, search.queue.items[orders->runs]);
    orders->cut_short |= orders->runs < search.queue.count;
    vec_each (struct race_list, races, &search.queue)
        vec_free(races);
    vec_free(&search.queue);
}

void orders_free(struct orders *orders)
{
    vec_each (struct order, order, &orders->found) {
        buf_free(&order->output);
        vec_free(&order->races);
    }
    vec_free(&orders->found);
    playback_free(&orders->stopped);
}
