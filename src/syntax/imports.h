/* Finds where a failed import is written, so that its error can point there. */
#pragma once

#include "syntax/syntax.h"

/* The `'./a.js'` of `import { a } from './a.js'`, or a null node. */
TSNode imports_find_specifier(const TSTree *tree, const char *text, const char *specifier);
/* The `a` of that statement, or a null node. The name "default" finds a default import. */
TSNode imports_find_name(const TSTree *tree, const char *text, const char *name);
