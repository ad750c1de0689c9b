/* The page as it was last painted, which may be behind the DOM. */
#include "view/panes/page.h"

#include "view/draw/wrap.h"
#include "view/layout/pane.h"

enum {
    GUTTER_COLS = 2
};

struct control {
    size_t start; /* in the line's plain text */
    size_t end;
    uint32_t target; /* where that starts in the page's marked text */
};

struct page_line {
    struct buf text;
    VEC(struct control) controls;
};

/* The page is the main thread's, whichever thread the scene is of. */
static const struct event *last_of(const struct scene *scene, enum event_kind kind)
{
    const struct scene main = scene_of_thread(scene, 0);
    return world_last(main.trace, kind, main.event_index);
}

/* With its controls marked; NULL before the first paint. */
static const char *painted_text(const struct scene *scene)
{
    const struct event *paint = last_of(scene, EVENT_PAINT);
    return paint ? trace_text(&scene->run->trace, paint->number) : NULL;
}

static size_t count_lines(const struct scene *scene, enum pane pane UNUSED)
{
    size_t lines = scene->playback->program->format == FORMAT_PAGE || last_of(scene, EVENT_DIRTY);
    for (const char *text = painted_text(scene); text && (text = strchr(text, '\n')); text++)
        lines++;
    return lines;
}

static size_t target_bytes(const char *target)
{
    return strcspn(target, (const char[]){ CONTROL_TEXT, CONTROL_FIELD, '\0' });
}

void page_target_of(const struct scene *scene, const struct hit_region *control, struct buf *out)
{
    const char *target = painted_text(scene) + control->id;
    buf_add(out, target, target_bytes(target));
}

enum control_mark page_control_at(const struct trace *trace, uint32_t event_index, size_t index,
                                  struct buf *target)
{
    const struct event *paint = world_last(trace, EVENT_PAINT, event_index);
    const char *at = paint ? strchr(trace_text(trace, paint->number), CONTROL_BEGINS) : NULL;
    for (; at && index > 0; index--)
        at = strchr(at + 1, CONTROL_BEGINS);
    if (!at)
        return CONTROL_ENDS;
    buf_add(target, at + 1, target_bytes(at + 1));
    return (enum control_mark)at[1 + target_bytes(at + 1)];
}

/* The caller frees both members of the result. */
static struct page_line line_of(const char *page, size_t index)
{
    struct page_line line = { 0 };
    const char *at = page;
    for (; index > 0 && strchr(at, '\n'); index--)
        at = strchr(at, '\n') + 1;
    for (; *at && *at != '\n'; at++) {
        if (*at == CONTROL_BEGINS) {
            vec_push(&line.controls, (struct control){ line.text.length, line.text.length,
                                                       (uint32_t)(at + 1 - page) });
            at += target_bytes(at);
            if (!*at)
                break;
        } else if (*at == CONTROL_ENDS && line.controls.count) {
            vec_last(&line.controls)->end = line.text.length;
        } else {
            buf_putc(&line.text, *at);
        }
    }
    return line;
}

static void mark_controls(const struct page_line *line, size_t start, size_t end, struct pen row)
{
    const char *text = buf_text(&line->text);
    vec_each (const struct control, control, &line->controls) {
        const size_t from = MAX(control->start, start);
        const size_t until = MIN(control->end, end);
        if (from >= until)
            continue;
        const int x = row.x + wrap_cols(text + start, from - start);
        const struct rect area = { x, row.y,
                                   MIN(wrap_cols(text + from, until - from), row.right - x), 1 };
        grid_restyle(row.grid, area, ROLE_EVENT | STYLE_BOLD);
        grid_add_region(row.grid, (struct hit_region){ .kind = REGION_CONTROL,
                                                       .pane = PANE_PAGE,
                                                       .id = control->target,
                                                       .area = area });
    }
}

/* Returns the rows that it took. A NULL grid only measures. */
static int draw_line(const struct scene *scene, size_t index, struct grid *grid, struct rect area)
{
    const char *page = painted_text(scene);
    struct page_line line = line_of(page ? page : _("(nothing painted yet)"), index);
    const char *text = buf_text(&line.text);
    const int most = MIN(area.rows, MOST_WRAPPED_ROWS);
    int row = 0;
    for (size_t start = 0, bytes; row == 0 || (start < line.text.length && row < most);
         start += bytes, row++) {
        struct pen pen = pen_in(grid, area, row);
        pen.x += GUTTER_COLS;
        bytes = line.text.length - start;
        if (row + 1 < most)
            bytes = wrap_point(text + start, bytes, area.cols - GUTTER_COLS);
        const struct pen at_start = pen;
        pen_bytes(&pen, page ? ROLE_PLAIN : ROLE_FAINT, text + start, bytes);
        if (grid)
            mark_controls(&line, start, start + bytes, at_start);
    }
    if (grid)
        pane_mark_item(grid, PANE_PAGE, index, (struct rect){ area.x, area.y, area.cols, row });
    buf_free(&line.text);
    vec_free(&line.controls);
    return row;
}

static void word_heading(const struct scene *scene, struct heading *heading)
{
    const struct event *paint = last_of(scene, EVENT_PAINT);
    const struct event *change = last_of(scene, EVENT_DIRTY);
    if (change && (!paint || change > paint))
        buf_puts(&heading->remark, _("changed, but not painted yet"));
    else if (paint)
        say(&heading->remark, N_("paint {n}"),
            .n = (int64_t)run_seen(scene->run, EVENT_PAINT, scene->run_step));
}

const struct pane_type page_pane = {
    .name = "page",
    .title = N_("Page"),
    .flags = PANE_SELECTS | PANE_MEASURED | PANE_YIELDS,
    .least_rows = 1,
    .most_rows = 8,
    .items = count_lines,
    .heading = word_heading,
    .draw_item = draw_line,
};
