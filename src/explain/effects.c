/* Sums up what part of a run did: "queued tick() as a tick and printed 2 lines". */
#include "base/text.h"
#include "explain/narrator.h"
#include "explain/words.h"
#include "trace/state.h"

enum {
    QUOTE_COLS = 18,
    STAYS_CHECKED = 64,
    MOST_WRITES = 2,
    CHANGES_CHECKED = 500,
};

/* The queues come first, and share the one verb "queued". */
static const struct lane_phrase {
    enum lane lanes[4]; /* up to the first LANE_NONE */
    const char *named;
    const char *one;
    const char *many;
} lane_phrases[] = {
    { { LANE_TICK }, N_("{who} as a tick"), N_("a tick"), N_("{n} ticks") },
    { { LANE_MICROTASK }, N_("{who} as a microtask"), N_("a microtask"), N_("{n} microtasks") },
    { { LANE_CHECK }, N_("{who} as an immediate"), N_("an immediate"), N_("{n} immediates") },
    { { LANE_USER_BLOCKING, LANE_RESUME, LANE_TASK, LANE_BACKGROUND },
      N_("{who} as a macrotask"),
      N_("a macrotask"),
      N_("{n} macrotasks") },
    { { LANE_WAIT_TIMER }, N_("set a timer for {who}"), N_("set a timer"), N_("set {n} timers") },
    { { LANE_WAIT_POOL, LANE_WAIT_WORKER },
      N_("gave the thread pool a job for {who}"),
      N_("gave the thread pool a job"),
      N_("gave the thread pool {n} jobs") },
    { { LANE_WAIT_FRAME },
      N_("asked for a frame to run {who}"),
      N_("asked for a frame"),
      N_("asked for a frame") },
    { { LANE_WAIT_IDLE },
      N_("asked for idle time to run {who}"),
      N_("asked for idle time"),
      N_("asked for idle time") },
    { { LANE_WAIT_EVENT },
      N_("added the listener {who}"),
      N_("added a listener"),
      N_("added {n} listeners") },
    { { LANE_WAIT_PROMISE },
      N_("left {who} waiting on a promise"),
      N_("left a callback waiting"),
      N_("left {n} callbacks waiting") },
};

struct effect {
    const char *template;
    int64_t count;
    uint32_t label;
    const struct event *valued; /* a write, a message or a failure */
};

struct effects {
    struct narrator *narrator;
    uint32_t after;
    struct effect items[COUNT_OF(lane_phrases) + 12 + MOST_WRITES];
    size_t count;
    size_t queues; /* how many of the first follow "queued" */
    struct buf quote;
};

static void add(struct effects *effects, const char *template, int64_t count, uint32_t label)
{
    effects->items[effects->count++] = (struct effect){ template, count, label, NULL };
}

static size_t count_of_kind(const struct effects *effects, enum event_kind kind)
{
    const struct narrator *narrator = effects->narrator;
    return world_seen(narrator->trace, kind, narrator->event_index) -
           world_seen(narrator->trace, kind, effects->after);
}

/* Counts the entries that a lane has gained. Nothing is said to wait that has gone on already. */
static void count_new_entries(const struct effects *effects, enum lane lane, struct effect *effect)
{
    const struct trace *trace = effects->narrator->trace;
    const struct history *history = &trace->lanes[lane];
    const uint32_t until = effects->narrator->event_index;
    const size_t first = history_entered(history, effects->after);
    const size_t end = history_entered(history, until);
    if (first == end)
        return;
    size_t count =
        history_new_entries(history, until) - history_new_entries(history, effects->after);
    const bool has_repeats = count != end - first;
    for (size_t i = first; i < end && end - first <= STAYS_CHECKED && !has_repeats; i++) {
        const struct stay *stay = &history->stays.items[i];
        if (lane == LANE_WAIT_PROMISE && stay->left <= until)
            count--;
        else if (!trace_entry(trace, trace->events.items[stay->entered].entry)->message)
            effect->label = trace->events.items[stay->entered].label;
    }
    /* What has come from another thread meanwhile is not this one's doing. */
    if (lane == LANE_TASK)
        count -= count_of_kind(effects, EVENT_RECEIVE);
    effect->count += (int64_t)count;
}

