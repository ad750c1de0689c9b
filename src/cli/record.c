/* loopscope record: a page, a picture, a cast or a handout, by the ending of the file's name. */
#include "cli/commands.h"
#include "explain/narrate.h"
#include "explain/words.h"
#include "export/capture.h"
#include "export/prose.h"

#include <errno.h>

/* An example that never ends must not swell a whole course. */
enum {
    LONGEST_IN_A_COURSE = 1000
};

static const struct format {
    const char *ending;
    const char *option; /* that chooses it, or NULL */
    exporter *record;
    const struct document_format *document; /* NULL if it cannot hold a course */
} formats[] = {
    { ".html", NULL, record_page, &page_document },
    { ".htm", NULL, record_page, &page_document },
    { ".svg", NULL, record_picture, NULL },
    { ".svg", "--animate", record_animation, NULL },
    { ".cast", NULL, record_cast, NULL },
    { ".md", NULL, record_handout, &md_document },
    { ".md", "--worksheet", record_worksheet, &md_document },
};

/* NULL after complaining. */
static const struct format *format_for(const struct options *options)
{
    const char *option = options->animate ? "--animate" : options->worksheet ? "--worksheet" : "";
    if (options->animate && options->worksheet) {
        complain("--animate makes a .svg and --worksheet a .md; choose one");
        return NULL;
    }
    if (options_name_several_hosts(options)) {
        complain("record takes one --host; record each in turn, or see them together with compare");
        return NULL;
    }
    const char *endings = ".html, .svg, .cast or .md";
    for (const struct format *format = formats; format < formats + COUNT_OF(formats); format++) {
        if (!str_equal(format->option ? format->option : "", option))
            continue;
        if (options->output && str_ends(options->output, format->ending))
            return format;
        endings = *option ? format->ending : endings;
    }
    complain("record%s%s needs -o FILE, with a name that ends in %s", *option ? " " : "", option,
             endings);
    return NULL;
}

static struct recording recording_for(const struct options *options)
{
    return (struct recording){ .cols = (int)options->size[0],
                               .rows = (int)options->size[1],
                               .speed = options->speed,
                               .preset = options->preset,
                               .statements = options->statements };
}

static void recording_free(struct recording *recording)
{
    buf_free(&recording->out);
    buf_free(&recording->appendix);
}

static int save(struct recording *recording, const char *path)
{
    buf_puts(&recording->out, buf_text(&recording->appendix));
    if (file_write(path, recording->out.bytes, recording->out.length))
        return STATUS_OK;
    complain("cannot write %s: %s", path, strerror(errno));
    return STATUS_FAILED;
}

/* It reads all the steps that are measured first, so that the layout is the same every time. */
static void begin_player(struct player *player, struct playback playback,
                         const struct subject *subject, const struct options *options)
{
    playback_reach(&playback, MEASURED_STEPS);
    player_init(player, playback, subject_host_clue(subject));
    player->no_motion = options->no_motion;
}

static int go_to_start(struct player *player, bool whole_run, const struct options *options)
{
    struct playback *playback = &player->playback;
    size_t step = options->at_step;
    if (!playback_reach(playback, step)) {
        complain("there is no step %zu: the last is %zu", step, playback->trace.steps.count - 1);
        return STATUS_BAD_INPUT;
    }
    if (whole_run && playback_reach(playback, step + LONGEST_RECORDING)) {
        complain("the run goes on for more than %d steps; --max-steps N records its first N",
                 LONGEST_RECORDING);
        return STATUS_STOPPED;
    }
    if (!whole_run && !options->at_given && options->preset != PRESET_QUEUES) {
        playback_reach(playback, LONGEST_RECORDING);
        step = capture_best_step(playback, options->preset);
    }
    /* The picture tells what comes next, which must not depend on how far the recorder has got. */
    while (playback->trace.callbacks.count <= playback->trace.steps.items[step].callback &&
           playback_read(playback, -1))
        continue;
    player_go(player, step);
    return STATUS_OK;
}

