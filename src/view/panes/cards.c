#include "view/panes/cards.h"

#include "explain/await_paths.h"
#include "view/layout/pane.h"
#include "view/panes/waiting_rows.h"

enum {
    SHORTEST_NAME = 12,
    LINE_TAG_COLS = 4,
    LETTER_COLS = 4,
    BAR_COLS = 5,
    ROOMY_NOTE_COLS = 14,
    JOBS_SEARCHED = 16,
};

/* What a card must say to be told from the others in view. */
enum distinction {
    BY_NAME,
    BY_LINE,
    BY_NUMBER
};

/* Owns its texts. */
struct wording {
    struct buf name; /* with its letter and its values */
    struct buf tag;
    struct buf note; /* what it waits for */
    bool is_next;
};

int cards_cols(const struct scene *scene)
{
    const struct extents *extents = &scene->layout->extents;
    return next_mark_cols() + 2 + extents->has_letters * LETTER_COLS + extents->name_cols +
           LINE_TAG_COLS;
}

void cards_add(struct cards *cards, struct card card)
{
    if (cards->count < COUNT_OF(cards->items) && card.area.cols > 0)
        cards->items[cards->count++] = card;
}

/* A listener that a frame or a running macrotask calls never stands in a queue. */
bool card_is_next(const struct scene *scene, uint32_t event_index)
{
    const struct trace *trace = scene->trace;
    const struct event *placed = &trace->events.items[event_index];
    const struct event *next = scene_next(scene);
    if (!next || placed->lane != LANE_WAIT_EVENT)
        return next && next->entry == placed->entry;
    const uint32_t queued =
        trace_callback(trace, trace->steps.items[scene->step].callback + 1)->placed;
    const bool task_has_begun = !queued || world_stay(trace, queued)->left <= scene->event_index;
    return next->label == placed->label && task_has_begun;
}

/* The card of an await path shows the variables of its innermost suspended call. */
uint32_t card_scope(const struct scene *scene, enum pane pane, size_t item)
{
    const struct trace *trace = scene->trace;
    const uint32_t placed = pane_types[pane]->placed(scene, pane, item);
    if (!placed)
        return 0;
    const struct await_path path = waiting_await_path(trace, placed, scene->event_index);
    const struct event *shown = NULL;
    for (size_t i = path.count; i > 0 && !shown; i--)
        shown = state_waiting_at(trace, path.containers[i - 1], scene->event_index);
    return trace_label(trace, (shown ? shown : &trace->events.items[placed])->label)->scope;
}

/* While a call of a listener is a microtask, Waiting omits its name, lest it show twice. */
static bool is_called_too(const struct scene *scene, const struct event *placed)
{
    const struct label *listener = trace_label(scene->trace, placed->label);
    struct listing jobs = { 0 };
    if (placed->lane == LANE_WAIT_EVENT && listener->end)
        world_list_quickly(scene->trace, GROUP_MICROTASKS, scene->event_index, JOBS_SEARCHED,
                           &jobs);
    for (size_t i = 0; i < jobs.count; i++) {
        const struct label *job =
            trace_label(scene->trace, scene->trace->events.items[jobs.placed[i]].label);
        if (job->source == listener->source && job->start == listener->start &&
            job->api == listener->api)
            return true;
    }
    return false;
}

/* What an entry waits for, or the priority that sets a macrotask apart from its like. */
static void add_note(const struct scene *scene, const struct event *placed, bool is_roomy,
                     struct buf *out)
{
    static const char *const places[LANE_COUNT] = {
        [LANE_USER_BLOCKING] = "user-blocking",    [LANE_RESUME] = N_("resumes"),
        [LANE_BACKGROUND] = "background",          [LANE_WAIT_WORKER] = N_("no thread"),
        [LANE_WAIT_THIS_FRAME] = N_("this frame"), [LANE_WAIT_FRAME] = N_("next frame"),
        [LANE_WAIT_IDLE] = N_("when idle"),        [LANE_WAIT_PROMISE] = N_("on a promise"),
        [LANE_WAIT_GENERATOR] = N_("held up"),
    };
    const struct label *label = trace_label(scene->trace, placed->label);
    const bool waits = !lane_is_queue(placed->lane);
    const struct blanks blanks = { .time = placed->value - scene->time,
                                   .what = trace_text(scene->trace, label->api) };
    if (places[placed->lane] && !(waits && blanks.time <= 0))
        buf_puts(out, _(places[placed->lane]));
    else if (waits && placed->value != NEVER)
        say_with(out, blanks.time > 0 ? N_("in {time}") : N_("overdue"), blanks);
    else if (world_is_server(scene->trace, label))
        buf_puts(out, _("listening"));
    else if (placed->lane == LANE_WAIT_EVENT && !label->internal)
        say_with(out, is_roomy ? N_("listens for {what}") : N_("listening"), blanks);
    if (waits && placed->number)
        buf_puts(out, out->length ? " unref" : "unref");
}

