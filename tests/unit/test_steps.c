/* What is lit and what is said, step by step; and what callbacks are called. */
#include "base/text.h"
#include "check.h"
#include "screen_rig.h"

#include <string.h>

struct expected {
    const char *lit;
    const char *said;
};

static struct screen *program(const char *text, enum host_kind host)
{
    return screen_of_text("program.js", text, host, 100, 30);
}

/* Goes through the script's steps, from the first statement on. Frees the screen. */
static void assert_steps(struct screen *screen, const struct expected *steps, size_t count)
{
    press(screen, PRESS_DOWN);
    for (size_t i = 0; i < count; i++) {
        press(screen, PRESS_DOWN);
        assert_shows(typed(screen, ""), steps[i].said);
        assert_lit(screen, steps[i].lit);
    }
    screen_free(screen);
}

static void each_then_is_a_step(void **state)
{
    (void)state;
    static const struct expected steps[] = {
        { "Promise.resolve()", "Next: line 1" },
        { ".then(() => 1)", "() => 1 is queued at once, as its promise has settled." },
        { ".catch(() => 2)", "() => 2 waits, as its promise is still pending." },
        { ".finally(() => {", "() => 3 waits" },
        { "Promise.resolve().then(() => 1).catch(() => 2).finally(() => {",
          "The script queued () => 1 as a microtask and left 2 callbacks waiting." },
    };
    assert_steps(program("Promise.resolve()\n  .then(() => 1)\n  .catch(() => 2).finally(() => {\n"
                         "    return 3\n  })\n",
                         HOST_NODE),
                 steps, COUNT_OF(steps));
}

static void an_await_and_a_return_are_steps(void **state)
{
    (void)state;
    static const struct expected steps[] = {
        { "main();", "Next: line 4 · main();" },
        { "const n = await half(4);", "Line 4 made a call, so main() goes on the stack." },
        { "return Math.abs(n / 2);", "half(4) goes on the stack" },
        { "return Math.abs(n / 2);", "Next: half(4) returns, and leaves the stack." },
        { "await half(4)", "Next: await pauses main()" },
        { "debugger;", "await queued the rest of main(), and went back to the caller." },
    };
    assert_steps(program("function half(n) {\n  return Math.abs(n / 2); }\n"
                         "async function main() { const n = await half(4); }\n"
                         "main(); debugger;\n",
                         HOST_NODE),
                 steps, COUNT_OF(steps));
}

static void a_branch_is_lit_only_when_it_runs(void **state)
{
    (void)state;
    static const struct expected steps[] = {
        { "if (false)", "Next: line 1 · if (false)" },
        { "if (true) {", "The script goes on at line 2." },
        { "let b;", "The script goes on at line 2." },
    };
    assert_steps(program("if (false) a();\nif (true) { let b; }\n", HOST_NODE), steps,
                 COUNT_OF(steps));
}

static void a_return_is_told_only_when_the_function_does_leave(void **state)
{
    (void)state;
    static const char *const bodies[] = {
        "return await 1",
        "return null.member",
        "try { return String(1) } finally { String(2) }",
        "try { return } finally { String(2) }",
    };
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        char *text = str_format("async function f() { %s }\nf().catch(String)\n", bodies[i]);
        struct screen *screen = program(text, HOST_NODE);
        while (press(screen, PRESS_DOWN) &&
               !world_rests_at(&typed(screen, "")->player.playback.trace, screen->player.step))
            assert_false(shows(screen, "f() returns"));
        screen_free(screen);
        free(text);
    }
}

static int stops_at(const char *text, const char *breakpoint)
{
    struct screen *screen = typed(program(text, HOST_NODE), breakpoint);
    int stops = 0;
    while (press(screen, '\n') && player_callback(&screen->player) != SIZE_MAX)
        stops++;
    screen_free(screen);
    return stops;
}

static void a_breakpoint_stops_once_for_each_visit(void **state)
{
    (void)state;
    const char *calls = "function id(x) {\n  return x\n}\nfunction via() {\n  return id(0)\n}\n"
                        "void [1, 2, 3].map(id)\nvia()\n";
    assert_int_equal(stops_at(calls, "b2\n"), 4);
    assert_int_equal(stops_at(calls, "b5\n"), 1);
    assert_int_equal(
        stops_at("let s = 0\nfor (let y = 2020; y < 2023; y++) {\n  s += y\n}\n", "b3\n"), 3);
}

static void a_busy_loop_is_one_step(void **state)
{
    (void)state;
    static const char *const loops[] = {
        "while (Date.now() < end);",
        "for (let i = 0; i < 5e7; i++) {}",
        "do {} while (Date.now() < end);",
    };
    for (size_t i = 0; i < COUNT_OF(loops); i++) {
        char *text = str_format("let end = Date.now() + 50;\n%s\nend++;\n", loops[i]);
        const struct expected steps[] = {
            { "let end = Date.now() + 50;", "Next: line 1" },
            { loops[i], "Next: the loop at line 2. No callback can run until it ends." },
            { "end++;", "The loop at line 2 blocked for 50 ms: nothing else could run." },
        };
        assert_steps(program(text, HOST_BROWSER), steps, COUNT_OF(steps));
        free(text);
    }
}

static void nothing_is_said_to_wait_when_nothing_is_queued(void **state)
{
    (void)state;
    struct screen *screen = screen_of_lesson("call-stack", 80, 24);
    while (press(screen, PRESS_DOWN))
        assert_false(shows(typed(screen, ""), "must wait"));
    screen_free(screen);
}

