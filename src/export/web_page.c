/*
 * A run, or a course, as one HTML file. It has a section for each run, and one for the slides on
 * each side of it. assets/page/player.js shows one section at a time, and one of its stops.
 */
#include "course/slides.h"
#include "explain/captions.h"
#include "export/capture.h"
#include "export/page_run.h"
#include "export/prose.h"
#include "export/svg.h"

static void add_field(const struct program *program, enum lesson_field field, const char *name,
                      struct buf *out)
{
    SCOPED struct buf text = { 0 };
    prose_field(program, field, &text);
    markup_add_element(out, name, buf_text(&text));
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

/* A link to an item, or to its first slide if it `opens` and has one. */
static void add_link(const struct course *course, size_t index, bool opens, const char *words,
                     struct buf *out)
{
    buf_puts(out, "<a href=\"#lesson=");
    add_id(course, index, out);
    buf_puts(out, opens && lesson_has_slides_before(&course->items.items[index].program.lesson)
                      ? "&amp;slide=1\">"
                      : "\">");
    markup_add_text(out, words);
    buf_puts(out, "</a>");
}

/* In Markdown, the slides belong to an example. Elsewhere they open a chapter. */
static void add_contents(const struct recording *recording, struct buf *out)
{
    const struct course *course = recording->course;
    buf_puts(out, "<nav>");
    markup_add_element(out, "h1 tabindex=\"-1\"", recording->title);
    buf_printf(out, "<p class=\"note\" role=\"alert\" hidden>%s <q></q></p>\n<p class=\"start\">",
               _("There is no such lesson here:"));
    add_link(course, 0, true, _("Start"), out);
    buf_puts(out, "</p>");
    for (size_t i = 0; i < course->items.count && course_has_code(course); i++) {
        const struct program *program = &course->items.items[i].program;
        const char *chapter = lesson_field(&program->lesson, LESSON_CHAPTER);
        buf_puts(out, i && *chapter ? "</ol>\n" : "");
        if (*chapter) {
            buf_puts(out, "<h2>");
            add_link(course, i, true, _(chapter), out);
            buf_puts(out, "</h2>");
        }
        if (!i || *chapter)
            buf_printf(out, "<ol start=\"%zu\">\n", i + 1);
        buf_puts(out, "<li>");
        add_link(course, i, program->example && !*chapter, _(course_title(&course->items.items[i])),
                 out);
        if (program->tidying.line)
            buf_printf(out, " <small>%s</small>", _("cannot run"));
        buf_puts(out, i + 1 < course->items.count ? "</li>\n" : "</li></ol>");
    }
    buf_puts(out, "</nav>\n");
}

static void add_colours(struct buf *out)
{
    const int ground = theme_rgb(theme_background(ROLE_PLAIN));
    const int ink = theme_rgb(theme_foreground(ROLE_PLAIN));
    buf_printf(out,
               ":root { color-scheme: %s; --ground: #%06x; --ink: #%06x; --link: #%06x; "
               "--alert: #%06x; }\n",
               ground < ink ? "dark" : "light", (unsigned)ground, (unsigned)ink,
               (unsigned)theme_rgb(theme_foreground(ROLE_TIMER)),
               (unsigned)theme_rgb(theme_foreground(ROLE_ERROR)));
}

/* The script comes first, so that a lesson works while the rest is still on its way. */
static bool begin(struct recording *recording)
{
    struct buf *out = &recording->out;
    buf_printf(out, "<!doctype html>\n<html lang=\"%s\">\n", _("en"));
    buf_puts(out, "<meta charset=\"utf-8\">\n" RECORDED_PAGE_MARK "\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                  "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                  "img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
                  "<link rel=\"icon\" href=\"data:,\">\n");
    markup_add_element(out, "title", recording->title);
    buf_puts(out, "\n<style>\n");
    add_colours(out);
    buf_printf(
        out,
        "%s</style>\n<script>\n%s</script>\n<p class=\"loading\" role=\"status\">%s</p>\n<main>\n",
        asset_find("page/player.css")->bytes, asset_find("page/player.js")->bytes, _("Loading…"));
    if (recording->course)
        add_contents(recording, out);
    buf_puts(&recording->appendix, "</main>\n");
    return true;
}

/* `unit` is what the address counts the section's stops in, as in #lesson=2&slide=3. */
static void begin_section(const char *title, const char *unit, struct recording *recording)
{
    const struct course *course = recording->course;
    struct buf *out = &recording->out;
    buf_printf(out, "<section data-unit=\"%s\"", unit);
    if (course) {
        buf_puts(out, " data-lesson=\"");
        add_id(course, recording->index, out);
        buf_putc(out, '"');
    }
    buf_puts(out, "><div class=\"screen\"><header>");
    if (course)
        markup_add_element(out, "a href=\"#contents\"", _("Contents"));
    markup_add_element(out, "h1 tabindex=\"-1\"", title);
    if (course && recording->index + 1 < course->items.count)
        add_link(course, recording->index + 1, true, _("Next lesson"), out);
    buf_puts(out, "</header>");
    if (course)
        buf_printf(out, "<progress aria-hidden=\"true\" value=\"%zu\" max=\"%zu\"></progress>",
                   recording->index + 1, course->items.count);
    buf_puts(out, "\n<div class=\"stage\">");
}

static void add_controls(struct buf *out)
{
    buf_printf(out,
               "</div>\n<div class=\"controls\"><button name=\"back\">← %s</button>"
               "<button name=\"play\" data-other=\"%s\">%s</button>"
               "<input type=\"range\" value=\"0\" aria-label=\"%s\">"
               "<button name=\"next\">%s →</button></div>\n"
               "<p class=\"hint\">%s</p><div class=\"now\" aria-live=\"polite\"></div></div>\n",
               _("Back"), _("Pause"), _("Play"), _("Step"), _("Next"),
               _("To go on, press Next or Space, or swipe left."));
}

/* Adds the blocks from one break to the next, and returns the block after them. */
static cmark_node *add_slide(cmark_node *block, double speed, struct buf *out)
{
    SCOPED struct buf html = { 0 };
    SCOPED struct buf words = { 0 };
    do {
        SCOPED char *rendered = cmark_render_html(block, CMARK_OPT_DEFAULT, NULL);
        buf_puts(&html, cmark_node_get_type(block) == CMARK_NODE_THEMATIC_BREAK ? "" : rendered);
        slides_add_words(block, &words);
        block = cmark_node_next(block);
    } while (block && !slides_break_before(block));
    if (html.length)
        buf_printf(out, "<article data-ms=\"%.0f\">%s</article>\n",
                   (double)capture_reading_ms(buf_text(&words)) / speed, html.bytes);
    return block;
}

static void add_slides(const struct program *program, enum lesson_field side,
                       struct recording *recording)
{
    SCOPED struct buf markdown = { 0 };
    SCOPED struct buf slides = { 0 };
    caption_slides(program, side, &markdown);
    cmark_node *document = slides_parse(buf_text(&markdown));
    for (cmark_node *block = cmark_node_first_child(document); block;)
        block = add_slide(block, recording->speed, &slides);
    if (slides.length) {
        begin_section(recording->title, side == LESSON_BEFORE ? "slide" : "after", recording);
        buf_puts(&recording->out, slides.bytes);
        add_controls(&recording->out);
        buf_puts(&recording->out, "</section>\n");
    }
    cmark_node_free(document);
}

static void add_source(const struct program *program, struct buf *out)
{
    SCOPED struct buf source = { 0 };
    prose_source(program, false, &source);
    markup_add_element(out, "pre tabindex=\"0\"", buf_text(&source));
}

static void add_note(const struct recording *recording, struct buf *out)
{
    markup_add_element(out, "pre class=\"note\"", recording->note ? buf_text(recording->note) : "");
}

static void skip(const struct program *program, struct recording *recording)
{
    struct buf *out = &recording->out;
    begin_section(prose_title(program), "step", recording);
    buf_printf(out, "<article data-ms=\"%.0f\">",
               (double)capture_reading_ms(buf_text(recording->note)) / recording->speed);
    add_note(recording, out);
    add_source(program, out);
    buf_puts(out, "</article>");
    add_controls(out);
    buf_puts(out, "</section>\n");
}

/* The source is folded away, as its comments may hold the answer. */
static void run(struct player *player, struct recording *recording)
{
    const struct program *program = player->playback.program;
    struct buf *out = &recording->out;
    SCOPED struct buf stops = { 0 };
    begin_section(prose_title(program), "step", recording);
    page_run_add(player, recording, &stops);
    add_controls(out);
    add_note(recording, out);
    if (!recording->has_slides)
        add_field(program, LESSON_INTRO, "p", out);
    add_field(program, LESSON_POINT, "p", out);
    markup_add_element(out, "h2", _("Explanations"));
    buf_printf(out, "<ol class=\"stops\">\n%s</ol><details>", buf_text(&stops));
    markup_add_element(out, "summary", _("The program"));
    add_source(program, out);
    buf_puts(out, "</details></section>\n");
}

const struct exporter page_exporter = { begin, add_slides, run, skip, NULL };
