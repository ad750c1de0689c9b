#include "engine/probe_handlers.h"

#include "engine/compat/builtin_guard.h"
#include "engine/compat/errors.h"
#include "engine/compat/evals.h"
#include "engine/compat/stubs.h"
#include "engine/compat/templates.h"
#include "engine/counting_loops.h"
#include "engine/hot.h"
#include "engine/jobs/jobs.h"
#include "engine/jobs/promises.h"
#include "engine/jobs/reactions.h"
#include "engine/jobs/steps.h"
#include "engine/memo.h"
#include "engine/values/calls.h"
#include "engine/values/closures.h"
#include "engine/values/values.h"
#include "engine/vm/library.h"
#include "engine/vm/origins.h"
#include "engine/vm/scripts.h"
#include "engine/vm/stack.h"
#include "instrument/costs.h"

enum {
    ENDLESS_ROUNDS = 1000,
};

static enum rule difference_at(const struct site *site)
{
    if (site->is_with)
        return RULE_WITH;
    return site->evaluates ? RULE_EVAL : RULE_NONE;
}

static void note_at(struct engine *engine, enum rule rule, const struct probe_site *site)
{
    struct buf comment = { 0 };
    script_quote(site->script, (struct span){ site->offset, site->end }, &comment);
    engine_note(engine, rule, buf_text(&comment));
    buf_free(&comment);
}

void sites_register(struct engine *engine, const struct script *script)
{
    const struct outline *outline = &script->outline;
    vec_each (const struct site, site, &outline->sites) {
        const struct loop_shape *loop = &outline->loops.items[site->loop];
        const bool is_busy = loop_is_busy(&outline->loops.items[site->opened_loop]);
        vec_push(
            &engine->sites,
            (struct probe_site){
                .script = script,
                .offset = site->offset,
                .end = site->end,
                .head_end = is_busy ? site->end : site->head_end,
                .rule = is_busy ? RULE_BUSY_LOOP : site->rule,
                .shown = steps_shown_at(outline, site),
                .position = { script->source, place_line((struct place){ script, site->offset }) },
                .function = site->function,
                .endless = !script->package && site->starts_round && loop_is_endless(loop),
                .spins = site->starts_round && loop->waits,
                .counts_spins = loop->counts,
                .cost = cost_of_site(outline, site),
                .difference = script->package ? RULE_NONE : difference_at(site),
                .counted = loop->counted || loop->counting,
                .takes = site->takes,
            });
        if (site->rule == RULE_IDLE_TAKES)
            note_at(engine, RULE_IDLE_TAKES, vec_last(&engine->sites));
    }
}

static uint32_t site_number(const struct engine *engine, JSValueConst value)
{
    const uint32_t number = (uint32_t)JS_VALUE_GET_INT(value);
    return number < engine->sites.count ? number : 0;
}

/* Whether the last site that was reached is in another function than this one. */
static bool is_elsewhere(const struct engine *engine, const struct probe_site *site)
{
    const struct probe_site *last = &engine->sites.items[engine->site];
    return last->function != site->function || last->script != site->script;
}

/* The loop's own text cannot end it. A getter that it reads could, and that is seen to run. */
static void watch_for_endless_loop(struct engine *engine, const struct probe_site *site)
{
    if (is_elsewhere(engine, site))
        engine->endless_rounds = 0;
    if (!site->endless)
        return;
    hot_clear_flags(engine);
    if (++engine->endless_rounds > ENDLESS_ROUNDS)
        engine_stop(engine, RULE_ENDLESS_LOOP, NULL);
}

/* A package has no line to show, so the run stays at the user's last one. */
static void reach_in_package(struct engine *engine, uint32_t number, const void *stack_address)
{
    const bool enters = jobs_unnamed(engine) || !place_is_in_package(origins_here(engine));
    engine->site = number;
    if (enters && engine->writer->detailed && !engine->writer->muted)
        steps_pass_over(engine, stack_address);
    engine->site_callback = engine->loop->callbacks;
}

