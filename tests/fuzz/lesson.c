/* A lesson's header must leave a line to show, and a caption must lie inside its line. */
#include "program/lesson.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct file *file = file_from(bytes, size);
    if (!file)
        return 0;
    const bool is_page = file->text[0] == '<';
    struct lesson lesson;
    struct buf caption = { 0 };
    lesson_read(&lesson, file, 0);
    require(lesson.header_lines < file->line_starts.count);
    for (uint32_t line = 1; line <= file->line_starts.count + 1; line++) {
        const size_t end = lesson_code_end(&lesson, file, is_page, line);
        require(end >= file_line_start(file, line) && end <= file_line_end(file, line));
        require(lesson_caption(&lesson, file, is_page, line, &caption) ==
                (end < file_line_end(file, line)));
    }
    require(!strchr(buf_text(&caption), '\n'));
    buf_free(&caption);
    lesson_free(&lesson);
    file_free(file);
    return 0;
}
