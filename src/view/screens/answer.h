/* What `w` asks at a step, and the screen that answers it for a value or a call. */
#pragma once

#include "view/scene.h"

/* The selected variable or call. With no selection, any finding; or else the order. */
struct question question_at(const struct scene *scene);
/* The selected call, or the outermost of a selected row of Waiting; or 0. */
uint32_t question_call(const struct scene *scene);
/*
 * The scene to ask why of: that of the thread that has printed the selected line, if there is one.
 * It borrows `view`, in which the line has that thread's own number.
 */
struct scene question_scene(const struct scene *scene, struct view *view);
/* How many distinct findings all threads have had. */
size_t findings_by_now(const struct scene *scene);
/* For the view's question, if not one of order. Its rows have steps of the run. The caller frees
 * it. */
struct answer answer_at(const struct scene *scene);
void answer_draw(const struct scene *scene, struct grid *grid, struct rect area);