static void note_supposed_time(struct engine *engine, struct probe_site *site)
{
    if (!site->told_takes)
        note_at(engine, RULE_SUPPOSED_TIME, site);
    site->told_takes = true;
    loop_spend(engine->loop, site->takes);
}

/* `scope` is the probe's argument for that, if it has one. */
static inline void reach(struct engine *engine, uint32_t number, JSValueConst scope,
                         const void *stack_address)
{
    struct probe_site *site = &engine->sites.items[number];
    struct loop *loop = engine->loop;
    watch_for_endless_loop(engine, site);
    engine->spun = site->spins ? number : engine->spun;
    engine->statements++;
    if (site->script && site->script->package) {
        reach_in_package(engine, number, stack_address);
    } else {
        engine->site = number;
        loop_set_position(loop, site->position);
        if (engine->writer->detailed)
            steps_statement(engine, stack_address,
                            JS_IsObject(scope) ? instance_in(engine, scope) : NULL);
        engine->site_callback = loop->callbacks;
    }
    if (site->difference)
        engine_note(engine, site->difference, NULL);
    if (site->takes)
        note_supposed_time(engine, site);
    loop_compute(loop, site->cost);
}

static NATIVE_DATA(probe_statement)
{
    struct engine *engine = engine_of(js);
    if (engine->writer->muted) {
        JS_Throw(js, JS_NULL);
        JS_SetUncatchableException(js, true);
        return JS_EXCEPTION;
    }
    const uint32_t number = site_number(engine, argv[0]);
    const struct script *script = engine->sites.items[number].script;
    const int value = script && script->outline.scopes.all.count ? 2 : 1;
    reach(engine, number, value == 2 && argc > 1 ? argv[1] : JS_UNDEFINED,
          __builtin_frame_address(0));
    return argc > value ? JS_DupValue(js, argv[value]) : JS_UNDEFINED;
}

static NATIVE_DATA(probe_hot_loop)
{
    struct engine *engine = engine_of(js);
    const uint32_t number = site_number(engine, argv[0]);
    if (engine->writer->muted || !hot_count_entry(engine, number))
        return JS_FALSE;
    reach(engine, number, argc > 1 ? argv[1] : JS_UNDEFINED, __builtin_frame_address(0));
    return JS_TRUE;
}

static NATIVE(probe_hot_function)
{
    struct engine *engine = engine_of(js);
    const uint32_t number = site_number(engine, argv[0]);
    if (engine->writer->muted || !hot_count_entry(engine, number))
        return JS_FALSE;
    engine->endless_rounds = 0;
    hot_set_flag(engine, number);
    return JS_TRUE;
}

/* A call has returned to an expression that goes on, and what happens next is that one's doing. */
static NATIVE_DATA(probe_returned)
{
    struct engine *engine = engine_of(js);
    const uint32_t number = site_number(engine, argv[0]);
    const struct probe_site *site = &engine->sites.items[number];
    stack_unwind_to(engine, __builtin_frame_address(0));
    if (site->script && site->script->package) {
        reach_in_package(engine, number, __builtin_frame_address(0));
    } else if (is_elsewhere(engine, site)) {
        engine->site = number;
        loop_set_position(engine->loop, site->position);
        if (engine->writer->detailed && !engine->loop->folded && !engine->writer->muted) {
            jobs_before_event(engine);
            jobs_set_actor(engine, number, stack_here(engine));
        }
    }
    return JS_DupValue(js, argv[1]);
}

static NATIVE(probe_leaving)
{
    struct engine *engine = engine_of(js);
    const uint32_t number = site_number(engine, argv[0]);
    steps_return(engine, number, __builtin_frame_address(0));
    if (engine->writer->detailed && !engine->writer->muted && is_promise(js, argv[1])) {
        jobs_before_event(engine);
        jobs_set_result(engine, number);
    }
    return JS_DupValue(js, argv[1]);
}

