#include "host/common/callback.h"

struct kept_call kept_call_new(JSContext *js, JSValueConst function, int count,
                               JSValueConst *arguments)
{
    struct kept_call call = { JS_DupValue(js, function), NULL, MAX(count, 0) };
    if (call.count)
        call.arguments = vm_alloc(vm_of(js), (size_t)count * sizeof(JSValue));
    for (int i = 0; i < call.count; i++)
        call.arguments[i] = JS_DupValue(js, arguments[i]);
    return call;
}

bool kept_call_run(struct engine *engine, const struct kept_call *call, JSValueConst self)
{
    return errors_handle_result(engine->errors, JS_Call(engine->vm->js, call->function, self,
                                                        call->count, call->arguments));
}

void kept_call_mark(JSRuntime *runtime, const struct kept_call *call, JS_MarkFunc *mark)
{
    JS_MarkValue(runtime, call->function, mark);
    for (int i = 0; i < call->count; i++)
        JS_MarkValue(runtime, call->arguments[i], mark);
}

void kept_call_free(JSRuntime *runtime, struct kept_call *call)
{
    JS_FreeValueRT(runtime, call->function);
    for (int i = 0; i < call->count; i++)
        JS_FreeValueRT(runtime, call->arguments[i]);
    arena_release(call->arguments);
}
