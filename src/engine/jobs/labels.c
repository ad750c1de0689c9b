#include "engine/jobs/labels.h"

#include "engine/inspect/preview.h"
#include "engine/values/closures.h"
#include "engine/vm/backtrace.h"
#include "engine/vm/library.h"
#include "engine/vm/scripts.h"
#include "engine/vm/stack.h"

#include <string.h>

enum {
    POSITION_FILE,
    POSITION_LINE,
    POSITION_COLUMN,
    POSITION_PARTS
};

struct labels {
    JSValue getters[POSITION_PARTS];
    JSClassID resolver_classes[2];
    struct map known; /* from a struct label_key */
};

struct label_key {
    const struct script *script;
    uint32_t offset;
    uint32_t api;
    uint32_t work;
    uint32_t target;
};

struct place place_of_function(struct engine *engine, JSValueConst function)
{
    JSContext *js = engine->js;
    const JSValue *getters = engine->labels->getters;
    const JSValue file = JS_Call(js, getters[POSITION_FILE], function, 0, NULL);
    if (!JS_IsString(file)) {
        js_discard(js, file);
        return (struct place){ 0 };
    }
    const uint32_t line = js_uint(js, JS_Call(js, getters[POSITION_LINE], function, 0, NULL));
    const uint32_t column = js_uint(js, JS_Call(js, getters[POSITION_COLUMN], function, 0, NULL));
    size_t bytes = 0;
    const char *name = JS_ToCStringLen(js, &bytes, file);
    const struct place place = scripts_place(engine, name, bytes, line, column);
    JS_FreeCString(js, name);
    JS_FreeValue(js, file);
    return place;
}

bool function_is_in_library(struct engine *engine, JSValueConst function)
{
    const JSValue file =
        JS_Call(engine->js, engine->labels->getters[POSITION_FILE], function, 0, NULL);
    char *file_name = js_string(engine->js, file);
    const bool is_in_library = library_owns(file_name);
    free(file_name);
    js_discard(engine->js, file);
    return is_in_library;
}

static uint32_t name_from(struct engine *engine, struct buf *text)
{
    const uint32_t id = writer_name(engine->writer, text->bytes);
    buf_free(text);
    return id;
}

static struct label label_at(struct engine *engine, enum work work, const char *api,
                             struct place place)
{
    if (place_is_in_package(place))
        return (struct label){ .work = work,
                               .api = writer_name(engine->writer, api),
                               .package = writer_name(engine->writer, place.script->package),
                               .internal = true };
    return (struct label){
        .work = work,
        .api = writer_name(engine->writer, api),
        .source = place.script ? place.script->source : 0,
        .line = place_line(place),
    };
}

/* What is awaited has run already, so it is no part of the rest, unless nothing else is. */
static size_t past_await(const struct script *script, size_t offset, size_t function_end)
{
    if (!script->has_probes)
        return offset;
    const TSNode node = place_node((struct place){ script, offset });
    const size_t end = ts_node_end_byte(node);
    return syntax_kind(node) == NODE_AWAIT && end < function_end ? end : offset;
}

static uint32_t describe_function(struct engine *engine, struct label label, struct place place,
                                  bool rest)
{
    const struct script *script = place.script;
    const struct label_key key = { script, (uint32_t)place.offset, label.api, label.work,
                                   label.target };
    uint32_t *id = map_at(&engine->labels->known, &key, sizeof(key));
    if (*id)
        return *id;
    const uint32_t index = outline_function_at(&script->outline, place.offset);
    const struct function *function = &script->outline.functions.items[index];
    const size_t from = rest ? place.offset : function->start;
    struct buf text = { 0 };
    place_function_name(place, &text);
    label.name = name_from(engine, &text);
    if (!label.name)
        label.code =
            script_gist(engine, script, (struct span){ (uint32_t)from, rest ? 0 : function->end });
    if (label.work != WORK_AWAIT_THROW)
        script_quote(script, outline_first_printed(&script->outline, index, from), &text);
    label.hint = name_from(engine, &text);
    label.line = place_line((struct place){ script, from });
    label.start =
        (uint32_t)(script->start + (rest ? past_await(script, from, function->end) : from));
    label.end = (uint32_t)(script->start + MIN(function->end, script->size));
    *id = writer_label(engine->writer, &label);
    return *id;
}

uint32_t label_function(struct engine *engine, enum work work, const char *api, struct place place,
                        bool rest)
{
    if (!engine->writer->detailed || !place.script || place.script->package)
        return label_internal(engine, work, api, "", place);
    return describe_function(engine, label_at(engine, work, api, place), place, rest);
}

