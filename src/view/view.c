#include "view/view.h"

struct view view_default(void)
{
    return (struct view){ .focus = PANE_COUNT, .scrolled = PANE_COUNT, .course_title = "" };
}

struct position *view_breakpoint(const struct view *view, struct position position)
{
    vec_each (struct position, breakpoint, &view->breakpoints) {
        if (breakpoint->source == position.source && breakpoint->line == position.line)
            return breakpoint;
    }
    return NULL;
}

uint32_t *view_toggled(const struct view *view, uint32_t slot)
{
    vec_each (uint32_t, toggled, &view->toggled) {
        if (*toggled == slot)
            return toggled;
    }
    return NULL;
}