/* V8 names the key that could not be read. Holding an object would keep it alive. */
static void keep_key(struct engine *engine, JSValueConst key)
{
    JS_FreeValue(engine->js, engine->key);
    engine->key = JS_IsObject(key) ? JS_UNINITIALIZED : JS_DupValue(engine->js, key);
}

static NATIVE_DATA(probe_key)
{
    keep_key(engine_of(js), argv[0]);
    return JS_DupValue(js, argv[0]);
}

static NATIVE_MAGIC(probe_changing)
{
    struct engine *engine = engine_of(js);
    if (magic == PROBE_DELETED)
        stand_ins_settle(engine, argv[1]);
    if (shield_before_change(engine, argv[1]))
        engine->sites.items[site_number(engine, argv[0])].changes_built_in = true;
    return JS_DupValue(js, argv[1]);
}

static NATIVE(probe_changed)
{
    struct engine *engine = engine_of(js);
    if (engine->sites.items[site_number(engine, argv[0])].changes_built_in)
        shield_after_change(engine);
    return JS_DupValue(js, argv[1]);
}

static NATIVE(probe_searched)
{
    return shield_to_search(engine_of(js), argv[0]);
}

static NATIVE(probe_iterable)
{
    errors_note_iterable(engine_of(js), argv[0]);
    return JS_DupValue(js, argv[0]);
}

static NATIVE(probe_evaluated)
{
    return evals_repair_for(engine_of(js), argv[0], argv[1]);
}

static NATIVE(probe_rounds)
{
    struct engine *engine = engine_of(js);
    keep_key(engine, argv[2]);
    const int64_t rounds = (int64_t)js_number(js, argv[0]);
    const int64_t unprobed = MAX(0, rounds - PROBED_ROUNDS);
    engine->statements += unprobed;
    loop_fold_statements(engine->loop, unprobed);
    loop_compute(engine->loop, rounds * JS_VALUE_GET_INT(argv[1]));
    return JS_UNDEFINED;
}

static NATIVE(probe_cost)
{
    loop_compute(engine_of(js)->loop, js_uint(js, argv[0]));
    return JS_UNDEFINED;
}

static NATIVE(probe_recall)
{
    struct engine *engine = engine_of(js);
    const struct memo_call call = { site_number(engine, argv[0]), __builtin_frame_address(0),
                                    argv[1], argc - 2, argv + 2 };
    return JS_NewBool(js, memo_recall(engine, &call));
}

static NATIVE(probe_recalled)
{
    return memo_recalled(engine_of(js));
}

static NATIVE(probe_remember)
{
    memo_remember(engine_of(js), argv[0], __builtin_frame_address(0));
    return JS_DupValue(js, argv[0]);
}

static NATIVE(probe_tally)
{
    struct engine *engine = engine_of(js);
    const uint32_t site = site_number(engine, argv[0]);
    const struct script *script = engine->sites.items[site].script;
    const struct counting_loop *counting =
        script ? script->outline.loops.items[site_in_outline(engine, site)->loop].counting : NULL;
    if (!counting || engine->writer->muted)
        return JS_UNDEFINED;
    return argc > counting->variable_count
               ? counting_loops_skip(engine, counting, argv + 1)
               : JS_NewBool(js, counting_loops_is_safe(engine, counting, script_text(script)));
}

static NATIVE_MAGIC(probe_await)
{
    struct engine *engine = engine_of(js);
    stack_unwind_to(engine, __builtin_frame_address(0));
    return reactions_await(engine, site_number(engine, argv[0]), argv[1],
                           magic == PROBE_YIELD ? "yield" : "await");
}

static NATIVE(probe_delegate)
{
    struct engine *engine = engine_of(js);
    if (engine->profile->traits.slow_await)
        engine_stop(engine, RULE_NOT_MODELLED, "yield* in an async generator on Node 10");
    return library_call(engine, "common/delegation", "wrap", 1, &argv[1]);
}

