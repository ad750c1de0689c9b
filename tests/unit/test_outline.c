/* What the instrumenter learns from a script's text. The costs are those that docs/time.md states.
 */
#include "check.h"
#include "instrument/costs.h"
#include "instrument/outline_build.h"

#include <string.h>

static struct outline outline_of(const char *text)
{
    TSTree *tree = syntax_parse(text, strlen(text));
    assert_false(ts_node_has_error(ts_tree_root_node(tree)));
    struct outline outline;
    outline_build(&outline, text, tree, OUTLINE_VALUES);
    ts_tree_delete(tree);
    return outline;
}

static uint32_t offset_of(const char *text, const char *part)
{
    const char *found = strstr(text, part);
    assert_non_null(found);
    return (uint32_t)(found - text);
}

static void assert_span(const char *text, struct span span, const char *expected)
{
    char *actual = mem_copy(text + span.start, span.end - span.start);
    assert_string_equal(actual, expected);
    free(actual);
}

struct verdict {
    const char *text;
    bool holds;
};

static void assert_verdicts(bool (*test)(const struct outline *outline),
                            const struct verdict *verdicts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct outline outline = outline_of(verdicts[i].text);
        if (test(&outline) != verdicts[i].holds)
            fail_msg("should be %s: %s", verdicts[i].holds ? "true" : "false", verdicts[i].text);
        outline_free(&outline);
    }
}

static void a_function_is_named_by_what_it_is_given_to(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        { "function a() { here }", "a" },
        { "const a = () => here", "a" },
        { "x.a = function () { here }", "a" },
        { "x = { a: () => here }", "a" },
        { "class A { constructor() { here } }", "A" },
        { "const a = debounce(() => here)", "a" },
        { "const a = list.map(() => here)", "" },
        { "function a() { function b() {} here }", "a" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = cases[i][0];
        struct outline outline = outline_of(text);
        const uint32_t function = outline_function_at(&outline, offset_of(text, "here"));
        assert_span(text, outline.functions.items[function].name, cases[i][1]);
        outline_free(&outline);
    }
}

static void a_first_print_is_given_only_if_it_is_certain(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        { "() => { f(); console.log('a'); console.log('b') }", "'a'" },
        { "() => { f(() => log('inner')); log('own') }", "'own'" },
        { "() => { if (x) console.log('a') }", "" },
        { "() => { if (x) return; console.log('a') }", "" },
        { "async () => { await x; console.log('a') }", "" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct outline outline = outline_of(cases[i][0]);
        assert_span(cases[i][0], outline_first_printed(&outline, 1, 0), cases[i][1]);
        outline_free(&outline);
    }
}

static bool is_endless(const struct outline *outline)
{
    return loop_is_endless(&outline->loops.items[1]);
}

static void a_loop_is_endless_only_if_nothing_can_end_it(void **state)
{
    (void)state;
    static const struct verdict verdicts[] = {
        { "while (true) {}", true },
        { "for (;;) i++", true },
        { "while (!done) {}", true },
        { "while (i < 9) i++", false },
        { "while (true) f()", false },
        { "while (true) { if (x) break }", false },
        { "while (true) rows[i++].seen = 1", false },
    };
    assert_verdicts(is_endless, verdicts, COUNT_OF(verdicts));
}

static bool waits_for_clock(const struct outline *outline)
{
    return outline->loops.items[1].waits;
}

static void a_loop_waits_if_only_the_clock_can_end_it(void **state)
{
    (void)state;
    static const struct verdict verdicts[] = {
        { "while (Date.now() < end) {}", true },
        { "while (t < end) t = performance.now()", true },
        { "while (!done) { if (Date.now() > end) done = true }", true },
        { "for (;;) { if (late()) break }\nfunction late() { return Date.now() > 9 }", true },
        { "while (jobs.length) jobs.pop().at = Date.now()", false },
        { "while (n < 9 && Date.now() < end) n++", false },
        { "for (;;) { if (f() || Date.now() > end) break }", false },
    };
    assert_verdicts(waits_for_clock, verdicts, COUNT_OF(verdicts));
}

