#include "export/page_run.h"

#include "explain/names.h"
#include "export/capture.h"
#include "export/prose.h"
#include "export/svg.h"
#include "export/svg_frames.h"
#include "view/draw/widgets.h"
#include "view/screens/vote.h"

#include <zlib.h>

enum {
    NARROW_ROWS = 39 /* these fill a phone's screen, and have room for the ring */
};

struct capture {
    struct camera camera;
    struct svg_frames frames;
    VEC(uint32_t) stops; /* the frame of each */
    struct buf items;    /* the words of each */
    struct buf route;    /* where each is. A tour may go another way at another size */
    size_t last_step;
};

static void add_printed(const struct scene *scene, size_t first, struct buf *out)
{
    SCOPED struct buf lines = { 0 };
    const size_t end = run_line_count(scene->run, scene->run_step);
    for (size_t line = first; line < end; line++) {
        run_add_line(scene->run, line, scene->run_step, true, &lines);
        buf_puts(&lines, line + 1 < end ? "\n" : "");
    }
    markup_add_element(out, "samp", buf_text(&lines));
}

static void add_choices(const struct scene *scene, struct buf *out)
{
    FREED_BY(vote_free) struct vote vote = vote_at(scene, FULL_NAME_COLS);
    buf_puts(out, vote.count ? _("What runs next?") : "");
    for (size_t i = 0; i < vote.count; i++)
        buf_printf(out, "\n%c  %s", 'A' + (int)i, vote.choices[i]);
}

static void add_stop(struct capture *capture, const struct player *player, const struct grid *frame)
{
    const struct scene scene = scene_of_run(&player->playback, player->step, &player->view, NULL);
    const char *said = player_cue(player)->sentence;
    struct buf *out = &capture->items;
    SCOPED struct buf explanation = { 0 };
    SCOPED struct buf caption = { 0 };
    SCOPED struct buf more = { 0 };
    prose_step(&scene, &explanation, &caption);
    if (player->view.overlay == OVERLAY_WHY)
        capture_panes_text(player, frame, &more);
    else if (player->twin)
        buf_puts(&more, buf_text(&player->caption));
    else if (player->view.hides_next)
        add_choices(&scene, &more);
    buf_printf(out, "<li value=\"%zu\" tabindex=\"0\"%s data-ms=\"%.0f\">", player->step,
               player->view.hides_next ? " data-vote" : "",
               (double)capture->camera.rest_ms / capture->camera.recording->speed);
    const bool is_repeated = said && capture->stops.count && player->step == capture->last_step;
    markup_add_element(out, "span", is_repeated ? "" : buf_text(&explanation));
    markup_add_element(out, "em", said ? said : buf_text(&caption));
    const size_t since =
        capture->stops.count
            ? capture->last_step
            : run_step_of(scene.playback, world_step_showing(scene.trace, scene.new_after));
    add_printed(&scene, run_line_count(scene.run, since), out);
    markup_add_element(out, "pre", buf_text(&more));
    buf_puts(out, "</li>\n");
    buf_printf(&capture->route, "%zu %d %d,", player->step, player->twin != NULL,
               player->view.focus);
    capture->last_step = player->step;
    vec_push(&capture->stops, (uint32_t)capture->frames.times.count - 1);
}

static void add_frame(struct camera *camera, const struct player *player, const struct grid *frame)
{
    struct capture *capture = (struct capture *)camera;
    svg_frames_add(&capture->frames, frame, camera->now_ms);
    if (camera->is_at_rest)
        add_stop(capture, player, frame);
}

static void capture_at_size(struct capture *capture, struct player *player,
                            struct recording recording)
{
    capture->camera = (struct camera){ &recording, add_frame, SVG_FRAME_MS,
                                       .moving_presses = SVG_MOVING_PRESSES };
    recording.state = capture;
    capture_run(player, &recording);
    svg_frames_close(&capture->frames, capture->camera.now_ms);
    capture->camera.recording = NULL;
}

