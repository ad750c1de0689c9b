/* What a script is made of: its functions, loops and statements, and where probes belong. */
#pragma once

#include "source/loop_shape.h"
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
};

/* A place that a probe reports. */
struct site {
    uint32_t offset;
    uint32_t end;
    uint32_t head_end; /* where the parts begin that have steps of their own */
    uint32_t function;
    uint32_t loop;
    uint32_t opened_loop; /* the loop that its statement is */
    enum rule rule;       /* of its step */
    bool starts_round;    /* of its loop */
    bool evaluates;       /* calls eval or Function */
};

/* A call of then, catch or finally. It has a site, but no probe. */
struct link_site {
    uint32_t start; /* of the method's name */
    uint32_t arguments;
    uint32_t site;
};

/* The first argument of a console call, or with none, a place past which no call is sure to come.
 */
struct printed {
    uint32_t offset; /* the call's end */
    uint32_t function;
    uint32_t branch; /* where the innermost code round it starts that may not run, or 0 */
    struct span argument;
};

enum mark_kind {
    MARK_STATEMENT,
    MARK_LAST_STATEMENT, /* in a body that has no other */
    MARK_ROUND,
    MARK_BLOCK_OPEN,
    MARK_BLOCK_CLOSE,
    MARK_EXPRESSION_OPEN,
    MARK_RESUMED_OPEN,
    MARK_CALL_CLOSE,
    MARK_AWAITED_OPEN,
    MARK_YIELDED_OPEN,
    MARK_DELEGATED_OPEN,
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
    MARK_RENAME_OPEN, /* repeats the site's text, and turns what follows into a comment */
    MARK_RENAME_CLOSE,
};

/* Where a probe goes. The order of the marks is their order in the text. */
struct mark {
    uint32_t offset;
    enum mark_kind kind;
    uint32_t subject; /* a loop for MARK_LOOP_*, otherwise a site */
};

struct outline {
    VEC(struct function) functions; /* by start */
    VEC(struct loop_shape) loops;   /* loop 0 stands for none */
    VEC(struct site) sites;
    VEC(struct link_site) links; /* by start */
    VEC(struct printed) printed; /* by offset */
    VEC(struct mark) marks;
};

/* The tree must be free of errors. With none, the outline is of an empty script. */
void outline_build(struct outline *outline, const char *text, const TSTree *tree, bool is_module);
void outline_free(struct outline *outline);

/* The innermost function around an offset. */
uint32_t outline_function_at(const struct outline *outline, size_t offset);
/* The link that makes its call at an offset, or NULL. */
const struct link_site *outline_link_at(const struct outline *outline, size_t offset);
/* The console argument that a function prints first from an offset on; empty unless that is sure.
 */
struct span outline_first_printed(const struct outline *outline, uint32_t function, size_t from);
