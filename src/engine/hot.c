#include "engine/hot.h"

#include "engine/vm/library.h"

/* By then a body's statements have had their steps, and its scopes their instances. */
enum {
    HOT_ENTRIES = 256
};

struct hot {
    struct buf clearing; /* code that clears the flags that are set */
};

void hot_init(struct engine *engine)
{
    engine->hot = mem_alloc(sizeof(*engine->hot));
}

/* QuickJS has no other way to reach a variable that `let` has declared. */
static void run_code(struct engine *engine, struct buf *code)
{
    if (code->length)
        js_discard(engine->js, JS_Eval(engine->js, code->bytes, code->length, LIBRARY_FILE "flags",
                                       JS_EVAL_TYPE_GLOBAL));
    buf_free(code);
}

void hot_declare_flags(struct engine *engine, const struct script *script)
{
    struct buf code = { 0 };
    vec_each (const struct function, function, &script->outline.functions) {
        if (function->is_copyable && function->first_site)
            buf_printf(&code, "let %sF%u;", script->prefix,
                       script->first_site + function->first_site - 1);
    }
    run_code(engine, &code);
}

bool hot_count_entry(struct engine *engine, uint32_t site)
{
    struct probe_site *first = &engine->sites.items[site];
    if (first->entered_in != engine->loop->callbacks)
        first->entries = 0;
    first->entered_in = engine->loop->callbacks;
    first->entries += first->entries <= HOT_ENTRIES;
    return first->entries > HOT_ENTRIES;
}

void hot_set_flag(struct engine *engine, uint32_t site)
{
    const char *prefix = engine->sites.items[site].script->prefix;
    struct buf code = { 0 };
    buf_printf(&code, "%sF%u=1", prefix, site);
    buf_printf(&engine->hot->clearing, "%sF%u=0;", prefix, site);
    run_code(engine, &code);
}

void hot_clear_flags(struct engine *engine)
{
    run_code(engine, &engine->hot->clearing);
}
