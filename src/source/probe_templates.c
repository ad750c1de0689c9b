#include "source/probe_templates.h"

/* @A reads the variable outside the block, if that holds a function. Given an array, it sets it. */
static const char block_function_open[] =
    "{let @F^;const @A^=@e=>{try{return @e?^=@e[0]:typeof ^==\"function\"&&^}catch{}};";

/*
 * In these, `@` is the prefix, `#` the site and `~` PROBED_ROUNDS. `$` is a comma and the scope
 * that the probe stands in, if values are followed; a backquote makes a scope, and a quote names
 * it. `%` declares a variable, and `^` is the text of the site. @k counts rounds, @G is when to try
 * a tally again, @J is the last key that they have read, and @w wraps an iterable.
 */
static const char *const templates[] = {
    [MARK_STATEMENT] = "@s(#$);",
    [MARK_LAST_STATEMENT] = ";@s(#$)",
    [MARK_TAKES] = ";@s(#$);",
    [MARK_ROUND] = "@s(#$);",
    [MARK_BLOCK_OPEN] = "{",
    [MARK_BLOCK_CLOSE] = "}",
    [MARK_EXPRESSION_OPEN] = "(@s(#$),",
    [MARK_RESUMED_OPEN] = " @s(#$,",
    [MARK_CALL_CLOSE] = ")",
    [MARK_AWAITED_OPEN] = " @a(#,(",
    [MARK_AWAITED_CLOSE] = "))",
    [MARK_YIELDED_OPEN] = " @y(#,(",
    [MARK_DELEGATED_OPEN] = " @d(#,(",
    [MARK_DELEGATED_CLOSE] = "))",
    [MARK_GENERATOR_END] = ";return void 0",
    [MARK_ITERATED_OPEN] = " @w=@f(#,(",
    [MARK_ITERATED_CLOSE] = "))",
    [MARK_PROMISE_OPEN] = " @p(#,(",
    [MARK_TAKEN_APART_OPEN] = " @t(#,(",
    [MARK_RETURNED_OPEN] = " @b(#,(",
    [MARK_THROWN_OPEN] = " @x(#,(",
    [MARK_OPERAND_CLOSE] = "))",
    [MARK_LEAVING_OPEN] = " @o(#,(",
    [MARK_LEAVING_CLOSE] = "))",
    [MARK_LEAVING] = ";@o(#)",
    [MARK_LOOP_OPEN] = "",
    [MARK_LOOP_CLOSE] = "",
    [MARK_TRY_OPEN] = "{try",
    [MARK_TRY_CLOSE] = "catch(@e){throw @c(@e)}}",
    [MARK_IMPORT] = " @i(#).",
    [MARK_EVALUATED_OPEN] = " @z(eval,(",
    [MARK_CHANGE_OPEN] = " @u(#,(",
    [MARK_ASSIGNED_OPEN] = " @m(#,(",
    [MARK_DELETED_OPEN] = " @D(#,(",
    [MARK_REPAIR_CLOSE] = "))",
    [MARK_KEY_OPEN] = " @K((",
    [MARK_SCOPE] = ";const `;",
    [MARK_ARROW_SCOPE] = "{const `;return",
    [MARK_CASE_SCOPE] = "case(`,{}):",
    [MARK_SWITCH_OPEN] = "{let ';",
    [MARK_SCOPE_CLOSE] = "}",
    [MARK_DECLARED] = ",{}=@h(#$,0)",
    [MARK_WRITTEN_OPEN] = " @h(#$,(",
    [MARK_WRITTEN_CLOSE] = "))",
    [MARK_RESULT_OPEN] = " @q(#,(",
    [MARK_CLOSURE_OPEN] = " @g(0$,",
    [MARK_SEMICOLON] = ";",
    [MARK_TEMPLATE_TAG] = " @T",
    [MARK_SUBSTITUTED_OPEN] = "@S((",
    [MARK_SUBSTITUTED_CLOSE] = "))",
    [MARK_SEARCHED_OPEN] = " @I((",
    [MARK_SEARCHED_CLOSE] = "))",
    [MARK_ITERABLE_OPEN] = " @L((",
    [MARK_BLOCK_FUNCTION_OPEN] = block_function_open,
    [MARK_BLOCK_FUNCTION_CLOSE] = "}",
    [MARK_BEFORE_FUNCTION] = ";@F^=@A^();",
    [MARK_AFTER_FUNCTION] = ";if(@A^()!==@F^)@A^([^]);",
    [MARK_BRACKET_OPEN] = "(",
    [MARK_BRACKET_CLOSE] = ")",
    [MARK_YIELDING_LOOP_OPEN] = "{if(0)",
    [MARK_YIELDING_LOOP_CLOSE] = "}",
    [MARK_YIELDING_HEAD_OPEN] = "[]);const @Y=(",
    [MARK_YIELDING_HEAD_CLOSE] = ");^ @Y",
    [MARK_RENAME_OPEN] = " ^/*",
    [MARK_RENAME_CLOSE] = "*/",
};

