/*
 * A run, or a course, as one HTML file. Its picture holds the screen's own frames (svg_frames.h),
 * and assets/page/player.js only shows and hides their layers.
 */
#include "base/assets.h"
#include "explain/words.h"
#include "export/capture.h"
#include "export/prose.h"
#include "export/svg.h"
#include "export/svg_frames.h"

/* `name` is the tag's, and may have attributes after it. An empty text makes no element. */
static void add_element(struct buf *out, const char *name, const char *text)
{
    if (!*text)
        return;
    buf_printf(out, "<%s>", name);
    markup_add_text(out, text);
    buf_printf(out, "</%.*s>", (int)strcspn(name, " "), name);
}

static void add_field(const struct program *program, enum lesson_field field, const char *name,
                      struct buf *out)
{
    struct buf text = { 0 };
    prose_field(program, field, &text);
    add_element(out, name, buf_text(&text));
    buf_free(&text);
}

/* What a link calls an item: its name, or its number if the name is not plain or not its own. */
static void add_id(const struct course *course, size_t index, struct buf *out)
{
    const char *name = course->items.items[index].name;
    bool is_usable = pattern_find("^[A-Za-z][A-Za-z0-9_.-]*$", name, NULL);
    for (size_t i = 0; i < index && is_usable; i++)
        is_usable = !str_equal(course->items.items[i].name, name);
    if (is_usable)
        buf_puts(out, name);
    else
        buf_printf(out, "%zu", index + 1);
}

/* `label` goes before the item's title. */
static void add_link(const struct course *course, size_t index, const char *label, struct buf *out)
{
    buf_puts(out, "<a href=\"#lesson=");
    add_id(course, index, out);
    buf_printf(out, "\">%s", label);
    markup_add_text(out, _(course_title(&course->items.items[index])));
    buf_puts(out, "</a>");
}

static void add_contents(const char *title, const struct course *course, struct buf *out)
{
    buf_puts(out, "<nav id=\"contents\">");
    add_element(out, "h1", title);
    for (size_t i = 0; i < course->items.count; i++) {
        const struct program *program = &course->items.items[i].program;
        if (!i || *lesson_field(&program->lesson, LESSON_CHAPTER)) {
            buf_puts(out, i ? "</ol>\n" : "\n");
            add_field(program, LESSON_CHAPTER, "h2", out);
            buf_printf(out, "<ol start=\"%zu\">\n", i + 1);
        }
        buf_puts(out, "<li>");
        add_link(course, i, "", out);
        if (program->tidying.line)
            buf_printf(out, " <small>%s</small>", _("cannot run"));
        buf_puts(out, "</li>\n");
    }
    buf_puts(out, "</ol></nav>\n");
}

static void begin(const char *title, struct recording *recording)
{
    struct buf *out = &recording->out;
    buf_printf(out, "<!doctype html>\n<html lang=\"%s\">\n", _("en"));
    buf_puts(out, "<meta charset=\"utf-8\">\n" RECORDED_PAGE_MARK "\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                  "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                  "img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
                  "<link rel=\"icon\" href=\"data:,\">\n");
    add_element(out, "title", title);
    buf_printf(out, "\n<style>\n%s</style>\n<main>\n", asset_find("page/player.css")->bytes);
    if (recording->course)
        add_contents(title, recording->course, out);
    buf_printf(&recording->appendix, "</main>\n<script>\n%s</script>\n</html>\n",
               asset_find("page/player.js")->bytes);
}

static void begin_section(const struct program *program, struct recording *recording)
{
    struct buf *out = &recording->out;
    buf_puts(out, "<section");
    if (recording->course) {
        buf_puts(out, " data-lesson=\"");
        add_id(recording->course, recording->index, out);
        buf_printf(out, "\"><a href=\"#contents\">%s</a", _("Contents"));
    }
    buf_puts(out, ">\n");
    add_element(out, "h1 tabindex=\"-1\"", prose_title(program));
    add_field(program, LESSON_INTRO, "p class=\"intro\"", out);
    add_element(out, "p class=\"note\"", recording->note ? buf_text(recording->note) : "");
    buf_putc(out, '\n');
}

static void add_source(const struct program *program, struct buf *out)
{
    struct buf source = { 0 };
    prose_source(program, false, &source);
    add_element(out, "h2", _("The program"));
    add_element(out, "pre tabindex=\"0\"", buf_text(&source));
    buf_putc(out, '\n');
    buf_free(&source);
}

static void add_next_link(struct recording *recording)
{
    const struct course *course = recording->course;
    if (!course || recording->index + 1 == course->items.count)
        return;
    buf_puts(&recording->out, "<p class=\"onward\">");
    add_link(course, recording->index + 1, _("Next lesson: "), &recording->out);
    buf_puts(&recording->out, "</p>\n");
}

