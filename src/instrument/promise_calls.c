/*
 * Guesses from the text which calls make a promise, such as `Promise.all(x)` or `load().then(f)`.
 */
#include "instrument/outline_walk.h"

/* Every call is looked up in the list of names, so a long list would take quadratic time. */
enum {
    MOST_NAME_BYTES = 4096
};

static const char promise_built_ins[] = "Promise Promise.resolve Promise.reject Promise.all "
                                        "Promise.race Promise.any Promise.allSettled";
static const char chaining_methods[] = "then catch finally";

void promise_calls_list_async(const struct outline *outline, const char *text, struct buf *names)
{
    for (size_t i = 1; i < outline->functions.count && names->length < MOST_NAME_BYTES; i++) {
        const struct function *function = &outline->functions.items[i];
        if (!function->is_async || function->is_generator)
            continue;
        buf_add(names, text + function->name.start, function->name.end - function->name.start);
        buf_putc(names, ' ');
    }
}

static bool is_async_literal(TSNode callee)
{
    const TSNode inner = syntax_kind(callee) == NODE_OTHER ? syntax_operand(callee) : callee;
    const enum node_kind kind = syntax_kind(inner);
    return (kind == NODE_ARROW || kind == NODE_FUNCTION) && syntax_has_token(inner, "async");
}

bool promise_calls_include(TSNode call, TSNode parent, const char *text, const char *async_names)
{
    if (!ts_node_is_null(syntax_field(call, "optional_chain")))
        return false;
    if (syntax_kind(call) == NODE_NEW)
        return syntax_is_listed(syntax_field(call, "constructor"), text, promise_built_ins);

    const TSNode callee = syntax_field(call, "function");
    const TSNode name = syntax_last_name(callee);
    if (syntax_is_listed(callee, text, promise_built_ins) || is_async_literal(callee))
        return true;
    /* `await` and `then` show their promises themselves. */
    if (syntax_kind(parent) == NODE_AWAIT || syntax_is_listed(name, text, chaining_methods))
        return false;
    const bool is_chained =
        syntax_kind(parent) == NODE_MEMBER &&
        syntax_is_listed(syntax_field(parent, "property"), text, chaining_methods);
    return (is_chained || syntax_is_listed(name, text, async_names)) &&
           !syntax_may_be_optional_chain(callee, text);
}
