#include "explain/findings.h"

#include "base/text.h"
#include "explain/names.h"
#include "explain/words.h"

enum {
    PAGE_COLS = 200,
    HANGS_NAMED = 8
};

/* A cure fits one row of a standard screen, after the word "Cure". */
static const struct {
    const char *fact;
    const char *cure;
} rows[RULE_COUNT] = {
    [RULE_DROPPED_PROMISE] = { N_("Line {line} did not wait for {who}: its promise was dropped."),
                               N_("Put await before the call, or void if it is meant to run on its own.") },
    [RULE_IGNORED_PROMISE] = { N_("Line {line} went on without waiting: {who} does not await its callback."),
                               N_("Use for...of with await, or await Promise.all(list.map(…)).") },
    [RULE_USED_TOO_EARLY] = { N_("Line {line} used {what} before {who} had written it."),
                              N_("Await the call first. If the old value is meant, put void before it.") },
    [RULE_LATE_LISTENER] = { N_("Line {line} listens for '{what}' too late: that event has already come."),
                             N_("Listen before any await or timer, or test a state such as readyState.") },
    [RULE_HIDDEN_ELEMENT] = { N_("The click is lost: {what} is hidden, so a user cannot click it."),
                              N_("Show the element first, or click once it is there.") },
    [RULE_ELEMENT_WENT_AWAY] = { N_("The click is lost: {what} went away while the button was down."),
                                 N_("Act on mousedown, or call preventDefault() there to keep the focus.") },
    [RULE_SECOND_CLICK] = { N_("One click ran {who} twice: a label clicks its input too."),
                            N_("Both clicks bubble up. Listen for the input's change event instead.") },
    [RULE_LOST_INPUT] = { N_("The input '{what}' is lost: it came before line {line} asked for it."),
                          N_("Read all the input with for await, which keeps a line that is early.") },
    [RULE_UNREAD_STREAM] = { N_("Line {line} waits for an 'end' that cannot come: nothing reads the stream."),
                             N_("Add on('data'), or call resume(): a stream ends only once it is read.") },
    [RULE_LATE_PREVENT_DEFAULT] = { N_("preventDefault() at line {line} came too late: the {what} was already over."),
                                    N_("Call it at once. An await that waits for a timer or I/O is too late.") },
    [RULE_PENDING_PREVENT_DEFAULT] = { N_("The browser goes ahead while preventDefault() still waits, at line {line}."),
                                       N_("Call it at once. An await that waits for a timer or I/O is too late.") },
    [RULE_LATE_HEADERS] = { N_("Line {line} is too late for headers: {who} has already sent them."),
                            N_("Reply only once. Test res.headersSent, or return after a reply.") },
    [RULE_LOST_WORK] = { N_("process.exit() at line {line} did not wait for {who}."),
                         N_("Wait for the work, or set process.exitCode and let Node end by itself.") },
    [RULE_LOST_WRITE] = { N_("The write at line {line} is lost: process.exit() came before its stream opened."),
                          N_("Use stream.end(() => process.exit()), or only set process.exitCode.") },
    [RULE_MISSED_CATCH] = { N_("Line {line} threw in a later callback, out of reach of the try around {what}."),
                            N_("Await its promise inside the try, or catch the error where it happens.") },
    [RULE_BLOCKED] = { N_("{Who} waited {time}: {what}."),
                       N_("Split long work with timers or immediates, or move it to a worker.") },
    [RULE_BLOCKED_BY_JOBS] = { N_("{Who} waited {time} behind an unbroken run of microtasks or ticks."),
                               N_("These never let the loop go on. Wait for a timer now and then.") },
    [RULE_BLOCKED_BY_MANY] = { N_("{Who} waited {time} behind {what} and other work."),
                               N_("Split long work with timers or immediates, or move it to a worker.") },
    [RULE_STALE_READ] = { N_("{Who} read {what}, which changed during its await."),
                          N_("Read it again after the await, or let only one such call run at a time.") },
    [RULE_OVERWRITE] = { N_("{Who} overwrote a later call's {what}."),
                         N_("Before the write, check that the call is still the latest, or abort it.") },
    [RULE_LOST_UPDATE] = { N_("{Who} lost an update: {what} changed between its read and its write."),
                           N_("Read and write in one step, or let only one such call run at a time.") },
    [RULE_NEVER_FINISHED] = { N_("Never finished: {who}."),
                              N_("Make every path, errors too, settle the promise that is awaited.") },
    [RULE_NEVER_EXITS] = { N_("Node has not exited: the {what} of line {line} keeps it alive."),
                           N_("Clear it or close it once the work is done, or unref() it.") },
};

/* How much of the program's words a sentence has. Each is tried in turn, until it fits. */
static const struct wording {
    int name_cols;
    unsigned hangs;
    bool has_place;
} wordings[] = {
    { FULL_NAME_COLS, HANGS_NAMED, true },
    { 24, HANGS_NAMED, true },
    { 16, HANGS_NAMED, true },
    { 24, 3, false },
    { 16, 3, false },
    { 24, 2, false },
    { 16, 2, false },
    { 24, 1, false },
    { 12, 1, false },
    { 8, 1, false },
};