static void a_callback_is_called_by_its_code(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        { "function named() {}", "named()" },
        { "() => { console.log(1); }", "() => log(1)" },
        { "(a) => { /* no */ return a }", "(a) => a" },
        { "function () {\n  let a = 1 // one\n  a++\n}", "function () { let a = 1; a++ }" },
        { "async () => { f(); g() }", "async () => { f(); g() }" },
        { "() => ['a  b', console.error]", "() => ['a b', error]" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *text = str_format("queueMicrotask(%s)\n", cases[i][0]);
        char *sentence = str_format("Next: %s, the oldest", cases[i][1]);
        struct screen *screen = typed(program(text, HOST_NODE), " ");
        assert_shows(screen, sentence);
        assert_true(find_in_pane(screen, PANE_MICROTASKS, cases[i][1]).rows);
        press(screen, PRESS_DOWN);
        press(screen, PRESS_DOWN);
        assert_true(find_in_pane(typed(screen, ""), PANE_STACK, cases[i][1]).rows);
        screen_free(screen);
        free(sentence);
        free(text);
    }
}

static void a_listener_has_its_element_and_is_not_in_two_places(void **state)
{
    (void)state;
    struct screen *screen = typed(screen_of_lesson("two-buttons", 80, 24), " ");
    assert_true(find_in_pane(screen, PANE_WAITING, "onClickA() on #a").rows);
    screen_free(screen);
    screen = typed(screen_of_lesson("mutation-observer", 80, 24), " ");
    assert_true(find_in_pane(screen, PANE_MICROTASKS, "onChanges()").rows);
    assert_false(find_in_pane(screen, PANE_WAITING, "onChanges()").rows);
    assert_true(find_in_pane(screen, PANE_WAITING, "(still listening)").rows);
    screen_free(screen);
}

static void the_runtime_s_work_names_the_function_that_it_calls(void **state)
{
    (void)state;
    struct screen *screen = program("const server = require('net').createServer();\n"
                                    "server.listen(0, function ready() { server.close(); });\n",
                                    HOST_NODE);
    assert_shows(typed(screen, "  "), "called ready()");
    assert_lit(screen, "server.close();");
    screen_free(screen);
}

static void a_known_difference_is_told_beside_what_happened(void **state)
{
    (void)state;
    struct screen *screen =
        typed(screen_of_text("program.js", "setTimeout(() => {}, process.env.DELAY)\n", HOST_NODE,
                             80, 24),
              " ");
    assert_shows(screen, "The script");
    assert_shows(screen, "Known difference: process.env starts empty");
    screen_free(screen);
}

static void callbacks_that_are_alike_have_numbers_and_long_names_keep_their_ends(void **state)
{
    (void)state;
    struct screen *screen = screen_of_text(
        "program.js",
        "function takeTheOrderOfTheNextCustomerInLineForTea() {}\n"
        "const same = () => {};\n"
        "[same, same, takeTheOrderOfTheNextCustomerInLineForTea].forEach((f) => queueMicrotask(f));\n",
        HOST_NODE, 80, 24);
    assert_shows(typed(screen, " "), "Next: same() #1,");
    assert_true(find_in_pane(screen, PANE_MICROTASKS, "#2 :2").rows);
    assert_true(find_in_pane(screen, PANE_MICROTASKS, "ForTea()").rows);
    screen_free(screen);
}

static void only_the_first_listener_of_a_task_comes_from_its_queue(void **state)
{
    (void)state;
    struct screen *screen = screen_of_lesson("real-click", 100, 30);
    int from_queue = 0;
    while (press(screen, ' '))
        from_queue += shows(typed(screen, ""), "from Macrotasks");
    assert_int_equal(from_queue, 1);
    screen_free(screen);
}

static void poll_says_why_it_stops_after_1000_messages(void **state)
{
    (void)state;
    struct screen *screen =
        program("const { port1, port2 } = new MessageChannel();\n"
                "let n = 0;\n"
                "port1.on('message', () => ++n < 1001 ? port2.postMessage(0) : port1.close());\n"
                "port2.postMessage(0);\n",
                HOST_NODE);
    player_go_to_callback(&screen->player, 1001, false);
    player_settle(&screen->player);
    assert_shows(typed(screen, ""), "Poll stops after 1,000 messages");
    press(screen, PRESS_DOWN);
    assert_shows(typed(screen, ""), "so the next poll runs it");
    screen_free(screen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_then_is_a_step),
        cmocka_unit_test(an_await_and_a_return_are_steps),
        cmocka_unit_test(a_branch_is_lit_only_when_it_runs),
        cmocka_unit_test(a_return_is_told_only_when_the_function_does_leave),
        cmocka_unit_test(a_breakpoint_stops_once_for_each_visit),
        cmocka_unit_test(a_busy_loop_is_one_step),
        cmocka_unit_test(nothing_is_said_to_wait_when_nothing_is_queued),
        cmocka_unit_test(a_callback_is_called_by_its_code),
        cmocka_unit_test(a_listener_has_its_element_and_is_not_in_two_places),
        cmocka_unit_test(the_runtime_s_work_names_the_function_that_it_calls),
        cmocka_unit_test(a_known_difference_is_told_beside_what_happened),
        cmocka_unit_test(callbacks_that_are_alike_have_numbers_and_long_names_keep_their_ends),
        cmocka_unit_test(only_the_first_listener_of_a_task_comes_from_its_queue),
        cmocka_unit_test(poll_says_why_it_stops_after_1000_messages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
