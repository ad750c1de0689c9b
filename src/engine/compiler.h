/*
 * Turns a user's script into bytecode that reports what it does. The user's own text is compiled
 * first, so that any error is in their words. Then probes go in:
 *
 *     console.log('a')      becomes      $ls0$s(7);console.log('a')
 *
 * If the probes would change its meaning, the script runs without them, and a note says so.
 */
#pragma once

#include "engine/compat/errors.h"
#include "engine/hot.h"
#include "engine/values/values.h"

struct compiler *compiler_new(struct vm *vm);

/* The result lasts as long as the run. */
struct script *compiler_add_script(struct compiler *compiler, struct file *file, size_t start,
                                   size_t size, enum script_kind kind);
/* Compiles the user's own text, only to find errors. False leaves a SyntaxError pending. */
bool compiler_check(struct compiler *compiler, struct script *script);
/* Whether a whole file would compile as a kind of script. It records nothing. */
bool compiler_could_be(struct compiler *compiler, struct file *file, enum script_kind kind);
/* Checks and compiles a script, for JS_EvalFunction. CommonJS gives a function. So does a handler,
 * and that one makes it from the scopes in `this`. */
JSValue compiler_compile(struct compiler *compiler, struct script *script);
/* Whether imports are being compiled only to find errors, and must load nothing. */
bool compiler_is_checking(const struct compiler *compiler);
