/*
 * What a run tells its user besides the steps: what it prints, notes, and how it ends.
 *
 * A run may have to end at any depth, as in `try { process.exit() } finally { … }`, and no script
 * may catch that. So the end is a longjmp to where the run began (host/run.h). QuickJS cannot be
 * used after it, and its memory is dropped in one piece.
 */
#include "engine/vm/vm.h"

#include "instrument/costs.h"
#include "loop/threads.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

void report_output(struct vm *vm, enum stream stream, const char *text, size_t bytes)
{
    if (vm->writer->muted || !bytes)
        return;
    /* The complement keeps the number of a site apart from that of a task. */
    loop_hash_order(vm->main->loop, ~vm->sites.current);
    vm->main->report.output_bytes += bytes;
    if (vm->main->report.output_bytes > vm->limits.output_mb << 20)
        report_stop(vm, RULE_OUTPUT_LIMIT, NULL);
    if (!vm->writer->detailed)
        loop_count_step(vm->loop);
    loop_emit(vm->loop, (struct event){
                            .kind = EVENT_OUTPUT,
                            .number = stream,
                            .text = writer_text(vm->writer, text, bytes),
                            .frame = stack_here(vm),
                        });
    loop_compute(vm->loop, ++vm->report.prints > FREE_PRINTS ? PRINT_COST : 0);
}

/* Packages read the environment and the times of files, and hold things weakly, as a matter of
 * course. */
static bool is_routine(struct vm *vm, enum rule rule)
{
    return (rule == RULE_EMPTY_ENVIRONMENT || rule == RULE_FIXED_STATS || rule == RULE_WEAK_REF) &&
           place_is_in_package(origins_here(vm));
}

void report_note(struct vm *vm, enum rule rule, const char *text)
{
    if ((vm->main->report.noted[rule] && rule_is_told_once(rule)) || is_routine(vm, rule))
        return;
    vm->main->report.noted[rule] = true;
    /* These two tell only of steps that are missing. */
    if (!vm->writer->detailed && (rule == RULE_EVAL || rule == RULE_WITH))
        return;
    loop_emit(vm->loop, (struct event){
                            .kind = EVENT_NOTE,
                            .rule = rule,
                            .text = writer_name(vm->writer, text),
                            .frame = stack_exact(vm),
                        });
}

void report_note_at(struct vm *vm, enum rule rule, uint32_t site)
{
    const struct probe_site *at = site_at(vm, site);
    SCOPED struct buf text = { 0 };
    script_quote(at->script, (struct span){ at->offset, at->end }, &text);
    report_note(vm, rule, buf_text(&text));
}

uint64_t report_step(const struct vm *vm)
{
    return MAX(vm->loop->steps, 1) - 1;
}

static struct event finding(struct vm *vm, enum rule rule, const char *text, uint64_t cause)
{
    return (struct event){ .kind = EVENT_NOTE,
                           .rule = rule,
                           .text = writer_name(vm->writer, text),
                           .frame = stack_here(vm),
                           .value = (int64_t)cause };
}

void report_finding(struct vm *vm, enum rule rule, const char *text, uint64_t cause)
{
    if (vm->writer->detailed)
        loop_emit(vm->loop, finding(vm, rule, text, cause));
}

uint32_t report_suspect(struct vm *vm, enum rule rule, const char *text, uint64_t cause)
{
    vm_push(vm, &vm->report.suspicions, finding(vm, rule, text, cause));
    return (uint32_t)vm->report.suspicions.count;
}

void report_dismiss(struct vm *vm, uint32_t suspicion)
{
    vm->report.suspicions.items[suspicion - 1].rule = RULE_NONE;
}

/* A write is lost only to process.exit(). Anything else could yet come, if the run is cut short. */
static void report_suspicions(struct vm *vm, enum rule why)
{
    const bool is_cut_short =
        why == RULE_EXIT_CALLED || why == RULE_UNCAUGHT || why == RULE_UNHANDLED ||
        why == RULE_TERMINATED || why == RULE_CLOSED_ITSELF ||
        (rule_stops_run(why) && why != RULE_KEPT_ALIVE && why != RULE_WORKER_STAYS);
    vec_each (const struct event, note, &vm->report.suspicions) {
        if (note->rule == RULE_LOST_WRITE ? why == RULE_EXIT_CALLED : note->rule && !is_cut_short)
            loop_emit(vm->loop, *note);
    }
}

