/*
 * Finds the loops that busy-wait for the clock. Their rounds must move virtual time on, or they
 * would never end. A loop that only notes the time, or may finish before a deadline, must not.
 *
 *     while (Date.now() < end) {}                         waits
 *     while (jobs.length) jobs.pop().at = Date.now()      does not
 *
 * This is taint analysis by name, within one script. A name is tainted if its value, or the
 * condition under which it is set, mentions the clock or a tainted name. A loop waits if only
 * tainted names can end it.
 */
#include "instrument/outline_walk.h"

/* Each pass follows taint one more step backwards through the text. */
enum {
    MOST_PASSES = 8
};

static const char clock_names[] = "Date now hrtime uptime timeRemaining";

/* The value of `name` depends on the code in `from`. */
struct flow {
    struct span name;
    struct span from;
};

struct guard {
    struct span test;
    uint32_t end; /* of the statement that it governs */
};

struct search {
    const char *text;
    const struct outline *outline;
    VEC(struct span) names; /* every mention of one, in order */
    VEC(struct flow) flows;
    VEC(struct guard) guards; /* of the if statements round the walk's place */
    VEC(struct flow) exits;   /* `name` is a break, return or throw */
    struct map tainted;
};

static void add_flow(struct search *search, struct span name, struct span from)
{
    if (name.end > name.start)
        vec_push(&search->flows, (struct flow){ name, from });
}

/* The name that a node gives a value to. What a function returns goes by the function's name. */
static struct span receiver_of(const struct outline *outline, TSNode node, enum node_kind kind)
{
    switch (kind) {
    case NODE_DECLARATOR:
        return span_of(syntax_field(node, "name"));
    case NODE_ASSIGNMENT:
    case NODE_UPDATE:
        return span_of(syntax_last_name(syntax_operand(node)));
    case NODE_RETURN:
    case NODE_ARROW:
        return outline->functions.items[outline_function_at(outline, span_of(node).start)].name;
    default:
        return (struct span){ 0 };
    }
}

static void visit(struct search *search, TSNode node)
{
    const enum node_kind kind = syntax_kind(node);
    const struct span span = span_of(node);
    while (search->guards.count && vec_last(&search->guards)->end <= span.start)
        search->guards.count--;
    if (kind == NODE_IDENTIFIER || kind == NODE_PROPERTY)
        vec_push(&search->names, span);
    if (kind == NODE_IF)
        vec_push(&search->guards,
                 (struct guard){ span_of(syntax_field(node, "condition")), span.end });

    const struct span receiver = receiver_of(search->outline, node, kind);
    const struct span test =
        search->guards.count ? vec_last(&search->guards)->test : (struct span){ 0 };
    if (kind != NODE_ARROW || syntax_kind(syntax_field(node, "body")) != NODE_BLOCK)
        add_flow(search, receiver, span);
    add_flow(search, receiver, test);
    if (kind == NODE_JUMP || kind == NODE_RETURN)
        vec_push(&search->exits, (struct flow){ span, test });
}

static bool is_tainted(const struct search *search, struct span name)
{
    const char *text = search->text + name.start;
    const size_t bytes = name.end - name.start;
    return str_listed(clock_names, text, bytes) || map_get(&search->tainted, text, bytes);
}

static size_t names_before(const struct search *search, uint32_t offset)
{
    return vec_count_up_to(&search->names, struct span, end, offset);
}

static bool mentions_time(const struct search *search, struct span code)
{
    const size_t last = names_before(search, code.end);
    assert(last == 0 || search->names.items);
    for (size_t i = names_before(search, code.start); i < last; i++) {
        if (is_tainted(search, search->names.items[i]))
            return true;
    }
    return false;
}

/* Returns whether any name has become tainted. */
static bool follow_flows(struct search *search)
{
    const size_t before = search->tainted.count;
    vec_each (const struct flow, flow, &search->flows) {
        const struct span name = flow->name;
        if (!is_tainted(search, name) && mentions_time(search, flow->from))
            *map_at(&search->tainted, search->text + name.start, name.end - name.start) = 1;
    }
    return search->tainted.count > before;
}

/* `operator` is the one by which something besides the time could end the loop. */
static bool asks_only_time(const struct search *search, struct span test, const char *operator)
{
    return mentions_time(search, test) && !span_contains(search->text, test, operator);
}

static bool only_time_ends(const struct search *search, const struct loop_shape *loop)
{
    const size_t last = vec_count_up_to(&search->exits, struct flow, name.start, loop->whole.end);
    assert(last == 0 || search->exits.items);
    for (size_t i = vec_count_up_to(&search->exits, struct flow, name.start, loop->whole.start);
         loop->has_exit && i < last; i++) {
        const struct span test = search->exits.items[i].from;
        if (test.start < loop->whole.start || !asks_only_time(search, test, "||"))
            return false;
    }
    return loop->constant ? loop->has_exit : asks_only_time(search, loop->parts[PART_TEST], "&&");
}

void clock_waits_find(struct outline *outline, const char *text, const TSTree *tree)
{
    bool any_open_loop = false;
    for (size_t i = 1; i < outline->loops.count; i++)
        any_open_loop |= !outline->loops.items[i].over_items && outline->loops.items[i].calls;
    if (!any_open_loop)
        return;

    struct search search = { .text = text, .outline = outline };
    syntax_each (at, syntax_root(tree))
        visit(&search, at.node);
    for (int pass = 0; pass < MOST_PASSES && follow_flows(&search); pass++)
        continue;
    vec_each (struct loop_shape, loop, &outline->loops)
        loop->waits = !loop->over_items && only_time_ends(&search, loop);
    vec_free(&search.names);
    vec_free(&search.flows);
    vec_free(&search.guards);
    vec_free(&search.exits);
    map_free(&search.tainted);
}
