#include "view/draw/code_rows.h"

#include "base/ascii.h"
#include "syntax/highlight.h"
#include "view/draw/wrap.h"

enum {
    MARK_COLS = 2, /* one before the line's number, and a space after it */
    LINES_MEASURED = 200,
    WIDEST_CODE = 100,
    NARROWEST_CODE = 8,
};

int code_gutter_cols(struct code code)
{
    int digits = 2;
    for (size_t lines = code.file->line_starts.count - code.header_lines; lines > 99; lines /= 10)
        digits++;
    return digits + MARK_COLS;
}

static size_t end_of_line(struct code code, uint32_t line, bool drops_comment)
{
    const unsigned char *tokens = program_tokens(code.program, code.file);
    const size_t start = file_line_start(code.file, line);
    size_t end = program_code_end(code.program, code.file, line);
    while (end > start && (ascii_is_blank(code.file->text[end - 1]) ||
                           (drops_comment && tokens[end - 1] == TOKEN_COMMENT)))
        end--;
    return end;
}

int code_cols(struct code code)
{
    const size_t last = MIN(code.file->line_starts.count, code.header_lines + LINES_MEASURED);
    int cols = 0;
    for (uint32_t line = code.header_lines + 1; line <= last; line++) {
        const size_t start = file_line_start(code.file, line);
        const size_t bytes = MIN(end_of_line(code, line, true) - start, 4 * WIDEST_CODE);
        cols = CLAMP(wrap_cols(code.file->text + start, bytes), cols, WIDEST_CODE);
    }
    return cols + code_gutter_cols(code);
}

static size_t skip_blanks(const char *text, size_t at, size_t end)
{
    while (at < end && ascii_is_blank(text[at]))
        at++;
    return at;
}

static void add_line(struct code code, uint32_t line, int cols, size_t most, struct code_rows *rows)
{
    const char *text = code.file->text;
    const size_t end = end_of_line(code, line, code.hides_comments);
    size_t start = file_line_start(code.file, line);
    if (start == end && code.hides_comments)
        return;
    const int margin = wrap_cols(text + start, skip_blanks(text, start, end) - start);
    int indent = 0;
    do {
        const size_t bytes = wrap_point(text + start, end - start, cols - indent);
        vec_push(rows, (struct code_row){ (uint32_t)start, (uint32_t)(start + bytes),
                                          line - code.header_lines, indent });
        start = skip_blanks(text, start + bytes, end);
        indent = MIN(margin, cols / 4) + WRAP_MARK_COLS;
    } while (start < end && rows->count < most);
}

struct code_rows code_rows_of(struct code code, int cols, size_t most)
{
    struct code_rows rows = { 0 };
    cols = MAX(cols - code_gutter_cols(code), NARROWEST_CODE);
    for (uint32_t line = code.header_lines + 1;
         line <= code.file->line_starts.count && rows.count < most; line++)
        add_line(code, line, cols, most, &rows);
    if (!rows.count)
        vec_push(&rows, (struct code_row){ .line = 1 });
    return rows;
}

size_t code_row_at(const struct code_rows *rows, uint32_t offset)
{
    return MAX(vec_count_up_to(rows, struct code_row, start, offset), 1) - 1;
}

size_t code_row_of_line(const struct code_rows *rows, uint32_t line)
{
    return MIN(vec_count_up_to(rows, struct code_row, line, MAX(line, 1) - 1), rows->count - 1);
}

static cell_style style_for_token(enum token token)
{
    static const cell_style styles[TOKEN_WORK] = {
        [TOKEN_KEYWORD] = STYLE_BOLD,
        [TOKEN_STRING] = ROLE_STRING,
        [TOKEN_COMMENT] = ROLE_FAINT,
    };
    return token < TOKEN_WORK ? styles[token] : theme_role_for((enum work)(token - TOKEN_WORK));
}

struct rect code_draw_row(struct code code, const struct code_row *row, struct pen *pen,
                          struct span span)
{
    const unsigned char *tokens = program_tokens(code.program, code.file);
    const char *text = code.file->text;
    struct rect shown = { 0, pen->y, 0, 1 };
    pen->x += MAX(row->indent - WRAP_MARK_COLS, 0);
    pen_text(pen, ROLE_FAINT, row->indent ? "↳ " : "");
    for (size_t at = row->start, bytes; at < row->end && pen->x <= pen->right; at += bytes) {
        const cell_style style = style_for_token(tokens[at]);
        const int x = pen->x;
        bytes = (size_t)text_glyph(text + at).bytes;
        if (tokens[at] == TOKEN_COMMENT && code.hides_comments)
            continue;
        pen_bytes(pen, style, text + at, bytes);
        if (text[at] == '\t')
            pen_fill(pen, style, " ", pen->x + TAB_COLS - 1);
        if (at >= span.start && at < span.end) {
            shown.x = shown.cols ? shown.x : x;
            shown.cols = MIN(pen->x, pen->right) - shown.x;
        }
    }
    return shown;
}
