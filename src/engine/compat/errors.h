/*
 * Makes errors look as they do in V8, with stacks that point into the user's own text. QuickJS's
 * "not a function" becomes "user.greet is not a function", before the program can read it.
 */
#pragma once

#include "engine/vm/vm.h"

struct errors *errors_new(struct vm *vm);
/* Rewrites an error that the engine has just thrown. Any other value is left alone. */
void errors_adopt(struct errors *errors, JSValueConst value);
/* Stops the run if a text to be printed has an error's message that V8 would word otherwise. */
void errors_refuse_foreign_wording(struct errors *errors, const char *text, size_t bytes);
/* Says that V8 may word this message otherwise. */
void errors_doubt_wording(struct errors *errors, const char *message);
/* A built-in is about to iterate over a value, which its error would have to describe. */
void errors_note_iterable(struct errors *errors, JSValueConst value);
/* The same, for a computed key that is about to be read, and a value that is to be destructured. */
void errors_note_key(struct errors *errors, JSValueConst key);
void errors_note_destructured(struct errors *errors, JSValueConst value);
/* Consumes the result of a callback, and hands any exception to the host. False when it threw. */
bool errors_handle_result(struct errors *errors, JSValue result);
/* The program's own `throw` is about to throw a value. */
void errors_throw_at(struct errors *errors, JSValueConst value, struct place place);
/* Ties the pending exception, from compiling a script, to its place in that script. */
void errors_locate_syntax_error(struct errors *errors, const struct script *script);
/* Records that a callback ended by throwing. */
void errors_note_thrown(struct errors *errors, JSValueConst value);
/* Adds "Name: message" for an error, and any other value as the console shows it. */
void errors_summarise(struct errors *errors, JSValueConst value, struct buf *out);
/* For a mistake that QuickJS has not seen itself. `code` is Node's. */
void errors_throw_syntax_error(struct errors *errors, struct place place, const char *code,
                               const char *message);
