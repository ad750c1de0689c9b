#include "explain/names.h"

#include "base/text.h"
#include "explain/words.h"

#include <string.h>

const char *name_of_file(const struct trace *trace, uint32_t source)
{
    return source > 1 ? trace_text(trace, trace->sources.items[source - 1].name) : NULL;
}

static const char *template_for_internal(const struct label *label)
{
    switch (label->work) {
    case WORK_ADOPT:
        return N_("a hidden job to adopt the promise of line {line}");
    case WORK_FOLLOW:
        return N_("a hidden job to pass on the result of line {line}");
    case WORK_PASS:
        return N_("a job to skip the {what} at line {line}");
    case WORK_FINALLY:
    case WORK_COMBINE:
        return N_("a hidden job of {what}");
    case WORK_ENGINE:
        return N_("a job of the engine");
    case WORK_RENDER:
        return label->name ? N_("the paint") : N_("the next frame");
    case WORK_INPUT:
        return label->name ? N_("the {what} on {who}") : N_("the {what} event");
    case WORK_TICK:
        return N_("Node's own tick {who}");
    case WORK_IMMEDIATE:
        return N_("Node's own immediate {who}");
    default:
        return label->name ? "{what} ({who})" : "{what}";
    }
}

static const char *template_for(const struct label *label)
{
    if (label->work == WORK_SCRIPT)
        return label->name       ? N_("the script {who}")
               : label->line > 1 ? N_("the script at line {line}")
                                 : N_("the script");
    if (label->internal)
        return template_for_internal(label);
    if (label->work == WORK_AWAIT || label->work == WORK_AWAIT_THROW)
        return label->name ? N_("the rest of {who}()")
                           : N_("the code after the {what} at line {line}");
    if (label->name)
        return "{who}()";
    return label->line ? N_("the {what} callback at line {line}") : N_("the {what} callback");
}

static void fill_in(const struct trace *trace, const struct label *label, const char *template,
                    int cols, struct buf *out)
{
    struct buf name = { 0 };
    struct buf api = { 0 };
    text_add_clipped(&name, trace_text(trace, label->name), cols);
    text_add_clipped(&api, trace_text(trace, label->api), cols);
    say(out, template,
        (struct blanks){ .who = buf_text(&name),
                         .what = buf_text(&api),
                         .line = label->line,
                         .file = name_of_file(trace, label->source) });
    buf_free(&api);
    buf_free(&name);
}

void name_in_words(const struct trace *trace, uint32_t label, int cols, struct buf *out)
{
    fill_in(trace, trace_label(trace, label), template_for(trace_label(trace, label)), cols, out);
}

void name_briefly(const struct trace *trace, uint32_t id, int cols, struct buf *out)
{
    const struct label *label = trace_label(trace, id);
    const char *template = NULL;
    if (work_is_silent(label->work))
        template = N_("a hidden job");
    else if (label->work == WORK_SCRIPT)
        template = N_("the script");
    else if (label->name && !label->internal)
        template = "{who}()";
    fill_in(trace, label, template ? template : "{what}", cols, out);
    if (!template && label->line) {
        buf_putc(out, ' ');
        name_position(trace, label->source, label->line, out);
    }
}

void name_position(const struct trace *trace, uint32_t source, uint32_t line, struct buf *out)
{
    const char *file = name_of_file(trace, source);
    if (file)
        text_add_safe(out, file, strlen(file));
    buf_printf(out, ":%u", line);
}

static const char *list_template_for(const struct label *label)
{
    switch (label->work) {
    case WORK_ADOPT:
        return N_("adopt promise");
    case WORK_FOLLOW:
        return N_("pass result on");
    case WORK_PASS:
        return N_("skip {what}");
    case WORK_AWAIT_THROW:
        return label->name ? N_("{what} throws in {who}") : N_("{what} throws");
    default:
        return label->name ? "{what} {who}" : "{what}";
    }
}

void name_in_list(const struct trace *trace, uint32_t id, struct buf *out)
{
    const struct label *label = trace_label(trace, id);
    buf_puts(out, label->internal ? "[" : "");
    fill_in(trace, label, list_template_for(label), FULL_NAME_COLS, out);
    buf_puts(out, label->internal ? "]" : "");
    if (label->line) {
        buf_putc(out, ' ');
        name_position(trace, label->source, label->line, out);
    }
}

const char *name_of_frame(const struct trace *trace, const struct frame *frame)
{
    return frame->name ? trace_text(trace, frame->name) : _("(anonymous)");
}
