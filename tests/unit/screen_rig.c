#include "screen_rig.h"

#include "base/text.h"
#include "check.h"

#include <string.h>

enum {
    FILE_LIMIT = 1 << 20
};

char *golden_path(const char *name)
{
    const char *top = getenv("srcdir");
    return str_format("%s/tests/fixtures/golden/%s", top ? top : ".", name);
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

static struct screen *start(struct screen *screen)
{
    struct playback playback;
    playback_start(&playback, &screen->subject.program, &screen->subject.scenario, DETAIL_STEPS);
    /* A paste that cannot start is shown all the same. */
    playback_started(&playback);
    playback_reach(&playback, MEASURED_STEPS);
    player_init(&screen->player, playback, NULL);
    return screen;
}

struct screen *screen_of_text(const char *name, const char *text, enum host_kind host, int cols,
                              int rows)
{
    struct screen *screen = mem_alloc(sizeof(*screen));
    struct buf error = { 0 };
    *screen = (struct screen){ .cols = cols, .rows = rows, .subject.scenario = scenario_default() };
    assert_true(program_from_text(&screen->subject.program, name, text, strlen(text), &error));
    screen->subject.scenario.host = host;
    return start(screen);
}

struct screen *screen_new(const char *name, enum host_kind host, int cols, int rows)
{
    struct buf text = read_golden(name);
    struct screen *screen = screen_of_text(name, buf_text(&text), host, cols, rows);
    buf_free(&text);
    return screen;
}

struct screen *screen_of_lesson(const char *name, int cols, int rows)
{
    struct screen *screen = mem_alloc(sizeof(*screen));
    struct options options = options_default();
    struct buf error = { 0 };
    *screen = (struct screen){ .cols = cols, .rows = rows };
    assert_int_equal(subject_load(&screen->subject, name, &options, &error), STATUS_OK);
    options_free(&options);
    return start(screen);
}

void screen_free(struct screen *screen)
{
    player_free(&screen->player);
    subject_free(&screen->subject);
    grid_free(&screen->grid);
    free(screen);
}

void draw(struct screen *screen, struct grid *grid)
{
    grid_reset(grid, screen->cols, screen->rows);
    player_draw(&screen->player, grid);
}

bool press(struct screen *screen, int key)
{
    const size_t before = screen->player.step;
    keys_press(&screen->player, key);
    player_settle(&screen->player);
    return screen->player.step != before;
}

struct screen *typed(struct screen *screen, const char *keys)
{
    for (; *keys; keys++)
        press(screen, *keys);
    draw(screen, &screen->grid);
    return screen;
}

void assert_golden(struct screen *screen, const char *name)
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

bool shows(const struct screen *screen, const char *wanted)
{
    struct buf text = { 0 };
    grid_text(&screen->grid, &text);
    const bool found = strstr(buf_text(&text), wanted) != NULL;
    buf_free(&text);
    return found;
}

void assert_shows(const struct screen *screen, const char *wanted)
{
    if (shows(screen, wanted))
        return;
    struct buf text = { 0 };
    grid_text(&screen->grid, &text);
    fputs(buf_text(&text), stderr);
    buf_free(&text);
    fail_msg("the screen does not show \"%s\"", wanted);
}

void assert_same_cells(const struct grid *a, const struct grid *b)
{
    assert_memory_equal(a->cells, b->cells, (size_t)(a->cols * a->rows) * sizeof(struct cell));
}

void assert_aligned(const struct grid *grid)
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

void text_in(const struct grid *grid, struct rect area, struct buf *out)
{
    buf_truncate(out, 0);
    for (int x = area.x; x < area.x + area.cols; x++) {
        if (grid_cell(grid, x, area.y)->code)
            text_add_code(out, grid_cell(grid, x, area.y)->code);
    }
}

struct rect find_in(const struct grid *grid, struct rect area, const char *wanted)
{
    struct buf row = { 0 };
    struct rect found = { 0 };
    for (; area.rows > 0 && !found.rows; area.rows--, area.y++) {
        text_in(grid, area, &row);
        const char *at = strstr(buf_text(&row), wanted);
        if (at)
            found = (struct rect){ area.x + text_cols(row.bytes) - text_cols(at), area.y,
                                   text_cols(wanted), 1 };
    }
    buf_free(&row);
    return found;
}

struct rect find_in_pane(const struct screen *screen, enum pane pane, const char *wanted)
{
    struct rect area = screen->player.layout.places[pane];
    area.y++;
    area.rows--;
    return find_in(&screen->grid, area, wanted);
}

void assert_tinted(const struct screen *screen, enum pane pane, const char *wanted)
{
    struct buf tinted = { 0 };
    struct buf row = { 0 };
    const struct rect place = screen->player.layout.places[pane];
    for (int y = place.y + 1; y < place.y + place.rows; y++) {
        buf_truncate(&row, 0);
        for (int x = place.x; x < place.x + place.cols; x++) {
            const struct cell *cell = grid_cell(&screen->grid, x, y);
            if ((cell->style & STYLE_BACKGROUND) == STYLE_RAISED && cell->code)
                text_add_code(&row, cell->code);
        }
        text_add_squeezed(&tinted, buf_text(&row), row.length, SIZE_MAX);
    }
    assert_string_equal(buf_text(&tinted), wanted);
    buf_free(&row);
    buf_free(&tinted);
}

void assert_lit(const struct screen *screen, const char *wanted)
{
    assert_tinted(screen, PANE_SOURCE, wanted);
}
