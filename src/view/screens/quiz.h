/* The quiz's own screen. It shows the source and the answers so far, and no queue. */
#pragma once

#include "explain/quiz.h"
#include "view/scene.h"

struct quiz_screen {
    const struct quiz *quiz;
    struct view view;
    struct layout layout;
    int most_options; /* that any question has */
    size_t chosen;
    bool typing;
    struct buf typed;
    struct buf message;
};

/* The screen points to itself, so it must stay where it is. */
void quiz_screen_init(struct quiz_screen *screen, const struct quiz *quiz);
void quiz_screen_free(struct quiz_screen *screen);
struct scene quiz_screen_scene(struct quiz_screen *screen);
void quiz_screen_draw(struct quiz_screen *screen, struct grid *grid);
void quiz_say_score(const struct quiz *quiz, struct buf *out);
