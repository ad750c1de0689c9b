/* V8's wording for the errors that learners meet most. */
#pragma once

#include "engine/vm/scripts.h"

struct thrown {
    struct place place;
    struct place statement; /* the last one begun, for errors that QuickJS places only roughly */
    bool in_built_in;       /* the place is that of a call to the built-in that threw */
    bool elsewhere;         /* or of one that led into the library, or into code given as text */
    const char *key;        /* the last computed one to be read, or NULL */
    const char *nullish;    /* "null" or "undefined", if the last value to be destructured was */
    const char *iterable;   /* what a built-in was last given to iterate over, as V8 puts it */
    bool old_wording;       /* see struct traits */
};

struct wording {
    struct buf text; /* owned */
    bool is_guess;   /* V8 may word it otherwise */
};

/* Adds V8's words for a message of QuickJS. False when it has none. */
bool message_as_v8(const char *message, const struct thrown *thrown, struct wording *out);
/* Whether a message that has no V8 wording is QuickJS's own, and not the host's. */
bool message_is_foreign(const char *message);
/* The call or `new` whose arguments open at a place, or a null node. */
TSNode call_at(struct place place);
