/* Draws callbacks that are queued or waiting, one to a row, so that no two read alike. */
#pragma once

#include "view/scene.h"

enum {
    ENTRY_MARK_COLS = 2,
    ENTRY_TAG_COLS = 5 /* for " :12", and a margin */
};

struct entry_row {
    uint32_t placed;
    size_t item; /* in its pane */
    struct rect area;
};

struct entry_rows {
    size_t count;
    struct entry_row items[LISTING_ROOM];
};

/* Rows past the room are dropped. */
void entry_rows_add(struct entry_rows *rows, uint32_t placed, size_t item, struct rect area);
void entries_draw(const struct scene *scene, enum pane pane, struct grid *grid,
                  const struct entry_rows *rows);
