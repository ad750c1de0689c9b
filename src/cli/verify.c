/* loopscope verify: runs the program on the user's own node, and compares the output. */
#include "base/process.h"
#include "cli/commands.h"
#include "cli/order_text.h"
#include "host/standard_input.h"
#include "program/project.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    QUOTE_COLS = 70
};

struct real_node {
    const char *command;
    char version[32];
    struct process_limits limits;
    VEC(char *) environment; /* owned, and with NULL at its end */
};

static bool ran(const struct real_node *node, const struct process_result *result)
{
    if (result->error)
        complain("cannot run %s: %s; name another with --node PATH", node->command,
                 strerror(result->error));
    else if (result->overran)
        complain("%s was stopped: it ran past --timeout, or printed more than --max-output",
                 node->command);
    return !result->error && !result->overran;
}

static void pass_variable(struct real_node *node, const char *name, const char *value)
{
    if (!value)
        return;
    vec_push(&node->environment, NULL);
    node->environment.items[node->environment.count - 2] = str_format("%s=%s", name, value);
}

static struct process_result start(const struct real_node *node, struct launch launch)
{
    launch.environment = (const char *const *)node->environment.items;
    return process_run(&launch, node->limits);
}

/* Returns the major version, or 0 after complaining. */
static long ask_version(struct real_node *node)
{
    const char *const arguments[] = { node->command, "--version", NULL };
    struct process_result result = start(node, (struct launch){ .arguments = arguments });
    /* A version manager's script may need these two to find Node. */
    if (result.status != STATUS_OK && !result.overran) {
        pass_variable(node, "PATH", getenv("PATH"));
        pass_variable(node, "HOME", getenv("HOME"));
        buf_free(&result.output);
        result = start(node, (struct launch){ .arguments = arguments });
    }
    const char *text = buf_text(&result.output);
    const long major = text[0] == 'v' ? strtol(text + 1, NULL, 10) : 0;
    snprintf(node->version, sizeof(node->version), "%.*s", (int)strspn(text, "v0123456789."), text);
    if (ran(node, &result) && major <= 0)
        complain("%s is not Node: it gives no version", node->command);
    buf_free(&result.output);
    return MAX(major, 0);
}

/* Links in one folder to all that is in another, but for what is there already. */
static void link_neighbours(const char *original, const char *folder, bool with_manifest)
{
    DIR *listing = opendir(original);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        SCOPED char *target = str_format("%s/%s", original, entry->d_name);
        SCOPED char *link = str_format("%s/%s", folder, entry->d_name);
        const bool is_wanted = with_manifest || !str_equal(entry->d_name, "package.json");
        const int failed = is_wanted && symlink(target, link);
        (void)failed;
    }
    if (listing)
        closedir(listing);
}

/*
 * A copy must find the files round the original, so it moves into a tree of links that mirrors the
 * project. Returns its new path, which the caller frees.
 */
static char *surround_copy(const struct program *program, const char *copy)
{
    const char *name = strrchr(copy, '/');
    const bool is_below = program->folder && project_is_inside(program->root, program->folder);
    const char *rest = is_below ? program->folder + strlen(program->root) : "";
    SCOPED struct buf original = { 0 };
    SCOPED struct buf mirror = { 0 };
    buf_puts(&original, program->root);
    buf_add(&mirror, copy, (size_t)(name - copy));
    for (rest += *rest == '/'; *rest; rest += *rest == '/') {
        const int bytes = (int)strcspn(rest, "/");
        SCOPED char *inner = str_format("%s/%.*s", mirror.bytes, bytes, rest);
        mkdir(inner, S_IRWXU);
        link_neighbours(original.bytes, mirror.bytes, !program->example);
        buf_printf(&original, "/%.*s", bytes, rest);
        buf_printf(&mirror, "/%.*s", bytes, rest);
        rest += bytes;
    }
    char *path = str_format("%s%s", mirror.bytes, name);
    rename(copy, path);
    link_neighbours(original.bytes, mirror.bytes, program->folder && !program->example);
    return path;
}

