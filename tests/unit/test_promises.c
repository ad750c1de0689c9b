/* Chains of promises: their letters, their lanes, and what the engine does for them. */
#include "check.h"
#include "screen_rig.h"

static struct screen *program(const char *text, enum host_kind host)
{
    return screen_of_text("program.js", text, host, 140, 40);
}

static bool pane_shows(const struct screen *screen, enum pane pane, const char *words)
{
    return find_in_pane(screen, pane, words).rows > 0;
}

static void chains_differ_by_a_letter_and_a_shade(void **state)
{
    (void)state;
    struct screen *screen = typed(screen_new("chains.js", HOST_NODE, 80, 24), "  ");
    const struct rect first = find_in_pane(screen, PANE_MICROTASKS, "B · () => log('b1')");
    const struct rect second = find_in_pane(screen, PANE_MICROTASKS, "A · [hidden job 1 of 2]");
    assert_true(first.rows && second.y == first.y + 1);
    assert_int_not_equal(grid_cell(&screen->grid, first.x, first.y)->style & STYLE_ROLE,
                         grid_cell(&screen->grid, second.x, second.y)->style & STYLE_ROLE);
    assert_golden(typed(screen, "    "), "chains.txt");
}

static void a_second_then_on_one_promise_starts_another_chain(void **state)
{
    (void)state;
    struct screen *screen = program("const p = Promise.resolve(1).then((n) => n + 1)\n"
                                    "p.then(function left() {})\n"
                                    "p.then(function right() { throw Error('no') })\n"
                                    "  .catch(function mend() {})\n",
                                    HOST_NODE);
    typed(screen, "  ");
    assert_true(pane_shows(screen, PANE_MICROTASKS, "A · left(2)"));
    assert_true(pane_shows(screen, PANE_MICROTASKS, "B · right(2)"));
    typed(screen, "  p");
    assert_true(pane_shows(screen, PANE_PROMISES, "→ then:1 = 2 → then:2 fulfilled"));
    assert_true(pane_shows(screen, PANE_PROMISES, "then:3 rejected Error: no → catch:4 pending"));
    assert_false(shows(screen, "undefined"));
    screen_free(screen);
}

static void single_thens_get_no_letters(void **state)
{
    (void)state;
    struct screen *screen = program("Promise.resolve().then(function one() {})\n"
                                    "Promise.resolve().then(function two() {})\n",
                                    HOST_NODE);
    assert_true(pane_shows(typed(screen, " "), PANE_MICROTASKS, "one()"));
    assert_false(shows(screen, "A · "));
    screen_free(screen);
}

static void the_timeline_has_a_series_for_each_chain_and_call(void **state)
{
    (void)state;
    struct screen *screen = screen_new("chains.js", HOST_NODE, 140, 40);
    press(screen, PRESS_END);
    typed(screen, "");
    const struct rect lane = find_in_pane(screen, PANE_TIMELINE, "chain A");
    const struct rect job = find_in_pane(screen, PANE_TIMELINE, "job 2");
    const struct rect late = find_in_pane(screen, PANE_TIMELINE, "› a2");
    const struct rect other = find_in_pane(screen, PANE_TIMELINE, "› b3");
    assert_true(job.y == lane.y && late.y == lane.y && other.y == lane.y + 1);
    assert_true(job.x < other.x && other.x < late.x);
    assert_false(pane_shows(screen, PANE_TIMELINE, "0 ms"));
    screen_free(screen);

    screen = program("async function go(n) { await 0; console.log(n) }\ngo(1)\ngo(2)\n", HOST_NODE);
    typed(screen, "   ");
    assert_int_equal(find_in_pane(screen, PANE_TIMELINE, "go(2)").y,
                     find_in_pane(screen, PANE_TIMELINE, "› 2").y);
    screen_free(screen);
}

static void an_await_is_spelt_out_and_lit_in_step(void **state)
{
    (void)state;
    struct screen *screen = program("async function main(id) {\n"
                                    "  const user = await String(id + 1);\n"
                                    "  console.log(user);\n"
                                    "}\n"
                                    "main(1);\n",
                                    HOST_NODE);
    assert_tinted(typed(screen, " "), PANE_ENGINE,
                  "Promise.resolve(String(id + 1)).then((awaited) => {");
    assert_tinted(typed(screen, " "), PANE_ENGINE,
                  "const user = awaited;// and all that follows it");
    assert_true(
        pane_shows(typed(screen, "h"), PANE_ENGINE, "new Promise((r) => r(String(id + 1)))"));
    screen_free(screen);
}

static void a_returned_promise_is_spelt_out_with_its_own_expression(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        { "Promise.resolve().then(() => Promise.resolve(4))", "Promise.resolve(4)" },
        { "const p = Promise.resolve()\np.then(() => { return p })", "p" },
        { "const make = () => Promise.resolve(1)\nmake().then(() => { return make() })", "make()" },
        { "async function load() {}\nPromise.resolve().then(load)", "load(…)" },
        { "async function f() { return Promise.resolve(7) }\nf()", "Promise.resolve(7)" },
        { "async function f(p) { return p }\nf(Promise.resolve())", "p" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct screen *screen = program(cases[i][0], HOST_NODE);
        char *first_line = str_format("const inner = %s;", cases[i][1]);
        while (press(screen, ' ') && !pane_shows(typed(screen, ""), PANE_STACK, "hidden job 1"))
            continue;
        assert_shows(screen, first_line);
        assert_tinted(screen, PANE_ENGINE, "inner.then((v) => // hidden job 1");
        assert_tinted(typed(screen, " "), PANE_ENGINE, "resolve(v))); // hidden job 2");
        free(first_line);
        screen_free(screen);
    }
}

