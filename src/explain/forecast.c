#include "explain/forecast.h"

#include "base/text.h"
#include "explain/findings.h"
#include "explain/names.h"
#include "explain/rules.h"
#include "explain/words.h"

enum {
    STEPS_FORESEEN = 32,
    ENTRIES_SEARCHED = 16
};

/* What poll does last on the way to the next callback, apart from finding it. */
static enum rule poll_on_the_way(const struct narrator *narrator)
{
    const size_t begin = trace_callback(narrator->trace, narrator->callback + 1)->begin;
    for (size_t step = begin - 1; step > narrator->step && begin - step < STEPS_FORESEEN; step--) {
        const enum rule rule = trace_step_event(narrator->trace, step)->rule;
        if (rule == RULE_POLL_WAITS_TIMER || rule == RULE_POLL_WAITS_IO ||
            rule == RULE_POLL_IMMEDIATES)
            return rule;
    }
    return RULE_NONE;
}

static const char *template_for_node(const struct narrator *narrator, const struct event *next,
                                     bool waits)
{
    const enum rule poll = poll_on_the_way(narrator);
    if (waits && (narrator->naming.effects == 1 || narrator->event->kind == EVENT_START))
        return N_("Next, in {time}: {who}, {what}.");
    if (waits && poll == RULE_POLL_WAITS_TIMER && next->rule == RULE_TIMER)
        return N_("Next: {who}; no I/O is ready, so poll waits {time} for it.");
    if (waits && trace_label(narrator->trace, next->label)->work == WORK_CONNECTION)
        return N_("Next: {who}; poll waits {time} for it to come.");
    if (waits && poll == RULE_POLL_WAITS_IO && next->rule == RULE_POLL)
        return N_("Next: {who}; poll waits {time} for its I/O to finish.");
    if (waits)
        return N_("Next, after poll waits {time}: {who}, {what}.");
    if (poll == RULE_POLL_IMMEDIATES && next->rule == RULE_IMMEDIATE)
        return N_("Next: {who}; poll does not wait, as an immediate is queued.");
    return N_("Next: {who}, {what}.");
}

/* The next callback's name, with the number that its pane shows if another there is like it. */
static void name_next(struct narrator *narrator, const struct event *next, struct buf *out)
{
    const struct trace *trace = narrator->trace;
    buf_puts(out, narrator_who(narrator, next->label));
    const size_t bare = out->length;
    if (narrator->naming.listed == LIST_NAMES)
        name_purpose(trace, next, narrator->event_index, out);
    const bool is_in_path =
        state_awaiter(trace, trace_entry(trace, next->entry)->promise, narrator->event_index);
    for (enum group group = 0; group < GROUP_COUNT && out->length == bare && !is_in_path; group++) {
        struct listing listing;
        size_t alike = 0;
        bool found = false;
        world_list_quickly(trace, group, narrator->event_index, ENTRIES_SEARCHED, &listing);
        for (size_t i = 0; i < listing.count; i++) {
            const struct event *placed = &trace->events.items[listing.placed[i]];
            const bool is_alike =
                label_alike(trace_label(trace, placed->label), trace_label(trace, next->label));
            alike += is_alike;
            found |= is_alike && placed->entry == next->entry;
        }
        if (found && alike > 1 && narrator->naming.effects > 1)
            buf_printf(out, " #%u", trace_entry(trace, next->entry)->ordinal);
    }
}

static void tell_next_callback(struct narrator *narrator, const struct event *next, struct buf *out)
{
    const nanos wait = next->time - narrator->event->time;
    const char *template = N_("Next: {who}, {what}.");
    const struct event *race = world_race_ahead(narrator->trace, narrator->step);
    const char *reason =
        race ? words_for_rule(race->rule)->source : words_for_rule(next->rule)->brief;
    size_t rest;
    const bool knows_rest = world_next_rest(narrator->trace, narrator->step, &rest);
    const uint32_t stretch = knows_rest && world_rests_at(narrator->trace, narrator->step)
                                 ? world_stretch_at(narrator->trace, rest)
                                 : 0;
    if (race)
        template = N_("Next: {who}. A race: {what} Press o.");
    else if (stretch)
        template = N_("Next: {n} callbacks of Node's own, in one press. Press ↓ to see each.");
    else if (narrator->playback->scenario.host != HOST_BROWSER)
        template = template_for_node(narrator, next, wait >= NOTICEABLE_TIME);
    else if (wait >= NOTICEABLE_TIME)
        template = N_("Next, in {time}: {who}, {what}.");
    SCOPED struct buf name = { 0 };
    name_next(narrator, next, &name);
    say(out, template, .who = name.bytes, .what = translate(reason), .time = wait, .n = stretch);
}