/* QuickJS does not await the iterator's return() when a for await is left early. This does. */
static const char for_await_close[] =
    "}catch(@e){if(@w?.open)try{if(@w.close())await @w.result}catch{}throw @e}"
    "finally{if(@w?.open&&@w.close())await @w.result}}";

bool template_is_plain(const struct outline *outline, uint32_t loop)
{
    return loop && !outline->loops.items[loop].calls &&
           !loop_is_endless(&outline->loops.items[loop]);
}

static const char *template_for_loop(const struct outline *outline, const struct mark *mark)
{
    const struct loop_shape *loop = &outline->loops.items[mark->subject];
    const bool opens = mark->kind == MARK_LOOP_OPEN;
    if (loop->awaits)
        return opens ? "{let @w;try{" : for_await_close;
    if (template_is_plain(outline, mark->subject) && !template_is_plain(outline, loop->parent))
        return opens ? "{% @k=0;let @G=0,@J;try{" : "}finally{@r(@k,@J)}}";
    return "";
}

/* A loop that calls nothing may run billions of rounds, so its writes are seen only at steps. */
static bool is_probe_of_write(enum mark_kind kind)
{
    return kind == MARK_DECLARED || kind == MARK_WRITTEN_OPEN || kind == MARK_WRITTEN_CLOSE ||
           (kind >= MARK_CHANGE_OPEN && kind <= MARK_REPAIR_CLOSE);
}

const char *template_for(const struct outline *outline, const struct mark *mark)
{
    if (mark->kind == MARK_LOOP_OPEN || mark->kind == MARK_LOOP_CLOSE)
        return template_for_loop(outline, mark);
    /* A function of a module can be called before the module's own code has begun. */
    if (mark->kind == MARK_SCOPE && mark->subject == 0 && outline->functions.items[0].is_async)
        return ";var `;";
    if (is_probe_of_write(mark->kind) && !outline->sites.items[mark->subject].names_prototype &&
        template_is_plain(outline, outline->sites.items[mark->subject].loop))
        return mark->kind == MARK_DECLARED ? ",{}=@k<~&&@h(#$,0)" : "";
    if (mark->kind == MARK_KEY_OPEN && template_is_plain(outline, mark->subject))
        return "(@J=(";
    if (mark->kind == MARK_ROUND || mark->kind == MARK_STATEMENT) {
        const uint32_t loop = outline->sites.items[mark->subject].loop;
        if (template_is_plain(outline, loop))
            return mark->kind == MARK_ROUND ? "if(++@k<~)@s(#$);" : "if(@k<~)@s(#$);";
        if (mark->kind == MARK_ROUND && outline->loops.items[loop].awaits)
            return "@w.open=true;@s(#$);";
    }
    return templates[mark->kind];
}

enum probe_level template_level(const struct outline *outline, const struct mark *mark)
{
    const struct loop_shape *loops = outline->loops.items;
    if (mark_is_for_parser(mark->kind))
        return PROBES_FOR_PARSER;
    switch (mark->kind) {
    case MARK_SEMICOLON:
    case MARK_AWAITED_OPEN:
    case MARK_AWAITED_CLOSE:
    case MARK_DELEGATED_OPEN:
    case MARK_DELEGATED_CLOSE:
    case MARK_ITERATED_OPEN:
    case MARK_ITERATED_CLOSE:
    case MARK_TRY_OPEN:
    case MARK_TRY_CLOSE:
        return PROBES_FOR_LIBRARY;
    case MARK_ROUND:
        return loops[outline->sites.items[mark->subject].loop].awaits ? PROBES_FOR_LIBRARY
                                                                      : PROBES_FOR_RUN;
    case MARK_LOOP_OPEN:
    case MARK_LOOP_CLOSE:
    case MARK_BLOCK_OPEN:
    case MARK_BLOCK_CLOSE:
        return loops[mark->subject].awaits ? PROBES_FOR_LIBRARY : PROBES_FOR_RUN;
    case MARK_EVALUATED_OPEN:
    case MARK_CHANGE_OPEN:
    case MARK_ASSIGNED_OPEN:
    case MARK_DELETED_OPEN:
    case MARK_REPAIR_CLOSE:
    case MARK_TEMPLATE_TAG:
    case MARK_SUBSTITUTED_OPEN:
    case MARK_SUBSTITUTED_CLOSE:
    case MARK_SEARCHED_OPEN:
    case MARK_SEARCHED_CLOSE:
    case MARK_BLOCK_FUNCTION_OPEN:
    case MARK_BLOCK_FUNCTION_CLOSE:
    case MARK_BEFORE_FUNCTION:
    case MARK_AFTER_FUNCTION:
        return PROBES_FOR_EVAL;
    case MARK_LEAVING_OPEN:
    case MARK_LEAVING_CLOSE:
    case MARK_LEAVING:
        return PROBES_FOR_STEPS;
    default:
        return PROBES_FOR_RUN;
    }
}
