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
#include "base/ascii.h"
#include "base/pattern.h"
#include "findings/search.h"

enum {
    STEPS_SEARCHED = 400
};

static const struct event *drop_of(const struct trace *trace, uint32_t call)
{
    const uint32_t dropped = trace_container(trace, call)->dropped;
    return dropped ? &trace->events.items[dropped] : NULL;
}

/* Whether a statement only starts more work, as the second in `produce(); consume();` does. */
static bool drops_a_promise(const struct search *search, size_t step, uint32_t caller)
{
    const struct trace *trace = search->trace;
    const struct event *end = search->event;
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

/* Whether a statement has a variable's name in it, other than as the target of an assignment. */
static bool mentions(const struct search *search, const struct event *statement, const char *name)
{
    const struct file *file =
        search_file(search, trace_frame(search->trace, statement->frame)->source);
    const size_t length = strlen(name);
    for (size_t at = MAX(statement->start, 1); at + length <= MIN(statement->end, file->size);
         at++) {
        const char *text = file->text + at;
        /* A function that the statement makes runs later. */
        if (str_starts(text, "=>") || str_starts(text, "function"))
            break;
        if (str_starts(text, name) && !ascii_is_alnum(text[-1]) && !strchr("._$'\"", text[-1]) &&
            !pattern_find("^([[:alnum:]_$(]| *[-+]?=[^=]|\\.(push|add|set)\\()", text + length,
                          NULL))
            return true;
    }
    return false;
}

/*
 * The first step at which the caller has gone on from a drop, in the same callback; or 0. With a
 * name, it must be one that uses that variable.
 */
static size_t step_after(const struct search *search, const struct event *drop, const char *name)
{
    const struct trace *trace = search->trace;
    const size_t first = world_step_showing(trace, index_of_event(trace, drop));
    const uint32_t line = trace_frame(trace, drop->frame)->line;
    for (size_t step = first; step < MIN(search->step, first + STEPS_SEARCHED); step++) {
        const struct event *event = trace_step_event(trace, step);
        const struct frame *frame = trace_frame(trace, event->frame);
        if (event->kind == EVENT_END)
            break;
        if (event->kind == EVENT_STATEMENT && event->rule != RULE_RETURNS && frame->line >= line &&
            trace_call_of(trace, frame->scope) == drop->value &&
            (!name || mentions(search, event, name)) &&
            !drops_a_promise(search, step, (uint32_t)drop->value))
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

static bool has_waited_for_task(const struct search *search, const struct event *drop)
{
    const struct trace *trace = search->trace;
    for (size_t i = search->callback; i && trace_callback_event(trace, i) > drop; i--) {
        if (!work_is_job(trace_label(trace, trace_label_id(trace, i))->work))
            return true;
    }
    return false;
}

/* As `drain()` is, for a queue: it runs for as long as there is work, whoever has started it. */
static bool is_worker(const struct search *search, uint32_t call)
{
    const struct event *awaited = state_last_await(search->trace, call, search->event_index);
    const struct label *rest = trace_label(search->trace, awaited ? awaited->label : 0);
    TSNode node = awaited ? search_node(search, rest->source, rest->start) : (TSNode){ 0 };
    while (!ts_node_is_null(node) && syntax_kind(node) != NODE_WHILE &&
           !syntax_is_function(syntax_kind(node)))
        node = ts_node_parent(node);
    return syntax_kind(node) == NODE_WHILE;
}

/* An async caller has finished first. A function that starts itself again is only a loop. */
static bool has_outlived_caller(const struct search *search, const struct event *drop)
{
    const struct trace *trace = search->trace;
    const struct container_log *caller = trace_container(trace, (uint32_t)drop->value);
    const struct container_log *callee = trace_container(trace, drop->number);
    const struct event *end = state_settling(trace, (uint32_t)drop->value, callee->settled);
    return end && end->value != PROMISE_REJECTED && caller->container.kind == CONTAINER_CALL &&
           (caller->container.line != callee->container.line ||
            caller->container.name != callee->container.name) &&
           world_running(trace, caller->settled - 1) != search->callback &&
           has_waited_for_task(search, drop) && !is_worker(search, drop->number);
}

/* `use` is a step that has used the variable `name` too early, or 0. */
static void report(struct search *search, const struct event *drop, size_t use, uint32_t name)
{
    const struct step *steps = search->trace->steps.items;
    const size_t cause = step_of_drop(search->trace, drop);
    vec_each (const struct finding, earlier, &search->findings->all) {
        if (earlier->cause == cause && earlier->who.id == drop->text)
            return;
    }
    const bool is_ignored = drop->rule == RULE_IGNORED_PROMISE;
    const enum rule rule = use ? RULE_USED_TOO_EARLY : RULE_DROPPED_PROMISE;
    search_add(search, (struct finding){ .rule = is_ignored ? RULE_IGNORED_PROMISE : rule,
                                         .cause = cause,
                                         .frame = steps[use && !is_ignored ? use : cause].frame,
                                         .who = { REFERS_TO_TEXT, drop->text },
                                         .what = { REFERS_TO_TEXT, name } });
}

/* A script's top level starts one thing after another, so there only a print claims anything. */
static void check_settled(struct search *search, const struct event *drop)
{
    const uint32_t caller = (uint32_t)drop->value;
    const bool is_top = container_of(search->trace, caller)->kind == CONTAINER_TOP;
    if (drop->rule != RULE_IGNORED_PROMISE && !has_outlived_caller(search, drop))
        return;
    if (drop->rule == RULE_DROPPED_PROMISE ||
        state_first_awaiter(search->trace, caller, search->event_index) ||
        step_after(search, drop, is_top ? "console" : NULL))
        report(search, drop, 0, 0);
}

/* As in `load(); show(user);`, where load() sets `user` after an await. */
static void check_write(struct search *search, const struct event *write)
{
    const struct trace *trace = search->trace;
    const struct owners owners = search_owners(trace, write, index_of_event(trace, write));
    for (size_t i = 0; i < owners.count; i++) {
        const struct event *drop = drop_of(trace, owners.calls[i]);
        if (!drop || drop > trace_callback_event(trace, search->callback) ||
            !state_is_open(trace, owners.calls[i], index_of_event(trace, write)))
            continue;
        const size_t use = step_after(search, drop, trace_text(trace, (uint32_t)write->value));
        if (use)
            report(search, drop, use, (uint32_t)write->value);
    }
}

void detect_dropped_promises(struct search *search)
{
    for (uint32_t at = search->first_change; at < search->event_index; at++) {
        const struct event *event = &search->trace->events.items[at];
        if (event->kind == EVENT_CALL && event->news == CALL_SETTLES &&
            drop_of(search->trace, event->number))
            check_settled(search, drop_of(search->trace, event->number));
        else if (event->kind == EVENT_VARIABLE &&
                 (event->change == CHANGE_SET || event->change == CHANGE_FILLED))
            check_write(search, event);
    }
}
