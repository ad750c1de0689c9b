/* The screen as SVG: at one step, or playing the whole run over and over. */
#include "export/capture.h"
#include "export/svg.h"
#include "export/svg_frames.h"

#include <math.h>

static void draw_picture(struct player *player, struct recording *recording)
{
    struct buf *out = &recording->out;
    FREED_BY(grid_free) struct grid grid = { 0 };
    /* Whether the recorder has reached the end of a long run by now is a matter of chance. */
    player->view.hides_length = true;
    capture_frame(player, recording, &grid);
    svg_begin(grid.cols, grid.rows, "", out);
    for (int y = 0; y < grid.rows; y++) {
        for (int x = 0; x < grid.cols;)
            x += svg_add_piece(&grid, x, y, out);
        buf_putc(out, '\n');
    }
    svg_end(out);
}

const struct exporter picture_exporter = { .run = draw_picture };

struct animation {
    struct camera camera;
    struct svg_frames frames;
    size_t poster; /* shown if motion is turned off: the first frame with something to see */
};

static void add_frame(struct camera *camera, const struct player *player, const struct grid *frame)
{
    struct animation *animation = (struct animation *)camera;
    svg_frames_add(&animation->frames, frame, camera->now_ms);
    if (player && camera->is_at_rest && !animation->poster && player->step > player->start.step &&
        run_rests_at(&player->playback, player->step))
        animation->poster = animation->frames.times.count - 1;
}

/* Adds every second toggle, as a percentage of the whole time that is exact to a few ms. */
static void add_keyframe(const struct svg_frames *frames, const struct layer *layer, bool comes,
                         struct buf *out)
{
    const double total_ms = (double)frames->times.items[frames->times.count - 1];
    const int decimals = MAX((int)log10(total_ms) - 2, 0);
    const char *comma = "";
    if (!comes && !layer_is_in(layer, 0))
        buf_puts(out, "0%,");
    for (size_t i = !comes; i < layer->toggles.count; i += 2) {
        buf_printf(out, "%s%.*f%%", comma, decimals,
                   100 * (double)frames->times.items[layer->toggles.items[i]] / total_ms);
        comma = ",";
    }
    buf_puts(out, comes ? "{visibility:visible}" : "{visibility:hidden}");
}

static void add_style(const struct svg_frames *frames, double speed, struct buf *out)
{
    buf_printf(out,
               "<style>\n.h{visibility:hidden}\n"
               "@media (prefers-reduced-motion: no-preference) {\n"
               "g g{animation:%.0fms step-end infinite}\n",
               (double)frames->times.items[frames->times.count - 1] / speed);
    for (size_t i = 0; i < frames->layers.count; i++) {
        buf_printf(out, "@keyframes k%zu{", i);
        add_keyframe(frames, &frames->layers.items[i], true, out);
        add_keyframe(frames, &frames->layers.items[i], false, out);
        buf_puts(out, "}\n");
    }
    buf_puts(out, "}\n</style>\n");
}

static bool begin(struct recording *recording)
{
    struct animation *animation = recording->state = mem_alloc(sizeof(*animation));
    animation->camera =
        (struct camera){ recording, add_frame, SVG_FRAME_MS, .moving_presses = SVG_MOVING_PRESSES };
    capture_title(recording);
    return true;
}

static void end(struct recording *recording)
{
    struct buf *out = &recording->out;
    struct animation *animation = recording->state;
    const struct svg_frames *frames = &animation->frames;
    svg_frames_close(&animation->frames, animation->camera.now_ms);

    SCOPED struct buf label = { 0 };
    buf_puts(&label, " role=\"img\" aria-label=\"");
    markup_add_text(&label, recording->title);
    buf_putc(&label, '"');
    svg_begin(recording->cols, recording->rows, label.bytes, out);
    add_style(frames, recording->speed, out);
    for (size_t i = 0; i < frames->layers.count; i++) {
        const struct layer *layer = &frames->layers.items[i];
        buf_printf(out, "<g%s style=\"animation-name:k%zu\">%s</g>\n",
                   layer_is_in(layer, animation->poster) ? "" : " class=\"h\"", i,
                   layer->svg.bytes);
    }
    svg_end(out);
    svg_frames_free(&animation->frames);
    free(animation);
}

const struct exporter animation_exporter = { begin, capture_slides, capture_run, capture_note,
                                             end };
