/* Reads the command line, and hands over to a command. */
#include "base/text.h"
#include "cli/commands.h"

#include <errno.h>
#include <string.h>

static const struct command {
    const char *name;
    const char *usage;
    const char *help;
    int (*run)(struct subject *subject, const struct options *options);
} commands[] = {
    { "", "PROGRAM", "step through it (without a terminal: as trace)", command_play },
    { "run", "run PROGRAM", "only what it prints, and its exit status", command_run },
    { "trace", "trace PROGRAM", "every step, as text or with --json", command_trace },
    { "orders", "orders PROGRAM", "every output that a real run can give", command_orders },
    { "compare", "compare PROGRAM", "hosts side by side (--host twice to choose)",
      command_compare },
    { "verify", "verify PROGRAM", "run it on your own node too, NOT confined", command_verify },
};

static void print_help(FILE *stream)
{
    fputs(
        "Steps through a JavaScript program, one callback of the event loop at a time.\n\nUsage:\n",
        stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  loopscope %-18s%s\n", commands[i].usage, commands[i].help);
    fputs("\nPROGRAM is a .js, .cjs, .mjs or .html file, or - for standard input.\n\nOptions:\n",
          stream);
    options_print_help(stream);
    fputs("\nScripts are confined to reading their own folder. The run that verify makes is not\n"
          "confined: real Node can do whatever you can, so verify only programs that you trust.\n",
          stream);
    fputs("\nExit status: the program's own under run; 2 for bad usage or unreadable input;\n"
          "3 when a limit, or something that is not modelled, stops the run.\n",
          stream);
}

static const struct command *find_command(const struct options *options)
{
    for (size_t i = 1; options->words.count && i < COUNT_OF(commands); i++) {
        if (str_equal(options->words.items[0], commands[i].name))
            return &commands[i];
    }
    return &commands[0];
}

static int dispatch(const struct options *options)
{
    const struct command *command = find_command(options);
    const size_t first = command != &commands[0];
    const size_t programs = options->words.count - first;
    if (programs != 1) {
        complain("%s; usage: loopscope %s (see loopscope --help)",
                 programs ? "one program at a time" : "no program given", command->usage);
        return STATUS_BAD_INPUT;
    }
    struct subject subject;
    int status = subject_load(&subject, options->words.items[first], options);
    if (status == STATUS_OK)
        status = command->run(&subject, options);
    subject_free(&subject);
    return status;
}

int main(int argc, char **argv)
{
    struct options options = options_default();
    options.utf8 = text_init();
    struct buf error = { 0 };
    int status = STATUS_OK;
    if (!options_parse(&options, argc - 1, argv + 1, &error)) {
        complain("%s", error.bytes);
        status = STATUS_BAD_INPUT;
    } else if (options.help) {
        print_help(stdout);
    } else if (options.version) {
        puts("loopscope " PACKAGE_VERSION);
    } else {
        status = dispatch(&options);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        if (errno != EPIPE)
            complain("cannot write the output: %s", strerror(errno));
        status = STATUS_FAILED;
    }
    buf_free(&error);
    options_free(&options);
    return status;
}
