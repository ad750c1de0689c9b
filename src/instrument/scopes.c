#include "instrument/scopes.h"

enum {
    LONGEST_NAME = 120
};

struct mention {
    struct span name;
    bool assigns;
};

struct builder {
    struct scopes *scopes;
    const char *text;
    bool is_global;
    bool has_with;
    bool has_eval; /* or `arguments`: either can assign to a variable without naming it */
    uint32_t scope;
    VEC(struct mention) mentions;
    VEC(struct span) names; /* of the last pattern that was read */
};

struct key {
    uint32_t scope;
    char name[LONGEST_NAME];
};

static size_t fill_key(struct key *key, uint32_t scope, const char *name, size_t bytes)
{
    bytes = MIN(bytes, sizeof(key->name));
    key->scope = scope;
    memcpy(key->name, name, bytes);
    return sizeof(key->scope) + bytes;
}

uint32_t scopes_at(const struct scopes *scopes, size_t offset)
{
    uint32_t index = (uint32_t)vec_count_up_to(&scopes->all, struct scope, start, offset) - 1;
    while (scopes->all.items[index].end <= offset)
        index = scopes->all.items[index].parent;
    return index;
}

uint32_t scopes_opened_at(const struct scopes *scopes, size_t offset)
{
    uint32_t index = scopes_at(scopes, offset);
    while (index && scopes->all.items[index].opened > offset)
        index = scopes->all.items[index].parent;
    return scopes->all.items[index].opened <= offset ? index + 1 : 0;
}

uint32_t scopes_resolve(const struct scopes *scopes, const char *text, struct span name)
{
    struct key key;
    for (uint32_t index = scopes_at(scopes, name.start);; index = scopes->all.items[index].parent) {
        const size_t bytes = fill_key(&key, index, text + name.start, name.end - name.start);
        const uint32_t binding = map_get(&scopes->by_name, &key, bytes);
        if (binding || !index)
            return binding;
    }
}

static struct scope *current(const struct builder *builder)
{
    return &builder->scopes->all.items[builder->scope];
}

/* A second declaration of a name is an assignment to the first. */
static uint32_t declare(struct builder *builder, uint32_t scope, struct span name,
                        enum binding_kind kind)
{
    struct scopes *scopes = builder->scopes;
    struct key key;
    const size_t bytes = fill_key(&key, scope, builder->text + name.start, name.end - name.start);
    uint32_t *id = map_at(&scopes->by_name, &key, bytes);
    if (*id) {
        struct binding *first = &scopes->bindings.items[*id];
        first->is_open = true;
        first->kind = kind == BINDING_LEXICAL ? kind : first->kind;
        return *id;
    }
    *id = (uint32_t)scopes->bindings.count;
    vec_push(&scopes->bindings, (struct binding){ .name = name, .kind = kind, .scope = scope });
    return *id;
}

static void read_pattern(struct builder *builder, TSNode pattern)
{
    builder->names.count = 0;
    syntax_each (at, pattern) {
        const bool is_target =
            !str_equal(visit_field(&at), "right") && !str_equal(visit_field(&at), "key");
        if (is_target && syntax_kind(at.node) == NODE_IDENTIFIER)
            vec_push(&builder->names, span_of(at.node));
        at.skips_children = !is_target || syntax_kind(at.node) != NODE_OTHER;
    }
}

static void declare_all(struct builder *builder, uint32_t scope, TSNode pattern,
                        enum binding_kind kind)
{
    read_pattern(builder, pattern);
    vec_each (const struct span, name, &builder->names)
        declare(builder, scope, *name, kind);
}

static void assign_all(struct builder *builder, TSNode pattern)
{
    read_pattern(builder, pattern);
    vec_each (const struct span, name, &builder->names)
        vec_push(&builder->mentions, (struct mention){ *name, true });
}

