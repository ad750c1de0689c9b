/* Runs a quiz on the open terminal, until it is over or the user quits. `still`: no motion. */
#pragma once

#include "explain/quiz.h"

void quizzing_run(struct quiz *quiz, bool still);
