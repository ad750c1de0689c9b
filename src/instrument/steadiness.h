/*
 * Tells from a function's text that every call of it goes as the last did: it starts the same
 * functions, whatever the values are, and cannot begin to throw. Only forms that are known to be
 * so are accepted, so any doubt makes it unsteady.
 */
#pragma once

#include "instrument/script_facts.h"

/* How far a value stays the same from call to call. Each is surer than the one before. */
enum steadiness {
    UNSTEADY,         /* working it out may one day throw, or end the repetition */
    STEADY_ANYTHING,  /* may be printed or stored, but may be null */
    STEADY_PRIMITIVE, /* some number or string */
    STEADY_FIXED,     /* the same value, or a new object of the same kind */
};

struct started {
    uint32_t *items; /* the starts of functions */
    size_t count;
    size_t capacity;
};

/* Judges a function, or a loop that must have no way out, and adds the functions that it is sure to
 * call or schedule.
 */
bool is_steady(struct script_facts *script, TSNode code, struct started *started);
