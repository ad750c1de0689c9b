/*
 * Gives a job's label what a front end needs to spell the job out with `then`. For
 *
 *     const user = await load(id);
 *
 * the operand is `load(id)`, and the continuation is `const user = awaited;`.
 */
#pragma once

#include "engine/jobs/jobs.h"

/* Gives a label like another, for the await at a site. Any other site leaves it as it is. */
uint32_t rewrites_label_await(struct vm *vm, uint32_t label, uint32_t site);
/* The same, for a hidden job that an origin has queued. */
uint32_t rewrites_label_hidden_job(struct vm *vm, uint32_t label, struct job_origin origin);
/* The same, for a handler of the link of a chain. With `is_finally`, that is spelt out too. */
uint32_t rewrites_label_handler(struct vm *vm, uint32_t label, uint32_t chain, bool is_finally);

/* Who has made a promise adopt another, given who acted last. */
struct job_origin rewrites_adopter(struct job_origin origin);
