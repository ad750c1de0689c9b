/* What a run needs room for, found by looking through its start before anything is drawn. */
#pragma once

#include "view/bays.h"

enum {
    SURVEYED_STEPS = 2000
};

struct survey {
    bool whole; /* the run ends within the steps that were looked at */
    size_t callbacks;
    int peaks[PANE_COUNT]; /* the most items at once, of each pane that is surveyed */
    int bay_peaks[BAY_COUNT];
    int name_cols;  /* of the widest callback */
    int print_cols; /* of the widest line of output */
    int promises;
    int calls;      /* that have a lane at the last step */
    unsigned roles; /* a bit for each that a callback has */
    uint32_t sources;
};

/* It sees only what has been recorded. Of a run that goes on, it assumes a little of everything. */
struct survey survey_of(const struct playback *playback);
/* The columns in which a row has room for any callback, with its marks and its line. */
int survey_entry_cols(const struct survey *survey);
/* Makes room for another run too. With `only_new`, what has room already stays as it is. */
void survey_widen(struct survey *survey, const struct survey *other, bool only_new);
