#include "program/draft.h"

#include "program/format.h"
#include "program/page.h"

enum {
    DEEPEST_PAGE = 1000
};

static const char code_pattern[] = "([(=].*[;{]|^[ \t]*[[:alnum:]_$.]+\\(.*\\)|^[ \t]*\\}\\))"
                                   "[ \t]*(/[/*].*)?$|^[ \t]*(const|let|var) .*=|^[ \t]*<[a-z!]";

void draft_init(struct draft *draft, const char *name, const char *text, syntax_checker *checker)
{
    *draft = (struct draft){ .name = name, .checker = checker };
    do {
        const size_t bytes = strcspn(text, "\n");
        vec_push(&draft->lines, mem_copy(text, bytes));
        text += bytes;
    } while (*text++);
}

void draft_free(struct draft *draft)
{
    vec_each (char *, line, &draft->lines)
        free(*line);
    vec_free(&draft->lines);
}

static bool is_blank(const char *line)
{
    return !line[strspn(line, " \t")];
}

void draft_text(const struct draft *draft, size_t end, struct buf *out)
{
    while (end && is_blank(draft->lines.items[end - 1]))
        end--;
    for (size_t line = 0; line < end; line++) {
        buf_puts(out, draft->lines.items[line]);
        buf_putc(out, '\n');
    }
}

size_t draft_next(const struct draft *draft, size_t from)
{
    while (from < draft->lines.count && is_blank(draft->lines.items[from]))
        from++;
    return MIN(from, draft->lines.count);
}

size_t draft_last(const struct draft *draft)
{
    size_t line = draft->lines.count - 1;
    while (line && is_blank(draft->lines.items[line]))
        line--;
    return line;
}

bool draft_is_page(const struct draft *draft)
{
    const size_t first = draft_next(draft, 0);
    const char *text = first < draft->lines.count ? draft->lines.items[first] : "";
    return program_format_of(draft->name, text) == FORMAT_PAGE && !str_starts(text, "```");
}

bool draft_has_code(const struct draft *draft, size_t from, size_t end)
{
    while (from < end && !pattern_find(code_pattern, draft->lines.items[from], NULL))
        from++;
    return from < end;
}

struct page_check {
    syntax_checker *checker;
    const char *text;
    size_t error;
};

static void check_script(void *context, const char *tag, const GumboVector *attributes,
                         struct span content)
{
    struct page_check *check = context;
    const GumboAttribute *type = gumbo_get_attribute(attributes, "type");
    if (check->error != NO_SYNTAX_ERROR || !str_equal(tag, "script") ||
        (type && !str_ends(type->value, "javascript") && !str_equal(type->value, "module")))
        return;
    const size_t error = check->checker(check->text + content.start, content.end - content.start);
    if (error != NO_SYNTAX_ERROR)
        check->error = content.start + error;
}

static size_t error_in_page(syntax_checker *checker, const char *text, size_t size)
{
    struct page_check check = { checker, text, NO_SYNTAX_ERROR };
    if (page_too_deep_at(text, size, DEEPEST_PAGE) == size)
        page_read(text, size, NULL,
                  &(struct page_reader){ .open = check_script, .context = &check });
    return check.error;
}

static size_t error_in(const struct draft *draft, const char *text, size_t size)
{
    if (draft_is_page(draft))
        return error_in_page(draft->checker, text, size);
    return is_javascript_name(draft->name) ? draft->checker(text, size)
                                           : typescript_error_at(draft->checker, text, size);
}

struct draft_place draft_error(struct draft *draft, size_t end)
{
    SCOPED struct buf text = { 0 };
    draft_text(draft, end, &text);
    draft->checks++;
    const size_t offset = error_in(draft, buf_text(&text), text.length);
    if (offset == NO_SYNTAX_ERROR)
        return (struct draft_place){ NO_SYNTAX_ERROR, 0 };
    struct draft_place place = { 0, offset };
    while (place.line + 1 < end && place.byte > strlen(draft->lines.items[place.line]))
        place.byte -= strlen(draft->lines.items[place.line++]) + 1;
    return place;
}

bool draft_may_act(const char *text)
{
    return pattern_find(
        "[(=`]|\\+\\+|--|['\"]use strict|^[ \t]*(await|break|continue|debugger|delete|import|new|return|throw|yield)([^[:alnum:]]|$)",
        text, NULL);
}

/* After MOST_CHECKS it answers true, so that nothing is dropped unchecked. */
static bool parses_alone(struct draft *draft, size_t from, size_t end)
{
    SCOPED struct buf text = { 0 };
    for (size_t line = from; line < end; line++)
        buf_printf(&text, "%s\n", draft->lines.items[line]);
    return ++draft->checks > MOST_CHECKS ||
           draft->checker(buf_text(&text), text.length) == NO_SYNTAX_ERROR;
}

size_t draft_find_possible_code(struct draft *draft, size_t from, size_t end)
{
    size_t first = end;
    for (size_t line = from; line < end; line++) {
        const char *text = draft->lines.items[line];
        if (!draft_may_act(text) || str_starts(text + strspn(text, " \t"), "//"))
            continue;
        if (parses_alone(draft, line, line + 1))
            return line;
        first = MIN(first, line);
    }
    return first < end && parses_alone(draft, first, end) ? first : end;
}

/* Puts `@` before the line. That is a syntax error anywhere but in a comment or a template. */
bool draft_is_quoted(struct draft *draft, size_t line)
{
    if (line == draft_next(draft, 0))
        return false;
    char *own = draft->lines.items[line];
    SCOPED char *probe = str_format("@%s", own);
    draft->lines.items[line] = probe;
    const struct draft_place error = draft_error(draft, draft->lines.count);
    draft->lines.items[line] = own;
    return error.line > line;
}

void draft_cut(struct draft *draft, size_t line, struct match part)
{
    char *text = draft->lines.items[line];
    memmove(text + part.start, text + part.end, strlen(text + part.end) + 1);
}

bool draft_blank(struct draft *draft, size_t from, size_t end)
{
    const bool had_text = draft_next(draft, from) < end;
    for (; from < end; from++)
        draft->lines.items[from][0] = '\0';
    return had_text;
}
