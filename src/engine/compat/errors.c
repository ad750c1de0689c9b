#include "engine/compat/errors.h"

#include "base/ascii.h"
#include "engine/compat/messages.h"

enum {
    STACK_TRACE_LIMIT = 10,
    LONGEST_ITERABLE = 40, /* the word "number", and one */
};

struct errors {
    struct vm *vm;
    JSValue range_error_prototype;
    JSValue to_string;
    JSValue constructor;
    const char *nullish; /* "null" or "undefined", if the last value to be destructured was */
    JSValue key;         /* the last computed one to be read; uninitialized for an object */
    char iterable[LONGEST_ITERABLE]; /* see struct thrown */
    RUN_VEC(const char *) foreign; /* each message in QuickJS's words; the main thread's has all */
};

/* V8 points at `new`, or at the name that is called; QuickJS points at the bracket. */
static size_t as_v8_points(struct place place)
{
    const TSNode call = call_at(place);
    if (ts_node_is_null(call))
        return place.offset + (place.script->file->text[place.script->start + place.offset] == '.');
    const TSNode property = syntax_field(syntax_field(call, "function"), "property");
    return ts_node_start_byte(ts_node_is_null(property) ? call : property);
}

static void add_user_call(struct place place, struct buf *out)
{
    const struct script *script = place.script;
    const size_t offset = script->start + as_v8_points(place);
    const size_t start = out->length;
    place_function_name(place, out);
    if (script->kind == SCRIPT_COMMONJS && outline_function_at(&script->outline, place.offset) == 0)
        buf_puts(out, "Object.<anonymous>");
    const bool named = out->length > start;
    buf_printf(out, "%s%s:%u:%u%s", named ? " (" : "", script->file->path,
               file_line_of(script->file, offset), file_column_of(script->file, offset),
               named ? ")" : "");
}

/* Consumes the value. */
static void add_text(JSContext *js, JSValue value, struct buf *out)
{
    SCOPED char *text = js_take_string(js, value);
    buf_puts(out, text);
}

static void add_heading(struct errors *errors, JSValueConst error, struct buf *out)
{
    add_text(errors->vm->js, JS_Call(errors->vm->js, errors->to_string, error, 0, NULL), out);
}

/* V8 leaves out the constructors of the error's own classes. */
static bool constructs_error(struct vm *vm, JSValueConst error, const struct call_record *call)
{
    bool found = false;
    JSValue prototype = JS_GetPrototype(vm->js, error);
    while (JS_IsObject(prototype) && !found) {
        SCOPED_VALUE(vm->js, constructor, js_own_value(vm->js, prototype, "constructor"));
        SCOPED char *name = JS_IsObject(constructor)
                                ? js_string_property(vm->js, constructor, "name")
                                : mem_strdup("");
        found = str_listed(name, call->name, call->name_bytes);
        prototype = js_take_prototype(vm->js, prototype);
    }
    js_discard(vm->js, prototype);
    return found;
}

/* Error.stackTraceLimit. */
static int most_frames(struct errors *errors)
{
    SCOPED_VALUE(errors->vm->js, limit,
                 js_own_value(errors->vm->js, errors->constructor, "stackTraceLimit"));
    const double frames = JS_IsNumber(limit) ? js_number(errors->vm->js, limit) : 0;
    return (int)CLAMP(frames, 0, INT32_MAX);
}

static JSValue format_stack(struct errors *errors, JSValueConst error, const char *backtrace,
                            int limit)
{
    SCOPED struct buf stack = { 0 };
    add_heading(errors, error, &stack);
    struct call_record call;
    for (int shown = 0; shown < limit && backtrace_next(errors->vm, &backtrace, &call);) {
        if (call.place.script && (shown || !constructs_error(errors->vm, error, &call))) {
            buf_puts(&stack, "\n    at ");
            add_user_call(call.place, &stack);
            shown++;
        }
    }
    return JS_NewStringLen(errors->vm->js, buf_text(&stack), stack.length);
}

static void set_stack(struct errors *errors, JSValueConst error, const char *backtrace)
{
    js_define_hidden(errors->vm->js, error, "stack",
                     format_stack(errors, error, backtrace, most_frames(errors)));
}

