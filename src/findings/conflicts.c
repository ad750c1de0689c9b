/*
 * Finds where two callbacks get in each other's way over one value. If two calls of this overlap,
 * the second loses the first one's update:
 *
 *     const old = total;  await save();  total = old + 1;
 */
#include "findings/detection.h"

enum {
    READS_SEARCHED = 32
};

/* The indexes of the first and the last event of one callback. */
struct event_range {
    uint32_t begin;
    uint32_t end;
};

static bool is_inside(const struct trace *trace, uint32_t scope, uint32_t call)
{
    while (scope && scope != call)
        scope = container_of(trace, scope)->parent;
    return scope != 0;
}

/* A change by something that the call awaits is intended, and so no conflict. */
static bool is_on_behalf_of(const struct trace *trace, const struct event *change, uint32_t call)
{
    const struct owners owners = detection_owners(trace, change, index_of_event(trace, change));
    return owners_have(&owners, call);
}

/* The first write by which a callback replaces a slot's value, or NULL. */
static const struct event *replacement_in(const struct trace *trace, uint32_t slot,
                                          struct event_range range)
{
    const struct event_indexes *changes = &trace_slot(trace, slot)->changes;
    for (size_t i = state_changes(trace, slot, range.begin);
         i < changes->count && changes->items[i] <= range.end; i++) {
        if (trace->events.items[changes->items[i]].change == CHANGE_SET)
            return &trace->events.items[changes->items[i]];
    }
    return NULL;
}

/* The change that has made a read stale during an await, or NULL. */
static const struct event *intervening_change(const struct trace *trace, const struct event *read,
                                              uint32_t awaited, struct event_range rest)
{
    const uint32_t slot = (uint32_t)read->value;
    /*
     * A call that holds an object sees changes to its contents. They are lost only if it is
     * replaced.
     */
    const bool contents_matter =
        read->news == CALL_READS_CONTENTS || replacement_in(trace, slot, rest);
    const struct event_indexes *changes = &trace_slot(trace, slot)->changes;
    const struct event *then = state_of_slot(trace, slot, index_of_event(trace, read));
    const struct event *intervening = NULL;
    for (size_t i = state_changes(trace, slot, index_of_event(trace, read));
         i < changes->count && changes->items[i] < rest.begin; i++) {
        const struct event *change = &trace->events.items[changes->items[i]];
        const bool is_of_contents =
            change->change == CHANGE_INSIDE || change->change == CHANGE_FILLED;
        if (change->change == CHANGE_SEEN || (is_of_contents && !contents_matter))
            continue;
        if (changes->items[i] < awaited || is_on_behalf_of(trace, change, read->number))
            return NULL;
        intervening = change;
    }
    return intervening && intervening->text != (then ? then->text : 0) ? intervening : NULL;
}

static bool is_read_again(const struct trace *trace, const struct event_indexes *reads,
                          size_t index, uint32_t until)
{
    const struct event *events = trace->events.items;
    for (size_t i = index + 1; i < reads->count && reads->items[i] <= until; i++) {
        if (events[reads->items[i]].value == events[reads->items[index]].value)
            return true;
    }
    return false;
}

static bool is_only_await(TSNode statement)
{
    if (syntax_kind(statement) == NODE_BLOCK &&
        ts_node_is_null(syntax_next(syntax_operand(statement))))
        statement = syntax_operand(statement);
    return syntax_kind(syntax_operand(statement)) == NODE_AWAIT;
}

static bool is_written_in(const struct trace *trace, uint32_t slot, struct event_range range)
{
    const struct event *last = state_of_slot(trace, slot, range.end);
    return last && index_of_event(trace, last) > range.begin && last->change != CHANGE_SEEN;
}

/*
 * A stale read matters only if the call goes on to write that value: otherwise it has only taken a
 * snapshot. Or it is of an element, such as `queue[0]`, which another call has taken too.
 * `if (!ready) await …` waits for the very change that makes its read stale.
 */
