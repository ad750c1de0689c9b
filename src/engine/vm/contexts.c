/*
 * A value that follows work from a callback into the promise reactions and microtasks that it sets
 * up, as a task's priority or an AsyncLocalStorage's store does. It is undefined in any other
 * callback, unless the host sets it.
 */
#include "engine/vm/vm.h"

JSValueConst context_now(const struct vm *vm)
{
    return vm->context_callback == vm->loop->callbacks ? vm->context : JS_UNDEFINED;
}

void context_set(struct vm *vm, JSValueConst context)
{
    const JSValue old = vm->context;
    vm->context = JS_DupValue(vm->js, context);
    vm->context_callback = vm->loop->callbacks;
    JS_FreeValue(vm->js, old);
}

void context_set_next(struct vm *vm, JSValueConst context)
{
    context_set(vm, context);
    vm->context_callback += vm->loop->depth == 0;
}

static NATIVE(get_context)
{
    return JS_DupValue(js, context_now(vm_of(js)));
}

static NATIVE(set_context)
{
    context_set(vm_of(js), argv[0]);
    return JS_UNDEFINED;
}

void contexts_init(struct vm *vm)
{
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("context", 0, get_context),
        JS_CFUNC_DEF("setContext", 1, set_context),
    };
    vm->context = JS_UNDEFINED;
    JS_DEFINE_ALL(vm->js, vm->natives, natives);
}
