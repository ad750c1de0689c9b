/* A list of lessons in order: those that are built in, a teacher's folder, or a Markdown file. */
#pragma once

#include "base/assets.h"
#include "course/markdown.h"

enum {
    MOST_EXAMPLES = 1000
};

/* The name of the tour of the whole machine. It opens as a lesson does, but has no number. */
#define TOUR_LESSON "tour"

/* Marks a page that `record` wrote, so that it is not listed as a lesson of its folder. */
#define RECORDED_PAGE_MARK "<meta name=\"generator\" content=\"loopscope\">"

struct course_item {
    char *name;             /* short, to show */
    char *handle;           /* what to open it by: its name, its path, or "notes.md#2" */
    struct program program; /* to show; an example's lines count from its own first */
    uint32_t lines_before;  /* in its Markdown file */
};

struct course {
    VEC(struct course_item) items;
    char *path; /* owned; NULL for the built-in course */
    syntax_checker *checker;
    struct program markdown; /* the file, if the path is a Markdown file's */
    struct examples examples;
};

bool is_markdown(const char *path);
/* False for Markdown that is all prose. Its one item is only slides. */
bool course_has_code(const struct course *course);
/* The title of a whole course that is not the built-in one. */
const char *course_heading(const struct course *course);

/* A NULL path gives the built-in course. False says why in `error`. Free it either way. */
bool course_load(struct course *course, const char *path, size_t size_limit,
                 syntax_checker *checker, struct buf *error);
void course_free(struct course *course);
/* False when no built-in lesson has that name. */
bool course_open_lesson(struct program *program, const char *name);
/* Opens an example of a Markdown file, with the line numbers that it has in that file. */
void course_open_example(const struct course *course, size_t index, struct program *program);

/* The index of the item with a handle, or the number of items. */
size_t course_find(const struct course *course, const char *handle);
/* Where an item is now that the course has been edited: by its code, its title, or its index. */
size_t course_find_again(const struct course *course, const struct program *old, size_t index);
/* The lesson's untranslated title, or its name if it has none. */
const char *course_title(const struct course_item *item);
