#include "export/svg_frames.h"

#include "export/svg.h"

static void add_piece(struct svg_frames *frames, const struct buf *svg, uint32_t frame)
{
    uint32_t *number = map_at(&frames->pieces, svg->bytes, svg->length);
    if (!*number) {
        struct layer fresh = { 0 };
        buf_puts(&fresh.svg, svg->bytes);
        vec_push(&frames->layers, fresh);
        *number = (uint32_t)frames->layers.count;
    }
    struct layer *layer = &frames->layers.items[*number - 1];
    const bool stays = layer->toggles.count && *vec_last(&layer->toggles) == frame;
    if (stays)
        layer->toggles.count--;
    else
        vec_push(&layer->toggles, frame);
    vec_push(&layer->toggles, frame + 1);
}

void svg_frames_add(struct svg_frames *frames, const struct grid *frame, int64_t ms)
{
    const size_t bytes = (size_t)frame->cols * (size_t)frame->rows * sizeof(struct cell);
    if (frames->times.count && memcmp(frames->last.cells, frame->cells, bytes) == 0)
        return;
    grid_reset(&frames->last, frame->cols, frame->rows);
    memcpy(frames->last.cells, frame->cells, bytes);
    SCOPED struct buf svg = { 0 };
    for (int y = 0; y < frame->rows; y++) {
        for (int x = 0; x < frame->cols; buf_truncate(&svg, 0)) {
            x += svg_add_piece(frame, x, y, &svg);
            if (svg.length)
                add_piece(frames, &svg, (uint32_t)frames->times.count);
        }
    }
    vec_push(&frames->times, ms);
}

static void free_layer(struct layer *layer)
{
    vec_free(&layer->toggles);
    buf_free(&layer->svg);
}

void svg_frames_close(struct svg_frames *frames, int64_t ms)
{
    FREED_BY(map_free) struct map by_toggles = { 0 };
    uint32_t kept = 0;
    vec_each (struct layer, layer, &frames->layers) {
        uint32_t *number =
            map_at(&by_toggles, layer->toggles.items, layer->toggles.count * sizeof(uint32_t));
        if (*number) {
            buf_puts(&frames->layers.items[*number - 1].svg, layer->svg.bytes);
            free_layer(layer);
        } else {
            frames->layers.items[kept] = *layer;
            *number = ++kept;
        }
    }
    frames->layers.count = kept;
    vec_push(&frames->times, ms);
}

void svg_frames_free(struct svg_frames *frames)
{
    vec_each (struct layer, layer, &frames->layers)
        free_layer(layer);
    vec_free(&frames->layers);
    vec_free(&frames->times);
    map_free(&frames->pieces);
    grid_free(&frames->last);
}

bool layer_is_in(const struct layer *layer, size_t frame)
{
    return count_up_to(layer->toggles.items, layer->toggles.count, sizeof(uint32_t), 0, frame) % 2;
}
