#include "cli/subject.h"

#include "course/slides.h"
#include "engine/vm/parse.h"
#include "explain/paste_noise.h"
#include "view/layout/pane.h"

#include <errno.h>
#include <unistd.h>

/* A lesson says what happens to the program, but not which limits apply or what else is run. */
static bool read_inputs(struct subject *subject, struct options *parsed, struct buf *problem)
{
    static const char allowed[] =
        "--click --type --request --scroll --resize --hide --show --fps --latency --reply --race "
        "--seed --cpu --env --stdin --";
    subject->lesson_options = mem_strdup(buf_text(&subject->program.lesson.fields[LESSON_INPUTS]));
    int count;
    SCOPED char **words = str_split_words(subject->lesson_options, &count);
    for (int i = 0; i < count && !str_equal(words[i], "--") && !problem->length; i++) {
        if (words[i][0] == '-' && !str_listed(allowed, words[i], strcspn(words[i], "=")))
            buf_printf(problem, "a lesson's inputs may be %s, but not %s", allowed, words[i]);
    }
    if (!problem->length && options_parse(parsed, count, words, problem) && parsed->words.count)
        buf_printf(problem, "'%s' is no option", parsed->words.items[0]);
    /* A lesson may come from anyone, so it cannot ask for a variable of the real environment. */
    vec_each (const char *, variable, &parsed->scenario.environment) {
        if (!problem->length && !strchr(*variable, '='))
            buf_printf(problem, "in a lesson, --env takes NAME=VALUE, not '%s'", *variable);
    }
    return !problem->length;
}

/* For each kind of setting, what the command line says wins over the lesson's header. */
static struct scenario merged_with_lesson(const struct options *given,
                                          const struct scenario *lesson)
{
    const struct scenario *own = &given->scenario;
    struct scenario merged = *own;
    merged.latency_ms = (given->latency_given ? own : lesson)->latency_ms;
    merged.frames_per_second = (given->frame_rate_given ? own : lesson)->frames_per_second;
    merged.cpu_factor = (own->cpu_chosen ? own : lesson)->cpu_factor;
    merged.cpu_chosen |= lesson->cpu_chosen;
    merged.seed = (own->seed_chosen ? own : lesson)->seed;
    merged.seed_chosen |= lesson->seed_chosen;
    merged.inputs = (own->inputs.count ? own : lesson)->inputs;
    merged.replies = (own->replies.count ? own : lesson)->replies;
    merged.races = (own->races.count ? own : lesson)->races;
    merged.arguments = (own->arguments.count ? own : lesson)->arguments;
    merged.environment = (own->environment.count ? own : lesson)->environment;
    merged.standard_input = (own->standard_input ? own : lesson)->standard_input;
    struct scenario copy = scenario_copy(&merged);
    vec_each (const struct latency, latency, &lesson->latencies) {
        if (!scenario_own_latency(own, latency->url))
            scenario_set_latency(&copy, latency->url, strlen(latency->url), latency->ms);
    }
    return copy;
}

/* Says what is wrong with a header, if anything, and returns its line. */
static uint32_t check_header(struct subject *subject, struct options *parsed, struct buf *problem)
{
    const struct lesson *lesson = &subject->program.lesson;
    const char *host = lesson_field(lesson, LESSON_HOST);
    const char *step_by = lesson_field(lesson, LESSON_STEP_BY);
    const bool is_lesson = lesson->lines[LESSON_TITLE] != 0;
    if (is_lesson && lesson->lines[LESSON_HOST] && host_named(host) == HOST_COUNT) {
        buf_puts(problem, "a lesson's host is one of ");
        hosts_list(", ", problem);
        buf_printf(problem, "; not '%s'", host);
        return lesson->lines[LESSON_HOST];
    }
    if (lesson->lines[LESSON_STEP_BY] &&
        !str_listed("callback statement", step_by, strlen(step_by))) {
        buf_printf(problem, "step-by is callback or statement; not '%s'", step_by);
        return lesson->lines[LESSON_STEP_BY];
    }
    panes_named(lesson_field(lesson, LESSON_PANES), problem);
    if (problem->length)
        return lesson->lines[LESSON_PANES];
    return is_lesson && !read_inputs(subject, parsed, problem) ? lesson->lines[LESSON_INPUTS] : 0;
}

