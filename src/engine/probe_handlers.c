#include "engine/probe_handlers.h"

#include "engine/counting_loops.h"
#include "engine/parts.h"
#include "instrument/probe_list.h"
#include "loop/threads.h"

enum {
    ENDLESS_ROUNDS = 1000,
    FEW_TEMPLATE_PARTS = 16,
};

static uint32_t site_number(struct vm *vm, JSValueConst value)
{
    const uint32_t number = (uint32_t)JS_VALUE_GET_INT(value);
    return number < vm->sites.all.count ? number : 0;
}

/* Whether the last site that was reached is in another function than this one. */
static bool is_elsewhere(struct vm *vm, const struct probe_site *site)
{
    const struct probe_site *last = site_at(vm, vm->sites.current);
    return last->function != site->function || last->script != site->script;
}

/* The loop's own text cannot end it. A getter that it reads could, and that is seen to run. */
static void watch_for_endless_loop(struct engine *engine, const struct probe_site *site)
{
    struct vm *vm = engine->vm;
    if (vm->sites.endless_rounds && is_elsewhere(vm, site))
        vm->sites.endless_rounds = 0;
    if (!site->endless)
        return;
    hot_clear_flags(vm);
    if (++vm->sites.endless_rounds <= ENDLESS_ROUNDS)
        return;
    /* Its test may read memory that another thread is yet to write. */
    if (shared_memory_is_in_use(vm) && vm->loop->thread->horizon != NEVER) {
        vm->sites.endless_rounds = 0;
        loop_advance(vm->loop, vm->loop->thread->horizon);
        return;
    }
    /* A worker stays busy for as long as another thread might terminate it. */
    while (vm != vm->main && loop_advance_to_arrival(vm->loop, NEVER))
        continue;
    report_stop(vm, RULE_ENDLESS_LOOP, NULL);
}

/* A package has no line to show, so the run stays at the user's last one. */
static void reach_in_package(struct engine *engine, uint32_t number, const void *stack_address)
{
    struct vm *vm = engine->vm;
    const bool enters = jobs_unnamed(engine->jobs) || !place_is_in_package(origins_here(vm));
    vm->sites.current = number;
    if (enters && vm->writer->detailed && !vm->writer->muted)
        steps_pass_over(vm, stack_address);
    vm->sites.callback = vm->loop->callbacks;
}

static void note_supposed_time(struct vm *vm, uint32_t number)
{
    struct probe_site *site = site_at(vm, number);
    if (!site->told_takes)
        report_note_at(vm, RULE_SUPPOSED_TIME, number);
    site->told_takes = true;
    loop_spend(vm->loop, site->takes);
}

/* `scope` is the probe's argument for that, if it has one. */
static inline void reach(struct engine *engine, uint32_t number, JSValueConst scope,
                         const void *stack_address)
{
    struct vm *vm = engine->vm;
    struct probe_site *site = site_at(vm, number);
    struct loop *loop = vm->loop;
    watch_for_endless_loop(engine, site);
    if (site->spins)
        vm->sites.spun = number;
    vm->sites.statements++;
    if (site->script && site->script->package) {
        reach_in_package(engine, number, stack_address);
    } else {
        vm->sites.current = number;
        loop_set_position(loop, site->position);
        if (vm->writer->detailed)
            steps_statement(vm, stack_address,
                            vm->follows_values ? instance_in(engine->instances, scope) : NULL);
        vm->sites.callback = loop->callbacks;
    }
    if (site->difference)
        report_note(vm, site->difference, NULL);
    if (site->takes)
        note_supposed_time(vm, number);
    loop_compute(loop, site->cost);
}

static NATIVE_DATA(probe_statement)
{
    struct engine *engine = engine_of(js);
    if (engine->vm->writer->muted) {
        JS_Throw(js, JS_NULL);
        JS_SetUncatchableException(js, true);
        return JS_EXCEPTION;
    }
    const uint32_t number = site_number(engine->vm, argv[0]);
    const int value = site_at(engine->vm, number)->has_scope ? 2 : 1;
    reach(engine, number, value == 2 && argc > 1 ? argv[1] : JS_UNDEFINED,
          __builtin_frame_address(0));
    return argc > value ? JS_DupValue(js, argv[value]) : JS_UNDEFINED;
}

