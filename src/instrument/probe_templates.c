#include "instrument/probe_templates.h"

#include "instrument/costs.h"

#define AS_TEMPLATE(kind, level, open, close) [kind] = { PROBES_FOR_##level, open, close },
static const struct {
    enum probe_level level;
    const char *open;
    const char *close;
} templates[] = { MARKS(AS_TEMPLATE) };

/* QuickJS does not await the iterator's return() when a for await is left early. This does. */
static const char for_await_close[] =
    "}catch(@e){if(@w?.open)try{if(@w.close())await @w.result}catch{}throw @e}"
    "finally{if(@w?.open&&@w.close())await @w.result}}";

const struct hot_templates *template_for_hot_function(enum mark_kind kind)
{
    static const struct hot_templates body = { "if(@M(#,", "))return @N();", ";return}",
                                               ";return @R()}" };
    static const struct hot_templates in_block = { "@M(#,", ")?@N():", ");", ");" };
    static const struct hot_templates choice = { "@M(#,", ")?@N():", "):", "):" };
    return kind == MARK_HOT_BODY ? &body : kind == MARK_HOT_RETURN ? &in_block : &choice;
}

bool template_is_plain(const struct outline *outline, uint32_t loop)
{
    return loop && loop_is_plain(&outline->loops.items[loop]);
}

static const char *template_for_loop(const struct outline *outline, const struct mark *mark)
{
    const struct loop_shape *loop = &outline->loops.items[mark->subject];
    const bool opens = !mark->closes;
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
    const bool writes = kind == MARK_DECLARED || kind == MARK_WRITTEN || kind == MARK_CHANGE ||
                        kind == MARK_ASSIGNED || kind == MARK_DELETED;
    return writes && !outline->sites.items[mark->subject].names_prototype;
}

static const char *template_for_statement(const struct outline *outline, const struct site *site,
                                          enum probe_level level)
{
    if (level < PROBES_FOR_RUN)
        return !template_is_plain(outline, site->loop) || site->extra_cost ? "@C(_);" : "";
    if (!template_is_plain(outline, site->loop))
        return templates[MARK_STATEMENT].open;
    return site->extra_cost ? "if(@k<~)@s(#$);@C(_);" : "if(@k<~)@s(#$);";
}

static const char *template_for_round(const struct outline *outline, uint32_t loop,
                                      enum probe_level level)
{
    if (outline->loops.items[loop].awaits)
        return level < PROBES_FOR_RUN ? "@w.open=true;" : "@w.open=true;@s(#$);";
    if (level < PROBES_FOR_RUN && template_is_plain(outline, loop))
        return "if(@k++);";
    if (level < PROBES_FOR_RUN)
        return outline->loops.items[loop].first_site ? "" : "@C(_);";
    return template_is_plain(outline, loop) ? "if(++@k<~)@s(#$);" : templates[MARK_ROUND].open;
}

const char *template_for(const struct outline *outline, const struct mark *mark,
                         enum probe_level level)
{
    const struct site *sites = outline->sites.items;
    if (mark->kind == MARK_LOOP)
        return template_for_loop(outline, mark);
    if (is_probe_of_write(outline, mark) && template_is_plain(outline, sites[mark->subject].loop))
        return mark->kind == MARK_DECLARED ? ",{}=@k<~&&@h(#$,0)" : "";
    if (mark->closes)
        return templates[mark->kind].close;
    if (mark->kind == MARK_STATEMENT)
        return template_for_statement(outline, &sites[mark->subject], level);
    if (mark->kind == MARK_ROUND)
        return template_for_round(outline, sites[mark->subject].loop, level);
    if (mark->kind == MARK_EXPRESSION && level < PROBES_FOR_RUN)
        return "(@C(_),";
    /* A function of a module can be called before the module's own code has begun. */
    if (mark->kind == MARK_SCOPE && mark->subject == 0 && outline->functions.items[0].is_async)
        return ";var `;";
    if (mark->kind == MARK_KEY && template_is_plain(outline, mark->subject))
        return "(@J=(";
    return templates[mark->kind].open;
}

static const char *statement_in_copy(const struct outline *outline, const struct site *site)
{
    if (cost_of_site(outline, site))
        return templates[MARK_STATEMENT].open;
    /* The engine drops `0;`, but keeps its place for an error that has none of its own. */
    return site->extra_cost ? "@C(_);" : "0;";
}

/* The recorder watches each round of a loop that waits for the clock, or that cannot end. */
static const char *round_in_copy(const struct loop_shape *loop)
{
    if (loop_is_plain(loop))
        return "@k++;";
    return loop->waits || loop_is_endless(loop) || !loop->first_site ? templates[MARK_ROUND].open
                                                                     : "";
}

const char *template_in_copy(const struct outline *outline, const struct mark *mark)
{
    const struct site *sites = outline->sites.items;
    switch (mark->kind) {
    case MARK_STATEMENT:
        return statement_in_copy(outline, &sites[mark->subject]);
    case MARK_ROUND:
        return round_in_copy(&outline->loops.items[sites[mark->subject].loop]);
    case MARK_RESULT:
        return mark->closes ? "))" : "((";
    case MARK_CLOSURE:
        return mark->closes ? ")" : "(";
    case MARK_EXPRESSION:
        if (mark->closes)
            return ")";
        return cost_of_site(outline, &sites[mark->subject]) ? templates[mark->kind].open : "(";
    case MARK_SCOPE:
    case MARK_ARROW_SCOPE:
    case MARK_CASE_SCOPE:
    case MARK_DECLARED:
    case MARK_LEAVING:
        return "";
    default:
        return is_probe_of_write(outline, mark) ? "" : template_for(outline, mark, PROBES_FOR_RUN);
    }
}

bool template_is_for_parser(enum mark_kind kind)
{
    return templates[kind].level == PROBES_FOR_PARSER;
}

/* A probe there cannot change the value that `eval` gives. */
static bool begins_body(const struct site *site)
{
    return site->is_first && (site->loop || site->function);
}

enum probe_level template_level(const struct outline *outline, const struct mark *mark)
{
    const struct site *sites = outline->sites.items;
    const enum mark_kind kind = mark->kind;
    if (kind == MARK_STATEMENT && begins_body(&sites[mark->subject]))
        return PROBES_FOR_EVAL;
    const bool is_of_loop = kind == MARK_LOOP || kind == MARK_BLOCK;
    const uint32_t loop = kind == MARK_ROUND ? sites[mark->subject].loop
                          : is_of_loop       ? mark->subject
                                             : 0;
    return outline->loops.items[loop].awaits ? PROBES_FOR_LIBRARY : templates[kind].level;
}
