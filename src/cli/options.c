#include "cli/options.h"

#include <errno.h>
#include <math.h>
#include <string.h>

struct option {
    const char *name;
    const char *value; /* what it takes, as --help shows it; NULL for a flag */
    const char *help;
    bool (*set)(struct options *options, void *field, const char *value);
    size_t field;
};

static bool set_flag(struct options *options, void *field, const char *value)
{
    (void)options;
    (void)value;
    *(bool *)field = true;
    return true;
}

/* Reads a number from 0 up, and moves past it. */
static bool read_number(const char **text, double *number)
{
    const double largest = 1e12;
    char *end;
    *number = strtod(*text, &end);
    const bool valid = end != *text && *number >= 0 && *number <= largest;
    *text = end;
    return valid;
}

static bool set_count(struct options *options, void *field, const char *value)
{
    (void)options;
    double number;
    if (!read_number(&value, &number) || *value || number != floor(number) || number < 1 ||
        number > INT32_MAX)
        return false;
    *(uint64_t *)field = (uint64_t)number;
    return true;
}

static bool set_host(struct options *options, void *field, const char *value)
{
    (void)field;
    options->scenario.host = host_named(value);
    vec_push(&options->hosts, options->scenario.host);
    return options->scenario.host != HOST_COUNT;
}

static bool set_number(struct options *options, void *field, const char *value)
{
    (void)options;
    return read_number(&value, field) && !*value;
}

static bool add_reply(struct options *options, void *field, const char *value)
{
    (void)field;
    vec_push(&options->scenario.replies, value);
    return strchr(value, '=') != NULL;
}

#define FIELD(member) offsetof(struct options, member)

static const struct option table[] = {
    { "--host", "browser|node|node10", "the runtime to follow; node is Node 24", set_host, 0 },
    { "--json", NULL, "with trace: JSON Lines", set_flag, FIELD(json) },
    { "--latency", "MS", "how long a simulated reply takes (50)", set_number,
      FIELD(scenario.latency_ms) },
    { "--reply", "URL=BODY", "the body of the simulated reply from a URL", add_reply, 0 },
    { "--max-steps", "N", "stop after N steps (2000000)", set_count, FIELD(scenario.limits.steps) },
    { "--max-seconds", "N", "stop a callback that computes for N seconds (8)", set_count,
      FIELD(scenario.limits.seconds) },
    { "--max-memory", "MB", "stop a program that needs more memory (1024)", set_count,
      FIELD(scenario.limits.memory_mb) },
    { "--max-output", "MB", "stop a program that prints more (64)", set_count,
      FIELD(scenario.limits.output_mb) },
    { "--max-source", "MB", "refuse a larger source file (8)", set_count,
      FIELD(scenario.limits.source_mb) },
    { "--help", NULL, "show this help", set_flag, FIELD(help) },
    { "--version", NULL, "show the version", set_flag, FIELD(version) },
};

static const struct option *find(const char *argument)
{
    const char *name = str_equal(argument, "-h")   ? "--help"
                       : str_equal(argument, "-o") ? "--output"
                                                   : argument;
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (str_listed(table[i].name, name, strcspn(name, "=")))
            return &table[i];
    }
    return NULL;
}

/* Returns how many arguments it used, or 0 for an error. */
static int parse_one(struct options *options, int count, char *const *arguments, struct buf *error)
{
    const struct option *option = find(arguments[0]);
    const char *attached = strchr(arguments[0], '=');
    if (!option) {
        buf_printf(error, "unknown option '%s'; see loopscope --help", arguments[0]);
        return 0;
    }
    const char *value = attached ? attached + 1 : option->value && count > 1 ? arguments[1] : NULL;
    if (!option->value != !value) {
        buf_printf(error, "%s takes %s", option->name, option->value ? option->value : "no value");
        return 0;
    }
    if (!option->set(options, (char *)options + option->field, value)) {
        buf_printf(error, "%s takes %s, not '%s'", option->name, option->value, value);
        return 0;
    }
    return value && !attached ? 2 : 1;
}

bool options_parse(struct options *options, int count, char *const *arguments, struct buf *error)
{
    bool only_words = false;
    for (int i = 0, used; i < count; i += used) {
        used = 1;
        if (!only_words && str_equal(arguments[i], "--"))
            only_words = true;
        else if (only_words || arguments[i][0] != '-' || !arguments[i][1])
            vec_push(&options->words, arguments[i]);
        else if (!(used = parse_one(options, count - i, arguments + i, error)))
            return false;
    }
    return true;
}

void options_free(struct options *options)
{
    scenario_free(&options->scenario);
    vec_free(&options->hosts);
    vec_free(&options->words);
}

void options_print_help(FILE *stream)
{
    const int column = 30;
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        const int used =
            fprintf(stream, "  %s %s", table[i].name, table[i].value ? table[i].value : "");
        fprintf(stream, "%*s%s\n", MAX(column - used, 1), "", table[i].help);
    }
}
