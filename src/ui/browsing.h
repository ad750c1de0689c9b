/* Lets the user choose from a gallery, on the open terminal. */
#pragma once

#include "view/screens/gallery.h"

enum browsing_wish {
    WISH_NONE,
    WISH_OPEN, /* the chosen lesson */
    WISH_PASTE,
    WISH_RELOAD,
    WISH_QUIT
};

enum browsing_wish browsing_choose(struct gallery *gallery);
