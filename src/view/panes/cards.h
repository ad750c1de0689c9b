/* Callbacks that are queued or waiting, as cards: one to a row, and no two that read alike. */
#pragma once

#include "view/scene.h"

struct card {
    uint32_t placed;
    size_t item; /* in its pane */
    struct rect area;
    size_t followers; /* more ticks of the runtime's own, which it stands for too */
};

struct cards {
    size_t count;
    struct card items[LISTING_ROOM];
};

/* The columns in which any card of the run is whole, even when it is the next. */
int cards_cols(const struct scene *scene);
/* Cards past the room are dropped. */
void cards_add(struct cards *cards, struct card card);
void cards_draw(const struct scene *scene, enum pane pane, struct grid *grid,
                const struct cards *cards);
/* Whether the entry of a PLACE event may be marked as the next to run. */
bool card_is_next(const struct scene *scene, uint32_t placed);
/* The `scope` of a pane of cards. */
uint32_t card_scope(const struct scene *scene, enum pane pane, size_t item);
/* Marks the place that the running callback has left, from which the rail starts. */
void cards_draw_origin(const struct scene *scene, struct grid *grid, struct rect row);
