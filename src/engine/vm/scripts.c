#include "engine/vm/scripts.h"

#include "base/pattern.h"
#include "base/text.h"
#include "engine/compat/errors.h"
#include "engine/compat/evals.h"
#include "engine/hot.h"
#include "engine/probe_handlers.h"
#include "engine/values/values.h"
#include "engine/vm/parse_check.h"
#include "engine/vm/stack.h"
#include "instrument/outline_build.h"
#include "program/diagnose.h"
#include "program/project.h"
#include "program/typescript.h"
#include "syntax/gist.h"
#include "syntax/imports.h"

#include <assert.h>
#include <string.h>

enum {
    QUOTE_BYTES = 80,
    /* About what Node takes to find, read and compile a file of a package, in nanoseconds. */
    PACKAGE_FILE_COST = 150000,
    PACKAGE_BYTE_COST = 30,
};

struct scripts {
    VEC(struct script *) all;
    struct map by_name;       /* a place in `all`, from 1 */
    struct map sources;       /* from a path */
    struct map prefixes;      /* those whose probes are defined */
    struct map gists;         /* from a file's id and an offset, to a text */
    const struct file *tried; /* the last that was found to compile as CommonJS */
    bool checking;
    bool has_packages;
};

uint32_t scripts_source(struct engine *engine, const struct file *file)
{
    uint32_t *id = map_at(&engine->scripts->sources, file->path, strlen(file->path));
    if (!*id)
        *id = writer_source(engine->writer, file->name, file->path, file->text);
    return *id;
}

struct script *script_new(struct engine *engine, struct file *file, size_t start, size_t size,
                          enum script_kind kind)
{
    struct scripts *scripts = engine->scripts;
    struct script *script = mem_alloc(sizeof(*script));
    char *package = project_package_of(engine->program, file->path);
    if (package && engine->writer->detailed && !scripts->has_packages)
        engine_note(engine, RULE_STEPPED_OVER, package);
    scripts->has_packages |= package != NULL;
    *script = (struct script){ .file = file,
                               .package = package,
                               .source = package ? 0 : scripts_source(engine, file),
                               .start = start,
                               .size = size,
                               .kind = kind,
                               .has_steps = engine->writer->detailed && !package };
    const bool taken = map_get(&scripts->by_name, file->path, strlen(file->path));
    script->name = taken || size != file->size
                       ? str_format("%s#%zu", file->path, scripts->all.count)
                       : mem_strdup(file->path);
    outline_build(&script->outline, NULL, NULL, 0);
    vec_push(&scripts->all, script);
    *map_at(&scripts->by_name, script->name, strlen(script->name)) = (uint32_t)scripts->all.count;
    return script;
}

const char *script_text(const struct script *script)
{
    return file_code(script->file) + script->start;
}

static const char *opening_of(const struct script *script)
{
    static const char *const openings[] = {
        [SCRIPT_CLASSIC] = "",
        [SCRIPT_COMMONJS] = "(function (exports, require, module, __filename, __dirname) {",
        [SCRIPT_MODULE] = "",
        [SCRIPT_HANDLER] =
            "(function () { with (this[0] ?? {}) with (this[1] ?? {}) with (this[2] ?? {}) return function (event) {",
    };
    return openings[script->kind];
}

static const char *closing_of(const struct script *script)
{
    if (script->kind == SCRIPT_HANDLER)
        return "\n} })";
    return script->kind == SCRIPT_COMMONJS ? "\n})" : "";
}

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
        .opening = opening_of(script),
        .closing = closing_of(script),
    };
    script->first_site = first_site;
    script->has_probes = prefix != NULL;
    probes_free(&script->probed);
    probes_insert(&script->probed, script_text(script), script->size, outline, &plan);
}

static JSValue compile_as(struct engine *engine, const struct script *script, const char *name)
{
    const int type = script->kind == SCRIPT_MODULE ? JS_EVAL_TYPE_MODULE : JS_EVAL_TYPE_GLOBAL;
    return JS_Eval(engine->js, script->probed.text.bytes, script->probed.text.length, name,
                   type | JS_EVAL_FLAG_COMPILE_ONLY);
}

