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
    size_t chosen;        /* among the lessons that match */
    bool on_paste_row;    /* the row for pasting is chosen instead */
    struct buf filter;
    bool typing;
    bool for_quiz;           /* the preview hides the lesson's point */
    struct text_panel panel; /* covers the list, if it has a text */
    struct buf message;
    bool is_error; /* the message is an error */
};

/* The item of the row for pasting, in its hit region. */
#define GALLERY_PASTE_ROW SIZE_MAX

size_t gallery_count(const struct gallery *gallery);
/* The index in the course of a place among the lessons that match, or the number of items. */
size_t gallery_index(const struct gallery *gallery, size_t place);
/* Chooses an item of the course, and clears a filter that would hide it. */
void gallery_choose(struct gallery *gallery, size_t index);
/* The total from an item to the end of its chapter. */
struct score gallery_total(const struct gallery *gallery, size_t first);
struct rect gallery_body(const struct grid *grid);
void gallery_draw(const struct gallery *gallery, struct grid *grid);
