/*
 * The callbacks from left to right in the order in which they ran, for a run in which little time
 * passes. Each chain of promises and each async call is a series with a row of its own.
 */
#include "explain/names.h"
#include "view/panes/charts.h"

enum {
    MOST_CARDS = 40,
    CARD_COLS = 20,
    SERIES_NAME_COLS = 18,
};

/* Series are sorted by kind, and then by id. */
struct series_key {
    enum {
        SERIES_OF_ROLE,
        SERIES_OF_CHAIN,
        SERIES_OF_CALL
    } kind;
    uint32_t id;
};

struct series_list {
    size_t count;
    struct series_key keys[MOST_CARDS];
};

const char *timeline_series_name(const struct scene *scene, enum role role)
{
    static const char *const names[ROLE_COUNT] = {
        [ROLE_PLAIN] = N_("script"),
        [ROLE_TICK] = "nextTick",
        [ROLE_MICROTASK] = N_("microtasks"),
        [ROLE_TIMER] = N_("timers"),
        [ROLE_IMMEDIATE] = N_("immediates"),
        [ROLE_IO] = "I/O",
        [ROLE_EVENT] = N_("events"),
        [ROLE_RENDER] = N_("render"),
        [ROLE_IDLE] = N_("idle"),
    };
    if (role == ROLE_IMMEDIATE && scene->in_browser)
        return _("macrotasks");
    return names[role] ? _(names[role]) : NULL;
}

static struct series_key series_of(const struct trace *trace, size_t callback, bool has_letters)
{
    const struct label *label = trace_label(trace, trace_label_id(trace, callback));
    const bool is_of_call = work_is_await(label->work) || label->rewrite == REWRITE_ADOPTION;
    const uint32_t call = is_of_call ? trace_call_of(trace, label->scope) : 0;
    if (label->chain && has_letters)
        return (struct series_key){ SERIES_OF_CHAIN, label->chain };
    if (call && container_of(trace, call)->kind == CONTAINER_CALL)
        return (struct series_key){ SERIES_OF_CALL, call };
    return (struct series_key){ SERIES_OF_ROLE, theme_role_for(label->work) };
}

static bool is_before(struct series_key a, struct series_key b)
{
    return a.kind != b.kind ? a.kind < b.kind : a.id < b.id;
}

/* Where a series is, or would be put. */
static size_t series_index(const struct series_list *list, struct series_key key)
{
    size_t index = 0;
    while (index < list->count && is_before(list->keys[index], key))
        index++;
    return index;
}

/* False when the series is new, and there are `most` already. */
static bool add_series(struct series_list *list, struct series_key key, size_t most)
{
    const size_t index = series_index(list, key);
    if (index < list->count && !is_before(key, list->keys[index]))
        return true;
    if (list->count >= most)
        return false;
    for (size_t i = list->count++; i > index; i--)
        list->keys[i] = list->keys[i - 1];
    list->keys[index] = key;
    return true;
}

size_t order_chart_series(const struct trace *trace, size_t last, bool has_letters)
{
    struct series_list list = { 0 };
    for (size_t callback = last; callback > 0 && last - callback < MOST_CARDS; callback--)
        add_series(&list, series_of(trace, callback, has_letters), MOST_CARDS);
    return list.count;
}

/* A callback is named by what it printed, since the user is asking about the order of that. */
static void name_card(const struct scene *scene, size_t callback, struct buf *out)
{
    buf_truncate(out, 0);
    buf_puts(out, "› ");
    if (scene_add_printed(scene, callback, CARD_COLS - text_cols(out->bytes), out))
        return;
    buf_truncate(out, 0);
    name_briefly(scene->trace, trace_label_id(scene->trace, callback), CARD_COLS, out);
}

/* Returns the first callback for which there is room, counting back from the last. */
static size_t choose_cards(const struct scene *scene, size_t last, struct rect area,
                           struct series_list *list)
{
    SCOPED struct buf name = { 0 };
    size_t first = last + 1;
    for (int cols = 0; first > 1 && last + 1 - first < MOST_CARDS; first--) {
        name_card(scene, first - 1, &name);
        cols += text_cols(buf_text(&name)) + 3;
        if ((cols > area.cols + 1 && first <= last) ||
            !add_series(list,
                        series_of(scene->trace, first - 1, scene->layout->extents.has_letters),
                        (size_t)area.rows))
            break;
    }
    return first;
}

static void draw_series_name(const struct scene *scene, struct series_key key, cell_style colour,
                             struct pen pen)
{
    SCOPED struct buf name = { 0 };
    SCOPED struct buf letter = { 0 };
    if (key.kind == SERIES_OF_CHAIN) {
        name_promise_chain(key.id, &letter);
        say(&name, N_("chain {what}"), .what = letter.bytes);
    } else if (key.kind == SERIES_OF_CALL) {
        name_call(scene->trace, key.id, pen_room(&pen), &name);
    } else {
        buf_puts(&name, timeline_series_name(scene, (enum role)key.id));
    }
    pen_text(&pen, colour | STYLE_BOLD, buf_text(&name));
}

/* The time is shown only where it has changed. */
static void draw_time(const struct scene *scene, size_t callback, nanos *told, struct pen pen)
{
    const nanos time = trace_callback_event(scene->trace, callback)->time;
    SCOPED struct buf text = { 0 };
    say(&text, "╷{time}   ", .time = time);
    if (time - *told >= MILLISECOND) {
        pen_text(&pen, ROLE_FAINT, text.bytes);
        *told = time;
    }
}

void order_chart_draw(const struct scene *scene, struct grid *grid, struct rect area)
{
    const size_t last = scene->trace->steps.items[scene->step].callback;
    const int name_cols = MIN(SERIES_NAME_COLS, area.cols / 4);
    const struct rect axis = rect_take_rows(&area, 1);
    const struct rect track = { area.x + name_cols, area.y, area.cols - name_cols, area.rows };
    struct series_list list = { 0 };
    SCOPED struct buf name = { 0 };
    int ends[MOST_CARDS] = { 0 };
    int x = track.x;
    nanos told = 0;
    for (size_t callback = choose_cards(scene, last, track, &list); callback <= last; callback++) {
        const struct series_key key =
            series_of(scene->trace, callback, scene->layout->extents.has_letters);
        const int row = (int)series_index(&list, key);
        const cell_style colour = scene_style_of(scene, trace_label_id(scene->trace, callback));
        struct pen pen = pen_in(grid, track, row);
        draw_series_name(scene, key, colour,
                         pen_in(grid, (struct rect){ area.x, pen.y, name_cols - 1, 1 }, 0));
        pen.x = ends[row] && key.kind != SERIES_OF_ROLE ? ends[row] : x;
        pen_fill(&pen, ROLE_LINE, "─", x);
        name_card(scene, callback, &name);
        pen_printf(&pen, colour | STYLE_RAISED | (callback == scene->callback ? STYLE_BOLD : 0),
                   " %s ", buf_text(&name));
        draw_time(scene, callback, &told,
                  pen_in(grid, (struct rect){ x, axis.y, axis.x + axis.cols - x, axis.rows }, 0));
        ends[row] = pen.x;
        x = pen.x + 1;
    }
}
