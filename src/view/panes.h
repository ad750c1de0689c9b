/* What every pane provides, and the drawing that they share. */
#pragma once

#include "view/scene.h"

struct pane_type {
    bool (*shown)(const struct scene *scene); /* NULL for always */
    /* How many items it has. Each is drawn on one row. */
    size_t (*items)(const struct scene *scene, enum pane pane);
    void (*title)(const struct scene *scene, enum pane pane, struct pen *pen);
    /* The item to keep in view, when the user has selected none. NULL for the first. */
    size_t (*follow)(const struct scene *scene);
    /* Draws as many items as the area has rows, from `first` on. */
    void (*draw)(const struct scene *scene, enum pane pane, struct grid *grid, struct rect area,
                 size_t first);
    /* For a pane whose long items fold: the columns before their text. NULL if they are cut. */
    int (*gutter_cols)(const struct scene *scene);
    bool rigid; /* gets exactly the rows that it needs */
};

extern const struct pane_type source_pane;
extern const struct pane_type page_pane;
extern const struct pane_type console_pane;
extern const struct pane_type ring_pane;
extern const struct pane_type stack_pane;
extern const struct pane_type promises_pane;
extern const struct pane_type queue_pane;

const struct pane_type *pane_type_of(enum pane pane);
bool pane_is_shown(const struct scene *scene, enum pane pane);
size_t pane_last_selectable(const struct scene *scene, enum pane pane);
/* Gives each pane that is shown its place, title row included. Returns the divider's column. */
int layout_panes(const struct scene *scene, struct rect body, struct rect places[PANE_COUNT]);

void help_draw(const struct scene *scene, struct grid *grid, struct rect area);
void timeline_draw(const struct scene *scene, struct grid *grid, struct rect area);
/* Draws a titled box over what is there, and returns its inside. */
struct rect draw_box(struct grid *grid, struct rect box, const char *title);
/* The first item to show so that another is in view, in the middle if it can be. */
size_t first_in_view(size_t items, size_t kept_in_view, int rows);
/* The rows that a pane would fill in an area, with every long item folded. */
size_t pane_rows(const struct scene *scene, enum pane pane, struct rect area);
/* The gutter of a pane that has only a mark there. */
int plain_gutter_cols(const struct scene *scene);
/* Draws a pane with its title. */
void draw_pane(const struct scene *scene, enum pane pane, struct grid *grid, struct rect place);
/* Draws the line between the columns, joined to the rules of the panes in `places`, which may be
 * NULL. */
void draw_divider(struct grid *grid, struct rect body, int column, const struct rect *places);
void draw_hidden_counts(struct pen *title, size_t above, size_t below);
/* Says so, and returns true, when the grid is too small for any screen. */
bool draw_if_too_small(struct grid *grid);
void draw_rule(struct grid *grid, struct rect area);
/* Draws a rule across a row, and returns a pen for a title on it. */
struct pen rule_with_title(struct grid *grid, struct rect area);
cell_style style_for_label(const struct trace *trace, uint32_t label);

/* Draws a line of code, highlighted and without its caption. */
void source_draw_line(struct pen *pen, const struct program *program, struct file *file,
                      uint32_t line);
/* The source pane leaves a lesson's header out, so its items are not its lines. */
uint32_t source_line_of_item(const struct scene *scene, size_t item);
/* Where in the source the scene is. */
struct position source_position(const struct scene *scene);
