#include "engine/hot.h"

/* By then a body's statements have had their steps, and its scopes their instances. */
enum {
    HOT_ENTRIES = 256
};

struct hot {
    struct vm *vm;
    struct buf clearing; /* code that clears the flags that are set */
};

struct hot *hot_new(struct vm *vm)
{
    return vm_new(vm, struct hot, .vm = vm);
}

void hot_free(struct hot *hot)
{
    buf_free(&hot->clearing);
}

/* QuickJS has no other way to reach a variable that `let` has declared. */
static void run_code(struct vm *vm, struct buf *code)
{
    if (code->length)
        js_discard(vm->js, JS_Eval(vm->js, code->bytes, code->length, LIBRARY_FILE "flags",
                                   JS_EVAL_TYPE_GLOBAL));
    buf_free(code);
}

void hot_declare_flags(struct hot *hot, const struct script *script)
{
    struct buf code = { 0 };
    vec_each (const struct function, function, &script->outline.functions) {
        if (function->is_copyable && function->first_site)
            buf_printf(&code, "let %sF%u;", script->prefix,
                       script->first_site + function->first_site - 1);
    }
    run_code(hot->vm, &code);
}

bool hot_count_entry(struct hot *hot, uint32_t site)
{
    struct probe_site *first = site_at(hot->vm, site);
    if (first->entered_in != hot->vm->loop->callbacks)
        first->entries = 0;
    first->entered_in = hot->vm->loop->callbacks;
    first->entries += first->entries <= HOT_ENTRIES;
    return first->entries > HOT_ENTRIES;
}

void hot_set_flag(struct hot *hot, uint32_t site)
{
    const char *prefix = site_at(hot->vm, site)->script->prefix;
    struct buf code = { 0 };
    buf_printf(&code, "%sF%u=1", prefix, site);
    buf_printf(&hot->clearing, "%sF%u=0;", prefix, site);
    run_code(hot->vm, &code);
}

void hot_clear_flags(struct hot *hot)
{
    run_code(hot->vm, &hot->clearing);
}
