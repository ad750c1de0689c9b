#include "cli/output.h"

#include "base/system.h"
#include "base/text.h"
#include "explain/progress.h"
#include "explain/words.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>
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
    bool has_news;  /* something was written there since the last look */
    bool is_midway; /* through a line of that */
    int64_t news_ms;
    int shown_cols;
} meter;

static void erase_progress(void)
{
    if (meter.shown_cols)
        fprintf(stderr, "\r%*s\r", meter.shown_cols + 1, "");
    meter.shown_cols = 0;
}

static void make_way_for(const char *bytes, size_t count)
{
    if (!count)
        return;
    erase_progress();
    meter.has_news = true;
    meter.is_midway = bytes[count - 1] != '\n';
}

static bool draw_progress(void *context, struct progress progress)
{
    (void)context;
    meter.news_ms = meter.has_news ? progress.elapsed_ms : meter.news_ms;
    meter.has_news = false;
    if (progress.elapsed_ms - meter.news_ms < SILENCE_MS || meter.is_midway ||
        !system_owns_terminal(STDERR_FILENO))
        return true;
    struct buf line = { 0 };
    struct buf fitted = { 0 };
    progress_say(progress, &line);
    buf_printf(&line, " %s", meter.takes_q ? _("q stops.") : _("Ctrl-C stops."));
    meter.shown_cols = CLAMP(text_cols(line.bytes), meter.shown_cols, MOST_PROGRESS_COLS - 1);
    text_add_padded(&fitted, line.bytes, meter.shown_cols);
    fflush(stdout);
    fprintf(stderr, "\r%s", fitted.bytes);
    buf_free(&line);
    buf_free(&fitted);
    return !meter.takes_q || !system_was_typed(STDIN_FILENO, 'q');
}

void show_progress(bool takes_q)
{
    if (!isatty(STDERR_FILENO))
        return;
    meter.shares_terminal = isatty(STDOUT_FILENO);
    meter.takes_q = takes_q && isatty(STDIN_FILENO);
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
    struct buf safe = { 0 };
    buf_puts(&safe, "loopscope: ");
    text_add_safe(&safe, message, strlen(message));
    buf_putc(&safe, '\n');
    write_error(safe.bytes, safe.length);
    buf_free(&safe);
}

bool write_bytes(const char *bytes, size_t count, bool flush)
{
    if (meter.shares_terminal)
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
