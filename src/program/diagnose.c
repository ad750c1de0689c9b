#include "program/diagnose.h"

#include "base/pattern.h"

enum {
    LINE_BYTES_READ = 400
};

#define TYPESCRIPT "this looks like TypeScript, which runs only in a file that ends in .ts"
#define FENCES "the file has Markdown fences (```); keep only the code between them"
#define STRAY_AWAIT "await works only in an async function, or at the top level of a module"
#define LOUPE                                                      \
    "$.on exists only in Loupe; in a page with a <button>, write " \
    "document.querySelector('button').addEventListener('click', …)"
#define WORD_START "(^|[^[:alnum:]_])"
#define WORD_END "([^[:alnum:]_]|$)"
#define GENERIC_CALL "[[:alnum:]]<[[:alpha:]][][[:alnum:] ,|<>]*>\\("

struct symptom {
    const char *pattern;
    const char *cause;
};

/* In order of certainty: a wrong character right at the error first, and TypeScript last. */
static const struct symptom symptoms[] = {
    { "‘|’|“|”", "these are curly quotes, as blogs and word processors make them; use ' or \"" },
    { "（|）|｛|｝|［|］|【|】|；|，|。|：|＝|＞|＜|！|？|＇|＂|．",
      "this is full-width punctuation; type it again with an English keyboard layout" },
    { "\u200B|\u2060|\u00AD",
      "there is an invisible character here, from copying; type the line again" },
    { "&(gt|lt|amp|quot);", "this is an HTML entity, from copying a page's source" },
    { WORD_START "using +[[:alpha:]_$][[:alnum:]_$]* *=",
      "`using` is not modelled; use try and finally" },
    { "(^|[(=>,]|return) *<[[:alpha:]/>]",
      "this looks like JSX or HTML, and a script may hold only JavaScript; compile JSX first, or "
      "use createElement or htm" },
    { ": *(string|number|boolean|void|any|unknown|never)" WORD_END
      "|\\) *: *[[:upper:]]|(let|const|var) +[[:alnum:]_]+ *:|"
      "\\( *[[:alnum:]_]+\\?? *:|^ *(export +)?(interface|enum|type|declare|abstract) +[[:alpha:]]|" WORD_START
      "(private|public|protected|readonly|implements) +[[:alpha:]]|[])[:alnum:]] as [[:alpha:]]|" GENERIC_CALL,
      TYPESCRIPT },
};

static bool matches(const char *pattern, const char *text, bool at_start)
{
    struct match match;
    return pattern_find(pattern, text, &match) && (!at_start || match.start == 0);
}

/* The line round an offset, which the caller frees, and how far into it the offset is. */
static char *line_around(const struct file *file, size_t offset, size_t *into)
{
    const uint32_t line = file_line_of(file, offset);
    const size_t end = file_line_end(file, line);
    offset = MIN(offset, end);
    const size_t start =
        MAX(file_line_start(file, line) + LINE_BYTES_READ, offset) - LINE_BYTES_READ;
    *into = offset - start;
    return mem_copy(file->text + start, MIN(end, offset + LINE_BYTES_READ) - start);
}

/* In a page, the markup on a script's first and last lines is no part of it. */
static void blank_out_markup(char *line, size_t into)
{
    char *closing = strcasestr(line + into, "</script");
    if (closing)
        *closing = '\0';
    for (char *tag; (tag = strcasestr(line, "<script")) && tag < line + into;)
        memset(line, ' ', MIN(into, (size_t)(str_find_or_end(tag, '>') + 1 - line)));
}

/* Where `await` is only a name, the parser trips over whatever follows it. */
static bool follows_await(const char *line, size_t into)
{
    SCOPED char *before = mem_copy(line, into);
    return matches(WORD_START "await *$", before, false);
}

static bool has_fence(const struct file *file)
{
    return str_starts(file->text, "```") || strstr(file->text, "\n```");
}

const char *diagnose_syntax_error(const struct file *file, size_t offset)
{
    if (file->type_fault.is_refusal)
        return NULL;
    if (has_fence(file))
        return FENCES;
    size_t into;
    SCOPED char *line = line_around(file, offset, &into);
    blank_out_markup(line, into);
    const char *cause = NULL;
    /* Chinese punctuation elsewhere in the line is probably in a string, and innocent. */
    for (size_t i = 0; i < COUNT_OF(symptoms) && !cause; i++) {
        const bool is_character = symptoms[i].pattern[0] & 0x80;
        const bool is_expected = file->has_types && str_equal(symptoms[i].cause, TYPESCRIPT);
        if (!is_expected &&
            matches(symptoms[i].pattern, is_character ? line + into : line, is_character))
            cause = symptoms[i].cause;
    }
    if (!cause && matches(symptoms[0].pattern, line, false))
        cause = symptoms[0].cause;
    if (!cause && follows_await(line, into))
        cause = STRAY_AWAIT;
    return cause;
}

/* new Promise<string>(...) is valid JavaScript: two comparisons. */
const char *diagnose_runtime_error(const struct file *file, size_t offset)
{
    size_t into;
    SCOPED char *line = line_around(file, offset, &into);
    return str_starts(line, "```")                                  ? FENCES
           : strstr(line, "$.on(")                                  ? LOUPE
           : !file->has_types && matches(GENERIC_CALL, line, false) ? TYPESCRIPT
                                                                    : NULL;
}

/* Where a comment or a one-line string that starts here ends; otherwise, just past this byte. */
static const char *skip_token(const char *text)
{
    if (str_starts(text, "//"))
        return str_find_or_end(text, '\n');
    if (str_starts(text, "/*")) {
        const char *end = strstr(text + 2, "*/");
        return end ? end + 2 : strchr(text, '\0');
    }
    const char first = *text++;
    if (first == '\\' && *text)
        return text + 1;
    if (first != '\'' && first != '"')
        return text;
    while (*text && *text != '\n' && *text != first)
        text += 1 + (text[0] == '\\' && text[1]);
    return text + (*text == first);
}

/* This scans the text, since deep nesting could overflow a parser's stack. */
size_t diagnose_too_deep_at(const char *text, size_t size, size_t limit)
{
    size_t depth = 0;
    for (const char *at = text; at < text + size; at = skip_token(at)) {
        if (*at == ')' || *at == ']' || *at == '}')
            depth -= depth > 0;
        else if ((*at == '(' || *at == '[' || *at == '{') && ++depth > limit)
            return (size_t)(at - text);
    }
    return size;
}
