/* asciicast v2: the bytes that curses would send to a terminal, drawing as on the live screen. */
#include "export/capture.h"
#include "export/steps.h"
#include "ui/painter.h"

#include <curses.h>
#include <unistd.h>

#define TERMINAL_NAME "xterm-256color"

enum {
    FRAME_MS = 50,
    MOVING_PRESSES = 200
};

struct cast {
    struct camera camera;
    SCREEN *screen;
    FILE *sent; /* curses writes to a descriptor, so this must be a real file */
    FILE *no_keys;
    off_t taken;
};

static void set_size_variable(const char *name, int value)
{
    SCOPED char *text = str_format("%d", value);
    setenv(name, text, true);
}

/* The size is exported first, because resizing afterwards leaves the first size in the output. */
static bool open_screen(struct cast *cast, int cols, int rows)
{
    cast->sent = tmpfile();
    cast->no_keys = fopen("/dev/null", "r");
    set_size_variable("COLUMNS", cols);
    set_size_variable("LINES", rows);
    painter_choose_locale();
    if (cast->sent && cast->no_keys)
        cast->screen = newterm(TERMINAL_NAME, cast->sent, cast->no_keys);
    if (cast->screen)
        painter_start(true);
    return cast->screen != NULL;
}

/* Curses starts by entering the alternate screen, where the last frame would vanish on leaving. */
static off_t alternate_screen_bytes(void)
{
    const char *enter = tigetstr("smcup");
    return enter ? (off_t)strlen(enter) : 0;
}

static void paint(struct cast *cast, const struct grid *grid, struct buf *bytes)
{
    painter_paint(grid);
    cast->taken = MAX(cast->taken, alternate_screen_bytes());
    char chunk[BUFSIZ];
    ssize_t count;
    while ((count = pread(fileno(cast->sent), chunk, sizeof(chunk), cast->taken)) > 0) {
        buf_add(bytes, chunk, (size_t)count);
        cast->taken += count;
    }
}

/* Adds what puts a terminal back as it was, with the cursor below the screen. */
static void close_screen(struct cast *cast, int rows, struct buf *bytes)
{
    const char *const plain_colours = "\033[m";
    const char *const whole_scroll_region = "\033[r";
    const char *const visible_cursor = "\033[?25h";
    buf_printf(bytes, "%s%s\033[%d;1H\r\n%s", plain_colours, whole_scroll_region, rows,
               visible_cursor);
    if (cast->screen) {
        endwin();
        delscreen(cast->screen);
    }
    if (cast->no_keys)
        fclose(cast->no_keys);
    if (cast->sent)
        fclose(cast->sent);
}

static void add_event(const struct camera *camera, const char *code, const struct buf *text)
{
    struct buf *out = &camera->recording->out;
    const int64_t milliseconds = (int64_t)((double)camera->now_ms / camera->recording->speed);
    if (!text->length)
        return;
    buf_printf(out, "[%lld.%03d, \"%s\", ", (long long)(milliseconds / 1000),
               (int)(milliseconds % 1000), code);
    json_add_string(out, text->bytes, text->length);
    buf_puts(out, "]\n");
}

static void add_frame(struct camera *camera, const struct player *player UNUSED,
                      const struct grid *frame)
{
    struct cast *cast = (struct cast *)camera;
    SCOPED struct buf text = { 0 };
    text_add_safe(&text, buf_text(&camera->marker), camera->marker.length);
    add_event(camera, "m", &text);
    buf_truncate(&text, 0);
    paint(cast, frame, &text);
    add_event(camera, "o", &text);
}

static void add_header(struct recording *recording)
{
    struct buf *out = &recording->out;
    SCOPED struct buf title = { 0 };
    text_add_safe(&title, recording->title, strlen(recording->title));
    buf_printf(out, "{\"version\": 2, \"width\": %d, \"height\": %d, ", recording->cols,
               recording->rows);
    buf_puts(out, "\"env\": {\"TERM\": \"" TERMINAL_NAME "\"}, \"title\": ");
    json_add_string(out, buf_text(&title), title.length);
    buf_puts(out, "}\n");
}

static bool begin(struct recording *recording)
{
    struct cast *cast = recording->state = mem_alloc(sizeof(*cast));
    cast->camera =
        (struct camera){ recording, add_frame, FRAME_MS, .moving_presses = MOVING_PRESSES };
    if (!open_screen(cast, recording->cols, recording->rows))
        return false;
    add_header(recording);
    capture_title(recording);
    return true;
}

/* The last bytes come after the last pause, so a player stays until that screen has been read. */
static void end(struct recording *recording)
{
    struct cast *cast = recording->state;
    SCOPED struct buf ending = { 0 };
    close_screen(cast, recording->rows, &ending);
    add_event(&cast->camera, "o", &ending);
    free(cast);
}

const struct exporter cast_exporter = { begin, capture_slides, capture_run, capture_note, end };
