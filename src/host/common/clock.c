/* Date, performance.now and Math.random, which would otherwise make each run differ. */
#include "base/random.h"
#include "host/common/host.h"

#include <math.h>
#include <time.h>

/* Every run starts at 09:00 UTC on 1 January 2025. */
#define EPOCH_MS 1735722000000.0

enum {
    READ_COST = 30,  /* in nanoseconds */
    FINE_READS = 20, /* the first millisecond of a spin passes in this many parts */
    CHEAP_READS = 100000,
    SPINS_TO_TELL = 3,
};

/* A spin on whole milliseconds lands on one; any other lands on a round distance from its start. */
static nanos spin_step(struct host *host, bool whole_milliseconds)
{
    if (whole_milliseconds)
        return MILLISECOND - host->vm.loop->now % MILLISECOND;
    return host->spinning_reads++ < FINE_READS ? MILLISECOND / FINE_READS : MILLISECOND;
}

/*
 * A wait that the text does not show must end too, and soon. So past a great many in one callback,
 * reads cost more and more: a second has gone by the millionth.
 */
static nanos read_cost(const struct host *host)
{
    const double excess = MAX(1, (double)host->clock_reads / CHEAP_READS);
    return (nanos)(READ_COST * excess * excess);
}

/*
 * A loop's text can only suggest that it waits for the clock. It is seen to, once the clock has
 * been read after each of two of its rounds.
 */
static bool is_spinning(struct host *host)
{
    struct vm *vm = &host->vm;
    const uint32_t spun = vm->sites.spun;
    vm->sites.spun = 0;
    if (!spun)
        return false;
    host->same_spins = spun == host->last_spun ? host->same_spins + 1 : 0;
    host->last_spun = spun;
    if (host->same_spins >= SPINS_TO_TELL && site_at(vm, spun)->counts_spins)
        report_note(vm, RULE_FEW_ROUNDS, NULL);
    return host->same_spins > 0;
}

double clock_read(struct host *host, bool whole_milliseconds)
{
    struct vm *vm = &host->vm;
    if (host->reads_callback != vm->loop->callbacks) {
        host->reads_callback = vm->loop->callbacks;
        host->clock_reads = 0;
        host->spinning_reads = 0;
        host->last_spun = 0;
    }
    const bool spinning = is_spinning(host);
    host->clock_reads++;
    if (cpu_all_work(&vm->loop->cpu) >= LEAST_RACED_WORK)
        loop_rely_on(vm->loop, BOUND_CLOCK);
    loop_spend(vm->loop, spinning ? spin_step(host, whole_milliseconds) : read_cost(host));
    const double now = (double)vm->loop->now / MILLISECOND;
    return whole_milliseconds ? floor(now) : now;
}

static NATIVE_DATA(date_now)
{
    return JS_NewFloat64(js, EPOCH_MS + clock_read(host_of(js), true));
}

static NATIVE_DATA(construct_date)
{
    const bool constructs = JS_IsConstructor(js, self);
    if (constructs && argc > 0)
        return JS_CallConstructor2(js, data[0], self, argc, argv);
    JSValue now = date_now(js, self, 0, NULL, 0, NULL);
    SCOPED_VALUE(js, date, JS_CallConstructor2(js, data[0], constructs ? self : data[0], 1, &now));
    return constructs || JS_IsException(date) ? JS_DupValue(js, date) : JS_ToString(js, date);
}

/* SplitMix64. */
static NATIVE_DATA(random_number)
{
    report_note(vm_of(js), RULE_RANDOM, NULL);
    return JS_NewFloat64(js, random_fraction(&host_of(js)->random_state));
}

static NATIVE(read_clock)
{
    return JS_NewFloat64(js, clock_read(host_of(js), false));
}

static NATIVE(current_time)
{
    return JS_NewFloat64(js, (double)vm_of(js)->loop->now / MILLISECOND);
}

nanos clock_duration(JSContext *js, JSValueConst milliseconds)
{
    return (nanos)(CLAMP(js_number(js, milliseconds), 0, INT32_MAX) * MILLISECOND);
}

/* (milliseconds): a wait that holds the stack, such as a synchronous request. */
static NATIVE(block)
{
    loop_spend(vm_of(js)->loop, clock_duration(js, argv[0]));
    return JS_UNDEFINED;
}

/* (milliseconds): work that the library does for the program, on the usual machine. */
static NATIVE(compute)
{
    loop_compute(vm_of(js)->loop, clock_duration(js, argv[0]));
    return JS_UNDEFINED;
}

void clock_install(struct host *host)
{
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("readClock", 0, read_clock), JS_CFUNC_DEF("now", 0, current_time),
        JS_CFUNC_DEF("block", 1, block),          JS_CFUNC_DEF("compute", 1, compute),
        JS_PROP_DOUBLE_DEF("epoch", EPOCH_MS, 0),
    };
    JSContext *js = host->vm.js;
    /* Each worker draws other numbers. */
    host->random_state = host->scenario->seed + ((uint64_t)host->vm.writer->thread << 40);
    setenv("TZ", "UTC0", true);
    tzset();
    js_wrap_constructor(js, "Date", construct_date);
    js_wrap(js, "Date", "now", date_now, 0);
    js_wrap(js, "Math", "random", random_number, 0);
    JS_DEFINE_ALL(js, host->vm.natives, natives);
}
