/* Reading a program: its types, its paste noise, its lesson header, its page and its host. */
#include "check.h"
#include "engine/vm/parse.h"
#include "program/diagnose.h"
#include "program/infer.h"
#include "program/page.h"
#include "program/project.h"
#include "program/type_eraser.h"
#include "program/typescript.h"

#include <string.h>

static struct program program_of(const char *name, const char *text)
{
    struct program program = { 0 };
    struct buf error = { 0 };
    assert_true(program_from_text(&program, name, text, strlen(text), &error));
    return program;
}

static void types_become_spaces(void **state)
{
    (void)state;
    /* clang-format off */
    static const char *const cases[][2] = {
        { "function wait(ms: number): void {}",
          "function wait(ms        )       {}" },
        { "let a = f<T>(x!) as U;",
          "let a = f   (x )     ;" },
        { "import { type A, b } from 'c'",
          "import {         b } from 'c'" },
        { "class A implements B { private x?: T = 1 }",
          "class A              {         x     = 1 }" },
        { "interface A {\n}\nlet b",
          "             \n \nlet b" },
        { "a\ntype A = 1;\n(b)",
          "a\n;          \n(b)" },
        { "if (i < a.n && b > (c)) f()",
          "if (i < a.n && b > (c)) f()" },
    };
    /* clang-format on */
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct type_fault fault;
        char *code = erase_types(cases[i][0], strlen(cases[i][0]), 0, &fault);
        assert_null(fault.message);
        assert_string_equal(code, cases[i][1]);
        free(code);
    }
}

static void typescript_that_would_need_new_code_is_refused(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        { "let a; enum E { A }", "enum E", "enum" },
        { "namespace N { let a }", "namespace", "namespace" },
        { "class A { constructor(private x) {} }", "x)", "parameter property" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct type_fault fault;
        free(erase_types(cases[i][0], strlen(cases[i][0]), 0, &fault));
        assert_true(fault.is_refusal);
        assert_true(str_starts(cases[i][0] + fault.offset, cases[i][1]));
        assert_non_null(strstr(fault.message, cases[i][2]));
    }
}

static bool is_typescript(const char *text)
{
    return typescript_is_meant(parse_error_at, text, strlen(text));
}

static void typescript_is_told_from_javascript(void **state)
{
    (void)state;
    assert_true(is_typescript("let a: number = 1"));
    assert_true(is_typescript("new Promise<string>(f)"));
    assert_false(is_typescript("let a = b ? c : d"));
    assert_false(is_typescript("let = = 1"));
}

static void assert_tidied(const char *pasted, const char *code, unsigned dropped)
{
    struct buf out = { 0 };
    const struct tidying result = tidy("paste.js", pasted, parse_error_at, false, &out);
    assert_string_equal(buf_text(&out), code);
    assert_int_equal(result.dropped, dropped);
    assert_int_equal(result.ambiguity, AMBIGUITY_NONE);
    buf_free(&out);
}

static void paste_noise_is_dropped_and_lines_keep_their_numbers(void **state)
{
    (void)state;
    assert_tidied("```js\na()\n```\n", "\na()\n", 1U << NOISE_FENCES);
    assert_tidied("1  a()\n2  b()\n", "a()\nb()\n", 1U << NOISE_NUMBERS);
    assert_tidied("> a()\n> b()\n", "a()\nb()\n", 1U << NOISE_PROMPTS);
    assert_tidied("javascript\na()\n", "\na()\n", 1U << NOISE_LABEL);
    assert_tidied("a();① runs first\n", "a();\n", 1U << NOISE_NOTES);
    assert_tidied("```js\n1  setTimeout(ring)\n2  console.log('set')\n```\nOutput: set\n",
                  "\nsetTimeout(ring)\nconsole.log('set')\n",
                  1U << NOISE_FENCES | 1U << NOISE_NUMBERS | 1U << NOISE_PROSE);
}

static void a_valid_program_is_not_tidied(void **state)
{
    (void)state;
    assert_tidied("log('① first')\n", "", 0);
    assert_tidied("/*\n```js\n> a()\n```\n*/\nb()\n", "", 0);
    assert_tidied("let node = 1\nnode\n", "", 0);
}

static void two_examples_in_one_paste_are_ambiguous(void **state)
{
    (void)state;
    struct buf out = { 0 };
    const struct tidying result =
        tidy("paste.js", "```js\na()\n```\n```js\nb()\n```\n", parse_error_at, false, &out);
    assert_int_equal(result.ambiguity, AMBIGUITY_SECOND_FENCE);
    assert_int_equal(result.line, 4);
    assert_int_equal(result.dropped, 0);
    assert_int_equal(out.length, 0);
}

static void a_syntax_error_is_given_its_likely_cause(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        { "log(“a”)", "“", "curly quotes" },
        { "log('，')；", "；", "full-width" },
        { "f(() =&gt; 1)", "&", "HTML entity" },
        { "let n: number", ":", "TypeScript" },
        { "function f() { await g() }", "g()", "async function" },
        { "log('，' 1)", "1", NULL },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct program program = program_of("a.js", cases[i][0]);
        const size_t offset = (size_t)(strstr(cases[i][0], cases[i][1]) - cases[i][0]);
        const char *cause = diagnose_syntax_error(program_main(&program), offset);
        if (cases[i][2] ? !cause || !strstr(cause, cases[i][2]) : cause != NULL)
            fail_msg("wrong cause for %s", cases[i][0]);
        program_free(&program);
    }
}

