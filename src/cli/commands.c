#include "cli/commands.h"

#include "base/text.h"
#include "explain/narrate.h"
#include "ui/terminal.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

void complain(const char *format, ...)
{
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof(message), format, arguments);
    va_end(arguments);
    struct buf safe = { 0 };
    text_add_safe(&safe, message, strlen(message));
    fflush(stdout);
    fprintf(stderr, "loopscope: %s\n", buf_text(&safe));
    buf_free(&safe);
}

/* Why standard output failed, kept because later calls overwrite errno. */
static int output_error;

bool write_bytes(const char *bytes, size_t count, bool flush)
{
    if (!output_error && (fwrite(bytes, 1, count, stdout) < count ||
                          (flush && fflush(stdout) != 0) || ferror(stdout)))
        output_error = errno ? errno : EIO;
    return !output_error;
}

bool write_out(struct buf *text)
{
    const bool written = write_bytes(buf_text(text), text->length, false);
    buf_truncate(text, 0);
    return written;
}

bool finish_output(void)
{
    if (!write_bytes("", 0, true) && output_error != EPIPE)
        complain("cannot write the output: %s", strerror(output_error));
    return !output_error;
}

bool open_screen(const struct options *options)
{
    struct buf error = { 0 };
    const bool opened = terminal_open(options->utf8, &error);
    if (!opened)
        complain("%s", error.bytes);
    buf_free(&error);
    return opened;
}

void close_screen(struct buf *farewell)
{
    struct buf safe = { 0 };
    terminal_close();
    add_safe_lines(&safe, farewell);
    write_out(&safe);
    buf_free(&safe);
    buf_free(farewell);
}

int run_on_screen(struct subject *subject, const struct options *options, screen_activity *activity)
{
    struct playback playback;
    struct buf farewell = { 0 };
    int status = STATUS_OK;
    if (!subject_start(subject, &playback, DETAIL_STEPS, &status))
        return status;
    if (!open_screen(options)) {
        playback_free(&playback);
        return STATUS_BAD_INPUT;
    }
    activity(subject, options, playback, &farewell);
    close_screen(&farewell);
    return status;
}

void add_safe_lines(struct buf *out, const struct buf *output)
{
    const char *end = buf_text(output) + output->length;
    for (const char *at = buf_text(output); at < end;) {
        const size_t bytes = (size_t)text_glyph(at).bytes;
        if (*at == '\n' || *at == '\t')
            buf_putc(out, *at);
        else
            text_add_safe(out, at, bytes);
        at += bytes;
    }
    if (output->length && end[-1] != '\n')
        buf_putc(out, '\n');
}

char *save_copy(const struct program *program)
{
    const struct file *file = program_main(program);
    const char *ending = strchr(file->name, '.')          ? ""
                         : program->format == FORMAT_PAGE ? ".html"
                                                          : ".js";
    const char *temporary = getenv("TMPDIR");
    char *folder =
        str_format("%s/loopscope-XXXXXX", temporary && *temporary ? temporary : P_tmpdir);
    char *path = mkdtemp(folder) ? str_format("%s/%s%s", folder, file->name, ending) : NULL;
    if (path && !file_write(path, file->text, file->size)) {
        free(path);
        path = NULL;
    }
    free(folder);
    return path;
}

int report_ending(const struct playback *playback)
{
    const struct event *finish = trace_finish(&playback->trace);
    if (rule_stops_run(finish->rule) || finish->rule == RULE_SYNTAX_ERROR) {
        struct buf message = { 0 };
        narrate_stop(playback, &message);
        fflush(stdout);
        fprintf(stderr, "%s%s\n",
                finish->rule == RULE_SYNTAX_ERROR ? "" : "loopscope: ", buf_text(&message));
        buf_free(&message);
    }
    return (int)finish->value;
}

bool subject_start(struct subject *subject, struct playback *playback, enum detail detail,
                   int *status)
{
    playback_start(playback, &subject->program, &subject->scenario, detail);
    if (playback_started(playback))
        return true;
    *status = report_ending(playback);
    playback_free(playback);
    return false;
}
