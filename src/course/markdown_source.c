#include "course/markdown_source.h"

#include "base/ascii.h"
#include "base/pattern.h"

enum {
    FENCE_MARKS = 3,
    CODE_INDENT = 4,
    LONGEST_TAG = 2000
};

struct scanner {
    const struct file *file;
    struct buf *warnings;
    struct buf out;
    const char *fence; /* the marks that opened the fence that it is in, or NULL */
    size_t indent;     /* of the text inside a wrapping tag, which is not meant as code */
    bool follows_tag;
    bool is_past_comments; /* none ends after here, so there is no need to search again */
};

/* Blogs start with settings between two lines of dashes, or of plus signs. */
static size_t front_matter_bytes(const char *text)
{
    const char *start = text + strspn(text, "\n");
    struct match end;
    const bool found =
        (str_starts(start, "---") || str_starts(start, "+++")) &&
        pattern_find("^(---|\\+\\+\\+) *\n+(#[^\n]*\n)*[[:alnum:]_-]+ *[:=]", start, NULL) &&
        pattern_find("\n(---|\\+\\+\\+|\\.\\.\\.) *(\n|$)", start, &end);
    return found ? (size_t)(start - text) + end.end : 0;
}

/* Passes over some bytes, but keeps their line feeds. */
static const char *drop(struct scanner *scanner, const char *text, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++)
        buf_puts(&scanner->out, text[i] == '\n' ? "\n" : "");
    return text + bytes;
}

/* The length of a comment that starts here, in HTML's form or in JSX's; otherwise 0. */
static size_t comment_bytes(struct scanner *scanner, const char *text)
{
    const char *close = str_starts(text, "<!--") ? "-->" : str_starts(text, "{/*") ? "*/}" : NULL;
    const char *end = close && !scanner->is_past_comments ? strstr(text, close) : NULL;
    scanner->is_past_comments |= close && !end;
    return end ? (size_t)(end - text) + strlen(close) : 0;
}

/* The same for a comment, a JSX tag, a tag of layout, or the :::tip that opens an aside. */
static size_t wrapper_bytes(struct scanner *scanner, const char *text)
{
    if (str_starts(text, ":::"))
        return strcspn(text, " \n");
    const char *name = text + 1 + (text[1] == '/');
    size_t name_bytes = 0;
    while (*text == '<' && ascii_is_alnum(name[name_bytes]))
        name_bytes++;
    const bool wraps = name_bytes && strchr(" \n/>", name[name_bytes]) &&
                       ((*name >= 'A' && *name <= 'Z' && name_bytes > 1) ||
                        str_listed("a br center details div p section summary", name, name_bytes));
    int braces = 0;
    for (size_t at = 0; wraps && text[at] && at < LONGEST_TAG; at++) {
        braces += (text[at] == '{') - (text[at] == '}');
        if (text[at] == '>' && !braces)
            return at + 1;
    }
    return comment_bytes(scanner, text);
}

static size_t run_of(const char *marks)
{
    return strspn(marks, *marks == '`' ? "`" : "~");
}

static uint32_t line_at(const struct scanner *scanner, const char *text)
{
    return file_line_of(scanner->file, (size_t)(text - scanner->file->text));
}

/* Notes whether a line opens or closes a fence. One may stand in a list or a quote. */
static void follow_fences(struct scanner *scanner, const char *line)
{
    const char *fence = scanner->fence;
    const char *marks = line + strspn(line, fence ? " \t>" : " \t>-+*.)0123456789");
    const char *info = marks + run_of(marks) + strspn(marks + run_of(marks), " \t");
    const size_t info_bytes = strcspn(info, "\n");
    if (run_of(marks) < FENCE_MARKS || memchr(info, '`', info_bytes) ||
        (fence && (*marks != *fence || run_of(marks) < run_of(fence))))
        return;
    if (fence && info_bytes)
        buf_printf(scanner->warnings, "%s:%u: this starts a fence, but that of line %u is open\n",
                   scanner->file->name, line_at(scanner, marks), line_at(scanner, fence));
    else
        scanner->fence = fence ? NULL : marks;
}

/* Copies a line that starts with a wrapping tag, less all such tags. Returns its end. */
static const char *copy_unwrapped(struct scanner *scanner, const char *text)
{
    while (*text && *text != '\n') {
        const size_t bytes = wrapper_bytes(scanner, text);
        if (!bytes)
            buf_printf(&scanner->out, *text == '<' ? "\\%c" : "%c", *text);
        text = bytes ? drop(scanner, text, bytes) : text + 1;
    }
    scanner->follows_tag = true;
    return text;
}

/* Returns the end of the line. */
static const char *copy_line(struct scanner *scanner, const char *line)
{
    const char *end = str_find_or_end(line, '\n');
    const size_t spaces = strspn(line, " \t");
    const bool is_prose = !scanner->fence;
    if (line + spaces == end && is_prose)
        return end;
    if (scanner->follows_tag)
        scanner->indent = spaces < CODE_INDENT ? 0 : spaces;
    scanner->follows_tag = false;
    const bool is_mdx = is_prose && str_ends(scanner->file->name, ".mdx");
    if (is_mdx && (str_starts(line, "import ") || str_starts(line, "export "))) {
        /* Such a statement goes on to the next blank line. */
        while (*end && end[1] && !strchr("\n`~", end[1]))
            end = str_find_or_end(end + 1, '\n');
        return drop(scanner, line, (size_t)(end - line));
    }
    const bool may_be_tag = is_mdx || (is_prose && spaces < scanner->indent + CODE_INDENT);
    if (may_be_tag && wrapper_bytes(scanner, line + spaces))
        return copy_unwrapped(scanner, line + spaces);
    follow_fences(scanner, line);
    const size_t dropped = MIN(spaces, scanner->indent);
    buf_add(&scanner->out, line + dropped, spaces - dropped);
    const bool is_tag = may_be_tag && line[spaces] == '<' && !str_starts(line + spaces, "<http");
    buf_puts(&scanner->out, is_tag ? "\\" : "");
    buf_add(&scanner->out, line + spaces, (size_t)(end - line) - spaces);
    return end;
}

char *markdown_source_of(const struct file *file, struct buf *warnings)
{
    struct scanner scanner = { .file = file, .warnings = warnings };
    for (const char *text = drop(&scanner, file->text, front_matter_bytes(file->text)); *text;) {
        text = copy_line(&scanner, text);
        text = drop(&scanner, text, *text == '\n');
    }
    if (scanner.fence)
        buf_printf(warnings, "%s:%u: this fence is never closed\n", file->name,
                   line_at(&scanner, scanner.fence));
    return buf_take(&scanner.out);
}
