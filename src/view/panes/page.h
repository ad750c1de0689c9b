/* The controls of a painted page, which the mouse can click. */
#pragma once

#include "view/scene.h"

/* Adds the target of the control that a REGION_CONTROL of this scene stands for. */
void page_target_of(const struct scene *scene, const struct hit_region *control, struct buf *out);
/*
 * Adds the target of a control of the page as it was last painted. Returns CONTROL_FIELD for a text
 * field, CONTROL_TEXT for any other control, and CONTROL_ENDS when there are not so many.
 */
enum control_mark page_control_at(const struct trace *trace, uint32_t event_index, size_t index,
                                  struct buf *target);
