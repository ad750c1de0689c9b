#include "explain/clashes.h"

#include "base/text.h"
#include "explain/names.h"
#include "explain/words.h"

enum {
    READS_LOOKED_AT = 32
};

/* The moments of one callback. */
struct stretch {
    uint32_t begin;
    uint32_t end;
};

static bool is_inside(const struct trace *trace, uint32_t scope, uint32_t call)
{
    while (scope && scope != call)
        scope = container_of(trace, scope)->parent;
    return scope != 0;
}

static bool works_for(const struct trace *trace, uint32_t scope, uint32_t call, uint32_t moment)
{
    for (; scope; scope = container_of(trace, scope)->parent) {
        const struct chain chain = state_chain(trace, scope, moment);
        for (size_t i = 0; i < chain.count; i++) {
            if (chain.containers[i] == call)
                return true;
        }
    }
    return false;
}

/* What a call has awaited is meant to change things for it. */
static bool is_on_behalf_of(const struct trace *trace, const struct event *change, uint32_t call)
{
    const uint32_t moment = moment_of(trace, change);
    for (uint32_t id = change->frame; id; id = trace_frame(trace, id)->parent) {
        if (works_for(trace, trace_frame(trace, id)->scope, call, moment))
            return true;
    }
    return works_for(trace, state_scope_of(trace, change), call, moment);
}

/* The first write by which a callback replaces a slot's value, or NULL. */
static const struct event *replacement_in(const struct trace *trace, uint32_t slot,
                                          struct stretch stretch)
{
    const struct moments *changes = &trace_slot(trace, slot)->changes;
    for (size_t i = state_changes(trace, slot, stretch.begin);
         i < changes->count && changes->items[i] <= stretch.end; i++) {
        if (trace->events.items[changes->items[i]].change == CHANGE_SET)
            return &trace->events.items[changes->items[i]];
    }
    return NULL;
}

/* The change that has made a read stale during an await, or NULL. */
static const struct event *spoiler_of(const struct trace *trace, const struct event *read,
                                      uint32_t awaited, struct stretch rest)
{
    const uint32_t slot = (uint32_t)read->value;
    /* Whoever holds an object sees what is put into it, but replacing it throws that away. */
    const bool contents_matter =
        read->news == CALL_READS_CONTENTS || replacement_in(trace, slot, rest);
    const struct moments *changes = &trace_slot(trace, slot)->changes;
    const struct event *then = state_of_slot(trace, slot, moment_of(trace, read));
    const struct event *spoiler = NULL;
    for (size_t i = state_changes(trace, slot, moment_of(trace, read));
         i < changes->count && changes->items[i] < rest.begin; i++) {
        const struct event *change = &trace->events.items[changes->items[i]];
        if (!contents_matter &&
            (change->change == CHANGE_INSIDE || change->change == CHANGE_FILLED))
            continue;
        if (changes->items[i] < awaited || is_on_behalf_of(trace, change, read->number))
            return NULL;
        spoiler = change;
    }
    return spoiler && spoiler->text != (then ? then->text : 0) ? spoiler : NULL;
}

static bool is_read_again(const struct trace *trace, const struct moments *reads, size_t index,
                          uint32_t until)
{
    const struct event *events = trace->events.items;
    for (size_t i = index + 1; i < reads->count && reads->items[i] <= until; i++) {
        if (events[reads->items[i]].value == events[reads->items[index]].value)
            return true;
    }
    return false;
}

static struct clash find_stale_read(const struct trace *trace, size_t callback, uint32_t slot,
                                    struct stretch stretch)
{
    const uint32_t call = state_resumed_by(trace, trace_callback_event(trace, callback)->label);
    const uint32_t placed = trace_callback(trace, callback)->placed;
    const struct moments *reads = &trace_container(trace, call)->reads;
    const size_t before = moments_by(reads, stretch.begin);
    for (size_t i = before; placed && i > 0 && before - i < READS_LOOKED_AT; i--) {
        const struct event *read = &trace->events.items[reads->items[i - 1]];
        if ((slot && read->value != slot) || is_read_again(trace, reads, i - 1, stretch.end))
            continue;
        const struct event *spoiler =
            spoiler_of(trace, read, world_first_placed(trace, placed), stretch);
        if (spoiler)
            return (struct clash){
                .kind = CLASH_STALE_READ,
                .slot = spoiler->number,
                .call = call,
                .read = read,
                .other = spoiler,
                .write = replacement_in(trace, spoiler->number, stretch),
            };
    }
    return (struct clash){ 0 };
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
    const struct moments *changes = &trace_slot(trace, write->number)->changes;
    const uint32_t line = trace_frame(trace, write->frame)->line;
    const size_t earlier = state_changes(trace, write->number, moment_of(trace, write) - 1);
    for (size_t i = earlier; i > 0; i--) {
        const struct frame *frame =
            trace_frame(trace, trace->events.items[changes->items[i - 1]].frame);
        if (frame->line == line && is_inside(trace, frame->scope, call))
            return true;
    }
    return false;
}

/* A call that has looked at a value since its await knows what it replaces. */
static bool has_just_read(const struct trace *trace, const struct event *write, uint32_t begin)
{
    const uint32_t call = trace_call_of(trace, trace_frame(trace, write->frame)->scope);
    const struct moments *reads = &trace_container(trace, call)->reads;
    for (size_t i = moments_by(reads, begin);
         i < reads->count && reads->items[i] < moment_of(trace, write); i++) {
        if (trace->events.items[reads->items[i]].value == write->number)
            return true;
    }
    return false;
}

