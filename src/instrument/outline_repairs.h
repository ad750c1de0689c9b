/*
 * Repairs: marks that make QuickJS behave as V8 does, or keep a program from breaking the library.
 * For example, QuickJS misparses `new new A().b()`, so it is given `new (new A()).b()`. Each
 * function acts on the node that the walk has just entered.
 */
#pragma once

#include "instrument/outline_walk.h"

/* Before any other mark is put on the node. `field` is its name in its parent, or empty. */
void repairs_begin(struct walk *walk, const char *field);
/* After the marks that its place in its parent gives it. */
void repairs_enter(struct walk *walk, const char *field);

/* Puts a `;` before a statement or class member that would otherwise join the one above it. */
void repairs_separate(struct walk *walk);
/* For a statement that is a loop, or labels one. */
void repairs_open_loop(struct walk *walk, TSNode loop);
/* For any node, though only a block or a switch needs it; before any mark inside its braces. */
void repairs_open_block(struct walk *walk);
void repairs_tag_template(struct walk *walk);