static void skip(const struct program *program, struct recording *recording)
{
    begin_section(program, recording);
    add_source(program, &recording->out);
    add_next_link(recording);
    buf_puts(&recording->out, "</section>\n");
}

struct page_builder {
    const struct recording *recording;
    struct svg_frames frames;
    struct buf rests; /* an item for each, with its words */
};

static void add_printed(const struct scene *scene, struct buf *out)
{
    struct buf lines = { 0 };
    const size_t end = world_line_count(scene->trace, scene->event_index);
    for (size_t line = world_line_count(scene->trace, scene->new_after); line < end; line++) {
        world_line(scene->trace, line, scene->event_index, &lines);
        buf_puts(&lines, line + 1 < end ? "\n" : "");
    }
    add_element(out, "samp", buf_text(&lines));
    buf_free(&lines);
}

static void add_rest(struct page_builder *page, const struct player *player,
                     const struct grid *frame)
{
    const bool statements = page->recording->statements || player_steps_by_statement(player);
    const struct scene scene = prose_scene(player, statements, player->step);
    struct buf *out = &page->rests;
    struct buf explanation = { 0 };
    struct buf caption = { 0 };
    struct buf answer = { 0 };
    prose_step(&scene, &explanation, &caption);
    if (player->view.overlay == OVERLAY_WHY)
        capture_panes_text(player, frame, &answer);
    buf_printf(out, "<li value=\"%zu\" data-frame=\"%zu\">", player->step,
               page->frames.times.count - 1);
    add_element(out, "span", buf_text(&explanation));
    add_element(out, "em", buf_text(&caption));
    add_printed(&scene, out);
    add_element(out, "pre", buf_text(&answer));
    buf_puts(out, "</li>\n");
    buf_free(&explanation);
    buf_free(&caption);
    buf_free(&answer);
}

static void add_frame(void *context, const struct player *player, const struct grid *frame)
{
    struct page_builder *page = context;
    svg_frames_add(&page->frames, frame, player->now_ms);
    if (!transition_is_moving(&player->transition))
        add_rest(page, player, frame);
}

static void add_picture(const struct svg_frames *frames, struct recording *recording)
{
    struct buf *out = &recording->out;
    struct buf attributes = { 0 };
    buf_puts(&attributes, " aria-hidden=\"true\" data-lengths=\"");
    for (size_t i = 1; i < frames->times.count; i++)
        buf_printf(&attributes, i > 1 ? " %.0f" : "%.0f",
                   (double)(frames->times.items[i] - frames->times.items[i - 1]) /
                       recording->speed);
    buf_putc(&attributes, '"');
    svg_begin(recording->cols, recording->rows, attributes.bytes, out);
    vec_each (const struct layer, layer, &frames->layers) {
        buf_puts(out, layer_is_in(layer, 0) ? "<g class=\"on\"" : "<g");
        for (size_t i = 0; i < layer->toggles.count; i++)
            buf_printf(out, i ? " %u" : " data-turns=\"%u", layer->toggles.items[i]);
        buf_printf(out, "\">%s</g>\n", layer->svg.bytes);
    }
    svg_end(out);
    buf_free(&attributes);
}

static void add_controls(struct buf *out)
{
    buf_printf(out,
               "<div class=\"controls\"><button name=\"back\">← %s</button>"
               "<button name=\"next\">%s →</button>"
               "<button name=\"play\" data-other=\"%s\">%s</button>"
               "<input type=\"range\" value=\"0\" aria-label=\"%s\"></div>\n"
               "<div class=\"now\" aria-live=\"polite\"></div>\n",
               _("Back"), _("Next"), _("Pause"), _("Play"), _("Step"));
}

bool record_page(struct player *player, struct recording *recording)
{
    const struct program *program = player->playback.program;
    struct buf *out = &recording->out;
    struct page_builder page = { .recording = recording };
    player->view.hides_keys = true;
    capture_run(player, recording, svg_frames_pace, add_frame, &page);
    svg_frames_close(&page.frames, player->now_ms);

    begin_section(program, recording);
    add_picture(&page.frames, recording);
    add_controls(out);
    add_next_link(recording);
    add_field(program, LESSON_POINT, "p", out);
    add_source(program, out);
    add_element(out, "h2", _("Explanations"));
    buf_printf(out, "<ol class=\"rests\">\n%s</ol></section>\n", page.rests.bytes);
    buf_free(&page.rests);
    svg_frames_free(&page.frames);
    return true;
}

const struct document_format page_document = { begin, skip };
