/* The answer to "why this order?", for whatever the user has selected. */
#pragma once

#include "explain/causes.h"
#include "view/scene.h"

/* A selected console line or queue entry, or else the current callback. False if there is none. */
bool why_subject(const struct scene *scene, struct cause_subject *subject);
void why_draw(const struct scene *scene, struct grid *grid, struct rect area);
