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

struct painter {
    const char *text;
    unsigned char *tokens;
};

static enum token token_for_name(const char *name, size_t bytes, enum token otherwise)
{
    for (size_t i = 0; i < COUNT_OF(schedulers); i++) {
        if (str_listed(schedulers[i].names, name, bytes))
            return (enum token)(TOKEN_WORK | schedulers[i].work);
    }
    return otherwise;
}

static bool paint(void *context, TSNode node, const TSTreeCursor *cursor)
{
    (void)cursor;
    const struct painter *painter = context;
    const size_t start = ts_node_start_byte(node);
    const size_t bytes = ts_node_end_byte(node) - start;
    const enum node_kind kind = syntax_kind(node);
    enum token token;
    switch (kind) {
    case NODE_KEYWORD:
    case NODE_IMPORT:
        token = syntax_reads(node, painter->text, "await")
                    ? token_for_name("await", bytes, TOKEN_KEYWORD)
                    : TOKEN_KEYWORD;
        break;
    case NODE_IDENTIFIER:
    case NODE_PROPERTY:
        token = token_for_name(painter->text + start, bytes, TOKEN_PLAIN);
        break;
    case NODE_STRING:
    case NODE_TEMPLATE:
        token = TOKEN_STRING;
        break;
    case NODE_SUBSTITUTION:
        token = TOKEN_PLAIN;
        break;
    case NODE_LITERAL:
    case NODE_TYPE:
        token = TOKEN_LITERAL;
        break;
    case NODE_COMMENT:
        token = takes_directive_argument(painter->text + start) ? TOKEN_LITERAL : TOKEN_COMMENT;
        break;
    default:
        return true;
    }
    memset(painter->tokens + start, (int)token, bytes);
    return kind == NODE_TEMPLATE || kind == NODE_SUBSTITUTION;
}

static void paint_script(struct file *file, size_t start, size_t end)
{
    struct painter painter = { file->text + start, file->tokens + start };
    syntax_walk_quickly(painter.text, end - start, NULL,
                        &(struct visitor){ .enter = paint, .context = &painter });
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
            paint_script(file, (size_t)(end - file->text), (size_t)(tag - file->text));
    }
}

const unsigned char *highlight_of(struct file *file, bool is_page)
{
    if (!file->tokens) {
        file->tokens = mem_alloc(file->size + 1);
        struct painter painter = { file->text, file->tokens };
        if (is_page)
            paint_page(file);
        else
            syntax_walk_quickly(file->text, file->size, file,
                                &(struct visitor){ .enter = paint, .context = &painter });
    }
    return file->tokens;
}
