/* Guesses a program's host from the globals that it uses: `document` means the browser. */
#pragma once

#include "program/program.h"

struct host_guess {
    enum host_kind host;
    char clue[32]; /* the name in the program that decided, or empty */
};

struct host_guess infer_host(const struct program *program);
