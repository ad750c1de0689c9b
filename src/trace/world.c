#include "trace/world.h"
#include "trace/bounds.h"

enum {
    ORDER_MARGIN =
        64, /* a lane is almost in order of arrival, so only this many extra are sorted */
    SORTED_WAITING = 4096 /* timers wait in any order, so they are all sorted, up to this many */
};

size_t world_count(const struct trace *trace, enum group group, uint32_t event_index)
{
    size_t count = 0;
    for (enum lane lane = 0; lane < LANE_COUNT; lane++) {
        if (lane_groups[lane] == group)
            count += history_count(&trace->lanes[lane], event_index);
    }
    return count;
}

static bool stands_before(const struct trace *trace, uint32_t first, uint32_t second)
{
    const struct event *a = &trace->events.items[first];
    const struct event *b = &trace->events.items[second];
    if (!lane_is_queue(a->lane) && a->lane != b->lane)
        return a->lane < b->lane;
    if (lane_is_queue(a->lane) && a->number != b->number)
        return a->number < b->number;
    return a->value != b->value ? a->value < b->value : first < second;
}

static void insert_in_order(const struct trace *trace, struct listing *listing, size_t wanted,
                            uint32_t placed)
{
    size_t at = listing->count;
    while (at > 0 && stands_before(trace, placed, listing->placed[at - 1]))
        at--;
    if (at >= wanted)
        return;
    listing->count = MIN(listing->count + 1, wanted);
    memmove(&listing->placed[at + 1], &listing->placed[at],
            (listing->count - at - 1) * sizeof(placed));
    listing->placed[at] = placed;
}

static void merge_lane(const struct trace *trace, enum lane lane, uint32_t event_index,
                       size_t wanted, size_t margin, struct listing *out)
{
    uint32_t oldest[LISTING_ROOM + SORTED_WAITING];
    const bool in_order = lane == LANE_TICK || lane == LANE_MICROTASK ||
                          lane == LANE_WAIT_PROMISE || lane == LANE_WAIT_EVENT ||
                          lane == LANE_WAIT_GENERATOR;
    const size_t count =
        history_list(&trace->lanes[lane], event_index, oldest, in_order ? wanted : wanted + margin);
    for (size_t i = 0; i < count; i++)
        insert_in_order(trace, out, wanted, oldest[i]);
}

static void list_with_margin(const struct trace *trace, enum group group, uint32_t event_index,
                             size_t wanted, size_t margin, struct listing *out)
{
    out->total = world_count(trace, group, event_index);
    out->count = 0;
    for (enum lane lane = 0; out->total && lane < LANE_COUNT; lane++) {
        if (lane_groups[lane] == group)
            merge_lane(trace, lane, event_index, MIN(wanted, LISTING_ROOM), margin, out);
    }
}

void world_list_lane(const struct trace *trace, enum lane lane, uint32_t event_index, size_t wanted,
                     struct listing *out)
{
    out->total = history_count(&trace->lanes[lane], event_index);
    out->count = 0;
    if (out->total)
        merge_lane(trace, lane, event_index, MIN(wanted, LISTING_ROOM), ORDER_MARGIN, out);
}

void world_list(const struct trace *trace, enum group group, uint32_t event_index, size_t wanted,
                struct listing *out)
{
    list_with_margin(trace, group, event_index, wanted,
                     group == GROUP_WAITING ? SORTED_WAITING : ORDER_MARGIN, out);
}

void world_list_quickly(const struct trace *trace, enum group group, uint32_t event_index,
                        size_t wanted, struct listing *out)
{
    list_with_margin(trace, group, event_index, wanted, ORDER_MARGIN, out);
}

size_t world_seen(const struct trace *trace, enum event_kind kind, uint32_t event_index)
{
    return events_up_to(&trace->by_kind[kind], event_index);
}

const struct event *world_last(const struct trace *trace, enum event_kind kind,
                               uint32_t event_index)
{
    const size_t seen = world_seen(trace, kind, event_index);
    return seen ? trace_nth(trace, kind, seen - 1) : NULL;
}

size_t world_line_count(const struct trace *trace, uint32_t event_index)
{
    return vec_count_up_to(&trace->lines, struct console_line, event, event_index);
}

