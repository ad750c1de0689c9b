#include "source/outline_values.h"

#include "source/makers.h"

#include <string.h>

static const char mutators[] =
    "push pop shift unshift splice sort reverse fill set add delete clear";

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

void values_open_arrow(struct walk *walk)
{
    const TSNode body = vec_last(&walk->path)->node;
    struct scope *scope = scope_to_open(walk, body);
    if (scope) {
        open_at(walk, scope, span_of(body).start, MARK_ARROW_SCOPE);
        vec_push(&walk->closing, (struct mark){ .kind = MARK_BLOCK_CLOSE });
    }
}

static uint32_t listed_binding(const struct walk *walk, TSNode node)
{
    const struct scopes *scopes = &walk->outline->scopes;
    if (syntax_kind(node) != NODE_IDENTIFIER && !syntax_reads(node, walk->text, "this"))
        return 0;
    const uint32_t id = scopes_resolve(scopes, walk->text, span_of(node));
    return scopes->bindings.items[id].index ? id : 0;
}

/* A key that is written out, or is a variable. Any other has neither a name nor a binding. */
static struct access_key key_of(const struct walk *walk, TSNode index)
{
    const struct span span = span_of(index);
    if (syntax_kind(index) == NODE_STRING)
        return (struct access_key){ .name = { span.start + 1, span.end - 1 } };
    if (syntax_is(index, "number"))
        return (struct access_key){ .name = span };
    return (struct access_key){ .binding = listed_binding(walk, index) };
}

static bool calls_method(const struct walk *walk, TSNode call, const char *names)
{
    return syntax_kind(call) == NODE_CALL &&
           syntax_is_listed(syntax_field(syntax_field(call, "function"), "property"), walk->text,
                            names);
}

/* Takes the last key off an expression. False when it ends in none that can be followed. */
static bool take_key(const struct walk *walk, TSNode *node, struct access_key *key)
{
    TSNode member = *node;
    if (calls_method(walk, *node, "get has")) {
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

/* Adds an access to a site, if the expression is one that can be followed without running it. */
static void add_access(struct walk *walk, uint32_t site, TSNode node, bool of_contents)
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

static void probe_write(struct walk *walk, TSNode target, enum write_kind kind)
{
    const struct level *level = vec_last(&walk->path);
    const uint32_t site = walk_add_site(walk, level->node, false);
    walk->outline->sites.items[site].write = kind;
    add_access(walk, site, target, kind == WRITE_CONTENTS);
    walk_surround(walk, MARK_WRITTEN_OPEN, MARK_WRITTEN_CLOSE, site);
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
    size_t up = 1;
    while (walk_ancestor(walk, up)->kind == NODE_MEMBER ||
           walk_ancestor(walk, up)->kind == NODE_SUBSCRIPT)
        up++;
    if (walk_ancestor(walk, up)->kind == NODE_NEW ||
        syntax_kind(syntax_field(call, "arguments")) != NODE_ARGUMENTS ||
        syntax_kind(callee) == NODE_IMPORT)
        return false;
    return !goes_on || ts_node_is_null(callee) ||
           (ts_node_is_null(syntax_field(call, "optional_chain")) &&
            !makers_may_be_optional(callee, walk->text));
}

static void enter_call(struct walk *walk, TSNode call)
{
    const TSNode callee = syntax_field(call, "function");
    const enum node_kind parent = walk_ancestor(walk, 1)->kind;
    if (!can_wrap_call(walk, call) ||
        syntax_reads(syntax_field(callee, "object"), walk->text, "console"))
        return;
    if (calls_method(walk, call, mutators))
        probe_write(walk, syntax_field(callee, "object"), WRITE_CONTENTS);
    if (!walk->has_promises)
        return;
    const uint32_t site = walk_add_site(walk, call, false);
    walk->outline->sites.items[site].is_returned = parent == NODE_RETURN || parent == NODE_ARROW;
    walk->outline->sites.items[site].is_new = syntax_kind(call) == NODE_NEW;
    walk_surround(walk, MARK_RESULT_OPEN, MARK_OPERAND_CLOSE, site);
}

/* Only where the probe cannot take away the name that a function gets from its place. */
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
    if (is_literal || (named->kind == BINDING_FUNCTION && named->scope && !named->assignments))
        walk_surround(walk, MARK_CLOSURE_OPEN, MARK_CALL_CLOSE, 0);
}

static bool is_skippable(const struct walk *walk, TSNode parent, TSNode child)
{
    if (syntax_is(parent, "ternary_expression"))
        return !ts_node_eq(child, syntax_field(parent, "condition"));
    return syntax_is_listed(syntax_field(parent, "operator"), walk->text,
                            "&& || ?? &&= ||= ?\?=") &&
           ts_node_eq(child, syntax_field(parent, "right"));
}

/* Whether the node being entered is sure to be evaluated as soon as its statement begins. */
static bool runs_with_statement(const struct walk *walk, const struct site *statement)
{
    const struct level *level = vec_last(&walk->path);
    if (statement->function != level->function || statement->opened_loop ||
        span_of(level->node).start >= statement->end || walk->await_end > statement->offset)
        return false;
    for (; level > walk->path.items && span_of(level[-1].node).start >= statement->offset;
         level--) {
        if (is_skippable(walk, level[-1].node, level->node))
            return false;
    }
    return true;
}

/* From a name, goes up to the whole of the access that starts with it. */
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
        if (of_contents || (is_called && !calls_method(walk, above, "get has")))
            break;
        up += 1 + is_called;
        node = is_called ? above : member;
    }
    const struct level *parent = walk_ancestor(walk, up + 1);
    const struct span whole = span_of(parent->node);
    /* An update uses at once what it has read, unless an await comes between. */
    const bool is_prompt_update =
        parent->kind == NODE_UPDATE &&
        !memmem(walk->text + whole.start, whole.end - whole.start, "await", strlen("await"));
    const bool is_target =
        (parent->kind == NODE_ASSIGNMENT || parent->kind == NODE_DECLARATOR || is_prompt_update) &&
        ts_node_eq(syntax_operand(parent->node), node);
    if (!is_target && runs_with_statement(walk, &walk->outline->sites.items[walk->statement]))
        add_access(walk, walk->statement, node, of_contents);
}

