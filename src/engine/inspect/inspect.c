#include "engine/inspect/inspect.h"

#include <math.h>

enum {
    COPIED_PER_READ = 32 /* characters that cost as much to copy as one value does to read */
};

/* Each with the code that gives it. That runs before the program can replace any of it. */
/* clang-format off */
#define TOOLS(X) \
    X(SAMPLE_PROXY, "new Proxy({}, {})") \
    X(SAMPLE_ARRAY, "[]") \
    X(SAMPLE_MAP, "new Map") \
    X(SAMPLE_SET, "new Set") \
    X(SAMPLE_WEAK_MAP, "new WeakMap") \
    X(SAMPLE_WEAK_SET, "new WeakSet") \
    X(SAMPLE_DATE, "new Date(0)") \
    X(SAMPLE_REGEXP, "/a/") \
    X(SAMPLE_GENERATOR, "(function* () {})()") \
    X(SAMPLE_ASYNC_GENERATOR, "(async function* () {})()") \
    X(SAMPLE_FIRST_TYPED, "new Uint8ClampedArray") \
    X(SAMPLE_LAST_TYPED, "new Float64Array") \
    X(TOOL_MAP_SIZE, "Map.prototype.__lookupGetter__('size')") \
    X(TOOL_MAP_ENTRIES, "Map.prototype.entries") \
    X(TOOL_MAP_NEXT, "new Map().entries().next") \
    X(TOOL_SET_SIZE, "Set.prototype.__lookupGetter__('size')") \
    X(TOOL_SET_ENTRIES, "Set.prototype.entries") \
    X(TOOL_SET_NEXT, "new Set().entries().next") \
    X(TOOL_MAP_HAS, "Map.prototype.has") \
    X(TOOL_MAP_GET, "Map.prototype.get") \
    X(TOOL_WEAK_GET, "WeakMap.prototype.get") \
    X(TOOL_DATE_TIME, "Date.prototype.getTime") \
    X(TOOL_DATE_TEXT, "Date.prototype.toISOString") \
    X(TOOL_SLICE, "String.prototype.slice") \
    X(TOOL_NUMBER, "Number")

#define AS_TOOL(tool, code) tool,
#define AS_CODE(tool, code) code ","
enum tool { TOOLS(AS_TOOL) TOOL_COUNT };
/* clang-format on */
static const char tools_text[] = "[" TOOLS(AS_CODE) "]";

struct listing {
    struct inspector *inspector;
    struct members *members;
    size_t wanted;
};

static bool is_like(const struct inspector *inspector, JSValueConst value, enum tool sample)
{
    return JS_GetClassID(value) == JS_GetClassID(inspector->tools[sample]);
}

bool inspect_is_proxy(const struct inspector *inspector, JSValueConst value)
{
    return is_like(inspector, value, SAMPLE_PROXY);
}

static bool is_typed_array(const struct inspector *inspector, JSValueConst value)
{
    const JSValue *tools = inspector->tools;
    return JS_GetClassID(value) >= JS_GetClassID(tools[SAMPLE_FIRST_TYPED]) &&
           JS_GetClassID(value) <= JS_GetClassID(tools[SAMPLE_LAST_TYPED]);
}

enum shape inspect_shape(struct inspector *inspector, JSValueConst value)
{
    static const enum shape shapes[] = {
        [SAMPLE_PROXY] = SHAPE_CLOSED,    [SAMPLE_ARRAY] = SHAPE_ARRAY,
        [SAMPLE_MAP] = SHAPE_MAP,         [SAMPLE_SET] = SHAPE_SET,
        [SAMPLE_WEAK_MAP] = SHAPE_CLOSED, [SAMPLE_WEAK_SET] = SHAPE_CLOSED,
        [SAMPLE_DATE] = SHAPE_DATE,       [SAMPLE_REGEXP] = SHAPE_REGEXP,
    };
    JSContext *js = inspector->vm->js;
    if (!JS_IsObject(value))
        return SHAPE_PRIMITIVE;
    for (enum tool sample = 0; sample < COUNT_OF(shapes); sample++) {
        if (is_like(inspector, value, sample))
            return shapes[sample];
    }
    if (JS_IsFunction(js, value))
        return SHAPE_FUNCTION;
    if (JS_SameValue(js, value, inspector->vm->global))
        return SHAPE_CLOSED;
    if (is_typed_array(inspector, value))
        return SHAPE_ARRAY;
    if (JS_IsError(js, value))
        return SHAPE_ERROR;
    return js_is_promise(js, value) ? SHAPE_PROMISE : SHAPE_OBJECT;
}