static int remove_entry(const char *path, const struct stat *status UNUSED, int kind UNUSED,
                        struct FTW *walk UNUSED)
{
    remove(path);
    return 0;
}

struct feed {
    struct buf bytes;
    int ends[2];
};

/* A pipe holds only so much, so another process fills it. */
static void feed_pipe(void *context)
{
    const struct feed *feed = context;
    _exit(write(feed->ends[1], feed->bytes.bytes, feed->bytes.length) < 0);
}

/* What loopscope's own runs have read, in a file or a pipe as it first came; or else 0. */
static int replay_input(const struct scenario *scenario, pid_t *writer)
{
    struct feed feed = { 0 };
    standard_input_get(scenario, &feed.bytes);
    if (feed.bytes.length && standard_input_is_file(scenario)) {
        feed.ends[0] = dup(fileno(scenario->input_spool));
        lseek(feed.ends[0], 0, SEEK_SET);
    } else if (feed.bytes.length && system_pipe(feed.ends)) {
        *writer = system_start_child(feed_pipe, &feed);
        close(feed.ends[1]);
    }
    buf_free(&feed.bytes);
    return feed.ends[0];
}

static struct process_result run_file(const struct real_node *node, const struct subject *subject,
                                      const char *path)
{
    const struct program *program = &subject->program;
    SCOPED VEC(const char *) arguments = { 0 };
    vec_push(&arguments, node->command);
    vec_push(&arguments, path);
    vec_each (const char *const, argument, &subject->scenario.arguments)
        vec_push(&arguments, *argument);
    vec_push(&arguments, NULL);
    pid_t writer = 0;
    const int input = replay_input(&subject->scenario, &writer);
    const struct process_result result =
        start(node, (struct launch){ .arguments = arguments.items,
                                     .folder = program->folder ? program->folder : program->root,
                                     .input = input });
    if (writer > 0)
        system_end(writer);
    if (input > 0)
        close(input);
    return result;
}

