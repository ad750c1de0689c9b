#include "instrument/steadiness.h"

#include "base/pattern.h"

#include <string.h>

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
    { "document", "createElement getElementById", 0, STEADY_FIXED, STEADY_FIXED },
    { "document", "createTextNode", 1, STEADY_ANYTHING, STEADY_FIXED },
    { NULL, "appendChild add toggle", 0, STEADY_FIXED, STEADY_ANYTHING },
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

/* Setting one of these changes what later lookups find, or throws for some values. */
static const char unsteady_members[] = "length id outerHTML outerText";

/* How sure the code that is being judged is to run. */
enum reach {
    REACH_ALWAYS,
    REACH_IN_BRANCH, /* it has been seen to run, but may not next time */
    REACH_PERHAPS,   /* it may never have run */
};

struct judge {
    struct script_facts *script;
    struct started *started;
    enum reach reach;
    bool may_return; /* in a loop, that would leave it */
};

static enum steadiness steady_if(bool condition, enum steadiness steadiness)
{
    return condition ? steadiness : UNSTEADY;
}

/* Returns whether the name is a plain one, and the value steady. */
static bool lower_name(struct script_facts *script, TSNode name, enum steadiness steadiness)
{
    facts_raise_doubt(script, name, STEADY_FIXED - MAX(steadiness, STEADY_ANYTHING));
    facts_learn(script, name, FACT_CHANGES);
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
    const uint32_t start = facts_function_of(judge.script, function);
    if (start)
        vec_push(judge.started, start - 1);
    return judge.reach == REACH_ALWAYS &&
           (start || facts_has(judge.script, function, FACT_RESOLVER));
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
    const struct script_facts *script = judge.script;
    const TSNode owner = syntax_field(callee, "object");
    if (built_in->owners && !*built_in->owners)
        return facts_is_built_in(script, callee, built_in->names);
    if (syntax_kind(callee) != NODE_MEMBER ||
        (built_in->names &&
         !syntax_is_listed(syntax_field(callee, "property"), script->text, built_in->names)))
        return false;
    return built_in->owners ? facts_is_built_in(script, owner, built_in->owners)
                            : judge_node(judge, owner) >= STEADY_PRIMITIVE;
}

/* An element may lose its class or its place, but not its tag or its id. */
static bool is_lasting_query(const struct script_facts *script, TSNode callee, TSNode arguments)
{
    const struct span span = span_of(arguments);
    char *text = mem_copy(script->text + span.start, span.end - span.start);
    const bool is_lasting = facts_is_built_in(script, callee, "document.querySelector") &&
                            pattern_find("^\\([\"']#?[[:alnum:]_-]+[\"']\\)$", text, NULL);
    free(text);
    return is_lasting;
}

/* A promise that was made before may be one of a supply, and the last may be rejected. */
static bool is_new_promise(struct judge judge, TSNode node)
{
    const enum node_kind kind = syntax_kind(node);
    return (kind == NODE_CALL || kind == NODE_NEW) && judge_node(judge, node);
}

static enum steadiness judge_call(struct judge judge, TSNode call)
{
    struct script_facts *script = judge.script;
    const TSNode callee = facts_callee_of(script, call);
    const TSNode arguments = syntax_field(call, "arguments");
    const bool sets_task = facts_is_built_in(script, callee, task_setters);
    const bool is_then = syntax_is_listed(syntax_field(callee, "property"), script->text, "then");
    script->sets_tasks |= sets_task;
    if (syntax_kind(arguments) != NODE_ARGUMENTS ||
        (is_then && !is_new_promise(judge, syntax_field(callee, "object"))))
        return UNSTEADY;
    if (sets_task || is_then ||
        facts_is_built_in(script, callee, "queueMicrotask process.nextTick"))
        return steady_if(starts(judge, syntax_operand(arguments)) &&
                             judge_children(judge, arguments, 1),
                         STEADY_ANYTHING);
    if (is_lasting_query(script, callee, arguments))
        return STEADY_FIXED;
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
    struct script_facts *script = judge.script;
    const TSNode class = syntax_field(node, "constructor");
    const TSNode argument = syntax_operand(syntax_field(node, "arguments"));
    if (facts_is_built_in(script, class, "Date"))
        return steady_if(ts_node_is_null(argument), STEADY_FIXED);
    if (!facts_is_built_in(script, class, "Promise") || !syntax_is_function(syntax_kind(argument)))
        return UNSTEADY;
    const TSNode parameters = parameters_of(argument);
    const TSNode first =
        syntax_kind(parameters) == NODE_IDENTIFIER ? parameters : syntax_operand(parameters);
    if (!ts_node_is_null(first))
        facts_learn(script, first, FACT_RESOLVER);
    return steady_if(starts(judge, argument), STEADY_FIXED);
}

static enum steadiness judge_member(struct judge judge, TSNode node)
{
    const TSNode property = syntax_field(node, "property");
    if (judge_field(judge, node, "object") < STEADY_PRIMITIVE)
        return UNSTEADY;
    if (syntax_kind(node) == NODE_SUBSCRIPT)
        return steady_if(judge_field(judge, node, "index"), STEADY_ANYTHING);
    const bool is_setting = facts_has(judge.script, property, FACT_SETTING) &&
                            !facts_has(judge.script, property, FACT_CHANGES);
    return is_setting || syntax_is_listed(property, judge.script->text, fixed_members)
               ? STEADY_FIXED
               : STEADY_ANYTHING;
}

