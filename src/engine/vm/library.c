#include "engine/vm/library.h"

#include "base/assets.h"
#include "engine/vm/host_names.h"

enum {
    MOST_NESTED_BUILT_INS = 8
};

struct library {
    JSValue modules; /* by name */
    JSValue require;
    JSValue scope;
    JSAtom last_file; /* that library_caller looked at */
    bool owns_last_file;
};

static JSValue body_of(JSContext *js, const struct asset *asset)
{
    const JSValue code =
        JS_ReadObject(js, (const uint8_t *)asset->bytes, asset->size, JS_READ_OBJ_BYTECODE);
    return JS_IsException(code) ? code : JS_EvalFunction(js, code);
}

static JSValue load(struct vm *vm, const char *name)
{
    JSContext *js = vm->js;
    char *path = str_format("%s.js", name);
    const struct asset *asset = asset_find(path);
    free(path);
    const JSValue body =
        asset ? body_of(js, asset) : JS_ThrowInternalError(js, "no library module %s", name);
    if (JS_IsException(body))
        return body;

    const JSValue module = JS_NewObject(js);
    js_define_hidden(js, module, "exports", JS_NewObject(js));
    JS_SetPropertyStr(js, vm->library->modules, name, JS_DupValue(js, module));
    JSValueConst arguments[] = { module, vm->library->require, vm->natives, vm->library->scope };
    const JSValue result = JS_Call(js, body, JS_UNDEFINED, COUNT_OF(arguments), arguments);
    JS_FreeValue(js, body);
    if (!JS_IsException(result))
        return module;
    /* A stack overflow can strike while loading, and a later try must start afresh. */
    JS_SetPropertyStr(js, vm->library->modules, name, JS_UNDEFINED);
    JS_FreeValue(js, module);
    return result;
}

JSValue library_require(struct vm *vm, const char *name)
{
    JSValue module = JS_GetPropertyStr(vm->js, vm->library->modules, name);
    if (JS_IsUndefined(module))
        module = load(vm, name);
    return js_take_property(vm->js, module, "exports");
}

bool library_is_loaded(const struct vm *vm, const char *name)
{
    return js_flag(vm->js, vm->library->modules, name);
}

JSValue library_call(struct vm *vm, const char *module, const char *function, int argc,
                     JSValueConst *argv)
{
    const JSValue exports = library_require(vm, module);
    if (JS_IsException(exports))
        return exports;
    const JSValue result = js_call_method(vm->js, exports, function, argc, argv);
    JS_FreeValue(vm->js, exports);
    return result;
}

static NATIVE(require)
{
    const char *name = JS_ToCString(js, argv[0]);
    const JSValue exports = name ? library_require(vm_of(js), name) : JS_EXCEPTION;
    JS_FreeCString(js, name);
    return exports;
}

/* data: the global's name and its module. Reads it, or with an argument sets it. */
static NATIVE_DATA(access_lazy_global)
{
    SCOPED char *name = js_string(js, data[0]);
    const bool read_only = host_names_has(vm_of(js), "read-only", name);
    const bool sets = argc && !read_only;
    const JSValue value = sets ? JS_DupValue(js, argv[0])
                               : js_take_property(js, require(js, JS_UNDEFINED, 1, &data[1]), name);
    if (!JS_IsException(value))
        JS_DefinePropertyValueStr(js, vm_of(js)->global, name, JS_DupValue(js, value),
                                  JS_PROP_CONFIGURABLE | (read_only ? 0 : JS_PROP_WRITABLE));
    return value;
}

static void define_lazily(JSContext *js, JSValueConst global, const char *name, size_t bytes,
                          JSValueConst module)
{
    const JSAtom atom = JS_NewAtomLen(js, name, bytes);
    JSValue data[] = { JS_AtomToString(js, atom), module };
    const JSValue accessor =
        JS_NewCFunctionData(js, access_lazy_global, 0, 0, COUNT_OF(data), data);
    JS_DefinePropertyGetSet(js, global, atom, JS_DupValue(js, accessor), accessor,
                            JS_PROP_CONFIGURABLE);
    JS_FreeValue(js, data[0]);
    JS_FreeAtom(js, atom);
}

void library_define_globals(struct vm *vm, const struct lazy_global *globals, size_t count)
{
    JSContext *js = vm->js;
    const struct host_names recorded = host_names_of(vm, "global");
    for (size_t i = 0; i < count; i++) {
        SCOPED_VALUE(js, module, JS_NewString(js, globals[i].module));
        for (const char *name = globals[i].names; *name; name += strspn(name, " ")) {
            const size_t bytes = strcspn(name, " ");
            if (host_names_find(recorded, name, bytes))
                define_lazily(js, vm->global, name, bytes, module);
            name += bytes;
        }
    }
}

bool library_owns(const char *file_name)
{
    return str_starts(file_name, LIBRARY_FILE);
}

/* Consumes the atom. A loop asks about the same file each time, so the last answer is kept. */
static bool owns_file(const struct vm *vm, JSAtom file)
{
    struct library *library = vm->library;
    if (file != library->last_file) {
        const char *name = JS_AtomToCString(vm->js, file);
        library->owns_last_file = name && library_owns(name);
        JS_FreeCString(vm->js, name);
    }
    JS_FreeAtom(vm->js, library->last_file);
    library->last_file = file;
    return library->owns_last_file;
}

enum caller_kind library_caller(const struct vm *vm)
{
    JSContext *js = vm->js;
    for (int level = 0; level < MOST_NESTED_BUILT_INS; level++) {
        const JSAtom file = JS_GetScriptOrModuleName(js, level);
        if (file == JS_ATOM_NULL)
            continue;
        if (!owns_file(vm, file))
            break;
        return level ? CALLER_BUILT_IN_FOR_LIBRARY : CALLER_LIBRARY;
    }
    return CALLER_PROGRAM;
}

void library_keep_globals(struct vm *vm)
{
    JSContext *js = vm->js;
    JSPropertyEnum *names = NULL;
    uint32_t count = 0;
    JS_GetOwnPropertyNames(js, &names, &count, vm->global, JS_GPN_STRING_MASK);
    for (uint32_t i = 0; i < count; i++)
        JS_DefinePropertyValue(js, vm->library->scope, names[i].atom,
                               JS_GetProperty(js, vm->global, names[i].atom), 0);
    JS_FreePropertyEnum(js, names, count);
}

JSValueConst library_scope(const struct vm *vm)
{
    return vm->library->scope;
}

void library_init(struct vm *vm)
{
    vm->library = vm_alloc(vm, sizeof(*vm->library));
    vm->library->modules = JS_NewObjectProto(vm->js, JS_NULL);
    vm->library->scope = JS_NewObjectProto(vm->js, JS_NULL);
    vm->library->require = JS_NewCFunction(vm->js, require, "require", 1);
}
