/* The files under assets/, built into the program by build-aux/pack.c. */
#pragma once

#include <stddef.h>

struct asset {
    const char *name;  /* the path below assets/ */
    const char *bytes; /* with a NUL after the last */
    size_t size;
};

/* Ended by an entry without one. */
extern const struct asset assets[];

const struct asset *asset_find(const char *name);
