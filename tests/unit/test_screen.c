/* Whole screens, and the keys that change them. */
#include "base/text.h"
#include "check.h"
#include "screen_rig.h"

enum {
    DECK_ROOM = 128,
    STRAY_KEYS = 10,
    DEALS = 4
};

static const struct sample {
    const char *name;
    enum host_kind host;
} samples[] = {
    { "order.js", HOST_NODE },     { "chinese.js", HOST_NODE10 }, { "chinese.js", HOST_BROWSER },
    { "throws.js", HOST_NODE },    { "race.js", HOST_NODE },      { "sleeping.js", HOST_NODE },
    { "page.html", HOST_BROWSER }, { "lesson.js", HOST_NODE },
};

/* The player rests on a statement of this line. */
static void assert_at_line(const struct screen *screen, uint32_t line)
{
    const struct trace *trace = &screen->player.playback.trace;
    const struct event *event = trace_step_event(trace, screen->player.step);
    assert_int_equal(event->kind, EVENT_STATEMENT);
    assert_int_equal(trace_frame(trace, event->frame)->line, line);
}

static void assert_retraces(const struct sample *sample, int forward, int back)
{
    struct screen *screen = screen_new(sample->name, sample->host, 80, 24);
    VEC(struct grid) seen = { 0 };
    do {
        vec_push(&seen, (struct grid){ 0 });
        draw(screen, vec_last(&seen));
    } while (press(screen, forward));
    assert_true(seen.count > 3);
    assert_int_equal(screen->player.step + 1, screen->player.playback.trace.steps.count);

    for (size_t i = seen.count; i-- > 0;) {
        draw(screen, &screen->grid);
        assert_same_cells(&screen->grid, &seen.items[i]);
        assert_int_equal(press(screen, back), i > 0);
        grid_free(&seen.items[i]);
    }
    vec_free(&seen);
    screen_free(screen);
}

/* Adds every key of every binding, and keys that only prompts take or that nothing does. */
static size_t list_keys(int *keys, uint64_t *seed)
{
    size_t count = 0;
    for (enum action i = ACTION_NONE + 1; i < ACTION_COUNT; i++) {
        for (size_t k = 0; k < KEYS_PER_BINDING && key_bindings[i].keys[k]; k++) {
            assert_true(count < DECK_ROOM - STRAY_KEYS);
            keys[count++] = key_bindings[i].keys[k];
        }
    }
    for (int i = 0; i < STRAY_KEYS; i++)
        keys[count++] = (int)(i % 2 ? random_below(seed, 128) : '0' + random_below(seed, 10));
    return count;
}

static void shuffle(int *keys, size_t count, uint64_t *seed)
{
    for (size_t i = count; i > 1; i--) {
        const size_t other = random_below(seed, i);
        const int key = keys[other];
        keys[other] = keys[i - 1];
        keys[i - 1] = key;
    }
}

static void press_and_check(struct screen *screen, int key, uint64_t *seed)
{
    struct player *player = &screen->player;
    if (random_below(seed, 3) == 0) {
        const bool roomy = random_below(seed, 4);
        screen->cols = (roomy ? SMALLEST_COLS : 1) + (int)random_below(seed, 130);
        screen->rows = (roomy ? SMALLEST_ROWS : 1) + (int)random_below(seed, 30);
    }
    player->pointer =
        (struct rect){ (int)random_below(seed, 100), (int)random_below(seed, 30), 1, 1 };
    keys_press(player, key);
    if (random_below(seed, 2))
        player_settle(player);
    player_advance(player, player->now_ms + random_below(seed, 500));
    draw(screen, &screen->grid);
    assert_true(player->transition.from <= player->step);
    assert_true(player->step < player->playback.trace.steps.count);
    assert_aligned(&screen->grid);
}

/* Keys are dealt from a shuffled deck, so that none is left out. */
static void assert_survives(struct screen *screen, uint64_t seed)
{
    for (int deal = 0; deal < DEALS; deal++) {
        int keys[DECK_ROOM];
        const size_t count = list_keys(keys, &seed);
        shuffle(keys, count, &seed);
        for (size_t i = 0; i < count; i++) {
            press_and_check(screen, keys[i], &seed);
            /* Left to chance, an overlay would hardly ever be answered. */
            if (screen->player.view.overlay != OVERLAY_NONE && random_below(&seed, 2)) {
                const bool asks = screen->player.view.overlay >= OVERLAY_ASK_LINE;
                press_and_check(screen, asks ? '0' + (int)random_below(&seed, 10) : 'j', &seed);
                press_and_check(screen, '\n', &seed);
            }
        }
    }
    screen_free(screen);
}

