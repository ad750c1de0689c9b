/* The trace, held against a model that simply copies the whole world at every event. */
#include "check.h"
#include "trace/world.h"
#include "trace/writer.h"

#include <string.h>

enum {
    MOMENTS = 600,
    ENTRIES = 40,
    SEEDS = 10
};

/* Where each entry is, and since when. */
struct snapshot {
    enum lane lanes[ENTRIES + 1];
    uint32_t placed[ENTRIES + 1];
};

/* A pipe may break records anywhere, so this always does. */
static void feed_in_pieces(void *trace, const char *bytes, size_t count)
{
    uint64_t seed = count;
    while (count > 0) {
        const size_t piece = 1 + random_below(&seed, MIN(count, 60));
        trace_feed(trace, bytes, piece);
        bytes += piece;
        count -= piece;
    }
}

static struct writer writer_for(struct trace *trace)
{
    struct writer writer = { .detailed = true, .sink = feed_in_pieces, .sink_context = trace };
    writer_event(&writer, &(struct event){ .kind = EVENT_START });
    return writer;
}

static void finish(struct writer *writer)
{
    writer_flush(writer);
    writer_free(writer);
}

static struct event output(struct writer *writer, const char *text)
{
    return (struct event){ .kind = EVENT_OUTPUT,
                           .number = STREAM_OUT,
                           .text = writer_text(writer, text, strlen(text)) };
}

static void print(struct writer *writer, const char *text)
{
    const struct event event = output(writer, text);
    writer_event(writer, &event);
}

static void assert_line(const struct trace *trace, size_t line, uint32_t event_index,
                        const char *text)
{
    struct buf shown = { 0 };
    world_line(trace, line, event_index, &shown);
    assert_string_equal(buf_text(&shown), text);
    buf_free(&shown);
}

static struct event random_move(struct snapshot *world, uint32_t event_index, uint64_t *seed)
{
    static const enum lane lanes[] = { LANE_TICK, LANE_MICROTASK, LANE_POLL, LANE_CHECK,
                                       LANE_WAIT_TIMER };
    const uint32_t entry = 1 + random_below(seed, ENTRIES);
    const bool leaves = world->lanes[entry] && random_below(seed, 2);
    world->lanes[entry] = leaves ? LANE_NONE : lanes[random_below(seed, COUNT_OF(lanes))];
    world->placed[entry] = event_index;
    return (struct event){ .kind = leaves ? EVENT_REMOVE : EVENT_PLACE,
                           .entry = entry,
                           .lane = (uint8_t)world->lanes[entry],
                           .value = event_index };
}

static void assert_group(const struct trace *trace, const struct snapshot *world, enum group group,
                         uint32_t event_index)
{
    struct listing listing;
    world_list(trace, group, event_index, ENTRIES, &listing);
    size_t members = 0;
    for (uint32_t entry = 1; entry <= ENTRIES; entry++)
        members += world->lanes[entry] && lane_groups[world->lanes[entry]] == group;
    assert_int_equal(listing.total, members);
    assert_int_equal(listing.count, members);
    for (size_t i = 0; i < listing.count; i++) {
        const uint32_t entry = trace->events.items[listing.placed[i]].entry;
        assert_int_equal(listing.placed[i], world->placed[entry]);
        assert_int_equal(lane_groups[world->lanes[entry]], group);
        assert_true(i == 0 || listing.placed[i - 1] < listing.placed[i]);
    }
}

static void assert_random_run(uint64_t seed)
{
    struct snapshot *worlds = mem_alloc(MOMENTS * sizeof(*worlds));
    struct trace trace = { 0 };
    struct writer writer = writer_for(&trace);
    for (uint32_t event_index = 1; event_index < MOMENTS; event_index++) {
        worlds[event_index] = worlds[event_index - 1];
        const struct event move = random_move(&worlds[event_index], event_index, &seed);
        writer_event(&writer, &move);
    }
    finish(&writer);
    for (uint32_t event_index = 0; event_index < MOMENTS; event_index++) {
        for (enum group group = 0; group < GROUP_COUNT; group++)
            assert_group(&trace, &worlds[event_index], group, event_index);
    }
    trace_free(&trace);
    free(worlds);
}

