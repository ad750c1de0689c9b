#include "course/markdown.h"

#include "base/ascii.h"
#include "base/text.h"
#include "program/typescript.h"

#include <cmark.h>

enum {
    HEADING_LEVELS = 6,
    HEADING_BYTES = 200,
    LONGEST_GUESSED = 60000 /* bytes of a fence that names no language */
};

struct reading {
    struct examples found;
    syntax_checker *checker;
    int chapter_level;
    struct buf words;   /* of the heading or paragraph that is being read */
    struct buf title;   /* the last heading */
    struct buf chapter; /* until an example takes it */
    struct buf intro;
    size_t chapter_intro; /* how much of `intro` stands under the chapter's own heading */
    bool is_under_chapter;
    unsigned under_heading; /* how many examples the last heading has so far */
};

/* Blogs put settings between two lines of dashes, which CommonMark would read as a heading. */
static void blank_front_matter(char *text)
{
    const char *end = str_starts(text, "---\n") ? strstr(text, "\n---\n") : NULL;
    if (!end || !pattern_find("^---\n+[[:alnum:]_-]+ *:", text, NULL))
        return;
    for (; text < end + strlen("\n---"); text++)
        *text = *text == '\n' ? '\n' : ' ';
}

/* The highest level that is used more than once: above it is only the title of the whole. */
static int chapter_level_of(cmark_node *document)
{
    unsigned uses[HEADING_LEVELS + 1] = { 0 };
    for (cmark_node *node = cmark_node_first_child(document); node; node = cmark_node_next(node))
        uses[cmark_node_get_heading_level(node)]++;
    int level = 1;
    while (level <= HEADING_LEVELS && uses[level] < 2)
        level++;
    return level <= HEADING_LEVELS ? level : 0;
}

static void end_heading(struct reading *reading, int level)
{
    buf_truncate(&reading->title, 0);
    text_add_squeezed(&reading->title, buf_text(&reading->words), reading->words.length,
                      HEADING_BYTES);
    if (!reading->found.title && !reading->found.count &&
        (level < reading->chapter_level || !reading->chapter_level))
        reading->found.title = mem_strdup(buf_text(&reading->title));
    if (reading->is_under_chapter && reading->chapter.length)
        reading->chapter_intro = reading->intro.length;
    reading->is_under_chapter = level <= reading->chapter_level;
    if (reading->is_under_chapter) {
        buf_truncate(&reading->chapter, 0);
        buf_puts(&reading->chapter, buf_text(&reading->title));
        reading->chapter_intro = 0;
    }
    buf_truncate(&reading->intro, reading->chapter_intro);
    reading->under_heading = 0;
}

static void add_item_mark(cmark_node *item, struct buf *out)
{
    cmark_node *list = cmark_node_parent(item);
    int number = cmark_node_get_list_start(list);
    if (cmark_node_get_list_type(list) != CMARK_ORDERED_LIST) {
        buf_puts(out, "- ");
        return;
    }
    while ((item = cmark_node_previous(item)))
        number++;
    buf_printf(out, "%d. ", number);
}

static void end_paragraph(struct reading *reading, cmark_node *paragraph)
{
    struct buf line = { 0 };
    text_add_squeezed(&line, buf_text(&reading->words), reading->words.length, SIZE_MAX);
    const bool is_item = cmark_node_get_type(cmark_node_parent(paragraph)) == CMARK_NODE_ITEM &&
                         !cmark_node_previous(paragraph);
    buf_puts(&reading->intro, line.length && reading->intro.length ? "\n" : "");
    if (line.length && is_item)
        add_item_mark(cmark_node_parent(paragraph), &reading->intro);
    buf_puts(&reading->intro, buf_text(&line));
    buf_free(&line);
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
    if (!*info)
        return looks_like_javascript(reading->checker, cmark_node_get_literal(fence));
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

static void add_example(struct reading *reading, cmark_node *block, const struct file *file)
{
    const char *code = cmark_node_get_literal(block);
    struct example example = { .line = first_line_of(block, file) };
    if (!code[strspn(code, " \t\n")] || !read_language(reading, block, &example))
        return;
    example.code = mem_strdup(code);
    example.title = ++reading->under_heading > 1 && reading->title.length
                        ? str_format("%s (%u)", reading->title.bytes, reading->under_heading)
                        : mem_strdup(buf_text(&reading->title));
    example.chapter = buf_take(&reading->chapter);
    example.intro = buf_take(&reading->intro);
    reading->chapter_intro = 0;
    vec_push(&reading->found, example);
}

static void read_node(struct reading *reading, cmark_node *node, bool ends, const struct file *file)
{
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_TEXT || type == CMARK_NODE_CODE)
        buf_puts(&reading->words, cmark_node_get_literal(node));
    else if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK)
        buf_putc(&reading->words, ' ');
    else if (type == CMARK_NODE_CODE_BLOCK)
        add_example(reading, node, file);
    else if (type == CMARK_NODE_HEADING && ends)
        end_heading(reading, cmark_node_get_heading_level(node));
    else if (type == CMARK_NODE_PARAGRAPH && ends)
        end_paragraph(reading, node);
    else if (type == CMARK_NODE_HEADING || type == CMARK_NODE_PARAGRAPH)
        buf_truncate(&reading->words, 0);
}

static struct examples all_of(const struct file *file)
{
    struct examples found = { 0 };
    vec_push(&found, (struct example){ mem_strdup(file->text), mem_strdup(""), mem_strdup(""),
                                       mem_strdup(""), 1, FORMAT_SCRIPT, false });
    return found;
}

struct examples markdown_examples(const struct file *file, syntax_checker *checker, size_t most)
{
    if (!strstr(file->text, "```") && looks_like_javascript(checker, file->text))
        return all_of(file);
    char *text = mem_strdup(file->text);
    blank_front_matter(text);
    cmark_node *document = cmark_parse_document(text, file->size, CMARK_OPT_DEFAULT);
    cmark_iter *walk = cmark_iter_new(document);
    struct reading reading = { .checker = checker, .chapter_level = chapter_level_of(document) };
    for (cmark_event_type event;
         reading.found.count < most && (event = cmark_iter_next(walk)) != CMARK_EVENT_DONE;) {
        cmark_node *node = cmark_iter_get_node(walk);
        if (cmark_node_get_type(node) == CMARK_NODE_IMAGE)
            cmark_iter_reset(walk, node, CMARK_EVENT_EXIT);
        read_node(&reading, node, event == CMARK_EVENT_EXIT, file);
    }
    cmark_iter_free(walk);
    cmark_node_free(document);
    free(text);
    buf_free(&reading.words);
    buf_free(&reading.title);
    buf_free(&reading.chapter);
    buf_free(&reading.intro);
    return reading.found;
}

void examples_free(struct examples *examples)
{
    vec_each (struct example, example, examples) {
        free(example->code);
        free(example->title);
        free(example->chapter);
        free(example->intro);
    }
    free(examples->title);
    examples->title = NULL;
    vec_free(examples);
}
