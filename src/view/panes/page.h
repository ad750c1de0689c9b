/* The controls of a painted page, which the mouse can click. */
#pragma once

#include "view/scene.h"

/* Adds the target of the control that a REGION_CONTROL of this scene stands for. */
void page_target_of(const struct scene *scene, const struct hit_region *control, struct buf *out);
