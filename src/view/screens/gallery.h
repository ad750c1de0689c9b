/* The gallery: a course's lessons in their chapters, with a filter, and a preview of one. */
#pragma once

#include "course/course.h"
#include "view/draw/text_panel.h"

struct score {
    size_t right;
    size_t asked;
};

struct gallery {
    const struct course *course;
    struct score *scores; /* owned: the last quiz on each of its items */
    size_t chosen; /* a place in the list: the rows above the lessons, then those that match */
    const struct course_item *tour; /* borrowed: of the whole machine, for the first row; or NULL */
    /* Optional. Draws the chosen lesson's screen on a blank grid, unless it returns false. */
    bool (*draw_stage)(void *context, struct grid *grid);
    void *context;
    struct buf filter;
    bool typing;
    bool for_quiz;           /* the preview hides the lesson's point */
    struct text_panel panel; /* covers the list, if it has a text */
    struct buf message;
    bool is_error; /* the message is an error */
};

/* The place of the first lesson. The row for pasting is just above it. */
static inline size_t gallery_first_lesson(const struct gallery *gallery)
{
    return gallery->tour ? 2 : 1;
}

size_t gallery_count(const struct gallery *gallery);
/* The index in the course of the chosen lesson, or else the number of items. */
size_t gallery_index(const struct gallery *gallery);
/* Chooses an item of the course, and clears a filter that would hide it. */
void gallery_choose(struct gallery *gallery, size_t index);
/* The total from an item to the end of its chapter. */
struct score gallery_total(const struct gallery *gallery, size_t first);
struct rect gallery_body(const struct grid *grid);
void gallery_draw(const struct gallery *gallery, struct grid *grid);
