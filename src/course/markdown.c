#include "course/markdown.h"

#include "base/ascii.h"
#include "base/text.h"
#include "course/markdown_source.h"
#include "course/slides.h"

enum {
    HEADING_LEVELS = 6,
    HEADING_BYTES = 200,
    LONGEST_GUESSED = 60000 /* bytes of a fence that names no language */
};

struct reading {
    struct examples found;
    const struct file *file;
    syntax_checker *checker;
    size_t most;
    int chapter_level;
    struct buf title;       /* the last heading */
    struct buf chapter;     /* until an example takes it */
    cmark_node *prose;      /* owned: the blocks that no example has taken yet */
    unsigned under_heading; /* how many examples the last heading has so far */
};

/* The highest level that is used more than once: above it is only the title of the whole. */
static int chapter_level_of(cmark_node *document)
{
    unsigned uses[HEADING_LEVELS + 1] = { 0 };
    markdown_each (node, document)
        uses[cmark_node_get_heading_level(node)]++;
    int level = 1;
    while (level <= HEADING_LEVELS && uses[level] < 2)
        level++;
    return level <= HEADING_LEVELS ? level : 0;
}

/* Gives the prose so far as Markdown, which the caller frees. `heading` goes above bare text. */
static char *take_prose(struct reading *reading, const char *heading)
{
    cmark_node *first = cmark_node_first_child(reading->prose);
    /* A rule only starts a slide, which is then apart from that heading. */
    for (; cmark_node_get_type(first) == CMARK_NODE_THEMATIC_BREAK; heading = "") {
        cmark_node_free(first);
        first = cmark_node_first_child(reading->prose);
    }
    SCOPED char *markdown = cmark_render_commonmark(reading->prose, CMARK_OPT_DEFAULT, 0);
    struct buf out = { 0 };
    if (first && *heading && !cmark_node_get_heading_level(first)) {
        buf_puts(&out, "### ");
        slides_add_escaped(&out, heading);
        buf_puts(&out, "\n\n");
    }
    buf_puts(&out, first ? markdown : "");
    cmark_node_free(reading->prose);
    reading->prose = cmark_node_new(CMARK_NODE_DOCUMENT);
    return buf_take(&out);
}

static void add_prose_after(struct reading *reading)
{
    struct buf *after = &vec_last(&reading->found)->after;
    SCOPED char *more = take_prose(reading, buf_text(&reading->title));
    buf_printf(after, after->length && *more ? "\n%s" : "%s", more);
}

static void read_heading(struct reading *reading, cmark_node *heading)
{
    const int level = cmark_node_get_heading_level(heading);
    if (reading->under_heading)
        add_prose_after(reading);
    reading->under_heading = 0;
    SCOPED struct buf words = { 0 };
    slides_add_words(heading, &words);
    buf_truncate(&reading->title, 0);
    text_add_squeezed(&reading->title, buf_text(&words), words.length, HEADING_BYTES);
    if (!reading->found.title && !reading->found.count &&
        (level < reading->chapter_level || !reading->chapter_level))
        reading->found.title = mem_strdup(buf_text(&reading->title));
    if (level <= reading->chapter_level) {
        buf_truncate(&reading->chapter, 0);
        buf_puts(&reading->chapter, buf_text(&reading->title));
    }
}

static bool looks_like_javascript(syntax_checker *checker, const char *code)
{
    return strlen(code) <= LONGEST_GUESSED && pattern_find("[[:alnum:]]\\(", code, NULL) &&
           typescript_error_at(checker, code, strlen(code)) == NO_SYNTAX_ERROR;
}

/* False for a fence that holds something else. */
static bool read_language(const struct reading *reading, cmark_node *fence, struct example *example)
{
    const char *info = cmark_node_get_fence_info(fence);
    const char *code = cmark_node_get_literal(fence);
    char word[sizeof("javascriptreact")] = "";
    info += strspn(info, "{.");
    for (size_t i = 0; i + 1 < sizeof(word) && ascii_is_alnum(info[i]); i++)
        word[i] = ascii_to_lower(info[i]);
    const size_t bytes = strlen(word);
    example->format = str_listed("html htm", word, bytes)  ? FORMAT_PAGE
                      : str_listed("mjs mts", word, bytes) ? FORMAT_MODULE
                      : str_listed("cjs cts", word, bytes) ? FORMAT_COMMONJS
                                                           : FORMAT_SCRIPT;
    example->has_types = str_listed("ts mts cts typescript tsx", word, bytes);
    if (!code[strspn(code, " \t\n")])
        return false;
    if (!*info)
        return looks_like_javascript(reading->checker, code);
    return example->format != FORMAT_SCRIPT ||
           str_listed("js javascript jsx node nodejs es6 ts typescript tsx", word, bytes);
}

