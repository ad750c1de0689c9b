/*
 * Makes the engine's own job queue visible.
 *
 * The queue cannot be listed, but it is first-in first-out. So before an event is written, a marker
 * job goes in, and the event is held. A real job was queued just before the event of the first
 * marker behind it; when it runs and shows what it is, its PLACE event is put in there.
 */
#pragma once

#include "engine/jobs/generators.h"

struct job_name {
    uint32_t entry; /* 0 for a job that was not seen waiting */
    uint32_t label;
    uint32_t frame; /* where it was queued, if that is known */
};

/* The code that is running, to which any job that is queued belongs. */
struct job_origin {
    struct place place;
    uint32_t frame;
    uint32_t result_site; /* the return or the await whose operand it is handing over, or 0 */
    bool adopts_result;   /* that operand resolves a promise, so a job to adopt one is for it */
    uint32_t scope;       /* of the async call that does so, if values are followed */
    uint32_t handler;     /* the label of the callback of `then` or `finally` that has returned */
};

struct jobs *jobs_new(struct vm *vm);

/* These three serve struct loop_hooks. */
bool jobs_run_one(struct engine *engine, enum rule why, int64_t jobs_so_far);
bool jobs_pending(struct engine *engine);
void jobs_before_event(struct engine *engine);

void jobs_set_origin(struct jobs *jobs, uint32_t site, uint32_t frame);
/* The operand of the return, or of Node 10's await, at a site is being handed over. */
void jobs_set_result(struct jobs *jobs, uint32_t site);
/* A callback of `then` or `finally`, which was written at a place, has returned a promise. */
void jobs_handler_returns(struct jobs *jobs, struct place place, uint32_t label);
/* The function round a place is handing its promise back, so a job to adopt that is its own. */
void jobs_function_returns(struct jobs *jobs, struct place place);

bool jobs_is_running(const struct jobs *jobs);
/* Whether a job is running that has not yet shown what it is. */
bool jobs_unnamed(const struct jobs *jobs);
/* What the program was doing when the running, unnamed job was queued. */
struct job_origin jobs_origin(const struct jobs *jobs);
/* The label of the running job, once it has one. */
uint32_t jobs_running_label(const struct jobs *jobs);
/* Each names the running job, unless it has a name. */
void jobs_name(struct jobs *jobs, struct job_name name);
void jobs_name_by_site(struct jobs *jobs, uint32_t site);
/* Declares the running job to be one of loopscope's own, which names the job after it. */
void jobs_name_next(struct jobs *jobs, struct job_name name);

void jobs_queue_microtask(struct jobs *jobs, JSValueConst function, uint32_t label);
/* When the run is over and muted: names the jobs that will never run. */
void jobs_name_the_rest(struct jobs *jobs);