static void the_first_screen_is_before_the_script(void **state)
{
    (void)state;
    assert_golden(typed(screen_new("order.js", HOST_NODE, 80, 24), ""), "start-80x24.txt");
}

static void everything_fits_the_smallest_terminal(void **state)
{
    (void)state;
    assert_golden(typed(screen_new("order.js", HOST_NODE, 80, 24), "  "), "tick-80x24.txt");
}

static void a_large_terminal_has_the_same_layout(void **state)
{
    (void)state;
    assert_golden(typed(screen_new("order.js", HOST_NODE, 140, 40), "  "), "tick-140x40.txt");
}

static void chinese_text_stays_aligned(void **state)
{
    (void)state;
    assert_golden(typed(screen_new("chinese.js", HOST_BROWSER, 80, 24), " "), "chinese.txt");
}

static void ascii_loses_no_meaning(void **state)
{
    (void)state;
    struct screen *screen = typed(screen_new("order.js", HOST_NODE, 80, 24), "  ");
    grid_to_ascii(&screen->grid, false);
    assert_golden(screen, "ascii.txt");
}

static void crowded_panes_say_how_much_is_hidden(void **state)
{
    (void)state;
    assert_golden(typed(screen_new("crowded.js", HOST_NODE, 80, 24), " "), "crowded.txt");
}

static void an_uncaught_error_is_a_step(void **state)
{
    (void)state;
    struct screen *screen = screen_new("throws.js", HOST_NODE, 80, 24);
    press(screen, PRESS_END);
    assert_golden(typed(screen, ""), "uncaught.txt");
}

static void a_small_terminal_gets_a_message(void **state)
{
    (void)state;
    assert_golden(typed(screen_new("order.js", HOST_NODE, 40, 6), " "), "too-small.txt");
}

static void why_traces_a_callback_back_to_the_script(void **state)
{
    (void)state;
    assert_golden(typed(screen_new("order.js", HOST_NODE, 80, 24), "    w"), "why.txt");
}

static void why_at_a_race_says_why_it_is_one(void **state)
{
    (void)state;
    struct screen *screen = typed(screen_new("race.js", HOST_NODE, 80, 24), " w");
    assert_shows(screen, "Why what runs next is a race");
    assert_shows(screen, "Node turns a delay of 0 ms into 1 ms");
    press(screen, PRESS_ESCAPE);
    assert_shows(typed(screen, " w"), "Why that was a race");
    screen_free(screen);
}

static void why_tells_of_a_wait_for_a_worker(void **state)
{
    (void)state;
    struct screen *screen = typed(screen_new("pool.js", HOST_NODE, 80, 24), "nw");
    assert_shows(screen, "All the pool's threads were busy, so its job waited 50 ms for one.");
    assert_shows(screen, "was scheduled at line 5 by the script");
    screen_free(screen);
}

static void promises_show_a_sleeping_async_function(void **state)
{
    (void)state;
    assert_golden(typed(screen_new("sleeping.js", HOST_NODE, 80, 24), " p"), "promises.txt");
}

static void a_tick_of_the_timeline_has_its_exact_time(void **state)
{
    (void)state;
    const char *text = "setTimeout(() => {}, 5)";
    struct screen *screen = typed(screen_of_text("wait.js", text, HOST_NODE, 140, 40), "   t");
    assert_shows(screen, "╷1.5 ms");
    screen_free(screen);
}

static void the_timeline_shows_the_run_so_far(void **state)
{
    (void)state;
    assert_golden(typed(screen_new("order.js", HOST_NODE, 80, 24), "mmmt"), "timeline.txt");
}

static void a_page_has_a_pane_of_its_own(void **state)
{
    (void)state;
    assert_golden(typed(screen_new("page.html", HOST_BROWSER, 80, 24), "n"), "page.txt");
}

#define AS_HELP(name, command, group, label, help, ...) help,

static void the_help_lists_every_key(void **state)
{
    (void)state;
    struct screen *screen = typed(screen_new("order.js", HOST_NODE, 80, 24), "??");
    static const char *const helps[] = { ACTIONS(AS_HELP) };
    for (size_t i = 0; i < COUNT_OF(helps); i++)
        assert_shows(screen, helps[i] ? helps[i] : "");
    assert_golden(screen, "help.txt");
}