static void open_scope(struct builder *builder, TSNode node, TSNode body, bool is_function)
{
    struct scopes *scopes = builder->scopes;
    const uint32_t index = (uint32_t)scopes->all.count;
    const struct scope scope = {
        .start = span_of(node).start,
        .end = syntax_code_end(node),
        .body = span_of(body).start,
        .opened = UINT32_MAX,
        .parent = builder->scope,
        .function = is_function ? index : current(builder)->function,
        .has_this = is_function ? syntax_kind(node) != NODE_ARROW : syntax_is(node, "class_body"),
    };
    vec_push(&scopes->all, scope);
    builder->scope = index;
}

static void declare_parameter(struct builder *builder, TSNode node)
{
    struct parameter parameter = { .is_rest = syntax_is(node, "rest_pattern") };
    TSNode name = parameter.is_rest ? syntax_operand(node) : node;
    if (syntax_is(node, "assignment_pattern")) {
        name = syntax_field(node, "left");
        parameter.default_value = span_of(syntax_field(node, "right"));
    }
    if (syntax_kind(name) == NODE_IDENTIFIER)
        parameter.binding = declare(builder, builder->scope, span_of(name), BINDING_READY);
    else
        declare_all(builder, builder->scope, name, BINDING_READY);
    vec_push(&current(builder)->parameters, parameter);
}

static void enter_function(struct builder *builder, TSNode node, enum node_kind kind)
{
    if (kind == NODE_FUNCTION_DECLARATION)
        declare_all(builder, builder->scope, syntax_field(node, "name"), BINDING_FUNCTION);
    open_scope(builder, node, syntax_field(node, "body"), true);
    const TSNode list = syntax_field(node, "parameters");
    const TSNode only = syntax_field(node, "parameter");
    if (!ts_node_is_null(only))
        declare_parameter(builder, only);
    for (uint32_t i = 0; !ts_node_is_null(list) && i < ts_node_named_child_count(list); i++) {
        if (syntax_kind(ts_node_named_child(list, i)) != NODE_COMMENT)
            declare_parameter(builder, ts_node_named_child(list, i));
    }
}

static bool names_built_in_module(const struct builder *builder, TSNode specifier)
{
    return syntax_kind(specifier) == NODE_STRING &&
           builder->text[span_of(specifier).start + 1] != '.';
}

static bool is_never_data(const struct builder *builder, TSNode value)
{
    while (syntax_kind(value) == NODE_MEMBER)
        value = syntax_field(value, "object");
    return syntax_kind(value) == NODE_CLASS || syntax_reads(value, builder->text, "console") ||
           (syntax_reads(syntax_field(value, "function"), builder->text, "require") &&
            names_built_in_module(builder, syntax_operand(syntax_field(value, "arguments"))));
}

static void declare_var(struct builder *builder, TSNode pattern, enum binding_kind kind)
{
    const uint32_t scope = current(builder)->function;
    const bool is_global = builder->is_global && scope == 0 && kind == BINDING_READY;
    declare_all(builder, scope, pattern, is_global ? BINDING_GLOBAL : kind);
}

static void enter_declaration(struct builder *builder, TSNode node)
{
    const bool is_var = syntax_is(node, "variable_declaration");
    const bool is_const = syntax_has_token(node, "const");
    const bool in_head = span_of(node).start < current(builder)->body;
    for (uint32_t i = 0; i < ts_node_named_child_count(node); i++) {
        const TSNode name = syntax_field(ts_node_named_child(node, i), "name");
        const TSNode value = syntax_field(ts_node_named_child(node, i), "value");
        enum binding_kind kind = is_var || in_head ? BINDING_READY : BINDING_LEXICAL;
        if (is_never_data(builder, value))
            kind = BINDING_UNLISTED;
        else if (is_const && syntax_is_function(syntax_kind(value)))
            kind = BINDING_FUNCTION;
        if (is_var)
            declare_var(builder, name, kind);
        else
            declare_all(builder, builder->scope, name, kind);
        if (is_var && !ts_node_is_null(value) && kind != BINDING_UNLISTED)
            assign_all(builder, name);
    }
}

