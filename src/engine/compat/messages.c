#include "engine/compat/messages.h"

#include "base/ascii.h"
#include "engine/compat/call_printer.h"

/* `*` stands for any text, which \1 and \2 give back. `@` is the code at fault, `^` its class, and
 * `%` the member that its statement changes. */
struct rewording {
    const char *quickjs;
    const char *v8;
};

/* Where Node 10 differs from the rest. */
static const struct rewording old_rewordings[] = {
    { "cannot read property '*' of *", "Cannot read property '\1' of \2" },
    { "cannot set property '*' of *", "Cannot set property '\1' of \2" },
    { "* is not initialized", "\1 is not defined" },
};

static const struct rewording rewordings[] = {
    { "this is not initialized",
      "Must call super constructor in derived class before accessing 'this' or returning from derived constructor" },
    { "cannot read property 'Symbol.iterator' of null",
      "object null is not iterable (cannot read property Symbol(Symbol.iterator))" },
    { "cannot read property 'Symbol.iterator' of *",
      "\1 is not iterable (cannot read property Symbol(Symbol.iterator))" },
    { "cannot read property '*' of *", "Cannot read properties of \2 (reading '\1')" },
    { "cannot read property of *", "Cannot read properties of \1" },
    { "cannot set property '*' of *", "Cannot set properties of \2 (setting '\1')" },
    { "'*' is not defined", "\1 is not defined" },
    { "* is not initialized", "Cannot access '\1' before initialization" },
    { "not a function", "@ is not a function" },
    { "*not a constructor", "@ is not a constructor" },
    { "value is not iterable", "@ is not iterable" },
    { "stack overflow", "Maximum call stack size exceeded" },
    { "invalid array length", "Invalid array length" },
    { "circular reference", "Converting circular structure to JSON" },
    { "promise self resolution", "Chaining cycle detected for promise #<Promise>" },
    { "cannot convert to object", "Cannot convert undefined or null to object" },
    { "cannot convert bigint to number",
      "Cannot mix BigInt and other types, use explicit conversions" },
    { "class constructors must be invoked with 'new'",
      "Class constructor ^ cannot be invoked without 'new'" },
    { "'*' is read-only", "Cannot assign to read only property '\1' of object '#<Object>'" },
    { "empty array", "Reduce of empty array with no initial value" },
    { "cannot convert symbol to *", "Cannot convert a Symbol value to a \1" },
    { "redeclaration of '*'", "Identifier '\1' has already been declared" },
    { "toPrimitive", "Cannot convert object to primitive value" },
    { "Date value is NaN", "Invalid time value" },
    { "cannot invoke a running generator", "Generator is already running" },
    { "BigInt division by zero", "Division by zero" },
    { "expecting hex digit", "URI malformed" },
    { "malformed UTF-8", "URI malformed" },
    { "invalid value used as WeakMap key", "Invalid value used as weak map key" },
    { "invalid value used as WeakSet key", "Invalid value used in weak set" },
    { "invalid string length", "Invalid string length" },
    { "string too long", "Invalid string length" },
    { "radix must be between 2 and 36", "toString() radix argument must be between 2 and 36" },
    { "bigint argument with unary +", "Cannot convert a BigInt value to a number" },
    { "not a Date object", "this is not a Date object." },
    { "circular prototype chain", "Cyclic __proto__ value" },
    { "object is not extensible", "Cannot add property %, object is not extensible" },
    { "could not delete property", "Cannot delete property '%' of #<Object>" },
    { "'this' can be initialized only once", "Super constructor may only be called once" },
    { "private class field '*' does not exist",
      "Cannot read private member \1 from an object whose class did not declare it" },
};

struct captures {
    const char *starts[2];
    size_t bytes[2];
};

static bool matches(const char *pattern, const char *text, struct captures *match, size_t group)
{
    for (; *pattern != '*'; pattern++, text++) {
        if (*pattern != *text)
            return false;
        if (!*pattern)
            return true;
    }
    match->starts[group] = text;
    for (match->bytes[group] = 0;; match->bytes[group]++) {
        if (matches(pattern + 1, text + match->bytes[group], match, group + 1))
            return true;
        if (!text[match->bytes[group]])
            return false;
    }
}

TSNode call_at(struct place place)
{
    const TSNode node = place_node(place);
    return syntax_kind(node) == NODE_ARGUMENTS ? ts_node_parent(node) : (TSNode){ 0 };
}

/* Where the last statement starts, or a null node if that is in another script than the error. */
static TSNode statement_begun(const struct thrown *thrown)
{
    return thrown->statement.script == thrown->place.script ? place_node(thrown->statement)
                                                            : (TSNode){ 0 };
}

