/* Finds the place in a module's text that an import which has failed is to be blamed on. */
#pragma once

#include "syntax/syntax.h"

/* Each gives a null node if there is none. The string of the statement with this specifier: */
TSNode imports_find_specifier(const TSTree *tree, const char *text, const char *specifier);
/* The name, where a statement asks for an export by it. */
TSNode imports_find_name(const TSTree *tree, const char *text, const char *name);
