/* JSON.parse and JSON.stringify: V8's errors, and the time for which a large text blocks. */
#include "host/common/host.h"

enum {
    CHARACTER_COST = 10,    /* in nanoseconds */
    FREE_CHARACTERS = 4096, /* so that the library's own small uses never move the clock */
};

/* The magic is true for parse, which is given the text, and false for stringify, which gives it. */
static NATIVE_DATA(convert)
{
    struct vm *vm = vm_of(js);
    const JSValue result = JS_Call(js, data[0], self, argc, argv);
    if (JS_IsException(result)) {
        const JSValue error = JS_GetException(js);
        JSValueConst arguments[] = { error, argv[0] };
        const char *wording = magic ? "common/json-errors" : "common/json-circles";
        js_discard(js, library_call(vm, wording, "reword", 2, arguments));
        return JS_Throw(js, error);
    }
    JSValueConst text = magic ? argv[0] : result;
    const nanos length = JS_IsString(text) ? host_length_of(host_of(js), text) : 0;
    if (length > FREE_CHARACTERS || library_caller(vm) == CALLER_PROGRAM)
        loop_compute(vm->loop, length * CHARACTER_COST);
    return result;
}

void json_install(struct host *host)
{
    js_wrap(host->vm.js, "JSON", "parse", convert, true);
    js_wrap(host->vm.js, "JSON", "stringify", convert, false);
}
