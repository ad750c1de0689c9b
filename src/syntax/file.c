#include "syntax/file.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <tree_sitter/api.h>
#include <unistd.h>

/* How much of a long line is quoted on each side of the caret. */
enum {
    QUOTED_BYTES = 70
};

static bool continues_character(char byte)
{
    return (byte & 0xC0) == 0x80;
}

bool is_typescript_name(const char *name)
{
    return str_ends(name, ".ts") || str_ends(name, ".mts") || str_ends(name, ".cts");
}

bool is_javascript_name(const char *name)
{
    return str_ends(name, ".js") || str_ends(name, ".mjs") || str_ends(name, ".cjs");
}

struct file *file_new(const char *name, const char *path, const char *bytes, size_t size)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    const size_t mark_bytes = sizeof(byte_order_mark) - 1;
    struct file *file = mem_alloc(sizeof(*file));
    file->name = mem_strdup(name);
    file->path = mem_strdup(path);
    file->has_types = is_typescript_name(name);
    file->text = mem_alloc(size + 1);
    vec_push(&file->line_starts, 0);

    const bool marked = size >= mark_bytes && memcmp(bytes, byte_order_mark, mark_bytes) == 0;
    for (size_t i = marked ? mark_bytes : 0; i < size; i++) {
        if (bytes[i] == '\r' && i + 1 < size && bytes[i + 1] == '\n')
            continue;
        const char byte = (char)(bytes[i] == '\r' ? '\n' : bytes[i]);
        file->text[file->size++] = byte;
        if (byte == '\n' && i + 1 < size)
            vec_push(&file->line_starts, (uint32_t)file->size);
    }
    return file;
}

void file_free(struct file *file)
{
    if (!file)
        return;
    ts_tree_delete(file->tree);
    free(file->tokens);
    vec_free(&file->line_starts);
    free(file->code);
    free(file->text);
    free(file->path);
    free(file->name);
    free(file);
}

bool is_same_file(const char *one, const char *other)
{
    struct stat first;
    struct stat second;
    return stat(one, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool is_plain_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* The mode is checked as well as access(), which lets root write to any file. */
bool is_read_only(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 &&
           (!(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) || access(path, W_OK) != 0);
}

static bool write_new(const char *path, const char *bytes, size_t size)
{
    FILE *stream = fopen(path, "wbx");
    if (!stream)
        return false;
    const bool written =
        fwrite(bytes, 1, size, stream) == size && fflush(stream) == 0 && fsync(fileno(stream)) == 0;
    const int cause = errno;
    const bool closed = fclose(stream) == 0;
    if (!written)
        errno = cause;
    return written && closed;
}

bool file_write(const char *path, const char *bytes, size_t size)
{
    /* Write through a symbolic link, and never replace anything but a regular file. */
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        errno = S_ISDIR(old.st_mode) ? EISDIR : EEXIST;
        return false;
    }
    if (is_read_only(path)) {
        errno = EACCES;
        return false;
    }
    char *real = realpath(path, NULL);
    char *draft = str_format("%s.%d.tmp", real ? real : path, (int)getpid());
    const bool done = write_new(draft, bytes, size) &&
                      (!exists || chmod(draft, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO)) == 0) &&
                      rename(draft, real ? real : path) == 0;
    const int cause = errno;
    if (!done)
        unlink(draft);
    free(draft);
    free(real);
    errno = cause;
    return done;
}

uint32_t file_line_of(const struct file *file, size_t offset)
{
    return (uint32_t)count_up_to(file->line_starts.items, file->line_starts.count, sizeof(uint32_t),
                                 0, offset);
}

uint32_t file_column_of(const struct file *file, size_t offset)
{
    uint32_t column = 1;
    for (size_t at = file_line_start(file, file_line_of(file, offset)); at < offset; at++)
        column += !continues_character(file->text[at]);
    return column;
}

size_t file_line_start(const struct file *file, uint32_t line)
{
    return line <= file->line_starts.count ? file->line_starts.items[line - 1] : file->size;
}

size_t file_line_end(const struct file *file, uint32_t line)
{
    const size_t next = file_line_start(file, line + 1);
    return next - (next > file_line_start(file, line) && file->text[next - 1] == '\n');
}

size_t text_skip_characters(const char *text, size_t from, size_t count)
{
    for (; count > 0 && text[from] && text[from] != '\n'; count--) {
        from++;
        while (continues_character(text[from]))
            from++;
    }
    return from;
}

void file_point_at(const struct file *file, size_t offset, const char *message, struct buf *out)
{
    const uint32_t line = file_line_of(file, offset);
    offset = MIN(offset, file_line_end(file, line));
    size_t start = MAX(file_line_start(file, line) + QUOTED_BYTES, offset) - QUOTED_BYTES;
    while (start < offset && continues_character(file->text[start]))
        start++;
    const size_t end = text_skip_characters(file->text, offset, QUOTED_BYTES);

    text_add_safe(out, file->name, strlen(file->name));
    buf_printf(out, ":%u:%u: ", line, file_column_of(file, offset));
    text_add_safe(out, message, strlen(message));
    buf_putc(out, '\n');
    const size_t quote = out->length;
    buf_printf(out, "%5u | ", line);
    text_add_safe(out, file->text + start, offset - start);
    const int caret = text_cols(out->bytes + quote);
    text_add_safe(out, file->text + offset, end - offset);
    buf_printf(out, "\n%*s^", caret, "");
}