static void depth_counts_only_real_brackets_and_elements(void **state)
{
    (void)state;
    static const char script[] = "(['((', /* (( */ {}])";
    static const char page[] = "<div><br><li><b><i></i></b></div>";
    assert_string_equal(script + diagnose_too_deep_at(script, strlen(script), 2), "{}])");
    assert_int_equal(diagnose_too_deep_at(script, strlen(script), 3), strlen(script));
    assert_string_equal(page + page_too_deep_at(page, strlen(page), 2), "<i></i></b></div>");
    assert_int_equal(page_too_deep_at(page, strlen(page), 3), strlen(page));
}

static void write_open(void *out, const char *tag, const GumboVector *attributes,
                       struct span content)
{
    (void)attributes;
    (void)content;
    buf_printf(out, "%s(", tag);
}

static void write_close(void *out)
{
    buf_putc(out, ')');
}

static void write_text(void *out, const char *text, bool is_comment)
{
    buf_printf(out, "%s%s", is_comment ? "!" : "", text);
}

static void a_page_is_read_as_the_html_standard_builds_it(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        { NULL, "<p>a<p>b &amp; c", "html(head()body(p(a)p(b & c)))" },
        { "div", "<!--x--><my-tag>y</my-tag>", "!xmy-tag(y)" },
        { "div", "<form>in</form>out", "form(in)out" },
        { "div", "<noscript><b>x</b></noscript>", "noscript(<b>x</b>)" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf out = { 0 };
        page_read(cases[i][1], strlen(cases[i][1]), cases[i][0],
                  &(struct page_reader){ write_open, write_close, write_text, &out });
        assert_string_equal(buf_text(&out), cases[i][2]);
        buf_free(&out);
    }
}

static void a_lesson_has_a_header_and_captions(void **state)
{
    (void)state;
    struct program program = program_of("a.js", "// title: Tea\n// point: One.\n// point: Two.\n\n"
                                                "a() //> First.\nb('//> no')\n// host: node\nc()");
    const struct lesson *lesson = &program.lesson;
    assert_string_equal(lesson_field(lesson, LESSON_TITLE), "Tea");
    assert_string_equal(lesson_field(lesson, LESSON_POINT), "One. Two.");
    assert_string_equal(lesson_field(lesson, LESSON_HOST), "");
    assert_int_equal(lesson->lines[LESSON_POINT], 2);
    assert_int_equal(lesson->header_lines, 4);
    struct buf caption = { 0 };
    assert_false(lesson_caption(lesson, program_main(&program), false, 6, &caption));
    assert_true(lesson_caption(lesson, program_main(&program), false, 5, &caption));
    assert_string_equal(buf_text(&caption), "First.");
    buf_free(&caption);
    program_free(&program);
}

static void the_format_goes_by_the_name_and_then_the_text(void **state)
{
    (void)state;
    assert_int_equal(program_format_of("a.mts", ""), FORMAT_MODULE);
    assert_int_equal(program_format_of("a.cjs", ""), FORMAT_COMMONJS);
    assert_int_equal(program_format_of("paste", "\n <p>"), FORMAT_PAGE);
    assert_int_equal(program_format_of("a.js", "<p>"), FORMAT_SCRIPT);
}

static void the_host_is_guessed_from_undeclared_globals(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        enum host_kind host;
        const char *clue;
    } cases[] = {
        { "document.title; process.pid", HOST_BROWSER, "document" },
        { "document.title; require('fs')", HOST_NODE, "require" },
        { "(window) => window; a.document; typeof alert", HOST_NODE, "" },
        { "fetch('/api')", HOST_BROWSER, "fetch('/…')" },
        { "fetch('https://example.test/')", HOST_NODE, "" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct program program = program_of("a.js", cases[i].text);
        const struct host_guess guess = infer_host(&program);
        assert_int_equal(guess.host, cases[i].host);
        assert_string_equal(guess.clue, cases[i].clue);
        program_free(&program);
    }
}

static void paths_are_compared_by_whole_names(void **state)
{
    (void)state;
    assert_true(project_is_inside("/app", "/app"));
    assert_true(project_is_inside("/app", "/app/a.js"));
    assert_true(project_is_inside("/", "/app"));
    assert_false(project_is_inside("/app", "/apple"));
    assert_string_equal(project_path_in_packages("/a/node_modules/b/node_modules/@c/d/e.js"),
                        "@c/d/e.js");
    assert_null(project_path_in_packages("/a/my_node_modules/b.js"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(types_become_spaces),
        cmocka_unit_test(typescript_that_would_need_new_code_is_refused),
        cmocka_unit_test(typescript_is_told_from_javascript),
        cmocka_unit_test(paste_noise_is_dropped_and_lines_keep_their_numbers),
        cmocka_unit_test(a_valid_program_is_not_tidied),
        cmocka_unit_test(two_examples_in_one_paste_are_ambiguous),
        cmocka_unit_test(a_syntax_error_is_given_its_likely_cause),
        cmocka_unit_test(depth_counts_only_real_brackets_and_elements),
        cmocka_unit_test(a_page_is_read_as_the_html_standard_builds_it),
        cmocka_unit_test(a_lesson_has_a_header_and_captions),
        cmocka_unit_test(the_format_goes_by_the_name_and_then_the_text),
        cmocka_unit_test(the_host_is_guessed_from_undeclared_globals),
        cmocka_unit_test(paths_are_compared_by_whole_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
