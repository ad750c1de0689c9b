/* One thing that comes to a program from outside: what a user does to a page, or a request. */
#pragma once

#include "trace/event.h"

enum input_kind {
    INPUT_CLICK,
    INPUT_SCROLL,
    INPUT_RESIZE,
    INPUT_HIDE,
    INPUT_SHOW,
    INPUT_TYPE,
    INPUT_REQUEST,
};

enum {
    SELECTOR_BYTES = 200,
    INPUT_TEXT_BYTES = 4096,
};

struct input {
    enum input_kind kind;
    char selector[SELECTOR_BYTES];
    char text[INPUT_TEXT_BYTES]; /* keys, as in "go{Enter}"; or "METHOD /path[ BODY]" */
    double x;
    double y;
    nanos time;
    uint64_t after_steps; /* for a live input; otherwise 0 */
};

/* Each of these copies a text into the input. It returns NULL, or says what is wrong with it. */
const char *input_set_selector(struct input *input, const char *selector);
const char *input_set_keys(struct input *input, const char *keys);
const char *input_set_request(struct input *input, const char *request);
/* Takes "SELECTOR=KEYS". */
const char *input_set_typing(struct input *input, const char *typing);

/* The target of a click made on screen starts with a number for the page. This skips it. */
const char *click_target_name(const char *target);
