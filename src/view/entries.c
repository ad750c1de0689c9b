#include "view/entries.h"

#include "base/text.h"
#include "explain/chains.h"
#include "explain/names.h"
#include "explain/words.h"
#include "view/panes.h"
#include "view/waiting_rows.h"

#include <string.h>

enum {
    SHORTEST_NAME = 12,
    SHORTEST_HINT = 8,
    BAR_COLS = 4,
    WIDE_BAR_COLS = 10,
    WIDE_COLS = 50,
    FILE_TAG_COLS = 14,
    QUEUED_LOOKED_AT = 16,
};

/* The words of one row. All are owned. */
struct wording {
    const struct event *placed;
    const struct label *label;
    struct chain chain;
    struct buf name;
    struct buf values;
    struct buf note;
    struct buf tag;
    int bar_cols;
    bool note_matters; /* more than the end of the name */
    bool is_echo;      /* a listener, one call of which is queued or running */
};

void entry_rows_add(struct entry_rows *rows, uint32_t placed, size_t item, struct rect area)
{
    if (rows->count < COUNT_OF(rows->items) && area.cols > 0)
        rows->items[rows->count++] = (struct entry_row){ placed, item, area };
}

static bool is_called_too(const struct scene *scene, const struct label *listener)
{
    if (scene->running && listener == trace_label(scene->trace, scene->label))
        return true;
    for (enum group group = 0; group < GROUP_WAITING && listener->end; group++) {
        struct listing listing;
        world_glance(scene->trace, group, scene->moment, QUEUED_LOOKED_AT, &listing);
        for (size_t i = 0; i < listing.count; i++) {
            const struct label *label =
                trace_label(scene->trace, scene->trace->events.items[listing.placed[i]].label);
            if (label->source == listener->source && label->start == listener->start &&
                label->api == listener->api)
                return true;
        }
    }
    return false;
}

/* What an entry waits for, or the priority that sets a task apart from the others of its source. */
static void describe_place(const struct scene *scene, bool wide, struct wording *words)
{
    static const char *const places[LANE_COUNT] = {
        [LANE_USER_BLOCKING] = "user-blocking",    [LANE_RESUME] = N_("resumes"),
        [LANE_BACKGROUND] = "background",          [LANE_WAIT_WORKER] = N_("no worker"),
        [LANE_WAIT_THIS_FRAME] = N_("this frame"), [LANE_WAIT_FRAME] = N_("next frame"),
        [LANE_WAIT_IDLE] = N_("when idle"),        [LANE_WAIT_PROMISE] = N_("on a promise"),
        [LANE_WAIT_GENERATOR] = N_("held up"),
    };
    const struct event *placed = words->placed;
    const bool waits = !lane_is_queue(placed->lane);
    const nanos left = placed->value - scene->time;
    const struct blanks blanks = { .time = left,
                                   .what = trace_text(scene->trace, words->label->api) };
    words->note_matters =
        waits && placed->lane != LANE_WAIT_PROMISE && placed->lane != LANE_WAIT_EVENT;
    if (places[placed->lane] && !(waits && left <= 0)) {
        buf_puts(&words->note, _(places[placed->lane]));
    } else if (waits && placed->value != NEVER) {
        say(&words->note, left > 0 ? N_("in {time}") : N_("overdue"), blanks);
        words->bar_cols = BAR_COLS;
    } else if (placed->lane == LANE_WAIT_EVENT && !words->label->internal) {
        words->is_echo = is_called_too(scene, words->label);
        if (!words->is_echo)
            say(&words->note, wide ? N_("listens for {what}") : "{what}", blanks);
    }
    if (waits && placed->number)
        buf_puts(&words->note, words->note.length ? " unref" : "unref");
}

static int cols_taken(const struct buf *text)
{
    return text->length ? text_cols(text->bytes) + 1 : 0;
}

static void choose_name(const struct scene *scene, int cols, struct wording *words)
{
    cols -= ENTRY_MARK_COLS + 1 + cols_taken(&words->tag);
    if (words->note_matters)
        cols -= MIN(cols_taken(&words->note) + words->bar_cols + (words->bar_cols > 0),
                    MAX(cols - SHORTEST_NAME, 0));
    /* Values are what tells two of a kind apart, so they have a share of the room. */
    const int value_cols = text_cols(buf_text(&words->values));
    cols -= CLAMP(MIN(value_cols, cols - SHORTEST_NAME), 0, MAX(cols / 2, 0));
    struct buf whole = { 0 };
    if (words->chain.count)
        chain_name(scene->trace, &words->chain, cols, &whole);
    else if (words->is_echo)
        say(&whole, N_("(still listening: {what})"),
            (struct blanks){ .what = trace_text(scene->trace, words->label->api) });
    else
        name_briefly(scene->trace, words->placed->label, cols, &whole);
    buf_truncate(&words->name, 0);
    text_add_clipped(&words->name, buf_text(&whole), cols);
    buf_free(&whole);
}

