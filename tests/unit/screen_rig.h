/*
 * A player and its screen, with no terminal. Programs and expected screens are in
 * tests/fixtures/golden.
 * UPDATE_GOLDEN=1 rewrites the screens; read the difference before committing it.
 */
#pragma once

#include "cli/subject.h"
#include "ui/keys.h"
#include "ui/terminal.h"
#include "view/layout/pane.h"

struct screen {
    struct subject subject;
    struct player player;
    struct grid grid;
    int cols;
    int rows;
};

/* The caller frees the result. */
char *golden_path(const char *name);

struct screen *screen_new(const char *golden, enum host_kind host, int cols, int rows);
struct screen *screen_of_text(const char *name, const char *text, enum host_kind host, int cols,
                              int rows);
struct screen *screen_of_lesson(const char *name, int cols, int rows);
void screen_free(struct screen *screen);

void draw(struct screen *screen, struct grid *grid);
/* Skips any motion. Returns whether the key moved to another step. */
bool press(struct screen *screen, int key);
/* Presses each key, and draws. */
struct screen *typed(struct screen *screen, const char *keys);

bool shows(const struct screen *screen, const char *wanted);
/* Sets `out` to the first row of an area. */
void text_in(const struct grid *grid, struct rect area, struct buf *out);
/* Each gives no rows for text that is not there. */
struct rect find_in(const struct grid *grid, struct rect area, const char *wanted);
struct rect find_in_pane(const struct screen *screen, enum pane pane, const char *wanted);

/* Frees the screen. */
void assert_golden(struct screen *screen, const char *name);
void assert_shows(const struct screen *screen, const char *wanted);
/* All that is tinted in a pane, with its rows joined, and without the spaces round each. */
void assert_tinted(const struct screen *screen, enum pane pane, const char *wanted);
/* The same, for the source. */
void assert_lit(const struct screen *screen, const char *wanted);
void assert_same_cells(const struct grid *a, const struct grid *b);
/* Every character is printable, and a wide one has exactly its two cells. */
void assert_aligned(const struct grid *grid);