static bool has_countdown(const struct event *placed)
{
    return placed->lane == LANE_WAIT_TIMER || placed->lane == LANE_WAIT_POOL ||
           placed->lane == LANE_WAIT_IO;
}

/* Values tell two calls of one function apart, so they may have up to half of the room. */
static void add_name(const struct scene *scene, uint32_t event_index, int cols, struct buf *out)
{
    const struct event *placed = &scene->trace->events.items[event_index];
    const struct await_path path =
        waiting_await_path(scene->trace, event_index, scene->event_index);
    SCOPED struct buf whole = { 0 };
    SCOPED struct buf values = { 0 };
    scene_add_chain_letter(scene, placed->label, &whole);
    const int room = cols - text_cols(buf_text(&whole));
    if (is_called_too(scene, placed)) {
        buf_puts(&whole, _("(still listening)"));
    } else if (path.count) {
        await_path_name(scene->trace, &path, room, &whole);
    } else {
        if (!name_request(scene->trace, placed, &values))
            name_values(scene->trace, placed->label, scene->event_index, &values);
        if (!values.length)
            name_purpose(scene->trace, placed, scene->event_index, &values);
        const int value_cols = text_cols(buf_text(&values));
        const bool has_values = value_cols <= MIN(room - SHORTEST_NAME, room / 2) ||
                                room >= scene->layout->extents.name_cols;
        name_briefly(scene->trace, placed->label, room - (has_values ? value_cols : 0), &whole);
        if (text_cols(buf_text(&whole)) + MIN(value_cols, SHORTEST_NAME) <= cols)
            buf_puts(&whole, buf_text(&values));
    }
    text_add_shortened(out, buf_text(&whole), cols);
}

/* The name has the room first. The line comes if any is left, or if it is needed. */
static struct wording word(const struct scene *scene, const struct card *card, enum distinction by)
{
    const struct event *placed = &scene->trace->events.items[card->placed];
    const struct label *label = trace_label(scene->trace, placed->label);
    struct wording words = { .is_next = card_is_next(scene, card->placed) };
    int cols = card->area.cols - (words.is_next ? next_mark_cols() - 1 : 1);
    add_note(scene, placed, card->area.cols >= cards_cols(scene) + ROOMY_NOTE_COLS, &words.note);
    const int note_cols = words.note.length ? text_cols(words.note.bytes) + 1 : 0;
    if (placed->lane != LANE_WAIT_PROMISE && placed->lane != LANE_WAIT_EVENT)
        cols -= CLAMP(cols - SHORTEST_NAME, 0, note_cols);
    /* An entry keeps its number as it moves, so that the eye can follow it. */
    if (by == BY_NUMBER)
        buf_printf(&words.tag, " #%u", trace_entry(scene->trace, placed->entry)->ordinal);
    const size_t number_bytes = words.tag.length;
    name_add_position(scene->trace, label->source, label->line, &words.tag);
    const int tag_cols = text_cols(buf_text(&words.tag));
    if (card->followers) {
        buf_truncate(&words.tag, 0);
        say(&words.name, N_("Node's own ×{n}"), .n = (int64_t)card->followers + 1);
        return words;
    }
    add_name(scene, card->placed, cols - (by == BY_LINE ? tag_cols : (int)number_bytes),
             &words.name);
    const int kept_for_note = placed->lane == LANE_WAIT_EVENT && by == BY_NAME ? note_cols : 0;
    cols -= words.is_next && by == BY_NAME ? 2 : 0;
    if (text_cols(buf_text(&words.name)) + tag_cols > cols - kept_for_note)
        buf_truncate(&words.tag, number_bytes);
    return words;
}

static void wording_free(struct wording *words)
{
    buf_free(&words->name);
    buf_free(&words->tag);
    buf_free(&words->note);
}

static void draw_note(const struct scene *scene, const struct event *placed, const struct buf *note,
                      cell_style colour, struct pen pen)
{
    if (text_cols(buf_text(note)) > pen_room(&pen))
        return;
    pen_right(&pen, ROLE_FAINT, buf_text(note));
    if (!has_countdown(placed) || placed->value == NEVER || pen_room(&pen) < BAR_COLS)
        return;
    const double whole = (double)MAX(placed->value - placed->time, 1);
    const double part = MIN((double)(scene->time - placed->time) / whole, 1);
    pen.x = pen.right - BAR_COLS;
    pen_fill(&pen, colour, "▰", pen.x + (int)(part * BAR_COLS));
    pen_fill(&pen, ROLE_FAINT, "▱", pen.right);
}

