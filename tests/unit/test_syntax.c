/* Files, syntax trees and selectors. What is expected follows from the JavaScript and CSS grammars.
 */
#include "check.h"
#include "syntax/directives.h"
#include "syntax/gist.h"
#include "syntax/highlight.h"
#include "syntax/imports.h"
#include "syntax/selector.h"
#include "syntax/unparse.h"

#include <string.h>

static struct file *file_of(const char *text)
{
    return file_new("a.js", "/a.js", text, strlen(text));
}

static size_t offset_of(const struct file *file, const char *part)
{
    const char *found = strstr(file->text, part);
    assert_non_null(found);
    return (size_t)(found - file->text);
}

static void a_file_has_line_feeds_and_no_byte_order_mark(void **state)
{
    (void)state;
    struct file *file = file_of("\xEF\xBB\xBFone\r\ntwo\rthree\n");
    assert_string_equal(file->text, "one\ntwo\nthree\n");
    assert_int_equal(file->line_starts.count, 3);
    assert_int_equal(file_line_start(file, 2), 4);
    assert_int_equal(file_line_end(file, 2), 7);
    assert_int_equal(file_line_of(file, 7), 2);
    assert_int_equal(file_line_of(file, 8), 3);
    file_free(file);
}

static void a_column_counts_characters_and_a_caret_counts_cells(void **state)
{
    (void)state;
    struct file *file = file_of("\n'微任务' x");
    struct buf out = { 0 };
    file_point_at(file, offset_of(file, "x"), "wrong", &out);
    assert_string_equal(buf_text(&out), "a.js:2:7: wrong\n"
                                        "    2 | '微任务' x\n"
                                        "                 ^");
    buf_free(&out);
    file_free(file);
}

static void semicolons_are_inserted_as_the_standard_says(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        uint32_t statements;
    } cases[] = {
        { "a\nb", 2 },
        { "a\n(b)", 1 },
        { "a\n[b]", 1 },
        { "a = b\n+c", 1 },
        { "n++\n(b)", 2 },
        { "if (a) return\n(b)", 2 },
        { "f = () => {}\n(b)", 2 },
        { "let x\n[a] = b", 2 },
        { "import a from 'a'\n(b)", 2 },
        { "let\nx = 1", 1 },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct file *file = file_of(cases[i].text);
        const TSNode root = ts_tree_root_node(syntax_of(file));
        if (ts_node_has_error(root) || ts_node_named_child_count(root) != cases[i].statements)
            fail_msg("misread: %s", cases[i].text);
        file_free(file);
    }
}

static void unparsing_shows_where_statements_and_calls_end(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        { "a\nb", "(a);(b);" },
        { "a\n(b)", "(a(b));" },
        { "n++ // note\nf(new A)", "(n++);(f((newA)));" },
        { "a?.b().c", "(a?.b().c);" },
        { "'use strict'\nlet x", "'usestrict';letx;" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct file *file = file_of(cases[i][0]);
        struct buf out = { 0 };
        struct buf without_spaces = { 0 };
        unparse(syntax_of(file), file->text, &out);
        for (size_t at = 0; at < out.length; at++)
            buf_add(&without_spaces, out.bytes + at, out.bytes[at] != ' ');
        assert_string_equal(buf_text(&without_spaces), cases[i][1]);
        buf_free(&without_spaces);
        buf_free(&out);
        file_free(file);
    }
}

static void a_gist_is_a_function_on_one_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        { "() => {\n  console.log(3) // three\n}", "() => log(3)" },
        { "(x) => { return x + 1 }", "(x) => x + 1" },
        { "() => {\n  a()\n  b()\n}", "() => { a(); b() }" },
        { "async () => {}", "async () => {}" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct file *file = file_of(cases[i][0]);
        struct buf out = { 0 };
        gist_of(syntax_of(file), file->text, (struct span){ 0, (uint32_t)file->size }, &out);
        assert_string_equal(buf_text(&out), cases[i][1]);
        buf_free(&out);
        file_free(file);
    }
}

