/* The pictures between two resting screens. The clock here is made up, so nothing is timed. */
#include "base/text.h"
#include "check.h"
#include "screen_rig.h"

enum {
    FRAME_MS = 40,
    A_WHILE_MS = 1000
};

static void press_slowly(struct screen *screen, int key)
{
    player_advance(&screen->player, screen->player.now_ms + A_WHILE_MS);
    keys_press(&screen->player, key);
}

/* Draws the next frame. False once the screen is at rest. */
static bool next_frame(struct screen *screen)
{
    player_advance(&screen->player, screen->player.now_ms + FRAME_MS);
    draw(screen, &screen->grid);
    assert_aligned(&screen->grid);
    return transition_is_moving(&screen->player.transition);
}

static int64_t play_out(struct screen *screen, int key)
{
    press_slowly(screen, key);
    const int64_t began_ms = screen->player.now_ms;
    while (next_frame(screen))
        continue;
    return screen->player.now_ms - began_ms;
}

/* Where some words are drawn bold, on a card or a frame, that the last frame did not have them. */
static struct rect traveller(const struct screen *screen, const struct grid *last,
                             const char *words)
{
    const struct rect timeline = screen->player.layout.places[PANE_TIMELINE];
    for (int y = 1; y < (timeline.rows ? timeline.y : screen->rows - 4); y++) {
        for (int x = 0; x < screen->cols; x++) {
            const struct rect here = { x, y, MIN(text_cols(words), screen->cols - x), 1 };
            const cell_style style = grid_cell(&screen->grid, x, y)->style;
            if ((style & STYLE_BOLD) && (style & (STYLE_SOLID | STYLE_RAISED)) &&
                find_in(&screen->grid, here, words).rows && !find_in(last, here, words).rows)
                return here;
        }
    }
    return (struct rect){ 0 };
}

static bool is_within(struct rect cell, struct rect area)
{
    return cell.x >= area.x && cell.x < area.x + area.cols && cell.y >= area.y &&
           cell.y < area.y + area.rows;
}

static void assert_travels(struct screen *screen, const char *words, enum pane from, enum pane to)
{
    struct rect first = { 0 };
    struct rect last = { 0 };
    int places = 0;
    struct grid before = { 0 };
    draw(screen, &before);
    press_slowly(screen, ' ');
    while (next_frame(screen)) {
        const struct rect now = traveller(screen, &before, words);
        draw(screen, &before);
        if (!now.rows)
            continue;
        places += !rect_equal(now, last);
        first = first.rows ? first : now;
        last = now;
    }
    grid_free(&before);
    assert_true(places >= 3);
    assert_true(is_within(first, screen->player.layout.places[from]));
    assert_true(is_within(last, screen->player.layout.places[to]));
}

static void work_travels_from_its_line_to_its_queue_and_on_to_the_stack(void **state)
{
    (void)state;
    for (int large = 0; large <= 1; large++) {
        struct screen *screen = screen_of_lesson("next-tick", large ? 140 : 80, large ? 40 : 24);
        assert_travels(screen, "() => log('promise')", PANE_SOURCE, PANE_MICROTASKS);
        play_out(screen, ' ');
        assert_travels(screen, "() => log('promise')", PANE_MICROTASKS, PANE_STACK);
        play_out(screen, ' ');
        assert_travels(screen, "() => log('timer')", PANE_WAITING, PANE_STACK);
        screen_free(screen);

        /* Here what is printed is no part of a callback's name, which travels too. */
        screen = typed(screen_of_lesson("node-11", large ? 140 : 80, large ? 40 : 24), " ");
        assert_travels(screen, "one", PANE_SOURCE, PANE_CONSOLE);
        screen_free(screen);
    }
}

static void a_press_first_shows_the_stack_empty(void **state)
{
    (void)state;
    struct screen *screen = typed(screen_of_lesson("microtasks", 80, 24), "  ");
    int empty_ms = 0;
    assert_true(find_in_pane(screen, PANE_STACK, "log('promise')").rows);
    press_slowly(screen, ' ');
    while (next_frame(screen) && shows(screen, " empty ╮") &&
           !find_in_pane(screen, PANE_STACK, "log(").rows)
        empty_ms += FRAME_MS;
    assert_in_range(empty_ms, 300, 1000);
    while (next_frame(screen))
        continue;
    assert_true(find_in_pane(screen, PANE_STACK, "log('micro')").rows);
    screen_free(screen);
}

