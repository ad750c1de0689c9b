#include "engine/repeats.h"

#include "engine/library.h"
#include "engine/scripts.h"
#include "engine/stack.h"
#include "source/repetition.h"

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

/* Code with no probes runs unseen, and some of the host's own work wakes the program only later. */
static bool may_be_surprised(const struct engine *engine)
{
    bool may = engine->noted[RULE_NO_PROBES] || engine->noted[RULE_EVAL];
    for (const char *const *name = engine->hooks->wakers; name && *name; name++)
        may |= library_is_loaded(engine, *name);
    return may;
}

void repeats_review(void *context, bool is_starved)
{
    struct engine *engine = context;
    struct place culprit = { 0 };
    if (engine->limits.steps_chosen || may_be_surprised(engine))
        return;
    for (size_t site = 1; site < engine->sites.count; site++) {
        const struct script *script = engine->sites.items[site].script;
        if (!has_run(engine, site) || script == culprit.script)
            continue;
        const struct repetition found = repetition_in(engine, script);
        if (!found.is_endless || (is_starved && found.sets_tasks))
            return;
        culprit = (struct place){ script, found.offset };
    }
    if (!culprit.script)
        return;
    engine->fault = stack_frame_at(engine, culprit);
    engine_stop(engine, is_starved ? RULE_STARVED : RULE_REPEATS, NULL);
}
