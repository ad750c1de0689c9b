#include "engine/values/calls.h"

#include "engine/inspect/inspect.h"
#include "engine/inspect/preview.h"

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
    struct vm *vm;

    RUN_VEC(struct node) nodes;
    RUN_VEC(uint32_t) parts;
    RUN_VEC(uint32_t) open; /* the nodes that have not settled */
    struct map *by_promise;
    RUN_VEC(struct callee) callees;
    uint32_t entering; /* the node whose start has yet to be recorded */
    size_t parts_told; /* these two are as of the last statement or result */
    uint32_t entries;
    int depth; /* of parts within parts that are being started */
};

static struct node *node_at(const struct calls *calls, uint32_t node)
{
    return &calls->nodes.items[node - 1];
}

static uint32_t add_node(struct calls *calls, struct node node)
{
    node.promise = JS_UNDEFINED;
    vm_push(calls->vm, &calls->nodes, node);
    vm_push(calls->vm, &calls->open, (uint32_t)calls->nodes.count);
    budget_charge_reads(calls->vm, NODE_COST);
    return (uint32_t)calls->nodes.count;
}

static void give_promise(struct calls *calls, uint32_t node, JSValueConst promise)
{
    node_at(calls, node)->promise = JS_DupValue(calls->vm->js, promise);
    *js_map_at(calls->by_promise, promise) = node;
}

/* An address can be used again once its promise has settled. */
static uint32_t node_of(const struct calls *calls, JSValueConst promise)
{
    const uint32_t node = js_map_get(calls->by_promise, promise);
    return node && !node_at(calls, node)->has_settled ? node : 0;
}

static bool is_pending(struct vm *vm, JSValueConst value)
{
    return JS_PromiseState(vm->js, value) == JS_PROMISE_PENDING;
}

static void tell(struct calls *calls, uint32_t node, struct event news)
{
    news.kind = EVENT_CALL;
    news.number = node_at(calls, node)->container;
    loop_emit_aside(calls->vm->loop, news);
}

/* The expression that gives a promise, without its arguments. Of a chain, only the last link is
 * named. */
static uint32_t origin_at(struct vm *vm, uint32_t site)
{
    const struct probe_site *at = site_at(vm, site);
    TSNode node = site_node(at);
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
    return writer_take_name(vm->writer, &origin);
}

static void need(struct calls *calls, uint32_t node, uint32_t needed);

static void start(struct calls *calls, uint32_t id)
{
    struct node *node = node_at(calls, id);
    if (node->has_started)
        return;
    node->has_started = true;
    if (!node->is_call) {
        const struct probe_site *site = site_at(calls->vm, node->site);
        node->container = writer_container(
            calls->vm->writer, &(struct container){ .kind = CONTAINER_PROMISE,
                                                    .parent = node->scope,
                                                    .code = origin_at(calls->vm, node->site),
                                                    .source = site->position.source,
                                                    .line = site->position.line });
    }
    tell(calls, id, (struct event){ .news = CALL_STARTS });
    if (node->entry)
        tell(calls, id, (struct event){ .news = CALL_NEEDS, .entry = node->entry });
    calls->depth++;
    for (uint32_t i = 0; i < node->part_count && calls->depth < DEEPEST_PART; i++)
        need(calls, id, calls->parts.items[node->first_part + i]);
    calls->depth--;
}

static void need(struct calls *calls, uint32_t node, uint32_t needed)
{
    if (!node || !needed || node == needed || node_at(calls, needed)->has_settled)
        return;
    start(calls, node);
    start(calls, needed);
    tell(calls, node,
         (struct event){ .news = CALL_NEEDS, .value = node_at(calls, needed)->container });
}

static bool is_async_call(const struct instance *function)
{
    const struct function *shape =
        place_function((struct place){ function->script, function->scope->body });
    return function->scope->end != UINT32_MAX && shape->is_async && !shape->is_generator;
}

static void follow(struct calls *calls, struct instance *function)
{
    function->call = add_node(
        calls, (struct node){ .container = instance_container(function), .is_call = true });
}

void calls_enter(struct calls *calls, struct instance *function, const void *address)
{
    if (is_async_call(function)) {
        follow(calls, function);
        calls->entering = function->call;
    }
    vm_push(calls->vm, &calls->callees,
            (struct callee){ (uintptr_t)address, instance_container(function), function->call,
                             (uint32_t)calls->nodes.count, calls->vm->writer->entries,
                             function->call &&
                                 stack_is_called_by(calls->vm, CALL_USER, CALL_LIBRARY) });
}