static void the_token_walks_and_a_wait_fills(void **state)
{
    (void)state;
    static const char *const stages[] = { "▱▱▱▱", "▰▱▱▱", "▰▰▱▱", "▰▰▰▱" };
    struct screen *screen = typed(screen_of_lesson("next-tick", 80, 24), "    ");
    struct rect token = { 0 };
    size_t filled = 0;
    int places = 0;
    press_slowly(screen, ' ');
    while (next_frame(screen)) {
        const struct rect now = find_in_pane(screen, PANE_RING, "●");
        places += now.rows && !rect_equal(now, token);
        token = now;
        filled += filled < COUNT_OF(stages) && shows(screen, stages[filled]);
    }
    assert_true(places > 12);
    assert_int_equal(filled, COUNT_OF(stages));
    screen_free(screen);
}

static void motion_ends_at_the_screen_that_no_motion_gives(void **state)
{
    (void)state;
    static const char *const lessons[] = { "six-phases", "two-buttons", "render-order" };
    for (size_t i = 0; i < COUNT_OF(lessons); i++) {
        struct screen *moving = screen_of_lesson(lessons[i], 120, 32);
        struct screen *no_motion = screen_of_lesson(lessons[i], 120, 32);
        no_motion->player.no_motion = true;
        while (player_callback(&no_motion->player) != SIZE_MAX) {
            play_out(moving, ' ');
            assert_int_equal(play_out(no_motion, ' '), FRAME_MS);
            assert_same_cells(&moving->grid, &no_motion->grid);
        }
        screen_free(moving);
        screen_free(no_motion);
    }
}

static void any_key_finishes_it_and_a_held_key_starts_none(void **state)
{
    (void)state;
    struct screen *screen = screen_of_lesson("next-tick", 80, 24);
    press_slowly(screen, ' ');
    assert_true(next_frame(screen));
    keys_press(&screen->player, '!');
    assert_false(next_frame(screen));
    assert_shows(screen, " 1/5 ");
    press_slowly(screen, ' ');
    for (int held = 0; held < 3; held++) {
        keys_press(&screen->player, ' ');
        assert_false(next_frame(screen));
    }
    assert_shows(screen, " 5/5 ");
    screen_free(screen);
}

static void plus_and_minus_set_the_pace(void **state)
{
    (void)state;
    struct screen *screen = screen_of_lesson("next-tick", 80, 24);
    const int64_t usual_ms = play_out(screen, ' ');
    assert_in_range(usual_ms, 2000, 5000);
    press(typed(screen, "+"), PRESS_HOME);
    assert_in_range(play_out(screen, ' '), usual_ms / 2 - FRAME_MS, usual_ms / 2 + FRAME_MS);
    press(typed(screen, "--"), PRESS_HOME);
    assert_in_range(play_out(screen, ' '), (usual_ms - FRAME_MS) * 2, usual_ms * 2);
    screen_free(screen);
}

static void a_screen_at_rest_asks_for_no_time(void **state)
{
    (void)state;
    struct screen *screen = screen_of_lesson("next-tick", 80, 24);
    play_out(screen, ' ');
    assert_int_equal(player_advance(&screen->player, screen->player.now_ms + 1), -1);
    assert_int_equal(player_source(&screen->player), -1);
    screen_free(screen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(work_travels_from_its_line_to_its_queue_and_on_to_the_stack),
        cmocka_unit_test(a_press_first_shows_the_stack_empty),
        cmocka_unit_test(the_token_walks_and_a_wait_fills),
        cmocka_unit_test(motion_ends_at_the_screen_that_no_motion_gives),
        cmocka_unit_test(any_key_finishes_it_and_a_held_key_starts_none),
        cmocka_unit_test(plus_and_minus_set_the_pace),
        cmocka_unit_test(a_screen_at_rest_asks_for_no_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