static struct process_result run_real(const struct real_node *node, const struct subject *subject)
{
    const struct program *program = &subject->program;
    if (program_is_as_saved(program))
        return run_file(node, subject, program_main(program)->path);
    SCOPED char *copy = program_save_copy(program);
    if (!copy)
        return (struct process_result){ .error = errno };
    SCOPED char *placed = program->root ? surround_copy(program, copy) : mem_strdup(copy);
    const struct process_result result = run_file(node, subject, placed);
    *strrchr(copy, '/') = '\0';
    /* FTW_PHYS: links are removed, and never followed. */
    nftw(copy, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
    return result;
}

static void quote_line(const char *who, const char *line, struct buf *out)
{
    SCOPED char *text = mem_copy(line, strcspn(line, "\n"));
    buf_printf(out, "  %-11s", who);
    text_add_clipped(out, *line ? text : _("(nothing more)"), QUOTE_COLS);
    buf_putc(out, '\n');
}

static void show_difference(const char *real, const char *ours, struct buf *out)
{
    size_t start = 0;
    int64_t line = 1;
    for (size_t at = 0; real[at] && real[at] == ours[at]; at++) {
        if (real[at] == '\n') {
            start = at + 1;
            line++;
        }
    }
    say(out, N_("It first parts from the usual order in line {n}:\n"), .n = line);
    quote_line("node:", real + start, out);
    quote_line("loopscope:", ours + start, out);
}

static int judge(const struct real_node *node, const struct process_result *real,
                 const struct orders *orders, const char *host, struct buf *out)
{
    const struct blanks blanks = { .who = node->version,
                                   .what = host,
                                   .n = (int64_t)orders->found.count };
    const struct order *same_output = NULL;
    vec_each (const struct order, order, &orders->found) {
        if (!str_equal(buf_text(&order->output), buf_text(&real->output)))
            continue;
        same_output = order;
        if (order->status != real->status)
            continue;
        say_with(
            out,
            orders->found.count == 1
                ? N_("Matches: Node {who} prints the only order that --host {what} gives.\n")
                : N_("Matches: Node {who} prints one of the {n} orders that --host {what} gives.\n"),
            blanks);
        if (order != orders->found.items) {
            buf_puts(out, _("Replay it with"));
            order_add_options(orders, order, out);
            buf_putc(out, '\n');
        }
        return STATUS_OK;
    }
    if (same_output) {
        say(out,
            N_("Differs: the output is the same, but Node {who} exits with {n}, and loopscope with {line}.\n"),
            .who = node->version, .n = real->status, .line = (uint32_t)same_output->status);
        return STATUS_FAILED;
    }
    say_with(
        out,
        N_("Differs: what Node {who} prints is none of the orders that --host {what} gives.\n"),
        blanks);
    show_difference(buf_text(&real->output), buf_text(&orders->found.items[0].output), out);
    if (orders->noted[RULE_RANDOM])
        buf_puts(out,
                 _("The program uses Math.random(), whose numbers are new in each real run.\n"));
    if (orders->cut_short)
        buf_puts(out, _("The search for orders stopped early; --max-runs lets it go further.\n"));
    return STATUS_FAILED;
}

static int verify_on(struct real_node *node, struct subject *subject, const struct options *options)
{
    const long major = ask_version(node);
    if (!major)
        return STATUS_BAD_INPUT;
    if (!options->hosts.count)
        subject->scenario.host = host_nearest_to(major);
    const struct profile *profile = profile_of(subject->scenario.host);
    FREED_BY(orders_free) struct orders orders;
    orders_find(&orders, &subject->program, &subject->scenario, options->most_runs);
    int status = orders.found.count ? STATUS_STOPPED : report_ending(&orders.stopped);
    if (orders.found.count) {
        struct process_result real = run_real(node, subject);
        SCOPED struct buf verdict = { 0 };
        if (ran(node, &real))
            status = judge(node, &real, &orders, profile->name, &verdict);
        if (!options->hosts.count && strtol(profile->version, NULL, 10) != major)
            say(&verdict,
                N_("loopscope has no profile of Node {n}. The nearest, {what}, follows Node {who}.\n"),
                .n = major, .what = profile->name, .who = profile->version);
        if (orders.noted[RULE_SUPPOSED_TIME])
            buf_puts(
                &verdict,
                _("Real Node does not spend the time of //@ takes: it sees only a comment.\n"));
        write_out(&verdict);
        buf_free(&real.output);
    }
    report_known_differences(orders.noted, NULL);
    return status;
}

int command_verify(struct subject *subject, const struct options *options)
{
    if (subject->scenario.host == HOST_BROWSER) {
        complain("verify runs Node, and this program is for the browser");
        return STATUS_BAD_INPUT;
    }
    if (subject->scenario.inputs.count) {
        complain("verify cannot send requests to real Node; have the program fetch from itself");
        return STATUS_BAD_INPUT;
    }
    /* Node runs in the program's folder, where a relative path would mean something else. */
    SCOPED char *absolute = strchr(options->node, '/') ? realpath(options->node, NULL) : NULL;
    struct real_node node = {
        .command = absolute ? absolute : options->node,
        .limits = { (int64_t)options->timeout_seconds * 1000,
                    options->scenario.limits.output_mb << 20 },
    };
    vec_push(&node.environment, NULL);
    vec_each (const char *const, given, &subject->scenario.environment) {
        SCOPED char *name = mem_copy(*given, strcspn(*given, "="));
        pass_variable(&node, name, scenario_variable(&subject->scenario, name));
    }
    const int status = verify_on(&node, subject, options);
    vec_each (char *, variable, &node.environment)
        free(*variable);
    vec_free(&node.environment);
    return status;
}
