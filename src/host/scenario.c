#include "host/scenario.h"

struct scenario scenario_default(void)
{
    return (struct scenario){ .host = HOST_COUNT,
                              .limits = DEFAULT_LIMITS,
                              .frames_per_second = 60,
                              .latency_ms = 50,
                              .cpu_factor = 1 };
}

struct scenario scenario_copy(const struct scenario *scenario)
{
    struct scenario copy = *scenario;
    vec_unshare(&copy.races);
    vec_unshare(&copy.late_waits);
    vec_unshare(&copy.inputs);
    vec_unshare(&copy.replies);
    vec_unshare(&copy.arguments);
    vec_unshare(&copy.environment);
    vec_unshare(&copy.latencies);
    vec_each (struct latency, latency, &copy.latencies)
        latency->url = mem_strdup(latency->url);
    return copy;
}

void scenario_set_latency(struct scenario *scenario, const char *url, size_t bytes, double ms)
{
    vec_push(&scenario->latencies, (struct latency){ mem_copy(url, bytes), ms });
}

const struct latency *scenario_own_latency(const struct scenario *scenario, const char *url)
{
    const struct latency *found = NULL;
    vec_each (const struct latency, latency, &scenario->latencies) {
        if (str_equal(latency->url, url))
            found = latency;
    }
    return found;
}

double scenario_latency_ms(const struct scenario *scenario, const char *url)
{
    const struct latency *own = scenario_own_latency(scenario, url);
    return own ? own->ms : scenario->latency_ms;
}

const char *scenario_variable(const struct scenario *scenario, const char *name)
{
    const char *value = NULL;
    vec_each (const char *const, given, &scenario->environment) {
        if (str_equal(*given, name))
            value = getenv(name);
        else if (str_starts(*given, name) && (*given)[strlen(name)] == '=')
            value = *given + strlen(name) + 1;
    }
    return value;
}

size_t scenario_count_requests(const struct scenario *scenario)
{
    size_t count = 0;
    vec_each (const struct input, input, &scenario->inputs)
        count += input->kind == INPUT_REQUEST && scenario->host != HOST_BROWSER;
    return count;
}

void scenario_drop_inputs_from(struct scenario *scenario, uint64_t steps)
{
    while (scenario->inputs.count && vec_last(&scenario->inputs)->after_steps >= steps)
        scenario->inputs.count--;
}

struct scenario scenario_without_choices(const struct scenario *scenario)
{
    struct scenario copy = scenario_copy(scenario);
    copy.races.count = 0;
    scenario_drop_inputs_from(&copy, 1);
    return copy;
}

struct scenario scenario_on_host(const struct scenario *scenario, enum host_kind host)
{
    struct scenario other = scenario_without_choices(scenario);
    other.host = host;
    return other;
}

void scenario_free(struct scenario *scenario)
{
    vec_each (struct latency, latency, &scenario->latencies)
        free(latency->url);
    vec_free(&scenario->latencies);
    vec_free(&scenario->races);
    vec_free(&scenario->late_waits);
    vec_free(&scenario->inputs);
    vec_free(&scenario->replies);
    vec_free(&scenario->arguments);
    vec_free(&scenario->environment);
}
