#include "engine/values/values.h"

#include "engine/jobs/jobs.h"
#include "engine/jobs/steps.h"
#include "engine/values/calls.h"
#include "engine/vm/budget.h"
#include "engine/vm/stack.h"

#include <string.h>

/* docs/values.md states these. */
enum {
    LARGEST_FILE = 100 * 1000,
    FOLLOWED_STEPS = 20000,
    MOST_WORK = 2000000,
};

struct values {
    size_t work;
    bool looking;
    bool has_let_go;
    bool is_stale;  /* code has run since the last look that has no step and no frame */
    uint32_t frame; /* at the last look, with the depth of the stack then */
    size_t depth;
    JSValue resting; /* the callback's own variables, which are shown even after it has ended */
};

static void give_up(struct engine *engine)
{
    engine->follows_values = false;
    loop_emit_aside(engine->loop, (struct event){ .kind = EVENT_NOTE, .rule = RULE_VALUES_END });
}

bool values_admit(struct engine *engine, const struct script *script)
{
    if (engine->follows_values && script->size > LARGEST_FILE)
        engine_note(engine, RULE_NO_VALUES, script->file->name);
    return engine->follows_values && script->size <= LARGEST_FILE;
}

void values_charge(struct engine *engine, size_t work)
{
    struct values *values = engine->values;
    values->work += work;
    if (engine->follows_values && !values->looking &&
        (values->work > MOST_WORK || engine->loop->steps > FOLLOWED_STEPS ||
         budget_memory_is_tight()))
        give_up(engine);
}

/* Between scopes no reader is at work, so this is where values can be let go of. */
bool values_want_scope(struct engine *engine, uint32_t scope)
{
    values_charge(engine, 0);
    if (!engine->follows_values && !engine->values->has_let_go) {
        engine->values->has_let_go = true;
        instances_empty(engine);
    }
    return engine->follows_values && instances_want(engine, scope);
}

static void begin_look(struct engine *engine)
{
    engine->values->looking = true;
    instances_offer(engine);
    values_charge(engine, watch_objects(engine));
}

static void end_look(struct engine *engine, struct blame blame, uint32_t frame)
{
    struct values *values = engine->values;
    watch_record(engine, blame);
    instances_release(engine);
    values->looking = false;
    values->is_stale = false;
    values->frame = frame;
    values->depth = stack_depth(engine);
}

/* What has changed unannounced is the last statement's doing, unless its call has since returned.
 */
static uint32_t last_doer(const struct engine *engine, const struct event *step)
{
    const struct values *values = engine->values;
    const size_t depth = step->kind == EVENT_END ? 1 : stack_depth(engine);
    return values->is_stale || depth < values->depth ? 0 : values->frame;
}

void values_before_step(void *context, const struct event *step)
{
    struct engine *engine = context;
    struct values *values = engine->values;
    if (!engine->follows_values || values->looking)
        return;
    if (step->kind == EVENT_BEGIN) {
        values->frame = 0;
        return;
    }
    /* A run that is stopped may have no time, memory or stack left to read with. */
    if (step->kind == EVENT_FINISH && rule_stops_run(step->rule) && step->rule != RULE_KEPT_ALIVE &&
        step->rule != RULE_NOT_MODELLED)
        return;
    if (step->kind == EVENT_START || (step->kind == EVENT_LOOP && !engine->loop->depth))
        return;
    values->is_stale |= step->kind != EVENT_FINISH && step->value;
    begin_look(engine);
    end_look(engine, (struct blame){ .frame = last_doer(engine, step) },
             step->kind == EVENT_STATEMENT && step->rule != RULE_RETURNS ? step->frame : 0);
    calls_look(engine, step->kind == EVENT_END);
}

static JSValue value_of_key(struct engine *engine, struct instance *instance,
                            const struct access_key *key)
{
    const char *text = script_text(instance->script);
    if (key->binding)
        return instance_read(engine, instance, key->binding);
    return JS_NewStringLen(engine->js, text + key->name.start, key->name.end - key->name.start);
}

