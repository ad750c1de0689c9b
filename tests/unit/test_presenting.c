/* A presenter's tools: the vote, two hosts side by side, the mouse and the quiz. */
#include "base/text.h"
#include "check.h"
#include "course/course.h"
#include "screen_rig.h"
#include "view/screens/quiz.h"

#include <string.h>

static struct screen *point(struct screen *screen, int key, struct rect cell)
{
    assert_true(cell.rows);
    screen->player.pointer = cell;
    press(screen, key);
    return typed(screen, "");
}

static struct screen *click_on(struct screen *screen, enum pane pane, const char *words)
{
    return point(screen, PRESS_CLICK, find_in_pane(screen, pane, words));
}

static void a_vote_hides_what_is_next_until_a_press(void **state)
{
    (void)state;
    struct screen *screen = typed(screen_of_lesson("node-11", 80, 24), "  x");
    for (int vote = 0; vote < 2; vote++) {
        assert_false(shows(screen, "Next:") || shows(screen, "Will these run before"));
        assert_false(find_in_pane(screen, PANE_MICROTASKS, "'promise'").rows);
        for (enum pane pane = 0; pane < PANE_COUNT; pane++)
            assert_false(find_in_pane(screen, pane, " next ").rows);
        assert_false(press(screen, ' '));
        assert_shows(typed(screen, ""), vote ? "Next: onPromise()" : "Next: onTick()");
        assert_true(press(screen, ' '));
        typed(screen, "");
    }
    assert_shows(typed(screen, "x"), "Next: second()");
    screen_free(screen);
}

static void two_hosts_step_together_and_part(void **state)
{
    (void)state;
    struct screen *screen = typed(screen_of_lesson("node-11", 80, 24), "s  ");
    assert_shows(screen, "They will part at callback 3.");
    assert_golden(typed(screen, " "), "pair.txt");

    screen = typed(screen_of_lesson("await", 80, 24), "s");
    press(screen, PRESS_END);
    const size_t longer = screen->player.twin->playback.trace.callbacks.count;
    assert_true(longer > screen->player.playback.trace.callbacks.count);
    press(screen, PRESS_LEFT);
    assert_int_equal(player_callback(screen->player.twin), longer);
    assert_shows(typed(screen, "h"), "Both hosts run the same callbacks");
    assert_shows(typed(screen, "s"), "Call stack");
    screen_free(screen);
}

static void a_known_difference_of_the_second_host_is_told(void **state)
{
    (void)state;
    struct screen *screen =
        screen_of_text("program.js", "console.log(process.version < 'v11' && process.env.OLD)\n",
                       HOST_NODE, 80, 24);
    assert_shows(typed(screen, "s "), "Known difference: process.env starts empty");
    assert_shows(screen, "q quit");
    screen_free(screen);
}

static void a_click_on_the_bar_seeks(void **state)
{
    (void)state;
    struct screen *screen = typed(screen_of_lesson("next-tick", 80, 24), "");
    struct rect cell = find_in(&screen->grid, (struct rect){ 0, 0, 80, 1 }, "●");
    cell.x += 5;
    assert_shows(point(screen, PRESS_CLICK, cell), " 3/5 ");
    assert_int_equal(grid_cell(&screen->grid, cell.x, 0)->code, U'●');
    cell.x += 4;
    assert_shows(point(screen, PRESS_CLICK, cell), " 5/5 ");
    assert_int_equal(player_callback(&screen->player), SIZE_MAX);
    screen_free(screen);
}

static void a_click_selects_or_sets_a_breakpoint(void **state)
{
    (void)state;
    for (int large = 0; large <= 1; large++) {
        struct screen *screen =
            typed(screen_of_lesson("next-tick", large ? 140 : 80, large ? 40 : 24), "  ");
        click_on(screen, PANE_RING, "log('immediate')");
        assert_shows(typed(screen, "w"), "Why? () => log('immediate')");
        press(screen, PRESS_ESCAPE);
        assert_shows(typed(click_on(typed(screen, ""), PANE_CONSOLE, "script"), "w"),
                     "Why? The script");
        press(screen, PRESS_ESCAPE);
        click_on(typed(screen, ""), PANE_SOURCE, "log('timer')");
        assert_lit(typed(screen, "\n"), "console.log('timer');");
        screen_free(screen);
    }
}

static void the_wheel_scrolls_until_the_next_move(void **state)
{
    (void)state;
    struct screen *screen = typed(screen_new("long.js", HOST_NODE, 80, 24), "");
    const struct rect source = find_in_pane(screen, PANE_SOURCE, "More lines");
    assert_false(shows(point(screen, PRESS_WHEEL_DOWN, source), "More lines"));
    for (int notch = 0; notch < 30; notch++)
        point(screen, PRESS_WHEEL_DOWN, source);
    assert_shows(screen, "the kettle is on");
    assert_shows(screen, "serve()");
    press(screen, PRESS_DOWN);
    assert_shows(typed(screen, ""), "More lines");
    screen_free(screen);
}