/* The promise is handed to resolve(), and what f returns is only a number. */
static void no_return_is_blamed_for_another_adoption(void **state)
{
    (void)state;
    struct screen *screen = program("async function f(n) { return n }\n"
                                    "new Promise((resolve) => resolve(f(1)))\n",
                                    HOST_NODE);
    assert_true(pane_shows(typed(screen, "  "), PANE_STACK, "hidden job 1"));
    assert_false(shows(screen, "const inner"));
    screen_free(screen);
}

static void a_finally_is_spelt_out_through_its_four_jobs(void **state)
{
    (void)state;
    static const char *const lit[] = {
        ".then((v) => {",
        "const done = tidy();return Promise.resolve(done) // hidden jobs 1 and 2",
        ".then(() => v); // a hidden job",
        "return Promise.resolve(done) // hidden jobs 1 and 2",
        "return Promise.resolve(done) // hidden jobs 1 and 2",
    };
    struct screen *screen = program("Promise.resolve().finally(function tidy() {})\n", HOST_NODE);
    for (size_t i = 0; i < COUNT_OF(lit); i++)
        assert_tinted(typed(screen, " "), PANE_ENGINE, lit[i]);
    screen_free(screen);
}

static void a_hidden_job_is_not_put_down_to_a_statement_that_only_came_last(void **state)
{
    (void)state;
    static const char *const programs[] = {
        "Promise.resolve()\n  .finally(() => {\n    String(1)\n  })\n",
        "async function f() {\n  try { return Promise.resolve() }\n  finally { String(1) }\n}\nf()\n",
    };
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        struct screen *screen = program(programs[i], HOST_NODE);
        while (press(screen, ' ') && !pane_shows(typed(screen, ""), PANE_STACK, "hidden job 1"))
            continue;
        assert_true(pane_shows(screen, PANE_STACK, ":2"));
        screen_free(screen);
    }
}

static void a_call_that_goes_round_a_loop_or_catches_is_lit_where_it_ran(void **state)
{
    (void)state;
    struct screen *screen =
        program("async function f() {\n  for (;;) {\n    await 0\n"
                "    if (++n > 1) break\n  }\n  try {\n    await Promise.reject()\n"
                "    never()\n  } catch {\n    String(1)\n  }\n}\nlet n = 0\nf()\n",
                HOST_NODE);
    assert_lit(typed(screen, "  "), "for (;;) {await 0if (++n > 1) break}");
    assert_lit(typed(screen, "  "), "String(1)");
    screen_free(screen);
}

static void the_head_of_a_loop_or_an_if_is_not_what_follows_an_await(void **state)
{
    (void)state;
    static const char *const bodies[] = { "for (const x of [1, 2]) await x",
                                          "if (f) await 1; else String(2)" };
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        char *text = str_format("async function f() {\n  %s\n}\nf()\n", bodies[i]);
        struct screen *screen = program(text, HOST_NODE);
        assert_true(pane_shows(typed(screen, " "), PANE_ENGINE, "// the code after the await"));
        screen_free(screen);
        free(text);
    }
}

static void without_room_the_engine_is_on_its_key(void **state)
{
    (void)state;
    struct screen *screen = screen_of_text("program.js",
                                           "setTimeout(() => {})\nsetImmediate(() => {})\n"
                                           "process.nextTick(() => {})\n"
                                           "async function f() { await 1 }\nf()\n",
                                           HOST_NODE, 80, 24);
    assert_shows(typed(screen, "   "), "d what the engine does");
    assert_false(shows(screen, "Promise.resolve(1)"));
    assert_shows(typed(screen, "d"), "Promise.resolve(1)");
    assert_false(shows(typed(screen, "d"), "Promise.resolve(1)"));
    screen_free(screen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chains_differ_by_a_letter_and_a_shade),
        cmocka_unit_test(a_second_then_on_one_promise_starts_another_chain),
        cmocka_unit_test(single_thens_get_no_letters),
        cmocka_unit_test(the_timeline_has_a_series_for_each_chain_and_call),
        cmocka_unit_test(an_await_is_spelt_out_and_lit_in_step),
        cmocka_unit_test(a_returned_promise_is_spelt_out_with_its_own_expression),
        cmocka_unit_test(no_return_is_blamed_for_another_adoption),
        cmocka_unit_test(a_finally_is_spelt_out_through_its_four_jobs),
        cmocka_unit_test(a_hidden_job_is_not_put_down_to_a_statement_that_only_came_last),
        cmocka_unit_test(a_call_that_goes_round_a_loop_or_catches_is_lit_where_it_ran),
        cmocka_unit_test(the_head_of_a_loop_or_an_if_is_not_what_follows_an_await),
        cmocka_unit_test(without_room_the_engine_is_on_its_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
