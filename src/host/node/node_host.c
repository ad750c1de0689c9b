/* Sets Node's globals up, and runs the main script. */
#include "host/node/node_host.h"

#include "base/text.h"
#include "engine/compat/stubs.h"
#include "engine/jobs/labels.h"
#include "engine/vm/library.h"
#include "host/hosts.h"
#include "program/project.h"

static const struct lazy_global globals[] = {
    { "node/process", "process" },
    { "node/navigator", "navigator" },
    { "node/buffer", "Buffer" },
    { "common/event", "Event CustomEvent MessageEvent" },
    { "common/event-target", "EventTarget" },
    { "node/compression", "CompressionStream DecompressionStream" },
    { "node/fetch", "fetch" },
    { "node/message-channel", "MessageChannel MessagePort" },
    { "node/performance-observer", "PerformanceObserver" },
};

static NATIVE_DATA(atomics_wait)
{
    return library_call(engine_of(js), "node/atomics", "wait", argc, argv);
}

static void install_globals(struct node_host *host)
{
    struct engine *engine = &host->host.engine;
    JSContext *js = engine->js;
    const JSValue global = JS_GetGlobalObject(js);
    JS_SetPropertyStr(js, global, "global", JS_DupValue(js, global));
    host_define_lazy_globals(&host->host, globals, COUNT_OF(globals));
    const JSValue atomics = js_global(js, "Atomics");
    js_wrap_method(js, atomics, "wait", atomics_wait, 0);
    JS_FreeValue(js, atomics);
    stand_ins_defer(engine, global, "global");
    JS_FreeValue(js, global);
}

/* A file's ending comes first, and an example in a Markdown file belongs to no package. */
static void heed_package_type(struct engine *engine)
{
    struct program *program = engine->program;
    if (!program->folder || program->example || program->format != FORMAT_SCRIPT ||
        engine->profile->traits.lacks_es_modules)
        return;
    struct buf problem = { 0 };
    const enum package_type type = project_type_of(program_main(program)->path, &problem);
    if (type == PACKAGE_BROKEN) {
        struct buf safe = { 0 };
        text_add_safe(&safe, problem.bytes, problem.length);
        engine_finish(engine, RULE_SYNTAX_ERROR, STATUS_BAD_INPUT, safe.bytes);
    }
    if (type != PACKAGE_UNTYPED)
        program->format = type == PACKAGE_MODULE ? FORMAT_MODULE : FORMAT_COMMONJS;
}

static JSValue run_commonjs(struct engine *engine, struct script *script)
{
    const JSValue code = script_compile(engine, script);
    JSValue wrapper = JS_IsException(code) ? code : JS_EvalFunction(engine->js, code);
    if (JS_IsException(wrapper))
        return wrapper;
    const JSValue result = library_call(engine, "node/loader", "runMain", 1, &wrapper);
    JS_FreeValue(engine->js, wrapper);
    return result;
}

static bool run_main(struct task *task)
{
    struct node_host *host = OWNER_OF(task, struct node_host, main_task);
    struct engine *engine = &host->host.engine;
    if (host->main_script->kind != SCRIPT_MODULE)
        return engine_settle(engine, run_commonjs(engine, host->main_script));
    host->main_evaluation = modules_run(&host->host, host->main_script);
    return engine_settle(engine, JS_DupValue(engine->js, host->main_evaluation));
}

static void keep_main(struct task *task)
{
    (void)task;
}

_Noreturn void node_host_run(struct program *program, const struct scenario *scenario,
                             struct writer *writer)
{
    static const struct task_type main_type = { run_main, keep_main };
    static struct node_host host;
    struct engine *engine = &host.host.engine;
    const struct loop_setup setup = host_loop_setup(&host.host, scenario, writer);
    const struct traits *traits = &profile_of(scenario->host)->traits;
    host.main_evaluation = JS_UNDEFINED;
    node_init(&host.node, traits, &setup);
    host_init(
        &host.host, scenario,
        (struct engine_setup){
            .loop = &host.node.loop, .writer = writer, .program = program, .hooks = &node_hooks });

    heed_package_type(engine);
    host.main_script = host_check_main(&host.host, SCRIPT_COMMONJS);
    host_start(&host.host);
    const bool is_module = host.main_script->kind == SCRIPT_MODULE;
    if (is_module && traits->lacks_es_modules)
        engine_stop(engine, RULE_NOT_MODELLED, "an ES module on Node 10");
    node_scheduling_install(&host);
    node_lifecycle_install(&host);
    node_disk_install(&host);
    node_zlib_install(&host);
    node_digests_install(&host);
    install_globals(&host);

    host.main_task =
        (struct task){ .type = &main_type, .label = label_script(engine, host.main_script) };
    node_run_script(&host.node, &host.main_task, is_module);
    node_live_and_exit(&host);
}