static void a_zoomed_pane_fills_the_screen(void **state)
{
    (void)state;
    assert_golden(typed(screen_new("order.js", HOST_NODE, 80, 24), " z"), "zoom.txt");
}

static void a_caption_stands_in_for_its_comment(void **state)
{
    (void)state;
    assert_golden(typed(screen_new("lesson.js", HOST_NODE, 80, 24), " "), "caption.txt");
}

static void o_takes_the_other_branch_of_a_race_and_back(void **state)
{
    (void)state;
    struct screen *screen = screen_new("race.js", HOST_NODE, 80, 24);
    assert_shows(typed(screen, " "), "A race");
    assert_shows(typed(screen, "o"), " 1/");
    assert_shows(screen, "Now the loop starts before");
    assert_shows(typed(screen, " "), "› immediate");
    assert_shows(typed(screen, "o"), "› timeout");
    assert_int_equal(screen->player.playback.scenario.races.count, 0);
    screen_free(screen);
}

static void o_goes_to_the_race_from_anywhere(void **state)
{
    (void)state;
    struct screen *screen = screen_new("far-race.js", HOST_NODE, 80, 24);
    assert_shows(typed(screen, "o"), " 4/");
    assert_shows(screen, "Now the clock ticks");
    assert_shows(typed(screen, " "), "› timeout");
    press(screen, PRESS_END);
    assert_shows(typed(screen, "o"), " 4/");
    assert_shows(typed(screen, " "), "› immediate");
    screen_free(screen);
}

static void o_stays_put_where_there_is_no_race(void **state)
{
    (void)state;
    struct screen *screen = screen_new("sleeping.js", HOST_BROWSER, 80, 24);
    typed(screen, "  ");
    assert_false(press(screen, 'o'));
    assert_shows(typed(screen, ""), "This run meets no race");
    screen_free(screen);
}

static void h_goes_round_the_hosts_at_the_same_callback(void **state)
{
    (void)state;
    struct screen *screen = screen_new("sleeping.js", HOST_NODE, 80, 24);
    static const char *const headers[] = { " node10 ·", " browser ·", " node26 ·", " node ·" };
    typed(screen, "  ");
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        assert_shows(typed(screen, "h"), headers[i]);
        assert_shows(screen, " 2/");
    }
    screen_free(screen);
}

static void h_keeps_a_page_in_the_browser(void **state)
{
    (void)state;
    struct screen *screen = screen_new("page.html", HOST_BROWSER, 80, 24);
    assert_shows(typed(screen, " h"), "A page runs only in the browser");
    assert_int_equal(screen->player.playback.scenario.host, HOST_BROWSER);
    screen_free(screen);
}

static void n_passes_over_callbacks_that_print_nothing(void **state)
{
    (void)state;
    struct screen *screen = screen_new("order.js", HOST_NODE, 80, 24);
    assert_shows(typed(screen, "n"), "› script");
    assert_shows(typed(screen, "n"), "› tick");
    assert_shows(typed(screen, "n"), "› promise");
    assert_shows(typed(screen, "n"), "› immediate");
    assert_shows(screen, " 5/");
    screen_free(screen);
}

static void m_passes_over_ticks_and_microtasks(void **state)
{
    (void)state;
    struct screen *screen = screen_new("order.js", HOST_NODE, 80, 24);
    assert_shows(typed(screen, "m"), " 1/");
    assert_shows(typed(screen, "m"), "› immediate");
    assert_shows(typed(screen, "m"), "› timeout");
    assert_shows(typed(screen, "m"), "Node exits");
    screen_free(screen);
}

static void enter_runs_to_breakpoints_in_the_order_of_the_run(void **state)
{
    (void)state;
    struct screen *screen = screen_new("order.js", HOST_NODE, 80, 24);
    assert_shows(typed(screen, "\n"), "There is no breakpoint");
    assert_shows(typed(screen, "b99\n"), "There is no such line");
    assert_int_equal(screen->player.step, 0);
    assert_at_line(typed(screen, "b2\nb9\n\n"), 9);
    assert_at_line(typed(screen, "\n"), 2);
    press(screen, PRESS_HOME);
    assert_at_line(typed(screen, "b9\n\n"), 2);
    screen_free(screen);
}

