/* The screen of a run that has workers. */
#include "base/text.h"
#include "check.h"
#include "screen_rig.h"
#include "ui/keyboard.h"

enum {
    FRAME_MS = 40,
    A_WHILE_MS = 1000,
    RANDOM_KEYS = 250,
};

#define WORKERS_OF(in_main, in_worker)                                                      \
    "const { Worker, isMainThread, parentPort, workerData } = require('worker_threads');\n" \
    "if (isMainThread) {\n" in_main "\n} else {\n" in_worker "\n}\n"

static const char pool[] =
    WORKERS_OF("for (let i = 0; i < 6; i++)\n"
               "  new Worker(__filename).on('message', (n) => console.log(n));",
               "async function work() { await null; parentPort.postMessage(1); }\n"
               "setTimeout(work, 5);");

static struct screen *screen_of_workers(const char *text, int cols, int rows)
{
    return screen_of_text("workers.js", text, HOST_NODE, cols, rows);
}

static void press_until(struct screen *screen, int key, const char *wanted)
{
    while (!shows(typed(screen, ""), wanted) && press(screen, key))
        continue;
    assert_shows(screen, wanted);
}

static struct screen *without_words(struct screen *screen)
{
    screen->player.view.hides_words = true;
    return screen;
}

static void the_main_thread_ticks_beside_a_busy_worker(void **state UNUSED)
{
    assert_golden(typed(without_words(screen_new("worker.js", HOST_NODE, 120, 36)), "    "),
                  "two-machines.txt");
    assert_golden(typed(without_words(screen_new("worker.js", HOST_NODE, 80, 24)), "    "),
                  "thread-rows.txt");
}

static void a_long_callback_is_seen_to_start(void **state UNUSED)
{
    struct screen *screen = typed(screen_new("worker.js", HOST_NODE, 80, 24), "  ");
    assert_shows(screen, "▶ worker 1");
    assert_shows(screen, "Call stack · worker 1");
    assert_shows(typed(screen, " "), "Call stack · main thread");
    screen_free(screen);
}

static void going_back_visits_the_same_steps(void **state UNUSED)
{
    struct screen *screen = screen_of_workers(pool, 120, 36);
    SCOPED VEC(size_t) steps = { 0 };
    do
        vec_push(&steps, screen->player.step);
    while (press(screen, ' '));
    for (; steps.count; press(screen, PRESS_LEFT))
        assert_int_equal(screen->player.step, steps.items[--steps.count]);
    screen_free(screen);
}

static void many_workers_fold_and_the_panes_stay_still(void **state UNUSED)
{
    struct screen *screen = typed(screen_of_workers(pool, 80, 24), "");
    const struct rect stack = screen->player.layout.places[PANE_STACK];
    assert_shows(screen, "↓4 more");
    press_until(screen, ' ', "▶ worker 6");
    assert_shows(screen, "↑4 more");
    assert_true(rect_equal(stack, screen->player.layout.places[PANE_STACK]));
    screen_free(screen);
}

static void a_row_tells_of_a_wait_and_of_messages(void **state UNUSED)
{
    struct screen *screen = screen_of_workers(
        WORKERS_OF("new Worker(__filename).on('message', () => {});\n"
                   "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);",
                   "parentPort.postMessage(1); parentPort.postMessage(2);\n"
                   "setTimeout(() => {}, 50);"),
        80, 24);
    press_until(screen, ' ', "main thread  blocked in Atomics.wait  2 messages wait");
    screen_free(screen);
}

static void breakpoints_and_findings_reach_into_a_worker(void **state UNUSED)
{
    struct screen *screen =
        screen_of_workers(WORKERS_OF("new Worker(__filename);", "async function main() {\n"
                                                                "  await new Promise(() => {});\n"
                                                                "}\n"
                                                                "main();"),
                          80, 24);
    assert_shows(typed(screen, "b8\n\n"), "▶ worker 1");
    assert_lit(screen, "main();");
    press(screen, PRESS_END);
    assert_shows(typed(screen, "!"), "worker 1");
    assert_shows(typed(screen, "w"), "main()");
    screen_free(screen);
}

