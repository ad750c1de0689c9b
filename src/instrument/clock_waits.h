/*
 * Which loops wait for the clock. One that does must make time pass as it goes round; one that
 * merely notes the time, or may finish its work before a deadline, must not.
 *
 * It goes by names, within one script: a name carries the time if it is given a value that mentions
 * one that does, or under a condition that does. A loop waits if only such names can end it.
 */
#pragma once

#include "instrument/outline.h"

/* Sets `waits` in each of the outline's loops. */
void clock_waits_find(struct outline *outline, const char *text, const TSTree *tree);
