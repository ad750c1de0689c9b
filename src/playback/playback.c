#include "playback/playback.h"

#include "base/system.h"
#include "base/text.h"
#include "playback/progress.h"

#include <errno.h>
#include <unistd.h>

enum {
    READ_BYTES = 64 * 1024
};

void playback_start(struct playback *playback, struct program *program,
                    const struct scenario *scenario, enum detail detail)
{
    *playback = (struct playback){ .program = program,
                                   .scenario = scenario_copy(scenario),
                                   .trace.worker_trace = run_worker_trace,
                                   .pipe = -1 };
    recorder_start(playback, detail);
    if (playback->pipe < 0)
        trace_cut(&playback->trace, RULE_CRASHED);
}

static void close_pipe(struct playback *playback)
{
    if (playback->pipe >= 0)
        close(playback->pipe);
    playback->pipe = -1;
}

/* Returns why its trace has broken off, if it has. */
static enum rule end_recorder(struct playback *playback)
{
    const int status = playback->recorder > 0 ? system_end(playback->recorder) : 0;
    playback->recorder = 0;
    close_pipe(playback);
    return status == RULE_TIME_LIMIT || status == RULE_MEMORY_LIMIT ? (enum rule)status
                                                                    : RULE_CRASHED;
}

void playback_free(struct playback *playback)
{
    end_recorder(playback);
    run_free(playback);
    trace_free(&playback->trace);
    findings_free(&playback->findings);
    scenario_free(&playback->scenario);
    vec_free(&playback->files);
}

/* The program keeps each file that a run loads, so that a replay sees the bytes first read. */
static void adopt_sources(struct playback *playback)
{
    const struct trace *trace = &playback->trace;
    while (playback->files.count < trace->sources.count) {
        const struct source_ids *source = &trace->sources.items[playback->files.count];
        const char *path = trace_text(trace, source->path);
        struct file *file = program_file(playback->program, path);
        if (!file || !str_equal(file->text, trace_text(trace, source->content)))
            file = program_adopt(playback->program,
                                 file_new(trace_text(trace, source->name), path,
                                          trace_text(trace, source->content),
                                          trace_text_bytes(trace, source->content)));
        vec_push(&playback->files, file);
    }
}

/* False when the user calls the wait off. */
static bool wait_with_progress(const struct playback *playback)
{
    while (progress_report(STAGE_RUNNING, run_step_count(playback))) {
        if (system_wait(playback->pipe, -1, PROGRESS_PERIOD_MS) > 0)
            return true;
    }
    return false;
}

bool playback_read(struct playback *playback, int timeout_ms)
{
    if (playback->trace.finished)
        return false;
    if (timeout_ms < 0 && !wait_with_progress(playback)) {
        end_recorder(playback);
        trace_cut(&playback->trace, RULE_INTERRUPTED);
        run_update(playback);
        return true;
    }
    if (timeout_ms >= 0 && system_wait(playback->pipe, -1, timeout_ms) <= 0)
        return true;
    char bytes[READ_BYTES];
    const ssize_t count = read(playback->pipe, bytes, sizeof(bytes));
    if (count > 0)
        trace_feed(&playback->trace, bytes, (size_t)count);
    else if (count == 0 || errno != EINTR)
        trace_cut(&playback->trace, end_recorder(playback));
    adopt_sources(playback);
    run_update(playback);
    findings_update(&playback->findings, &playback->trace, playback->files.items,
                    playback->program->format == FORMAT_PAGE);
    /* The recorder is on its way out, and is waited for only when the playback is freed. */
    if (playback->trace.finished)
        close_pipe(playback);
    return true;
}

bool playback_reach(struct playback *playback, size_t step)
{
    while (run_step_count(playback) <= step && playback_read(playback, -1))
        continue;
    return run_step_count(playback) > step;
}

const struct event *playback_finish(struct playback *playback)
{
    playback_reach(playback, SIZE_MAX);
    return trace_finish(&playback->trace);
}

bool playback_started(struct playback *playback)
{
    return playback_reach(playback, 0) &&
           trace_step_event(&playback->trace, 0)->kind == EVENT_START;
}

bool playback_knows_next(const struct playback *playback, size_t step)
{
    const struct trace *trace = &playback->trace;
    if (step >= run_step_count(playback))
        return false;
    size_t rest;
    if (playback->merged)
        return trace->finished ||
               run_callbacks(playback, run_step_count(playback) - 1) >
                   run_callbacks(playback, step) ||
               run_next_rest(playback, step, &rest);
    if (step == 0 || world_inside_callback(trace, step) || trace->finished)
        return true;
    const size_t next = trace->steps.items[step].callback + 1;
    /* A callback of the runtime's own may be the first of a stretch, whose length is then told. */
    return next <= trace->callbacks.count &&
           (!trace_label(trace, trace_label_id(trace, next))->internal ||
            vec_last(&trace->steps)->statement || world_next_rest(trace, step, &rest));
}

struct file *playback_file(const struct playback *playback, uint32_t source)
{
    return source ? playback->files.items[source - 1] : program_main(playback->program);
}

void playback_quote(const struct playback *playback, const struct event *statement, size_t bytes,
                    struct buf *out)
{
    struct file *file =
        playback_file(playback, trace_frame(&playback->trace, statement->frame)->source);
    const size_t start = MIN(statement->start, file->size);
    const size_t line_end = program_code_end(playback->program, file, file_line_of(file, start));
    text_add_squeezed(out, file->text + start, CLAMP(statement->end, start, line_end) - start,
                      bytes);
}

struct printed_lines playback_lines(const struct playback *playback, size_t most)
{
    struct printed_lines lines = { 0 };
    SCOPED struct buf open = { 0 };
    struct printed_line began = { 0 };
    for (struct run_event printed = { 0 }; run_next(playback, EVENT_OUTPUT, &printed);) {
        const struct trace *trace = &printed.thread->trace;
        const struct event *output = printed.event;
        for (const char *text = output->number == STREAM_OUT ? trace_text(trace, output->text) : "";
             *text && lines.count < most;) {
            const size_t bytes = strcspn(text, "\n");
            began = open.length ? began
                                : (struct printed_line){ .thread = trace->thread,
                                                         .printed = index_of_event(trace, output) };
            buf_add(&open, text, bytes);
            if (text[bytes])
                vec_push(&lines,
                         (struct printed_line){ buf_take(&open), began.printed, began.thread });
            text += bytes + (text[bytes] != '\0');
        }
    }
    if (open.length)
        vec_push(&lines, (struct printed_line){ buf_take(&open), began.printed, began.thread });
    return lines;
}

void printed_lines_free(struct printed_lines *lines)
{
    vec_each (struct printed_line, line, lines)
        free(line->text);
    vec_free(lines);
}

void playback_find_notes(const struct playback *playback, bool noted[RULE_COUNT])
{
    for (struct run_event note = { 0 }; run_next(playback, EVENT_NOTE, &note);)
        noted[note.event->rule] = true;
}

void playback_output(const struct playback *playback, struct buf *out)
{
    for (struct run_event printed = { 0 }; run_next(playback, EVENT_OUTPUT, &printed);) {
        const struct trace *trace = &printed.thread->trace;
        const struct event *output = printed.event;
        if (output->number == STREAM_OUT)
            buf_add(out, trace_text(trace, output->text), trace_text_bytes(trace, output->text));
    }
}