static void enter_for_in(struct builder *builder, TSNode node)
{
    const TSNode left = syntax_field(node, "left");
    const TSNode keyword = syntax_field(node, "kind");
    const bool is_var = syntax_reads(keyword, builder->text, "var");
    if (is_var)
        declare_var(builder, left, BINDING_READY);
    if (is_var || ts_node_is_null(keyword))
        assign_all(builder, left);
    else
        declare_all(builder, builder->scope, left, BINDING_READY);
}

static void enter_import(struct builder *builder, TSNode node)
{
    const bool is_built_in = names_built_in_module(builder, syntax_field(node, "source"));
    syntax_each (at, node) {
        const TSNode alias = syntax_field(at.node, "alias");
        at.skips_children = !ts_node_is_null(alias);
        const TSNode name = at.skips_children ? alias : at.node;
        if (syntax_kind(name) != NODE_IDENTIFIER)
            continue;
        const uint32_t id =
            declare(builder, 0, span_of(name), is_built_in ? BINDING_UNLISTED : BINDING_READY);
        builder->scopes->bindings.items[id].is_open = true;
    }
}

static uint32_t scope_of_this(const struct builder *builder)
{
    const struct scope *all = builder->scopes->all.items;
    uint32_t scope = builder->scope;
    while (scope && !all[scope].has_this)
        scope = all[scope].parent;
    return scope;
}

/* `this` is declared where it is first named, as most functions have no use for it. */
static void enter_this(struct builder *builder, TSNode node)
{
    const struct scope *all = builder->scopes->all.items;
    const uint32_t scope = scope_of_this(builder);
    const uint32_t known = scopes_resolve(builder->scopes, builder->text, span_of(node));
    if (builder->scopes->bindings.items[known].scope != scope)
        declare(builder, scope, span_of(node),
                all[scope].function == scope ? BINDING_THIS : BINDING_UNLISTED);
}

static void enter_other(struct builder *builder, TSNode node)
{
    if (syntax_is(node, "lexical_declaration") || syntax_is(node, "variable_declaration")) {
        enter_declaration(builder, node);
    } else if (syntax_is(node, "catch_clause")) {
        open_scope(builder, node, syntax_field(node, "body"), false);
        declare_all(builder, builder->scope, syntax_field(node, "parameter"), BINDING_READY);
    } else if (syntax_is(node, "switch_body") || syntax_is(node, "class_body")) {
        open_scope(builder, node, node, false);
    }
}

static void enter(struct builder *builder, TSNode node)
{
    const enum node_kind kind = syntax_kind(node);
    const bool is_this = kind == NODE_KEYWORD && syntax_reads(node, builder->text, "this");
    builder->has_with |= kind == NODE_WITH;
    if (is_this)
        enter_this(builder, node);
    if (kind == NODE_IDENTIFIER || is_this) {
        builder->has_eval |= syntax_is_listed(node, builder->text, "eval arguments");
        if (syntax_reads(node, builder->text, "arguments"))
            builder->scopes->all.items[scope_of_this(builder)].reads_arguments = true;
        vec_push(&builder->mentions, (struct mention){ span_of(node), false });
    } else if (syntax_is_function(kind) || kind == NODE_STATIC_BLOCK) {
        enter_function(builder, node, kind);
    } else if (kind == NODE_FOR || kind == NODE_FOR_IN) {
        open_scope(builder, node, syntax_field(node, "body"), false);
    } else if (kind == NODE_BLOCK &&
               (!builder->scope || current(builder)->body != span_of(node).start)) {
        open_scope(builder, node, node, false);
    } else if (kind == NODE_CLASS && syntax_is(node, "class_declaration")) {
        declare_all(builder, builder->scope, syntax_field(node, "name"), BINDING_UNLISTED);
    } else if (kind == NODE_ASSIGNMENT || kind == NODE_UPDATE) {
        assign_all(builder, syntax_operand(node));
    } else if (kind == NODE_IMPORT_STATEMENT) {
        enter_import(builder, node);
    } else if (kind == NODE_OTHER && ts_node_is_named(node)) {
        enter_other(builder, node);
    }
    if (kind == NODE_FOR_IN)
        enter_for_in(builder, node);
}

