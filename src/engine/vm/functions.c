#include "engine/vm/functions.h"

#include "engine/vm/library.h"

enum {
    POSITION_FILE,
    POSITION_LINE,
    POSITION_COLUMN,
    POSITION_PARTS
};

struct functions {
    JSValue getters[POSITION_PARTS];
};

struct place place_of_function(struct vm *vm, JSValueConst function)
{
    JSContext *js = vm->js;
    const JSValue *getters = vm->functions->getters;
    const JSValue file = JS_Call(js, getters[POSITION_FILE], function, 0, NULL);
    if (!JS_IsString(file)) {
        js_discard(js, file);
        return (struct place){ 0 };
    }
    const uint32_t line = js_uint(js, JS_Call(js, getters[POSITION_LINE], function, 0, NULL));
    const uint32_t column = js_uint(js, JS_Call(js, getters[POSITION_COLUMN], function, 0, NULL));
    size_t bytes = 0;
    const char *name = JS_ToCStringLen(js, &bytes, file);
    const struct place place = scripts_place(vm, name, bytes, line, column);
    JS_FreeCString(js, name);
    JS_FreeValue(js, file);
    return place;
}

bool function_is_in_library(struct vm *vm, JSValueConst function)
{
    const JSValue file = JS_Call(vm->js, vm->functions->getters[POSITION_FILE], function, 0, NULL);
    SCOPED char *file_name = js_take_string(vm->js, file);
    return library_owns(file_name);
}

/* QuickJS tells where a function was written. V8 does not, so scripts must not see that. */
static JSValue take_getter(JSContext *js, JSValueConst prototype, const char *name)
{
    JSPropertyDescriptor property;
    const JSAtom atom = JS_NewAtom(js, name);
    JS_GetOwnProperty(js, &property, prototype, atom);
    JS_DeleteProperty(js, prototype, atom, 0);
    JS_FreeAtom(js, atom);
    return property.getter;
}

void functions_init(struct vm *vm)
{
    static const char *const names[POSITION_PARTS] = { "fileName", "lineNumber", "columnNumber" };
    SCOPED_VALUE(vm->js, prototype, JS_GetPrototype(vm->js, vm->promise));
    vm->functions = vm_alloc(vm, sizeof(*vm->functions));
    for (size_t i = 0; i < POSITION_PARTS; i++)
        vm->functions->getters[i] = take_getter(vm->js, prototype, names[i]);
}
