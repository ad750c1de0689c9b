#include "host/common/host.h"

#include "loop/ports.h"
#include "program/diagnose.h"

static const struct lazy_global shared_globals[] = {
    { "common/abort", "AbortController AbortSignal" },
    { "common/blob", "Blob File" },
    { "common/crypto", "crypto" },
    { "common/dom-exception", "DOMException" },
    { "common/encoding", "TextEncoder TextDecoder atob btoa" },
    { "common/fetch", "Headers Request Response" },
    { "common/intl", "Intl" },
    { "common/performance", "performance" },
    { "common/streams/readable",
      "ReadableStream ReadableStreamDefaultController ReadableStreamDefaultReader" },
    { "common/streams/strategies", "CountQueuingStrategy ByteLengthQueuingStrategy" },
    { "common/streams/text", "TextEncoderStream TextDecoderStream" },
    { "common/streams/transform", "TransformStream TransformStreamDefaultController" },
    { "common/streams/writable",
      "WritableStream WritableStreamDefaultController WritableStreamDefaultWriter" },
    { "common/structured-clone", "structuredClone" },
    { "common/url", "URL URLSearchParams" },
};

/* A host never returns. Wherever its run ends, engine/vm/report.c jumps back to here. */
static enum run_ending run_to_end(struct host *host)
{
    switch (setjmp(host->end)) {
    case 0:
        budget_arm(&host->vm);
        host->type->run(host);
        abort();
    case RUN_OUT_OF_MEMORY:
        return RUN_OUT_OF_MEMORY;
    default:
        return RUN_FINISHED;
    }
}

static void leave_threads(struct host *host, enum run_ending ending)
{
    struct loop *loop = host->vm.loop;
    threads_end_children(loop->thread);
    if (loop == loop->main) {
        ports_free(loop->thread->group);
        threads_free(loop);
        return;
    }
    if (ending == RUN_OUT_OF_MEMORY)
        threads_stop(loop->main->thread, RULE_MEMORY_LIMIT, loop->now);
    ports_close_all(loop, host->vm.report.status, host->type->worker_times.ending);
    threads_finish(loop);
}

enum run_ending host_run(const struct host_type *type, const struct run_setup *setup)
{
    struct host *host = type->create(setup);
    host->type = type;
    const enum run_ending ending = run_to_end(host);
    if (host->vm.loop->thread)
        leave_threads(host, ending);
    type->free_loop(host->vm.loop);
    engine_free(&host->engine);
    free(host);
    return ending;
}

struct loop host_given_loop(struct host *host, const struct run_setup *setup)
{
    const struct scenario *scenario = setup->scenario;
    return (struct loop){
        .hooks = &engine_loop_hooks,
        .engine = &host->engine,
        .writer = setup->writer,
        .unusual = { scenario->races.items, scenario->races.count },
        .lateness = { .jitter = scenario->jitter,
                      .named = scenario->late_waits.items,
                      .named_count = scenario->late_waits.count,
                      .seed = scenario->seed },
        .is_searched = scenario->is_searched,
        .step_limit = scenario->limits.steps,
        .steps_wanted = scenario->limits.steps_wanted,
        .cpu.factor = scenario->cpu_factor,
    };
}

void host_init(struct host *host, const struct run_setup *setup, struct loop *loop,
               const struct host_hooks *hooks)
{
    if (setup->worker)
        threads_begin(setup->worker->thread, loop);
    host->setup = setup;
    host->scenario = setup->scenario;
    host->vm = (struct vm){
        .main = setup->worker ? &setup->worker->main->vm : &host->vm,
        .loop = loop,
        .writer = setup->writer,
        .program = setup->program,
        .limits = setup->scenario->limits,
        .profile = profile_of(setup->scenario->host),
        .host = hooks,
        .end = &host->end,
        .ticks = setup->ticks,
    };
    engine_init(&host->engine, &host->vm, setup->stack_bytes);
    scripts_source(&host->vm, program_main(setup->program));
    modules_install(host);
    SCOPED_VALUE(host->vm.js, array, JS_NewArray(host->vm.js));
    host->array_class = JS_GetClassID(array);
}

