#include "export/flipbook.h"

#include "export/svg.h"

#include <string.h>

const struct pace flipbook_pace = { .frame_ms = 66, .moving_presses = 40 };

static struct layer *layer_for(struct flipbook *book, uint32_t first, uint32_t end)
{
    for (size_t i = book->layers.count; i-- > 0 && book->layers.items[i].end == end;) {
        if (book->layers.items[i].first == first)
            return &book->layers.items[i];
    }
    vec_push(&book->layers, (struct layer){ .first = first, .end = end });
    return &book->layers.items[book->layers.count - 1];
}

/*
 * Of the first `old` pieces, those that are among the rest hand on their age, and the others go on
 * their layers. `fresh` gives the index of each of the rest, plus one.
 */
static bool turn_page(struct flipbook *book, size_t old, const struct map *fresh)
{
    struct flip_piece *pieces = book->open.items;
    size_t kept = 0;
    for (size_t i = 0; i < old; i++) {
        const uint32_t heir = map_get(fresh, pieces[i].svg, strlen(pieces[i].svg));
        if (heir)
            pieces[heir - 1].first = pieces[i].first;
        else
            buf_puts(&layer_for(book, pieces[i].first, (uint32_t)book->times.count)->pieces,
                     pieces[i].svg);
        kept += heir != 0;
        free(pieces[i].svg);
    }
    book->open.count -= old;
    if (old)
        memmove(pieces, pieces + old, book->open.count * sizeof(*pieces));
    return kept != old || kept != book->open.count;
}

void flipbook_add(struct flipbook *book, const struct grid *frame, int64_t ms)
{
    const size_t old = book->open.count;
    struct map fresh = { 0 };
    struct buf svg = { 0 };
    for (int y = 0; y < frame->rows; y++) {
        for (int x = 0; x < frame->cols;) {
            x += svg_add_piece(frame, x, y, &svg);
            if (!svg.length)
                continue;
            *map_at(&fresh, svg.bytes, svg.length) = (uint32_t)book->open.count + 1;
            vec_push(&book->open,
                     (struct flip_piece){ buf_take(&svg), (uint32_t)book->times.count });
        }
    }
    if (turn_page(book, old, &fresh))
        vec_push(&book->times, ms);
    map_free(&fresh);
}

void flipbook_close(struct flipbook *book, int64_t ms)
{
    turn_page(book, book->open.count, &(struct map){ 0 });
    vec_push(&book->times, ms);
}

void flipbook_free(struct flipbook *book)
{
    vec_each (struct flip_piece, piece, &book->open)
        free(piece->svg);
    vec_each (struct layer, layer, &book->layers)
        buf_free(&layer->pieces);
    vec_free(&book->open);
    vec_free(&book->layers);
    vec_free(&book->times);
}
