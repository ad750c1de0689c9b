/* The page as it was last painted, which may be behind the DOM. */
#include "explain/words.h"
#include "view/panes.h"

#include <string.h>

static bool is_shown(const struct scene *scene)
{
    return scene->playback->program->format == FORMAT_PAGE ||
           world_seen(scene->trace, EVENT_DIRTY, scene->moment);
}

static const char *painted_text(const struct scene *scene)
{
    const struct event *paint = world_last(scene->trace, EVENT_PAINT, scene->moment);
    return paint ? trace_text(scene->trace, paint->text) : NULL;
}

static size_t count_lines(const struct scene *scene, enum pane pane)
{
    (void)pane;
    size_t lines = 1;
    for (const char *text = painted_text(scene); text && (text = strchr(text, '\n')); text++)
        lines++;
    return lines;
}

static void draw_title(const struct scene *scene, enum pane pane, struct pen *pen)
{
    (void)pane;
    const struct event *paint = world_last(scene->trace, EVENT_PAINT, scene->moment);
    const struct event *change = world_last(scene->trace, EVENT_DIRTY, scene->moment);
    struct buf text = { 0 };
    pen_text(pen, STYLE_BOLD, _("Page"));
    if (paint)
        say(&text, N_(" · paint {n}"),
            (struct blanks){ .n = (int64_t)world_seen(scene->trace, EVENT_PAINT, scene->moment) });
    pen_text(pen, ROLE_PLAIN, buf_text(&text));
    if (change && (!paint || change > paint))
        pen_text(pen, ROLE_RENDER | STYLE_BOLD, _(" ● the DOM is ahead"));
    buf_free(&text);
}

static void draw(const struct scene *scene, enum pane pane, struct grid *grid, struct rect area,
                 size_t first)
{
    (void)pane;
    const char *text = painted_text(scene);
    area.x += plain_gutter_cols(scene);
    area.cols -= plain_gutter_cols(scene);
    struct pen pen = pen_in(grid, area, 0);
    if (!text)
        pen_text(&pen, ROLE_FAINT, _("(nothing painted yet)"));
    for (int row = -(int)first; text && *text && row < area.rows; row++) {
        const size_t bytes = strcspn(text, "\n");
        pen = pen_in(grid, area, row);
        pen_bytes(&pen, ROLE_PLAIN, text, bytes);
        text += bytes + (text[bytes] == '\n');
    }
}

const struct pane_type page_pane = {
    .shown = is_shown,
    .items = count_lines,
    .title = draw_title,
    .draw = draw,
    .gutter_cols = plain_gutter_cols,
};
