/* The state that outline_build.c shares with the other outline_*.c files while it walks a tree. */
#pragma once

#include "instrument/outline.h"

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
    return !vec_last(&walk->path)->in_with || mark_is_for_parser(kind);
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
