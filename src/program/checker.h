/* A syntax check. The engine supplies it, so that this folder need not know QuickJS. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define NO_SYNTAX_ERROR SIZE_MAX

/* The offset of the first syntax error in JavaScript, be it a script or a module. */
typedef size_t syntax_checker(const char *text, size_t size);
