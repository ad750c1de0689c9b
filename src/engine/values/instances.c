#include "engine/values/instances.h"

#include "engine/inspect/preview.h"

enum {
    MOST_RUNS = 200, /* of one scope in one callback */
    SHOWN_ARGUMENTS = 8,
};

struct known_scope {
    const struct script *script;
    uint64_t runs;
    uint64_t callback; /* the one that `runs_there` counts for */
    uint32_t runs_there;
    uint32_t first; /* container */
};

struct instances {
    struct vm *vm;

    JSClassID class;
    RUN_VEC(struct known_scope) scopes;
    RUN_VEC(struct instance *) by_container;
    RUN_VEC(uint32_t) live; /* containers, by age; some may have gone since the last scan */
    RUN_VEC(JSValue) kept;  /* for the length of a scan */
    RUN_VEC(JSValue) tops;  /* for the whole run */
    JSValueConst globals;   /* the top of the last classic script, which the next one sees */
};

uint32_t instances_register(struct instances *instances, const struct script *script)
{
    const uint32_t first = (uint32_t)instances->scopes.count;
    for (size_t i = 0; i < script->outline.scopes.all.count; i++)
        vm_push(instances->vm, &instances->scopes, (struct known_scope){ .script = script });
    return first;
}

bool instances_want(struct instances *instances, uint32_t scope)
{
    if (scope >= instances->scopes.count)
        return false;
    struct known_scope *known = &instances->scopes.items[scope];
    if (known->callback != instances->vm->loop->callbacks)
        known->runs_there = 0;
    known->callback = instances->vm->loop->callbacks;
    known->runs++;
    return known->runs_there++ < MOST_RUNS;
}

struct instance *instance_in(const struct instances *instances, JSValueConst value)
{
    return JS_GetOpaque(value, instances->class);
}

struct instance *instance_by_container(const struct instances *instances, uint32_t container)
{
    return container < instances->by_container.count ? instances->by_container.items[container]
                                                     : NULL;
}

struct instance *instance_only(const struct instances *instances, const struct script *script,
                               uint32_t scope)
{
    const struct known_scope *known = &instances->scopes.items[script->first_scope + scope];
    return known->runs == 1 ? instance_by_container(instances, known->first) : NULL;
}

static uint32_t index_of(const struct instance *instance)
{
    return (uint32_t)(instance->scope - instance->script->outline.scopes.all.items);
}

struct instance *instance_function(struct instance *instance)
{
    while (instance && instance->scope->function != index_of(instance))
        instance = instance->parent;
    return instance;
}

static struct instance *owner_of(struct instance *instance, uint32_t id)
{
    const struct binding *binding = instance ? instance_binding(instance, id) : NULL;
    if (!binding || !binding->index)
        return NULL;
    const struct scope *scope = &instance->script->outline.scopes.all.items[binding->scope];
    while (instance && instance->scope != scope)
        instance = instance->parent;
    return instance;
}

struct watched_slot *instance_slot(struct instance *instance, uint32_t binding)
{
    struct instance *owner = owner_of(instance, binding);
    return owner ? &owner->watched.slots.items[instance_binding(owner, binding)->index - 1] : NULL;
}

static JSValue read_global(struct vm *vm, JSValueConst name)
{
    JSContext *js = vm->js;
    const JSAtom atom = JS_ValueToAtom(js, name);
    JSPropertyDescriptor property;
    JSValue value = JS_UNINITIALIZED;
    if (JS_GetOwnProperty(js, &property, vm->global, atom) > 0) {
        value = property.flags & JS_PROP_GETSET ? JS_UNINITIALIZED : property.value;
        JS_FreeValue(js, property.getter);
        JS_FreeValue(js, property.setter);
    }
    JS_FreeAtom(js, atom);
    return value;
}

/* To read a variable too early throws, which is slow, so it is left for the unforeseeable. */
static JSValue read_listed(struct vm *vm, const struct instance *instance, size_t index)
{
    const struct binding *binding =
        instance_binding(instance, instance->scope->listed.items[index]);
    const struct member *last = &instance->watched.slots.items[index].member;
    if (binding->kind == BINDING_GLOBAL)
        return read_global(vm, last->key);
    if (binding->kind == BINDING_LEXICAL && binding->name.start >= instance->declared_to)
        return JS_UNINITIALIZED;
    if (binding_is_fixed(binding) && !JS_IsUninitialized(last->value))
        return JS_DupValue(vm->js, last->value);
    JSValue argument = JS_NewUint32(vm->js, (uint32_t)index);
    const JSValue value = JS_Call(vm->js, instance->reader, JS_UNDEFINED, 1, &argument);
    if (!JS_IsException(value))
        return value;
    js_discard(vm->js, value);
    return JS_DupValue(vm->js, last->value);
}