/* An indented block starts with its code, and a fence a line before it. */
static uint32_t first_line_of(cmark_node *block, const struct file *file)
{
    const uint32_t line = (uint32_t)cmark_node_get_start_line(block);
    const size_t start = file_line_start(file, line);
    const size_t bytes = file_line_end(file, line) - start;
    return line + (memmem(file->text + start, bytes, "```", strlen("```")) ||
                   memmem(file->text + start, bytes, "~~~", strlen("~~~")));
}

static void add_example(struct reading *reading, struct example example, const char *code)
{
    /* A heading with nothing under it but the code would only repeat the example's title. */
    cmark_node *last = cmark_node_last_child(reading->prose);
    if (*code && !strstr(code, " title:") && last && cmark_node_get_heading_level(last))
        cmark_node_free(last);
    example.code = mem_strdup(code);
    example.title = ++reading->under_heading > 1 && reading->title.length
                        ? str_format("%s (%u)", reading->title.bytes, reading->under_heading)
                        : mem_strdup(buf_text(&reading->title));
    example.chapter = buf_take(&reading->chapter);
    example.before =
        take_prose(reading, reading->under_heading > 1 ? buf_text(&reading->title) : "");
    vec_push(&reading->found, example);
}

static bool is_tour(cmark_node *fence)
{
    const char *info = cmark_node_get_fence_info(fence);
    return str_listed("tour", info, strcspn(info, " "));
}

static void add_tour(struct reading *reading, cmark_node *fence)
{
    struct examples *found = &reading->found;
    const uint32_t line = first_line_of(fence, reading->file);
    if (found->count && !vec_last(found)->tour) {
        vec_last(found)->tour = mem_strdup(cmark_node_get_literal(fence));
        vec_last(found)->tour_line = line;
    } else if (!found->stray_tour) {
        found->stray_tour = line - 1;
    }
}

static bool is_all_prose(const struct reading *reading, cmark_node *node)
{
    if (cmark_node_get_type(node) == CMARK_NODE_CODE_BLOCK)
        return !is_tour(node) && !read_language(reading, node, &(struct example){ 0 });
    markdown_each (child, node) {
        if (!is_all_prose(reading, child))
            return false;
    }
    return true;
}

/* Puts each item's number into its text, as the list is about to be taken apart. */
static void number_items(cmark_node *list)
{
    int number = cmark_node_get_list_start(list);
    markdown_each (item, list) {
        SCOPED char *marker = str_format("%d. ", number++);
        cmark_node *text = cmark_node_new(CMARK_NODE_TEXT);
        cmark_node_set_literal(text, marker);
        if (cmark_node_get_type(cmark_node_first_child(item)) == CMARK_NODE_PARAGRAPH)
            cmark_node_prepend_child(cmark_node_first_child(item), text);
        else
            cmark_node_free(text);
    }
}

/* A list or a quote that has an example in it is taken apart, so that the order is kept. */
static void read_blocks(struct reading *reading, cmark_node *parent)
{
    if (cmark_node_get_list_type(parent) == CMARK_ORDERED_LIST)
        number_items(parent);
    for (cmark_node *next, *block = cmark_node_first_child(parent);
         block && reading->found.count < reading->most; block = next) {
        struct example example = { 0 };
        const bool is_code = cmark_node_get_type(block) == CMARK_NODE_CODE_BLOCK;
        next = cmark_node_next(block);
        if (cmark_node_get_heading_level(block))
            read_heading(reading, block);
        if (is_code && is_tour(block)) {
            add_tour(reading, block);
        } else if (is_code && read_language(reading, block, &example)) {
            example.line = first_line_of(block, reading->file);
            add_example(reading, example, cmark_node_get_literal(block));
        } else if (cmark_node_get_type(block) == CMARK_NODE_ITEM ||
                   (!is_code && !is_all_prose(reading, block))) {
            read_blocks(reading, block);
        } else {
            cmark_node_append_child(reading->prose, block);
        }
    }
}

struct examples markdown_examples(const struct file *file, syntax_checker *checker, size_t most)
{
    struct reading reading = { .file = file, .checker = checker, .most = most };
    const bool is_code = !strstr(file->text, "```") && looks_like_javascript(checker, file->text);
    SCOPED char *text =
        is_code ? mem_strdup("") : markdown_source_of(file, &reading.found.warnings);
    cmark_node *document = slides_parse(text);
    reading.prose = cmark_node_new(CMARK_NODE_DOCUMENT);
    reading.chapter_level = chapter_level_of(document);
    read_blocks(&reading, document);
    if (!reading.found.count)
        add_example(&reading, (struct example){ .line = 1 }, is_code ? file->text : "");
    add_prose_after(&reading);
    cmark_node_free(reading.prose);
    cmark_node_free(document);
    buf_free(&reading.title);
    buf_free(&reading.chapter);
    return reading.found;
}

void examples_free(struct examples *examples)
{
    vec_each (struct example, example, examples) {
        free(example->code);
        free(example->title);
        free(example->chapter);
        free(example->before);
        buf_free(&example->after);
        free(example->tour);
    }
    free(examples->title);
    examples->title = NULL;
    buf_free(&examples->warnings);
    vec_free(examples);
}
