/* What can be on the open terminal. Each part is the interface of the file that it names. */
#pragma once

#include "explain/quiz.h"
#include "ui/input_loop.h"
#include "ui/player.h"
#include "view/screens/gallery.h"

/* gallery.c */
enum gallery_request {
    GALLERY_NONE,
    GALLERY_OPEN,  /* the chosen lesson */
    GALLERY_INTRO, /* its slides, even in a quiz */
    GALLERY_PASTE,
    GALLERY_RELOAD,
    GALLERY_QUIT
};

enum gallery_request gallery_mode_run(struct gallery *gallery);

/* play.c */
/* Runs a player until it has a request. */
void play_mode_run(struct player *player);

/* quiz.c */
/* Does quiz_init, and shows its progress. False when the user would not wait. */
bool quiz_mode_prepare(struct quiz *quiz, struct playback playback, size_t most_runs);
/* Runs until it is over or the user quits. */
void quiz_mode_run(struct quiz *quiz, bool no_motion);
