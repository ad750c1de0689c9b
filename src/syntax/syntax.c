#include "syntax/syntax.h"

#include "base/system.h"
#include "syntax/line_breaks.h"

/* One misreading can hide the next, so a text may be parsed this many times again. */
enum {
    MOST_CORRECTIONS = 8
};

#ifdef HAVE_TS_PARSER_PARSE_WITH_OPTIONS
struct whole_text {
    const char *bytes;
    uint32_t size;
};

static const char *read_rest(void *payload, uint32_t offset, TSPoint point UNUSED, uint32_t *count)
{
    const struct whole_text *text = payload;
    *count = text->size - MIN(offset, text->size);
    return text->bytes + text->size - *count;
}

static bool is_overdue(TSParseState *state)
{
    return system_time_ms() > *(const int64_t *)state->payload;
}

static TSTree *run_parser(TSParser *parser, const char *text, uint32_t size, int64_t most_ms)
{
    struct whole_text whole = { text, size };
    int64_t deadline_ms = system_time_ms() + most_ms;
    return ts_parser_parse_with_options(
        parser, NULL,
        (TSInput){ .payload = &whole, .read = read_rest, .encoding = TSInputEncodingUTF8 },
        (TSParseOptions){ &deadline_ms, most_ms ? is_overdue : NULL });
}
#else
/* Before tree-sitter 0.25. */
static TSTree *run_parser(TSParser *parser, const char *text, uint32_t size, int64_t most_ms)
{
    ts_parser_set_timeout_micros(parser, (uint64_t)most_ms * 1000);
    return ts_parser_parse_string(parser, NULL, text, size);
}
#endif

/* The JavaScript grammar ends a statement where one of the parser's ranges starts. */
static void split_into_ranges(TSParser *parser, const struct line_breaks *breaks)
{
    SCOPED VEC(TSRange) ranges = { 0 };
    TSRange rest = { .end_point = { UINT32_MAX, UINT32_MAX }, .end_byte = UINT32_MAX };
    vec_each (const struct line_break, each, &breaks->all) {
        if (!each->ends_statement)
            continue;
        vec_push(&ranges,
                 (TSRange){ rest.start_point, each->from, rest.start_byte, each->gap.start });
        vec_push(&ranges, (TSRange){ each->from, each->to, each->gap.start, each->gap.end });
        rest.start_point = each->to;
        rest.start_byte = each->gap.end;
    }
    vec_push(&ranges, rest);
    ts_parser_set_included_ranges(parser, ranges.items, (uint32_t)ranges.count);
}

/*
 * Parses again with the line breaks corrected. One that ends no statement becomes a space. One that
 * does becomes a range boundary, or a semicolon for TypeScript, whose grammar ignores ranges.
 */
static TSTree *parse_corrected(TSParser *parser, const char *text, size_t size, int64_t most_ms,
                               const struct line_breaks *breaks)
{
    const bool heeds_ranges = ts_parser_language(parser) == tree_sitter_javascript();
    SCOPED char *shown = mem_copy(text, size);
    vec_each (const struct line_break, each, &breaks->all) {
        if (each->ends_statement && heeds_ranges)
            continue;
        memset(shown + each->gap.start, ' ', each->gap.end - each->gap.start);
        shown[each->gap.end - 1] = each->ends_statement ? ';' : ' ';
    }
    if (heeds_ranges)
        split_into_ranges(parser, breaks);
    return run_parser(parser, shown, (uint32_t)size, most_ms);
}

/* NULL when a pass takes longer than `most_ms`, unless that is 0. */
static TSTree *parse_within(const TSLanguage *language, const char *text, size_t size,
                            int64_t most_ms)
{
    /* The library's own allocator would abort when memory runs out. */
    ts_set_allocator(mem_alloc, NULL, mem_resize, NULL);
    TSParser *parser = ts_parser_new();
    ts_parser_set_language(parser, language);
    assert(ts_parser_language(parser)); /* configure has checked the grammar's version */
    TSTree *tree = run_parser(parser, text, (uint32_t)size, most_ms);
    struct line_breaks breaks = { 0 };
    for (int pass = 0; pass < MOST_CORRECTIONS; pass++) {
        if (!tree || !line_breaks_find_misread(&breaks, tree, text, size))
            break;
        ts_tree_delete(tree);
        tree = parse_corrected(parser, text, size, most_ms, &breaks);
    }
    vec_free(&breaks.all);
    ts_parser_delete(parser);
    return tree;
}

TSTree *syntax_parse(const char *text, size_t size)
{
    return parse_within(tree_sitter_javascript(), text, size, 0);
}

TSTree *syntax_parse_types(const char *text, size_t size, int64_t most_ms)
{
    return parse_within(tree_sitter_typescript(), text, size, most_ms);
}

/* Valid code of this size parses quickly. The time limit is for slow recovery from errors. */
TSTree *syntax_parse_quickly(const char *text, size_t size, struct file *whole)
{
    const int64_t most_ms = 1000;
    const bool has_types = whole && whole->has_types;
    const TSLanguage *language = has_types ? tree_sitter_typescript() : tree_sitter_javascript();
    if (!whole || has_types || size > QUICK_PARSE_BYTES)
        return parse_within(language, text, MIN(size, QUICK_PARSE_BYTES), most_ms);
    if (!whole->tree)
        whole->tree = parse_within(language, text, size, most_ms);
    return whole->tree ? ts_tree_copy(whole->tree) : NULL;
}

void syntax_free(TSTree **tree)
{
    ts_tree_delete(*tree);
}

const TSTree *syntax_of(struct file *file)
{
    if (!file->tree)
        file->tree = syntax_parse(file_code(file), file->size);
    return file->tree;
}
