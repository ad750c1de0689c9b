/* The part of the walk that finds which probe pays for each node (instrument/costs.h). */
#include "instrument/costs.h"
#include "instrument/outline_walk.h"

void costs_begin_statement(struct walk *walk, uint32_t site)
{
    struct level *level = vec_last(&walk->path);
    struct outline *outline = walk->outline;
    uint32_t *first = level->loop ? &outline->loops.items[level->loop].first_site
                                  : &outline->functions.items[level->function].first_site;
    level->payer = (struct payer){ .site = site + 1 };
    outline->sites.items[site].is_first = !*first;
    *first = *first ? *first : site + 1;
}

/* An arm of `?:`, or the right side of `&&` and its like. */
static bool may_be_skipped(const struct walk *walk, const char *field)
{
    const TSNode parent = walk_ancestor(walk, 1)->node;
    if (str_equal(field, "right"))
        return syntax_has_operator(parent, walk->text, "&& || ?? &&= ||= ?\?=");
    return str_listed("consequence alternative", field, strlen(field)) &&
           syntax_is(parent, "ternary_expression");
}

static void add_to_payer(struct outline *outline, struct payer payer, uint32_t cost, bool calls)
{
    if (payer.loop) {
        outline->loops.items[payer.loop].head_cost += cost + (calls ? CALL_COST : 0U);
    } else if (payer.site) {
        outline->sites.items[payer.site - 1].extra_cost += cost;
        outline->sites.items[payer.site - 1].calls |= calls;
    }
}

void costs_enter_node(struct walk *walk, const char *field)
{
    struct level *level = vec_last(&walk->path);
    const struct level *parent = walk_ancestor(walk, 1);
    if ((parent->kind == NODE_FOR || parent->kind == NODE_WHILE) &&
        str_listed("condition increment", field, strlen(field)))
        level->payer = (struct payer){ .loop = parent->loop };
    level->payer.may_be_skipped |= may_be_skipped(walk, field);

    const uint32_t cost = cost_of_node(level->node, parent->node, walk->text);
    /* A call may be part of a chain such as `a?.push(b).c`, which brackets would break. */
    if (cost && level->payer.may_be_skipped && level->kind != NODE_CALL)
        walk_surround(walk, MARK_COST, cost);
    else
        add_to_payer(walk->outline, level->payer, cost,
                     level->kind == NODE_CALL && !cost_is_of_math(level->node, walk->text));
}
