/* The screen as SVG: at one step, or playing the whole run over and over. */
#include "export/flipbook.h"
#include "export/prose.h"
#include "export/reel.h"
#include "export/svg.h"

bool record_picture(struct player *player, struct recording *recording)
{
    struct buf *out = &recording->out;
    struct grid grid = { 0 };
    /* Whether the recorder has reached the end of a long run by now is a matter of chance. */
    player->view.hides_length = true;
    reel_draw(player, recording, &grid);
    svg_begin(grid.cols, grid.rows, "", out);
    for (int y = 0; y < grid.rows; y++) {
        for (int x = 0; x < grid.cols;)
            x += svg_add_piece(&grid, x, y, out);
        buf_putc(out, '\n');
    }
    svg_end(out);
    grid_free(&grid);
    return true;
}

struct animation {
    struct flipbook book;
    size_t rests;
    size_t poster; /* the frame for where nothing moves: the first with something to see */
};

static void add_frame(void *context, const struct player *player, const struct grid *frame)
{
    struct animation *animation = context;
    flipbook_add(&animation->book, frame, player->now_ms);
    if (!film_is_moving(&player->film) && animation->rests++ < 2)
        animation->poster = animation->book.times.count - 1;
}

static int64_t length_of(const struct flipbook *book, const struct layer *layer)
{
    return book->times.items[layer->end] - book->times.items[layer->first];
}

/* Layers that are shown for equally long share their keyframes, and differ only in their delay. */
static void add_style(const struct flipbook *book, double speed, struct buf *out)
{
    const double total_ms = (double)book->times.items[book->times.count - 1];
    struct map lengths = { 0 };
    buf_printf(out,
               "<style>\n@media (prefers-reduced-motion: no-preference) {\n"
               "g g{animation:%.0fms step-end calc(var(--t)*%gms) infinite}\n",
               total_ms / speed, -1 / speed);
    vec_each (const struct layer, layer, &book->layers) {
        const long long ms = length_of(book, layer);
        if ((*map_at(&lengths, &ms, sizeof(ms)))++ || (double)ms == total_ms)
            continue;
        buf_printf(out,
                   ".d%lld{animation-name:d%lld}"
                   "@keyframes d%lld{0%%{visibility:visible}%.6f%%,to{visibility:hidden}}\n",
                   ms, ms, ms, 100 * (double)ms / total_ms);
    }
    buf_puts(out, "}\n.h{visibility:hidden}\n</style>\n");
    map_free(&lengths);
}

bool record_animation(struct player *player, struct recording *recording)
{
    struct buf *out = &recording->out;
    struct animation animation = { 0 };
    const struct flipbook *book = &animation.book;
    player->view.hides_keys = true;
    reel_play(player, recording, flipbook_pace, add_frame, &animation);
    flipbook_close(&animation.book, player->now_ms);

    struct buf label = { 0 };
    buf_puts(&label, " role=\"img\" aria-label=\"");
    markup_add_text(&label, prose_title(player->playback.program));
    buf_putc(&label, '"');
    svg_begin(recording->cols, recording->rows, label.bytes, out);
    add_style(book, recording->speed, out);
    vec_each (const struct layer, layer, &book->layers) {
        const bool in_poster = layer->first <= animation.poster && animation.poster < layer->end;
        buf_printf(out, "<g class=\"%sd%lld\" style=\"--t:%lld\">%s</g>\n", in_poster ? "" : "h ",
                   (long long)length_of(book, layer),
                   (long long)(player->now_ms - book->times.items[layer->first]),
                   layer->pieces.bytes);
    }
    svg_end(out);
    buf_free(&label);
    flipbook_free(&animation.book);
    return true;
}
