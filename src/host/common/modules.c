/*
 * Loads the program's further files. The host's loader, in the library, decides what a specifier
 * means. It exports resolve(specifier, referrer), shimFor(name, attributes), fillMeta(meta, name)
 * and importer(referrer).
 */
#include "host/common/host.h"
#include "syntax/imports.h"

#include <errno.h>

static const char stub_name[] = "loopscope:stub";
/* A module that imports one whose name is resolved already. */
static const char importer_prefix[] = "loopscope:import:";

static JSValue ask_loader(struct vm *vm, const char *function, JSValue first, JSValue second)
{
    JSValue arguments[] = { first, second };
    const JSValue answer = library_call(vm, vm->host->module_loader, function, 2, arguments);
    JS_FreeValue(vm->js, first);
    JS_FreeValue(vm->js, second);
    return answer;
}

/* No code is running while imports are linked, so a failure is blamed on the specifier itself. */
static struct place place_of_import(struct vm *vm, const char *referrer, const char *specifier)
{
    struct place place = scripts_place(vm, referrer, strlen(referrer), 1, 1);
    const struct script *script = place.script;
    if (script && script->tree)
        place.offset =
            span_of(imports_find_specifier(script->tree, script_text(script), specifier)).start;
    return place;
}

static char *resolve(JSContext *js, const char *referrer, const char *specifier, void *context)
{
    struct engine *engine = context;
    if (compiler_is_checking(engine->compiler))
        return js_strdup(js, stub_name);
    if (str_starts(referrer, importer_prefix))
        return js_strdup(js, specifier);
    const struct place place = place_of_import(engine->vm, referrer, specifier);
    report_blame(engine->vm, stack_frame_at(engine->vm, place));
    const JSValue answer =
        ask_loader(engine->vm, "resolve", JS_NewString(js, specifier), JS_NewString(js, referrer));
    if (JS_IsException(answer)) {
        const JSValue error = JS_GetException(js);
        errors_throw_at(engine->errors, error, place);
        JS_Throw(js, error);
        return NULL;
    }
    SCOPED char *name = js_take_string(js, answer);
    return js_strdup(js, name);
}

/* NULL leaves an exception pending. */
static struct file *import_file(struct vm *vm, const char *path)
{
    SCOPED struct buf problem = { 0 };
    struct file *file = program_import(vm->program, path, &problem);
    if (!file)
        JS_ThrowTypeError(vm->js, "%s", buf_text(&problem));
    return file;
}

static JSValue compile_file(struct engine *engine, const char *path, enum script_kind kind)
{
    struct file *file = import_file(engine->vm, path);
    return file ? compiler_compile(engine->compiler,
                                   compiler_add_script(engine->compiler, file, 0, file->size, kind))
                : JS_EXCEPTION;
}

static JSValue with_meta(struct vm *vm, JSValue module, const char *name)
{
    JSContext *js = vm->js;
    if (!JS_IsException(module))
        js_discard(js, ask_loader(vm, "fillMeta", JS_GetImportMeta(js, JS_VALUE_GET_PTR(module)),
                                  JS_NewString(js, name)));
    return module;
}

/* A shim is the text of a module that stands for a built-in, a CommonJS file or JSON. */
static JSValue compile_module(struct engine *engine, const char *name, JSValueConst attributes)
{
    JSContext *js = engine->vm->js;
    const JSValue shim =
        ask_loader(engine->vm, "shimFor", JS_NewString(js, name), JS_DupValue(js, attributes));
    if (!JS_IsString(shim))
        return JS_IsException(shim) ? shim : compile_file(engine, name, SCRIPT_MODULE);
    SCOPED char *text = js_take_string(js, shim);
    return JS_Eval(js, text, strlen(text), name, JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY);
}

static JSModuleDef *load(JSContext *js, const char *name, void *context, JSValueConst attributes)
{
    struct engine *engine = context;
    if (str_equal(name, stub_name))
        return JS_NewCModule(js, name, NULL);
    SCOPED_VALUE(js, module, with_meta(engine->vm, compile_module(engine, name, attributes), name));
    /* The context keeps a reference to every module. */
    return JS_IsException(module) ? NULL : JS_VALUE_GET_PTR(module);
}

/* QuickJS does not say who asked for an export that is missing. */
static void blame_missing_export(struct engine *engine)
{
    static const char opening[] = "Could not find export '";
    struct vm *vm = engine->vm;
    const JSValue error = JS_GetException(vm->js);
    SCOPED char *message =
        JS_IsError(vm->js, error) ? js_string_property(vm->js, error, "message") : mem_strdup("");
    if (str_starts(message, opening)) {
        char *name = message + strlen(opening);
        name[strcspn(name, "'")] = '\0';
        errors_throw_at(engine->errors, error, scripts_find_import(vm, name));
    }
    JS_Throw(vm->js, error);
}

/* A module that throws rejects promises of the engine's own, which nobody could handle. */
static JSValue throwing_if_rejected(struct engine *engine, JSValue promise)
{
    JSContext *js = engine->vm->js;
    if (JS_IsException(promise))
        blame_missing_export(engine);
    if (JS_IsException(promise) || JS_PromiseState(js, promise) != JS_PROMISE_REJECTED)
        return promise;
    const JSValue reason = JS_PromiseResult(js, promise);
    rejections_forget_reason(engine->rejections, reason);
    JS_FreeValue(js, promise);
    return JS_Throw(js, reason);
}

