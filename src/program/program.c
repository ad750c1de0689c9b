#include "program/program.h"

#include "base/ascii.h"
#include "base/text.h"
#include "program/project.h"
#include "syntax/highlight.h"
#include "syntax/syntax.h"

#include <errno.h>
#include <unistd.h>

enum {
    SHORT_SCRIPT_BYTES = 4000
};

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Returns the file; or frees it and returns NULL, if it is not text. */
static struct file *checked(struct file *file, struct buf *error)
{
    const size_t valid = text_valid_bytes(file->text, file->size);
    if (valid == file->size)
        return file;
    const bool binary = memchr(file->text, '\0', file->size) != NULL;
    buf_printf(error, "%s:%u: this is not UTF-8 text (byte 0x%02X): %s", file->name,
               file_line_of(file, valid), (unsigned char)file->text[valid],
               binary ? "it is a binary file, or UTF-16; save the program as UTF-8"
                      : "save the program as UTF-8");
    file_free(file);
    return NULL;
}

static struct file *read_file(FILE *stream, const char *name, const char *path, size_t limit,
                              struct buf *error)
{
    struct buf bytes = { 0 };
    struct file *file = NULL;
    if (!stream || !buf_read(&bytes, stream, limit)) {
        const bool folder = errno == EISDIR;
        buf_printf(error, "cannot read %s: %s", name,
                   folder ? "it is a folder, not a program" : strerror(errno));
    } else if (bytes.length > limit) {
        buf_printf(error, "%s is larger than the limit of %zu MB; --max-source raises it", name,
                   limit >> 20);
        errno = EFBIG;
    } else {
        file = checked(file_new(base_name(name), path, buf_text(&bytes), bytes.length), error);
        errno = 0;
    }
    const int cause = errno;
    buf_free(&bytes);
    if (stream && stream != stdin)
        fclose(stream);
    errno = cause;
    return file;
}

static bool start_with(struct program *program, struct file *main_file)
{
    if (!main_file)
        return false;
    program_adopt(program, main_file);
    if (program->format == FORMAT_SCRIPT)
        program->format = program_format_of(main_file->name, main_file->text);
    const uint32_t empty_lines = (uint32_t)(program_text(program) - main_file->text);
    const bool was_cut = program->example || program->tidying.dropped;
    lesson_read(&program->lesson, main_file, was_cut ? empty_lines : 0);
    return true;
}

bool program_load(struct program *program, const char *path, size_t size_limit, struct buf *error)
{
    *program = (struct program){ .size_limit = size_limit };
    if (str_equal(path, "-"))
        return start_with(program, read_file(stdin, "stdin", "/program/stdin", size_limit, error));

    SCOPED char *real = realpath(path, NULL);
    const bool on_disk = real && is_plain_file(real);
    struct file *file =
        read_file(fopen(path, "rb"), path, on_disk ? real : "/program/stdin", size_limit, error);
    if (file && on_disk) {
        program->folder = mem_copy(real, MAX(1, (size_t)(base_name(real) - real) - 1));
        program->root = project_root_for(program->folder);
    }
    return start_with(program, file);
}

bool program_from_text(struct program *program, const char *name, const char *text, size_t size,
                       struct buf *error)
{
    *program = (struct program){ 0 };
    SCOPED char *path = str_format("/program/%s", name);
    struct file *file = checked(file_new(name, path, text, size), error);
    return start_with(program, file);
}

void program_from_part(struct program *program, const struct program *whole, const char *text,
                       uint32_t line)
{
    const struct file *file = program_main(whole);
    SCOPED struct buf padded = { 0 };
    buf_repeat(&padded, "\n", (int)line - 1);
    buf_puts(&padded, text);
    *program = (struct program){ .folder = whole->folder ? mem_strdup(whole->folder) : NULL,
                                 .root = whole->root ? mem_strdup(whole->root) : NULL,
                                 .size_limit = whole->size_limit,
                                 .example = 1 };
    start_with(program, file_new(file->name, file->path, buf_text(&padded), padded.length));
}

/*
 * A fast path: starting the checker takes a tenth of a short script's launch, and the tree is
 * needed anyway. The only paste noise that tree-sitter accepts is non-ASCII text, tags, and line
 * numbers such as `1 | x = 2`, so a script with none of those and no parse error is valid.
 */
static bool is_plainly_valid(struct file *file)
{
    bool is_plain = is_javascript_name(file->name) && file->size < SHORT_SCRIPT_BYTES &&
                    !strstr(file->text, "<script");
    for (size_t at = 0; is_plain && at < file->size; at++)
        is_plain = !(file->text[at] & 0x80);
    for (size_t i = 0; is_plain && i < file->line_starts.count; i++) {
        const char *line = file->text + file->line_starts.items[i];
        is_plain = !ascii_is_digit(line[strspn(line, " \t")]);
    }
    return is_plain && !ts_node_has_error(ts_tree_root_node(syntax_of(file)));
}

void program_tidy(struct program *program, syntax_checker *checker)
{
    struct file *old = program_main(program);
    const bool has_types = old->has_types;
    const size_t empty_lines = (size_t)(program_text(program) - old->text);
    SCOPED struct buf text = { 0 };
    buf_add(&text, old->text, empty_lines);
    program->tidying =
        tidy(old->name, program_text(program), checker, is_plainly_valid(old), &text);
    program->tidying.line += program->tidying.line ? (uint32_t)empty_lines : 0;
    if (program->tidying.dropped) {
        program->files.count = 0;
        lesson_free(&program->lesson);
        start_with(program, file_new(old->name, old->path, text.bytes, text.length));
        file_free(old);
    }
    struct file *file = program_main(program);
    file->has_types =
        has_types || (program->format != FORMAT_PAGE && !is_javascript_name(file->name) &&
                      typescript_is_meant(checker, file->text, file->size));
}