static bool follow_header(struct subject *subject, const struct options *given, struct buf *error)
{
    FREED_BY(options_free) struct options parsed = options_default();
    SCOPED struct buf problem = { 0 };
    const uint32_t line = check_header(subject, &parsed, &problem);
    scenario_free(&subject->scenario);
    subject->scenario = merged_with_lesson(given, &parsed.scenario);
    if (given->scenario.host == HOST_COUNT)
        subject->scenario.host = host_named(lesson_field(&subject->program.lesson, LESSON_HOST));
    if (problem.length)
        buf_printf(error, "%s:%u: %s", program_main(&subject->program)->name, line, problem.bytes);
    return !error->length;
}

static bool choose_host(struct subject *subject, struct buf *error)
{
    struct scenario *scenario = &subject->scenario;
    bool needs_page = false;
    bool needs_node =
        scenario->arguments.count || scenario->environment.count || scenario->standard_input;
    vec_each (const struct input, input, &scenario->inputs)
        *(input->kind == INPUT_REQUEST ? &needs_node : &needs_page) = true;
    subject->host_guessed = scenario->host == HOST_COUNT;
    if (subject->host_guessed) {
        subject->guess = infer_host(&subject->program);
        if (subject->guess.host == HOST_BROWSER ? needs_node : needs_page)
            subject->guess = (struct host_guess){ needs_page ? HOST_BROWSER : HOST_NODE, "input" };
        scenario->host = subject->guess.host;
    }
    const bool in_browser = scenario->host == HOST_BROWSER;
    if (needs_node && (in_browser || subject->program.format == FORMAT_PAGE))
        buf_puts(error, "--request, --env, --stdin and arguments are for Node, and not for a page");
    else if (!in_browser && subject->program.format == FORMAT_PAGE)
        buf_printf(error, "%s is a page, which only --host browser can run",
                   program_main(&subject->program)->name);
    else if (!in_browser && needs_page)
        buf_puts(error,
                 "--click, --type, --scroll, --resize, --hide and --show need --host browser");
    return !error->length;
}

static struct subject subject_for(const char *handle, const struct options *options)
{
    return (struct subject){ .scenario = scenario_copy(&options->scenario),
                             .handle = mem_strdup(handle) };
}

static bool read_own_tour(const struct program *program, struct tour *tour, struct buf *error)
{
    const uint32_t line = program->lesson.lines[LESSON_TOUR];
    return !line || tour_parse(tour, lesson_field(&program->lesson, LESSON_TOUR),
                               program_main(program)->name, line, error);
}

bool subject_check_tours(const struct course *course, struct buf *error)
{
    for (size_t i = 0; i < course->items.count && !error->length; i++) {
        FREED_BY(tour_free) struct tour tour = { 0 };
        read_own_tour(&course->items.items[i].program, &tour, error);
    }
    return !error->length;
}

static int apply_settings(struct subject *subject, const struct options *options, struct buf *error)
{
    struct program *program = &subject->program;
    paste_noise_say_doubt(program, error);
    if (options->root && !error->length)
        program_set_root(program, options->root, error);
    program->size_limit = options->scenario.limits.source_mb << 20;
    program->stepped_into = mem_strdup(buf_text(&options->stepped_into));
    const bool ready = !error->length && follow_header(subject, options, error) &&
                       choose_host(subject, error) && read_own_tour(program, &subject->tour, error);
    return ready ? STATUS_OK : STATUS_BAD_INPUT;
}

static int status_of_failure(void)
{
    return errno == EFBIG ? STATUS_STOPPED : STATUS_BAD_INPUT;
}

int subject_load_tour(struct subject *subject, const char *path, struct buf *error)
{
    FREED_BY(program_free) struct program text;
    tour_free(&subject->tour);
    subject->tour_path = path;
    errno = 0;
    const bool loaded = program_load(&text, path, subject->program.size_limit, error) &&
                        tour_parse(&subject->tour, program_main(&text)->text, path, 1, error);
    return loaded ? STATUS_OK : status_of_failure();
}

int subject_load_course(struct course *course, const char *path, const struct options *options,
                        struct buf *error)
{
    const size_t limit = options->scenario.limits.source_mb << 20;
    return course_load(course, path, limit, parse_error_at, error) ? STATUS_OK
                                                                   : status_of_failure();
}

static int load_file(struct subject *subject, const struct options *options, struct buf *error)
{
    const size_t limit = options->scenario.limits.source_mb << 20;
    if (!program_load(&subject->program, subject->handle, limit, error)) {
        const int status = status_of_failure();
        if (errno == ENOENT && !strpbrk(subject->handle, "./"))
            buf_puts(error, "; nor is it a lesson (see loopscope lessons)");
        return status;
    }
    program_tidy(&subject->program, parse_error_at);
    return apply_settings(subject, options, error);
}