static void add_line(const struct trace *trace, size_t line, uint32_t event_index, size_t most,
                     struct buf *out)
{
    const struct console_line *start = &trace->lines.items[line];
    const size_t seen = world_seen(trace, EVENT_OUTPUT, event_index);
    size_t offset = start->offset;
    for (size_t i = world_seen(trace, EVENT_OUTPUT, start->event) - 1; i < seen; i++) {
        const struct event *output = trace_nth(trace, EVENT_OUTPUT, i);
        if (output->number != trace->events.items[start->event].number)
            return;
        const uint32_t id = output->text;
        const char *text = trace_text(trace, id) + offset;
        const size_t bytes = MIN(trace_text_bytes(trace, id) - offset, most);
        const char *end = memchr(text, '\n', bytes);
        buf_add(out, text, end ? (size_t)(end - text) : bytes);
        most -= bytes;
        if (end || !most)
            return;
        offset = 0;
    }
}

void world_line(const struct trace *trace, size_t line, uint32_t event_index, struct buf *out)
{
    add_line(trace, line, event_index, SIZE_MAX, out);
}

void world_line_head(const struct trace *trace, size_t line, uint32_t event_index, struct buf *out)
{
    const size_t shown_bytes = 16384;
    add_line(trace, line, event_index, shown_bytes, out);
}

size_t world_step_showing(const struct trace *trace, uint32_t event_index)
{
    return event_index ? vec_count_up_to(&trace->steps, struct step, event, event_index - 1) : 0;
}

size_t world_running(const struct trace *trace, uint32_t event_index)
{
    const size_t steps = vec_count_up_to(&trace->steps, struct step, event, event_index);
    const size_t callback = steps ? trace->steps.items[steps - 1].callback : 0;
    return callback && trace_callback(trace, callback)->end >= steps ? callback : 0;
}

uint32_t world_running_label(const struct trace *trace, uint32_t event_index)
{
    return trace_label_id(trace, world_running(trace, event_index));
}

const struct stay *world_stay(const struct trace *trace, uint32_t placed)
{
    return history_stay(&trace->lanes[trace->events.items[placed].lane], placed);
}

uint32_t world_first_placed(const struct trace *trace, uint32_t placed)
{
    return world_stay(trace, placed)->origin;
}

nanos world_ready_time(const struct trace *trace, uint32_t placed)
{
    const struct event *event = &trace->events.items[placed];
    nanos ready = event->time;
    while (lane_is_queue(event->lane)) {
        placed = world_stay(trace, placed)->previous;
        if (!placed)
            break;
        event = &trace->events.items[placed];
        ready =
            MIN(ready, lane_is_queue(event->lane) ? event->time : MAX(event->value, event->time));
    }
    return ready;
}

/* Whether a press goes on past the end of a callback, as the next is in the same stretch. */
static bool is_mid_stretch(const struct trace *trace, size_t callback)
{
    return callback < trace->callbacks.count && trace_callback(trace, callback + 1)->stretch > 1;
}

bool world_rests_at(const struct trace *trace, size_t step)
{
    const enum event_kind kind = trace_step_event(trace, step)->kind;
    return kind == EVENT_START || kind == EVENT_FINISH ||
           (kind == EVENT_END && !is_mid_stretch(trace, trace->steps.items[step].callback));
}

uint32_t world_stretch_at(const struct trace *trace, size_t step)
{
    if (trace_step_event(trace, step)->kind != EVENT_END || !world_rests_at(trace, step))
        return 0;
    const uint32_t stretch = trace_callback(trace, trace->steps.items[step].callback)->stretch;
    return stretch > 1 ? stretch : 0;
}

static bool has_ended(const struct trace *trace, size_t callback)
{
    return callback <= trace->callbacks.count &&
           trace_callback(trace, callback)->end != STILL_THERE;
}

size_t world_previous_rest(const struct trace *trace, size_t step)
{
    size_t callback = trace->steps.items[step].callback;
    if (callback && trace_callback(trace, callback)->end >= step)
        callback--;
    if (is_mid_stretch(trace, callback))
        callback -= trace_callback(trace, callback)->stretch;
    return callback ? trace_callback(trace, callback)->end : 0;
}

bool world_next_rest(const struct trace *trace, size_t step, size_t *rest)
{
    size_t callback = trace->steps.items[step].callback;
    if (!callback || trace_callback(trace, callback)->end <= step)
        callback++;
    while (is_mid_stretch(trace, callback))
        callback++;
    if (has_ended(trace, callback)) {
        *rest = trace_callback(trace, callback)->end;
        return !trace_callback(trace, callback)->stretch || trace->finished ||
               has_ended(trace, callback + 1) || vec_last(&trace->steps)->statement;
    }
    *rest = trace->steps.count - 1;
    return trace->finished && *rest > step;
}

