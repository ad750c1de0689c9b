#include "engine/jobs/rejections.h"

#include "engine/compat/errors.h"
#include "engine/jobs/promises.h"
#include "engine/vm/contexts.h"
#include "engine/vm/origins.h"

enum standing {
    STANDING_HANDLED,
    STANDING_UNHANDLED,
    STANDING_REPORTED
};

struct rejection_queue {
    struct rejection *items;
    size_t count;
    size_t capacity;
    size_t first;
};

struct rejections {
    struct rejection_queue unhandled; /* may hold some that were handled since */
    struct rejection_queue handled_late;
    struct map standings;        /* by the promise's address */
    struct js_weak_map contexts; /* from a promise to that in which it was rejected */
};

static uint32_t *standing_of(struct engine *engine, JSValueConst promise)
{
    const void *address = JS_VALUE_GET_PTR(promise);
    return map_at(&engine->rejections->standings, &address, sizeof(address));
}

static void track(JSContext *js, JSValueConst promise, JSValueConst reason, JS_BOOL handled,
                  void *context)
{
    struct engine *engine = context;
    if (!handled) {
        errors_adopt(engine, reason);
        promises_see_rejected(engine, promise);
    }
    if (!handled && !JS_IsUndefined(context_now(engine)))
        js_weak_set(js, &engine->rejections->contexts, promise,
                    JS_DupValue(js, context_now(engine)));
    uint32_t *standing = standing_of(engine, promise);
    const bool is_late = handled && *standing == STANDING_REPORTED;
    if (!handled || is_late) {
        struct rejection_queue *queue =
            handled ? &engine->rejections->handled_late : &engine->rejections->unhandled;
        vec_push(queue, (struct rejection){ JS_DupValue(js, promise), origins_of(engine, reason) });
    }
    *standing = handled ? STANDING_HANDLED : STANDING_UNHANDLED;
    if (is_late && engine->hooks->handled_late && !engine->writer->muted)
        engine->hooks->handled_late(engine);
}

static bool take(struct rejection_queue *queue, struct rejection *rejection)
{
    if (queue->first == queue->count) {
        queue->first = queue->count = 0;
        return false;
    }
    *rejection = queue->items[queue->first++];
    return true;
}

bool rejections_take_unhandled(struct engine *engine, struct rejection *rejection)
{
    while (take(&engine->rejections->unhandled, rejection)) {
        if (*standing_of(engine, rejection->promise) == STANDING_UNHANDLED)
            return true;
        JS_FreeValue(engine->js, rejection->promise);
    }
    return false;
}

bool rejections_take_handled_late(struct engine *engine, struct rejection *rejection)
{
    return take(&engine->rejections->handled_late, rejection);
}

void rejections_report(struct engine *engine, JSValueConst promise)
{
    uint32_t *standing = standing_of(engine, promise);
    if (*standing == STANDING_UNHANDLED)
        *standing = STANDING_REPORTED;
}

void rejections_restore_context(struct engine *engine, JSValueConst promise)
{
    const JSValue context = js_weak_get(engine->js, &engine->rejections->contexts, promise);
    context_set_next(engine, context);
    JS_FreeValue(engine->js, context);
}

bool rejections_lack_handler(struct engine *engine, JSValueConst promise)
{
    return *standing_of(engine, promise) != STANDING_HANDLED;
}

void rejections_forget(struct engine *engine, JSValueConst promise)
{
    *standing_of(engine, promise) = STANDING_HANDLED;
}

void rejections_forget_reason(struct engine *engine, JSValueConst reason)
{
    const struct rejection_queue *queue = &engine->rejections->unhandled;
    for (size_t i = queue->first; i < queue->count; i++) {
        const JSValue other = JS_PromiseResult(engine->js, queue->items[i].promise);
        if (JS_SameValue(engine->js, other, reason))
            rejections_forget(engine, queue->items[i].promise);
        JS_FreeValue(engine->js, other);
    }
}

void rejections_init(struct engine *engine)
{
    engine->rejections = mem_alloc(sizeof(*engine->rejections));
    engine->rejections->contexts = js_weak_map_new(engine->js);
    JS_SetHostPromiseRejectionTracker(engine->runtime, track, engine);
}
