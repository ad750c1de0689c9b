#include "engine/jobs/promises.h"

#include "engine/inspect/preview.h"
#include "engine/jobs/reactions.h"
#include "engine/jobs/rejections.h"
#include "engine/vm/backtrace.h"
#include "engine/vm/scripts.h"
#include "engine/vm/stack.h"

_Static_assert(MOST_PROMISES <= UINT8_MAX, "an event has a byte for a promise's chain");

struct followed {
    JSValue promise; /* kept, so that its address is not used again */
    bool settled;
    bool unhandled;
    uint32_t open_chain; /* of which it is the last link so far, or 0 */
};

struct promises {
    VEC(struct followed) all;       /* by number, from 1 */
    VEC(struct rejection) rejected; /* since the last look */
    bool looking;
    uint32_t chains;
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

/* `made` has the frame, and for a link of a chain, that chain and the parent. */
static void follow(struct engine *engine, JSValueConst promise, const char *origin,
                   struct event made)
{
    made.kind = EVENT_PROMISE;
    made.number = (uint32_t)engine->promises->all.count + 1;
    made.value = PROMISE_PENDING;
    made.text = writer_name(engine->writer, origin);
    /* It is listed only after its first event, which must not come behind that of its settling. */
    loop_emit(engine->loop, made);
    vec_push(&engine->promises->all, (struct followed){ .promise = JS_DupValue(engine->js, promise),
                                                        .open_chain = made.chain });
}

uint32_t promises_continue_chain(struct engine *engine, JSValueConst promise)
{
    struct promises *promises = engine->promises;
    if (!is_following(engine) || promises->all.count >= MOST_PROMISES)
        return 0;
    const uint32_t number = number_of(engine, promise);
    if (!number)
        return 0;
    const uint32_t open = promises->all.items[number - 1].open_chain;
    promises->all.items[number - 1].open_chain = 0;
    return open ? open : ++promises->chains;
}

void promises_see(struct engine *engine, JSValueConst promise, const char *origin)
{
    promises_see_link(engine, promise, origin, JS_UNDEFINED, 0);
}

void promises_see_link(struct engine *engine, JSValueConst promise, const char *origin,
                       JSValueConst parent, uint32_t chain)
{
    if (!is_new(engine, promise))
        return;
    /* Every event begins with a look, which could give this promise's number to a rejected one. */
    engine->promises->looking = true;
    follow(engine, promise, origin,
           (struct event){ .frame = stack_here(engine),
                           .chain = (uint8_t)chain,
                           .parent = chain ? number_of(engine, parent) : 0 });
    engine->promises->looking = false;
}

void promises_see_rejected(struct engine *engine, JSValueConst promise)
{
    if (is_new(engine, promise) && engine->promises->rejected.count < MOST_PROMISES)
        vec_push(&engine->promises->rejected,
                 (struct rejection){ JS_DupValue(engine->js, promise),
                                     place_of_site(engine, engine->site) });
}

static TSNode node_at(const struct probe_site *at)
{
    return ts_node_named_descendant_for_byte_range(ts_tree_root_node(at->script->tree), at->offset,
                                                   at->end);
}

/* Of a chain, only the last link is named. */
uint32_t promises_origin_at(struct engine *engine, uint32_t site)
{
    const struct probe_site *at = &engine->sites.items[site];
    TSNode node = node_at(at);
    if (syntax_kind(node) == NODE_AWAIT)
        node = syntax_operand(node);
    const TSNode arguments = syntax_field(node, "arguments");
    const TSNode callee = syntax_field(node, "function");
    struct span span = span_of(node);
    struct buf origin = { 0 };
    const TSNode object = syntax_field(callee, "object");
    if (syntax_kind(object) == NODE_CALL)
        span.start = syntax_kind(callee) == NODE_MEMBER
                         ? span_of(syntax_field(callee, "property")).start - 1
                         : span_of(object).end;
    if (!ts_node_is_null(arguments))
        span.end = span_of(arguments).start;
    script_quote(at->script, span, &origin);
    if (!ts_node_is_null(arguments))
        buf_puts(&origin, ts_node_named_child_count(arguments) ? "(…)" : "()");
    const uint32_t text = writer_name(engine->writer, origin.bytes);
    buf_free(&origin);
    return text;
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
    if (!at->script || at->script->package || !is_new(engine, promise))
        return;
    const TSNode name = name_for(node_at(at));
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

static void record_settled(struct engine *engine, const struct followed *followed, uint32_t number)
{
    JSContext *js = engine->js;
    const JSValue result = JS_PromiseResult(js, followed->promise);
    const bool fulfilled = JS_PromiseState(js, followed->promise) == JS_PROMISE_FULFILLED;
    loop_emit(engine->loop, (struct event){
                                .kind = EVENT_PROMISE,
                                .rule = followed->unhandled ? RULE_UNHANDLED : RULE_NONE,
                                .number = number,
                                .value = fulfilled ? PROMISE_FULFILLED : PROMISE_REJECTED,
                                .text = sketch_text(engine, result, NULL),
                            });
    JS_FreeValue(js, result);
}

/* One that no site has claimed is an async function's own, so it takes that function's name. */
static void follow_rejected(struct engine *engine)
{
    vec_each (const struct rejection, rejection, &engine->promises->rejected) {
        if (rejection->place.script && is_new(engine, rejection->promise)) {
            struct buf name = { 0 };
            place_function_name(rejection->place, &name);
            buf_puts(&name, name.length ? "()" : "promise");
            follow(engine, rejection->promise, name.bytes,
                   (struct event){ .frame = stack_frame_at(engine, rejection->place) });
            buf_free(&name);
        }
        JS_FreeValue(engine->js, rejection->promise);
    }
    engine->promises->rejected.count = 0;
}

void promises_look(struct engine *engine)
{
    struct promises *promises = engine->promises;
    if (promises->looking || !is_following(engine))
        return;
    promises->looking = true;
    follow_rejected(engine);
    for (size_t i = 0; i < promises->all.count; i++) {
        struct followed *followed = &promises->all.items[i];
        const JSPromiseStateEnum state = JS_PromiseState(engine->js, followed->promise);
        if (state == JS_PROMISE_PENDING || (followed->settled && !followed->unhandled))
            continue;
        const bool unhandled =
            state == JS_PROMISE_REJECTED && rejections_lack_handler(engine, followed->promise);
        if (followed->settled && unhandled)
            continue;
        followed->settled = true;
        followed->unhandled = unhandled;
        record_settled(engine, followed, (uint32_t)i + 1);
    }
    promises->looking = false;
}

void promises_init(struct engine *engine)
{
    engine->promises = mem_alloc(sizeof(*engine->promises));
}
