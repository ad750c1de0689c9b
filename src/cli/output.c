#include "cli/output.h"

#include "base/text.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

/* Why standard output failed, kept because later calls overwrite errno. */
static int output_error;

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
