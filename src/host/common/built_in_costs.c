/*
 * What built-in functions cost on the virtual clock, by the size of what they work on:
 * `text.split(' ')` pays for the text's characters, and `Array.from(set)` for the items that it
 * gives. The library's own calls are free. source/costs.h has the program's statements.
 */
#include "engine/library.h"
#include "host/common/host.h"
#include "source/costs.h"

#include <string.h>

/* All costs are in nanoseconds. */
#define SEARCHED_COST 0.25
#define COPIED_COST 4.0
#define MATCH_COST 50

enum size_from {
    FROM_RECEIVER,
    FROM_ARGUMENT, /* the first */
    FROM_RESULT,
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
    { "Array.prototype", "find findIndex findLast findLastIndex some every", FROM_RECEIVER, 0, 2 },
    { "Array.prototype", "flat flatMap", FROM_RESULT, 0, 2 * ELEMENT_COST },
    { "Array.prototype", "slice concat fill reverse", FROM_RESULT, 0, COPIED_COST },
    { "Array.prototype", "includes indexOf lastIndexOf splice unshift", FROM_RECEIVER, 0,
      SEARCHED_COST },
    { "Array", "from", FROM_RESULT, 0, 2 * ELEMENT_COST },
    { "Object", "keys values", FROM_RESULT, 0, 2 * ELEMENT_COST },
    { "Object", "entries", FROM_RESULT, 0, ALLOCATION_COST },
    { "Object", "fromEntries", FROM_ARGUMENT, 0, ALLOCATION_COST },
    { "Map.prototype", "set", FROM_RESULT, ALLOCATION_COST / 2.0, 0 },
    { "Set.prototype", "add", FROM_RESULT, ALLOCATION_COST / 2.0, 0 },
    { "String.prototype", "split replace replaceAll match", FROM_RECEIVER, ELEMENT_COST,
      2 * COPIED_COST },
    { "String.prototype", "toUpperCase toLowerCase normalize", FROM_RECEIVER, ELEMENT_COST, 1 },
};

uint32_t host_length_of(const struct host *host, JSValueConst value)
{
    JSContext *js = host->engine.js;
    const bool has_length = JS_IsString(value) || JS_GetClassID(value) == host->array_class;
    return has_length ? js_uint(js, JS_GetPropertyStr(js, value, "length")) : 0;
}

static NATIVE_DATA(call_and_charge)
{
    struct host *host = host_of(js);
    const struct cost *cost = &costs[magic];
    const JSValue result = JS_Call(js, data[0], self, argc, argv);
    if (JS_IsException(result) || library_asker(&host->engine) != ASKER_PROGRAM)
        return result;
    JSValueConst sized = cost->from == FROM_RESULT     ? result
                         : cost->from == FROM_RECEIVER ? self
                                                       : argv[0];
    const double items = cost->each_item > 0 ? host_length_of(host, sized) : 0;
    loop_compute(host->engine.loop, (nanos)(cost->each_call + cost->each_item * items));
    return result;
}

/* Once `exec` is replaced, every match goes through it. engine/budget.c charges for a long one. */
static NATIVE_DATA(match_and_charge)
{
    struct engine *engine = engine_of(js);
    const bool is_charged = library_asker(engine) == ASKER_PROGRAM;
    engine->is_matching = is_charged;
    const JSValue result = JS_Call(js, data[0], self, argc, argv);
    engine->is_matching = false;
    loop_compute(engine->loop, is_charged ? MATCH_COST : 0);
    return result;
}

static JSValue owner_named(JSContext *js, const char *owner)
{
    char *name = mem_copy(owner, strcspn(owner, "."));
    const JSValue global = js_global(js, name);
    free(name);
    if (!strchr(owner, '.'))
        return global;
    const JSValue prototype = JS_GetPropertyStr(js, global, "prototype");
    JS_FreeValue(js, global);
    return prototype;
}

void built_in_costs_install(struct host *host)
{
    JSContext *js = host->engine.js;
    const JSValue array = JS_NewArray(js);
    host->array_class = JS_GetClassID(array);
    JS_FreeValue(js, array);
    js_wrap_inherited(js, "RegExp", "exec", match_and_charge, 0);
    for (size_t i = 0; i < COUNT_OF(costs); i++) {
        const JSValue owner = owner_named(js, costs[i].owner);
        for (const char *rest = costs[i].names; *rest; rest += strspn(rest, " ")) {
            char *name = mem_copy(rest, strcspn(rest, " "));
            js_wrap_method(js, owner, name, call_and_charge, (int)i);
            rest += strlen(name);
            free(name);
        }
        JS_FreeValue(js, owner);
    }
}
