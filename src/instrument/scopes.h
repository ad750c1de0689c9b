/*
 * Scope analysis: the variables that a script declares, and which one each name refers to.
 *
 *     let n = 0                    scope 0 has `n`, assigned and captured
 *     function add(by) {           scope 1 has `by`
 *       n += by
 *     }
 *
 * A binding is "listed" if a run shows its value. Functions and classes are not.
 */
#pragma once

#include "base/map.h"
#include "syntax/syntax.h"

enum {
    MOST_VARIABLES = 40, /* that are listed in one scope */
    MOST_OUTER_NAMES = 4,
};

enum binding_kind {
    BINDING_READY,   /* has a value as soon as its scope is entered */
    BINDING_LEXICAL, /* has none until its declaration has run */
    BINDING_THIS,
    BINDING_GLOBAL,   /* a member of the global object, which may be missing or have a getter */
    BINDING_FUNCTION, /* is declared as one, and stays so */
    BINDING_UNLISTED, /* a class, a built-in module, or one that no probe can reach */
};

struct binding {
    struct span name;
    enum binding_kind kind;
    uint32_t scope;
    uint32_t index;   /* among the listed ones of its scope, from 1; 0 if it is not listed */
    bool is_assigned; /* the text gives it a value, besides in its declaration */
    bool is_open;     /* code outside this text may assign to it */
    bool is_captured; /* an inner function names it */
};

struct parameter {
    uint32_t binding; /* 0 for a pattern */
    bool is_rest;
    struct span default_value;
};

/* A function, a loop and a catch share one scope with their bodies. Scope 0 is the script's. */
struct scope {
    uint32_t start;
    uint32_t end;
    uint32_t body;   /* where its block, or what stands for one, starts */
    uint32_t opened; /* where its probe stands; UINT32_MAX while it has none */
    uint32_t parent;
    uint32_t function; /* the scope of the function round it, or itself */
    uint32_t loop;     /* of the outline, round its probe */
    bool has_this;
    bool reads_arguments; /* it uses `arguments` */
    VEC(uint32_t) listed; /* bindings */
    VEC(struct parameter) parameters;
    uint32_t outer_names[MOST_OUTER_NAMES]; /* of a function: bindings it names, nearest first */
};

struct scopes {
    VEC(struct scope) all;        /* by start; empty for a script whose values are not followed */
    VEC(struct binding) bindings; /* binding 0 stands for none */
    struct map by_name;
};

/* `is_global`: the script's top level is the global scope. A script with a `with` gets none. */
void scopes_build(struct scopes *scopes, const char *text, const TSTree *tree, bool is_global);
void scopes_free(struct scopes *scopes);

/* The innermost scope round an offset. */
uint32_t scopes_at(const struct scopes *scopes, size_t offset);
/* The innermost one whose probe has run by an offset, plus 1; or 0. */
uint32_t scopes_opened_at(const struct scopes *scopes, size_t offset);
/* The binding that a name in the text, or a `this`, stands for; or 0. */
uint32_t scopes_resolve(const struct scopes *scopes, const char *text, struct span name);

static inline bool binding_is_fixed(const struct binding *binding)
{
    return !binding->is_assigned && !binding->is_open;
}