JSValue instance_read(struct instances *instances, struct instance *instance, uint32_t binding)
{
    const struct instance *owner = owner_of(instance, binding);
    return owner ? read_listed(instances->vm, owner, instance_binding(owner, binding)->index - 1)
                 : JS_UNINITIALIZED;
}

/* A global is listed only once it has a value, since `onclick = f` makes no variable at all. */
static void name_slot_if_due(struct instances *instances, struct instance *instance, size_t index)
{
    struct watched_slot *slot = &instance->watched.slots.items[index];
    if (slot->id)
        return;
    if (instance_binding(instance, instance->scope->listed.items[index])->kind == BINDING_GLOBAL) {
        SCOPED_VALUE(instances->vm->js, value, read_global(instances->vm, slot->member.key));
        if (JS_IsUninitialized(value))
            return;
    }
    watch_name_slot(instances->vm->engine->watch, &instance->watched, slot);
}

void instances_offer(struct instances *instances)
{
    size_t living = 0;
    vec_each (const uint32_t, container, &instances->live) {
        const struct instance *instance = instance_by_container(instances, *container);
        if (instance) {
            instances->live.items[living++] = *container;
            vm_push(instances->vm, &instances->kept,
                    JS_DupValue(instances->vm->js, instance->self));
        }
    }
    instances->live.count = living;
    watch_begin(instances->vm->engine->watch);
    vec_each (const JSValue, kept, &instances->kept) {
        struct instance *instance = instance_in(instances, *kept);
        for (size_t i = 0; i < instance->watched.slots.count; i++) {
            watch_offer(instances->vm->engine->watch, &instance->watched.slots.items[i],
                        read_listed(instances->vm, instance, i));
            name_slot_if_due(instances, instance, i);
        }
        watch_scope(instances->vm->engine->watch, &instance->watched);
    }
}

void instances_release(struct instances *instances)
{
    vec_each (const JSValue, kept, &instances->kept)
        JS_FreeValue(instances->vm->js, *kept);
    instances->kept.count = 0;
}

void instances_empty(struct instances *instances)
{
    vec_each (const uint32_t, container, &instances->live) {
        struct instance *instance = instance_by_container(instances, *container);
        if (!instance)
            continue;
        const JSValue self = JS_DupValue(instances->vm->js, instance->self);
        const JSValue reader = instance->reader;
        instance->reader = JS_UNDEFINED;
        JS_FreeValue(instances->vm->js, reader);
        vec_each (struct watched_slot, slot, &instance->watched.slots)
            watch_offer(instances->vm->engine->watch, slot, JS_UNINITIALIZED);
        JS_FreeValue(instances->vm->js, self);
    }
    instances->live.count = 0;
    watch_begin(instances->vm->engine->watch);
    watch_record(instances->vm->engine->watch, (struct blame){ 0 });
}

static bool is_fallback(struct instances *instances, const struct instance *instance,
                        struct span fallback, JSValueConst value)
{
    if (!fallback.end)
        return false;
    SCOPED struct buf written = { 0 };
    SCOPED struct buf given = { 0 };
    script_quote(instance->script, fallback, &written);
    preview_value(instances->vm->engine->inspector, value, &given);
    return str_equal(buf_text(&written), buf_text(&given));
}

/* What was passed is known only by the parameters, up to the first that is taken apart. */
static uint32_t arguments_of(struct instances *instances, struct instance *instance)
{
    struct vm *vm = instances->vm;
    JSValue values[SHOWN_ARGUMENTS + MOST_MEMBERS];
    size_t count = 0;
    size_t shown = 0;
    bool is_cut = false;
    vec_each (const struct parameter, parameter, &instance->scope->parameters) {
        SCOPED_VALUE(vm->js, value, instance_read(instances, instance, parameter->binding));
        is_cut = JS_IsUninitialized(value) || count == SHOWN_ARGUMENTS;
        struct members rest;
        inspect_members(vm->engine->inspector, parameter->is_rest ? value : JS_UNDEFINED,
                        SHOWN_ARGUMENTS * 2, &rest);
        for (size_t i = 0; i < rest.count; i++)
            values[count++] = JS_DupValue(vm->js, rest.items[i].value);
        if (!parameter->is_rest && !is_cut)
            values[count++] = JS_DupValue(vm->js, value);
        if (is_cut || !is_fallback(instances, instance, parameter->default_value, value))
            shown = count;
        is_cut |= rest.total > rest.count;
        members_free(vm->js, &rest);
        if (is_cut)
            break;
    }
    struct buf text = { 0 };
    preview_arguments(vm->engine->inspector, (int)shown, values, &text);
    is_cut |= instance->scope->reads_arguments;
    if (is_cut && !str_ends(buf_text(&text), "…"))
        buf_puts(&text, text.length ? ", …" : "…");
    const uint32_t id = writer_take_name(vm->writer, &text);
    while (count)
        JS_FreeValue(vm->js, values[--count]);
    return id;
}