static void g_goes_to_a_step_by_its_number(void **state)
{
    (void)state;
    struct screen *screen = screen_new("order.js", HOST_NODE, 80, 24);
    assert_shows(typed(screen, "g14"), "Go to step: 14_");
    assert_at_line(typed(screen, "\n"), 6);
    assert_int_equal(screen->player.step, 14);
    typed(screen, "g2");
    assert_false(press(screen, PRESS_ESCAPE));
    typed(screen, "g25");
    press(screen, PRESS_BACKSPACE);
    assert_int_equal(typed(screen, "\n")->player.step, 2);
    assert_shows(typed(screen, "g99999999999999999999999\n"), "Node exits");
    screen_free(screen);
}

static void tab_goes_round_the_panes_both_ways(void **state)
{
    (void)state;
    struct screen *screen = screen_new("order.js", HOST_NODE, 80, 24);
    static const enum pane panes[] = { PANE_SOURCE,     PANE_CONSOLE, PANE_STACK,   PANE_TICKS,
                                       PANE_MICROTASKS, PANE_RING,    PANE_WAITING, PANE_COUNT };
    for (size_t i = 0; i < COUNT_OF(panes); i++)
        assert_int_equal(typed(screen, "\t")->player.view.focus, panes[i]);
    for (size_t i = COUNT_OF(panes) - 1; i-- > 0;) {
        press(screen, PRESS_BACK_TAB);
        assert_int_equal(screen->player.view.focus, panes[i]);
    }
    screen_free(screen);
}

static void j_and_k_choose_the_entry_that_why_explains(void **state)
{
    (void)state;
    struct screen *screen = screen_new("order.js", HOST_NODE, 80, 24);
    assert_shows(typed(screen, "  \t\t\t\t\tjjjw"), "queued at line 10 by tick()");
    press(screen, PRESS_ESCAPE);
    assert_shows(typed(screen, "kw"), "queued at line 5 by the script");
    screen_free(screen);
}

static void z_zooms_the_focused_pane_and_back(void **state)
{
    (void)state;
    struct screen *screen = screen_new("order.js", HOST_NODE, 80, 24);
    assert_shows(typed(screen, "  \t\tz"), "› tick");
    assert_false(shows(screen, "setTimeout") || shows(screen, "Microtasks"));
    assert_shows(typed(screen, "z"), "setTimeout");
    typed(screen, "z");
    press(screen, PRESS_ESCAPE);
    assert_shows(typed(screen, ""), "Microtasks");
    screen_free(screen);
}

static void enter_jumps_to_a_link_of_why(void **state)
{
    (void)state;
    struct screen *screen = screen_new("order.js", HOST_NODE, 80, 24);
    assert_shows(typed(screen, "w"), "Nothing has run yet. Press Space first.");
    assert_shows(typed(screen, "    wj\n"), " 2/");
    assert_int_equal(screen->player.view.overlay, OVERLAY_NONE);
    assert_true(find_in_pane(screen, PANE_MICROTASKS, "again()").rows);
    assert_shows(typed(screen, "wj\n"), " 1/");
    assert_true(find_in_pane(screen, PANE_TICKS, "tick()").rows);
    screen_free(screen);
}

static void stepping_back_by_callback_restores_every_screen(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        assert_retraces(&samples[i], ' ', PRESS_LEFT);
}

static void stepping_back_by_statement_restores_every_screen(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        assert_retraces(&samples[i], PRESS_DOWN, PRESS_UP);
}

static void closing_the_help_restores_the_screen(void **state)
{
    (void)state;
    struct screen *screen = typed(screen_new("order.js", HOST_NODE, 80, 24), " ");
    struct grid after = { 0 };
    press(screen, '?');
    assert_int_equal(screen->player.view.overlay, OVERLAY_GLOSSARY);
    press(screen, '?');
    assert_int_equal(screen->player.view.overlay, OVERLAY_HELP);
    press(screen, PRESS_ESCAPE);
    draw(screen, &after);
    assert_same_cells(&screen->grid, &after);
    grid_free(&after);
    screen_free(screen);
}

static void random_keys_and_sizes_always_give_a_sound_screen(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        assert_survives(screen_new(samples[i].name, samples[i].host, 80, 24), i);
    assert_survives(screen_new("crowded.js", HOST_NODE, 80, 24), COUNT_OF(samples));
}

