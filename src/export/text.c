/* The trace for people: a line for each step, and under it what that step changed. */
#include "base/text.h"
#include "explain/findings.h"
#include "explain/names.h"
#include "explain/narrate.h"
#include "explain/rules.h"
#include "explain/words.h"
#include "export/steps.h"

enum {
    LINE_COLS = 100,
    QUOTE_BYTES = 60
};

static const char indent[] = "          ";

static void write_header(const struct playback *playback, struct buf *out)
{
    text_add_clipped(out, program_main(playback->program)->name, LINE_COLS);
    buf_printf(out, " (%s)\n", host_name(playback->scenario.host));
}

static void write_output(const struct trace *trace, const struct event *output, struct buf *out)
{
    const char *text = trace_text(trace, output->text);
    const char *end = text + trace_text_bytes(trace, output->text);
    while (text < end) {
        const char *line_end = memchr(text, '\n', (size_t)(end - text));
        buf_puts(out, indent);
        buf_puts(out, output->number == STREAM_OUT ? "> " : "! ");
        text_add_safe(out, text, (size_t)((line_end ? line_end : end) - text));
        buf_putc(out, '\n');
        text = line_end ? line_end + 1 : end;
    }
}

static void write_change(const struct playback *playback, const struct event *event,
                         struct buf *out)
{
    const struct trace *trace = &playback->trace;
    SCOPED struct buf text = { 0 };
    if (event->kind == EVENT_OUTPUT) {
        write_output(trace, event, out);
    } else if (event->kind == EVENT_PLACE || event->kind == EVENT_REMOVE) {
        buf_puts(&text, event->kind == EVENT_PLACE ? "+ " : "- ");
        buf_puts(&text, lane_name(event->lane));
        buf_puts(&text, ": ");
        name_in_list(trace, event->label, &text);
        if (event->kind == EVENT_PLACE && !lane_is_queue(event->lane) && event->number)
            buf_puts(&text, " (unref)");
    } else if (state_is_write(trace, event)) {
        buf_puts(&text, "= ");
        name_write(trace, event, &text);
    } else if (event->kind == EVENT_SEND) {
        buf_printf(&text, "→ %s", trace_text(trace, event->text));
    } else if (event->kind == EVENT_CHOICE) {
        buf_puts(&text, _("A race: "));
        narrate_choice(trace, event, event->number, &text);
    } else if (event->kind == EVENT_NOTE && rule_kinds[event->rule] != FINDING_RULE) {
        narrate_note(playback, event, &text);
    }
    if (text.length) {
        buf_puts(out, indent);
        text_add_safe(out, text.bytes, text.length);
        buf_putc(out, '\n');
    }
}

static void write_statement(const struct playback *playback, const struct event *event,
                            struct buf *out)
{
    const struct frame *frame = trace_frame(&playback->trace, event->frame);
    SCOPED struct buf text = { 0 };
    name_frame_in_list(&playback->trace, frame, &text);
    buf_puts(&text, "  ");
    playback_quote(playback, event, QUOTE_BYTES, &text);
    if (event->rule == RULE_RETURNS)
        buf_printf(&text, "  %s", _("(returns)"));
    else if (event->rule == RULE_FORCED_STYLE)
        buf_printf(&text, "  %s", _("(forces style)"));
    else if (event->rule == RULE_FORCED_LAYOUT)
        buf_printf(&text, "  %s", _("(forces layout)"));
    buf_repeat(out, "  ", (int)MIN(trace_depth(&playback->trace, event->frame), 10));
    text_add_safe(out, text.bytes, text.length);
}

/* There are four for each callback, which makes printf too slow. */
static void write_count(const char *before, size_t count, const char *after, struct buf *out)
{
    buf_puts(out, before);
    buf_add_integer(out, (int64_t)count);
    buf_puts(out, after);
}

/* Beside a callback, "finished" would seem to be said of the callback, and not of the loop. */
static const char *place_in_loop(enum phase phase)
{
    if (phase == PHASE_SCRIPT)
        return _("before the loop");
    return phase == PHASE_EXIT ? _("after the loop") : phase_title(phase);
}

static void write_counts(const struct playback *playback, const struct event *event,
                         uint32_t event_index, struct buf *out)
{
    const struct trace *trace = &playback->trace;
    buf_printf(out, "\n%s[%s, ", indent, place_in_loop(event->phase));
    say_time(out, event->time);
    buf_puts(out, "] ");
    if (playback->scenario.host != HOST_BROWSER)
        write_count("nextTick (", world_count(trace, GROUP_TICKS, event_index), ")  ", out);
    write_count("Microtasks (", world_count(trace, GROUP_MICROTASKS, event_index), ")  ", out);
    write_count("Macrotasks (", world_count(trace, GROUP_MACROTASKS, event_index), ")  ", out);
    write_count("Waiting (", world_count(trace, GROUP_WAITING, event_index), ")", out);
}

static void write_findings(const struct playback *playback, size_t step, struct buf *out)
{
    for (const struct finding *finding = NULL;
         findings_next(&playback->findings, step, &finding);) {
        SCOPED struct buf text = { 0 };
        finding_say_with_cure(playback, finding, &text);
        buf_printf(out, "\n%s%s", indent, _("Finding: "));
        text_add_safe(out, text.bytes, text.length);
    }
}

static void write_thread(const struct playback *main, size_t number, struct buf *out)
{
    const struct playback *thread = run_step(main, number).thread;
    if (!number || thread == run_step(main, number - 1).thread)
        return;
    buf_puts(out, "\n── ");
    thread_name(thread->trace.thread, out);
    buf_puts(out, " ──\n");
}

static void write_step(const struct playback *main, size_t number, struct buf *out)
{
    const struct playback *playback = run_step(main, number).thread;
    const size_t step = run_step(main, number).step;
    write_thread(main, number, out);
    const struct trace *trace = &playback->trace;
    const uint32_t event_index = trace->steps.items[step].event;
    const struct event *event = &trace->events.items[event_index];
    for (uint32_t change = step ? trace->steps.items[step - 1].event + 1 : 0; change < event_index;
         change++)
        write_change(playback, &trace->events.items[change], out);
    buf_printf(out, event->kind == EVENT_BEGIN ? "\n%6zu  " : "%6zu  ", number);
    if (event->kind == EVENT_STATEMENT && !event->value) {
        write_statement(playback, event, out);
    } else {
        narrate_happened(playback, step, LINE_COLS, out);
        if (event->kind == EVENT_END)
            write_counts(playback, event, event_index, out);
    }
    write_findings(playback, step, out);
    buf_putc(out, '\n');
}

const struct step_format text_format = { write_header, write_step };
