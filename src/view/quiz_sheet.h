/* The quiz's own screen. It shows the source and the answers so far, and no queue. */
#pragma once

#include "explain/quiz.h"
#include "view/scene.h"

struct quiz_sheet {
    const struct quiz *quiz;
    struct view view; /* scrolls the source */
    size_t chosen;
    bool typing;
    struct buf typed;
    struct buf message;
};

void quiz_sheet_draw(const struct quiz_sheet *sheet, struct grid *grid);
void quiz_say_score(const struct quiz *quiz, struct buf *out);
