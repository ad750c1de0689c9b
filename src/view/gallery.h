/* The gallery: a list of lessons with a filter, and a preview of the chosen one. */
#pragma once

#include "source/course.h"
#include "view/grid.h"

struct gallery {
    const struct course *course;
    size_t chosen; /* among the lessons that match */
    struct buf filter;
    bool typing;
    bool for_quiz; /* the preview keeps the lesson's point to itself */
    struct buf message;
};

size_t gallery_count(const struct gallery *gallery);
/* The lesson at a place among those that match, or NULL. */
const struct course_item *gallery_item(const struct gallery *gallery, size_t place);
void gallery_draw(const struct gallery *gallery, struct grid *grid);