static void add_lane_phrase(struct effects *effects, const struct lane_phrase *lane_phrase)
{
    struct effect found = { 0 };
    for (size_t i = 0; i < COUNT_OF(lane_phrase->lanes) && lane_phrase->lanes[i]; i++)
        count_new_entries(effects, lane_phrase->lanes[i], &found);
    if (!found.count)
        return;
    const struct label *label = trace_label(effects->narrator->trace, found.label);
    const enum list_style listed = effects->narrator->naming.listed;
    const bool queues = lane_is_queue(lane_phrase->lanes[0]);
    if (queues && effects->queues && listed == LIST_TOTALS) {
        effects->items[0].template = N_("{n} callbacks");
        effects->items[0].count += found.count;
        return;
    }
    effects->queues += queues;
    if (lane_phrase->lanes[0] == LANE_WAIT_EVENT &&
        world_is_worker(effects->narrator->trace, label))
        return;
    if (lane_phrase->lanes[0] == LANE_WAIT_EVENT &&
        world_is_server(effects->narrator->trace, label))
        add(effects, N_("started a server"), found.count, 0);
    else if (lane_phrase->lanes[0] == LANE_WAIT_EVENT && label->work == WORK_HANDLE)
        add(effects, N_("gave the loop something to wait for"), found.count, 0);
    else if (lane_phrase->lanes[0] == LANE_WAIT_EVENT && found.label && label->work != WORK_EVENT &&
             label->work != WORK_INPUT && label->work != WORK_TYPING)
        add(effects, N_("set up an observer"), found.count, 0);
    else if (found.count == 1 && found.label && listed == LIST_NAMES && !label->internal)
        add(effects, lane_phrase->named, 1, found.label);
    else
        add(effects, found.count == 1 ? lane_phrase->one : lane_phrase->many, found.count, 0);
}

/* A rejection that has a handler needs no mention, as the microtask that it queues gets one. */
static bool left_rejection(const struct trace *trace, uint32_t after, uint32_t until)
{
    const size_t end = world_seen(trace, EVENT_PROMISE, until);
    for (size_t i = world_seen(trace, EVENT_PROMISE, after); i < end; i++) {
        const struct event *event = trace_nth(trace, EVENT_PROMISE, i);
        bool is_left = event->rule == RULE_UNHANDLED;
        for (size_t later = i + 1; later < end && is_left; later++)
            is_left = trace_nth(trace, EVENT_PROMISE, later)->number != event->number;
        if (is_left)
            return true;
    }
    return false;
}

static void add_printing(struct effects *effects)
{
    const struct narrator *narrator = effects->narrator;
    if (!count_of_kind(effects, EVENT_OUTPUT))
        return;
    const size_t first = world_line_count(narrator->trace, effects->after);
    const size_t lines = world_line_count(narrator->trace, narrator->event_index) - first;
    if (lines == 1)
        world_line_head(narrator->trace, first, narrator->event_index, &effects->quote);
    const bool quotes = effects->quote.length && text_cols(effects->quote.bytes) <= QUOTE_COLS &&
                        narrator->naming.effects > 1;
    add(effects,
        quotes      ? N_("printed \"{what}\"")
        : lines > 1 ? N_("printed {n} lines")
                    : N_("printed a line"),
        (int64_t)lines, 0);
}

/* For a whole callback, only writes to variables and objects that existed before it are told. */
static bool outlasts_callback(const struct trace *trace, const struct event *write, uint32_t begin)
{
    const struct container_log *owner =
        trace_container(trace, trace_slot(trace, write->number)->slot.container);
    if (owner->container.kind != CONTAINER_OBJECT)
        return state_changes(trace, write->number, begin) > 0;
    return owner->reached && owner->reached < begin;
}

