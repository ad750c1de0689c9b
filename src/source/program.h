/* A program: its main file, the files that it goes on to load, and the folder that it may read. */
#pragma once

#include "source/lesson.h"
#include "trace/event.h"

enum program_format {
    FORMAT_SCRIPT, /* or a module, if only that parses */
    FORMAT_COMMONJS,
    FORMAT_MODULE,
    FORMAT_PAGE,
};

struct program {
    VEC(struct file *) files; /* owned; the main file is first */
    enum program_format format;
    struct lesson lesson;
    char *folder; /* NULL when the program is not a file on disk, and can read none */
    size_t size_limit;
};

/* Each fills in an empty program, or says why not in `error`. The path "-" is standard input. */
bool program_load(struct program *program, const char *path, size_t size_limit, struct buf *error);
bool program_from_text(struct program *program, const char *name, const char *text, size_t size,
                       struct buf *error);
void program_free(struct program *program);

static inline struct file *program_main(const struct program *program)
{
    return program->files.items[0];
}

/* Writes the main file into a new temporary folder. The caller frees the path; NULL sets errno. */
char *program_save_copy(const struct program *program);

/* Whether a file is the program's HTML. */
bool program_is_page(const struct program *program, const struct file *file);
/* Where a line ends, leaving out a lesson's caption. */
size_t program_code_end(const struct program *program, struct file *file, uint32_t line);

/* The file that was loaded under a path, or NULL. */
struct file *program_file(const struct program *program, const char *path);
/* Takes ownership of the file, and returns it. */
struct file *program_adopt(struct program *program, struct file *file);
/* Loads a further source file, once. NULL, with the reason in `error`, when it cannot. */
struct file *program_import(struct program *program, const char *path, struct buf *error);

/*
 * The real path of something in or below the program's folder, links followed; the caller frees it.
 * NULL sets errno, which is EACCES for anything outside, whether it exists or not.
 */
char *program_confine(const struct program *program, const char *path);