JSValue inspect_property(struct inspector *inspector, JSValueConst object, const char *name)
{
    JSContext *js = inspector->vm->js;
    JSValue at = JS_DupValue(js, object);
    JSValue value = JS_UNDEFINED;
    while (JS_IsUndefined(value) && JS_IsObject(at) && !is_like(inspector, at, SAMPLE_PROXY)) {
        value = js_own_value(js, at, name);
        at = js_take_prototype(js, at);
    }
    JS_FreeValue(js, at);
    return value;
}

void inspect_class_name(struct inspector *inspector, JSValueConst object, struct buf *out)
{
    JSContext *js = inspector->vm->js;
    static const char *const classless[] = {
        [SAMPLE_PROXY] = "Proxy",
        [SAMPLE_GENERATOR] = "Generator",
        [SAMPLE_ASYNC_GENERATOR] = "AsyncGenerator",
    };
    for (enum tool sample = 0; sample < COUNT_OF(classless); sample++) {
        if (classless[sample] && is_like(inspector, object, sample)) {
            buf_puts(out, classless[sample]);
            return;
        }
    }
    if (JS_SameValue(js, object, inspector->vm->global)) {
        buf_puts(out, "globalThis");
        return;
    }
    SCOPED_VALUE(js, prototype, JS_GetPrototype(js, object));
    SCOPED_VALUE(js, constructor, inspect_property(inspector, prototype, "constructor"));
    SCOPED char *text =
        js_take_text(js, inspect_property(inspector, constructor, "name"), "Object");
    /* The class of each tag has a name that would fill the pane. */
    buf_puts(out, str_starts(text, "HTML") && str_ends(text, "Element") ? "Element" : text);
}

char *inspect_function_name(struct inspector *inspector, JSValueConst function)
{
    const JSClassID class = JS_GetClassID(function);
    if (class == inspector->resolver_classes[0])
        return mem_strdup("resolve");
    if (class == inspector->resolver_classes[1])
        return mem_strdup("reject");
    if (inspect_shape(inspector, function) == SHAPE_CLOSED)
        return mem_strdup("");
    return js_take_text(inspector->vm->js, js_own_value(inspector->vm->js, function, "name"), "");
}

JSValue inspect_start_of(struct inspector *inspector, JSValueConst string, uint32_t characters)
{
    JSContext *js = inspector->vm->js;
    const uint32_t length = js_uint(js, JS_GetPropertyStr(js, string, "length"));
    if (length <= characters)
        return JS_DupValue(js, string);
    /* The engine joins the pieces of a string that was built with + before it reads any of it. */
    if (JS_VALUE_GET_TAG(string) == JS_TAG_STRING_ROPE)
        budget_charge_reads(inspector->vm, length / COPIED_PER_READ);
    JSValue range[] = { JS_NewUint32(js, 0), JS_NewUint32(js, characters) };
    return JS_Call(js, inspector->tools[TOOL_SLICE], string, 2, range);
}

bool inspect_is_huge(struct inspector *inspector, JSValueConst big_int)
{
    JSContext *js = inspector->vm->js;
    return isinf(
        js_number(js, JS_Call(js, inspector->tools[TOOL_NUMBER], JS_UNDEFINED, 1, &big_int)));
}

void inspect_add_date(struct inspector *inspector, JSValueConst date, struct buf *out)
{
    JSContext *js = inspector->vm->js;
    SCOPED char *text =
        js_take_string(js, JS_Call(js, inspector->tools[TOOL_DATE_TEXT], date, 0, NULL));
    buf_puts(out, *text ? text : "Invalid Date");
}

