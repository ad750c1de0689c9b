/* The small pieces that every screen is made of: headings, boxes, bars and lists. */
#pragma once

#include "view/draw/grid.h"

enum {
    SMALLEST_COLS = 44,
    SMALLEST_ROWS = 24,
    STANDARD_COLS = 80, /* below this, two columns become one */
};

/* Draws a title and a rule on an area's first row. Returns a pen for the rest of the rule. */
struct pen draw_heading(struct grid *grid, struct rect area, const char *title);
/* Draws faint words at the right end of a rule, if they fit. Returns whether they did. */
bool draw_remark(struct pen *rule, const char *words);
/* The same, for how many items are out of view. */
void draw_hidden_counts(struct pen *rule, size_t above, size_t below);
/* With `is_closed` false it has no bottom. Its top is joined to any such box above it. */
void draw_border(struct grid *grid, struct rect box, cell_style style, bool is_closed);
/* In fewer columns than next_mark_cols, it goes without its two spaces. */
void draw_next_mark(struct pen *pen, int cols);
int next_mark_cols(void);

/* Returns a pen for a whole row, less its margins. end_bar then adds the background. */
struct pen begin_bar(struct grid *grid, int y);
void end_bar(const struct pen *bar);
/* Draws keys and what they do, from text such as "Space\tnext\nq\tquit". */
void draw_keys(struct pen *bar, const char *keys);

/* Begins a row of a list to choose from, and returns it. end_choice shows which is chosen. */
struct rect begin_choice(struct pen *pen, bool is_chosen);
void end_choice(struct grid *grid, struct rect row, bool is_chosen);
/* The first item to show so that another is in view, in the middle if it can be. */
size_t first_in_view(size_t items, size_t kept_in_view, int rows);
/* Says so, and returns true, when the grid is too small for any screen. */
bool draw_if_too_small(struct grid *grid);
