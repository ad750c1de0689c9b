#include "engine/vm/contexts.h"

struct contexts {
    JSValue value;
    uint64_t callback; /* the one that has it */
};

JSValueConst context_now(const struct vm *vm)
{
    const struct contexts *contexts = vm->contexts;
    return contexts->callback == vm->loop->callbacks ? contexts->value : JS_UNDEFINED;
}

void context_set(struct vm *vm, JSValueConst context)
{
    struct contexts *contexts = vm->contexts;
    const JSValue old = contexts->value;
    *contexts = (struct contexts){ JS_DupValue(vm->js, context), vm->loop->callbacks };
    JS_FreeValue(vm->js, old);
}

void context_set_next(struct vm *vm, JSValueConst context)
{
    context_set(vm, context);
    vm->contexts->callback += vm->loop->depth == 0;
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
    vm->contexts = vm_alloc(vm, sizeof(*vm->contexts));
    vm->contexts->value = JS_UNDEFINED;
    JS_DEFINE_ALL(vm->js, vm->natives, natives);
}
