/* Each promise with its state, and under it what waits on it: reactions and sleeping functions. */
#include "base/text.h"
#include "explain/names.h"
#include "explain/words.h"
#include "view/panes.h"
#include "view/stage.h"

enum {
    MOST_ROWS_WANTED = 12
};

struct row {
    const struct event *made;    /* for a promise */
    const struct event *settled; /* or NULL */
    uint32_t waiter;             /* for what waits on one: its label */
};

struct rows {
    struct row *items;
    size_t count;
    size_t capacity;
};

static const struct event *nth(const struct trace *trace, enum event_kind kind, size_t index)
{
    return &trace->events.items[trace->by_kind[kind].items[index]];
}

/* A reaction's event follows straight on the one that shows it waiting. */
static void add_waiters(const struct scene *scene, uint32_t promise, struct rows *rows)
{
    const size_t seen = world_seen(scene->trace, EVENT_REACTION, scene->moment);
    for (size_t i = 0; i < seen; i++) {
        const struct event *placed = nth(scene->trace, EVENT_REACTION, i);
        if (placed->number != promise)
            continue;
        const uint32_t entry = placed->entry;
        while (placed->kind != EVENT_PLACE || placed->entry != entry)
            placed--;
        vec_push(rows, (struct row){ .waiter = placed->label });
    }
}

static struct rows rows_at(const struct scene *scene)
{
    struct row promises[MOST_PROMISES] = { 0 };
    const size_t seen =
        scene->step < PROMISE_STEPS ? world_seen(scene->trace, EVENT_PROMISE, scene->moment) : 0;
    for (size_t i = 0; i < seen; i++) {
        const struct event *event = nth(scene->trace, EVENT_PROMISE, i);
        struct row *row = &promises[event->number - 1];
        *(event->value == PROMISE_PENDING ? &row->made : &row->settled) = event;
    }
    struct rows rows = { 0 };
    for (const struct row *row = promises; row < promises + MOST_PROMISES && row->made; row++) {
        vec_push(&rows, *row);
        if (!row->settled)
            add_waiters(scene, row->made->number, &rows);
    }
    return rows;
}

static bool is_news(const struct scene *scene, const struct row *row)
{
    return row->made &&
           (row->settled ? row->settled : row->made) > &scene->trace->events.items[scene->news];
}

static size_t count_rows(const struct scene *scene, enum pane pane)
{
    (void)pane;
    struct rows rows = rows_at(scene);
    free(rows.items);
    return rows.count;
}

static size_t follow(const struct scene *scene)
{
    struct rows rows = rows_at(scene);
    size_t index = 0;
    while (index < rows.count && !is_news(scene, &rows.items[index]))
        index++;
    free(rows.items);
    return index;
}

static size_t top(const struct scene *scene, int rows)
{
    return first_in_view(count_rows(scene, PANE_PROMISES), follow(scene), rows);
}

/* About half of all promises have something waiting on them. */
static int rows_wanted(const struct scene *scene, int cols)
{
    (void)cols;
    return CLAMP(scene->stage->survey.promises * 3 / 2, view_asks_for(scene->view, PANE_PROMISES),
                 MOST_ROWS_WANTED);
}

static void draw_title(const struct scene *scene, enum pane pane, struct pen *pen)
{
    (void)pane;
    pen_text(pen, ROLE_MICROTASK | STYLE_BOLD, _("Promises"));
    bool full = false;
    for (size_t i = world_seen(scene->trace, EVENT_PROMISE, scene->moment); i-- > 0;)
        full |= nth(scene->trace, EVENT_PROMISE, i)->number == MOST_PROMISES;
    if (scene->step >= PROMISE_STEPS)
        pen_text(pen, ROLE_PLAIN, _(" · no longer followed"));
    else if (full)
        pen_text(pen, ROLE_PLAIN, _(" · only the first"));
}

static bool has_twin(const struct trace *trace, const struct rows *rows, const struct row *row)
{
    vec_each (const struct row, other, rows) {
        if (other != row && other->made && other->made->text == row->made->text &&
            trace_frame(trace, other->made->frame)->line ==
                trace_frame(trace, row->made->frame)->line)
            return true;
    }
    return false;
}

static void draw_promise(const struct scene *scene, const struct row *row, bool numbered,
                         struct pen pen)
{
    const struct trace *trace = scene->trace;
    const bool rejected = row->settled && row->settled->value == PROMISE_REJECTED;
    const cell_style news = is_news(scene, row) ? STYLE_BOLD : 0;
    struct buf text = { 0 };
    pen_text(&pen, news, news ? " + " : "   ");
    if (rejected && row->settled->rule == RULE_UNHANDLED)
        pen_right(&pen, ROLE_ERROR | STYLE_BOLD, _("unhandled"));
    buf_puts(&text, !row->settled ? _("pending") : rejected ? "✗ " : "✓ ");
    if (row->settled)
        text_add_clipped(&text, trace_text(trace, row->settled->text), pen_room(&pen) / 2 - 2);
    pen_right(&pen,
              (!row->settled ? ROLE_FAINT
               : rejected    ? ROLE_ERROR
                             : ROLE_IMMEDIATE) |
                  news,
              text.bytes);

    buf_truncate(&text, 0);
    const uint32_t line = trace_frame(trace, row->made->frame)->line;
    text_add_clipped(&text, trace_text(trace, row->made->text),
                     pen_room(&pen) - (numbered ? 8 : 4));
    if (numbered)
        buf_printf(&text, " #%u", row->made->number);
    if (line)
        buf_printf(&text, " :%u", line);
    pen_text(&pen, news, buf_text(&text));
    buf_free(&text);
}

static void draw_waiter(const struct scene *scene, uint32_t id, struct pen pen)
{
    const struct label *label = trace_label(scene->trace, id);
    struct buf text = { 0 };
    if (label->work == WORK_AWAIT && !label->internal)
        say(&text, N_("{who} sleeps at :{line}"),
            (struct blanks){ .who = label->name ? trace_text(scene->trace, label->name)
                                                : _("(anonymous)"),
                             .line = label->line,
                             .file = name_of_file(scene->trace, label->source) });
    else
        name_in_list(scene->trace, id, &text);
    pen_text(&pen, ROLE_FAINT, "   └ ");
    pen_text(&pen, ROLE_MICROTASK, text.bytes);
    buf_free(&text);
}

static size_t draw(const struct scene *scene, enum pane pane, struct grid *grid, struct rect area,
                   size_t first)
{
    struct rows rows = rows_at(scene);
    const size_t end = MIN(rows.count, first + (size_t)area.rows);
    for (size_t i = first; i < end; i++) {
        struct pen pen = pen_in(grid, area, (int)(i - first));
        pane_mark_item(grid, pane, i, (struct rect){ pen.x, pen.y, area.cols, 1 });
        pen.right--;
        if (rows.items[i].made)
            draw_promise(scene, &rows.items[i], has_twin(scene->trace, &rows, &rows.items[i]), pen);
        else
            draw_waiter(scene, rows.items[i].waiter, pen);
    }
    free(rows.items);
    return rows.count - (end - MIN(first, end));
}

const struct pane_type promises_pane = {
    .flags = PANE_SELECTS | PANE_EXTRA,
    .least_rows = 3,
    .least_cols = 30,
    .weight = 3,
    .growth = 1,
    .rows = rows_wanted,
    .items = count_rows,
    .top = top,
    .current = follow,
    .title = draw_title,
    .draw = draw,
};
