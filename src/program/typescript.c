#include "program/typescript.h"

#include "program/type_eraser.h"
#include "syntax/syntax.h"

/* The time limit for a parse that only guesses the language. */
enum {
    GUESS_MS = 250
};

/* A time limit far above what a valid file takes. Only recovery from errors reaches it. */
static int64_t time_limit_ms(size_t size)
{
    const size_t least_ms = 2000;
    const size_t bytes_per_ms = 1000;
    return (int64_t)(least_ms + size / bytes_per_ms);
}

void typescript_erase(struct file *file)
{
    if (file->has_types && !file->code)
        file->code =
            erase_types(file->text, file->size, time_limit_ms(file->size), &file->type_fault);
}

static bool is_unreadable(struct type_fault fault)
{
    return fault.message && !fault.is_refusal;
}

static size_t error_without_types(syntax_checker *checker, const char *text, size_t size)
{
    struct type_fault fault;
    SCOPED char *code = erase_types(text, size, GUESS_MS, &fault);
    const size_t offset = checker(code, size);
    return offset == NO_SYNTAX_ERROR && is_unreadable(fault) ? fault.offset : offset;
}

/* Of the two readings, the one that gets further is right. */
size_t typescript_error_at(syntax_checker *checker, const char *text, size_t size)
{
    const size_t as_javascript = checker(text, size);
    if (as_javascript == NO_SYNTAX_ERROR || size > QUICK_PARSE_BYTES)
        return as_javascript;
    const size_t as_typescript = error_without_types(checker, text, size);
    return MAX(as_javascript, as_typescript);
}

/* `new Promise<string>(f)` is JavaScript too, as two comparisons that nobody means. */
bool typescript_is_meant(syntax_checker *checker, const char *text, size_t size)
{
    if (size > QUICK_PARSE_BYTES)
        return false;
    const size_t as_javascript = checker(text, size);
    if (as_javascript != NO_SYNTAX_ERROR)
        return error_without_types(checker, text, size) > as_javascript;
    if (!strstr(text, ">("))
        return false;
    struct type_fault fault;
    SCOPED char *code = erase_types(text, size, GUESS_MS, &fault);
    return !is_unreadable(fault) && !str_equal(code, text);
}