static NATIVE(probe_iterate)
{
    return library_call(engine_of(js), "common/for-await", "wrap", 2, argv);
}

static NATIVE(await_item)
{
    struct engine *engine = engine_of(js);
    return reactions_await(engine, site_number(engine, argv[0]), argv[1], "for await");
}

static NATIVE(probe_promise)
{
    promises_see_at(engine_of(js), argv[1], site_number(engine_of(js), argv[0]));
    return JS_DupValue(js, argv[1]);
}

/* V8's error names the declaration and the value. QuickJS's tells neither. */
static NATIVE(probe_taken_apart)
{
    struct engine *engine = engine_of(js);
    engine->site = site_number(engine, argv[0]);
    engine->nullish = JS_IsNull(argv[1]) ? "null" : JS_IsUndefined(argv[1]) ? "undefined" : NULL;
    return JS_DupValue(js, argv[1]);
}

static NATIVE(probe_caught)
{
    errors_adopt(engine_of(js), argv[0]);
    return JS_DupValue(js, argv[0]);
}

static NATIVE(probe_thrown)
{
    struct engine *engine = engine_of(js);
    errors_throw_at(engine, argv[1], place_of_site(engine, site_number(engine, argv[0])));
    return JS_DupValue(js, argv[1]);
}

static NATIVE(probe_import)
{
    struct engine *engine = engine_of(js);
    const struct script *script = engine->sites.items[site_number(engine, argv[0])].script;
    JSValue referrer = JS_NewString(js, script ? script->file->path : "");
    const JSValue importer =
        library_call(engine, engine->hooks->module_loader, "importer", 1, &referrer);
    JS_FreeValue(js, referrer);
    return importer;
}

static bool follows_values(const struct engine *engine)
{
    return engine->follows_values && !engine->writer->muted;
}

static NATIVE(probe_wanted)
{
    struct engine *engine = engine_of(js);
    return JS_NewBool(js,
                      !engine->writer->muted && values_want_scope(engine, js_uint(js, argv[0])));
}

static NATIVE(probe_scope)
{
    struct engine *engine = engine_of(js);
    const JSValue made = instance_new(engine, js_uint(js, argv[0]), argv[1], argv[2]);
    struct instance *instance = instance_in(engine, made);
    if (instance && instance == instance_function(instance))
        calls_enter(engine, instance, __builtin_frame_address(0));
    return made;
}

static NATIVE(probe_written)
{
    struct engine *engine = engine_of(js);
    if (follows_values(engine)) {
        stack_unwind_to(engine, __builtin_frame_address(0));
        values_written(engine, site_number(engine, argv[0]), instance_in(engine, argv[1]), argv[2]);
    }
    return JS_DupValue(js, argv[2]);
}

static NATIVE(probe_result)
{
    struct engine *engine = engine_of(js);
    if (follows_values(engine)) {
        stack_unwind_to(engine, __builtin_frame_address(0));
        calls_result(engine, site_number(engine, argv[0]), argv[1], __builtin_frame_address(0));
    }
    return JS_DupValue(js, argv[1]);
}

static NATIVE(probe_closure)
{
    struct engine *engine = engine_of(js);
    if (follows_values(engine))
        closures_tag(engine, argv[2], instance_in(engine, argv[1]));
    return JS_DupValue(js, argv[2]);
}

