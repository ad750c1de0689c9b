/* Atomics between threads. QuickJS would block in real time, so waiting is done here. */
#include "host/node/node_host.h"
#include "loop/threads.h"

#include <math.h>

enum {
    ATOMIC_COST = 10, /* in nanoseconds */
    CHEAP_SPINS = 10000,
};

/* Lies on the stack of its thread. */
struct waiter {
    struct task wake_up;
    const void *address; /* NULL once it has been notified */
    bool is_awake;
};

/*
 * A thread that spins on a flag gets the same result again and again, with hardly any work between.
 * It then pays more and more, so that a long wait takes little real time.
 */
static void count_spins(struct node_host *host, JSValueConst result)
{
    struct atomics *atomics = &host->atomics;
    const nanos work = host->node.loop.cpu.work;
    const double value = js_number(host->host.vm.js, result);
    const bool spins = value == atomics->last_result && work - atomics->last_work <= ATOMIC_COST;
    atomics->last_result = value;
    atomics->last_work = work;
    atomics->spins = spins ? atomics->spins + 1 : 0;
}

static NATIVE_DATA(operate)
{
    struct vm *vm = vm_of(js);
    /* It pays first, so that no other thread runs between a look at a value and a wait on it. */
    if (vm->loop->thread)
        loop_spend(vm->loop, MAX(ATOMIC_COST, node_host_of(js)->atomics.spins - CHEAP_SPINS));
    shared_memory_check(vm, vm->loop->now);
    const JSValue result = JS_Call(js, data[0], self, argc, argv);
    if (JS_IsNumber(result))
        count_spins(node_host_of(js), result);
    shared_memory_synchronise(vm);
    return result;
}

/* The arguments have been checked. */
static const void *address_of(JSContext *js, JSValueConst array, JSValueConst index)
{
    size_t offset;
    size_t size;
    size_t item_bytes;
    SCOPED_VALUE(js, buffer, JS_GetTypedArrayBuffer(js, array, &offset, &size, &item_bytes));
    return JS_GetArrayBuffer(js, &size, buffer) + offset + js_uint(js, index) * item_bytes;
}

static void wake_up(struct loop *loop UNUSED, struct task *task)
{
    OWNER_OF(task, struct waiter, wake_up)->is_awake = true;
}

/* (array, index, milliseconds): false if the time runs out. */
static NATIVE(wait_for_notify)
{
    static const struct task_type type = { .arrive = wake_up };
    struct vm *vm = vm_of(js);
    struct loop *loop = vm->loop;
    struct node_host *host = node_host_of(js);
    const nanos until =
        isinf(js_number(js, argv[2])) ? NEVER : loop->now + clock_duration(js, argv[2]);
    struct waiter waiter = { .wake_up = { .type = &type, .quiet = true },
                             .address = address_of(js, argv[0], argv[1]) };
    host->atomics.waiter = &waiter;
    host->atomics.waits_since = loop->now;
    while (!waiter.is_awake && (loop->now < until || !waiter.address)) {
        if (!loop_advance_to_arrival(loop, waiter.address ? until : NEVER))
            report_stop(vm, RULE_DEADLOCK, NULL);
    }
    host->atomics.waiter = NULL;
    shared_memory_synchronise(vm);
    return JS_NewBool(js, waiter.is_awake);
}

/* The one that has waited longest on an address, or NULL. */
static struct node_host *first_waiter(const struct threads *group, const void *address)
{
    struct node_host *first = NULL;
    vec_each (struct thread *const, thread, &group->live) {
        if (!(*thread)->loop)
            continue;
        struct node_host *host = OWNER_OF((*thread)->loop, struct node_host, node.loop);
        if (host->atomics.waiter && host->atomics.waiter->address == address &&
            (!first || host->atomics.waits_since < first->atomics.waits_since))
            first = host;
    }
    return first;
}

/* QuickJS's own checks the arguments, and finds nobody. */
static NATIVE_DATA(notify)
{
    struct loop *loop = vm_of(js)->loop;
    const JSValue none = operate(js, self, argc, argv, magic, data);
    if (JS_IsException(none) || !loop->thread || loop->writer->muted)
        return none;
    const double most = argc > 2 && !JS_IsUndefined(argv[2]) ? js_number(js, argv[2]) : INFINITY;
    const void *address = address_of(js, argv[0], argv[1]);
    int woken = 0;
    for (struct node_host *host;
         woken + 1 <= most && (host = first_waiter(loop->thread->group, address)); woken++) {
        host->atomics.waiter->address = NULL;
        threads_deliver(host->node.loop.thread, &host->atomics.waiter->wake_up,
                        loop->now + MESSAGE_TIME);
    }
    return JS_NewInt32(js, woken);
}

static NATIVE_DATA(atomics_wait)
{
    return library_call(vm_of(js), "node/atomics", "wait", argc, argv);
}

void node_atomics_install(struct node_host *host)
{
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("waitForNotify", 3, wait_for_notify),
    };
    JSContext *js = host->host.vm.js;
    JS_DEFINE_ALL(js, host->host.vm.natives, natives);
    js_wrap(js, "Atomics", "add and compareExchange exchange load or store sub xor", operate, 0);
    js_wrap(js, "Atomics", "notify", notify, 0);
    js_wrap(js, "Atomics", "wait", atomics_wait, 0);
}
