/*
 * Makes the engine's own job queue visible.
 *
 * The queue cannot be listed, but it is first-in first-out. So before an event is written, a marker
 * job goes in, and the event is held. A real job was queued just before the event of the first
 * marker behind it; when it runs and shows what it is, its PLACE event is put in there.
 */
#pragma once

#include "engine/engine.h"

struct job_name {
    uint32_t entry; /* 0 for a job that was not seen waiting */
    uint32_t label;
    uint32_t frame; /* where it was queued, if that is known */
};

/* The code that is running, to which any job that is queued belongs. */
struct actor {
    struct place place;
    uint32_t frame;
};

void jobs_init(struct engine *engine);

/* These three are loop_hooks. */
bool jobs_run_one(void *context, enum rule why, int64_t jobs_so_far);
bool jobs_pending(void *context);
void jobs_before_event(void *context);

void jobs_set_actor(struct engine *engine, uint32_t site, uint32_t frame);
/* The function round a place is handing its promise back, so a job to adopt that is its own. */
void jobs_function_returns(struct engine *engine, struct place place);

/* Whether a job is running that has not yet shown what it is. */
bool jobs_unnamed(const struct engine *engine);
/* The place that the program had reached when the running, unnamed job was queued. */
struct place jobs_origin(const struct engine *engine);
/* Each names the running job, unless it has a name. */
void jobs_name(struct engine *engine, struct job_name name);
void jobs_name_by_site(struct engine *engine, uint32_t site);
/* Declares the running job to be one of loopscope's own, which names the job after it. */
void jobs_name_next(struct engine *engine, struct job_name name);

void jobs_queue_microtask(struct engine *engine, JSValueConst function, uint32_t label);
/* When the run is over and muted: names the jobs that will never run. */
void jobs_name_the_rest(struct engine *engine);
