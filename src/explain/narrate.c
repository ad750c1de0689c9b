#include "explain/narrate.h"

#include "base/text.h"
#include "explain/effects.h"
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
    { false, FULL_NAME_COLS, TELL_NAMES, 9 },
    { false, 24, TELL_NAMES, 9 },
    { false, FULL_NAME_COLS, TELL_KINDS, 9 },
    { false, 24, TELL_KINDS, 9 },
    { false, 24, TELL_TOTALS, 9 },
    { false, 20, TELL_TOTALS, 3 },
    { true, 20, TELL_TOTALS, 2 },
    { true, 14, TELL_TOTALS, 1 },
    { true, 8, TELL_TOTALS, 1 },
};

void narrate_note(const struct playback *playback, const struct event *note, struct buf *out)
{
    const struct trace *trace = &playback->trace;
    const size_t running = world_running(trace, (uint32_t)(note - trace->events.items));
    struct buf name = { 0 };
    name_briefly(trace, running ? trace_callback_event(trace, running)->label : 0, FULL_NAME_COLS,
                 &name);
    say(out, words_for_rule(note->rule)->brief,
        (struct blanks){ .who = buf_text(&name),
                         .what = trace_text(trace, note->text),
                         .time = (nanos)(scenario_latency_ms(&playback->scenario,
                                                             trace_text(trace, note->text)) *
                                         MILLISECOND) });
    buf_free(&name);
}

static int urgency_of(enum rule note)
{
    return note == RULE_THROWN ? 2 : rule_is_known_difference(note);
}

/* There is room for one note: the most urgent of the last few that are news at this step. */
static const struct event *recent_note(const struct teller *teller)
{
    const struct trace *trace = teller->trace;
    const size_t seen = world_seen(trace, EVENT_NOTE, teller->moment);
    const size_t old =
        seen ? world_seen(trace, EVENT_NOTE, world_news_since(trace, teller->step)) : 0;
    const struct event *best = NULL;
    for (size_t i = seen; i > old && seen - i < NOTES_WEIGHED; i--) {
        const struct event *note = &trace->events.items[trace->by_kind[EVENT_NOTE].items[i - 1]];
        if (!best || urgency_of(note->rule) > urgency_of(best->rule))
            best = note;
    }
    return best;
}

static void tell_end(struct teller *teller, struct buf *out)
{
    const struct trace *trace = teller->trace;
    const struct event *begin = trace_callback_event(trace, teller->callback);
    const struct label *label = trace_label(trace, begin->label);
    const uint32_t starved = begin->value >= STARVING_JOBS
                                 ? teller_starved(teller, teller->event->time + MILLISECOND)
                                 : 0;
    if (starved) {
        say(out, N_("{n} ticks or microtasks in a row, and {who} is starved."),
            (struct blanks){ .who = teller_who(teller, starved), .n = begin->value });
    } else if (work_is_silent(label->work)) {
        say(out, silent_job_purpose(label->work),
            (struct blanks){ .what = trace_text(trace, label->api),
                             .line = label->line,
                             .file = name_of_file(trace, label->source) });
    } else if (label->work == WORK_RENDER) {
        say(out, N_("The page is painted: only now can the user see the changes."),
            (struct blanks){ 0 });
    } else {
        struct buf effects = { 0 };
        const uint32_t since =
            trace->steps.items[trace_callback(trace, teller->callback)->begin].event;
        const bool any = effects_tell(teller, since, teller->event->time - begin->time, &effects);
        say(out, any ? N_("{Who} {what}.") : N_("{Who} ran to its end."),
            (struct blanks){ .who = teller_who(teller, begin->label), .what = buf_text(&effects) });
        buf_free(&effects);
    }
}

static void tell_happened(struct teller *teller, struct buf *out)
{
    const struct event *event = teller->event;
    const struct event *note = recent_note(teller);
    if (event->kind == EVENT_FINISH) {
        teller_say_finish(teller, words_for_rule(event->rule)->brief, out);
    } else if (note) {
        narrate_note(teller->playback, note, out);
    } else if (event->kind == EVENT_START) {
        say(out, N_("Nothing has run yet: the stack and the queues are empty."),
            (struct blanks){ 0 });
    } else if (event->kind == EVENT_BEGIN) {
        const char *why = translate(words_for_rule(event->rule)->brief);
        say(out, N_("{Who} starts, {what}."),
            (struct blanks){ .who = teller_who(teller, event->label), .what = why });
    } else if (event->kind == EVENT_STATEMENT) {
        statement_tell(teller, out);
    } else if (event->kind == EVENT_END) {
        tell_end(teller, out);
    } else {
        const char *template = event->rule == RULE_PHASE ? phase_purpose(event->phase)
                                                         : words_for_rule(event->rule)->brief;
        say(out, template,
            (struct blanks){ .who = event->label ? teller_who(teller, event->label) : NULL,
                             .time = event->value });
    }
}

