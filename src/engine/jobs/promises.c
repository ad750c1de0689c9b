#include "engine/jobs/promises.h"

#include "engine/inspect/preview.h"

_Static_assert(MOST_PROMISES <= UINT8_MAX, "an event has a byte for a promise's chain");

struct followed {
    JSValue promise; /* kept, so that its address is not used again */
    bool settled;
    bool unhandled;
    uint32_t open_chain; /* of which it is the last link so far, or 0 */
};

struct promises {
    struct vm *vm;

    RUN_VEC(struct followed) all;       /* by number, from 1 */
    RUN_VEC(struct rejection) rejected; /* since the last scan */
    JSValue resolve;                    /* the built-in Promise.resolve */
    bool scanning;
    uint32_t chains;
};

static bool is_following(struct vm *vm)
{
    return vm->writer->detailed && vm->loop->steps <= PROMISE_STEPS;
}

static uint32_t number_of(const struct promises *promises, JSValueConst promise)
{
    for (size_t i = promises->all.count; i > 0; i--) {
        if (JS_VALUE_GET_PTR(promises->all.items[i - 1].promise) == JS_VALUE_GET_PTR(promise))
            return (uint32_t)i;
    }
    return 0;
}

static bool is_new(const struct promises *promises, JSValueConst promise)
{
    return is_following(promises->vm) && promises->all.count < MOST_PROMISES &&
           js_is_promise(promises->vm->js, promise) && !number_of(promises, promise);
}

/* `made` has the frame, and for a link of a chain, that chain and the parent. */
static void follow(struct promises *promises, JSValueConst promise, const char *origin,
                   struct event made)
{
    made.kind = EVENT_PROMISE;
    made.number = (uint32_t)promises->all.count + 1;
    made.value = PROMISE_PENDING;
    made.text = writer_name(promises->vm->writer, origin);
    /* It is listed only after its first event, which must not come behind that of its settling. */
    loop_emit(promises->vm->loop, made);
    vm_push(promises->vm, &promises->all,
            (struct followed){ .promise = JS_DupValue(promises->vm->js, promise),
                               .open_chain = made.chain });
}

uint32_t promises_continue_chain(struct promises *promises, JSValueConst promise)
{
    if (!is_following(promises->vm) || promises->all.count >= MOST_PROMISES)
        return 0;
    const uint32_t number = number_of(promises, promise);
    if (!number)
        return 0;
    const uint32_t open = promises->all.items[number - 1].open_chain;
    promises->all.items[number - 1].open_chain = 0;
    return open ? open : ++promises->chains;
}

void promises_see(struct promises *promises, JSValueConst promise, const char *origin)
{
    promises_see_link(promises, promise, origin, JS_UNDEFINED, 0);
}

void promises_see_link(struct promises *promises, JSValueConst promise, const char *origin,
                       JSValueConst parent, uint32_t chain)
{
    if (!is_new(promises, promise))
        return;
    /* Every event begins with a scan, which could give this promise's number to a rejected one. */
    promises->scanning = true;
    follow(promises, promise, origin,
           (struct event){ .frame = stack_here(promises->vm),
                           .chain = (uint8_t)chain,
                           .parent = chain ? number_of(promises, parent) : 0 });
    promises->scanning = false;
}

