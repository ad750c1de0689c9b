/* Lets the user choose from a gallery, on the open terminal. */
#pragma once

#include "view/screens/gallery.h"

enum gallery_request {
    GALLERY_NONE,
    GALLERY_OPEN,  /* the chosen lesson */
    GALLERY_INTRO, /* its slides, even in a quiz */
    GALLERY_PASTE,
    GALLERY_RELOAD,
    GALLERY_QUIT
};

enum gallery_request gallery_mode_run(struct gallery *gallery);
