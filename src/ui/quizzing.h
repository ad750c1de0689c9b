/* Runs a quiz on the open terminal, until it is over or the user quits. */
#pragma once

#include "explain/quiz.h"

void quizzing_run(struct quiz *quiz);
