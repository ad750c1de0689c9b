#include "engine/hot.h"

/* By then a body's statements have had their steps, and its scopes their instances. */
enum {
    HOT_ENTRIES = 256
};

/* QuickJS has no other way to reach a variable that `let` has declared. */
static void run_code(struct vm *vm, struct buf *code)
{
    if (code->length)
        js_discard(vm->js, JS_Eval(vm->js, code->bytes, code->length, LIBRARY_FILE "flags",
                                   JS_EVAL_TYPE_GLOBAL));
    buf_free(code);
}

void hot_declare_flags(struct vm *vm, const struct script *script)
{
    struct buf code = { 0 };
    vec_each (const struct function, function, &script->outline.functions) {
        if (function->is_copyable && function->first_site)
            buf_printf(&code, "let %sF%u;", script->prefix,
                       script->first_site + function->first_site - 1);
    }
    run_code(vm, &code);
}

bool hot_count_entry(struct vm *vm, uint32_t site)
{
    struct probe_site *first = site_at(vm, site);
    if (first->entered_in != vm->loop->callbacks)
        first->entries = 0;
    first->entered_in = vm->loop->callbacks;
    first->entries += first->entries <= HOT_ENTRIES;
    return first->entries > HOT_ENTRIES;
}

static void add_assignment(const struct vm *vm, uint32_t site, bool value, struct buf *code)
{
    buf_printf(code, "%sF%u=%d;", site_at(vm, site)->script->prefix, site, value);
}

void hot_set_flag(struct vm *vm, uint32_t site)
{
    struct buf code = { 0 };
    vm_push(vm, &vm->sites.flagged, site);
    add_assignment(vm, site, true, &code);
    run_code(vm, &code);
}

void hot_clear_flags(struct vm *vm)
{
    struct buf code = { 0 };
    while (vm->sites.flagged.count)
        add_assignment(vm, vm->sites.flagged.items[--vm->sites.flagged.count], false, &code);
    run_code(vm, &code);
}
