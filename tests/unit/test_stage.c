/* What holds of every step of every lesson, at four sizes and in both languages. */
#include "base/text.h"
#include "check.h"
#include "explain/narrate.h"
#include "explain/words.h"
#include "screen_rig.h"
#include "source/course.h"
#include "view/spotlight.h"

#include <string.h>
#include <wchar.h>

static const struct rect sizes[] = {
    { 0, 0, 80, 24 }, { 0, 0, 100, 30 }, { 0, 0, 140, 40 }, { 0, 0, 200, 50 }
};

static const char *const titles[] = {
    "Source",   "Page",       "Console",    "Phases",  "Loop", "The loop", "Call stack", "Promises",
    "nextTick", "Microtasks", "Macrotasks", "Waiting", "Why",  "Timeline", "Callbacks",
};

/* Each step of a run, as drawn at one size. */
struct reel {
    struct screen *screen;
    VEC(struct grid) frames;
};

static void fail_at(const struct reel *reel, size_t step, const char *problem)
{
    struct buf text = { 0 };
    grid_text(&reel->frames.items[step], &text);
    fputs(buf_text(&text), stderr);
    buf_free(&text);
    fail_msg("step %zu: %s", step, problem);
}

static bool is_divider(const struct cell *cell)
{
    return cell->style == ROLE_FAINT && cell->code && wcschr(L"│┬┴├┤┼", (wchar_t)cell->code);
}

static struct rect title_in(const struct grid *grid, const char *title)
{
    char *ruled = str_format("─ %s", _(title));
    const struct rect found =
        find_in(grid, (struct rect){ 0, 1, grid->cols, grid->rows - 4 }, ruled);
    free(ruled);
    return found;
}

static void check_stillness(const struct reel *reel, size_t step, const struct rect *first_titles)
{
    const struct grid *first = &reel->frames.items[0];
    const struct grid *grid = &reel->frames.items[step];
    for (int y = 1; y < grid->rows; y++) {
        for (int x = 0; x < grid->cols; x++) {
            const struct cell *was = grid_cell(first, x, y);
            const struct cell *is = grid_cell(grid, x, y);
            const bool starts_rule = x == 0 && (was->code == U'─' || is->code == U'─');
            if ((is_divider(was) || is_divider(is) || starts_rule) && was->code != is->code)
                fail_at(reel, step, "a divider has moved");
        }
    }
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        char *ruled = str_format("─ %s", _(titles[i]));
        if (first_titles[i].rows && !find_in(grid, first_titles[i], ruled).rows)
            fail_at(reel, step, "a title has moved");
        free(ruled);
    }
}

static const struct spot *first_row_of_source(const struct grid *grid)
{
    vec_each (const struct spot, spot, &grid->spots) {
        if (spot->kind == SPOT_ITEM && spot->pane == PANE_SOURCE)
            return spot;
    }
    fail_msg("there is no source");
    return NULL;
}

/* The rows of the file that are lit on the screen, or else the one that has the line. */
static bool lit_rows_fit(const struct reel *reel, size_t step, size_t top)
{
    const struct grid *grid = &reel->frames.items[step];
    struct player *player = &reel->screen->player;
    const size_t room = (size_t)player->stage.places[PANE_SOURCE].rows - 1;
    const struct spot *first = first_row_of_source(grid);
    const struct spotlight light = spotlight_at(&player->playback.trace, step);
    const struct scene scene = player_scene(player);
    bool any = false;
    bool fit = true;
    vec_each (const struct spot, spot, &grid->spots) {
        const size_t row = first->item + (size_t)(spot->words.y - first->area.y);
        any |= spot->kind == SPOT_LIT;
        fit &= spot->kind != SPOT_LIT || (row >= top && row < top + room);
    }
    if (any || !light.position.line)
        return fit;
    if (light.end)
        fail_at(reel, step, "the running code is out of view");
    const size_t row = code_row_of_line(stage_rows_of(&scene, 1), light.position.line);
    return row >= top && row < top + room;
}

