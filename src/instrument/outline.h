/*
 * An outline lists a script's functions, loops and scopes, and says where its probes go.
 *
 * A site is a place that a probe reports to the recorder, such as a statement or an await. A mark
 * is an offset at which text is to be inserted. `const a = await f()` has a site for the statement,
 * with one mark before it, and a site for the await, with a mark on each side of `f()`.
 *
 * outline_build.h makes an outline, and probes.h turns its marks into text. A field that says "plus
 * 1" holds an index plus 1, so that 0 can mean none.
 */
#pragma once

#include "instrument/loop_shape.h"
#include "instrument/marks.h"
#include "instrument/purity.h"
#include "instrument/scopes.h"
#include "trace/event.h"

/* Function 0 is the script itself. */
struct function {
    uint32_t start;
    uint32_t end;
    uint32_t parent;
    struct span name;
    bool is_async;
    bool is_generator;
    bool is_initializer; /* the value of a class field, or a static block */
    bool is_copyable;    /* for when it is hot; see outline_hot.c */
    uint32_t first_site; /* of its first statement, plus 1 */
    struct pure_function pure;
};

enum {
    MOST_KEYS = 3
};

struct access_key {
    struct span name; /* as written */
    uint32_t binding; /* or else the variable that holds it */
};

/* A variable, or a member that is reached from one: `state.results`, `cache.get(key)`. */
struct access {
    uint32_t binding;
    uint32_t key_count;
    struct access_key keys[MOST_KEYS]; /* in reverse order */
    bool of_contents;                  /* its contents are what is accessed, as by `items.length` */
    uint32_t previous;                 /* of the same site, plus 1 */
};

/* A place that a probe reports. */
struct site {
    uint32_t offset;
    uint32_t end;
    uint32_t head_end; /* where its highlight ends, before any part with steps of its own */
    uint32_t function;
    uint32_t loop;
    uint32_t opened_loop; /* if its statement is a loop: that loop */
    enum rule rule;       /* of its step */
    nanos takes;          /* of RULE_TAKES */
    uint32_t extra_cost;  /* of what its statement makes and computes; see costs.h */
    enum change write;    /* that it makes, if it is one */
    uint32_t access;      /* plus 1: what it writes, or the last that its statement reads */
    bool is_new;          /* a call that is a `new` */
    bool keeps_resolver; /* a `new Promise` that does not hand its `resolve` to what it schedules */
    bool is_awaited;     /* a call that is the operand of an await */
    bool is_returned;    /* a call whose result its function returns */
    bool is_unused;      /* a call whose result nothing can use */
    bool is_in_for_each; /* such a call, in the function that is given to forEach */
    bool calls_parameter; /* as `next()` does in a middleware */
    bool drops_results;   /* a call such as forEach, which waits for no promise from its callback */
    bool starts_round;    /* of its loop */
    bool is_first;        /* the first statement of a function or a loop */
    bool calls;           /* its statement does, apart from the statements inside it */
    bool names_prototype; /* a change to a member whose object has that word in it */
    bool evaluates;       /* calls eval or Function */
    bool is_with;         /* a `with` statement, whose body has no probes */
};

/* A call of then, catch or finally. It has a site, but no probe. */
struct then_call {
    uint32_t start; /* of the method's name */
    uint32_t arguments;
    uint32_t site;
};

/*
 * The first argument of a console call, used as a hint of what a callback will print. An empty
 * `argument` marks a barrier, such as a return, after which no call is certain to run.
 */
struct printed {
    uint32_t offset; /* the call's end */
    uint32_t function;
    uint32_t branch; /* the start of the innermost conditional code round it, or 0 */
    struct span argument;
};

/* Where a probe goes. The order of the marks is their order in the text. */
struct mark {
    uint32_t offset;
    enum mark_kind kind;
    /*
     * Usually a site. It is a loop for MARK_LOOP, MARK_LOOP_COPY, MARK_KEY and a loop's braces; a
     * function for MARK_HOT_*; a cost for MARK_COST; and a scope for the marks that make one.
     */
    uint32_t subject;
    bool closes;
};

struct outline {
    VEC(struct function) functions; /* by start */
    VEC(struct loop_shape) loops;   /* loop 0 stands for none */
    VEC(struct site) sites;
    VEC(struct then_call) then_calls; /* by start */
    VEC(struct printed) printed;      /* by offset */
    VEC(struct mark) marks;
    struct scopes scopes;
    VEC(struct access) accesses;
};

void outline_free(struct outline *outline);

/* The innermost function around an offset. */
uint32_t outline_function_at(const struct outline *outline, size_t offset);
/* The call of then, catch or finally whose name or opening bracket is at an offset, or NULL. */
const struct then_call *outline_then_call_at(const struct outline *outline, size_t offset);
/* The argument of the first console call after an offset; empty unless that is certain to run. */
struct span outline_first_printed(const struct outline *outline, uint32_t function, size_t from);
