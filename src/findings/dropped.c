/*
 * Finds a call whose promise was dropped, where its caller then went on as if it had finished:
 *
 *     async function order() { save(); console.log('saved'); }
 *
 * To start work and leave it is often meant. So a dropped promise alone is no finding. The event
 * that tells of it has one of three rules:
 *
 *     IGNORED_PROMISE   a method such as forEach has dropped it, and is the event's text
 *     DROPPED_PROMISE   the function was given to its caller, as `next` is to a middleware
 *     NONE              any other call. For this and the last, the text is the call
 */
#include "findings/detection.h"

enum {
    STEPS_SEARCHED = 400
};

static const struct event *drop_of(const struct trace *trace, uint32_t call)
{
    const uint32_t dropped = trace_container(trace, call)->dropped;
    return dropped ? &trace->events.items[dropped] : NULL;
}

/* Whether a statement only starts more work, as the second in `produce(); consume();` does. */
static bool drops_a_promise(const struct detection *detection, size_t step, uint32_t caller)
{
    const struct trace *trace = detection->trace;
    const struct event *end = detection->event;
    for (const struct event *event = trace_step_event(trace, step) + 1; event < end; event++) {
        if (event->kind == EVENT_CALL && event->news == CALL_DROPPED && event->value == caller)
            return true;
        if (event->kind == EVENT_END ||
            (event->kind == EVENT_STATEMENT &&
             trace_call_of(trace, trace_frame(trace, event->frame)->scope) == caller))
            break;
    }
    return false;
}

static bool is_written(TSNode node, const char *text)
{
    const TSNode parent = ts_node_parent(node);
    if (syntax_kind(parent) == NODE_ASSIGNMENT || syntax_kind(parent) == NODE_UPDATE)
        return ts_node_eq(syntax_operand(parent), node);
    return syntax_is_listed(syntax_field(parent, "property"), text, "push add set");
}

/* Whether a statement reads a variable or a member. A function that it makes runs only later. */
static bool mentions(const struct detection *detection, const struct event *statement,
                     const char *name)
{
    const char *text = detection_text(detection, statement);
    syntax_each (at, detection_statement_node(detection, statement)) {
        const enum node_kind kind = syntax_kind(at.node);
        at.skips_children = syntax_is_function(kind) || span_of(at.node).start >= statement->end;
        if (!at.skips_children && (kind == NODE_IDENTIFIER || kind == NODE_MEMBER) &&
            syntax_reads(at.node, text, name) && !is_written(at.node, text))
            return true;
    }
    return false;
}

/*
 * The first step at which the caller has gone on from a drop, in the same callback; or 0. With a
 * name, it must be one that uses that variable.
 */
static size_t step_after(const struct detection *detection, const struct event *drop,
                         const char *name)
{
    const struct trace *trace = detection->trace;
    const size_t first = world_step_showing(trace, index_of_event(trace, drop));
    const uint32_t line = trace_frame(trace, drop->frame)->line;
    for (size_t step = first; step < MIN(detection->step, first + STEPS_SEARCHED); step++) {
        const struct event *event = trace_step_event(trace, step);
        const struct frame *frame = trace_frame(trace, event->frame);
        if (event->kind == EVENT_END)
            break;
        if (event->kind != EVENT_STATEMENT || event->rule == RULE_RETURNS || frame->line < line ||
            trace_call_of(trace, frame->scope) != drop->value)
            continue;
        /* It has kept the promises in some other way. */
        if (drop->rule == RULE_IGNORED_PROMISE &&
            span_contains(detection_text(detection, event),
                          (struct span){ event->start, event->end }, "await Promise."))
            break;
        if ((!name || mentions(detection, event, name)) &&
            !drops_a_promise(detection, step, (uint32_t)drop->value))
            return step;
    }
    return 0;
}

/* The step of the statement that has made the call. */
static size_t step_of_drop(const struct trace *trace, const struct event *drop)
{
    size_t step = world_step_showing(trace, index_of_event(trace, drop)) - 1;
    while (trace_step_event(trace, step)->kind != EVENT_BEGIN &&
           trace_call_of(trace, trace_frame(trace, trace_step_event(trace, step)->frame)->scope) !=
               drop->value)
        step--;
    return step;
}

static bool has_waited_for_task(const struct detection *detection, const struct event *drop)
{
    const struct trace *trace = detection->trace;
    for (size_t i = detection->callback; i && trace_callback_event(trace, i) > drop; i--) {
        if (!work_is_job(trace_label(trace, trace_label_id(trace, i))->work))
            return true;
    }
    return false;
}