static bool is_full(const struct listing *listing)
{
    return listing->members->count >= listing->wanted;
}

/* Consumes the key and the value. */
static void add(struct listing *listing, enum member_kind kind, JSValue key, JSValue value)
{
    struct members *members = listing->members;
    members->total++;
    if (is_full(listing)) {
        JS_FreeValue(listing->inspector->vm->js, key);
        JS_FreeValue(listing->inspector->vm->js, value);
    } else {
        members->items[members->count++] = (struct member){ kind, key, value };
    }
}

/* Consumes the key. */
static void add_property(struct listing *listing, enum member_kind kind, JSValue key,
                         JSValueConst object, JSAtom atom)
{
    JSContext *js = listing->inspector->vm->js;
    JSPropertyDescriptor property;
    const int found = JS_GetOwnProperty(js, &property, object, atom);
    if (found <= 0) {
        js_discard(js, found ? JS_EXCEPTION : JS_UNDEFINED);
        add(listing, MEMBER_FACT, key, JS_NewString(js, "<empty>"));
        return;
    }
    if (property.flags & JS_PROP_GETSET)
        add(listing, MEMBER_FACT, key,
            JS_NewString(js, JS_IsUndefined(property.getter) ? "[Setter]" : "[Getter]"));
    else
        add(listing, kind, key, property.value);
    JS_FreeValue(js, property.getter);
    JS_FreeValue(js, property.setter);
}

static size_t length_of(struct inspector *inspector, JSValueConst array)
{
    JSContext *js = inspector->vm->js;
    if (!is_typed_array(inspector, array))
        return js_uint(js, js_own_value(js, array, "length"));
    size_t offset = 0;
    size_t bytes = 0;
    size_t item_bytes = 1;
    js_discard(js, JS_GetTypedArrayBuffer(js, array, &offset, &bytes, &item_bytes));
    return bytes / item_bytes;
}

static void list_items(struct listing *listing, JSValueConst array)
{
    JSContext *js = listing->inspector->vm->js;
    const size_t length = length_of(listing->inspector, array);
    for (uint32_t i = 0; i < length && !is_full(listing); i++)
        add_property(listing, MEMBER_INDEX, JS_NewUint32(js, i), array, JS_NewAtomUInt32(js, i));
    listing->members->total = length;
}

/* The built-ins that list a Map or a Set. */
struct collection_tools {
    enum tool size;
    enum tool entries;
    enum tool next;
};

static const struct collection_tools map_tools = { TOOL_MAP_SIZE, TOOL_MAP_ENTRIES, TOOL_MAP_NEXT };
static const struct collection_tools set_tools = { TOOL_SET_SIZE, TOOL_SET_ENTRIES, TOOL_SET_NEXT };

static void list_entries(struct listing *listing, JSValueConst collection,
                         struct collection_tools with, enum member_kind kind)
{
    const JSValue *tools = listing->inspector->tools;
    JSContext *js = listing->inspector->vm->js;
    const size_t size = js_uint(js, JS_Call(js, tools[with.size], collection, 0, NULL));
    const size_t total = listing->members->total + size;
    const JSValue iterator = JS_Call(js, tools[with.entries], collection, 0, NULL);
    for (size_t i = 0; i < size && !is_full(listing) && !JS_IsException(iterator); i++) {
        const JSValue result = JS_Call(js, tools[with.next], iterator, 0, NULL);
        SCOPED_VALUE(js, pair, js_own_value(js, result, "value"));
        add(listing, kind, js_own_value(js, pair, "0"),
            kind == MEMBER_ELEMENT ? JS_TRUE : js_own_value(js, pair, "1"));
        js_discard(js, result);
    }
    js_discard(js, iterator);
    listing->members->total = total;
}

static void list_listeners(struct listing *listing, JSValueConst object)
{
    const struct inspector *inspector = listing->inspector;
    JSContext *js = listing->inspector->vm->js;
    vec_each (const JSValue, tables, &inspector->listener_tables) {
        const JSValue table = JS_Call(js, inspector->tools[TOOL_WEAK_GET], *tables, 1, &object);
        if (is_like(listing->inspector, table, SAMPLE_MAP))
            list_entries(listing, table, map_tools, MEMBER_LISTENED);
        js_discard(js, table);
    }
}

