/*
 * A script's text with probes put in. They are insertions only, so every place in the result maps
 * back to the user's text.
 */
#pragma once

#include "instrument/outline.h"

/* Probes are functions named by a prefix and one of these letters. */
enum probe {
    PROBE_STATEMENT = 's', /* (site, scope if there are any, value): returns the value */
    PROBE_AWAIT = 'a',     /* (site, value): returns what to await instead */
    PROBE_YIELD = 'y',     /* the same, for what an async generator yields or returns */
    PROBE_DELEGATE = 'd',  /* (site, iterable) of yield* in an async generator */
    PROBE_ITERATE = 'f',   /* (site, iterable) of for await: returns a wrapper */
    PROBE_PROMISE = 'p',   /* (site, value): returns the value */
    PROBE_ROUNDS = 'r',    /* (count, cost of each, last key): a plain loop has ended */
    PROBE_COST = 'C',      /* (nanoseconds) that a statement with no probe of its own takes */
    PROBE_HOT = 'H',       /* as PROBE_STATEMENT if its loop is hot; returns whether it is */
    PROBE_ENTERED = 'E',   /* (first site) of a function: returns whether that is hot; see hot.h */
    PROBE_RECALL = 'M',    /* (site, callee, arguments): whether the result is known; see memo.h */
    PROBE_RECALLED = 'N',  /* (): returns that result */
    PROBE_REMEMBER = 'R',  /* (result) of the last call that was not known: returns it */
    PROBE_TALLY = 'n',     /* (site): whether it may be asked (site, values); see tallies.h */
    PROBE_CAUGHT = 'c',    /* (error): returns the error */
    PROBE_RETURNED = 'b',  /* (site, value) of an argument or a result with a call in it */
    PROBE_LEAVING = 'o',   /* (site, value) that a function is about to return */
    PROBE_THROWN = 'x',    /* (site, value): returns the value */
    PROBE_IMPORT = 'i',    /* (site): returns an object with an `import` method */
    PROBE_WANTED = 'l',    /* (scope's number): whether to make it */
    PROBE_SCOPE = 'v',     /* (scope's number, outer scope, reader): returns the scope */
    PROBE_WRITTEN = 'h',   /* (site, scope, value) just after a write: returns the value */
    PROBE_RESULT = 'q',    /* (site, value) of any call: returns the value */
    PROBE_CLOSURE = 'g',   /* (0, scope, function): returns the function */
    PROBE_EVALUATED = 'z', /* (what `eval` is, text): returns the text, repaired */
    PROBE_ASSIGNED = 'm',  /* (site, object) whose member is about to be set: returns the object */
    PROBE_DELETED = 'D',   /* the same, for one that is about to be deleted */
    PROBE_CHANGED = 'u',   /* (site, value) just after either: returns the value */
    PROBE_KEY = 'K',       /* (key) that is about to be read: returns it */
    PROBE_TEMPLATE = 'T',  /* the tag of a template that has none: returns its text */
    PROBE_STRING = 'S',    /* (value) in a template: returns it as a string */
    PROBE_SEARCHED = 'I',  /* (object) on the right of `in`: returns what to search instead */
    PROBE_ITERABLE = 'L',  /* (value) that a built-in is about to go over: returns it */
};

/* A loop that calls nothing reports only this many rounds, and then runs at full speed. */
enum {
    PROBED_ROUNDS = 32
};

/* The repairs for the parser call nothing, so one prefix serves for the names that they declare. */
#define PARSER_PREFIX "$ls$"

struct insertion {
    uint32_t at; /* in the result */
    uint32_t bytes;
    uint32_t original; /* the offset that it stands before */
};

struct probed_text {
    struct buf text;
    VEC(struct insertion) insertions;
    VEC(uint32_t) line_starts; /* in characters, as the engine counts its columns */
    VEC(uint32_t) extra_bytes; /* for each byte that continues a character: how many have begun */
};

/* Each has the probes of those before it. */
enum probe_level {
    PROBES_FOR_PARSER,  /* none: only the repairs that QuickJS's parser needs */
    PROBES_FOR_LIBRARY, /* the repairs that make code behave as in V8 */
    PROBES_FOR_EVAL,    /* and those that keep the library whole, and the clock moving */
    PROBES_FOR_RUN,
    PROBES_FOR_STEPS,
};

struct probe_plan {
    enum probe_level level;
    const char *prefix;
    uint32_t first_site;
    uint32_t first_scope;
    const char *opening; /* put round the whole script */
    const char *closing;
};

/* Stores a prefix that the text does not contain. */
void probes_choose_prefix(const char *text, size_t size, struct buf *prefix);
/* `outline` may be NULL, for no probes. */
void probes_insert(struct probed_text *out, const char *text, size_t size,
                   const struct outline *outline, const struct probe_plan *plan);
/* Puts in only the repairs of a level. False, with nothing to free, when the text needs none. */
bool probes_repair(struct probed_text *out, const char *text, size_t size, const TSTree *tree,
                   enum probe_level level, const char *prefix);
void probes_free(struct probed_text *probed);

/* The offset in the user's text for an offset, or a line and column from 1, in the result. */
size_t probes_original_offset(const struct probed_text *probed, size_t offset);
size_t probes_original_place(const struct probed_text *probed, uint32_t line, uint32_t column);
/* Adds what a part of the result was in `original`. False when it is no part of the result. */
bool probes_add_original(const struct probed_text *probed, const char *original, const char *part,
                         size_t bytes, struct buf *out);
