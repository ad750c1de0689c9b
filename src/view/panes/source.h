/* What others need to know of the source pane, whose items are rows and not lines. */
#pragma once

#include "view/scene.h"

struct position source_position_of_item(const struct scene *scene, size_t item);
