#include "base/process.h"

#include <errno.h>
#include <unistd.h>

enum {
    EXIT_CHECK_MS = 2
};

/* False when the deadline or the limit came before the end of the output. */
static bool collect(int pipe, int64_t deadline_ms, size_t limit, struct buf *output)
{
    for (int64_t left; (left = deadline_ms - system_time_ms()) > 0 && output->length <= limit;) {
        if (system_wait(pipe, -1, (int)MIN(left, INT32_MAX)) <= 0)
            continue;
        char bytes[BUFSIZ];
        const ssize_t count = read(pipe, bytes, sizeof(bytes));
        if (count <= 0)
            return true;
        buf_add(output, bytes, (size_t)count);
    }
    return false;
}

struct process_result process_run(const struct launch *launch, struct process_limits limits)
{
    struct process_result result = { 0 };
    const int64_t deadline_ms = system_time_ms() + limits.milliseconds;
    int ends[2];
    pid_t child;
    if (!system_pipe(ends))
        return (struct process_result){ .error = errno };
    result.error = system_spawn(&child, launch, ends[1]);
    close(ends[1]);
    result.overran =
        !result.error && !collect(ends[0], deadline_ms, limits.output_bytes, &result.output);
    close(ends[0]);

    while (!result.error && !system_has_ended(child, &result.status)) {
        result.overran |= system_time_ms() > deadline_ms;
        if (result.overran) {
            result.status = system_end(child);
            break;
        }
        system_wait(-1, -1, EXIT_CHECK_MS);
    }
    return result;
}
