#include "engine/compiler.h"

#include "engine/compat/evals.h"
#include "engine/vm/parse_check.h"
#include "instrument/outline_build.h"
#include "program/diagnose.h"
#include "program/project.h"

enum {
    /* About what Node takes to find, read and compile a file of a package, in nanoseconds. */
    PACKAGE_FILE_COST = 150000,
    PACKAGE_BYTE_COST = 30,
};

struct compiler {
    struct vm *vm;

    const struct file *tried; /* the last that was found to compile as CommonJS */
    bool checking;
    bool has_packages;
};

struct script *compiler_add_script(struct compiler *compiler, struct file *file, size_t start,
                                   size_t size, enum script_kind kind)
{
    struct script *script = scripts_add(compiler->vm, file, start, size, kind);
    if (script->package && compiler->vm->writer->detailed && !compiler->has_packages)
        report_note(compiler->vm, RULE_STEPPED_OVER, script->package);
    compiler->has_packages |= script->package != NULL;
    return script;
}

/* What each kind of script is put between. */
static const struct {
    const char *opening;
    const char *closing;
} wrappers[] = {
    [SCRIPT_CLASSIC] = { "", "" },
    [SCRIPT_COMMONJS] = { "(function (exports, require, module, __filename, __dirname) {", "\n})" },
    [SCRIPT_MODULE] = { "", "" },
    [SCRIPT_HANDLER] = { "(function () { with (this[0] ?? {}) with (this[1] ?? {}) with (this[2] ?? {}) return function (event) {",
                         "\n} })" },
};

/* With no prefix, it gets only the repairs that QuickJS needs to compile it. */
static void prepare(struct script *script, const struct outline *outline, const char *prefix,
                    uint32_t first_site)
{
    const enum probe_level probed = script->has_steps ? PROBES_FOR_STEPS : PROBES_FOR_RUN;
    const struct probe_plan plan = {
        .level = prefix ? probed : PROBES_FOR_PARSER,
        .prefix = prefix ? prefix : PARSER_PREFIX,
        .first_site = first_site,
        .first_scope = script->first_scope,
        .opening = wrappers[script->kind].opening,
        .closing = wrappers[script->kind].closing,
        .yields = script->yields,
    };
    script->first_site = first_site;
    script->has_probes = prefix != NULL;
    probes_free(&script->probed);
    probes_insert(&script->probed, script_text(script), script->size, outline, &plan);
}

static void prepare_for_parser(struct script *script, const struct outline *outline)
{
    prepare(script, outline, NULL, 0);
}

static JSValue compile_as(struct vm *vm, const struct script *script, const char *name)
{
    const int type = script->kind == SCRIPT_MODULE ? JS_EVAL_TYPE_MODULE : JS_EVAL_TYPE_GLOBAL;
    return JS_Eval(vm->js, script->probed.text.bytes, script->probed.text.length, name,
                   type | JS_EVAL_FLAG_COMPILE_ONLY);
}

/* A module stays registered under its name once compiled, so a trial takes another. */
static bool compiles(struct compiler *compiler, const struct script *script)
{
    compiler->checking = true;
    SCOPED_VALUE(compiler->vm->js, code, compile_as(compiler->vm, script, "<trial>"));
    compiler->checking = false;
    return !JS_IsException(code);
}

/* False when the grammar cannot read the script. */
static bool make_tree(struct script *script)
{
    const bool whole = script->size == script->file->size;
    if (!script->tree)
        script->tree =
            whole ? syntax_of(script->file) : syntax_parse(script_text(script), script->size);
    return !ts_node_has_error(ts_tree_root_node(script->tree));
}

static bool engine_reads_as_grammar(struct compiler *compiler, const struct script *script)
{
    const struct parse_question question = {
        .text = script_text(script),
        .size = script->size,
        .tree = script->tree,
        .opening = wrappers[script->kind].opening,
        .closing = wrappers[script->kind].closing,
        .is_module = script->kind == SCRIPT_MODULE,
    };
    compiler->checking = true;
    const bool agrees = parse_check(compiler->vm->js, &question) == PARSE_SAME;
    compiler->checking = false;
    return agrees;
}

static void make_outline(struct vm *vm, struct script *script, bool with_values)
{
    outline_free(&script->outline);
    const unsigned flags = (script->kind == SCRIPT_MODULE ? OUTLINE_MODULE : 0) |
                           (script->kind == SCRIPT_CLASSIC ? OUTLINE_GLOBAL : 0) |
                           (script->package ? OUTLINE_PACKAGE : 0) |
                           (with_values ? OUTLINE_VALUES : 0) |
                           (vm->profile->traits.slow_await ? OUTLINE_SLOW_AWAIT : 0);
    outline_build(&script->outline, script_text(script), script->tree, flags);
}

