/* Values and calls on the screen: the panes, the sentences, what w answers, and getting about. */
#include "base/text.h"
#include "check.h"
#include "screen_rig.h"

static struct screen *program(const char *text)
{
    return screen_of_text("program.js", text, HOST_NODE, 80, 24);
}

static struct screen *at_end(struct screen *screen)
{
    press(screen, PRESS_END);
    return typed(screen, "");
}

static bool pane_shows(const struct screen *screen, enum pane pane, const char *wanted)
{
    return find_in_pane(screen, pane, wanted).rows > 0;
}

static void var_and_let_differ_at_a_glance(void **state)
{
    (void)state;
    struct screen *screen =
        program("for (var i = 0; i < 3; i++) setTimeout(() => console.log(i), 10)\n"
                "for (let j = 0; j < 3; j++) setTimeout(() => console.log(j), 10)\n");
    assert_golden(typed(screen, " "), "var-and-let.txt");
}

static void a_loop_s_let_is_not_called_top_level(void **state)
{
    (void)state;
    struct screen *screen = screen_of_text(
        "program.js", "var i = 5\nfor (let j = 0; j < 1; j++) debugger\n", HOST_NODE, 140, 40);
    typed(screen, "\n");
    assert_int_equal(find_in_pane(screen, PANE_VARIABLES, "block").y,
                     find_in_pane(screen, PANE_VARIABLES, "j ").y);
    assert_int_equal(find_in_pane(screen, PANE_VARIABLES, "top level").y,
                     find_in_pane(screen, PANE_VARIABLES, "i ").y);
    screen_free(screen);
}

static void a_change_is_marked_and_told(void **state)
{
    (void)state;
    struct screen *screen =
        program("let left = 2\nsetTimeout(() => {\n  left--\n  let later = 1\n})\n");
    assert_shows(typed(screen, "b4\n\nv"), "Line 3 set left to 1.");
    assert_true(pane_shows(screen, PANE_VARIABLES, "2 → 1"));
    assert_true(pane_shows(screen, PANE_VARIABLES, "later not yet initial"));
    assert_shows(typed(screen, "v "), "set left to 1.");
    screen_free(screen);
}

static void an_event_handler_is_no_variable(void **state)
{
    (void)state;
    struct screen *screen = screen_of_text(
        "program.js", "onmessage = () => {}\ntotal = 1\ndebugger\n", HOST_BROWSER, 140, 40);
    typed(screen, "\n");
    assert_true(pane_shows(screen, PANE_VARIABLES, "total 1"));
    assert_false(pane_shows(screen, PANE_VARIABLES, "onmessage"));
    screen_free(screen);
}

static void a_selected_frame_or_entry_shows_its_own_variables(void **state)
{
    (void)state;
    struct screen *screen = screen_of_text(
        "program.js",
        "function count(n) {\n  if (n) count(n - 1)\n  else debugger\n  setTimeout(() => n, 5)\n}\n"
        "count(2)\n",
        HOST_NODE, 140, 40);
    assert_shows(typed(screen, "\n"), "Variables · count(0)");
    while (screen->player.view.focus != PANE_STACK)
        press(screen, '\t');
    assert_shows(typed(screen, "jj"), "Variables · count(2)");
    assert_shows(typed(screen, "v"), "› Variables · count(2)");
    typed(screen, "v ");
    while (screen->player.view.focus != PANE_WAITING)
        press(screen, '\t');
    assert_shows(typed(screen, "j"), "Variables · count(1)");
    screen_free(screen);
}

static void an_object_opens_and_a_member_has_its_writes(void **state)
{
    (void)state;
    struct screen *screen =
        at_end(program("const a = { b: [1] }\nsetTimeout(() => (a.b[0] = 2), 5)\n"));
    assert_false(pane_shows(typed(screen, "v"), PANE_VARIABLES, "▸ b"));
    assert_true(pane_shows(typed(screen, "\n"), PANE_VARIABLES, "▸ b"));
    assert_shows(typed(screen, "j\njw"), "Why is a.b[0] 2?");
    assert_shows(typed(screen, "\n"), "node · 5 ms");
    screen_free(screen);
}

static void a_stale_reply_is_pointed_out_and_traced(void **state)
{
    (void)state;
    struct screen *screen = at_end(screen_new("stale.js", HOST_NODE, 80, 24));
    assert_shows(screen, "open(1, 80) overwrote a later call's page.title. Press w.");
    assert_golden(typed(screen, "w"), "writes.txt");
}

static void a_lost_update_is_pointed_out(void **state)
{
    (void)state;
    struct screen *screen = at_end(program("let total = 0\nasync function add(n) {\n"
                                           "  total += await n\n}\nadd(1)\nadd(2)\n"));
    assert_shows(screen, "add(2) read total, which changed during its await.");
    assert_shows(typed(screen, "w"), "add(2) read it as 0 at line 3");
    screen_free(screen);
}

