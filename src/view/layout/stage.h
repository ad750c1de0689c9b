/*
 * Where everything stands. It follows from the survey, the size and the user's choices, and never
 * from the step, so it is worked out once and kept.
 */
#pragma once

#include "view/draw/code_rows.h"
#include "view/layout/survey.h"

enum arrangement {
    ARRANGE_RUN,
    ARRANGE_CALLS,
    ARRANGE_HALF, /* one of two runs side by side */
    ARRANGE_QUIZ
};

struct setting {
    struct rect body;
    enum arrangement arrangement;
    enum pane alone; /* the pane that has the whole body; PANE_COUNT for none */
    unsigned asked;  /* as in struct view */
    bool hides_comments;
};

/* Which part of which file the source pane shows. */
struct source_window {
    uint32_t source;
    uint32_t top;
};

struct stage {
    struct survey survey;
    struct setting setting;
    struct rect places[PANE_COUNT]; /* with the title's row; no rows for a pane that is left out */
    unsigned closed;                /* a bit for each box that has a bottom of its own */
    int narration_rows;
    int narration_cols;                /* for which those were counted */
    struct rect source_size;           /* as last shown; the next two are for that */
    VEC(struct code_rows) files;       /* by source id, each made when it is first shown */
    VEC(struct source_window) windows; /* at regular steps from the first */
};

/* Gives the stage another survey, for another run. It must be fitted again. */
void stage_reset(struct stage *stage, struct survey survey);
void stage_free(struct stage *stage);
/* Lays the scene's stage out, unless it is so already. */
void stage_fit(const struct scene *scene, enum arrangement arrangement, struct rect body);
/* The rows of a file, as the source pane wraps it. */
const struct code_rows *stage_rows_of(const struct scene *scene, uint32_t source);
