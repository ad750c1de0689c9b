/* The marks that make up for where QuickJS differs from V8, or shares too much with the library. */
#pragma once

#include "source/outline_walk.h"

/* For a named node, which is that field of its parent. */
void repairs_enter(struct walk *walk, const char *field);
