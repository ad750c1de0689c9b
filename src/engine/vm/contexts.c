#include "engine/vm/contexts.h"

struct contexts {
    JSValue value;
    uint64_t callback; /* the one that has it */
};

JSValueConst context_now(const struct engine *engine)
{
    const struct contexts *contexts = engine->contexts;
    return contexts->callback == engine->loop->callbacks ? contexts->value : JS_UNDEFINED;
}

void context_set(struct engine *engine, JSValueConst context)
{
    struct contexts *contexts = engine->contexts;
    const JSValue old = contexts->value;
    *contexts = (struct contexts){ JS_DupValue(engine->js, context), engine->loop->callbacks };
    JS_FreeValue(engine->js, old);
}

void context_set_next(struct engine *engine, JSValueConst context)
{
    context_set(engine, context);
    engine->contexts->callback++;
}

static NATIVE(get_context)
{
    return JS_DupValue(js, context_now(engine_of(js)));
}

static NATIVE(set_context)
{
    context_set(engine_of(js), argv[0]);
    return JS_UNDEFINED;
}

void contexts_init(struct engine *engine)
{
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("context", 0, get_context),
        JS_CFUNC_DEF("setContext", 1, set_context),
    };
    engine->contexts = mem_alloc(sizeof(*engine->contexts));
    engine->contexts->value = JS_UNDEFINED;
    JS_DEFINE_ALL(engine->js, engine->natives, natives);
}