static bool is_counting_loop(const struct outline *outline)
{
    return outline->loops.items[1].counting != NULL;
}

static void a_counting_loop_does_only_arithmetic(void **state)
{
    (void)state;
    static const struct verdict verdicts[] = {
        { "for (let i = 0; i < 1e9; i++) sum += i", true },
        { "while (n !== 0) { const d = n % 7; sum = d + sum; n-- }", true },
        { "for (let i = 0; i < 9; i++) sum += f(i)", false },
        { "for (let i = 0; i < 9; i++) sum += a[i]", false },
        { "for (let i = 0; i < 9; i++) if (i) sum++", false },
        { "for (let i = 0; i < 9; i++) sum += i < 5", false },
        { "for (let i = 0; i < 9; i++) sum += i != 5", false },
        { "for (let i = 0; i < 9; i++) sum += sum", false },
        { "for (let i = 0; i < 9; i++) sum += 1n", false },
    };
    assert_verdicts(is_counting_loop, verdicts, COUNT_OF(verdicts));
}

static void a_counting_loop_lists_how_each_variable_changes(void **state)
{
    (void)state;
    static const char text[] = "for (let i = 0; i <= n; i += 2) hash = hash * 31 + i";
    struct outline outline = outline_of(text);
    const struct counting_loop *loop = outline.loops.items[1].counting;
    const struct counting_variable *hash = &loop->variables[0];
    const struct counting_variable *counter = &loop->variables[1];
    assert_span(text, hash->name, "hash");
    assert_int_equal(hash->change_count, 2);
    assert_int_equal(hash->changes[0].kind, TERM_MULTIPLY);
    assert_true(loop->terms[hash->changes[0].by].number == 31);
    assert_int_equal(hash->changes[1].kind, TERM_ADD);
    assert_int_equal(hash->changes[1].by, counter->before);
    assert_int_equal(loop->terms[loop->test].kind, TERM_AT_MOST);
    assert_int_equal(loop->terms[loop->test].left, counter->after);
    assert_false(loop->terms[loop->terms[loop->test].right].varies);
    outline_free(&outline);
}

static bool is_memoized(const struct outline *outline)
{
    return outline->functions.items[1].pure.parameter_count > 0;
}

static void only_pure_recursion_that_branches_is_memoized(void **state)
{
    (void)state;
    static const struct verdict verdicts[] = {
        { "const f = (n) => n < 2 ? n : f(n - 1) + f(n - 2)", true },
        { "function f(n) { const m = n - 1; return m && f(m) + f(m) }", true },
        { "const f = (n) => n && n * f(n - 1)", false },
        { "const f = (n) => n < limit ? n : f(n - 1) + f(n - 2)", false },
        { "const f = (n) => n < 2 ? g(n) : f(n - 1) + f(n - 2)", false },
        { "const f = (n) => n < 2 ? [n] : f(n - 1) + f(n - 2)", false },
        { "const f = (n, f) => f(n - 1) + f(n - 2)", false },
    };
    assert_verdicts(is_memoized, verdicts, COUNT_OF(verdicts));
}

static bool probes_a_promise(const struct outline *outline)
{
    vec_each (const struct mark, mark, &outline->marks) {
        if (mark->kind == MARK_PROMISE && !mark->closes)
            return true;
    }
    return false;
}

static void a_call_that_makes_a_promise_is_probed(void **state)
{
    (void)state;
    static const struct verdict verdicts[] = {
        { "new Promise(f)", true },
        { "Promise.all(list)", true },
        { "load().then(f)", true },
        { "load()\nasync function load() {}", true },
        { "load()\nfunction load() {}", false },
        { "shop?.load().then(f)", false },
    };
    assert_verdicts(probes_a_promise, verdicts, COUNT_OF(verdicts));
}