int subject_from_item(struct subject *subject, const struct course *course, size_t index,
                      const struct options *options, struct buf *error)
{
    const bool is_tour = index == course->items.count;
    *subject = subject_for(is_tour ? TOUR_LESSON : course->items.items[index].handle, options);
    subject->in_course = true;
    subject->course = course->path ? mem_strdup(course->path) : NULL;
    const bool is_file = course->path && !course->examples.count;
    if (course->examples.count)
        course_open_example(course, index, &subject->program);
    else if (!is_file)
        course_open_lesson(&subject->program, subject->handle);
    const int status = (is_file ? load_file : apply_settings)(subject, options, error);
    subject->program.lesson.number = is_tour ? 0 : index + 1;
    return status;
}

int subject_for_lecture(struct subject *subject, const struct course *course, size_t index,
                        const struct options *options, struct buf *error)
{
    const int status = subject_from_item(subject, course, index, options, error);
    if (status == STATUS_OK || !course->examples.count)
        return status;
    const struct example *example = &course->examples.items[index];
    struct program *program = &subject->program;
    program_free(program);
    tour_free(&subject->tour);
    program_from_part(program, &course->markdown, "", 1);
    struct buf *slides = &program->lesson.fields[LESSON_BEFORE];
    buf_printf(slides, "%s\n---\n> ✗ ", example->before);
    slides_add_escaped(slides, error->bytes);
    buf_printf(slides, "\n\n%s", buf_text(&example->after));
    buf_truncate(error, 0);
    program->lesson.is_only_slides = true;
    subject->scenario.host = HOST_BROWSER;
    return STATUS_OK;
}

/* `name` is the path, with the example's number after a # unless there is only one. */
static int load_example(struct subject *subject, const char *path, const char *name,
                        const struct options *options, struct buf *error)
{
    FREED_BY(course_free) struct course course;
    const int status = subject_load_course(&course, path, options, error);
    if (status != STATUS_OK)
        return status;
    const size_t count = course.items.count;
    const size_t index = str_equal(name, path) && count == 1 ? 0 : course_find(&course, name);
    if (!course_has_code(&course))
        buf_printf(error, "%s has no fence of JavaScript, TypeScript or HTML", path);
    else if (index < count)
        return subject_from_item(subject, &course, index, options, error);
    else
        buf_printf(error, "name one example, from %s#1 to #%zu; loopscope lessons lists them", path,
                   count);
    return STATUS_BAD_INPUT;
}

int subject_load(struct subject *subject, const char *name, const struct options *options,
                 struct buf *error)
{
    const bool is_file = access(name, F_OK) == 0 && !is_folder(name);
    const char *hash = is_file ? NULL : strrchr(name, '#');
    SCOPED char *path = mem_copy(name, hash ? (size_t)(hash - name) : strlen(name));
    *subject = (struct subject){ 0 };
    if (is_markdown(path))
        return load_example(subject, path, name, options, error);
    *subject = subject_for(name, options);
    subject->in_course = !is_file && course_open_lesson(&subject->program, name);
    return (subject->in_course ? apply_settings : load_file)(subject, options, error);
}

int subject_from_paste(struct subject *subject, const struct buf *paste,
                       const struct options *options, struct buf *error)
{
    const char *text = buf_text(paste);
    *subject = subject_for("paste", options);
    if (paste->length > options->scenario.limits.source_mb << 20)
        say(error, N_("The paste is larger than the limit of {n} MB."),
            .n = (int64_t)options->scenario.limits.source_mb);
    else if (!text[strspn(text, " \t\r\n")])
        buf_puts(error, _("The paste is empty."));
    if (error->length ||
        !program_from_text(&subject->program, subject->handle, text, paste->length, error))
        return STATUS_BAD_INPUT;
    program_tidy(&subject->program, parse_error_at);
    return apply_settings(subject, options, error);
}

void subject_free(struct subject *subject)
{
    program_free(&subject->program);
    scenario_free(&subject->scenario);
    tour_free(&subject->tour);
    free(subject->lesson_options);
    free(subject->handle);
    free(subject->course);
}

const char *subject_host_clue(const struct subject *subject)
{
    return subject->host_guessed ? subject->guess.clue : NULL;
}
