/*
 * The part of the walk that only steps need. It adds sites for returns, resumed awaits and `then`
 * calls, and limits what a step highlights: of `if (ok) { send() }`, only `if (ok) {`.
 */
#pragma once

#include "instrument/outline_walk.h"

/* Ends the enclosing statement's highlight before a part that has steps of its own. */
void spans_end_head_at(struct walk *walk, uint32_t offset, bool even_in_its_line);

/* These take the dot and the name of a member, and act only for then, catch and finally. */
void spans_note_dot(struct walk *walk, TSNode dot);
void spans_note_then_call(struct walk *walk, TSNode method);

/* Gives a return a step of its own, unless `result` is null or too simple to do anything. */
void spans_probe_result(struct walk *walk, TSNode result, TSNode shown);
void spans_probe_closing_brace(struct walk *walk, const struct level *body);
void spans_probe_resumption(struct walk *walk, TSNode await);
