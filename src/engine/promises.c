#include "engine/promises.h"

#include "base/text.h"
#include "engine/reactions.h"
#include "engine/scripts.h"
#include "engine/stack.h"

#include <string.h>

enum {
    VALUE_BYTES = 40
};

struct followed {
    JSValue promise; /* kept, so that its address is not used again */
    bool settled;
};

struct promises {
    VEC(struct followed) all; /* by number, from 1 */
    bool looking;
};

static bool is_following(const struct engine *engine)
{
    return engine->writer->detailed && engine->loop->steps <= PROMISE_STEPS;
}

static uint32_t number_of(const struct engine *engine, JSValueConst promise)
{
    for (size_t i = engine->promises->all.count; i > 0; i--) {
        if (JS_VALUE_GET_PTR(engine->promises->all.items[i - 1].promise) ==
            JS_VALUE_GET_PTR(promise))
            return (uint32_t)i;
    }
    return 0;
}

static bool is_new(const struct engine *engine, JSValueConst promise)
{
    return is_following(engine) && engine->promises->all.count < MOST_PROMISES &&
           is_promise(engine->js, promise) && !number_of(engine, promise);
}

void promises_see(struct engine *engine, JSValueConst promise, const char *origin)
{
    if (!is_new(engine, promise))
        return;
    /* It is listed only after its first event, which must not come behind that of its settling. */
    loop_emit(engine->loop, (struct event){
                                .kind = EVENT_PROMISE,
                                .number = (uint32_t)engine->promises->all.count + 1,
                                .value = PROMISE_PENDING,
                                .text = writer_name(engine->writer, origin),
                                .frame = stack_here(engine),
                            });
    vec_push(&engine->promises->all, (struct followed){ JS_DupValue(engine->js, promise), false });
}

/* The variable that a call's result goes into, or else what is called. */
static TSNode name_for(TSNode node)
{
    if (syntax_kind(node) == NODE_AWAIT)
        node = syntax_operand(node);
    const TSNode parent = ts_node_parent(node);
    if (syntax_kind(parent) == NODE_DECLARATOR)
        return syntax_field(parent, "name");
    const TSNode callee =
        syntax_field(node, syntax_kind(node) == NODE_NEW ? "constructor" : "function");
    return ts_node_is_null(callee) || syntax_kind(node) == NODE_CALL ? node : callee;
}

void promises_see_at(struct engine *engine, JSValueConst promise, uint32_t site)
{
    const struct probe_site *at = &engine->sites.items[site];
    if (!at->script || !is_new(engine, promise))
        return;
    const TSNode node = ts_node_named_descendant_for_byte_range(ts_tree_root_node(at->script->tree),
                                                                at->offset, at->end);
    const TSNode name = name_for(node);
    struct buf origin = { 0 };
    const bool made_by_new = syntax_kind(ts_node_parent(name)) == NODE_NEW;
    script_quote(at->script,
                 (struct span){ ts_node_start_byte(made_by_new ? ts_node_parent(name) : name),
                                ts_node_end_byte(name) },
                 &origin);
    promises_see(engine, promise, origin.bytes);
    buf_free(&origin);
}

void promises_note_reaction(struct engine *engine, JSValueConst promise, uint32_t entry)
{
    const uint32_t number = is_following(engine) ? number_of(engine, promise) : 0;
    if (number)
        loop_emit(engine->loop,
                  (struct event){ .kind = EVENT_REACTION, .number = number, .entry = entry });
}

/* Runs none of the program's code, so an object gets only a sketch. */
static void sketch(JSContext *js, JSValueConst value, struct buf *out)
{
    if (JS_IsSymbol(value) || (JS_IsObject(value) && !JS_IsError(js, value))) {
        buf_puts(out, JS_IsSymbol(value)          ? "Symbol()"
                      : JS_IsFunction(js, value)  ? "function"
                      : JS_IsArray(js, value) > 0 ? "[…]"
                                                  : "{…}");
        return;
    }
    const JSValue shown =
        JS_IsObject(value) ? js_own_value(js, value, "message") : JS_DupValue(js, value);
    char *text = JS_IsObject(shown) ? mem_strdup("") : js_string(js, shown);
    const char *quote = JS_IsString(value) ? "'" : "";
    buf_puts(out, JS_IsObject(value) ? "Error: " : quote);
    text_add_squeezed(out, text, strlen(text), VALUE_BYTES);
    buf_puts(out, quote);
    free(text);
    JS_FreeValue(js, shown);
}

static void record_settled(struct engine *engine, JSValueConst promise, uint32_t number)
{
    JSContext *js = engine->js;
    const JSValue result = JS_PromiseResult(js, promise);
    struct buf text = { 0 };
    sketch(js, result, &text);
    loop_emit(engine->loop,
              (struct event){
                  .kind = EVENT_PROMISE,
                  .number = number,
                  .value = JS_PromiseState(js, promise) == JS_PROMISE_FULFILLED ? PROMISE_FULFILLED
                                                                                : PROMISE_REJECTED,
                  .text = writer_name(engine->writer, text.bytes),
              });
    buf_free(&text);
    JS_FreeValue(js, result);
}

void promises_look(struct engine *engine)
{
    struct promises *promises = engine->promises;
    if (promises->looking || !is_following(engine))
        return;
    promises->looking = true;
    for (size_t i = 0; i < promises->all.count; i++) {
        struct followed *followed = &promises->all.items[i];
        if (!followed->settled &&
            JS_PromiseState(engine->js, followed->promise) != JS_PROMISE_PENDING) {
            followed->settled = true;
            record_settled(engine, followed->promise, (uint32_t)i + 1);
        }
    }
    promises->looking = false;
}

void promises_init(struct engine *engine)
{
    engine->promises = mem_alloc(sizeof(*engine->promises));
}
