/* The source, following the line that runs. */
#include "base/text.h"
#include "explain/words.h"
#include "source/highlight.h"
#include "view/panes.h"

enum {
    TAB_COLS = 2,
    MARKER_COLS = 3, /* one before the line's number, and two after it */
    MARKED_ENTRIES = 32
};

struct position source_position(const struct scene *scene)
{
    const struct trace *trace = scene->trace;
    const struct step *step = &trace->steps.items[scene->step];
    const struct frame *frame = trace_frame(trace, step->frame);
    const struct label *label =
        trace_label(trace, step->callback ? trace_callback_event(trace, step->callback)->label : 0);
    return frame->line ? (struct position){ frame->source, frame->line }
                       : (struct position){ label->source, label->line };
}

static struct file *file_of(const struct scene *scene)
{
    return playback_file(scene->playback, source_position(scene).source);
}

uint32_t source_line_of_item(const struct scene *scene, size_t item)
{
    return (uint32_t)item + 1 +
           (source_position(scene).source > 1 ? 0 : scene->playback->program->lesson.header_lines);
}

static size_t count_lines(const struct scene *scene, enum pane pane)
{
    (void)pane;
    return file_of(scene)->line_starts.count + 1 - source_line_of_item(scene, 0);
}

static void draw_title(const struct scene *scene, enum pane pane, struct pen *pen)
{
    (void)pane;
    pen_text(pen, STYLE_BOLD, _("Source"));
    if (source_position(scene).source > 1)
        pen_printf(pen, ROLE_PLAIN, " · %s", file_of(scene)->name);
}

static size_t follow(const struct scene *scene)
{
    const uint32_t first = source_line_of_item(scene, 0);
    return MAX(source_position(scene).line, first) - first;
}

static cell_style style_for_token(enum token token)
{
    static const cell_style styles[TOKEN_WORK] = {
        [TOKEN_KEYWORD] = STYLE_BOLD,
        [TOKEN_STRING] = ROLE_STRING,
        [TOKEN_LITERAL] = ROLE_LITERAL,
        [TOKEN_COMMENT] = ROLE_FAINT,
    };
    return token < TOKEN_WORK ? styles[token]
                              : theme_role_for((enum work)(token - TOKEN_WORK)) | STYLE_BOLD;
}

void source_draw_line(struct pen *pen, const struct program *program, struct file *file,
                      uint32_t line)
{
    const unsigned char *tokens = highlight_of(file, program_is_page(program, file));
    const size_t end = program_code_end(program, file, line);
    for (size_t at = file_line_start(file, line); at < end && pen->x <= pen->right;) {
        const size_t bytes = (size_t)text_glyph(file->text + at).bytes;
        const cell_style style = style_for_token(tokens[at]);
        pen_bytes(pen, style, file->text + at, bytes);
        if (file->text[at] == '\t')
            pen_fill(pen, style, " ", pen->x + TAB_COLS - 1);
        at += bytes;
    }
}

/* After an await, the rest of the function is the callback, and gets a bar down its side. */
static void mark_rest_of_function(const struct scene *scene, const struct label *label,
                                  struct grid *grid, struct rect gutter, size_t first)
{
    const int last = (int)file_line_of(file_of(scene), label->end - 1) - 1 - (int)first;
    gutter.x++;
    for (int row = MAX((int)label->line - 1 - (int)first, 0); row <= MIN(last, gutter.rows);
         row++) {
        struct pen pen = pen_in(grid, gutter, row);
        pen_text(&pen, ROLE_MICROTASK, "┃");
    }
}

/* The lines of callbacks that are queued get a dot in the colour of their kind. */
static void mark_queued(const struct scene *scene, struct grid *grid, struct rect gutter,
                        size_t first)
{
    const uint32_t source = MAX(source_position(scene).source, 1);
    for (enum group group = GROUP_WAITING + 1; group-- > 0;) {
        struct listing listing;
        world_glance(scene->trace, group, scene->moment, MARKED_ENTRIES, &listing);
        for (size_t i = 0; i < listing.count; i++) {
            const uint32_t id = scene->trace->events.items[listing.placed[i]].label;
            const struct label *label = trace_label(scene->trace, id);
            struct pen pen = pen_in(grid, gutter, (int)label->line - 1 - (int)first);
            if (label->source != source || label->internal)
                continue;
            pen_text(&pen, style_for_label(scene->trace, id), group == GROUP_WAITING ? "○" : "●");
            if (label->work == WORK_AWAIT || label->work == WORK_AWAIT_THROW)
                mark_rest_of_function(scene, label, grid, gutter, first);
        }
    }
}

static int gutter_cols(const struct scene *scene)
{
    return MAX(2, snprintf(NULL, 0, "%zu", file_of(scene)->line_starts.count)) + MARKER_COLS;
}

static void draw(const struct scene *scene, enum pane pane, struct grid *grid, struct rect area,
                 size_t first)
{
    struct file *file = file_of(scene);
    (void)pane;
    const size_t lines = file->line_starts.count;
    first = source_line_of_item(scene, first) - 1;
    const int digits = gutter_cols(scene) - MARKER_COLS;
    const uint32_t current = scene->label || scene->event->frame ? source_position(scene).line : 0;
    const uint32_t source = MAX(source_position(scene).source, 1);
    const cell_style active = style_for_label(scene->trace, scene->label) | STYLE_BOLD;
    for (int row = 0; row < area.rows && first + (size_t)row < lines; row++) {
        const uint32_t line = (uint32_t)first + (uint32_t)row + 1;
        struct pen pen = pen_in(grid, area, row);
        const bool breaks = view_breakpoint(scene->view, (struct position){ source, line });
        pen_text(&pen, breaks ? ROLE_ERROR : active, line == current ? "▶" : breaks ? "■" : " ");
        pen_printf(&pen, line == current ? active | STYLE_REVERSE : ROLE_FAINT, "%*u", digits,
                   line);
        pen.x += 2;
        source_draw_line(&pen, scene->playback->program, file, line);
    }
    mark_queued(scene, grid, (struct rect){ area.x + 1 + digits, area.y, 1, area.rows }, first);
}

const struct pane_type source_pane = {
    .items = count_lines,
    .title = draw_title,
    .follow = follow,
    .draw = draw,
    .gutter_cols = gutter_cols,
};
