/* Tells where a function value was written: in a script, in the library, or nowhere. */
#pragma once

#include "engine/vm/scripts.h"

void functions_init(struct vm *vm);

/* Where the user wrote a function. The script is NULL for any other. */
struct place place_of_function(struct vm *vm, JSValueConst function);
bool function_is_in_library(struct vm *vm, JSValueConst function);
