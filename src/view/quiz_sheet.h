/* The quiz's own screen. It shows the source and the answers so far, and no queue. */
#pragma once

#include "explain/quiz.h"
#include "view/stage.h"

struct quiz_sheet {
    const struct quiz *quiz;
    struct view view;
    struct stage stage;
    int most_options; /* that any question has */
    size_t chosen;
    bool typing;
    struct buf typed;
    struct buf message;
};

/* The sheet points to itself, so it must stay where it is. */
void quiz_sheet_init(struct quiz_sheet *sheet, const struct quiz *quiz);
void quiz_sheet_free(struct quiz_sheet *sheet);
struct scene quiz_sheet_scene(struct quiz_sheet *sheet);
void quiz_sheet_draw(struct quiz_sheet *sheet, struct grid *grid);
void quiz_say_score(const struct quiz *quiz, struct buf *out);
