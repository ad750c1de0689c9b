#include "engine/jobs/labels.h"

#include "engine/inspect/preview.h"

struct labels {
    struct vm *vm;

    struct map *known; /* from a struct label_key */
};

struct label_key {
    const struct script *script;
    uint32_t offset;
    uint32_t api;
    uint32_t work;
    uint32_t target;
};

static struct label label_at(struct vm *vm, enum work work, const char *api, struct place place)
{
    if (place_is_in_package(place))
        return (struct label){ .work = work,
                               .api = writer_name(vm->writer, api),
                               .package = writer_name(vm->writer, place.script->package),
                               .internal = true };
    return (struct label){
        .work = work,
        .api = writer_name(vm->writer, api),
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

static uint32_t describe_function(struct labels *labels, struct label label, struct place place,
                                  bool rest)
{
    struct vm *vm = labels->vm;
    const struct script *script = place.script;
    const struct label_key key = { script, (uint32_t)place.offset, label.api, label.work,
                                   label.target };
    uint32_t *id = map_at(labels->known, &key, sizeof(key));
    if (*id)
        return *id;
    const uint32_t index = outline_function_at(&script->outline, place.offset);
    const struct function *function = &script->outline.functions.items[index];
    const size_t from = rest ? place.offset : function->start;
    struct buf text = { 0 };
    place_function_name(place, &text);
    label.name = writer_take_name(vm->writer, &text);
    if (!label.name)
        label.code =
            script_gist(vm, script, (struct span){ (uint32_t)from, rest ? 0 : function->end });
    if (label.work != WORK_AWAIT_THROW)
        script_quote(script, outline_first_printed(&script->outline, index, from), &text);
    label.hint = writer_take_name(vm->writer, &text);
    label.line = place_line((struct place){ script, from });
    label.start =
        (uint32_t)(script->start + (rest ? past_await(script, from, function->end) : from));
    label.end = (uint32_t)(script->start + MIN(function->end, script->size));
    *id = writer_label(vm->writer, &label);
    return *id;
}

uint32_t label_function(struct labels *labels, enum work work, const char *api, struct place place,
                        bool rest)
{
    if (!labels->vm->writer->detailed || !place.script || place.script->package)
        return label_internal(labels, work, api, "", place);
    return describe_function(labels, label_at(labels->vm, work, api, place), place, rest);
}

uint32_t label_internal(struct labels *labels, enum work work, const char *api, const char *name,
                        struct place place)
{
    struct vm *vm = labels->vm;
    if (!vm->writer->detailed)
        return 0;
    /* A request comes from outside, and a server is known by its port, whoever has opened it. */
    const bool has_no_place =
        work_names_request(work) || (work == WORK_HANDLE && place_is_in_package(place));
    struct label label = label_at(vm, work, api, has_no_place ? (struct place){ 0 } : place);
    label.name = writer_name(vm->writer, name);
    label.internal = true;
    return writer_label(vm->writer, &label);
}

uint32_t label_given(struct labels *labels, uint32_t id, int count, JSValueConst *values)
{
    struct vm *vm = labels->vm;
    if (!vm->follows_values || count <= 0 || !id)
        return id;
    struct label label = writer_label_of(vm->writer, id);
    struct buf text = { 0 };
    if (!label.internal)
        preview_arguments(vm->engine->inspector, count, values, &text);
    label.given = writer_take_name(vm->writer, &text);
    return writer_label(vm->writer, &label);
}

uint32_t label_in_scope(struct labels *labels, uint32_t id, uint32_t scope)
{
    if (!labels->vm->follows_values || !id)
        return id;
    struct label label = writer_label_of(labels->vm->writer, id);
    label.scope = scope;
    return writer_label(labels->vm->writer, &label);
}

static uint32_t label_closure(struct labels *labels, uint32_t id, JSValueConst function,
                              struct place written)
{
    if (!labels->vm->follows_values)
        return id;
    struct label label = writer_label_of(labels->vm->writer, id);
    closures_label(labels->vm->engine->closures, function, written, &label);
    return writer_label(labels->vm->writer, &label);
}

uint32_t label_script(struct labels *labels, const struct script *script)
{
    struct vm *vm = labels->vm;
    if (!vm->writer->detailed)
        return 0;
    struct label label = label_at(vm, WORK_SCRIPT, "script", (struct place){ script, 0 });
    label.name = script->source > 1 ? writer_name(vm->writer, script->file->name) : 0;
    return writer_label(vm->writer, &label);
}

uint32_t label_listener(struct labels *labels, enum work work, const char *api,
                        JSValueConst function, const char *target)
{
    struct vm *vm = labels->vm;
    if (!vm->writer->detailed)
        return 0;
    const struct place written = place_of_function(vm, function);
    struct place place = written.script ? written : stack_place(vm);
    /* A tick that finishes a reply is Node's own, even if a package has called res.end(). */
    if (work == WORK_TICK && place_is_in_package(place) && function_is_in_library(vm, function))
        place = (struct place){ 0 };
    struct label label = label_at(vm, work, api, place);
    label.target = writer_name(vm->writer, target);
    if (label.package)
        return writer_label(vm->writer, &label);
    if (written.script)
        return label_closure(labels, describe_function(labels, label, written, false), function,
                             written);

    /* The user may well pass console.log or resolve; a function of the library is its own work. */
    SCOPED char *name = inspect_function_name(vm->engine->inspector, function);
    label.name = writer_name(vm->writer, name);
    label.internal = function_is_in_library(vm, function);
    return writer_label(vm->writer, &label);
}

uint32_t label_callback(struct labels *labels, enum work work, const char *api,
                        JSValueConst function)
{
    return label_listener(labels, work, api, function, NULL);
}

struct labels *labels_new(struct vm *vm)
{
    return vm_new(vm, struct labels, .vm = vm, .known = vm_new_map(vm));
}
