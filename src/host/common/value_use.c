/*
 * What the program does with a value that it is reading, by its syntax. A value that is not
 * modelled need not stop the run if nothing comes to depend on it.
 */
#include "engine/compat/messages.h"
#include "host/common/host.h"

struct read {
    TSNode node; /* null if the program's own code is not reading that name */
    const char *text;
};

static struct read read_of(JSContext *js, JSValueConst name_value)
{
    struct vm *vm = vm_of(js);
    stack_exact(vm);
    const struct place place = stack_last_place(vm);
    const TSNode read = place_node(place);
    if (ts_node_is_null(read))
        return (struct read){ .text = NULL };
    const char *text = script_text(place.script);
    const TSNode word = syntax_kind(read) == NODE_MEMBER ? syntax_field(read, "property") : read;
    SCOPED char *name = js_string(js, name_value);
    const bool is_it = syntax_kind(read) == NODE_SUBSCRIPT || syntax_reads(word, text, name);
    return is_it ? (struct read){ .node = read, .text = text } : (struct read){ .text = NULL };
}

/* (name): for `typeof x`, `x === undefined` or `x !== undefined`. */
static NATIVE(is_only_looking)
{
    const struct read read = read_of(js, argv[0]);
    if (ts_node_is_null(read.node))
        return JS_FALSE;
    const TSNode user = ts_node_parent(read.node);
    const TSNode sign = syntax_field(user, "operator");
    return JS_NewBool(js, syntax_reads(sign, read.text, "typeof") ||
                              (syntax_is_listed(sign, read.text, "=== !==") &&
                               syntax_reads(syntax_field(user, "right"), read.text, "undefined")));
}

static bool passes_value_on(TSNode node, const char *text)
{
    return syntax_is_one_of(node, "parenthesized_expression unary_expression template_string "
                                  "template_substitution") ||
           (syntax_is(node, "binary_expression") &&
            syntax_is_listed(syntax_field(node, "operator"), text, "+ - * /"));
}

/* (name): for `void box.offsetWidth`, `box.style.height = box.scrollHeight + 'px'` and the like. */
static NATIVE(is_only_styling)
{
    const struct read read = read_of(js, argv[0]);
    if (ts_node_is_null(read.node))
        return JS_FALSE;
    TSNode user = ts_node_parent(read.node);
    while (passes_value_on(user, read.text))
        user = ts_node_parent(user);
    const TSNode target = syntax_field(user, "left");
    const TSNode owner = syntax_field(syntax_field(target, "object"), "property");
    const bool is_styling =
        syntax_kind(user) == NODE_ASSIGNMENT &&
        (syntax_reads(owner, read.text, "style") ||
         syntax_reads(syntax_field(target, "property"), read.text, "scrollTop"));
    return JS_NewBool(js, is_styling || syntax_kind(user) == NODE_EXPRESSION_STATEMENT);
}

/* For a call that is a statement of its own. */
static NATIVE(is_result_ignored)
{
    struct vm *vm = vm_of(js);
    stack_exact(vm);
    const TSNode call = call_at(stack_last_place(vm));
    return JS_NewBool(js, !ts_node_is_null(call) &&
                              syntax_kind(ts_node_parent(call)) == NODE_EXPRESSION_STATEMENT);
}

void value_use_install(struct host *host)
{
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("isOnlyLooking", 1, is_only_looking),
        JS_CFUNC_DEF("isOnlyStyling", 1, is_only_styling),
        JS_CFUNC_DEF("isResultIgnored", 0, is_result_ignored),
    };
    JS_DEFINE_ALL(host->vm.js, host->vm.natives, natives);
}
