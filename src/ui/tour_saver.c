/* Writes the keys that the user has pressed as a tour, for --save-tour. */
#include "base/pattern.h"
#include "explain/words.h"
#include "syntax/file.h"
#include "ui/keyboard.h"
#include "ui/tour.h"

#include <errno.h>

#define FIRST_LINE "# Add your words: a line of 'say ...' goes after the press that it is about.\n"
#define MOUSE_LINE "# The mouse or a paste was used here. A tour has only keys.\n"

static bool holds_only_presses(const char *path)
{
    SCOPED struct buf text = { 0 };
    FILE *stream = is_plain_file(path) ? fopen(path, "rb") : NULL;
    if (!stream)
        return true;
    buf_read(&text, stream, INT32_MAX);
    fclose(stream);
    return !text.length ||
           pattern_find("^" FIRST_LINE "(press [^#\n]*\n|" MOUSE_LINE ")*$", text.bytes, NULL);
}

static void add_presses(const int *keys, size_t count, struct buf *out)
{
    buf_puts(out, FIRST_LINE);
    for (size_t i = 0, end = 0; i < count; i = end) {
        while (end < count && keys[end] == keys[i])
            end++;
        if (keys[i] >= PRESS_CLICK) {
            buf_puts(out, MOUSE_LINE);
            continue;
        }
        buf_puts(out, "press ");
        tour_add_key_name(keys[i], out);
        buf_printf(out, end - i > 1 ? " %zu\n" : "\n", end - i);
    }
}

const char *tour_save(const char *path, const int *keys, size_t count)
{
    SCOPED struct buf text = { 0 };
    if (!holds_only_presses(path))
        return _("the file holds more than presses, so it is left as it is");
    add_presses(keys, count, &text);
    return file_write(path, text.bytes, text.length) ? NULL : strerror(errno);
}
