/* The table of all panes, made from PANES in view/view.h. */
#include "view/layout/pane.h"

#define AS_POINTER(name, type, column) &(type),

const struct pane_type *const pane_types[PANE_COUNT] = { PANES(AS_POINTER) };

static void say_unknown_name(const char *name, size_t bytes, struct buf *error)
{
    buf_puts(error, "show-panes takes any of");
    for (enum pane pane = 0; pane < PANE_COUNT; pane++) {
        if (pane_types[pane]->name)
            buf_printf(error, " %s", pane_types[pane]->name);
    }
    buf_printf(error, "; not '%.*s'", (int)bytes, name);
}

unsigned panes_named(const char *names, struct buf *error)
{
    static const char separators[] = " ,";
    unsigned panes = 0;
    for (size_t bytes; (bytes = strcspn(names += strspn(names, separators), separators));
         names += bytes) {
        enum pane pane = 0;
        while (pane < PANE_COUNT &&
               !(pane_types[pane]->name && str_listed(pane_types[pane]->name, names, bytes)))
            pane++;
        if (pane < PANE_COUNT)
            panes |= pane_bit(pane);
        else if (error && !error->length)
            say_unknown_name(names, bytes, error);
    }
    return panes;
}
