/* What every pane provides, and what is done for all: the title, scrolling and the selection. */
#pragma once

#include "explain/names.h"
#include "view/draw/widgets.h"
#include "view/layout/share.h"
#include "view/scene.h"

enum pane_flag {
    PANE_SELECTS = 1 << 0,     /* has items that the user can focus on, select and scroll */
    PANE_FOLLOWS_END = 1 << 1, /* keeps its last item in view */
    PANE_MEASURED = 1 << 2,    /* measure_run counts the most items that it has at once */
    PANE_BOXED = 1 << 3,
    PANE_EXTRA = 1 << 4,  /* is there only when the others leave room, or on its key */
    PANE_YIELDS = 1 << 5, /* shrinks to its fewest rows to make that room */
};

/* What a pane adds to its title. Both texts are owned. */
struct heading {
    enum pane pane;
    int cols;            /* that are left after the title */
    struct buf subtitle; /* straight after it */
    struct buf remark;   /* at the far end of its rule, if there is room */
};

struct pane_type {
    const char *name;  /* in a lesson's header; NULL for one that it cannot name */
    const char *title; /* untranslated; may be NULL */
    unsigned flags;
    enum group group; /* of a queue */
    enum role role;   /* of its title, and of its border while it has anything to do */

    /* It wants a row for each item that it ever has at once, within these. */
    int least_rows;
    int most_rows;
    int weight;
    /* Optional: works that out in another way. Both leave the title out. */
    struct share (*rows)(const struct scene *scene, int cols);
    /* Optional: the columns in which it need cut nothing. */
    int (*cols)(const struct scene *scene);

    /* How many items it has now. NULL for a picture. */
    size_t (*items)(const struct scene *scene, enum pane pane);
    /* The first item in view, unless the user has scrolled. NULL for item 0. */
    size_t (*top)(const struct scene *scene, int rows);
    /* The item to select as it gains the focus. NULL for the first in view. */
    size_t (*current)(const struct scene *scene);
    /* For a pane of cards: the PLACE event of an item, or 0. */
    uint32_t (*placed)(const struct scene *scene, enum pane pane, size_t item);
    /* Optional: the container of the variables that an item sees. */
    uint32_t (*scope)(const struct scene *scene, enum pane pane, size_t item);

    void (*heading)(const struct scene *scene, struct heading *heading); /* optional */
    /*
     * Draws an item at the top of an area, and returns the rows that it took. A NULL grid only
     * measures. A pane without it has one row for each item.
     */
    int (*draw_item)(const struct scene *scene, size_t item, struct grid *grid, struct rect area);
    /* Draws from item `first` on, and returns how many are out of view. NULL: pane_draw_items. */
    size_t (*draw)(const struct scene *scene, enum pane pane, struct grid *grid, struct rect area,
                   size_t first);
};

#define AS_DECLARATION(name, type, column) extern const struct pane_type type;
PANES(AS_DECLARATION)

extern const struct pane_type *const pane_types[PANE_COUNT];

/* A bit for each pane in a lesson's list of names. `error`, unless NULL, is told of any other. */
unsigned panes_named(const char *names, struct buf *error);

struct share pane_rows(const struct scene *scene, enum pane pane, int cols);

/* Its place in the layout, in the machine of the scene's thread. */
struct rect pane_place(const struct scene *scene, enum pane pane);
/* The same, without its title and border. */
struct rect pane_area(const struct scene *scene, enum pane pane);
/* Whether the callback on the stack has come from one of its queues. */
bool pane_is_origin(const struct scene *scene, enum pane pane);
size_t pane_last_selectable(const struct scene *scene, enum pane pane);
size_t pane_selected(const struct scene *scene, enum pane pane);
/* The first item in view. */
size_t pane_first_item(const struct scene *scene, enum pane pane);
/* The first item to show for another to be the last in view. */
size_t pane_first_ending_at(const struct scene *scene, enum pane pane, size_t last);
/* Draws some panes of a layout that has been arranged. `panes` has a bit for each. */
void panes_draw(const struct scene *scene, unsigned panes, struct grid *grid);

size_t pane_draw_items(const struct scene *scene, enum pane pane, struct grid *grid,
                       struct rect area, size_t first);
/* Adds a hit region for an item, so that it can be selected. */
void pane_mark_item(struct grid *grid, enum pane pane, size_t item, struct rect area);
