/* What holds of every step of every lesson, at five sizes and in both languages. */
#include "base/pattern.h"
#include "base/text.h"
#include "check.h"
#include "course/course.h"
#include "explain/narrate.h"
#include "explain/words.h"
#include "screen_rig.h"
#include "view/panes/active_code.h"

#include <math.h>
#include <string.h>
#include <wchar.h>

static const struct rect sizes[] = {
    { 0, 0, 80, 24 }, { 0, 0, 100, 30 }, { 0, 0, 140, 40 }, { 0, 0, 200, 50 }, { 0, 0, 46, 44 }
};

/* Each step of a run, as drawn at one size. */
struct capture {
    struct screen *screen;
    VEC(struct grid) frames;
};

static void fail_at(const struct capture *capture, size_t step, const char *problem)
{
    struct buf text = { 0 };
    grid_text(&capture->frames.items[step], &text);
    fputs(buf_text(&text), stderr);
    buf_free(&text);
    fail_msg("step %zu: %s", step, problem);
}

static struct scene scene_in(const struct capture *capture, size_t step)
{
    struct player *player = &capture->screen->player;
    return scene_of_run(&player->playback, step, &player->view, &player->layout);
}

/* A worker's machine is the main thread's, moved to the right. */
static void check_stillness(const struct capture *capture, size_t step)
{
    const struct grid *first = &capture->frames.items[0];
    const struct hit_region *was = grid_find_region(first, 0, REGION_PANE);
    const struct scene scene = scene_in(capture, step);
    vec_each (const struct hit_region, is, &capture->frames.items[step].regions) {
        if (is->kind != REGION_PANE || is->aside)
            continue;
        struct rect area = is->area;
        if (scene.trace->thread && (panes_in(COLUMN_RUNTIME) & pane_bit(is->pane)))
            area.x -= scene.layout->worker_shift;
        if (!was || was->pane != is->pane || !rect_equal(was->area, area))
            fail_at(capture, step, "a pane has moved");
        else
            was = grid_find_region(first, (size_t)(was - first->regions.items) + 1, REGION_PANE);
    }
}

/* Code is left of the machine, or above it on a narrow screen. Each side has one order. */
static void check_places(const struct capture *capture)
{
    static const enum pane order[] = { PANE_SOURCE, PANE_PAGE,    PANE_VARIABLES,  PANE_CONSOLE,
                                       PANE_STACK,  PANE_TICKS,   PANE_MICROTASKS, PANE_MACROTASKS,
                                       PANE_RING,   PANE_WAITING, PANE_PROMISES,   PANE_ENGINE };
    const struct rect *places = capture->screen->player.layout.places;
    const bool has_sides = capture->screen->cols >= 80;
    struct rect above = { 0 };
    assert_true(places[PANE_SOURCE].rows && places[PANE_STACK].rows);
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        const struct rect place = places[order[i]];
        if (order[i] == PANE_STACK && has_sides)
            above = (struct rect){ 0 };
        if (!place.rows)
            continue;
        const bool is_right = place.x >= places[PANE_SOURCE].x + places[PANE_SOURCE].cols;
        if (place.y < above.y + above.rows || is_right != (has_sides && order[i] >= PANE_STACK))
            fail_at(capture, 0, "a part is out of its place");
        above = place;
    }
}

static bool is_solid(const struct grid *grid, int x, int y)
{
    return grid_cell(grid, x, y)->style & STYLE_SOLID;
}

static const struct hit_region *card_of(const struct grid *grid, uint32_t entry, bool on_stack)
{
    vec_each (const struct hit_region, region, &grid->regions) {
        if (region->kind == REGION_ENTRY && region->id == entry && !region->aside &&
            (region->pane == PANE_STACK) == on_stack)
            return region;
    }
    return NULL;
}

static void check_stack(const struct capture *capture, size_t step)
{
    const struct grid *grid = &capture->frames.items[step];
    const struct scene scene = scene_in(capture, step);
    const struct trace *trace = scene.trace;
    if (scene.event->kind != EVENT_END)
        return;
    const size_t callback = scene.callback;
    const size_t before = run_step_of(scene.playback, trace_callback(trace, callback)->begin - 1);
    const struct hit_region *frame =
        card_of(grid, trace_callback_event(trace, callback)->entry, true);
    if (!frame || !frame->words.cols || !is_solid(grid, frame->words.x, frame->words.y))
        fail_at(capture, step, "the callback that has run is not on the stack");
    const struct event *placed = &trace->events.items[trace_callback(trace, callback)->placed];
    const bool was_queued = lane_is_queue(placed->lane) &&
                            trace_callback_event(trace, callback)->rule != RULE_NEXT_LISTENER &&
                            card_of(&capture->frames.items[before], placed->entry, false);
    if (was_queued &&
        !find_in(grid, (struct rect){ 0, frame ? frame->area.y : 0, grid->cols, 1 }, "◀╮").rows)
        fail_at(capture, step, "no rail leads to the frame");
}

