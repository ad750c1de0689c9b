#include "engine/values/calls.h"

#include "engine/inspect/preview.h"
#include "engine/jobs/jobs.h"
#include "engine/jobs/promises.h"
#include "engine/jobs/reactions.h"
#include "engine/values/values.h"
#include "engine/vm/stack.h"

enum {
    NODE_COST = 60, /* in reads of one value */
    MOST_PARTS = 200,
    DEEPEST_PART = 32, /* of a chain of promises that nobody had needed */
};

/* A call, or a promise that no function of the program's stands for. Nodes count from 1. */
struct node {
    JSValue promise;    /* owned; undefined while it is not known, and once it has settled */
    uint32_t container; /* for a promise, 0 until a call needs it */
    uint32_t site;      /* at which a promise was first seen, in `scope` */
    uint32_t scope;
    uint32_t entry;      /* the one piece of work that was scheduled as a promise was made */
    uint32_t first_part; /* in `parts` */
    uint32_t part_count;
    bool is_call;
    bool has_started;
    bool is_suspended;
    bool has_settled;
};

/* A function that has run, and whose caller has not yet shown what it gave. */
struct callee {
    uintptr_t address;
    uint32_t container;
    uint32_t node;    /* if it is async */
    uint32_t nodes;   /* how many there were as it began */
    uint32_t entries; /* likewise */
    bool is_indirect; /* the library has called it, and may give a promise of its own */
};

struct calls {
    VEC(struct node) nodes;
    VEC(uint32_t) parts;
    VEC(uint32_t) open; /* the nodes that have not settled */
    struct map by_promise;
    VEC(struct callee) callees;
    uint32_t entering; /* the node whose start has yet to be recorded */
    size_t parts_told; /* these two are as of the last statement or result */
    uint32_t entries;
    int depth; /* of parts within parts that are being started */
};

static struct node *node_at(const struct engine *engine, uint32_t node)
{
    return &engine->calls->nodes.items[node - 1];
}

static uint32_t add_node(struct engine *engine, struct node node)
{
    struct calls *calls = engine->calls;
    node.promise = JS_UNDEFINED;
    vec_push(&calls->nodes, node);
    vec_push(&calls->open, (uint32_t)calls->nodes.count);
    values_charge(engine, NODE_COST);
    return (uint32_t)calls->nodes.count;
}

static void give_promise(struct engine *engine, uint32_t node, JSValueConst promise)
{
    const void *address = JS_VALUE_GET_PTR(promise);
    node_at(engine, node)->promise = JS_DupValue(engine->js, promise);
    *map_at(&engine->calls->by_promise, (const void *)&address, sizeof(address)) = node;
}

/* An address can be used again once its promise has settled. */
static uint32_t node_of(const struct engine *engine, JSValueConst promise)
{
    const void *address = JS_VALUE_GET_PTR(promise);
    const uint32_t node =
        map_get(&engine->calls->by_promise, (const void *)&address, sizeof(address));
    return node && !node_at(engine, node)->has_settled ? node : 0;
}

static bool is_pending(const struct engine *engine, JSValueConst value)
{
    return JS_PromiseState(engine->js, value) == JS_PROMISE_PENDING;
}

static void tell(struct engine *engine, uint32_t node, struct event news)
{
    news.kind = EVENT_CALL;
    news.number = node_at(engine, node)->container;
    loop_emit_aside(engine->loop, news);
}

static void need(struct engine *engine, uint32_t node, uint32_t needed);

static void start(struct engine *engine, uint32_t id)
{
    struct node *node = node_at(engine, id);
    if (node->has_started)
        return;
    node->has_started = true;
    if (!node->is_call) {
        const struct probe_site *site = &engine->sites.items[node->site];
        node->container = writer_container(
            engine->writer, &(struct container){ .kind = CONTAINER_PROMISE,
                                                 .parent = node->scope,
                                                 .code = promises_origin_at(engine, node->site),
                                                 .source = site->position.source,
                                                 .line = site->position.line });
    }
    tell(engine, id, (struct event){ .news = CALL_STARTS });
    if (node->entry)
        tell(engine, id, (struct event){ .news = CALL_NEEDS, .entry = node->entry });
    engine->calls->depth++;
    for (uint32_t i = 0; i < node->part_count && engine->calls->depth < DEEPEST_PART; i++)
        need(engine, id, engine->calls->parts.items[node->first_part + i]);
    engine->calls->depth--;
}

