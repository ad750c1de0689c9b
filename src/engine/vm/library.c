/*
 * The JavaScript modules under assets/. build-aux/pack.c compiles each into a function of
 * (module, require, host, scope), and it is run on first use. `host` holds the native functions;
 * the module takes the language's globals from `scope`, where the program cannot replace them.
 */
#include "engine/vm/vm.h"

#include "base/assets.h"

enum {
    MOST_NESTED_BUILT_INS = 8
};

struct library {
    JSValue modules; /* by name */
    JSValue require;
    JSAtom last_file; /* that library_caller looked at */
    bool owns_last_file;
};

static JSValue load(struct vm *vm, const char *name)
{
    JSContext *js = vm->js;
    SCOPED char *path = str_format("%s.js", name);
    const struct asset *asset = asset_find(path);
    if (!asset)
        return JS_ThrowInternalError(js, "no library module %s", name);
    const JSValue code =
        JS_ReadObject(js, (const uint8_t *)asset->bytes, asset->size, JS_READ_OBJ_BYTECODE);
    SCOPED_VALUE(js, body, JS_IsException(code) ? code : JS_EvalFunction(js, code));
    if (JS_IsException(body))
        return body;

    const JSValue module = JS_NewObject(js);
    js_define_hidden(js, module, "exports", JS_NewObject(js));
    JS_SetPropertyStr(js, vm->library->modules, name, JS_DupValue(js, module));
    JSValueConst arguments[] = { module, vm->library->require, vm->natives, vm->scope };
    const JSValue result = JS_Call(js, body, JS_UNDEFINED, COUNT_OF(arguments), arguments);
    if (!JS_IsException(result))
        return module;
    /* A stack overflow can strike while loading, and a later try must start afresh. */
    JS_SetPropertyStr(js, vm->library->modules, name, JS_UNDEFINED);
    JS_FreeValue(js, module);
    return result;
}

/* A module's exports. */
static JSValue library_require(struct vm *vm, const char *name)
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
    JSContext *js = vm->js;
    SCOPED_VALUE(js, exports, library_require(vm, module));
    SCOPED_VALUE(js, callee, js_take_property(js, JS_DupValue(js, exports), function));
    return JS_IsException(callee) ? callee : JS_Call(js, callee, exports, argc, argv);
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

void library_define_globals(struct vm *vm, const struct lazy_global *globals, size_t count)
{
    JSContext *js = vm->js;
    const struct host_names recorded = host_names_of(vm, "global");
    for (size_t i = 0; i < count; i++) {
        SCOPED_VALUE(js, module, JS_NewString(js, globals[i].module));
        for (const char *rest = globals[i].names; *rest; rest += strspn(rest, " ")) {
            SCOPED char *name = mem_copy(rest, strcspn(rest, " "));
            SCOPED_VALUE(js, key, JS_NewString(js, name));
            if (host_names_find(recorded, name, strlen(name)))
                js_define_accessor(js, vm->global, name,
                                   JS_NewCFunctionData(js, access_lazy_global, 0, 0, 2,
                                                       (JSValue[]){ key, module }));
            rest += strlen(name);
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
        JS_DefinePropertyValue(js, vm->scope, names[i].atom,
                               JS_GetProperty(js, vm->global, names[i].atom), 0);
    JS_FreePropertyEnum(js, names, count);
}

void library_init(struct vm *vm)
{
    vm->library = vm_alloc(vm, sizeof(*vm->library));
    vm->library->modules = JS_NewObjectProto(vm->js, JS_NULL);
    vm->scope = JS_NewObjectProto(vm->js, JS_NULL);
    vm->library->require = JS_NewCFunction(vm->js, require, "require", 1);
}
