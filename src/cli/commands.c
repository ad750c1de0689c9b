/* How every command starts a run, reports its end, and takes and gives back the screen. */
#include "cli/commands.h"

#include "explain/narrate.h"
#include "explain/paste_noise.h"
#include "explain/races.h"
#include "explain/rules.h"
#include "ui/terminal.h"

bool open_screen(const struct options *options)
{
    const struct terminal_settings settings = { .utf8 = options->utf8,
                                                .ascii_glyphs = options->ascii,
                                                .mouse = !options->no_mouse };
    const bool opened = terminal_open(settings);
    if (!opened)
        complain("there is no terminfo entry for '%s', nor for xterm; install ncurses-base",
                 getenv("TERM"));
    return opened;
}

void start_player(struct player *player, struct playback playback, const struct subject *subject)
{
    player_init(player, playback, subject_host_clue(subject));
    player->start.scenario = &subject->scenario;
    player_set_tour(player, &subject->tour);
}

void close_screen(struct buf *exit_text)
{
    SCOPED struct buf safe = { 0 };
    terminal_close();
    text_add_safe_lines(&safe, exit_text);
    write_out(&safe);
    buf_free(exit_text);
}

int run_on_screen(struct subject *subject, const struct options *options, screen_activity *activity)
{
    struct playback playback;
    struct buf exit_text = { 0 };
    const int status = subject_start(subject, &playback, DETAIL_STEPS);
    if (status != STATUS_OK || !open_screen(options)) {
        playback_free(&playback);
        return status != STATUS_OK ? status : STATUS_BAD_INPUT;
    }
    activity(&(struct visit){ .subject = subject, .options = options, .exit_text = &exit_text },
             playback);
    close_screen(&exit_text);
    return STATUS_OK;
}

struct playback subject_begin(struct subject *subject)
{
    struct playback playback;
    playback_start(&playback, &subject->program, &subject->scenario, DETAIL_STEPS);
    playback_started(&playback);
    return playback;
}

bool visit_paste(screen_activity *activity, const struct options *options, struct buf *exit_text,
                 struct buf *message)
{
    FREED_BY(subject_free) struct subject subject;
    struct visit visit = {
        .subject = &subject, .options = options, .exit_text = exit_text, .is_paste = true
    };
    if (subject_from_paste(&subject, keyboard_paste(), options, message) == STATUS_OK)
        activity(&visit, subject_begin(&subject));
    return visit.quit;
}

static void warn_of_unused_latencies(const struct playback *playback)
{
    vec_each (const struct latency, latency, &playback->scenario.latencies) {
        bool used = false;
        for (struct run_event at = { 0 }; run_next(playback, EVENT_NOTE, &at);) {
            const struct event *note = at.event;
            used |= rule_kinds[note->rule] == LATENCY_RULE &&
                    str_equal(trace_text(&at.thread->trace, note->text), latency->url);
        }
        if (!used)
            complain("the run never asked for %s; --latency takes a URL as the program spells it",
                     latency->url);
    }
}

static void warn_of_unused_delays(const struct playback *playback)
{
    vec_each (const struct late_wait, wait, &playback->scenario.late_waits) {
        bool used = wait->ms == 0;
        for (struct run_event at = { 0 }; run_next(playback, EVENT_NOTE, &at);) {
            const struct event *note = at.event;
            used |= rule_kinds[note->rule] == LATE_RULE && note->number == wait->occurrence &&
                    trace_frame(&at.thread->trace, note->frame)->line == wait->line;
        }
        if (!used)
            complain("--late %u:%u names no timer or I/O of this run", wait->line,
                     wait->occurrence);
    }
}

void report_known_differences(const bool noted[RULE_COUNT], struct buf *out)
{
    for (enum rule rule = RULE_NONE; rule < RULE_COUNT; rule++) {
        if (!noted[rule] || rule_kinds[rule] != DIFFERENCE_RULE)
            continue;
        if (out)
            buf_printf(out, "\n%s", _(words_for_rule(rule)->brief));
        else
            complain("%s", _(words_for_rule(rule)->brief));
    }
}

int report_ending(const struct playback *playback)
{
    SCOPED struct buf warning = { 0 };
    races_say_unmet(playback, &warning);
    if (warning.length)
        complain("%s", warning.bytes);
    warn_of_unused_latencies(playback);
    warn_of_unused_delays(playback);
    const struct event *finish = trace_finish(&playback->trace);
    if (rule_is_refusal(finish->rule)) {
        SCOPED struct buf message = { 0 };
        buf_puts(&message, finish->rule == RULE_SYNTAX_ERROR ? "" : "loopscope: ");
        narrate_stop(playback, &message);
        buf_putc(&message, '\n');
        write_error(message.bytes, message.length);
    }
    return (int)finish->value;
}

int subject_start(struct subject *subject, struct playback *playback, enum detail detail)
{
    playback_start(playback, &subject->program, &subject->scenario, detail);
    return playback_started(playback) ? STATUS_OK : report_ending(playback);
}

const char *title_of_course(const struct course *course)
{
    return course->path ? course_heading(course) : _("The JavaScript event loop, step by step");
}

int run_with_program(program_command *command, const char *name, const struct options *options)
{
    FREED_BY(subject_free) struct subject subject;
    SCOPED struct buf message = { 0 };
    int status = subject_load(&subject, name, options, &message);
    if (status == STATUS_OK && options->tour)
        status = subject_load_tour(&subject, options->tour, &message);
    if (status == STATUS_OK)
        paste_noise_say_dropped(&subject.program, &message);
    if (message.length)
        complain("%s", message.bytes);
    return status == STATUS_OK ? command(&subject, options) : status;
}

int run_with_course(course_command *command, const char *path, const struct options *options)
{
    FREED_BY(course_free) struct course course;
    SCOPED struct buf error = { 0 };
    int status = subject_load_course(&course, path, options, &error);
    for (const char *warning = buf_text(&course.examples.warnings); *warning;
         warning = strchr(warning, '\n') + 1)
        complain("%.*s", (int)strcspn(warning, "\n"), warning);
    if (status == STATUS_OK && !subject_check_tours(&course, &error))
        status = STATUS_BAD_INPUT;
    if (status == STATUS_OK)
        return command(&course, options);
    complain("%s", error.bytes);
    return status;
}