static void the_page_can_be_clicked_while_its_worker_is_busy(void **state UNUSED)
{
    struct screen *screen =
        screen_of_text("page.html",
                       "<button id=hi>Hi</button><script>\n"
                       "const code = 'const end = Date.now() + 200; while (Date.now() < end) {}';\n"
                       "setTimeout(() => new Worker(URL.createObjectURL(new Blob([code]))), 50);\n"
                       "hi.onclick = function greet() { console.log('HI'.toLowerCase() + '!'); };\n"
                       "</script>",
                       HOST_BROWSER, 120, 36);
    press_until(screen, ' ', "▶ worker 1");
    assert_true(find_in_pane(screen, PANE_PAGE, "[ Hi ]").rows);
    press_until(typed(screen, "c\n"), ' ', "› hi!");
    assert_shows(screen, "▶ main thread");
    assert_shows(screen, "worker 1     busy");
    screen_free(screen);
}

static void the_loop_of_an_ended_worker_has_finished(void **state UNUSED)
{
    struct screen *screen = screen_of_text(
        "page.js",
        "const w = new Worker('data:text/javascript,');\nsetTimeout(() => w.terminate(), 50);\n",
        HOST_BROWSER, 140, 40);
    press(screen, PRESS_END);
    assert_shows(typed(screen, ""), "─ finished");
    screen_free(screen);
}

static void a_message_travels_from_its_sender(void **state UNUSED)
{
    struct screen *screen = screen_new("worker.js", HOST_NODE, 120, 36);
    draw(screen, &screen->grid);
    const struct layout *layout = &screen->player.layout;
    const struct rect stack = layout->places[PANE_STACK];
    const struct rect sender = { stack.x + layout->worker_shift, stack.y - 1, stack.cols, 1 };
    bool has_left_sender = false;
    while (!has_left_sender && player_callback(&screen->player) != SIZE_MAX) {
        player_advance(&screen->player, screen->player.now_ms + A_WHILE_MS);
        keys_press(&screen->player, ' ');
        while (player_is_moving(&screen->player)) {
            player_advance(&screen->player, screen->player.now_ms + FRAME_MS);
            draw(screen, &screen->grid);
            has_left_sender |= find_in(&screen->grid, sender, "done(").rows > 0;
        }
    }
    assert_true(has_left_sender);
    screen_free(screen);
}

static void any_keys_draw_a_sound_screen(void **state UNUSED)
{
    static const int keys[] = { ' ',  ' ', ' ', PRESS_DOWN, PRESS_UP, PRESS_LEFT,  '\t',
                                '\n', 'w', 't', 'v',        'l',      'z',         'j',
                                '!',  'd', 'p', 'f',        'V',      PRESS_ESCAPE };
    static const int sizes[][2] = { { 44, 24 }, { 120, 24 }, { 140, 40 } };
    uint32_t random = 1;
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        struct screen *screen = screen_of_workers(pool, sizes[size][0], sizes[size][1]);
        for (int i = 0; i < RANDOM_KEYS; i++) {
            random = random * 1103515245 + 12345;
            press(screen, keys[(random >> 16) % COUNT_OF(keys)]);
            assert_aligned(&typed(screen, "")->grid);
        }
        screen_free(screen);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_main_thread_ticks_beside_a_busy_worker),
        cmocka_unit_test(a_long_callback_is_seen_to_start),
        cmocka_unit_test(going_back_visits_the_same_steps),
        cmocka_unit_test(many_workers_fold_and_the_panes_stay_still),
        cmocka_unit_test(a_row_tells_of_a_wait_and_of_messages),
        cmocka_unit_test(breakpoints_and_findings_reach_into_a_worker),
        cmocka_unit_test(the_page_can_be_clicked_while_its_worker_is_busy),
        cmocka_unit_test(the_loop_of_an_ended_worker_has_finished),
        cmocka_unit_test(a_message_travels_from_its_sender),
        cmocka_unit_test(any_keys_draw_a_sound_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
