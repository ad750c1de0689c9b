#include "syntax/highlight.h"

#include "syntax/directives.h"
#include "syntax/syntax.h"

static const struct {
    enum work work;
    const char *names;
} schedulers[] = {
    { WORK_TICK, "nextTick" },
    { WORK_REACTION, "then catch finally queueMicrotask await MutationObserver" },
    { WORK_TIMER, "setTimeout setInterval" },
    { WORK_IMMEDIATE, "setImmediate" },
    { WORK_IO, "readFile writeFile readdir stat fetch pbkdf2 lookup listen connect" },
    { WORK_EVENT, "addEventListener postMessage postTask" },
    { WORK_FRAME, "requestAnimationFrame ResizeObserver IntersectionObserver" },
    { WORK_IDLE, "requestIdleCallback" },
};

static int token_for_name(const char *name, size_t bytes)
{
    for (size_t i = 0; i < COUNT_OF(schedulers); i++) {
        if (str_listed(schedulers[i].names, name, bytes))
            return TOKEN_WORK | (int)schedulers[i].work;
    }
    return TOKEN_PLAIN;
}

/* -1 for a node that has no colour of its own. */
static int token_for(TSNode node, const char *text)
{
    const struct span span = span_of(node);
    switch (syntax_kind(node)) {
    case NODE_KEYWORD:
    case NODE_IMPORT:
        return syntax_reads(node, text, "await") ? TOKEN_WORK | WORK_REACTION : TOKEN_KEYWORD;
    case NODE_IDENTIFIER:
    case NODE_PROPERTY:
        return token_for_name(text + span.start, span.end - span.start);
    case NODE_STRING:
    case NODE_TEMPLATE:
        return TOKEN_STRING;
    case NODE_SUBSTITUTION:
        return TOKEN_PLAIN;
    case NODE_LITERAL:
    case NODE_TYPE:
        return TOKEN_LITERAL;
    case NODE_COMMENT:
        return takes_directive_argument(text + span.start) ? TOKEN_LITERAL : TOKEN_COMMENT;
    default:
        return -1;
    }
}

static void paint_script(struct file *file, size_t start, size_t end, bool is_whole)
{
    const char *text = file->text + start;
    FREED_BY(syntax_free)
    TSTree *tree = syntax_parse_quickly(text, end - start, is_whole ? file : NULL);
    syntax_each (at, syntax_root(tree)) {
        const int token = token_for(at.node, text);
        const struct span span = span_of(at.node);
        if (token < 0)
            continue;
        memset(file->tokens + start + span.start, token, span.end - span.start);
        at.skips_children = !syntax_is_one_of(at.node, "template_string template_substitution");
    }
}

/* Markup is only there to be recognised, so it is all one quiet colour. */
static void paint_page(struct file *file)
{
    for (const char *tag = file->text; (tag = strchr(tag, '<'));) {
        const bool is_comment = str_starts(tag, "<!--");
        const char *end = is_comment ? strstr(tag, "-->") : strchr(tag, '>');
        end = end ? strchr(end, '>') + 1 : file->text + file->size;
        memset(file->tokens + (tag - file->text), is_comment ? TOKEN_COMMENT : TOKEN_LITERAL,
               (size_t)(end - tag));
        const bool opens_script = strncasecmp(tag, "<script", strlen("<script")) == 0;
        tag = opens_script ? strcasestr(end, "</script") : end;
        if (opens_script && !tag)
            tag = file->text + file->size;
        if (opens_script)
            paint_script(file, (size_t)(end - file->text), (size_t)(tag - file->text), false);
    }
}

const unsigned char *highlight_of(struct file *file, bool is_page)
{
    if (!file->tokens) {
        file->tokens = mem_alloc(file->size + 1);
        if (is_page)
            paint_page(file);
        else
            paint_script(file, 0, file->size, true);
    }
    return file->tokens;
}