/*
 * It takes the stack halfway through. Of the program's own calls at the top of that, the second is
 * the one to name: in handler › buildReport › sum, that is buildReport.
 */
void finding_say_place(const struct trace *trace, size_t callback, struct buf *out)
{
    const size_t halfway = world_halfway(trace, callback, trace->steps.count - 1);
    const struct frame *caller = trace_frame(trace, trace->steps.items[halfway].frame);
    const struct frame *called = NULL;
    while (trace_frame(trace, caller->parent)->source) {
        called = caller;
        caller = trace_frame(trace, caller->parent);
    }
    SCOPED char *name =
        called && called->name ? str_format("%s()", trace_text(trace, called->name)) : NULL;
    const struct frame *place = name || !called ? caller : called;
    if (place->source)
        say(out, name ? N_("in {who}, from line {line}") : N_("at line {line}"), .who = name,
            .line = place->line, .file = name_of_file(trace, place->source));
}

static void name_blocker(const struct trace *trace, size_t callback, const struct wording *wording,
                         struct buf *out)
{
    SCOPED struct buf name = { 0 };
    SCOPED struct buf place = { 0 };
    const uint32_t request = trace_callback(trace, callback)->request;
    if (request)
        buf_puts(&name, trace_text(trace, request));
    else
        name_in_words(trace, trace_label_id(trace, callback), wording->name_cols, &name);
    if (wording->has_place)
        finding_say_place(trace, callback, &place);
    say(out, place.length ? N_("{who} blocked {what}") : N_("{who} blocked the loop"),
        .who = name.bytes, .what = place.bytes);
}

static void name_hangs(const struct playback *playback, const struct wording *wording,
                       struct buf *out)
{
    const struct trace *trace = &playback->trace;
    const struct event_indexes *hangs = &playback->findings.hangs;
    const size_t told = MIN(hangs->count, wording->hangs);
    for (size_t i = 0; i < told; i++) {
        buf_puts(out, i ? _(", ") : "");
        name_suspended(trace, trace->events.items[hangs->items[i]].label, wording->name_cols, out);
    }
    if (told < hangs->count)
        say(out, N_(" and {n} more"), .n = (int64_t)(hangs->count - told));
}

static void name(const struct playback *playback, struct reference reference,
                 const struct wording *wording, struct buf *out)
{
    const struct trace *trace = &playback->trace;
    switch (reference.kind) {
    case REFERS_TO_TEXT:
        text_add_abridged(out, trace_text(trace, reference.id), wording->name_cols);
        break;
    case REFERS_TO_LABEL:
        name_in_words(trace, reference.id, wording->name_cols, out);
        break;
    case REFERS_TO_CALL:
        if (container_of(trace, reference.id)->name ||
            container_of(trace, reference.id)->kind == CONTAINER_TOP)
            name_call(trace, reference.id, wording->name_cols, out);
        else
            say(out, N_("the function of line {line}"),
                .line = container_of(trace, reference.id)->line,
                .file = name_of_file(trace, container_of(trace, reference.id)->source));
        break;
    case REFERS_TO_LINE:
        say(out, N_("line {line}"), .line = trace_frame(trace, reference.id)->line,
            .file = name_of_file(trace, trace_frame(trace, reference.id)->source));
        break;
    case REFERS_TO_BLOCKER:
        name_blocker(trace, reference.id, wording, out);
        break;
    case REFERS_TO_HANGS:
        name_hangs(playback, wording, out);
        break;
    }
}

void finding_say(const struct playback *playback, const struct finding *finding, int cols,
                 struct buf *out)
{
    const struct trace *trace = &playback->trace;
    const struct position position = finding_position(finding, trace);
    SCOPED struct buf sentence = { 0 };
    for (size_t i = 0; i < COUNT_OF(wordings) && (!i || text_cols(sentence.bytes) > cols); i++) {
        SCOPED struct buf who = { 0 };
        SCOPED struct buf what = { 0 };
        name(playback, finding->who, &wordings[i], &who);
        name(playback, finding->what, &wordings[i], &what);
        buf_truncate(&sentence, 0);
        say(&sentence, rows[finding->rule].fact, .who = who.bytes, .what = what.bytes,
            .line = position.line, .file = name_of_file(trace, position.source),
            .time = finding->time);
    }
    text_add_clipped(out, sentence.bytes, cols);
}

const char *finding_cure(const struct finding *finding)
{
    return _(rows[finding->rule].cure);
}

void finding_say_with_cure(const struct playback *playback, const struct finding *finding,
                           struct buf *out)
{
    finding_say(playback, finding, PAGE_COLS, out);
    say_gap(out);
    buf_puts(out, finding_cure(finding));
}
