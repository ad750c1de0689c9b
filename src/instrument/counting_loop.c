#include "instrument/counting_loop.h"

enum {
    MOST_BYTES = 1000, /* of the loop, which also bounds the recursion */
    NUMBER_BYTES = 40,
};

static const char *const spellings[] = {
    [TERM_ADD] = "+ += ++", [TERM_SUBTRACT] = "- -= --", [TERM_MULTIPLY] = "* *=",
    [TERM_DIVIDE] = "/ /=", [TERM_REMAINDER] = "% %=",   [TERM_POWER] = "** **=",
    [TERM_AND] = "& &=",    [TERM_OR] = "| |=",          [TERM_XOR] = "^ ^=",
    [TERM_LESS] = "<",      [TERM_AT_MOST] = "<=",       [TERM_MORE] = ">",
    [TERM_AT_LEAST] = ">=", [TERM_UNEQUAL] = "!= !==",
};

enum progress {
    UNPLACED,
    BEING_PLACED,
    PLACED
};

struct reader {
    struct counting_loop counting;
    const char *text;
    bool is_past_body;
    bool has_failed;
    enum progress progress[MOST_TERMS + 1];
};

static uint8_t fail(struct reader *reader)
{
    reader->has_failed = true;
    return 0;
}

static uint8_t add_term(struct reader *reader, struct term term)
{
    struct counting_loop *counting = &reader->counting;
    if (counting->term_count == MOST_TERMS)
        return fail(reader);
    counting->terms[++counting->term_count] = term;
    return counting->term_count;
}

static uint8_t add_number(struct reader *reader, double number)
{
    return add_term(reader, (struct term){ .kind = TERM_NUMBER, .number = number });
}

static uint8_t add_operation(struct reader *reader, TSNode node, uint8_t left, uint8_t right)
{
    for (enum term_kind kind = 0; kind < COUNT_OF(spellings); kind++) {
        if (term_is_operation(kind) && syntax_has_operator(node, reader->text, spellings[kind]))
            return add_term(reader, (struct term){ .kind = kind, .left = left, .right = right });
    }
    return fail(reader);
}

/* strtod reads all but BigInts and the binary and octal forms. */
static uint8_t read_number(struct reader *reader, struct span span)
{
    char digits[NUMBER_BYTES] = "";
    size_t count = 0;
    for (uint32_t at = span.start; at < span.end && count + 1 < sizeof(digits); at++) {
        if (reader->text[at] != '_')
            digits[count++] = reader->text[at];
    }
    char *end;
    const double number = strtod(digits, &end);
    const bool is_octal = digits[0] == '0' && !strchr(".xX", digits[1]);
    const bool is_whole = !*end && span.end - span.start < sizeof(digits);
    return is_whole && !is_octal ? add_number(reader, number) : fail(reader);
}

/* Finds or adds a variable. After a failure, the result is a valid pointer with no meaning. */
static struct counting_variable *variable_named(struct reader *reader, TSNode name)
{
    struct counting_loop *counting = &reader->counting;
    const struct span span = span_of(name);
    size_t index = 0;
    while (index < counting->variable_count &&
           !spans_spelt_alike(reader->text, counting->variables[index].name, span))
        index++;
    if (index == MOST_COUNTING_VARIABLES || syntax_kind(name) != NODE_IDENTIFIER ||
        memchr(reader->text + span.start, '\\', span.end - span.start))
        return &counting->variables[fail(reader)];
    if (index == counting->variable_count)
        counting->variables[counting->variable_count++].name = span;
    reader->has_failed |= counting->variables[index].is_local && reader->is_past_body;
    return &counting->variables[index];
}

static uint8_t read_variable(struct reader *reader, TSNode name)
{
    struct counting_variable *variable = variable_named(reader, name);
    const uint8_t index = (uint8_t)(variable - reader->counting.variables);
    if (!variable->after && !variable->before)
        variable->before = add_term(reader, (struct term){ .kind = TERM_VARIABLE, .left = index });
    return variable->after ? variable->after : variable->before;
}

static uint8_t assign(struct reader *reader, TSNode name, uint8_t value)
{
    variable_named(reader, name)->after = value;
    return value;
}

static uint8_t read_expression(struct reader *reader, TSNode node);

/* A comparison is allowed only as the loop's test, since its result is not a number. */
static uint8_t read_operand(struct reader *reader, TSNode node, const char *field)
{
    const uint8_t term = read_expression(reader, syntax_field(node, field));
    const enum term_kind kind = reader->counting.terms[term].kind;
    return term_is_inequality(kind) || kind == TERM_UNEQUAL ? fail(reader) : term;
}

static uint8_t read_update(struct reader *reader, TSNode node)
{
    const TSNode target = syntax_operand(node);
    const bool is_by_one = syntax_is(node, "update_expression");
    const uint8_t old = read_variable(reader, target);
    const uint8_t change = is_by_one ? add_number(reader, 1) : read_operand(reader, node, "right");
    const uint8_t new = assign(reader, target, add_operation(reader, node, old, change));
    return is_by_one && span_of(target).start == span_of(node).start ? old : new;
}

