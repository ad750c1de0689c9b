/* The commands, one file each, and what they share. Each returns the exit status. */
#pragma once

#include "cli/output.h"
#include "cli/subject.h"
#include "playback/orders.h"
#include "ui/player.h"
#include "view/screens/gallery.h"

/* Starts a run, or says why it cannot and returns that status. Free the playback either way. */
int subject_start(struct subject *subject, struct playback *playback, enum detail detail);
/* Starts a run for the screen, on which one that cannot start shows why. */
struct playback subject_begin(struct subject *subject);
/* Makes a player that borrows the subject, and consumes the playback. */
void start_player(struct player *player, struct playback playback, const struct subject *subject);
const char *title_of_course(const struct course *course);
/* Tells why a finished run was stopped, if it was, and returns its exit status. */
int report_ending(const struct playback *playback);
/* For a command that shows no steps: adds each on a new line, or with NULL, complains of each. */
void report_known_differences(const bool noted[RULE_COUNT], struct buf *out);

/* One program on the screen, and the lessons that the user goes on to from there. */
struct visit {
    struct subject *subject; /* borrowed. It is the last of them when the visit ends */
    const struct options *options;
    struct buf *exit_text; /* borrowed: lines to print once the screen is closed */
    bool is_paste;
    bool is_from_gallery; /* so it starts with its slides */
    bool quit;            /* it ended by q, and not by going back */
    struct score score;   /* of a quiz */
};

/* Uses the open screen, and consumes the playback. */
typedef void screen_activity(struct visit *visit, struct playback playback);
screen_activity play_on_screen;
screen_activity quiz_on_screen;
/* Opens the terminal's last paste. Returns whether the user quit; `message` says why it failed. */
bool visit_paste(screen_activity *activity, const struct options *options, struct buf *exit_text,
                 struct buf *message);
/* False after complaining. */
bool open_screen(const struct options *options);
/* Closes the screen, prints the text, and frees it. */
void close_screen(struct buf *exit_text);
int run_on_screen(struct subject *subject, const struct options *options,
                  screen_activity *activity);

typedef int program_command(struct subject *subject, const struct options *options);
program_command command_check, command_compare, command_orders, command_play, command_quiz,
    command_record, command_run, command_trace, command_verify;
/* Loads a program and hands it to a command, or complains. */
int run_with_program(program_command *command, const char *name, const struct options *options);

typedef int course_command(struct course *course, const struct options *options);
course_command command_gallery, command_lessons, command_quiz_gallery, command_record_course;
/* The same for a course. A NULL path is the built-in one. */
int run_with_course(course_command *command, const char *path, const struct options *options);