uint32_t host_length_of(const struct host *host, JSValueConst value)
{
    JSContext *js = host->vm.js;
    const bool has_length = JS_IsString(value) || JS_GetClassID(value) == host->array_class;
    return has_length ? js_uint(js, JS_GetPropertyStr(js, value, "length")) : 0;
}

void host_define_globals(struct host *host, const JSCFunctionListEntry *functions, int count)
{
    JSContext *js = host->vm.js;
    JS_SetPropertyFunctionList(js, host->vm.natives, functions, count);
    for (int i = 0; i < count; i++)
        JS_SetPropertyStr(js, host->vm.global, functions[i].name,
                          JS_GetPropertyStr(js, host->vm.natives, functions[i].name));
}

void host_define_lazy_globals(struct host *host, const struct lazy_global *own, size_t count)
{
    library_define_globals(&host->vm, own, count);
    library_define_globals(&host->vm, shared_globals, COUNT_OF(shared_globals));
}

JSValue host_read_bytes(JSContext *js, const char *path)
{
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return JS_UNDEFINED;
    SCOPED struct buf bytes = { 0 };
    const JSValue result =
        buf_read(&bytes, stream, vm_of(js)->limits.memory_mb << 20)
            ? JS_NewArrayBufferCopy(js, (const uint8_t *)buf_text(&bytes), bytes.length)
            : JS_UNDEFINED;
    fclose(stream);
    return result;
}

struct syntax_error {
    struct place place;
    const char *summary;
};

static struct syntax_error take_syntax_error(struct engine *engine)
{
    struct vm *vm = engine->vm;
    SCOPED_VALUE(vm->js, exception, JS_GetException(vm->js));
    struct syntax_error error = { .place = origins_of(vm, exception) };
    /* QuickJS puts some at the very start, which in a Markdown file is before the example. */
    const size_t first = strspn(program_main(vm->program)->text, "\n");
    error.place.offset = MAX(error.place.offset, (uint32_t)first);
    struct buf summary = { 0 };
    errors_summarise(engine->errors, exception, &summary);
    error.summary = report_keep_text(vm, buf_take(&summary));
    return error;
}

/* The cause, where it is known, goes first: the screen has room for only one line. */
static void point_at(struct place place, const char *cause, const char *problem, struct buf *out)
{
    SCOPED char *message = cause ? str_format("%s (%s)", cause, problem) : mem_strdup(problem);
    file_point_at(place.script->file, place.script->start + place.offset, message, out);
}

static _Noreturn void refuse(struct vm *vm, struct syntax_error error)
{
    struct buf message = { 0 };
    point_at(error.place, diagnose_syntax_error(error.place.script->file, error.place.offset),
             error.summary, &message);
    report_blame(vm, stack_frame_at(vm, error.place));
    report_finish(vm, RULE_SYNTAX_ERROR, STATUS_BAD_INPUT, report_keep_text(vm, message.bytes));
}

struct script *host_check_main(struct host *host, enum script_kind usual)
{
    struct engine *engine = &host->engine;
    struct vm *vm = engine->vm;
    const struct worker_setup *worker = host->setup->worker;
    if (worker)
        return compiler_add_script(engine->compiler, worker->file, 0, worker->file->size,
                                   worker->is_module ? SCRIPT_MODULE : usual);
    struct file *file = program_main(vm->program);
    const enum program_format format = vm->program->format;
    struct script *script = compiler_add_script(engine->compiler, file, 0, file->size,
                                                format == FORMAT_MODULE ? SCRIPT_MODULE : usual);
    if (compiler_check(engine->compiler, script))
        return script;
    struct syntax_error error = take_syntax_error(engine);
    if (format != FORMAT_SCRIPT)
        refuse(vm, error);