static bool matters(const struct detection *detection, const struct event *read,
                    struct event_range rest)
{
    const struct trace *trace = detection->trace;
    const struct event *statement = detection_statement_of(trace, read);
    const struct event *now = state_of_slot(trace, (uint32_t)read->value, rest.begin);
    const bool is_element = str_ends(trace_text(trace, (uint32_t)now->value), "]");
    if (!statement || !(is_element || is_written_in(trace, (uint32_t)read->value, rest)))
        return false;
    const TSNode node = detection_statement_node(detection, statement);
    return syntax_kind(node) != NODE_IF || !is_only_await(syntax_field(node, "consequence"));
}

static struct finding conflict(const struct trace *trace, enum rule rule, uint32_t call,
                               const struct event *other, const struct event *write)
{
    return (struct finding){ .rule = rule,
                             .cause = world_step_showing(trace, index_of_event(trace, other)),
                             .frame = write ? write->frame : 0,
                             .who = { REFERS_TO_CALL, call },
                             .what = { REFERS_TO_TEXT, (uint32_t)other->value },
                             .other = index_of_event(trace, other),
                             .write = write ? index_of_event(trace, write) : 0 };
}

static void find_stale_read(struct detection *detection, struct event_range range)
{
    const struct trace *trace = detection->trace;
    const uint32_t call = state_resumed_by(trace, trace_label_id(trace, detection->callback));
    const uint32_t placed = trace_callback(trace, detection->callback)->placed;
    const struct event_indexes *reads = &trace_container(trace, call)->reads;
    const size_t before = events_up_to(reads, range.begin);
    for (size_t i = before; placed && i > 0 && before - i < READS_SEARCHED; i--) {
        const struct event *read = &trace->events.items[reads->items[i - 1]];
        if (is_read_again(trace, reads, i - 1, range.end))
            continue;
        const struct event *other =
            intervening_change(trace, read, world_first_placed(trace, placed), range);
        if (!other || !matters(detection, read, range))
            continue;
        struct finding finding = conflict(trace, RULE_STALE_READ, call, other,
                                          replacement_in(trace, other->number, range));
        finding.read = reads->items[i - 1];
        finding.frame = read->frame;
        detection_add(detection, finding);
        return;
    }
}

/* The outermost call round a scope that is not also round another. An async one goes first. */
static uint32_t own_call(const struct trace *trace, uint32_t scope, uint32_t other)
{
    uint32_t call = 0;
    for (; scope && !is_inside(trace, other, scope); scope = container_of(trace, scope)->parent) {
        if (container_of(trace, scope)->kind == CONTAINER_CALL &&
            (trace_container(trace, scope)->started || !trace_container(trace, call)->started))
            call = scope;
    }
    return call;
}

/* A call that writes there again and again is only taking turns. */
static bool has_written_before(const struct trace *trace, const struct event *write, uint32_t call)
{
    const struct event_indexes *changes = &trace_slot(trace, write->number)->changes;
    const uint32_t line = trace_frame(trace, write->frame)->line;
    const size_t earlier = state_changes(trace, write->number, index_of_event(trace, write) - 1);
    for (size_t i = earlier; i > 0; i--) {
        const struct frame *frame =
            trace_frame(trace, trace->events.items[changes->items[i - 1]].frame);
        if (frame->line == line && is_inside(trace, frame->scope, call))
            return true;
    }
    return false;
}

/* A call that has read a value since its await knows what it replaces. */
static bool has_just_read(const struct trace *trace, const struct event *write, uint32_t begin)
{
    const uint32_t call = trace_call_of(trace, trace_frame(trace, write->frame)->scope);
    const struct event_indexes *reads = &trace_container(trace, call)->reads;
    for (size_t i = events_up_to(reads, begin);
         i < reads->count && reads->items[i] < index_of_event(trace, write); i++) {
        if (trace->events.items[reads->items[i]].value == write->number)
            return true;
    }
    return false;
}

/* In `render(await load())`, it is the caller of render() that is the older or the newer. */
static uint32_t scope_at_bottom(const struct trace *trace, const struct event *write)
{
    uint32_t scope = 0;
    for (uint32_t id = write->frame; id; id = trace_frame(trace, id)->parent)
        scope = trace_frame(trace, id)->scope ? trace_frame(trace, id)->scope : scope;
    return scope;
}

