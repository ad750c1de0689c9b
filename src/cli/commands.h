/* The commands, one file each, and what they share. Each returns the exit status. */
#pragma once

#include "cli/output.h"
#include "cli/subject.h"
#include "playback/orders.h"

/* Starts a run. False when the program cannot start: the reason is told, and nothing is left to
 * free. */
bool subject_start(struct subject *subject, struct playback *playback, enum detail detail,
                   int *status);
/* Tells why a finished run was stopped, if it was, and returns its exit status. */
int report_ending(const struct playback *playback);
/* For a command that shows no steps: tells of those among the notes, on standard error. */
void report_known_differences(const bool noted[RULE_COUNT]);
/* Adds a line of the options that turn the usual order into this one, each after a space. */
void add_replay_options(const struct orders *orders, const struct order *order, struct buf *out);

/* Uses the open screen and consumes the playback. `farewell` gets lines to print afterwards. */
typedef void screen_activity(struct subject *subject, const struct options *options,
                             struct playback playback, struct buf *farewell);
screen_activity play_on_screen;
screen_activity quiz_on_screen;
/* False after complaining. */
bool open_screen(const struct options *options);
/* Prints the farewell, and frees it. */
void close_screen(struct buf *farewell);
int run_on_screen(struct subject *subject, const struct options *options,
                  screen_activity *activity);

int command_compare(struct subject *subject, const struct options *options);
int command_orders(struct subject *subject, const struct options *options);
int command_play(struct subject *subject, const struct options *options);
int command_quiz(struct subject *subject, const struct options *options);
int command_record(struct subject *subject, const struct options *options);
int command_run(struct subject *subject, const struct options *options);
int command_trace(struct subject *subject, const struct options *options);
int command_verify(struct subject *subject, const struct options *options);

/* These work on a course. A NULL folder is the built-in one. */
int command_gallery(const char *folder, const struct options *options);
int command_lessons(const char *folder, const struct options *options);
int command_quiz_gallery(const char *folder, const struct options *options);
