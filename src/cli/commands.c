#include "cli/commands.h"

#include "base/text.h"
#include "explain/narrate.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

void complain(const char *format, ...)
{
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof(message), format, arguments);
    va_end(arguments);
    struct buf safe = { 0 };
    text_add_safe(&safe, message, strlen(message));
    fflush(stdout);
    fprintf(stderr, "loopscope: %s\n", buf_text(&safe));
    buf_free(&safe);
}

bool write_out(struct buf *text)
{
    fwrite(buf_text(text), 1, text->length, stdout);
    buf_truncate(text, 0);
    return !ferror(stdout);
}

void add_safe_lines(struct buf *out, const struct buf *output)
{
    const char *end = buf_text(output) + output->length;
    for (const char *at = buf_text(output); at < end;) {
        const size_t bytes = (size_t)text_glyph(at).bytes;
        if (*at == '\n' || *at == '\t')
            buf_putc(out, *at);
        else
            text_add_safe(out, at, bytes);
        at += bytes;
    }
    if (output->length && end[-1] != '\n')
        buf_putc(out, '\n');
}

char *save_copy(const struct file *file)
{
    const char *temporary = getenv("TMPDIR");
    char *folder =
        str_format("%s/loopscope-XXXXXX", temporary && *temporary ? temporary : P_tmpdir);
    char *path = mkdtemp(folder) ? str_format("%s/%s%s", folder, file->name,
                                              strchr(file->name, '.') ? "" : ".js")
                                 : NULL;
    if (path && !file_write(path, file->text, file->size)) {
        free(path);
        path = NULL;
    }
    free(folder);
    return path;
}

int subject_load(struct subject *subject, const char *name, const struct options *options)
{
    struct buf error = { 0 };
    *subject = (struct subject){ .scenario = scenario_copy(&options->scenario) };
    if (!program_load(&subject->program, name, options->scenario.limits.source_mb << 20, &error)) {
        const int status = errno == EFBIG ? STATUS_STOPPED : STATUS_BAD_INPUT;
        complain("%s", error.bytes);
        buf_free(&error);
        return status;
    }
    subject->host_guessed = subject->scenario.host == HOST_COUNT;
    if (subject->host_guessed) {
        subject->guess = infer_host(&subject->program);
        if (subject->scenario.inputs.count && subject->guess.host != HOST_BROWSER)
            subject->guess = (struct host_guess){ HOST_BROWSER, "input" };
        subject->scenario.host = subject->guess.host;
    }
    if (subject->scenario.inputs.count && subject->scenario.host != HOST_BROWSER) {
        complain("--click, --scroll, --resize, --hide and --show need --host browser");
        return STATUS_BAD_INPUT;
    }
    if (subject->program.format == FORMAT_PAGE && subject->scenario.host != HOST_BROWSER) {
        complain("%s is a page, which only --host browser can run", name);
        return STATUS_BAD_INPUT;
    }
    return STATUS_OK;
}

void subject_free(struct subject *subject)
{
    program_free(&subject->program);
    scenario_free(&subject->scenario);
}

int report_ending(const struct playback *playback)
{
    const struct event *finish = trace_finish(&playback->trace);
    if (rule_stops_run(finish->rule) || finish->rule == RULE_SYNTAX_ERROR) {
        struct buf message = { 0 };
        narrate_stop(playback, &message);
        fflush(stdout);
        fprintf(stderr, "%s%s\n",
                finish->rule == RULE_SYNTAX_ERROR ? "" : "loopscope: ", buf_text(&message));
        buf_free(&message);
    }
    return (int)finish->value;
}

bool subject_start(struct subject *subject, struct playback *playback, enum detail detail,
                   int *status)
{
    playback_start(playback, &subject->program, &subject->scenario, detail);
    if (playback_started(playback))
        return true;
    *status = report_ending(playback);
    playback_free(playback);
    return false;
}