bool program_is_as_saved(const struct program *program)
{
    return program->folder && !program->example && !program->tidying.dropped;
}

const char *program_text(const struct program *program)
{
    const char *text = program_main(program)->text;
    return text + strspn(text, "\n");
}

bool file_holds_only(const char *path, const char *code)
{
    SCOPED struct buf error = { 0 };
    FREED_BY(program_free) struct program stored;
    /* Each of its line ends may be two bytes long there. */
    const size_t longest = 2 * strlen(code) + BUFSIZ;
    return program_load(&stored, path, longest, &error) && str_equal(program_text(&stored), code);
}

void program_free(struct program *program)
{
    vec_each (struct file *, file, &program->files)
        file_free(*file);
    vec_free(&program->files);
    lesson_free(&program->lesson);
    free(program->folder);
    free(program->root);
    free(program->stepped_into);
    *program = (struct program){ 0 };
}

static bool is_page_file(const struct program *program, const struct file *file)
{
    return file == program_main(program) && program->format == FORMAT_PAGE;
}

const unsigned char *program_tokens(const struct program *program, struct file *file)
{
    return highlight_of(file, is_page_file(program, file));
}

size_t program_code_end(const struct program *program, struct file *file, uint32_t line)
{
    if (file != program_main(program))
        return file_line_end(file, line);
    return lesson_code_end(&program->lesson, file, is_page_file(program, file), line);
}

struct file *program_file(const struct program *program, const char *path)
{
    vec_each (struct file *, file, &program->files) {
        if (str_equal((*file)->path, path))
            return *file;
    }
    return NULL;
}

struct file *program_adopt(struct program *program, struct file *file)
{
    vec_push(&program->files, file);
    return file;
}

struct file *program_import(struct program *program, const char *path, struct buf *error)
{
    struct file *file = program_file(program, path);
    if (file)
        return file;
    SCOPED char *real = program_confine(program, path);
    file = read_file(real ? fopen(real, "rb") : NULL, path, path, program->size_limit, error);
    if (file && project_path_in_packages(path)) {
        free(file->name);
        file->name = mem_strdup(project_path_in_packages(path));
    }
    return file ? program_adopt(program, file) : NULL;
}

const char *program_ending(const struct program *program)
{
    static const char *const endings[][2] = { [FORMAT_SCRIPT] = { ".js", ".ts" },
                                              [FORMAT_COMMONJS] = { ".cjs", ".cts" },
                                              [FORMAT_MODULE] = { ".mjs", ".mts" },
                                              [FORMAT_PAGE] = { ".html", ".html" } };
    return endings[program->format][program_main(program)->has_types];
}

char *program_name_for_copy(const struct program *program)
{
    const char *name = program_main(program)->name;
    const int stem = (int)(strrchr(name, '.') ? (size_t)(strrchr(name, '.') - name) : strlen(name));
    if (program->example)
        return str_format("%.*s-%u%s", stem, name, program->example, program_ending(program));
    return str_format("%.*s%s", stem, name, program_ending(program));
}

char *program_save_copy(const struct program *program)
{
    const char *temporary = getenv("TMPDIR");
    SCOPED char *name = program_name_for_copy(program);
    SCOPED char *folder =
        str_format("%s/loopscope-XXXXXX", temporary && *temporary ? temporary : P_tmpdir);
    char *path = mkdtemp(folder) ? str_format("%s/%s", folder, name) : NULL;
    if (path && !file_write(path, program_text(program), strlen(program_text(program)))) {
        free(path);
        path = NULL;
    }
    return path;
}

void program_set_root(struct program *program, const char *root, struct buf *error)
{
    char *real = realpath(root, NULL);
    if (!real || !is_folder(real)) {
        buf_printf(error, "--root %s: %s", root, strerror(real ? ENOTDIR : errno));
        free(real);
        return;
    }
    free(program->root);
    program->root = real;
    /* A program that is not on disk is taken to stand in the root. */
    struct file *file = program_main(program);
    if (!program->folder) {
        free(file->path);
        file->path = str_format("%s/%s", real[1] ? real : "", file->name);
    }
}

char *program_confine(const struct program *program, const char *path)
{
    if (program->folder && str_equal(path, program_main(program)->path))
        return mem_strdup(path);
    if (!program->root) {
        errno = !program->folder && str_starts(path, "/program/") ? ENOENT : EACCES;
        return NULL;
    }
    return project_confine(program->root, path);
}

char *program_package_outside(const struct program *program, const char *name)
{
    const char *from = program_main(program)->path;
    return program->folder ? project_package_outside(program->root, from, name) : NULL;
}

char *program_package_of(const struct program *program, const char *path)
{
    const char *name = project_path_in_packages(path);
    if (!name)
        return NULL;
    size_t bytes = strcspn(name, "/");
    if (name[0] == '@' && name[bytes])
        bytes += 1 + strcspn(name + bytes + 1, "/");
    const size_t folder_bytes = (size_t)(name - path) + bytes + 1;
    const bool is_own = strncmp(path, program_main(program)->path, folder_bytes) == 0 ||
                        (program->stepped_into && str_listed(program->stepped_into, name, bytes));
    return is_own ? NULL : mem_copy(name, bytes);
}
