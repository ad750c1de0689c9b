#include "playback/orders.h"

#include "base/map.h"
#include "base/system.h"
#include "playback/progress.h"

#include <math.h>
#include <time.h>

enum {
    /* For a program that is slow to run, this ends the search before the number of runs does. */
    MOST_SECONDS = 10,
    MOST_URLS = 8,
    MOST_RECORDERS = 8,
    ROUNDS_PER_WAIT = 50,
    RUNS_FOR_A_GOOD_ORDER = 100,
    RUNS_AFTER_FAILURE = 60, /* in which a check looks for one with fewer delays */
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
    struct program *program;
    bool is_check;
    struct jitter jitter; /* that a check tries, with the runs that the rest of it leaves */
    size_t waits;         /* the most that any run has begun */
    size_t failed_at;     /* the number of the first run to fail */
    time_t began;
    struct playback
        running[MOST_RECORDERS]; /* those that have started and not been read, in a ring */
    size_t started;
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
    failure_free(&order->failure);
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
    for (struct run_event at = { 0 }; run_next(playback, EVENT_CHOICE, &at);) {
        const struct event *choice = at.event;
        unusual += choice->number;
        if (choice->number || rule_is_cpu_race(choice->rule) ||
            unusual < trial->scenario.races.count)
            continue;
        struct trial *next = queue_copy(search, trial);
        if (!next)
            return;
        const struct frame *where = trace_frame(&at.thread->trace, choice->frame);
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
        search->orders->varies_seed = search->orders->noted[RULE_RANDOM];
        search->orders->jitter = trial->scenario.jitter;
    }
}

