#include "instrument/probe_templates.h"

#include "instrument/costs.h"

/* @A reads the variable outside the block, if that holds a function. Given an array, it sets it. */
static const char block_function_open[] =
    "{let @B^;const @A^=@e=>{try{return @e?^=@e[0]:typeof ^==\"function\"&&^}catch{}};";

/*
 * In these, `@` is the prefix, so `@s(` calls a probe of probe_list.h. The other signs are:
 *
 *     #  the site                ^  the text of the site      _  a cost
 *     ~  PROBED_ROUNDS           %  declares a variable
 *     `  makes a scope           '  names that scope
 *     $  a comma and the scope that the probe stands in, if values are followed
 *
 * Among the variables, @k counts rounds, @G is when to try skipping rounds again, @J is the last
 * key that they have read, @w wraps an iterable, and @F is a flag of engine/hot.h.
 */
static const char *const templates[] = {
    [MARK_STATEMENT] = "@s(#$);",
    [MARK_LAST_STATEMENT] = ";@s(#$)",
    [MARK_TAKES] = ";@s(#$);",
    [MARK_ROUND] = "@s(#$);",
    [MARK_HOT_END] = "",
    [MARK_COST_OPEN] = "(@C(_),",
    [MARK_COST_CLOSE] = ")",
    [MARK_MEMO_OPEN] = " @R((",
    [MARK_MEMO_CLOSE] = "))",
    [MARK_BLOCK_OPEN] = "{",
    [MARK_BLOCK_CLOSE] = "}",
    [MARK_EXPRESSION_OPEN] = "(@s(#$),",
    [MARK_EXPRESSION_CLOSE] = ")",
    [MARK_RESUMED_OPEN] = " @s(#$,",
    [MARK_CALL_CLOSE] = ")",
    [MARK_AWAITED_OPEN] = " @a(#,(",
    [MARK_AWAITED_CLOSE] = "))",
    [MARK_YIELDED_OPEN] = " @y(#,(",
    [MARK_DELEGATED_OPEN] = " @d(#,(",
    [MARK_GENERATOR_END] = ";return void 0",
    [MARK_ITERATED_OPEN] = " @w=@f(#,(",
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
    [MARK_ARROW_BLOCK] = "{",
    [MARK_ARROW_SCOPE] = "const `;return",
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
    [MARK_ITERABLE_OPEN] = " @L((",
    [MARK_BLOCK_FUNCTION_OPEN] = block_function_open,
    [MARK_BLOCK_FUNCTION_CLOSE] = "}",
    [MARK_BEFORE_FUNCTION] = ";@B^=@A^();",
    [MARK_AFTER_FUNCTION] = ";if(@A^()!==@B^)@A^([^]);",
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

const struct hot_templates *template_for_hot_function(enum mark_kind kind)
{
    static const struct hot_templates body = {
        .open = ";if(@F#||@E(#)){",
        .before_recall = "if(",
        .after_recall = ")return @N();",
        .close = ";return}",
        .pure_close = ";return @R()}",
    };
    static const struct hot_templates in_block = {
        .open = "if(@F#||@E(#))return(",
        .before_recall = "",
        .after_recall = "?@N():",
        .close = ");",
        .pure_close = ");",
    };
    static const struct hot_templates choice = {
        .open = " @F#||@E(#)?(",
        .before_recall = "",
        .after_recall = "?@N():",
        .close = "):",
        .pure_close = "):",
    };
    return kind == MARK_HOT_BODY ? &body : kind == MARK_HOT_RETURN ? &in_block : &choice;
}

bool template_is_plain(const struct outline *outline, uint32_t loop)
{
    return loop && loop_is_plain(&outline->loops.items[loop]);
}

static const char *template_for_loop(const struct outline *outline, const struct mark *mark)
{
    const struct loop_shape *loop = &outline->loops.items[mark->subject];
    const bool opens = mark->kind == MARK_LOOP_OPEN;
    if (loop->awaits)
        return opens ? "{let @w;try{" : for_await_close;
    if (template_is_plain(outline, mark->subject) && !template_is_plain(outline, loop->parent))
        return opens ? "{% @k=0;let @G=0,@J;try{" : "}finally{@r(@k,_,@J)}}";
    return "";
}

/* Hot code may write billions of times, so that is seen only at steps, unless it is a prototype. */
static bool is_probe_of_write(const struct outline *outline, const struct mark *mark)
{
    const enum mark_kind kind = mark->kind;
    const bool writes = kind == MARK_DECLARED || kind == MARK_WRITTEN_OPEN ||
                        kind == MARK_WRITTEN_CLOSE || kind == MARK_CHANGE_OPEN ||
                        kind == MARK_ASSIGNED_OPEN || kind == MARK_DELETED_OPEN ||
                        kind == MARK_REPAIR_CLOSE;
    return writes && !outline->sites.items[mark->subject].names_prototype;
}

static const char *template_for_statement(const struct outline *outline, const struct site *site,
                                          enum probe_level level)
{
    if (!probe_level_has(level, PROBES_FOR_RUN))
        return !template_is_plain(outline, site->loop) || site->extra_cost ? "@C(_);" : "";
    if (!template_is_plain(outline, site->loop))
        return templates[MARK_STATEMENT];
    return site->extra_cost ? "if(@k<~)@s(#$);@C(_);" : "if(@k<~)@s(#$);";
}

static const char *template_for_round(const struct outline *outline, uint32_t loop,
                                      enum probe_level level)
{
    if (outline->loops.items[loop].awaits)
        return !probe_level_has(level, PROBES_FOR_RUN) ? "@w.open=true;" : "@w.open=true;@s(#$);";
    if (!probe_level_has(level, PROBES_FOR_RUN) && template_is_plain(outline, loop))
        return "if(@k++);";
    if (!probe_level_has(level, PROBES_FOR_RUN))
        return outline->loops.items[loop].first_site ? "" : "@C(_);";
    return template_is_plain(outline, loop) ? "if(++@k<~)@s(#$);" : templates[MARK_ROUND];
}

const char *template_for(const struct outline *outline, const struct mark *mark,
                         enum probe_level level)
{
    const struct site *sites = outline->sites.items;
    if (mark->kind == MARK_LOOP_OPEN || mark->kind == MARK_LOOP_CLOSE)
        return template_for_loop(outline, mark);
    if (mark->kind == MARK_STATEMENT)
        return template_for_statement(outline, &sites[mark->subject], level);
    if (mark->kind == MARK_ROUND)
        return template_for_round(outline, sites[mark->subject].loop, level);
    if (mark->kind == MARK_EXPRESSION_OPEN && !probe_level_has(level, PROBES_FOR_RUN))
        return "(@C(_),";
    /* A function of a module can be called before the module's own code has begun. */
    if (mark->kind == MARK_SCOPE && mark->subject == 0 && outline->functions.items[0].is_async)
        return ";var `;";
    if (is_probe_of_write(outline, mark) && template_is_plain(outline, sites[mark->subject].loop))
        return mark->kind == MARK_DECLARED ? ",{}=@k<~&&@h(#$,0)" : "";
    if (mark->kind == MARK_KEY_OPEN && template_is_plain(outline, mark->subject))
        return "(@J=(";
    return templates[mark->kind];
}

static const char *statement_in_copy(const struct outline *outline, const struct site *site)
{
    if (cost_of_site(outline, site))
        return templates[MARK_STATEMENT];
    /* The engine drops `0;`, but keeps its place for an error that has none of its own. */
    return site->extra_cost ? "@C(_);" : "0;";
}

/* The recorder watches each round of a loop that waits for the clock, or that cannot end. */
static const char *round_in_copy(const struct loop_shape *loop)
{
    if (loop_is_plain(loop))
        return "@k++;";
    return loop->waits || loop_is_endless(loop) || !loop->first_site ? templates[MARK_ROUND] : "";
}

const char *template_in_copy(const struct outline *outline, const struct mark *mark)
{
    const struct site *sites = outline->sites.items;
    switch (mark->kind) {
    case MARK_STATEMENT:
        return statement_in_copy(outline, &sites[mark->subject]);
    case MARK_ROUND:
        return round_in_copy(&outline->loops.items[sites[mark->subject].loop]);
    /* These three leave the marks that close them as they are. */
    case MARK_RESULT_OPEN:
        return "((";
    case MARK_CLOSURE_OPEN:
        return "(";
    case MARK_EXPRESSION_OPEN:
        return cost_of_site(outline, &sites[mark->subject]) ? templates[mark->kind] : "(";
    case MARK_SCOPE:
    case MARK_ARROW_SCOPE:
    case MARK_CASE_SCOPE:
    case MARK_DECLARED:
    case MARK_LEAVING_OPEN:
    case MARK_LEAVING_CLOSE:
        return "";
    default:
        return is_probe_of_write(outline, mark) ? "" : template_for(outline, mark, PROBES_FOR_RUN);
    }
}

/* A probe there cannot change the value that `eval` gives. */
static bool begins_body(const struct site *site)
{
    return site->is_first && (site->loop || site->function);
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
    case MARK_ITERATED_OPEN:
    case MARK_TRY_OPEN:
    case MARK_TRY_CLOSE:
        return PROBES_FOR_LIBRARY;
    case MARK_ROUND:
        return loops[outline->sites.items[mark->subject].loop].awaits ? PROBES_FOR_LIBRARY
                                                                      : PROBES_FOR_EVAL;
    case MARK_LOOP_OPEN:
    case MARK_LOOP_CLOSE:
    case MARK_BLOCK_OPEN:
    case MARK_BLOCK_CLOSE:
        return loops[mark->subject].awaits ? PROBES_FOR_LIBRARY : PROBES_FOR_EVAL;
    case MARK_STATEMENT:
        return begins_body(&outline->sites.items[mark->subject]) ? PROBES_FOR_EVAL : PROBES_FOR_RUN;
    case MARK_EXPRESSION_OPEN:
    case MARK_EXPRESSION_CLOSE:
    case MARK_COST_OPEN:
    case MARK_COST_CLOSE:
    case MARK_EVALUATED_OPEN:
    case MARK_CHANGE_OPEN:
    case MARK_ASSIGNED_OPEN:
    case MARK_DELETED_OPEN:
    case MARK_REPAIR_CLOSE:
    case MARK_TEMPLATE_TAG:
    case MARK_SUBSTITUTED_OPEN:
    case MARK_SUBSTITUTED_CLOSE:
    case MARK_SEARCHED_OPEN:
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
