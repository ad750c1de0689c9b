#include "cli/output.h"

#include "base/system.h"
#include "base/text.h"
#include "explain/words.h"
#include "view/progress_line.h"

#include <errno.h>
#include <stdarg.h>
#include <unistd.h>

/* Why standard output failed, kept because later calls overwrite errno. */
static int output_error;

enum {
    SILENCE_MS = 1000, /* after which progress is shown */
    MOST_PROGRESS_COLS = 79,
};

/* The line of progress, which stands after all else that is on the terminal. */
static struct {
    bool shares_terminal; /* with standard output */
    bool takes_q;
    bool was_written; /* something was written there since the last report */
    bool is_midway;   /* through a line of that */
    int64_t written_ms;
    int shown_cols;
} progress_line;

static void erase_progress(void)
{
    if (progress_line.shown_cols)
        fprintf(stderr, "\r%*s\r", progress_line.shown_cols + 1, "");
    progress_line.shown_cols = 0;
}

static void make_way_for(const char *bytes, size_t count)
{
    if (!count)
        return;
    erase_progress();
    progress_line.was_written = true;
    progress_line.is_midway = bytes[count - 1] != '\n';
}

static bool draw_progress(void *context UNUSED, struct progress progress)
{
    progress_line.written_ms =
        progress_line.was_written ? progress.elapsed_ms : progress_line.written_ms;
    progress_line.was_written = false;
    if (progress.elapsed_ms - progress_line.written_ms < SILENCE_MS || progress_line.is_midway ||
        !system_owns_terminal(STDERR_FILENO))
        return true;
    SCOPED struct buf line = { 0 };
    SCOPED struct buf fitted = { 0 };
    progress_say(progress, &line);
    buf_printf(&line, " %s", progress_line.takes_q ? _("q stops.") : _("Ctrl-C stops."));
    progress_line.shown_cols =
        CLAMP(text_cols(line.bytes), progress_line.shown_cols, MOST_PROGRESS_COLS - 1);
    text_add_padded(&fitted, line.bytes, progress_line.shown_cols);
    fflush(stdout);
    fprintf(stderr, "\r%s", fitted.bytes);
    return !progress_line.takes_q || !system_was_typed(STDIN_FILENO, 'q');
}

void show_progress(bool takes_q)
{
    if (!isatty(STDERR_FILENO))
        return;
    progress_line.shares_terminal = isatty(STDOUT_FILENO);
    progress_line.takes_q = takes_q && isatty(STDIN_FILENO);
    progress_watch(draw_progress, NULL);
}

void write_error(const char *bytes, size_t count)
{
    make_way_for(bytes, count);
    fflush(stdout);
    fwrite(bytes, 1, count, stderr);
}

void complain(const char *format, ...)
{
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof(message), format, arguments);
    va_end(arguments);
    SCOPED struct buf safe = { 0 };
    buf_puts(&safe, "loopscope: ");
    text_add_safe(&safe, message, strlen(message));
    buf_putc(&safe, '\n');
    write_error(safe.bytes, safe.length);
}

bool write_bytes(const char *bytes, size_t count, bool flush)
{
    if (progress_line.shares_terminal)
        make_way_for(bytes, count);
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
    erase_progress();
    if (!write_bytes("", 0, true) && output_error != EPIPE)
        complain("cannot write the output: %s", strerror(output_error));
    return !output_error;
}
