#include "source/infer.h"

#include "source/syntax.h"

#include <string.h>

static const char node_names[] = "require process setImmediate __filename __dirname Buffer global";
static const char browser_names[] = "document window requestAnimationFrame requestIdleCallback "
                                    "MutationObserver ResizeObserver IntersectionObserver "
                                    "XMLHttpRequest alert addEventListener postMessage scheduler "
                                    "TaskController localStorage matchMedia";

struct use {
    uint32_t start;
    uint32_t bytes;
    enum host_kind host;
};

struct search {
    const char *text;
    VEC(struct use) uses;
    struct buf declared; /* the clue names that the program defines itself */
};

static void note(struct search *search, TSNode node, const char *field)
{
    const uint32_t start = ts_node_start_byte(node);
    const uint32_t bytes = ts_node_end_byte(node) - start;
    const char *name = search->text + start;
    const bool for_node = str_listed(node_names, name, bytes);
    if (!for_node && !str_listed(browser_names, name, bytes))
        return;
    if (field && (str_equal(field, "name") || str_equal(field, "parameter")))
        buf_printf(&search->declared, "%.*s ", (int)bytes, name);
    else
        vec_push(&search->uses, (struct use){ start, bytes, for_node ? HOST_NODE : HOST_BROWSER });
}

static bool visit(void *context, TSNode node, const TSTreeCursor *cursor)
{
    struct search *search = context;
    const enum node_kind kind = syntax_kind(node);
    if (kind == NODE_IDENTIFIER)
        note(search, node, ts_tree_cursor_current_field_name(cursor));
    /* A test such as `typeof window` says nothing about where the program means to run. */
    const char *text = search->text + ts_node_start_byte(node);
    return !(str_starts(text, "typeof ") && syntax_has_token(node, "typeof"));
}

struct host_guess infer_host(const struct program *program)
{
    if (program->format == FORMAT_PAGE)
        return (struct host_guess){ HOST_BROWSER, "HTML" };
    struct file *file = program_main(program);
    struct search search = { .text = file->text };
    syntax_glance(file->text, file->size, file,
                  &(struct visitor){ .enter = visit, .context = &search });

    /* The first clue decides, except that nothing outweighs `require`. */
    struct host_guess guess = { HOST_NODE, "" };
    vec_each (const struct use, use, &search.uses) {
        const char *name = file->text + use->start;
        const bool decides = !guess.clue[0] || str_listed("require", name, use->bytes);
        if (decides && !str_listed(buf_text(&search.declared), name, use->bytes)) {
            guess.host = use->host;
            snprintf(guess.clue, sizeof(guess.clue), "%.*s", (int)use->bytes, name);
        }
    }
    vec_free(&search.uses);
    buf_free(&search.declared);
    return guess;
}