static void check_scrolling(const struct reel *reel, size_t step)
{
    const size_t top = first_row_of_source(&reel->frames.items[step])->item;
    const size_t earlier = step ? first_row_of_source(&reel->frames.items[step - 1])->item : 0;
    if (!lit_rows_fit(reel, step, top))
        fail_at(reel, step, "the running line is out of view");
    if (top != earlier && lit_rows_fit(reel, step, earlier))
        fail_at(reel, step, "the source has scrolled for nothing");
}

/* Without the marks before it, and however wide its row is. */
static void words_of_entry(const struct grid *grid, const struct spot *spot, struct buf *out)
{
    struct buf row = { 0 };
    text_in(grid,
            (struct rect){ spot->words.x, spot->area.y,
                           spot->area.x + spot->area.cols - spot->words.x, 1 },
            &row);
    buf_truncate(out, 0);
    text_add_squeezed(out, buf_text(&row), row.length, SIZE_MAX);
    buf_free(&row);
}

static void check_entries(const struct reel *reel, size_t step)
{
    const struct grid *grid = &reel->frames.items[step];
    struct buf a = { 0 };
    struct buf b = { 0 };
    vec_each (const struct spot, spot, &grid->spots) {
        for (const struct spot *other = grid->spots.items; other < spot; other++) {
            if (spot->kind != SPOT_ENTRY || other->kind != SPOT_ENTRY || spot->pane != other->pane)
                continue;
            words_of_entry(grid, spot, &a);
            words_of_entry(grid, other, &b);
            if (str_equal(buf_text(&a), buf_text(&b)))
                fail_at(reel, step, "two entries read alike");
        }
    }
    buf_free(&a);
    buf_free(&b);
}

static void check_way_back(struct reel *reel)
{
    struct screen *screen = reel->screen;
    const int keys[] = { PRESS_LEFT, PRESS_UP };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        press(screen, PRESS_END);
        do {
            draw(screen, &screen->grid);
            assert_same_cells(&screen->grid, &reel->frames.items[screen->player.step]);
        } while (press(screen, keys[i]));
        assert_int_equal(screen->player.step, 0);
    }
}

static void check_run(struct screen *screen)
{
    struct reel reel = { .screen = screen };
    struct rect first_titles[COUNT_OF(titles)];
    do {
        vec_push(&reel.frames, (struct grid){ 0 });
        draw(screen, vec_last(&reel.frames));
    } while (press(screen, PRESS_DOWN));
    for (size_t i = 0; i < COUNT_OF(titles); i++)
        first_titles[i] = title_in(&reel.frames.items[0], titles[i]);
    assert_true(title_in(&reel.frames.items[0], "Call stack").rows);
    assert_true(title_in(&reel.frames.items[0], "Microtasks").rows);
    for (size_t step = 0; step < reel.frames.count; step++) {
        check_stillness(&reel, step, first_titles);
        check_scrolling(&reel, step);
        check_entries(&reel, step);
    }
    check_way_back(&reel);
    vec_each (struct grid, frame, &reel.frames)
        grid_free(frame);
    vec_free(&reel.frames);
}

/* Frees the screen. */
static void check_every_size(struct screen *screen)
{
    for (enum language language = LANGUAGE_ENGLISH; language <= LANGUAGE_CHINESE; language++) {
        language_use(language);
        stage_reset(&screen->player.stage, survey_of(&screen->player.playback));
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            screen->cols = sizes[i].cols;
            screen->rows = sizes[i].rows;
            check_run(screen);
        }
    }
    language_use(LANGUAGE_ENGLISH);
    screen_free(screen);
}

static void every_lesson_keeps_the_stage_still(void **state)
{
    (void)state;
    struct course course;
    struct buf error = { 0 };
    assert_true(course_load(&course, NULL, SIZE_MAX, NULL, &error));
    assert_true(course.items.count > 20);
    vec_each (const struct course_item, item, &course.items)
        check_every_size(screen_of_lesson(item->name, 80, 24));
    course_free(&course);
}

