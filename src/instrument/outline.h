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
    bool is_copyable;    /* for when it is hot; see outline_hot.h */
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

enum write_kind {
    WRITE_NONE,
    WRITE_DECLARES,
    WRITE_REPLACES,
    WRITE_UPDATES, /* the new value follows from the old */
    WRITE_CONTENTS,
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
    enum write_kind write;
    uint32_t access;     /* plus 1: what it writes, or the last that its statement reads */
    bool is_new;         /* a call that is a `new` */
    bool keeps_resolver; /* a `new Promise` that does not hand its `resolve` to what it schedules */
    bool is_awaited;     /* a call that is the operand of an await */
    bool is_returned;    /* a call whose result its function returns */
    bool starts_round;   /* of its loop */
    bool is_first;       /* the first statement of a function or a loop */
    bool calls;          /* its statement does, apart from the statements inside it */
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

enum mark_kind {
    MARK_STATEMENT,
    MARK_LAST_STATEMENT, /* in a body that has no other */
    MARK_TAKES,
    MARK_ROUND,
    MARK_LOOP_COPY,  /* before the body of a loop */
    MARK_HOT_BODY,   /* a copy of a function's statements, up to its MARK_HOT_END */
    MARK_HOT_RETURN, /* the same, of an arrow's expression that has been put in a block */
    MARK_HOT_CHOICE, /* the same, of one that has not */
    MARK_HOT_END,
    MARK_COST_OPEN, /* what costs something, in a part of a statement that may be skipped */
    MARK_COST_CLOSE,
    MARK_MEMO_OPEN, /* the result of a pure function, in its copy */
    MARK_MEMO_CLOSE,
    MARK_BLOCK_OPEN,
    MARK_BLOCK_CLOSE,
    MARK_EXPRESSION_OPEN,
    MARK_EXPRESSION_CLOSE,
    MARK_RESUMED_OPEN,
    MARK_CALL_CLOSE,
    MARK_AWAITED_OPEN,
    MARK_AWAITED_CLOSE, /* also for what is delegated to or iterated */
    MARK_YIELDED_OPEN,
    MARK_DELEGATED_OPEN,
    MARK_GENERATOR_END, /* before the closing brace of an async one */
    MARK_ITERATED_OPEN,
    MARK_PROMISE_OPEN,
    MARK_TAKEN_APART_OPEN, /* the value of a declaration that destructures */
    MARK_RETURNED_OPEN,
    MARK_THROWN_OPEN,
    MARK_OPERAND_CLOSE,
    MARK_LEAVING_OPEN, /* these three are only for steps */
    MARK_LEAVING_CLOSE,
    MARK_LEAVING,
    MARK_LOOP_OPEN,
    MARK_LOOP_CLOSE,
    MARK_TRY_OPEN,
    MARK_TRY_CLOSE,
    MARK_IMPORT,
    MARK_EVALUATED_OPEN, /* the text that eval is given */
    MARK_CHANGE_OPEN,    /* an assignment to a member, or its deletion */
    MARK_ASSIGNED_OPEN,  /* the object that has that member */
    MARK_DELETED_OPEN,
    MARK_REPAIR_CLOSE, /* for these four */
    MARK_KEY_OPEN,     /* a computed key that is read */
    MARK_SCOPE,        /* these are only for values */
    MARK_ARROW_BLOCK,
    MARK_ARROW_SCOPE,
    MARK_CASE_SCOPE,
    MARK_SWITCH_OPEN,
    MARK_SCOPE_CLOSE,
    MARK_DECLARED,
    MARK_WRITTEN_OPEN,
    MARK_WRITTEN_CLOSE,
    MARK_RESULT_OPEN,
    MARK_CLOSURE_OPEN,
    MARK_SEMICOLON, /* before a statement that would otherwise carry on the probe above it */
    MARK_TEMPLATE_TAG,
    MARK_SUBSTITUTED_OPEN,
    MARK_SUBSTITUTED_CLOSE,   /* also for what is searched */
    MARK_SEARCHED_OPEN,       /* the right side of `in` */
    MARK_ITERABLE_OPEN,       /* the argument of Promise.all or the like */
    MARK_BLOCK_FUNCTION_OPEN, /* round a block that declares a function; the site is its name */
    MARK_BLOCK_FUNCTION_CLOSE,
    MARK_BEFORE_FUNCTION,
    MARK_AFTER_FUNCTION,
    MARK_BRACKET_OPEN,
    MARK_BRACKET_CLOSE,
    MARK_YIELDING_LOOP_OPEN, /* a for-of with a yield in its head */
    MARK_YIELDING_LOOP_CLOSE,
    MARK_YIELDING_HEAD_OPEN, /* what it goes over; the site is the loop's text before that */
    MARK_YIELDING_HEAD_CLOSE,
    MARK_RENAME_OPEN, /* repeats the site's text, and turns what follows into a comment */
    MARK_RENAME_CLOSE,
};

/* The marks that work round bugs in QuickJS's parser. They call no probe. */
static inline bool mark_is_for_parser(enum mark_kind kind)
{
    return kind == MARK_RENAME_OPEN || kind == MARK_RENAME_CLOSE || kind == MARK_BRACKET_OPEN ||
           kind == MARK_BRACKET_CLOSE || kind == MARK_YIELDING_LOOP_OPEN ||
           kind == MARK_YIELDING_LOOP_CLOSE || kind == MARK_YIELDING_HEAD_OPEN ||
           kind == MARK_YIELDING_HEAD_CLOSE;
}

/* Where a probe goes. The order of the marks is their order in the text. */
struct mark {
    uint32_t offset;
    enum mark_kind kind;
    /*
     * Usually a site. It is a loop for MARK_LOOP_*, MARK_KEY_OPEN and a loop's braces; a function
     * for MARK_HOT_*; a cost for MARK_COST_*; and a scope for the marks that make one.
     */
    uint32_t subject;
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
