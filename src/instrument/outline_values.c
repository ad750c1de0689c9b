/*
 * The part of the walk that lets a run show variables. Each scope gets a probe at its start, and
 * each write gets one round it, such as `n = 1` or `list.push(x)`. It acts only if there are
 * scopes.
 */
#include "instrument/outline_walk.h"

static bool has_values(const struct walk *walk)
{
    return walk->outline->scopes.all.count > 0;
}

/* The scope whose body a node is, if that needs a probe and has none yet. */
static struct scope *scope_to_open(const struct walk *walk, TSNode body)
{
    const struct scopes *scopes = &walk->outline->scopes;
    const uint32_t start = span_of(body).start;
    if (!has_values(walk))
        return NULL;
    uint32_t index = syntax_kind(body) == NODE_PROGRAM ? 0 : scopes_at(scopes, start);
    while (index && scopes->all.items[index].body > start)
        index = scopes->all.items[index].parent;
    struct scope *scope = &scopes->all.items[index];
    const bool is_its_body = index ? scope->body == start : syntax_kind(body) == NODE_PROGRAM;
    const bool is_needed = scope->listed.count || scope->function == index;
    return is_its_body && is_needed && scope->opened == UINT32_MAX ? scope : NULL;
}

static void open_at(struct walk *walk, struct scope *scope, uint32_t offset, enum mark_kind kind)
{
    scope->opened = offset;
    walk_mark(walk, offset, kind, (uint32_t)(scope - walk->outline->scopes.all.items));
    scope->loop = vec_last(&walk->path)->loop;
}

void values_open_scope(struct walk *walk, TSNode body, uint32_t offset)
{
    struct scope *scope = scope_to_open(walk, body);
    if (scope)
        open_at(walk, scope, offset, MARK_SCOPE);
}

bool values_wrap_arrow(struct walk *walk)
{
    const bool has_scope = scope_to_open(walk, vec_last(&walk->path)->node) != NULL;
    if (has_scope)
        walk_surround(walk, MARK_ARROW_BLOCK, 0);
    return has_scope;
}

void values_open_arrow(struct walk *walk)
{
    const TSNode body = vec_last(&walk->path)->node;
    struct scope *scope = scope_to_open(walk, body);
    if (scope)
        open_at(walk, scope, span_of(body).start, MARK_ARROW_SCOPE);
}

/* No statement of a switch is sure to run, so its scope is made by a case that never matches. */
static void open_switch(struct walk *walk, TSNode node)
{
    const bool is_statement = syntax_is(node, "switch_statement");
    if (!is_statement && !syntax_is(node, "switch_body"))
        return;
    struct scope *scope = scope_to_open(walk, is_statement ? syntax_field(node, "body") : node);
    if (scope && is_statement)
        walk_surround(walk, MARK_SWITCH, (uint32_t)(scope - walk->outline->scopes.all.items));
    else if (scope)
        open_at(walk, scope, span_of(node).start + 1, MARK_CASE_SCOPE);
}

static void probe_write(struct walk *walk, TSNode target, enum change kind)
{
    const struct level *level = vec_last(&walk->path);
    const uint32_t site = walk_add_site(walk, level->node);
    walk->outline->sites.items[site].write = kind;
    accesses_add(walk, site, target, kind == CHANGE_FILLED);
    walk_surround(walk, MARK_WRITTEN, site);
}

static bool uses_own_target(const struct walk *walk, TSNode assignment)
{
    const struct span left = span_of(syntax_field(assignment, "left"));
    const struct span right = span_of(syntax_field(assignment, "right"));
    return memmem(walk->text + right.start, right.end - right.start, walk->text + left.start,
                  left.end - left.start);
}

static bool can_wrap_call(const struct walk *walk, TSNode call)
{
    const enum node_kind parent = walk_ancestor(walk, 1)->kind;
    const bool goes_on = parent == NODE_MEMBER || parent == NODE_SUBSCRIPT || parent == NODE_CALL;
    const TSNode callee = syntax_field(call, "function");
    if (walk_is_in_constructor(walk) ||
        syntax_kind(syntax_field(call, "arguments")) != NODE_ARGUMENTS ||
        syntax_kind(callee) == NODE_IMPORT)
        return false;
    return !goes_on || ts_node_is_null(callee) ||
           (ts_node_is_null(syntax_field(call, "optional_chain")) &&
            !syntax_may_be_optional_chain(callee, walk->text));
}

/* Whether a promise's executor stores its `resolve` or never uses it, and does not pass it on. */
static bool keeps_resolver(const struct walk *walk, TSNode call)
{
    const struct scopes *scopes = &walk->outline->scopes;
    const TSNode function = syntax_operand(syntax_field(call, "arguments"));
    if (!syntax_reads(syntax_field(call, "constructor"), walk->text, "Promise") ||
        !syntax_is_function(syntax_kind(function)))
        return false;
    const struct scope *scope = &scopes->all.items[scopes_at(scopes, span_of(function).start)];
    if (!scope->parameters.count)
        return true;
    const uint32_t resolver = scope->parameters.items[0].binding;
    uint32_t given_to = 0; /* the end of the outermost call that may schedule something */
    bool passes_on = false;
    syntax_each (at, syntax_field(function, "body")) {
        const struct span span = span_of(at.node);
        if (syntax_kind(at.node) == NODE_CALL && !accesses_is_mutation(walk, at.node))
            given_to = MAX(given_to, span.end);
        if (syntax_kind(at.node) != NODE_IDENTIFIER ||
            scopes_resolve(scopes, walk->text, span) != resolver)
            continue;
        if (span.start >= given_to)
            return true;
        passes_on = true;
    }
    return !passes_on && scope->parameters.count == 1;
}

