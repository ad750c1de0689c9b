#include "cli/options.h"

#include "cli/output.h"
#include "explain/words.h"
#include "view/draw/widgets.h"
#include <math.h>

struct option {
    const char *name;
    const char *value; /* what it takes, as --help shows it; NULL for a flag */
    unsigned commands; /* those that use it */
    const char *help;
    /* Its value is read into one field, or given to `set`, or else is an input of that kind. */
    bool (*read)(void *field, const char *value);
    bool (*set)(struct options *options, const char *value);
    unsigned field; /* its offset. A flag has only this */
    enum input_kind input;
};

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

static bool set_number(void *field, const char *value)
{
    return read_number(&value, field) && !*value;
}

static bool set_count(void *field, const char *value)
{
    double number;
    if (!set_number(&number, value) || number != floor(number) || number < 1 || number > INT32_MAX)
        return false;
    *(uint64_t *)field = (uint64_t)number;
    return true;
}

static bool set_index(void *field, const char *value)
{
    *(uint64_t *)field = 0;
    return str_equal(value, "0") || set_count(field, value);
}

static bool set_text(void *field, const char *value)
{
    *(const char **)field = value;
    return *value != '\0';
}

/* Reads LINE, with :N after it for the Nth of that line, and moves past it. */
static bool read_place(const char **text, uint32_t *line, uint32_t *occurrence)
{
    double numbers[] = { 0, 1 };
    bool is_valid = read_number(text, &numbers[0]);
    if (is_valid && **text == ':') {
        ++*text;
        is_valid = read_number(text, &numbers[1]);
    }
    *line = is_valid ? (uint32_t)MIN(numbers[0], INT32_MAX) : 0;
    *occurrence = is_valid ? (uint32_t)MIN(numbers[1], INT32_MAX) : 0;
    return is_valid;
}

static bool add_race(struct options *options, const char *value)
{
    SCOPED char *name = mem_copy(value, strcspn(value, "@"));
    const enum rule rule = rule_named(name);
    const char *rest = value + strlen(name);
    struct race_key race = { .rule = rule };
    if (rule == RULE_COUNT || rule_kinds[rule] != RACE_RULE || rule_is_cpu_race(rule) ||
        *rest++ != '@' || !read_place(&rest, &race.line, &race.occurrence) || *rest)
        return false;
    vec_push(&options->scenario.races, race);
    return true;
}

static bool add_late_wait(struct options *options, const char *value)
{
    struct late_wait wait;
    uint64_t ms;
    if (!read_place(&value, &wait.line, &wait.occurrence) || *value != '=' ||
        !set_index(&ms, value + 1))
        return false;
    wait.ms = (int64_t)ms;
    vec_push(&options->scenario.late_waits, wait);
    return true;
}

static bool set_jitter(struct options *options, const char *value)
{
    double *most_ms = &options->scenario.jitter.most_ms;
    options->scenario.jitter_chosen = true;
    return set_number(most_ms, value) && *most_ms <= INT32_MAX;
}

static bool set_host(struct options *options, const char *value)
{
    options->scenario.host = host_named(value);
    vec_push(&options->hosts, options->scenario.host);
    return options->scenario.host != HOST_COUNT;
}

/* A URL may have an equals sign of its own, and a number has none. */
static bool set_latency(struct options *options, const char *value)
{
    const char *equals = strrchr(value, '=');
    double milliseconds;
    if (!equals) {
        options->latency_given = true;
        return set_number(&options->scenario.latency_ms, value);
    }
    if (equals == value || !set_number(&milliseconds, equals + 1))
        return false;
    scenario_set_latency(&options->scenario, value, (size_t)(equals - value), milliseconds);
    return true;
}

static bool set_seed(struct options *options, const char *value)
{
    options->scenario.seed_chosen = true;
    return set_index(&options->scenario.seed, value);
}

/* A number, or a fraction such as 1/8. */
static bool set_cpu(struct options *options, const char *value)
{
    const double most = 100;
    double *factor = &options->scenario.cpu_factor;
    double divisor = 1;
    options->scenario.cpu_chosen = true;
    if (!read_number(&value, factor) ||
        (*value && (*value != '/' || !set_number(&divisor, value + 1))) || divisor <= 0)
        return false;
    *factor /= divisor;
    return *factor >= 1 / most && *factor <= most;
}

