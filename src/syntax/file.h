/* One file of a program: its text, its lines, and messages that point into it. */
#pragma once

#include "base/buf.h"

struct TSTree;

/* Why a text cannot run as TypeScript. */
struct type_fault {
    const char *message; /* NULL when it can */
    size_t offset;
    bool is_refusal; /* it is valid, but needs more than its types taken out */
};

struct file {
    char *name; /* as shown to users */
    char *path; /* as the program sees it */
    char *text; /* UTF-8, with line feeds for line ends */
    size_t size;
    VEC(uint32_t) line_starts;
    bool has_types; /* it is TypeScript */
    char *code;     /* the text with its types blanked; made on first use, by typescript_erase */
    struct type_fault type_fault;
    struct TSTree *tree;   /* of its JavaScript; made on first use, by syntax_of */
    unsigned char *tokens; /* made on first use, by highlight_of */
};

/* Copies its arguments. A byte-order mark is dropped, and every line end becomes a line feed. */
struct file *file_new(const char *name, const char *path, const char *bytes, size_t size);
void file_free(struct file *file);

/* The JavaScript that runs, which has the text's own offsets. */
static inline const char *file_code(const struct file *file)
{
    return file->code ? file->code : file->text;
}

/* These go by the file's extension alone. */
bool is_typescript_name(const char *name);
bool is_javascript_name(const char *name);

bool is_folder(const char *path);
bool is_plain_file(const char *path);
bool is_read_only(const char *path);
/* Whether two paths lead to one file, after following links. */
bool is_same_file(const char *one, const char *other);
/* Replaces a file atomically. Returns false, and sets errno, on failure. */
bool file_write(const char *path, const char *bytes, size_t size);

/* Lines and columns count from 1. Columns count characters. */
uint32_t file_line_of(const struct file *file, size_t offset);
uint32_t file_column_of(const struct file *file, size_t offset);
/* The bytes of a line, without its line feed. */
size_t file_line_start(const struct file *file, uint32_t line);
size_t file_line_end(const struct file *file, uint32_t line);
/* The offset `count` characters after `from`, going no further than the end of the line. */
size_t text_skip_characters(const char *text, size_t from, size_t count);

/* Adds "name:line:column: message", then the line with a caret under the place. */
void file_point_at(const struct file *file, size_t offset, const char *message, struct buf *out);
