/* A quiz on the open terminal. */
#pragma once

#include "explain/quiz.h"

/* Does quiz_init, and shows its progress. False when the user would not wait. */
bool quiz_mode_prepare(struct quiz *quiz, struct playback playback, size_t most_runs);
/* Runs until it is over or the user quits. `no_motion`: no motion. */
void quiz_mode_run(struct quiz *quiz, bool no_motion);