/* `new Thing` with no brackets has no place of its own, and is blamed on the caller. */
static TSNode failed_call(const struct thrown *thrown)
{
    const TSNode begun = statement_begun(thrown);
    const bool bare_new =
        syntax_kind(begun) == NODE_NEW && ts_node_is_null(syntax_field(begun, "arguments"));
    return bare_new ? begun : call_at(thrown->place);
}

static TSNode culprit(const struct thrown *thrown, bool blames_argument)
{
    const TSNode call = failed_call(thrown);
    if (ts_node_is_null(call))
        return place_node(thrown->place);
    if (blames_argument)
        return syntax_operand(syntax_field(call, "arguments"));
    return syntax_field(call, syntax_kind(call) == NODE_NEW ? "constructor" : "function");
}

static void add_code(const struct script *script, TSNode node, struct wording *out)
{
    if (ts_node_is_null(node))
        buf_puts(&out->text, "undefined");
    else
        out->is_guess |= !call_printer_write(node, script_text(script), &out->text);
}

static void add_name(const struct script *script, TSNode node, struct wording *out)
{
    out->is_guess |= syntax_kind(node) != NODE_IDENTIFIER && syntax_kind(node) != NODE_PROPERTY;
    script_quote(script, span_of(node), &out->text);
}

/* Of an argument to a built-in, V8 shows the value, which only a literal tells. */
static void add_culprit(const struct thrown *thrown, bool blames_argument, struct wording *out)
{
    const TSNode node = culprit(thrown, blames_argument);
    const bool is_resolver = syntax_kind(failed_call(thrown)) == NODE_NEW;
    const char *literals = is_resolver ? "undefined null true false number" : "undefined";
    out->is_guess |= blames_argument && !ts_node_is_null(node) && !syntax_is_one_of(node, literals);
    add_code(thrown->place.script, node, out);
}

static void add_class_name(struct place place, struct wording *out)
{
    TSNode node = place_node(place);
    while (!ts_node_is_null(node) && syntax_kind(node) != NODE_CLASS)
        node = ts_node_parent(node);
    node = syntax_field(node, "name");
    if (!ts_node_is_null(node))
        script_quote(place.script, span_of(node), &out->text);
}

static bool is_change(TSNode node)
{
    return syntax_kind(node) == NODE_ASSIGNMENT || syntax_kind(node) == NODE_UPDATE;
}

/*
 * The last statement to have begun is not the one at fault if it is in a call that has returned, or
 * if this one is hot code with no probe. The engine does place an error within a statement that is
 * only an expression.
 */
static struct place statement_at_fault(const struct thrown *thrown)
{
    TSNode node = place_node(thrown->place);
    while (!ts_node_is_null(node) && syntax_kind(node) != NODE_EXPRESSION_STATEMENT &&
           !syntax_is_function(syntax_kind(node)))
        node = ts_node_parent(node);
    if (syntax_kind(node) != NODE_EXPRESSION_STATEMENT)
        return thrown->statement;
    const struct place around = { thrown->place.script, ts_node_start_byte(node) };
    const bool has_gone_on = thrown->statement.script == around.script &&
                             place_function(thrown->statement) == place_function(around) &&
                             thrown->statement.offset > around.offset;
    return has_gone_on ? thrown->statement : around;
}

/* The assignment, update or `delete` that the statement starts with, if it starts with one. */
static TSNode leading_change(const struct thrown *thrown)
{
    const struct place statement = statement_at_fault(thrown);
    TSNode change = place_node(statement);
    while (!ts_node_is_null(change) && ts_node_start_byte(change) == statement.offset &&
           !is_change(change) && !syntax_is(change, "unary_expression"))
        change = ts_node_parent(change);
    return change;
}

static bool names_index(const char *message)
{
    return message[0] == '\'' && ascii_is_digit(message[1]);
}

/* QuickJS has one message for constants and for frozen properties. The assignment tells which. */
static bool assigns_to_constant(const char *message, const struct thrown *thrown)
{
    struct captures match;
    if (!matches("'*' is read-only", message, &match, 0) || names_index(message))
        return false;
    const TSNode change = leading_change(thrown);
    if (is_change(change))
        return syntax_kind(syntax_operand(change)) == NODE_IDENTIFIER;
    /* Anywhere else, as in the head of a for loop, a constant is much the likelier. */
    return !thrown->in_built_in;
}

/* The `name` of a statement such as `a.name = 1` or `delete a.name`, or else a null node. */
static TSNode member_changed(const struct thrown *thrown)
{
    const TSNode change = leading_change(thrown);
    const bool is_own = !thrown->in_built_in && !thrown->elsewhere;
    return is_own ? syntax_field(syntax_operand(change), "property") : (TSNode){ 0 };
}

