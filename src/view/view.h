/* The panes that there are, and how the user has set the screen: focus, scrolling and overlays. */
#pragma once

#include "explain/answers.h"
#include "view/draw/text_panel.h"

enum pane_column {
    COLUMN_CODE,    /* on the left */
    COLUMN_RUNTIME, /* on the right, with the rail beside it */
    COLUMN_SIDE,    /* on the right, with no rail */
    COLUMN_BOTTOM,  /* under both */
};

/*
 * Each pane, its struct pane_type and its column. They stand, and Tab visits them, in this order.
 */
#define PANES(X)                                   \
    X(CALLS, calls_pane, COLUMN_BOTTOM)            \
    X(SOURCE, source_pane, COLUMN_CODE)            \
    X(PAGE, page_pane, COLUMN_CODE)                \
    X(VARIABLES, variables_pane, COLUMN_CODE)      \
    X(CONSOLE, console_pane, COLUMN_CODE)          \
    X(STACK, stack_pane, COLUMN_RUNTIME)           \
    X(TICKS, ticks_pane, COLUMN_RUNTIME)           \
    X(MICROTASKS, microtasks_pane, COLUMN_RUNTIME) \
    X(MACROTASKS, macrotasks_pane, COLUMN_RUNTIME) \
    X(RING, ring_pane, COLUMN_RUNTIME)             \
    X(WAITING, waiting_pane, COLUMN_RUNTIME)       \
    X(PROMISES, promises_pane, COLUMN_RUNTIME)     \
    X(ENGINE, engine_pane, COLUMN_RUNTIME)         \
    X(TIMELINE, timeline_pane, COLUMN_BOTTOM)      \
    X(HISTORY, history_pane, COLUMN_SIDE)          \
    X(INPUTS, inputs_pane, COLUMN_SIDE)            \
    X(OPTIONS, options_pane, COLUMN_SIDE)          \
    X(KNOWN, known_pane, COLUMN_SIDE)

#define AS_PANE(name, type, column) PANE_##name,

enum pane {
    PANES(AS_PANE) PANE_COUNT
};

/* What covers the panes. */
enum overlay {
    OVERLAY_NONE,
    OVERLAY_HELP,
    OVERLAY_GLOSSARY,
    OVERLAY_SLIDES,
    OVERLAY_CLICKS,
    OVERLAY_WHY,
    OVERLAY_FILES,
    OVERLAY_ASK_REPLACE, /* from here on, they are prompts in the footer */
    OVERLAY_ASK_STEP,
    OVERLAY_ASK_LINE, /* from here on, they take any text */
    OVERLAY_ASK_TEXT,
    OVERLAY_ASK_FILE,
    OVERLAY_ASK_REQUEST, /* from here on, that is an input of the program */
    OVERLAY_ASK_KEYS,
    OVERLAY_ASK_ARGUMENTS,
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

struct deck;
struct quiz_screen;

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
    uint32_t asked_thread;    /* whose ids that question has */
    struct text_panel panel;  /* of the help or the glossary */
    struct deck *deck;        /* borrowed: of OVERLAY_SLIDES */
    const char *course_title; /* shown above those */
    uint32_t pinned_scope;    /* whose variables were in view as they gained the focus, or 0 */
    VEC(uint32_t) toggled;    /* slots whose objects the user has opened or closed */
    uint32_t file;            /* the source to show until the next move; 0 for the running one */
    bool zoomed;
    bool voting;
    bool has_votes;   /* its tour has, so their rows are kept from the start */
    bool hides_next;  /* until the room has voted on it */
    bool hides_words; /* in a preview, or in motion that is recorded and too quick for reading */
    bool hides_comments;
    bool hides_keys;   /* in an export, whose reader has no keys */
    bool hides_length; /* of a run that is longer than MEASURED_STEPS */
    bool paired;       /* beside the run of another host */
    bool is_right;     /* of those two */
    size_t divergence; /* the first callback that differs from that run's, or 0 */
    VEC(struct position) breakpoints;
    const char *clue;       /* why the host was chosen: NULL if the user did, empty for no reason */
    const char *caption;    /* shown in place of the lesson's, if set */
    bool has_tour_sentence; /* as its caption. That replaces the Next line too */
    const char *longest_caption;     /* of the tour, to keep room for; or NULL */
    const char *message;             /* the answer to the last key, shown as a note, if set */
    const char *prompt;              /* shown in place of the keys, if set */
    const char *keys;                /* of the footer, as draw_keys takes them */
    const char *badge;               /* shown beside the keys, if set */
    const struct quiz_screen *quiz;  /* set on the quiz's own screen */
    const struct key_help *key_help; /* up to one of KEY_GROUP_COUNT */
};

struct view view_default(void);
/* The breakpoint at a position, or NULL. */
struct position *view_breakpoint(const struct view *view, struct position position);
/* The slot's place among those that are toggled, or NULL. */
uint32_t *view_toggled(const struct view *view, uint32_t slot);

static inline bool overlay_takes_text(enum overlay overlay)
{
    return overlay >= OVERLAY_ASK_LINE;
}

static inline unsigned pane_bit(enum pane pane)
{
    return 1U << pane;
}
