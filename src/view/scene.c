#include "view/scene.h"

#include "explain/names.h"

struct scene scene_at(const struct playback *playback, size_t step, const struct view *view,
                      struct layout *layout)
{
    const struct trace *trace = &playback->trace;
    const uint32_t event_index = trace->steps.items[step].event;
    const struct event *event = &trace->events.items[event_index];
    const bool ended = event->kind == EVENT_END;
    const size_t callback =
        ended ? trace->steps.items[step].callback : world_running(trace, event_index);
    const struct playback *run = run_main(playback);
    const size_t step_of_run = run_step_of(playback, step);
    return (struct scene){
        .run = run,
        .run_step = step_of_run,
        .playback = playback,
        .trace = trace,
        .view = view,
        .layout = layout,
        .step = step,
        .event = event,
        .event_index = event_index,
        .time = run_time(run, step_of_run),
        .new_after = world_new_after(trace, step),
        .callback = callback,
        .label = trace_label_id(trace, callback),
        .running = callback && !ended,
        .on_stack = callback && event->kind != EVENT_FINISH,
        .in_browser = playback->scenario.host == HOST_BROWSER,
    };
}

struct scene scene_of_run(const struct playback *run, size_t step, const struct view *view,
                          struct layout *layout)
{
    const struct thread_step at = run_step(run, step);
    return scene_at(at.thread, at.step, view, layout);
}

bool scene_has_thread(const struct scene *scene, uint32_t id)
{
    return id < run_threads(scene->run) &&
           run_steps_taken(run_thread(scene->run, id), scene->run_step);
}

struct scene scene_of_thread(const struct scene *scene, uint32_t id)
{
    if (id == scene->trace->thread)
        return *scene;
    const struct playback *thread = run_thread(scene->run, id);
    struct scene other =
        scene_at(thread, run_steps_taken(thread, scene->run_step) - 1, scene->view, scene->layout);
    other.aside = other.run_step != scene->run_step;
    other.run_step = scene->run_step;
    other.time = scene->time;
    other.moving = scene->moving;
    if (other.aside || other.moving)
        other.on_stack &= other.running;
    if (other.aside)
        other.new_after = UINT32_MAX;
    /* Nothing waits in a worker that has ended. */
    if (other.aside && other.event->kind == EVENT_FINISH)
        other.event_index = 0;
    return other;
}

uint32_t scene_worker(const struct scene *scene)
{
    if (scene->trace->thread)
        return scene->trace->thread;
    uint32_t latest = 1;
    size_t latest_step = 0;
    for (uint32_t id = 1; id < run_threads(scene->run); id++) {
        const struct playback *worker = run_thread(scene->run, id);
        const size_t taken = run_steps_taken(worker, scene->run_step);
        if (taken && run_step_of(worker, taken - 1) > latest_step) {
            latest = id;
            latest_step = run_step_of(worker, taken - 1);
        }
    }
    return latest;
}

static uint32_t next_thread(const struct scene *scene)
{
    const size_t next = run_callbacks(scene->run, scene->run_step) + 1;
    return next <= run_callback_count(scene->run)
               ? run_step(scene->run, run_begin(scene->run, next)).thread->trace.thread
               : scene->trace->thread;
}

struct scene scene_of_next(const struct scene *scene)
{
    const uint32_t id = next_thread(scene);
    return scene_has_thread(scene, id) ? scene_of_thread(scene, id) : *scene;
}

const struct event *scene_origin(const struct scene *scene)
{
    const uint32_t placed =
        scene->on_stack ? trace_callback(scene->trace, scene->callback)->placed : 0;
    const struct event *origin = &scene->trace->events.items[placed];
    if (!placed || !lane_is_queue(origin->lane))
        return NULL;
    /* Of the listeners that one task calls, only the first has come from its queue. */
    const uint32_t left = world_stay(scene->trace, placed)->left;
    return &scene->trace->events.items[left] == trace_callback_event(scene->trace, scene->callback)
               ? origin
               : NULL;
}

bool scene_is_in_frame(const struct scene *scene)
{
    return scene->on_stack && phase_is_rendering(scene->event->phase) && !scene_origin(scene);
}

const struct event *scene_next_begin(const struct scene *scene)
{
    return next_thread(scene) == scene->trace->thread ? world_next_begin(scene->trace, scene->step)
                                                      : NULL;
}

const struct event *scene_next(const struct scene *scene)
{
    return scene->view->hides_next || scene->view->quiz ? NULL : scene_next_begin(scene);
}

struct code scene_code(const struct scene *scene, uint32_t source)
{
    const struct program *program = scene->playback->program;
    return (struct code){ .program = program,
                          .file = playback_file(scene->playback, source > 1 ? source : 0),
                          .header_lines = source > 1 ? 0 : program->lesson.header_lines,
                          .hides_comments = scene->view->hides_comments };
}

static uint32_t lettered_chain(const struct scene *scene, uint32_t label)
{
    return scene->layout->extents.has_letters ? trace_label(scene->trace, label)->chain : 0;
}

cell_style scene_style_of(const struct scene *scene, uint32_t label)
{
    const uint32_t chain = lettered_chain(scene, label);
    return chain ? theme_role_for_chain(chain)
                 : theme_role_for(trace_label(scene->trace, label)->work);
}

void scene_add_chain_letter(const struct scene *scene, uint32_t label, struct buf *out)
{
    const uint32_t chain = lettered_chain(scene, label);
    if (chain) {
        name_promise_chain(chain, out);
        buf_puts(out, " · ");
    }
}

bool scene_add_printed(const struct scene *scene, size_t callback, int cols, struct buf *out)
{
    const struct trace *trace = scene->trace;
    const struct callback *steps = trace_callback(trace, callback);
    const uint32_t until = trace->steps.items[MIN(steps->end, scene->step)].event;
    const size_t first = world_line_count(trace, trace->steps.items[steps->begin].event);
    const size_t end = world_line_count(trace, until);
    SCOPED struct buf lines = { 0 };
    for (size_t line = first; line < end && text_cols(buf_text(&lines)) <= cols; line++) {
        buf_puts(&lines, line > first ? " · " : "");
        world_line_head(trace, line, until, &lines);
    }
    text_add_shortened(out, buf_text(&lines), cols);
    return end > first;
}

const struct code_rows *scene_code_rows(const struct scene *scene, uint32_t source)
{
    struct layout *layout = scene->layout;
    while (layout->files.count <= source)
        vec_push(&layout->files, (struct code_rows){ 0 });
    struct code_rows *rows = &layout->files.items[source];
    if (!rows->count) {
        const int cols = layout->source_size.cols;
        *rows = code_rows_of(scene_code(scene, source), cols ? cols : layout->params.body.cols,
                             SIZE_MAX);
    }
    return rows;
}
