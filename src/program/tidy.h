/*
 * Removes paste noise: what comes along when code is copied from an article or a console.
 *
 *     ```js
 *     1  setTimeout(ring)              setTimeout(ring)
 *     2  console.log('set')     =>     console.log('set')
 *     ```
 *     Output: set
 *
 * A valid program is left as it is. If what would be dropped could also be code, nothing is
 * dropped, and the result names the line.
 */
#pragma once

#include "program/draft.h"

enum paste_noise {
    NOISE_FENCES,
    NOISE_PROSE,
    NOISE_LABEL,
    NOISE_NUMBERS,
    NOISE_PROMPTS,
    NOISE_ANSWER,
    NOISE_NOTES,
    NOISE_INVISIBLE,
    NOISE_TAGS,
    NOISE_COUNT
};

/* Why a text has more than one reading. */
enum ambiguity {
    AMBIGUITY_NONE,
    AMBIGUITY_SECOND_FENCE,
    AMBIGUITY_NUMBERS,
    AMBIGUITY_REPLIES,
    AMBIGUITY_CODE, /* what looks as if it came with the copy could also run */
};

struct tidying {
    unsigned dropped; /* a bit for each kind of noise */
    enum ambiguity ambiguity;
    uint32_t line; /* of the ambiguity, or else of a syntax error that remains; otherwise 0 */
};

/*
 * When anything is dropped, `out` gets what is left, in which every line has kept its number.
 * `is_valid` says that the checker is known to find no error in the whole text.
 */
struct tidying tidy(const char *name, const char *text, syntax_checker *checker, bool is_valid,
                    struct buf *out);
