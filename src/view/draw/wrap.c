#include "view/draw/wrap.h"

/* The later, the better a place to break. */
enum gap {
    GAP_NONE,
    GAP_WORD,
    GAP_CLAUSE,
    GAP_METHOD_CALL,
    GAP_KINDS
};

static int cols_of(const char *text, struct glyph glyph)
{
    return *text == '\t' ? TAB_COLS : glyph.cols;
}

int wrap_cols(const char *text, size_t bytes)
{
    int cols = 0;
    for (const char *end = text + bytes; text < end;) {
        const struct glyph glyph = text_glyph(text);
        cols += cols_of(text, glyph);
        text += glyph.bytes;
    }
    return cols;
}

/* A callback reads best whole, so a line breaks before `.then`. `at` is past the start. */
static enum gap gap_before(const char *at, bool follows_wide)
{
    if (at[-1] == ')' && (at[0] == '.' || (at[0] == ' ' && at[1] == '.')))
        return GAP_METHOD_CALL;
    if (at[0] == ' ' && (at[-1] == ';' || at[-1] == ',' || at[-1] == '>' || at[-1] == '{'))
        return GAP_CLAUSE;
    const bool opens = at[-1] == '(' && at[0] != ')';
    return at[0] == ' ' || at[-1] == ',' || opens || follows_wide ? GAP_WORD : GAP_NONE;
}

size_t wrap_point(const char *text, size_t bytes, int cols)
{
    size_t last[GAP_KINDS] = { 0 };
    size_t at = 0;
    bool follows_wide = false;
    for (int used = 0; at < bytes;) {
        const struct glyph glyph = text_glyph(text + at);
        const enum gap gap = at && glyph.cols ? gap_before(text + at, follows_wide) : GAP_NONE;
        if (used >= (gap == GAP_CLAUSE ? cols / 2 : cols / 4))
            last[gap] = at;
        used += cols_of(text + at, glyph);
        if (used > cols && at)
            break;
        at += (size_t)glyph.bytes;
        follows_wide = glyph.cols == 2;
    }
    for (enum gap gap = GAP_KINDS - 1; gap > GAP_NONE && at < bytes; gap--) {
        if (last[gap])
            return last[gap];
    }
    return MIN(at, bytes);
}

int wrap_draw(struct grid *grid, struct rect area, cell_style style, const char *text, size_t bytes)
{
    const int most = MIN(area.rows, MOST_WRAPPED_ROWS);
    const char *end = text + bytes;
    int row = 0;
    for (; row == 0 || (text < end && row < most); row++) {
        struct pen pen = pen_in(grid, area, row);
        const size_t rest = (size_t)(end - text);
        const size_t taken =
            row + 1 < most ? wrap_point(text, rest, area.cols - (row ? WRAP_MARK_COLS : 0)) : rest;
        pen_text(&pen, ROLE_FAINT, row ? "↳ " : "");
        pen_bytes(&pen, style, text, taken);
        for (text += taken; text < end && *text == ' ';)
            text++;
    }
    return row;
}
