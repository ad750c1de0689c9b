/* What `w` asks at a step, and the screen that answers it for a value or a call. */
#pragma once

#include "view/scene.h"

/* The selected variable or call. With no selection, any finding; or else the order. */
struct question question_at(const struct scene *scene);
/* The selected call, or the outermost of a selected row of Waiting; or 0. */
uint32_t question_call(const struct scene *scene);
/* For the view's question, which is not one of order. The caller frees the result. */
struct answer answer_at(const struct scene *scene);
void answer_draw(const struct scene *scene, struct grid *grid, struct rect area);
