/* The choices in a vote on which callback runs next. */
#pragma once

#include "view/scene.h"

enum {
    MOST_CHOICES = 4
};

struct vote {
    char *choices[MOST_CHOICES]; /* owned; in the order of the code, which gives nothing away */
    size_t count;
    size_t answer;
    int name_cols; /* to which each is cut, before its line */
};

/* The first callbacks of each queue and of Waiting, with the true one. Only at a callback's end. */
struct vote vote_at(const struct scene *scene, int name_cols);
void vote_free(struct vote *vote);
int vote_rows(int cols);
/* Draws the lettered choices, in an area of those rows. False if this step has none. */
bool vote_draw(const struct scene *scene, struct grid *grid, struct rect area);