static bool failed_with(struct vm *vm, const char *member, const char *words)
{
    const JSValue error = JS_GetException(vm->js);
    SCOPED char *text = js_string_property(vm->js, error, member);
    const bool found = strstr(text, words) != NULL;
    JS_Throw(vm->js, error);
    return found;
}

static _Noreturn void refuse_nesting(struct vm *vm, struct place place)
{
    report_blame(vm, stack_frame_at(vm, place));
    report_stop(vm, RULE_NESTING_LIMIT, NULL);
}

/*
 * A bracket too many or too few makes the parser trip over the wrapper's own closing brackets. The
 * bare text tells which it is, unless it needs the wrapper for a `return`.
 */
static void locate_error(struct compiler *compiler, struct script *script)
{
    struct vm *vm = compiler->vm;
    if (script->kind == SCRIPT_COMMONJS || script->kind == SCRIPT_HANDLER) {
        const JSValue wrapped = JS_GetException(vm->js);
        struct script bare = { .file = script->file, .start = script->start, .size = script->size };
        prepare_for_parser(&bare, NULL);
        if (!compiles(compiler, &bare) && !failed_with(vm, "message", "return not in a function")) {
            probes_free(&script->probed);
            script->probed = bare.probed;
            JS_FreeValue(vm->js, wrapped);
        } else {
            probes_free(&bare.probed);
            JS_Throw(vm->js, wrapped);
        }
    }
    errors_locate_syntax_error(vm->engine->errors, script);
}

static bool throws_for_types(struct compiler *compiler, const struct script *script)
{
    const struct type_fault *fault = &script->file->type_fault;
    if (!fault->message)
        return false;
    const char *code =
        fault->is_refusal ? "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX" : "ERR_INVALID_TYPESCRIPT_SYNTAX";
    errors_throw_syntax_error(compiler->vm->engine->errors, (struct place){ script, fault->offset },
                              code, fault->message);
    return true;
}

bool compiler_check(struct compiler *compiler, struct script *script)
{
    struct vm *vm = compiler->vm;
    if (script->checked)
        return true;
    const size_t too_deep =
        diagnose_too_deep_at(script_text(script), script->size, vm->limits.nesting);
    if (too_deep < script->size)
        refuse_nesting(vm, (struct place){ script, too_deep });
    typescript_erase(script->file);
    prepare_for_parser(script, NULL);
    if (throws_for_types(compiler, script))
        return false;
    const bool is_tried = script->file == compiler->tried && script->kind == SCRIPT_COMMONJS;
    script->checked = is_tried || compiles(compiler, script);
    if (!script->checked && failed_with(vm, "message", "stack overflow") && !vm->loop->depth)
        refuse_nesting(vm, (struct place){ script, 0 });
    const bool needs_repair = !script->checked &&
                              (failed_with(vm, "message", "label not found") ||
                               failed_with(vm, "name", "InternalError")) &&
                              make_tree(script);
    if (needs_repair) {
        js_discard(vm->js, JS_EXCEPTION);
        make_outline(vm, script, false);
        prepare_for_parser(script, &script->outline);
        script->checked = compiles(compiler, script);
    }
    if (!script->checked)
        locate_error(compiler, script);
    return script->checked;
}

bool compiler_could_be(struct compiler *compiler, struct file *file, enum script_kind kind)
{
    struct script trial = { .file = file, .size = file->size, .kind = kind };
    typescript_erase(file);
    prepare_for_parser(&trial, NULL);
    const bool valid = compiles(compiler, &trial);
    if (!valid)
        js_discard(compiler->vm->js, JS_EXCEPTION);
    else if (kind == SCRIPT_COMMONJS)
        compiler->tried = file;
    probes_free(&trial.probed);
    return valid;
}

bool compiler_is_checking(const struct compiler *compiler)
{
    return compiler->checking;
}

static void note_unused_directives(struct vm *vm, const struct script *script)
{
    for (uint32_t site = script->first_site; site < vm->sites.all.count; site++) {
        if (site_at(vm, site)->rule == RULE_IDLE_TAKES)
            report_note_at(vm, RULE_IDLE_TAKES, site);
    }
}