static void so_do_programs_that_are_no_lessons(void **state)
{
    (void)state;
    check_every_size(screen_new("one-line.js", HOST_NODE, 80, 24));
    check_every_size(screen_of_text("bare.js", "(async () => await 0)()\n", HOST_NODE, 80, 24));
    check_every_size(screen_new("long.js", HOST_NODE, 80, 24));
    check_every_size(screen_new("page.html", HOST_BROWSER, 80, 24));
}

static void five_callbacks_on_one_line_are_told_apart_and_lit(void **state)
{
    (void)state;
    static const char *const words[] = { "do", "re", "mi", "fa", "so" };
    struct screen *screen = typed(screen_new("one-line.js", HOST_NODE, 80, 24), " ");
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        char *name = str_format("() => log('%s')", words[i]);
        char *code = str_format("() => {console.log('%s');}", words[i]);
        assert_true(find_in_pane(screen, PANE_MICROTASKS, name).rows);
        assert_lit(typed(screen, " "), code);
        free(name);
        free(code);
    }
    screen_free(screen);
}

static void long_lines_put_the_source_above_the_machine(void **state)
{
    (void)state;
    struct screen *wide = typed(screen_new("race.js", HOST_NODE, 80, 24), "");
    struct screen *narrow = typed(screen_of_lesson("next-tick", 80, 24), "");
    assert_int_equal(wide->player.stage.places[PANE_STACK].x, 0);
    assert_false(shows(wide, "↳"));
    assert_true(narrow->player.stage.places[PANE_STACK].x > 0);
    screen_free(wide);
    screen_free(narrow);
}

static void an_unused_pane_is_only_a_title(void **state)
{
    (void)state;
    struct screen *screen = typed(screen_of_lesson("await", 80, 24), "");
    assert_int_equal(screen->player.stage.places[PANE_TICKS].rows, 1);
    assert_shows(screen, "nextTick (0)");
    assert_shows(screen, "Macrotasks (0)");
    assert_shows(screen, "timers");
    screen_free(screen);
}

static void a_lesson_numbers_its_lines_from_1_everywhere(void **state)
{
    (void)state;
    struct screen *screen = typed(screen_of_lesson("next-tick", 80, 24), "");
    assert_shows(screen, " 1  setTimeout(");
    assert_true(find_in_pane(typed(screen, " "), PANE_TICKS, ":10").rows);
    press(screen, PRESS_HOME);
    assert_shows(typed(screen, "b13\n\n"), "Line 10 queued () => log('tick')");
    assert_lit(screen, "console.log('script');");
    screen_free(screen);
}

static void a_run_longer_than_its_survey_has_room_for_late_work(void **state)
{
    (void)state;
    struct screen *screen =
        screen_of_text("late.js",
                       "let n = 0\n"
                       "const go = () => ++n < 1500 ? queueMicrotask(go) : process.nextTick(last)\n"
                       "function last() {}\n"
                       "go()\n",
                       HOST_NODE, 80, 24);
    press(screen, PRESS_END);
    press(screen, PRESS_LEFT);
    press(screen, PRESS_LEFT);
    assert_true(find_in_pane(typed(screen, ""), PANE_TICKS, "last()").rows);
    screen_free(screen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lesson_keeps_the_stage_still),
        cmocka_unit_test(so_do_programs_that_are_no_lessons),
        cmocka_unit_test(five_callbacks_on_one_line_are_told_apart_and_lit),
        cmocka_unit_test(long_lines_put_the_source_above_the_machine),
        cmocka_unit_test(an_unused_pane_is_only_a_title),
        cmocka_unit_test(a_lesson_numbers_its_lines_from_1_everywhere),
        cmocka_unit_test(a_run_longer_than_its_survey_has_room_for_late_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