static NATIVE_DATA(probe_hot_loop)
{
    struct engine *engine = engine_of(js);
    const uint32_t number = site_number(engine->vm, argv[0]);
    if (engine->vm->writer->muted || !hot_count_entry(engine->vm, number))
        return JS_FALSE;
    reach(engine, number, argc > 1 ? argv[1] : JS_UNDEFINED, __builtin_frame_address(0));
    return JS_TRUE;
}

static NATIVE(probe_hot_function)
{
    struct engine *engine = engine_of(js);
    const uint32_t number = site_number(engine->vm, argv[0]);
    if (engine->vm->writer->muted || !hot_count_entry(engine->vm, number))
        return JS_FALSE;
    engine->vm->sites.endless_rounds = 0;
    hot_set_flag(engine->vm, number);
    return JS_TRUE;
}

/* A call has returned to an expression that goes on, and what happens next is that one's doing. */
static NATIVE_DATA(probe_returned)
{
    struct engine *engine = engine_of(js);
    struct vm *vm = engine->vm;
    const uint32_t number = site_number(vm, argv[0]);
    const struct probe_site *site = site_at(vm, number);
    stack_unwind_to(vm, __builtin_frame_address(0));
    if (site->script && site->script->package) {
        reach_in_package(engine, number, __builtin_frame_address(0));
    } else if (is_elsewhere(vm, site)) {
        vm->sites.current = number;
        loop_set_position(vm->loop, site->position);
        if (vm->writer->detailed && !vm->loop->folded && !vm->writer->muted) {
            jobs_before_event(engine);
            jobs_set_origin(engine->jobs, number, stack_here(vm));
        }
    }
    return JS_DupValue(js, argv[1]);
}

static NATIVE(probe_leaving)
{
    struct engine *engine = engine_of(js);
    const uint32_t number = site_number(engine->vm, argv[0]);
    steps_return(engine->vm, number, __builtin_frame_address(0));
    if (engine->vm->writer->detailed && !engine->vm->writer->muted && js_is_promise(js, argv[1])) {
        jobs_before_event(engine);
        jobs_set_result(engine->jobs, number);
    }
    return JS_DupValue(js, argv[1]);
}

static NATIVE_DATA(probe_key)
{
    errors_note_key(engine_of(js)->errors, argv[0]);
    return JS_DupValue(js, argv[0]);
}

static NATIVE(probe_assigned)
{
    struct engine *engine = engine_of(js);
    if (guard_before_change(engine->guard, argv[1]))
        site_at(engine->vm, site_number(engine->vm, argv[0]))->changes_built_in = true;
    return JS_DupValue(js, argv[1]);
}

static NATIVE(probe_deleted)
{
    stubs_supply_all(engine_of(js)->stubs, argv[1]);
    return probe_assigned(js, self, argc, argv);
}

static NATIVE(probe_changed)
{
    struct engine *engine = engine_of(js);
    if (site_at(engine->vm, site_number(engine->vm, argv[0]))->changes_built_in)
        guard_after_change(engine->guard);
    return JS_DupValue(js, argv[1]);
}

static NATIVE(probe_searched)
{
    return guard_to_search(engine_of(js)->guard, argv[0]);
}

static NATIVE(probe_iterable)
{
    errors_note_iterable(engine_of(js)->errors, argv[0]);
    return JS_DupValue(js, argv[0]);
}

static NATIVE(probe_evaluated)
{
    const bool is_eval = JS_SameValue(js, argv[0], vm_of(js)->eval);
    return is_eval ? evals_repair(engine_of(js)->evals, argv[1]) : JS_DupValue(js, argv[1]);
}

/* instrument/outline_repairs.c says how QuickJS's own templates differ from the standard's. */
static NATIVE(probe_template)
{
    JSValue few[FEW_TEMPLATE_PARTS];
    const int count = 2 * (argc - 1);
    SCOPED JSValue *many =
        count > FEW_TEMPLATE_PARTS ? mem_alloc(sizeof(JSValue) * (size_t)count) : NULL;
    JSValue *parts = many ? many : few;
    for (int i = 1; i < argc; i++) {
        parts[2 * i - 2] = argv[i];
        parts[2 * i - 1] = JS_GetPropertyUint32(js, argv[0], (uint32_t)i);
    }
    SCOPED_VALUE(js, first, JS_GetPropertyUint32(js, argv[0], 0));
    const JSValue text = JS_Call(js, vm_of(js)->concat, first, count, parts);
    for (int i = 1; i < count; i += 2)
        JS_FreeValue(js, parts[i]);
    return text;
}

