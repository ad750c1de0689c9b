/* asciicast v2, drawn through curses by the same code as the live screen. */
#include "base/text.h"
#include "export/capture.h"
#include "export/steps.h"
#include "ui/offscreen.h"

enum {
    FRAME_MS = 50,
    MOVING_PRESSES = 200
};

struct cast {
    struct camera camera;
    struct offscreen screen;
};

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

static void add_frame(struct camera *camera, const struct player *player, const struct grid *frame)
{
    (void)player;
    struct cast *cast = (struct cast *)camera;
    SCOPED struct buf text = { 0 };
    text_add_safe(&text, buf_text(&camera->marker), camera->marker.length);
    add_event(camera, "m", &text);
    buf_truncate(&text, 0);
    offscreen_paint(&cast->screen, frame, &text);
    add_event(camera, "o", &text);
}

static void add_header(struct recording *recording)
{
    struct buf *out = &recording->out;
    SCOPED struct buf title = { 0 };
    text_add_safe(&title, recording->title, strlen(recording->title));
    buf_printf(out, "{\"version\": 2, \"width\": %d, \"height\": %d, ", recording->cols,
               recording->rows);
    buf_puts(out, "\"env\": {\"TERM\": \"" OFFSCREEN_TERMINAL "\"}, \"title\": ");
    json_add_string(out, buf_text(&title), title.length);
    buf_puts(out, "}\n");
}

static bool begin(struct recording *recording)
{
    struct cast *cast = recording->state = mem_alloc(sizeof(*cast));
    cast->camera =
        (struct camera){ recording, add_frame, FRAME_MS, .moving_presses = MOVING_PRESSES };
    if (!offscreen_open(&cast->screen, recording->cols, recording->rows))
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
    offscreen_close(&cast->screen, recording->rows, &ending);
    add_event(&cast->camera, "o", &ending);
    free(cast);
}

const struct exporter cast_exporter = { begin, capture_slides, capture_run, capture_note, end };
