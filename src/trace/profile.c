#include "trace/profile.h"

static const struct profile profiles[HOST_COUNT] = {
    [HOST_NODE] = { .name = "node", .version = "24.16.0", .nearest_from = 11, .compared = true },
    [HOST_NODE10] = {
        .name = "node10",
        .version = "10.22.1",
        .nearest_from = 1,
        .most_inserted = 10,
        .compared = true,
        .traits = {
            .drains_per_batch = true,
            .timers_begin_turn = true,
            .pending_waits_a_turn = true,
            .fractional_lists = true,
            .timers_see_cached_time = true,
            .unref_leaves_list = true,
            .throw_ends_interval = true,
            .slow_await = true,
            .rejections_only_warn = true,
            .lacks_es_modules = true,
            .old_wording = true,
            .old_built_ins = true,
            .old_streams = true,
            .reads_to_the_end = true,
        },
    },
    [HOST_BROWSER] = {
        .name = "browser",
        .version = "156",
        .compared = true,
        .most_inserted = 15,
        .traits = { .in_browser = true, .merges_by_power = true },
    },
    [HOST_NODE26] = {
        .name = "node26",
        .version = "26.10.0",
        .nearest_from = 26,
        .most_inserted = 7,
        .traits = {
            .check_skips_drain = true,
            .one_trip_files = true,
            .lean_streams = true,
            .console_shows_proxies = true,
        },
    },
};

const struct profile *profile_of(enum host_kind host)
{
    assert(host < HOST_COUNT);
    return &profiles[host];
}

const char *host_name(enum host_kind host)
{
    return profile_of(host)->name;
}

enum host_kind host_named(const char *name)
{
    enum host_kind host = 0;
    while (host < HOST_COUNT && !str_equal(profiles[host].name, name))
        host++;
    return host;
}

enum host_kind host_nearest_to(long node_major)
{
    enum host_kind nearest = HOST_NODE;
    long best = 0;
    for (enum host_kind host = 0; host < HOST_COUNT; host++) {
        const long from = profiles[host].nearest_from;
        if (from > best && from <= node_major) {
            best = from;
            nearest = host;
        }
    }
    return nearest;
}

void hosts_list(const char *separator, struct buf *out)
{
    for (enum host_kind host = 0; host < HOST_COUNT; host++)
        buf_printf(out, "%s%s", host ? separator : "", profiles[host].name);
}
