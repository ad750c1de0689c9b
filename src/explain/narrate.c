#include "explain/narrate.h"

#include "base/text.h"
#include "explain/findings.h"
#include "explain/forecast.h"
#include "explain/names.h"
#include "explain/rules.h"
#include "explain/statement.h"
#include "explain/words.h"

/* After so many ticks and microtasks in a row, it is worth saying what they hold up. */
enum {
    STARVING_JOBS = 25,
    NOTES_WEIGHED = 64,
};

/* A line is tried with each of these in turn, until it fits. */
static const struct naming namings[] = {
    { false, FULL_NAME_COLS, LIST_NAMES, 9, 2 },
    { false, FULL_NAME_COLS, LIST_NAMES, 9, 1 },
    { false, 24, LIST_NAMES, 9, 1 },
    { false, 24, LIST_KINDS, 9, 1 },
    { false, FULL_NAME_COLS, LIST_NAMES, 9, 0 },
    { false, 24, LIST_NAMES, 9, 0 },
    { false, FULL_NAME_COLS, LIST_KINDS, 9, 0 },
    { false, 24, LIST_KINDS, 9, 0 },
    { false, 24, LIST_TOTALS, 9, 0 },
    { false, 20, LIST_TOTALS, 3, 0 },
    { true, 20, LIST_TOTALS, 2, 0 },
    { true, 14, LIST_TOTALS, 1, 0 },
    { true, 8, LIST_TOTALS, 1, 0 },
};

void narrate_note(const struct playback *playback, const struct event *note, struct buf *out)
{
    const struct trace *trace = &playback->trace;
    if (rule_kinds[note->rule] == LATE_RULE) {
        const struct frame *where = trace_frame(trace, note->frame);
        say(out, words_for_rule(note->rule)->brief, .line = where->line,
            .file = name_of_file(trace, where->source), .time = note->value);
        return;
    }
    if (rule_kinds[note->rule] == REPLY_RULE) {
        say(out, words_for_rule(note->rule)->brief, .who = trace_text(trace, note->number),
            .what = trace_text(trace, note->text), .time = note->value);
        return;
    }
    const uint32_t running = world_running_label(trace, index_of_event(trace, note));
    SCOPED struct buf name = { 0 };
    name_briefly(trace, running, FULL_NAME_COLS, &name);
    say(out, words_for_rule(note->rule)->brief,
        .who = note->rule == RULE_CONFINED ? playback->program->root : buf_text(&name),
        .what = trace_text(trace, note->text),
        .time = (nanos)(scenario_latency_ms(&playback->scenario, trace_text(trace, note->text)) *
                        MILLISECOND));
}

/* An aside has a row of its own. Any other note takes the place of the step's sentence. */
static bool is_aside(enum rule note)
{
    return rule_kinds[note] != NOTE_RULE && note != RULE_REPLY;
}

static int urgency_of(enum rule note)
{
    if (rule_kinds[note] == ADVICE_RULE || (rule_kinds[note] == REPLY_RULE && note != RULE_REPLY))
        return 2;
    return note == RULE_THROWN || note == RULE_FIRST_STYLE || note == RULE_IDLE_TAKES ||
           rule_kinds[note] == DIFFERENCE_RULE;
}

/* There is room for one note of each sort, so this picks the most urgent of those that are new. */
static const struct event *recent_note(const struct narrator *narrator, bool aside)
{
    const struct trace *trace = narrator->trace;
    const size_t seen = world_seen(trace, EVENT_NOTE, narrator->event_index);
    const size_t old =
        seen ? world_seen(trace, EVENT_NOTE, world_new_after(trace, narrator->step)) : 0;
    const struct event *best = NULL;
    for (size_t i = seen; i > old && seen - i < NOTES_WEIGHED; i--) {
        const struct event *note = trace_nth(trace, EVENT_NOTE, i - 1);
        if (is_aside(note->rule) == aside && rule_kinds[note->rule] != FINDING_RULE &&
            (!best || urgency_of(note->rule) > urgency_of(best->rule)))
            best = note;
    }
    return best;
}