static void random_keys_do_no_harm_to_a_program_that_fails_to_load(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        const char *text;
        enum host_kind host;
    } failures[] = {
        { "cut-short.js", "console.log(", HOST_NODE },
        { "cut-short.js", "document.title = (", HOST_BROWSER },
        { "enum.ts", "enum Colour { Red }", HOST_NODE },
        { "missing.mjs", "import './missing.js'", HOST_NODE },
        { "too-new.mjs", "await 1", HOST_NODE10 },
        { "refused.js", "require('node:test')", HOST_NODE },
        { "broken.html", "<p onclick='('></p><script>let = = 1</script>", HOST_BROWSER },
        { "frame.html", "<iframe></iframe>", HOST_BROWSER },
    };
    const uint64_t rounds = 3;
    for (uint64_t seed = 0; seed < rounds * COUNT_OF(failures); seed++) {
        const size_t i = seed % COUNT_OF(failures);
        assert_survives(
            screen_of_text(failures[i].name, failures[i].text, failures[i].host, 80, 24), seed);
    }
}

static void every_pane_of_a_syntax_error_can_be_asked_why(void **state)
{
    (void)state;
    for (int tabs = 0; tabs <= PANE_COUNT; tabs++) {
        struct screen *screen =
            typed(screen_of_text("paste", "console.log(", HOST_NODE, 80, 24), "");
        for (int i = 0; i < tabs; i++)
            typed(screen, "\t");
        assert_aligned(&typed(screen, "w")->grid);
        screen_free(screen);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_screen_is_before_the_script),
        cmocka_unit_test(everything_fits_the_smallest_terminal),
        cmocka_unit_test(a_large_terminal_has_the_same_layout),
        cmocka_unit_test(chinese_text_stays_aligned),
        cmocka_unit_test(ascii_loses_no_meaning),
        cmocka_unit_test(crowded_panes_say_how_much_is_hidden),
        cmocka_unit_test(an_uncaught_error_is_a_step),
        cmocka_unit_test(a_small_terminal_gets_a_message),
        cmocka_unit_test(why_traces_a_callback_back_to_the_script),
        cmocka_unit_test(why_at_a_race_says_why_it_is_one),
        cmocka_unit_test(why_tells_of_a_wait_for_a_worker),
        cmocka_unit_test(promises_show_a_sleeping_async_function),
        cmocka_unit_test(the_timeline_shows_the_run_so_far),
        cmocka_unit_test(a_tick_of_the_timeline_has_its_exact_time),
        cmocka_unit_test(a_page_has_a_pane_of_its_own),
        cmocka_unit_test(the_help_lists_every_key),
        cmocka_unit_test(a_zoomed_pane_fills_the_screen),
        cmocka_unit_test(a_caption_stands_in_for_its_comment),
        cmocka_unit_test(o_takes_the_other_branch_of_a_race_and_back),
        cmocka_unit_test(o_goes_to_the_race_from_anywhere),
        cmocka_unit_test(o_stays_put_where_there_is_no_race),
        cmocka_unit_test(h_goes_round_the_hosts_at_the_same_callback),
        cmocka_unit_test(h_keeps_a_page_in_the_browser),
        cmocka_unit_test(n_passes_over_callbacks_that_print_nothing),
        cmocka_unit_test(m_passes_over_ticks_and_microtasks),
        cmocka_unit_test(enter_runs_to_breakpoints_in_the_order_of_the_run),
        cmocka_unit_test(g_goes_to_a_step_by_its_number),
        cmocka_unit_test(tab_goes_round_the_panes_both_ways),
        cmocka_unit_test(j_and_k_choose_the_entry_that_why_explains),
        cmocka_unit_test(z_zooms_the_focused_pane_and_back),
        cmocka_unit_test(enter_jumps_to_a_link_of_why),
        cmocka_unit_test(stepping_back_by_callback_restores_every_screen),
        cmocka_unit_test(stepping_back_by_statement_restores_every_screen),
        cmocka_unit_test(closing_the_help_restores_the_screen),
        cmocka_unit_test(random_keys_and_sizes_always_give_a_sound_screen),
        cmocka_unit_test(random_keys_do_no_harm_to_a_program_that_fails_to_load),
        cmocka_unit_test(every_pane_of_a_syntax_error_can_be_asked_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
