/* Probes only insert, so that every place in the result maps back to the user's text. */
#include "base/text.h"
#include "check.h"
#include "instrument/outline_build.h"
#include "instrument/probes.h"

#include <string.h>

static const char *const scripts[] = {
    "a()\nb()\n",
    "if (a) b(); else if (c) d()\nelse e()",
    "const f = x => y => ({ x, y })",
    "outer: for (let i = 0; i < 9; i++) for (;;) continue outer",
    "do a(); while (b)\nwhile (true) {}",
    "async function f() {\n  return await g(await h)\n}",
    "async function* f() {\n  for await (const x of xs) yield x\n  yield* ys\n}",
    "try { a() } catch (e) { b() } finally { c() }",
    "switch (a) {\ncase 1: b()\ndefault: c()\n}",
    "class A { x = () => 1; get y() { return 2 } static { z() } }",
    "log('微任务'); log(`${(() => 1)()}`) // 注释\n",
};

static struct probed_text probe(const char *script)
{
    static const struct probe_plan plan = { PROBES_FOR_STEPS, "$p$", 1,    0,
                                            "(function(){",   "})",  false };
    TSTree *tree = syntax_parse(script, strlen(script));
    struct outline outline = { 0 };
    struct probed_text probed;
    outline_build(&outline, script, tree, 0);
    probes_insert(&probed, script, strlen(script), &outline, &plan);
    outline_free(&outline);
    ts_tree_delete(tree);
    assert_non_null(strstr(probed.text.bytes, "$p$s("));
    return probed;
}

static const struct insertion *insertion_around(const struct probed_text *probed, size_t offset)
{
    vec_each (const struct insertion, insertion, &probed->insertions) {
        if (offset >= insertion->at && offset < insertion->at + insertion->bytes)
            return insertion;
    }
    return NULL;
}

static void assert_maps_back(const char *script)
{
    struct probed_text probed = probe(script);
    size_t reached = 0;
    for (size_t at = 0; at < probed.text.length; at++) {
        const size_t original = probes_original_offset(&probed, at);
        assert_true(original <= strlen(script));
        if (insertion_around(&probed, at))
            continue;
        assert_int_equal(probed.text.bytes[at], script[original]);
        reached += original == reached;
    }
    assert_int_equal(reached, strlen(script));
    probes_free(&probed);
}

static void every_byte_is_kept_and_maps_back(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        assert_maps_back(scripts[i]);
}

static void a_probed_script_still_parses(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        struct probed_text probed = probe(scripts[i]);
        TSTree *tree = syntax_parse(probed.text.bytes, probed.text.length);
        if (ts_node_has_error(ts_tree_root_node(tree)))
            fail_msg("does not parse: %s", probed.text.bytes);
        ts_tree_delete(tree);
        probes_free(&probed);
    }
}

static void a_column_counts_characters_when_it_maps_back(void **state)
{
    (void)state;
    static const char script[] = "a()\nlog('微任务'); boom()";
    struct probed_text probed = probe(script);
    const char *line = strchr(probed.text.bytes, '\n') + 1;
    const size_t bytes = (size_t)(strstr(line, "boom") - line);
    const uint32_t column = (uint32_t)(bytes - strlen("微任务") + 3 + 1);
    assert_string_equal(script + probes_original_place(&probed, 2, column), "boom()");
    probes_free(&probed);
}

static void the_prefix_is_one_that_the_script_does_not_use(void **state)
{
    (void)state;
    struct buf usual = { 0 };
    struct buf other = { 0 };
    probes_choose_prefix("a()", 3, &usual);
    probes_choose_prefix(usual.bytes, usual.length, &other);
    assert_null(strstr(usual.bytes, other.bytes));
    buf_free(&usual);
    buf_free(&other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_byte_is_kept_and_maps_back),
        cmocka_unit_test(a_probed_script_still_parses),
        cmocka_unit_test(a_column_counts_characters_when_it_maps_back),
        cmocka_unit_test(the_prefix_is_one_that_the_script_does_not_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
