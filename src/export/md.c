#include "export/md.h"

#include "course/slides.h"
#include "explain/captions.h"
#include "export/prose.h"

void md_add_text(struct buf *out, struct buf *text)
{
    slides_add_escaped(out, buf_text(text));
    buf_free(text);
}

void md_add_fenced(struct buf *out, const char *language, const struct buf *lines)
{
    int fence = 3;
    for (const char *at = buf_text(lines); (at = strchr(at, '`')); at += strspn(at, "`"))
        fence = MAX(fence, (int)strspn(at, "`") + 1);
    buf_repeat(out, "`", fence);
    buf_printf(out, "%s\n", language);
    text_add_safe_lines(out, lines);
    buf_repeat(out, "`", fence);
    buf_puts(out, "\n\n");
}

void md_add_source(const struct program *program, bool hides_comments, struct buf *out)
{
    SCOPED struct buf source = { 0 };
    prose_source(program, hides_comments, &source);
    md_add_fenced(out,
                  program->format == FORMAT_PAGE     ? "html"
                  : program_main(program)->has_types ? "ts"
                                                     : "js",
                  &source);
}

void md_add_field(const struct program *program, enum lesson_field field, struct buf *out)
{
    SCOPED struct buf text = { 0 };
    prose_field(program, field, &text);
    slides_add_escaped(out, buf_text(&text));
    buf_puts(out, text.length ? "\n\n" : "");
}

void md_begin_heading(const struct recording *recording, int level, struct buf *out)
{
    buf_repeat(out, "#", level + (recording->course ? 2 : 0));
    buf_putc(out, ' ');
}

void md_add_heading(const struct recording *recording, const char *words, struct buf *out)
{
    md_begin_heading(recording, 2, out);
    buf_printf(out, "%s\n\n", words);
}

void md_add_title(const struct program *program, const char *host,
                  const struct recording *recording, struct buf *out)
{
    md_begin_heading(recording, 1, out);
    if (recording->course)
        buf_printf(out, "%zu. ", recording->index + 1);
    slides_add_escaped(out, prose_title(program));
    buf_printf(out, host ? " (%s)\n\n" : "\n\n", host);
}

/* A heading that the handout has already is left out, and the others go below the lesson's. */
void md_add_slides(const struct program *program, enum lesson_field side,
                   const struct recording *recording, struct buf *out)
{
    SCOPED struct buf text = { 0 };
    caption_slides(program, side, &text);
    cmark_node *document = slides_parse(buf_text(&text));
    for (cmark_node *next, *block = cmark_node_first_child(document); block; block = next) {
        next = cmark_node_next(block);
        if (!cmark_node_set_heading_level(block, recording->course ? 4 : 2))
            continue;
        buf_truncate(&text, 0);
        slides_add_words(block, &text);
        if (str_equal(buf_text(&text), recording->title) ||
            str_equal(buf_text(&text), prose_title(program)) ||
            str_equal(buf_text(&text), _(lesson_field(&program->lesson, LESSON_CHAPTER))))
            cmark_node_free(block);
    }
    SCOPED char *markdown = cmark_render_commonmark(document, CMARK_OPT_DEFAULT, 0);
    buf_truncate(&text, 0);
    if (cmark_node_first_child(document))
        buf_printf(&text, "%s\n", markdown);
    text_add_safe_lines(out, &text);
    cmark_node_free(document);
}

void md_add_opening(const struct program *program, const char *host, struct recording *recording)
{
    struct buf *out = &recording->out;
    if (recording->course && *lesson_field(&program->lesson, LESSON_CHAPTER)) {
        buf_puts(out, "## ");
        md_add_field(program, LESSON_CHAPTER, out);
    }
    md_add_title(program, host, recording, out);
    md_add_slides(program, LESSON_BEFORE, recording, out);
    if (recording->note && recording->note->length)
        md_add_fenced(out, "text", recording->note);
}

bool md_begin(struct recording *recording)
{
    if (recording->course) {
        buf_puts(&recording->out, "# ");
        slides_add_escaped(&recording->out, recording->title);
        buf_puts(&recording->out, "\n\n");
    }
    return true;
}

void md_skip(const struct program *program, struct recording *recording)
{
    if (!program->lesson.is_only_slides) {
        md_add_opening(program, NULL, recording);
        md_add_source(program, false, &recording->out);
    }
    md_add_slides(program, program->lesson.is_only_slides ? LESSON_BEFORE : LESSON_AFTER, recording,
                  &recording->out);
}
