/* What outline_build.c and the other outline_*.c files share while they walk a tree. */
#pragma once

#include "instrument/probe_templates.h"

/* Which probe is charged for a node's cost: that of its statement, or of its loop's round. */
struct payer {
    uint32_t site; /* plus 1 */
    uint32_t loop;
    bool may_be_skipped; /* so the node pays for itself */
};

/* A node on the path from the root to the node being visited. */
struct level {
    TSNode node;
    enum node_kind kind;
    uint32_t function;
    uint32_t loop;
    uint32_t branch;    /* as in struct printed */
    uint32_t statement; /* the site of the innermost one round it, plus 1 */
    struct payer payer;
    uint32_t opened_loop;   /* the loop that this statement, or its label, begins */
    uint32_t yielding_head; /* a site plus 1, if that loop is like `for (x of yield y)` */
    uint32_t change;        /* its site, plus 1, if it assigns to a member or deletes one */
    size_t closing_before;  /* how many closing marks were waiting before this node */
    uint32_t marks;         /* how many there were before this node */
    size_t sites;           /* how many sites there were before this node */
    bool in_with;           /* in the body of one */
    bool past_prologue;
    bool has_jumped; /* its last statement so far is a return or the like */
};

struct walk {
    struct outline *outline;
    const char *text;
    const char *async_names; /* of the script's functions, once they are known */
    VEC(struct level) path;
    VEC(struct mark) closing;
    VEC(TSNode) takes;           /* the "takes" comments since the last token */
    uint32_t statement;          /* the site of the last one to begin */
    struct span last_field_name; /* the name of the last class field */
    bool has_slow_await;
    bool copies_hot_code;
    bool has_promises;  /* as far as the words of the script tell */
    uint32_t await_end; /* of the last one to end */
    uint32_t token_row;
    uint32_t token_end; /* of the last token, without any comment that follows it */
};

/* Inside `with`, the object would be asked for the name of each probe, so there are none. */
static inline bool walk_admits(const struct walk *walk, enum mark_kind kind)
{
    return !vec_last(&walk->path)->in_with || template_is_for_parser(kind);
}

static inline void walk_mark(struct walk *walk, uint32_t offset, enum mark_kind kind,
                             uint32_t subject)
{
    if (!walk_admits(walk, kind))
        return;
    vec_push(&walk->outline->marks, (struct mark){ offset, kind, subject, false });
    if (kind == MARK_STATEMENT || kind == MARK_EXPRESSION)
        walk->statement = subject;
}

static inline void walk_close(struct walk *walk, uint32_t offset, enum mark_kind kind,
                              uint32_t subject)
{
    if (walk_admits(walk, kind))
        vec_push(&walk->outline->marks, (struct mark){ offset, kind, subject, true });
}

static inline void walk_surround(struct walk *walk, enum mark_kind kind, uint32_t subject)
{
    walk_mark(walk, ts_node_start_byte(vec_last(&walk->path)->node), kind, subject);
    vec_push(&walk->closing, (struct mark){ 0, kind, subject, true });
}

static inline uint32_t walk_add_site(struct walk *walk, TSNode at)
{
    const struct level *level = vec_last(&walk->path);
    vec_push(&walk->outline->sites, (struct site){ .offset = ts_node_start_byte(at),
                                                   .end = ts_node_end_byte(at),
                                                   .head_end = ts_node_end_byte(at),
                                                   .function = level->function,
                                                   .loop = level->loop });
    return (uint32_t)walk->outline->sites.count - 1;
}

/* Surrounds the current node with a probe that reports the place of `at`. */
static inline void walk_probe(struct walk *walk, enum mark_kind kind, TSNode at)
{
    walk_surround(walk, kind, walk_add_site(walk, at));
}

static inline struct level *walk_ancestor(const struct walk *walk, size_t steps)
{
    return &walk->path.items[walk->path.count - 1 - MIN(steps, walk->path.count - 1)];
}

/* Whether an ancestor of the node is a `return`, or the expression that is an arrow's body. */
static inline bool walk_gives_result(const struct walk *walk, size_t steps)
{
    const enum node_kind kind = walk_ancestor(walk, steps)->kind;
    return kind == NODE_RETURN ||
           (kind != NODE_BLOCK && walk_ancestor(walk, steps + 1)->kind == NODE_ARROW);
}

/* Whether the node is anywhere inside a `new Promise(…)`. */
static inline bool walk_is_in_executor(const struct walk *walk)
{
    vec_each (const struct level, level, &walk->path) {
        if (level->kind == NODE_NEW &&
            syntax_reads(syntax_field(level->node, "constructor"), walk->text, "Promise"))
            return true;
    }
    return false;
}

