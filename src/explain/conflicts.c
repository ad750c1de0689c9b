#include "explain/conflicts.h"

#include "base/text.h"
#include "explain/names.h"
#include "explain/words.h"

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

static bool works_for(const struct trace *trace, uint32_t scope, uint32_t call,
                      uint32_t event_index)
{
    for (; scope; scope = container_of(trace, scope)->parent) {
        const struct await_path path = state_await_path(trace, scope, event_index);
        for (size_t i = 0; i < path.count; i++) {
            if (path.containers[i] == call)
                return true;
        }
    }
    return false;
}

/* A change by something that the call awaits is intended, and so no conflict. */
static bool is_on_behalf_of(const struct trace *trace, const struct event *change, uint32_t call)
{
    const uint32_t event_index = index_of_event(trace, change);
    for (uint32_t id = change->frame; id; id = trace_frame(trace, id)->parent) {
        if (works_for(trace, trace_frame(trace, id)->scope, call, event_index))
            return true;
    }
    return works_for(trace, state_scope_of(trace, change), call, event_index);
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
        if (!contents_matter &&
            (change->change == CHANGE_INSIDE || change->change == CHANGE_FILLED))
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

static struct conflict find_stale_read(const struct trace *trace, size_t callback, uint32_t slot,
                                       struct event_range range)
{
    const uint32_t call = state_resumed_by(trace, trace_label_id(trace, callback));
    const uint32_t placed = trace_callback(trace, callback)->placed;
    const struct event_indexes *reads = &trace_container(trace, call)->reads;
    const size_t before = events_up_to(reads, range.begin);
    for (size_t i = before; placed && i > 0 && before - i < READS_SEARCHED; i--) {
        const struct event *read = &trace->events.items[reads->items[i - 1]];
        if ((slot && read->value != slot) || is_read_again(trace, reads, i - 1, range.end))
            continue;
        const struct event *intervening =
            intervening_change(trace, read, world_first_placed(trace, placed), range);
        if (intervening)
            return (struct conflict){
                .kind = CONFLICT_STALE_READ,
                .slot = intervening->number,
                .call = call,
                .read = read,
                .other = intervening,
                .write = replacement_in(trace, intervening->number, range),
            };
    }
    return (struct conflict){ 0 };
}

/* The outermost call round a scope that is not also round another. */
static uint32_t own_call(const struct trace *trace, uint32_t scope, uint32_t other)
{
    uint32_t call = 0;
    for (; scope && !is_inside(trace, other, scope); scope = container_of(trace, scope)->parent)
        call = container_of(trace, scope)->kind == CONTAINER_CALL ? scope : call;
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

/* Containers are numbered as they are made, so the lower is the earlier call. */
static struct conflict overwrite_by(const struct trace *trace, const struct event *write,
                                    uint32_t begin)
{
    const struct event *last =
        state_of_slot(trace, write->number, index_of_event(trace, write) - 1);
    while (last && last->change == CHANGE_INSIDE)
        last = state_of_slot(trace, write->number, index_of_event(trace, last) - 1);
    if (!last || last->change != CHANGE_SET || last->text == write->text ||
        index_of_event(trace, last) > begin)
        return (struct conflict){ 0 };
    const struct frame *here = trace_frame(trace, write->frame);
    const struct frame *there = trace_frame(trace, last->frame);
    const uint32_t call = own_call(trace, here->scope, there->scope);
    const uint32_t other = own_call(trace, there->scope, here->scope);
    if (here->source != there->source || here->line != there->line || !call || call >= other ||
        has_written_before(trace, write, call) || has_just_read(trace, write, begin) ||
        is_on_behalf_of(trace, last, call))
        return (struct conflict){ 0 };
    return (struct conflict){
        .kind = CONFLICT_OVERWRITE,
        .slot = write->number,
        .call = call,
        .other_call = other,
        .other = last,
        .write = write,
    };
}

static struct conflict find(const struct trace *trace, size_t callback, uint32_t slot,
                            uint32_t event_index)
{
    const struct callback *ran = trace_callback(trace, callback);
    const struct event_range range = {
        trace->steps.items[ran->begin].event,
        trace->steps.items[MIN(ran->end, trace->steps.count - 1)].event
    };
    if (!state_is_followed(trace, range.end))
        return (struct conflict){ 0 };
    const size_t end = world_seen(trace, EVENT_VARIABLE, MIN(event_index, range.end));
    for (size_t i = world_seen(trace, EVENT_VARIABLE, range.begin); i < end; i++) {
        const struct event *write = trace_nth(trace, EVENT_VARIABLE, i);
        if (write->change != CHANGE_SET || (slot && write->number != slot))
            continue;
        const struct conflict conflict = overwrite_by(trace, write, range.begin);
        if (conflict.kind)
            return conflict;
    }
    /* Until its callback is all recorded, a call may yet read the value again. */
    const bool is_whole = ran->end != STILL_THERE || trace->finished;
    return is_whole ? find_stale_read(trace, callback, slot, range) : (struct conflict){ 0 };
}

struct conflict conflict_in(const struct trace *trace, size_t callback, uint32_t event_index)
{
    return callback > 1 ? find(trace, callback, 0, event_index) : (struct conflict){ 0 };
}

struct conflict conflict_first(const struct trace *trace, uint32_t slot, uint32_t event_index)
{
    const uint32_t until = state_is_followed(trace, event_index) ? event_index : trace->values_end;
    const size_t step = MIN(world_step_showing(trace, until), trace->steps.count - 1);
    struct conflict conflict = { 0 };
    for (size_t callback = 2; !conflict.kind && callback <= trace->steps.items[step].callback;
         callback++)
        conflict = find(trace, callback, slot, event_index);
    return conflict;
}

void conflict_say(const struct trace *trace, const struct conflict *conflict, int cols,
                  struct buf *out)
{
    SCOPED struct buf who = { 0 };
    SCOPED struct buf what = { 0 };
    name_call(trace, conflict->call, cols, &who);
    text_add_abridged(&what, trace_text(trace, (uint32_t)conflict->other->value), cols);
    say(out,
        conflict->kind == CONFLICT_OVERWRITE
            ? N_("{Who} overwrote a later call's {what}.")
            : N_("{Who} read {what}, which changed during its await."),
        .who = buf_text(&who), .what = buf_text(&what));
    buf_puts(out, _(" Press w."));
}

static void say_part(const struct trace *trace, const char *template, const struct buf *who,
                     const char *what, const struct event *event, struct buf *out)
{
    const struct frame *frame = trace_frame(trace, event->frame);
    say(out, template, .who = buf_text(who), .what = what, .line = frame->line,
        .file = name_of_file(trace, frame->source), .time = event->time);
}

void conflict_say_in_full(const struct trace *trace, const struct conflict *conflict,
                          struct buf *out)
{
    SCOPED struct buf own = { 0 };
    SCOPED struct buf other = { 0 };
    name_call(trace, conflict->call, FULL_NAME_COLS, &own);
    if (conflict->kind == CONFLICT_OVERWRITE) {
        name_call(trace, conflict->other_call, FULL_NAME_COLS, &other);
        say_part(
            trace,
            N_("Out of order: {who} was called before {what}, but got to line {line} after it, "
               "so the older call's value replaced the newer one's."),
            &own, buf_text(&other), conflict->write, out);
    } else {
        const struct event *then =
            state_of_slot(trace, conflict->slot, index_of_event(trace, conflict->read));
        name_writer(trace, conflict->other, FULL_NAME_COLS, &other);
        say_part(trace, N_("{Who} read it as {what} at line {line}, and then awaited. "), &own,
                 value_text(trace, then), conflict->read, out);
        say_part(trace, N_("Meanwhile, at {time}, {who} changed it to {what}."), &other,
                 value_text(trace, conflict->other), conflict->other, out);
        if (conflict->write)
            say_part(trace, N_(" After the await, line {line} replaces that with {what}."), &own,
                     value_text(trace, conflict->write), conflict->write, out);
    }
}