JSValue modules_run(struct host *host, struct script *script)
{
    struct engine *engine = &host->engine;
    const JSValue module =
        with_meta(engine->vm, compiler_compile(engine->compiler, script), script->file->path);
    report_blame(engine->vm, 0);
    return JS_IsException(module)
               ? module
               : throwing_if_rejected(engine, JS_EvalFunction(engine->vm->js, module));
}

/* (name): evaluates a module at once, and returns { namespace, evaluation }. */
static NATIVE(evaluate_module)
{
    static const char importer[] =
        "import * as namespace from %s; import.meta.result.namespace = namespace;";
    char *name = js_take_string(js, JS_JSONStringify(js, argv[0], JS_UNDEFINED, JS_UNDEFINED));
    char *text = str_format(importer, name);
    /* import.meta finds its module by name, so each importer needs one of its own. */
    char *own_name = str_format("%s%u", importer_prefix, ++host_of(js)->importers);
    const JSValue module =
        JS_Eval(js, text, strlen(text), own_name, JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY);
    free(own_name);
    free(text);
    free(name);
    report_blame(vm_of(js), 0);
    if (JS_IsException(module))
        return module;
    SCOPED_VALUE(js, result, JS_NewObject(js));
    SCOPED_VALUE(js, meta, JS_GetImportMeta(js, JS_VALUE_GET_PTR(module)));
    JS_SetPropertyStr(js, meta, "result", JS_DupValue(js, result));
    const JSValue evaluation = throwing_if_rejected(engine_of(js), JS_EvalFunction(js, module));
    if (JS_IsException(evaluation))
        return evaluation;
    JS_SetPropertyStr(js, result, "evaluation", evaluation);
    return JS_DupValue(js, result);
}

static NATIVE(compile_commonjs)
{
    SCOPED char *path = js_string(js, argv[0]);
    const JSValue code = compile_file(engine_of(js), path, SCRIPT_COMMONJS);
    return JS_IsException(code) ? code : JS_EvalFunction(js, code);
}

/* (path): whether a file compiles as a module, but not as CommonJS. */
static NATIVE(needs_module_syntax)
{
    struct engine *engine = engine_of(js);
    SCOPED char *path = js_string(js, argv[0]);
    struct file *file = import_file(engine->vm, path);
    if (!file)
        return JS_EXCEPTION;
    return JS_NewBool(js, !compiler_could_be(engine->compiler, file, SCRIPT_COMMONJS) &&
                              compiler_could_be(engine->compiler, file, SCRIPT_MODULE));
}

static NATIVE(running_modules)
{
    const JSValue paths = JS_NewArray(js);
    stack_list_modules(vm_of(js), paths);
    return paths;
}

void modules_note_refusal(struct engine *engine, const char *path)
{
    if (!(*map_at(host_of(engine->vm->js)->refused_paths, path, strlen(path)))++)
        report_note(engine->vm, engine->vm->program->root ? RULE_CONFINED : RULE_NO_ROOT, path);
}

/* (path) */
static NATIVE(note_refusal)
{
    SCOPED char *path = js_string(js, argv[0]);
    modules_note_refusal(engine_of(js), path);
    return JS_UNDEFINED;
}

/* (path): the text of a source file, or undefined when there is none. */
static NATIVE(source_text)
{
    struct vm *vm = vm_of(js);
    SCOPED char *path = js_string(js, argv[0]);
    errno = 0;
    const struct file *file = import_file(vm, path);
    if (file)
        return JS_NewStringLen(js, file->text, file->size);
    if (errno == 0 || errno == EFBIG)
        return JS_EXCEPTION;
    js_discard(js, JS_EXCEPTION);
    SCOPED char *real = program_confine(vm->program, path);
    if (real || errno != EACCES)
        return JS_UNDEFINED;
    const JSValue error = library_call(vm, "common/errors", "refusedRead", 1, argv);
    return JS_IsException(error) ? error : JS_Throw(js, error);
}

/* (name, text): gives the path of a file that holds it. The same text gets the same file. */
static NATIVE(adopt_text)
{
    struct program *program = vm_of(js)->program;
    SCOPED char *name = js_string(js, argv[0]);
    SCOPED char *text = js_string(js, argv[1]);
    vec_each (struct file *const, file, &program->files) {
        if (str_equal((*file)->name, name) && str_equal((*file)->text, text))
            return JS_NewString(js, (*file)->path);
    }
    SCOPED char *path = str_format("%s:%zu", program_main(program)->path, program->files.count);
    return JS_NewString(js, program_adopt(program, file_new(name, path, text, strlen(text)))->path);
}

void modules_install(struct host *host)
{
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("evaluateModule", 1, evaluate_module),
        JS_CFUNC_DEF("compileCommonJs", 1, compile_commonjs),
        JS_CFUNC_DEF("runningModules", 0, running_modules),
        JS_CFUNC_DEF("noteRefusal", 1, note_refusal),
        JS_CFUNC_DEF("adoptText", 2, adopt_text),
        JS_CFUNC_DEF("sourceText", 1, source_text),
        JS_CFUNC_DEF("needsModuleSyntax", 1, needs_module_syntax),
    };
    host->refused_paths = vm_new_map(&host->vm);
    JS_SetModuleLoaderFunc2(host->vm.runtime, resolve, load, NULL, &host->engine);
    JS_DEFINE_ALL(host->vm.js, host->vm.natives, natives);
}