/* What getStore() would give now. */
static void list_store(struct listing *listing, JSValueConst object)
{
    const struct inspector *inspector = listing->inspector;
    JSContext *js = listing->inspector->vm->js;
    if (!JS_IsObject(inspector->storages))
        return;
    const JSValue settings =
        JS_Call(js, inspector->tools[TOOL_WEAK_GET], inspector->storages, 1, &object);
    if (JS_IsObject(settings)) {
        JSValueConst context = context_now(listing->inspector->vm);
        const bool is_set =
            JS_IsObject(context) &&
            JS_ToBool(js, JS_Call(js, inspector->tools[TOOL_MAP_HAS], context, 1, &object)) > 0;
        add(listing, MEMBER_PROPERTY, JS_NewString(js, "store"),
            is_set ? JS_Call(js, inspector->tools[TOOL_MAP_GET], context, 1, &object)
                   : js_own_value(js, settings, "defaultValue"));
    }
    js_discard(js, settings);
}

/* Returns whether the object has that side of a stream. */
static bool list_buffer(struct listing *listing, JSValueConst object, const char *side,
                        const char *name)
{
    JSContext *js = listing->inspector->vm->js;
    SCOPED_VALUE(js, state, js_own_value(js, object, side));
    SCOPED_VALUE(js, length, inspect_property(listing->inspector, state, "length"));
    SCOPED_VALUE(js, limit, inspect_property(listing->inspector, state, "highWaterMark"));
    const bool is_stream = JS_IsNumber(length) && JS_IsNumber(limit);
    if (is_stream) {
        const double held = js_number(js, length);
        const bool is_over = held > 0 && held >= js_number(js, limit);
        SCOPED char *text =
            str_format("%.0f/%.0f%s%s", held, js_number(js, limit), is_over ? " <full>" : "",
                       js_flag(js, state, "ended") ? " <ended>" : "");
        add(listing, MEMBER_FACT, JS_NewString(js, name), JS_NewString(js, text));
    }
    return is_stream;
}

/* The library's private fields, and what it marks as its own with `_`, are not the program's. */
static bool is_shown(struct vm *vm, JSValueConst key, bool is_stream)
{
    SCOPED char *name = js_string(vm->js, key);
    const bool is_private = *name == '#' || str_equal(name, "<brand>");
    return !(is_private || (is_stream && *name == '_')) || scripts_mention(vm, name);
}

static void list_properties(struct listing *listing, JSValueConst object, int flags, bool is_stream)
{
    JSContext *js = listing->inspector->vm->js;
    JSPropertyEnum *names = NULL;
    uint32_t count = 0;
    if (JS_GetOwnPropertyNames(js, &names, &count, object, flags) < 0) {
        js_discard(js, JS_EXCEPTION);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        const JSValue key = JS_AtomToString(js, names[i].atom);
        if ((is_stream || flags == JS_GPN_PRIVATE_MASK) &&
            !is_shown(listing->inspector->vm, key, is_stream))
            JS_FreeValue(js, key);
        else
            add_property(listing, MEMBER_PROPERTY, key, object, names[i].atom);
    }
    JS_FreePropertyEnum(js, names, count);
}

static void list_object(struct listing *listing, JSValueConst object)
{
    bool is_stream = list_buffer(listing, object, "_readableState", "read buffer");
    is_stream |= list_buffer(listing, object, "_writableState", "write buffer");
    list_properties(listing, object, JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY, is_stream);
    list_properties(listing, object, JS_GPN_PRIVATE_MASK, false);
    list_listeners(listing, object);
    list_store(listing, object);
}

static void list_result(struct listing *listing, JSValueConst promise)
{
    JSContext *js = listing->inspector->vm->js;
    const JSPromiseStateEnum state = JS_PromiseState(js, promise);
    if (state != JS_PROMISE_PENDING)
        add(listing, MEMBER_RESULT,
            JS_NewString(js, state == JS_PROMISE_FULFILLED ? "<fulfilled>" : "<rejected>"),
            JS_PromiseResult(js, promise));
}

