/* What the files of the browser host share. */
#pragma once

#include "host/common/callback.h"
#include "host/common/host.h"
#include "loop/browser.h"

enum task_family {
    FAMILY_LIBRARY,
    FAMILY_TIMER,
    FAMILY_FRAME,
    FAMILY_IDLE,
    FAMILY_COUNT
};

/* Freed when the loop releases it. */
struct page_task {
    struct browser_task task;
    struct browser_host *host;
    struct kept_call call;
    enum task_family family;
    uint32_t id;
};

/* When the button goes down for a click. */
struct press {
    nanos time;
    const struct input *click;
};

struct browser_host {
    struct host host;
    struct browser_loop browser;
    struct script *main_script;             /* NULL for a page */
    VEC(struct page_task *) tasks;          /* by id, from 1; NULL once released */
    VEC(uint32_t) public_ids[FAMILY_COUNT]; /* from the ids that scripts see */
    VEC(struct press) presses;              /* that are to come, and have no task */
    struct browser_task *last_input;        /* that has been made, for the next key to follow */
    VEC(struct place) rejection_places;
    struct map rejection_numbers; /* from a promise's address to its place above, from 1 */
    uint64_t dirtied_after;       /* so many steps, when the page last changed */
    bool reporting;               /* an error event is being dispatched */
};

extern const struct host_type browser_host_type;

static inline struct browser_host *browser_host_of(JSContext *js)
{
    return OWNER_OF(host_of(js), struct browser_host, host);
}

struct page_task *page_task_new(struct browser_host *host, uint32_t label, JSValueConst function,
                                int count, JSValueConst *arguments);
void browser_scheduling_install(struct browser_host *host);
void browser_page_install(struct browser_host *host);
void browser_input_install(struct browser_host *host);
/* Schedules the inputs of the scenario. */
void browser_input_schedule(struct browser_host *host);
/* A page_hook. */
void browser_input_note_presses(void *page);
void browser_markup_install(struct browser_host *host);
void browser_reporting_install(struct browser_host *host);
extern const struct host_hooks browser_hooks;
extern const struct page_hooks browser_page_hooks;
