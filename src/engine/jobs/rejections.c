#include "engine/jobs/rejections.h"

enum rejection_state {
    REJECTION_HANDLED,
    REJECTION_UNHANDLED,
    REJECTION_REPORTED
};

struct rejection_queue {
    struct rejection *items;
    size_t count;
    size_t room;
    size_t first;
};

struct rejections {
    struct vm *vm;
    struct rejection_queue unhandled; /* may hold some that were handled since */
    struct rejection_queue handled_late;
    struct map *states;          /* by the promise's address */
    struct js_weak_map contexts; /* from a promise to that in which it was rejected */
};

void rejections_track(struct rejections *rejections, JSValueConst promise, JSValueConst reason,
                      bool handled)
{
    struct vm *vm = rejections->vm;
    JSContext *js = vm->js;
    if (!handled && !JS_IsUndefined(context_now(vm)))
        js_weak_set(js, &rejections->contexts, promise, JS_DupValue(js, context_now(vm)));
    uint32_t *state = js_map_at(rejections->states, promise);
    const bool is_late = handled && *state == REJECTION_REPORTED;
    if (!handled || is_late) {
        struct rejection_queue *queue =
            handled ? &rejections->handled_late : &rejections->unhandled;
        vm_push(vm, queue, (struct rejection){ JS_DupValue(js, promise), origins_of(vm, reason) });
    }
    *state = handled ? REJECTION_HANDLED : REJECTION_UNHANDLED;
    if (is_late && vm->host->handled_late && !vm->writer->muted)
        vm->host->handled_late(js);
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

bool rejections_take_unhandled(struct rejections *rejections, struct rejection *rejection)
{
    while (take(&rejections->unhandled, rejection)) {
        if (*js_map_at(rejections->states, rejection->promise) == REJECTION_UNHANDLED)
            return true;
        JS_FreeValue(rejections->vm->js, rejection->promise);
    }
    return false;
}

bool rejections_take_handled_late(struct rejections *rejections, struct rejection *rejection)
{
    return take(&rejections->handled_late, rejection);
}

void rejections_report(struct rejections *rejections, JSValueConst promise)
{
    uint32_t *state = js_map_at(rejections->states, promise);
    if (*state == REJECTION_UNHANDLED)
        *state = REJECTION_REPORTED;
}

void rejections_restore_context(struct rejections *rejections, JSValueConst promise)
{
    SCOPED_VALUE(rejections->vm->js, context,
                 js_weak_get(rejections->vm->js, &rejections->contexts, promise));
    context_set_next(rejections->vm, context);
}

bool rejections_lack_handler(struct rejections *rejections, JSValueConst promise)
{
    return *js_map_at(rejections->states, promise) != REJECTION_HANDLED;
}

void rejections_forget(struct rejections *rejections, JSValueConst promise)
{
    *js_map_at(rejections->states, promise) = REJECTION_HANDLED;
}

void rejections_forget_reason(struct rejections *rejections, JSValueConst reason)
{
    const struct rejection_queue *queue = &rejections->unhandled;
    for (size_t i = queue->first; i < queue->count; i++) {
        SCOPED_VALUE(rejections->vm->js, other,
                     JS_PromiseResult(rejections->vm->js, queue->items[i].promise));
        if (JS_SameValue(rejections->vm->js, other, reason))
            rejections_forget(rejections, queue->items[i].promise);
    }
}

struct rejections *rejections_new(struct vm *vm)
{
    return vm_new(vm, struct rejections, .vm = vm, .states = vm_new_map(vm),
                  .contexts = js_weak_map_new(vm->js));
}
