/*
 * A site is a place in a script that has a probe. All the sites of a run share one numbering, and
 * a probe passes its number, as the 7 in `$ls0$s(7)`. Site 0 is nowhere.
 */
#include "engine/vm/vm.h"

#include "instrument/costs.h"

enum {
    SHOWN_VISITS = 24, /* after so many, a statement that has no visible effect is folded */
    SHOWN_PLAIN_ROUNDS = 4,
};

/* How many visits in one callback a site shows before the rest are folded. */
static uint32_t visits_shown_at(const struct outline *outline, const struct site *site)
{
    const struct loop_shape *loops = outline->loops.items;
    for (uint32_t loop = site->loop; loop; loop = loops[loop].parent) {
        if (loop_is_busy(&loops[loop]))
            return 0;
    }
    return site->loop && !loops[site->loop].calls ? SHOWN_PLAIN_ROUNDS : SHOWN_VISITS;
}

static enum rule difference_at(const struct site *site)
{
    if (site->is_with)
        return RULE_WITH;
    return site->evaluates ? RULE_EVAL : RULE_NONE;
}

void sites_register(struct vm *vm, const struct script *script)
{
    const struct outline *outline = &script->outline;
    vec_each (const struct site, site, &outline->sites) {
        const struct loop_shape *loop = &outline->loops.items[site->loop];
        const bool is_busy = loop_is_busy(&outline->loops.items[site->opened_loop]);
        vm_push(
            vm, &vm->sites.all,
            (struct probe_site){
                .script = script,
                .offset = site->offset,
                .end = site->end,
                .head_end = is_busy ? site->end : site->head_end,
                .rule = is_busy ? RULE_BUSY_LOOP : site->rule,
                .shown = visits_shown_at(outline, site),
                .position = { script->source, place_line((struct place){ script, site->offset }) },
                .function = site->function,
                .has_scope = outline->scopes.all.count > 0,
                .endless = !script->package && site->starts_round && loop_is_endless(loop),
                .spins = site->starts_round && loop->waits,
                .counts_spins = loop->counts,
                .cost = cost_of_site(outline, site),
                .difference = script->package ? RULE_NONE : difference_at(site),
                .counted = loop->counted || loop->counting,
                .takes = site->takes,
            });
    }
}

struct place place_of_site(const struct vm *vm, uint32_t site)
{
    return (struct place){ site_at(vm, site)->script, site_at(vm, site)->offset };
}

const struct site *site_in_outline(const struct vm *vm, uint32_t site)
{
    const struct script *script = site_at(vm, site)->script;
    return &script->outline.sites.items[site - script->first_site];
}

struct place place_of_position(const struct vm *vm, struct position line)
{
    vec_each (const struct probe_site, site, &vm->sites.all) {
        if (site->position.source == line.source && site->position.line == line.line)
            return (struct place){ site->script, site->offset };
    }
    return (struct place){ 0 };
}

TSNode site_node(const struct probe_site *site)
{
    if (!site->script || !site->script->tree)
        return (TSNode){ 0 };
    return ts_node_named_descendant_for_byte_range(ts_tree_root_node(site->script->tree),
                                                   site->offset, site->end);
}
