/*
 * The names that a real host has, as tests/tools/record-names.cjs wrote them to assets/names/. Each
 * line is an owner and then its entries, `name:kind`. Lines and entries are sorted, so that they
 * are searched where they lie, and nothing is read at the start of a run.
 */
#pragma once

#include "engine/vm/state.h"
#include "trace/profile.h"

/* The entries of one owner, with a space before each. Empty for an owner that is not recorded. */
struct host_names {
    const char *start;
    const char *end;
};

void host_names_init(struct vm *vm);

struct host_names host_names_of(struct vm *vm, const char *owner);
/* Where the kind of a name starts, or NULL. It ends at a space or with the line. */
const char *host_names_find(struct host_names line, const char *name, size_t bytes);
/* How many names the owner has of its own. */
size_t host_names_count(struct host_names line);
bool host_names_has(struct vm *vm, const char *owner, const char *name);