static bool can_be_set(struct judge judge, TSNode target, enum steadiness value)
{
    struct script_facts *script = judge.script;
    const TSNode property = syntax_field(target, "property");
    if (syntax_kind(target) == NODE_IDENTIFIER)
        return lower_name(script, target, value) && judge_node(judge, target) &&
               (judge.reach != REACH_PERHAPS || !facts_has(script, target, FACT_CONSTANT));
    if (!ts_node_is_null(property))
        facts_learn(script, property, FACT_CHANGES);
    return !syntax_is_listed(property, script->text, unsteady_members) && judge_node(judge, target);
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
    return steady_if(can_be_set(judge, target, result), result);
}

/* Whether a test gives the same answer every time. */
static bool is_settled(const struct script_facts *script, TSNode test)
{
    const enum node_kind kind = syntax_kind(test);
    if (kind == NODE_IDENTIFIER)
        return facts_has(script, test, FACT_DECLARED) && !facts_has(script, test, FACT_CHANGES);
    if (kind == NODE_LITERAL || kind == NODE_STRING || kind == NODE_EMPTY)
        return true;
    bool is = syntax_is(test, "parenthesized_expression") ||
              syntax_is_listed(syntax_field(test, "operator"), script->text, "! === !== && ||");
    for (uint32_t i = 0; is && i < ts_node_named_child_count(test); i++)
        is = is_settled(script, ts_node_named_child(test, i));
    return is;
}

static enum steadiness judge_choice(struct judge judge, TSNode node)
{
    const TSNode test = ts_node_named_child(node, 0);
    const bool is_statement = syntax_kind(node) == NODE_IF;
    const bool goes_one_way = is_statement && is_settled(judge.script, test);
    bool is_sure = judge_node(judge, test);
    for (uint32_t i = 1; i < ts_node_named_child_count(node); i++) {
        const TSNode branch = ts_node_named_child(node, i);
        const bool has_run = is_statement && !facts_is_idle(judge.script, branch);
        if (!goes_one_way)
            is_sure &= judge_node(within(judge, has_run ? REACH_IN_BRANCH : REACH_PERHAPS),
                                  branch) != UNSTEADY;
        else if (has_run)
            is_sure &= judge_node(judge, branch) != UNSTEADY;
    }
    return steady_if(is_sure, STEADY_ANYTHING);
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
    switch (judge.reach == REACH_PERHAPS ? NODE_OTHER : syntax_kind(node)) {
    case NODE_CALL:
        return judge_call(judge, node);
    case NODE_NEW:
        return judge_new(judge, node);
    case NODE_MEMBER:
    case NODE_SUBSCRIPT:
        return judge_member(judge, node);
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

/* A name that has never been read may not exist. */
static enum steadiness judge_name(struct judge judge, TSNode name)
{
    const bool exists = judge.reach != REACH_PERHAPS ||
                        facts_has(judge.script, name, FACT_DECLARED | FACT_PARAMETER);
    return steady_if(exists, STEADY_FIXED - facts_doubt(judge.script, name));
}

static enum steadiness judge_node(struct judge judge, TSNode node)
{
    const TSNode value = syntax_field(node, "value");
    if (syntax_kind(node) != NODE_BLOCK && facts_is_idle(judge.script, node))
        judge.reach = REACH_PERHAPS;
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
        return judge_name(judge, node);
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
    case NODE_ASSIGNMENT:
    case NODE_UPDATE:
        return judge_change(judge, node);
    case NODE_IF:
        return judge_choice(judge, node);
    case NODE_OTHER:
        return ts_node_is_null(node) ? UNSTEADY : judge_other(judge, node);
    default:
        return judge_action(judge, node);
    }
}

static bool is_steady_loop(struct judge judge, TSNode loop)
{
    const TSNode update = syntax_field(loop, "increment");
    return syntax_is_one_of(loop, "for_statement while_statement") &&
           judge_field(judge, loop, "body") &&
           (ts_node_is_null(update) || judge_node(judge, update)) &&
           is_settled(judge.script, syntax_field(loop, "condition"));
}

static bool is_plain_parameter(struct script_facts *script, TSNode parameter)
{
    const bool has_default = syntax_kind(syntax_field(parameter, "right")) == NODE_LITERAL;
    const TSNode name = has_default ? syntax_field(parameter, "left") : parameter;
    facts_learn(script, name, FACT_PARAMETER);
    return lower_name(script, name, STEADY_ANYTHING);
}

bool is_steady(struct script_facts *script, TSNode code, struct started *started)
{
    const struct judge judge = { script, started, REACH_ALWAYS,
                                 syntax_is_function(syntax_kind(code)) };
    if (script->has_big_integers)
        return false;
    if (!judge.may_return)
        return is_steady_loop(judge, code);
    const TSNode parameters = parameters_of(code);
    bool are_plain =
        syntax_kind(parameters) != NODE_IDENTIFIER || is_plain_parameter(script, parameters);
    for (uint32_t i = 0; i < ts_node_named_child_count(parameters); i++)
        are_plain &= is_plain_parameter(script, ts_node_named_child(parameters, i));
    return are_plain && !syntax_has_token(code, "*") && judge_field(judge, code, "body");
}