static void need(struct engine *engine, uint32_t node, uint32_t needed)
{
    if (!node || !needed || node == needed || node_at(engine, needed)->has_settled)
        return;
    start(engine, node);
    start(engine, needed);
    tell(engine, node,
         (struct event){ .news = CALL_NEEDS, .value = node_at(engine, needed)->container });
}

static bool is_async_call(const struct instance *function)
{
    const struct function *shape =
        place_function((struct place){ function->script, function->scope->body });
    return function->scope->end != UINT32_MAX && shape->is_async && !shape->is_generator;
}

static void follow(struct engine *engine, struct instance *function)
{
    function->call = add_node(
        engine, (struct node){ .container = instance_container(function), .is_call = true });
}

void calls_enter(struct engine *engine, struct instance *function, const void *address)
{
    struct calls *calls = engine->calls;
    if (is_async_call(function)) {
        follow(engine, function);
        calls->entering = function->call;
    }
    vec_push(&calls->callees,
             (struct callee){ (uintptr_t)address, instance_container(function), function->call,
                              (uint32_t)calls->nodes.count, engine->writer->entries,
                              function->call && stack_entered_from_library(engine) });
}

/* It waits for the first statement, as only then is the callback sure to have its name. */
static void start_entered(struct engine *engine)
{
    if (engine->calls->entering)
        start(engine, engine->calls->entering);
    engine->calls->entering = 0;
}

void calls_statement(struct engine *engine)
{
    struct calls *calls = engine->calls;
    start_entered(engine);
    calls->parts.count = calls->parts_told;
    calls->entries = engine->writer->entries;
}

void calls_react(struct engine *engine, JSValueConst promise)
{
    struct calls *calls = engine->calls;
    const uint32_t node = engine->follows_values ? node_of(engine, promise) : 0;
    if (node && calls->parts.count - calls->parts_told < MOST_PARTS)
        vec_push(&calls->parts, node);
}

/* Returns whether the promise has turned out to be the callee's. */
static bool claim(struct engine *engine, const struct callee *callee, JSValueConst promise)
{
    const uint32_t known = node_of(engine, promise);
    if (callee->node && !callee->is_indirect && !known &&
        !node_at(engine, callee->node)->has_settled) {
        give_promise(engine, callee->node, promise);
        start(engine, callee->node);
        return true;
    }
    if (callee->node || known <= callee->nodes || node_at(engine, known)->is_call)
        return false;
    const uint32_t node =
        add_node(engine, (struct node){ .container = callee->container, .is_call = true });
    give_promise(engine, node, promise);
    need(engine, node, known);
    return true;
}

/* What `map` gives has one item for each call that it made. */
static void claim_each(struct engine *engine, const struct callee *callees, size_t count,
                       JSValueConst list)
{
    struct members items;
    peek_members(engine, list, count, &items);
    for (size_t i = 0; i < items.count && items.total == count; i++) {
        if (is_promise(engine->js, items.items[i].value))
            claim(engine, &callees[i], items.items[i].value);
    }
    members_free(engine->js, &items);
}

static uint32_t add_promise(struct engine *engine, uint32_t site, JSValueConst promise)
{
    const uint32_t node =
        add_node(engine, (struct node){ .site = site, .scope = stack_scope_at(engine, site) });
    give_promise(engine, node, promise);
    return node;
}

static void add_made_promise(struct engine *engine, uint32_t site, JSValueConst promise,
                             uint32_t entries_before)
{
    struct calls *calls = engine->calls;
    struct node *node = node_at(engine, add_promise(engine, site, promise));
    node->first_part = (uint32_t)calls->parts_told;
    node->part_count = (uint32_t)(calls->parts.count - calls->parts_told);
    calls->parts_told = calls->parts.count;
    if (!node->part_count && engine->writer->entries == entries_before + 1 &&
        !site_in_outline(engine, site)->keeps_resolver)
        node->entry = engine->writer->entries;
}

