#include "source/steadiness.h"

#include <string.h>

#define AMBIGUOUS UINT32_MAX
#define ALL_ARGUMENTS UINT32_MAX

/* Built-ins that neither throw nor call back, given arguments that are as steady as this says. */
static const struct built_in {
    const char *owners; /* "" for a global; NULL for any object */
    const char *names;  /* NULL for all */
    uint32_t varying;   /* a bit for each argument that need not be fixed */
    enum steadiness least;
    enum steadiness result;
} built_ins[] = {
    { "console", "log info warn error debug count clear", ALL_ARGUMENTS, STEADY_ANYTHING,
      STEADY_ANYTHING },
    { "Math", NULL, ALL_ARGUMENTS, STEADY_ANYTHING, STEADY_PRIMITIVE },
    { "", "String Number", ALL_ARGUMENTS, STEADY_ANYTHING, STEADY_PRIMITIVE },
    { "Date performance", "now", 0, STEADY_FIXED, STEADY_PRIMITIVE },
    { "Promise", "resolve", 1, STEADY_PRIMITIVE, STEADY_FIXED },
    { "process.stdout", "write", 1, STEADY_PRIMITIVE, STEADY_ANYTHING },
    { "document", "createElement getElementById querySelector", 0, STEADY_FIXED, STEADY_FIXED },
    { "document", "createTextNode", 1, STEADY_ANYTHING, STEADY_FIXED },
    { NULL, "appendChild toggle", 0, STEADY_FIXED, STEADY_ANYTHING },
    { NULL, "append prepend push", ALL_ARGUMENTS, STEADY_PRIMITIVE, STEADY_ANYTHING },
    { NULL, "setAttribute insertAdjacentHTML", 2, STEADY_ANYTHING, STEADY_ANYTHING },
    { NULL, "arc", ~(uint32_t)4, STEADY_ANYTHING, STEADY_ANYTHING },
    { NULL,
      "beginPath closePath moveTo lineTo fill stroke clearRect fillRect strokeRect fillText "
      "save restore translate rotate",
      ALL_ARGUMENTS, STEADY_ANYTHING, STEADY_ANYTHING },
    { NULL,
      "getHours getMinutes getSeconds getTime toISOString toLocaleTimeString toLocaleString "
      "toTimeString toString toFixed padStart",
      0, STEADY_FIXED, STEADY_PRIMITIVE },
};

static const char task_setters[] =
    "setTimeout setImmediate requestAnimationFrame requestIdleCallback";
static const char fixed_members[] = "style classList dataset body documentElement";

/* How sure the code that is being judged is to run. */
enum reach {
    REACH_ALWAYS,
    REACH_IN_BRANCH,  /* it has been seen to run, but may not next time */
    REACH_IN_OPERAND, /* it may never have run */
};

struct judge {
    struct steady_script *script;
    struct started *started;
    enum reach reach;
    bool may_return; /* in a loop, that would leave it */
};

static uint32_t look_up(const struct steady_script *script, const struct map *map, TSNode name)
{
    const struct span span = span_of(name);
    return map_get(map, script->text + span.start, span.end - span.start);
}

static uint32_t *entry_for(const struct steady_script *script, struct map *map, TSNode name)
{
    const struct span span = span_of(name);
    return map_at(map, script->text + span.start, span.end - span.start);
}

/* The start, plus 1, of the function that a node is or names; or 0. */
static uint32_t function_of(const struct steady_script *script, TSNode node)
{
    if (syntax_is_function(syntax_kind(node)))
        return span_of(node).start + 1;
    const uint32_t bound =
        syntax_kind(node) == NODE_IDENTIFIER ? look_up(script, &script->bindings, node) : 0;
    return bound == AMBIGUOUS ? 0 : bound;
}

static bool is_built_in(const struct steady_script *script, TSNode node, const char *names)
{
    return syntax_is_listed(node, script->text, names) && !look_up(script, &script->bindings, node);
}

/* `window.f` is `f`. */
static TSNode callee_of(const struct steady_script *script, TSNode call)
{
    const TSNode callee = syntax_field(call, "function");
    const bool is_of_window = is_built_in(script, syntax_field(callee, "object"), "window");
    return is_of_window ? syntax_field(callee, "property") : callee;
}