/* What is marked is held against what the run then does. */
static void check_next(const struct capture *capture, size_t step)
{
    const struct grid *grid = &capture->frames.items[step];
    const struct scene shown = scene_in(capture, step);
    const struct scene scene = scene_of_next(&shown);
    const struct trace *trace = scene.trace;
    const size_t callback = trace->steps.items[scene.step].callback + 1;
    const struct event *next = scene_next_begin(&scene);
    int marks = 0;
    vec_each (const struct hit_region, card, &grid->regions) {
        if (card->kind != REGION_ENTRY || card->pane == PANE_STACK ||
            !is_solid(grid, card->area.x, card->area.y))
            continue;
        const struct event *placed = &trace->events.items[trace_entry(trace, card->id)->placed];
        if (marks++ || !next || (card->id != next->entry && placed->label != next->label))
            fail_at(capture, step, "next marks a callback that does not run next");
    }
    const uint32_t placed = next ? trace_callback(trace, callback)->placed : 0;
    const uint32_t event_index = scene.event_index;
    const bool is_queued = placed && placed <= event_index &&
                           world_stay(trace, placed)->left > event_index &&
                           lane_is_queue(trace->events.items[placed].lane);
    if (is_queued && !marks && !scene.aside)
        fail_at(capture, step, "the callback that runs next is queued, and not marked");
}

static void check_what_stands_out(const struct capture *capture, size_t step)
{
    const struct grid *grid = &capture->frames.items[step];
    const struct rect stack = capture->screen->player.layout.places[PANE_STACK];
    int frames = 0;
    for (int y = 0; y < grid->rows; y++) {
        for (int x = 0, end; x < grid->cols; x = end + 1) {
            for (end = x; end < grid->cols && is_solid(grid, end, y);)
                end++;
            const bool is_mark = end - x <= text_cols(_("next callback")) + 2 &&
                                 find_in(grid, (struct rect){ x, y, end - x, 1 }, _("next")).rows;
            const bool is_in_stack = x >= stack.x && y > stack.y && y < stack.y + stack.rows;
            const struct rect chart = capture->screen->player.layout.places[PANE_TIMELINE];
            const bool is_bar = chart.rows && y > chart.y && y < chart.y + chart.rows;
            if (end > x && !is_mark && !is_bar && (!is_in_stack || frames++))
                fail_at(capture, step,
                        "something is solid but the running frame, a bar and the word next");
        }
    }
}

static void check_instructions(const struct capture *capture, size_t step)
{
    const struct grid *grid = &capture->frames.items[step];
    struct buf text = { 0 };
    int keys = 0;
    int instructions = 0;
    for (int x = 1; x < grid->cols; x++)
        keys += (grid_cell(grid, x, grid->rows - 1)->style & STYLE_BOLD) >
                (grid_cell(grid, x - 1, grid->rows - 1)->style & STYLE_BOLD);
    grid_text(grid, &text);
    for (const char *at = buf_text(&text); (at = strstr(at, "Press")); at++)
        instructions++;
    buf_free(&text);
    if (keys < 3 || keys > 5 || instructions > 1)
        fail_at(capture, step, "there is more than one instruction, or not three to five keys");
}

static void check_whole_output(const struct capture *capture)
{
    const size_t step = capture->frames.count - 1;
    const struct grid *grid = &capture->frames.items[step];
    const struct playback *run = &capture->screen->player.playback;
    struct buf line = { 0 };
    size_t whole = 0;
    vec_each (const struct hit_region, region, &grid->regions) {
        if (region->kind != REGION_PRINT)
            continue;
        buf_truncate(&line, 0);
        run_add_line(run, region->item, step, true, &line);
        if (str_starts(buf_text(&line), "    at "))
            buf_truncate(&line, strlen("    at "));
        whole += region->area.rows > 1 ? !find_in(grid, region->area, "…").rows
                                       : find_in(grid, region->area, buf_text(&line)).rows;
    }
    buf_free(&line);
    if (whole != run_line_count(run, step))
        fail_at(capture, step, "some of the output is out of view");
}

