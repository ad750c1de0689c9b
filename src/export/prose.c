#include "export/prose.h"

#include "base/ascii.h"
#include "explain/captions.h"
#include "explain/narrate.h"
#include "syntax/highlight.h"

enum {
    SENTENCE_COLS = 200
};

const char *prose_title(const struct program *program)
{
    const char *title = lesson_field(&program->lesson, LESSON_TITLE);
    return *title ? _(title) : program_main(program)->name;
}

void prose_field(const struct program *program, enum lesson_field field, struct buf *out)
{
    buf_puts(out, _(lesson_field(&program->lesson, field)));
    /* The prose of a Markdown file may well mean a button of its own. */
    if (field == LESSON_POINT || !program->example)
        drop_key_hints(out);
}

void prose_source(const struct program *program, bool hides_comments, struct buf *out)
{
    const uint32_t header_lines = program->lesson.header_lines;
    struct file *file = program_main(program);
    const unsigned char *tokens = program_tokens(program, file);
    for (uint32_t line = header_lines + 1; line <= file->line_starts.count; line++) {
        SCOPED struct buf code = { 0 };
        const size_t end = program_code_end(program, file, line);
        for (size_t at = file_line_start(file, line); at < end; at++) {
            if (!hides_comments || tokens[at] != TOKEN_COMMENT)
                buf_putc(&code, file->text[at]);
        }
        while (code.length && ascii_is_blank(code.bytes[code.length - 1]))
            buf_truncate(&code, code.length - 1);
        if (hides_comments && !code.length)
            continue;
        buf_printf(out, "%3u  ", line - header_lines);
        text_add_safe(out, buf_text(&code), code.length);
        buf_putc(out, '\n');
    }
}

static void add_sentence(struct buf *sentence, struct buf *out)
{
    drop_key_hints(sentence);
    /* One that ends in a quotation from the program has no stop of its own. */
    if (sentence->length && !pattern_find("([.?!]|。|？|！)$", buf_text(out), NULL))
        buf_puts(out, _("."));
    buf_printf(out, "%s%s", sentence->length ? " " : "", buf_text(sentence));
}

void prose_step(const struct scene *scene, struct buf *explanation, struct buf *caption)
{
    FREED_BY(narration_free)
    struct narration narration = narrate(scene->playback, scene->step, SENTENCE_COLS);
    buf_puts(explanation, buf_text(&narration.happened));
    add_sentence(&narration.aside, explanation);
    add_sentence(&narration.finding, explanation);
    if (!scene->view->hides_next)
        add_sentence(&narration.next, explanation);
    if (scene->label && !scene->view->hides_next)
        caption_at(scene->playback, scene->step, caption);
    drop_key_hints(caption);
}