static bool set_step_limit(struct options *options, const char *value)
{
    options->scenario.limits.steps_wanted = UINT64_MAX;
    return set_count(&options->scenario.limits.steps, value);
}

static bool set_step(struct options *options, const char *value)
{
    uint64_t *wanted = &options->scenario.limits.steps_wanted;
    const bool is_valid = set_index(&options->at_step, value);
    options->at_given = true;
    *wanted = MAX(*wanted, options->at_step + 1);
    return is_valid;
}

static bool set_preset(struct options *options, const char *value)
{
    static const char *const names[PRESET_COUNT] = {
        [PRESET_QUEUES] = "queues",     [PRESET_TIMELINE] = "timeline",
        [PRESET_CALLS] = "calls",       [PRESET_VARIABLES] = "variables",
        [PRESET_PROMISES] = "promises", [PRESET_ENGINE] = "engine",
        [PRESET_WHY] = "why",
    };
    options->preset = 0;
    while (options->preset < PRESET_COUNT && !str_equal(names[options->preset], value))
        options->preset++;
    return options->preset < PRESET_COUNT;
}

static bool add_package(struct options *options, const char *value)
{
    buf_printf(&options->stepped_into, "%s%s", options->stepped_into.length ? " " : "", value);
    return *value != '\0';
}

static bool add_reply(struct options *options, const char *value)
{
    vec_push(&options->scenario.replies, value);
    return strchr(value, '=') != NULL;
}

static bool set_frame_rate(struct options *options, const char *value)
{
    const double fastest = 1000;
    double *rate = &options->scenario.frames_per_second;
    options->frame_rate_given = true;
    return set_number(rate, value) && *rate >= 1 && *rate <= fastest;
}

static bool add_variable(struct options *options, const char *value)
{
    vec_push(&options->scenario.environment, value);
    if (str_listed("TZ", value, strcspn(value, "=")) && !str_equal(value, "TZ=UTC"))
        options->cause = N_("the only time zone that is modelled is UTC");
    return *value != '\0' && *value != '=' && !options->cause;
}

/* strtod would read the x of "0x600" as the start of a hexadecimal number; no size is 0 anyway. */
static bool read_size(const char *text, double *width, double *height)
{
    return *text != '0' && read_number(&text, width) && *text++ == 'x' && set_number(height, text);
}

static bool set_size(void *field, const char *value)
{
    const double largest = 500;
    double *size = field;
    return read_size(value, &size[0], &size[1]) && size[0] >= SMALLEST_COLS &&
           size[1] >= SMALLEST_ROWS && MAX(size[0], size[1]) <= largest;
}

static bool set_speed(void *field, const char *value)
{
    const double slowest = 0.01;
    return set_number(field, value) && *(double *)field >= slowest;
}

static bool set_language(struct options *options, const char *value)
{
    options->language = language_named(value);
    return options->language != LANGUAGE_UNKNOWN;
}

static bool set_theme(struct options *options, const char *value)
{
    options->theme = str_equal(value, "light") ? THEME_LIGHT : THEME_DARK;
    return str_listed("dark light", value, strlen(value));
}

/* Takes WHAT@MS. Hiding and showing have only the time. */
static bool add_input(struct options *options, enum input_kind kind, const char *value)
{
    const char *at = strrchr(value, '@');
    SCOPED char *what = mem_copy(value, at ? (size_t)(at - value) : strlen(value));
    double milliseconds;
    struct input input = { .kind = kind };
    bool is_valid = set_number(&milliseconds, at ? at + 1 : value) &&
                    !at == (kind == INPUT_HIDE || kind == INPUT_SHOW);
    if (kind == INPUT_SCROLL) {
        is_valid &= set_number(&input.y, what);
    } else if (kind == INPUT_RESIZE) {
        is_valid &= read_size(what, &input.x, &input.y);
    } else if (kind != INPUT_HIDE && kind != INPUT_SHOW) {
        options->cause = kind == INPUT_CLICK  ? input_set_selector(&input, what)
                         : kind == INPUT_TYPE ? input_set_typing(&input, what)
                                              : input_set_request(&input, what);
        if (!options->cause && !is_valid)
            options->cause = N_("it ends with a time in milliseconds, as in @100");
    }
    if (!is_valid || options->cause)
        return false;
    input.time = (nanos)(milliseconds * MILLISECOND);
    vec_push(&options->scenario.inputs, input);
    return true;
}