/* Reads each child of a node, and returns the term of the last one. */
static uint8_t read_each(struct reader *reader, TSNode list,
                         uint8_t (*read)(struct reader *reader, TSNode node))
{
    uint8_t last = 0;
    for (uint32_t i = 0; i < ts_node_named_child_count(list) && !reader->has_failed; i++) {
        if (syntax_kind(ts_node_named_child(list, i)) != NODE_COMMENT)
            last = read(reader, ts_node_named_child(list, i));
    }
    return last;
}

static uint8_t read_expression(struct reader *reader, TSNode node)
{
    const enum node_kind kind = syntax_kind(node);
    if (reader->has_failed)
        return 0;
    if (kind == NODE_IDENTIFIER)
        return read_variable(reader, node);
    if (kind == NODE_UPDATE)
        return read_update(reader, node);
    if (kind == NODE_ASSIGNMENT)
        return assign(reader, syntax_field(node, "left"), read_operand(reader, node, "right"));
    if (syntax_is(node, "number"))
        return read_number(reader, span_of(node));
    if (syntax_is_one_of(node, "parenthesized_expression sequence_expression"))
        return read_each(reader, node, read_expression);
    if (syntax_is(node, "binary_expression")) {
        const uint8_t left = read_operand(reader, node, "left");
        return add_operation(reader, node, left, read_operand(reader, node, "right"));
    }
    if (!syntax_is(node, "unary_expression") || !syntax_has_token(node, "-"))
        return fail(reader);
    const uint8_t left = read_operand(reader, node, "argument");
    const uint8_t right = add_number(reader, -1);
    return add_term(reader, (struct term){ .kind = TERM_MULTIPLY, .left = left, .right = right });
}

static uint8_t read_declarator(struct reader *reader, TSNode node)
{
    const uint8_t value = read_operand(reader, node, "value");
    struct counting_variable *variable = variable_named(reader, syntax_field(node, "name"));
    variable->is_local = true;
    variable->after = value;
    return variable->before ? fail(reader) : value;
}

static uint8_t read_statement(struct reader *reader, TSNode node)
{
    if (syntax_kind(node) == NODE_EXPRESSION_STATEMENT)
        return read_each(reader, node, read_expression);
    if (syntax_is_one_of(node, "lexical_declaration variable_declaration"))
        return read_each(reader, node, read_declarator);
    return syntax_kind(node) == NODE_EMPTY ? 0 : fail(reader);
}

/* Lists the changes that lead from the variable to a term. False when none do. */
static bool find_changes(const struct counting_loop *counting, struct counting_variable *variable,
                         uint8_t number, size_t room)
{
    const struct term *term = &counting->terms[number];
    if (number == variable->before || !term_is_operation(term->kind) || !room)
        return number == variable->before;
    const bool commutes = term->kind == TERM_ADD || term->kind == TERM_MULTIPLY;
    const bool is_on_left = find_changes(counting, variable, term->left, room - 1);
    if (!is_on_left && !(commutes && find_changes(counting, variable, term->right, room - 1)))
        return false;
    variable->changes[variable->change_count++] =
        (struct counting_change){ term->kind, is_on_left ? term->right : term->left };
    return true;
}

/* A topological sort, which fails on a cycle. Returns whether the term varies between rounds. */
static bool place_term(struct reader *reader, uint8_t number)
{
    struct counting_loop *counting = &reader->counting;
    struct term *term = &counting->terms[number];
    reader->has_failed |= reader->progress[number] == BEING_PLACED;
    if (reader->progress[number] != UNPLACED)
        return term->varies;
    reader->progress[number] = BEING_PLACED;
    if (term->kind == TERM_VARIABLE) {
        const struct counting_variable *variable = &counting->variables[term->left];
        for (size_t i = 0; i < variable->change_count; i++)
            place_term(reader, variable->changes[i].by);
        term->varies = variable->change_count > 0;
    } else if (term_is_operation(term->kind)) {
        term->varies = place_term(reader, term->left);
        term->varies |= place_term(reader, term->right);
    }
    reader->progress[number] = PLACED;
    counting->order[counting->order_count++] = number;
    return term->varies;
}

static void put_in_order(struct reader *reader)
{
    struct counting_loop *counting = &reader->counting;
    for (size_t i = 0; i < counting->variable_count; i++) {
        struct counting_variable *variable = &counting->variables[i];
        if (variable->before && variable->after)
            reader->has_failed |= !find_changes(counting, variable, variable->after, MOST_CHANGES);
    }
    for (size_t i = 0; i < counting->variable_count && !reader->has_failed; i++) {
        if (counting->variables[i].before)
            place_term(reader, counting->variables[i].before);
    }
    if (!reader->has_failed && !place_term(reader, counting->test))
        fail(reader);
}

struct counting_loop *counting_loop_of(TSNode body, TSNode update, TSNode test, const char *text)
{
    const struct span parts[] = { span_of(body), span_of(update), span_of(test) };
    struct reader reader = { .text = text };
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        reader.has_failed |= parts[i].end - parts[i].start > MOST_BYTES;
    if (syntax_kind(body) == NODE_BLOCK)
        read_each(&reader, body, read_statement);
    else
        read_statement(&reader, body);
    reader.is_past_body = true;
    if (!ts_node_is_null(update))
        read_expression(&reader, update);
    reader.counting.test = read_expression(&reader, test);
    if (!reader.has_failed)
        put_in_order(&reader);
    return reader.has_failed ? NULL
                             : memcpy(mem_alloc(sizeof(struct counting_loop)), &reader.counting,
                                      sizeof(struct counting_loop));
}