/* The slot that an access leads to, leaving off its last `spared` keys. NULL if none is watched. */
static struct watched_slot *slot_of(struct engine *engine, struct instance *instance,
                                    const struct access *access, size_t spared)
{
    struct watched_slot *slot = instance_slot(instance, access->binding);
    for (size_t i = access->key_count; slot && i > spared; i--) {
        const JSValue key = value_of_key(engine, instance, &access->keys[i - 1]);
        slot = watch_member(engine, slot, key);
        JS_FreeValue(engine->js, key);
    }
    return slot;
}

static bool can_change_meanwhile(const struct instance *instance, const struct access *access)
{
    const struct binding *binding = instance_binding(instance, access->binding);
    return access->key_count || access->of_contents ||
           (!binding_is_fixed(binding) && (binding->is_captured || binding->is_open));
}

static void note_reads(struct engine *engine, uint32_t site, struct instance *instance)
{
    const struct access *accesses = instance->script->outline.accesses.items;
    for (uint32_t next = site_in_outline(engine, site)->access; next;) {
        const struct access *access = &accesses[next - 1];
        const struct watched_slot *slot =
            can_change_meanwhile(instance, access) ? slot_of(engine, instance, access, 0) : NULL;
        if (slot)
            calls_read(engine, instance, slot->id, access->of_contents);
        next = access->previous;
    }
}

void values_statement(struct engine *engine, uint32_t site, struct instance *instance, bool is_step)
{
    struct values *values = engine->values;
    values->is_stale |= !is_step;
    if (instance && stack_depth(engine) == 1) {
        const JSValue old = values->resting;
        values->resting = JS_DupValue(engine->js, instance->self);
        JS_FreeValue(engine->js, old);
    }
    if (instance && is_step)
        note_reads(engine, site, instance);
    calls_statement(engine);
}

/* A write that has left its target as it was counts only if it gave it that very value. */
static struct blame blame_for_write(struct engine *engine, const struct site *write,
                                    struct instance *instance, JSValueConst result)
{
    static const enum change changes[] = {
        [WRITE_DECLARES] = CHANGE_DECLARED,
        [WRITE_REPLACES] = CHANGE_SET,
        [WRITE_UPDATES] = CHANGE_UPDATED,
        [WRITE_CONTENTS] = CHANGE_FILLED,
    };
    if (!write->access)
        return (struct blame){ 0 };
    const struct access *access = &instance->script->outline.accesses.items[write->access - 1];
    struct watched_slot *slot = slot_of(engine, instance, access, 0);
    const bool repeats = slot && write->write == WRITE_REPLACES && slot_has_value(slot) &&
                         JS_SameValue(engine->js, slot->member.value, result);
    const bool is_hit =
        slot && (write->write == WRITE_CONTENTS ? slot->differs_inside && !slot->differs
                                                : slot->differs || repeats);
    if (is_hit)
        return (struct blame){ .target = slot, .change = changes[write->write] };
    slot = access->key_count ? slot_of(engine, instance, access, 1) : NULL;
    const bool is_filled = slot && slot->differs_inside && !slot->differs;
    return (struct blame){ .target = is_filled ? slot : NULL, .change = CHANGE_FILLED };
}

void values_written(struct engine *engine, uint32_t site, struct instance *instance,
                    JSValueConst result)
{
    struct values *values = engine->values;
    const struct site *write = site_in_outline(engine, site);
    if (instance && write->write == WRITE_DECLARES)
        instance->declared_to = MAX(instance->declared_to, write->end);
    if (!instance || !steps_visit(engine, site)) {
        values->is_stale = true;
        return;
    }
    jobs_name_by_site(engine, site);
    const uint32_t frame = stack_tracked_at(engine, site);
    begin_look(engine);
    struct blame blame = blame_for_write(engine, write, instance, result);
    blame.target_frame = frame;
    blame.frame = values->is_stale ? 0 : frame;
    end_look(engine, blame, frame);
}

void values_init(struct engine *engine)
{
    engine->values = mem_alloc(sizeof(*engine->values));
    engine->values->resting = JS_UNDEFINED;
    engine->follows_values = engine->writer->detailed;
}
