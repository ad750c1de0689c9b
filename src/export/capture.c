#include "export/capture.h"

#include "base/text.h"
#include "explain/captions.h"
#include "explain/narrate.h"
#include "playback/progress.h"
#include "ui/commands/ask.h"
#include "view/screens/run.h"

enum {
    SHORTEST_PAUSE_MS = 1000,
    MS_PER_COLUMN = 22, /* of explanation and caption */
};

static int64_t reading_ms(const struct player *player, int cols)
{
    struct narration narration = narrate(&player->playback, player->step, cols);
    caption_at(&player->playback, player->step, &narration.happened);
    const int columns = text_cols(buf_text(&narration.happened)) +
                        text_cols(buf_text(&narration.next)) +
                        text_cols(buf_text(&narration.aside));
    narration_free(&narration);
    return world_rests_at(&player->playback.trace, player->step) ||
                   player_steps_by_statement(player)
               ? SHORTEST_PAUSE_MS + columns * MS_PER_COLUMN
               : SHORTEST_PAUSE_MS;
}

void capture_frame(struct player *player, const struct recording *recording, struct grid *frame)
{
    progress_report(STAGE_DRAWING, player->step);
    grid_reset(frame, recording->cols, recording->rows);
    player->size = (struct rect){ 0, 0, recording->cols, recording->rows };
    ask_show_preset(player, recording->preset);
    player_draw(player, frame);
    player->drawn = NULL;
}

void capture_panes_text(const struct player *player, const struct grid *frame, struct buf *out)
{
    struct layout layout = player->layout;
    const struct scene scene = scene_at(&player->playback, player->step, &player->view, &layout);
    const struct rect panes = screen_body(&scene, frame->cols, frame->rows);
    const struct grid part = { .cols = panes.cols,
                               .rows = panes.rows,
                               .cells = grid_cell(frame, 0, panes.y) };
    grid_text(&part, out);
    while (out->length > 1 && str_starts(out->bytes + out->length - 2, "\n\n"))
        buf_truncate(out, out->length - 1);
}

void capture_run(struct player *player, const struct recording *recording, struct pace pace,
                 frame_handler *handler, void *context)
{
    struct grid frame = { 0 };
    player->no_motion |= recording->preset == PRESET_WHY;
    for (int presses = 0;; presses++) {
        for (;; player_advance(player, player->now_ms + pace.frame_ms)) {
            capture_frame(player, recording, &frame);
            handler(context, player, &frame);
            if (!transition_is_moving(&player->transition))
                break;
        }
        player->now_ms += reading_ms(player, frame.cols);
        if (player->step + 1 == player->playback.trace.steps.count)
            break;
        player->no_motion |= presses >= pace.moving_presses;
        (recording->statements ? player_next_step : player_next)(player);
    }
    grid_free(&frame);
}

/* At the very end, no variable is in scope and no callback is there to ask about. */
size_t capture_best_step(const struct playback *playback, enum view_preset preset)
{
    const struct trace *trace = &playback->trace;
    size_t step = MIN(trace->steps.count - 1, LONGEST_RECORDING);
    const bool needs_callback =
        preset == PRESET_VARIABLES || preset == PRESET_ENGINE || preset == PRESET_WHY;
    while (needs_callback && step && trace_step_event(trace, step)->kind != EVENT_END)
        step--;
    return step;
}