/* It waits for the first statement, as only then is the callback sure to have its name. */
static void start_entered(struct calls *calls)
{
    if (calls->entering)
        start(calls, calls->entering);
    calls->entering = 0;
}

void calls_statement(struct calls *calls)
{
    start_entered(calls);
    calls->parts.count = calls->parts_told;
    calls->entries = calls->vm->writer->entries;
}

void calls_react(struct calls *calls, JSValueConst promise)
{
    const uint32_t node = calls->vm->follows_values ? node_of(calls, promise) : 0;
    if (node && calls->parts.count - calls->parts_told < MOST_PARTS)
        vm_push(calls->vm, &calls->parts, node);
}

/* Returns whether the promise has turned out to be the callee's. */
static bool claim(struct calls *calls, const struct callee *callee, JSValueConst promise)
{
    const uint32_t known = node_of(calls, promise);
    if (callee->node && !callee->is_indirect && !known &&
        !node_at(calls, callee->node)->has_settled) {
        give_promise(calls, callee->node, promise);
        start(calls, callee->node);
        return true;
    }
    if (callee->node || known <= callee->nodes || node_at(calls, known)->is_call)
        return false;
    const uint32_t node =
        add_node(calls, (struct node){ .container = callee->container, .is_call = true });
    give_promise(calls, node, promise);
    need(calls, node, known);
    return true;
}

/* What `map` gives has one item for each call that it made. */
static void claim_each(struct calls *calls, const struct callee *callees, size_t count,
                       JSValueConst list)
{
    struct members items;
    inspect_members(calls->vm->engine->inspector, list, count, &items);
    for (size_t i = 0; i < items.count && items.total == count; i++) {
        if (js_is_promise(calls->vm->js, items.items[i].value))
            claim(calls, &callees[i], items.items[i].value);
    }
    members_free(calls->vm->js, &items);
}

static uint32_t add_promise(struct calls *calls, uint32_t site, JSValueConst promise)
{
    const uint32_t node =
        add_node(calls, (struct node){ .site = site, .scope = stack_scope_at(calls->vm, site) });
    give_promise(calls, node, promise);
    return node;
}

static void add_made_promise(struct calls *calls, uint32_t site, JSValueConst promise,
                             uint32_t entries_before)
{
    struct node *node = node_at(calls, add_promise(calls, site, promise));
    node->first_part = (uint32_t)calls->parts_told;
    node->part_count = (uint32_t)(calls->parts.count - calls->parts_told);
    calls->parts_told = calls->parts.count;
    if (!node->part_count && calls->vm->writer->entries == entries_before + 1 &&
        !site_in_outline(calls->vm, site)->keeps_resolver)
        node->entry = calls->vm->writer->entries;
}

static uint32_t call_in(struct instance *scope)
{
    const struct instance *function = instance_function(scope);
    return function ? function->call : 0;
}

static void drop(struct calls *calls, uint32_t node, const struct instance *caller, uint32_t site,
                 enum rule rule, uint32_t text)
{
    start(calls, node);
    tell(calls, node,
         (struct event){ .news = CALL_DROPPED,
                         .rule = rule,
                         .value = instance_container(caller),
                         .text = text,
                         .frame = stack_tracked_at(calls->vm, site) });
}

static struct instance *function_at(struct vm *vm, uint32_t site)
{
    return instance_function(
        instance_by_container(vm->engine->instances, stack_scope_at(vm, site)));
}

/* A promise of the library's is worth following for this only where it could have been awaited. */
static void drop_result(struct calls *calls, uint32_t site, uint32_t node)
{
    struct vm *vm = calls->vm;
    const struct site *at = site_in_outline(vm, site);
    const struct instance *caller = function_at(vm, site);
    if (!caller || !node)
        return;
    if (at->is_in_for_each)
        drop(calls, node, instance_function(caller->parent), site, RULE_IGNORED_PROMISE,
             writer_name(vm->writer, "forEach"));
    else if (node_at(calls, node)->is_call || is_async_call(caller))
        drop(calls, node, caller, site, at->calls_parameter ? RULE_DROPPED_PROMISE : RULE_NONE,
             origin_at(vm, site));
}

static void drop_callees(struct calls *calls, uint32_t site, const struct callee *callees,
                         size_t count)
{
    const struct probe_site *at = site_at(calls->vm, site);
    SCOPED struct buf method = { 0 };
    script_quote(at->script, span_of(syntax_last_name(syntax_field(site_node(at), "function"))),
                 &method);
    for (size_t i = 0; i < count; i++) {
        if (callees[i].node && node_at(calls, callees[i].node)->is_suspended)
            drop(calls, callees[i].node, function_at(calls->vm, site), site, RULE_IGNORED_PROMISE,
                 writer_name(calls->vm->writer, method.bytes));
    }
}

