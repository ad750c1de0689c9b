/*
 * Every probe, once. A probe is a function that instrumented code calls, and its name is a prefix
 * and a letter. marks.h writes the calls, where `@s(` stands for the probe "s".
 *
 * The columns are its letter; its handler, in engine/probe_handlers.c; how many arguments that may
 * read without looking at their count; and whether the library's code calls it too.
 */
#pragma once

/* clang-format off */
#define PROBES(X) \
    /* (site, scope if there are any, value): returns the value */ \
    X("s", probe_statement, 1, false) \
    /* (site, value): returns what to await instead */ \
    X("a", probe_await, 2, true) \
    /* the same, for what an async generator yields or returns */ \
    X("y", probe_yield, 2, false) \
    /* (site, iterable) of yield* in an async generator: returns a wrapper */ \
    X("d", probe_delegate, 2, true) \
    /* (site, iterable) of for await: returns a wrapper */ \
    X("f", probe_iterate, 2, true) \
    /* (site, value) that may be a new promise: returns the value */ \
    X("p", probe_promise, 2, false) \
    /* (site, value) that a declaration takes apart: returns the value */ \
    X("t", probe_destructured, 2, false) \
    /* (count, cost of each, last key): a loop that calls nothing has ended */ \
    X("r", probe_rounds, 3, false) \
    /* (nanoseconds) that a statement with no probe of its own takes */ \
    X("C", probe_cost, 1, false) \
    /* as "s" if its loop is hot; returns whether it is */ \
    X("H", probe_hot_loop, 1, false) \
    /* (first site) of a function: returns whether that is hot; see engine/hot.h */ \
    X("E", probe_hot_function, 1, false) \
    /* (site, callee, arguments): whether the result is known; see engine/memo.h */ \
    X("M", probe_recall, 2, false) \
    /* (): returns that result */ \
    X("N", probe_recalled, 0, false) \
    /* (result) of the last call that was not known: returns it */ \
    X("R", probe_remember, 1, false) \
    /* (site): whether rounds may be skipped. (site, values): skips them */ \
    X("n", probe_counting_loop, 1, false) \
    /* (error): returns the error */ \
    X("c", probe_caught, 1, true) \
    /* (site, value) of an argument or a result with a call in it */ \
    X("b", probe_returned, 2, false) \
    /* (site, value) that a function is about to return */ \
    X("o", probe_leaving, 2, false) \
    /* (site, value): returns the value */ \
    X("x", probe_thrown, 2, false) \
    /* (site): returns an object with an `import` method */ \
    X("i", probe_import, 1, false) \
    /* (scope's number): whether to make it */ \
    X("l", probe_wanted, 1, false) \
    /* (scope's number, outer scope, reader): returns the scope */ \
    X("v", probe_scope, 3, false) \
    /* (site, scope, value) just after a write: returns the value */ \
    X("h", probe_written, 3, false) \
    /* (site, value) of any call: returns the value */ \
    X("q", probe_result, 2, false) \
    /* (0, scope, function): returns the function */ \
    X("g", probe_closure, 3, false) \
    /* (what `eval` is, text): returns the text, repaired */ \
    X("z", probe_evaluated, 2, false) \
    /* (site, object) whose member is about to be set: returns the object */ \
    X("m", probe_assigned, 2, false) \
    /* the same, for one that is about to be deleted */ \
    X("D", probe_deleted, 2, false) \
    /* (site, value) just after either: returns the value */ \
    X("u", probe_changed, 2, false) \
    /* (key) that is about to be read: returns it */ \
    X("K", probe_key, 1, false) \
    /* the tag of a template that has none: returns its text */ \
    X("T", probe_template, 1, false) \
    /* (value) in a template: returns it as a string */ \
    X("S", probe_substituted, 1, false) \
    /* (object) on the right of `in`: returns what to search instead */ \
    X("I", probe_searched, 1, false) \
    /* (value) that a built-in is about to go over: returns it */ \
    X("L", probe_iterable, 1, false)
/* clang-format on */