static void add_probes(struct compiler *compiler, struct script *script)
{
    struct vm *vm = compiler->vm;
    struct buf prefix = { 0 };
    scripts_ready_probes(vm, script_text(script), script->size, &prefix);
    script->first_scope = instances_register(vm->engine->instances, script);
    prepare(script, &script->outline, prefix.bytes, (uint32_t)vm->sites.all.count);
    sites_register(vm, script);
    note_unused_directives(vm, script);
    free(script->prefix);
    script->prefix = buf_take(&prefix);
    hot_declare_flags(vm, script);
}

/* False when the probes have made the script invalid. */
static bool compile_probed(struct compiler *compiler, struct script *script, bool with_values,
                           JSValue *code)
{
    make_outline(compiler->vm, script, with_values);
    add_probes(compiler, script);
    /* A module can also fail for its imports, which is no reason to take its probes out. */
    const bool is_module = script->kind == SCRIPT_MODULE;
    if (!is_module || compiles(compiler, script)) {
        *code = compile_as(compiler->vm, script, script->name);
        if (is_module || !JS_IsException(*code))
            return true;
    }
    js_discard(compiler->vm->js, JS_EXCEPTION);
    prepare_for_parser(script, &script->outline);
    return false;
}

/* The offset of the first `for await` that is code, or else the size of the script. */
static size_t find_for_await(const struct script *script)
{
    const char *text = script_text(script);
    struct match found;
    for (size_t from = 0; pattern_find("for[[:space:]]+await[[:space:]]*\\(", text + from, &found);
         from += found.end) {
        const size_t offset = MIN(from + found.start, script->size);
        const TSNode node = place_node((struct place){ script, offset });
        if (offset == script->size || !syntax_is_one_of(node, "comment string_fragment"))
            return offset;
    }
    return script->size;
}

static JSValue compile_without_probes(struct vm *vm, struct script *script)
{
    if (!script->package)
        report_note(vm, RULE_NO_PROBES, script->file->name);
    /* Without its repair, such a loop would give another order when it is left early. */
    const size_t loop = find_for_await(script);
    if (loop < script->size) {
        if (script->package)
            report_note(vm, RULE_IN_PACKAGE, script->package);
        report_blame(vm, stack_frame_at(vm, (struct place){ script, loop }));
        report_stop(vm, RULE_NOT_MODELLED, "for await");
    }
    return compile_as(vm, script, script->name);
}

JSValue compiler_compile(struct compiler *compiler, struct script *script)
{
    struct vm *vm = compiler->vm;
    if (!compiler_check(compiler, script))
        return JS_EXCEPTION;
    if (project_path_in_packages(script->file->path))
        loop_compute(vm->loop, PACKAGE_FILE_COST + (nanos)script->size * PACKAGE_BYTE_COST);
    if (!make_tree(script) || !engine_reads_as_grammar(compiler, script))
        return compile_without_probes(vm, script);
    JSValue code = JS_UNDEFINED;
    const bool wants_values = !script->package && values_admit(vm->engine->values, script);
    const bool has_values = wants_values && compile_probed(compiler, script, true, &code);
    if (!has_values && !compile_probed(compiler, script, false, &code))
        return compile_without_probes(vm, script);
    if (wants_values && !script->outline.scopes.all.count)
        report_note(vm, RULE_UNREADABLE_VALUES, script->file->name);
    return code;
}

static NATIVE_DATA(function_to_string)
{
    static const char native_body[] = "{\n    [native code]\n}";
    JSValue shown = JS_Call(js, data[0], self, 0, NULL);
    size_t bytes;
    const char *text = JS_IsException(shown) ? NULL : JS_ToCStringLen(js, &bytes, shown);
    if (!text)
        return shown;
    SCOPED struct buf better = { 0 };
    if (str_ends(text, native_body))
        buf_printf(&better, "%.*s{ [native code] }", (int)(bytes - strlen(native_body)), text);
    /* Takes the probes out of a function's source, if it has any. */
    if (better.length || scripts_add_original(vm_of(js), text, bytes, &better) ||
        evals_add_original(engine_of(js)->evals, text, bytes, &better)) {
        JS_FreeValue(js, shown);
        shown = JS_NewStringLen(js, buf_text(&better), better.length);
    }
    JS_FreeCString(js, text);
    return shown;
}

struct compiler *compiler_new(struct vm *vm)
{
    js_wrap(vm->js, "Function.prototype", "toString", function_to_string, 0);
    return vm_new(vm, struct compiler, .vm = vm);
}
