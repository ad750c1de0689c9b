/* A list of lessons in order: those that are built in, or a teacher's folder. */
#pragma once

#include "base/assets.h"
#include "source/program.h"

struct course_item {
    char *name;   /* short, to show */
    char *handle; /* what to open it by: its name, or its path */
    struct program program;
};

struct course {
    VEC(struct course_item) items;
};

/* A NULL folder gives the built-in course. False says why in `error`. */
bool course_load(struct course *course, const char *folder, size_t size_limit, struct buf *error);
void course_free(struct course *course);
/* False when no built-in lesson has that name. */
bool course_open_lesson(struct program *program, const char *name);
