/* Long lines, folded over several rows. */
#include "base/text.h"
#include "check.h"
#include "view/draw/wrap.h"

#include <string.h>

/* The rows that a line folds into. The caller frees the result. */
static char *folded(const char *line, int cols, int rows)
{
    struct grid narrow = { 0 };
    const struct rect area = { 0, 0, cols, rows };
    grid_reset(&narrow, cols, rows);
    narrow.rows = wrap_draw(&narrow, area, ROLE_PLAIN, line, strlen(line));
    assert_int_equal(wrap_draw(NULL, area, ROLE_PLAIN, line, strlen(line)), narrow.rows);
    struct buf out = { 0 };
    grid_text(&narrow, &out);
    grid_free(&narrow);
    return out.bytes;
}

static void assert_folds(const char *line, int cols, int rows, const char *expected)
{
    char *actual = folded(line, cols, rows);
    assert_string_equal(actual, expected);
    free(actual);
}

/* Without spaces, line ends and the marks of folding. The caller frees the result. */
static char *ink_of(const char *text)
{
    struct buf ink = { 0 };
    for (; *text; text++) {
        if (str_starts(text, "↳"))
            text += strlen("↳") - 1;
        else if (!strchr(" \n", *text))
            buf_putc(&ink, *text);
    }
    return ink.bytes;
}

static void a_line_breaks_between_words(void **state)
{
    (void)state;
    assert_folds("  brew(water, leaves, patience)", 24, 3, "  brew(water, leaves,\n↳ patience)\n");
}

static void a_chain_breaks_between_its_links(void **state)
{
    (void)state;
    assert_folds("boil(pot).then(() => pour(tea, cup))", 30, 3,
                 "boil(pot)\n↳ .then(() => pour(tea, cup))\n");
}

static void what_has_no_row_left_gives_an_ellipsis(void **state)
{
    (void)state;
    assert_folds("abcdefghijklmnopqrstuvwxyz", 9, 2, "abcdefghi\n↳ jklmno…\n");
}

static void no_character_is_lost_at_any_width(void **state)
{
    static const char *const lines[] = {
        "Promise.resolve().then(() => console.log('a, b;  c'))",
        "      先执行同步代码，再清空 microtask 队列a最后b才轮到宏任务",
        "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx",
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        char *expected = ink_of(lines[i]);
        for (int cols = 22; cols < 80; cols++) {
            char *rows = folded(lines[i], cols, MOST_WRAPPED_ROWS);
            char *actual = ink_of(rows);
            assert_string_equal(actual, expected);
            free(actual);
            free(rows);
        }
        free(expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_breaks_between_words),
        cmocka_unit_test(a_chain_breaks_between_its_links),
        cmocka_unit_test(what_has_no_row_left_gives_an_ellipsis),
        cmocka_unit_test(no_character_is_lost_at_any_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
