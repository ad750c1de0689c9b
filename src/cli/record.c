/* loopscope record: a page, a picture, a cast or a handout, by the ending of the file's name. */
#include "cli/commands.h"
#include "explain/narrate.h"
#include "export/capture.h"
#include "export/prose.h"

#include <errno.h>

/* An example that never ends must not swell a whole course. */
enum {
    LONGEST_IN_A_COURSE = 1000
};

/* NULL after complaining. */
static const struct exporter *exporter_for(const struct options *options)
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
    const char *name = options->output ? options->output : "";
    if (str_ends(name, ".svg") && !options->worksheet)
        return options->animate ? &animation_exporter : &picture_exporter;
    if (str_ends(name, ".md") && !options->animate)
        return options->worksheet ? &worksheet_exporter : &handout_exporter;
    if (!*option && (str_ends(name, ".html") || str_ends(name, ".htm")))
        return &page_exporter;
    if (!*option && str_ends(name, ".cast"))
        return &cast_exporter;
    const char *endings = options->animate     ? ".svg"
                          : options->worksheet ? ".md"
                                               : ".html, .svg, .cast or .md";
    complain("record%s%s needs -o FILE, with a name that ends in %s", *option ? " " : "", option,
             endings);
    return NULL;
}

/* `player` is NULL for a program that cannot run, or for slides that have none. */
static void export_program(const struct exporter *exporter, const struct program *program,
                           struct player *player, struct recording *recording)
{
    const bool has_slides = recording->has_slides && exporter->slides;
    if (has_slides)
        exporter->slides(program, LESSON_BEFORE, recording);
    if (player)
        exporter->run(player, recording);
    else if (!has_slides || !program->lesson.is_only_slides)
        exporter->skip(program, recording);
    if (has_slides)
        exporter->slides(program, LESSON_AFTER, recording);
}

/* It reads all the steps that are measured first, so that the layout is the same every time. */
static void begin_player(struct player *player, struct playback playback,
                         const struct subject *subject, const struct options *options)
{
    playback_reach(&playback, MEASURED_STEPS);
    start_player(player, playback, subject);
    player->no_motion = options->no_motion;
    player->preread = LONGEST_RECORDING;
    player->start.preset = options->preset;
    /* Whether the recorder has reached the end of a long run by now is a matter of chance. */
    player->view.hides_length =
        player->tour && playback_reach(&player->playback, LONGEST_RECORDING);
}

/* False when it cannot start. The note says why, or why the run was stopped. */
static bool start_in_course(const struct exporter *exporter, struct subject *subject,
                            struct playback *playback, struct buf *note)
{
    const bool follows_tour = exporter->slides && subject->tour.cues.count;
    struct limits *limits = &subject->scenario.limits;
    limits->steps =
        MIN(limits->steps, limits->steps_wanted ? LONGEST_RECORDING : LONGEST_IN_A_COURSE);
    playback_start(playback, &subject->program, &subject->scenario, DETAIL_STEPS);
    const bool started = playback_started(playback);
    if (rule_is_refusal(playback_finish(playback)->rule) && (!started || !follows_tour))
        narrate_stop(playback, note);
    if (!started)
        playback_free(playback);
    return started;
}

/* An item that cannot run is reported, in the file and on standard error. The others go on. */
static void record_item(const struct exporter *exporter, const struct options *options,
                        struct recording *recording)
{
    const struct course_item *item = &recording->course->items.items[recording->index];
    FREED_BY(subject_free) struct subject subject;
    struct playback playback;
    SCOPED struct buf note = { 0 };
    recording->note = &note;
    if (subject_from_item(&subject, recording->course, recording->index, options, &note) ||
        subject.program.lesson.is_only_slides ||
        !start_in_course(exporter, &subject, &playback, &note)) {
        export_program(exporter, &item->program, NULL, recording);
    } else {
        FREED_BY(player_free) struct player player;
        begin_player(&player, playback, &subject, options);
        export_program(exporter, &subject.program, &player, recording);
    }
    if (note.length)
        complain("%s: %.*s", item->name, (int)strcspn(note.bytes, "\n"), note.bytes);
    recording->note = NULL;
}

