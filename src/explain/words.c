#include "explain/words.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

void say_time(struct buf *out, nanos time)
{
    const nanos tenth = MILLISECOND / 10;
    const nanos tenths = (time + tenth / 2) / tenth;
    const nanos centiseconds = (tenths + 50) / 100;
    if (time >= 10000 * MILLISECOND)
        buf_printf(out, "%.10g s", (double)centiseconds / 100);
    else if (tenths < 10 && tenths > 0)
        buf_printf(out, "0.%" PRId64 " ms", tenths);
    else
        buf_printf(out, "%" PRId64 " ms", (time + 3 * tenth) / MILLISECOND);
}

static void fill(struct buf *out, const char *blank, const struct blanks *blanks)
{
    const char *who = blanks->who ? blanks->who : "";
    const size_t start = out->length;
    if (str_starts(blank, "{who}") || str_starts(blank, "{Who}"))
        buf_puts(out, who);
    else if (str_starts(blank, "{what}"))
        buf_puts(out, blanks->what ? blanks->what : "");
    else if (str_starts(blank, "{line}"))
        buf_add_integer(out, blanks->line);
    else if (str_starts(blank, "{time}"))
        say_time(out, blanks->time);
    else if (str_starts(blank, "{n}"))
        buf_add_integer(out, blanks->n);
    if (blank[1] == 'W' && (str_starts(who, "the ") || str_starts(who, "a ")))
        out->bytes[start] = (char)toupper((unsigned char)who[0]);
}

/* The first byte of a Chinese character in UTF-8. Its punctuation starts with others. */
static bool starts_ideograph(char byte)
{
    return (unsigned char)byte >= 0xE4 && (unsigned char)byte <= 0xE9;
}

static bool is_latin(char byte)
{
    return isalnum((unsigned char)byte) || byte == ')';
}

/* Chinese sets Latin text off with spaces, and a template cannot know which a blank will hold. */
static void space_scripts_at(struct buf *out, size_t at)
{
    if (at == 0 || at >= out->length)
        return;
    const bool after_ideograph = at >= 3 && starts_ideograph(out->bytes[at - 3]);
    if (after_ideograph ? is_latin(out->bytes[at])
                        : is_latin(out->bytes[at - 1]) && starts_ideograph(out->bytes[at])) {
        buf_putc(out, ' ');
        memmove(out->bytes + at + 1, out->bytes + at, out->length - at - 1);
        out->bytes[at] = ' ';
    }
}

static void add_piece(struct buf *out, const char *text, size_t bytes)
{
    const size_t start = out->length;
    buf_add(out, text, bytes);
    space_scripts_at(out, start);
}

void say(struct buf *out, const char *template, struct blanks blanks)
{
    const char *rest = translate(template);
    const char *open;
    const char *close;
    while ((open = strchr(rest, '{')) && (close = strchr(open, '}'))) {
        add_piece(out, rest, (size_t)(open - rest));
        const size_t start = out->length;
        fill(out, open, &blanks);
        space_scripts_at(out, start);
        rest = close + 1;
    }
    add_piece(out, rest, strlen(rest));
}
