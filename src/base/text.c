#include "base/text.h"

#include "base/ascii.h"
#include "base/system.h"

#include <limits.h>
#include <utf8proc.h>
#include <wchar.h>

enum {
    REPLACEMENT = 0xFFFD,
    CONTROL_PICTURES = 0x2400,
    MOST_BYTES = 4, /* in a character */
};

static bool asks_for_utf8(void)
{
    static const char *const variables[] = { "LC_ALL", "LC_CTYPE", "LANG" };
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *name = getenv(variables[i]);
        if (name && *name)
            return strcasestr(name, "UTF-8") || strcasestr(name, "utf8");
    }
    return false;
}

/* Some locales, such as en_IN, are UTF-8 and do not say so. */
bool text_user_has_utf8(void)
{
    return asks_for_utf8() || system_locale_is_utf8();
}

/* The length of the character at `text`, or 0 where there is none. */
static int decode(const char *text, size_t bytes, uint32_t *code)
{
    utf8proc_int32_t decoded;
    const utf8proc_ssize_t length = utf8proc_iterate(
        (const utf8proc_uint8_t *)text, (utf8proc_ssize_t)MIN(bytes, MOST_BYTES), &decoded);
    *code = (uint32_t)decoded;
    return decoded > 0 ? (int)length : 0;
}

