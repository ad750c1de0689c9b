#include "explain/assumptions.h"

#include "explain/words.h"

#include <math.h>

static const struct {
    enum bound bound;
    bool in_browser;
    bool yields_to_jitter;
    const char *words;
    nanos time;
} bounds[] = {
    { BOUND_TIMERS, false, false, N_("no stall is over {time}"), TICK_MS *MILLISECOND },
    { BOUND_TIMERS, false, true, N_("each sleep ends at most {time} late"),
      OVERSLEEP_MS *MILLISECOND },
    { BOUND_TIMERS, false, false, N_("the loop starts within {time}"), SLOW_START_MS *MILLISECOND },
    { BOUND_PRINT, false, false, N_("Node's first print takes at most {time}"),
      SLOW_PRINT_MS *MILLISECOND },
    { BOUND_IO, false, true, N_("I/O takes at most {time} longer than usual"),
      SLOW_IO_MS *MILLISECOND },
    { BOUND_TIMERS, true, true, N_("no timer is set over {time} late"), TIMER_JITTER },
    { BOUND_IO, true, true, N_("no reply is over {time} late"), REPLY_JITTER },
    { BOUND_FRAMES, true, false, N_("the display drops no frame"), 0 },
    { BOUND_MOTION, true, false, N_("an animation ends at most a frame early or late"), 0 },
    { BOUND_PRESS, true, false, N_("the mouse button is held for {time}, or not at all"),
      PRESS_TIME },
};

static void assume(const char *words, struct blanks blanks, struct buf *out)
{
    buf_puts(out, _("# the search assumes that "));
    say_with(out, words, blanks);
    buf_putc(out, '\n');
}

/* A run whose order would hold at both ends of the range is not tried at other speeds. */
static void list_cpu(const struct orders *orders, const struct scenario *usual, struct buf *out)
{
    const struct blanks work = { .n = CPU_RANGE,
                                 .time = (nanos)((double)orders->work * usual->cpu_factor) };
    if (orders->varies_cpu)
        say_with(
            out,
            N_("# the search tries a few speeds: computing at 1/{n} to {n} times its supposed {time}\n"),
            work);
    else if (orders->bounds & BOUND_CPU && usual->cpu_chosen)
        assume(N_("computing takes {time} in all, as --cpu has it"), work, out);
    else if (orders->bounds & BOUND_CPU)
        assume(N_("computing takes 1/{n} to {n} times its supposed {time}"), work, out);
    else if (orders->bounds)
        assume(N_("computing takes under {time} in all"),
               (struct blanks){ .time = LEAST_RACED_WORK }, out);
}

static void list_threads(const struct orders *orders, struct buf *out)
{
    if (orders->bounds & BOUND_THREADS)
        assume(
            N_("a worker starts in 1/{n} to {n} times its usual time, and a message is at most {time} late"),
            (struct blanks){ .n = START_RANGE, .time = SLOW_IO_MS * MILLISECOND }, out);
}

static void list_samples(const struct orders *orders, const struct scenario *usual, struct buf *out)
{
    if (orders->jitter.is_scaled)
        say(out,
            N_("# the search makes timers and I/O late, each by up to {time} and {n} times its length\n"),
            .time = LATE_BASE_MS * MILLISECOND, .n = LATE_FACTOR);
    else if (jitter_is_on(&orders->jitter))
        say(out, N_("# the search makes timers and I/O late, each by up to {time}\n"),
            .time = (nanos)(orders->jitter.most_ms * MILLISECOND));
    if (orders->varies_seed)
        say(out, N_("# the search tries {n} seeds of Math.random(); others may give more orders\n"),
            .n = SEEDS_TRIED);
    else if (orders->noted[RULE_RANDOM] && usual->seed_chosen)
        assume(N_("Math.random() gives the numbers of seed {n}"),
               (struct blanks){ .n = (int64_t)usual->seed }, out);
    if (orders->varies_latency)
        say(out, N_("# the search tries each reply at a few latencies, of {time} at most\n"),
            .time = (nanos)(MAX(usual->latency_ms, 1) * SLOWEST_REPLY * MILLISECOND));
    if (usual->latencies.count)
        assume(N_("each reply that --latency names takes just that long"), (struct blanks){ 0 },
               out);
    if (orders->noted[RULE_SUPPOSED_TIME])
        assume(N_("each `takes` comment gives the true time"), (struct blanks){ 0 }, out);
    if (orders->text_varies)
        buf_puts(out,
                 _("# the search leaves out runs that print other values in the same order\n"));
}

void assumptions_list(const struct orders *orders, struct buf *out)
{
    const struct scenario *usual = &orders->found.items[0].scenario;
    const bool has_jitter = jitter_is_on(&orders->jitter) || jitter_is_on(&usual->jitter);
    for (size_t i = 0; i < COUNT_OF(bounds); i++) {
        if (orders->bounds & bounds[i].bound && !(has_jitter && bounds[i].yields_to_jitter) &&
            bounds[i].in_browser == (usual->host == HOST_BROWSER))
            assume(bounds[i].words, (struct blanks){ .time = bounds[i].time }, out);
    }
    list_threads(orders, out);
    list_cpu(orders, usual, out);
    list_samples(orders, usual, out);
    if (orders->cut_short && orders->runs == 1)
        buf_puts(
            out,
            _("# the search stopped early, after one run: there may be more orders (--max-runs)\n"));
    else if (orders->cut_short)
        say(out,
            orders->met_most_runs
                ? N_("# the search stopped early, after {n} runs: there may be more orders (--max-runs)\n")
                : N_("# the search stopped early, after {n} runs: there may be more orders\n"),
            .n = (int64_t)orders->runs);
}

void assumptions_say_cpu(double factor, struct buf *out)
{
    const char *words = factor > 1   ? N_("computing takes {n} times as long")
                        : factor < 1 ? N_("computing takes 1/{n} as long")
                                     : N_("computing takes its usual time");
    say(out, words, .n = llround(MAX(factor, 1 / factor)));
}