static void a_name_that_schedules_is_coloured_only_in_code(void **state)
{
    (void)state;
    struct file *file = file_of("if (7) setTimeout(`then ${queueMicrotask}`) // nextTick");
    const unsigned char *tokens = highlight_of(file, false);
    assert_int_equal(tokens[offset_of(file, "if")], TOKEN_KEYWORD);
    assert_int_equal(tokens[offset_of(file, "7")], TOKEN_LITERAL);
    assert_int_equal(tokens[offset_of(file, "setTimeout")], TOKEN_WORK | WORK_TIMER);
    assert_int_equal(tokens[offset_of(file, "then")], TOKEN_STRING);
    assert_int_equal(tokens[offset_of(file, "queueMicrotask")], TOKEN_WORK | WORK_REACTION);
    assert_int_equal(tokens[offset_of(file, "nextTick")], TOKEN_COMMENT);
    file_free(file);
}

static void only_the_scripts_of_a_page_are_code(void **state)
{
    (void)state;
    struct file *file = file_of("<p>while</p><!-- a > b --><SCRIPT>let x</SCRIPT>");
    const unsigned char *tokens = highlight_of(file, true);
    assert_int_equal(tokens[offset_of(file, "while")], TOKEN_PLAIN);
    assert_int_equal(tokens[offset_of(file, "b --")], TOKEN_COMMENT);
    assert_int_equal(tokens[offset_of(file, "let")], TOKEN_KEYWORD);
    file_free(file);
}

static void an_import_is_found_and_a_mere_mention_is_not(void **state)
{
    (void)state;
    struct file *file = file_of("log('./b', two)\nimport one, { two as other } from './b'");
    const TSTree *tree = syntax_of(file);
    assert_int_equal(span_of(imports_find_specifier(tree, file->text, "./b")).end, file->size);
    assert_int_equal(span_of(imports_find_name(tree, file->text, "two")).start,
                     offset_of(file, "two as"));
    assert_int_equal(span_of(imports_find_name(tree, file->text, "default")).start,
                     offset_of(file, "one"));
    assert_true(ts_node_is_null(imports_find_name(tree, file->text, "other")));
    assert_true(ts_node_is_null(imports_find_specifier(tree, file->text, "./c")));
    file_free(file);
}

static void a_directive_is_a_line_comment_with_an_at_sign(void **state)
{
    (void)state;
    assert_string_equal(takes_directive_argument("//@ takes 8 ms"), " 8 ms");
    assert_string_equal(takes_directive_argument("// @Takes long"), " long");
    assert_null(takes_directive_argument("// takes 8 ms"));
    assert_null(takes_directive_argument("/*@ takes 8 ms */"));
}

static void assert_slice(struct slice slice, const char *text)
{
    assert_int_equal(slice.length, strlen(text));
    assert_memory_equal(slice.bytes, text, slice.length);
}

static void a_selector_is_a_list_of_tests(void **state)
{
    (void)state;
    struct selector selector;
    assert_true(selector_parse(&selector, "ul > li.done [href ^= 'a b'], :not(p:is(a))"));
    assert_int_equal(selector.parts.count, 5);
    const struct selector_part *parts = selector.parts.items;
    for (size_t i = 0; i < 5; i++) {
        assert_int_equal(parts[i].combinator, ",>\0 ,"[i]);
        assert_int_equal(parts[i].kind, "tt.[:"[i]);
    }
    assert_slice(parts[2].name, "done");
    assert_slice(parts[3].comparison, "^=");
    assert_slice(parts[3].value, "a b");
    assert_slice(parts[4].value, "p:is(a)");
    vec_free(&selector.parts);
}

static void a_broken_selector_is_refused(void **state)
{
    (void)state;
    static const char *const broken[] = { "", "#1", "a >", "a,", "[a", "[a='b]", ":not(a", "[a]b" };
    for (size_t i = 0; i < COUNT_OF(broken); i++) {
        struct selector selector;
        if (selector_parse(&selector, broken[i]))
            fail_msg("accepted: %s", broken[i]);
        vec_free(&selector.parts);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_has_line_feeds_and_no_byte_order_mark),
        cmocka_unit_test(a_column_counts_characters_and_a_caret_counts_cells),
        cmocka_unit_test(semicolons_are_inserted_as_the_standard_says),
        cmocka_unit_test(unparsing_shows_where_statements_and_calls_end),
        cmocka_unit_test(a_gist_is_a_function_on_one_line),
        cmocka_unit_test(a_name_that_schedules_is_coloured_only_in_code),
        cmocka_unit_test(only_the_scripts_of_a_page_are_code),
        cmocka_unit_test(an_import_is_found_and_a_mere_mention_is_not),
        cmocka_unit_test(a_directive_is_a_line_comment_with_an_at_sign),
        cmocka_unit_test(a_selector_is_a_list_of_tests),
        cmocka_unit_test(a_broken_selector_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
