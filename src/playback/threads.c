#include "playback/playback.h"

/* A worker that computes for so long is always seen at it, so that the user can click meanwhile. */
#define LONG_JOB (50 * MILLISECOND)

struct event_place {
    uint32_t thread;
    uint32_t event;
};

struct merged_line {
    uint32_t event; /* the index of its OUTPUT among the events of the run */
    uint32_t own_line;
};

struct merged_step {
    uint32_t event; /* its index among those of the run */
    uint32_t thread;
    uint32_t own_step;
    nanos time;
};

/* How much of one thread's trace has its place in the run. */
struct merged_thread {
    struct playback *playback; /* owned; NULL for the main thread */
    size_t events;
    size_t switches;
    uint32_t lines;
    struct event_indexes steps; /* the run's, for each of its own */
};

struct merged_run {
    VEC(struct merged_thread) threads;
    uint32_t started; /* of those */
    uint32_t current; /* whose event comes next */
    VEC(struct event_place) events;
    VEC(struct merged_step) steps;
    VEC(struct merged_line) lines;
    struct event_indexes begins; /* the steps at which callbacks begin */
    struct event_indexes ends;
    struct event_indexes by_kind[EVENT_COUNT];
};

/* Makes the playbacks of the workers as they are first heard of. */
static struct playback *playback_of(struct playback *main, uint32_t id)
{
    if (!main->merged) {
        main->merged = mem_alloc(sizeof(*main->merged));
        vec_push(&main->merged->threads, (struct merged_thread){ 0 });
    }
    while (main->merged->threads.count <= id) {
        struct playback *worker = mem_alloc(sizeof(*worker));
        *worker = (struct playback){ .program = main->program,
                                     .scenario = scenario_copy(&main->scenario),
                                     .trace.thread = (uint32_t)main->merged->threads.count,
                                     .pipe = -1 };
        vec_push(&main->merged->threads, (struct merged_thread){ .playback = worker });
    }
    return id ? main->merged->threads.items[id].playback : main;
}

struct trace *run_worker_trace(struct trace *main, uint32_t thread)
{
    return &playback_of(OWNER_OF(main, struct playback, trace), thread)->trace;
}

static void merge_event(struct merged_run *run, const struct trace *trace)
{
    struct merged_thread *thread = &run->threads.items[run->current];
    const struct event *event = &trace->events.items[thread->events];
    const uint32_t index = (uint32_t)run->events.count;
    const uint32_t step = (uint32_t)run->steps.count;
    while (thread->lines < trace->lines.count &&
           trace->lines.items[thread->lines].event == thread->events)
        vec_push(&run->lines, (struct merged_line){ index, thread->lines++ });
    vec_push(&run->events, (struct event_place){ run->current, (uint32_t)thread->events++ });
    if (!event_is_step(event->kind)) {
        vec_push(&run->by_kind[event->kind], index);
        return;
    }
    const nanos time = step ? MAX(vec_last(&run->steps)->time, event->time) : event->time;
    vec_push(&run->steps,
             (struct merged_step){ index, run->current, (uint32_t)thread->steps.count, time });
    vec_push(&thread->steps, step);
    if (event->kind == EVENT_BEGIN)
        vec_push(&run->begins, step);
    else if (event->kind == EVENT_END)
        vec_push(&run->ends, step);
    run->started = MAX(run->started, run->current + 1);
}

/* Takes one thread's events, as far as its next switch. False if that has yet to arrive. */
static bool merge_until_switch(struct playback *main)
{
    struct merged_run *run = main->merged;
    const struct trace *trace = &playback_of(main, run->current)->trace;
    struct merged_thread *thread = &run->threads.items[run->current];
    const struct thread_switch *next = thread->switches < trace->switches.count
                                           ? &trace->switches.items[thread->switches++]
                                           : NULL;
    while (thread->events < (next ? next->events : trace->events.count))
        merge_event(run, trace);
    /* A trace that has been cut may lack the switch back to its FINISH. */
    if (!next && !(main->trace.finished && run->current))
        return false;
    run->current = next ? next->to : 0;
    return true;
}

void run_update(struct playback *main)
{
    while (main->merged && merge_until_switch(main))
        continue;
    for (uint32_t id = 1; main->merged && id < main->merged->threads.count; id++) {
        struct playback *worker = playback_of(main, id);
        while (worker->files.count < main->files.count)
            vec_push(&worker->files, main->files.items[worker->files.count]);
        findings_update(&worker->findings, &worker->trace, worker->files.items,
                        main->program->format == FORMAT_PAGE);
    }
}

