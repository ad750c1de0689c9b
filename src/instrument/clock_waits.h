/*
 * Finds the loops that busy-wait for the clock. Their rounds must move virtual time on, or they
 * would never end. A loop that only notes the time, or may finish before a deadline, must not.
 *
 *     while (Date.now() < end) {}                         waits
 *     while (jobs.length) jobs.pop().at = Date.now()      does not
 *
 * This is taint analysis by name, within one script. A name is tainted if its value, or the
 * condition under which it is set, mentions the clock or a tainted name. A loop waits if only
 * tainted names can end it.
 */
#pragma once

#include "instrument/outline.h"

/* Sets `waits` in each of the outline's loops. */
void clock_waits_find(struct outline *outline, const char *text, const TSTree *tree);
