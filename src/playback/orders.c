#include "playback/orders.h"

#include "base/map.h"
#include "playback/progress.h"

#include <math.h>
#include <time.h>

enum {
    /* For a program that is slow to run, this ends the search before the number of runs does. */
    MOST_SECONDS = 10,
    MOST_URLS = 8,
};

/* Each reply is tried at these times its usual latency. */
static const double latency_factors[] = { 2, 0.5, 10, 1.0 / QUICKEST_REPLY, SLOWEST_REPLY };

struct trial {
    struct scenario scenario;
    struct told_races races;
    bool varied;       /* in its seed, its speed or a latency */
    size_t next_url;   /* only later URLs are varied further, so no combination comes up twice */
    bool may_vary_cpu; /* the user has not chosen it, and nothing else is varied */
};

struct search {
    struct orders *orders;
    size_t most_runs;
    size_t least_runs; /* that are made however long they take */
    uint32_t usual_schedule;
    VEC(struct trial) queue;
    struct map urls;      /* numbered from 1, as they were first met */
    struct map schedules; /* those that runs have had */
};

static void order_free(struct order *order)
{
    buf_free(&order->output);
    scenario_free(&order->scenario);
    vec_free(&order->races);
}

/* Returns a copy of a trial at the back of the queue, to be changed; or NULL when that is full. */
static struct trial *queue_copy(struct search *search, const struct trial *trial)
{
    if (search->queue.count == search->most_runs) {
        search->orders->cut_short = true;
        return NULL;
    }
    vec_push(&search->queue, (struct trial){ .scenario = scenario_copy(&trial->scenario),
                                             .races = trial->races,
                                             .varied = trial->varied,
                                             .next_url = trial->next_url });
    vec_unshare(&vec_last(&search->queue)->races);
    return vec_last(&search->queue);
}

/* Only races after the last deviation are tried, so no combination comes up twice. */
static void queue_races(struct search *search, const struct playback *playback,
                        const struct trial *trial)
{
    size_t unusual = 0;
    vec_each (const uint32_t, event_index, &playback->trace.by_kind[EVENT_CHOICE]) {
        const struct event *choice = &playback->trace.events.items[*event_index];
        unusual += choice->number;
        if (choice->number || rule_is_cpu_race(choice->rule) ||
            unusual < trial->scenario.races.count)
            continue;
        struct trial *next = queue_copy(search, trial);
        if (!next)
            return;
        const struct frame *where = trace_frame(&playback->trace, choice->frame);
        const char *file = where->source > 1 ? playback_file(playback, where->source)->name : NULL;
        vec_push(&next->scenario.races, race_key_of(choice));
        vec_push(&next->races, (struct told_race){ race_key_of(choice), where->line, file });
    }
}

static void queue_seeds(struct search *search, const struct trial *trial)
{
    struct trial *next;
    for (uint64_t seed = 1; seed < SEEDS_TRIED && (next = queue_copy(search, trial)); seed++) {
        next->varied = true;
        next->scenario.seed = seed;
        search->orders->varies_seed = true;
    }
}

static bool rests_on_cpu(const struct trace *trace)
{
    vec_each (const uint32_t, event_index, &trace->by_kind[EVENT_CHOICE]) {
        if (rule_is_cpu_race(trace->events.items[*event_index].rule))
            return true;
    }
    return false;
}

static void queue_cpu(struct search *search, const struct trial *trial, double factor)
{
    struct trial *next = queue_copy(search, trial);
    if (!next)
        return;
    next->varied = true;
    next->may_vary_cpu = true;
    next->scenario.cpu_factor = factor;
    search->orders->varies_cpu = true;
}

/*
 * A program that computes is slow to run. So the two ends of the range are tried first, and the
 * search halves its way back towards the usual speed only while that changes the order.
 */
static void queue_cpus(struct search *search, const struct trace *trace, const struct trial *trial)
{
    const double factor = trial->scenario.cpu_factor;
    if (factor == 1 && (rests_on_cpu(trace) || search->orders->bounds & BOUND_CLOCK)) {
        queue_cpu(search, trial, 1.0 / CPU_RANGE);
        queue_cpu(search, trial, CPU_RANGE);
        search->least_runs = search->queue.count;
    } else if (MAX(factor, 1 / factor) > 2 &&
               trace_finish(trace)->number != search->usual_schedule) {
        queue_cpu(search, trial, factor > 1 ? factor / 2 : factor * 2);
    }
}

static void queue_latencies(struct search *search, const struct trial *trial, const char *url,
                            size_t number)
{
    struct trial *next;
    for (size_t i = 0; i < COUNT_OF(latency_factors) && (next = queue_copy(search, trial)); i++) {
        next->varied = true;
        next->next_url = number;
        search->orders->varies_latency = true;
        scenario_set_latency(&next->scenario, url, strlen(url),
                             ceil(MAX(trial->scenario.latency_ms, 1) * latency_factors[i]));
    }
}

/* What the user has chosen stays as it is. */
static void queue_variations(struct search *search, const struct trace *trace,
                             const struct trial *trial)
{
    bool queued[MOST_URLS + 1] = { false };
    vec_each (const uint32_t, event_index, &trace->by_kind[EVENT_NOTE]) {
        const struct event *note = &trace->events.items[*event_index];
        const char *url = trace_text(trace, note->text);
        if (note->rule == RULE_RANDOM && !trial->varied && !trial->scenario.seed_chosen)
            queue_seeds(search, trial);
        if (rule_kinds[note->rule] != LATENCY_RULE || scenario_own_latency(&trial->scenario, url))
            continue;
        uint32_t *number = map_at(&search->urls, url, strlen(url));
        if (!*number)
            *number = (uint32_t)search->urls.count;
        if (*number > MOST_URLS) {
            search->orders->cut_short = true;
        } else if (*number > trial->next_url && !queued[*number]) {
            queued[*number] = true;
            queue_latencies(search, trial, url, *number);
        }
    }
}