static void expand(const char *wording, const struct captures *match, const struct thrown *thrown,
                   struct wording *out)
{
    for (; *wording; wording++) {
        if (*wording == '\1' || *wording == '\2')
            buf_add(&out->text, match->starts[*wording - 1], match->bytes[*wording - 1]);
        else if (*wording == '@')
            add_culprit(thrown, thrown->in_built_in && !strstr(wording, "new'"), out);
        else if (*wording == '%')
            add_name(statement_at_fault(thrown).script, member_changed(thrown), out);
        else if (*wording == '^')
            add_class_name(thrown->place, out);
        else
            buf_putc(&out->text, *wording);
    }
}

static void add_failed_pattern(const struct thrown *thrown, TSNode declarator, struct wording *out)
{
    const struct script *script = thrown->statement.script;
    const TSNode first = syntax_operand(syntax_field(declarator, "name"));
    if (!ts_node_is_null(syntax_field(first, "left"))) {
        buf_printf(&out->text, "Cannot read properties of %s (reading '", thrown->nullish);
        add_name(script, syntax_field(first, "left"), out);
        buf_puts(&out->text, "')");
        return;
    }
    buf_puts(&out->text, "Cannot destructure ");
    if (!ts_node_is_null(first)) {
        buf_puts(&out->text, "property '");
        add_name(script, ts_node_named_child_count(first) ? syntax_operand(first) : first, out);
        buf_puts(&out->text, "' of ");
    }
    buf_putc(&out->text, '\'');
    add_code(script, syntax_field(declarator, "value"), out);
    out->is_guess |= strstr(buf_text(&out->text), "?.") != NULL;
    buf_printf(&out->text, "' as it is %s.", thrown->nullish);
}

/* The value that a for-of, a spread or an array pattern goes through, or else a null node. */
static TSNode iterated_by(TSNode node)
{
    if (syntax_kind(node) == NODE_SPREAD)
        return syntax_operand(node);
    if (syntax_kind(node) == NODE_FOR_IN)
        return syntax_field(node, "right");
    return syntax_is(syntax_field(node, "name"), "array_pattern") ? syntax_field(node, "value")
                                                                  : (TSNode){ 0 };
}

/* QuickJS places the error somewhere in that value, unless it is a literal. */
static TSNode iterating_node(const struct thrown *thrown)
{
    TSNode node = place_node(thrown->place);
    while (!ts_node_is_null(node) && !syntax_is_function(syntax_kind(node))) {
        const struct span value = span_of(iterated_by(node));
        if (value.start <= thrown->place.offset && thrown->place.offset < value.end)
            return node;
        node = ts_node_parent(node);
    }
    const TSNode begun = statement_begun(thrown);
    node = syntax_is(begun, "array_pattern") ? ts_node_parent(begun) : begun;
    return ts_node_is_null(iterated_by(node)) ? (TSNode){ 0 } : node;
}

/* Such as `list` or `this.rows[0]`. */
static bool is_path(TSNode node)
{
    while (ts_node_is_null(syntax_field(node, "optional_chain")) &&
           (syntax_kind(node) == NODE_MEMBER || syntax_kind(node) == NODE_SUBSCRIPT))
        node = syntax_field(node, "object");
    return syntax_is_one_of(node, "identifier this");
}

/* V8 has many wordings, by the form of the code. Only those of the plainest forms are known. */
static bool reword_iteration(const char *message, const struct thrown *thrown, struct wording *out)
{
    const bool is_nullish = str_starts(message, "cannot read property 'Symbol.iterator'");
    if (thrown->in_built_in || (!is_nullish && !str_equal(message, "value is not iterable")))
        return false;
    const TSNode node = iterating_node(thrown);
    const TSNode value = iterated_by(node);
    const bool is_call = syntax_kind(value) == NODE_CALL;
    const TSNode named = is_call ? syntax_field(value, "function") : value;
    const bool is_simple = syntax_is_one_of(
        value, "identifier await_expression object number null undefined true false");
    /* For a pattern, it mostly tells the value. */
    if (ts_node_is_null(node) || (syntax_kind(node) == NODE_DECLARATOR && !is_simple)) {
        out->is_guess = !is_nullish || (!ts_node_is_null(node) && !is_path(named));
        return false;
    }
    out->is_guess =
        !(is_simple || is_path(named)) || syntax_kind(ts_node_parent(node)) == NODE_ARGUMENTS;
    add_code(thrown->place.script, named, out);
    buf_puts(&out->text, is_call ? " is not a function or its return value" : "");
    buf_puts(&out->text, " is not iterable");
    return true;
}

/* For a declaration that destructures, V8 names the value that was taken apart. */
static bool reword_pattern(const char *message, const struct thrown *thrown, struct wording *out)
{
    const TSNode begun = place_node(thrown->statement);
    const TSNode declarator = ts_node_is_null(begun) ? begun : ts_node_parent(begun);
    const bool applies = !thrown->in_built_in && syntax_kind(declarator) == NODE_DECLARATOR &&
                         thrown->nullish && str_equal(message, "cannot convert to object");
    if (applies)
        add_failed_pattern(thrown, declarator, out);
    return applies;
}