/* Whether the node is in the `a.B` of `new a.B()`, where a probe's call would take the `new`. */
static inline bool walk_is_in_constructor(const struct walk *walk)
{
    for (size_t up = 1; up < walk->path.count; up++) {
        const struct level *outer = walk_ancestor(walk, up);
        const bool is_tag = outer->kind == NODE_CALL &&
                            syntax_kind(syntax_field(outer->node, "arguments")) == NODE_TEMPLATE;
        if (outer->kind != NODE_MEMBER && outer->kind != NODE_SUBSCRIPT && !is_tag)
            return outer->kind == NODE_NEW;
    }
    return false;
}

/* outline_accesses.c */
/* Adds an access to a site, if the expression is one that can be followed without running it. */
void accesses_add(struct walk *walk, uint32_t site, TSNode node, bool of_contents);
/* If the node being entered is a read by an async function, adds it to its statement. */
void accesses_note_read(struct walk *walk);
/* `names` has a space between each. */
bool accesses_calls_method(const struct walk *walk, TSNode call, const char *names);
/* As `map.set(key, value)` does, with a key that can be followed. */
bool accesses_sets_key(const struct walk *walk, TSNode call);
/* Whether a call is of a method that changes an array, a Map or a Set. */
bool accesses_is_mutation(const struct walk *walk, TSNode call);

/* outline_costs.c */
/* The node is a statement or the body of an arrow, and its probe has this site. */
void costs_begin_statement(struct walk *walk, uint32_t site);
/* `field` is the node's field name in its parent, or "". */
void costs_enter_node(struct walk *walk, const char *field);

/* outline_hot.c */
/* The node is a function, which has just been added to the outline. */
void hot_begin_function(struct walk *walk);
/* Clears `is_copyable` on the function and loops round the node, if the node cannot be copied. */
void hot_enter_node(struct walk *walk);
/* The node is what its function returns. */
void hot_enter_result(struct walk *walk);

/* outline_repairs.c */
/* Before any other mark is put on the node. `field` is its name in its parent, or empty. */
void repairs_begin(struct walk *walk, const char *field);
/* After the marks that its place in its parent gives it. */
void repairs_enter(struct walk *walk, const char *field);

/* Puts a `;` before a statement or class member that would otherwise join the one above it. */
void repairs_separate(struct walk *walk);
/* For a statement that is a loop, or labels one. */
void repairs_open_loop(struct walk *walk, TSNode loop);
/* For any node, though only a block or a switch needs it; before any mark inside its braces. */
void repairs_open_block(struct walk *walk);
void repairs_tag_template(struct walk *walk);

/* outline_spans.c */
/* Ends the enclosing statement's highlight before a part that has steps of its own. */
void spans_end_head_at(struct walk *walk, uint32_t offset, bool even_in_its_line);

/* These take the dot and the name of a member, and act only for then, catch and finally. */
void spans_note_dot(struct walk *walk, TSNode dot);
void spans_note_then_call(struct walk *walk, TSNode method);

/* Gives a return a step of its own, unless `result` is null or too simple to do anything. */
void spans_probe_result(struct walk *walk, TSNode result, TSNode shown);
void spans_probe_closing_brace(struct walk *walk, const struct level *body);
void spans_probe_resumption(struct walk *walk, TSNode await);

/* outline_takes.c */
/* Keeps such a comment until the next node shows whether a statement can stand there. */
void takes_note_comment(struct walk *walk, TSNode comment);
/* Probes the kept comments at `offset`, in a list of statements. */
void takes_place(struct walk *walk, const struct level *list, uint32_t offset);
/* Handles kept comments that no statement follows. The node is null at the end of the script. */
void takes_flush(struct walk *walk, TSNode node);

/* outline_values.c */
/* If the node is the body of a scope that needs a probe and has none yet, puts one at `offset`. */
void values_open_scope(struct walk *walk, TSNode body, uint32_t offset);
/* Puts the node being entered, an arrow's expression, in a block if its scope needs one. */
bool values_wrap_arrow(struct walk *walk);
/* Puts the probe of that scope in the block. */
void values_open_arrow(struct walk *walk);
/* Notes what the node being entered writes, reads or passes on. */
void values_enter(struct walk *walk);
/* If the node being left declares a variable, probes its first value. */
void values_leave(struct walk *walk);

/* clock_waits.c */
/* Sets `waits` in each of the outline's loops. */
void clock_waits_find(struct outline *outline, const char *text, const TSTree *tree);

/* promise_calls.c */
/* Appends the names of an outline's async functions, separated by spaces. */
void promise_calls_list_async(const struct outline *outline, const char *text, struct buf *names);
/* `call` is a call or a `new`, and `parent` is the node round it. */
bool promise_calls_include(TSNode call, TSNode parent, const char *text, const char *async_names);