/* Containers are numbered as they are made, so the lower is the earlier call. */
static void find_overwrite(struct detection *detection, const struct event *write,
                           const struct event *last, uint32_t begin)
{
    const struct trace *trace = detection->trace;
    const uint32_t here = scope_at_bottom(trace, write);
    const uint32_t there = scope_at_bottom(trace, last);
    const uint32_t call = own_call(trace, here, there);
    const uint32_t other = own_call(trace, there, here);
    if (last->text == write->text || !call || call >= other ||
        has_written_before(trace, write, call) || has_just_read(trace, write, begin) ||
        is_on_behalf_of(trace, last, call))
        return;
    /* Calls that one Promise.all awaits are equals, and none of them is the newer. */
    const uint32_t awaiter = state_first_awaiter(trace, call, begin);
    if (awaiter && awaiter == state_first_awaiter(trace, other, begin))
        return;
    detection_add(detection, conflict(trace, RULE_OVERWRITE, call, last, write));
}

/* The nearest call that a read and a write both work for, and a rival's write does not; or 0. */
static uint32_t common_owner(const struct owners *readers, const struct owners *writers,
                             const struct owners *rivals)
{
    for (size_t i = 0; i < writers->count; i++) {
        if (owners_have(readers, writers->calls[i]) && !owners_have(rivals, writers->calls[i]))
            return writers->calls[i];
    }
    return 0;
}

/*
 * As in `await db.set(await db.get() + 1)`, where other calls do the reading or the writing. A call
 * that does both itself has a stale read.
 */
static bool find_lost_update(struct detection *detection, const struct event *write,
                             const struct event *last)
{
    const struct trace *trace = detection->trace;
    const struct event_indexes *reads = &trace_slot(trace, write->number)->reads;
    const struct owners writers = detection_owners(trace, write, index_of_event(trace, write));
    const struct owners rivals = detection_owners(trace, last, index_of_event(trace, last));
    const size_t before = events_up_to(reads, index_of_event(trace, write));
    for (size_t i = before; i > 0 && before - i < READS_SEARCHED; i--) {
        const struct event *read = &trace->events.items[reads->items[i - 1]];
        const struct owners readers = detection_owners(trace, read, index_of_event(trace, write));
        const uint32_t call = common_owner(&readers, &writers, &rivals);
        if (!call)
            continue;
        const struct event *then = state_of_slot(trace, write->number, reads->items[i - 1]);
        if (read > last || read->number == writers.calls[0] || !then || then->text == last->text)
            return false;
        struct finding finding = conflict(trace, RULE_LOST_UPDATE, call, last, write);
        finding.read = reads->items[i - 1];
        detection_add(detection, finding);
        return true;
    }
    return false;
}

/* Only two runs of one line are compared. Writes by other lines are most often meant to differ. */
static void check_write(struct detection *detection, const struct event *write, uint32_t begin)
{
    const struct trace *trace = detection->trace;
    const struct event *last = write;
    do
        last = state_of_slot(trace, write->number, index_of_event(trace, last) - 1);
    while (last && last->change == CHANGE_INSIDE);
    if (!last || last->change != CHANGE_SET || index_of_event(trace, last) > begin)
        return;
    const struct frame *here = trace_frame(trace, write->frame);
    const struct frame *there = trace_frame(trace, last->frame);
    if (here->source == there->source && here->line == there->line &&
        !find_lost_update(detection, write, last))
        find_overwrite(detection, write, last, begin);
}

void detect_conflicts(struct detection *detection)
{
    const struct trace *trace = detection->trace;
    const struct callback *callback = trace_callback(trace, detection->callback);
    const struct event_range range = { trace->steps.items[callback->begin].event,
                                       detection->event_index };
    if (!state_is_followed(trace, range.end))
        return;
    for (uint32_t at = detection->first_change; at < range.end; at++) {
        const struct event *write = &trace->events.items[at];
        if (write->kind == EVENT_VARIABLE && write->change == CHANGE_SET)
            check_write(detection, write, range.begin);
    }
    /* Until its callback is over, a call may yet read the value again. */
    if (detection->event->kind == EVENT_END ||
        (detection->event->kind == EVENT_FINISH && callback->end == STILL_THERE))
        find_stale_read(detection, range);
}
