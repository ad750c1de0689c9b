/* A file as rows of the screen, without a lesson's header and captions. Long lines wrap. */
#pragma once

#include "program/program.h"
#include "syntax/syntax.h"
#include "view/draw/grid.h"

struct code {
    const struct program *program;
    struct file *file;
    uint32_t header_lines;
    bool hides_comments; /* and the lines that hold nothing else */
};

struct code_row {
    uint32_t start;
    uint32_t end;
    uint32_t line; /* as the screen numbers it */
    int indent;    /* of a row that goes on from the one before; otherwise 0 */
};

NAMED_VEC(code_rows, struct code_row);

/* The columns before the code, for a mark and the line's number. */
int code_gutter_cols(struct code code);
/* The columns in which the first lines would need no wrapping, apart from their comments. */
int code_cols(struct code code);
/* At least one row, and about `most`. The caller frees the result. */
struct code_rows code_rows_of(struct code code, int cols, size_t most);

size_t code_row_at(const struct code_rows *rows, uint32_t offset);
size_t code_row_of_line(const struct code_rows *rows, uint32_t line);
/* Draws a row's code in its colours. Returns where the bytes of `span` show, if they do. */
struct rect code_draw_row(struct code code, const struct code_row *row, struct pen *pen,
                          struct span span);
