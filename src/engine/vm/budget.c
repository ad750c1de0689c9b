/* Holds a script to its limits of memory, stack and processor time, and the engine to its own. */
#include "engine/vm/vm.h"
#include "loop/threads.h"

enum {
    FIRST_COLLECTION_BYTES = 2 << 20, /* more than setting up takes, which leaves no garbage */
    /* A loop with a counter is likely to end, so it may take this many times the limit. So may a
     * worker that another thread could still terminate. */
    COUNTING_ALLOWANCE = 5,
    /* Values are followed for so long. docs/values.md states these. */
    FOLLOWED_STEPS = 20000,
    MOST_READS = 2000000,
    /* The library takes about as long from one poll to the next as so many steps do to record. */
    LIBRARY_POLL_EFFORT = 750,
};

#define MATCHER_POLL_COST (100 * MICROSECOND)

/* What is left of the stack holds about as many frames as Node allows. */
#define SPARE_STACK_BYTES ((size_t)2 << 20)

struct budget {
    bool is_armed; /* until the engine is whole, nothing may end the run */
    bool over_memory;
    size_t own_bytes;
    size_t bytes_in_use; /* in the main thread's: by all threads together */
    size_t reads;        /* of the program's values, to follow them */
    uint64_t callback;   /* the last to have used a tick */
    uint64_t spent;      /* on that callback, in ticks times COUNTING_ALLOWANCE */
};

/*
 * A failed allocation would be an error that scripts can catch, so none is allowed to fail. A
 * little past the limit, the run stops at its next check. Far past it, the run cannot wait for one.
 * This is marked as cold so that budget_admit, which every allocation calls, is inlined.
 */
__attribute__((cold)) static void exceed_memory(struct vm *vm, size_t limit, ptrdiff_t bytes)
{
    vm->budget->over_memory = true;
    if (vm->budget->is_armed && bytes > 0 && vm->main->budget->bytes_in_use > limit + limit / 8) {
        writer_resume(vm->writer);
        writer_flush(vm->writer);
        longjmp(*vm->end, RUN_OUT_OF_MEMORY);
    }
}

void budget_admit(struct vm *vm, ptrdiff_t bytes)
{
    const size_t limit = vm->limits.memory_mb << 20;
    vm->main->budget->bytes_in_use += (size_t)bytes;
    if (vm->main->budget->bytes_in_use > limit)
        exceed_memory(vm, limit, bytes);
}

static void count_bytes(JSMallocState *state, ptrdiff_t bytes)
{
    struct vm *vm = state->opaque;
    state->malloc_size += (size_t)bytes;
    vm->budget->own_bytes = state->malloc_size;
    budget_admit(vm, bytes);
}

static void release(JSMallocState *state, void *block)
{
    count_bytes(state, -(ptrdiff_t)arena_block_bytes(block));
    arena_release(block);
}

static void *resize(JSMallocState *state, void *block, size_t bytes)
{
    struct vm *vm = state->opaque;
    if (!bytes) {
        release(state, block);
        return NULL;
    }
    count_bytes(state, (ptrdiff_t)(bytes - arena_block_bytes(block)));
    block = arena_resize(&vm->arena, block, bytes);
    count_bytes(state, (ptrdiff_t)(arena_block_bytes(block) - bytes));
    return block;
}

static void *allocate(JSMallocState *state, size_t bytes)
{
    return resize(state, NULL, MAX(bytes, 1));
}

/*
 * The matcher of regular expressions polls after every 10,000 steps of one match, so a match that
 * backtracks is charged by its polls. The interpreter's polls are no measure of the program, as
 * probes bring them sooner.
 */
static void charge_for_poll(struct vm *vm)
{
    if (vm->is_matching && stack_is_in_matcher(vm))
        loop_compute(vm->loop, MATCHER_POLL_COST);
}

void budget_check_memory(struct vm *vm)
{
    if (!vm->budget->over_memory)
        return;
    report_blame_last_statement(vm);
    report_stop(vm, RULE_MEMORY_LIMIT, NULL);
}

void budget_check(struct vm *vm)
{
    struct budget *budget = vm->budget;
    const uint64_t ticks = (uint64_t)*vm->ticks;
    budget_check_memory(vm);
    if (!ticks)
        return;
    *vm->ticks = 0;
    if (budget->callback != vm->loop->callbacks)
        budget->spent = 0;
    budget->callback = vm->loop->callbacks;
    const bool may_be_terminated = vm != vm->main && vm->loop->thread->horizon != NEVER;
    const bool may_end = site_at(vm, vm->sites.current)->counted || may_be_terminated;
    budget->spent += ticks * (may_end ? 1 : COUNTING_ALLOWANCE);
    if (budget->spent > vm->limits.seconds * TICKS_PER_SECOND * COUNTING_ALLOWANCE)
        report_stop(vm, RULE_TIME_LIMIT, NULL);
    writer_flush(vm->writer);
}

/* Once the run is over, code is only run to be named, and is cut off at the next tick. */
static int on_interrupt(JSRuntime *runtime UNUSED, void *context)
{
    struct vm *vm = context;
    if (vm->writer->muted) {
        const bool has_ticked = *vm->ticks;
        *vm->ticks = 0;
        return has_ticked;
    }
    charge_for_poll(vm);
    if (library_caller(vm) != CALLER_PROGRAM)
        loop_count_effort(vm->loop, LIBRARY_POLL_EFFORT);
    budget_check(vm);
    return 0;
}

JSRuntime *budget_new_runtime(struct vm *vm, size_t stack_bytes)
{
    static const JSMallocFunctions allocator = { allocate, release, resize, arena_block_bytes };
    vm->budget = vm_alloc(vm, sizeof(*vm->budget));
    JSRuntime *runtime = JS_NewRuntime2(&allocator, vm);
    JS_SetMaxStackSize(runtime, stack_bytes - MIN(SPARE_STACK_BYTES, stack_bytes / 2));
    JS_SetGCThreshold(runtime, FIRST_COLLECTION_BYTES);
    return runtime;
}

void budget_free(struct vm *vm)
{
    vm->main->budget->bytes_in_use -= vm->budget->own_bytes;
}

void budget_arm(struct vm *vm)
{
    vm->budget->is_armed = true;
    JS_SetInterruptHandler(vm->runtime, on_interrupt, vm);
}

void budget_charge_reads(struct vm *vm, size_t reads)
{
    struct budget *budget = vm->budget;
    budget->reads += reads;
    if (!vm->follows_values || vm->is_scanning)
        return;
    const bool memory_is_tight = vm->main->budget->bytes_in_use > (vm->limits.memory_mb << 20) / 2;
    if (budget->reads > MOST_READS || vm->loop->steps > FOLLOWED_STEPS || memory_is_tight) {
        vm->follows_values = false;
        loop_emit_aside(vm->loop, (struct event){ .kind = EVENT_NOTE, .rule = RULE_VALUES_END });
    }
}
