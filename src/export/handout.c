/* A Markdown handout: the source, a table of steps, and the explanations. Or a worksheet. */
#include "base/text.h"
#include "explain/names.h"
#include "explain/narrate.h"
#include "explain/words.h"
#include "export/prose.h"
#include "export/reel.h"
#include "trace/state.h"

#include <string.h>

#define BLANK "\\_\\_\\_\\_\\_\\_\\_\\_\\_\\_\\_\\_\\_\\_\\_\\_"

enum {
    LISTED_ITEMS = 8,
    RUNS_FOR_A_KEY = 40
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

/* Consumes the text, which has a line for each paragraph. */
static void add_paragraphs(struct buf *out, struct buf *text)
{
    for (const char *rest = buf_text(text); *rest; rest += strspn(rest, "\n")) {
        struct buf paragraph = { 0 };
        buf_add(&paragraph, rest, strcspn(rest, "\n"));
        rest += paragraph.length;
        add_text(out, &paragraph);
        buf_puts(out, "\n\n");
    }
    buf_free(text);
}

/* Consumes the lines, which must be safe to draw. */
static void add_fenced(struct buf *out, const char *language, struct buf *lines)
{
    int fence = 3;
    for (const char *at = buf_text(lines); (at = strchr(at, '`')); at += strspn(at, "`"))
        fence = MAX(fence, (int)strspn(at, "`") + 1);
    buf_repeat(out, "`", fence);
    buf_printf(out, "%s\n%s", language, buf_text(lines));
    buf_repeat(out, "`", fence);
    buf_puts(out, "\n\n");
    buf_free(lines);
}

static void add_lines(struct buf *out, const char *text)
{
    struct buf lines = { 0 };
    for (size_t bytes; *text; text += bytes + (text[bytes] == '\n')) {
        bytes = strcspn(text, "\n");
        text_add_safe(&lines, text, bytes);
        buf_putc(&lines, '\n');
    }
    add_fenced(out, "text", &lines);
}

static void add_source(const struct program *program, bool hides_comments, struct buf *out)
{
    struct buf source = { 0 };
    prose_source(program, hides_comments, &source);
    add_fenced(out, program->format == FORMAT_PAGE ? "html" : "js", &source);
}

static void add_field(const struct program *program, enum lesson_field field, struct buf *out)
{
    struct buf text = { 0 };
    prose_field(program, field, &text);
    add_paragraphs(out, &text);
}

/* In a course, a lesson's headings go under the course's title and the chapter's. */
static void begin_heading(const struct recording *recording, int level, struct buf *out)
{
    buf_repeat(out, "#", level + (recording->course ? 2 : 0));
    buf_putc(out, ' ');
}

static void add_heading(const struct recording *recording, const char *words, struct buf *out)
{
    begin_heading(recording, 2, out);
    buf_printf(out, "%s\n\n", words);
}

static void add_title(const struct program *program, const char *host,
                      const struct recording *recording, struct buf *out)
{
    begin_heading(recording, 1, out);
    if (recording->course)
        buf_printf(out, "%zu. ", recording->index + 1);
    add_string(out, prose_title(program));
    buf_printf(out, host ? " (%s)\n\n" : "\n\n", host);
}

static void add_opening(const struct program *program, const char *host,
                        struct recording *recording)
{
    struct buf *out = &recording->out;
    if (recording->course && *lesson_field(&program->lesson, LESSON_CHAPTER)) {
        buf_puts(out, "## ");
        add_field(program, LESSON_CHAPTER, out);
    }
    add_title(program, host, recording, out);
    add_field(program, LESSON_INTRO, out);
    if (recording->note && *recording->note)
        add_lines(out, recording->note);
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

static void add_blank_row(const struct scene *scene, struct buf *out)
{
    if (!scene->label)
        return;
    buf_printf(out, "| %zu |", scene->step);
    buf_repeat(out, " " BLANK " |", scene->in_browser ? 4 : 5);
    buf_putc(out, '\n');
}

static void add_explanation(const struct scene *scene, struct buf *out)
{
    struct buf explanation = { 0 };
    struct buf caption = { 0 };
    prose_step(scene, &explanation, &caption);
    buf_printf(out, "- **%zu.** ", scene->step);
    add_text(out, &explanation);
    if (caption.length) {
        buf_puts(out, " *");
        add_text(out, &caption);
        buf_putc(out, '*');
    }
    buf_putc(out, '\n');
    buf_free(&caption);
}

static void add_each(const struct player *player, const struct recording *recording,
                     void (*add)(const struct scene *, struct buf *), struct buf *out)
{
    const struct trace *trace = &player->playback.trace;
    for (size_t step = player->step; step < trace->steps.count; step++) {
        if (!recording->statements && !world_rests_at(trace, step))
            continue;
        const struct scene scene = prose_scene(player, recording, step);
        add(&scene, out);
    }
}

static void add_sight(struct player *player, const struct recording *recording, struct buf *out)
{
    struct grid frame = { 0 };
    struct buf lines = { 0 };
    player->view.hides_keys = true;
    player_go(player, reel_best_step(&player->playback, recording->sight));
    reel_draw(player, recording, &frame);
    reel_panes_text(&frame, &lines);
    buf_putc(out, '\n');
    begin_heading(recording, 2, out);
    say(out, N_("At step {n}"), (struct blanks){ .n = (int64_t)player->step });
    buf_puts(out, "\n\n");
    add_fenced(out, "text", &lines);
    grid_free(&frame);
}

static void add_run(struct player *player, const struct recording *recording, struct buf *out)
{
    const bool in_browser = player->playback.scenario.host == HOST_BROWSER;
    add_heading(recording, _("Steps"), out);
    buf_printf(out, "| %s | %s | %s | %s | %s%s | %s | %s | %s | %s |\n|", _("Step"), _("Time"),
               _("Callback"), _("Call stack"), in_browser ? "" : "nextTick | ", _("Microtasks"),
               _("Macrotasks"), _("Waiting"), _("Writes"), _("Console"));
    buf_repeat(out, "---|", in_browser ? 9 : 10);
    buf_putc(out, '\n');
    add_each(player, recording, add_row, out);
    buf_putc(out, '\n');
    add_heading(recording, _("Explanations"), out);
    add_each(player, recording, add_explanation, out);
    if (recording->sight != SIGHT_QUEUES)
        add_sight(player, recording, out);
    else if (recording->course)
        buf_putc(out, '\n');
}

bool record_handout(struct player *player, struct recording *recording)
{
    const struct program *program = player->playback.program;
    add_opening(program, host_name(player->playback.scenario.host), recording);
    add_field(program, LESSON_POINT, &recording->out);
    add_source(program, false, &recording->out);
    add_run(player, recording, &recording->out);
    return true;
}

static void add_inputs(const struct scenario *scenario, struct recording *recording)
{
    struct buf lines = { 0 };
    vec_each (const struct input, input, &scenario->inputs) {
        narrate_input(input, &lines);
        buf_putc(&lines, '\n');
    }
    if (lines.length)
        add_heading(recording, _("What the user does"), &recording->out);
    add_paragraphs(&recording->out, &lines);
}

/* The question has a blank where the key has a line. */
static void add_printing(const struct trace *trace, struct recording *recording)
{
    const uint32_t end = trace->steps.items[trace->steps.count - 1].event;
    const size_t count = world_line_count(trace, end);
    if (!count)
        return;
    add_heading(recording, _("What does it print, in order?"), &recording->out);
    add_heading(recording, _("Console"), &recording->appendix);
    for (size_t line = 0; line < count; line++) {
        struct buf text = { 0 };
        const char *ending = line + 1 < count ? "\n" : "\n\n";
        world_line(trace, line, end, &text);
        buf_printf(&recording->out, "%zu. " BLANK BLANK "%s", line + 1, ending);
        buf_printf(&recording->appendix, "%zu. ", line + 1);
        add_text(&recording->appendix, &text);
        buf_puts(&recording->appendix, ending);
    }
}

/* Without these, a teacher would mark a right answer wrong. */
static void add_other_orders(const struct playback *playback, struct buf *out)
{
    struct orders orders;
    orders_find(&orders, playback->program, &playback->scenario, RUNS_FOR_A_KEY);
    if (orders.found.count > 1)
        buf_printf(out, "%s\n\n",
                   _("Real runs can differ. These are right too, and there may be more:"));
    for (size_t i = 1; i < MIN(orders.found.count, LISTED_ITEMS); i++)
        add_lines(out, buf_text(&orders.found.items[i].output));
    orders_free(&orders);
}

bool record_worksheet(struct player *player, struct recording *recording)
{
    const struct program *program = player->playback.program;
    const char *host = host_name(player->playback.scenario.host);
    struct buf *out = &recording->out;
    const bool in_browser = player->playback.scenario.host == HOST_BROWSER;
    struct buf *key = &recording->appendix;
    if (!key->length)
        buf_printf(key, "<div style=\"break-before: page\"></div>\n\n# %s\n\n", _("Key"));
    if (recording->course)
        add_title(program, host, recording, key);
    add_field(program, LESSON_POINT, key);

    add_opening(program, host, recording);
    add_source(program, true, out);
    add_inputs(&player->playback.scenario, recording);
    add_printing(&player->playback.trace, recording);
    add_other_orders(&player->playback, key);
    add_heading(recording, _("What runs, and what is in the queues after it?"), out);
    buf_printf(out, "| %s | %s | %s%s | %s | %s |\n|---|---|---|---|---|%s\n", _("Step"),
               _("Callback"), in_browser ? "" : "nextTick | ", _("Microtasks"), _("Macrotasks"),
               _("Console"), in_browser ? "" : "---|");
    add_each(player, recording, add_blank_row, out);
    buf_putc(out, '\n');
    add_run(player, recording, key);
    return true;
}

static void begin(const char *title, struct recording *recording)
{
    if (!recording->course)
        return;
    buf_puts(&recording->out, "# ");
    add_string(&recording->out, title);
    buf_puts(&recording->out, "\n\n");
}

static void skip(const struct program *program, struct recording *recording)
{
    add_opening(program, NULL, recording);
    add_source(program, false, &recording->out);
}

const struct binding handout_binding = { begin, skip };
