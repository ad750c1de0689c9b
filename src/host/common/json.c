/* JSON.parse and JSON.stringify: V8's errors, and the time for which a large text blocks. */
#include "host/common/host.h"

enum {
    CHARACTER_COST = 10,    /* in nanoseconds */
    FREE_CHARACTERS = 4096, /* so that the library's own small uses never move the clock */
};

static void charge_for(JSContext *js, JSValueConst text)
{
    const nanos length = JS_IsString(text) ? js_uint(js, JS_GetPropertyStr(js, text, "length")) : 0;
    if (length > FREE_CHARACTERS || library_caller(vm_of(js)) == CALLER_PROGRAM)
        loop_compute(vm_of(js)->loop, length * CHARACTER_COST);
}

/* Throws the pending error again, once a module of the library has given it V8's words. */
static JSValue throw_reworded(JSContext *js, const char *module, JSValueConst input)
{
    const JSValue error = JS_GetException(js);
    JSValueConst arguments[] = { error, input };
    js_discard(js, library_call(vm_of(js), module, "reword", 2, arguments));
    return JS_Throw(js, error);
}

static NATIVE_DATA(parse)
{
    const JSValue value = JS_Call(js, data[0], self, argc, argv);
    if (JS_IsException(value))
        return throw_reworded(js, "common/json-errors", argv[0]);
    charge_for(js, argv[0]);
    return value;
}

static NATIVE_DATA(stringify)
{
    const JSValue text = JS_Call(js, data[0], self, argc, argv);
    if (JS_IsException(text))
        return throw_reworded(js, "common/json-circles", argv[0]);
    charge_for(js, text);
    return text;
}

void json_install(struct host *host)
{
    js_wrap(host->vm.js, "JSON", "parse", parse, 0);
    js_wrap(host->vm.js, "JSON", "stringify", stringify, 0);
}