uint32_t label_internal(struct engine *engine, enum work work, const char *api, const char *name,
                        struct place place)
{
    if (!engine->writer->detailed)
        return 0;
    struct label label = label_at(engine, work, api, place);
    label.name = writer_name(engine->writer, name);
    label.internal = true;
    return writer_label(engine->writer, &label);
}

uint32_t label_given(struct engine *engine, uint32_t id, int count, JSValueConst *values)
{
    if (!engine->follows_values || count <= 0 || !id)
        return id;
    struct label label = writer_label_of(engine->writer, id);
    struct buf text = { 0 };
    if (!label.internal)
        sketch_arguments(engine, count, values, &text);
    label.given = name_from(engine, &text);
    return writer_label(engine->writer, &label);
}

uint32_t label_in_scope(struct engine *engine, uint32_t id, uint32_t scope)
{
    if (!engine->follows_values || !id)
        return id;
    struct label label = writer_label_of(engine->writer, id);
    label.scope = scope;
    return writer_label(engine->writer, &label);
}

static uint32_t label_closure(struct engine *engine, uint32_t id, JSValueConst function,
                              struct place written)
{
    if (!engine->follows_values)
        return id;
    struct label label = writer_label_of(engine->writer, id);
    closures_label(engine, function, written, &label);
    return writer_label(engine->writer, &label);
}

uint32_t label_script(struct engine *engine, const struct script *script)
{
    if (!engine->writer->detailed)
        return 0;
    struct label label = label_at(engine, WORK_SCRIPT, "script", (struct place){ script, 0 });
    label.name = script->source > 1 ? writer_name(engine->writer, script->file->name) : 0;
    return writer_label(engine->writer, &label);
}

char *function_name(struct engine *engine, JSValueConst function)
{
    const JSClassID class = JS_GetClassID(function);
    if (class == engine->labels->resolver_classes[0])
        return mem_strdup("resolve");
    if (class == engine->labels->resolver_classes[1])
        return mem_strdup("reject");
    if (peek_shape(engine, function) == SHAPE_CLOSED)
        return mem_strdup("");
    const JSValue name = js_own_value(engine->js, function, "name");
    char *text = JS_IsString(name) ? js_string(engine->js, name) : mem_strdup("");
    JS_FreeValue(engine->js, name);
    return text;
}

uint32_t label_listener(struct engine *engine, enum work work, const char *api,
                        JSValueConst function, const char *target)
{
    if (!engine->writer->detailed)
        return 0;
    const struct place written = place_of_function(engine, function);
    struct label label =
        label_at(engine, work, api, written.script ? written : stack_place(engine));
    label.target = writer_name(engine->writer, target);
    if (label.package)
        return writer_label(engine->writer, &label);
    if (written.script)
        return label_closure(engine, describe_function(engine, label, written, false), function,
                             written);

    /* The user may well pass console.log or resolve; a function of the library is its own work. */
    char *name = function_name(engine, function);
    label.name = writer_name(engine->writer, name);
    label.internal = function_is_in_library(engine, function);
    free(name);
    return writer_label(engine->writer, &label);
}

uint32_t label_callback(struct engine *engine, enum work work, const char *api,
                        JSValueConst function)
{
    return label_listener(engine, work, api, function, NULL);
}

/* QuickJS tells where a function was written. V8 does not, so scripts must not see that. */
static JSValue take_getter(JSContext *js, JSValueConst prototype, const char *name)
{
    JSPropertyDescriptor property;
    const JSAtom atom = JS_NewAtom(js, name);
    JS_GetOwnProperty(js, &property, prototype, atom);
    JS_DeleteProperty(js, prototype, atom, 0);
    JS_FreeAtom(js, atom);
    return property.getter;
}

void labels_init(struct engine *engine)
{
    static const char *const names[POSITION_PARTS] = { "fileName", "lineNumber", "columnNumber" };
    JSContext *js = engine->js;
    struct labels *labels = engine->labels = mem_alloc(sizeof(*labels));
    const JSValue prototype = JS_GetPrototype(js, engine->promise);
    for (size_t i = 0; i < POSITION_PARTS; i++)
        labels->getters[i] = take_getter(js, prototype, names[i]);
    JS_FreeValue(js, prototype);

    JSValue resolvers[2];
    JS_FreeValue(js, JS_NewPromiseCapability(js, resolvers));
    for (size_t i = 0; i < COUNT_OF(resolvers); i++) {
        labels->resolver_classes[i] = JS_GetClassID(resolvers[i]);
        JS_FreeValue(js, resolvers[i]);
    }
}