/* `left` says when the stay that began at each event ended; 0 where none began. */
static void assert_history_at(const struct history *history, const uint32_t *left,
                              uint32_t event_index)
{
    uint32_t oldest[8];
    const size_t listed = history_list(history, event_index, oldest, COUNT_OF(oldest));
    size_t present = 0;
    for (uint32_t entered = 1; entered <= event_index; entered++) {
        if (left[entered] > event_index && present++ < listed)
            assert_int_equal(oldest[present - 1], entered);
    }
    assert_int_equal(history_count(history, event_index), present);
    assert_int_equal(listed, MIN(present, COUNT_OF(oldest)));
}

static void assert_random_history(uint64_t seed)
{
    struct history history = { 0 };
    uint32_t left[MOMENTS] = { 0 };
    for (uint32_t event_index = 1; event_index < MOMENTS; event_index++) {
        const uint32_t earlier = random_below(&seed, event_index);
        if (left[earlier] == STILL_THERE) {
            history_leave(&history, earlier, event_index);
            left[earlier] = event_index;
        } else {
            history_enter(&history, event_index, 0, 0);
            left[event_index] = STILL_THERE;
        }
        assert_history_at(&history, left, event_index);
        assert_history_at(&history, left, earlier);
    }
    history_free(&history);
}

static void a_history_lists_the_oldest_entries_of_any_event_while_it_grows(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= SEEDS; seed++)
        assert_random_history(seed);
}

static void every_queue_at_every_event_matches_the_model(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= SEEDS; seed++)
        assert_random_run(seed);
}

static void a_console_line_shows_only_what_had_been_written(void **state)
{
    (void)state;
    struct trace trace = { 0 };
    struct writer writer = writer_for(&trace);
    print(&writer, "one\ntw");
    print(&writer, "o\n");
    finish(&writer);
    assert_int_equal(world_line_count(&trace, 0), 0);
    assert_int_equal(world_line_count(&trace, 2), 2);
    assert_line(&trace, 0, 1, "one");
    assert_line(&trace, 1, 1, "tw");
    assert_line(&trace, 1, 2, "two");
    trace_free(&trace);
}

static void a_late_event_goes_ahead_of_those_that_are_held(void **state)
{
    (void)state;
    struct trace trace = { 0 };
    struct writer writer = writer_for(&trace);
    writer_hold(&writer);
    print(&writer, "held\n");
    writer_flush(&writer);
    assert_int_equal(trace.events.count, 1);
    writer_late_event(&writer, output(&writer, "late\n"));
    writer_resume(&writer);
    finish(&writer);
    assert_line(&trace, 0, 2, "late");
    assert_line(&trace, 1, 2, "held");
    trace_free(&trace);
}

static void equal_names_share_an_id(void **state)
{
    (void)state;
    struct trace trace = { 0 };
    struct writer writer = writer_for(&trace);
    const uint32_t id = writer_name(&writer, "tick");
    assert_int_not_equal(writer_name(&writer, "tock"), id);
    assert_int_equal(writer_name(&writer, "tick"), id);
    finish(&writer);
    assert_string_equal(trace_text(&trace, id), "tick");
    trace_free(&trace);
}

static void a_trace_cut_in_mid_record_still_finishes(void **state)
{
    (void)state;
    struct trace trace = { 0 };
    struct writer writer = writer_for(&trace);
    finish(&writer);
    trace_feed(&trace, "\0\0\0", 3);
    assert_null(trace_finish(&trace));
    trace_cut(&trace, RULE_CRASHED);
    assert_int_equal(trace_finish(&trace)->rule, RULE_CRASHED);
    trace_free(&trace);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_history_lists_the_oldest_entries_of_any_event_while_it_grows),
        cmocka_unit_test(every_queue_at_every_event_matches_the_model),
        cmocka_unit_test(a_console_line_shows_only_what_had_been_written),
        cmocka_unit_test(a_late_event_goes_ahead_of_those_that_are_held),
        cmocka_unit_test(equal_names_share_an_id),
        cmocka_unit_test(a_trace_cut_in_mid_record_still_finishes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