    /* As Node does, try it as a module. If neither works, the reading that got further is right. */
    script->kind = SCRIPT_MODULE;
    if (!compiler_check(engine->compiler, script)) {
        struct syntax_error as_module = take_syntax_error(engine);
        refuse(vm, as_module.place.offset > error.place.offset ? as_module : error);
    }
    return script;
}

void host_start(struct host *host)
{
    const struct worker_setup *worker = host->setup->worker;
    struct event start = { .kind = EVENT_START };
    if (worker) {
        start.text = writer_name(host->vm.writer, worker->file->name);
        start.number = worker->thread->parent->id;
        start.value = (int64_t)worker->parent_step;
    }
    loop_emit(host->vm.loop, start);
    writer_flush(host->vm.writer);
    built_in_costs_install(host);
    json_install(host);
    language_install(host);
    last_match_install(host);
    math_install(host);
    sorting_install(host);
    natives_install(host);
    messages_install(host);
    shared_store_install(host);
    workers_install(host);
    value_use_install(host);
    console_install(host);
    clock_install(host);
    engine_seal(&host->engine);
    built_ins_match_host(host);
}

/* What the words of an error tell, where its line does not. */
static const char *cause_in_module(struct vm *vm, struct place place, const char *summary)
{
    if (!place.script || place.script->kind != SCRIPT_MODULE)
        return NULL;
    if (!vm->profile->traits.in_browser &&
        pattern_find(": (require|module|exports|__dirname|__filename) is not defined$", summary,
                     NULL))
        return "this file is an ES module, by its ending, its syntax or the \"type\" in package.json";
    const bool lacks_export =
        place.script->file->has_types && strstr(summary, "Could not find export");
    return lacks_export ? "if that is a type, it needs `import type`" : NULL;
}

/* Adds the first line of an error's stack that is in no package. */
static void add_own_call(JSContext *js, JSValueConst error, struct buf *out)
{
    SCOPED char *stack =
        JS_IsError(js, error) ? js_string_property(js, error, "stack") : mem_strdup("");
    for (const char *at = stack; (at = strstr(at, "\n    at ")); at++) {
        const size_t bytes = 1 + strcspn(at + 1, "\n");
        if (!memmem(at, bytes, "/node_modules/", strlen("/node_modules/"))) {
            buf_add(out, at, bytes);
            break;
        }
    }
}

char *host_print_uncaught(struct host *host, JSValueConst error, struct place place,
                          const char *heading)
{
    struct engine *engine = &host->engine;
    struct buf summary = { 0 };
    SCOPED struct buf report = { 0 };
    errors_summarise(engine->errors, error, &summary);
    SCOPED char *message = str_format("%s %s", heading, buf_text(&summary));
    const bool unparsed = place.script && !place.script->checked;
    const char *cause = cause_in_module(engine->vm, place, buf_text(&summary));
    if (place.script && !cause)
        cause = (unparsed ? diagnose_syntax_error : diagnose_runtime_error)(
            place.script->file, place.script->start + place.offset);
    /* The screen has little room, and shows the line in its source pane anyway. */
    if (place.script && engine->vm->writer->detailed && !unparsed)
        buf_printf(&report, "%s\n    at %s:%u%s%s", message, place.script->file->name,
                   place_line(place), cause ? "\n" : "", cause ? cause : "");
    else if (place.script)
        point_at(place, cause, message, &report);
    else
        buf_puts(&report, message);
    /* The line of an error from a worker is known only by its stack. */
    if (place_is_in_package(place) || (!place.script && engine->vm->loop->thread))
        add_own_call(engine->vm->js, error, &report);
    buf_putc(&report, '\n');
    engine_print(engine, STREAM_ERROR, report.bytes, report.length);
    if (host->scenario->is_searched)
        loop_emit_aside(engine->vm->loop,
                        (struct event){ .kind = EVENT_NOTE,
                                        .rule = RULE_UNCAUGHT,
                                        .text = writer_name(engine->vm->writer, buf_text(&summary)),
                                        .frame = stack_frame_at(engine->vm, place) });
    return buf_take(&summary);
}
