/* The commands, one file each, and what they share. Each returns the exit status. */
#pragma once

#include "cli/options.h"
#include "playback/playback.h"
#include "source/infer.h"

/* A program that has been loaded, with the scenario to run it in. */
struct subject {
    struct program program;
    struct scenario scenario;
    struct host_guess guess;
    bool host_guessed;
};

/* Returns STATUS_OK, or says what is wrong and returns the exit status. */
int subject_load(struct subject *subject, const char *name, const struct options *options);
void subject_free(struct subject *subject);
/* Starts a run. False when the program cannot start: the reason is told, and nothing is left to
 * free. */
bool subject_start(struct subject *subject, struct playback *playback, enum detail detail,
                   int *status);

/* Writes "loopscope: " and a message to standard error. Users' text in it is made safe. */
void complain(const char *format, ...) PRINTF_LIKE(1, 2);
/* Tells why a finished run was stopped, if it was, and returns its exit status. */
int report_ending(const struct playback *playback);
/* Writes the buffer to standard output and empties it. False once that has failed. */
bool write_out(struct buf *text);

/* Adds a program's output with control characters made visible, ending with a newline. */
void add_safe_lines(struct buf *out, const struct buf *output);
/* Writes a file's text into a new temporary folder. The caller frees the path; NULL sets errno. */
char *save_copy(const struct file *file);

int command_compare(struct subject *subject, const struct options *options);
int command_orders(struct subject *subject, const struct options *options);
int command_verify(struct subject *subject, const struct options *options);
int command_play(struct subject *subject, const struct options *options);
int command_run(struct subject *subject, const struct options *options);
int command_trace(struct subject *subject, const struct options *options);
