/* All that a screen depends on: a run, a step in it, and how the user has set the view. */
#pragma once

#include "playback/playback.h"
#include "view/grid.h"

enum {
    SMALLEST_COLS = 80,
    SMALLEST_ROWS = 24
};

enum pane {
    PANE_SOURCE,
    PANE_PAGE,
    PANE_CONSOLE,
    PANE_RING,
    PANE_STACK,
    PANE_PROMISES,
    PANE_TICKS,
    PANE_MICROTASKS,
    PANE_MACROTASKS,
    PANE_WAITING,
    PANE_COUNT,
};

/* What covers the panes. */
enum overlay {
    OVERLAY_NONE,
    OVERLAY_HELP,
    OVERLAY_CLICKS,
    OVERLAY_WHY,
    OVERLAY_ASK_LINE,
    OVERLAY_ASK_STEP
};

struct key_help {
    const char *keys;
    const char *help;
    const char *short_keys;
    const char *footer; /* NULL for a key that only the help lists */
};

struct view {
    enum overlay overlay;
    enum pane focus; /* PANE_COUNT for none */
    size_t selected; /* an item of the focused pane */
    size_t choice;   /* an item of the overlay */
    bool timeline;   /* shown in place of the panes */
    bool promises;   /* shown in place of the ring and the macrotasks */
    bool zoomed;
    VEC(struct position) breakpoints;
    const char *clue;    /* why the host was chosen: NULL if the user did, empty for no reason */
    const char *caption; /* shown in place of the lesson's, if set */
    const char *status;  /* shown in place of the keys, if set */
    const char *badge;   /* shown beside the keys, if set */
    const struct key_help *(*key_at)(size_t index); /* NULL past the last */
};

struct scene {
    const struct playback *playback;
    const struct trace *trace;
    const struct view *view;
    size_t step;
    const struct event *event;
    uint32_t moment;
    uint32_t news;  /* events after this moment are marked as new */
    uint32_t label; /* of the callback that is running or has just ended; otherwise 0 */
    bool running;
    bool in_browser;
    bool tall; /* there is room for the large ring */
};

/* The breakpoint at a position, or NULL. */
struct position *view_breakpoint(const struct view *view, struct position position);

struct scene scene_at(const struct playback *playback, size_t step, const struct view *view);
/* Draws the whole screen on a grid that has just been reset. */
void scene_draw(const struct scene *scene, struct grid *grid);
