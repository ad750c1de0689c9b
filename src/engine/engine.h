/*
 * QuickJS, made observable. This file joins the parts to each other and to the loop.
 *
 * An engine has no state outside its struct and its vm, so a process may have several. A host
 * gives it a loop, and then runs scripts through compiler.h. report.c ends the run.
 */
#pragma once

#include "engine/parts.h"

/* For the vm's loop. Their argument is the engine. */
extern const struct loop_hooks engine_loop_hooks;

/* `vm` has only its given fields set (vm/state.h), less `hooks` and `engine`. This starts it. */
void engine_init(struct engine *engine, struct vm *vm, size_t stack_bytes);
void engine_free(struct engine *engine);

/* The built-ins are now as the library will always see them, whatever the program does to them. */
void engine_seal(struct engine *engine);
/* Prints for the program. It stops the run rather than print an error in doubtful words. */
void engine_print(struct engine *engine, enum stream stream, const char *text, size_t bytes);