void errors_doubt_wording(struct errors *errors, const char *message)
{
    errors = errors->vm->main->engine->errors;
    vec_each (const char *const, known, &errors->foreign) {
        if (str_equal(*known, message))
            return;
    }
    vm_push(errors->vm, &errors->foreign, report_keep_text(errors->vm, mem_strdup(message)));
}

void errors_refuse_foreign_wording(struct errors *errors, const char *text, size_t bytes)
{
    const char *const end = text + bytes;
    vec_each (const char *const, message, &errors->vm->main->engine->errors->foreign) {
        const size_t length = strlen(*message);
        for (const char *at = text; (at = memmem(at, (size_t)(end - at), *message, length)); at++) {
            /* QuickJS's "not a function" is also the end of V8's "f is not a function". */
            if (at - text < 3 || !str_starts(at - 3, "is "))
                report_stop(
                    errors->vm, RULE_NOT_MODELLED,
                    report_keep_text(errors->vm, str_format("V8's wording of \"%s\"", *message)));
        }
    }
}

static void reword(struct errors *errors, JSValueConst error, const char *backtrace)
{
    struct vm *vm = errors->vm;
    JSContext *js = vm->js;
    /* V8 writes an object or a symbol in a way of its own. */
    const bool has_key = !JS_IsUninitialized(errors->key) && !JS_IsSymbol(errors->key);
    SCOPED char *key = has_key ? js_string(js, errors->key) : NULL;
    struct thrown thrown = { .statement = place_of_site(vm, vm->sites.current),
                             .key = key,
                             .nullish = errors->nullish,
                             .iterable = *errors->iterable ? errors->iterable : NULL,
                             .old_wording = vm->profile->traits.old_wording };
    struct call_record call;
    for (bool first = true; !thrown.place.script && backtrace_next(vm, &backtrace, &call);
         first = false) {
        thrown.place = call.place;
        thrown.in_built_in |= first && !call.place.script;
        thrown.elsewhere |= call.kind == CALL_LIBRARY || call.kind == CALL_EVAL;
    }
    origins_set(vm, error,
                (struct place){ thrown.place.script,
                                thrown.place.script ? as_v8_points(thrown.place) : 0 });

    SCOPED char *message = js_string_property(js, error, "message");
    struct wording reworded = { 0 };
    /* V8 takes about twice as many as QuickJS, and the error does not say how many there were. */
    if (str_starts(message, "too many arguments in function call")) {
        report_blame(vm, stack_frame_at(vm, thrown.place));
        report_stop(vm, RULE_NOT_MODELLED, "f(...65535 arguments)");
    }
    if (str_equal(message, "stack overflow"))
        JS_SetPrototype(js, error, errors->range_error_prototype);
    const bool is_reworded = message_as_v8(message, &thrown, &reworded);
    const char *wording = is_reworded ? buf_text(&reworded.text) : message;
    if (is_reworded)
        js_define_hidden(js, error, "message", JS_NewString(js, wording));
    if (is_reworded ? reworded.is_guess : message_is_foreign(message))
        errors_doubt_wording(errors, wording);
    buf_free(&reworded.text);
}

void errors_adopt(struct errors *errors, JSValueConst value)
{
    JSContext *js = errors->vm->js;
    if (!JS_IsError(js, value) || origins_known(errors->vm, value))
        return;
    /* A stack in V8's shape starts with the error's name. Promise.any's error has none at all. */
    SCOPED char *backtrace = js_take_text(js, js_own_value(js, value, "stack"), "");
    const bool from_any =
        !*backtrace && js_flag(js, value, "errors") && !js_flag(js, value, "message");
    if (from_any)
        js_define_hidden(js, value, "message", JS_NewString(js, "All promises were rejected"));
    /* A job of the engine's own throws this one, so it has no backtrace to be known by. */
    SCOPED char *message = js_take_text(js, js_own_value(js, value, "message"), "");
    const bool is_cycle = !*backtrace && str_equal(message, "promise self resolution");
    if (from_any || is_cycle || str_starts(backtrace, "    at ")) {
        reword(errors, value, backtrace);
        set_stack(errors, value, backtrace);
    }
}