/* It is followed only from the next scan, since a site may have a better name for it by then. */
static void see_rejected(struct promises *promises, JSValueConst promise)
{
    if (is_new(promises, promise) && promises->rejected.count < MOST_PROMISES)
        vm_push(promises->vm, &promises->rejected,
                (struct rejection){ JS_DupValue(promises->vm->js, promise),
                                    place_of_site(promises->vm, promises->vm->sites.current) });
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

void promises_see_at(struct promises *promises, JSValueConst promise, uint32_t site)
{
    const struct probe_site *at = site_at(promises->vm, site);
    if (!at->script || at->script->package || !is_new(promises, promise))
        return;
    const TSNode name = name_for(site_node(at));
    SCOPED struct buf origin = { 0 };
    const bool made_by_new = syntax_kind(ts_node_parent(name)) == NODE_NEW;
    script_quote(at->script,
                 (struct span){ ts_node_start_byte(made_by_new ? ts_node_parent(name) : name),
                                ts_node_end_byte(name) },
                 &origin);
    promises_see(promises, promise, origin.bytes);
}

void promises_note_reaction(struct promises *promises, JSValueConst promise, uint32_t entry)
{
    const uint32_t number = is_following(promises->vm) ? number_of(promises, promise) : 0;
    if (number)
        loop_emit(promises->vm->loop,
                  (struct event){ .kind = EVENT_REACTION, .number = number, .entry = entry });
}

static void record_settled(struct promises *promises, const struct followed *followed,
                           uint32_t number)
{
    JSContext *js = promises->vm->js;
    SCOPED_VALUE(js, result, JS_PromiseResult(js, followed->promise));
    const bool fulfilled = JS_PromiseState(js, followed->promise) == JS_PROMISE_FULFILLED;
    loop_emit(promises->vm->loop,
              (struct event){
                  .kind = EVENT_PROMISE,
                  .rule = followed->unhandled ? RULE_UNHANDLED : RULE_NONE,
                  .number = number,
                  .value = fulfilled ? PROMISE_FULFILLED : PROMISE_REJECTED,
                  .text = preview_text(promises->vm->engine->inspector, result, NULL),
              });
}

/* One that no site has claimed is an async function's own, so it takes that function's name. */
static void follow_rejected(struct promises *promises)
{
    vec_each (const struct rejection, rejection, &promises->rejected) {
        if (rejection->place.script && is_new(promises, rejection->promise)) {
            SCOPED struct buf name = { 0 };
            place_function_name(rejection->place, &name);
            buf_puts(&name, name.length ? "()" : "promise");
            follow(promises, rejection->promise, name.bytes,
                   (struct event){ .frame = stack_frame_at(promises->vm, rejection->place) });
        }
        JS_FreeValue(promises->vm->js, rejection->promise);
    }
    promises->rejected.count = 0;
}

void promises_scan(struct promises *promises)
{
    if (promises->scanning || !is_following(promises->vm))
        return;
    promises->scanning = true;
    follow_rejected(promises);
    for (size_t i = 0; i < promises->all.count; i++) {
        struct followed *followed = &promises->all.items[i];
        const JSPromiseStateEnum state = JS_PromiseState(promises->vm->js, followed->promise);
        if (state == JS_PROMISE_PENDING || (followed->settled && !followed->unhandled))
            continue;
        const bool unhandled =
            state == JS_PROMISE_REJECTED &&
            rejections_lack_handler(promises->vm->engine->rejections, followed->promise);
        if (followed->settled && unhandled)
            continue;
        followed->settled = true;
        followed->unhandled = unhandled;
        record_settled(promises, followed, (uint32_t)i + 1);
    }
    promises->scanning = false;
}

static void track_rejection(JSContext *js UNUSED, JSValueConst promise, JSValueConst reason,
                            JS_BOOL handled, void *context)
{
    struct promises *promises = context;
    if (!handled) {
        errors_adopt(promises->vm->engine->errors, reason);
        see_rejected(promises, promise);
    }
    rejections_track(promises->vm->engine->rejections, promise, reason, handled);
}

/* Node 10 awaits a new promise that is resolved with the value, which costs two more jobs. */
JSValue promises_to_await(struct promises *promises, JSValueConst value)
{
    JSContext *js = promises->vm->js;
    if (!promises->vm->profile->traits.slow_await)
        return JS_Call(js, promises->resolve, promises->vm->promise, 1, &value);
    JSValue resolvers[2];
    const JSValue promise = JS_NewPromiseCapability(js, resolvers);
    if (!JS_IsException(promise)) {
        js_discard(js, JS_Call(js, resolvers[0], JS_UNDEFINED, 1, &value));
        JS_FreeValue(js, resolvers[0]);
        JS_FreeValue(js, resolvers[1]);
    }
    return promise;
}

struct promises *promises_new(struct vm *vm)
{
    struct promises *promises =
        vm_new(vm, struct promises, .vm = vm,
               .resolve = JS_GetPropertyStr(vm->js, vm->promise, "resolve"));
    JS_SetHostPromiseRejectionTracker(vm->runtime, track_rejection, promises);
    return promises;
}
