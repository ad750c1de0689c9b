/* A program: its main file, the files that it goes on to load, and the folder that it may read. */
#pragma once

#include "program/format.h"
#include "program/lesson.h"
#include "program/tidy.h"
#include "trace/event.h"

struct program {
    VEC(struct file *) files; /* owned; the main file is first */
    enum program_format format;
    struct lesson lesson;
    char *folder;       /* NULL when the program is not a file on disk */
    char *root;         /* the folder that it may read; NULL for none */
    char *stepped_into; /* a list of the packages that count as its own code, or NULL */
    size_t size_limit;
    struct tidying tidying;
    uint32_t example; /* its number in a Markdown file, from 1; otherwise 0 */
};

/* These two fill in a program, or write the reason to `error`. The path "-" is standard input. */
bool program_load(struct program *program, const char *path, size_t size_limit, struct buf *error);
bool program_from_text(struct program *program, const char *name, const char *text, size_t size,
                       struct buf *error);
/* Makes a program of a part of another's main file, which starts at a line of it. */
void program_from_part(struct program *program, const struct program *whole, const char *text,
                       uint32_t line);
void program_free(struct program *program);

/*
 * Tidies the main file (tidy.h). If its name does not tell, also decides whether it is TypeScript.
 */
void program_tidy(struct program *program, syntax_checker *checker);
/* Whether what runs is an unchanged file on disk, and not a paste, an example or a tidied copy. */
bool program_is_as_saved(const struct program *program);
/* Whether a file holds that code now, and nothing else. */
bool file_holds_only(const char *path, const char *code);
/* The main file from its first line that is not empty. */
const char *program_text(const struct program *program);
/* The extension for a file of that text, and a name for such a file, which the caller frees. */
const char *program_ending(const struct program *program);
char *program_name_for_copy(const struct program *program);

static inline struct file *program_main(const struct program *program)
{
    return program->files.items[0];
}

/* Writes its text into a new temporary folder. The caller frees the path; NULL sets errno. */
char *program_save_copy(const struct program *program);

/* The kind of token at each byte of one of its files: see highlight_of. */
const unsigned char *program_tokens(const struct program *program, struct file *file);
/* Where a line ends, leaving out a lesson's caption. */
size_t program_code_end(const struct program *program, struct file *file, uint32_t line);

/* The file that was loaded under a path, or NULL. */
struct file *program_file(const struct program *program, const char *path);
/* Takes ownership of the file, and returns it. */
struct file *program_adopt(struct program *program, struct file *file);
/* Loads a further source file, once. NULL, with the reason in `error`, when it cannot. */
struct file *program_import(struct program *program, const char *path, struct buf *error);

/* Gives a program the root that the user has named, or says why not. */
void program_set_root(struct program *program, const char *root, struct buf *error);
/* These two are as in project.h, for the program's root. The main file can always be read. */
char *program_confine(const struct program *program, const char *path);
char *program_package_outside(const struct program *program, const char *name);
/* The name of the package that a file is in, if that is stepped over. The caller frees it. */
char *program_package_of(const struct program *program, const char *path);