void sites_define_probes(struct engine *engine, const char *prefix)
{
    static const JSCFunctionListEntry probes[] = {
        JS_CFUNC_MAGIC_DEF("a", 2, probe_await, PROBE_AWAIT),
        JS_CFUNC_MAGIC_DEF("y", 2, probe_await, PROBE_YIELD),
        JS_CFUNC_DEF("d", 2, probe_delegate),
        JS_CFUNC_DEF("f", 2, probe_iterate),
        JS_CFUNC_DEF("p", 2, probe_promise),
        JS_CFUNC_DEF("t", 2, probe_taken_apart),
        JS_CFUNC_DEF("r", 3, probe_rounds),
        JS_CFUNC_DEF("E", 1, probe_hot_function),
        JS_CFUNC_DEF("C", 1, probe_cost),
        JS_CFUNC_DEF("M", 2, probe_recall),
        JS_CFUNC_DEF("N", 0, probe_recalled),
        JS_CFUNC_DEF("R", 1, probe_remember),
        JS_CFUNC_DEF("n", 1, probe_tally),
        JS_CFUNC_DEF("c", 1, probe_caught),
        JS_CFUNC_DEF("o", 2, probe_leaving),
        JS_CFUNC_DEF("x", 2, probe_thrown),
        JS_CFUNC_DEF("i", 1, probe_import),
        JS_CFUNC_DEF("l", 1, probe_wanted),
        JS_CFUNC_DEF("v", 3, probe_scope),
        JS_CFUNC_DEF("h", 3, probe_written),
        JS_CFUNC_DEF("q", 2, probe_result),
        JS_CFUNC_DEF("g", 3, probe_closure),
        JS_CFUNC_DEF("z", 2, probe_evaluated),
        JS_CFUNC_MAGIC_DEF("m", 2, probe_changing, PROBE_ASSIGNED),
        JS_CFUNC_MAGIC_DEF("D", 2, probe_changing, PROBE_DELETED),
        JS_CFUNC_DEF("u", 2, probe_changed),
        JS_CFUNC_DEF("T", 1, templates_join),
        JS_CFUNC_DEF("S", 1, templates_convert),
        JS_CFUNC_DEF("I", 1, probe_searched),
        JS_CFUNC_DEF("L", 1, probe_iterable),
    };
    /* Hot code calls these, and the engine makes no stack frame for a function with data. */
    static const struct {
        const char *name;
        int length;
        JSCFunctionData *function;
    } frameless[] = {
        { "s", 1, probe_statement },
        { "H", 1, probe_hot_loop },
        { "K", 1, probe_key },
        { "b", 2, probe_returned },
    };
    JSContext *js = engine->js;
    struct buf code = { 0 };
    const JSValue table = JS_NewObject(js);
    for (size_t i = 0; i < COUNT_OF(frameless); i++) {
        buf_printf(&code, "const %s%s = this.%s;", prefix, frameless[i].name, frameless[i].name);
        JS_SetPropertyStr(
            js, table, frameless[i].name,
            JS_NewCFunctionData(js, frameless[i].function, frameless[i].length, 0, 0, NULL));
    }
    for (size_t i = 0; i < COUNT_OF(probes); i++)
        buf_printf(&code, "const %s%s = this.%s;", prefix, probes[i].name, probes[i].name);
    JS_DEFINE_ALL(js, table, probes);
    js_discard(js, JS_EvalThis(js, table, code.bytes, code.length, "loopscope:probes",
                               JS_EVAL_TYPE_GLOBAL));
    JS_FreeValue(js, table);
    buf_free(&code);
}

void sites_equip_library(struct engine *engine, JSValueConst scope)
{
    static const JSCFunctionListEntry probes[] = {
        JS_CFUNC_MAGIC_DEF(LIBRARY_PROBES "a", 2, probe_await, PROBE_AWAIT),
        JS_CFUNC_DEF(LIBRARY_PROBES "c", 1, probe_caught),
        JS_CFUNC_DEF(LIBRARY_PROBES "d", 2, probe_delegate),
        JS_CFUNC_DEF(LIBRARY_PROBES "f", 2, probe_iterate),
    };
    JSContext *js = engine->js;
    JS_DEFINE_ALL(js, scope, probes);
    js_define_hidden(js, engine->natives, "awaitItem", JS_NewCFunction(js, await_item, "", 2));
}
