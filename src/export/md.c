#include "export/md.h"

#include "base/text.h"
#include "export/prose.h"

void md_add_text(struct buf *out, struct buf *text)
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
    md_add_text(out, &text);
}

void md_add_paragraphs(struct buf *out, struct buf *text)
{
    for (const char *rest = buf_text(text); *rest; rest += strspn(rest, "\n")) {
        struct buf paragraph = { 0 };
        buf_add(&paragraph, rest, strcspn(rest, "\n"));
        rest += paragraph.length;
        md_add_text(out, &paragraph);
        buf_puts(out, "\n\n");
    }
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
    struct buf source = { 0 };
    prose_source(program, hides_comments, &source);
    md_add_fenced(out,
                  program->format == FORMAT_PAGE     ? "html"
                  : program_main(program)->has_types ? "ts"
                                                     : "js",
                  &source);
    buf_free(&source);
}

void md_add_field(const struct program *program, enum lesson_field field, struct buf *out)
{
    struct buf text = { 0 };
    prose_field(program, field, &text);
    md_add_paragraphs(out, &text);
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
    add_string(out, prose_title(program));
    buf_printf(out, host ? " (%s)\n\n" : "\n\n", host);
}

void md_add_opening(const struct program *program, const char *host, struct recording *recording)
{
    struct buf *out = &recording->out;
    if (recording->course && *lesson_field(&program->lesson, LESSON_CHAPTER)) {
        buf_puts(out, "## ");
        md_add_field(program, LESSON_CHAPTER, out);
    }
    md_add_title(program, host, recording, out);
    md_add_field(program, LESSON_INTRO, out);
    if (recording->note && recording->note->length)
        md_add_fenced(out, "text", recording->note);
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
    md_add_opening(program, NULL, recording);
    md_add_source(program, false, &recording->out);
}

const struct document_format md_document = { begin, skip };
