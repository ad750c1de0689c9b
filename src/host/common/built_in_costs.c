/*
 * What built-in functions cost on the virtual clock, by the size of what they work on:
 * `text.split(' ')` pays for the text's characters, and `Array.from(set)` for the items that it
 * gives. The library's own calls are free. instrument/costs.h has the program's statements.
 */
#include "host/common/host.h"
#include "instrument/costs.h"

/* All costs are in nanoseconds. */
#define SEARCHED_COST 0.25
#define COPIED_COST 4.0
#define MATCH_COST 50

enum size_from {
    FROM_NOTHING,
    FROM_RECEIVER,
    FROM_ARGUMENT, /* the first */
    FROM_RESULT,
    FROM_SEARCH, /* how far it had to look; nothing for an `includes` that succeeds */
    FROM_TAIL,   /* the items from the index in its first argument on */
};

struct cost {
    const char *owner; /* a global; with ".prototype" for its instances */
    const char *names;
    enum size_from from;
    double each_call;
    double each_item;
};

static const struct cost costs[] = {
    { "Array.prototype", "map filter forEach reduce reduceRight join", FROM_RECEIVER, 0,
      ELEMENT_COST },
    { "Array.prototype", "flat flatMap", FROM_RESULT, 0, 2 * ELEMENT_COST },
    { "Array.prototype", "slice concat fill reverse", FROM_RESULT, 0, COPIED_COST },
    { "Array.prototype", "includes indexOf", FROM_SEARCH, 0, SEARCHED_COST },
    { "Array.prototype", "splice", FROM_TAIL, 0, SEARCHED_COST },
    { "Array.prototype", "unshift", FROM_RECEIVER, 0, SEARCHED_COST },
    { "Array", "from", FROM_RESULT, 0, 2 * ELEMENT_COST },
    { "Object", "keys values", FROM_RESULT, 0, 2 * ELEMENT_COST },
    { "Object", "entries", FROM_RESULT, 0, ALLOCATION_COST },
    { "Object", "fromEntries", FROM_ARGUMENT, 0, ALLOCATION_COST },
    { "Map.prototype", "set", FROM_NOTHING, ALLOCATION_COST / 2.0, 0 },
    { "Set.prototype", "add", FROM_NOTHING, ALLOCATION_COST / 2.0, 0 },
    { "String.prototype", "split replaceAll", FROM_RECEIVER, ELEMENT_COST, 2 * COPIED_COST },
    { "String.prototype", "replace toUpperCase toLowerCase", FROM_RECEIVER, ELEMENT_COST, 1 },
};

static double size_of(const struct host *host, enum size_from from, JSValueConst self,
                      JSValueConst argument, JSValueConst result)
{
    JSContext *js = host->vm.js;
    switch (from) {
    case FROM_RECEIVER:
        return host_length_of(host, self);
    case FROM_ARGUMENT:
        return host_length_of(host, argument);
    case FROM_RESULT:
        return host_length_of(host, result);
    case FROM_SEARCH: {
        const double found = JS_IsBool(result) ? JS_ToBool(js, result) - 1 : js_number(js, result);
        return found < 0 ? host_length_of(host, self) : found;
    }
    case FROM_TAIL: {
        const double start = JS_IsNumber(argument) ? js_number(js, argument) : 0;
        return start < 0 ? 0 : MAX(host_length_of(host, self) - start, 0);
    }
    default:
        return 0;
    }
}

static NATIVE_DATA(call_and_charge)
{
    struct host *host = host_of(js);
    const struct cost *cost = &costs[magic];
    JSValueConst outer = host->built_in_subject;
    host->built_in_subject = argc ? argv[0] : JS_UNDEFINED;
    const JSValue result = JS_Call(js, data[0], self, argc, argv);
    host->built_in_subject = outer;
    if (JS_IsException(result) || library_caller(&host->vm) != CALLER_PROGRAM)
        return result;
    const double items = size_of(host, cost->from, self, argc ? argv[0] : JS_UNDEFINED, result);
    loop_compute(host->vm.loop, (nanos)(cost->each_call + cost->each_item * items));
    return result;
}

static NATIVE_DATA(test_and_charge)
{
    loop_compute(vm_of(js)->loop, CALL_COST);
    return JS_Call(js, data[0], self, argc, argv);
}

/* `find` and its like may stop at the first item, so they pay for each call of their test. */
static NATIVE_DATA(search_and_charge)
{
    if (!JS_IsFunction(js, argv[0]) || library_caller(vm_of(js)) != CALLER_PROGRAM)
        return JS_Call(js, data[0], self, argc, argv);
    SCOPED_VALUE(js, test, JS_NewCFunctionData(js, test_and_charge, 0, 0, 1, argv));
    JSValueConst arguments[] = { test, argc > 1 ? argv[1] : JS_UNDEFINED };
    return JS_Call(js, data[0], self, COUNT_OF(arguments), arguments);
}

/* Once `exec` is replaced, every match goes through it. vm/budget.c charges for a long one. */
static NATIVE_DATA(match_and_charge)
{
    struct vm *vm = vm_of(js);
    const bool is_charged = library_caller(vm) == CALLER_PROGRAM;
    vm->is_matching = is_charged;
    const JSValue result = JS_Call(js, data[0], self, argc, argv);
    vm->is_matching = false;
    loop_compute(vm->loop, is_charged ? MATCH_COST : 0);
    if (is_charged && JS_IsObject(result))
        last_match_keep(host_of(js), self, argv[0], result);
    return result;
}

void built_in_costs_install(struct host *host)
{
    JSContext *js = host->vm.js;
    for (size_t row = 0; row < COUNT_OF(costs); row++)
        js_wrap(js, costs[row].owner, costs[row].names, call_and_charge, (int)row);
    js_wrap(js, "Array.prototype", "find findIndex findLast findLastIndex some every",
            search_and_charge, 0);
    js_wrap(js, "RegExp.prototype", "exec", match_and_charge, 0);
}
