#include "engine/values/values.h"

/* docs/values.md states this. */
enum {
    LARGEST_FILE = 100 * 1000,
};

struct values {
    struct vm *vm;

    bool has_let_go;
    bool is_stale;  /* code has run since the last scan that has no step and no frame */
    uint32_t frame; /* at the last scan, with the depth of the stack then */
    size_t depth;
    JSValue
        callback_scope; /* the callback's own variables, which are shown even after it has ended */
};

bool values_admit(struct values *values, const struct script *script)
{
    if (values->vm->follows_values && script->size > LARGEST_FILE)
        report_note(values->vm, RULE_NO_VALUES, script->file->name);
    return values->vm->follows_values && script->size <= LARGEST_FILE;
}

/* Between scopes no reader is at work, so this is where values can be let go of. */
bool values_want_scope(struct values *values, uint32_t scope)
{
    budget_charge_reads(values->vm, 0);
    if (!values->vm->follows_values && !values->has_let_go) {
        values->has_let_go = true;
        instances_empty(values->vm->engine->instances);
    }
    return values->vm->follows_values && instances_want(values->vm->engine->instances, scope);
}

static void begin_scan(struct values *values)
{
    values->vm->is_scanning = true;
    instances_offer(values->vm->engine->instances);
    budget_charge_reads(values->vm, watch_objects(values->vm->engine->watch));
}

static void end_scan(struct values *values, struct blame blame, uint32_t frame)
{
    watch_record(values->vm->engine->watch, blame);
    instances_release(values->vm->engine->instances);
    values->vm->is_scanning = false;
    values->is_stale = false;
    values->frame = frame;
    values->depth = stack_depth(values->vm);
}

/* What has changed unannounced is the last statement's doing, unless its call has returned. */
static uint32_t last_writer(const struct values *values, const struct event *step)
{
    const size_t depth = step->kind == EVENT_END ? 1 : stack_depth(values->vm);
    return values->is_stale || depth < values->depth ? 0 : values->frame;
}

void values_before_step(struct values *values, const struct event *step)
{
    if (!values->vm->follows_values || values->vm->is_scanning)
        return;
    if (step->kind == EVENT_BEGIN) {
        values->frame = 0;
        return;
    }
    /* A run that is stopped may have no time, memory or stack left to read with. */
    if (step->kind == EVENT_FINISH && rule_stops_run(step->rule) && step->rule != RULE_KEPT_ALIVE &&
        step->rule != RULE_NOT_MODELLED)
        return;
    if (step->kind == EVENT_START || (step->kind == EVENT_LOOP && !values->vm->loop->depth))
        return;
    values->is_stale |= step->kind != EVENT_FINISH && step->value;
    begin_scan(values);
    end_scan(values, (struct blame){ .frame = last_writer(values, step) },
             step->kind == EVENT_STATEMENT && step->rule != RULE_RETURNS ? step->frame : 0);
    calls_scan(values->vm->engine->calls, step->kind == EVENT_END);
}

static JSValue value_of_key(struct values *values, struct instance *instance,
                            const struct access_key *key)
{
    const char *text = script_text(instance->script);
    if (key->binding)
        return instance_read(values->vm->engine->instances, instance, key->binding);
    return JS_NewStringLen(values->vm->js, text + key->name.start, key->name.end - key->name.start);
}

/* The slot that an access leads to, leaving off its last `spared` keys. NULL if none is watched. */
static struct watched_slot *slot_of(struct values *values, struct instance *instance,
                                    const struct access *access, size_t spared)
{
    struct watched_slot *slot = instance_slot(instance, access->binding);
    for (size_t i = access->key_count; slot && i > spared; i--) {
        SCOPED_VALUE(values->vm->js, key, value_of_key(values, instance, &access->keys[i - 1]));
        slot = watch_member(values->vm->engine->watch, slot, key);
    }
    return slot;
}

static bool can_change_meanwhile(const struct instance *instance, const struct access *access)
{
    const struct binding *binding = instance_binding(instance, access->binding);
    return access->key_count || access->of_contents ||
           (!binding_is_fixed(binding) && (binding->is_captured || binding->is_open));
}

static void note_reads(struct values *values, uint32_t site, struct instance *instance)
{
    const struct access *accesses = instance->script->outline.accesses.items;
    for (uint32_t next = site_in_outline(values->vm, site)->access; next;) {
        const struct access *access = &accesses[next - 1];
        const struct watched_slot *slot =
            can_change_meanwhile(instance, access) ? slot_of(values, instance, access, 0) : NULL;
        if (slot && slot->id)
            calls_read(values->vm->engine->calls, instance, slot->id, access->of_contents);
        next = access->previous;
    }
}

void values_statement(struct values *values, uint32_t site, struct instance *instance, bool is_step)
{
    values->is_stale |= !is_step;
    if (instance && stack_depth(values->vm) == 1) {
        const JSValue old = values->callback_scope;
        values->callback_scope = JS_DupValue(values->vm->js, instance->self);
        JS_FreeValue(values->vm->js, old);
    }
    if (instance && is_step && instance_function(instance))
        note_reads(values, site, instance);
    calls_statement(values->vm->engine->calls);
}

static bool holds(const struct values *values, const struct watched_slot *slot, JSValueConst value)
{
    return slot && slot_has_value(slot) && JS_SameValue(values->vm->js, slot->member.value, value);
}

/*
 * A write that has left its target as it was counts only if it gave it that very value, or is the
 * `set` of a map, which gives the map.
 */
static struct blame blame_for_write(struct values *values, const struct site *write,
                                    struct instance *instance, JSValueConst result)
{
    if (!write->access)
        return (struct blame){ 0 };
    const struct access *access = &instance->script->outline.accesses.items[write->access - 1];
    struct watched_slot *slot = slot_of(values, instance, access, 0);
    struct watched_slot *owner = access->key_count ? slot_of(values, instance, access, 1) : NULL;
    const bool repeats = write->write == CHANGE_SET && slot &&
                         (holds(values, slot, result) || holds(values, owner, result));
    const bool is_hit =
        slot && (write->write == CHANGE_FILLED ? slot->differs_inside && !slot->differs
                                               : slot->differs || repeats);
    if (is_hit)
        return (struct blame){ .target = slot, .change = write->write };
    const bool is_filled = owner && owner->differs_inside && !owner->differs;
    return (struct blame){ .target = is_filled ? owner : NULL, .change = CHANGE_FILLED };
}

void values_written(struct values *values, uint32_t site, struct instance *instance,
                    JSValueConst result, bool is_shown)
{
    const struct site *write = site_in_outline(values->vm, site);
    if (instance && write->write == CHANGE_DECLARED)
        instance->declared_to = MAX(instance->declared_to, write->end);
    if (!instance || !is_shown) {
        values->is_stale = true;
        return;
    }
    const uint32_t frame = stack_tracked_at(values->vm, site);
    begin_scan(values);
    struct blame blame = blame_for_write(values, write, instance, result);
    blame.target_frame = frame;
    blame.frame = values->is_stale ? 0 : frame;
    end_scan(values, blame, frame);
}

struct values *values_new(struct vm *vm)
{
    return vm_new(vm, struct values, .vm = vm, .callback_scope = JS_UNDEFINED);
}
