/* Errors in V8's words. What is expected is what Node 20 prints for the same mistake. */
#include "check.h"
#include "engine/compat/call_printer.h"
#include "engine/compat/messages.h"

#include <string.h>

static bool print_callee(const char *text, struct buf *out)
{
    TSTree *tree = syntax_parse(text, strlen(text));
    const TSNode statement = syntax_operand(ts_tree_root_node(tree));
    const bool is_known = call_printer_write(syntax_operand(statement), text, out);
    ts_tree_delete(tree);
    return is_known;
}

static void what_is_not_a_function_is_written_as_v8_writes_it(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        { "a.b.c", "a.b.c" },
        { "a['b']", "a.b" },
        { "a[k]", "a[k]" },
        { "a.list[0]", "a.list[0]" },
        { "a?.b", "a?.b" },
        { "load(1, 2).b", "load(...).b" },
        { "(await load()).b", "(intermediate value).b" },
        { "new T().go", "(intermediate value).go" },
        { "[1, k]", "[1,k]" },
        { "({ x: 1, y: 2 })", "{(intermediate value)(intermediate value)}" },
        { "'text'", "\"text\"" },
        { "(k + 1)", "(k + 1)" },
        { "1.5", "1.5" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf out = { 0 };
        assert_true(print_callee(cases[i][0], &out));
        assert_string_equal(buf_text(&out), cases[i][1]);
        buf_free(&out);
    }
}

/* V8 writes these as `3`, `(!(k === 1))` and `1000`. */
static void what_v8_would_rewrite_is_only_a_guess(void **state)
{
    (void)state;
    static const char *const cases[] = { "(1 + 2)", "(k !== 1)", "1e3" };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf out = { 0 };
        assert_false(print_callee(cases[i], &out));
        buf_free(&out);
    }
}

static void a_message_that_quotes_no_code_is_reworded_anywhere(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        { "cannot read property 'x' of null", "Cannot read properties of null (reading 'x')" },
        { "cannot set property 'x' of undefined",
          "Cannot set properties of undefined (setting 'x')" },
        { "'zz' is not defined", "zz is not defined" },
        { "q is not initialized", "Cannot access 'q' before initialization" },
        { "invalid array length", "Invalid array length" },
        { "empty array", "Reduce of empty array with no initial value" },
        { "cannot convert symbol to string", "Cannot convert a Symbol value to a string" },
        { "BigInt division by zero", "Division by zero" },
        { "Date value is NaN", "Invalid time value" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct wording out = { 0 };
        assert_true(message_as_v8(cases[i][0], &(struct thrown){ .elsewhere = true }, &out));
        assert_string_equal(buf_text(&out.text), cases[i][1]);
        assert_false(out.is_guess);
        buf_free(&out.text);
    }
}

static void a_message_that_needs_the_code_is_left_alone_without_it(void **state)
{
    (void)state;
    const struct thrown thrown = { .elsewhere = true };
    struct wording out = { 0 };
    assert_false(message_as_v8("not a function", &thrown, &out));
    assert_false(message_as_v8("'x' is read-only", &thrown, &out));
    assert_int_equal(out.text.length, 0);
    assert_true(message_is_foreign("not a function"));
    assert_false(message_is_foreign("Invalid URL"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_not_a_function_is_written_as_v8_writes_it),
        cmocka_unit_test(what_v8_would_rewrite_is_only_a_guess),
        cmocka_unit_test(a_message_that_quotes_no_code_is_reworded_anywhere),
        cmocka_unit_test(a_message_that_needs_the_code_is_left_alone_without_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
