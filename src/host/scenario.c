#include "host/scenario.h"

#include <string.h>

const char *click_target_name(const char *target)
{
    return target + strspn(target, "0123456789 ");
}

struct scenario scenario_default(void)
{
    return (struct scenario){
        .host = HOST_COUNT, .limits = DEFAULT_LIMITS, .frames_per_second = 60, .latency_ms = 50
    };
}

struct scenario scenario_copy(const struct scenario *scenario)
{
    struct scenario copy = {
        .host = scenario->host,
        .limits = scenario->limits,
        .frames_per_second = scenario->frames_per_second,
        .latency_ms = scenario->latency_ms,
    };
    vec_each (const struct race_key, race, &scenario->races)
        vec_push(&copy.races, *race);
    vec_each (const struct input, input, &scenario->inputs)
        vec_push(&copy.inputs, *input);
    vec_each (const char *, reply, &scenario->replies)
        vec_push(&copy.replies, *reply);
    return copy;
}

void scenario_drop_inputs_from(struct scenario *scenario, uint64_t steps)
{
    while (scenario->inputs.count && vec_last(&scenario->inputs)->after_steps >= steps)
        scenario->inputs.count--;
}

void scenario_free(struct scenario *scenario)
{
    vec_free(&scenario->races);
    vec_free(&scenario->inputs);
    vec_free(&scenario->replies);
}
