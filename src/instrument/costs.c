#include "instrument/costs.h"

static const char slow_math[] =
    "sin cos tan asin acos atan atan2 exp log log2 log10 pow cbrt hypot random";
/* Hot code calls these too often for a wrapper, and their cost does not go by size. */
static const char container_methods[] = "push get has";

static bool is_text(TSNode node)
{
    return syntax_is(node, "string") || syntax_kind(node) == NODE_TEMPLATE;
}

static bool is_joining(TSNode node, const char *text)
{
    return syntax_has_operator(node, text, "+ +=");
}

/* A chain such as `'<li>' + name + '</li>'` makes one string, so only its outermost `+` counts. */
static bool joins_text(TSNode node, const char *text)
{
    for (; is_joining(node, text); node = syntax_field(node, "left")) {
        if (is_text(syntax_field(node, "left")) || is_text(syntax_field(node, "right")))
            return true;
    }
    return false;
}

/* V8 makes no array for `[a, b] = [b, a]`. */
static bool is_destructured(TSNode parent)
{
    return syntax_is_one_of(syntax_operand(parent), "array_pattern object_pattern") &&
           syntax_kind(parent) != NODE_ARROW;
}

static bool allocates(TSNode node, TSNode parent, const char *text)
{
    switch (syntax_kind(node)) {
    case NODE_NEW:
        return true;
    case NODE_TEMPLATE:
        return syntax_kind(parent) != NODE_CALL && span_contains(text, span_of(node), "${");
    case NODE_UPDATE:
        return joins_text(node, text);
    case NODE_OTHER:
        if (syntax_is_one_of(node, "object array"))
            return !is_destructured(parent);
        return !(syntax_kind(parent) == NODE_OTHER && is_joining(parent, text)) &&
               joins_text(node, text);
    default:
        return false;
    }
}

bool cost_is_of_math(TSNode call, const char *text)
{
    return syntax_reads(syntax_field(syntax_field(call, "function"), "object"), text, "Math");
}

static uint32_t cost_of_call(TSNode call, const char *text)
{
    const TSNode callee = syntax_field(call, "function");
    const TSNode owner = syntax_field(callee, "object");
    const TSNode name = syntax_field(callee, "property");
    if (syntax_reads(owner, text, "Promise"))
        return ALLOCATION_COST;
    const char *slow = cost_is_of_math(call, text) ? slow_math : container_methods;
    return syntax_is_listed(name, text, slow) ? SLOW_CALL_COST : 0;
}

uint32_t cost_of_node(TSNode node, TSNode parent, const char *text)
{
    if (syntax_kind(node) == NODE_CALL)
        return cost_of_call(node, text);
    if (!allocates(node, parent, text))
        return 0;
    return syntax_kind(parent) == NODE_DECLARATOR ? TEMPORARY_COST : ALLOCATION_COST;
}

/* The body's first statement pays for a round. With an empty body, the round's own probe does. */
static bool pays_for_round(const struct outline *outline, const struct site *site)
{
    if (site->starts_round)
        return !outline->loops.items[site->loop].first_site;
    return site->is_first && site->loop;
}

uint32_t cost_of_site(const struct outline *outline, const struct site *site)
{
    const struct loop_shape *loop = &outline->loops.items[site->loop];
    if (site->loop && loop_is_plain(loop))
        return 0;
    const uint32_t round = pays_for_round(outline, site) ? ROUND_COST + loop->head_cost : 0;
    const uint32_t call = site->calls ? CALL_COST : 0;
    return round + call + site->extra_cost;
}

uint32_t cost_of_round(const struct loop_shape *loop)
{
    return loop->has_counting_loop ? COUNTING_ROUND_COST : ROUND_COST;
}