static const struct hit_region *first_row_of_source(const struct grid *grid)
{
    vec_each (const struct hit_region, region, &grid->regions) {
        if (region->kind == REGION_ITEM && region->pane == PANE_SOURCE)
            return region;
    }
    fail_msg("there is no source");
    return NULL;
}

/* The rows of the file that are lit on the screen, or else the one that has the line. */
static bool lit_rows_fit(const struct capture *capture, size_t step, size_t top)
{
    const struct grid *grid = &capture->frames.items[step];
    struct player *player = &capture->screen->player;
    const size_t room = (size_t)player->layout.places[PANE_SOURCE].rows - 1;
    const struct hit_region *first = first_row_of_source(grid);
    const struct scene scene = scene_in(capture, step);
    const struct active_code light = active_code_at(scene.trace, scene.step);
    bool any = false;
    bool fit = true;
    vec_each (const struct hit_region, region, &grid->regions) {
        const size_t row = first->item + (size_t)(region->words.y - first->area.y);
        any |= region->kind == REGION_CODE;
        fit &= region->kind != REGION_CODE || (row >= top && row < top + room);
    }
    if (any || !light.position.line)
        return fit;
    if (light.end)
        fail_at(capture, step, "the running code is out of view");
    const size_t row =
        code_row_of_line(scene_code_rows(&scene, light.position.source), light.position.line);
    return row >= top && row < top + room;
}

static void check_scrolling(const struct capture *capture, size_t step)
{
    const size_t top = first_row_of_source(&capture->frames.items[step])->item;
    const size_t earlier = step ? first_row_of_source(&capture->frames.items[step - 1])->item : 0;
    if (!lit_rows_fit(capture, step, top))
        fail_at(capture, step, "the running line is out of view");
    const struct scene before = scene_in(capture, step ? step - 1 : 0);
    const struct scene now = scene_in(capture, step);
    if (source_window_at(&before).source != source_window_at(&now).source)
        return;
    if (top != earlier && lit_rows_fit(capture, step, earlier))
        fail_at(capture, step, "the source has scrolled for nothing");
}

/* Without the marks before it, and however wide its row is. */
static void words_of_entry(const struct grid *grid, const struct hit_region *region,
                           struct buf *out)
{
    struct buf row = { 0 };
    text_in(grid,
            (struct rect){ region->words.x, region->area.y,
                           region->area.x + region->area.cols - region->words.x, 1 },
            &row);
    buf_truncate(out, 0);
    text_add_squeezed(out, buf_text(&row), row.length, SIZE_MAX);
    buf_free(&row);
}

static void check_entries(const struct capture *capture, size_t step)
{
    const struct grid *grid = &capture->frames.items[step];
    struct buf a = { 0 };
    struct buf b = { 0 };
    vec_each (const struct hit_region, region, &grid->regions) {
        for (const struct hit_region *other = grid->regions.items; other < region; other++) {
            if (region->kind != REGION_ENTRY || other->kind != REGION_ENTRY ||
                region->pane != other->pane || region->aside != other->aside)
                continue;
            words_of_entry(grid, region, &a);
            words_of_entry(grid, other, &b);
            if (str_equal(buf_text(&a), buf_text(&b)))
                fail_at(capture, step, "two entries read alike");
        }
    }
    buf_free(&a);
    buf_free(&b);
}

static void check_way_back(struct capture *capture)
{
    struct screen *screen = capture->screen;
    const int keys[] = { PRESS_LEFT, PRESS_UP };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        press(screen, PRESS_END);
        do {
            draw(screen, &screen->grid);
            assert_same_cells(&screen->grid, &capture->frames.items[screen->player.step]);
        } while (press(screen, keys[i]));
        assert_int_equal(screen->player.step, 0);
    }
}

static void check_run(struct screen *screen)
{
    struct capture capture = { .screen = screen };
    do {
        vec_push(&capture.frames, (struct grid){ 0 });
        draw(screen, vec_last(&capture.frames));
    } while (press(screen, PRESS_DOWN));
    check_places(&capture);
    for (size_t step = 0; step < capture.frames.count; step++) {
        check_stillness(&capture, step);
        check_scrolling(&capture, step);
        check_entries(&capture, step);
        check_stack(&capture, step);
        check_next(&capture, step);
        check_what_stands_out(&capture, step);
        check_instructions(&capture, step);
    }
    if (screen->subject.program.lesson.number)
        check_whole_output(&capture);
    check_way_back(&capture);
    vec_each (struct grid, frame, &capture.frames)
        grid_free(frame);
    vec_free(&capture.frames);
}