static bool same_outcome(const struct order *a, const struct order *b)
{
    return a->status == b->status && a->output.length == b->output.length &&
           memcmp(buf_text(&a->output), buf_text(&b->output), a->output.length) == 0;
}

/* The same for the same lines in any order. */
static uint64_t hash_of_lines(const struct buf *output)
{
    const uint64_t fnv_prime = 1099511628211U;
    uint64_t sum = 0;
    uint64_t line = 1;
    for (size_t i = 0; i < output->length; i++) {
        line = (line ^ (unsigned char)output->bytes[i]) * fnv_prime;
        if (output->bytes[i] == '\n') {
            sum += line * line;
            line = 1;
        }
    }
    return sum + line;
}

/* Whether only its speed sets an order apart, and that is nearer to the usual than another's. */
static bool has_likelier_cpu(const struct order *order, const struct order *other)
{
    return !order->races.count && !other->races.count &&
           order->scenario.latencies.count == other->scenario.latencies.count &&
           order->scenario.seed == other->scenario.seed &&
           fabs(log(order->scenario.cpu_factor)) < fabs(log(other->scenario.cpu_factor));
}

/*
 * Consumes the order. Random numbers and times may be printed, and would make each run an order of
 * its own. So if `only_reordered`, it counts only as another order of lines that are known.
 */
static void merge(struct orders *orders, struct order order, bool only_reordered)
{
    bool known = false;
    bool reordered = false;
    vec_each (struct order, other, &orders->found) {
        const bool is_same = same_outcome(other, &order);
        known |= is_same;
        if (is_same && has_likelier_cpu(&order, other))
            other->scenario.cpu_factor = order.scenario.cpu_factor;
        reordered |=
            only_reordered && hash_of_lines(&other->output) == hash_of_lines(&order.output);
    }
    const bool only_text = !known && only_reordered && !reordered;
    orders->text_varies |= only_text;
    if (known || only_text)
        order_free(&order);
    else
        vec_push(&orders->found, order);
}

static void note_bounds(struct orders *orders, const struct trace *trace)
{
    vec_each (const uint32_t, event_index, &trace->by_kind[EVENT_BOUNDS]) {
        orders->bounds |= trace->events.items[*event_index].number;
        orders->work = orders->runs ? orders->work : trace->events.items[*event_index].value;
    }
}

static void learn(struct search *search, const struct playback *playback, const struct trial *trial)
{
    const struct trace *trace = &playback->trace;
    const struct event *finish = trace_finish(trace);
    const int64_t schedule[] = { finish->number, finish->value };
    const bool repeats = (*map_at(&search->schedules, schedule, sizeof(schedule)))++ > 0;
    struct order order = { .status = (int)finish->value,
                           .scenario = scenario_copy(&trial->scenario),
                           .races = trial->races };
    vec_unshare(&order.races);
    playback_output(playback, &order.output);
    merge(search->orders, order, repeats && trial->varied);
    playback_find_notes(playback, search->orders->noted);
    note_bounds(search->orders, trace);

    if (!search->orders->runs)
        search->usual_schedule = finish->number;
    if (trial->may_vary_cpu)
        queue_cpus(search, trace, trial);
    const bool has_races = trial->scenario.races.count > 0;
    if (has_races || !repeats)
        queue_races(search, playback, trial);
    if (!has_races && !repeats)
        queue_variations(search, trace, trial);
}

static void try_one(struct search *search, struct program *program, struct trial trial)
{
    struct orders *orders = search->orders;
    struct playback playback;
    playback_start(&playback, program, &trial.scenario, DETAIL_OUTPUT);
    const bool stopped = rule_is_refusal(playback_finish(&playback)->rule);
    if (stopped && orders->runs == 0) {
        orders->stopped = playback;
        return;
    }
    if (stopped)
        orders->cut_short = true;
    else
        learn(search, &playback, &trial);
    playback_free(&playback);
}

void orders_find(struct orders *orders, struct program *program, const struct scenario *scenario,
                 size_t most_runs)
{
    struct search search = { .orders = orders, .most_runs = most_runs };
    const time_t began = time(NULL);
    *orders = (struct orders){ .stopped.pipe = -1 };
    vec_push(&search.queue, (struct trial){ .scenario = scenario_copy(scenario),
                                            .may_vary_cpu = !scenario->cpu_chosen });
    search.queue.items[0].scenario.races.count = 0;
    do {
        progress_count_runs(orders->runs + 1);
        try_one(&search, program, search.queue.items[orders->runs]);
    } while (++orders->runs < search.queue.count &&
             (orders->runs < search.least_runs || time(NULL) - began <= MOST_SECONDS) &&
             progress_report(STAGE_SEARCHING, orders->runs));
    progress_count_runs(0);
    orders->cut_short |= orders->runs < search.queue.count;
    orders->met_most_runs = orders->runs == most_runs;
    vec_each (struct trial, trial, &search.queue) {
        scenario_free(&trial->scenario);
        vec_free(&trial->races);
    }
    vec_free(&search.queue);
    map_free(&search.urls);
    map_free(&search.schedules);
}

void orders_free(struct orders *orders)
{
    vec_each (struct order, order, &orders->found)
        order_free(order);
    vec_free(&orders->found);
    playback_free(&orders->stopped);
}
