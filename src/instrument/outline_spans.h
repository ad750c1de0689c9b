/* The part of an outline that only steps need: the finer sites, and how much of each site is lit.
 */
#pragma once

#include "instrument/outline_walk.h"

/* A step lights its statement only up to a part that has steps of its own. */
void spans_end_head_at(struct walk *walk, uint32_t offset, bool even_in_its_line);

/* These two take the parts of a member, and act only for then, catch and finally. */
void spans_note_dot(struct walk *walk, TSNode dot);
void spans_note_then_call(struct walk *walk, TSNode method);

/* For a plain result, or a null one, the step before it is that of the return too. */
void spans_probe_result(struct walk *walk, TSNode result, TSNode shown);
void spans_probe_closing_brace(struct walk *walk, const struct level *body);
void spans_probe_resumption(struct walk *walk, TSNode await);
