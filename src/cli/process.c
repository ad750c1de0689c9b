#include "cli/process.h"

#include "base/real_time.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    EXIT_CHECK_MS = 2,
    SIGNAL_STATUS_BASE = 128
};

static int spawn(pid_t *child, const char *const *arguments, const char *folder, int output)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (folder)
        posix_spawn_file_actions_addchdir_np(&actions, folder);
    const int error =
        posix_spawnp(child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/* False when the deadline or the limit came before the end of the output. */
static bool collect(int pipe, int64_t deadline_ms, size_t limit, struct buf *output)
{
    for (int64_t left; (left = deadline_ms - real_time_ms()) > 0 && output->length <= limit;) {
        if (poll(&(struct pollfd){ .fd = pipe, .events = POLLIN }, 1, (int)MIN(left, INT32_MAX)) <=
            0)
            continue;
        char bytes[BUFSIZ];
        const ssize_t count = read(pipe, bytes, sizeof(bytes));
        if (count <= 0)
            return true;
        buf_add(output, bytes, (size_t)count);
    }
    return false;
}

struct process_result process_run(const char *const *arguments, const char *folder,
                                  struct process_limits limits)
{
    struct process_result result = { 0 };
    const int64_t deadline_ms = real_time_ms() + limits.milliseconds;
    int ends[2];
    pid_t child;
    if (pipe2(ends, O_CLOEXEC) < 0)
        return (struct process_result){ .error = errno };
    result.error = spawn(&child, arguments, folder, ends[1]);
    close(ends[1]);
    result.overran =
        !result.error && !collect(ends[0], deadline_ms, limits.output_bytes, &result.output);
    close(ends[0]);

    int status = 0;
    while (!result.error && waitpid(child, &status, WNOHANG) == 0) {
        result.overran |= real_time_ms() > deadline_ms;
        if (result.overran)
            kill(child, SIGKILL);
        poll(NULL, 0, EXIT_CHECK_MS);
    }
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : SIGNAL_STATUS_BASE + WTERMSIG(status);
    return result;
}
