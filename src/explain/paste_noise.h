/* Says what was taken out of a pasted text, such as line numbers and prompts. */
#pragma once

#include "program/program.h"

/* Adds the line that says what was dropped, if anything was. */
void paste_noise_say_dropped(const struct program *program, struct buf *out);
/* Adds why the text cannot be run, with its line, if it has more than one reading. */
void paste_noise_say_doubt(const struct program *program, struct buf *out);
