/* asciicast v2, drawn through curses by the same code as the live screen. */
#include "base/text.h"
#include "explain/names.h"
#include "export/capture.h"
#include "export/steps.h"
#include "ui/offscreen.h"

static const struct pace pace = { .frame_ms = 50, .moving_presses = 200 };

struct cast {
    const struct player *player;
    struct recording *recording;
    struct offscreen screen;
    size_t callback; /* of the last frame */
};

static void add_event(const struct cast *cast, const char *code, const struct buf *text)
{
    struct buf *out = &cast->recording->out;
    const int64_t milliseconds = (int64_t)((double)cast->player->now_ms / cast->recording->speed);
    buf_printf(out, "[%lld.%03d, \"%s\", ", (long long)(milliseconds / 1000),
               (int)(milliseconds % 1000), code);
    json_add_string(out, buf_text(text), text->length);
    buf_puts(out, "]\n");
}

static size_t callback_of(const struct player *player)
{
    return player->playback.trace.steps.items[player->step].callback;
}

static void add_marker(const struct cast *cast, size_t callback)
{
    const struct trace *trace = &cast->player->playback.trace;
    struct buf name = { 0 };
    buf_printf(&name, "%zu: ", callback);
    name_in_list(trace, trace_label_id(trace, callback), &name);
    add_event(cast, "m", &name);
    buf_free(&name);
}

static void add_frame(void *context, const struct player *player, const struct grid *frame)
{
    struct cast *cast = context;
    if (callback_of(player) != cast->callback)
        add_marker(cast, cast->callback + 1);
    cast->callback = callback_of(player);
    struct buf bytes = { 0 };
    offscreen_paint(&cast->screen, frame, &bytes);
    if (bytes.length)
        add_event(cast, "o", &bytes);
    buf_free(&bytes);
}

static void add_header(const struct player *player, struct recording *recording)
{
    struct buf *out = &recording->out;
    struct buf title = { 0 };
    text_add_clipped(&title, program_main(player->playback.program)->name, recording->cols);
    buf_printf(out, "{\"version\": 2, \"width\": %d, \"height\": %d, ", recording->cols,
               recording->rows);
    buf_puts(out, "\"env\": {\"TERM\": \"" OFFSCREEN_TERMINAL "\"}, \"title\": ");
    json_add_string(out, buf_text(&title), title.length);
    buf_puts(out, "}\n");
    buf_free(&title);
}

bool record_cast(struct player *player, struct recording *recording)
{
    struct cast cast = { player, recording, .callback = callback_of(player) };
    const bool opened = offscreen_open(&cast.screen, recording->cols, recording->rows);
    if (opened) {
        add_header(player, recording);
        capture_run(player, recording, pace, add_frame, &cast);
        /* This comes after the last pause, so a player stays until the last screen is read. */
        struct buf ending = { 0 };
        offscreen_leave(recording->rows, &ending);
        add_event(&cast, "o", &ending);
        buf_free(&ending);
    }
    offscreen_close(&cast.screen);
    return opened;
}