/* Holders are numbered as they are made, so the lower is the earlier call. */
static struct clash overwrite_by(const struct trace *trace, const struct event *write,
                                 uint32_t begin)
{
    const struct event *last = state_of_slot(trace, write->number, moment_of(trace, write) - 1);
    while (last && last->change == CHANGE_INSIDE)
        last = state_of_slot(trace, write->number, moment_of(trace, last) - 1);
    if (!last || last->change != CHANGE_SET || last->text == write->text ||
        moment_of(trace, last) > begin)
        return (struct clash){ 0 };
    const struct frame *here = trace_frame(trace, write->frame);
    const struct frame *there = trace_frame(trace, last->frame);
    const uint32_t call = own_call(trace, here->scope, there->scope);
    const uint32_t other = own_call(trace, there->scope, here->scope);
    if (here->source != there->source || here->line != there->line || !call || call >= other ||
        has_written_before(trace, write, call) || has_just_read(trace, write, begin) ||
        is_on_behalf_of(trace, last, call))
        return (struct clash){ 0 };
    return (struct clash){
        .kind = CLASH_OVERWRITE,
        .slot = write->number,
        .call = call,
        .other_call = other,
        .other = last,
        .write = write,
    };
}

static struct clash find(const struct trace *trace, size_t callback, uint32_t slot, uint32_t moment)
{
    const struct callback *ran = trace_callback(trace, callback);
    const struct stretch stretch = {
        trace->steps.items[ran->begin].event,
        trace->steps.items[MIN(ran->end, trace->steps.count - 1)].event
    };
    if (!state_is_followed(trace, stretch.end))
        return (struct clash){ 0 };
    const struct moments *changes = &trace->by_kind[EVENT_VARIABLE];
    const size_t end = world_seen(trace, EVENT_VARIABLE, MIN(moment, stretch.end));
    for (size_t i = world_seen(trace, EVENT_VARIABLE, stretch.begin); i < end; i++) {
        const struct event *write = &trace->events.items[changes->items[i]];
        if (write->change != CHANGE_SET || (slot && write->number != slot))
            continue;
        const struct clash clash = overwrite_by(trace, write, stretch.begin);
        if (clash.kind)
            return clash;
    }
    /* Until its callback is all recorded, a call may yet read the value again. */
    const bool is_whole = ran->end != STILL_THERE || trace->finished;
    return is_whole ? find_stale_read(trace, callback, slot, stretch) : (struct clash){ 0 };
}

struct clash clash_in(const struct trace *trace, size_t callback, uint32_t moment)
{
    return callback > 1 ? find(trace, callback, 0, moment) : (struct clash){ 0 };
}

struct clash clash_first(const struct trace *trace, uint32_t slot, uint32_t moment)
{
    const uint32_t until = state_is_followed(trace, moment) ? moment : trace->values_end;
    const size_t step = MIN(world_step_showing(trace, until), trace->steps.count - 1);
    struct clash clash = { 0 };
    for (size_t callback = 2; !clash.kind && callback <= trace->steps.items[step].callback;
         callback++)
        clash = find(trace, callback, slot, moment);
    return clash;
}

void clash_say(const struct trace *trace, const struct clash *clash, int cols, struct buf *out)
{
    struct buf who = { 0 };
    struct buf what = { 0 };
    name_call(trace, clash->call, cols, &who);
    text_add_abridged(&what, trace_text(trace, (uint32_t)clash->other->value), cols);
    say(out,
        clash->kind == CLASH_OVERWRITE ? N_("{Who} overwrote a later call's {what}.")
                                       : N_("{Who} read {what}, which changed during its await."),
        (struct blanks){ .who = buf_text(&who), .what = buf_text(&what) });
    buf_puts(out, _(" Press w."));
    buf_free(&what);
    buf_free(&who);
}

static void say_part(const struct trace *trace, const char *template, const struct buf *who,
                     const char *what, const struct event *event, struct buf *out)
{
    const struct frame *frame = trace_frame(trace, event->frame);
    say(out, template,
        (struct blanks){ .who = buf_text(who),
                         .what = what,
                         .line = frame->line,
                         .file = name_of_file(trace, frame->source),
                         .time = event->time });
}

void clash_say_in_full(const struct trace *trace, const struct clash *clash, struct buf *out)
{
    struct buf own = { 0 };
    struct buf other = { 0 };
    name_call(trace, clash->call, FULL_NAME_COLS, &own);
    if (clash->kind == CLASH_OVERWRITE) {
        name_call(trace, clash->other_call, FULL_NAME_COLS, &other);
        say_part(
            trace,
            N_("Out of order: {who} was called before {what}, but got to line {line} after it, "
               "so the older call's value replaced the newer one's."),
            &own, buf_text(&other), clash->write, out);
    } else {
        const struct event *then = state_of_slot(trace, clash->slot, moment_of(trace, clash->read));
        name_writer(trace, clash->other, FULL_NAME_COLS, &other);
        say_part(trace, N_("{Who} read it as {what} at line {line}, and then awaited. "), &own,
                 value_text(trace, then), clash->read, out);
        say_part(trace, N_("Meanwhile, at {time}, {who} changed it to {what}."), &other,
                 value_text(trace, clash->other), clash->other, out);
        if (clash->write)
            say_part(trace, N_(" After the await, line {line} replaces that with {what}."), &own,
                     value_text(trace, clash->write), clash->write, out);
    }
    buf_free(&other);
    buf_free(&own);
}
