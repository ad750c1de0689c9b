#include "explain/captions.h"

#include "course/slides.h"
#include "explain/words.h"

enum {
    STEPS_SEARCHED = 400
};

bool caption_of_line(const struct program *program, uint32_t line, struct buf *out)
{
    SCOPED struct buf caption = { 0 };
    const bool found = lesson_caption(&program->lesson, program_main(program),
                                      program->format == FORMAT_PAGE, line, &caption);
    if (found)
        buf_puts(out, _(buf_text(&caption)));
    return found;
}

/* Captions tell what happens on the lesson's own host, with its own input. */
static bool runs_as_written(const struct playback *playback, size_t step)
{
    vec_each (const struct input, input, &playback->scenario.inputs) {
        if (input->after_steps && input->after_steps <= run_step_of(playback, step))
            return false;
    }
    const enum host_kind meant =
        host_named(buf_text(&playback->program->lesson.fields[LESSON_HOST]));
    return meant == HOST_COUNT || meant == playback->scenario.host;
}

void caption_at(const struct playback *playback, size_t step, struct buf *out)
{
    const struct trace *trace = &playback->trace;
    const struct program *program = playback->program;
    const enum event_kind kind = trace_step_event(trace, step)->kind;
    const size_t callback = trace->steps.items[step].callback;
    if (!trace->thread && (kind == EVENT_START || kind == EVENT_FINISH)) {
        buf_puts(out, _(buf_text(&program->lesson.fields[LESSON_POINT])));
        return;
    }
    if (!runs_as_written(playback, step))
        return;
    if (!callback || trace_callback(trace, callback)->end < step || !program->lesson.has_captions)
        return;
    const size_t searched = kind == EVENT_END ? STEPS_SEARCHED : 1;
    for (size_t at = step; at > trace_callback(trace, callback)->begin && step - at < searched;
         at--) {
        const struct frame *frame = trace_frame(trace, trace_step_event(trace, at)->frame);
        if (frame->source == 1 && caption_of_line(program, frame->line + trace->header_lines, out))
            return;
    }
}

void caption_slides(const struct program *program, enum lesson_field side, struct buf *out)
{
    const struct lesson *lesson = &program->lesson;
    const char *chapter = lesson_field(lesson, LESSON_CHAPTER);
    buf_puts(out, _(lesson_field(lesson, side)));
    if (side != LESSON_BEFORE || !*lesson_field(lesson, LESSON_INTRO))
        return;
    if (!*lesson_field(lesson, side)) {
        buf_puts(out, "# ");
        slides_add_escaped(out, _(*chapter ? chapter : lesson_field(lesson, LESSON_TITLE)));
    }
    buf_puts(out, "\n\n");
    slides_add_escaped(out, _(lesson_field(lesson, LESSON_INTRO)));
}
