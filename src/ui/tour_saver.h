/* Writes the keys that the user has pressed as a tour, for --save-tour. */
#pragma once

#include "base/buf.h"

/* It never writes over what a person has typed. Returns why it has not written, or NULL. */
const char *tour_save(const char *path, const int *keys, size_t count);
