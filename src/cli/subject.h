/* What a command works on: a file, standard input or a lesson, with the scenario to run it in. */
#pragma once

#include "cli/options.h"
#include "course/course.h"
#include "program/infer.h"
#include "ui/tour.h"

struct subject {
    struct program program;
    struct scenario scenario;
    struct host_guess guess;
    bool host_guessed;
    struct tour tour;      /* that of --tour, or else its own */
    const char *tour_path; /* borrowed: that of --tour, or NULL */
    char *lesson_options;  /* the scenario borrows from these */
    char *handle;          /* owned: what it was opened by */
    bool in_course;        /* another lesson may follow it */
    char *course;          /* owned: that course's path; NULL for the built-in one */
};

/* Returns STATUS_OK, or an exit status with the reason in `error`. Free the subject either way. */
int subject_load(struct subject *subject, const char *name, const struct options *options,
                 struct buf *error);
/* The same for a paste, and for a course's item. Past the built-in course's last is its tour. */
int subject_from_item(struct subject *subject, const struct course *course, size_t index,
                      const struct options *options, struct buf *error);
int subject_from_paste(struct subject *subject, const struct buf *paste,
                       const struct options *options, struct buf *error);
/* As subject_from_item, but a Markdown example that cannot be opened gives its slides, and why. */
int subject_for_lecture(struct subject *subject, const struct course *course, size_t index,
                        const struct options *options, struct buf *error);
/* Loads a course within the options' limits. It returns as those do. */
int subject_load_course(struct course *course, const char *path, const struct options *options,
                        struct buf *error);
/* Gives it the tour in a file, in place of its own. It returns as those do. */
int subject_load_tour(struct subject *subject, const char *path, struct buf *error);
/* False if any tour in a course has a mistake, which `error` then names. */
bool subject_check_tours(const struct course *course, struct buf *error);
void subject_free(struct subject *subject);
/* Why the host was chosen, for the header of the screen. */
const char *subject_host_clue(const struct subject *subject);
