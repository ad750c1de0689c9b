/* A walkthrough as a file. None needs a terminal, and each gives the same bytes every time. */
#pragma once

#include "course/course.h"
#include "ui/player.h"

/* Nobody would watch or read more steps than this. */
enum {
    LONGEST_RECORDING = 20000
};

struct recording {
    int cols;
    int rows;
    double speed;
    enum view_preset preset;
    bool statements;             /* rest at every step, not only after each callback */
    bool has_slides;             /* a lesson that is recorded by itself has none */
    const char *title;           /* borrowed */
    const struct course *course; /* borrowed; NULL for a single program */
    size_t index;                /* of the course's item that is being recorded */
    const struct buf *note;      /* borrowed: what the reader must know of that item, or NULL */
    void *state;                 /* the exporter's own, from its `begin` to its `end` */
    struct buf out;
    struct buf appendix; /* goes after all else */
};

/* One format. Its functions are called in this order, and all but `run` are optional. */
struct exporter {
    bool (*begin)(struct recording *recording);
    /* For each program: the slides on each side of it, with `run` or `skip` between. */
    void (*slides)(const struct program *program, enum lesson_field side,
                   struct recording *recording);
    void (*run)(struct player *player, struct recording *recording); /* from the player's start */
    /* For a program that cannot run. The note says why. */
    void (*skip)(const struct program *program, struct recording *recording);
    void (*end)(struct recording *recording);
};

extern const struct exporter animation_exporter, cast_exporter, handout_exporter, page_exporter,
    picture_exporter, worksheet_exporter;