static int record(struct player *player, const struct format *format, const struct options *options)
{
    const bool whole_run = format->record != record_picture;
    int status = go_to_start(player, whole_run, options);
    if (status != STATUS_OK)
        return status;
    struct recording recording = recording_for(options);
    if (format->document)
        format->document->begin(prose_title(player->playback.program), &recording);
    if (format->record(player, &recording)) {
        status = save(&recording, options->output);
    } else {
        complain("cannot draw a cast: it needs a temporary file, and terminfo for xterm-256color");
        status = STATUS_FAILED;
    }
    recording_free(&recording);
    const struct playback *playback = &player->playback;
    const bool tells_of_stop =
        status == STATUS_OK && whole_run && rule_stops_run(trace_finish(&playback->trace)->rule);
    return tells_of_stop ? report_ending(playback) : status;
}

/* Complains if so. */
static bool would_overwrite(const struct program *program, const char *output)
{
    const bool is_same =
        is_same_file(output, program->folder ? program_main(program)->path : "/dev/stdin");
    if (is_same)
        complain("%s is the program itself; give -o another name", output);
    return is_same;
}

int command_record(struct subject *subject, const struct options *options)
{
    const struct format *format = format_for(options);
    if (!format || would_overwrite(&subject->program, options->output))
        return STATUS_BAD_INPUT;
    struct playback playback;
    int status = STATUS_OK;
    if (!subject_start(subject, &playback, DETAIL_STEPS, &status))
        return status;
    struct player player;
    begin_player(&player, playback, subject, options);
    status = record(&player, format, options);
    player_free(&player);
    return status;
}

/* False when it cannot start. The note says why, or why the run was stopped. */
static bool record_subject(struct subject *subject, const struct format *format,
                           const struct options *options, struct recording *recording,
                           struct buf *note)
{
    struct playback playback;
    struct limits *limits = &subject->scenario.limits;
    limits->steps =
        MIN(limits->steps, limits->steps_wanted ? LONGEST_RECORDING : LONGEST_IN_A_COURSE);
    playback_start(&playback, &subject->program, &subject->scenario, DETAIL_STEPS);
    const bool started = playback_started(&playback);
    if (rule_is_refusal(playback_finish(&playback)->rule))
        narrate_stop(&playback, note);
    if (!started) {
        playback_free(&playback);
        return false;
    }
    struct player player;
    begin_player(&player, playback, subject, options);
    format->record(&player, recording);
    player_free(&player);
    return true;
}

/* An item that cannot run is reported, in the file and on standard error. The others go on. */
static void record_item(const struct format *format, const struct options *options,
                        struct recording *recording)
{
    const struct course_item *item = &recording->course->items.items[recording->index];
    struct subject subject;
    struct buf note = { 0 };
    recording->note = &note;
    if (subject_from_item(&subject, recording->course, recording->index, options, &note) ||
        !record_subject(&subject, format, options, recording, &note))
        format->document->skip(&item->program, recording);
    if (note.length)
        complain("%s: %.*s", item->name, (int)strcspn(note.bytes, "\n"), note.bytes);
    recording->note = NULL;
    buf_free(&note);
    subject_free(&subject);
}

static bool would_overwrite_course(const struct course *course, const char *output)
{
    vec_each (const struct course_item, item, &course->items) {
        if (course->path && would_overwrite(&item->program, output))
            return true;
    }
    return false;
}

/* The title must not reveal where the course is on the teacher's disk. */
static const char *title_of(const struct course *course)
{
    if (!course->path)
        return _("The JavaScript event loop, step by step");
    if (course->examples.title)
        return course->examples.title;
    return course->examples.count ? program_main(&course->markdown)->name
                                  : strrchr(course->items.items[0].program.folder, '/') + 1;
}

int command_record_course(struct course *course, const struct options *options)
{
    const struct format *format = format_for(options);
    if (!format || would_overwrite_course(course, options->output))
        return STATUS_BAD_INPUT;
    if (course->examples.count == 1)
        return run_with_program(command_record, course->path, options);
    if (!format->document || options->at_given) {
        complain("%s takes one program, such as %s; a whole course goes in a .html or a .md",
                 format->document ? "--at" : format->ending, course->items.items[0].handle);
        return STATUS_BAD_INPUT;
    }
    struct recording recording = recording_for(options);
    recording.course = course;
    format->document->begin(title_of(course), &recording);
    for (; recording.index < course->items.count; recording.index++)
        record_item(format, options, &recording);
    const int status = save(&recording, options->output);
    recording_free(&recording);
    return status;
}
