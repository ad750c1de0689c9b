/* loopscope record: a cast, a handout or a picture, by the ending of the file's name. */
#include "cli/commands.h"
#include "export/recording.h"

#include <errno.h>
#include <string.h>

/* Nobody would watch or read more than this. */
enum {
    LONGEST_RECORDING = 20000
};

static const struct format {
    const char *ending;
    bool (*record)(struct player *player, const struct recording *recording, struct buf *out);
    bool whole_run;
} formats[] = {
    { ".cast", record_cast, true },
    { ".md", record_handout, true },
    { ".svg", record_picture, false },
};

static const struct format *format_for(const char *path)
{
    for (size_t i = 0; path && i < COUNT_OF(formats); i++) {
        if (str_ends(path, formats[i].ending))
            return &formats[i];
    }
    return NULL;
}

static int record(struct player *player, const struct format *format, const struct options *options)
{
    struct playback *playback = &player->playback;
    if (!playback_reach(playback, options->at_step)) {
        complain("there is no step %llu: the last is %zu", (unsigned long long)options->at_step,
                 playback->trace.steps.count - 1);
        return STATUS_BAD_INPUT;
    }
    if (format->whole_run && playback_reach(playback, options->at_step + LONGEST_RECORDING)) {
        complain("the run goes on for more than %d steps; --max-steps N records its first N",
                 LONGEST_RECORDING);
        return STATUS_STOPPED;
    }
    /* The picture tells what comes next, which must not depend on how far the recorder has got. */
    while (playback->trace.callbacks.count <=
               playback->trace.steps.items[options->at_step].callback &&
           playback_read(playback, -1))
        continue;
    player_go(player, options->at_step);

    const struct recording recording = { (int)options->size[0], (int)options->size[1],
                                         options->speed, options->statements };
    struct buf bytes = { 0 };
    int status = STATUS_FAILED;
    if (!format->record(player, &recording, &bytes))
        complain("cannot draw a cast: it needs a temporary file, and terminfo for xterm-256color");
    else if (!file_write(options->output, bytes.bytes, bytes.length))
        complain("cannot write %s: %s", options->output, strerror(errno));
    else
        status = format->whole_run && rule_stops_run(trace_finish(&playback->trace)->rule)
                     ? report_ending(playback)
                     : STATUS_OK;
    buf_free(&bytes);
    return status;
}

static bool is_input(const struct subject *subject, const char *output)
{
    const struct program *program = &subject->program;
    return is_same_file(output, program->folder ? program_main(program)->path : "/dev/stdin");
}

int command_record(struct subject *subject, const struct options *options)
{
    const struct format *format = format_for(options->output);
    if (!format) {
        complain("record needs -o FILE, with a name that ends in .cast, .md or .svg");
        return STATUS_BAD_INPUT;
    }
    if (is_input(subject, options->output)) {
        complain("%s is the program itself; give -o another name", options->output);
        return STATUS_BAD_INPUT;
    }
    struct playback playback;
    int status = STATUS_OK;
    if (!subject_start(subject, &playback, DETAIL_STEPS, &status))
        return status;
    struct player player;
    playback_reach(&playback, SURVEYED_STEPS);
    player_init(&player, playback, subject_clue(subject));
    player.still = options->no_motion;
    status = record(&player, format, options);
    player_free(&player);
    return status;
}

int command_record_course(struct course *course, const struct options *options)
{
    return run_with_program(command_record, course->path, options);
}
