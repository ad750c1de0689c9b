#include "explain/effects.h"

#include "base/text.h"
#include "explain/names.h"
#include "explain/words.h"
#include "trace/world.h"

/* The queues come first, and share the one verb "queued". */
static const struct {
    enum lane first;
    enum lane last;
    const char *one;
    const char *many;
} placings[] = {
    { LANE_TICK, LANE_TICK, N_("a tick"), N_("{n} ticks") },
    { LANE_MICROTASK, LANE_MICROTASK, N_("a microtask"), N_("{n} microtasks") },
    { LANE_CHECK, LANE_CHECK, N_("an immediate"), N_("{n} immediates") },
    { LANE_USER_BLOCKING, LANE_BACKGROUND, N_("a task"), N_("{n} tasks") },
    { LANE_WAIT_TIMER, LANE_WAIT_TIMER, N_("set a timer"), N_("set {n} timers") },
    { LANE_WAIT_POOL, LANE_WAIT_WORKER, N_("started a request"), N_("started {n} requests") },
    { LANE_WAIT_FRAME, LANE_WAIT_FRAME, N_("asked for a frame"), N_("asked for a frame") },
    { LANE_WAIT_IDLE, LANE_WAIT_IDLE, N_("asked for idle time"), N_("asked for idle time") },
    { LANE_WAIT_EVENT, LANE_WAIT_EVENT, N_("began to listen"), N_("began to listen") },
    { LANE_WAIT_PROMISE, LANE_WAIT_PROMISE, N_("left a callback waiting"),
      N_("left {n} callbacks waiting") },
};

enum {
    QUOTE_COLS = 18
};

struct effect {
    const char *template;
    int64_t count;
};

static int64_t entered_between(const struct trace *trace, size_t placing, uint32_t after,
                               uint32_t until)
{
    size_t count = 0;
    for (enum lane lane = placings[placing].first; lane <= placings[placing].last; lane++)
        count += history_newcomers(&trace->lanes[lane], until) -
                 history_newcomers(&trace->lanes[lane], after);
    return (int64_t)count;
}

static bool happened(const struct trace *trace, enum event_kind kind, uint32_t after,
                     uint32_t until)
{
    return world_seen(trace, kind, until) > world_seen(trace, kind, after);
}

static bool is_last_news(const struct trace *trace, const struct event *news, uint32_t until)
{
    const struct event *later = world_last(trace, EVENT_PROMISE, until);
    while (later->number != news->number)
        later = world_last(trace, EVENT_PROMISE, (uint32_t)(later - trace->events.items) - 1);
    return later == news;
}

/* One that has a handler shows in the microtask that it queues. */
static bool left_rejection(const struct trace *trace, uint32_t after, uint32_t until)
{
    const struct event *events = trace->events.items;
    for (const struct event *news = world_last(trace, EVENT_PROMISE, until);
         news && news > &events[after];
         news = world_last(trace, EVENT_PROMISE, (uint32_t)(news - events) - 1)) {
        if (news->rule == RULE_UNHANDLED && is_last_news(trace, news, until))
            return true;
    }
    return false;
}

/* "queued a tick and a microtask, and printed a line" is a list within a list. */
static const char *separator_before(size_t index, size_t count, size_t queues)
{
    if (index + 1 == count && index >= queues && queues > 1)
        return _(", and ");
    return index + 1 == count || index + 1 == queues ? _(" and ") : _(", ");
}

bool effects_between(const struct trace *trace, uint32_t after, uint32_t until, int most,
                     struct buf *out)
{
    struct effect effects[COUNT_OF(placings) + 4];
    size_t count = 0;
    size_t queues = 0;
    for (size_t i = 0; i < COUNT_OF(placings); i++) {
        const int64_t entered = entered_between(trace, i, after, until);
        if (entered && lane_is_queue(placings[i].first) && queues++ == 0)
            buf_puts(out, _("queued "));
        if (entered)
            effects[count++] =
                (struct effect){ entered == 1 ? placings[i].one : placings[i].many, entered };
    }
    const size_t removed =
        world_seen(trace, EVENT_REMOVE, until) - world_seen(trace, EVENT_REMOVE, after);
    struct buf cancelled = { 0 };
    if (removed) {
        name_briefly(trace, world_last(trace, EVENT_REMOVE, until)->label, QUOTE_COLS, &cancelled);
        effects[count++] =
            (struct effect){ removed == 1 ? N_("cancelled {who}") : N_("cancelled {n} callbacks"),
                             (int64_t)removed };
    }
    if (left_rejection(trace, after, until))
        effects[count++] = (struct effect){ N_("left a rejection unhandled"), 0 };
    if (happened(trace, EVENT_DIRTY, after, until))
        effects[count++] = (struct effect){ N_("changed the page"), 0 };
    const int64_t lines =
        (int64_t)(world_line_count(trace, until) - world_line_count(trace, after));
    struct buf quote = { 0 };
    if (lines == 1)
        world_line(trace, world_line_count(trace, after), until, &quote);
    const bool quotes = quote.length && text_cols(quote.bytes) <= QUOTE_COLS && most > 1;
    if (happened(trace, EVENT_OUTPUT, after, until))
        effects[count++] = (struct effect){ quotes      ? N_("printed \"{what}\"")
                                            : lines > 1 ? N_("printed {n} lines")
                                                        : N_("printed a line"),
                                            lines };

    const size_t told = MIN(count, (size_t)MAX(most, 1));
    for (size_t i = 0; i < told; i++) {
        if (i > 0)
            buf_puts(out, separator_before(i, count, queues));
        say(out, effects[i].template,
            (struct blanks){ .n = effects[i].count, .what = quote.bytes, .who = cancelled.bytes });
    }
    buf_free(&cancelled);
    buf_free(&quote);
    if (told < count)
        buf_puts(out, _(", and more"));
    return count > 0;
}
