#include "explain/words.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

void say_time(struct buf *out, nanos time)
{
    const nanos tenth = MILLISECOND / 10;
    const nanos tenths = (time + tenth / 2) / tenth;
    if (time >= 10000 * MILLISECOND)
        buf_printf(out, "%.10g s", (double)((tenths + 50) / 100) / 100);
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

void say(struct buf *out, const char *template, struct blanks blanks)
{
    const char *rest = translate(template);
    const char *open;
    const char *close;
    while ((open = strchr(rest, '{')) && (close = strchr(open, '}'))) {
        buf_add(out, rest, (size_t)(open - rest));
        fill(out, open, &blanks);
        rest = close + 1;
    }
    buf_puts(out, rest);
}
