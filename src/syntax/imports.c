#include "syntax/imports.h"

/* Only a statement with a source asks another module for anything. */
static bool leads_to_imports(TSNode node)
{
    const enum node_kind kind = syntax_kind(node);
    const bool is_statement = kind == NODE_IMPORT_STATEMENT || kind == NODE_EXPORT;
    return (is_statement && !ts_node_is_null(syntax_field(node, "source"))) ||
           syntax_is_one_of(node, "program import_clause named_imports export_clause");
}

TSNode imports_find_specifier(const TSTree *tree, const char *text, const char *specifier)
{
    const size_t bytes = strlen(specifier);
    syntax_each (at, syntax_root(tree)) {
        const struct span span = span_of(at.node);
        if (syntax_kind(at.node) == NODE_STRING && span.end - span.start == bytes + 2 &&
            memcmp(text + span.start + 1, specifier, bytes) == 0)
            return at.node;
        at.skips_children = !leads_to_imports(at.node);
    }
    return (TSNode){ 0 };
}

TSNode imports_find_name(const TSTree *tree, const char *text, const char *name)
{
    syntax_each (at, syntax_root(tree)) {
        const bool is_default =
            syntax_kind(at.node) == NODE_IDENTIFIER && str_equal(name, "default");
        if ((is_default || syntax_reads(syntax_field(at.node, "name"), text, name)) &&
            syntax_is_one_of(at.node, "identifier import_specifier export_specifier"))
            return at.node;
        at.skips_children = !leads_to_imports(at.node);
    }
    return (TSNode){ 0 };
}
