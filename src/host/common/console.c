/* The console object. Plain values are printed here; the rest is left to the library. */
#include "host/common/host.h"

#include <math.h>

static const struct {
    const char *name;
    enum stream stream; /* for a method that only prints its arguments; otherwise 0 */
} methods[] = {
    { "log", STREAM_OUT },
    { "info", STREAM_OUT },
    { "debug", STREAM_OUT },
    { "warn", STREAM_ERROR },
    { "error", STREAM_ERROR },
    { "dir", 0 },
    { "dirxml", 0 },
    { "trace", 0 },
    { "assert", 0 },
    { "group", 0 },
    { "groupCollapsed", 0 },
    { "groupEnd", 0 },
    { "count", 0 },
    { "countReset", 0 },
    { "time", 0 },
    { "timeLog", 0 },
    { "timeEnd", 0 },
    { "table", 0 },
    { "clear", 0 },
};

static bool prints_as_string(JSContext *js, JSValueConst value)
{
    if (JS_IsNumber(value))
        return js_number(js, value) != 0 || !signbit(js_number(js, value));
    return JS_IsString(value) || JS_IsBool(value) || JS_IsNull(value) || JS_IsUndefined(value);
}

static bool format_plainly(JSContext *js, int count, JSValueConst *values, struct buf *line)
{
    for (int i = 0; i < count; i++) {
        size_t bytes;
        const char *text =
            prints_as_string(js, values[i]) ? JS_ToCStringLen(js, &bytes, values[i]) : NULL;
        if (!text)
            return false;
        buf_add(line, " ", i > 0);
        buf_add(line, text, bytes);
        JS_FreeCString(js, text);
        const bool may_quote = vm_of(js)->profile->traits.old_wording && !JS_IsString(values[0]);
        if (i == 0 && count > 1 && (may_quote || strchr(line->bytes, '%')))
            return false;
    }
    buf_putc(line, '\n');
    return true;
}

static NATIVE_MAGIC(call_method)
{
    struct engine *engine = engine_of(js);
    const enum stream stream = methods[magic].stream;
    /* Once the library is in use, a group may be open. */
    if (stream && !library_is_loaded(engine->vm, "common/console")) {
        SCOPED struct buf line = { 0 };
        if (format_plainly(js, argc, argv, &line)) {
            engine_print(engine, stream, line.bytes, line.length);
            return JS_UNDEFINED;
        }
    }
    return library_call(engine->vm, "common/console", methods[magic].name, argc, argv);
}

void console_install(struct host *host)
{
    JSContext *js = host->vm.js;
    const JSValue console = JS_NewObject(js);
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        JS_SetPropertyStr(js, console, methods[i].name,
                          JS_NewCFunctionMagic(js, call_method, methods[i].name, 0,
                                               JS_CFUNC_generic_magic, (int)i));
    stubs_defer(host->engine.stubs, console, "console");
    js_define_hidden(js, host->vm.natives, "console", JS_DupValue(js, console));
    js_define_hidden(js, host->vm.global, "console", console);
}
