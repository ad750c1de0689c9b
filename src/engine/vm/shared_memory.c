/*
 * The memory of SharedArrayBuffers, and data races in it.
 *
 * Real threads that both run `counter[0]++` at the same time lose some of the updates. Here they
 * take turns, and would lose none. So the bytes are compared whenever the turn changes, and a run
 * stops once two busy threads have changed the same byte at about the same time.
 */
#include "engine/vm/vm.h"

/* Counters and flags are in small buffers, or at the start of large ones. */
enum {
    WATCHED_BLOCKS = 8,
    WATCHED_BYTES = 256
};

/* Unless they wait for each other, work that is this far apart here can overlap in real threads. */
#define THREADS_SKEW (50 * MILLISECOND)

struct block {
    size_t references;
    size_t size;
    max_align_t bytes[];
};

struct watched_block {
    const struct block *block;
    uint8_t seen[WATCHED_BYTES];
    struct {
        const struct loop *by; /* only compared */
        nanos until;
    } written[WATCHED_BYTES]; /* the last time, in a long stretch of work */
};

struct shared_memory {
    RUN_VEC(struct watched_block *) watched;
    RUN_VEC(void *) held; /* a block for each reference that this runtime has */
    nanos synchronised_at;
};

static struct block *block_of(void *bytes)
{
    return OWNER_OF(bytes, struct block, bytes);
}

static void retain(void *context, void *bytes)
{
    struct vm *vm = context;
    block_of(bytes)->references++;
    vm_push(vm, &vm->shared_memory->held, bytes);
}

static void *allocate(void *context, size_t size)
{
    struct vm *vm = context;
    budget_admit(vm, (ptrdiff_t)size);
    struct block *block = vm_alloc(vm->main, sizeof(*block) + size);
    block->size = size;
    retain(vm, block->bytes);
    return block->bytes;
}

void shared_memory_release(struct vm *vm, void *bytes)
{
    struct block *block = block_of(bytes);
    if (--block->references == 0) {
        budget_admit(vm, -(ptrdiff_t)block->size);
        arena_release(block);
    }
}

static void release(void *context, void *bytes)
{
    struct vm *vm = context;
    void **held = vec_last(&vm->shared_memory->held);
    while (*held != bytes)
        held--;
    *held = vm->shared_memory->held.items[--vm->shared_memory->held.count];
    shared_memory_release(vm, bytes);
}

/* A runtime is dropped in one piece, with no finalizers. */
void shared_memory_free(struct vm *vm)
{
    vec_each (void *const, bytes, &vm->shared_memory->held)
        shared_memory_release(vm, *bytes);
}

bool shared_memory_is_in_use(const struct vm *vm)
{
    return vm->main->shared_memory->watched.count > 0;
}

void shared_memory_init(struct vm *vm)
{
    vm->shared_memory = vm_alloc(vm, sizeof(*vm->shared_memory));
    vm->shared_memory->synchronised_at = vm->loop->now;
    JS_SetSharedArrayBufferFunctions(
        vm->runtime, &(JSSharedArrayBufferFunctions){ allocate, release, retain, vm });
}

void shared_memory_publish(struct vm *vm, void *bytes)
{
    struct shared_memory *all = vm->main->shared_memory;
    struct block *block = block_of(bytes);
    block->references++;
    vec_each (struct watched_block *const, watched, &all->watched) {
        if ((*watched)->block == block)
            return;
    }
    if (all->watched.count == WATCHED_BLOCKS)
        return;
    block->references++;
    vm_push(vm->main, &all->watched, vm_new(vm->main, struct watched_block, .block = block));
    memcpy((*vec_last(&all->watched))->seen, bytes, MIN(block->size, WATCHED_BYTES));
}

static void check_block(struct vm *vm, struct watched_block *watched, nanos since, nanos until)
{
    const nanos earliest = MAX(vm->shared_memory->synchronised_at, since - THREADS_SKEW);
    const uint8_t *bytes = (const uint8_t *)watched->block->bytes;
    const size_t size = MIN(watched->block->size, WATCHED_BYTES);
    const bool is_long = until - since >= MESSAGE_TIME;
    for (size_t i = 0; is_long && i < size; i++) {
        if (bytes[i] == watched->seen[i])
            continue;
        if (watched->written[i].by != vm->loop &&
            watched->written[i].until > earliest + MESSAGE_TIME) {
            report_blame_last_statement(vm);
            report_stop(vm, RULE_DATA_RACE, NULL);
        }
        watched->written[i].by = vm->loop;
        watched->written[i].until = until;
    }
    memcpy(watched->seen, bytes, size);
}

void shared_memory_check(struct vm *vm, nanos until)
{
    const nanos since = MAX(vm->shared_memory->synchronised_at, vm->loop->cpu.idle_since);
    const bool is_busy = vm->loop->depth && until != NEVER;
    vec_each (struct watched_block *const, watched, &vm->main->shared_memory->watched)
        check_block(vm, *watched, since, is_busy ? until : vm->loop->now);
}

void shared_memory_synchronise(struct vm *vm)
{
    vm->shared_memory->synchronised_at = vm->loop->now;
    shared_memory_check(vm, vm->loop->now);
}
