#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <langinfo.h>
#include <locale.h>
#include <signal.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <malloc/malloc.h>
#include <pthread.h>
#define malloc_usable_size malloc_size
#define st_mtim st_mtimespec
#else
#include <malloc.h>
#endif

enum {
    PIPE_BYTES = 1 << 20,
    CHILD_STACK_BYTES = 18 << 20,
    TYPED_BYTES = 256,
    SIGNAL_STATUS_BASE = 128,
};

/* A signal handler needs these, and a process is one child at most. */
static struct {
    void (*work)(void *context);
    void *context;
    void (*tick)(void);
    pid_t parent;
    size_t stack_bytes;
} own;

int64_t system_time_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

bool system_pipe(int ends[2])
{
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

void system_widen_pipe(int end)
{
#ifdef F_SETPIPE_SZ
    fcntl(end, F_SETPIPE_SZ, PIPE_BYTES);
#else
#endif
}

/* On macOS, poll() does not work on /dev/tty. */
int system_wait(int first, int second, int timeout_ms)
{
    struct timeval timeout = { timeout_ms / 1000, (suseconds_t)(timeout_ms % 1000 * 1000) };
    fd_set files;
    FD_ZERO(&files);
    if (first >= 0)
        FD_SET(first, &files);
    if (second >= 0)
        FD_SET(second, &files);
    return select(MAX(first, second) + 1, &files, NULL, NULL, timeout_ms < 0 ? NULL : &timeout);
}

bool system_owns_terminal(int file)
{
    return tcgetpgrp(file) == getpgrp();
}

/* The terminal's modes are changed only for a moment, in which no signal can leave them so. */
bool system_was_typed(int file, char key)
{
    struct termios usual;
    if (!system_owns_terminal(file) || tcgetattr(file, &usual) != 0)
        return false;
    struct termios raw = usual;
    raw.c_lflag &= ~(tcflag_t)ICANON;
    raw.c_cc[VMIN] = raw.c_cc[VTIME] = 0;
    sigset_t all;
    sigset_t blocked;
    char typed[TYPED_BYTES];
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &blocked);
    tcsetattr(file, TCSANOW, &raw);
    const ssize_t count = read(file, typed, sizeof(typed));
    tcsetattr(file, TCSANOW, &usual);
    sigprocmask(SIG_SETMASK, &blocked, NULL);
    return count > 0 && memchr(typed, key, (size_t)count);
}

bool system_locale_is_utf8(void)
{
    const bool is_utf8 = setlocale(LC_CTYPE, "") && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    setlocale(LC_CTYPE, "C");
    return is_utf8;
}

#ifdef __APPLE__
static void *work_in_thread(void *unused)
{
    own.work(own.context);
    return unused;
}

/* The first thread's stack is fixed at launch. It leaves all signals to the one that works. */
static void work_on_deep_stack(void)
{
    pthread_attr_t attributes;
    pthread_t thread;
    sigset_t all;
    own.stack_bytes = CHILD_STACK_BYTES;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, own.stack_bytes);
    if (pthread_create(&thread, &attributes, work_in_thread, NULL) != 0)
        return;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, NULL);
    pthread_join(thread, NULL);
}

#else
static void work_on_deep_stack(void)
{
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = MIN(stack.rlim_max, (rlim_t)CHILD_STACK_BYTES);
    setrlimit(RLIMIT_STACK, &stack);
    own.stack_bytes = (size_t)stack.rlim_cur;
    own.work(own.context);
}
#endif

/* The parent's handlers would touch the terminal, which is not the child's. */
static void detach_from_parent(void)
{
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setpgid(0, 0);
}

pid_t system_start_child(void (*work)(void *context), void *context)
{
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child != 0)
        return child;
    own.work = work;
    own.context = context;
    own.parent = parent;
    detach_from_parent();
    work_on_deep_stack();
    _exit(STATUS_FAILED);
}

size_t system_processors(void)
{
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (size_t)count : 1;
}

size_t system_stack_bytes(void)
{
    return own.stack_bytes;
}

/* An orphan that computes ends here. One that writes is ended by its broken pipe. */
static void on_tick(int signal_number UNUSED)
{
    if (getppid() != own.parent)
        _exit(STATUS_FAILED);
    own.tick();
}

void system_start_ticks(void (*tick)(void), int per_second)
{
    const struct timeval period = { .tv_usec = 1000000 / per_second };
    own.tick = tick;
    sigaction(SIGPROF, &(struct sigaction){ .sa_handler = on_tick, .sa_flags = SA_RESTART }, NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){ period, period }, NULL);
}

int system_spawn(pid_t *child, const struct launch *launch, int output)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (launch->input)
        posix_spawn_file_actions_adddup2(&actions, launch->input, STDIN_FILENO);
    else
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (launch->folder)
        posix_spawn_file_actions_addchdir_np(&actions, launch->folder);
    const int error =
        posix_spawnp(child, launch->arguments[0], &actions, NULL, (char *const *)launch->arguments,
                     (char *const *)launch->environment);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static int shell_status(int status)
{
    return WIFEXITED(status) ? WEXITSTATUS(status) : SIGNAL_STATUS_BASE + WTERMSIG(status);
}

bool system_has_ended(pid_t child, int *status)
{
    int raw = 0;
    const bool has_ended = waitpid(child, &raw, WNOHANG) != 0;
    *status = shell_status(raw);
    return has_ended;
}

int system_end(pid_t child)
{
    int raw = 0;
    kill(child, SIGKILL);
    while (waitpid(child, &raw, 0) < 0 && errno == EINTR)
        continue;
    return shell_status(raw);
}

size_t system_block_bytes(const void *block)
{
    return malloc_usable_size((void *)block);
}

int64_t system_modified_ns(const struct stat *status)
{
    return (int64_t)((uint64_t)status->st_mtim.tv_sec * 1000000000 +
                     (uint64_t)status->st_mtim.tv_nsec);
}

const char *system_error_name(int number)
{
    static const struct {
        int number;
        const char *name;
    } errors[] = {
        { EACCES, "EACCES" }, { EINVAL, "EINVAL" },   { EISDIR, "EISDIR" },
        { ELOOP, "ELOOP" },   { EMFILE, "EMFILE" },   { ENAMETOOLONG, "ENAMETOOLONG" },
        { ENOENT, "ENOENT" }, { ENOTDIR, "ENOTDIR" }, { EPERM, "EPERM" },
    };
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        if (errors[i].number == number)
            return errors[i].name;
    }
    return "EIO";
}