uint32_t world_new_after(const struct trace *trace, size_t step)
{
    if (step == 0)
        return trace->steps.items[0].event;
    if (world_rests_at(trace, step))
        return trace->steps.items[world_previous_rest(trace, step)].event;
    const struct step *own = &trace->steps.items[step];
    const bool has_returned = trace_step_event(trace, step)->kind == EVENT_END;
    return trace->steps.items[has_returned ? trace_callback(trace, own->callback)->begin : step - 1]
        .event;
}

const struct event *world_next_begin(const struct trace *trace, size_t step)
{
    const size_t next = trace->steps.items[step].callback + 1;
    return next <= trace->callbacks.count ? trace_callback_event(trace, next) : NULL;
}

uint32_t world_top_frame(const struct trace *trace, size_t step)
{
    uint32_t top = trace->steps.items[step].frame;
    if (trace_step_event(trace, step)->kind != EVENT_END)
        return top;
    for (uint32_t id = top; id; id = trace_frame(trace, id)->parent)
        top = trace_frame(trace, id)->source ? id : top;
    return top;
}

bool world_inside_callback(const struct trace *trace, size_t step)
{
    return trace_step_event(trace, step)->kind != EVENT_FINISH &&
           world_running(trace, trace->steps.items[step].event);
}

const struct event *world_race_ahead(const struct trace *trace, size_t step)
{
    const struct event *next = world_next_begin(trace, step);
    if (!next || step == 0 || world_inside_callback(trace, step))
        return NULL;
    /* One that was decided while the last callback ran shows its effect only now. */
    const size_t callback = trace->steps.items[step].callback;
    const uint32_t since =
        callback ? trace->steps.items[trace_callback(trace, callback)->begin].event : 0;
    const struct event *choice = world_last(trace, EVENT_CHOICE, index_of_event(trace, next));
    /* A thread that computes is seldom just about to send anything, so that is left to `orders`.
     * Nor does a message that came long ago decide anything now. */
    const bool is_likely = choice && (choice->rule != RULE_BUSY_RIVAL || choice->number) &&
                           (choice->rule != RULE_LATE_MESSAGE ||
                            next->time - choice->time <= 2 * SLOW_IO_MS * MILLISECOND);
    return is_likely && choice > &trace->events.items[since] ? choice : NULL;
}

bool world_was_answered(const struct trace *trace, uint32_t request, size_t callback)
{
    const uint32_t began = index_of_event(trace, trace_callback_event(trace, callback));
    vec_each (const struct request_log, log, &trace->requests) {
        if (log->name == request)
            return log->settled && log->settled < began;
    }
    return false;
}

bool world_is_runtime_tick(const struct trace *trace, uint32_t placed)
{
    const struct label *label = trace_label(trace, trace->events.items[placed].label);
    return label->work == WORK_TICK && label->internal && !label->package;
}

bool world_is_server(const struct trace *trace, const struct label *label)
{
    return label->work == WORK_HANDLE && str_equal(trace_text(trace, label->api), "server");
}

bool world_is_worker(const struct trace *trace, const struct label *label)
{
    return label->work == WORK_HANDLE && str_equal(trace_text(trace, label->api), "Worker");
}

nanos world_end_time(const struct trace *trace, size_t callback, size_t step)
{
    return trace_step_event(trace, MIN(trace_callback(trace, callback)->end, step))->time;
}

/* The last step at or before a time. */
static size_t step_at(const struct trace *trace, nanos time)
{
    size_t low = 0;
    for (size_t high = trace->steps.count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        *(trace_step_event(trace, middle)->time <= time ? &low : &high) = middle;
    }
    return low;
}

size_t world_halfway(const struct trace *trace, size_t callback, size_t step)
{
    const nanos began = trace_callback_event(trace, callback)->time;
    const size_t halfway =
        step_at(trace, began + (world_end_time(trace, callback, step) - began) / 2);
    const uint32_t statement = trace->steps.items[halfway].statement;
    return statement ? world_step_showing(trace, statement) : halfway;
}

uint32_t world_open_handle(const struct trace *trace, uint32_t event_index)
{
    struct listing listing;
    world_list_lane(trace, LANE_WAIT_EVENT, event_index, LISTING_ROOM, &listing);
    for (size_t i = 0; i < listing.count; i++) {
        const struct event *handle = &trace->events.items[listing.placed[i]];
        if (trace_label(trace, handle->label)->work == WORK_HANDLE && !handle->number)
            return listing.placed[i];
    }
    return 0;
}
