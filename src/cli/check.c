/* loopscope check: looks for an order in which a program fails, and tells how to see it. */
#include "base/text.h"
#include "cli/commands.h"
#include "cli/order_text.h"
#include "explain/assumptions.h"
#include "explain/divergence.h"
#include "explain/names.h"
#include "explain/narrate.h"
#include "explain/words.h"
#include "playback/shrink.h"

enum {
    MOST_CALLERS = 4
};

/* What is told of a failing order, as text or as JSON. */
struct report {
    struct buf trouble;    /* a hang or a stop, in words */
    struct buf conditions; /* one on each line */
    struct buf parting;    /* from a good run */
    struct buf command;
    size_t callback; /* at which it parts, or 0 */
    size_t step;     /* at which the command opens the screen */
};

static void report_free(struct report *report)
{
    buf_free(&report->trouble);
    buf_free(&report->conditions);
    buf_free(&report->parting);
    buf_free(&report->command);
}

/* Mocks share the line that sets their timer, so a wait is known by the calls that led to it. */
static void add_callers(const struct trace *trace, const struct event *note, struct buf *out)
{
    const struct event *placed = note;
    while (placed->kind != EVENT_PLACE && placed != trace_finish(trace))
        placed++;
    size_t count = 0;
    for (uint32_t id = placed->frame; id && count < MOST_CALLERS;
         id = trace_frame(trace, id)->parent) {
        const struct frame *frame = trace_frame(trace, id);
        if (frame->source && frame->name && (frame->parent || id != placed->frame)) {
            buf_puts(out, count++ ? " ← " : " (");
            name_frame_in_list(trace, frame, out);
        }
    }
    buf_puts(out, count ? ")" : "");
}

static void add_delays(const struct playback *playback, struct buf *out)
{
    for (struct run_event at = { 0 }; run_next(playback, EVENT_NOTE, &at);) {
        const struct event *note = at.event;
        const struct frame *where = trace_frame(&at.thread->trace, note->frame);
        if (!rule_is_delay(note->rule))
            continue;
        say(out,
            note->rule == RULE_DELAYED_IO ? N_("the I/O of line {line} is {time} late")
                                          : N_("the timer of line {line} is {time} late"),
            .line = where->line, .file = name_of_file(&at.thread->trace, where->source),
            .time = note->value);
        add_callers(&at.thread->trace, note, out);
        buf_putc(out, '\n');
    }
}

static void add_trouble(const struct playback *run, const struct failure *failure, struct buf *out)
{
    const struct event *event =
        &run_thread(run, failure->thread)->trace.events.items[failure->event];
    SCOPED struct buf name = { 0 };
    if (failure->kind == FAILURE_STOP) {
        narrate_happened(run, run->trace.steps.count - 1, INT16_MAX, out);
    } else if (failure->kind == FAILURE_HANG && event->kind == EVENT_NOTE) {
        narrate_note(run, event, out);
    } else if (failure->kind == FAILURE_HANG) {
        name_suspended(&run->trace, event->label, FULL_NAME_COLS, &name);
        say(out, N_("Never finished: {who}."), .who = buf_text(&name));
    }
}

/* A worker may take no further step before the run ends. */
static size_t step_of_failure(const struct playback *run, const struct failure *failure)
{
    const struct playback *thread = run_thread(run, failure->thread);
    return MIN(run_step_of(thread, world_step_showing(&thread->trace, failure->event)),
               run_step_count(run) - 1);
}

static void find_parting(struct report *report, const struct playback *run,
                         const struct orders *orders)
{
    if (!orders->has_passed) {
        buf_puts(&report->parting, _("No order that was tried is good."));
        return;
    }
    FREED_BY(playback_free) struct playback good;
    playback_start(&good, run->program, &orders->passed, DETAIL_STEPS);
    playback_finish(&good);
    report->callback = divergence_find(run, &good);
    if (!report->callback) {
        buf_puts(&report->parting, _("Until then, it runs the same callbacks as a good run."));
        return;
    }
    divergence_say_failing(run, &good, report->callback, &report->parting);
    if (report->callback <= run_callback_count(run))
        report->step = run_begin(run, report->callback);
}

static void add_command(const struct orders *orders, const struct options *options, size_t step,
                        struct buf *out)
{
    const char *program = *vec_last(&options->words);
    const bool looks_like_option = program[0] == '-' && program[1];
    SCOPED char *path = str_format("%s%s", looks_like_option ? "./" : "", program);
    buf_puts(out, "loopscope");
    add_shell_word(path, out);
    vec_each (const char *, word, &options->of_run)
        add_shell_word(*word, out);
    order_add_options(orders, &orders->failed, out);
    vec_each (const struct late_wait, wait, &orders->failed.scenario.late_waits)
        buf_printf(out, " --late %u:%u=%lld", wait->line, wait->occurrence, (long long)wait->ms);
    buf_printf(out, " --at %zu%s", step, options->scenario.arguments.count ? " --" : "");
    vec_each (const char *, word, &options->scenario.arguments)
        add_shell_word(*word, out);
}