void report_blame(struct vm *vm, uint32_t frame)
{
    vm->report.blamed_frame = frame;
}

void report_blame_position(struct vm *vm, struct position position)
{
    report_blame(vm, stack_frame_at(vm, place_of_position(vm, position)));
}

void report_blame_last_statement(struct vm *vm)
{
    if (!vm->loop->depth)
        report_blame(vm, stack_frame_at(vm, place_of_site(vm, vm->sites.current)));
}

const char *report_keep_text(struct vm *vm, char *text)
{
    const size_t bytes = strlen(text) + 1;
    char *copy = memcpy(vm_alloc(vm, bytes), text, bytes);
    free(text);
    return copy;
}

static struct event finish_event(struct vm *vm, enum rule why, int status, const char *text)
{
    const uint32_t blamed_frame = vm->report.blamed_frame;
    const uint32_t name = writer_name(vm->writer, text);
    return (struct event){
        .kind = EVENT_FINISH,
        .rule = why,
        .value = status,
        .text = name,
        .frame = blamed_frame || !vm->loop->depth ? blamed_frame : stack_exact(vm),
    };
}

/* The last step of a run is always the main thread's, so that one tells of a worker's stop. */
static void pass_stop_on(struct vm *vm, enum rule why, const char *text)
{
    struct vm *main = vm->main;
    struct event stop = finish_event(vm, why, STATUS_STOPPED, NULL);
    const struct position where = writer_position_of(vm->writer, stop.frame);
    const struct frame frame = { .source = where.source, .line = where.line };
    stop.thread = vm->writer->thread;
    stop.text = writer_name(main->writer, text);
    stop.frame = where.line ? writer_frame(main->writer, &frame) : 0;
    main->report.worker_stop = stop;
    threads_stop(main->loop->thread, why, vm->loop->now);
}

static void record_finish(struct vm *vm, enum rule why, int status, const char *text)
{
    report_suspicions(vm, why);
    if (vm == vm->main)
        loop_report_bounds(vm->loop);
    else
        loop_finish(vm->loop);
    struct event finish = vm->report.worker_stop.thread ? vm->report.worker_stop
                                                        : finish_event(vm, why, status, text);
    finish.number = vm->loop->schedule;
    loop_emit(vm->loop, finish);
}

static void check_for_leaks(struct vm *vm)
{
    /* What the callers have allocated is out of reach once the run has jumped past them. */
    vm->main->report.has_cut_callback |= vm != vm->main && vm->loop->depth;
#ifdef __SANITIZE_ADDRESS__
    if (vm == vm->main && !vm->report.has_cut_callback && __lsan_do_recoverable_leak_check())
        abort();
#endif
}

_Noreturn void report_finish(struct vm *vm, enum rule why, int status, const char *text)
{
    if (!vm->writer->muted) {
        vm->report.status = status;
        if (vm->loop->thread)
            threads_end_children(vm->loop->thread);
        if (vm != vm->main && rule_stops_run(why))
            pass_stop_on(vm, why, text);
        else if (why != RULE_NONE)
            record_finish(vm, why, status, text);
        vm->writer->muted = true;
        vm->hooks->after_finish(vm);
    }
    writer_resume(vm->writer);
    check_for_leaks(vm);
    writer_flush(vm->writer);
    longjmp(*vm->end, RUN_FINISHED);
}

_Noreturn void report_stop(struct vm *vm, enum rule why, const char *text)
{
    if (why == RULE_NOT_MODELLED && !vm->report.worker_stop.thread) {
        const struct place place = origins_here(vm);
        if (place_is_in_package(place))
            report_note(vm, RULE_IN_PACKAGE, place.script->package);
        /* For a callback of the library's, such as the one that goes on with `net.connect`. */
        if (!place.script && vm->loop->position.line && !vm->report.blamed_frame)
            report_blame_position(vm, vm->loop->position);
    }
    report_finish(vm, why, STATUS_STOPPED, text);
}
