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
    const struct course *course; /* borrowed; NULL for a single program */
    size_t index;                /* of the course's item that is being recorded */
    const struct buf *note;      /* borrowed: what the reader must know of that item, or NULL */
    struct buf out;
    struct buf appendix; /* goes after all else */
};

/* Each starts from the player's step. For all but the picture, the run must be finished. */
typedef bool exporter(struct player *player, struct recording *recording);
exporter record_animation, record_cast, record_handout, record_page, record_picture,
    record_worksheet;

/* For the formats that can hold a course. */
struct document_format {
    /* Comes first, for a single program too. */
    void (*begin)(const char *title, struct recording *recording);
    /* Is called instead for an item that cannot run. The note says why. */
    void (*skip)(const struct program *program, struct recording *recording);
};

extern const struct document_format md_document, page_document;
