#include "explain/rewrite.h"

#include "explain/words.h"

enum {
    EVENTS_SEARCHED = 300
};

struct rewriting {
    const struct trace *trace;
    const struct label *label;
    bool is_running; /* the job is */
    bool sets_up;    /* the running callback has just set the job up */
    struct rewritten result;
};

static void add_line(struct rewriting *rewriting, bool is_running, const char *text,
                     const char *comment)
{
    rewriting->result.lines[rewriting->result.count++] = (struct rewritten_line){
        .before = text, .after = "", .comment = comment, .is_running = is_running
    };
}

/* Returns the place for the user's code. */
static struct buf *add_line_round(struct rewriting *rewriting, bool is_running, const char *before,
                                  const char *after)
{
    struct rewritten_line *line = &rewriting->result.lines[rewriting->result.count++];
    *line = (struct rewritten_line){ .before = before, .after = after, .is_running = is_running };
    return &line->own;
}

static bool runs(const struct rewriting *rewriting, enum work work)
{
    return rewriting->is_running && rewriting->label->work == work;
}

/* `cleanup()`, or `(() => log(1))()`. */
static void add_call_of(const struct trace *trace, const struct label *callback,
                        const char *arguments, struct buf *out)
{
    buf_printf(out, callback->name ? "%s(%s)" : "(%s)(%s)",
               trace_text(trace, callback->name ? callback->name : callback->code), arguments);
}

static void rewrite_await(struct rewriting *rewriting, bool is_slow)
{
    const struct trace *trace = rewriting->trace;
    const char *continuation = trace_text(trace, rewriting->label->continuation);
    const bool throws = rewriting->label->work == WORK_AWAIT_THROW;
    const bool is_running = rewriting->is_running;
    struct buf *own = add_line_round(rewriting, rewriting->sets_up,
                                     is_slow ? "new Promise((r) => r(" : "Promise.resolve(",
                                     is_slow ? "))" : ")");
    buf_puts(own, trace_text(trace, rewriting->label->operand));
    add_line(rewriting, rewriting->sets_up,
             throws                                ? "  .then(null, (error) => {"
             : strstr(continuation, AWAITED_VALUE) ? "  .then((" AWAITED_VALUE ") => {"
                                                   : "  .then(() => {",
             NULL);
    if (throws)
        add_line(rewriting, is_running, "    throw error;", _("at the await"));
    else if (*continuation)
        buf_puts(add_line_round(rewriting, is_running, "    ", ""), continuation);
    add_line(rewriting, is_running, "   ",
             throws || *continuation ? _("and all that follows it")
                                     : _("the code after the await"));
    add_line(rewriting, false, "  });", NULL);
}

static void rewrite_adoption(struct rewriting *rewriting)
{
    const struct trace *trace = rewriting->trace;
    const bool sets_up = rewriting->sets_up;
    struct buf *own = add_line_round(rewriting, sets_up, "const inner = ", ";");
    if (rewriting->label->operand)
        buf_puts(own, trace_text(trace, rewriting->label->operand));
    else
        add_call_of(trace, trace_label(trace, rewriting->label->handler), "…", own);
    add_line(rewriting, sets_up, "queueMicrotask(() =>", NULL);
    add_line(rewriting, runs(rewriting, WORK_ADOPT), "  inner.then((v) =>", _("hidden job 1"));
    add_line(rewriting, runs(rewriting, WORK_FOLLOW), "    resolve(v)));  ", _("hidden job 2"));
    add_line(rewriting, false, "", _("only then can the chain go on"));
}

static void rewrite_finally(struct rewriting *rewriting)
{
    const struct trace *trace = rewriting->trace;
    const struct label *label = rewriting->label;
    const bool adopts = runs(rewriting, WORK_ADOPT) || runs(rewriting, WORK_FOLLOW);
    add_line(rewriting, rewriting->sets_up, ".then((v) => {", NULL);
    struct buf *own =
        add_line_round(rewriting, runs(rewriting, WORK_REACTION), "  const done = ", ";");
    add_call_of(trace, label->handler ? trace_label(trace, label->handler) : label, "", own);
    add_line(rewriting, adopts || runs(rewriting, WORK_REACTION), "  return Promise.resolve(done)",
             _("hidden jobs 1 and 2"));
    add_line(rewriting, runs(rewriting, WORK_FINALLY), "    .then(() => v);", _("a hidden job"));
    add_line(rewriting, false, "});", _("likewise for an error"));
}

/* The last PLACE or BEGIN of a job that can be spelt out, or NULL. */
static const struct event *last_job_event(const struct trace *trace, uint32_t event_index)
{
    for (uint32_t at = event_index; at > 0 && event_index - at < EVENTS_SEARCHED; at--) {
        const struct event *event = &trace->events.items[at];
        const bool has_label = event->kind == EVENT_PLACE || event->kind == EVENT_BEGIN;
        if (has_label && trace_label(trace, event->label)->rewrite)
            return event;
    }
    return NULL;
}

/* A resumed function shows the await that it came back from, until it reaches another. */
static void find_job(struct rewriting *rewriting, size_t step)
{
    const struct trace *trace = rewriting->trace;
    const uint32_t event_index = trace->steps.items[step].event;
    const bool has_ended = trace_step_event(trace, step)->kind == EVENT_END;
    const size_t callback = world_running(trace, event_index - has_ended);
    const struct event *begin = callback ? trace_callback_event(trace, callback) : NULL;
    const enum rewrite own = trace_label(trace, begin ? begin->label : 0)->rewrite;
    const struct event *last = last_job_event(trace, event_index);
    const bool is_new =
        begin && last && last > begin &&
        world_first_placed(trace, index_of_event(trace, last)) == index_of_event(trace, last);
    rewriting->is_running = own != REWRITE_NONE && !(own == REWRITE_AWAIT && is_new);
    rewriting->sets_up = is_new && !rewriting->is_running;
    if (begin && rewriting->is_running)
        rewriting->result.label = begin->label;
    else if (last)
        rewriting->result.label = last->label;
}

struct rewritten rewrite_at(const struct playback *playback, size_t step)
{
    struct rewriting rewriting = { .trace = &playback->trace };
    find_job(&rewriting, step);
    rewriting.label = trace_label(rewriting.trace, rewriting.result.label);
    if (rewriting.label->rewrite == REWRITE_AWAIT)
        rewrite_await(&rewriting, profile_of(playback->scenario.host)->traits.slow_await);
    else if (rewriting.label->rewrite == REWRITE_ADOPTION)
        rewrite_adoption(&rewriting);
    else if (rewriting.label->rewrite == REWRITE_FINALLY)
        rewrite_finally(&rewriting);
    return rewriting.result;
}

void rewritten_free(struct rewritten *rewritten)
{
    for (size_t i = 0; i < rewritten->count; i++)
        buf_free(&rewritten->lines[i].own);
}