/* A declaration is mentioned only if nothing else has happened. */
static void add_writes(struct effects *effects)
{
    struct narrator *narrator = effects->narrator;
    const struct trace *trace = narrator->trace;
    const size_t others = effects->count;
    const size_t most = others + (size_t)MAX(narrator->naming.writes, others == 0);
    const size_t end = world_seen(trace, EVENT_VARIABLE, narrator->event_index);
    const size_t first =
        MAX(world_seen(trace, EVENT_VARIABLE, effects->after), end - MIN(end, CHANGES_CHECKED));
    for (size_t i = first; i < end && effects->count < most; i++) {
        const struct event *write = trace_nth(trace, EVENT_VARIABLE, i);
        const struct event *last = state_of_slot(trace, write->number, narrator->event_index);
        while (last > write && !state_is_write(trace, last))
            last = state_of_slot(trace, write->number, index_of_event(trace, last) - 1);
        if (last != write || !state_is_write(trace, write) ||
            (others && write->change == CHANGE_DECLARED) ||
            (narrator->event->kind == EVENT_END &&
             !outlasts_callback(trace, write, effects->after)))
            continue;
        const char *template = write->change == CHANGE_FILLED ? N_("changed {who} to {what}")
                                                              : N_("set {who} to {what}");
        add(effects, write->text ? template : N_("removed {who}"), 1, 0);
        effects->items[effects->count - 1].valued = write;
    }
}

static void say_valued(struct narrator *narrator, const struct effect *effect, struct buf *out)
{
    SCOPED struct buf name = { 0 };
    SCOPED struct buf value = { 0 };
    narrator->told_writes |= effect->valued->kind == EVENT_VARIABLE;
    if (effect->valued->kind == EVENT_VARIABLE)
        text_add_abridged(&name, trace_text(narrator->trace, (uint32_t)effect->valued->value),
                          narrator->naming.cols);
    text_add_clipped(&value, trace_text(narrator->trace, effect->valued->text),
                     narrator->naming.cols);
    say(out, effect->template, .who = buf_text(&name), .what = buf_text(&value));
}

/* The rest of a call that ends in an error has not simply run to its end. */
static void add_failure(struct effects *effects)
{
    const struct narrator *narrator = effects->narrator;
    const uint32_t call = state_resumed_by(narrator->trace, narrator->label);
    const struct event *event = state_settling(narrator->trace, call, narrator->event_index);
    if (event && index_of_event(narrator->trace, event) > effects->after &&
        event->value == PROMISE_REJECTED) {
        add(effects, N_("failed with {what}"), 1, 0);
        effects->items[effects->count - 1].valued = event;
    }
}

/* Forcing layout also forces style, so style is mentioned only without layout. */
static void add_forcing(struct effects *effects)
{
    const size_t layouts = count_of_kind(effects, EVENT_REFLOW);
    if (layouts)
        add(effects, layouts == 1 ? N_("forced layout") : N_("forced layout {n} times"),
            (int64_t)layouts, 0);
    else if (count_of_kind(effects, EVENT_RESTYLE))
        add(effects, N_("forced a style update"), 0, 0);
}

static void add_worker_effect(struct effects *effects, enum event_kind kind, const char *one,
                              const char *many)
{
    const struct narrator *narrator = effects->narrator;
    const size_t count = count_of_kind(effects, kind);
    if (count)
        add(effects, count > 1 ? many : one,
            count > 1 ? (int64_t)count
                      : world_last(narrator->trace, kind, narrator->event_index)->number,
            0);
}