/* Values and chains tell more than a long bar does, or the line of the timer at a chain's end. */
static void make_room(const struct scene *scene, int cols, struct wording *words)
{
    struct buf whole = { 0 };
    if (words->chain.count)
        chain_name(scene->trace, &words->chain, cols * 2, &whole);
    const int name_cols =
        words->chain.count ? cols_taken(&whole) : SHORTEST_NAME + cols_taken(&words->values);
    const bool is_tight = name_cols + cols_taken(&words->tag) + cols_taken(&words->note) +
                              words->bar_cols + ENTRY_MARK_COLS + 1 >
                          cols;
    if (is_tight && words->bar_cols && words->chain.count) {
        buf_truncate(&words->tag, 0);
        words->bar_cols = BAR_COLS;
    } else if (is_tight && words->values.length) {
        words->bar_cols = 0;
    }
    buf_free(&whole);
}

static struct wording word(const struct scene *scene, const struct entry_row *row)
{
    struct wording words = { .placed = &scene->trace->events.items[row->placed] };
    words.label = trace_label(scene->trace, words.placed->label);
    const char *file = name_of_file(scene->trace, words.label->source);
    if (file)
        text_add_clipped(&words.tag, file, MIN(FILE_TAG_COLS, row->area.cols / 4));
    if (words.label->line)
        buf_printf(&words.tag, ":%u", words.label->line);
    describe_place(scene, row->area.cols >= WIDE_COLS, &words);
    if (words.bar_cols && row->area.cols >= WIDE_COLS)
        words.bar_cols = WIDE_BAR_COLS;
    words.chain = waiting_chain(scene->trace, row->placed, scene->moment);
    if (!words.chain.count && !words.is_echo)
        name_values(scene->trace, words.placed->label, scene->moment, &words.values);
    if (!words.chain.count && !words.values.length)
        name_purpose(scene->trace, words.placed, scene->moment, &words.values);
    make_room(scene, row->area.cols, &words);
    choose_name(scene, row->area.cols, &words);
    return words;
}

static bool read_alike(const struct wording *a, const struct wording *b)
{
    return str_equal(buf_text(&a->tag), buf_text(&b->tag)) &&
           str_equal(buf_text(&a->values), buf_text(&b->values)) &&
           ((a->label == b->label && !a->chain.count) ||
            str_equal(buf_text(&a->name), buf_text(&b->name)));
}

/* An entry keeps its number as it moves, so that the eye can follow it. */
static void add_ordinal(const struct scene *scene, int cols, struct wording *words)
{
    char *position = buf_take(&words->tag);
    buf_printf(&words->tag, "#%u%s%s", scene->trace->ordinals.items[words->placed->entry],
               *position ? " " : "", position);
    free(position);
    if (!words->chain.count)
        make_room(scene, cols, words);
    choose_name(scene, cols, words);
}

/* A listener that a frame or a running task calls never stands in a queue. */
static bool runs_next(const struct scene *scene, const struct event *placed)
{
    const struct trace *trace = scene->trace;
    const struct event *next = scene_next(scene);
    if (!next || placed->lane != LANE_WAIT_EVENT)
        return next && next->entry == placed->entry;
    const uint32_t queued =
        trace_callback(trace, trace->steps.items[scene->step].callback + 1)->placed;
    const bool task_has_begun = !queued || world_stay(trace, queued)->left <= scene->moment;
    return next->label == placed->label && task_has_begun;
}

/* A move from one kind of waiting to another is no arrival. */
static bool is_new_here(const struct scene *scene, uint32_t placed)
{
    const struct event *events = scene->trace->events.items;
    const uint32_t previous = world_stay(scene->trace, placed)->previous;
    const struct stay *before = previous ? world_stay(scene->trace, previous) : NULL;
    const bool was_here = before && before->left == placed && before->entered <= scene->news &&
                          group_of(events[before->entered].lane) == group_of(events[placed].lane);
    return placed > scene->news && !was_here;
}

static void draw_bar(const struct scene *scene, const struct wording *words, cell_style style,
                     struct pen pen)
{
    const struct event *placed = words->placed;
    const double whole = (double)MAX(placed->value - placed->time, 1);
    const double part = MIN((double)(scene->time - placed->time) / whole, 1);
    pen.x = pen.right - words->bar_cols;
    pen_fill(&pen, style, "▰", pen.x + (int)(part * words->bar_cols));
    pen_fill(&pen, ROLE_FAINT, "▱", pen.right);
}

/* A variable's name would be taken for what is printed. */
static bool is_literal(const char *code)
{
    return *code && strchr("'\"`0123456789", *code) && !strstr(code, "${");
}