void narrate_race(struct told_race race, bool unusual, struct buf *out)
{
    const struct rule_words *words = words_for_rule(race.key.rule);
    say(out, unusual ? words->brief : words->full,
        (struct blanks){ .line = race.line, .file = race.file });
}

void narrate_choice(const struct trace *trace, const struct event *choice, bool unusual,
                    struct buf *out)
{
    const struct frame *where = trace_frame(trace, choice->frame);
    narrate_race(
        (struct told_race){ race_key_of(choice), where->line, name_of_file(trace, where->source) },
        unusual, out);
}

static struct teller teller_at(const struct playback *playback, size_t step)
{
    const struct trace *trace = &playback->trace;
    return (struct teller){
        .playback = playback,
        .trace = trace,
        .step = step,
        .event = trace_step_event(trace, step),
        .moment = trace->steps.items[step].event,
        .callback = trace->steps.items[step].callback,
        .naming = namings[0],
    };
}

/* Returns whether the line fitted. */
static bool tell_to_fit(struct teller *teller, void (*tell)(struct teller *, struct buf *),
                        int cols, struct buf *out)
{
    struct buf line = { 0 };
    const size_t mentioned = teller->mentions.count;
    bool fits = false;
    for (size_t i = 0; i < COUNT_OF(namings) && !fits; i++) {
        teller->naming = namings[i];
        teller->mentions.count = mentioned;
        buf_truncate(&line, 0);
        tell(teller, &line);
        fits = text_cols(buf_text(&line)) <= cols;
    }
    text_add_clipped(out, buf_text(&line), cols);
    buf_free(&line);
    return fits;
}

struct narration narrate(const struct playback *playback, size_t step, int cols)
{
    struct teller teller = teller_at(playback, step);
    struct narration narration = { .race = world_race_ahead(teller.trace, step) != NULL };
    const struct event *note = recent_note(&teller);
    const enum rule why = teller.event->rule;
    const bool quotes_program = note || (teller.event->kind == EVENT_FINISH && teller.event->text);
    narration.trouble = (note && note->rule == RULE_THROWN) || rule_stops_run(why) ||
                        why == RULE_UNCAUGHT || why == RULE_UNHANDLED || why == RULE_SYNTAX_ERROR;
    narration.cut =
        !tell_to_fit(&teller, tell_happened, cols, &narration.happened) && !quotes_program;
    narration.cut |= !tell_to_fit(&teller, forecast, cols, &narration.next);
    narration.mentions = teller.mentions;
    narration.doer = teller.doer;
    return narration;
}

void narrate_happened(const struct playback *playback, size_t step, int cols, struct buf *out)
{
    struct teller teller = teller_at(playback, step);
    tell_to_fit(&teller, tell_happened, cols, out);
    mentions_free(&teller.mentions);
}

void narration_free(struct narration *narration)
{
    buf_free(&narration->happened);
    buf_free(&narration->next);
    mentions_free(&narration->mentions);
}

void narrate_stop(const struct playback *playback, struct buf *out)
{
    struct teller teller = teller_at(playback, playback->trace.steps.count - 1);
    const struct frame *frame = trace_frame(teller.trace, teller.event->frame);
    const struct rule_words *words = words_for_rule(teller.event->rule);
    if (teller.event->rule == RULE_SYNTAX_ERROR) {
        buf_puts(out, trace_text(teller.trace, teller.event->text));
        return;
    }
    struct buf text = { 0 };
    buf_puts(&text, playback_file(playback, frame->source)->name);
    if (frame->line)
        buf_printf(&text, ":%u",
                   trace_file_line(teller.trace, (struct position){ frame->source, frame->line }));
    buf_puts(&text, ": ");
    if (teller.event->rule == RULE_KEPT_ALIVE && !teller_open_handle(&teller))
        say(&text, words->brief, (struct blanks){ .who = _("an open server, socket or port") });
    else
        teller_say_finish(&teller, words->brief, &text);
    buf_putc(&text, ' ');
    teller_say_finish(&teller, words->full, &text);
    text_add_safe(out, text.bytes, text.length);
    buf_free(&text);
    mentions_free(&teller.mentions);
}