/* A module stays registered under its name once compiled, so a trial takes another. */
static bool compiles(struct engine *engine, const struct script *script)
{
    engine->scripts->checking = true;
    const JSValue code = compile_as(engine, script, "<trial>");
    engine->scripts->checking = false;
    JS_FreeValue(engine->js, code);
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

static bool engine_reads_as_grammar(struct engine *engine, const struct script *script)
{
    const struct reading_question question = {
        .text = script_text(script),
        .size = script->size,
        .tree = script->tree,
        .opening = opening_of(script),
        .closing = closing_of(script),
        .is_module = script->kind == SCRIPT_MODULE,
    };
    engine->scripts->checking = true;
    const bool agrees = reading_compare(engine->js, &question) == READING_SAME;
    engine->scripts->checking = false;
    return agrees;
}

static void make_outline(const struct engine *engine, struct script *script, bool with_values)
{
    outline_free(&script->outline);
    const unsigned flags = (script->kind == SCRIPT_MODULE ? OUTLINE_MODULE : 0) |
                           (script->kind == SCRIPT_CLASSIC ? OUTLINE_GLOBAL : 0) |
                           (script->package ? OUTLINE_PACKAGE : 0) |
                           (with_values ? OUTLINE_VALUES : 0) |
                           (engine->profile->traits.slow_await ? OUTLINE_SLOW_AWAIT : 0);
    outline_build(&script->outline, script_text(script), script->tree, flags);
}

static bool failed_with(struct engine *engine, const char *member, const char *words)
{
    const JSValue error = JS_GetException(engine->js);
    char *text = js_string_property(engine->js, error, member);
    const bool found = strstr(text, words) != NULL;
    free(text);
    JS_Throw(engine->js, error);
    return found;
}

static _Noreturn void refuse_nesting(struct engine *engine, struct place place)
{
    engine->fault = stack_frame_at(engine, place);
    engine_stop(engine, RULE_NESTING_LIMIT, NULL);
}

/*
 * A bracket too many or too few makes the parser trip over the wrapper's own closing brackets. The
 * bare text tells which it is, unless it needs the wrapper for a `return`.
 */
static void locate_error(struct engine *engine, struct script *script)
{
    if (script->kind == SCRIPT_COMMONJS || script->kind == SCRIPT_HANDLER) {
        const JSValue wrapped = JS_GetException(engine->js);
        struct script bare = { .file = script->file, .start = script->start, .size = script->size };
        prepare(&bare, NULL, NULL, 0);
        if (!compiles(engine, &bare) &&
            !failed_with(engine, "message", "return not in a function")) {
            probes_free(&script->probed);
            script->probed = bare.probed;
            JS_FreeValue(engine->js, wrapped);
        } else {
            probes_free(&bare.probed);
            JS_Throw(engine->js, wrapped);
        }
    }
    errors_locate_syntax_error(engine, script);
}

static bool throws_for_types(struct engine *engine, const struct script *script)
{
    const struct type_fault *fault = &script->file->type_fault;
    if (!fault->message)
        return false;
    const char *code =
        fault->is_refusal ? "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX" : "ERR_INVALID_TYPESCRIPT_SYNTAX";
    errors_throw_syntax_error(engine, (struct place){ script, fault->offset }, code,
                              fault->message);
    return true;
}

bool script_check(struct engine *engine, struct script *script)
{
    if (script->checked)
        return true;
    const size_t too_deep =
        diagnose_too_deep_at(script_text(script), script->size, engine->limits.nesting);
    if (too_deep < script->size)
        refuse_nesting(engine, (struct place){ script, too_deep });
    typescript_erase(script->file);
    prepare(script, NULL, NULL, 0);
    if (throws_for_types(engine, script))
        return false;
    const bool is_tried = script->file == engine->scripts->tried && script->kind == SCRIPT_COMMONJS;
    script->checked = is_tried || compiles(engine, script);
    if (!script->checked && failed_with(engine, "message", "stack overflow") &&
        !engine->loop->depth)
        refuse_nesting(engine, (struct place){ script, 0 });
    const bool needs_repair = !script->checked &&
                              (failed_with(engine, "message", "label not found") ||
                               failed_with(engine, "name", "InternalError")) &&
                              make_tree(script);
    if (needs_repair) {
        js_discard(engine->js, JS_EXCEPTION);
        make_outline(engine, script, false);
        prepare(script, &script->outline, NULL, 0);
        script->checked = compiles(engine, script);
    }
    if (!script->checked)
        locate_error(engine, script);
    return script->checked;
}

bool script_could_be(struct engine *engine, struct file *file, enum script_kind kind)
{
    struct script trial = { .file = file, .size = file->size, .kind = kind };
    typescript_erase(file);
    prepare(&trial, NULL, NULL, 0);
    const bool valid = compiles(engine, &trial);
    if (!valid)
        js_discard(engine->js, JS_EXCEPTION);
    else if (kind == SCRIPT_COMMONJS)
        engine->scripts->tried = file;
    probes_free(&trial.probed);
    return valid;
}

bool scripts_checking(const struct engine *engine)
{
    return engine->scripts->checking;
}

bool scripts_mention(const struct engine *engine, const char *word)
{
    vec_each (struct script *const, script, &engine->scripts->all) {
        if (memmem(script_text(*script), (*script)->size, word, strlen(word)))
            return true;
    }
    return false;
}

struct place scripts_find_import(const struct engine *engine, const char *name)
{
    struct place place = { 0 };
    size_t importers = 0;
    vec_each (struct script *const, each, &engine->scripts->all) {
        const struct script *script = *each;
        const TSNode found = script->kind == SCRIPT_MODULE && script->tree && !script->package
                                 ? imports_find_name(script->tree, script_text(script), name)
                                 : (TSNode){ 0 };
        if (!ts_node_is_null(found) && !importers++)
            place = (struct place){ script, ts_node_start_byte(found) };
    }
    return importers == 1 ? place : (struct place){ 0 };
}

void scripts_ready_probes(struct engine *engine, const char *text, size_t size, struct buf *prefix)
{
    probes_choose_prefix(text, size, prefix);
    if (!(*map_at(&engine->scripts->prefixes, prefix->bytes, prefix->length))++)
        sites_define_probes(engine, prefix->bytes);
}

static void add_probes(struct engine *engine, struct script *script)
{
    struct buf prefix = { 0 };
    scripts_ready_probes(engine, script_text(script), script->size, &prefix);
    script->first_scope = instances_register(engine, script);
    prepare(script, &script->outline, prefix.bytes, (uint32_t)engine->sites.count);
    sites_register(engine, script);
    free(script->prefix);
    script->prefix = buf_take(&prefix);
    hot_declare_flags(engine, script);
}

/* False when the probes have made the script invalid. */
static bool compile_probed(struct engine *engine, struct script *script, bool with_values,
                           JSValue *code)
{
    make_outline(engine, script, with_values);
    add_probes(engine, script);
    /* A module can also fail for its imports, which is no reason to take its probes out. */
    const bool is_module = script->kind == SCRIPT_MODULE;
    if (!is_module || compiles(engine, script)) {
        *code = compile_as(engine, script, script->name);
        if (is_module || !JS_IsException(*code))
            return true;
    }
    js_discard(engine->js, JS_EXCEPTION);
    prepare(script, &script->outline, NULL, 0);
    return false;
}

static JSValue compile_bare(struct engine *engine, struct script *script)
{
    if (script->package)
        return compile_as(engine, script, script->name);
    engine_note(engine, RULE_NO_PROBES, script->file->name);
    /* Without its repair, such a loop would give another order when it is left early. */
    struct match loop;
    if (pattern_find("for[[:space:]]+await[[:space:]]*\\(", script_text(script), &loop) &&
        loop.start < script->size) {
        engine->fault = stack_frame_at(engine, (struct place){ script, loop.start });
        engine_stop(engine, RULE_NOT_MODELLED, "for await");
    }
    return compile_as(engine, script, script->name);
}

JSValue script_compile(struct engine *engine, struct script *script)
{
    if (!script_check(engine, script))
        return JS_EXCEPTION;
    if (project_path_in_packages(script->file->path))
        loop_compute(engine->loop, PACKAGE_FILE_COST + (nanos)script->size * PACKAGE_BYTE_COST);
    if (!make_tree(script) || !engine_reads_as_grammar(engine, script))
        return compile_bare(engine, script);
    JSValue code = JS_UNDEFINED;
    const bool wants_values = !script->package && values_admit(engine, script);
    const bool has_values = wants_values && compile_probed(engine, script, true, &code);
    if (!has_values && !compile_probed(engine, script, false, &code))
        return compile_bare(engine, script);
    if (wants_values && !script->outline.scopes.all.count)
        engine_note(engine, RULE_UNREADABLE_VALUES, script->file->name);
    return code;
}

struct place scripts_place(const struct engine *engine, const char *name, size_t name_bytes,
                           uint32_t line, uint32_t column)
{
    const uint32_t number = map_get(&engine->scripts->by_name, name, name_bytes);
    const struct script *script = number ? engine->scripts->all.items[number - 1] : NULL;
    if (!script || !script->probed.line_starts.count)
        return (struct place){ 0 };
    return (struct place){ script, probes_original_place(&script->probed, line, column) };
}

struct place place_of_site(const struct engine *engine, uint32_t site)
{
    return (struct place){ engine->sites.items[site].script, engine->sites.items[site].offset };
}

const struct site *site_in_outline(const struct engine *engine, uint32_t site)
{
    const struct script *script = engine->sites.items[site].script;
    return &script->outline.sites.items[site - script->first_site];
}

const struct function *place_function(struct place place)
{
    const struct outline *outline = &place.script->outline;
    return &outline->functions.items[outline_function_at(outline, place.offset)];
}

TSNode place_node(struct place place)
{
    if (!place.script || !place.script->tree)
        return (TSNode){ 0 };
    const uint32_t offset = (uint32_t)place.offset;
    return ts_node_named_descendant_for_byte_range(ts_tree_root_node(place.script->tree), offset,
                                                   offset + 1);
}

uint32_t place_line(struct place place)
{
    return place.script ? file_line_of(place.script->file, place.script->start + place.offset) : 0;
}

void script_quote(const struct script *script, struct span span, struct buf *out)
{
    assert(span.start <= span.end);
    text_add_squeezed(out, script->file->text + script->start + span.start, span.end - span.start,
                      QUOTE_BYTES);
}

uint32_t script_gist(struct engine *engine, const struct script *script, struct span span)
{
    if (!script->has_probes)
        return 0;
    const uint32_t key[] = { script->source, (uint32_t)script->start + span.start };
    uint32_t *id = map_at(&engine->scripts->gists, key, sizeof(key));
    if (!*id) {
        struct buf gist = { 0 };
        gist_of(script->tree, script_text(script), span, &gist);
        *id = writer_name(engine->writer, gist.bytes);
        buf_free(&gist);
    }
    return *id;
}

/* Takes the probes out of a function's source, if it is a part of a script. */
static bool add_as_written(const struct engine *engine, const char *text, size_t bytes,
                           struct buf *out)
{
    vec_each (struct script *const, script, &engine->scripts->all) {
        if (probes_add_original(&(*script)->probed, script_text(*script), text, bytes, out))
            return true;
    }
    return evals_add_original(engine, text, bytes, out);
}

static NATIVE_DATA(function_to_string)
{
    static const char native_body[] = "{\n    [native code]\n}";
    JSValue shown = JS_Call(js, data[0], self, 0, NULL);
    size_t bytes;
    const char *text = JS_IsException(shown) ? NULL : JS_ToCStringLen(js, &bytes, shown);
    if (!text)
        return shown;
    struct buf better = { 0 };
    if (str_ends(text, native_body))
        buf_printf(&better, "%.*s{ [native code] }", (int)(bytes - strlen(native_body)), text);
    if (better.length || add_as_written(engine_of(js), text, bytes, &better)) {
        JS_FreeValue(js, shown);
        shown = JS_NewStringLen(js, buf_text(&better), better.length);
    }
    buf_free(&better);
    JS_FreeCString(js, text);
    return shown;
}

void scripts_init(struct engine *engine)
{
    JSContext *js = engine->js;
    engine->scripts = mem_alloc(sizeof(*engine->scripts));
    const JSValue function_prototype = JS_GetPrototype(js, engine->promise);
    js_wrap_method(js, function_prototype, "toString", function_to_string, 0);
    JS_FreeValue(js, function_prototype);
}
