/*
 * Whole screens, drawn by the player on a grid. The programs and the expected screens are in
 * tests/golden. UPDATE_GOLDEN=1 rewrites the screens; read the difference before committing it.
 */
#include "base/text.h"
#include "check.h"
#include "ui/keys.h"
#include "ui/terminal.h"

enum {
    FILE_LIMIT = 1 << 20
};

struct screen {
    struct program program;
    struct player player;
    struct grid grid;
    int cols;
    int rows;
};

static const struct sample {
    const char *name;
    enum host_kind host;
} samples[] = {
    { "order.js", HOST_NODE },
    { "chinese.js", HOST_NODE10 },
    { "chinese.js", HOST_BROWSER },
    { "throws.js", HOST_NODE },
};

/* The caller frees the result. */
static char *golden_path(const char *name)
{
    const char *top = getenv("srcdir");
    return str_format("%s/tests/golden/%s", top ? top : ".", name);
}

static struct buf read_golden(const char *name)
{
    char *path = golden_path(name);
    FILE *file = fopen(path, "r");
    struct buf text = { 0 };
    if (!file || !buf_read(&text, file, FILE_LIMIT))
        fail_msg("cannot read %s", path);
    fclose(file);
    free(path);
    return text;
}

static void write_golden(const char *name, const char *text)
{
    char *path = golden_path(name);
    FILE *file = fopen(path, "w");
    if (!file || fputs(text, file) < 0 || fclose(file) != 0)
        fail_msg("cannot write %s", path);
    free(path);
}

static struct screen *screen_new(const char *name, enum host_kind host, int cols, int rows)
{
    struct screen *screen = mem_alloc(sizeof(*screen));
    *screen = (struct screen){ .cols = cols, .rows = rows };
    struct buf text = read_golden(name);
    struct buf error = { 0 };
    assert_true(program_from_text(&screen->program, name, text.bytes, text.length, &error));
    buf_free(&text);

    struct scenario scenario = scenario_default();
    struct playback playback;
    scenario.host = host;
    playback_start(&playback, &screen->program, &scenario, DETAIL_STEPS);
    assert_true(playback_started(&playback));
    player_init(&screen->player, playback, NULL);
    return screen;
}

static void screen_free(struct screen *screen)
{
    player_free(&screen->player);
    program_free(&screen->program);
    grid_free(&screen->grid);
    free(screen);
}

static void draw(struct screen *screen, struct grid *grid)
{
    grid_reset(grid, screen->cols, screen->rows);
    player_draw(&screen->player, grid);
}

/* Returns whether the key moved to another step. */
static bool press(struct screen *screen, int key)
{
    const size_t before = screen->player.step;
    keys_press(&screen->player, key);
    player_settle(&screen->player);
    return screen->player.step != before;
}

static struct screen *typed(struct screen *screen, const char *keys)
{
    for (; *keys; keys++)
        press(screen, *keys);
    draw(screen, &screen->grid);
    return screen;
}

/* Frees the screen. */
static void assert_golden(struct screen *screen, const char *name)
{
    struct buf actual = { 0 };
    grid_text(&screen->grid, &actual);
    screen_free(screen);
    const char *update = getenv("UPDATE_GOLDEN");
    if (update && str_equal(update, "1"))
        write_golden(name, actual.bytes);
    struct buf expected = read_golden(name);
    const bool same = str_equal(buf_text(&expected), actual.bytes);
    if (!same)
        fprintf(stderr, "Expected:\n%sDrawn:\n%s", buf_text(&expected), actual.bytes);
    buf_free(&expected);
    buf_free(&actual);
    if (!same)
        fail_msg("the screen differs from %s; UPDATE_GOLDEN=1 accepts it", name);
}

static void assert_same_cells(const struct grid *a, const struct grid *b)
{
    assert_memory_equal(a->cells, b->cells, (size_t)(a->cols * a->rows) * sizeof(struct cell));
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

/* Every character is printable, and a wide one has exactly its two cells. */
static void assert_aligned(const struct grid *grid)
{
    struct buf text = { 0 };
    for (int y = 0; y < grid->rows; y++) {
        buf_truncate(&text, 0);
        for (int x = 0; x < grid->cols; x++) {
            const uint32_t code = grid_cell(grid, x, y)->code;
            assert_true(code == 0 || code >= ' ');
            if (code)
                text_add_code(&text, code);
        }
        assert_int_equal(text_cols(buf_text(&text)), grid->cols);
    }
    buf_free(&text);
}

static int random_key(uint64_t *seed)
{
    if (random_below(seed, 4) == 0)
        return (int)random_below(seed, 128);
    size_t bindings = 1;
    while (keys_binding_at(bindings))
        bindings++;
    return keys_binding_at(random_below(seed, bindings))
        ->keys[random_below(seed, KEYS_PER_BINDING)];
}

static void assert_survives(const struct sample *sample, uint64_t seed)
{
    struct screen *screen = screen_new(sample->name, sample->host, 80, 24);
    struct player *player = &screen->player;
    for (int round = 0; round < 200; round++) {
        if (random_below(&seed, 3) == 0) {
            const bool roomy = random_below(&seed, 4);
            screen->cols = (roomy ? SMALLEST_COLS : 1) + (int)random_below(&seed, 80);
            screen->rows = (roomy ? SMALLEST_ROWS : 1) + (int)random_below(&seed, 24);
        }
        keys_press(player, random_key(&seed));
        if (random_below(&seed, 2))
            player_settle(player);
        player_advance(player, player->now_ms + random_below(&seed, 500));
        draw(screen, &screen->grid);
        assert_true(player->showing <= player->step);
        assert_true(player->step < player->playback.trace.steps.count);
        assert_aligned(&screen->grid);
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

static void a_large_terminal_gets_the_large_ring(void **state)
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
    grid_to_ascii(&screen->grid);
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
        assert_survives(&samples[i], i);
    assert_survives(&(struct sample){ "crowded.js", HOST_NODE }, COUNT_OF(samples));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_screen_is_before_the_script),
        cmocka_unit_test(everything_fits_the_smallest_terminal),
        cmocka_unit_test(a_large_terminal_gets_the_large_ring),
        cmocka_unit_test(chinese_text_stays_aligned),
        cmocka_unit_test(ascii_loses_no_meaning),
        cmocka_unit_test(crowded_panes_say_how_much_is_hidden),
        cmocka_unit_test(an_uncaught_error_is_a_step),
        cmocka_unit_test(a_small_terminal_gets_a_message),
        cmocka_unit_test(stepping_back_by_callback_restores_every_screen),
        cmocka_unit_test(stepping_back_by_statement_restores_every_screen),
        cmocka_unit_test(closing_the_help_restores_the_screen),
        cmocka_unit_test(random_keys_and_sizes_always_give_a_sound_screen),
    };
    text_init();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
