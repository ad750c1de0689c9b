/* All that a screen depends on: a run, a step in it, and how the user has set the view. */
#pragma once

#include "explain/answers.h"
#include "playback/playback.h"
#include "view/draw/code_rows.h"
#include "view/draw/text_panel.h"

/* In the order in which they are drawn, and in which Tab visits them. */
enum pane {
    PANE_CALLS,
    PANE_SOURCE,
    PANE_PAGE,
    PANE_VARIABLES,
    PANE_CONSOLE,
    PANE_STACK,
    PANE_TICKS,
    PANE_MICROTASKS,
    PANE_MACROTASKS, /* as one plain queue, where the ring is not shown */
    PANE_RING,
    PANE_WAITING,
    PANE_PROMISES,
    PANE_ENGINE,
    PANE_TIMELINE,
    PANE_HISTORY,
    PANE_INPUTS,
    PANE_OPTIONS,
    PANE_KNOWN,
    PANE_COUNT,
};

/* What covers the panes. */
enum overlay {
    OVERLAY_NONE,
    OVERLAY_HELP,
    OVERLAY_GLOSSARY,
    OVERLAY_INTRO,
    OVERLAY_CLICKS,
    OVERLAY_WHY,
    OVERLAY_FILES,
    OVERLAY_ASK_REPLACE,
    OVERLAY_ASK_STEP,
    OVERLAY_ASK_LINE,
    OVERLAY_ASK_TEXT,
    OVERLAY_ASK_FILE,
};

/* What --view can ask for. */
enum view_preset {
    PRESET_QUEUES,
    PRESET_TIMELINE,
    PRESET_CALLS,
    PRESET_VARIABLES,
    PRESET_PROMISES,
    PRESET_ENGINE,
    PRESET_WHY,
    PRESET_COUNT
};

enum key_group {
    KEYS_MOVING,
    KEYS_PRESENTING,
    KEYS_ASKING,
    KEYS_CHANGING,
    KEY_GROUP_COUNT
};

/* One row of the help. */
struct key_help {
    enum key_group group;
    const char *keys;
    const char *help;
};

struct quiz_screen;
struct stage;

struct view {
    enum overlay overlay;
    enum pane focus;    /* PANE_COUNT for none */
    size_t selected;    /* an item of the focused pane */
    enum pane scrolled; /* by the wheel; PANE_COUNT for none */
    size_t scrolled_to; /* its first item in view */
    size_t choice;      /* an item of the overlay */
    bool timeline;      /* shown in place of the panes */
    bool calls;         /* shown in place of the stack and the queues */
    unsigned asked;     /* a bit for each pane that is shown even where others must make way */
    struct question question; /* of OVERLAY_WHY */
    struct text_panel panel;  /* of the help, the glossary or an introduction */
    uint32_t pinned_scope;    /* whose variables were in view as they gained the focus, or 0 */
    VEC(uint32_t) toggled;    /* slots whose objects the user has opened or closed */
    uint32_t file;            /* the source to show until the next move; 0 for the running one */
    bool zoomed;
    bool hides_next; /* so that a room can vote on it */
    bool hides_comments;
    bool hides_keys;   /* where the reader has not got them */
    bool hides_length; /* of a run that is longer than its survey */
    bool paired;       /* beside the run of another host */
    size_t parting;    /* the first callback that differs from that run's, or 0 */
    VEC(struct position) breakpoints;
    const char *clue;    /* why the host was chosen: NULL if the user did, empty for no reason */
    const char *caption; /* shown in place of the lesson's, if set */
    const char *message; /* the answer to the last key, shown as a note, if set */
    const char *prompt;  /* shown in place of the keys, if set */
    const char *keys;    /* of the footer, as draw_keys takes them */
    const char *badge;   /* shown beside the keys, if set */
    const struct quiz_screen *quiz;                 /* set on the quiz's own screen */
    const struct key_help *(*key_at)(size_t index); /* NULL past the last */
};

struct scene {
    const struct playback *playback;
    const struct trace *trace;
    const struct view *view;
    struct stage *stage; /* borrowed. Drawing only fills its caches */
    size_t step;
    const struct event *event;
    uint32_t moment;
    nanos time;      /* the step's, or later while a wait is being played */
    uint32_t news;   /* events after this moment are marked as new */
    size_t callback; /* the one that is running or has just ended; otherwise 0 */
    uint32_t label;  /* of that callback */
    bool running;
    bool on_stack; /* that callback is: it is running, or the screen rests at its last moment */
    bool in_browser;
    bool moving; /* on the way to another step */
};

struct view view_default(void);
/* The breakpoint at a position, or NULL. */
struct position *view_breakpoint(const struct view *view, struct position position);
/* The slot's place among those that are toggled, or NULL. */
uint32_t *view_toggled(const struct view *view, uint32_t slot);

static inline bool overlay_takes_text(enum overlay overlay)
{
    return overlay == OVERLAY_ASK_LINE || overlay == OVERLAY_ASK_TEXT ||
           overlay == OVERLAY_ASK_FILE;
}

static inline unsigned pane_bit(enum pane pane)
{
    return 1U << pane;
}

struct scene scene_at(const struct playback *playback, size_t step, const struct view *view,
                      struct stage *stage);
/* The PLACE event that put the callback on the stack in the queue that it ran from, or NULL. */
const struct event *scene_origin(const struct scene *scene);
/* Whether a frame has called it, as it does an animation callback, which is in no queue. */
bool scene_is_in_frame(const struct scene *scene);
/* The BEGIN of the callback that may be shown to run next, or NULL. */
const struct event *scene_next(const struct scene *scene);
/* One of the program's files. Source 0 gives the main one. */
struct code scene_code(const struct scene *scene, uint32_t source);
/* The colour of a callback: that of its kind, or the shade of its chain of promises. */
cell_style scene_style_of(const struct scene *scene, uint32_t label);
/* Adds the letter of a callback's chain, as in "A · ", if the run has chains to tell apart. */
void scene_add_chain_letter(const struct scene *scene, uint32_t label, struct buf *out);
/* Adds what a callback has printed so far, as one line. False if it has printed nothing. */
bool scene_add_printed(const struct scene *scene, size_t callback, int cols, struct buf *out);
