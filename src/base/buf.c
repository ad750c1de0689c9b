#include "base/buf.h"

#include "base/ascii.h"

#include <stdarg.h>
#include <strings.h>

void buf_reserve(struct buf *buf, size_t extra)
{
    const size_t a_line = 120; /* most texts then never have to move */
    if (buf->length + extra >= buf->capacity)
        buf->bytes = vec_grown(buf->bytes, &buf->capacity, MAX(buf->length + extra + 1, a_line), 1);
}

void buf_add(struct buf *buf, const void *bytes, size_t count)
{
    buf_reserve(buf, count);
    if (count)
        memcpy(buf->bytes + buf->length, bytes, count);
    buf->length += count;
    buf->bytes[buf->length] = '\0';
}

void buf_puts(struct buf *buf, const char *text)
{
    buf_add(buf, text, strlen(text));
}

void buf_putc(struct buf *buf, char byte)
{
    buf_reserve(buf, 1);
    buf->bytes[buf->length++] = byte;
    buf->bytes[buf->length] = '\0';
}

void buf_add_integer(struct buf *buf, int64_t value)
{
    char digits[sizeof("-9223372036854775808")];
    size_t start = sizeof(digits);
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do {
        digits[--start] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (value < 0)
        digits[--start] = '-';
    buf_add(buf, digits + start, sizeof(digits) - start);
}

void buf_repeat(struct buf *buf, const char *text, int times)
{
    for (int i = 0; i < times; i++)
        buf_puts(buf, text);
}

PRINTF_LIKE(2, 0) static void add_formatted(struct buf *buf, const char *format, va_list arguments)
{
    const size_t usual_bytes = 64;
    va_list again;
    va_copy(again, arguments);
    buf_reserve(buf, usual_bytes);
    const size_t room = buf->capacity - buf->length;
    const int length = vsnprintf(buf->bytes + buf->length, room, format, arguments);
    if (length < 0)
        mem_exhausted();
    if ((size_t)length >= room) {
        buf_reserve(buf, (size_t)length);
        vsnprintf(buf->bytes + buf->length, (size_t)length + 1, format, again);
    }
    buf->length += (size_t)length;
    va_end(again);
}

void buf_printf(struct buf *buf, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_formatted(buf, format, arguments);
    va_end(arguments);
}

void buf_truncate(struct buf *buf, size_t length)
{
    if (length < buf->length) {
        buf->length = length;
        buf->bytes[length] = '\0';
    }
}

const char *buf_text(const struct buf *buf)
{
    return buf->bytes ? buf->bytes : "";
}

char *buf_take(struct buf *buf)
{
    char *text = buf->bytes ? buf->bytes : mem_strdup("");
    *buf = (struct buf){ 0 };
    return text;
}

void buf_free(struct buf *buf)
{
    free(buf->bytes);
    *buf = (struct buf){ 0 };
}

bool buf_read(struct buf *buf, FILE *stream, size_t limit)
{
    char chunk[BUFSIZ];
    size_t count;
    while (buf->length <= limit && (count = fread(chunk, 1, sizeof(chunk), stream)) > 0)
        buf_add(buf, chunk, count);
    return !ferror(stream);
}

char *str_format(const char *format, ...)
{
    struct buf text = { 0 };
    va_list arguments;
    va_start(arguments, format);
    add_formatted(&text, format, arguments);
    va_end(arguments);
    return buf_take(&text);
}

bool str_equal(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool str_starts(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool str_ends(const char *text, const char *suffix)
{
    const size_t length = strlen(text);
    const size_t tail = strlen(suffix);
    return length >= tail && strcasecmp(text + length - tail, suffix) == 0;
}

bool str_listed(const char *list, const char *word, size_t word_bytes)
{
    while (*list) {
        const size_t bytes = strcspn(list, " ");
        if (bytes == word_bytes && memcmp(list, word, bytes) == 0)
            return true;
        list += bytes + (list[bytes] == ' ');
    }
    return false;
}

const char *str_find_or_end(const char *text, char byte)
{
    const char *found = strchr(text, byte);
    return found ? found : text + strlen(text);
}

static size_t count_digits(const char *text)
{
    return strspn(text, "0123456789");
}

/* A number with a zero in front is read as a fraction, as by `ls -v`: "09" is before "1". */
int str_compare_numbered(const char *a, const char *b)
{
    size_t same = 0;
    while (a[same] && a[same] == b[same])
        same++;
    size_t start = same;
    while (start && ascii_is_digit(a[start - 1]))
        start--;
    const size_t a_digits = count_digits(a + start);
    const size_t b_digits = count_digits(b + start);
    if (!a_digits || !b_digits || a_digits == b_digits)
        return strcmp(a, b);
    if (a[start] == '0' && b[start] == '0' && start + MIN(a_digits, b_digits) == same &&
        strspn(a + start, "0") >= same - start)
        return a_digits > b_digits ? -1 : 1;
    if (a[start] == '0' || b[start] == '0')
        return strcmp(a, b);
    return a_digits < b_digits ? -1 : 1;
}

char **str_split_words(char *text, int *count)
{
    VEC(char *) words = { 0 };
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        char *end = text;
        vec_push(&words, text);
        for (char quote = 0; *text && (quote || *text != ' '); text++) {
            if (quote ? *text == quote : *text == '\'' || *text == '"')
                quote = (char)(quote ? 0 : *text);
            else
                *end++ = *text;
        }
        text += *text == ' ';
        *end = '\0';
    }
    *count = (int)words.count;
    return words.items;
}
