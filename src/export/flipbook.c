#include "export/flipbook.h"

#include "export/svg.h"

#include <string.h>

const struct pace flipbook_pace = { .frame_ms = 66, .moving_presses = 40 };

static void add_piece(struct flipbook *book, const struct buf *svg, uint32_t frame)
{
    uint32_t *number = map_at(&book->pieces, svg->bytes, svg->length);
    if (!*number) {
        struct layer fresh = { 0 };
        buf_puts(&fresh.svg, svg->bytes);
        vec_push(&book->layers, fresh);
        *number = (uint32_t)book->layers.count;
    }
    struct layer *layer = &book->layers.items[*number - 1];
    const bool stays = layer->turns.count && layer->turns.items[layer->turns.count - 1] == frame;
    if (stays)
        layer->turns.count--;
    else
        vec_push(&layer->turns, frame);
    vec_push(&layer->turns, frame + 1);
}

void flipbook_add(struct flipbook *book, const struct grid *frame, int64_t ms)
{
    const size_t bytes = (size_t)frame->cols * (size_t)frame->rows * sizeof(struct cell);
    if (book->times.count && memcmp(book->last.cells, frame->cells, bytes) == 0)
        return;
    grid_reset(&book->last, frame->cols, frame->rows);
    grid_copy(&book->last, frame, (struct rect){ 0, 0, frame->cols, frame->rows });
    struct buf svg = { 0 };
    for (int y = 0; y < frame->rows; y++) {
        for (int x = 0; x < frame->cols; buf_truncate(&svg, 0)) {
            x += svg_add_piece(frame, x, y, &svg);
            if (svg.length)
                add_piece(book, &svg, (uint32_t)book->times.count);
        }
    }
    buf_free(&svg);
    vec_push(&book->times, ms);
}

static void free_layer(struct layer *layer)
{
    vec_free(&layer->turns);
    buf_free(&layer->svg);
}

void flipbook_close(struct flipbook *book, int64_t ms)
{
    struct map by_turns = { 0 };
    uint32_t kept = 0;
    vec_each (struct layer, layer, &book->layers) {
        uint32_t *number =
            map_at(&by_turns, layer->turns.items, layer->turns.count * sizeof(uint32_t));
        if (*number) {
            buf_puts(&book->layers.items[*number - 1].svg, layer->svg.bytes);
            free_layer(layer);
        } else {
            book->layers.items[kept] = *layer;
            *number = ++kept;
        }
    }
    book->layers.count = kept;
    map_free(&by_turns);
    vec_push(&book->times, ms);
}

void flipbook_free(struct flipbook *book)
{
    vec_each (struct layer, layer, &book->layers)
        free_layer(layer);
    vec_free(&book->layers);
    vec_free(&book->times);
    map_free(&book->pieces);
    grid_free(&book->last);
}

bool layer_is_in(const struct layer *layer, size_t frame)
{
    size_t past = 0;
    while (past < layer->turns.count && layer->turns.items[past] <= frame)
        past++;
    return past % 2 == 1;
}