void errors_note_iterable(struct errors *errors, JSValueConst value)
{
    JSContext *js = errors->vm->js;
    const char *type = JS_IsFunction(js, value) ? "function"
                       : JS_IsObject(value)     ? "object"
                       : JS_IsBool(value)       ? "boolean "
                       : JS_IsNumber(value)     ? "number "
                       : JS_IsSymbol(value)     ? "symbol"
                                                : "bigint";
    SCOPED char *shown = JS_IsNumber(value) || JS_IsBool(value) ? js_string(js, value) : NULL;
    snprintf(errors->iterable, sizeof(errors->iterable), "%s%s", type, shown ? shown : "");
}

/* V8 names the key that could not be read. Holding an object would keep it alive. */
void errors_note_key(struct errors *errors, JSValueConst key)
{
    JS_FreeValue(errors->vm->js, errors->key);
    errors->key = JS_IsObject(key) ? JS_UNINITIALIZED : JS_DupValue(errors->vm->js, key);
}

void errors_note_destructured(struct errors *errors, JSValueConst value)
{
    errors->nullish = JS_IsNull(value) ? "null" : JS_IsUndefined(value) ? "undefined" : NULL;
}

bool errors_handle_result(struct errors *errors, JSValue result)
{
    struct vm *vm = errors->vm;
    if (!JS_IsException(result)) {
        JS_FreeValue(vm->js, result);
        return true;
    }
    SCOPED_VALUE(vm->js, error, JS_GetException(vm->js));
    if (!vm->writer->muted) {
        errors_adopt(errors, error);
        vm->host->uncaught(vm->js, error);
    }
    return false;
}

void errors_throw_at(struct errors *errors, JSValueConst value, struct place place)
{
    errors_adopt(errors, value);
    origins_set(errors->vm, value, place);
}

/* The place just past the last thing in a script. */
static size_t end_of_code(const struct script *script)
{
    const char *text = script_text(script);
    size_t end = script->size;
    while (end && ascii_is_space(text[end - 1]))
        end--;
    return end;
}

/* In a list, QuickJS asks only for a comma, though it is more often a bracket that is missing. */
static void reword_syntax_error(JSContext *js, JSValueConst error, struct place place,
                                bool cut_short)
{
    const struct file *file = place.script->file;
    const char *line = file->text + file_line_start(file, place_line(place));
    const bool is_script = place.script->kind != SCRIPT_MODULE;
    SCOPED char *message = js_string_property(js, error, "message");
    const char *better = NULL;
    if (cut_short)
        better = "Unexpected end of input";
    else if (is_script && pattern_find("^[ \t]*import +[^ (.]", line, NULL))
        better = "Cannot use import statement outside a module";
    else if (is_script && pattern_find("^[ \t]*export ", line, NULL))
        better = "Unexpected token 'export'";
    else if (str_equal(message, "expecting ','"))
        better = "expecting ',' or a closing bracket";
    if (better)
        js_define_hidden(js, error, "message", JS_NewString(js, better));
}

/* Consumes the error. */
static void throw_from_source(struct errors *errors, JSValue error, struct place place)
{
    struct vm *vm = errors->vm;
    SCOPED struct buf stack = { 0 };
    add_heading(errors, error, &stack);
    buf_puts(&stack, "\n    at ");
    add_user_call(place, &stack);
    js_define_hidden(vm->js, error, "stack", JS_NewString(vm->js, stack.bytes));
    origins_set(vm, error, place);
    JS_Throw(vm->js, error);
}

void errors_throw_syntax_error(struct errors *errors, struct place place, const char *code,
                               const char *message)
{
    JSContext *js = errors->vm->js;
    JS_ThrowSyntaxError(js, "%s", message);
    const JSValue error = JS_GetException(js);
    JS_SetPropertyStr(js, error, "code", JS_NewString(js, code));
    throw_from_source(errors, error, place);
}

void errors_locate_syntax_error(struct errors *errors, const struct script *script)
{
    JSContext *js = errors->vm->js;
    const JSValue error = JS_GetException(js);
    const uint32_t line = js_uint(js, js_own_value(js, error, "lineNumber"));
    const uint32_t column = js_uint(js, js_own_value(js, error, "columnNumber"));
    const size_t offset = probes_original_place(&script->probed, line, column);
    const bool cut_short = offset >= script->size;
    const struct place place = { script, cut_short ? end_of_code(script) : offset };
    reword_syntax_error(js, error, place, cut_short);
    throw_from_source(errors, error, place);
}