static bool rests_on_cpu(const struct playback *playback)
{
    for (struct run_event at = { 0 }; run_next(playback, EVENT_CHOICE, &at);) {
        if (rule_is_cpu_race(at.event->rule))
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
static void queue_cpus(struct search *search, const struct playback *playback,
                       const struct trial *trial)
{
    const double factor = trial->scenario.cpu_factor;
    if (factor == 1 && (rests_on_cpu(playback) || search->orders->bounds & BOUND_CLOCK)) {
        queue_cpu(search, trial, 1.0 / CPU_RANGE);
        queue_cpu(search, trial, CPU_RANGE);
        search->least_runs = search->queue.count;
    } else if (MAX(factor, 1 / factor) > 2 &&
               trace_finish(&playback->trace)->number != search->usual_schedule) {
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
static void queue_variations(struct search *search, const struct playback *playback,
                             const struct trial *trial)
{
    bool queued[MOST_URLS + 1] = { false };
    bool noted[RULE_COUNT] = { false };
    playback_find_notes(playback, noted);
    const bool uses_seed =
        noted[RULE_RANDOM] || (search->waits && jitter_is_on(&trial->scenario.jitter));
    if (uses_seed && !trial->varied && !trial->scenario.seed_chosen)
        queue_seeds(search, trial);
    for (struct run_event at = { 0 }; run_next(playback, EVENT_NOTE, &at);) {
        const struct event *note = at.event;
        const char *url = trace_text(&at.thread->trace, note->text);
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
    return a->status == b->status && failure_is_same(&a->failure, &b->failure) &&
           a->output.length == b->output.length &&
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

static void note_bounds(struct search *search, const struct trace *trace)
{
    struct orders *orders = search->orders;
    vec_each (const uint32_t, event_index, &trace->by_kind[EVENT_BOUNDS]) {
        const struct event *bounds = &trace->events.items[*event_index];
        orders->bounds |= bounds->number;
        orders->work = orders->runs ? orders->work : bounds->value;
        search->waits = MAX(search->waits, bounds->entry);
    }
}

/* Names each delay that the jitter gave a run, so that they can be left out one by one. */
static void name_delays(struct scenario *scenario, const struct playback *playback)
{
    scenario->jitter = (struct jitter){ 0 };
    scenario->late_waits.count = 0;
    for (struct run_event at = { 0 }; run_next(playback, EVENT_NOTE, &at);) {
        const struct event *note = at.event;
        if (rule_is_delay(note->rule))
            vec_push(&scenario->late_waits,
                     (struct late_wait){ trace_frame(&at.thread->trace, note->frame)->line,
                                         note->number, note->value / MILLISECOND });
    }
}

static struct order order_of(const struct search *search, const struct playback *playback,
                             const struct trial *trial)
{
    struct order order = { .status = (int)trace_finish(&playback->trace)->value,
                           .failure = failure_of(playback, search->orders->may_wait),
                           .scenario = scenario_copy(&trial->scenario),
                           .races = trial->races };
    vec_unshare(&order.races);
    playback_output(playback, &order.output);
    return order;
}

/* Keeps the first good order, and the failure that has the fewest delays. */
static void judge(struct search *search, const struct playback *playback, const struct trial *trial)
{
    struct orders *orders = search->orders;
    struct order order = order_of(search, playback, trial);
    const enum failure_kind kind = order.failure.kind;
    const enum failure_kind known = orders->failed.failure.kind;
    name_delays(&order.scenario, playback);
    if (!kind && !orders->has_passed) {
        orders->passed = scenario_copy(&order.scenario);
        orders->has_passed = true;
    }
    const bool is_news = kind > known && known <= FAILURE_STOP;
    const bool is_simpler = kind > FAILURE_STOP && order.scenario.late_waits.count <
                                                       orders->failed.scenario.late_waits.count;
    search->failed_at = is_news ? orders->runs : search->failed_at;
    order_free(is_news || is_simpler ? &orders->failed : &order);
    if (is_news || is_simpler)
        orders->failed = order;
}

static void learn(struct search *search, const struct playback *playback, const struct trial *trial)
{
    struct orders *orders = search->orders;
    const struct trace *trace = &playback->trace;
    const struct event *finish = trace_finish(trace);
    const int64_t schedule[] = { finish->number, finish->value };
    const bool repeats = (*map_at(&search->schedules, schedule, sizeof(schedule)))++ > 0;
    if (!search->is_check || !orders->runs)
        merge(orders, order_of(search, playback, trial), repeats && trial->varied);
    playback_find_notes(playback, orders->noted);
    note_bounds(search, trace);
    if (trial->scenario.jitter.round)
        return;

    if (!orders->runs)
        search->usual_schedule = finish->number;
    if (trial->may_vary_cpu)
        queue_cpus(search, playback, trial);
    const bool has_races = trial->scenario.races.count > 0;
    if (has_races || !repeats)
        queue_races(search, playback, trial);
    if (!has_races && !repeats)
        queue_variations(search, playback, trial);
}

/*
 * A round makes about 1, 2, 4 or 8 waits late, or else all of them. Its delays are long or short,
 * since some bugs need a wait to end within a few ms of other work.
 */
static void queue_jitter(struct search *search, size_t most_runs)
{
    static const double late_waits[] = { 1, 2, 4, 8, INFINITY };
    static const uint8_t halvings[] = { 0, 0, 1, 0, 2, 0, 3 };
    const struct trial usual = search->queue.items[0];
    const size_t rounds = MIN(most_runs - search->queue.count, search->waits * ROUNDS_PER_WAIT);
    search->most_runs = most_runs;
    search->orders->cut_short |= rounds < search->waits * ROUNDS_PER_WAIT;
    for (size_t round = 1; round <= rounds; round++) {
        struct scenario *scenario = &queue_copy(search, &usual)->scenario;
        scenario->jitter = search->orders->jitter = search->jitter;
        scenario->jitter.round = round;
        scenario->jitter.spared =
            1 - late_waits[round % COUNT_OF(late_waits)] / (double)search->waits;
        scenario->jitter.halvings = halvings[round % COUNT_OF(halvings)];
        if (search->orders->noted[RULE_RANDOM] && !scenario->seed_chosen) {
            scenario->seed = round % SEEDS_TRIED;
            search->orders->varies_seed = true;
        }
    }
}

void orders_start_run(struct playback *playback, struct program *program,
                      const struct scenario *scenario, enum detail detail)
{
    struct scenario searched = *scenario;
    searched.is_searched = true;
    playback_start(playback, program, &searched, detail);
}

/* Later runs are recorded meanwhile. They are read in order, so the cores change no result. */
static struct playback finish_next_run(struct search *search)
{
    const size_t next = search->orders->runs;
    const size_t end =
        MIN(next + MIN(system_processors() + 1, MOST_RECORDERS), search->queue.count);
    for (; search->started < end; search->started++)
        orders_start_run(&search->running[search->started % MOST_RECORDERS], search->program,
                         &search->queue.items[search->started].scenario,
                         search->is_check ? DETAIL_STEPS : DETAIL_OUTPUT);
    progress_count_runs(next + 1);
    playback_finish(&search->running[next % MOST_RECORDERS]);
    return search->running[next % MOST_RECORDERS];
}

static void try_next(struct search *search)
{
    struct orders *orders = search->orders;
    struct playback playback = finish_next_run(search);
    const struct trial trial = search->queue.items[orders->runs];
    const bool stopped = rule_is_refusal(trace_finish(&playback.trace)->rule);
    if (search->is_check && !orders->runs) {
        FREED_BY(failure_free) struct failure strict = failure_of(&playback, false);
        orders->may_wait = strict.kind != FAILURE_NONE;
    }
    if (search->is_check)
        judge(search, &playback, &trial);
    if (stopped)
        orders->cut_short = true;
    else
        learn(search, &playback, &trial);
    if (stopped && !orders->runs)
        orders->stopped = playback;
    else
        playback_free(&playback);
    orders->runs++;
}

/* A check has no limit of time, so that its verdict is the same on any machine. */
static bool goes_on(const struct search *search)
{
    const struct orders *orders = search->orders;
    const struct order *failed = &orders->failed;
    if (!search->is_check)
        return orders->runs < search->least_runs || time(NULL) - search->began <= MOST_SECONDS;
    if (!failed->failure.kind)
        return true;
    if (!orders->has_passed)
        return orders->runs < RUNS_FOR_A_GOOD_ORDER;
    const bool may_improve =
        failed->failure.kind == FAILURE_STOP || failed->scenario.late_waits.count > 1;
    return may_improve && orders->runs - search->failed_at < RUNS_AFTER_FAILURE;
}

static void try_queued(struct search *search)
{
    const size_t *runs = &search->orders->runs;
    while (*runs < search->queue.count &&
           (!*runs || (goes_on(search) && progress_report(STAGE_SEARCHING, *runs))))
        try_next(search);
}

static void search_from(struct search *search, const struct scenario *scenario, size_t most_runs)
{
    struct orders *orders = search->orders;
    *orders = (struct orders){ .stopped.pipe = -1 };
    vec_push(&search->queue, (struct trial){ .scenario = scenario_copy(scenario),
                                             .may_vary_cpu = !scenario->cpu_chosen });
    search->queue.items[0].scenario.races.count = 0;
    search->most_runs = jitter_is_on(&search->jitter) ? (most_runs + 1) / 2 : most_runs;
    search->began = time(NULL);
    try_queued(search);
    if (jitter_is_on(&search->jitter) && goes_on(search))
        queue_jitter(search, most_runs);
    try_queued(search);
    progress_count_runs(0);
    orders->cut_short |= orders->runs < search->queue.count;
    orders->met_most_runs = orders->runs == most_runs;
    orders->schedules = search->schedules.count;
    for (size_t run = orders->runs; run < search->started; run++)
        playback_free(&search->running[run % MOST_RECORDERS]);
    vec_each (struct trial, trial, &search->queue) {
        scenario_free(&trial->scenario);
        vec_free(&trial->races);
    }
    vec_free(&search->queue);
    map_free(&search->urls);
    map_free(&search->schedules);
}

void orders_find(struct orders *orders, struct program *program, const struct scenario *scenario,
                 size_t most_runs)
{
    search_from(&(struct search){ .orders = orders, .program = program }, scenario, most_runs);
}

void orders_check(struct orders *orders, struct program *program, const struct scenario *scenario,
                  size_t most_runs)
{
    struct search search = { .orders = orders, .program = program, .is_check = true };
    struct scenario on_time = *scenario;
    search.jitter = scenario->jitter;
    search.jitter.is_scaled = !scenario->jitter_chosen;
    on_time.jitter = (struct jitter){ 0 };
    search_from(&search, &on_time, most_runs);
}

void orders_free(struct orders *orders)
{
    vec_each (struct order, order, &orders->found)
        order_free(order);
    vec_free(&orders->found);
    order_free(&orders->failed);
    scenario_free(&orders->passed);
    playback_free(&orders->stopped);
}