static NATIVE(probe_substituted)
{
    return JS_ToString(js, argv[0]);
}

static NATIVE(probe_rounds)
{
    struct engine *engine = engine_of(js);
    errors_note_key(engine->errors, argv[2]);
    const int64_t rounds = (int64_t)js_number(js, argv[0]);
    const int64_t unprobed = MAX(0, rounds - PROBED_ROUNDS);
    engine->vm->sites.statements += unprobed;
    loop_fold_statements(engine->vm->loop, unprobed);
    loop_compute(engine->vm->loop, rounds * JS_VALUE_GET_INT(argv[1]));
    return JS_UNDEFINED;
}

static NATIVE(probe_cost)
{
    loop_compute(vm_of(js)->loop, js_uint(js, argv[0]));
    return JS_UNDEFINED;
}

static NATIVE(probe_recall)
{
    struct engine *engine = engine_of(js);
    const struct memo_call call = { site_number(engine->vm, argv[0]), __builtin_frame_address(0),
                                    argv[1], argc - 2, argv + 2 };
    return JS_NewBool(js, memo_recall(engine->memo, &call));
}

static NATIVE(probe_recalled)
{
    return memo_recalled(engine_of(js)->memo);
}

static NATIVE(probe_remember)
{
    memo_remember(engine_of(js)->memo, argv[0], __builtin_frame_address(0));
    return JS_DupValue(js, argv[0]);
}

static NATIVE(probe_counting_loop)
{
    struct vm *vm = vm_of(js);
    const uint32_t site = site_number(vm, argv[0]);
    const struct script *script = site_at(vm, site)->script;
    const struct counting_loop *counting =
        script ? script->outline.loops.items[site_in_outline(vm, site)->loop].counting : NULL;
    if (!counting || vm->writer->muted)
        return JS_UNDEFINED;
    return argc > counting->variable_count
               ? counting_loops_skip(vm, counting, argv + 1)
               : JS_NewBool(js, counting_loops_is_safe(vm, counting, script_text(script)));
}

static NATIVE(probe_await)
{
    struct engine *engine = engine_of(js);
    stack_unwind_to(engine->vm, __builtin_frame_address(0));
    return reactions_await(engine, site_number(engine->vm, argv[0]), argv[1], "await");
}

static NATIVE(probe_yield)
{
    struct engine *engine = engine_of(js);
    stack_unwind_to(engine->vm, __builtin_frame_address(0));
    return reactions_await(engine, site_number(engine->vm, argv[0]), argv[1], "yield");
}

static NATIVE(probe_delegate)
{
    struct vm *vm = vm_of(js);
    if (vm->profile->traits.slow_await)
        report_stop(vm, RULE_NOT_MODELLED, "yield* in an async generator on Node 10");
    return library_call(vm, "common/delegation", "wrap", 1, &argv[1]);
}

static NATIVE(probe_iterate)
{
    return library_call(vm_of(js), "common/for-await", "wrap", 2, argv);
}

static NATIVE(await_item)
{
    struct engine *engine = engine_of(js);
    return reactions_await(engine, site_number(engine->vm, argv[0]), argv[1], "for await");
}

static NATIVE(probe_promise)
{
    promises_see_at(engine_of(js)->promises, argv[1], site_number(vm_of(js), argv[0]));
    return JS_DupValue(js, argv[1]);
}

/* V8's error names the declaration and the value. QuickJS's tells neither. */
static NATIVE(probe_destructured)
{
    struct engine *engine = engine_of(js);
    engine->vm->sites.current = site_number(engine->vm, argv[0]);
    errors_note_destructured(engine->errors, argv[1]);
    return JS_DupValue(js, argv[1]);
}

static NATIVE(probe_caught)
{
    errors_adopt(engine_of(js)->errors, argv[0]);
    return JS_DupValue(js, argv[0]);
}

static NATIVE(probe_thrown)
{
    struct engine *engine = engine_of(js);
    errors_throw_at(engine->errors, argv[1],
                    place_of_site(engine->vm, site_number(engine->vm, argv[0])));
    return JS_DupValue(js, argv[1]);
}