/* Besides the program's messages, a worker in Node sends what it prints. */
static void add_sending(struct effects *effects)
{
    const struct trace *trace = effects->narrator->trace;
    const size_t end = world_seen(trace, EVENT_SEND, effects->narrator->event_index);
    const struct event *posted = NULL;
    int64_t posts = 0;
    bool prints = false;
    for (size_t i = world_seen(trace, EVENT_SEND, effects->after); i < end; i++) {
        const struct event *sent = trace_nth(trace, EVENT_SEND, i);
        prints |= sent->number != 0;
        posts += sent->number == 0;
        posted = sent->number ? posted : sent;
    }
    const bool quotes = posts == 1 && effects->narrator->naming.listed == LIST_NAMES;
    if (posts)
        add(effects,
            quotes      ? N_("posted {what}")
            : posts > 1 ? N_("posted {n} messages")
                        : N_("posted a message"),
            posts, 0);
    if (quotes)
        effects->items[effects->count - 1].valued = posted;
    if (prints)
        add(effects, N_("sent text to be printed"), 0, 0);
}

static void gather(struct effects *effects, nanos blocked)
{
    const struct narrator *narrator = effects->narrator;
    add_failure(effects);
    /* A failure comes first. What it queues is only a handler for it. */
    const bool has_failed = effects->count > 0;
    for (size_t i = 0; i < COUNT_OF(lane_phrases); i++) {
        if (!has_failed || !lane_is_queue(lane_phrases[i].lanes[0]))
            add_lane_phrase(effects, &lane_phrases[i]);
    }
    add_worker_effect(effects, EVENT_SPAWN, N_("started worker {n}"), N_("started {n} workers"));
    add_sending(effects);
    add_worker_effect(effects, EVENT_TERMINATE, N_("terminated worker {n}"),
                      N_("terminated {n} workers"));
    if (blocked >= NOTICEABLE_TIME)
        add(effects, N_("blocked for {time}"), 0, 0);
    const size_t removed = count_of_kind(effects, EVENT_REMOVE);
    if (removed == 1)
        add(effects, N_("cancelled {who}"), 1,
            world_last(narrator->trace, EVENT_REMOVE, narrator->event_index)->label);
    else if (removed)
        add(effects, N_("cancelled {n} callbacks"), (int64_t)removed, 0);
    if (left_rejection(narrator->trace, effects->after, narrator->event_index))
        add(effects, N_("left a rejection unhandled"), 0, 0);
    add_forcing(effects);
    if (count_of_kind(effects, EVENT_DIRTY))
        add(effects, N_("changed the page"), 0, 0);
    add_printing(effects);
    add_writes(effects);
}

/* "queued a tick and a microtask, and printed a line" is a list within a list. */
static const char *separator_before(size_t index, size_t count, size_t queues)
{
    /* Chinese has one comma for a list of things, and another for clauses. */
    if (language_in_use() == LANGUAGE_CHINESE && index >= queues)
        return index + 1 == count ? _(", and ") : "，";
    if (index + 1 == count && index >= queues && queues > 1)
        return _(", and ");
    return index + 1 == count || index + 1 == queues ? _(" and ") : _(", ");
}

bool effects_tell(struct narrator *narrator, uint32_t after, nanos blocked, struct buf *out)
{
    struct effects effects = { .narrator = narrator, .after = after };
    narrator->told_writes = false;
    gather(&effects, blocked);
    const size_t told = MIN(effects.count, (size_t)narrator->naming.effects);
    if (effects.queues)
        buf_puts(out, _("queued "));
    for (size_t i = 0; i < told; i++) {
        const struct effect *effect = &effects.items[i];
        if (i > 0)
            buf_puts(out, separator_before(i, told, effects.queues));
        if (effect->valued)
            say_valued(narrator, effect, out);
        else
            say(out, effect->template, .n = effect->count, .what = effects.quote.bytes,
                .time = blocked,
                .who = effect->label ? narrator_who(narrator, effect->label) : NULL);
    }
    buf_free(&effects.quote);
    return told > 0;
}