/* Frees the screen. */
static void check_every_size(struct screen *screen)
{
    for (enum language language = LANGUAGE_ENGLISH; language <= LANGUAGE_CHINESE; language++) {
        language_use(language);
        layout_reset(&screen->player.layout, measure_run(&screen->player.playback));
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            screen->cols = sizes[i].cols;
            screen->rows = sizes[i].rows;
            check_run(screen);
        }
    }
    language_use(LANGUAGE_ENGLISH);
    screen_free(screen);
}

static void every_lesson_keeps_the_layout_still(void **state)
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
    check_every_size(screen_new("order.js", HOST_NODE, 80, 24));
    check_every_size(screen_new("crowded.js", HOST_NODE, 80, 24));
    check_every_size(screen_new("chains.js", HOST_NODE, 80, 24));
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

/* As WCAG 2 defines them. */
static double luminance(int colour)
{
    static const double weights[] = { 0.0722, 0.7152, 0.2126 };
    double sum = 0;
    for (int channel = 0; channel < 3; channel++) {
        const double level = (theme_rgb(colour) >> 8 * channel & 0xFF) / 255.0;
        sum += weights[channel] *
               (level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4));
    }
    return sum;
}

static void assert_contrast(cell_style style)
{
    const double ink = luminance(theme_foreground(style)) + 0.05;
    const double background = luminance(theme_background(style)) + 0.05;
    if (MAX(ink, background) / MIN(ink, background) < 4.5)
        fail_msg("the style %#x has a contrast of %.2f", style,
                 MAX(ink, background) / MIN(ink, background));
}

static void any_text_has_contrast_on_any_ground_in_both_themes(void **state)
{
    (void)state;
    for (enum theme theme = THEME_COUNT; theme-- > 0;) {
        theme_use(theme);
        assert_contrast(ROLE_PLAIN | STYLE_SELECTED);
        for (enum role role = 0; role < ROLE_COUNT; role++) {
            assert_contrast(role);
            assert_contrast(role | STYLE_SOLID);
            if (role != ROLE_LINE) {
                assert_contrast(role | STYLE_ON_BAR);
                assert_contrast(role | STYLE_RAISED);
            }
        }
    }
}

static void a_program_always_has_the_stack_the_microtasks_and_the_ring(void **state)
{
    (void)state;
    struct screen *screen = typed(screen_of_text("quiet.js", "void 0\n", HOST_NODE, 140, 40), "");
    for (enum pane pane = 0; pane < PANE_COUNT; pane++)
        assert_int_equal(screen->player.layout.places[pane].rows > 0,
                         pane == PANE_SOURCE || pane == PANE_STACK || pane == PANE_MICROTASKS ||
                             pane == PANE_RING);
    assert_shows(screen, "Macrotasks (0)");
    screen_free(screen);
}

static void the_first_lesson_has_only_the_stack_and_moves_by_statements(void **state)
{
    (void)state;
    struct screen *screen = typed(screen_of_lesson("call-stack", 80, 24), "    ");
    assert_shows(screen, "1  The call stack");
    assert_false(shows(screen, "Microtasks") || shows(screen, "Macrotasks") ||
                 shows(screen, "poll"));
    assert_true(find_in_pane(screen, PANE_STACK, "boilWater()").y <
                find_in_pane(screen, PANE_STACK, "brewTea()").y);
    assert_lit(screen, "console.log('boil');");
    press(screen, PRESS_LEFT);
    assert_lit(typed(screen, ""), "boilWater();");
    screen_free(screen);
}

static void a_header_cannot_hide_a_queue_that_is_used(void **state)
{
    (void)state;
    struct screen *screen = screen_of_text(
        "edited.js",
        "// show-panes: stack\nqueueMicrotask(function soon() {})\nrequestAnimationFrame(() => {})\n",
        HOST_BROWSER, 80, 24);
    assert_true(find_in_pane(typed(screen, " "), PANE_MICROTASKS, "soon()").rows);
    assert_true(find_in_pane(screen, PANE_RING, "render").rows);
    assert_false(shows(screen, "Waiting"));
    screen_free(screen);
}