#define FIELD(member) .field = offsetof(struct options, member)

static const struct option table[] = {
    { "--host", "HOST", FOR_PROGRAMS, N_("the runtime to follow; node is Node 24"),
      .set = set_host },
    { "--lang", "en|zh", FOR_ALL, N_("English, or Simplified Chinese"), .set = set_language },
    { "--theme", "dark|light", FOR_SCREEN | FOR_QUIZ | FOR_RECORD,
      N_("the colours of the screen (dark)"), .set = set_theme },
    { "--no-motion", NULL, FOR_SCREEN | FOR_QUIZ | FOR_RECORD,
      N_("every key goes straight to its resting screen"), FIELD(no_motion) },
    { "--ascii", NULL, FOR_SCREEN | FOR_QUIZ, N_("draw lines and marks in ASCII"), FIELD(ascii) },
    { "--no-mouse", NULL, FOR_SCREEN | FOR_QUIZ, N_("leave the mouse to the terminal"),
      FIELD(no_mouse) },
    { "--output", "FILE", FOR_RECORD, N_("with record: the file to write; also -o"), set_text,
      FIELD(output) },
    { "--tour", "FILE", FOR_SCREEN | FOR_RECORD, N_("follow a tour, on screen or with record"),
      set_text, FIELD(tour) },
    { "--save-tour", "FILE", FOR_SCREEN, N_("write the keys that you press as a tour"), set_text,
      FIELD(saved_tour) },
    { "--size", "COLSxROWS", FOR_RECORD, N_("with record: from 44x24 to 500x500 (80x24)"), set_size,
      FIELD(size) },
    { "--speed", "FACTOR", FOR_RECORD, N_("with record: the pace of motion (1)"), set_speed,
      FIELD(speed) },
    { "--statements", NULL, FOR_RECORD, N_("with record: rest at every statement"),
      FIELD(statements) },
    { "--animate", NULL, FOR_RECORD, N_("with record: a .svg that plays the whole run"),
      FIELD(animate) },
    { "--worksheet", NULL, FOR_RECORD, N_("with record: a .md with blanks, and a key"),
      FIELD(worksheet) },
    { "--json", NULL, FOR_TRACE | FOR_ORDERS | FOR_CHECK, N_("with trace, orders or check: JSON"),
      FIELD(json) },
    { "--at", "N", FOR_SCREEN | FOR_RECORD, N_("start at step N, as trace numbers them"),
      .set = set_step },
    { "--view", "timeline|calls|variables|promises|engine|why", FOR_SCREEN | FOR_RECORD,
      N_("what to show, or to record"), .set = set_preset },
    { "--race", "NAME@LINE[:N]", FOR_GIVEN_RUNS, N_("let a race go the unusual way; see orders"),
      .set = add_race },
    { "--jitter", "MS", FOR_PROGRAMS, N_("each timer and I/O is late by up to MS"),
      .set = set_jitter },
    { "--late", "LINE[:N]=MS", FOR_PROGRAMS, N_("one timer or I/O is that late; see check"),
      .set = add_late_wait },
    { "--seed", "N", FOR_PROGRAMS, N_("the seed of Math.random and of --jitter (0)"),
      .set = set_seed },
    { "--cpu", "FACTOR", FOR_PROGRAMS, N_("computing takes 0.01 to 100 times as long (1)"),
      .set = set_cpu },
    { "--root", "DIR", FOR_PROGRAMS, N_("the folder that the program may read"), set_text,
      FIELD(root) },
    { "--step-into", "PACKAGE", FOR_PROGRAMS, N_("show a package's statements too; may repeat"),
      .set = add_package },
    { "--node", "PATH", FOR_VERIFY, N_("with verify: the node to run (node)"), set_text,
      FIELD(node) },
    { "--timeout", "SECONDS", FOR_VERIFY, N_("with verify: how long node may take (10)"), set_count,
      FIELD(timeout_seconds) },
    { "--click", "SELECTOR@MS", FOR_PROGRAMS, N_("a user's click on a page; may repeat"),
      .input = INPUT_CLICK },
    { "--type", "SELECTOR=TEXT@MS", FOR_PROGRAMS, N_("the user types there; may repeat"),
      .input = INPUT_TYPE },
    { "--request", "'METHOD /path[ BODY]@MS'", FOR_PROGRAMS,
      N_("a request to the program's server; may repeat"), .input = INPUT_REQUEST },
    { "--env", "NAME=VALUE", FOR_PROGRAMS, N_("a variable of the environment; may repeat"),
      .set = add_variable },
    { "--stdin", "TEXT", FOR_PROGRAMS, N_("standard input, in place of what is piped in"), set_text,
      FIELD(scenario.standard_input) },
    { "--scroll", "Y@MS", FOR_PROGRAMS, N_("the user scrolls the page to Y"),
      .input = INPUT_SCROLL },
    { "--resize", "WxH@MS", FOR_PROGRAMS, N_("the user resizes the window (800x600)"),
      .input = INPUT_RESIZE },
    { "--hide", "MS", FOR_PROGRAMS, N_("the page is hidden"), .input = INPUT_HIDE },
    { "--show", "MS", FOR_PROGRAMS, N_("the page is shown again"), .input = INPUT_SHOW },
    { "--fps", "N", FOR_PROGRAMS & ~FOR_VERIFY, N_("frames a second, 1 to 1000 (60)"),
      .set = set_frame_rate },
    { "--latency", "[URL=]MS", FOR_PROGRAMS,
      N_("how long a simulated reply takes (50); may repeat"), .set = set_latency },
    { "--reply", "URL=BODY", FOR_PROGRAMS, N_("the body of the simulated reply from a URL"),
      .set = add_reply },
    { "--max-steps", "N", FOR_PROGRAMS, N_("stop after N steps (2000000)"), .set = set_step_limit },
    { "--max-seconds", "N", FOR_PROGRAMS, N_("stop a callback that computes for N seconds (8)"),
      set_count, FIELD(scenario.limits.seconds) },
    { "--max-memory", "MB", FOR_PROGRAMS, N_("stop a program that needs more memory (1024)"),
      set_count, FIELD(scenario.limits.memory_mb) },
    { "--max-output", "MB", FOR_PROGRAMS, N_("stop a program that prints more (64)"), set_count,
      FIELD(scenario.limits.output_mb) },
    { "--max-source", "MB", FOR_ALL, N_("refuse a larger source file (4)"), set_count,
      FIELD(scenario.limits.source_mb) },
    { "--max-nesting", "N", FOR_PROGRAMS, N_("refuse brackets or tags nested deeper (1000)"),
      set_count, FIELD(scenario.limits.nesting) },
    { "--max-runs", "N", FOR_ORDERS | FOR_CHECK | FOR_VERIFY | FOR_QUIZ,
      N_("try at most N combinations of races (400)"), set_count, FIELD(most_runs) },
    { "--help", NULL, FOR_ALL, N_("show what a student needs"), FIELD(help) },
    { "--help-all", NULL, FOR_ALL, N_("show this help"), FIELD(help_all) },
    { "--version", NULL, FOR_ALL, N_("show the version"), FIELD(version) },
};

