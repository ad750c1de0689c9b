/*
 * Stepping through a run: where the user is, and where they are going. It knows no terminal.
 *
 * The run may still be being recorded, so a move cannot always be made at once. End, for example,
 * sets a `goal`. player_advance then reads more of the trace until the goal finds its step.
 */
#pragma once

#include "ui/actions.h"
#include "ui/tour.h"
#include "ui/transition.h"
#include "view/scene.h"
#include "view/slides/deck.h"

struct player;

/* What the player cannot do itself, and so asks of its caller. */
enum request {
    REQUEST_NONE,
    REQUEST_QUIT,
    REQUEST_EDIT,
    REQUEST_RELOAD,
    REQUEST_SAVE,
    REQUEST_PASTE,
    REQUEST_NEXT_LESSON,
    REQUEST_PREVIOUS_LESSON,
    REQUEST_TOUR,
    REQUEST_RETURN
};

/* Finds the step that a move ends at. False while the trace is still too short to tell. */
typedef bool seeker(struct player *player, size_t *found);
typedef bool step_test(const struct player *player, size_t step);

/* A file that the program was in before it was saved under another name. */
struct earlier_file {
    char *path;
    char *code; /* as it was then */
};

struct player {
    struct playback playback;
    struct view view;
    struct layout layout;
    size_t step;                  /* of the run, whichever thread takes it */
    struct transition transition; /* the animation that leads to `step` */
    bool no_motion;               /* every key goes straight to its resting screen */
    bool skips_motion;            /* the last key came too soon to be animated */
    bool was_moving;              /* when it came */
    int64_t now_ms;
    int64_t animated_ms; /* how far the transition has been played */
    int64_t pressed_ms;
    int64_t due_ms; /* of the next move of autoplay */

    const struct grid *drawn; /* borrowed: the last screen, for the mouse; may be NULL */
    size_t drawn_step;
    struct rect size;    /* of that screen */
    struct rect pointer; /* where the mouse last acted */

    struct player *twin; /* owned: the run that is shown beside this one, or NULL */
    size_t agreed;       /* callbacks that are known to be the same in both */

    seeker *goal;      /* NULL when at rest */
    size_t sought;     /* for the goal: a step to reach, or how far it has searched */
    step_test *stops;  /* of a jump */
    uint32_t followed; /* the call whose resumption is sought */
    uint32_t followed_thread;
    bool animates;
    void (*arrived)(struct player *player); /* optional: what to do once the goal is reached */
    int64_t goal_since_ms;

    struct {
        const struct scenario *scenario; /* borrowed */
        const char *clue;                /* to its host; borrowed */
        size_t step;
        enum view_preset preset;
        int speed;
    } start; /* for player_restart */
    /* Steps that are read before a new run is shown, so that a recording is the same each time. */
    size_t preread;
    const struct tour *tour; /* borrowed, or NULL */
    size_t cue;              /* of that tour */
    size_t sought_cue;       /* later than that while it catches up */
    VEC(int) pressed;        /* the keys since the start, as a tour would press them */
    const char *tour_file;   /* borrowed: where those are saved, or NULL */
    struct deck deck;
    enum lesson_field deck_side; /* LESSON_BEFORE or LESSON_AFTER */

    bool is_touring;
    bool has_rerun; /* so it may have left the scenario of its start */
    bool playing;
    int speed; /* 0 is normal; each step doubles it or halves it */
    enum request request;
    bool in_quiz;  /* Enter returns to it, and the program cannot be changed */
    bool is_paste; /* Esc returns to what was open before */
    bool has_next; /* Enter at the end goes on to another lesson */
    bool has_previous;
    bool in_lecture;   /* Space and ← lead past the ends of the run, too */
    bool has_contents; /* Esc on a slide returns to the gallery */
    char *saved_as;    /* owned: where the program has been copied or saved to, or NULL */
    VEC(struct earlier_file) earlier_files; /* owned */
    VEC(char *) kept_texts;                 /* owned: those that its scenario borrows */
    struct buf message;                     /* shown until the next key */
    struct buf typed;                       /* at a prompt */
    struct buf searched;
    struct buf panel_text;
    struct buf caption;
};

