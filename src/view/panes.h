/* What every pane provides, and the drawing that they share. */
#pragma once

#include "view/scene.h"

enum pane_flag {
    PANE_SELECTS = 1 << 0,     /* has items that the user can focus on, select and scroll */
    PANE_RIGID = 1 << 1,       /* gets all the rows that it wants */
    PANE_FOLLOWS_END = 1 << 2, /* keeps its last item in view */
    PANE_OPTIONAL = 1 << 3,    /* is left out, title and all, when the program never uses it */
    PANE_EXTRA = 1 << 4,       /* is there only when the others leave room */
    PANE_YIELDS = 1 << 5,      /* gives up its rows to the promises */
    PANE_NODE_ONLY = 1 << 6,
    PANE_TALL_ONLY = 1 << 7,   /* and last to get what it wants */
    PANE_SURVEYED = 1 << 8,    /* wants a row for each item that it ever has at once */
    PANE_SMALL_EXTRA = 1 << 9, /* on a small screen, is there only when the others leave room */
};

struct pane_type {
    unsigned flags;
    enum group group; /* of a queue */
    int least_rows;   /* if it is used at all; 0 stands for 1 */
    int least_cols;
    int weight; /* as in struct share, for its rows */
    int growth;

    /* What it wants for the whole run. Each may be NULL: for the survey's peak, and the least. */
    int (*rows)(const struct scene *scene, int cols);
    int (*cols)(const struct scene *scene);
    /* Optional: places other panes inside its area. */
    void (*nest)(const struct scene *scene, struct rect area, struct rect places[PANE_COUNT]);

    /* How many items it has now. NULL for a picture. */
    size_t (*items)(const struct scene *scene, enum pane pane);
    /* NULL when each item takes one row. */
    int (*item_rows)(const struct scene *scene, size_t item, int cols);
    /* The first item in view, unless the user has scrolled. NULL for item 0. */
    size_t (*top)(const struct scene *scene, int rows);
    /* The item to select as it gains the focus. NULL for the first in view. */
    size_t (*current)(const struct scene *scene);
    /* For a pane of entries: the PLACE event of an item, or 0. */
    uint32_t (*placed)(const struct scene *scene, enum pane pane, size_t item);
    /* Optional: the holder of the variables that an item sees. */
    uint32_t (*scope)(const struct scene *scene, enum pane pane, size_t item);

    void (*title)(const struct scene *scene, enum pane pane, struct pen *pen);
    /* Draws from item `first` on, leaves a spot for each, and returns how many are out of view. */
    size_t (*draw)(const struct scene *scene, enum pane pane, struct grid *grid, struct rect area,
                   size_t first);
};

extern const struct pane_type calls_pane, variables_pane, source_pane, page_pane, console_pane,
    ring_pane, stack_pane, promises_pane, loop_pane, ticks_pane, microtasks_pane, macrotasks_pane,
    waiting_pane, rule_pane, timeline_pane, order_pane, inputs_pane, known_pane, options_pane;

const struct pane_type *pane_type_of(enum pane pane);
size_t pane_last_selectable(const struct scene *scene, enum pane pane);
/* The first item in view, in the pane's place on the stage. */
size_t pane_first_item(const struct scene *scene, enum pane pane);
/* The first item to show for another to be the last in view. */
size_t pane_first_ending_at(const struct scene *scene, enum pane pane, size_t last);
/* Draws the panes of a stage that has been fitted, and its rules. */
void panes_draw(const struct scene *scene, struct grid *grid);
/* Draws an item from the top of an area, and returns the rows that it took. */
typedef int item_painter(const struct scene *scene, size_t item, struct grid *grid,
                         struct rect area);
/* The `draw` of a pane whose items may take several rows. */
size_t pane_draw_items(const struct scene *scene, enum pane pane, struct grid *grid,
                       struct rect area, size_t first, item_painter *paint);
/* Leaves the spot of an item that is only there to be selected. */
void pane_mark_item(struct grid *grid, enum pane pane, size_t item, struct rect area);

void help_draw(const struct scene *scene, struct grid *grid, struct rect area);
/* Draws a titled box over what is there, and returns its inside. */
struct rect draw_box(struct grid *grid, struct rect box, const char *title);
typedef void choice_painter(const struct scene *scene, size_t item, cell_style style,
                            struct pen pen);
/* Draws a box in the middle of an area, with a row for each item that the user can choose. */
void draw_choices(const struct scene *scene, struct grid *grid, struct rect area, const char *title,
                  size_t items, choice_painter *paint);
/* The first item to show so that another is in view, in the middle if it can be. */
size_t first_in_view(size_t items, size_t kept_in_view, int rows);
/* The least room that the counts of items out of view need. With more, they get a word. */
int hidden_counts_cols(size_t above, size_t below);
void draw_hidden_counts(struct pen *title, size_t above, size_t below);
/* Says so, and returns true, when the grid is too small for any screen. */
bool draw_if_too_small(struct grid *grid);
void draw_rule(struct grid *grid, struct rect area);
/* Draws a rule across a row, and returns a pen for a title on it. */
struct pen rule_with_title(struct grid *grid, struct rect area);
/* On a blank body: the rule above each place, the lines between them, and a rule under all. */
void draw_dividers(struct grid *grid, struct rect body, const struct rect *places, size_t count);
/* Says that the scene's callback came from a place, as far as there is room. */
void draw_origin_remark(const struct scene *scene, struct pen *pen);
cell_style style_for_label(const struct trace *trace, uint32_t label);