static void a_statement_costs_what_it_calls_and_makes(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        uint32_t nanoseconds;
    } cases[] = {
        { "total += age", 0 },
        { "f()", 4 },
        { "rows.push({ age })", 4 + 25 + 250 },
        { "const row = { age }", 30 },
        { "html = '<li>' + name + '</li>'", 250 },
        { "[a, b] = [b, a]", 0 },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct outline outline = outline_of(cases[i].text);
        assert_int_equal(cost_of_site(&outline, &outline.sites.items[0]), cases[i].nanoseconds);
        outline_free(&outline);
    }
}

/* The binding of the one-letter name that `part` starts with. */
static const struct binding *binding_at(const struct outline *outline, const char *text,
                                        const char *part)
{
    const uint32_t start = offset_of(text, part);
    const struct span name = { start, start + 1 };
    return &outline->scopes.bindings.items[scopes_resolve(&outline->scopes, text, name)];
}

static void a_name_resolves_to_its_nearest_declaration(void **state)
{
    (void)state;
    static const char text[] = "let n = 0; const k = 1\n"
                               "function f(k) { { var v; let n; n.inner } n += k.arg; v.late }";
    struct outline outline = outline_of(text);
    const struct binding *outer = binding_at(&outline, text, "n +=");
    assert_int_equal(outer->name.start, offset_of(text, "n = 0"));
    assert_true(outer->is_assigned && outer->is_captured);
    assert_int_equal(binding_at(&outline, text, "n.inner")->name.start, offset_of(text, "n; n"));
    assert_int_equal(binding_at(&outline, text, "k.arg")->name.start, offset_of(text, "k)"));
    assert_int_equal(binding_at(&outline, text, "v.late")->scope,
                     binding_at(&outline, text, "k.arg")->scope);
    assert_true(binding_is_fixed(binding_at(&outline, text, "k = 1")));
    assert_false(binding_at(&outline, text, "k = 1")->is_captured);
    outline_free(&outline);
}

static void a_function_is_listed_only_if_it_is_reassigned(void **state)
{
    (void)state;
    static const char text[] = "function f() {} function g() {} class A {} g = 1";
    struct outline outline = outline_of(text);
    assert_int_equal(binding_at(&outline, text, "f()")->index, 0);
    assert_int_equal(binding_at(&outline, text, "A {")->index, 0);
    assert_int_equal(binding_at(&outline, text, "g()")->index, 1);
    outline_free(&outline);
}

static void a_takes_comment_is_a_site_with_a_time(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        enum rule rule;
        nanos takes;
    } cases[] = {
        { "//@ takes 8 ms\nf()", RULE_TAKES, 8000000 },
        { "//@ takes 1.5 seconds to load", RULE_TAKES, 1500000000 },
        { "//@ takes a while\nf()", RULE_IDLE_TAKES, 0 },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct outline outline = outline_of(cases[i].text);
        assert_int_equal(outline.sites.items[0].rule, cases[i].rule);
        assert_int_equal(outline.sites.items[0].takes, cases[i].takes);
        outline_free(&outline);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_function_is_named_by_what_it_is_given_to),
        cmocka_unit_test(a_first_print_is_given_only_if_it_is_certain),
        cmocka_unit_test(a_loop_is_endless_only_if_nothing_can_end_it),
        cmocka_unit_test(a_loop_waits_if_only_the_clock_can_end_it),
        cmocka_unit_test(a_counting_loop_does_only_arithmetic),
        cmocka_unit_test(a_counting_loop_lists_how_each_variable_changes),
        cmocka_unit_test(only_pure_recursion_that_branches_is_memoized),
        cmocka_unit_test(a_call_that_makes_a_promise_is_probed),
        cmocka_unit_test(a_statement_costs_what_it_calls_and_makes),
        cmocka_unit_test(a_name_resolves_to_its_nearest_declaration),
        cmocka_unit_test(a_function_is_listed_only_if_it_is_reassigned),
        cmocka_unit_test(a_takes_comment_is_a_site_with_a_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
