/*
 * The names that a real host has, as tests/tools/record-names.cjs wrote them to assets/names/. Each
 * line is an owner and then its entries, `name:kind`. Lines and entries are sorted, so that they
 * are searched where they lie, and nothing is read at the start of a run.
 */
#pragma once

#include "trace/profile.h"

/* The entries of one owner, with a space before each. Empty for an owner that is not recorded. */
struct record_line {
    const char *start;
    const char *end;
};

struct record_line record_line(const struct profile *profile, const char *owner);
/* Where the kind of a name starts, or NULL. It ends at a space or with the line. */
const char *record_entry(struct record_line line, const char *name, size_t bytes);
/* How many names the owner has of its own. */
size_t record_count(struct record_line line);
bool record_has(const struct profile *profile, const char *owner, const char *name);