static struct container describe(struct instances *instances, struct instance *instance)
{
    const struct script *script = instance->script;
    const struct scope *scope = instance->scope;
    struct container container = {
        .kind = index_of(instance) ? CONTAINER_BLOCK : CONTAINER_TOP,
        .parent = instance_container(instance->parent),
        .source = script->source,
        .line = place_line((struct place){ script, scope->start }),
    };
    if (container.kind == CONTAINER_TOP || scope->function != index_of(instance))
        return container;
    const struct place inside = { script, scope->body };
    const struct function *function = place_function(inside);
    struct buf name = { 0 };
    place_function_name(inside, &name);
    container.kind = CONTAINER_CALL;
    container.name = writer_take_name(instances->vm->writer, &name);
    if (!container.name)
        container.code =
            script_gist(instances->vm, script, (struct span){ function->start, function->end });
    container.arguments = arguments_of(instances, instance);
    return container;
}

/* The arguments are read before the container has an id, so its slots are named afterwards. */
static void add_slots(struct instances *instances, struct instance *instance)
{
    const char *text = script_text(instance->script);
    struct watched *watched = &instance->watched;
    vec_each (const uint32_t, id, &instance->scope->listed) {
        const struct span name = instance_binding(instance, *id)->name;
        const JSValue key =
            JS_NewStringLen(instances->vm->js, text + name.start, name.end - name.start);
        vm_push(instances->vm, &watched->slots,
                (struct watched_slot){ .member = { MEMBER_PROPERTY, key, JS_UNINITIALIZED } });
    }
    const struct container container = describe(instances, instance);
    watched->id = writer_container(instances->vm->writer, &container);
    for (size_t i = 0; i < watched->slots.count; i++)
        name_slot_if_due(instances, instance, i);
}

JSValue instance_new(struct instances *instances, uint32_t scope, JSValueConst outer,
                     JSValueConst reader)
{
    JSContext *js = instances->vm->js;
    struct known_scope *known = &instances->scopes.items[scope];
    const struct script *script = known->script;
    const bool is_top = scope == script->first_scope;
    const JSValue self = JS_NewObjectProtoClass(js, JS_NULL, instances->class);
    if (JS_IsException(self))
        return self;
    if (is_top && script->kind != SCRIPT_MODULE && script->kind != SCRIPT_COMMONJS)
        outer = instances->globals;
    struct instance *instance =
        vm_new(instances->vm, struct instance, .watched.object = JS_UNDEFINED, .script = script,
               .scope = &script->outline.scopes.all.items[scope - script->first_scope],
               .self = self, .reader = JS_DupValue(js, reader), .outer = JS_DupValue(js, outer),
               .parent = instance_in(instances, outer));
    add_slots(instances, instance);
    JS_SetOpaque(self, instance);
    while (instances->by_container.count < instance->watched.id)
        vm_push(instances->vm, &instances->by_container, NULL);
    vm_push(instances->vm, &instances->by_container, instance);
    vm_push(instances->vm, &instances->live, instance->watched.id);
    if (!known->first)
        known->first = instance->watched.id;
    if (is_top && script->kind != SCRIPT_HANDLER)
        vm_push(instances->vm, &instances->tops, JS_DupValue(js, self));
    if (is_top && script->kind == SCRIPT_CLASSIC)
        instances->globals = self;
    return self;
}

static void finalize(JSRuntime *runtime, JSValue object)
{
    struct instance *instance = JS_GetOpaque(object, JS_GetClassID(object));
    const struct instances *instances = JS_GetRuntimeOpaque(runtime);
    instances->by_container.items[instance->watched.id] = NULL;
    watched_free(runtime, &instance->watched);
    JS_FreeValueRT(runtime, instance->reader);
    JS_FreeValueRT(runtime, instance->outer);
    arena_release(instance);
}

static void mark(JSRuntime *runtime, JSValueConst object, JS_MarkFunc *mark_value)
{
    const struct instance *instance = JS_GetOpaque(object, JS_GetClassID(object));
    if (!instance)
        return;
    watched_mark(runtime, &instance->watched, mark_value);
    JS_MarkValue(runtime, instance->reader, mark_value);
    JS_MarkValue(runtime, instance->outer, mark_value);
}

struct instances *instances_new(struct vm *vm)
{
    static const JSClassDef class = { "Scope", .finalizer = finalize, .gc_mark = mark };
    struct instances *instances = vm_new(vm, struct instances, .vm = vm, .globals = JS_UNDEFINED);
    JS_SetRuntimeOpaque(vm->runtime, instances);
    JS_NewClass(vm->runtime, JS_NewClassID(&instances->class), &class);
    return instances;
}