/* The function of the program's that the runtime's own work has called last, or NULL. */
static const struct frame *called_by_runtime(const struct narrator *narrator,
                                             const struct event *begin)
{
    const struct trace *trace = narrator->trace;
    const uint32_t top = trace->steps.items[narrator->step].frame;
    const struct frame *frame = trace_frame(trace, top);
    if (!top || !trace_label(trace, begin->label)->internal)
        return NULL;
    for (const struct frame *below = frame; below->parent;) {
        below = trace_frame(trace, below->parent);
        frame = below->source ? below : frame;
    }
    /* A handler with no name of its own is known by its request. */
    const bool is_handler = trace_label(trace, begin->label)->work == WORK_REQUEST;
    return is_handler && (!frame->name || !frame->source) ? NULL : frame;
}

static void tell_doings(struct narrator *narrator, const struct event *begin, struct buf *out)
{
    const struct frame *called = called_by_runtime(narrator, begin);
    const uint32_t since = index_of_event(narrator->trace, begin);
    SCOPED struct buf effects = { 0 };
    if (called)
        say(&effects, N_("called {who}"), .who = narrator_frame(narrator, called));
    const size_t call_bytes = effects.length;
    buf_puts(&effects, called ? _(", and ") : "");
    if ((called && narrator->naming.listed == LIST_TOTALS) ||
        !effects_tell(narrator, since, narrator->event->time - begin->time, &effects))
        buf_truncate(&effects, call_bytes);
    const bool is_unheard = trace_label(narrator->trace, begin->label)->internal &&
                            trace_entry(narrator->trace, begin->entry)->message;
    say(out,
        effects.length ? N_("{Who} {what}.")
        : is_unheard   ? N_("None of your code runs for {who}.")
                       : N_("{Who} ran to its end."),
        .who = narrator_callback(narrator, begin), .what = buf_text(&effects));
}

/* A rule's words are either a noun phrase ("the oldest microtask") or an adverbial one. */
static void tell_begin(struct narrator *narrator, struct buf *out)
{
    const char *why = words_for_rule(narrator->event->rule)->brief;
    say(out,
        starts_with_article(why) ? N_("{Who} starts: it is {what}.") : N_("{Who} starts, {what}."),
        .who = narrator_callback(narrator, narrator->event), .what = translate(why));
}

static void tell_end(struct narrator *narrator, struct buf *out)
{
    const struct trace *trace = narrator->trace;
    const struct event *begin = trace_callback_event(trace, narrator->callback);
    const struct label *label = trace_label(trace, begin->label);
    const uint32_t starved = begin->value >= STARVING_JOBS
                                 ? narrator_starved(narrator, narrator->event->time + MILLISECOND)
                                 : 0;
    const uint32_t stretch = world_stretch_at(trace, narrator->step);
    if (starved) {
        say(out, N_("After {n} ticks or microtasks in a row, {who} is starved."),
            .who = narrator_who(narrator, starved), .n = begin->value);
    } else if (stretch && narrator->folds) {
        say(out, N_("Node ran {n} callbacks of its own, and none of your code."), .n = stretch);
    } else if (work_runners[label->work] == RUN_AS_HIDDEN_JOB && label->package) {
        say(out, N_("Hidden job: the package {what} has chained promises, and this is one link."),
            .what = trace_text(trace, label->package));
    } else if (work_runners[label->work] == RUN_AS_HIDDEN_JOB) {
        say(out, silent_job_purpose(label), .what = trace_text(trace, label->api),
            .line = label->line, .file = name_of_file(trace, label->source));
    } else if (label->work == WORK_CONNECTION && !trace->steps.items[narrator->step].frame) {
        say(out, N_("Node accepts {who}, but has yet to read it."),
            .who = trace_text(trace, label->name));
    } else if (label->work == WORK_RENDER) {
        buf_puts(out, _("The page is painted: only now can the user see the changes."));
    } else {
        tell_doings(narrator, begin, out);
    }
}

/* Whether a press ends in the middle of a callback, to let another thread be seen. */
static bool is_left_running(const struct narrator *narrator)
{
    return narrator_has_threads(narrator) &&
           world_inside_callback(narrator->trace, narrator->step) &&
           run_rests_at(run_main(narrator->playback),
                        run_step_of(narrator->playback, narrator->step));
}

