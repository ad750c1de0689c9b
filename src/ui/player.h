/* Stepping through a run: where the user is, and where they are going. It knows no terminal. */
#pragma once

#include "view/scene.h"

struct player;

/* What the user wants of whoever runs the player. */
enum request {
    REQUEST_NONE,
    REQUEST_QUIT,
    REQUEST_EDIT,
    REQUEST_RELOAD,
    REQUEST_RETURN
};

/* Finds the step that a move ends at. False while the trace is still too short to tell. */
typedef bool seeker(struct player *player, size_t *found);

struct player {
    struct playback playback;
    struct view view;
    size_t step;
    size_t showing; /* behind `step` while a callback plays through */
    size_t stride;
    int64_t now_ms;
    int64_t due_ms; /* of the next frame, or the next move of autoplay */

    seeker *goal;  /* NULL when at rest */
    size_t sought; /* the goal's own: a step to reach, or how far it has looked */
    bool animates;
    void (*arrived)(struct player *player); /* optional: what to do once the goal is reached */
    int64_t goal_since_ms;

    bool playing;
    int speed; /* 0 is normal; each step doubles it or halves it */
    enum request request;
    bool in_quiz;       /* Enter returns to it, and the program cannot be changed */
    struct buf message; /* shown until the next key */
    struct buf badge;
    struct buf progress;
};

/* Takes over a playback that has started. */
void player_init(struct player *player, struct playback playback, const char *clue);
void player_free(struct player *player);

void player_seek(struct player *player, seeker *goal, size_t sought, bool animates);
/* Waits, in place, until the goal knows enough of the run, and then acts. */
void player_await(struct player *player, seeker *goal, void (*then)(struct player *player));
/* Goes to a step, or to the end if the run is shorter. */
void player_go(struct player *player, size_t step);
/* Runs the program afresh from its first step, in a scenario that this consumes. */
void player_replay(struct player *player, struct scenario scenario);
/* The same, and goes on to where so many callbacks have run. */
void player_replay_to(struct player *player, struct scenario scenario, size_t callbacks);
/* How many callbacks have begun; SIZE_MAX at the very end. */
size_t player_callback(const struct player *player);
/* Stops moving, and opens an overlay at its first item. */
void player_open(struct player *player, enum overlay overlay);
/* Moves among an overlay's items. Any other key closes it, and gives false. */
bool player_choose(struct player *player, int key, size_t items);
/* Shows a sentence in place of the keys, until the next is pressed. */
void player_tell(struct player *player, const char *message);
void player_next_callback(struct player *player);
/* Reads the run and moves on as time passes. Returns how long until it should be called again, or
 * -1. */
int player_advance(struct player *player, int64_t now_ms);
/* Whether a move has only just begun, so that drawing now would be a flicker. */
bool player_in_motion(const struct player *player);
/* Blocks until the move is over, and skips its animation. */
void player_settle(struct player *player);
/* The recorder's pipe while more of the run is wanted; otherwise -1. */
int player_source(const struct player *player);
void player_draw(struct player *player, struct grid *grid);