static void list_error(struct listing *listing, JSValueConst error)
{
    JSContext *js = listing->inspector->vm->js;
    JSPropertyDescriptor property;
    if (js_own_property(js, error, "message", &property)) {
        if (!(property.flags & (JS_PROP_ENUMERABLE | JS_PROP_GETSET)))
            add(listing, MEMBER_PROPERTY, JS_NewString(js, "message"),
                JS_DupValue(js, property.value));
        js_free_property(js, &property);
    }
    list_properties(listing, error, JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY, false);
}

void inspect_members(struct inspector *inspector, JSValueConst object, size_t wanted,
                     struct members *out)
{
    const JSValue *tools = inspector->tools;
    struct listing listing = { inspector, out, MIN(wanted, MOST_MEMBERS) };
    out->total = 0;
    out->count = 0;
    switch (inspect_shape(inspector, object)) {
    case SHAPE_ARRAY:
        list_items(&listing, object);
        break;
    case SHAPE_MAP:
        list_entries(&listing, object, map_tools, MEMBER_ENTRY);
        break;
    case SHAPE_SET:
        list_entries(&listing, object, set_tools, MEMBER_ELEMENT);
        break;
    case SHAPE_PROMISE:
        list_result(&listing, object);
        break;
    case SHAPE_DATE:
        add(&listing, MEMBER_RESULT, JS_NewString(inspector->vm->js, "<time>"),
            JS_Call(inspector->vm->js, tools[TOOL_DATE_TIME], object, 0, NULL));
        break;
    case SHAPE_ERROR:
        list_error(&listing, object);
        break;
    case SHAPE_OBJECT:
        list_object(&listing, object);
        break;
    default:
        break;
    }
}

void members_free(JSContext *js, struct members *members)
{
    for (size_t i = 0; i < members->count; i++) {
        JS_FreeValue(js, members->items[i].key);
        JS_FreeValue(js, members->items[i].value);
    }
    members->count = 0;
}

/* host.showListenersIn(tables) */
static NATIVE(show_listeners_in)
{
    vm_push(vm_of(js), &engine_of(js)->inspector->listener_tables, JS_DupValue(js, argv[0]));
    return JS_UNDEFINED;
}

/* host.showStoresIn(storages) */
static NATIVE(show_stores_in)
{
    engine_of(js)->inspector->storages = JS_DupValue(js, argv[0]);
    return JS_UNDEFINED;
}

static void learn_resolver_classes(struct inspector *inspector)
{
    JSValue resolvers[2];
    JS_FreeValue(inspector->vm->js, JS_NewPromiseCapability(inspector->vm->js, resolvers));
    for (size_t i = 0; i < COUNT_OF(resolvers); i++) {
        inspector->resolver_classes[i] = JS_GetClassID(resolvers[i]);
        JS_FreeValue(inspector->vm->js, resolvers[i]);
    }
}

struct inspector *inspector_new(struct vm *vm)
{
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("showListenersIn", 1, show_listeners_in),
        JS_CFUNC_DEF("showStoresIn", 1, show_stores_in),
    };
    JSContext *js = vm->js;
    struct inspector *inspector =
        vm_new(vm, struct inspector, .vm = vm, .tools = vm_alloc(vm, TOOL_COUNT * sizeof(JSValue)),
               .storages = JS_UNDEFINED);
    JS_DEFINE_ALL(js, vm->natives, natives);
    learn_resolver_classes(inspector);
    if (!vm->writer->detailed && !vm->profile->traits.console_shows_proxies)
        return inspector;
    SCOPED_VALUE(
        js, tools,
        JS_Eval(js, tools_text, strlen(tools_text), "loopscope:inspect", JS_EVAL_TYPE_GLOBAL));
    for (uint32_t i = 0; i < TOOL_COUNT; i++)
        inspector->tools[i] = JS_GetPropertyUint32(js, tools, i);
    return inspector;
}
