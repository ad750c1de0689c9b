/* A Markdown handout: the source, a table of steps, and the explanations. */
#include "export/handout.h"

#include "explain/findings.h"
#include "explain/names.h"
#include "export/capture.h"
#include "export/md.h"
#include "export/prose.h"

enum {
    LISTED_ITEMS = 8
};

static void add_item(struct buf *out, struct buf *text, size_t index)
{
    buf_puts(out, index ? "<br>" : "");
    md_add_text(out, text);
}

static void end_cell(struct buf *out, size_t hidden)
{
    if (hidden)
        say(out, N_(" and {n} more"), .n = (int64_t)hidden);
    buf_puts(out, " | ");
}

static void add_stack(const struct scene *scene, struct buf *out)
{
    const struct step *step = &scene->trace->steps.items[scene->step];
    uint32_t id = !scene->label ? 0 : scene->running ? step->frame : step->deepest;
    for (size_t i = 0; id && i < LISTED_ITEMS; i++) {
        const struct frame *frame = trace_frame(scene->trace, id);
        struct buf text = { 0 };
        name_frame_in_list(scene->trace, frame, &text);
        add_item(out, &text, i);
        id = frame->parent;
    }
    end_cell(out, trace_depth(scene->trace, id));
}

static void add_writes(const struct scene *scene, struct buf *out)
{
    const struct trace *trace = scene->trace;
    const size_t end = world_seen(trace, EVENT_VARIABLE, scene->event_index);
    size_t count = 0;
    for (size_t i = world_seen(trace, EVENT_VARIABLE, scene->new_after); i < end; i++) {
        const struct event *write = trace_nth(trace, EVENT_VARIABLE, i);
        struct buf text = { 0 };
        if (!state_is_write(trace, write) || count++ >= LISTED_ITEMS)
            continue;
        name_write(trace, write, &text);
        add_item(out, &text, count - 1);
    }
    end_cell(out, count - MIN(count, LISTED_ITEMS));
}

void handout_add_thread(const struct scene *scene, struct buf *out)
{
    if (run_threads(scene->run) == 1)
        return;
    buf_puts(out, "*");
    thread_name(scene->trace->thread, out);
    buf_puts(out, "*<br>");
}

static void add_row(const struct scene *scene, struct buf *out)
{
    const struct trace *trace = scene->trace;
    struct buf text = { 0 };
    buf_printf(out, "| %zu | ", scene->run_step);
    say_time(out, scene->time);
    end_cell(out, 0);
    handout_add_thread(scene, out);
    if (scene->label)
        name_in_list(trace, scene->label, &text);
    md_add_text(out, &text);
    end_cell(out, 0);
    add_stack(scene, out);
    for (enum group group = 0; group < GROUP_COUNT; group++) {
        if (group == GROUP_TICKS && scene->in_browser)
            continue;
        struct listing listing;
        world_list(trace, group, scene->event_index, LISTED_ITEMS, &listing);
        for (size_t i = 0; i < listing.count; i++) {
            name_in_list(trace, trace->events.items[listing.placed[i]].label, &text);
            add_item(out, &text, i);
        }
        end_cell(out, listing.total - listing.count);
    }
    add_writes(scene, out);
    const size_t first = world_line_count(trace, scene->new_after);
    for (size_t line = first; line < world_line_count(trace, scene->event_index); line++) {
        world_line(trace, line, scene->event_index, &text);
        add_item(out, &text, line - first);
    }
    buf_puts(out, " |\n");
}

static void add_explanation(const struct scene *scene, struct buf *out)
{
    struct buf explanation = { 0 };
    SCOPED struct buf caption = { 0 };
    prose_step(scene, &explanation, &caption);
    buf_printf(out, "- **%zu.** ", scene->run_step);
    md_add_text(out, &explanation);
    if (caption.length) {
        buf_puts(out, " *");
        md_add_text(out, &caption);
        buf_putc(out, '*');
    }
    buf_putc(out, '\n');
}

void handout_add_each(const struct player *player, const struct recording *recording,
                      void (*add)(const struct scene *, struct buf *), struct buf *out)
{
    const struct playback *run = &player->playback;
    for (size_t step = player->step; step < run_step_count(run); step++) {
        if (!recording->statements && !run_rests_at(run, step))
            continue;
        struct scene scene = scene_of_run(run, step, &player->view, NULL);
        if (recording->statements && scene.step)
            scene.new_after = scene.trace->steps.items[scene.step - 1].event;
        else if (scene.running)
            scene.new_after = scene.event_index; /* the row of its end has all that it did */
        add(&scene, out);
    }
}

static void add_preset(struct player *player, const struct recording *recording, struct buf *out)
{
    FREED_BY(grid_free) struct grid frame = { 0 };
    SCOPED struct buf lines = { 0 };
    player->view.hides_keys = true;
    player_go(player, capture_best_step(&player->playback, recording->preset));
    capture_frame(player, recording, &frame);
    capture_panes_text(player, &frame, &lines);
    buf_putc(out, '\n');
    md_begin_heading(recording, 2, out);
    say(out, N_("At step {n}"), .n = (int64_t)player->step);
    buf_puts(out, "\n\n");
    md_add_fenced(out, "text", &lines);
}

static void add_findings_of(const struct playback *thread, struct buf *out)
{
    vec_each (const struct finding, finding, &thread->findings.all) {
        struct buf text = { 0 };
        if (finding->is_repeat)
            continue;
        finding_say_with_cure(thread, finding, &text);
        buf_printf(out, "- **%zu.** ", run_step_of(thread, finding->step));
        md_add_text(out, &text);
        buf_putc(out, '\n');
    }
}

static void add_findings(const struct playback *run, const struct recording *recording,
                         struct buf *out)
{
    SCOPED struct buf list = { 0 };
    for (uint32_t id = 0; id < run_threads(run); id++)
        add_findings_of(run_thread(run, id), &list);
    if (!list.length)
        return;
    buf_putc(out, '\n');
    md_add_heading(recording, _("Findings"), out);
    buf_puts(out, list.bytes);
}

void handout_add_run(struct player *player, const struct recording *recording, struct buf *out)
{
    const bool in_browser = player->playback.scenario.host == HOST_BROWSER;
    md_add_heading(recording, _("Steps"), out);
    buf_printf(out, "| %s | %s | %s | %s | %s%s | %s | %s | %s | %s |\n|", _("Step"), _("Time"),
               _("Callback"), _("Call stack"), in_browser ? "" : "nextTick | ", _("Microtasks"),
               _("Macrotasks"), _("Waiting"), _("Writes"), _("Console"));
    buf_repeat(out, "---|", in_browser ? 9 : 10);
    buf_putc(out, '\n');
    handout_add_each(player, recording, add_row, out);
    buf_putc(out, '\n');
    md_add_heading(recording, _("Explanations"), out);
    handout_add_each(player, recording, add_explanation, out);
    add_findings(&player->playback, recording, out);
    if (recording->preset != PRESET_QUEUES)
        add_preset(player, recording, out);
    else if (recording->course || *lesson_field(&player->playback.program->lesson, LESSON_AFTER))
        buf_putc(out, '\n');
}

static void run(struct player *player, struct recording *recording)
{
    const struct program *program = player->playback.program;
    md_add_opening(program, host_name(player->playback.scenario.host), recording);
    md_add_field(program, LESSON_POINT, &recording->out);
    md_add_source(program, false, &recording->out);
    handout_add_run(player, recording, &recording->out);
    md_add_slides(program, LESSON_AFTER, recording, &recording->out);
}

const struct exporter handout_exporter = { md_begin, .run = run, .skip = md_skip };