static void replacing_a_list_that_was_filled_meanwhile_is_pointed_out(void **state)
{
    (void)state;
    struct screen *screen = at_end(program(
        "let batch = ['a']\nasync function flush() {\n  const body = batch.join()\n  await body\n"
        "  batch = []\n}\nflush()\nbatch.push('b')\n"));
    assert_shows(screen, "flush() read batch, which changed during its await.");
    assert_shows(typed(screen, "w"), "After the await, line 5 replaces that");
    screen_free(screen);
}

static void without_a_top_level_the_end_shows_the_last_call(void **state)
{
    (void)state;
    struct screen *screen =
        at_end(program("async function main() {\n  const kept = await 7\n}\nmain()\n"));
    assert_true(pane_shows(typed(screen, "wv"), PANE_VARIABLES, "kept 7"));
    screen_free(screen);
}

static void a_write_and_a_call_row_stand_under_the_direct_caller(void **state)
{
    (void)state;
    struct screen *screen = at_end(program(
        "let free = 2\nasync function take() { free-- }\nasync function use(id) { await take() }\n"
        "async function main() { await use(7) }\nmain()\n"));
    assert_shows(typed(screen, "vw"), "use(7) › take() :2");
    assert_shows(typed(screen, "l"), "    take()");
    screen_free(screen);
}

static void what_is_meant_to_change_is_no_conflict(void **state)
{
    (void)state;
    static const char *const programs[] = {
        /* The call that is awaited makes the change. */
        "let n = 0\nasync function bump() { await 0; n++ }\n"
        "async function main() { const was = n; await bump() }\nmain()\n",
        /* It is read again after the await. */
        "let ready = false\nsetTimeout(() => (ready = true), 5)\nasync function poll() {\n"
        "  for (;;) {\n    if (ready) return\n    await new Promise((r) => setTimeout(r, 3))\n  }\n}\n"
        "poll()\n",
        /* It holds the list, and so sees what is put into it. */
        "let all = []\nasync function f() { const mine = all; await 0; return mine }\nf()\nall.push(1)\n",
        /* It is only printed, or is not read at all. */
        "let n = 0\nasync function f() { console.log(n); await 0 }\nf()\nn++\n",
        "let n = 0, log\nasync function f() { log?.(n); await 0 }\nf()\nn++\n",
        "let n = 0\nasync function f() { [n] = [0]; await 0 }\nf()\nn++\n",
        /* The older call looks before it writes. */
        "let best = 0\nasync function f(v, ms) {\n  await new Promise((r) => setTimeout(r, ms))\n"
        "  if (v > best) best = v\n}\nf(9, 10)\nf(3, 5)\n",
        /* Each update is over before its await. */
        "let n = 0\nasync function f() { n++; await 0; n-- }\nf()\nf()\n",
    };
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        struct screen *screen = at_end(program(programs[i]));
        assert_shows(screen, "That is the end.");
        screen_free(screen);
    }
}

static void waiting_shows_chains_and_a_resumed_call_its_awaiter(void **state)
{
    (void)state;
    struct screen *screen = screen_new("stale.js", HOST_NODE, 140, 40);
    assert_shows(typed(screen, " "), "open(1, 80) › load(1, 80) › sleep(80)");
    assert_false(pane_shows(screen, PANE_WAITING, "rest of"));
    assert_shows(typed(screen, "f"), "awaited by open(1, 80)");
    assert_shows(typed(screen, " "), "rest of open(1, 80) ← 'story 1'");
    screen_free(screen);
}

static void lanes_tell_serial_awaits_from_parallel_ones(void **state)
{
    (void)state;
    struct screen *screen =
        at_end(program("const get = (id) => new Promise((done) => setTimeout(done, 100, id))\n"
                       "async function main() {\n  await get(1)\n  await get(2)\n"
                       "  await Promise.all([get(3), get(4)])\n}\nmain()\n"));
    assert_golden(typed(screen, "l"), "calls.txt");
}

static void a_hang_is_named_and_explained(void **state)
{
    (void)state;
    struct screen *screen = at_end(screen_new("stuck.js", HOST_NODE, 80, 24));
    assert_shows(screen, "Never finished: save('b') :4, main() :11. Press w.");
    assert_shows(typed(screen, "ww"), "Why is busy true?");
    press(screen, PRESS_ESCAPE);
    assert_golden(typed(screen, "w"), "waits.txt");
}

static void a_top_level_await_that_hangs_is_named(void **state)
{
    (void)state;
    struct screen *screen = at_end(screen_of_text(
        "main.mjs", "const never = (why) => new Promise(() => {})\nawait never('lost')\n",
        HOST_NODE, 80, 24));
    assert_shows(screen, "status 13");
    assert_shows(screen, "Never finished: the script :2.");
    assert_shows(typed(screen, "w"), "└ never('lost') :1");
    screen_free(screen);
}

static void calls_that_await_each_other_are_all_shown(void **state)
{
    (void)state;
    struct screen *screen = at_end(program("async function a() { await 0; await second }\n"
                                           "async function b() { await first }\n"
                                           "const first = a()\nconst second = b()\n"));
    assert_true(pane_shows(screen, PANE_WAITING, "a()"));
    assert_true(pane_shows(screen, PANE_WAITING, "b()"));
    assert_shows(typed(screen, "w"), "(as above)");
    assert_true(pane_shows(typed(screen, "l"), PANE_CALLS, "stuck at :2"));
    screen_free(screen);
}