/* These reorder the text around them, so they could make a line read as another. */
static bool changes_direction(uint32_t code)
{
    return (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

/* -1 for what cannot be drawn. */
static int cols_of(uint32_t code)
{
    switch (utf8proc_category((utf8proc_int32_t)code)) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CN:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
        return -1;
    case UTF8PROC_CATEGORY_MC: /* a vowel sign, to which terminals give a cell */
        return 1;
    default:
        return changes_direction(code) ? -1 : utf8proc_charwidth((utf8proc_int32_t)code);
    }
}

struct glyph text_glyph(const char *text)
{
    const unsigned char first = (unsigned char)*text;
    if (first == '\t')
        return (struct glyph){ ' ', 1, 1 };
    if (first < ' ')
        return (struct glyph){ CONTROL_PICTURES + first, 1, 1 };
    if (first < 0x7F)
        return (struct glyph){ first, 1, 1 };

    uint32_t code;
    const int bytes = decode(text, strnlen(text, MOST_BYTES), &code);
    const int cols = bytes ? cols_of(code) : -1;
    if (cols < 0)
        return (struct glyph){ REPLACEMENT, MAX(bytes, 1), 1 };
    return (struct glyph){ code, bytes, cols };
}

void text_add_code(struct buf *out, uint32_t code)
{
    utf8proc_uint8_t bytes[MOST_BYTES];
    buf_add(out, bytes, (size_t)utf8proc_encode_char((utf8proc_int32_t)code, bytes));
}

/* Most text is printable ASCII, where a byte is a column and is safe as it is. */
static size_t plain_bytes(const char *text, size_t most)
{
    size_t bytes = 0;
    while (bytes < most && text[bytes] >= ' ' && text[bytes] <= '~')
        bytes++;
    return bytes;
}

int text_cols(const char *text)
{
    int cols = (int)plain_bytes(text, INT_MAX);
    text += cols;
    while (*text) {
        const struct glyph glyph = text_glyph(text);
        cols += glyph.cols;
        text += glyph.bytes;
    }
    return cols;
}

size_t text_valid_bytes(const char *text, size_t bytes)
{
    size_t at = 0;
    while (at < bytes) {
        uint32_t code;
        const bool ascii = text[at] && !(text[at] & 0x80);
        const int length = ascii ? 1 : decode(text + at, bytes - at, &code);
        if (!length)
            break;
        at += (size_t)length;
    }
    return at;
}

void text_add_safe(struct buf *out, const char *text, size_t bytes)
{
    const char *end = text + bytes;
    for (;;) {
        const size_t plain = plain_bytes(text, text < end ? (size_t)(end - text) : 0);
        buf_add(out, text, plain);
        text += plain;
        if (text >= end)
            return;
        const struct glyph glyph = text_glyph(text);
        text_add_code(out, glyph.code);
        text += glyph.bytes;
    }
}

static size_t bytes_in_cols(const char *text, int cols)
{
    size_t bytes = plain_bytes(text, (size_t)MAX(cols, 0));
    cols -= (int)bytes;
    while (text[bytes]) {
        const struct glyph glyph = text_glyph(text + bytes);
        cols -= glyph.cols;
        if (cols < 0)
            break;
        bytes += (size_t)glyph.bytes;
    }
    return bytes;
}

void text_add_clipped(struct buf *out, const char *text, int cols)
{
    const size_t fitting = bytes_in_cols(text, cols);
    if (!text[fitting]) {
        text_add_safe(out, text, fitting);
    } else if (cols > 0) {
        text_add_safe(out, text, bytes_in_cols(text, cols - 1));
        buf_puts(out, "…");
    }
}

static bool is_in_word(char byte)
{
    return ascii_is_alnum(byte) || byte == '_' || byte == '$';
}

void text_add_shortened(struct buf *out, const char *text, int cols)
{
    size_t kept = bytes_in_cols(text, cols - 1);
    while (kept > 0 && is_in_word(text[kept]) && is_in_word(text[kept - 1]))
        kept--;
    if (!kept || !text[bytes_in_cols(text, cols)]) {
        text_add_clipped(out, text, cols);
        return;
    }
    text_add_safe(out, text, kept);
    buf_puts(out, "…");
}

/* A capital starts a word too, as in onUserClick. */
static bool starts_word(const char *at)
{
    const bool is_capital = *at >= 'A' && *at <= 'Z';
    return (*at & 0xC0) != 0x80 && (is_capital || !ascii_is_alnum(*at) || !ascii_is_alnum(at[-1]));
}

void text_add_abridged(struct buf *out, const char *text, int cols)
{
    const int whole = text_cols(text);
    if (whole <= cols || cols < 2) {
        text_add_clipped(out, text, cols);
        return;
    }
    const char *tail = text + MAX(bytes_in_cols(text, whole - (cols - 1) / 2), 1);
    while (*tail && !(starts_word(tail) && text_cols(tail) <= (cols - 1) / 2))
        tail++;
    const size_t most = bytes_in_cols(text, cols - 1 - text_cols(tail));
    size_t head = most;
    while (head > 0 && !starts_word(text + head))
        head--;
    text_add_safe(out, text, head ? head : most);
    buf_puts(out, "…");
    text_add_safe(out, tail, strlen(tail));
}

const char *text_tail(const char *text, int cols)
{
    while (*text && text_cols(text) > cols)
        text += text_glyph(text).bytes;
    return text;
}

void text_add_padded(struct buf *out, const char *text, int cols)
{
    const size_t start = out->length;
    text_add_clipped(out, text, cols);
    buf_repeat(out, " ", cols - text_cols(buf_text(out) + start));
}

void text_add_squeezed(struct buf *out, const char *text, size_t bytes, size_t limit)
{
    const size_t start = out->length;
    bool gap = false;
    for (size_t i = 0; i < bytes; i++) {
        const bool continuation = (text[i] & 0xC0) == 0x80;
        if (ascii_is_space(text[i])) {
            gap = out->length > start;
            continue;
        }
        if (!continuation && out->length - start >= limit) {
            buf_puts(out, "…");
            return;
        }
        if (gap)
            buf_putc(out, ' ');
        buf_putc(out, text[i]);
        gap = false;
    }
}

static bool closes_phrase(uint32_t code)
{
    return wcschr(L"，。：；、！？）”", (wchar_t)code) != NULL;
}

size_t text_wrap(const char *text, int cols)
{
    const size_t fitting = bytes_in_cols(text, MAX(cols, 2));
    if (!text[fitting])
        return fitting;
    /* Chinese breaks between any two characters, but no line starts with its punctuation. */
    size_t best = 0;
    for (size_t at = 0; at <= fitting;) {
        const struct glyph glyph = text_glyph(text + at);
        if (glyph.code == ' ' || (glyph.cols == 2 && !closes_phrase(glyph.code)))
            best = at;
        at += (size_t)glyph.bytes;
    }
    return best ? best : fitting;
}

void text_add_safe_lines(struct buf *out, const struct buf *lines)
{
    const char *end = buf_text(lines) + lines->length;
    for (const char *at = buf_text(lines); at < end;) {
        const size_t bytes = (size_t)text_glyph(at).bytes;
        if (*at == '\n' || *at == '\t')
            buf_putc(out, *at);
        else
            text_add_safe(out, at, bytes);
        at += bytes;
    }
    if (lines->length && end[-1] != '\n')
        buf_putc(out, '\n');
}
