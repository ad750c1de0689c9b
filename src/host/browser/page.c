/* The page's side of the loop: running its scripts and listeners, and the rendering steps. */
#include "host/browser/browser_host.h"

static void render_step(void *page, enum phase step)
{
    struct engine *engine = &((struct browser_host *)page)->host.engine;
    SCOPED_VALUE(engine->vm->js, name, JS_NewString(engine->vm->js, phase_name(step)));
    errors_handle_result(engine->errors,
                         library_call(engine->vm, "browser/rendering", "renderStep", 1, &name));
}

static void before_task(void *page)
{
    struct browser_host *host = page;
    struct vm *vm = &host->host.vm;
    if (host->has_presses)
        host->has_presses =
            JS_ToBool(vm->js, library_call(vm, "browser/input", "notePresses", 0, NULL)) > 0;
}

const struct page_hooks browser_page_hooks = { render_step, before_task };

static JSValue run_module(struct browser_host *host, struct script *script)
{
    struct vm *vm = &host->host.vm;
    JSValue evaluation = modules_run(&host->host, script);
    if (JS_PromiseState(vm->js, evaluation) == JS_PROMISE_PENDING)
        js_discard(vm->js, library_call(vm, "browser/reporting", "watchModule", 1, &evaluation));
    return evaluation;
}

static JSValue evaluate(struct browser_host *host, struct script *script)
{
    struct engine *engine = &host->host.engine;
    if (script->kind == SCRIPT_MODULE)
        return run_module(host, script);
    stubs_supply_named(engine->stubs, script_text(script), script->size);
    const JSValue code = compiler_compile(engine->compiler, script);
    return JS_IsException(code) ? code : JS_EvalFunction(engine->vm->js, code);
}

/* A script that is in no file gets one of its own, so that the source pane can show it. */
static struct file *file_for_text(struct vm *vm, const char *text)
{
    SCOPED char *path =
        str_format("%s:%u", program_main(vm->program)->path, vm->writer->sent[RECORD_SOURCE]);
    return program_adopt(vm->program, file_new("(text)", path, text, strlen(text)));
}

/* From { start, end } in the page, { path } or { text }. NULL when the path cannot be read. */
static struct script *script_from(JSContext *js, JSValueConst origin, enum script_kind kind)
{
    struct engine *engine = engine_of(js);
    struct file *file = program_main(engine->vm->program);
    const size_t start = js_uint(js, js_own_value(js, origin, "start"));
    const size_t end = js_uint(js, js_own_value(js, origin, "end"));
    if (end)
        return compiler_add_script(engine->compiler, file, MIN(start, file->size),
                                   CLAMP(end, start, file->size) - start, kind);
    const bool on_disk = js_flag(js, origin, "path");
    SCOPED char *text = js_string_property(js, origin, on_disk ? "path" : "text");
    file = on_disk ? program_file(engine->vm->program, text) : file_for_text(engine->vm, text);
    return file ? compiler_add_script(engine->compiler, file, 0, file->size, kind) : NULL;
}

/* (origin, isModule); with no origin, the program is itself the script. */
static NATIVE(run_script)
{
    struct browser_host *host = browser_host_of(js);
    struct engine *engine = engine_of(js);
    const enum script_kind kind = JS_ToBool(js, argv[1]) > 0 ? SCRIPT_MODULE : SCRIPT_CLASSIC;
    struct script *script =
        JS_IsObject(argv[0]) ? script_from(js, argv[0], kind) : host->main_script;
    if (script) {
        /* What the parser has inserted since the last script may have queued an observer. */
        browser_checkpoint(&host->browser);
        browser_call(&host->browser, label_script(engine->labels, script),
                     engine->vm->loop->callbacks ? RULE_SCRIPT_TAG : RULE_SCRIPT);
        errors_handle_result(engine->errors, evaluate(host, script));
        loop_leave(engine->vm->loop);
    }
    return JS_UNDEFINED;
}

/* (origin) */
static NATIVE(import_script)
{
    return evaluate(browser_host_of(js), script_from(js, argv[0], SCRIPT_CLASSIC));
}

/* (origin, scopes): the function for an attribute such as onclick, or undefined when it has an
 * error. */
static NATIVE(compile_handler)
{
    const JSValue maker = evaluate(browser_host_of(js), script_from(js, argv[0], SCRIPT_HANDLER));
    const JSValue handler =
        JS_IsException(maker) ? JS_UNDEFINED : JS_Call(js, maker, argv[1], 0, NULL);
    errors_handle_result(engine_of(js)->errors, maker);
    return handler;
}

/*
 * (label, function, isReaction): a call into the program. From an empty stack, a checkpoint follows
 * it.
 */
static NATIVE(invoke)
{
    struct engine *engine = engine_of(js);
    if (engine->vm->writer->muted)
        return JS_UNDEFINED;
    jobs_before_event(engine);
    browser_call(&browser_host_of(js)->browser, js_uint(js, argv[0]),
                 JS_IsString(argv[2]) ? host_rule(js, argv[2]) : RULE_NONE);
    errors_handle_result(engine->errors, JS_Call(js, argv[1], JS_UNDEFINED, 0, NULL));
    loop_leave(engine->vm->loop);
    return JS_UNDEFINED;
}

