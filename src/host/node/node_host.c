/* Sets Node's globals up, and runs the main script. */
#include "host/node/node_host.h"

#include "base/text.h"
#include "program/project.h"

static const struct lazy_global globals[] = {
    { "node/process", "process" },
    { "node/navigator", "navigator" },
    { "node/broadcast-channel", "BroadcastChannel" },
    { "node/buffer", "Buffer" },
    { "common/event", "Event CustomEvent MessageEvent" },
    { "common/event-target", "EventTarget" },
    { "node/compression", "CompressionStream DecompressionStream" },
    { "node/fetch", "fetch" },
    { "node/message-channel", "MessageChannel MessagePort" },
    { "node/performance-observer", "PerformanceObserver" },
};

static void install_globals(struct node_host *host)
{
    struct engine *engine = &host->host.engine;
    JSContext *js = engine->vm->js;
    JS_SetPropertyStr(js, engine->vm->global, "global", JS_DupValue(js, engine->vm->global));
    host_define_lazy_globals(&host->host, globals, COUNT_OF(globals));
    stubs_defer(engine->stubs, engine->vm->global, "global");
}

/* A file's ending comes first, and an example in a Markdown file belongs to no package. */
static void heed_package_type(struct vm *vm)
{
    struct program *program = vm->program;
    if (!program->folder || program->example || program->format != FORMAT_SCRIPT ||
        vm->profile->traits.lacks_es_modules)
        return;
    struct buf problem = { 0 };
    const enum package_type type = project_type_of(program_main(program)->path, &problem);
    if (type == PACKAGE_BROKEN) {
        struct buf safe = { 0 };
        text_add_safe(&safe, problem.bytes, problem.length);
        buf_free(&problem);
        report_finish(vm, RULE_SYNTAX_ERROR, STATUS_BAD_INPUT, report_keep_text(vm, safe.bytes));
    }
    if (type != PACKAGE_UNTYPED)
        program->format = type == PACKAGE_MODULE ? FORMAT_MODULE : FORMAT_COMMONJS;
}

static JSValue run_commonjs(struct engine *engine, struct script *script)
{
    const JSValue code = compiler_compile(engine->compiler, script);
    SCOPED_VALUE(engine->vm->js, wrapper,
                 JS_IsException(code) ? code : JS_EvalFunction(engine->vm->js, code));
    return JS_IsException(wrapper)
               ? wrapper
               : library_call(engine->vm, "node/loader", "runMain", 1, &wrapper);
}

static bool run_main(struct task *task)
{
    struct node_host *host = OWNER_OF(task, struct node_host, main_task);
    struct engine *engine = &host->host.engine;
    if (host->host.setup->worker &&
        !errors_handle_result(engine->errors,
                              library_call(engine->vm, WORKER_SCOPE, "checkFile", 0, NULL)))
        return false;
    if (host->main_script->kind != SCRIPT_MODULE)
        return errors_handle_result(engine->errors, run_commonjs(engine, host->main_script));
    host->main_evaluation = modules_run(&host->host, host->main_script);
    return errors_handle_result(engine->errors, JS_DupValue(engine->vm->js, host->main_evaluation));
}

static struct host *create(const struct run_setup *setup)
{
    struct node_host *host = mem_alloc(sizeof(*host));
    const struct loop given = host_given_loop(&host->host, setup);
    host->main_evaluation = JS_UNDEFINED;
    node_init(&host->node, &profile_of(setup->scenario->host)->traits, &given);
    host_init(&host->host, setup, &host->node.loop, &node_hooks);
    return &host->host;
}

/* It says that it is online before it has read its script. */
static void start_worker(struct node_host *host, bool is_module)
{
    struct engine *engine = &host->host.engine;
    workers_start_up(&host->host);
    errors_handle_result(engine->errors,
                         library_call(engine->vm, WORKER_SCOPE, "goOnline", 0, NULL));
    node_run_worker_script(&host->node, &host->main_task, is_module);
}

static _Noreturn void run(struct host *common)
{
    static const struct task_type main_type = { .run = run_main };
    struct node_host *host = OWNER_OF(common, struct node_host, host);
    struct engine *engine = &common->engine;
    if (!common->setup->worker)
        heed_package_type(engine->vm);
    host->main_script = host_check_main(common, SCRIPT_COMMONJS);
    host_start(common);
    const bool is_module = host->main_script->kind == SCRIPT_MODULE;
    if (is_module && engine->vm->profile->traits.lacks_es_modules)
        report_stop(engine->vm, RULE_NOT_MODELLED, "an ES module on Node 10");

    node_scheduling_install(host);
    node_lifecycle_install(host);
    node_requests_install(host);
    node_invocation_install(host);
    node_atomics_install(host);
    node_disk_install(host);
    node_zlib_install(host);
    node_digests_install(host);
    install_globals(host);

    host->main_task = (struct task){ .type = &main_type,
                                     .label = label_script(engine->labels, host->main_script) };
    if (common->setup->worker)
        start_worker(host, is_module);
    else
        node_run_script(&host->node, &host->main_task, is_module);
    node_live_and_exit(host);
}

const struct host_type node_host_type = {
    create,
    run,
    node_free,
    { .making = 3 * MILLISECOND, .starting = 39 * MILLISECOND, .ending = 2 * MILLISECOND }
};
