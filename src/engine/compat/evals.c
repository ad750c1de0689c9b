#include "engine/compat/evals.h"

#include "engine/vm/parse_check.h"
#include "program/diagnose.h"

struct repaired {
    struct buf original;
    struct probed_text probed;
};

struct evals {
    struct vm *vm;
    RUN_VEC(struct repaired) all;
    struct map *numbers; /* from a text to its place in `all`, from 1 */
};

/* Parsing is slow, and most such code is a sum or a call. */
static bool may_need_repair(const char *text, size_t size)
{
    static const char *const signs[] = { "await", "catch", "continue", "class", "delete",
                                         "=",     "`",     "function", " in " };
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (memmem(text, size, signs[i], strlen(signs[i])))
            return true;
    }
    return false;
}

/* Where the text will stand is not known, so it is tried in each kind of function. */
static bool is_misread(JSContext *js, const char *text, size_t size, const TSTree *tree)
{
    static const char *const openings[] = { "({ m() {", "({ async *m() {" };
    enum parse_result result = PARSE_UNKNOWN;
    for (size_t i = 0; i < COUNT_OF(openings) && result == PARSE_UNKNOWN; i++)
        result = parse_check(js, &(struct parse_question){ text, size, tree, openings[i], "\n} })",
                                                           .is_module = false });
    return result == PARSE_DIFFERS;
}

/* NULL when the text needs no repair, or cannot be given it. */
static const struct repaired *repair(struct evals *evals, const char *text, size_t size)
{
    const uint32_t known = map_get(evals->numbers, text, size);
    if (known)
        return &evals->all.items[known - 1];
    if (!may_need_repair(text, size) ||
        diagnose_too_deep_at(text, size, evals->vm->limits.nesting) < size)
        return NULL;
    struct repaired made = { 0 };
    SCOPED struct buf prefix = { 0 };
    scripts_ready_probes(evals->vm, text, size, &prefix);
    FREED_BY(syntax_free) TSTree *tree = syntax_parse(text, size);
    if (!probes_repair(&made.probed, text, size, tree, PROBES_FOR_EVAL, prefix.bytes) ||
        is_misread(evals->vm->js, text, size, tree)) {
        probes_free(&made.probed);
        return NULL;
    }
    buf_add(&made.original, text, size);
    vm_push(evals->vm, &evals->all, made);
    *map_at(evals->numbers, text, size) = (uint32_t)evals->all.count;
    return vec_last(&evals->all);
}

JSValue evals_repair(struct evals *evals, JSValueConst code)
{
    JSContext *js = evals->vm->js;
    size_t size;
    const char *text = JS_IsString(code) ? JS_ToCStringLen(js, &size, code) : NULL;
    const struct repaired *repaired = text ? repair(evals, text, size) : NULL;
    JS_FreeCString(js, text);
    if (!repaired)
        return JS_DupValue(js, code);
    return JS_NewStringLen(js, repaired->probed.text.bytes, repaired->probed.text.length);
}

bool evals_add_original(const struct evals *evals, const char *text, size_t bytes, struct buf *out)
{
    vec_each (const struct repaired, each, &evals->all) {
        const struct buf *probed = &each->probed.text;
        if (probes_add_original(&each->probed, each->original.bytes, text, bytes, out))
            return true;
        /* The constructors of functions put a head and a brace round the text. */
        const char *body = memmem(text, bytes, probed->bytes, probed->length);
        if (body) {
            buf_add(out, text, (size_t)(body - text));
            buf_add(out, each->original.bytes, each->original.length);
            buf_puts(out, body + probed->length);
            return true;
        }
    }
    return false;
}

/* The last argument is the function's body. */
static NATIVE_DATA(construct_function)
{
    SCOPED JSValue *arguments = mem_alloc(sizeof(JSValue) * (size_t)(argc + 1));
    for (int i = 0; i < argc; i++)
        arguments[i] = i == argc - 1 ? evals_repair(engine_of(js)->evals, argv[i]) : argv[i];
    const JSValue function = JS_CallConstructor2(
        js, data[0], JS_IsConstructor(js, self) ? self : data[0], argc, arguments);
    if (argc)
        JS_FreeValue(js, arguments[argc - 1]);
    return function;
}

struct evals *evals_new(struct vm *vm)
{
    static const char samples[] = "[function* () {}, async function () {}, async function* () {}]";
    JSContext *js = vm->js;
    struct evals *evals = vm_new(vm, struct evals, .vm = vm, .numbers = vm_new_map(vm));
    js_wrap_constructor(js, "Function", construct_function);
    SCOPED_VALUE(js, base, js_global(js, "Function"));
    SCOPED_VALUE(js, list,
                 JS_Eval(js, samples, strlen(samples), LIBRARY_FILE "evals", JS_EVAL_TYPE_GLOBAL));
    for (uint32_t i = 0; i < js_uint(js, JS_GetPropertyStr(js, list, "length")); i++) {
        SCOPED_VALUE(js, original,
                     js_take_property(js, JS_GetPropertyUint32(js, list, i), "constructor"));
        SCOPED_VALUE(js, wrapper, js_wrapped_constructor(js, original, construct_function));
        JS_SetPrototype(js, wrapper, base);
    }
    return evals;
}

void evals_free(struct evals *evals)
{
    vec_each (struct repaired, each, &evals->all) {
        buf_free(&each->original);
        probes_free(&each->probed);
    }
}