static void tell_happened(struct narrator *narrator, struct buf *out)
{
    const struct event *event = narrator->event;
    const struct event *note = recent_note(narrator, false);
    const uint32_t thread = narrator->trace->thread;
    if (event->kind == EVENT_FINISH) {
        narrator_say_finish(
            narrator, thread ? worker_ending(event->rule) : words_for_rule(event->rule)->brief,
            out);
    } else if (note) {
        narrate_note(narrator->playback, note, out);
    } else if (event->kind == EVENT_START && thread) {
        say(out, N_("Worker {n} is starting: a new thread, with a stack and queues of its own."),
            .n = thread);
    } else if (event->rule == RULE_WAITS_MESSAGE && !event->label) {
        buf_puts(out, _("Nothing is ready, so the loop waits for a message."));
    } else if (event->kind == EVENT_START) {
        buf_puts(out, _("Nothing has run yet: the stack and the queues are empty."));
    } else if (narrator->folds && is_left_running(narrator)) {
        say(out, N_("{Who} is still running. It holds its own thread, and no other."),
            .who = narrator_who(narrator, narrator->label));
    } else if (event->kind == EVENT_BEGIN) {
        tell_begin(narrator, out);
    } else if (event->kind == EVENT_STATEMENT) {
        statement_tell(narrator, out);
    } else if (event->kind == EVENT_END) {
        tell_end(narrator, out);
    } else {
        const char *template = event->rule == RULE_PHASE ? phase_purpose(event->phase)
                                                         : words_for_rule(event->rule)->brief;
        say(out, template, .who = event->label ? narrator_who(narrator, event->label) : NULL,
            .time = event->value);
    }
}

void narrate_race(struct told_race race, bool unusual, struct buf *out)
{
    const struct rule_words *words = words_for_rule(race.key.rule);
    say(out, unusual ? words->brief : words->full, .line = race.line, .file = race.file);
}

void narrate_choice(const struct trace *trace, const struct event *choice, bool unusual,
                    struct buf *out)
{
    const struct frame *where = trace_frame(trace, choice->frame);
    narrate_race(
        (struct told_race){ race_key_of(choice), where->line, name_of_file(trace, where->source) },
        unusual, out);
}

/* Returns whether the line fitted. */
static bool tell_to_fit(struct narrator *narrator, void (*tell)(struct narrator *, struct buf *),
                        int cols, struct buf *out)
{
    SCOPED struct buf line = { 0 };
    const size_t mentioned = narrator->mentions.count;
    bool fits = false;
    narrator->cols = cols;
    for (size_t i = 0; i < COUNT_OF(namings) && !fits; i++) {
        narrator->naming = namings[i];
        narrator->mentions.count = mentioned;
        buf_truncate(&line, 0);
        tell(narrator, &line);
        fits = text_cols(buf_text(&line)) <= cols;
    }
    text_add_clipped(out, buf_text(&line), cols);
    return fits;
}

/* On screen a sentence stands alone, so it says which worker it is about if there is room. */
static void tell_with_thread(struct narrator *narrator, struct buf *out)
{
    const struct event *event = narrator->event;
    const uint32_t thread = event->kind == EVENT_FINISH  ? event->thread
                            : event->kind == EVENT_START ? 0
                                                         : narrator->trace->thread;
    if (thread && narrator->naming.listed != LIST_TOTALS)
        say(out, N_("Worker {n}: "), .n = thread);
    tell_happened(narrator, out);
}

static void tell_finding(const struct playback *playback, size_t step, int cols, struct buf *out)
{
    const struct finding *finding = findings_at(&playback->findings, &playback->trace, step);
    if (!finding)
        return;
    finding_say(playback, finding, cols, out);
    if (text_cols(out->bytes) + text_cols(_(" Press w.")) <= cols)
        buf_puts(out, _(" Press w."));
}

