/* Everything, besides the program, that decides how a run goes. */
#pragma once

#include "engine/vm/limits.h"
#include "host/input.h"
#include "trace/lateness.h"

struct latency {
    char *url; /* owned by the scenario that lists it */
    double ms;
};

struct scenario {
    enum host_kind host;
    struct limits limits;
    VEC(struct race_key) races;    /* those that take their unusual branch */
    VEC(struct input) inputs;      /* live ones in the order of their steps */
    VEC(const char *) replies;     /* borrowed, each "URL=BODY" */
    VEC(const char *) arguments;   /* borrowed: the program's own */
    VEC(const char *) environment; /* borrowed, each "NAME=VALUE"; the last for a name counts */
    const char *standard_input;    /* borrowed, or NULL for whatever is piped in */
    FILE *input_spool;             /* borrowed, or NULL; see host/standard_input.h */
    double frames_per_second;
    double latency_ms;             /* for any URL but these: */
    VEC(struct latency) latencies; /* the last for a URL counts */
    uint64_t seed;                 /* of Math.random, and of the jitter */
    double cpu_factor;             /* computing takes this many times as long */
    struct jitter jitter;
    VEC(struct late_wait) late_waits;
    bool seed_chosen;
    bool cpu_chosen;
    bool jitter_chosen;
    bool is_searched; /* the trace also gets the run's bounds, and a note for each uncaught error */
};

struct scenario scenario_default(void);
struct scenario scenario_copy(const struct scenario *scenario);
/* A copy without the races and live inputs, which belong to one run. */
struct scenario scenario_without_choices(const struct scenario *scenario);
/* The same, for another host. */
struct scenario scenario_on_host(const struct scenario *scenario, enum host_kind host);
/* Copies the URL. */
void scenario_set_latency(struct scenario *scenario, const char *url, size_t bytes, double ms);
/* The latency that was chosen for a URL in particular, or NULL. */
const struct latency *scenario_own_latency(const struct scenario *scenario, const char *url);
double scenario_latency_ms(const struct scenario *scenario, const char *url);
/* The value that --env gives a variable, or NULL. A bare name stands for the real variable. */
const char *scenario_variable(const struct scenario *scenario, const char *name);
/* A scenario keeps all its inputs as the host is switched. A page gets none of the requests. */
size_t scenario_count_requests(const struct scenario *scenario);
/* Takes out the live inputs that come after so many steps, or more. */
void scenario_drop_inputs_from(struct scenario *scenario, uint64_t steps);
void scenario_free(struct scenario *scenario);
