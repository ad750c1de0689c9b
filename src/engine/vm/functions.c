/* Tells where a function value was written: in a script, in the library, or nowhere. */
#include "engine/vm/vm.h"

enum {
    POSITION_FILE,
    POSITION_LINE,
    POSITION_COLUMN,
    POSITION_PARTS
};

/* The caller frees the result. */
static JSValue position_of(struct vm *vm, JSValueConst function, size_t part)
{
    return JS_Call(vm->js, vm->position_getters[part], function, 0, NULL);
}

struct place place_of_function(struct vm *vm, JSValueConst function)
{
    SCOPED char *file = js_take_string(vm->js, position_of(vm, function, POSITION_FILE));
    const uint32_t line = js_uint(vm->js, position_of(vm, function, POSITION_LINE));
    const uint32_t column = js_uint(vm->js, position_of(vm, function, POSITION_COLUMN));
    return scripts_place(vm, file, strlen(file), line, column);
}

bool function_is_in_library(struct vm *vm, JSValueConst function)
{
    SCOPED char *file = js_take_string(vm->js, position_of(vm, function, POSITION_FILE));
    return library_owns(file);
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
    vm->position_getters = vm_alloc(vm, POSITION_PARTS * sizeof(JSValue));
    for (size_t i = 0; i < POSITION_PARTS; i++)
        vm->position_getters[i] = take_getter(vm->js, prototype, names[i]);
}
