/* The variables that some code sees, innermost first, with what has just changed marked. */
#include "view/layout/pane.h"
#include "view/panes/variable_rows.h"

enum {
    MOST_ROWS_WANTED = 10,
    WIDEST_NAME = 14,
    WANTED_COLS = 32,
    INDENT_COLS = 2,
};

static size_t count_rows(const struct scene *scene, enum pane pane UNUSED)
{
    SCOPED struct variable_rows rows = variable_rows_at(scene);
    return rows.count;
}

/* An open object is not marked as changed, since its members are. */
static bool is_new(const struct scene *scene, const struct variable_row *row)
{
    return row->now && !row->is_open && index_of_event(scene->trace, row->now) > scene->new_after &&
           row->now->change != CHANGE_SEEN;
}

/* The first row that has just been written. Only then does the pane scroll by itself. */
static size_t follow(const struct scene *scene)
{
    SCOPED struct variable_rows rows = variable_rows_at(scene);
    size_t index = 0;
    while (index < rows.count &&
           !(is_new(scene, &rows.items[index]) && rows.items[index].now->change != CHANGE_DECLARED))
        index++;
    return index < rows.count ? index : 0;
}

static size_t top(const struct scene *scene, int rows)
{
    const size_t written = follow(scene);
    return written < (size_t)rows ? 0
                                  : first_in_view(count_rows(scene, PANE_VARIABLES), written, rows);
}

/* Unless the user asks for it, it is shown only if it has variables for a quarter of the run. */
static struct share rows_wanted(const struct scene *scene, int cols UNUSED)
{
    const struct extents *extents = &scene->layout->extents;
    const bool is_asked = (scene->view->asked & pane_bit(PANE_VARIABLES)) || scene->view->calls;
    const bool is_mostly_used = 4 * extents->steps_with_variables >= extents->steps;
    const int peak = is_asked || is_mostly_used ? extents->peaks[PANE_VARIABLES] : 0;
    return (struct share){ MIN(peak, 3), MIN(peak, MOST_ROWS_WANTED),
                           .most = is_asked ? peak + MOST_ROWS_WANTED : peak,
                           .weight = is_asked ? 8 : 3 };
}

static int cols_wanted(const struct scene *scene UNUSED)
{
    return WANTED_COLS;
}

static void word_heading(const struct scene *scene, struct heading *heading)
{
    const uint32_t scope = variables_scope(scene);
    const uint32_t call = trace_call_of(scene->trace, scope);
    if (!state_is_followed(scene->trace, scene->event_index))
        return;
    if (call && container_of(scene->trace, call)->kind == CONTAINER_CALL) {
        buf_puts(&heading->subtitle, " · ");
        name_call(scene->trace, call, heading->cols - text_cols(" · "), &heading->subtitle);
    } else if (!scope && scene->running && scene->trace->steps.items[scene->step].frame) {
        buf_puts(&heading->subtitle, _(" · top level only"));
    }
}

static const char *name_of(const struct scene *scene, const struct variable_row *row)
{
    return trace_text(scene->trace, trace_slot(scene->trace, row->slot)->slot.name);
}

static void draw_value(const struct scene *scene, const struct variable_row *row, struct pen *pen)
{
    const struct trace *trace = scene->trace;
    if (!row->now) {
        pen_text(pen, ROLE_FAINT, _("not yet initialised"));
        return;
    }
    const char *text = trace_text(trace, row->now->text);
    const struct event *old = state_of_slot(trace, row->slot, scene->new_after);
    const bool is_marked = is_new(scene, row);
    if (is_marked && old && old->text && old->text != row->now->text) {
        const char *before = trace_text(trace, old->text);
        if (text_cols(before) + text_cols(text) + text_cols(" → ") <= pen_room(pen))
            pen_printf(pen, ROLE_FAINT, "%s ", before);
        pen_text(pen, STYLE_BOLD, "→ ");
    }
    const cell_style style = is_marked ? STYLE_BOLD : *text == '\'' ? ROLE_STRING : ROLE_PLAIN;
    pen_text(pen, row->is_open ? ROLE_FAINT : style, text);
}

/* Where the variables of another call begin, its first row says so, as far as there is room. */
static void draw_owner(const struct scene *scene, const struct variable_row *row, struct pen pen)
{
    const struct container *owner = container_of(scene->trace, row->starts);
    const char *file = name_of_file(scene->trace, owner->source);
    const char *top_level = file ? file : _("top level");
    const char *inner = owner->kind == CONTAINER_BLOCK ? _("block") : _("closure");
    const char *words = owner->kind == CONTAINER_TOP ? top_level : inner;
    const bool is_own = owner->kind == CONTAINER_CALL &&
                        row->starts == trace_call_of(scene->trace, variables_scope(scene));
    if (row->starts && !is_own && text_cols(words) < pen_room(&pen))
        pen_right(&pen, ROLE_FAINT, words);
}

static void draw_row(const struct scene *scene, const struct variable_row *row, int name_cols,
                     struct pen pen)
{
    const bool is_marked = is_new(scene, row);
    SCOPED struct buf name = { 0 };
    pen.x += 1 + row->depth * INDENT_COLS;
    pen_text(&pen, ROLE_FAINT, row->is_open ? "▾ " : row->can_open ? "▸ " : "  ");
    const int own_cols = MIN(text_cols(name_of(scene, row)), WIDEST_NAME);
    text_add_padded(&name, name_of(scene, row),
                    MAX(name_cols - row->depth * INDENT_COLS, own_cols));
    pen_printf(&pen, is_marked ? STYLE_BOLD : ROLE_PLAIN, "%s ", buf_text(&name));
    draw_value(scene, row, &pen);
    draw_owner(scene, row, pen);
}

static size_t draw(const struct scene *scene, enum pane pane, struct grid *grid, struct rect area,
                   size_t first)
{
    SCOPED struct variable_rows rows = variable_rows_at(scene);
    const size_t end = MIN(rows.count, first + (size_t)area.rows);
    int name_cols = 0;
    if (!rows.count) {
        const bool is_followed = state_is_followed(scene->trace, scene->event_index);
        struct pen pen = pen_in(grid, area, 0);
        pen_text(&pen, ROLE_FAINT, is_followed ? _(" none to show") : _(" no longer followed"));
    }
    for (size_t i = first; i < end; i++)
        name_cols = MAX(name_cols, text_cols(name_of(scene, &rows.items[i])) +
                                       rows.items[i].depth * INDENT_COLS);
    for (size_t i = first; i < end; i++) {
        struct pen pen = pen_in(grid, area, (int)(i - first));
        pane_mark_item(grid, pane, i, (struct rect){ pen.x, pen.y, area.cols, 1 });
        draw_row(scene, &rows.items[i], area.cols < WANTED_COLS ? 0 : MIN(name_cols, area.cols / 3),
                 pen);
    }
    return rows.count - (end - MIN(first, end));
}

const struct pane_type variables_pane = {
    .name = "variables",
    .title = N_("Variables"),
    .flags = PANE_SELECTS | PANE_MEASURED | PANE_EXTRA,
    .rows = rows_wanted,
    .cols = cols_wanted,
    .items = count_rows,
    .top = top,
    .current = follow,
    .heading = word_heading,
    .draw = draw,
};
