#include "engine/repeats.h"

#include "engine/vm/scripts.h"
#include "engine/vm/stack.h"
#include "instrument/repetition.h"

static bool has_run(const struct engine *engine, size_t site)
{
    return engine->sites.items[site].reached_in > engine->loop->watch.began;
}

static struct repetition repetition_in(const struct engine *engine, const struct script *script)
{
    bool *reached = mem_alloc(script->outline.sites.count * sizeof(*reached));
    for (size_t i = 0; i < script->outline.sites.count; i++)
        reached[i] = has_run(engine, script->first_site + i);
    const struct repetition found =
        script->package
            ? (struct repetition){ 0 }
            : repetition_find(&script->outline, script_text(script), script->tree, reached);
    free(reached);
    return found;
}

/* Code with no probes runs unseen. */
static bool may_be_surprised(struct engine *engine)
{
    return engine->noted[RULE_NO_PROBES] || engine->noted[RULE_EVAL] || engine->noted[RULE_WITH] ||
           (engine->hooks->may_wake && engine->hooks->may_wake(engine));
}

/* NULL if none has, or several have: one could change what another reads. */
static const struct script *only_script_to_run(const struct engine *engine)
{
    const struct script *script = NULL;
    for (size_t site = 1; site < engine->sites.count; site++) {
        if (!has_run(engine, site))
            continue;
        if (script && script != engine->sites.items[site].script)
            return NULL;
        script = engine->sites.items[site].script;
    }
    return script;
}

void repeats_review(void *context, bool is_starved)
{
    struct engine *engine = context;
    const struct script *script = only_script_to_run(engine);
    if (engine->loop->steps < engine->limits.steps_wanted || !script || may_be_surprised(engine))
        return;
    const struct repetition found = repetition_in(engine, script);
    if (!found.is_endless || (is_starved && found.sets_tasks))
        return;
    engine->fault = stack_frame_at(engine, (struct place){ script, found.offset });
    engine_stop(engine, is_starved ? RULE_STARVED : RULE_REPEATS, NULL);
}
