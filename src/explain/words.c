#include "explain/words.h"

#include "base/ascii.h"
#include "base/text.h"

#include <inttypes.h>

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

bool starts_with_article(const char *english)
{
    return str_starts(english, "the ") || str_starts(english, "a ") || str_starts(english, "an ");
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
    if (blank[1] == 'W' && (starts_with_article(who) || str_starts(who, "hidden job ")))
        out->bytes[start] = ascii_to_upper(who[0]);
}

/* What a character is to the spacing of Chinese. */
enum edge {
    EDGE_NONE,
    EDGE_SPACE,
    EDGE_IDEOGRAPH,
    EDGE_WIDE_MARK, /* full-width punctuation, which has its space built in */
    EDGE_WORD,
    EDGE_MARK
};

static enum edge edge_at(const struct buf *text, size_t at)
{
    if (at >= text->length || text->bytes[at] == '\n')
        return EDGE_NONE;
    const uint32_t code = text_glyph(text->bytes + at).code;
    if (code == ' ')
        return EDGE_SPACE;
    if (code >= 0x3400 && code <= 0x9FFF)
        return EDGE_IDEOGRAPH;
    if ((code >= 0x3000 && code <= 0x303F) || (code >= 0xFF00 && code <= 0xFF60) ||
        code == 0x201C || code == 0x201D)
        return EDGE_WIDE_MARK;
    return ascii_is_alnum(text->bytes[at]) ? EDGE_WORD : EDGE_MARK;
}

static enum edge edge_before(const struct buf *text, size_t at)
{
    if (at == 0)
        return EDGE_NONE;
    do
        at--;
    while (at > 0 && (text->bytes[at] & 0xC0) == 0x80);
    return strchr(")]}", text->bytes[at]) ? EDGE_WORD : edge_at(text, at);
}

/* A name is set off like a word, whatever it starts or ends with. A template's quote is not. */
static enum edge as_name(enum edge edge, bool is_name)
{
    return is_name && edge == EDGE_MARK ? EDGE_WORD : edge;
}

static bool needs_space(enum edge left, enum edge right)
{
    return (left == EDGE_IDEOGRAPH && right == EDGE_WORD) ||
           (left == EDGE_WORD && right == EDGE_IDEOGRAPH);
}

static bool refuses_space(enum edge left, enum edge right)
{
    return (left == EDGE_IDEOGRAPH && right == EDGE_IDEOGRAPH) || left == EDGE_WIDE_MARK ||
           right == EDGE_WIDE_MARK;
}

/* Where a piece of a sentence comes from. */
enum piece {
    PIECE_EARLIER, /* it was there before this template, and its spaces are not ours to take */
    PIECE_TEMPLATE,
    PIECE_BLANK
};

static void drop_space(struct buf *out, size_t at)
{
    memmove(out->bytes + at, out->bytes + at + 1, out->length - at - 1);
    buf_truncate(out, out->length - 1);
}

/*
 * Chinese sets Latin text off with spaces, and a template cannot know which a blank will hold. So
 * this mends the seam before a piece that has been added at `at`, and notes it in `last`.
 */
static void join_piece(struct buf *out, size_t at, enum piece piece, enum piece *last)
{
    if (at == out->length)
        return;
    const enum piece before = *last;
    *last = piece;
    if (language_in_use() != LANGUAGE_CHINESE)
        return;
    const enum edge left = as_name(edge_before(out, at), before == PIECE_BLANK);
    const enum edge right = as_name(edge_at(out, at), piece == PIECE_BLANK);
    if (needs_space(left, right)) {
        buf_putc(out, ' ');
        memmove(out->bytes + at + 1, out->bytes + at, out->length - at - 1);
        out->bytes[at] = ' ';
    } else if (left == EDGE_SPACE && before == PIECE_TEMPLATE) {
        if (refuses_space(edge_before(out, at - 1), right))
            drop_space(out, at - 1);
    } else if (right == EDGE_SPACE && piece == PIECE_TEMPLATE) {
        if (refuses_space(left, edge_at(out, at + 1)))
            drop_space(out, at);
    }
}

static void add_piece(struct buf *out, const char *text, size_t bytes, enum piece *last)
{
    const size_t start = out->length;
    buf_add(out, text, bytes);
    join_piece(out, start, PIECE_TEMPLATE, last);
}

void say_gap(struct buf *out)
{
    if (language_in_use() != LANGUAGE_CHINESE || edge_before(out, out->length) != EDGE_WIDE_MARK)
        buf_putc(out, ' ');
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

void say_with(struct buf *out, const char *template, struct blanks blanks)
{
    const char *rest = translate(template);
    const char *open;
    const char *close;
    enum piece last = PIECE_EARLIER;
    while ((open = strchr(rest, '{')) && (close = strchr(open, '}'))) {
        add_piece(out, rest, (size_t)(open - rest), &last);
        const size_t start = out->length;
        fill(out, open, &blanks);
        join_piece(out, start, PIECE_BLANK, &last);
        rest = close + 1;
        if (blanks.file && str_starts(open, "{line}"))
            rest = add_file(out, blanks.file, rest);
    }
    add_piece(out, rest, strlen(rest), &last);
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

static bool is_key_hint(const char *sentence)
{
    sentence += strspn(sentence, " ");
    return str_starts(sentence, "Press ") || str_starts(sentence, _("Press "));
}

bool has_key_hint(const char *text)
{
    while (*text && !is_key_hint(text))
        text += sentence_bytes(text);
    return *text != '\0';
}

void drop_key_hints(struct buf *text)
{
    SCOPED char *whole = buf_take(text);
    for (const char *rest = whole; *rest;) {
        const size_t bytes = sentence_bytes(rest);
        if (!is_key_hint(rest))
            buf_add(text, rest, bytes);
        rest += bytes;
    }
    while (text->length && text->bytes[text->length - 1] == ' ')
        buf_truncate(text, text->length - 1);
}
