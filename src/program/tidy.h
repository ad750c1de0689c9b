/* Takes out of a text what came with it when it was copied. A program is left as it is. */
#pragma once

#include "program/draft.h"

enum litter {
    LITTER_FENCES,
    LITTER_PROSE,
    LITTER_LABEL,
    LITTER_NUMBERS,
    LITTER_PROMPTS,
    LITTER_ANSWER,
    LITTER_NOTES,
    LITTER_INVISIBLE,
    LITTER_TAGS,
    LITTER_COUNT
};

/* Why a text has more than one reading. */
enum doubt {
    DOUBT_NONE,
    DOUBT_SECOND_FENCE,
    DOUBT_NUMBERS,
    DOUBT_REPLIES,
    DOUBT_CODE, /* what looks as if it came with the copy could also run */
};

struct tidying {
    unsigned dropped; /* a bit for each kind of litter */
    enum doubt doubt;
    uint32_t line; /* of the doubt, or else of a syntax error that remains; otherwise 0 */
};

/*
 * When anything is dropped, `out` gets what is left, in which every line has kept its number.
 * `is_valid` says that the checker is known to find no error in the whole text.
 */
struct tidying tidy(const char *name, const char *text, syntax_checker *checker, bool is_valid,
                    struct buf *out);
