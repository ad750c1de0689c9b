/*
 * A script's text with probes put in. They are insertions only, so every place in the result maps
 * back to the user's text.
 */
#pragma once

#include "instrument/outline.h"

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
    uint32_t original_end;     /* in the result: where the user's text was last copied up to */
    VEC(uint32_t) line_starts; /* in characters, as the engine counts its columns */
    VEC(uint32_t) extra_bytes; /* for each byte that continues a character: how many have begun */
};

struct probe_plan {
    enum probe_level level;
    const char *prefix;
    uint32_t first_site;
    uint32_t first_scope;
    const char *opening; /* put round the whole script */
    const char *closing;
    bool yields; /* a loop that calls nothing must let other threads run now and then */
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
