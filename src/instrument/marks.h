/* Every kind of mark, with the text that it usually stands for. probe_templates.c has the rest. */
#pragma once

/* How many of its probes a text gets. Each level has the probes of those before it. */
enum probe_level {
    /* No probes: only the repairs that QuickJS's parser needs. */
    PROBES_FOR_PARSER,
    /* The repairs that make code behave as in V8. */
    PROBES_FOR_LIBRARY,
    /* Those that keep the library whole, and the clock moving. */
    PROBES_FOR_EVAL,
    PROBES_FOR_RUN,
    PROBES_FOR_STEPS,
};

/*
 * The columns are the kind, the first level that has it, and its text. A kind that surrounds some
 * code has a second mark, with the last column's text.
 *
 * `@` is the prefix, so `@s(` calls a probe of probe_list.h. The other signs are:
 *
 *     #  the site                ^  the text of the site      _  a cost
 *     ~  PROBED_ROUNDS           %  declares a variable
 *     `  makes a scope           '  names that scope
 *     $  a comma and the scope that the probe stands in, if values are followed
 *
 * Among the variables, @k counts rounds, @G is when to try skipping rounds again, @J is the last
 * key that they have read, @w wraps an iterable, and @F is a flag of engine/hot.h. @A reads a
 * variable outside its block, if that holds a function; given an array, it sets it.
 */
/* clang-format off */
#define MARKS(X) \
    X(MARK_STATEMENT, RUN, "@s(#$);", NULL) \
    X(MARK_LAST_STATEMENT, RUN, ";@s(#$)", NULL) /* in a body that has no other */ \
    X(MARK_TAKES, RUN, ";@s(#$);", NULL) \
    X(MARK_ROUND, EVAL, "@s(#$);", NULL) \
    X(MARK_LOOP_COPY, RUN, "", NULL) /* before the body of a loop */ \
    X(MARK_HOT_BODY, RUN, ";if(@F#||@E(#)){", "") /* a function's statements, which are copied */ \
    /* the same, of an arrow's expression that has been put in a block */ \
    X(MARK_HOT_RETURN, RUN, "if(@F#||@E(#))return(", "") \
    X(MARK_HOT_CHOICE, RUN, " @F#||@E(#)?(", "") /* the same, of one that has not */ \
    /* what costs something, in a part of a statement that may be skipped */ \
    X(MARK_COST, EVAL, "(@C(_),", ")") \
    X(MARK_MEMO, RUN, " @R((", "))") /* the result of a pure function, in its copy */ \
    X(MARK_BLOCK, EVAL, "{", "}") \
    X(MARK_EXPRESSION, EVAL, "(@s(#$),", ")") \
    X(MARK_RESUMED, RUN, " @s(#$,", ")") \
    X(MARK_AWAITED, LIBRARY, " @a(#,(", "))") \
    X(MARK_YIELDED, RUN, " @y(#,(", "))") \
    X(MARK_DELEGATED, LIBRARY, " @d(#,(", "))") \
    /* before the closing brace of an async one */ \
    X(MARK_GENERATOR_END, RUN, ";return void 0", NULL) \
    X(MARK_ITERATED, LIBRARY, " @w=@f(#,(", "))") \
    X(MARK_PROMISE, RUN, " @p(#,(", "))") \
    X(MARK_TAKEN_APART, RUN, " @t(#,(", "))") /* the value of a declaration that destructures */ \
    X(MARK_RETURNED, RUN, " @b(#,(", "))") \
    X(MARK_THROWN, RUN, " @x(#,(", "))") \
    X(MARK_LEAVING, STEPS, " @o(#,(", "))") \
    X(MARK_FUNCTION_END, STEPS, ";@o(#)", NULL) \
    X(MARK_LOOP, EVAL, "", "") \
    X(MARK_TRY, LIBRARY, "{try", "catch(@e){throw @c(@e)}}") \
    X(MARK_IMPORT, RUN, " @i(#).", NULL) \
    X(MARK_EVALUATED, EVAL, " @z(eval,(", "))") /* the text that eval is given */ \
    X(MARK_CHANGE, EVAL, " @u(#,(", "))") /* an assignment to a member, or its deletion */ \
    X(MARK_ASSIGNED, EVAL, " @m(#,(", "))") /* the object that has that member */ \
    X(MARK_DELETED, EVAL, " @D(#,(", "))") \
    X(MARK_KEY, RUN, " @K((", "))") /* a computed key that is read */ \
    /* these are only for values */ \
    X(MARK_SCOPE, RUN, ";const `;", NULL) \
    X(MARK_ARROW_BLOCK, RUN, "{", "}") \
    X(MARK_ARROW_SCOPE, RUN, "const `;return", NULL) \
    X(MARK_CASE_SCOPE, RUN, "case(`,{}):", NULL) \
    X(MARK_SWITCH, RUN, "{let ';", "}") \
    X(MARK_DECLARED, RUN, ",{}=@h(#$,0)", NULL) \
    X(MARK_WRITTEN, RUN, " @h(#$,(", "))") \
    X(MARK_RESULT, RUN, " @q(#,(", "))") \
    X(MARK_CLOSURE, RUN, " @g(0$,", ")") \
    /* before a statement that would otherwise carry on the probe above it */ \
    X(MARK_SEMICOLON, LIBRARY, ";", NULL) \
    X(MARK_TEMPLATE_TAG, EVAL, " @T", NULL) \
    X(MARK_SUBSTITUTED, EVAL, "@S((", "))") \
    X(MARK_SEARCHED, EVAL, " @I((", "))") /* the right side of `in` */ \
    X(MARK_ITERABLE, RUN, " @L((", "))") /* the argument of Promise.all or the like */ \
    /* round a block that declares a function; the site is its name */ \
    X(MARK_BLOCK_FUNCTION, EVAL, \
      "{let @B^;const @A^=@e=>{try{return @e?^=@e[0]:typeof ^==\"function\"&&^}catch{}};", "}") \
    X(MARK_COPIED_OUT, EVAL, ";@B^=@A^();", ";if(@A^()!==@B^)@A^([^]);") /* round that function */ \
    X(MARK_BRACKET, PARSER, "(", ")") \
    X(MARK_YIELDING_LOOP, PARSER, "{if(0)", "}") /* a for-of with a yield in its head */ \
    /* what it goes over; the site is the loop's text before that */ \
    X(MARK_YIELDING_HEAD, PARSER, "[]);const @Y=(", ");^ @Y") \
    /* repeats the site's text, and turns what it surrounds into a comment */ \
    X(MARK_RENAME, PARSER, " ^/*", "*/")

#define AS_MARK_KIND(kind, level, open, close) kind,
enum mark_kind { MARKS(AS_MARK_KIND) };
/* clang-format on */