static uint32_t call_in(struct instance *scope)
{
    const struct instance *function = instance_function(scope);
    return function ? function->call : 0;
}

void calls_result(struct engine *engine, uint32_t site, JSValueConst result, const void *address)
{
    struct calls *calls = engine->calls;
    const struct site *at = site_in_outline(engine, site);
    const size_t end = calls->callees.count;
    while (calls->callees.count && stack_is_deeper(vec_last(&calls->callees)->address, address))
        calls->callees.count--;
    const size_t count = end - calls->callees.count;
    const struct callee *callees = count ? &calls->callees.items[end - count] : NULL;
    if (is_promise(engine->js, result)) {
        jobs_name_by_site(engine, site);
        const bool is_claimed = count && !at->is_new && claim(engine, &callees[count - 1], result);
        if (!is_claimed && is_pending(engine, result) && !node_of(engine, result))
            add_made_promise(engine, site, result,
                             count ? callees[count - 1].entries : calls->entries);
        /* A call that never had to wait has been forgotten by the time that it is awaited. */
        if (at->is_returned || (at->is_awaited && !is_pending(engine, result)))
            need(engine, call_in(instance_by_container(engine, stack_scope_at(engine, site))),
                 node_of(engine, result));
    } else if (count && peek_shape(engine, result) == SHAPE_ARRAY) {
        claim_each(engine, callees, count, result);
    }
    calls->parts.count = calls->parts_told;
    calls->entries = engine->writer->entries;
}

void calls_await(struct engine *engine, struct instance *scope, uint32_t site, JSValueConst promise)
{
    struct instance *function = instance_function(scope);
    if (function && !function->call && function->scope->end == UINT32_MAX)
        follow(engine, function);
    if (!function || !function->call)
        return;
    start(engine, function->call);
    node_at(engine, function->call)->is_suspended = true;
    if (!is_pending(engine, promise))
        return;
    const uint32_t known = node_of(engine, promise);
    need(engine, function->call, known ? known : add_promise(engine, site, promise));
}

void calls_resume(struct engine *engine, struct instance *scope)
{
    if (call_in(scope))
        node_at(engine, call_in(scope))->is_suspended = false;
}

void calls_read(struct engine *engine, struct instance *scope, uint32_t slot, bool of_contents)
{
    if (!call_in(scope))
        return;
    start(engine, call_in(scope));
    tell(engine, call_in(scope),
         (struct event){ .news = of_contents ? CALL_READS_CONTENTS : CALL_READS,
                         .value = slot,
                         .frame = engine->loop->frame });
}

static void settle(struct engine *engine, uint32_t id)
{
    JSContext *js = engine->js;
    struct node *node = node_at(engine, id);
    struct event news = { .news = CALL_SETTLES, .value = PROMISE_PENDING };
    if (node->has_started && JS_IsObject(node->promise)) {
        const JSValue result = JS_PromiseResult(js, node->promise);
        const bool fulfilled = JS_PromiseState(js, node->promise) == JS_PROMISE_FULFILLED;
        news.value = fulfilled ? PROMISE_FULFILLED : PROMISE_REJECTED;
        news.text = sketch_text(engine, result, NULL);
        JS_FreeValue(js, result);
    }
    if (node->has_started)
        tell(engine, id, news);
    JS_FreeValue(js, node->promise);
    node->promise = JS_UNDEFINED;
    node->has_settled = true;
}

/* A call whose promise nobody was seen to take is over when its code is. */
void calls_look(struct engine *engine, bool callback_ends)
{
    struct calls *calls = engine->calls;
    size_t kept = 0;
    start_entered(engine);
    vec_each (const uint32_t, id, &calls->open) {
        const struct node *node = node_at(engine, *id);
        if (JS_IsObject(node->promise) ? !is_pending(engine, node->promise)
                                       : callback_ends && !node->is_suspended)
            settle(engine, *id);
        else
            calls->open.items[kept++] = *id;
    }
    calls->open.count = kept;
    values_charge(engine, kept / 2);
    if (callback_ends)
        calls->callees.count = 0;
}

void calls_init(struct engine *engine)
{
    engine->calls = mem_alloc(sizeof(*engine->calls));
}
