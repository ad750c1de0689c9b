/* asciicast v2, drawn through curses by the same code as the live screen. */
#include "base/text.h"
#include "explain/captions.h"
#include "explain/names.h"
#include "explain/narrate.h"
#include "export/recording.h"
#include "export/steps.h"
#include "ui/offscreen.h"

enum {
    SHORTEST_PAUSE_MS = 1000,
    FRAME_MS = 50,
    MOVING_PRESSES = 200, /* after so many, a cast would be too long to watch in motion */
    MS_PER_COLUMN = 22,   /* of explanation and caption */
};

struct cast {
    struct player *player;
    const struct recording *recording;
    struct offscreen screen;
    struct grid grid;
    struct buf *out;
};

static void add_event(const struct cast *cast, const char *code, const char *text, size_t bytes)
{
    const int64_t milliseconds = (int64_t)((double)cast->player->now_ms / cast->recording->speed);
    buf_printf(cast->out, "[%lld.%03d, \"%s\", ", (long long)(milliseconds / 1000),
               (int)(milliseconds % 1000), code);
    json_add_string(cast->out, text, bytes);
    buf_puts(cast->out, "]\n");
}

static void add_frame(struct cast *cast)
{
    grid_reset(&cast->grid, cast->recording->cols, cast->recording->rows);
    player_draw(cast->player, &cast->grid);
    struct buf frame = { 0 };
    offscreen_paint(&cast->screen, &cast->grid, &frame);
    if (frame.length)
        add_event(cast, "o", frame.bytes, frame.length);
    buf_free(&frame);
}

static int64_t reading_ms(const struct player *player, int cols)
{
    struct narration narration = narrate(&player->playback, player->step, cols);
    caption_at(&player->playback, player->step, &narration.happened);
    const int columns = text_cols(buf_text(&narration.happened)) +
                        text_cols(buf_text(&narration.next)) +
                        text_cols(buf_text(&narration.aside));
    narration_free(&narration);
    return world_rests_at(&player->playback.trace, player->step)
               ? SHORTEST_PAUSE_MS + columns * MS_PER_COLUMN
               : SHORTEST_PAUSE_MS;
}

static void add_marker(const struct cast *cast, size_t callback)
{
    const struct trace *trace = &cast->player->playback.trace;
    struct buf name = { 0 };
    buf_printf(&name, "%zu: ", callback);
    name_in_list(trace, trace_callback_event(trace, callback)->label, &name);
    add_event(cast, "m", name.bytes, name.length);
    buf_free(&name);
}

static void play(struct cast *cast)
{
    struct player *player = cast->player;
    const struct trace *trace = &player->playback.trace;
    add_frame(cast);
    for (int presses = 0;; presses++) {
        const size_t callback = trace->steps.items[player->step].callback;
        player->now_ms += reading_ms(player, cast->grid.cols);
        if (player->step + 1 == trace->steps.count)
            break;
        player->still |= presses >= MOVING_PRESSES;
        if (cast->recording->statements)
            player_next_step(player);
        else
            player_next_callback(player);
        if (trace->steps.items[player->step].callback != callback)
            add_marker(cast, callback + 1);
        add_frame(cast);
        while (film_is_moving(&player->film)) {
            player_advance(player, player->now_ms + FRAME_MS);
            add_frame(cast);
        }
    }
    /* This comes after the last pause, so a player stays until the last screen has been read. */
    struct buf ending = { 0 };
    offscreen_leave(&cast->grid, &ending);
    add_event(cast, "o", ending.bytes, ending.length);
    buf_free(&ending);
}

bool record_cast(struct player *player, const struct recording *recording, struct buf *out)
{
    struct cast cast = { .player = player, .recording = recording, .out = out };
    const bool opened = offscreen_open(&cast.screen, recording->cols, recording->rows);
    if (opened) {
        struct buf title = { 0 };
        text_add_clipped(&title, program_main(player->playback.program)->name, recording->cols);
        buf_printf(out, "{\"version\": 2, \"width\": %d, \"height\": %d, ", recording->cols,
                   recording->rows);
        buf_puts(out, "\"env\": {\"TERM\": \"" OFFSCREEN_TERMINAL "\"}, \"title\": ");
        json_add_string(out, buf_text(&title), title.length);
        buf_puts(out, "}\n");
        buf_free(&title);
        play(&cast);
    }
    offscreen_close(&cast.screen);
    grid_free(&cast.grid);
    return opened;
}