static bool is_followed_call(const struct walk *walk, const struct level *level)
{
    const struct function *function = &walk->outline->functions.items[level->function];
    return function->is_async && !function->is_generator && walk->outline->sites.count;
}

void values_enter(struct walk *walk)
{
    const struct level *level = vec_last(&walk->path);
    const TSNode node = level->node;
    if (!has_values(walk) || !ts_node_is_named(node))
        return;
    if (level->kind == NODE_ASSIGNMENT)
        probe_write(walk, syntax_operand(node),
                    uses_own_target(walk, node) ? WRITE_UPDATES : WRITE_REPLACES);
    else if (level->kind == NODE_UPDATE ||
             (level->kind == NODE_OTHER && syntax_has_token(node, "delete")))
        probe_write(walk, syntax_operand(node), WRITE_UPDATES);
    else if (level->kind == NODE_CALL || level->kind == NODE_NEW)
        enter_call(walk, node);
    else if (level->kind == NODE_ARROW || level->kind == NODE_FUNCTION ||
             level->kind == NODE_IDENTIFIER)
        tag_function(walk, level);
    if (is_followed_call(walk, level) && listed_binding(walk, node))
        note_read(walk);
}

void values_leave(struct walk *walk)
{
    const struct level *level = vec_last(&walk->path);
    if (level->kind == NODE_AWAIT)
        walk->await_end = walk->token_end;
    if (!has_values(walk) || level->kind != NODE_DECLARATOR)
        return;
    const uint32_t site = walk_add_site(walk, level->node, false);
    walk->outline->sites.items[site].write = WRITE_DECLARES;
    add_access(walk, site, syntax_field(level->node, "name"), false);
    walk_mark(walk, walk->token_end, MARK_DECLARED, site);
}