static NATIVE(probe_import)
{
    struct vm *vm = vm_of(js);
    const struct script *script = site_at(vm, site_number(vm, argv[0]))->script;
    SCOPED_VALUE(js, referrer, JS_NewString(js, script ? script->file->path : ""));
    return library_call(vm, vm->host->module_loader, "importer", 1, &referrer);
}

static bool follows_values(const struct engine *engine)
{
    return engine->vm->follows_values && !engine->vm->writer->muted;
}

static NATIVE(probe_wanted)
{
    struct engine *engine = engine_of(js);
    return JS_NewBool(js, !engine->vm->writer->muted &&
                              values_want_scope(engine->values, js_uint(js, argv[0])));
}

static NATIVE(probe_scope)
{
    struct engine *engine = engine_of(js);
    const JSValue made = instance_new(engine->instances, js_uint(js, argv[0]), argv[1], argv[2]);
    struct instance *instance = instance_in(engine->instances, made);
    if (instance && instance == instance_function(instance))
        calls_enter(engine->calls, instance, __builtin_frame_address(0));
    return made;
}

static NATIVE(probe_written)
{
    struct engine *engine = engine_of(js);
    if (follows_values(engine)) {
        stack_unwind_to(engine->vm, __builtin_frame_address(0));
        const uint32_t site = site_number(engine->vm, argv[0]);
        struct instance *instance = instance_in(engine->instances, argv[1]);
        const bool is_shown = instance && steps_visit(engine->vm, site);
        if (is_shown)
            jobs_name_by_site(engine->jobs, site);
        values_written(engine->values, site, instance, argv[2], is_shown);
    }
    return JS_DupValue(js, argv[2]);
}

static NATIVE(probe_result)
{
    struct engine *engine = engine_of(js);
    if (follows_values(engine)) {
        stack_unwind_to(engine->vm, __builtin_frame_address(0));
        const uint32_t site = site_number(engine->vm, argv[0]);
        if (js_is_promise(js, argv[1]))
            jobs_name_by_site(engine->jobs, site);
        calls_result(engine->calls, site, argv[1], __builtin_frame_address(0));
    }
    return JS_DupValue(js, argv[1]);
}

static NATIVE(probe_closure)
{
    struct engine *engine = engine_of(js);
    if (follows_values(engine))
        closures_tag(engine->closures, argv[2], instance_in(engine->instances, argv[1]));
    return JS_DupValue(js, argv[2]);
}

/*
 * A handler is of one of two types. QuickJS makes no stack frame for a function with data, so the
 * probes that hot code calls are of that type.
 */
struct probe {
    const char *letter;
    JSCFunction *handler;
    JSCFunctionData *frameless_handler;
    int length;
    bool in_library;
};

/* clang-format off */
#define IF_OF_TYPE(type, handler) _Generic(handler, type: (handler), default: NULL)
#define AS_ROW(letter, handler, length, in_library) \
    { letter, IF_OF_TYPE(JSCFunction *, handler), IF_OF_TYPE(JSCFunctionData *, handler), \
      length, in_library },
/* clang-format on */

static const struct probe probes[] = { PROBES(AS_ROW) };

static JSValue new_function(JSContext *js, const struct probe *probe, const char *name)
{
    return probe->handler
               ? JS_NewCFunction(js, probe->handler, name, probe->length)
               : JS_NewCFunctionData(js, probe->frameless_handler, probe->length, 0, 0, NULL);
}

void probe_handlers_define(struct vm *vm, const char *prefix)
{
    JSContext *js = vm->js;
    SCOPED struct buf code = { 0 };
    SCOPED_VALUE(js, table, JS_NewObject(js));
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        const char *letter = probes[i].letter;
        buf_printf(&code, "const %s%s = this.%s;", prefix, letter, letter);
        js_define_hidden(js, table, letter, new_function(js, &probes[i], letter));
    }
    js_discard(js, JS_EvalThis(js, table, code.bytes, code.length, "loopscope:probes",
                               JS_EVAL_TYPE_GLOBAL));
}

void probe_handlers_equip_library(struct vm *vm)
{
    JSContext *js = vm->js;
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        if (!probes[i].in_library)
            continue;
        SCOPED char *name = str_format(LIBRARY_PROBES "%s", probes[i].letter);
        js_define_hidden(js, vm->scope, name, new_function(js, &probes[i], name));
    }
    js_define_hidden(js, vm->natives, "awaitItem", JS_NewCFunction(js, await_item, "", 2));
}
