/* What a command works on: a file, standard input or a lesson, with the scenario to run it in. */
#pragma once

#include "cli/options.h"
#include "playback/playback.h"
#include "source/infer.h"

struct subject {
    struct program program;
    struct scenario scenario;
    struct host_guess guess;
    bool host_guessed;
    char *lesson_options; /* the scenario borrows from these */
};

/* Returns STATUS_OK, or an exit status with the reason in `error`. Free the subject either way. */
int subject_load(struct subject *subject, const char *name, const struct options *options,
                 struct buf *error);
void subject_free(struct subject *subject);
/* Why the host was chosen, for the header of the screen. */
const char *subject_clue(const struct subject *subject);