void errors_summarise(struct errors *errors, JSValueConst value, struct buf *out)
{
    struct vm *vm = errors->vm;
    if (JS_IsError(vm->js, value))
        add_heading(errors, value, out);
    else
        add_text(vm->js, library_call(vm, "common/inspect", "inspect", 1, &value), out);
}

void errors_note_thrown(struct errors *errors, JSValueConst value)
{
    SCOPED struct buf summary = { 0 };
    errors_summarise(errors, value, &summary);
    report_note(errors->vm, RULE_THROWN, summary.bytes);
}

/* data: the backtrace, and how many frames to show. Reads the stack; an argument sets it. */
static NATIVE_DATA(access_stack)
{
    if (argc) {
        js_define_hidden(js, self, "stack", JS_DupValue(js, argv[0]));
        return JS_UNDEFINED;
    }
    SCOPED char *backtrace = js_string(js, data[0]);
    const JSValue stack =
        format_stack(engine_of(js)->errors, self, backtrace, JS_VALUE_GET_INT(data[1]));
    js_define_hidden(js, self, "stack", JS_DupValue(js, stack));
    return stack;
}

static NATIVE_DATA(construct_error)
{
    JSValueConst target = JS_IsConstructor(js, self) ? self : data[0];
    const JSValue error = JS_CallConstructor2(js, data[0], target, argc, argv);
    if (JS_IsException(error))
        return error;
    /* V8 writes a stack when it is first read, so a name that a constructor sets is in it. */
    SCOPED_VALUE(js, backtrace, JS_GetPropertyStr(js, error, "stack"));
    JSValue deferred[] = { backtrace, JS_NewInt32(js, most_frames(engine_of(js)->errors)) };
    js_define_accessor(js, error, "stack",
                       JS_NewCFunctionData(js, access_stack, 0, 0, COUNT_OF(deferred), deferred));
    origins_set(vm_of(js), error, origins_here(vm_of(js)));
    return error;
}

static NATIVE_DATA(capture_stack_trace)
{
    if (!JS_IsObject(argv[0]))
        return JS_ThrowTypeError(js, "Invalid argument");
    struct errors *errors = engine_of(js)->errors;
    SCOPED_VALUE(js, sample, JS_CallConstructor(js, data[0], 0, NULL));
    if (JS_IsException(sample))
        return sample;
    SCOPED char *backtrace = js_string_property(js, sample, "stack");
    set_stack(errors, argv[0], backtrace);
    /* Node has a hook of its own there, which gives the usual text. */
    const JSValue hook = JS_GetPropertyStr(js, errors->constructor, "prepareStackTrace");
    const JSValue result = JS_IsFunction(js, hook) && place_of_function(errors->vm, hook).script
                               ? library_call(errors->vm, "common/call-sites", "prepare", 2,
                                              (JSValue[]){ hook, argv[0] })
                               : JS_UNDEFINED;
    js_discard(js, hook);
    return result;
}

struct errors *errors_new(struct vm *vm)
{
    static const char *const subclasses[] = { "EvalError",     "RangeError", "ReferenceError",
                                              "SyntaxError",   "TypeError",  "URIError",
                                              "AggregateError" };
    JSContext *js = vm->js;
    struct errors *errors = vm_new(vm, struct errors, .vm = vm);
    SCOPED_VALUE(js, original, js_global(js, "Error"));
    js_wrap_constructor(js, "Error", construct_error);
    const JSValue base = js_global(js, "Error");
    js_define_hidden(js, base, "captureStackTrace",
                     JS_NewCFunctionData(js, capture_stack_trace, 1, 0, 1, &original));
    js_define_hidden(js, base, "stackTraceLimit", JS_NewInt32(js, STACK_TRACE_LIMIT));
    for (size_t i = 0; i < COUNT_OF(subclasses); i++) {
        js_wrap_constructor(js, subclasses[i], construct_error);
        SCOPED_VALUE(js, subclass, js_global(js, subclasses[i]));
        JS_SetPrototype(js, subclass, base);
        if (str_equal(subclasses[i], "RangeError"))
            errors->range_error_prototype = JS_GetPropertyStr(js, subclass, "prototype");
    }
    errors->to_string = JS_GetPropertyStr(js, errors->range_error_prototype, "toString");
    errors->constructor = base;
    errors->key = JS_UNINITIALIZED;
    return errors;
}
