/*
 * What a run tells its user besides the steps: what it prints, notes, and how it ends.
 *
 * A run may have to end at any depth, as in `try { process.exit() } finally { … }`, and no script
 * may catch that. So the end is a longjmp to where the run began (host/run.h). QuickJS cannot be
 * used after it, and its memory is dropped in one piece.
 */
#pragma once

#include "engine/vm/state.h"

void report_output(struct vm *vm, enum stream stream, const char *text, size_t bytes);
/* What is true of the whole run, such as a known difference, is told only once. */
void report_note(struct vm *vm, enum rule rule, const char *text);
/* The same, with the text of a site. */
void report_note_at(struct vm *vm, enum rule rule, uint32_t site);

/* The step that is running, or has run last. */
uint64_t report_step(const struct vm *vm);
/* Records a finding, if the run has steps. `cause` is an earlier one. */
void report_finding(struct vm *vm, enum rule rule, const char *text, uint64_t cause);
/* The same, but at the end of the run, and only if it is not dismissed by then. Gives its id. */
uint32_t report_suspect(struct vm *vm, enum rule rule, const char *text, uint64_t cause);
void report_dismiss(struct vm *vm, uint32_t suspicion);

/* Blames the end of the run, should it come now, on a frame. With 0, it is the current one's. */
void report_blame(struct vm *vm, uint32_t frame);
/* Between callbacks there is no current frame, so this blames the last statement to have run. */
void report_blame_last_statement(struct vm *vm);
/* Frees a text, and gives a copy that lasts as long as the run: the end would skip a `free`. */
const char *report_keep_text(struct vm *vm, char *text);
/* Each ends the run. `text` may be NULL. A stop has STATUS_STOPPED. */
_Noreturn void report_finish(struct vm *vm, enum rule why, int status, const char *text);
_Noreturn void report_stop(struct vm *vm, enum rule why, const char *text);
