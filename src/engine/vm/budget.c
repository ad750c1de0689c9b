#include "engine/vm/budget.h"

#include "base/pool.h"
#include "base/system.h"
#include "engine/vm/library.h"
#include "engine/vm/stack.h"

#include <signal.h>
#include <unistd.h>

enum {
    TICKS_PER_SECOND = 20,
    FIRST_COLLECTION_BYTES = 2 << 20, /* more than setting up takes, which leaves no garbage */
    /* A loop that counts will end, so it may take this many times the limit. */
    COUNTING_ALLOWANCE = 5,
    /* The library takes about as long from one poll to the next as so many steps do to record. */
    LIBRARY_POLL_EFFORT = 500,
};

#define MATCHER_POLL_COST (100 * MICROSECOND)

/* What is left of the stack holds about as many frames as Node allows. */
#define SPARE_STACK_BYTES ((size_t)2 << 20)

/* The signal handler needs these, and a process has one engine. */
static struct engine *watched;
static volatile sig_atomic_t unanswered_ticks;
static bool over_memory;
static size_t bytes_in_use;

/* For when it is not safe to run any more of the engine: send what there is, and go. */
static _Noreturn void abandon(enum recorder_exit status)
{
    writer_salvage(watched->writer);
    _exit((int)status);
}

static void out_of_memory(void)
{
    abandon(RECORDER_OUT_OF_MEMORY);
}

/* A failed allocation would be an error that scripts can catch, so none is allowed to fail. */
static void admit(const JSMallocState *state, size_t bytes)
{
    const size_t limit = watched->limits.memory_mb << 20;
    bytes_in_use = state->malloc_size + bytes;
    over_memory |= bytes_in_use > limit;
    if (bytes_in_use > limit + limit / 8)
        out_of_memory();
}

static void *allocate(JSMallocState *state, size_t bytes)
{
    admit(state, bytes);
    bytes = MAX(bytes, 1);
    void *block = pool_take(&bytes);
    if (!block)
        out_of_memory();
    state->malloc_size += bytes;
    return block;
}

static void release(JSMallocState *state, void *block)
{
    state->malloc_size -= pool_free(block);
}

static void *resize(JSMallocState *state, void *block, size_t bytes)
{
    if (!bytes) {
        release(state, block);
        return NULL;
    }
    if (!block)
        return allocate(state, bytes);
    state->malloc_size -= pool_block_bytes(block);
    admit(state, bytes);
    block = pool_resize(block, bytes);
    if (!block)
        out_of_memory();
    state->malloc_size += pool_block_bytes(block);
    return block;
}

/* Some built-in functions loop without ever asking whether to go on. Only this can end them. */
static void on_tick(void)
{
    if ((uint64_t)++unanswered_ticks > watched->limits.seconds * TICKS_PER_SECOND)
        abandon(RECORDER_OUT_OF_TIME);
}

/*
 * The matcher of regular expressions polls after every 10,000 steps of one match, so a match that
 * backtracks is charged by its polls. The interpreter's polls are no measure of the program, as
 * probes bring them sooner.
 */
static void charge_for_poll(struct engine *engine)
{
    if (engine->is_matching && stack_is_in_matcher(engine))
        loop_compute(engine->loop, MATCHER_POLL_COST);
}

void budget_check(struct engine *engine)
{
    static uint64_t callback;
    static uint64_t spent; /* on that callback, in ticks times COUNTING_ALLOWANCE */
    const uint64_t ticks = (uint64_t)unanswered_ticks;
    if (over_memory)
        engine_stop(engine, RULE_MEMORY_LIMIT, NULL);
    if (!ticks)
        return;
    unanswered_ticks = 0;
    if (callback != engine->loop->callbacks)
        spent = 0;
    callback = engine->loop->callbacks;
    spent += ticks * (engine->sites.items[engine->site].counted ? 1 : COUNTING_ALLOWANCE);
    if (spent > engine->limits.seconds * TICKS_PER_SECOND * COUNTING_ALLOWANCE)
        engine_stop(engine, RULE_TIME_LIMIT, NULL);
    writer_flush(engine->writer);
}

/* Once the run is over, code is only run to be named, and is cut off at the next tick. */
static int on_interrupt(JSRuntime *runtime, void *context)
{
    (void)runtime;
    struct engine *engine = context;
    if (engine->writer->muted) {
        const bool has_ticked = unanswered_ticks;
        unanswered_ticks = 0;
        return has_ticked;
    }
    charge_for_poll(engine);
    if (library_asker(engine) != ASKER_PROGRAM)
        loop_count_effort(engine->loop, LIBRARY_POLL_EFFORT);
    budget_check(engine);
    return 0;
}

JSRuntime *budget_new_runtime(struct engine *engine)
{
    static const JSMallocFunctions allocator = { allocate, release, resize, pool_block_bytes };
    watched = engine;
    mem_on_exhausted(out_of_memory);
    JSRuntime *runtime = JS_NewRuntime2(&allocator, engine);
    const size_t stack_bytes = system_stack_bytes();
    JS_SetMaxStackSize(runtime, stack_bytes - MIN(SPARE_STACK_BYTES, stack_bytes / 2));
    JS_SetGCThreshold(runtime, FIRST_COLLECTION_BYTES);
    JS_SetInterruptHandler(runtime, on_interrupt, engine);
    /* Ticks count processor time, so a recorder that waits for its reader is not charged. */
    system_start_ticks(on_tick, TICKS_PER_SECOND);
    return runtime;
}

bool budget_memory_is_tight(void)
{
    return bytes_in_use > (watched->limits.memory_mb << 20) / 2;
}
