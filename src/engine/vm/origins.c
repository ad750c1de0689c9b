/*
 * Where each thrown value came from. A rejection may pass through many promises before it is
 * reported, and by then the last statement to run has nothing to do with it.
 */
#include "engine/vm/vm.h"

struct origins {
    struct js_weak_map places; /* from an object to the bytes of its struct place */
    /* Other values have no identity, so only the last is kept. */
    JSValue primitive;
    struct place primitive_place;
    uint64_t primitive_callback; /* the one that threw it, or 0 if it was not seen thrown */
};

struct place origins_here(const struct vm *vm)
{
    const bool current = vm->sites.callback == vm->loop->callbacks;
    return place_of_site(vm, current ? vm->sites.current : 0);
}

void origins_set(struct vm *vm, JSValueConst value, struct place place)
{
    JSContext *js = vm->js;
    struct origins *origins = vm->origins;
    if (JS_IsObject(value)) {
        js_weak_set(js, &origins->places, value,
                    JS_NewArrayBufferCopy(js, (uint8_t *)&place, sizeof(place)));
        return;
    }
    JS_FreeValue(js, origins->primitive);
    origins->primitive = JS_DupValue(js, value);
    origins->primitive_place = place;
    origins->primitive_callback = vm->loop->callbacks;
}

static bool look_up(struct vm *vm, JSValueConst value, struct place *place)
{
    JSContext *js = vm->js;
    const struct origins *origins = vm->origins;
    if (!JS_IsObject(value)) {
        /* An equal value that a later callback's own code comes up with is another one. */
        *place = origins->primitive_place;
        return JS_SameValue(js, value, origins->primitive) &&
               (origins->primitive_callback == vm->loop->callbacks || !origins_here(vm).script);
    }
    const JSValue entry = js_weak_get(js, &origins->places, value);
    size_t size = 0;
    const uint8_t *bytes = JS_IsObject(entry) ? JS_GetArrayBuffer(js, &size, entry) : NULL;
    if (bytes)
        memcpy(place, bytes, sizeof(*place));
    js_discard(js, entry);
    return bytes != NULL;
}

bool origins_known(struct vm *vm, JSValueConst value)
{
    struct place place;
    return look_up(vm, value, &place);
}

struct place origins_of(struct vm *vm, JSValueConst value)
{
    struct place place;
    if (look_up(vm, value, &place) && place.script)
        return place;
    place = origins_here(vm);
    origins_set(vm, value, place);
    vm->origins->primitive_callback = 0;
    return place;
}

void origins_init(struct vm *vm)
{
    struct origins *origins = vm->origins = vm_alloc(vm, sizeof(*origins));
    origins->places = js_weak_map_new(vm->js);
    origins->primitive = JS_UNDEFINED;
}
