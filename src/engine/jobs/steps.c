#include "engine/jobs/steps.h"

enum {
    FINE_STEPS_UNTIL = 100000, /* so that they bring no long run much nearer to its limit */
};

static bool has_had_its_steps(struct vm *vm, struct probe_site *site)
{
    if (site->visited_in != vm->loop->callbacks)
        site->visits = 0;
    site->visited_in = vm->loop->callbacks;
    return site->visits >= site->shown;
}

static void emit(struct vm *vm, struct probe_site *site, enum rule rule, uint32_t frame)
{
    const uint32_t start = (uint32_t)site->script->start;
    site->visits++;
    loop_set_frame(vm->loop, frame);
    loop_emit_statement(vm->loop, (struct event){ .rule = rule,
                                                  .start = start + site->offset,
                                                  .end = start + site->head_end });
}

bool steps_visit(struct vm *vm, uint32_t site)
{
    struct probe_site *at = site_at(vm, site);
    if (has_had_its_steps(vm, at))
        return false;
    at->visits++;
    return true;
}

void steps_statement(struct vm *vm, const void *stack_address, struct instance *scope)
{
    struct loop *loop = vm->loop;
    const uint32_t number = vm->sites.current;
    struct probe_site *site = site_at(vm, number);
    if (site->visited_in != loop->callbacks)
        jobs_name_by_site(vm->engine->jobs, number);
    const bool deeper = stack_track(vm, stack_address, scope ? instance_container(scope) : 0);
    const bool had_effect = writer_own_events(vm->writer) != loop->position_at_step;
    const bool is_step =
        !has_had_its_steps(vm, site) || had_effect || deeper || site->rule == RULE_DEBUGGER;
    if (is_step)
        emit(vm, site, site->rule, stack_here(vm));
    else
        loop_fold_statements(loop, 1);
    /* Hot code has no scope, and the next step tells by its count that such code has run. */
    if (vm->follows_values && (scope || is_step))
        values_statement(vm->engine->values, number, scope, is_step);
    jobs_set_origin(vm->engine->jobs, number, loop->frame);
}

void steps_pass_over(struct vm *vm, const void *stack_address)
{
    jobs_name_by_site(vm->engine->jobs, vm->sites.current);
    stack_unwind_to(vm, stack_address);
    if (vm->loop->folded)
        return;
    jobs_before_event(vm->engine);
    loop_set_frame(vm->loop, stack_here(vm));
    jobs_set_origin(vm->engine->jobs, vm->sites.current, vm->loop->frame);
}

static bool shows(struct vm *vm, uint32_t site)
{
    return site && site_at(vm, site)->script->has_steps && !vm->writer->muted &&
           vm->loop->steps < FINE_STEPS_UNTIL && !has_had_its_steps(vm, site_at(vm, site));
}

/* The return of the callback itself is the step that ends it. */
void steps_return(struct vm *vm, uint32_t site, const void *stack_address)
{
    if (shows(vm, site) && stack_unwind_to(vm, stack_address) > 1)
        emit(vm, site_at(vm, site), RULE_RETURNS, stack_here(vm));
}

void steps_await(struct vm *vm, uint32_t site, uint32_t frame)
{
    if (shows(vm, site))
        emit(vm, site_at(vm, site), RULE_AWAITS, frame);
}

/* The current site is the last to have begun, which may be in a call that has since returned. */
static uint32_t site_around(struct vm *vm, struct place place)
{
    const struct outline *outline = &place.script->outline;
    const uint32_t function = outline_function_at(outline, place.offset);
    if (vm->sites.current && site_at(vm, vm->sites.current)->script == place.script &&
        site_in_outline(vm, vm->sites.current)->function == function)
        return vm->sites.current;
    for (uint32_t index = (uint32_t)outline->sites.count; index-- > 0;) {
        const struct site *site = &outline->sites.items[index];
        if (site->function == function && site->offset <= place.offset && place.offset < site->end)
            return place.script->first_site + index;
    }
    return 0;
}

void steps_forced(struct vm *vm, enum rule rule, uint32_t frame)
{
    const struct place place = stack_last_place(vm);
    const uint32_t site = place.script ? site_around(vm, place) : 0;
    if (shows(vm, site))
        emit(vm, site_at(vm, site), rule, frame);
}

void steps_link(struct vm *vm, struct place place, uint32_t frame)
{
    const struct then_call *link =
        place.script ? outline_then_call_at(&place.script->outline, place.offset) : NULL;
    const uint32_t site = link ? place.script->first_site + link->site : 0;
    if (frame && shows(vm, site))
        emit(vm, site_at(vm, site), RULE_CHAINED, frame);
}
