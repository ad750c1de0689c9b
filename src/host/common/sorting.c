/*
 * sort() and toSorted() with a comparator, by the host's own algorithm. QuickJS asks the comparator
 * other questions, and so gives another order when its answers are inconsistent.
 */
#include "base/timsort.h"
#include "host/common/host.h"
#include "instrument/costs.h"

#include <math.h>

enum {
    SORTS_COPY = 1 << 0,
    SORTS_TYPED_ARRAY = 1 << 1,
};

struct sorting {
    JSContext *js;
    JSValueConst comparator;
    VEC(JSValue) values; /* without holes and undefined, which go last unasked */
    size_t undefined_count;
    bool is_charged;
    bool has_thrown;
    bool has_tied;
};

/* After an exception, every pair is a tie, so that the sort ends at once. */
static double compare(struct sorting *sorting, uint32_t first, uint32_t second)
{
    if (sorting->has_thrown)
        return 0;
    JSContext *js = sorting->js;
    JSValueConst pair[] = { sorting->values.items[first], sorting->values.items[second] };
    JSValue answer = JS_Call(js, sorting->comparator, JS_UNDEFINED, 2, pair);
    if (JS_IsBigInt(js, answer)) {
        JS_FreeValue(js, answer);
        answer = JS_ThrowTypeError(js, "Cannot convert a BigInt value to a number");
    }
    double order = 0;
    sorting->has_thrown = JS_IsException(answer) || JS_ToFloat64(js, &order, answer) < 0;
    sorting->has_tied |= !sorting->has_thrown && !(order < 0 || order > 0);
    JS_FreeValue(js, answer);
    if (sorting->is_charged)
        loop_compute(vm_of(js)->loop, ELEMENT_COST);
    return order;
}

static bool is_less(void *sorting, uint32_t first, uint32_t second)
{
    return compare(sorting, first, second) < 0;
}

static void sort_by_insertion(struct sorting *sorting, uint32_t *order, size_t count)
{
    for (size_t next = 1; next < count; next++) {
        const uint32_t item = order[next];
        size_t place = next;
        for (; place > 0 && compare(sorting, order[place - 1], item) > 0; place--)
            order[place] = order[place - 1];
        order[place] = item;
    }
}

/* V8's way for typed arrays. `spare` holds the same items to begin with. */
static void sort_by_merging(struct sorting *sorting, uint32_t *order, uint32_t *spare, size_t count)
{
    if (count < 2)
        return;
    const size_t half = count / 2;
    sort_by_merging(sorting, spare, order, half);
    sort_by_merging(sorting, spare + half, order + half, count - half);
    for (size_t at = 0, left = 0, right = half; at < count; at++) {
        const bool takes_left =
            right == count || (left < half && !(compare(sorting, spare[left], spare[right]) > 0));
        order[at] = spare[takes_left ? left++ : right++];
    }
}

/* Where each value is to come from. The caller frees the result. */
static uint32_t *find_order(struct sorting *sorting, bool is_typed)
{
    struct vm *vm = vm_of(sorting->js);
    const struct profile *profile = vm->profile;
    const bool is_old = profile->traits.old_built_ins;
    const size_t count = sorting->values.count;
    uint32_t *order = mem_alloc((2 * count + 1) * sizeof(*order));
    for (uint32_t i = 0; i < count; i++)
        order[i] = order[count + i] = i;
    if (is_old && count <= profile->most_inserted)
        sort_by_insertion(sorting, order, count);
    else if (is_typed)
        sort_by_merging(sorting, order, order + count, count);
    else
        timsort(order, count,
                &(struct sort_order){ is_less, sorting, profile->most_inserted,
                                      profile->traits.merges_by_power });
    /* Its quicksort gives the same order as any other, unless there is a tie. */
    if (is_old && count > profile->most_inserted && sorting->has_tied)
        report_stop(vm, RULE_NOT_MODELLED, "Node 10's unstable sort");
    return order;
}

static bool collect(struct sorting *sorting, JSValueConst list, uint32_t length)
{
    JSContext *js = sorting->js;
    for (uint32_t i = 0; i < length; i++) {
        const JSAtom index = JS_NewAtomUInt32(js, i);
        const int has = JS_HasProperty(js, list, index);
        const JSValue value = has > 0 ? JS_GetProperty(js, list, index) : JS_UNDEFINED;
        JS_FreeAtom(js, index);
        if (has < 0 || JS_IsException(value))
            return false;
        if (!JS_IsUndefined(value))
            vec_push(&sorting->values, value);
        else
            sorting->undefined_count += (size_t)has;
    }
    return true;
}