/* Records a player's run, or with NULL, the recording's course. */
static int write_file(const struct exporter *exporter, struct recording recording,
                      struct player *player, const struct options *options)
{
    recording.cols = (int)options->size[0];
    recording.rows = (int)options->size[1];
    recording.speed = options->speed;
    recording.preset = options->preset;
    recording.statements = options->statements;
    const bool begun = !exporter->begin || exporter->begin(&recording);
    if (!begun)
        complain("cannot draw a cast: it needs a temporary file, and terminfo for xterm-256color");
    else if (player)
        export_program(exporter, player->playback.program, player, &recording);
    for (; begun && !player && recording.index < recording.course->items.count; recording.index++)
        record_item(exporter, options, &recording);
    if (exporter->end)
        exporter->end(&recording);
    buf_puts(&recording.out, buf_text(&recording.appendix));
    const bool saved =
        begun && file_write(options->output, recording.out.bytes, recording.out.length);
    if (begun && !saved)
        complain("cannot write %s: %s", options->output, strerror(errno));
    buf_free(&recording.out);
    buf_free(&recording.appendix);
    return saved ? STATUS_OK : STATUS_FAILED;
}

static int go_to_start(struct player *player, bool whole_run, const struct options *options)
{
    struct playback *playback = &player->playback;
    size_t step = options->at_step;
    if (!playback_reach(playback, step)) {
        complain("there is no step %zu: the last is %zu", step, run_step_count(playback) - 1);
        return STATUS_BAD_INPUT;
    }
    if (whole_run && !player->tour && playback_reach(playback, step + LONGEST_RECORDING)) {
        complain("the run goes on for more than %d steps; --max-steps N records its first N",
                 LONGEST_RECORDING);
        return STATUS_STOPPED;
    }
    if (!whole_run && !options->at_given && options->preset != PRESET_QUEUES) {
        playback_reach(playback, LONGEST_RECORDING);
        step = capture_best_step(playback, options->preset);
    }
    /* The picture tells what comes next, which must not depend on how far the recorder has got. */
    while (run_callback_count(playback) <= run_callbacks(playback, step) &&
           playback_read(playback, -1))
        continue;
    player_go(player, player->start.step = step);
    return STATUS_OK;
}

/* A tour that ends before the run is stopped has not met the stop. */
static int record(struct player *player, const struct exporter *exporter,
                  const struct options *options)
{
    const struct playback *playback = &player->playback;
    const struct program *program = playback->program;
    const bool whole_run = exporter != &picture_exporter;
    int status = go_to_start(player, whole_run, options);
    if (status != STATUS_OK)
        return status;
    SCOPED struct buf title = { 0 };
    if (*lesson_field(&program->lesson, LESSON_TITLE))
        buf_puts(&title, prose_title(program));
    else
        say(&title, N_("What runs when in {what}"), .what = prose_title(program));
    const struct recording recording = { .title = title.bytes,
                                         .has_slides = program->example && !options->at_given };
    status = write_file(exporter, recording, player, options);
    const bool has_ended = whole_run && (!player->tour || player_callback(player) == SIZE_MAX);
    const bool tells_of_stop =
        status == STATUS_OK && has_ended && rule_stops_run(trace_finish(&playback->trace)->rule);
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
    const struct exporter *exporter = exporter_for(options);
    if (!exporter || would_overwrite(&subject->program, options->output))
        return STATUS_BAD_INPUT;
    if (options->tour && !exporter->slides) {
        complain("--tour makes a .cast, a .html, or a .svg with --animate");
        return STATUS_BAD_INPUT;
    }
    if (!exporter->slides)
        tour_free(&subject->tour);
    struct playback playback;
    const int status = subject_start(subject, &playback, DETAIL_STEPS);
    if (status != STATUS_OK) {
        playback_free(&playback);
        return status;
    }
    FREED_BY(player_free) struct player player;
    begin_player(&player, playback, subject, options);
    return record(&player, exporter, options);
}

int command_record_course(struct course *course, const struct options *options)
{
    const struct exporter *exporter = exporter_for(options);
    if (!exporter)
        return STATUS_BAD_INPUT;
    vec_each (const struct course_item, item, &course->items) {
        if (course->path && would_overwrite(&item->program, options->output))
            return STATUS_BAD_INPUT;
    }
    const bool takes_one = !exporter->skip || options->at_given;
    if (course->examples.count == 1 && (takes_one || course_has_code(course)))
        return run_with_program(command_record, course->path, options);
    if (takes_one) {
        complain("%s takes one program, such as %s; a whole course goes in a .html, .cast or .md",
                 exporter->skip ? "--at" : ".svg", course->items.items[0].handle);
        return STATUS_BAD_INPUT;
    }
    const struct recording recording = { .title = title_of_course(course),
                                         .course = course,
                                         .has_slides = true };
    return write_file(exporter, recording, NULL, options);
}