_Static_assert(COUNT_OF(table) <= 64, "each option has a bit of `given`");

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

/* What an option takes, or "" if nothing. The hosts come from their table. */
static const char *value_of(const struct option *option)
{
    static struct buf hosts;
    if (option->set != set_host)
        return option->value ? option->value : "";
    if (!hosts.length)
        hosts_list("|", &hosts);
    return buf_text(&hosts);
}

static bool sets_run_up(const struct option *option)
{
    return option->commands & FOR_CHECK && option->commands & FOR_SCREEN &&
           option->set != set_jitter && option->set != add_late_wait;
}

/* Returns how many arguments it used, or 0 for an error. */
static int parse_one(struct options *options, int count, char *const *arguments, struct buf *error)
{
    const struct option *option = find(arguments[0]);
    const char *attached = strchr(arguments[0], '=');
    if (!option) {
        buf_printf(error, "unknown option '%s'; see loopscope --help-all", arguments[0]);
        return 0;
    }
    const char *value = attached ? attached + 1 : option->value && count > 1 ? arguments[1] : NULL;
    if (!option->value != !value) {
        buf_printf(error, "%s takes %s", option->name,
                   option->value ? value_of(option) : "no value");
        return 0;
    }
    void *field = (char *)options + option->field;
    if (!value) {
        *(bool *)field = true;
    } else if (!(option->read  ? option->read(field, value)
                 : option->set ? option->set(options, value)
                               : add_input(options, option->input, value))) {
        buf_printf(error, "%s takes %s, not '%.80s'", option->name, value_of(option), value);
        if (options->cause)
            buf_printf(error, ": %s", options->cause);
        return 0;
    }
    options->given |= UINT64_C(1) << (option - table);
    const int used = value && !attached ? 2 : 1;
    for (int i = 0; i < used && sets_run_up(option); i++)
        vec_push(&options->of_run, arguments[i]);
    return used;
}

