/* Reads the command line, and hands over to a command. */
#include "cli/commands.h"
#include "host/standard_input.h"
#include "ui/terminal.h"

static const struct command {
    const char *name;
    enum command_bit bit;
    const char *usage;
    const char *help;
    program_command *with_program;
    course_command *with_course;
} commands[] = {
    { "", FOR_SCREEN, "[PROGRAM]", N_("step through it; with none, the lesson gallery"),
      command_play, command_gallery },
    { "run", FOR_RUN, "run PROGRAM", N_("only what it prints, and its exit status"), command_run,
      NULL },
    { "trace", FOR_TRACE, "trace PROGRAM", N_("every step, as text or with --json"), command_trace,
      NULL },
    { "orders", FOR_ORDERS, "orders PROGRAM", N_("every output that a real run can give"),
      command_orders, NULL },
    { "check", FOR_CHECK, "check PROGRAM", N_("look for an order in which it fails"), command_check,
      NULL },
    { "compare", FOR_COMPARE, "compare PROGRAM", N_("hosts side by side (--host twice to choose)"),
      command_compare, NULL },
    { "verify", FOR_VERIFY, "verify PROGRAM", N_("run it on your own node too, not confined"),
      command_verify, NULL },
    { "quiz", FOR_QUIZ, "quiz [PROGRAM]", N_("predict, then see"), command_quiz,
      command_quiz_gallery },
    { "record", FOR_RECORD, "record [PROGRAM]", N_("with -o FILE: a .html, .svg, .cast or .md"),
      command_record, command_record_course },
    { "lessons", FOR_LESSONS, "lessons [COURSE]", N_("one lesson a line, its name first"), NULL,
      command_lessons },
};

static void print_commands(void)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        printf("  loopscope %-18s%s\n", commands[i].usage, _(commands[i].help));
}

static const char summary[] =
    N_("Steps through a JavaScript program, one callback of the event loop at a time.");

/* With the command before it and a prompt after, this fits 80x24. */
static void print_help(void)
{
    printf("%s\n%s\n\n", _(summary),
           _("New to it? Run loopscope by itself, and pick a lesson or paste a program.\n"
             "Space goes on, Left goes back, ? explains the screen, and q quits."));
    print_commands();
    printf("\n%s\n", _("PROGRAM is a .js, .ts or .html file, or a lesson's name."));
    options_print_help("--host --lang --click");
    printf("\n%s\n", _("loopscope --help-all has every option, and the limits."));
}

static void print_all_help(void)
{
    printf("%s\n\n%s\n", _(summary), _("Usage:"));
    print_commands();
    printf("\n%s\n\n%s\n",
           _("PROGRAM is a JavaScript, TypeScript or HTML file, - for standard input, or a\n"
             "lesson's name. A folder or a Markdown file is a course, and opens as a gallery;\n"
             "notes.md#2 is one example. Without a terminal, stepping is as trace.\n"
             "What follows -- is the program's own arguments."),
           _("Options:"));
    options_print_help(NULL);
    printf("\n%s\n\n%s\n",
           _("Scripts can only read, and only in their project. The run that verify makes is\n"
             "not confined: real Node can do all that you can, so verify only what you trust."),
           _("Exit status: the program's own under run; 1 when check finds a failure; 2 for bad\n"
             "usage or input; 3 when a limit, or something that is not modelled, stops a run."));
}

static const struct command *find_command(const struct options *options)
{
    for (size_t i = 1; options->words.count && i < COUNT_OF(commands); i++) {
        if (str_equal(options->words.items[0], commands[i].name))
            return &commands[i];
    }
    return &commands[0];
}

/* A program whose name starts with a dash is named after --, ahead of its own arguments. */
static void take_late_program(struct options *options)
{
    struct scenario *scenario = &options->scenario;
    const size_t command_words = find_command(options) != &commands[0];
    if (options->words.count > command_words || !scenario->arguments.count)
        return;
    vec_push(&options->words, scenario->arguments.items[0]);
    memmove(scenario->arguments.items, scenario->arguments.items + 1,
            --scenario->arguments.count * sizeof(*scenario->arguments.items));
}

static void warn_of_ignored_options(const struct command *command, const struct options *options)
{
    if (command->bit != FOR_SCREEN)
        options_warn_of_ignored(options, command->bit, command->name);
    else if (terminal_available())
        options_warn_of_ignored(options, FOR_SCREEN, "the screen");
    else
        options_warn_of_ignored(options, FOR_TRACE, "with no terminal, this is trace, which");
}

static int dispatch(struct options *options)
{
    const struct command *command = find_command(options);
    const size_t first = command != &commands[0];
    const size_t given = options->words.count - first;
    const char *name = given ? options->words.items[first] : NULL;
    if (given > 1 || (!name && !command->with_course)) {
        complain("%s; usage: loopscope %s (see loopscope --help)",
                 given ? "one program at a time, with its own arguments after --"
                       : "no program given",
                 command->usage);
        return STATUS_BAD_INPUT;
    }
    warn_of_ignored_options(command, options);
    if (!(command->bit & (FOR_SCREEN | FOR_QUIZ)) || !terminal_available())
        show_progress(command->bit == FOR_ORDERS);
    const bool has_tour =
        (options->tour || options->saved_tour) && command->bit & (FOR_SCREEN | FOR_RECORD);
    if (has_tour && (!name || is_folder(name))) {
        complain(
            "--tour and --save-tour take one program; in Markdown, a tour follows its example");
        return STATUS_BAD_INPUT;
    }
    const bool is_course = !name || is_folder(name) || is_markdown(name);
    if (!command->with_program || (command->with_course && is_course && !has_tour))
        return run_with_course(command->with_course, name, options);
    /* A course has many programs, and a quiz must not wait: neither is given what is piped in. */
    if (command->bit != FOR_QUIZ && !str_equal(name, "-"))
        options->scenario.input_spool = standard_input_new_spool();
    return run_with_program(command->with_program, name, options);
}

/* Asking for Chinese by name says that the terminal can show it, whatever the locale. */
static void choose_language(struct options *options)
{
    if (options->language == LANGUAGE_CHINESE)
        options->utf8 = true;
    if (options->language == LANGUAGE_UNKNOWN && options->utf8)
        options->language = language_of_environment();
    language_use(options->language);
}

int main(int argc, char **argv)
{
    FREED_BY(options_free) struct options options = options_default();
    SCOPED struct buf error = { 0 };
    int status = STATUS_OK;
    options.utf8 = text_user_has_utf8();
    const bool parsed = options_read_environment(&options, &error) &&
                        options_parse(&options, argc - 1, argv + 1, &error);
    choose_language(&options);
    theme_use(options.theme);
    if (!parsed) {
        complain("%s", error.bytes);
        status = STATUS_BAD_INPUT;
    } else if (options.help_all) {
        print_all_help();
    } else if (options.help) {
        print_help();
    } else if (options.version) {
        puts("loopscope " PACKAGE_VERSION);
    } else {
        take_late_program(&options);
        status = dispatch(&options);
    }
    return finish_output() ? status : STATUS_FAILED;
}
