#include "syntax/imports.h"

struct search {
    const char *text;
    const char *wanted;
    TSNode found;
};

/* Only a statement with a source asks another module for anything. */
static bool leads_to_imports(TSNode node)
{
    const enum node_kind kind = syntax_kind(node);
    const bool is_statement = kind == NODE_IMPORT_STATEMENT || kind == NODE_EXPORT;
    return (is_statement && !ts_node_is_null(syntax_field(node, "source"))) ||
           syntax_is_one_of(node, "program import_clause named_imports export_clause");
}

static bool visit_for_specifier(void *context, TSNode node, const TSTreeCursor *cursor)
{
    (void)cursor;
    struct search *search = context;
    const struct span span = span_of(node);
    const size_t bytes = strlen(search->wanted);
    if (ts_node_is_null(search->found) && syntax_kind(node) == NODE_STRING &&
        span.end - span.start == bytes + 2 &&
        memcmp(search->text + span.start + 1, search->wanted, bytes) == 0)
        search->found = node;
    return leads_to_imports(node);
}

static bool visit_for_name(void *context, TSNode node, const TSTreeCursor *cursor)
{
    (void)cursor;
    struct search *search = context;
    const bool is_default =
        syntax_kind(node) == NODE_IDENTIFIER && str_equal(search->wanted, "default");
    if (ts_node_is_null(search->found) &&
        (is_default || syntax_reads(syntax_field(node, "name"), search->text, search->wanted)) &&
        syntax_is_one_of(node, "identifier import_specifier export_specifier"))
        search->found = node;
    return leads_to_imports(node);
}

TSNode imports_find_specifier(const TSTree *tree, const char *text, const char *specifier)
{
    struct search search = { .text = text, .wanted = specifier };
    syntax_walk(tree, &(struct visitor){ .enter = visit_for_specifier, .context = &search });
    return search.found;
}

TSNode imports_find_name(const TSTree *tree, const char *text, const char *name)
{
    struct search search = { .text = text, .wanted = name };
    syntax_walk(tree, &(struct visitor){ .enter = visit_for_name, .context = &search });
    return search.found;
}
