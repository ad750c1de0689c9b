#include "program/lesson.h"

#include "base/text.h"
#include "syntax/highlight.h"

static const char caption_mark[] = "//>";

static bool read_field(struct lesson *lesson, const char *text, const char *end, uint32_t line)
{
    static const char *const names[LESSON_HEADERS] = {
        [LESSON_TITLE] = "title:",      [LESSON_HOST] = "host:",       [LESSON_INPUTS] = "inputs:",
        [LESSON_POINT] = "point:",      [LESSON_CHAPTER] = "chapter:", [LESSON_INTRO] = "intro:",
        [LESSON_PANES] = "show-panes:", [LESSON_STEP_BY] = "step-by:",
    };
    const bool in_markup = str_starts(text, "<!--");
    if (!in_markup && !str_starts(text, "//"))
        return false;
    text += in_markup ? strlen("<!--") : strlen("//");
    text += strspn(text, " \t");
    if (in_markup && !(end = memmem(text, (size_t)(end - text), "-->", strlen("-->"))))
        return false;
    for (enum lesson_field field = 0; field < LESSON_HEADERS; field++) {
        if (!str_starts(text, names[field]))
            continue;
        text += strlen(names[field]);
        if (lesson->lines[field])
            buf_putc(&lesson->fields[field], ' ');
        else
            lesson->lines[field] = line;
        text_add_squeezed(&lesson->fields[field], text, (size_t)(end - text), SIZE_MAX);
        return true;
    }
    return false;
}

void lesson_read(struct lesson *lesson, const struct file *file, uint32_t skipped)
{
    *lesson = (struct lesson){ .header_lines = MIN(skipped, (uint32_t)file->line_starts.count - 1),
                               .has_captions = strstr(file->text, caption_mark) != NULL };
    /* The last line is never part of the header, so there is always a line to show. */
    for (uint32_t line = skipped + 1; line < file->line_starts.count; line++) {
        const char *text = file->text + file_line_start(file, line);
        const bool blank = text[strspn(text, " \t")] == '\n';
        if (blank ? line == 1
                  : !read_field(lesson, text, file->text + file_line_end(file, line), line))
            return;
        lesson->header_lines = line;
    }
}

void lesson_free(struct lesson *lesson)
{
    for (enum lesson_field field = 0; field < LESSON_FIELDS; field++)
        buf_free(&lesson->fields[field]);
}

/* The mark counts only where it opens a comment, and not inside a string. */
size_t lesson_code_end(const struct lesson *lesson, struct file *file, bool is_page, uint32_t line)
{
    const size_t start = file_line_start(file, line);
    const size_t end = file_line_end(file, line);
    const unsigned char *tokens = lesson->has_captions ? highlight_of(file, is_page) : NULL;
    const unsigned char *comment =
        tokens ? mem_find_last(tokens + start, TOKEN_COMMENT, end - start) : NULL;
    while (comment && comment > tokens + start && comment[-1] == TOKEN_COMMENT)
        comment--;
    if (!comment || !str_starts(file->text + (comment - tokens), caption_mark))
        return end;
    size_t code_end = (size_t)(comment - tokens);
    while (code_end > start && file->text[code_end - 1] == ' ')
        code_end--;
    return code_end;
}

bool lesson_caption(const struct lesson *lesson, struct file *file, bool is_page, uint32_t line,
                    struct buf *out)
{
    const size_t end = file_line_end(file, line);
    const size_t code_end = lesson_code_end(lesson, file, is_page, line);
    if (code_end == end)
        return false;
    const char *text = strstr(file->text + code_end, caption_mark) + strlen(caption_mark);
    text_add_squeezed(out, text, (size_t)(file->text + end - text), SIZE_MAX);
    return true;
}