void run_free(struct playback *main)
{
    struct merged_run *run = main->merged;
    if (!run)
        return;
    vec_each (struct merged_thread, thread, &run->threads) {
        if (thread->playback)
            playback_free(thread->playback);
        free(thread->playback);
        vec_free(&thread->steps);
    }
    for (size_t kind = 0; kind < EVENT_COUNT; kind++)
        vec_free(&run->by_kind[kind]);
    vec_free(&run->threads);
    vec_free(&run->events);
    vec_free(&run->steps);
    vec_free(&run->lines);
    vec_free(&run->begins);
    vec_free(&run->ends);
    free(run);
    main->merged = NULL;
}

uint32_t run_threads(const struct playback *main)
{
    return main->merged ? MAX(main->merged->started, 1) : 1;
}

/* A playback may be moved, so a worker is told where the main one is each time that it is given. */
const struct playback *run_thread(const struct playback *main, uint32_t id)
{
    if (!id)
        return main;
    struct playback *worker = main->merged->threads.items[id].playback;
    worker->main = main;
    trace_skip_header(&worker->trace, main->trace.header_lines);
    return worker;
}

const struct playback *run_main(const struct playback *thread)
{
    return thread->main ? thread->main : thread;
}

size_t run_step_count(const struct playback *main)
{
    return main->merged ? main->merged->steps.count : main->trace.steps.count;
}

struct thread_step run_step(const struct playback *main, size_t step)
{
    if (!main->merged)
        return (struct thread_step){ main, step };
    const struct merged_step *merged = &main->merged->steps.items[step];
    return (struct thread_step){ run_thread(main, merged->thread), merged->own_step };
}

nanos run_time(const struct playback *main, size_t step)
{
    return main->merged ? main->merged->steps.items[step].time
                        : trace_step_event(&main->trace, step)->time;
}

/* NULL in a run that has no workers. */
static const struct event_indexes *steps_of(const struct playback *thread)
{
    const struct merged_run *run = run_main(thread)->merged;
    return run ? &run->threads.items[thread->trace.thread].steps : NULL;
}

size_t run_step_of(const struct playback *thread, size_t own_step)
{
    const struct event_indexes *steps = steps_of(thread);
    if (own_step >= (steps ? steps->count : thread->trace.steps.count))
        return SIZE_MAX;
    return steps ? steps->items[own_step] : own_step;
}

size_t run_steps_taken(const struct playback *thread, size_t step)
{
    const struct event_indexes *steps = steps_of(thread);
    return steps ? events_up_to(steps, (uint32_t)step) : step + 1;
}

bool run_ends_at(const struct playback *main, size_t step)
{
    return main->trace.finished && step + 1 == run_step_count(main);
}

size_t run_callbacks(const struct playback *main, size_t step)
{
    return main->merged ? events_up_to(&main->merged->begins, (uint32_t)step)
                        : main->trace.steps.items[step].callback;
}

size_t run_callback_count(const struct playback *main)
{
    return main->merged ? main->merged->begins.count : main->trace.callbacks.count;
}

size_t run_begin(const struct playback *main, size_t n)
{
    return main->merged ? main->merged->begins.items[n - 1]
                        : trace_callback(&main->trace, n)->begin;
}

size_t run_end_after(const struct playback *main, size_t begin)
{
    if (!main->merged) {
        const uint32_t end = trace_callback(&main->trace, run_callbacks(main, begin))->end;
        return end == STILL_THERE ? SIZE_MAX : end;
    }
    const struct event_indexes *ends = &main->merged->ends;
    const size_t before = events_up_to(ends, (uint32_t)begin);
    return before < ends->count ? ends->items[before] : SIZE_MAX;
}

