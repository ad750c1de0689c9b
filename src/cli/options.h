/* The command line. One table of options feeds the parser and --help. */
#pragma once

#include "explain/language.h"
#include "view/view.h"

enum command_bit {
    FOR_SCREEN = 1 << 0,
    FOR_RUN = 1 << 1,
    FOR_TRACE = 1 << 2,
    FOR_ORDERS = 1 << 3,
    FOR_COMPARE = 1 << 4,
    FOR_VERIFY = 1 << 5,
    FOR_QUIZ = 1 << 6,
    FOR_RECORD = 1 << 7,
    FOR_LESSONS = 1 << 8,
    FOR_CHECK = 1 << 9,
    /* The other three walk the races themselves. */
    FOR_GIVEN_RUNS = FOR_SCREEN | FOR_RUN | FOR_TRACE | FOR_COMPARE | FOR_QUIZ | FOR_RECORD,
    FOR_PROGRAMS = FOR_GIVEN_RUNS | FOR_ORDERS | FOR_CHECK | FOR_VERIFY,
    FOR_ALL = FOR_PROGRAMS | FOR_LESSONS,
};

struct options {
    struct scenario scenario;  /* its host is HOST_COUNT until one is chosen */
    VEC(enum host_kind) hosts; /* every --host, in order */
    VEC(const char *) words;   /* the arguments that are not options */
    VEC(const char *) of_run;  /* the arguments that set the run up, apart from its delays */
    uint64_t given;            /* a bit for each row of the table */
    const char *cause;         /* why the value of an option was refused, or NULL */
    uint64_t at_step;
    uint64_t most_runs;
    uint64_t timeout_seconds;
    const char *node;
    const char *root;
    struct buf stepped_into; /* a list of packages */
    const char *output;
    const char *tour;
    const char *saved_tour;
    double size[2]; /* columns and rows */
    double speed;
    enum language language;
    enum view_preset preset;
    bool at_given;
    bool animate;
    bool worksheet;
    bool latency_given;
    bool frame_rate_given;
    bool statements;
    enum theme theme;
    bool no_motion;
    bool no_mouse;
    bool ascii;
    bool json;
    bool help;
    bool help_all;
    bool version;
    bool utf8; /* the terminal can show it */
};

struct options options_default(void);
/* Takes defaults from LOOPSCOPE_OPTIONS. False says why in `error`. */
bool options_read_environment(struct options *options, struct buf *error);
/* The options borrow the arguments. False says why in `error`. */
bool options_parse(struct options *options, int count, char *const *arguments, struct buf *error);
void options_free(struct options *options);
bool options_name_several_hosts(const struct options *options);
/* `name` is what the warning calls the command. */
void options_warn_of_ignored(const struct options *options, enum command_bit command,
                             const char *name);
/* Prints those of a list of names, or with NULL, all. */
void options_print_help(const char *names);