/* The label of an entry that has joined a queue since the step before, or 0. */
static uint32_t just_queued(const struct narrator *narrator)
{
    const struct trace *trace = narrator->trace;
    const uint32_t since = trace->steps.items[narrator->step - 1].event;
    for (enum lane lane = 0; lane < LANE_COUNT; lane++) {
        const size_t entered = history_entered(&trace->lanes[lane], narrator->event_index);
        const struct stay *last = entered ? &trace->lanes[lane].stays.items[entered - 1] : NULL;
        if (lane_is_queue(lane) && last && last->entered > since &&
            last->left > narrator->event_index && !world_is_runtime_tick(trace, last->entered))
            return trace->events.items[last->entered].label;
    }
    return 0;
}

static void quote_statement(const struct narrator *narrator, struct buf *out)
{
    SCOPED struct buf code = { 0 };
    playback_quote(narrator->playback, narrator->event, 4 * FULL_NAME_COLS, &code);
    text_add_clipped(out, buf_text(&code), narrator->naming.cols * 3 / 2);
}

static void tell_next_statement(struct narrator *narrator, struct buf *out)
{
    const struct frame *frame = trace_frame(narrator->trace, narrator->event->frame);
    struct blanks blanks = { .line = frame->line,
                             .file = name_of_file(narrator->trace, frame->source) };
    const uint32_t queued = just_queued(narrator);
    SCOPED struct buf code = { 0 };
    if (narrator->event->rule == RULE_BUSY_LOOP && narrator_has_threads(narrator)) {
        say_with(out, N_("Next: the loop at line {line} blocks this thread."), blanks);
    } else if (narrator->event->rule) {
        blanks.who = narrator_frame(narrator, frame);
        say_with(out, words_for_rule(narrator->event->rule)->brief, blanks);
    } else if (queued && !narrator->naming.brief) {
        blanks.who = narrator_who(narrator, queued);
        say_with(out, N_("Next: line {line}, as {who} must wait for an empty stack."), blanks);
    } else {
        quote_statement(narrator, &code);
        blanks.what = buf_text(&code);
        say_with(out, N_("Next: line {line} · {what}"), blanks);
    }
}

/* The gravest has a row of its own. False if there are none. */
static bool sum_up_findings(const struct narrator *narrator, struct buf *out)
{
    const struct findings *findings = &narrator->playback->findings;
    const size_t count = findings_distinct(findings, narrator->step);
    if (count > 1)
        say(out, N_("This run has {n} findings. Press ! to list them."), .n = (int64_t)count);
    else if (count)
        say(out, N_("Cure: {what}"),
            .what = finding_cure(findings_at(findings, narrator->trace, narrator->step)));
    return count > 0;
}

static void tell_after_finish(struct narrator *narrator, struct buf *out)
{
    const enum rule why = narrator->event->rule;
    const bool is_own = !narrator->event->thread;
    const bool blocked = is_own && (why == RULE_ENDLESS_LOOP || why == RULE_TIME_LIMIT);
    if (findings_is_calm_end(narrator->event) && sum_up_findings(narrator, out))
        return;
    uint32_t starved = blocked ? narrator_first_in(narrator, GROUP_TICKS) : 0;
    if (!starved && blocked)
        starved = narrator_first_in(narrator, GROUP_MICROTASKS);
    if (!starved && (blocked || (is_own && why == RULE_STARVED)))
        starved = narrator_starved(narrator, NEVER);
    if (starved)
        say(out,
            why == RULE_ENDLESS_LOOP
                ? N_("{Who} is starved: it never gets its turn.")
                : N_("{Who} is starved: it cannot have its turn while this goes on."),
            .who = narrator_who(narrator, starved));
    else if (why == RULE_DONE &&
             !history_count(&narrator->trace->lanes[LANE_WAIT_PROMISE], narrator->event_index))
        buf_puts(out, _("That is the end."));
    else if (words_for_rule(why)->full)
        narrator_say_finish(narrator, words_for_rule(why)->full, out);
}

/* The next step at which a callback of a thread begins or ends, or else its last step. */
static size_t next_change(const struct trace *trace, size_t steps_taken)
{
    const size_t callback = steps_taken ? trace->steps.items[steps_taken - 1].callback : 0;
    const uint32_t end = callback ? trace_callback(trace, callback)->end : 0;
    if (callback && end >= steps_taken && end != STILL_THERE)
        return end;
    if (callback < trace->callbacks.count)
        return trace_callback(trace, callback + 1)->begin;
    return trace->finished && steps_taken < trace->steps.count ? trace->steps.count - 1 : SIZE_MAX;
}