static void a_button_of_the_page_can_be_clicked(void **state)
{
    (void)state;
    struct screen *screen = screen_of_text(
        "page.html",
        "<p>[ 乙 ] 甲 <button>甲</button> <button>乙</button></p>\n<script>\n"
        "document.onclick = (event) => console.log('hit', event.target.textContent)\n</script>\n",
        HOST_BROWSER, 80, 24);
    press(screen, PRESS_END);
    const size_t callbacks = screen->player.playback.trace.callbacks.count;
    struct rect button = find_in_pane(typed(screen, ""), PANE_PAGE, "[ 乙 ]");
    assert_int_equal(point(screen, PRESS_CLICK, button)->player.playback.trace.callbacks.count,
                     callbacks);
    button.x += text_cols("[ 乙 ] 甲 [ 甲 ] ");
    const struct layout before = screen->player.layout;
    assert_shows(point(screen, PRESS_CLICK, button), "[click button \"乙\"]");
    assert_shows(typed(screen, " "), "› hit 乙");
    assert_memory_equal(before.places, screen->player.layout.places, sizeof(before.places));
    screen_free(screen);
}

/* Draws the quiz of a screen's program on its grid, after so many right answers. */
static struct screen *as_quiz(struct screen *screen, size_t answers)
{
    struct playback playback;
    struct quiz quiz;
    struct quiz_screen panel_text;
    playback_start(&playback, &screen->subject.program, &screen->subject.scenario, DETAIL_STEPS);
    quiz_init(&quiz, playback, 1);
    quiz_screen_init(&panel_text, &quiz);
    for (; answers > 0 && !quiz_over(&quiz); answers--)
        assert_true(quiz_answer(&quiz, quiz.lines.items[quiz.known].text, NULL));
    grid_reset(&screen->grid, screen->cols, screen->rows);
    quiz_screen_draw(&panel_text, &screen->grid);
    quiz_screen_free(&panel_text);
    quiz_free(&quiz);
    return screen;
}

static void the_quiz_shows_all_of_every_lesson(void **state)
{
    (void)state;
    struct course course;
    struct buf error = { 0 };
    assert_true(course_load(&course, NULL, SIZE_MAX, NULL, &error));
    vec_each (const struct course_item, item, &course.items) {
        struct screen *screen = as_quiz(screen_of_lesson(item->name, 80, 24), 0);
        struct file *file = program_main(&item->program);
        for (uint32_t line = item->program.lesson.header_lines + 1; line <= file->line_starts.count;
             line++) {
            const size_t start = file_line_start(file, line);
            char *code =
                mem_copy(file->text + start, program_code_end(&item->program, file, line) - start);
            assert_shows(screen, code);
            free(code);
        }
        screen_free(screen);
    }
    course_free(&course);
}

static void the_quiz_states_the_inputs_and_folds_long_lines(void **state)
{
    (void)state;
    struct screen *screen = as_quiz(screen_of_lesson("input-first", 80, 24), 0);
    assert_shows(screen, "At 10 ms: clicks #go");
    screen_free(screen);
    screen = as_quiz(screen_new("one-line.js", HOST_NODE, 80, 24), 0);
    assert_shows(screen, "console.log('so');})");
    screen_free(screen);
}

static void the_quiz_shows_where_long_programs_print_and_long_lines_differ(void **state)
{
    (void)state;
    struct buf text = { 0 };
    buf_repeat(&text, "void 0\n", 60);
    buf_puts(&text,
             "for (const end of ['north', 'south'])\n  console.log('far '.repeat(30) + end)\n");
    struct screen *screen = as_quiz(screen_of_text("program.js", text.bytes, HOST_NODE, 80, 24), 0);
    assert_shows(screen, "console.log(");
    assert_shows(screen, "far north");
    assert_shows(screen, "far south");
    screen_free(screen);
    buf_free(&text);
}

static void the_quiz_hides_comments_until_the_end(void **state)
{
    (void)state;
    struct screen *screen =
        screen_of_text("program.js",
                       "/* First b,\n   then a. */\n"
                       "setTimeout(() => console.log('a' /* second */)) // last\n"
                       "console.log('b // kept')\n",
                       HOST_NODE, 80, 24);
    as_quiz(screen, 0);
    assert_false(shows(screen, "First") || shows(screen, "then a") || shows(screen, "second") ||
                 shows(screen, "last"));
    assert_shows(screen, "console.log('b // kept')");
    assert_shows(as_quiz(screen, 1), "// last");
    screen_free(screen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_vote_hides_what_is_next_until_a_press),
        cmocka_unit_test(two_hosts_step_together_and_part),
        cmocka_unit_test(a_known_difference_of_the_second_host_is_told),
        cmocka_unit_test(a_click_on_the_bar_seeks),
        cmocka_unit_test(a_click_selects_or_sets_a_breakpoint),
        cmocka_unit_test(the_wheel_scrolls_until_the_next_move),
        cmocka_unit_test(a_button_of_the_page_can_be_clicked),
        cmocka_unit_test(the_quiz_shows_all_of_every_lesson),
        cmocka_unit_test(the_quiz_states_the_inputs_and_folds_long_lines),
        cmocka_unit_test(the_quiz_shows_where_long_programs_print_and_long_lines_differ),
        cmocka_unit_test(the_quiz_hides_comments_until_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
