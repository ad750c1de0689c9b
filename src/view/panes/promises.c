/* The promises as chains, with how far each has got: `A · ready → then:6 = 1 → then:8 pending`. */
#include "view/layout/pane.h"

enum {
    MOST_ROWS_WANTED = 12,
    MOST_CHAIN_ROWS = 4,
    VALUE_COLS = 24,
};

struct promise {
    const struct event *made;
    const struct event *settled; /* or NULL */
    uint32_t next;               /* the link after it in its own chain, or 0 */
    bool has_then;
};

/* Promises are indexed by number. `firsts` has the first link of each chain, and lone promises. */
struct chains {
    struct promise promises[MOST_PROMISES + 1];
    size_t count;
    uint32_t firsts[MOST_PROMISES];
};

static void chains_at(const struct scene *scene, struct chains *chains)
{
    *chains = (struct chains){ 0 };
    struct promise *promises = chains->promises;
    const size_t seen = scene->step < PROMISE_STEPS
                            ? world_seen(scene->trace, EVENT_PROMISE, scene->event_index)
                            : 0;
    for (size_t i = 0; i < seen; i++) {
        const struct event *event = trace_nth(scene->trace, EVENT_PROMISE, i);
        *(event->value == PROMISE_PENDING ? &promises[event->number].made
                                          : &promises[event->number].settled) = event;
        promises[event->parent].has_then = true;
        if (event->chain && promises[event->parent].made->chain == event->chain)
            promises[event->parent].next = event->number;
    }
    for (uint32_t number = 1; number <= MOST_PROMISES && promises[number].made; number++) {
        const struct event *made = promises[number].made;
        if (made->chain ? promises[made->parent].next != number : !promises[number].has_then)
            chains->firsts[chains->count++] = number;
    }
}

static size_t count_chains(const struct scene *scene, enum pane pane UNUSED)
{
    struct chains chains;
    chains_at(scene, &chains);
    return chains.count;
}

static bool is_new(const struct scene *scene, const struct promise *promise)
{
    const struct event *last = promise->settled ? promise->settled : promise->made;
    return last > &scene->trace->events.items[scene->new_after] ||
           (last->rule == RULE_UNHANDLED && scene->event->kind == EVENT_FINISH);
}

static size_t first_changed(const struct scene *scene)
{
    struct chains chains;
    chains_at(scene, &chains);
    for (size_t i = 0; i < chains.count; i++) {
        for (uint32_t number = chains.firsts[i]; number; number = chains.promises[number].next) {
            if (is_new(scene, &chains.promises[number]))
                return i;
        }
    }
    return MAX(chains.count, 1) - 1;
}

static size_t top(const struct scene *scene, int rows UNUSED)
{
    return pane_first_ending_at(scene, PANE_PROMISES, first_changed(scene));
}

static struct share rows_wanted(const struct scene *scene, int cols)
{
    const int rows = scene->layout->extents.peaks[PANE_PROMISES] * (cols < STANDARD_COLS ? 2 : 1);
    return (struct share){
        .least = MIN(rows, 3), .want = MIN(rows, MOST_ROWS_WANTED), .most = rows + 2, .weight = 6
    };
}

static void word_heading(const struct scene *scene, struct heading *heading)
{
    struct chains chains;
    chains_at(scene, &chains);
    if (scene->step >= PROMISE_STEPS)
        buf_puts(&heading->remark, _("no longer followed"));
    else if (chains.promises[MOST_PROMISES].made)
        buf_puts(&heading->remark, _("only the first"));
}

/* A reaction's event follows straight on the one that shows it waiting. */
static void add_awaiter(const struct scene *scene, uint32_t promise, struct buf *out)
{
    const struct trace *trace = scene->trace;
    for (size_t i = 0; i < world_seen(trace, EVENT_REACTION, scene->event_index); i++) {
        const struct event *reaction = trace_nth(trace, EVENT_REACTION, i);
        const struct event *placed = reaction;
        while (reaction->number == promise &&
               (placed->kind != EVENT_PLACE || placed->entry != reaction->entry))
            placed--;
        if (placed != reaction && work_is_await(trace_label(trace, placed->label)->work)) {
            buf_puts(out, _("awaited by "));
            name_suspended(trace, placed->label, VALUE_COLS, out);
            return;
        }
    }
}

