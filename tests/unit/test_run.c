/* A run has no state outside itself: two can be under way at once, and each frees what it took. */
#include "base/mem.h"
#include "check.h"
#include "host/run.h"
#include "trace/trace.h"

#include <string.h>

enum {
    STACK_BYTES = 1 << 20
};

struct sample {
    enum host_kind host;
    const char *text;
    uint64_t memory_mb; /* 0 for the usual limit */
};

struct recording {
    struct trace trace;
    enum run_ending ending;
    const struct sample *inner; /* is run whole, when this one has printed its first line */
    struct recording *inner_recording;
};

/* The long lines fill the writer's buffer, so that the sink is called in the middle of a run. */
static const struct sample in_node = {
    HOST_NODE, .text = "let n = 0;"
                       "const id = setInterval(async () => {"
                       "  await import('node:zlib').then(({ gzipSync }) => gzipSync('a'));"
                       "  console.log(String(Math.random()).repeat(4000), ++n, Date.now());"
                       "  if (n === 3) process.exit(5) }, 10)"
};
static const struct sample in_browser = {
    HOST_BROWSER, .text = "let n = 0;"
                          "Array.prototype.map = null;"
                          "requestAnimationFrame(function draw() {"
                          "  document.body.textContent = ++n;"
                          "  console.log(String(Math.random()).repeat(4000), n, Date.now());"
                          "  if (n < 3) requestAnimationFrame(draw) })"
};

static void record(const struct sample *sample, struct recording *recording);

static void take_bytes(void *context, const char *bytes, size_t count)
{
    struct recording *recording = context;
    const struct sample *inner = recording->inner;
    trace_feed(&recording->trace, bytes, count);
    if (inner && recording->trace.by_kind[EVENT_OUTPUT].count && !recording->trace.finished) {
        recording->inner = NULL;
        record(inner, recording->inner_recording);
    }
}

static void record(const struct sample *sample, struct recording *recording)
{
    struct program program;
    struct buf error = { 0 };
    assert_true(program_from_text(&program, "main.js", sample->text, strlen(sample->text), &error));
    struct scenario scenario = scenario_default();
    scenario.host = sample->host;
    if (sample->memory_mb)
        scenario.limits.memory_mb = sample->memory_mb;
    struct writer writer = { .detailed = true, .sink = take_bytes, .sink_context = recording };
    atomic_int ticks = 0;
    recording->ending =
        run_program(&(struct run_setup){ &program, &scenario, &writer, STACK_BYTES, &ticks, NULL });
    writer_free(&writer);
    program_free(&program);
}

static void assert_is_as_alone(const struct sample *sample, struct recording *recording)
{
    struct recording alone = { 0 };
    record(sample, &alone);
    const struct trace *trace = &recording->trace;
    assert_int_equal(trace->by_kind[EVENT_OUTPUT].count, 3);
    assert_int_equal(trace->events.count, alone.trace.events.count);
    assert_memory_equal(trace->events.items, alone.trace.events.items,
                        trace->events.count * sizeof(struct event));
    vec_each (const uint32_t, index, &trace->by_kind[EVENT_OUTPUT]) {
        const uint32_t text = trace->events.items[*index].text;
        assert_string_equal(trace_text(trace, text), trace_text(&alone.trace, text));
    }
    trace_free(&alone.trace);
    trace_free(&recording->trace);
}

static void a_run_within_another_changes_neither(void **state)
{
    (void)state;
    const struct sample *const samples[] = { &in_node, &in_browser };
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        for (size_t j = 0; j < COUNT_OF(samples); j++) {
            struct recording inner = { 0 };
            struct recording outer = { .inner = samples[j], .inner_recording = &inner };
            record(samples[i], &outer);
            assert_is_as_alone(samples[i], &outer);
            assert_is_as_alone(samples[j], &inner);
        }
    }
}

static void each_way_of_ending_returns_to_the_caller(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        enum rule rule;
        int status;
    } endings[] = {
        { "setTimeout(() => {})", RULE_DONE, 0 },
        { "try { process.exit(4) } finally { console.log('never') }", RULE_EXIT_CALLED, 4 },
        { "[1].forEach(() => { throw new Error('no') })", RULE_UNCAUGHT, 1 },
        { "let let let", RULE_SYNTAX_ERROR, STATUS_BAD_INPUT },
        { "while (true) {}", RULE_ENDLESS_LOOP, STATUS_STOPPED },
        { "require('child_process').exec('ls')", RULE_NOT_MODELLED, STATUS_STOPPED },
    };
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        struct recording recording = { 0 };
        record(&(struct sample){ HOST_NODE, .text = endings[i].text }, &recording);
        assert_int_equal(recording.ending, RUN_FINISHED);
        assert_int_equal(trace_finish(&recording.trace)->rule, endings[i].rule);
        assert_int_equal(trace_finish(&recording.trace)->value, endings[i].status);
        trace_free(&recording.trace);
    }
}

static void a_run_that_is_out_of_memory_leaves_the_other_alone(void **state)
{
    (void)state;
    const struct sample greedy = { HOST_NODE, "new ArrayBuffer(1e9)", .memory_mb = 16 };
    struct recording inner = { 0 };
    struct recording outer = { .inner = &greedy, .inner_recording = &inner };
    record(&in_node, &outer);
    assert_int_equal(inner.ending, RUN_OUT_OF_MEMORY);
    assert_int_equal(outer.ending, RUN_FINISHED);
    assert_is_as_alone(&in_node, &outer);
    trace_free(&inner.trace);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_within_another_changes_neither),
        cmocka_unit_test(each_way_of_ending_returns_to_the_caller),
        cmocka_unit_test(a_run_that_is_out_of_memory_leaves_the_other_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