struct options options_default(void)
{
    return (struct options){
        .scenario = scenario_default(),
        .most_runs = 400,
        .timeout_seconds = 10,
        .node = "node",
        .size = { STANDARD_COLS, SMALLEST_ROWS },
        .speed = 1,
        .language = LANGUAGE_UNKNOWN,
    };
}

bool options_parse(struct options *options, int count, char *const *arguments, struct buf *error)
{
    bool are_own = false; /* after --, they are the program's */
    for (int i = 0, used; i < count; i += used) {
        used = 1;
        if (!are_own && str_equal(arguments[i], "--"))
            are_own = true;
        else if (are_own)
            vec_push(&options->scenario.arguments, arguments[i]);
        else if (arguments[i][0] != '-' || !arguments[i][1])
            vec_push(&options->words, arguments[i]);
        else if (!(used = parse_one(options, count - i, arguments + i, error)))
            return false;
    }
    return true;
}

/* They hold for every command, so one that has no use for them gives no warning. */
bool options_read_environment(struct options *options, struct buf *error)
{
    static const char allowed[] = "--ascii --no-motion --no-mouse --theme";
    const char *given = getenv("LOOPSCOPE_OPTIONS");
    SCOPED char *text = mem_strdup(given ? given : "");
    SCOPED VEC(char *) words = { 0 };
    char *rest;
    for (char *word = strtok_r(text, " \t\n", &rest); word; word = strtok_r(NULL, " \t\n", &rest))
        vec_push(&words, word);
    for (size_t i = 0; i < words.count && !error->length;) {
        if (str_listed(allowed, words.items[i], strcspn(words.items[i], "=")))
            i += (size_t)parse_one(options, (int)(words.count - i), words.items + i, error);
        else
            buf_printf(error, "LOOPSCOPE_OPTIONS may hold %s, but not %s", allowed, words.items[i]);
    }
    options->given = 0;
    return !error->length;
}

void options_free(struct options *options)
{
    scenario_free(&options->scenario);
    buf_free(&options->stepped_into);
    vec_free(&options->hosts);
    vec_free(&options->words);
    vec_free(&options->of_run);
}

bool options_name_several_hosts(const struct options *options)
{
    vec_each (const enum host_kind, host, &options->hosts) {
        if (*host != options->scenario.host)
            return true;
    }
    return false;
}

void options_warn_of_ignored(const struct options *options, enum command_bit command,
                             const char *name)
{
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (options->given >> i & 1 && !(table[i].commands & command))
            complain("%s ignores %s; see loopscope --help-all", name, table[i].name);
    }
    if (options_name_several_hosts(options) &&
        !(command & (FOR_COMPARE | FOR_RECORD | FOR_LESSONS)))
        complain("%s ignores all but the last --host; compare takes several", name);
}

void options_print_help(const char *names)
{
    const int column = 30;
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (names && !str_listed(names, table[i].name, strlen(table[i].name)))
            continue;
        const int used = printf("  %s %s", table[i].name, value_of(&table[i]));
        const bool fits = used < column;
        printf("%s%*s%s\n", fits ? "" : "\n", fits ? column - used : column, "", _(table[i].help));
    }
}