static bool note_binding(void *context, TSNode node, const TSTreeCursor *cursor)
{
    struct steady_script *script = context;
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

static bool note_ticker(void *context, TSNode node, const TSTreeCursor *cursor)
{
    (void)cursor;
    struct steady_script *script = context;
    if (syntax_kind(node) != NODE_CALL ||
        !is_built_in(script, callee_of(script, node), "setInterval"))
        return true;
    const uint32_t function = function_of(script, syntax_operand(syntax_field(node, "arguments")));
    if (function)
        vec_push(&script->tickers, function - 1);
    return true;
}

void steady_script_init(struct steady_script *script, const char *text, const TSTree *tree)
{
    *script = (struct steady_script){ .text = text };
    syntax_walk(tree, &(struct visitor){ note_binding, NULL, script });
    syntax_walk(tree, &(struct visitor){ note_ticker, NULL, script });
}

void steady_script_free(struct steady_script *script)
{
    map_free(&script->bindings);
    map_free(&script->doubts);
    map_free(&script->resolvers);
    vec_free(&script->tickers);
}

static enum steadiness steady_if(bool condition, enum steadiness steadiness)
{
    return condition ? steadiness : UNSTEADY;
}

/* Returns whether the name is a plain one, and the value steady. */
static bool lower_name(struct steady_script *script, TSNode name, enum steadiness steadiness)
{
    uint32_t *doubt = entry_for(script, &script->doubts, name);
    const uint32_t new_doubt = STEADY_FIXED - MAX(steadiness, STEADY_ANYTHING);
    script->has_learnt |= new_doubt > *doubt;
    *doubt = MAX(*doubt, new_doubt);
    return steadiness && syntax_kind(name) == NODE_IDENTIFIER;
}

static enum steadiness judge_node(struct judge judge, TSNode node);

static enum steadiness judge_field(struct judge judge, TSNode node, const char *field)
{
    return judge_node(judge, syntax_field(node, field));
}

/* The least steady, from the child `first` on. */
static enum steadiness judge_children(struct judge judge, TSNode node, uint32_t first)
{
    enum steadiness least = STEADY_FIXED;
    for (uint32_t i = first; least && i < ts_node_named_child_count(node); i++) {
        const enum steadiness child = judge_node(judge, ts_node_named_child(node, i));
        least = MIN(least, child);
    }
    return least;
}

static struct judge within(struct judge judge, enum reach reach)
{
    judge.reach = MAX(judge.reach, reach);
    return judge;
}

/* Whether a function is sure to be started, or a promise to be resolved. */
static bool starts(struct judge judge, TSNode function)
{
    const uint32_t start = function_of(judge.script, function);
    if (start)
        vec_push(judge.started, start - 1);
    return judge.reach == REACH_ALWAYS &&
           (start || look_up(judge.script, &judge.script->resolvers, function));
}

static enum steadiness judge_built_in(struct judge judge, const struct built_in *built_in,
                                      TSNode arguments)
{
    const uint32_t bits = 32;
    for (uint32_t i = 0; i < ts_node_named_child_count(arguments); i++) {
        const bool may_vary = built_in->varying >> MIN(i, bits - 1) & 1;
        if (judge_node(judge, ts_node_named_child(arguments, i)) <
            (may_vary ? built_in->least : STEADY_FIXED))
            return UNSTEADY;
    }
    return built_in->result;
}

static bool is_call_of(struct judge judge, const struct built_in *built_in, TSNode callee)
{
    const struct steady_script *script = judge.script;
    const TSNode owner = syntax_field(callee, "object");
    if (built_in->owners && !*built_in->owners)
        return is_built_in(script, callee, built_in->names);
    if (syntax_kind(callee) != NODE_MEMBER ||
        (built_in->names &&
         !syntax_is_listed(syntax_field(callee, "property"), script->text, built_in->names)))
        return false;
    return built_in->owners ? is_built_in(script, owner, built_in->owners)
                            : judge_node(judge, owner) >= STEADY_PRIMITIVE;
}

/* A promise that was made before may be one of a supply, and the last may be rejected. */
static bool is_new_promise(struct judge judge, TSNode node)
{
    const enum node_kind kind = syntax_kind(node);
    return (kind == NODE_CALL || kind == NODE_NEW) && judge_node(judge, node);
}

static enum steadiness judge_call(struct judge judge, TSNode call)
{
    struct steady_script *script = judge.script;
    const TSNode callee = callee_of(script, call);
    const TSNode arguments = syntax_field(call, "arguments");
    const bool sets_task = is_built_in(script, callee, task_setters);
    const bool is_then = syntax_is_listed(syntax_field(callee, "property"), script->text, "then");
    script->sets_tasks |= sets_task;
    if (syntax_kind(arguments) != NODE_ARGUMENTS ||
        (is_then && !is_new_promise(judge, syntax_field(callee, "object"))))
        return UNSTEADY;
    if (sets_task || is_then || is_built_in(script, callee, "queueMicrotask process.nextTick"))
        return steady_if(starts(judge, syntax_operand(arguments)) &&
                             judge_children(judge, arguments, 1),
                         STEADY_ANYTHING);
    for (size_t i = 0; i < COUNT_OF(built_ins); i++) {
        if (is_call_of(judge, &built_ins[i], callee))
            return judge_built_in(judge, &built_ins[i], arguments);
    }
    return steady_if(starts(judge, callee) && judge_children(judge, arguments, 0), STEADY_ANYTHING);
}

static TSNode parameters_of(TSNode function)
{
    const TSNode lone = syntax_field(function, "parameter");
    return ts_node_is_null(lone) ? syntax_field(function, "parameters") : lone;
}

static enum steadiness judge_new(struct judge judge, TSNode node)
{
    struct steady_script *script = judge.script;
    const TSNode class = syntax_field(node, "constructor");
    const TSNode argument = syntax_operand(syntax_field(node, "arguments"));
    if (is_built_in(script, class, "Date"))
        return steady_if(ts_node_is_null(argument), STEADY_FIXED);
    if (!is_built_in(script, class, "Promise") || !syntax_is_function(syntax_kind(argument)))
        return UNSTEADY;
    const TSNode parameters = parameters_of(argument);
    const TSNode first =
        syntax_kind(parameters) == NODE_IDENTIFIER ? parameters : syntax_operand(parameters);
    if (!ts_node_is_null(first))
        script->has_learnt |= !(*entry_for(script, &script->resolvers, first))++;
    return steady_if(starts(judge, argument), STEADY_FIXED);
}

static enum steadiness judge_member(struct judge judge, TSNode node)
{
    const TSNode property = syntax_field(node, "property");
    if (judge_field(judge, node, "object") < STEADY_PRIMITIVE)
        return UNSTEADY;
    if (syntax_kind(node) == NODE_SUBSCRIPT)
        return steady_if(judge_field(judge, node, "index"), STEADY_ANYTHING);
    return syntax_is_listed(property, judge.script->text, fixed_members) ? STEADY_FIXED
                                                                         : STEADY_ANYTHING;
}

static enum steadiness judge_change(struct judge judge, TSNode node)
{
    const TSNode target = syntax_operand(node);
    const TSNode value = syntax_field(node, "right");
    const enum steadiness given = ts_node_is_null(value) ? STEADY_FIXED : judge_node(judge, value);
    const bool is_logical =
        syntax_is_listed(syntax_field(node, "operator"), judge.script->text, "&&= ||= ?\?=");
    const bool is_primitive = syntax_kind(node) == NODE_UPDATE || given == STEADY_PRIMITIVE ||
                              syntax_is_one_of(value, "number string");
    const enum steadiness result =
        steady_if(given && !is_logical, is_primitive ? STEADY_PRIMITIVE : STEADY_ANYTHING);
    return steady_if(syntax_kind(target) == NODE_IDENTIFIER
                         ? lower_name(judge.script, target, result)
                         : judge_node(judge, target),
                     result);
}

static enum steadiness judge_choice(struct judge judge, TSNode node)
{
    const enum reach reach = syntax_kind(node) == NODE_IF ? REACH_IN_BRANCH : REACH_IN_OPERAND;
    const enum steadiness test = judge_node(judge, ts_node_named_child(node, 0));
    return steady_if(test && judge_children(within(judge, reach), node, 1), STEADY_ANYTHING);
}

/* What has no kind of its own. */
static enum steadiness judge_other(struct judge judge, TSNode node)
{
    const TSNode sign = syntax_field(node, "operator");
    if (syntax_is(node, "ternary_expression") ||
        syntax_is_listed(sign, judge.script->text, "&& || ??"))
        return judge_choice(judge, node);
    if (syntax_is_one_of(node, "binary_expression unary_expression"))
        return steady_if(!syntax_is_listed(sign, judge.script->text, "in instanceof delete void") &&
                             judge_children(judge, node, 0),
                         STEADY_PRIMITIVE);
    if (syntax_is_one_of(node, "array object lexical_declaration variable_declaration"))
        return steady_if(judge_children(judge, node, 0), STEADY_FIXED);
    if (syntax_is_one_of(node, "parenthesized_expression sequence_expression"))
        return judge_children(judge, node, 0);
    return steady_if(syntax_is_one_of(node, "string_fragment escape_sequence"), STEADY_FIXED);
}

/* Any of these may throw. */
static enum steadiness judge_action(struct judge judge, TSNode node)
{
    const TSNode operand = syntax_operand(node);
    switch (judge.reach == REACH_IN_OPERAND ? NODE_OTHER : syntax_kind(node)) {
    case NODE_CALL:
        return judge_call(judge, node);
    case NODE_NEW:
        return judge_new(judge, node);
    case NODE_MEMBER:
    case NODE_SUBSCRIPT:
        return judge_member(judge, node);
    case NODE_ASSIGNMENT:
    case NODE_UPDATE:
        return judge_change(judge, node);
    case NODE_AWAIT:
        return steady_if(judge.reach == REACH_ALWAYS && (syntax_kind(operand) == NODE_LITERAL ||
                                                         is_new_promise(judge, operand)),
                         STEADY_ANYTHING);
    case NODE_RETURN:
        return steady_if(judge.reach == REACH_ALWAYS && judge.may_return,
                         judge_children(judge, node, 0));
    default:
        return UNSTEADY;
    }
}

static enum steadiness judge_node(struct judge judge, TSNode node)
{
    const TSNode value = syntax_field(node, "value");
    switch (syntax_kind(node)) {
    case NODE_COMMENT:
    case NODE_EMPTY:
    case NODE_STRING:
    case NODE_LITERAL:
    case NODE_PROPERTY:
    case NODE_ARROW: /* a function is judged by itself, once something starts it */
    case NODE_FUNCTION:
    case NODE_FUNCTION_DECLARATION:
        return STEADY_FIXED;
    case NODE_IDENTIFIER:
        return STEADY_FIXED - look_up(judge.script, &judge.script->doubts, node);
    case NODE_TEMPLATE:
        return steady_if(judge_children(judge, node, 0), STEADY_PRIMITIVE);
    case NODE_BLOCK:
    case NODE_ELSE:
    case NODE_EXPRESSION_STATEMENT:
    case NODE_PAIR:
    case NODE_SUBSTITUTION:
        return judge_children(judge, node, 0);
    case NODE_DECLARATOR:
        return steady_if(
            lower_name(judge.script, syntax_field(node, "name"),
                       ts_node_is_null(value) ? STEADY_ANYTHING : judge_node(judge, value)),
            STEADY_FIXED);
    case NODE_IF:
        return judge_choice(judge, node);
    case NODE_OTHER:
        return ts_node_is_null(node) ? UNSTEADY : judge_other(judge, node);
    default:
        return judge_action(judge, node);
    }
}

bool is_steady(struct steady_script *script, TSNode code, struct started *started)
{
    const struct judge judge = { script, started, REACH_ALWAYS,
                                 syntax_is_function(syntax_kind(code)) };
    if (!judge.may_return)
        return judge_node(judge, code);
    const TSNode parameters = parameters_of(code);
    bool are_plain = syntax_kind(parameters) != NODE_IDENTIFIER ||
                     lower_name(script, parameters, STEADY_ANYTHING);
    for (uint32_t i = 0; i < ts_node_named_child_count(parameters); i++)
        are_plain &= lower_name(script, ts_node_named_child(parameters, i), STEADY_ANYTHING);
    return are_plain && !syntax_has_token(code, "*") && judge_field(judge, code, "body");
}