static void a_pane_that_is_asked_for_leaves_the_macrotasks_in_view(void **state)
{
    (void)state;
    struct screen *screen = screen_of_text("crowded.js",
                                           "setTimeout(function ring() {}, 0)\n"
                                           "requestAnimationFrame(() => console.log(1))\n"
                                           "async function f() { await 1 }\nf()\n",
                                           HOST_BROWSER, 60, 24);
    assert_true(find_in_pane(typed(screen, " d"), PANE_RING, "Macrotasks (1)").rows);
    screen_free(screen);
}

static void a_long_line_of_output_has_the_rows_that_it_needs(void **state)
{
    (void)state;
    struct screen *screen =
        screen_of_text("long.js", "console.log('word '.repeat(40) + 'last')\n", HOST_NODE, 44, 40);
    assert_true(find_in_pane(typed(screen, " "), PANE_CONSOLE, "last").rows);
    screen_free(screen);
}

static void a_backtrace_in_a_lesson_has_the_numbers_that_the_source_shows(void **state)
{
    (void)state;
    struct screen *screen = screen_of_lesson("try-catch-timer", 80, 24);
    assert_true(find_in_pane(typed(screen, "  "), PANE_CONSOLE, "at line 2").rows);
    screen_free(screen);
}

static void every_mark_of_the_timeline_has_an_ascii_form(void **state)
{
    (void)state;
    struct screen *screen = screen_of_lesson("split-long-task", 140, 40);
    while (press(screen, ' '))
        continue;
    grid_to_ascii(&typed(screen, "t")->grid, true);
    for (int cell = 0; cell < screen->cols * screen->rows; cell++)
        assert_in_range(screen->grid.cells[cell].code, ' ', '~');
    screen_free(screen);
}

static void a_name_is_not_cut_in_the_middle_of_a_word(void **state)
{
    (void)state;
    const char *text =
        "queueMicrotask(() => void [globalThis, Symbol, Promise, queueMicrotask, structuredClone])\n";
    for (int cols = 44; cols < 60; cols++) {
        struct screen *screen = typed(screen_of_text("long.js", text, HOST_NODE, cols, 40), " ");
        struct rect cut = find_in_pane(screen, PANE_MICROTASKS, "next");
        struct buf card = { 0 };
        cut.cols = cols - cut.x;
        text_in(&screen->grid, cut, &card);
        assert_true(
            pattern_find("(globalThis|Symbol|Promise|queueMicrotask),? ?…", card.bytes, NULL));
        buf_free(&card);
        screen_free(screen);
    }
}

static void a_lesson_numbers_its_lines_from_1_everywhere(void **state)
{
    (void)state;
    struct screen *screen = typed(screen_of_lesson("next-tick", 80, 24), "");
    assert_shows(screen, " 1 setTimeout(");
    assert_true(find_in_pane(typed(screen, " "), PANE_TICKS, ":10").rows);
    press(screen, PRESS_HOME);
    assert_shows(typed(screen, "b13\n\n"), "Next: line 13, as");
    assert_lit(screen, "console.log('script');");
    screen_free(screen);
}

static void a_run_longer_than_is_measured_has_room_for_late_work(void **state)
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
        cmocka_unit_test(every_lesson_keeps_the_layout_still),
        cmocka_unit_test(so_do_programs_that_are_no_lessons),
        cmocka_unit_test(five_callbacks_on_one_line_are_told_apart_and_lit),
        cmocka_unit_test(any_text_has_contrast_on_any_ground_in_both_themes),
        cmocka_unit_test(a_program_always_has_the_stack_the_microtasks_and_the_ring),
        cmocka_unit_test(the_first_lesson_has_only_the_stack_and_moves_by_statements),
        cmocka_unit_test(a_header_cannot_hide_a_queue_that_is_used),
        cmocka_unit_test(a_pane_that_is_asked_for_leaves_the_macrotasks_in_view),
        cmocka_unit_test(a_long_line_of_output_has_the_rows_that_it_needs),
        cmocka_unit_test(a_backtrace_in_a_lesson_has_the_numbers_that_the_source_shows),
        cmocka_unit_test(every_mark_of_the_timeline_has_an_ascii_form),
        cmocka_unit_test(a_name_is_not_cut_in_the_middle_of_a_word),
        cmocka_unit_test(a_lesson_numbers_its_lines_from_1_everywhere),
        cmocka_unit_test(a_run_longer_than_is_measured_has_room_for_late_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