/* Within a chain, only a value, an error or the first pending link is worth showing. */
static void add_link(const struct scene *scene, const struct promise *promise, bool tells_state,
                     struct buf *out)
{
    const struct trace *trace = scene->trace;
    const struct event *settled = promise->settled;
    const char *origin = trace_text(trace, promise->made->text);
    const char *value = settled ? trace_text(trace, settled->text) : "";
    const bool has_value =
        settled && (settled->value == PROMISE_REJECTED || !str_equal(value, "undefined"));
    if (promise->made->chain)
        buf_add(out, origin + 1, strcspn(origin + 1, "("));
    else
        text_add_shortened(out, origin, VALUE_COLS);
    if (trace_frame(trace, promise->made->frame)->line)
        buf_printf(out, ":%u", trace_frame(trace, promise->made->frame)->line);
    if (has_value) {
        buf_puts(out, settled->rule == RULE_UNHANDLED      ? _(" unhandled ")
                      : settled->value == PROMISE_REJECTED ? _(" rejected ")
                                                           : " = ");
        text_add_shortened(out, value, VALUE_COLS);
    } else if (tells_state) {
        buf_printf(out, " %s", settled ? _("fulfilled") : _("pending"));
    }
}

static void draw_piece(struct pen *pen, struct rect area, cell_style style, struct buf *text)
{
    const int row = pen->y - area.y;
    const int right = area.x + area.cols;
    if (text->length && pen->x > area.x + 2 && pen->x + text_cols(text->bytes) > right &&
        row + 1 < MIN(area.rows, MOST_CHAIN_ROWS)) {
        *pen = pen_in(pen->grid, area, row + 1);
        pen->x += 2;
    }
    const int end = pen->x + text_cols(buf_text(text));
    pen_text(pen, style, buf_text(text));
    pen->x = end + 1;
    buf_free(text);
}

/* Returns the rows that it took. A NULL grid only measures. */
static int draw_chain(const struct scene *scene, size_t item, struct grid *grid, struct rect area)
{
    struct chains chains;
    chains_at(scene, &chains);
    const uint32_t first = chains.firsts[item];
    const struct event *made = chains.promises[first].made;
    assert(made);
    const cell_style colour = made->chain && scene->layout->extents.has_letters
                                  ? theme_role_for_chain(made->chain)
                                  : ROLE_MICROTASK;
    struct pen pen = pen_in(grid, area, 0);
    struct buf text = { 0 };
    bool is_past_pending = false;
    pen.x++;
    if (made->chain && scene->layout->extents.has_letters) {
        name_promise_chain(made->chain, &text);
        buf_puts(&text, " · ");
    }
    for (uint32_t number = made->chain ? made->parent : first, next; number; number = next) {
        const struct promise *promise = &chains.promises[number];
        const bool is_rejected = promise->settled && promise->settled->value == PROMISE_REJECTED;
        next = number == made->parent ? first : promise->next;
        add_link(scene, promise, promise->settled ? !next : !is_past_pending, &text);
        is_past_pending = !promise->settled;
        draw_piece(&pen, area,
                   (is_past_pending ? ROLE_FAINT
                    : is_rejected   ? ROLE_ERROR
                                    : colour) |
                       (is_new(scene, promise) && promise->settled ? STYLE_BOLD : 0),
                   &text);
        if (next)
            buf_puts(&text, "→ ");
        else if (is_past_pending)
            add_awaiter(scene, number, &text);
    }
    draw_piece(&pen, area, ROLE_MICROTASK, &text);
    area.rows = pen.y - area.y + 1;
    if (grid)
        pane_mark_item(grid, PANE_PROMISES, item, area);
    return area.rows;
}

const struct pane_type promises_pane = {
    .name = "promises",
    .title = N_("Promises"),
    .flags = PANE_SELECTS,
    .rows = rows_wanted,
    .items = count_chains,
    .top = top,
    .current = first_changed,
    .heading = word_heading,
    .draw_item = draw_chain,
};
