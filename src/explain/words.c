#include "explain/words.h"

#include "base/ascii.h"
#include "base/text.h"

#include <inttypes.h>
#include <string.h>

enum {
    FILE_NAME_COLS = 20
};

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
    if (blank[1] == 'W' &&
        (str_starts(who, "the ") || str_starts(who, "a ") || str_starts(who, "an ")))
        out->bytes[start] = ascii_to_upper(who[0]);
}

/* The first byte of a Chinese character in UTF-8. Its punctuation starts with others. */
static bool starts_ideograph(char byte)
{
    return (unsigned char)byte >= 0xE4 && (unsigned char)byte <= 0xE9;
}

static bool is_latin(char byte)
{
    return ascii_is_alnum(byte) || byte == ')';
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

/* Chinese has its word for "line" after the number, and the file's name comes after that. */
static const char *add_file(struct buf *out, const char *file, const char *rest)
{
    const char *const line_word = " 行";
    const size_t bytes = str_starts(rest, line_word) ? strlen(line_word) : 0;
    buf_add(out, rest, bytes);
    const char *template = _(" of {what}");
    buf_add(out, template, strcspn(template, "{"));
    text_add_clipped(out, file, FILE_NAME_COLS);
    buf_puts(out, template + strcspn(template, "}") + (strchr(template, '}') != NULL));
    return rest + bytes;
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
        if (blanks.file && str_starts(open, "{line}"))
            rest = add_file(out, blanks.file, rest);
    }
    add_piece(out, rest, strlen(rest));
}

/* With the mark that ends it, and any space after that. */
static size_t sentence_bytes(const char *text)
{
    static const char *const endings[] = { ". ", "? ", "! ", "。", "？", "！" };
    for (const char *at = text; *at; at++) {
        for (size_t i = 0; i < COUNT_OF(endings); i++) {
            if (str_starts(at, endings[i]))
                return (size_t)(at - text) + strlen(endings[i]);
        }
    }
    return strlen(text);
}

void drop_key_hints(struct buf *text)
{
    char *whole = buf_take(text);
    for (const char *rest = whole; *rest;) {
        const size_t bytes = sentence_bytes(rest);
        const char *start = rest + strspn(rest, " ");
        if (!str_starts(start, "Press ") && !str_starts(start, _("Press ")))
            buf_add(text, rest, bytes);
        rest += bytes;
    }
    while (text->length && text->bytes[text->length - 1] == ' ')
        buf_truncate(text, text->length - 1);
    free(whole);
}
