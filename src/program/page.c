#include "program/page.h"

#include "base/ascii.h"

/* These have no end tag, or may leave it out, so their start tags say nothing about depth. */
static const char unclosed_tags[] =
    "area base br col embed hr img input link meta source track wbr "
    "p li dt dd tr td th option";

static bool is_element(const GumboNode *node)
{
    return node->type == GUMBO_NODE_ELEMENT || node->type == GUMBO_NODE_TEMPLATE;
}

static void open_element(const GumboElement *element, const char *text, size_t size,
                         const struct page_reader *reader)
{
    GumboStringPiece name = element->original_tag;
    if (element->tag == GUMBO_TAG_UNKNOWN)
        gumbo_tag_from_original_text(&name);
    SCOPED char *tag = element->tag == GUMBO_TAG_UNKNOWN
                           ? mem_copy(name.data, name.length)
                           : mem_strdup(gumbo_normalized_tagname(element->tag));
    struct span content = { 0 };
    if (element->original_tag.length) {
        const GumboStringPiece *end = &element->original_end_tag;
        content.start =
            (uint32_t)(element->original_tag.data - text) + (uint32_t)element->original_tag.length;
        content.end =
            MAX(content.start, (uint32_t)(end->length ? (size_t)(end->data - text) : size));
    }
    reader->open(reader->context, tag, &element->attributes, content);
}

/* Gumbo reads <noscript> as a browser without scripts would. With them, it holds only text. */
static void read_as_text(const GumboElement *element, const struct page_reader *reader)
{
    if (!reader->text || !element->original_tag.length)
        return;
    const char *start = element->original_tag.data + element->original_tag.length;
    const char *end = strcasestr(start, "</noscript");
    SCOPED char *text = mem_copy(start, end ? (size_t)(end - start) : strlen(start));
    if (*text)
        reader->text(reader->context, text, false);
}

static const GumboNode *next_sibling(const GumboNode *node)
{
    const GumboVector *siblings = &node->parent->v.element.children;
    return node->index_within_parent + 1 < siblings->length
               ? siblings->data[node->index_within_parent + 1]
               : NULL;
}

/*
 * Gumbo 0.10 puts the last text of a form after the form, joined to any text that follows. Returns
 * the form's end tag inside such a node, or NULL.
 */
static const char *end_of_form_in(const GumboNode *node)
{
    if (!node || !node->index_within_parent ||
        (node->type != GUMBO_NODE_TEXT && node->type != GUMBO_NODE_WHITESPACE))
        return NULL;
    const GumboNode *before = node->parent->v.element.children.data[node->index_within_parent - 1];
    const GumboStringPiece *written = &node->v.text.original_text;
    const bool follows_form = is_element(before) && before->v.element.tag == GUMBO_TAG_FORM;
    const char *tag = follows_form ? strcasestr(written->data, "</form") : NULL;
    return tag && tag < written->data + written->length ? tag : NULL;
}

/* Of a text that has a form's end tag in it, one side. Parsing it again decodes its entities. */
static void read_beside_form(const GumboNode *node, bool is_inside,
                             const struct page_reader *reader)
{
    const char *tag = end_of_form_in(node);
    const GumboStringPiece *written = &node->v.text.original_text;
    const char *end = is_inside ? tag : written->data + written->length;
    const char *start = is_inside ? written->data : MIN(str_find_or_end(tag, '>') + 1, end);
    page_read(start, (size_t)(end - start), "div", reader);
}

static void close_element(const GumboNode *node, const struct page_reader *reader)
{
    if (node->v.element.tag == GUMBO_TAG_FORM && end_of_form_in(next_sibling(node)))
        read_beside_form(next_sibling(node), true, reader);
    if (reader->close)
        reader->close(reader->context);
}

static void walk(const GumboNode *root, bool with_root, const char *text, size_t size,
                 const struct page_reader *reader)
{
    for (const GumboNode *node = root; node;) {
        if (end_of_form_in(node))
            read_beside_form(node, false, reader);
        else if (!is_element(node) && reader->text)
            reader->text(reader->context, node->v.text.text, node->type == GUMBO_NODE_COMMENT);
        else if (is_element(node) && (node != root || with_root))
            open_element(&node->v.element, text, size, reader);
        if (is_element(node) && node->v.element.tag == GUMBO_TAG_NOSCRIPT) {
            read_as_text(&node->v.element, reader);
        } else if (is_element(node) && node->v.element.children.length) {
            node = node->v.element.children.data[0];
            continue;
        }
        for (;; node = node->parent) {
            if (is_element(node) && (node != root || with_root))
                close_element(node, reader);
            if (node == root || next_sibling(node))
                break;
        }
        node = node == root ? NULL : next_sibling(node);
    }
}

static void *allocate(void *context UNUSED, size_t bytes)
{
    return mem_resize(NULL, bytes);
}

void page_read(const char *text, size_t size, const char *parent_tag,
               const struct page_reader *reader)
{
    GumboOptions options = kGumboDefaultOptions;
    options.allocator = allocate;
    options.max_errors = 0;
    if (parent_tag) {
        const GumboTag tag = gumbo_tag_enum(parent_tag);
        options.fragment_context = tag == GUMBO_TAG_UNKNOWN ? GUMBO_TAG_DIV : tag;
    }
    GumboOutput *output = gumbo_parse_with_options(&options, text, size);
    walk(output->root, !parent_tag, text, size, reader);
    gumbo_destroy_output(&options, output);
}

struct span page_value_span(const GumboAttribute *attribute, const char *text)
{
    const GumboStringPiece *written = &attribute->original_value;
    const size_t bytes = strlen(attribute->value);
    if (!bytes || (written->length != bytes && written->length != bytes + 2))
        return (struct span){ 0 };
    const char *value = written->data + (written->length - bytes) / 2;
    const uint32_t start = (uint32_t)(value - text);
    return memcmp(value, attribute->value, bytes) == 0
               ? (struct span){ start, start + (uint32_t)bytes }
               : (struct span){ 0 };
}

/* Gumbo takes quadratic time over deep nesting, so depth is judged from the tags beforehand. */
size_t page_too_deep_at(const char *text, size_t size, size_t limit)
{
    size_t depth = 0;
    for (const char *tag = text; (tag = memchr(tag, '<', size - (size_t)(tag - text))); tag++) {
        const bool closes = tag[1] == '/';
        char name[16] = "";
        size_t length = 0;
        for (const char *letter = tag + 1 + closes;
             ascii_is_alnum(*letter) && length < sizeof(name) - 1; letter++)
            name[length++] = ascii_to_lower(*letter);
        if (!ascii_is_alpha(name[0]) || str_listed(unclosed_tags, name, length))
            continue;
        if (closes)
            depth -= depth > 0;
        else if (++depth > limit)
            return (size_t)(tag - text);
        const char *script_end =
            !closes && str_equal(name, "script") ? strcasestr(tag, "</script") : NULL;
        if (script_end)
            tag = script_end - 1;
    }
    return size;
}
