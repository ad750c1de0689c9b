/*
 * All that a screen depends on: a run, a step in it, and how the user has set the view. Nothing
 * else may be read while drawing, which is why stepping back restores a screen exactly.
 *
 *     struct scene scene = scene_of_run(playback, step, &view, &layout);
 *     screen_draw(&scene, &grid);
 *
 * A scene is of one thread: the one that takes the step, unless scene_of_thread has made it.
 */
#pragma once

#include "explain/words.h"
#include "playback/playback.h"
#include "view/layout/layout.h"

struct scene {
    const struct playback *run; /* the main thread's */
    size_t run_step;
    const struct playback *playback; /* of the scene's thread, as are `step` and all ids */
    const struct trace *trace;
    const struct view *view;
    struct layout *layout; /* borrowed. Drawing only fills its caches */
    size_t step;
    const struct event *event;
    uint32_t event_index;
    nanos time;         /* the step's, or later while a wait is being played */
    uint32_t new_after; /* later events are marked as new */
    size_t callback;    /* the one that is running or has just ended; otherwise 0 */
    uint32_t label;     /* of that callback */
    bool running;
    bool on_stack; /* that callback is running, or has only just ended */
    bool in_browser;
    bool moving; /* on the way to another step */
    bool aside;  /* another thread takes the step */
};

struct scene scene_of_run(const struct playback *run, size_t step, const struct view *view,
                          struct layout *layout);
/* The same, from a thread's own step. */
struct scene scene_at(const struct playback *playback, size_t step, const struct view *view,
                      struct layout *layout);
/* Whether a thread has taken a step by now. */
bool scene_has_thread(const struct scene *scene, uint32_t id);
/* The same moment in such a thread. */
struct scene scene_of_thread(const struct scene *scene, uint32_t id);
/* The same, in the thread that is next to begin a callback, if that has started. */
struct scene scene_of_next(const struct scene *scene);
/* The id of the worker that runs, or has run last, or will be the first to. */
uint32_t scene_worker(const struct scene *scene);
/* The PLACE event that queued the callback that is on the stack, or NULL. */
const struct event *scene_origin(const struct scene *scene);
/* Whether a rendering frame has called it directly, as it does an animation callback. */
bool scene_is_in_frame(const struct scene *scene);
/* The BEGIN of the run's next callback, if that is this thread's; otherwise NULL. */
const struct event *scene_next_begin(const struct scene *scene);
/* The same, if it may be shown. */
const struct event *scene_next(const struct scene *scene);
/* One of the program's files. Source 0 gives the main one. */
struct code scene_code(const struct scene *scene, uint32_t source);
/* The rows of that file, as the source pane wraps it. The layout owns them. */
const struct code_rows *scene_code_rows(const struct scene *scene, uint32_t source);
/* The colour of a callback: that of its kind, or the shade of its chain of promises. */
cell_style scene_style_of(const struct scene *scene, uint32_t label);
/* Adds the letter of a callback's chain, as in "A · ", if the run has chains to tell apart. */
void scene_add_chain_letter(const struct scene *scene, uint32_t label, struct buf *out);
/* Adds what a callback has printed so far, as one line. False if it has printed nothing. */
bool scene_add_printed(const struct scene *scene, size_t callback, int cols, struct buf *out);
