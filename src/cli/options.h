/* The command line. One table of options feeds the parser and --help. */
#pragma once

#include "base/buf.h"
#include "explain/language.h"
#include "host/scenario.h"
#include "ui/exploring.h"

struct options {
    struct scenario scenario;  /* its host is HOST_COUNT until one is chosen */
    VEC(enum host_kind) hosts; /* every --host, in order */
    VEC(const char *) words;   /* the arguments that are not options */
    uint64_t at_step;
    uint64_t most_runs;
    uint64_t timeout_seconds;
    const char *node;
    const char *root;
    struct buf stepped_into; /* a list of packages */
    const char *output;
    double size[2]; /* columns and rows */
    double speed;
    enum language language;
    enum sight sight;
    bool at_given;
    bool animate;
    bool worksheet;
    bool latency_given;
    bool frame_rate_given;
    bool statements;
    bool no_motion;
    bool json;
    bool help;
    bool version;
    bool utf8; /* the terminal can show it */
};

struct options options_default(void);
/* The options borrow the arguments. False says why in `error`. */
bool options_parse(struct options *options, int count, char *const *arguments, struct buf *error);
void options_free(struct options *options);
void options_print_help(FILE *stream);