/* The first such step of any thread. Its thread is NULL if none has arrived. */
static struct thread_step next_in_run(const struct narrator *narrator)
{
    const struct playback *main = run_main(narrator->playback);
    const size_t now = run_step_of(narrator->playback, narrator->step);
    size_t first = SIZE_MAX;
    for (uint32_t id = 0; id < run_threads(main); id++) {
        const struct playback *thread = run_thread(main, id);
        first = MIN(first,
                    run_step_of(thread, next_change(&thread->trace, run_steps_taken(thread, now))));
    }
    return first == SIZE_MAX ? (struct thread_step){ 0 } : run_step(main, first);
}

static void tell_next_elsewhere(const struct narrator *here, struct thread_step next,
                                struct buf *out)
{
    struct narrator there = narrator_at(next.thread, next.step);
    there.naming = here->naming;
    const struct event *race =
        there.event->kind == EVENT_BEGIN ? world_race_ahead(there.trace, next.step - 1) : NULL;
    const nanos wait = there.event->time - here->event->time;
    SCOPED struct buf thread = { 0 };
    thread_name_in_words(there.trace->thread, &thread);
    const char *template = wait >= NOTICEABLE_TIME ? N_("Next, in {time}: {who}, on {what}.")
                                                   : N_("Next: {who}, on {what}.");
    if (there.event->kind == EVENT_FINISH)
        template = N_("Next: {what} ends.");
    else if (there.event->kind == EVENT_END)
        template = N_("Next: {who} finishes on {what}, where it is still running.");
    else if (race)
        template = N_("Next: {who}, on {what}. It is a race. Press o.");
    say(out, template, .who = narrator_who(&there, there.label), .what = thread.bytes,
        .time = wait);
    mentions_free(&there.mentions);
}

/* False if what comes next is this thread's next callback, or the end of the whole run. */
static bool tell_next_of_threads(struct narrator *narrator, struct buf *out)
{
    const struct thread_step next = next_in_run(narrator);
    if (!next.thread)
        return false;
    const bool ends = trace_step_event(&next.thread->trace, next.step)->kind == EVENT_FINISH;
    if (ends ? !next.thread->trace.thread : next.thread == narrator->playback)
        return false;
    tell_next_elsewhere(narrator, next, out);
    return true;
}

void forecast(struct narrator *narrator, struct buf *out)
{
    const struct trace *trace = &run_main(narrator->playback)->trace;
    const struct event *event = narrator->event;
    const struct event *next = world_next_begin(narrator->trace, narrator->step);
    const bool is_inside = world_inside_callback(narrator->trace, narrator->step);
    const char *template = N_("Next: the end of the run, as no more callbacks will come.");
    if (event->kind == EVENT_FINISH && narrator->trace == trace) {
        tell_after_finish(narrator, out);
        return;
    }
    if (event->kind == EVENT_STATEMENT) {
        tell_next_statement(narrator, out);
        return;
    }
    if (!is_inside && narrator_has_threads(narrator) && tell_next_of_threads(narrator, out))
        return;
    if (event->kind == EVENT_START && narrator->trace == trace)
        template = N_("Next: the script, from top to bottom. Press Space.");
    else if (is_inside)
        template = N_("Next: {who} keeps running, as nothing can interrupt it.");
    else if (next)
        template = NULL;
    else if (!trace->finished)
        template = N_("Next: not known yet, as the program is still running.");
    else if (trace_finish(trace)->rule == RULE_AWAITS_INPUT)
        template = N_("Next: the page waits for input. Press c to click something.");
    else if (trace_finish(trace)->rule == RULE_AWAITS_REQUEST)
        template = N_("Next: the server waits for requests. Press c to send one.");
    else if (trace_finish(trace)->rule == RULE_AWAITS_TYPING)
        template = N_("Next: the page waits for input. Press i to type something.");
    else if (trace_finish(trace)->rule == RULE_UNHANDLED)
        template = N_("Next: Node exits, as no microtask is left to handle a rejected promise.");
    else if (rule_stops_run(trace_finish(trace)->rule))
        template = N_("Next: the run has to stop. Press Space to see why.");
    if (template)
        say(out, template, .who = narrator_who(narrator, narrator->label));
    else
        tell_next_callback(narrator, next, out);
}
