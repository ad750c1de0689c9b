/* A Markdown handout: the source, a table of steps, and the explanations. */
#include "base/text.h"
#include "explain/captions.h"
#include "explain/names.h"
#include "explain/narrate.h"
#include "explain/words.h"
#include "export/recording.h"
#include "trace/state.h"

#include <string.h>

enum {
    SENTENCE_COLS = 200,
    LISTED_ITEMS = 8
};

/* Consumes the text. Nothing in it can act as Markdown or as HTML. */
static void add_text(struct buf *out, struct buf *text)
{
    struct buf safe = { 0 };
    text_add_safe(&safe, buf_text(text), text->length);
    for (const char *at = buf_text(&safe); *at; at++) {
        if (strchr("<>&", *at))
            buf_puts(out, *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;");
        else
            buf_printf(out, strchr("\\`*_[]|~$#!", *at) ? "\\%c" : "%c", *at);
    }
    buf_free(&safe);
    buf_free(text);
}

static void add_string(struct buf *out, const char *string)
{
    struct buf text = { 0 };
    buf_puts(&text, string);
    add_text(out, &text);
}

static void add_source(const struct program *program, struct buf *out)
{
    struct file *file = program_main(program);
    const bool is_page = program->format == FORMAT_PAGE;
    size_t fence = 3;
    for (const char *at = file->text; (at = strchr(at, '`')); at += strspn(at, "`"))
        fence = MAX(fence, strspn(at, "`") + 1);
    buf_repeat(out, "`", (int)fence);
    buf_puts(out, is_page ? "html\n" : "js\n");
    for (uint32_t line = program->lesson.header_lines + 1; line <= file->line_starts.count;
         line++) {
        const size_t start = file_line_start(file, line);
        buf_printf(out, "%3u  ", line - program->lesson.header_lines);
        text_add_safe(out, file->text + start, program_code_end(program, file, line) - start);
        buf_putc(out, '\n');
    }
    buf_repeat(out, "`", (int)fence);
    buf_puts(out, "\n\n");
}

static void add_item(struct buf *out, struct buf *text, size_t index)
{
    buf_puts(out, index ? "<br>" : "");
    add_text(out, text);
}

static void end_cell(struct buf *out, size_t hidden)
{
    if (hidden)
        say(out, N_(" and {n} more"), (struct blanks){ .n = (int64_t)hidden });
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
    const size_t end = world_seen(trace, EVENT_VARIABLE, scene->moment);
    size_t count = 0;
    for (size_t i = world_seen(trace, EVENT_VARIABLE, scene->news); i < end; i++) {
        const struct event *write = &trace->events.items[trace->by_kind[EVENT_VARIABLE].items[i]];
        struct buf text = { 0 };
        if (!state_is_write(trace, write) || count++ >= LISTED_ITEMS)
            continue;
        name_write(trace, write, &text);
        add_item(out, &text, count - 1);
    }
    end_cell(out, count - MIN(count, LISTED_ITEMS));
}

static void add_row(const struct scene *scene, struct buf *out)
{
    const struct trace *trace = scene->trace;
    struct buf text = { 0 };
    buf_printf(out, "| %zu | ", scene->step);
    say_time(out, scene->event->time);
    end_cell(out, 0);
    if (scene->label)
        name_in_list(trace, scene->label, &text);
    add_text(out, &text);
    end_cell(out, 0);
    add_stack(scene, out);
    for (enum group group = scene->in_browser ? GROUP_MICROTASKS : GROUP_TICKS; group < GROUP_COUNT;
         group++) {
        struct listing listing;
        world_list(trace, group, scene->moment, LISTED_ITEMS, &listing);
        for (size_t i = 0; i < listing.count; i++) {
            name_in_list(trace, trace->events.items[listing.placed[i]].label, &text);
            add_item(out, &text, i);
        }
        end_cell(out, listing.total - listing.count);
    }
    add_writes(scene, out);
    const size_t first = world_line_count(trace, scene->news);
    for (size_t line = first; line < world_line_count(trace, scene->moment); line++) {
        world_line(trace, line, scene->moment, &text);
        add_item(out, &text, line - first);
    }
    buf_puts(out, " |\n");
}

static void add_explanation(const struct scene *scene, struct buf *out)
{
    struct narration narration = narrate(scene->playback, scene->step, SENTENCE_COLS);
    struct buf caption = { 0 };
    buf_printf(out, "- **%zu.** ", scene->step);
    add_text(out, &narration.happened);
    drop_key_hints(&narration.aside);
    buf_puts(out, narration.aside.length ? " " : "");
    add_text(out, &narration.aside);
    drop_key_hints(&narration.next);
    buf_puts(out, narration.next.length ? " " : "");
    add_text(out, &narration.next);
    if (scene->label)
        caption_at(scene->playback, scene->step, &caption);
    drop_key_hints(&caption);
    if (caption.length) {
        buf_puts(out, " *");
        add_text(out, &caption);
        buf_putc(out, '*');
    }
    buf_putc(out, '\n');
    buf_free(&caption);
    narration_free(&narration);
}

static void add_each(const struct player *player, const struct recording *recording,
                     void (*add)(const struct scene *, struct buf *), struct buf *out)
{
    const struct trace *trace = &player->playback.trace;
    for (size_t step = player->step; step < trace->steps.count; step++) {
        struct scene scene = scene_at(&player->playback, step, &player->view, NULL);
        if (recording->statements && step)
            scene.news = trace->steps.items[step - 1].event;
        if (recording->statements || world_rests_at(trace, step))
            add(&scene, out);
    }
}

bool record_handout(struct player *player, const struct recording *recording, struct buf *out)
{
    const struct program *program = player->playback.program;
    const struct buf *fields = program->lesson.fields;
    const bool in_browser = player->playback.scenario.host == HOST_BROWSER;
    buf_puts(out, "# ");
    add_string(out, fields[LESSON_TITLE].length ? _(fields[LESSON_TITLE].bytes)
                                                : program_main(program)->name);
    buf_printf(out, " (%s)\n\n", host_name(player->playback.scenario.host));
    if (fields[LESSON_POINT].length) {
        struct buf point = { 0 };
        buf_puts(&point, _(fields[LESSON_POINT].bytes));
        drop_key_hints(&point);
        add_text(out, &point);
        buf_puts(out, "\n\n");
    }
    add_source(program, out);

    buf_printf(out, "## %s\n\n| %s | %s | %s | %s | %s%s | %s | %s | %s | %s |\n|", _("Steps"),
               _("Step"), _("Time"), _("Callback"), _("Call stack"),
               in_browser ? "" : "nextTick | ", _("Microtasks"), _("Macrotasks"), _("Waiting"),
               _("Writes"), _("Console"));
    buf_repeat(out, "---|", in_browser ? 9 : 10);
    buf_putc(out, '\n');
    add_each(player, recording, add_row, out);
    buf_printf(out, "\n## %s\n\n", _("Explanations"));
    add_each(player, recording, add_explanation, out);
    return true;
}
