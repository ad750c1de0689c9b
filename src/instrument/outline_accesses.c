/*
 * Finds what a statement reads and writes, so that a run can show a value going stale over an
 * await. `total += prices[id]` reads the variable `prices` with the key `id`, and writes `total`.
 */
#include "instrument/outline_walk.h"

enum {
    DEEPEST_READ = 40 /* nodes below its statement */
};

static uint32_t listed_binding(const struct walk *walk, TSNode node)
{
    const struct scopes *scopes = &walk->outline->scopes;
    if (syntax_kind(node) != NODE_IDENTIFIER && !syntax_reads(node, walk->text, "this"))
        return 0;
    const uint32_t id = scopes_resolve(scopes, walk->text, span_of(node));
    return scopes->bindings.items[id].index ? id : 0;
}

/* Only a literal or a variable can be followed. Any other key has no name and no binding. */
static struct access_key key_of(const struct walk *walk, TSNode index)
{
    const struct span span = span_of(index);
    if (syntax_kind(index) == NODE_STRING)
        return (struct access_key){ .name = { span.start + 1, span.end - 1 } };
    if (syntax_is(index, "number"))
        return (struct access_key){ .name = span };
    return (struct access_key){ .binding = listed_binding(walk, index) };
}

bool accesses_calls_method(const struct walk *walk, TSNode call, const char *names)
{
    return syntax_kind(call) == NODE_CALL &&
           syntax_is_listed(syntax_field(syntax_field(call, "function"), "property"), walk->text,
                            names);
}

/* Splits `a.b.c` into `a.b` and the key `c`. False if there is no key that can be followed. */
static bool take_key(const struct walk *walk, TSNode *node, struct access_key *key)
{
    TSNode member = *node;
    if (accesses_calls_method(walk, *node, "get has set")) {
        *key = key_of(walk, syntax_operand(syntax_field(*node, "arguments")));
        member = syntax_field(*node, "function");
    } else if (syntax_kind(*node) == NODE_SUBSCRIPT) {
        *key = key_of(walk, syntax_field(*node, "index"));
    } else if (syntax_kind(*node) == NODE_MEMBER) {
        *key = (struct access_key){ .name = span_of(syntax_field(*node, "property")) };
    } else {
        return false;
    }
    *node = syntax_field(member, "object");
    return key->binding || key->name.end;
}

void accesses_add(struct walk *walk, uint32_t site, TSNode node, bool of_contents)
{
    struct site *at = &walk->outline->sites.items[site];
    struct access access = { .of_contents = of_contents, .previous = at->access };
    while (!(access.binding = listed_binding(walk, node))) {
        if (access.key_count == MOST_KEYS || !take_key(walk, &node, &access.keys[access.key_count]))
            return;
        access.key_count++;
    }
    vec_push(&walk->outline->accesses, access);
    at->access = (uint32_t)walk->outline->accesses.count;
}

bool accesses_sets_key(const struct walk *walk, TSNode call)
{
    struct access_key key;
    return accesses_calls_method(walk, call, "set") && take_key(walk, &call, &key);
}

bool accesses_is_mutation(const struct walk *walk, TSNode call)
{
    return accesses_calls_method(
        walk, call, "push pop shift unshift splice sort reverse fill set add delete clear");
}

/* A read there may not happen, or is only printed, and so cannot go stale. */
static bool is_skippable_or_printed(const struct walk *walk, TSNode parent, TSNode child)
{
    const enum node_kind kind = syntax_kind(parent);
    if ((kind == NODE_CALL || kind == NODE_SUBSCRIPT) &&
        span_of(child).start > span_of(parent).start) {
        const TSNode head = syntax_operand(parent);
        return !ts_node_is_null(syntax_field(parent, "optional_chain")) ||
               syntax_may_be_optional_chain(head, walk->text) ||
               syntax_reads(syntax_field(head, "object"), walk->text, "console");
    }
    if (str_ends(ts_node_type(parent), "_pattern"))
        return true;
    if (syntax_is(parent, "ternary_expression"))
        return !ts_node_eq(child, syntax_field(parent, "condition"));
    return syntax_has_operator(parent, walk->text, "&& || ?? &&= ||= ?\?=") &&
           ts_node_eq(child, syntax_field(parent, "right"));
}

/* Whether the node being entered is sure to be evaluated as soon as its statement begins. */
static bool runs_with_statement(const struct walk *walk, const struct site *statement)
{
    const struct level *level = vec_last(&walk->path);
    if (statement->function != level->function || statement->opened_loop ||
        span_of(level->node).start >= statement->end || walk->await_end > statement->offset)
        return false;
    for (int depth = 0;
         level > walk->path.items && span_of(level[-1].node).start >= statement->offset; level--) {
        if (++depth > DEEPEST_READ || is_skippable_or_printed(walk, level[-1].node, level->node))
            return false;
    }
    return true;
}

/* Goes up from a name to the whole access, as from `state` to `state.items[0]`, and adds that. */
static void note_read(struct walk *walk)
{
    size_t up = 0;
    TSNode node = vec_last(&walk->path)->node;
    bool of_contents = false;
    while (ts_node_eq(syntax_field(walk_ancestor(walk, up + 1)->node, "object"), node)) {
        const TSNode member = walk_ancestor(walk, up + 1)->node;
        const TSNode above = walk_ancestor(walk, up + 2)->node;
        const bool is_called = ts_node_eq(syntax_field(above, "function"), member);
        of_contents = syntax_is_listed(syntax_field(member, "property"), walk->text, "length size");
        if (of_contents || (is_called && !accesses_calls_method(walk, above, "get has")))
            break;
        up += 1 + is_called;
        node = is_called ? above : member;
    }
    const struct level *parent = walk_ancestor(walk, up + 1);
    /* An update uses at once what it has read, unless an await comes between. */
    const bool is_prompt_update =
        parent->kind == NODE_UPDATE && !span_contains(walk->text, span_of(parent->node), "await");
    const bool is_target =
        (parent->kind == NODE_ASSIGNMENT || parent->kind == NODE_DECLARATOR || is_prompt_update) &&
        ts_node_eq(syntax_operand(parent->node), node);
    if (!is_target && runs_with_statement(walk, &walk->outline->sites.items[walk->statement]))
        accesses_add(walk, walk->statement, node, of_contents);
}

/* Besides an async function, a getter reads for whoever calls it, as does a promise's executor. */
static bool has_reads_followed(const struct walk *walk)
{
    const struct level *level = vec_last(&walk->path);
    const struct function *function = &walk->outline->functions.items[level->function];
    if (function->is_generator || !level->function)
        return false;
    bool gives_result = false;
    for (size_t up = 0; up < DEEPEST_READ && walk_ancestor(walk, up)->function == level->function;
         up++)
        gives_result |= walk_gives_result(walk, up);
    return function->is_async || gives_result || walk_is_in_executor(walk);
}

void accesses_note_read(struct walk *walk)
{
    if (walk->outline->sites.count && walk->has_promises &&
        listed_binding(walk, vec_last(&walk->path)->node) && has_reads_followed(walk))
        note_read(walk);
}