static void leave(struct builder *builder, TSNode node)
{
    if (builder->scope && current(builder)->start == span_of(node).start &&
        current(builder)->end == syntax_code_end(node))
        builder->scope = current(builder)->parent;
}

static bool holds_data(const struct binding *binding)
{
    return binding->kind != BINDING_FUNCTION && binding->kind != BINDING_UNLISTED;
}

static void add_outer_name(struct scopes *scopes, struct scope *function, uint32_t id)
{
    for (size_t i = 0; i < MOST_OUTER_NAMES && id && function->outer_names[i] != id; i++) {
        const uint32_t held = function->outer_names[i];
        if (!held || scopes->bindings.items[held].scope < scopes->bindings.items[id].scope) {
            function->outer_names[i] = id;
            id = held;
        }
    }
}

static void resolve_mention(struct builder *builder, const struct mention *mention)
{
    struct scopes *scopes = builder->scopes;
    uint32_t id = scopes_resolve(scopes, builder->text, mention->name);
    if (!id && mention->assigns)
        id = declare(builder, 0, mention->name, BINDING_GLOBAL);
    if (!id)
        return;
    struct binding *binding = &scopes->bindings.items[id];
    const uint32_t function = scopes->all.items[scopes_at(scopes, mention->name.start)].function;
    binding->is_assigned |= mention->assigns;
    if (function == scopes->all.items[binding->scope].function)
        return;
    binding->is_captured = true;
    if (holds_data(binding))
        add_outer_name(scopes, &scopes->all.items[function], id);
}

static void list_bindings(const struct builder *builder)
{
    struct scopes *scopes = builder->scopes;
    for (uint32_t id = 1; id < scopes->bindings.count; id++) {
        struct binding *binding = &scopes->bindings.items[id];
        struct scope *scope = &scopes->all.items[binding->scope];
        binding->is_open |= builder->has_eval || binding->kind == BINDING_GLOBAL ||
                            (builder->is_global && binding->scope == 0);
        if (!holds_data(binding) && binding->is_assigned)
            binding->kind = BINDING_READY;
        if (holds_data(binding) && scope->listed.count < MOST_VARIABLES) {
            vec_push(&scope->listed, id);
            binding->index = (uint32_t)scope->listed.count;
        }
    }
}

void scopes_build(struct scopes *scopes, const char *text, const TSTree *tree, bool is_global)
{
    struct builder builder = { .scopes = scopes, .text = text, .is_global = is_global };
    *scopes = (struct scopes){ 0 };
    vec_push(&scopes->all, (struct scope){ .end = UINT32_MAX, .opened = UINT32_MAX });
    vec_push(&scopes->bindings, (struct binding){ .kind = BINDING_UNLISTED });
    syntax_in_and_out (at, syntax_root(tree))
        (at.is_leaving ? leave : enter)(&builder, at.node);
    vec_each (const struct mention, mention, &builder.mentions)
        resolve_mention(&builder, mention);
    list_bindings(&builder);
    vec_free(&builder.mentions);
    vec_free(&builder.names);
    /* A proxy given to `with` would be asked about every name in a probe. */
    if (builder.has_with)
        scopes_free(scopes);
}

void scopes_free(struct scopes *scopes)
{
    vec_each (struct scope, scope, &scopes->all) {
        vec_free(&scope->listed);
        vec_free(&scope->parameters);
    }
    vec_free(&scopes->all);
    vec_free(&scopes->bindings);
    map_free(&scopes->by_name);
}
