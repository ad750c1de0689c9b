/* The parts of the screen of a run. Each is the interface of the file that it names. */
#pragma once

#include "explain/causes.h"
#include "view/scene.h"

/* choosers.c */
enum {
    MOST_CLICK_TARGETS = 64
};

struct click_targets {
    size_t count;
    uint32_t labels[MOST_CLICK_TARGETS]; /* of the first listener on each */
};

/* The elements that listen for a click, as of an event. */
struct click_targets click_targets_at(const struct trace *trace, uint32_t event_index);
/* Draws the list that the view has open. */
void chooser_draw(const struct scene *scene, struct grid *grid, struct rect area);

/* help.c */
/* It scrolls by the view's panel. */
void help_draw(const struct view *view, struct grid *grid, struct rect area);
/* How many of its rows an area has no room for. */
int help_rows_hidden(const struct view *view, struct rect area);

/* narration.c */
/* The same at every step, so that the panes stay where they are. */
int narration_rows(const struct scene *scene, int cols);
/* Draws upwards from the row above the keys. */
void narration_draw(const struct scene *scene, struct grid *grid);
/* The same for one of two runs side by side. Each has a sentence, and the left has the caption. */
void narration_draw_half(const struct scene *scene, struct grid *grid);
/* Draws only the view's message, and its tour's sentence. */
void narration_draw_message(const struct scene *scene, struct grid *grid);

/* thread_rows.c */
void thread_row_draw(const struct scene *scene, uint32_t id, struct grid *grid, struct rect row);
/* Draws the list above the panes, if the layout has one. */
void thread_rows_draw(const struct scene *scene, struct grid *grid);

/* title_bar.c */
void title_bar_draw(const struct scene *scene, struct grid *grid);
/* How many presses lead to a column of the REGION_PROGRESS; SIZE_MAX for the very end. */
size_t title_bar_place_at(const struct hit_region *bar, int x);

/* why.c */
/* A selected console line or queue entry, or else the current callback. False if there is none. */
bool why_subject(const struct scene *scene, struct cause_subject *subject);
void why_draw(const struct scene *scene, struct grid *grid, struct rect area);

/* rail.c */
/* Draws beside panes that have been drawn, whose regions start at an index of the grid's. */
void rail_draw(const struct scene *scene, struct grid *grid, size_t first_region);
