#include "engine/compat/call_printer.h"

#include "base/pattern.h"
#include "base/text.h"

#define INTERMEDIATE "(intermediate value)"

enum {
    MOST_DEPTH = 200,
    LONGEST_GUESS = 60,
};

struct printer {
    const char *text;
    struct buf *out;
    unsigned depth;
    bool has_guessed;
};

static void print(struct printer *printer, TSNode node);

/* `margin` bytes are left off each end. */
static void copy(struct printer *printer, TSNode node, uint32_t margin)
{
    const struct span span = span_of(node);
    buf_add(printer->out, printer->text + span.start + margin, span.end - span.start - 2 * margin);
}

static bool is_spelt(const struct printer *printer, TSNode node, const char *pattern)
{
    const struct span span = span_of(node);
    SCOPED char *spelling = mem_copy(printer->text + span.start, span.end - span.start);
    return pattern_find(pattern, spelling, NULL);
}

static bool is_plain_string(const struct printer *printer, TSNode node)
{
    return syntax_is(node, "string") && !is_spelt(printer, node, "\\\\");
}

static bool is_optional(TSNode node)
{
    return !ts_node_is_null(syntax_field(node, "optional_chain"));
}

/* A key that is a string reads as a name, and a private name as a key. */
static void print_member(struct printer *printer, TSNode node)
{
    const TSNode key = syntax_field(node, syntax_kind(node) == NODE_MEMBER ? "property" : "index");
    const bool is_quoted = is_plain_string(printer, key);
    print(printer, syntax_field(node, "object"));
    if (is_quoted || syntax_is(key, "property_identifier")) {
        buf_puts(printer->out, is_optional(node) ? "?." : ".");
        copy(printer, key, is_quoted);
        return;
    }
    buf_puts(printer->out, is_optional(node) ? "?.[" : "[");
    print(printer, key);
    buf_putc(printer->out, ']');
}

/* The items of an array are written out, and those of an object are not. */
static void print_items(struct printer *printer, TSNode node, bool is_array)
{
    buf_putc(printer->out, is_array ? '[' : '{');
    for (uint32_t i = 0; i < ts_node_named_child_count(node); i++) {
        const TSNode item = ts_node_named_child(node, i);
        printer->has_guessed |= syntax_kind(item) == NODE_COMMENT;
        buf_puts(printer->out, is_array ? (i ? "," : "") : INTERMEDIATE);
        if (is_array)
            print(printer, item);
    }
    buf_putc(printer->out, is_array ? ']' : '}');
}

/* V8 works out `1 + 2` first, negates `!==`, and has one pair of brackets for `a + b + c`. */
static void print_operation(struct printer *printer, TSNode node)
{
    const TSNode left = syntax_field(node, "left");
    const TSNode right = syntax_field(node, "right");
    printer->has_guessed |=
        syntax_is(left, "binary_expression") ||
        syntax_is_one_of(syntax_field(node, "operator"), "!= !==") ||
        (syntax_kind(left) == syntax_kind(right) && syntax_is_one_of(left, "number string"));
    buf_putc(printer->out, '(');
    print(printer, left);
    buf_putc(printer->out, ' ');
    copy(printer, syntax_field(node, "operator"), 0);
    buf_putc(printer->out, ' ');
    print(printer, right);
    buf_putc(printer->out, ')');
}

static void print_leaf(struct printer *printer, TSNode node)
{
    const struct span span = span_of(node);
    if (is_plain_string(printer, node)) {
        buf_putc(printer->out, '"');
        copy(printer, node, 1);
        buf_putc(printer->out, '"');
    } else if (syntax_is_one_of(
                   node,
                   "identifier private_property_identifier this true false null undefined regex") ||
               is_spelt(printer, node, "^(0|[1-9][0-9]{0,8})(\\.[0-9]{0,4}[1-9])?$")) {
        copy(printer, node, 0);
    } else {
        printer->has_guessed = true;
        text_add_squeezed(printer->out, printer->text + span.start, span.end - span.start,
                          LONGEST_GUESS);
    }
}

static void print(struct printer *printer, TSNode node)
{
    const enum node_kind kind = syntax_kind(node);
    const bool may_descend = ++printer->depth < MOST_DEPTH;
    if (kind == NODE_AWAIT || kind == NODE_NEW || kind == NODE_YIELD || syntax_is(node, "super")) {
        buf_puts(printer->out, INTERMEDIATE);
    } else if (may_descend && (kind == NODE_MEMBER || kind == NODE_SUBSCRIPT)) {
        print_member(printer, node);
    } else if (may_descend && kind == NODE_CALL) {
        print(printer, syntax_field(node, "function"));
        buf_puts(printer->out, "(...)");
    } else if (may_descend && syntax_is(node, "parenthesized_expression")) {
        printer->has_guessed |= is_spelt(printer, node, "\\?\\.");
        print(printer, syntax_operand(node));
    } else if (may_descend && syntax_is_one_of(node, "array object")) {
        print_items(printer, node, syntax_is(node, "array"));
    } else if (may_descend && syntax_is(node, "binary_expression")) {
        print_operation(printer, node);
    } else {
        print_leaf(printer, node);
    }
    printer->depth--;
}

bool call_printer_write(TSNode node, const char *text, struct buf *out)
{
    struct printer printer = { .text = text, .out = out };
    print(&printer, node);
    return !printer.has_guessed;
}
