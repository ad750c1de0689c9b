#include "cli/subject.h"

#include "source/course.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* Splits text in place at spaces, except inside quotes. The caller frees the array. */
static char **split_words(char *text, int *count)
{
    VEC(char *) words = { 0 };
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        char *end = text;
        vec_push(&words, text);
        for (char quote = 0; *text && (quote || *text != ' '); text++) {
            if (quote ? *text == quote : *text == '\'' || *text == '"')
                quote = (char)(quote ? 0 : *text);
            else
                *end++ = *text;
        }
        text += *text == ' ';
        *end = '\0';
    }
    *count = (int)words.count;
    return words.items;
}

/* A lesson says what happens to the program, but not which limits apply or what else is run. */
static bool read_inputs(struct subject *subject, struct options *parsed, struct buf *problem)
{
    static const char allowed[] =
        "--click --scroll --resize --hide --show --fps --latency --reply --race --seed";
    subject->lesson_options = mem_strdup(buf_text(&subject->program.lesson.fields[LESSON_INPUTS]));
    int count;
    char **words = split_words(subject->lesson_options, &count);
    for (int i = 0; i < count && !problem->length; i++) {
        if (words[i][0] == '-' && !str_listed(allowed, words[i], strcspn(words[i], "=")))
            buf_printf(problem, "a lesson's inputs may be %s, but not %s", allowed, words[i]);
    }
    if (!problem->length && options_parse(parsed, count, words, problem) && parsed->words.count)
        buf_printf(problem, "'%s' is no option", parsed->words.items[0]);
    free(words);
    return !problem->length;
}

/* For each kind of setting, what the command line says wins over the lesson's header. */
static void adopt(struct scenario *scenario, const struct options *given,
                  const struct scenario *lesson)
{
    if (!given->latency_given)
        scenario->latency_ms = lesson->latency_ms;
    vec_each (const struct latency, latency, &lesson->latencies) {
        if (!scenario_own_latency(&given->scenario, latency->url))
            scenario_set_latency(scenario, latency->url, strlen(latency->url), latency->ms);
    }
    if (!given->scenario.seed_chosen) {
        scenario->seed = lesson->seed;
        scenario->seed_chosen = lesson->seed_chosen;
    }
    if (!given->frame_rate_given)
        scenario->frames_per_second = lesson->frames_per_second;
    for (size_t i = 0; !given->scenario.inputs.count && i < lesson->inputs.count; i++)
        vec_push(&scenario->inputs, lesson->inputs.items[i]);
    for (size_t i = 0; !given->scenario.replies.count && i < lesson->replies.count; i++)
        vec_push(&scenario->replies, lesson->replies.items[i]);
    for (size_t i = 0; !given->scenario.races.count && i < lesson->races.count; i++)
        vec_push(&scenario->races, lesson->races.items[i]);
}

static bool follow_header(struct subject *subject, const struct options *given, struct buf *error)
{
    const struct lesson *lesson = &subject->program.lesson;
    const char *host = buf_text(&lesson->fields[LESSON_HOST]);
    struct options parsed = options_default();
    struct buf problem = { 0 };
    uint32_t line = lesson->lines[LESSON_HOST];
    if (line && lesson->lines[LESSON_TITLE] && host_named(host) == HOST_COUNT)
        buf_printf(&problem, "a lesson's host is browser, node or node10, not '%s'", host);
    else if (lesson->lines[LESSON_TITLE] && !read_inputs(subject, &parsed, &problem))
        line = lesson->lines[LESSON_INPUTS];
    if (given->scenario.host == HOST_COUNT)
        subject->scenario.host = host_named(host);
    adopt(&subject->scenario, given, &parsed.scenario);
    options_free(&parsed);
    if (problem.length)
        buf_printf(error, "%s:%u: %s", program_main(&subject->program)->name, line, problem.bytes);
    buf_free(&problem);
    return !error->length;
}

static bool choose_host(struct subject *subject, struct buf *error)
{
    struct scenario *scenario = &subject->scenario;
    subject->host_guessed = scenario->host == HOST_COUNT;
    if (subject->host_guessed) {
        subject->guess = infer_host(&subject->program);
        if (scenario->inputs.count && subject->guess.host != HOST_BROWSER)
            subject->guess = (struct host_guess){ HOST_BROWSER, "input" };
        scenario->host = subject->guess.host;
    }
    if (scenario->host != HOST_BROWSER && subject->program.format == FORMAT_PAGE)
        buf_printf(error, "%s is a page, which only --host browser can run",
                   program_main(&subject->program)->name);
    else if (scenario->host != HOST_BROWSER && scenario->inputs.count)
        buf_puts(error, "--click, --scroll, --resize, --hide and --show need --host browser");
    return !error->length;
}

int subject_load(struct subject *subject, const char *name, const struct options *options,
                 struct buf *error)
{
    *subject = (struct subject){ .scenario = scenario_copy(&options->scenario) };
    const bool is_file = access(name, F_OK) == 0 && !is_folder(name);
    const bool is_lesson = !is_file && course_open_lesson(&subject->program, name);
    if (!is_lesson &&
        !program_load(&subject->program, name, options->scenario.limits.source_mb << 20, error)) {
        const int cause = errno;
        if (cause == ENOENT && !strpbrk(name, "./"))
            buf_puts(error, "; nor is it a lesson (see loopscope lessons)");
        return cause == EFBIG ? STATUS_STOPPED : STATUS_BAD_INPUT;
    }
    return follow_header(subject, options, error) && choose_host(subject, error) ? STATUS_OK
                                                                                 : STATUS_BAD_INPUT;
}

void subject_free(struct subject *subject)
{
    program_free(&subject->program);
    scenario_free(&subject->scenario);
    free(subject->lesson_options);
}

const char *subject_clue(const struct subject *subject)
{
    return subject->host_guessed ? subject->guess.clue : NULL;
}