/* The right of the row, as far as the name has left room. */
static void draw_remarks(const struct scene *scene, const struct wording *words, cell_style style,
                         struct pen pen)
{
    const char *hint = trace_text(scene->trace, words->label->hint);
    pen.x++;
    if (words->note_matters || cols_taken(&words->note) - 1 <= pen_room(&pen))
        pen_right(&pen, ROLE_FAINT, buf_text(&words->note));
    if (words->bar_cols && words->bar_cols <= pen_room(&pen))
        draw_bar(scene, words, style, pen);
    else if (!words->note.length && !words->is_echo && !scene->view->hides_next &&
             !words->label->code && is_literal(hint) &&
             pen_room(&pen) >= MIN(SHORTEST_HINT, text_cols(hint)))
        pen_right(&pen, ROLE_STRING, hint);
}

/* Where the word has no room, the name is lit in its place. */
static void mark_as_next(const struct wording *words, cell_style colour, int left, struct pen *pen)
{
    const int remark_cols =
        words->note_matters ? cols_taken(&words->note) + words->bar_cols + 1 : 0;
    if (text_cols(_(" next ")) + remark_cols < pen_room(pen)) {
        pen->x++;
        pen_text(pen, colour | STYLE_REVERSE, _(" next "));
    } else {
        grid_restyle(pen->grid, (struct rect){ left, pen->y, MIN(pen->x, pen->right) - left, 1 },
                     colour | STYLE_REVERSE);
    }
}

static void draw_values(const struct wording *words, struct pen *pen)
{
    const int remark_cols = words->note_matters
                                ? cols_taken(&words->note) + words->bar_cols + (words->bar_cols > 0)
                                : 0;
    const int room = pen_room(pen) - remark_cols;
    struct buf values = { 0 };
    if (room >= MIN(SHORTEST_HINT, text_cols(buf_text(&words->values))))
        text_add_clipped(&values, buf_text(&words->values), room);
    pen_text(pen, ROLE_EVENT | STYLE_BOLD, buf_text(&values));
    buf_free(&values);
}

/* The calls in a chain have no rows of their own, so each sets out from this one when it is woken.
 */
static void add_spots(const struct scene *scene, const struct wording *words, struct grid *grid,
                      struct spot spot)
{
    const uint32_t own = spot.id;
    grid_add_spot(grid, spot);
    spot.kind = SPOT_FOLDED;
    for (size_t i = 0; i < words->chain.count; i++) {
        const struct event *placed =
            state_waiting_at(scene->trace, words->chain.holders[i], scene->moment);
        spot.id = placed ? placed->entry : own;
        if (spot.id != own)
            grid_add_spot(grid, spot);
    }
}

static void draw_entry(const struct scene *scene, enum pane pane, struct grid *grid,
                       const struct entry_row *row, const struct wording *words)
{
    const bool is_new = is_new_here(scene, row->placed);
    const bool is_next = runs_next(scene, words->placed);
    const cell_style colour =
        words->is_echo ? ROLE_FAINT : style_for_label(scene->trace, words->placed->label);
    const cell_style style = colour | (is_new || is_next ? STYLE_BOLD : 0);
    struct pen pen = pen_in(grid, row->area, 0);
    pen.right--;
    pen_text(&pen, style, is_next && !scene->running ? "▶ " : is_new ? "+ " : "  ");
    pen_right(&pen, ROLE_FAINT, buf_text(&words->tag));
    const int left = pen.x;
    pen_text(&pen, style, buf_text(&words->name));
    draw_values(words, &pen);
    add_spots(scene, words, grid,
              (struct spot){ .kind = SPOT_ENTRY,
                             .pane = pane,
                             .item = row->item,
                             .id = words->placed->entry,
                             .area = row->area,
                             .words = { left, pen.y, MIN(pen.x, pen.right) - left, 1 } });
    if (is_next)
        mark_as_next(words, colour, left, &pen);
    draw_remarks(scene, words, colour, pen);
}

void entries_draw(const struct scene *scene, enum pane pane, struct grid *grid,
                  const struct entry_rows *rows)
{
    struct wording words[LISTING_ROOM];
    bool alike[LISTING_ROOM];
    for (size_t i = 0; i < rows->count; i++) {
        words[i] = word(scene, &rows->items[i]);
        alike[i] = false;
        for (size_t other = 0; other < i; other++) {
            if (read_alike(&words[i], &words[other]))
                alike[i] = alike[other] = true;
        }
    }
    for (size_t i = 0; i < rows->count; i++) {
        if (alike[i])
            add_ordinal(scene, rows->items[i].area.cols, &words[i]);
        draw_entry(scene, pane, grid, &rows->items[i], &words[i]);
        buf_free(&words[i].name);
        buf_free(&words[i].values);
        buf_free(&words[i].note);
        buf_free(&words[i].tag);
    }
}