/* The order is run once more, since shrinking has changed it. */
static struct report report_on_failure(struct orders *orders, struct program *program,
                                       const struct options *options)
{
    struct order *failed = &orders->failed;
    struct report report = { 0 };
    FREED_BY(playback_free) struct playback run;
    orders_start_run(&run, program, &failed->scenario, DETAIL_STEPS);
    failed->status = (int)playback_finish(&run)->value;
    struct failure failure = failure_of(&run, orders->may_wait);
    report.step = run.trace.steps.count - 1;
    if (failure.kind) {
        failure_free(&failed->failure);
        failed->failure = failure;
        add_trouble(&run, &failure, &report.trouble);
    }
    if (failure.kind >= FAILURE_STATUS)
        report.step = step_of_failure(&run, &failure);
    order_add_conditions(orders, failed, &report.conditions);
    add_delays(&run, &report.conditions);
    find_parting(&report, &run, orders);
    add_command(orders, options, report.step, &report.command);
    return report;
}

static void tell_failure(const struct orders *orders, const struct report *report, struct buf *out)
{
    const bool is_stop = orders->failed.failure.kind == FAILURE_STOP;
    order_add_failure(&orders->failed, report->trouble.bytes, out);
    if (!report->conditions.length)
        buf_printf(out, "\n%s\n", _("It happens in the usual order."));
    else
        buf_printf(out, "\n%s\n",
                   is_stop ? _("loopscope has to stop the run when") : _("It fails when"));
    for (const char *line = buf_text(&report->conditions); *line; line = strchr(line, '\n') + 1)
        buf_printf(out, "  %.*s\n", (int)strcspn(line, "\n"), line);
    buf_printf(out, "%s\n\n%s\n  %s\n", report->parting.bytes, _("To see it:"),
               report->command.bytes);
}

static void tell_in_text(const struct orders *orders, const struct report *report, struct buf *out)
{
    SCOPED struct buf text = { 0 };
    if (orders->failed.failure.kind) {
        tell_failure(orders, report, &text);
    } else {
        say(&text, N_("No order that was tried fails. Runs: {n}."), .n = (int64_t)orders->runs);
        say_gap(&text);
        say(&text, N_("Different orders: {n}.\n"), .n = (int64_t)orders->schedules);
        assumptions_list(orders, &text);
    }
    text_add_safe_lines(out, &text);
}

static void tell_in_json(const struct orders *orders, const struct report *report, struct buf *out)
{
    const enum failure_kind kind = orders->failed.failure.kind;
    const char *verdict = kind == FAILURE_STOP ? "stopped" : "failed";
    json_begin_search(orders, out);
    buf_printf(out, ",\"verdict\":\"%s\"", kind ? verdict : "passed");
    if (kind) {
        json_put_failure(&orders->failed, report->trouble.bytes, out);
        json_put_lines("conditions", &report->conditions, out);
        json_put_text("command", &report->command, out);
        buf_printf(out, ",\"status\":%d,\"always\":%s,\"step\":%zu", orders->failed.status,
                   orders->has_passed ? "false" : "true", report->step);
    }
    if (report->callback)
        buf_printf(out, ",\"callback\":%zu", report->callback);
    buf_puts(out, "}\n");
}

int command_check(struct subject *subject, const struct options *options)
{
    FREED_BY(orders_free) struct orders orders;
    FREED_BY(report_free) struct report report = { 0 };
    SCOPED struct buf text = { 0 };
    orders_check(&orders, &subject->program, &subject->scenario, options->most_runs);
    const enum failure_kind kind = orders.failed.failure.kind;
    if (!orders.found.count && kind == FAILURE_STOP) {
        const int status = report_ending(&orders.stopped);
        if (!options->json || status != STATUS_STOPPED)
            return status;
    }
    if (orders.found.count && kind)
        shrink_failure(&orders, &subject->program);
    if (kind)
        report = report_on_failure(&orders, &subject->program, options);
    (options->json ? tell_in_json : tell_in_text)(&orders, &report, &text);
    write_out(&text);
    report_known_differences(orders.noted, NULL);
    return !kind ? STATUS_OK : kind == FAILURE_STOP ? STATUS_STOPPED : STATUS_FAILED;
}
