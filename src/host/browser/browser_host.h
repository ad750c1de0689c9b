/* What the files of the browser host share. */
#pragma once

#include "host/common/host.h"
#include "loop/browser.h"

#define WEB_WORKER_SCOPE "browser/workers/scope"

/* Scripts see ids that count from 1 in each family, whatever the library has posted meanwhile. */
enum task_family {
    FAMILY_LIBRARY,
    FAMILY_TIMER,
    FAMILY_FRAME,
    FAMILY_IDLE,
    FAMILY_COUNT
};

struct browser_host {
    struct host host;
    struct browser_loop browser;
    struct script *main_script;                      /* NULL for a page */
    RUN_VEC(struct page_task *) tasks[FAMILY_COUNT]; /* by id, from 1; NULL once released */
    bool has_presses; /* that are to come, and may have no task; see assets/browser/input.js */
    RUN_VEC(struct place) rejection_places;
    struct map *rejection_numbers; /* from a promise's address to its place above, from 1 */
    uint64_t dirtied_after;        /* so many steps, when the page last changed */
    bool reporting;                /* an error event is being dispatched */
};

extern const struct host_type browser_host_type;

static inline struct browser_host *browser_host_of(JSContext *js)
{
    return OWNER_OF(host_of(js), struct browser_host, host);
}

void browser_scheduling_install(struct browser_host *host);
void browser_page_install(struct browser_host *host);
void browser_markup_install(struct browser_host *host);
void browser_reporting_install(struct browser_host *host);
extern const struct host_hooks browser_hooks;
extern const struct page_hooks browser_page_hooks;
