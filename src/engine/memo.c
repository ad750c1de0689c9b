#include "engine/memo.h"

enum {
    MOST_RESULTS = 1 << 20,
    /* A function that has found none of so many results known is not asked about again. */
    FRUITLESS_RESULTS = 1 << 14,
};

struct result {
    double value;
    nanos work;
    int64_t statements;
    bool is_known;
};

/*
 * A call whose result is being worked out. The counts are as it began. An error leaves calls open,
 * and their addresses tell that they have ended.
 */
struct open_call {
    const void *address; /* on the C stack */
    uint32_t result;     /* its place, from 1; or 0 if it is not to be kept */
    nanos work;
    int64_t statements;
    bool is_pure; /* nothing but this function can run until it ends */
};

/* Results are kept only within one outermost call, during which nothing else can run or change. */
struct memo {
    struct vm *vm;
    uint32_t site;
    JSValue callee;
    bool is_itself; /* the name has not been given to another function */
    bool has_helped;
    struct map *places; /* from the bits of the arguments */
    RUN_VEC(struct result) results;
    RUN_VEC(struct open_call) open;
    double recalled;
};

struct memo *memo_new(struct vm *vm)
{
    return vm_new(vm, struct memo, .vm = vm, .places = vm_new_map(vm), .callee = JS_UNDEFINED);
}

static bool is_function_at(struct vm *vm, JSValueConst value, uint32_t site)
{
    const struct place own = place_of_site(vm, site);
    const struct place given = place_of_function(vm, value);
    return given.script == own.script && place_function(given) == place_function(own);
}

static void change_function(struct memo *memo, const struct memo_call *call)
{
    JS_FreeValue(memo->vm->js, memo->callee);
    memo->callee = JS_DupValue(memo->vm->js, call->callee);
    memo->site = call->site;
    memo->is_itself = is_function_at(memo->vm, call->callee, call->site);
    memo->open.count = 0;
}

static void forget_results(struct memo *memo)
{
    map_free(memo->places);
    memo->results.count = 0;
    memo->has_helped = false;
}

/* An object's valueOf could do anything. */
static bool has_object(const struct memo_call *call)
{
    for (int i = 0; i < call->count; i++) {
        if (JS_IsObject(call->arguments[i]))
            return true;
    }
    return false;
}

/* From 1; or 0 for a call that cannot be kept. */
static uint32_t place_for(struct memo *memo, const struct memo_call *call)
{
    double key[MOST_PURE_PARAMETERS];
    assert(call->count <= MOST_PURE_PARAMETERS);
    if (!memo->is_itself || (!memo->has_helped && memo->results.count >= FRUITLESS_RESULTS))
        return 0;
    for (int i = 0; i < call->count; i++) {
        if (!JS_IsNumber(call->arguments[i]))
            return 0;
        JS_ToFloat64(memo->vm->js, &key[i], call->arguments[i]);
    }
    const size_t bytes = (size_t)call->count * sizeof(*key);
    const uint32_t known = map_get(memo->places, key, bytes);
    if (known || memo->results.count == MOST_RESULTS)
        return known;
    vm_push(memo->vm, &memo->results, (struct result){ 0 });
    return *map_at(memo->places, key, bytes) = (uint32_t)memo->results.count;
}

bool memo_recall(struct memo *memo, const struct memo_call *call)
{
    struct vm *vm = memo->vm;
    struct loop *loop = vm->loop;
    if (memo->site != call->site || !JS_SameValue(vm->js, memo->callee, call->callee))
        change_function(memo, call);
    while (memo->open.count &&
           !stack_is_deeper((uintptr_t)call->address, vec_last(&memo->open)->address))
        memo->open.count--;
    if (!memo->open.count || !vec_last(&memo->open)->is_pure)
        forget_results(memo);
    const uint32_t place = place_for(memo, call);
    const struct result result = place ? memo->results.items[place - 1] : (struct result){ 0 };
    if (!result.is_known) {
        vm_push(vm, &memo->open,
                (struct open_call){ call->address, place, loop->cpu.work, vm->sites.statements,
                                    memo->is_itself && !has_object(call) });
        return false;
    }
    memo->has_helped = true;
    memo->recalled = result.value;
    vm->sites.statements += result.statements;
    loop_fold_statements(loop, result.statements);
    loop_compute(loop, result.work);
    return true;
}

JSValue memo_recalled(const struct memo *memo)
{
    return JS_NewFloat64(memo->vm->js, memo->recalled);
}

void memo_remember(struct memo *memo, JSValueConst result, const void *address)
{
    while (memo->open.count && stack_is_deeper((uintptr_t)vec_last(&memo->open)->address, address))
        memo->open.count--;
    if (!memo->open.count)
        return;
    const struct open_call call = memo->open.items[--memo->open.count];
    if (!call.result || !JS_IsNumber(result))
        return;
    struct result *kept = &memo->results.items[call.result - 1];
    JS_ToFloat64(memo->vm->js, &kept->value, result);
    kept->work = memo->vm->loop->cpu.work - call.work;
    kept->statements = memo->vm->sites.statements - call.statements;
    kept->is_known = true;
}
