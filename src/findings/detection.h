/* What the detectors share. Each is called at every step, and adds what it finds there. */
#pragma once

#include "findings/findings.h"
#include "syntax/syntax.h"

enum {
    MOST_OWNERS = 48
};

struct detection {
    struct findings *findings;
    const struct trace *trace;
    struct file *const *files;
    bool is_page;
    size_t step;
    size_t callback;           /* the last one begun */
    const struct event *event; /* the step's own */
    uint32_t event_index;
    uint32_t first_change; /* the index of the first event since the step before */
};

typedef void detector(struct detection *detection);

detector detect_blocking, detect_conflicts, detect_dropped_promises, detect_bad_ending,
    detect_missed_catch, detect_second_click;

/* Gives the finding the detection's step. */
void detection_add(struct detection *detection, struct finding finding);

/* The calls that some code works for: its callers, those round it, and all that await those. */
struct owners {
    size_t count;
    uint32_t calls[MOST_OWNERS];
};

/* For the code that has made a change or a read, as of an event. The nearest come first. */
struct owners detection_owners(const struct trace *trace, const struct event *event,
                               uint32_t event_index);
bool owners_have(const struct owners *owners, uint32_t call);

/* The STATEMENT during which an event came, or NULL. */
const struct event *detection_statement_of(const struct trace *trace, const struct event *event);
/* The first or the last step so far that is a statement on a frame's line, or 0. */
size_t detection_line(const struct detection *detection, uint32_t frame, bool wants_last);
struct file *detection_file(const struct detection *detection, uint32_t source);
/* That of the file of a STATEMENT. */
const char *detection_text(const struct detection *detection, const struct event *statement);
/* The smallest node at an offset. Its file is parsed on first use. */
TSNode detection_node(const struct detection *detection, uint32_t source, uint32_t offset);
/* The outermost node that starts where a STATEMENT does. */
TSNode detection_statement_node(const struct detection *detection, const struct event *statement);

/* hangs.c */
/* Whether the await of a label may be left at the end of the run. */
bool hangs_is_meant(const struct detection *detection, uint32_t label);
/* Lists all the others in the findings. */
void hangs_list(const struct detection *detection);
