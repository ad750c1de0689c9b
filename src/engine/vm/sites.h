/*
 * A site is a place in a script that has a probe. All the sites of a run share one numbering, and
 * a probe passes its number, as the 7 in `$ls0$s(7)`. Site 0 is nowhere.
 */
#pragma once

#include "engine/vm/scripts.h"

/* A site of any script, as its probe finds it. */
struct probe_site {
    const struct script *script;
    uint32_t offset;
    uint32_t end;
    uint32_t head_end;
    enum rule rule; /* of its step */
    struct position position;
    uint32_t function;
    uint32_t cost;
    uint32_t entries;    /* into the body that it begins, in one callback */
    uint64_t entered_in; /* that callback */
    nanos takes;         /* the time that it stands for, by a "//@ takes" */
    bool told_takes;
    uint32_t shown; /* visits in one callback that are sure of a step */
    uint32_t visits;
    uint64_t visited_in;   /* the callback that `visits` counts for */
    bool has_scope;        /* its probe is given the variables' scope too */
    bool endless;          /* begins a round of a loop that has no way out */
    bool spins;            /* the same, of one that may wait for the clock */
    bool counts_spins;     /* and that loop counts its rounds */
    bool counted;          /* is in a loop with a counter */
    bool changes_built_in; /* an assignment here has changed one */
    enum rule difference;  /* the known one that a run meets here, if any */
    uint32_t operand;      /* texts for rewrites.h, each made on first use */
    uint32_t continuation;
};

/* Gives a script's sites the next numbers. */
void sites_register(struct vm *vm, const struct script *script);

/* The pointer lasts until the next script is registered. */
static inline struct probe_site *site_at(const struct vm *vm, uint32_t site)
{
    return &vm->sites.all.items[site];
}

struct place place_of_site(const struct vm *vm, uint32_t site);
const struct site *site_in_outline(const struct vm *vm, uint32_t site);
/* The first site on a line. */
struct place place_of_position(const struct vm *vm, struct position line);
/* Its syntax, or a null node. */
TSNode site_node(const struct probe_site *site);
/* Returns `spun`, and clears it. */
uint32_t sites_take_spun(struct vm *vm);