static bool put_back(const struct sorting *sorting, const uint32_t *order, JSValueConst list,
                     uint32_t length)
{
    JSContext *js = sorting->js;
    const size_t count = sorting->values.count;
    int result = 0;
    for (uint32_t i = 0; i < length && result >= 0; i++) {
        const JSAtom index = JS_NewAtomUInt32(js, i);
        if (i < count)
            result =
                JS_SetProperty(js, list, index, JS_DupValue(js, sorting->values.items[order[i]]));
        else if (i < count + sorting->undefined_count)
            result = JS_SetProperty(js, list, index, JS_UNDEFINED);
        else
            result = JS_DeleteProperty(js, list, index, JS_PROP_THROW);
        JS_FreeAtom(js, index);
    }
    return result >= 0;
}

/* False leaves an exception pending. */
static bool sort_in_place(JSContext *js, JSValueConst list, JSValueConst comparator, bool is_typed)
{
    SCOPED_VALUE(js, length_value, JS_GetPropertyStr(js, list, "length"));
    double wanted = 0;
    const bool has_length =
        !JS_IsException(length_value) && JS_ToFloat64(js, &wanted, length_value) == 0;
    if (!has_length || !(wanted >= 2))
        return has_length;
    const uint32_t length = (uint32_t)MIN(wanted, (double)UINT32_MAX);

    struct sorting sorting = { .js = js,
                               .comparator = comparator,
                               .is_charged = library_caller(vm_of(js)) == CALLER_PROGRAM };
    SCOPED uint32_t *order =
        collect(&sorting, list, length) ? find_order(&sorting, is_typed) : NULL;
    const bool is_sorted = order && !sorting.has_thrown && put_back(&sorting, order, list, length);
    vec_each (const JSValue, value, &sorting.values)
        JS_FreeValue(js, *value);
    vec_free(&sorting.values);
    return is_sorted;
}

static NATIVE(tie)
{
    return JS_NewInt32(js, 0);
}

/* Consumes and returns what the engine's own sort has given, which makes n log n comparisons. */
static JSValue charge_for_sorting(JSContext *js, JSValue list, bool is_typed)
{
    size_t bytes = 0;
    size_t item_bytes = 1;
    if (JS_IsException(list) || library_caller(vm_of(js)) != CALLER_PROGRAM)
        return list;
    if (is_typed)
        js_discard(js, JS_GetTypedArrayBuffer(js, list, NULL, &bytes, &item_bytes));
    const size_t count = is_typed ? bytes / item_bytes : host_length_of(host_of(js), list);
    loop_compute(vm_of(js)->loop, (nanos)((double)count * log2((double)count + 1) * ELEMENT_COST));
    return list;
}

static NATIVE_DATA(sort)
{
    if (!JS_IsFunction(js, argv[0]) || !JS_IsObject(self))
        return charge_for_sorting(js, JS_Call(js, data[0], self, argc, argv),
                                  magic & SORTS_TYPED_ARRAY);
    /* Told that all items are equal, the original moves nothing, but checks and copies the list. */
    SCOPED_VALUE(js, comparator, magic ? JS_NewCFunction(js, tie, "", 2) : JS_UNDEFINED);
    SCOPED_VALUE(js, list,
                 magic ? JS_Call(js, data[0], self, 1, &comparator) : JS_DupValue(js, self));
    const bool is_sorted =
        !JS_IsException(list) && sort_in_place(js, list, argv[0], magic & SORTS_TYPED_ARRAY);
    return is_sorted ? JS_DupValue(js, list) : JS_EXCEPTION;
}

void sorting_install(struct host *host)
{
    JSContext *js = host->vm.js;
    js_wrap(js, "Array.prototype", "sort", sort, 0);
    js_wrap(js, "Array.prototype", "toSorted", sort, SORTS_COPY);
    SCOPED_VALUE(js, prototype, js_take_prototype(js, js_global(js, "Uint8Array.prototype")));
    js_wrap_methods(js, prototype, "sort", sort, SORTS_TYPED_ARRAY);
    js_wrap_methods(js, prototype, "toSorted", sort, SORTS_TYPED_ARRAY | SORTS_COPY);
}