static void f_follows_the_call_that_is_about_to_await(void **state)
{
    (void)state;
    struct screen *screen = screen_new("stale.js", HOST_NODE, 80, 24);
    assert_shows(typed(screen, "b4\n\nf"), "Followed load(1, 80) past its await.");
    assert_shows(typed(screen, "f"), "Followed open(1, 80) past its await.");
    screen_free(screen);
}

static void the_rest_of_a_call_that_throws_is_said_to_fail(void **state)
{
    (void)state;
    struct screen *screen = screen_new("stuck.js", HOST_NODE, 100, 30);
    assert_shows(typed(screen, "  "), "failed with Error: disk full");
    screen_free(screen);
}

static void u_skips_the_runtime_s_own_callbacks(void **state)
{
    (void)state;
    struct screen *screen = program("Promise.all([1, 2, 3]).then(() => console.log('mine'))\n");
    assert_shows(typed(screen, "uu"), "printed \"mine\"");
    screen_free(screen);
}

static void a_search_goes_round_the_source_and_the_console(void **state)
{
    (void)state;
    struct screen *screen = at_end(program("// quite\nlet a\nconsole.log('Quite')\n"));
    assert_shows(typed(screen, "/quite\n"), "quite: 1 of 3.");
    assert_int_equal(screen->player.request, REQUEST_NONE);
    assert_int_equal(typed(screen, "/\n")->player.view.selected, 2);
    assert_int_equal(typed(screen, "/\n")->player.view.focus, PANE_CONSOLE);
    assert_shows(typed(screen, "/\n"), "quite: 1 of 3.");
    assert_shows(typed(screen, "/absent\n"), "absent is not in the source");
    screen_free(screen);
}

static void another_file_is_listed_and_takes_a_breakpoint(void **state)
{
    (void)state;
    char *path = golden_path("uses-library.js");
    struct screen *screen = screen_of_lesson(path, 80, 24);
    assert_shows(typed(screen, " Fj\n"), "exports.greet = (name) => {");
    assert_shows(typed(screen, "\033blibrary.js:2\n\n"), "Next: line 2 of library.js");
    assert_shows(typed(screen, "\n"), "Next: the debugger statement at line 4");
    screen_free(screen);
    free(path);
}

static void the_console_s_methods_are_no_variables(void **state)
{
    (void)state;
    struct screen *screen = at_end(program("const { log } = console\nlog(1)\n"));
    assert_false(shows(screen, "Variables"));
    screen_free(screen);
}

static void a_long_run_says_that_values_have_ended(void **state)
{
    (void)state;
    struct screen *screen = at_end(
        program("let n = 0\n;(function again() { if (++n < 9000) setImmediate(again) })()\n"));
    assert_true(pane_shows(typed(screen, "v"), PANE_VARIABLES, "no longer followed"));
    assert_false(pane_shows(screen, PANE_VARIABLES, "top level"));
    screen_free(screen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(var_and_let_differ_at_a_glance),
        cmocka_unit_test(a_loop_s_let_is_not_called_top_level),
        cmocka_unit_test(a_change_is_marked_and_told),
        cmocka_unit_test(an_event_handler_is_no_variable),
        cmocka_unit_test(a_selected_frame_or_entry_shows_its_own_variables),
        cmocka_unit_test(an_object_opens_and_a_member_has_its_writes),
        cmocka_unit_test(a_stale_reply_is_pointed_out_and_traced),
        cmocka_unit_test(a_lost_update_is_pointed_out),
        cmocka_unit_test(replacing_a_list_that_was_filled_meanwhile_is_pointed_out),
        cmocka_unit_test(without_a_top_level_the_end_shows_the_last_call),
        cmocka_unit_test(a_write_and_a_call_row_stand_under_the_direct_caller),
        cmocka_unit_test(what_is_meant_to_change_is_no_conflict),
        cmocka_unit_test(waiting_shows_chains_and_a_resumed_call_its_awaiter),
        cmocka_unit_test(lanes_tell_serial_awaits_from_parallel_ones),
        cmocka_unit_test(a_hang_is_named_and_explained),
        cmocka_unit_test(a_top_level_await_that_hangs_is_named),
        cmocka_unit_test(calls_that_await_each_other_are_all_shown),
        cmocka_unit_test(f_follows_the_call_that_is_about_to_await),
        cmocka_unit_test(the_rest_of_a_call_that_throws_is_said_to_fail),
        cmocka_unit_test(u_skips_the_runtime_s_own_callbacks),
        cmocka_unit_test(a_search_goes_round_the_source_and_the_console),
        cmocka_unit_test(another_file_is_listed_and_takes_a_breakpoint),
        cmocka_unit_test(the_console_s_methods_are_no_variables),
        cmocka_unit_test(a_long_run_says_that_values_have_ended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
