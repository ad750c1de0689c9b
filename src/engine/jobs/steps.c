#include "engine/jobs/steps.h"

#include "engine/jobs/jobs.h"
#include "engine/values/values.h"
#include "engine/vm/scripts.h"
#include "engine/vm/stack.h"

enum {
    SHOWN_VISITS = 24, /* after so many, a statement that has no visible effect is folded */
    SHOWN_PLAIN_ROUNDS = 4,
    FINE_STEPS_UNTIL = 100000, /* so that they bring no long run much nearer to its limit */
};

uint32_t steps_shown_at(const struct outline *outline, const struct site *site)
{
    const struct loop_shape *loops = outline->loops.items;
    for (uint32_t loop = site->loop; loop; loop = loops[loop].parent) {
        if (loop_is_busy(&loops[loop]))
            return 0;
    }
    return site->loop && !loops[site->loop].calls ? SHOWN_PLAIN_ROUNDS : SHOWN_VISITS;
}

static bool is_worn_out(const struct engine *engine, struct probe_site *site)
{
    if (site->visited_in != engine->loop->callbacks)
        site->visits = 0;
    site->visited_in = engine->loop->callbacks;
    return site->visits >= site->shown;
}

static void emit(struct engine *engine, struct probe_site *site, enum rule rule, uint32_t frame)
{
    const uint32_t start = (uint32_t)site->script->start;
    site->visits++;
    loop_set_frame(engine->loop, frame);
    loop_emit_statement(engine->loop, (struct event){ .rule = rule,
                                                      .start = start + site->offset,
                                                      .end = start + site->head_end });
}

bool steps_visit(struct engine *engine, uint32_t site)
{
    struct probe_site *at = &engine->sites.items[site];
    if (is_worn_out(engine, at))
        return false;
    at->visits++;
    return true;
}

void steps_statement(struct engine *engine, const void *stack_address, struct instance *scope)
{
    struct loop *loop = engine->loop;
    struct probe_site *site = &engine->sites.items[engine->site];
    if (site->visited_in != loop->callbacks)
        jobs_name_by_site(engine, engine->site);
    const bool deeper = stack_track(engine, stack_address, scope ? instance_container(scope) : 0);
    const bool had_effect = engine->writer->position != loop->position_at_step;
    const bool is_step =
        !is_worn_out(engine, site) || had_effect || deeper || site->rule == RULE_DEBUGGER;
    if (is_step)
        emit(engine, site, site->rule, stack_here(engine));
    else
        loop_fold_statements(loop, 1);
    /* Hot code has no scope, and the next step tells by its count that such code has run. */
    if (engine->follows_values && (scope || is_step))
        values_statement(engine, engine->site, scope, is_step);
    jobs_set_actor(engine, engine->site, loop->frame);
}

void steps_pass_over(struct engine *engine, const void *stack_address)
{
    jobs_name_by_site(engine, engine->site);
    stack_unwind_to(engine, stack_address);
    if (engine->loop->folded)
        return;
    jobs_before_event(engine);
    loop_set_frame(engine->loop, stack_here(engine));
    jobs_set_actor(engine, engine->site, engine->loop->frame);
}

static bool shows(const struct engine *engine, uint32_t site)
{
    return site && engine->sites.items[site].script->has_steps && !engine->writer->muted &&
           engine->loop->steps < FINE_STEPS_UNTIL &&
           !is_worn_out(engine, &engine->sites.items[site]);
}

/* The return of the callback itself is the step that ends it. */
void steps_return(struct engine *engine, uint32_t site, const void *stack_address)
{
    if (shows(engine, site) && stack_unwind_to(engine, stack_address) > 1)
        emit(engine, &engine->sites.items[site], RULE_RETURNS, stack_here(engine));
}

void steps_await(struct engine *engine, uint32_t site, uint32_t frame)
{
    if (shows(engine, site))
        emit(engine, &engine->sites.items[site], RULE_AWAITS, frame);
}

/* The current site is the last to have begun, which may be in a call that has since returned. */
static uint32_t site_around(const struct engine *engine, struct place place)
{
    const struct outline *outline = &place.script->outline;
    const uint32_t function = outline_function_at(outline, place.offset);
    if (engine->site && engine->sites.items[engine->site].script == place.script &&
        site_in_outline(engine, engine->site)->function == function)
        return engine->site;
    for (uint32_t index = (uint32_t)outline->sites.count; index-- > 0;) {
        const struct site *site = &outline->sites.items[index];
        if (site->function == function && site->offset <= place.offset && place.offset < site->end)
            return place.script->first_site + index;
    }
    return 0;
}

void steps_forced(struct engine *engine, enum rule rule, uint32_t frame)
{
    const struct place place = stack_last_place(engine);
    const uint32_t site = place.script ? site_around(engine, place) : 0;
    if (shows(engine, site))
        emit(engine, &engine->sites.items[site], rule, frame);
}

void steps_link(struct engine *engine, struct place place, uint32_t frame)
{
    const struct then_call *link =
        place.script ? outline_then_call_at(&place.script->outline, place.offset) : NULL;
    const uint32_t site = link ? place.script->first_site + link->site : 0;
    if (frame && shows(engine, site))
        emit(engine, &engine->sites.items[site], RULE_CHAINED, frame);
}