static void add_key(const struct thrown *thrown, struct wording *out)
{
    if (thrown->key && syntax_kind(place_node(thrown->place)) == NODE_SUBSCRIPT)
        buf_printf(&out->text, " (reading '%s')", thrown->key);
    else
        out->is_guess = true;
}

static bool reword_by(const struct rewording *table, size_t count, const char *message,
                      const struct thrown *thrown, struct wording *out)
{
    for (size_t i = 0; i < count; i++) {
        struct captures match = { 0 };
        const bool quotes_code = strpbrk(table[i].v8, "@^");
        if (matches(table[i].quickjs, message, &match, 0) && !(quotes_code && thrown->elsewhere) &&
            !(strchr(table[i].v8, '%') && ts_node_is_null(member_changed(thrown)))) {
            expand(table[i].v8, &match, thrown, out);
            return true;
        }
    }
    return false;
}

static bool reword_plainly(const char *message, const struct thrown *thrown, struct wording *out)
{
    return (thrown->old_wording && !str_starts(message, "this ") &&
            reword_by(old_rewordings, COUNT_OF(old_rewordings), message, thrown, out)) ||
           reword_by(rewordings, COUNT_OF(rewordings), message, thrown, out);
}

/* For a pattern whose first member is a plain name, as in `function greet({ name }) {}`. */
static bool reword_parameter(const struct thrown *thrown, struct wording *out)
{
    if (!thrown->place.script)
        return false;
    const struct place start = { thrown->place.script, place_function(thrown->place)->start };
    TSNode function = place_node(start);
    while (!ts_node_is_null(function) && !syntax_is_function(syntax_kind(function)))
        function = ts_node_parent(function);
    const TSNode parameters = syntax_field(function, "parameters");
    const TSNode pattern = syntax_operand(parameters);
    if (!syntax_is(pattern, "object_pattern") || ts_node_named_child_count(parameters) != 1 ||
        syntax_kind(syntax_operand(pattern)) != NODE_IDENTIFIER ||
        thrown->place.offset > ts_node_end_byte(parameters))
        return false;
    buf_puts(&out->text, "Cannot destructure property '");
    add_name(start.script, syntax_operand(pattern), out);
    buf_puts(&out->text, "' of 'undefined' as it is undefined.");
    return true;
}

bool message_is_foreign(const char *message)
{
    return ascii_is_lower(message[0]) || str_ends(message, " object expected");
}

bool message_as_v8(const char *message, const struct thrown *thrown, struct wording *out)
{
    /* Without the code to look at, a constant cannot be told from a frozen property. */
    if (thrown->elsewhere)
        return !str_ends(message, " is read-only") && reword_plainly(message, thrown, out);
    if (reword_iteration(message, thrown, out) || reword_pattern(message, thrown, out))
        return true;
    if (thrown->in_built_in && thrown->iterable && str_equal(message, "value is not iterable")) {
        buf_printf(&out->text, "%s is not iterable (cannot read property Symbol(Symbol.iterator))",
                   thrown->iterable);
        return true;
    }
    if (!thrown->in_built_in && str_equal(message, "not a function") &&
        syntax_kind(failed_call(thrown)) == NODE_NEW)
        message = "not a constructor";
    if (str_equal(message, "must be called with new")) {
        const bool is_promise =
            thrown->place.script &&
            syntax_reads(culprit(thrown, false), script_text(thrown->place.script), "Promise");
        expand(is_promise ? "@ constructor cannot be invoked without 'new'"
                          : "Constructor @ requires 'new'",
               NULL, thrown, out);
        return true;
    }
    /* V8 names the property that a parameter or an assignment could not take apart. */
    if (!thrown->in_built_in && str_equal(message, "cannot convert to object"))
        return reword_parameter(thrown, out);
    if (thrown->in_built_in && str_equal(message, "cannot convert bigint to number"))
        message = "bigint argument with unary +";
    if (names_index(message) && str_ends(message, " is read-only")) {
        buf_printf(&out->text,
                   "Cannot assign to read only property %.*s of object '[object Array]'",
                   (int)strcspn(message, " "), message);
        return true;
    }
    if (assigns_to_constant(message, thrown)) {
        buf_puts(&out->text, "Assignment to constant variable.");
        return true;
    }
    if (thrown->in_built_in && str_equal(message, "not a function") &&
        syntax_kind(call_at(thrown->place)) == NODE_NEW)
        buf_puts(&out->text, "Promise resolver ");
    if (!reword_plainly(message, thrown, out))
        return false;
    if (str_starts(message, "cannot read property of"))
        add_key(thrown, out);
    return true;
}