/* (label): a number for the package that it belongs to, or 0. */
static NATIVE(package_of)
{
    const struct writer *writer = vm_of(js)->writer;
    return JS_NewUint32(js, writer->detailed ? writer_label_of(writer, js_uint(js, argv[0])).package
                                             : 0);
}

static NATIVE(want_frame)
{
    browser_want_frame(&browser_host_of(js)->browser, JS_ToBool(js, argv[0]) > 0);
    return JS_UNDEFINED;
}

static NATIVE(mark_dirty)
{
    struct browser_host *host = browser_host_of(js);
    struct loop *loop = vm_of(js)->loop;
    if (host->dirtied_after != loop->steps)
        loop_emit(loop, (struct event){ .kind = EVENT_DIRTY, .frame = stack_here(vm_of(js)) });
    host->dirtied_after = loop->steps;
    return JS_UNDEFINED;
}

/* (api, withLayout): style has been worked out ahead of the frame, because the program asked. */
static NATIVE(mark_forced)
{
    struct engine *engine = engine_of(js);
    const bool with_layout = JS_ToBool(js, argv[1]) > 0;
    const uint32_t frame = stack_here(engine->vm);
    if (!frame)
        return JS_UNDEFINED;
    steps_forced(engine->vm, with_layout ? RULE_FORCED_LAYOUT : RULE_FORCED_STYLE, frame);
    SCOPED char *api = js_string(js, argv[0]);
    loop_emit(engine->vm->loop, (struct event){ .kind = with_layout ? EVENT_REFLOW : EVENT_RESTYLE,
                                                .text = writer_name(engine->vm->writer, api),
                                                .frame = frame });
    return JS_UNDEFINED;
}

static NATIVE(frame_time)
{
    return JS_NewFloat64(js, (double)browser_host_of(js)->browser.frame_time / MILLISECOND);
}

static NATIVE(rival_of_next_frame)
{
    loop_rely_on(vm_of(js)->loop, BOUND_MOTION);
    const nanos due = browser_rival_of_next_frame(&browser_host_of(js)->browser);
    return due == NEVER ? JS_UNDEFINED : JS_NewFloat64(js, (double)due / MILLISECOND);
}

static NATIVE(checkpoint)
{
    browser_checkpoint(&browser_host_of(js)->browser);
    return JS_UNDEFINED;
}

static uint32_t text_at(struct vm *vm, JSValueConst list, uint32_t index)
{
    SCOPED char *text = js_take_string(vm->js, JS_GetPropertyUint32(vm->js, list, index));
    return writer_name(vm->writer, text);
}

/* (a function that gives the page as text, with its controls marked and without) */
static NATIVE(paint)
{
    struct engine *engine = engine_of(js);
    struct vm *vm = engine->vm;
    browser_call(
        &browser_host_of(js)->browser,
        label_internal(engine->labels, WORK_RENDER, "render", "paint", (struct place){ 0 }),
        RULE_PAINT);
    if (vm->writer->detailed) {
        SCOPED_VALUE(js, picture, JS_Call(js, argv[0], JS_UNDEFINED, 0, NULL));
        const uint32_t marked = text_at(vm, picture, 0);
        loop_emit(vm->loop, (struct event){ .kind = EVENT_PAINT,
                                            .number = marked,
                                            .text = text_at(vm, picture, 1) });
    }
    loop_leave(vm->loop);
    return JS_UNDEFINED;
}

static NATIVE(set_hidden)
{
    browser_set_hidden(&browser_host_of(js)->browser, JS_ToBool(js, argv[0]) > 0);
    return JS_UNDEFINED;
}

static NATIVE(has_ready_task)
{
    return JS_NewBool(js, browser_has_ready_task(&browser_host_of(js)->browser));
}

void browser_page_install(struct browser_host *host)
{
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("runScript", 2, run_script),
        JS_CFUNC_DEF("importScript", 1, import_script),
        JS_CFUNC_DEF("compileHandler", 2, compile_handler),
        JS_CFUNC_DEF("invoke", 3, invoke),
        JS_CFUNC_DEF("packageOf", 1, package_of),
        JS_CFUNC_DEF("wantFrame", 1, want_frame),
        JS_CFUNC_DEF("markDirty", 0, mark_dirty),
        JS_CFUNC_DEF("markForced", 2, mark_forced),
        JS_CFUNC_DEF("frameTime", 0, frame_time),
        JS_CFUNC_DEF("rivalOfNextFrame", 0, rival_of_next_frame),
        JS_CFUNC_DEF("checkpoint", 0, checkpoint),
        JS_CFUNC_DEF("paint", 1, paint),
        JS_CFUNC_DEF("setHidden", 1, set_hidden),
        JS_CFUNC_DEF("hasReadyTask", 0, has_ready_task),
    };
    JS_DEFINE_ALL(host->host.vm.js, host->host.vm.natives, natives);
}
