/* Lets the user choose from a gallery, on the open terminal. */
#pragma once

#include "view/gallery.h"

/* NULL when the user quits. */
const struct course_item *browsing_choose(struct gallery *gallery);