struct narration narrate(const struct playback *playback, size_t step, int cols)
{
    struct narrator narrator = narrator_at(playback, step);
    struct narration narration = { 0 };
    narrator.folds = true;
    const struct event *note = recent_note(&narrator, false);
    const struct event *aside = recent_note(&narrator, true);
    const enum rule why = narrator.event->rule;
    const bool quotes_program =
        note || (narrator.event->kind == EVENT_FINISH && narrator.event->text);
    narration.is_error = (note && note->rule == RULE_THROWN) || rule_stops_run(why) ||
                         why == RULE_UNCAUGHT || why == RULE_UNHANDLED || why == RULE_SYNTAX_ERROR;
    narration.cut =
        !tell_to_fit(&narrator, tell_with_thread, cols, &narration.happened) && !quotes_program;
    narration.cut |= !tell_to_fit(&narrator, forecast, cols, &narration.next);
    if (aside)
        narrate_note(playback, aside, &narration.aside);
    tell_finding(playback, step, cols, &narration.finding);
    narration.mentions = narrator.mentions;
    narration.is_note = note != NULL;
    return narration;
}

void narrate_happened(const struct playback *playback, size_t step, int cols, struct buf *out)
{
    struct narrator narrator = narrator_at(playback, step);
    tell_to_fit(&narrator, tell_happened, cols, out);
    mentions_free(&narrator.mentions);
}

void narration_free(struct narration *narration)
{
    buf_free(&narration->happened);
    buf_free(&narration->next);
    buf_free(&narration->aside);
    buf_free(&narration->finding);
    mentions_free(&narration->mentions);
}

void narrate_stop(const struct playback *playback, struct buf *out)
{
    struct narrator narrator = narrator_at(playback, playback->trace.steps.count - 1);
    const struct frame *frame = trace_frame(narrator.trace, narrator.event->frame);
    const struct rule_words *words = words_for_rule(narrator.event->rule);
    if (narrator.event->rule == RULE_SYNTAX_ERROR) {
        buf_puts(out, trace_text(narrator.trace, narrator.event->text));
        return;
    }
    SCOPED struct buf text = { 0 };
    buf_puts(&text, playback_file(playback, frame->source)->name);
    if (frame->line)
        buf_printf(
            &text, ":%u",
            trace_file_line(narrator.trace, (struct position){ frame->source, frame->line }));
    buf_puts(&text, ": ");
    if (narrator.event->thread)
        say(&text, N_("Worker {n}: "), .n = narrator.event->thread);
    if (narrator.event->rule == RULE_KEPT_ALIVE &&
        !world_open_handle(narrator.trace, narrator.event_index))
        say(&text, words->brief, .who = _("an open server, socket or port"));
    else
        narrator_say_finish(&narrator, words->brief, &text);
    say_gap(&text);
    const struct playback *thread = run_thread(playback, narrator.event->thread);
    const struct event *aside = narrator.event->thread
                                    ? world_last(&thread->trace, EVENT_NOTE, UINT32_MAX)
                                    : recent_note(&narrator, true);
    if (aside && rule_kinds[aside->rule] == ADVICE_RULE) {
        narrate_note(thread, aside, &text);
        say_gap(&text);
    }
    narrator_say_finish(&narrator, words->full, &text);
    text_add_safe(out, text.bytes, text.length);
    mentions_free(&narrator.mentions);
}

void narrate_input(const struct input *input, struct buf *out)
{
    static const char *const templates[] = {
        [INPUT_CLICK] = N_("At {time}: clicks {what}"),
        [INPUT_SCROLL] = N_("At {time}: scrolls to {n}"),
        [INPUT_RESIZE] = N_("At {time}: resizes to {line}x{n}"),
        [INPUT_HIDE] = N_("At {time}: leaves the tab"),
        [INPUT_SHOW] = N_("At {time}: comes back"),
        [INPUT_TYPE] = N_("At {time}: types {who} in {what}"),
        [INPUT_REQUEST] = N_("{time} after it listens: {who}"),
    };
    say(out, templates[input->kind], .time = input->time, .what = input->selector,
        .who = input->text, .line = (uint32_t)MIN(input->x, INT32_MAX), .n = (int64_t)input->y);
}