/* The calls in an await path have no cards, so each one's motion starts from this card. */
static void add_regions(const struct scene *scene, uint32_t event_index, struct grid *grid,
                        struct hit_region region)
{
    const struct await_path path =
        waiting_await_path(scene->trace, event_index, scene->event_index);
    const uint32_t own = region.id = scene->trace->events.items[event_index].entry;
    grid_add_region(grid, region);
    region.kind = REGION_FOLDED;
    for (size_t i = 0; i < path.count; i++) {
        const struct event *placed =
            state_waiting_at(scene->trace, path.containers[i], scene->event_index);
        region.id = placed ? placed->entry : own;
        if (region.id != own)
            grid_add_region(grid, region);
    }
}

/* An entry that still waits is in no queue, so it gets no card's background. */
static void draw_card(const struct scene *scene, enum pane pane, struct grid *grid,
                      const struct card *card, const struct wording *words)
{
    const struct event *placed = &scene->trace->events.items[card->placed];
    const cell_style background = lane_is_queue(placed->lane) ? STYLE_RAISED : 0;
    const cell_style colour = scene_style_of(scene, placed->label);
    struct pen pen = pen_in(grid, card->area, 0);
    if (words->is_next)
        draw_next_mark(&pen, card->area.cols - 1 - text_cols(buf_text(&words->name)) -
                                 text_cols(buf_text(&words->tag)));
    pen_text(&pen, background, " ");
    const int left = pen.x;
    pen_text(&pen, colour | background | (words->is_next ? STYLE_BOLD : 0), buf_text(&words->name));
    const struct rect name = { left, pen.y, MAX(MIN(pen.x, pen.right) - left, 0), 1 };
    pen_text(&pen, ROLE_FAINT | background, buf_text(&words->tag));
    pen_fill(&pen, background, " ", pen.x + 1);
    add_regions(scene, card->placed, grid,
                (struct hit_region){ .kind = REGION_ENTRY,
                                     .pane = pane,
                                     .item = card->item,
                                     .area = card->area,
                                     .words = name });
    draw_note(scene, placed, &words->note, colour, pen);
}

static bool read_alike(const struct wording *a, const struct wording *b)
{
    return str_equal(buf_text(&a->name), buf_text(&b->name)) &&
           (!a->tag.length || !b->tag.length || str_equal(a->tag.bytes, b->tag.bytes));
}

static enum distinction distinction_for(const struct scene *scene, const struct cards *cards,
                                        const struct wording *words, size_t own)
{
    const struct event *events = scene->trace->events.items;
    const uint32_t line = trace_label(scene->trace, events[cards->items[own].placed].label)->line;
    enum distinction by = BY_NAME;
    for (size_t i = 0; i < cards->count && by != BY_NUMBER; i++) {
        if (i != own && read_alike(&words[i], &words[own]))
            by = trace_label(scene->trace, events[cards->items[i].placed].label)->line == line
                     ? BY_NUMBER
                     : BY_LINE;
    }
    return by;
}

void cards_draw(const struct scene *scene, enum pane pane, struct grid *grid,
                const struct cards *cards)
{
    struct wording plain[LISTING_ROOM];
    for (size_t i = 0; i < cards->count; i++)
        plain[i] = word(scene, &cards->items[i], BY_NAME);
    for (size_t i = 0; i < cards->count; i++) {
        const enum distinction by = distinction_for(scene, cards, plain, i);
        struct wording distinct =
            by == BY_NAME ? (struct wording){ 0 } : word(scene, &cards->items[i], by);
        draw_card(scene, pane, grid, &cards->items[i], by == BY_NAME ? &plain[i] : &distinct);
        wording_free(&distinct);
    }
    for (size_t i = 0; i < cards->count; i++)
        wording_free(&plain[i]);
}

void cards_draw_origin(const struct scene *scene, struct grid *grid, struct rect row)
{
    SCOPED struct buf name = { 0 };
    SCOPED struct buf words = { 0 };
    const int room = row.cols - 2 - (text_cols(_("{who} was here")) - text_cols("{who}"));
    name_briefly(scene->trace, scene->label, CLAMP(room, SHORTEST_NAME, FULL_NAME_COLS), &name);
    say(&words, N_("{who} was here"), .who = buf_text(&name));
    struct pen pen = pen_in(grid, row, 0);
    if (text_cols(words.bytes) + 2 <= row.cols)
        pen_printf(&pen, ROLE_FAINT, " %s ", words.bytes);
    else
        pen_printf(&pen, ROLE_FAINT, " %s ", _("(now running)"));
    row.cols = MIN(pen.x, pen.right) - row.x;
    grid_add_region(grid, (struct hit_region){ .kind = REGION_ORIGIN, .area = row });
}
