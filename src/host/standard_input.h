/*
 * A program's standard input: the text of --stdin, or else loopscope's own. That can be read only
 * once, yet each run is a process of its own, and most never ask for it. So the runs share a
 * temporary file, the spool, and the first to ask copies the input there.
 */
#pragma once

#include "host/scenario.h"

enum {
    STANDARD_INPUT_MB = 16
};

/* For `input_spool` in a scenario. NULL for a terminal, which no run may wait for. */
FILE *standard_input_new_spool(void);
/* Whether it is redirected from a file, which Node reads otherwise than a pipe. */
bool standard_input_is_file(const struct scenario *scenario);
/* Waits for the end of the input, or until it is over the limit. */
void standard_input_fill_spool(const struct scenario *scenario);
/* All that has come so far. False when that is over the limit. */
bool standard_input_get(const struct scenario *scenario, struct buf *bytes);
