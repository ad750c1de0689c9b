#include "instrument/script_facts.h"

#include <string.h>

#define AMBIGUOUS UINT32_MAX

static uint32_t look_up(const struct script_facts *script, const struct map *map, TSNode name)
{
    const struct span span = span_of(name);
    return map_get(map, script->text + span.start, span.end - span.start);
}

static uint32_t *entry_for(const struct script_facts *script, struct map *map, TSNode name)
{
    const struct span span = span_of(name);
    return map_at(map, script->text + span.start, span.end - span.start);
}

bool facts_has(const struct script_facts *script, TSNode name, unsigned facts)
{
    return look_up(script, &script->facts, name) & facts;
}

void facts_learn(struct script_facts *script, TSNode name, enum fact fact)
{
    script->has_learnt |= !facts_has(script, name, fact);
    *entry_for(script, &script->facts, name) |= fact;
}

uint32_t facts_function_of(const struct script_facts *script, TSNode node)
{
    if (syntax_is_function(syntax_kind(node)))
        return span_of(node).start + 1;
    const uint32_t bound =
        syntax_kind(node) == NODE_IDENTIFIER ? look_up(script, &script->bindings, node) : 0;
    return bound == AMBIGUOUS ? 0 : bound;
}

bool facts_is_built_in(const struct script_facts *script, TSNode node, const char *names)
{
    return syntax_is_listed(node, script->text, names) && !look_up(script, &script->bindings, node);
}

TSNode facts_callee_of(const struct script_facts *script, TSNode call)
{
    const TSNode callee = syntax_field(call, "function");
    const bool is_of_window = facts_is_built_in(script, syntax_field(callee, "object"), "window");
    return is_of_window ? syntax_field(callee, "property") : callee;
}

static bool note_binding(void *context, TSNode node, const TSTreeCursor *cursor)
{
    struct script_facts *script = context;
    if (syntax_kind(node) != NODE_IDENTIFIER)
        return true;
    TSTreeCursor above = ts_tree_cursor_copy(cursor);
    const char *field = ts_tree_cursor_current_field_name(cursor);
    const TSNode parent =
        ts_tree_cursor_goto_parent(&above) ? ts_tree_cursor_current_node(&above) : (TSNode){ 0 };
    ts_tree_cursor_delete(&above);
    const bool is_read =
        syntax_is_one_of(parent, "arguments binary_expression") ||
        (field && str_listed("function constructor object right", field, strlen(field)));
    if (is_read)
        return true;
    const TSNode value =
        syntax_kind(parent) == NODE_DECLARATOR ? syntax_field(parent, "value") : parent;
    const bool names_function =
        field && str_equal(field, "name") && syntax_is_function(syntax_kind(value));
    uint32_t *bound = entry_for(script, &script->bindings, node);
    *bound = names_function && !*bound ? span_of(value).start + 1 : AMBIGUOUS;
    return true;
}

static void note_ticker(struct script_facts *script, TSNode call)
{
    if (!facts_is_built_in(script, facts_callee_of(script, call), "setInterval"))
        return;
    const uint32_t function =
        facts_function_of(script, syntax_operand(syntax_field(call, "arguments")));
    if (function)
        vec_push(&script->tickers, function - 1);
}

static bool note_facts(void *context, TSNode node, const TSTreeCursor *cursor)
{
    (void)cursor;
    struct script_facts *script = context;
    const bool is_const = syntax_is(node, "lexical_declaration") && syntax_has_token(node, "const");
    for (uint32_t i = 0; is_const && i < ts_node_named_child_count(node); i++)
        facts_learn(script, syntax_field(ts_node_named_child(node, i), "name"), FACT_CONSTANT);
    if (syntax_kind(node) == NODE_DECLARATOR)
        facts_learn(script, syntax_field(node, "name"), FACT_DECLARED);
    if (syntax_kind(node) == NODE_PAIR && syntax_is(syntax_field(node, "value"), "number"))
        facts_learn(script, syntax_field(node, "key"), FACT_SETTING);
    if (syntax_kind(node) == NODE_CALL)
        note_ticker(script, node);
    script->has_big_integers |=
        syntax_reads(node, script->text, "BigInt") ||
        (syntax_is(node, "number") && script->text[span_of(node).end - 1] == 'n');
    return true;
}

void facts_init(struct script_facts *script, const char *text, const TSTree *tree)
{
    *script = (struct script_facts){ .text = text };
    syntax_walk(tree, &(struct visitor){ note_binding, NULL, script });
    syntax_walk(tree, &(struct visitor){ note_facts, NULL, script });
}

void facts_note_idle(struct script_facts *script, uint32_t statement)
{
    *map_at(&script->idle, &statement, sizeof(statement)) = true;
}

/* A block has no probe, so its first statement tells. */
bool facts_is_idle(const struct script_facts *script, TSNode node)
{
    while (syntax_kind(node) == NODE_ELSE || syntax_kind(node) == NODE_BLOCK)
        node = syntax_operand(node);
    const uint32_t start = span_of(node).start;
    return !ts_node_is_null(node) && map_get(&script->idle, &start, sizeof(start));
}

void facts_free(struct script_facts *script)
{
    map_free(&script->bindings);
    map_free(&script->doubts);
    map_free(&script->facts);
    map_free(&script->idle);
    vec_free(&script->tickers);
}

uint32_t facts_doubt(const struct script_facts *script, TSNode name)
{
    return look_up(script, &script->doubts, name);
}

void facts_raise_doubt(struct script_facts *script, TSNode name, uint32_t doubt)
{
    uint32_t *known = entry_for(script, &script->doubts, name);
    script->has_learnt |= doubt > *known;
    *known = MAX(*known, doubt);
}
