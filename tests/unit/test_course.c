/* Courses: the examples of a Markdown text, and the built-in lessons. */
#include "check.h"
#include "course/course.h"
#include "engine/vm/parse.h"

#include <string.h>

static struct examples examples_in(const char *text, size_t most)
{
    struct file *file = file_new("notes.md", "/notes.md", text, strlen(text));
    const struct examples examples = markdown_examples(file, parse_error_at, most);
    file_free(file);
    return examples;
}

static void an_example_takes_the_headings_and_prose_above_it(void **state)
{
    (void)state;
    struct examples found = examples_in("# Notes\n"
                                        "## Timers\n"
                                        "### Zero *delay*\n"
                                        "It still\nwaits.\n"
                                        "- one `ms`\n"
                                        "```js\na()\n```\n"
                                        "```js\nb()\n```\n"
                                        "## Promises\n"
                                        "```js\nc()\n```\n",
                                        MOST_EXAMPLES);
    assert_string_equal(found.title, "Notes");
    assert_int_equal(found.count, 3);
    assert_string_equal(found.items[0].chapter, "Timers");
    assert_string_equal(found.items[0].title, "Zero delay");
    assert_string_equal(
        found.items[0].before,
        "# Notes\n\n## Timers\n\n### Zero *delay*\n\nIt still\nwaits.\n\n  - one `ms`\n");
    assert_string_equal(found.items[0].code, "a()\n");
    assert_int_equal(found.items[0].line, 8);
    assert_string_equal(found.items[1].chapter, "");
    assert_string_equal(found.items[1].title, "Zero delay (2)");
    assert_string_equal(found.items[1].before, "");
    assert_string_equal(found.items[2].chapter, "Promises");
    examples_free(&found);
}

static void a_fence_counts_by_its_language_or_else_its_code(void **state)
{
    (void)state;
    struct examples found = examples_in("```sh\nrun(1)\n```\n"
                                        "```\nstart end\n```\n"
                                        "```\nplain()\n```\n"
                                        "```HTML\n<p>\n```\n"
                                        "~~~mts\nlet a\n~~~\n"
                                        "```js\n\n```\n",
                                        MOST_EXAMPLES);
    assert_int_equal(found.count, 3);
    assert_string_equal(found.items[0].code, "plain()\n");
    assert_int_equal(found.items[1].format, FORMAT_PAGE);
    assert_int_equal(found.items[2].format, FORMAT_MODULE);
    assert_true(found.items[2].has_types);
    examples_free(&found);
}

static void front_matter_is_no_heading_but_keeps_its_lines(void **state)
{
    (void)state;
    struct examples found = examples_in("---\nlayout: post\n---\n\n    a()\n", MOST_EXAMPLES);
    assert_int_equal(found.count, 1);
    assert_string_equal(found.items[0].title, "");
    assert_int_equal(found.items[0].line, 5);
    examples_free(&found);
}

static void reading_stops_at_the_limit(void **state)
{
    (void)state;
    struct examples found = examples_in("```js\na()\n```\n```js\nb()\n```\n", 1);
    assert_int_equal(found.count, 1);
    examples_free(&found);
}

static void each_built_in_lesson_is_found_by_its_name_and_its_code(void **state)
{
    (void)state;
    struct course course;
    struct buf error = { 0 };
    assert_true(course_load(&course, NULL, SIZE_MAX, parse_error_at, &error));
    assert_true(course.items.count > 1);
    for (size_t i = 0; i < course.items.count; i++) {
        struct program program = { 0 };
        assert_int_equal(course_find(&course, course.items.items[i].handle), i);
        assert_true(course_open_lesson(&program, course.items.items[i].name));
        assert_int_equal(program.lesson.number, i + 1);
        assert_int_equal(course_find_again(&course, &program, 0), i);
        program_free(&program);
    }
    assert_int_equal(course_find(&course, "no-such-lesson"), course.items.count);
    course_free(&course);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_example_takes_the_headings_and_prose_above_it),
        cmocka_unit_test(a_fence_counts_by_its_language_or_else_its_code),
        cmocka_unit_test(front_matter_is_no_heading_but_keeps_its_lines),
        cmocka_unit_test(reading_stops_at_the_limit),
        cmocka_unit_test(each_built_in_lesson_is_found_by_its_name_and_its_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