/* The thread's own step at which one of its callbacks has a rest inside it, or 0. */
static size_t rest_inside(const struct playback *thread, size_t callback)
{
    const struct trace *trace = &thread->trace;
    if (!steps_of(thread) || !callback || callback > trace->callbacks.count)
        return 0;
    const struct callback *steps = trace_callback(trace, callback);
    const size_t other = run_end_after(run_main(thread), run_step_of(thread, steps->begin));
    const nanos began = trace_callback_event(trace, callback)->time;
    const nanos took =
        steps->end == STILL_THERE ? NEVER : trace_step_event(trace, steps->end)->time - began;
    if (took < LONG_CALLBACK || steps->stretch)
        return 0;
    if (other < run_step_of(thread, steps->end))
        return run_steps_taken(thread, other) - 1;
    if (!trace->thread || took < LONG_JOB)
        return 0;
    if (took == NEVER)
        return run_main(thread)->trace.finished ? trace->steps.count - 1 : 0;
    return world_halfway(trace, callback, steps->end);
}

bool run_rests_at(const struct playback *main, size_t step)
{
    const struct thread_step at = run_step(main, step);
    const struct trace *trace = &at.thread->trace;
    if (!at.step)
        return !step;
    return world_rests_at(trace, at.step) ||
           rest_inside(at.thread, trace->steps.items[at.step].callback) == at.step;
}

size_t run_previous_rest(const struct playback *main, size_t step)
{
    if (!main->merged)
        return world_previous_rest(&main->trace, step);
    while (step && !run_rests_at(main, --step))
        continue;
    return step;
}

bool run_next_rest(const struct playback *main, size_t step, size_t *rest)
{
    if (!main->merged)
        return world_next_rest(&main->trace, step, rest);
    for (*rest = step; *rest + 1 < run_step_count(main);) {
        if (run_rests_at(main, ++*rest))
            return true;
    }
    return false;
}

size_t run_line_count(const struct playback *main, size_t step)
{
    const struct merged_run *run = main->merged;
    return run ? vec_count_up_to(&run->lines, struct merged_line, event,
                                 run->steps.items[step].event)
               : world_line_count(&main->trace, main->trace.steps.items[step].event);
}

struct run_event run_line(const struct playback *main, size_t line)
{
    return run_event_at(main, main->merged ? main->merged->lines.items[line].event
                                           : main->trace.lines.items[line].event);
}

size_t run_own_line(const struct playback *main, size_t line)
{
    return main->merged ? main->merged->lines.items[line].own_line : line;
}

/* A thread may have printed the line since its own last step. */
void run_add_line(const struct playback *main, size_t line, size_t step, bool whole,
                  struct buf *out)
{
    const struct run_event start = run_line(main, line);
    const struct trace *trace = &start.thread->trace;
    const uint32_t now = trace->steps.items[run_steps_taken(start.thread, step) - 1].event;
    (whole ? world_line : world_line_head)(trace, run_own_line(main, line),
                                           MAX(now, index_of_event(trace, start.event)), out);
}

size_t run_event_count(const struct playback *main)
{
    return main->merged ? main->merged->events.count : main->trace.events.count;
}

struct run_event run_event_at(const struct playback *main, size_t index)
{
    const struct event_place place = main->merged ? main->merged->events.items[index]
                                                  : (struct event_place){ 0, (uint32_t)index };
    const struct playback *thread = run_thread(main, place.thread);
    return (struct run_event){ .thread = thread,
                               .event = &thread->trace.events.items[place.event] };
}

static const struct event_indexes *events_of(const struct playback *main, enum event_kind kind)
{
    return main->merged ? &main->merged->by_kind[kind] : &main->trace.by_kind[kind];
}

size_t run_count(const struct playback *main, enum event_kind kind)
{
    return events_of(main, kind)->count;
}

struct run_event run_nth(const struct playback *main, enum event_kind kind, size_t n)
{
    return run_event_at(main, events_of(main, kind)->items[n]);
}

bool run_next(const struct playback *main, enum event_kind kind, struct run_event *at)
{
    const size_t seen = at->seen;
    if (seen == run_count(main, kind))
        return false;
    *at = run_nth(main, kind, seen);
    at->seen = seen + 1;
    return true;
}

size_t run_seen(const struct playback *main, enum event_kind kind, size_t step)
{
    return events_up_to(events_of(main, kind), main->merged ? main->merged->steps.items[step].event
                                                            : main->trace.steps.items[step].event);
}

size_t run_step_showing(const struct playback *main, enum event_kind kind, size_t n)
{
    const uint32_t index = events_of(main, kind)->items[n];
    return main->merged ? vec_count_up_to(&main->merged->steps, struct merged_step, event, index)
                        : world_step_showing(&main->trace, index);
}
