/* The macrotasks as the queues that they really are: one for each phase, or each source of tasks.
 */
#pragma once

#include "view/entries.h"

enum bay {
    BAY_TIMERS,
    BAY_PENDING,
    BAY_POLL,
    BAY_CHECK,
    BAY_CLOSE,
    BAY_INPUT,
    BAY_TIMER_TASKS,
    BAY_NETWORK,
    BAY_OTHER_TASKS,
    BAY_RENDER,
    BAY_IDLE,
    BAY_COUNT
};

enum {
    BAY_ROOM = 64,
    BAY_NAME_COLS = 8
};

struct bay_contents {
    size_t total;      /* at least this many */
    size_t count;      /* listed here */
    size_t first_item; /* of its head, when all bays are listed one after another */
    uint32_t placed[BAY_ROOM];
};

struct bays {
    struct bay_contents each[BAY_COUNT];
    size_t listed;
};

void bays_at(const struct trace *trace, uint32_t moment, struct bays *bays);
/* BAY_COUNT for an entry that is no macrotask, and for NULL. */
enum bay bay_of(const struct trace *trace, const struct event *placed);

/* Draws the bay's name at the start of an area, and takes that off the area. */
void bay_draw_name(const struct scene *scene, enum bay bay, struct grid *grid, struct rect *area);
/* Gives the bay's entries their rows in an area, and marks those for which there is none. */
void bay_fill(const struct bays *bays, enum bay bay, struct grid *grid, struct rect area,
              struct entry_rows *rows);

/* These two serve a pane whose items are all the macrotasks. */
size_t bays_count_items(const struct scene *scene, enum pane pane);
uint32_t bays_placed(const struct scene *scene, enum pane pane, size_t item);