/* As `drain()` is, for a queue: it runs for as long as there is work, whoever has started it. */
static bool is_worker(const struct detection *detection, uint32_t call)
{
    const struct event *awaited = state_last_await(detection->trace, call, detection->event_index);
    const struct label *rest = trace_label(detection->trace, awaited ? awaited->label : 0);
    TSNode node = awaited ? detection_node(detection, rest->source, rest->start) : (TSNode){ 0 };
    while (!ts_node_is_null(node) && syntax_kind(node) != NODE_WHILE &&
           !syntax_is_function(syntax_kind(node)))
        node = ts_node_parent(node);
    return syntax_kind(node) == NODE_WHILE;
}

/* An async caller has finished first. A function that starts itself again is only a loop. */
static bool has_outlived_caller(const struct detection *detection, const struct event *drop)
{
    const struct trace *trace = detection->trace;
    const struct container_log *caller = trace_container(trace, (uint32_t)drop->value);
    const struct container_log *callee = trace_container(trace, drop->number);
    const struct event *end = state_settling(trace, (uint32_t)drop->value, callee->settled);
    return end && end->value != PROMISE_REJECTED && caller->container.kind == CONTAINER_CALL &&
           (caller->container.line != callee->container.line ||
            caller->container.name != callee->container.name) &&
           world_running(trace, caller->settled - 1) != detection->callback &&
           has_waited_for_task(detection, drop) && !is_worker(detection, drop->number);
}

/* `use` is a step that has used the variable `name` too early, or 0. */
static void report(struct detection *detection, const struct event *drop, size_t use, uint32_t name)
{
    const struct step *steps = detection->trace->steps.items;
    const size_t cause = step_of_drop(detection->trace, drop);
    vec_each (const struct finding, earlier, &detection->findings->all) {
        if (earlier->cause == cause && earlier->who.id == drop->text)
            return;
    }
    const bool is_ignored = drop->rule == RULE_IGNORED_PROMISE;
    const enum rule rule = use ? RULE_USED_TOO_EARLY : RULE_DROPPED_PROMISE;
    detection_add(detection,
                  (struct finding){ .rule = is_ignored ? RULE_IGNORED_PROMISE : rule,
                                    .cause = cause,
                                    .frame = steps[use && !is_ignored ? use : cause].frame,
                                    .who = { REFERS_TO_TEXT, drop->text },
                                    .what = { REFERS_TO_TEXT, name } });
}

/* A script's top level starts one thing after another, so there only a print claims anything. */
static void check_settled(struct detection *detection, const struct event *drop)
{
    const uint32_t caller = (uint32_t)drop->value;
    const bool is_top = container_of(detection->trace, caller)->kind == CONTAINER_TOP;
    if (drop->rule != RULE_IGNORED_PROMISE && !has_outlived_caller(detection, drop))
        return;
    const bool has_let_awaiter_go =
        state_first_awaiter(detection->trace, caller, detection->event_index) &&
        state_settling(detection->trace, caller,
                       index_of_event(detection->trace,
                                      trace_callback_event(detection->trace, detection->callback)));
    if (drop->rule == RULE_DROPPED_PROMISE || has_let_awaiter_go ||
        step_after(detection, drop, is_top ? "console" : NULL))
        report(detection, drop, 0, 0);
}

/* As in `load(); show(user);`, where load() sets `user` after an await. */
static void check_write(struct detection *detection, const struct event *write)
{
    const struct trace *trace = detection->trace;
    const struct owners owners = detection_owners(trace, write, index_of_event(trace, write));
    for (size_t i = 0; i < owners.count; i++) {
        const struct event *drop = drop_of(trace, owners.calls[i]);
        if (!drop || drop > trace_callback_event(trace, detection->callback) ||
            !state_is_open(trace, owners.calls[i], index_of_event(trace, write)))
            continue;
        const size_t use = step_after(detection, drop, trace_text(trace, (uint32_t)write->value));
        if (use)
            report(detection, drop, use, (uint32_t)write->value);
    }
}

void detect_dropped_promises(struct detection *detection)
{
    for (uint32_t at = detection->first_change; at < detection->event_index; at++) {
        const struct event *event = &detection->trace->events.items[at];
        if (event->kind == EVENT_CALL && event->news == CALL_SETTLES &&
            drop_of(detection->trace, event->number))
            check_settled(detection, drop_of(detection->trace, event->number));
        else if (event->kind == EVENT_VARIABLE &&
                 (event->change == CHANGE_SET || event->change == CHANGE_FILLED))
            check_write(detection, event);
    }
}
