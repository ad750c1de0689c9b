#include "view/screens/vote.h"

#include "explain/names.h"
#include "view/draw/widgets.h"

enum {
    WIDEST_CHOICE = 55,
    MARK_COLS = 11, /* for a choice's letter, a tick and its line */
};

/* Two callbacks that read alike are one choice. `lines` has the line of each so far. */
static void add_choice(struct vote *vote, uint32_t *lines, const struct trace *trace, uint32_t id)
{
    const struct label *label = trace_label(trace, id);
    SCOPED struct buf name = { 0 };
    name_briefly(trace, id, vote->name_cols, &name);
    name_add_position(trace, label->source, label->line, &name);
    for (size_t i = 0; i < vote->count; i++) {
        if (str_equal(vote->choices[i], buf_text(&name)))
            return;
    }
    size_t place = vote->count;
    for (; place && lines[place - 1] > label->line; place--) {
        vote->choices[place] = vote->choices[place - 1];
        lines[place] = lines[place - 1];
    }
    vote->answer += vote->count && place <= vote->answer;
    vote->choices[place] = buf_take(&name);
    lines[place] = label->line;
    vote->count++;
}

/* A handle never runs, and a paint is a part of the frame that waits. */
static bool is_other_callback(const struct trace *trace, uint32_t id, uint32_t answer)
{
    const enum work work = trace_label(trace, id)->work;
    return work != WORK_HANDLE && (work != WORK_RENDER || trace_label(trace, answer)->work != work);
}

struct vote vote_at(const struct scene *scene, int name_cols)
{
    const struct scene voted = scene_of_next(scene);
    const struct trace *trace = voted.trace;
    const struct event *next = scene_next_begin(&voted);
    struct vote vote = { .name_cols = name_cols };
    uint32_t lines[MOST_CHOICES];
    if (!next || !scene->run_step || !run_rests_at(scene->run, scene->run_step))
        return vote;
    add_choice(&vote, lines, trace, next->label);
    for (size_t depth = 0; depth < MOST_CHOICES; depth++) {
        for (enum group group = 0; group < GROUP_COUNT; group++) {
            struct listing listing;
            world_list(trace, group, voted.event_index, depth + 1, &listing);
            const uint32_t label =
                depth < listing.count ? trace->events.items[listing.placed[depth]].label : 0;
            if (label && vote.count < MOST_CHOICES && is_other_callback(trace, label, next->label))
                add_choice(&vote, lines, trace, label);
        }
    }
    if (vote.count == 1)
        vote.choices[vote.count++] = mem_strdup(_("something else"));
    return vote;
}

void vote_free(struct vote *vote)
{
    while (vote->count)
        free(vote->choices[--vote->count]);
}

int vote_rows(int cols)
{
    return cols < STANDARD_COLS ? MOST_CHOICES : MOST_CHOICES / 2;
}

/* Once the answer is shown, it keeps its place and its letter, and the others fade. */
bool vote_draw(const struct scene *scene, struct grid *grid, struct rect area)
{
    const int across = MOST_CHOICES / area.rows;
    const int cols = MIN(area.cols / across, WIDEST_CHOICE);
    const bool is_open = scene->view->hides_next;
    FREED_BY(vote_free) struct vote vote = vote_at(scene, cols - MARK_COLS);
    const int count = (int)vote.count;
    for (int i = 0; i < count; i++) {
        const struct rect column = { area.x + i % across * cols, area.y, cols - 1, area.rows };
        const bool is_out = !is_open && i != (int)vote.answer;
        struct pen pen = pen_in(grid, column, i / across);
        pen_printf(&pen, is_out ? ROLE_FAINT : STYLE_SELECTED | STYLE_BOLD, " %c ", 'A' + i);
        pen_text(&pen, STYLE_BOLD, is_open || is_out ? " " : " ✓ ");
        pen_text(&pen, is_out ? ROLE_FAINT : ROLE_PLAIN, vote.choices[i]);
    }
    return count > 0;
}