void calls_result(struct calls *calls, uint32_t site, JSValueConst result, const void *address)
{
    struct vm *vm = calls->vm;
    const struct site *at = site_in_outline(vm, site);
    const size_t end = calls->callees.count;
    while (calls->callees.count && stack_is_deeper(vec_last(&calls->callees)->address, address))
        calls->callees.count--;
    const size_t count = end - calls->callees.count;
    const struct callee *callees = count ? &calls->callees.items[end - count] : NULL;
    if (js_is_promise(vm->js, result)) {
        const bool is_claimed = count && !at->is_new && claim(calls, &callees[count - 1], result);
        if (!is_claimed && is_pending(vm, result) && !node_of(calls, result))
            add_made_promise(calls, site, result,
                             count ? callees[count - 1].entries : calls->entries);
        /* A call that never had to wait has been forgotten by the time that it is awaited. */
        if (at->is_returned || (at->is_awaited && !is_pending(vm, result)))
            need(calls, call_in(function_at(vm, site)), node_of(calls, result));
        if (at->is_unused && is_pending(vm, result))
            drop_result(calls, site, node_of(calls, result));
    } else if (count && at->drops_results) {
        drop_callees(calls, site, callees, count);
    } else if (count && inspect_shape(vm->engine->inspector, result) == SHAPE_ARRAY) {
        claim_each(calls, callees, count, result);
    }
    calls->parts.count = calls->parts_told;
    calls->entries = vm->writer->entries;
}

void calls_await(struct calls *calls, struct instance *scope, uint32_t site, JSValueConst promise)
{
    struct instance *function = instance_function(scope);
    if (function && !function->call && function->scope->end == UINT32_MAX)
        follow(calls, function);
    if (!function || !function->call)
        return;
    start(calls, function->call);
    node_at(calls, function->call)->is_suspended = true;
    if (!is_pending(calls->vm, promise))
        return;
    const uint32_t known = node_of(calls, promise);
    need(calls, function->call, known ? known : add_promise(calls, site, promise));
}

void calls_resume(struct calls *calls, struct instance *scope)
{
    if (call_in(scope))
        node_at(calls, call_in(scope))->is_suspended = false;
}

void calls_read(struct calls *calls, struct instance *scope, uint32_t slot, bool of_contents)
{
    if (call_in(scope))
        start(calls, call_in(scope));
    loop_emit_aside(calls->vm->loop,
                    (struct event){ .kind = EVENT_CALL,
                                    .news = of_contents ? CALL_READS_CONTENTS : CALL_READS,
                                    .number = instance_container(instance_function(scope)),
                                    .value = slot,
                                    .frame = calls->vm->loop->frame });
}

static void settle(struct calls *calls, uint32_t id)
{
    JSContext *js = calls->vm->js;
    struct node *node = node_at(calls, id);
    struct event news = { .news = CALL_SETTLES, .value = PROMISE_PENDING };
    if (node->has_started && JS_IsObject(node->promise)) {
        SCOPED_VALUE(js, result, JS_PromiseResult(js, node->promise));
        const bool fulfilled = JS_PromiseState(js, node->promise) == JS_PROMISE_FULFILLED;
        news.value = fulfilled ? PROMISE_FULFILLED : PROMISE_REJECTED;
        news.text = preview_text(calls->vm->engine->inspector, result, NULL);
    }
    if (node->has_started)
        tell(calls, id, news);
    JS_FreeValue(js, node->promise);
    node->promise = JS_UNDEFINED;
    node->has_settled = true;
}

/* A call whose promise nobody was seen to take is over when its code is. */
void calls_scan(struct calls *calls, bool callback_ends)
{
    size_t kept = 0;
    start_entered(calls);
    vec_each (const uint32_t, id, &calls->open) {
        const struct node *node = node_at(calls, *id);
        if (JS_IsObject(node->promise) ? !is_pending(calls->vm, node->promise)
                                       : callback_ends && !node->is_suspended)
            settle(calls, *id);
        else
            calls->open.items[kept++] = *id;
    }
    calls->open.count = kept;
    budget_charge_reads(calls->vm, kept / 2);
    if (callback_ends)
        calls->callees.count = 0;
}

struct calls *calls_new(struct vm *vm)
{
    return vm_new(vm, struct calls, .vm = vm, .by_promise = vm_new_map(vm));
}