/*
 * Takes over a playback that has started. It waits briefly for enough of the run to size the panes
 * by. A caller that must get the same layout every time reads MEASURED_STEPS first.
 */
void player_init(struct player *player, struct playback playback, const char *clue);
void player_free(struct player *player);
void player_free_twin(struct player *player);

/* Goes to the next step that `stops`, or else to the end, and calls `then` unless it is NULL. */
void player_jump(struct player *player, step_test *stops, void (*then)(struct player *player));
/* Waits, in place, until the goal knows enough of the run, and then acts. */
void player_await(struct player *player, seeker *goal, void (*then)(struct player *player));
/* Goes to a step, or to the end if the run is shorter. */
void player_go(struct player *player, size_t step);
/* Goes, with its twin, to where so many callbacks have run. */
void player_go_to_callback(struct player *player, size_t callbacks, bool animates);
/*
 * Runs the program again from its first step. Consumes the scenario. With `keeps_layout`, the panes
 * stay where they are, unless a new one is needed.
 */
void player_replay(struct player *player, struct scenario scenario, bool keeps_layout);
/* The tour may be empty. The player borrows it. */
void player_set_tour(struct player *player, const struct tour *tour);
/* The cue that it is at. Outside a tour, that is an empty one. */
const struct cue *player_cue(const struct player *player);
/* Goes back to its start, and undoes all that keys have done since. */
void player_restart(struct player *player);
/* The scene at the player's step, laid out for the last screen. */
struct scene player_scene(struct player *player);
/* The index of the event that the main thread has got to. */
uint32_t player_main_event(const struct player *player);
/* How many callbacks have begun; SIZE_MAX at the very end. */
size_t player_callback(const struct player *player);
/* The same, but the end counts as one more callback. */
size_t player_place(const struct player *player);
/* The place that the player and its twin are at, or are on their way to. */
size_t player_pair_place(const struct player *player);
/* Whether the run has stopped at a limit that Enter can raise. */
bool player_offers_higher_limit(const struct player *player);
/* Whether the run is at its end, with slides or another lesson to go on to. */
bool player_offers_next(const struct player *player);
/* Whether leaving the slides, forwards or backwards, leads to the lesson's own run. */
bool player_slides_meet_run(const struct player *player, bool goes_on);
/* Stops moving, and opens an overlay at its first item. */
void player_open(struct player *player, enum overlay overlay);
/* 1 for an action that goes down a list, -1 for one that goes up, and otherwise 0. */
int action_direction(enum action action);
/* Moves among an overlay's items. Any other action closes it, and gives false. */
bool player_choose(struct player *player, enum action action, size_t items);
/* Shows a sentence as a note, until the next key. */
void player_tell(struct player *player, const char *message);
void player_end_motion(struct player *player);
/* Does what every key does: ends any motion, and takes the last message away. */
void player_interrupt(struct player *player);
/* Whether the lesson has Space move as ↓ does. */
bool player_steps_by_statement(const struct player *player);
/* What Space does: one callback on or, in such a lesson, one step. */
void player_next(struct player *player);
/* As player_go, but in motion. */
void player_move_to(struct player *player, size_t step);
/* Reads the run, and moves on as time passes. Returns the ms until its next turn, or -1. */
int player_advance(struct player *player, int64_t now_ms);
/* Whether it, or its twin, is in the middle of a transition. */
bool player_is_moving(const struct player *player);
/* Whether a move has only just begun, so that drawing now would be a flicker. */
bool player_is_seeking(const struct player *player);
/* Blocks until the move is over, and skips its animation. */
void player_settle(struct player *player);
/* The recorder's pipe while more of the run is wanted; otherwise -1. */
int player_source(const struct player *player);
void player_draw(struct player *player, struct grid *grid);