static void add_base64(const unsigned char *bytes, size_t count, struct buf *out)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned bits = 0;
    int held = 0;
    for (size_t i = 0; i < count; i++) {
        bits = bits << 8 | bytes[i];
        for (held += 8; held >= 6; held -= 6)
            buf_putc(out, digits[bits >> (held - 6) & 63]);
    }
    if (held)
        buf_putc(out, digits[bits << (6 - held) & 63]);
}

/* The script will put the layers into the picture of that id. */
static void add_packed(const struct buf *layers, const char *id, struct buf *out)
{
    uLongf size = compressBound(layers->length);
    SCOPED unsigned char *packed = mem_alloc(size);
    if (compress2(packed, &size, (const Bytef *)buf_text(layers), layers->length,
                  Z_BEST_COMPRESSION))
        mem_exhausted();
    buf_printf(out, "<data data-for=\"%s\" value=\"", id);
    add_base64(packed, size, out);
    buf_puts(out, "\"></data>");
}

static void add_layer(const struct layer *layer, struct buf *out)
{
    buf_puts(out, layer_is_in(layer, 0) ? "<g class=\"on\"" : "<g");
    for (size_t i = 0; i < layer->toggles.count; i++)
        buf_printf(out, i ? " %u" : " data-toggles=\"%u", layer->toggles.items[i]);
    buf_printf(out, "\">%s</g>\n", layer->svg.bytes);
}

/*
 * A course is too large to load in one go. So its layers are compressed, and those that show only
 * in motion come at the end of the file, after every lesson can be read.
 */
static void add_picture(const struct capture *capture, const char *kind,
                        struct recording *recording)
{
    const struct svg_frames *frames = &capture->frames;
    SCOPED char *id = str_format("%s-%zu", kind, recording->index);
    SCOPED struct buf attributes = { 0 };
    SCOPED struct buf still = { 0 };
    SCOPED struct buf moving = { 0 };
    buf_printf(&attributes, " id=\"%s\" class=\"%s\" aria-hidden=\"true\" data-ms=\"", id, kind);
    for (size_t i = 1; i < frames->times.count; i++)
        buf_printf(&attributes, i > 1 ? " %.0f" : "%.0f",
                   (double)(frames->times.items[i] - frames->times.items[i - 1]) /
                       recording->speed);
    for (size_t i = 0; i < capture->stops.count; i++)
        buf_printf(&attributes, i ? " %u" : "\" data-stops=\"%u", capture->stops.items[i]);
    buf_putc(&attributes, '"');
    svg_begin(frames->last.cols, frames->last.rows, attributes.bytes, &recording->out);
    vec_each (const struct layer, layer, &frames->layers) {
        bool is_at_a_stop = false;
        for (size_t i = 0; i < capture->stops.count && recording->course && !is_at_a_stop; i++)
            is_at_a_stop = layer_is_in(layer, capture->stops.items[i]);
        add_layer(layer, !recording->course ? &recording->out : is_at_a_stop ? &still : &moving);
    }
    svg_end(&recording->out);
    if (recording->course) {
        add_packed(&still, id, &recording->out);
        add_packed(&moving, id, &recording->appendix);
    }
}

static void free_capture(struct capture *capture)
{
    svg_frames_free(&capture->frames);
    vec_free(&capture->stops);
    buf_free(&capture->items);
    buf_free(&capture->route);
}

void page_run_add(struct player *player, struct recording *recording, struct buf *stops)
{
    FREED_BY(free_capture) struct capture wide = { 0 };
    FREED_BY(free_capture) struct capture narrow = { 0 };
    struct recording on_a_phone = *recording;
    on_a_phone.cols = SMALLEST_COLS;
    on_a_phone.rows = NARROW_ROWS;
    if (recording->cols >= STANDARD_COLS)
        capture_at_size(&narrow, player, on_a_phone);
    capture_at_size(&wide, player, *recording);
    if (str_equal(buf_text(&narrow.route), buf_text(&wide.route)))
        add_picture(&narrow, "narrow", recording);
    add_picture(&wide, recording->cols >= STANDARD_COLS ? "wide" : "only", recording);
    buf_puts(stops, buf_text(&wide.items));
}