static bool is_in_for_each(const struct walk *walk)
{
    size_t up = 1;
    while (up < walk->path.count && !syntax_is_function(walk_ancestor(walk, up)->kind))
        up++;
    return walk_ancestor(walk, up + 1)->kind == NODE_ARGUMENTS &&
           accesses_calls_method(walk, walk_ancestor(walk, up + 2)->node, "forEach");
}

static bool is_parameter(const struct walk *walk, TSNode name)
{
    const struct scopes *scopes = &walk->outline->scopes;
    const uint32_t id = syntax_kind(name) == NODE_IDENTIFIER
                            ? scopes_resolve(scopes, walk->text, span_of(name))
                            : 0;
    const struct scope *scope = &scopes->all.items[scopes->bindings.items[id].scope];
    for (size_t i = 0; id && i < scope->parameters.count; i++) {
        if (scope->parameters.items[i].binding == id)
            return true;
    }
    return false;
}

/* In `void f()` the call is no statement, and `f().catch(g)` has seen to its promise. */
static void note_unused_result(const struct walk *walk, TSNode call, struct site *site)
{
    const bool is_statement = walk_ancestor(walk, 1)->kind == NODE_EXPRESSION_STATEMENT;
    site->calls_parameter = is_parameter(walk, syntax_field(call, "function"));
    /* In `listeners.forEach((each) => each())`, nothing is meant to wait. */
    site->is_in_for_each =
        (is_statement || site->is_returned) && !site->calls_parameter && is_in_for_each(walk);
    site->is_unused = (is_statement || site->is_in_for_each) && !site->is_new &&
                      !accesses_calls_method(walk, call, "then catch finally postTask");
    site->drops_results =
        accesses_calls_method(walk, call, "forEach filter find findIndex some every") ||
        ((is_statement || site->is_awaited) && accesses_calls_method(walk, call, "map"));
    /* In a promise's executor, the callbacks settle that promise when the last is done. */
    if ((site->is_in_for_each || site->drops_results) && walk_is_in_executor(walk))
        site->is_unused = site->drops_results = false;
}

static void enter_call(struct walk *walk, TSNode call)
{
    const TSNode callee = syntax_field(call, "function");
    const enum node_kind parent = walk_ancestor(walk, 1)->kind;
    if (!can_wrap_call(walk, call) ||
        syntax_reads(syntax_field(callee, "object"), walk->text, "console"))
        return;
    if (accesses_sets_key(walk, call))
        probe_write(walk, call, CHANGE_SET);
    else if (accesses_is_mutation(walk, call))
        probe_write(walk, syntax_field(callee, "object"), CHANGE_FILLED);
    if (!walk->has_promises)
        return;
    const uint32_t site = walk_add_site(walk, call);
    struct site *at = &walk->outline->sites.items[site];
    at->is_returned = parent == NODE_RETURN || parent == NODE_ARROW;
    at->is_awaited = parent == NODE_AWAIT;
    at->is_new = syntax_kind(call) == NODE_NEW;
    at->keeps_resolver = keeps_resolver(walk, call);
    note_unused_result(walk, call, at);
    walk_surround(walk, MARK_RESULT, site);
}

/*
 * Only arguments and results are wrapped. In `const f = () => {}`, the function would lose its
 * name.
 */
static void tag_function(struct walk *walk, const struct level *level)
{
    const struct scopes *scopes = &walk->outline->scopes;
    const enum node_kind parent = walk_ancestor(walk, 1)->kind;
    const bool is_literal = level->kind == NODE_ARROW || level->kind == NODE_FUNCTION;
    const bool is_result = parent == NODE_RETURN || (parent == NODE_ARROW && is_literal);
    if (parent != NODE_ARGUMENTS && !is_result)
        return;
    const struct binding *named =
        &scopes->bindings
             .items[is_literal ? 0 : scopes_resolve(scopes, walk->text, span_of(level->node))];
    if (is_literal || (named->kind == BINDING_FUNCTION && named->scope))
        walk_surround(walk, MARK_CLOSURE, 0);
}

void values_enter(struct walk *walk)
{
    const struct level *level = vec_last(&walk->path);
    const TSNode node = level->node;
    if (!has_values(walk) || !ts_node_is_named(node))
        return;
    if (level->kind == NODE_ASSIGNMENT)
        probe_write(walk, syntax_operand(node),
                    uses_own_target(walk, node) ? CHANGE_UPDATED : CHANGE_SET);
    else if (level->kind == NODE_UPDATE ||
             (level->kind == NODE_OTHER && syntax_has_token(node, "delete")))
        probe_write(walk, syntax_operand(node), CHANGE_UPDATED);
    else if (level->kind == NODE_CALL || level->kind == NODE_NEW)
        enter_call(walk, node);
    else if (level->kind == NODE_ARROW || level->kind == NODE_FUNCTION ||
             level->kind == NODE_IDENTIFIER)
        tag_function(walk, level);
    else if (level->kind == NODE_OTHER)
        open_switch(walk, node);
    accesses_note_read(walk);
}

void values_leave(struct walk *walk)
{
    const struct level *level = vec_last(&walk->path);
    if (level->kind == NODE_AWAIT)
        walk->await_end = walk->token_end;
    if (!has_values(walk) || level->kind != NODE_DECLARATOR)
        return;
    const uint32_t site = walk_add_site(walk, level->node);
    walk->outline->sites.items[site].write = CHANGE_DECLARED;
    accesses_add(walk, site, syntax_field(level->node, "name"), false);
    walk_mark(walk, walk->token_end, MARK_DECLARED, site);
}
