#include "explain/names.h"

#include "base/text.h"
#include "explain/words.h"
#include "host/scenario.h"
#include "trace/state.h"

enum {
    SHORTEST_PIECE = 6
};

void thread_name(uint32_t id, struct buf *out)
{
    say(out, id ? N_("worker {n}") : N_("main thread"), .n = id);
}

void thread_name_in_words(uint32_t id, struct buf *out)
{
    say(out, id ? N_("worker {n}") : N_("the main thread"), .n = id);
}

const char *name_of_file(const struct trace *trace, uint32_t source)
{
    return source > 1 ? trace_text(trace, trace->sources.items[source - 1].name) : NULL;
}

void name_position(const struct trace *trace, uint32_t source, uint32_t line, struct buf *out)
{
    const char *file = name_of_file(trace, source);
    if (file)
        text_add_safe(out, file, strlen(file));
    buf_putc(out, ':');
    buf_add_integer(out, line);
}

/* What follows a function's parameters, or all of any other code. */
static const char *body_of(const char *code)
{
    int depth = 0;
    for (const char *at = code; *at; at++) {
        depth += (*at == '(') - (*at == ')');
        if (depth == 0 && str_starts(at, "=> ") && !str_starts(at, "=> { "))
            return at + strlen("=> ");
        if (depth == 0 && str_starts(at, "{ "))
            return at + strlen("{ ");
    }
    return code;
}

/* Functions differ in their bodies, so the head is the first thing to go. */
static void add_code(const char *code, int cols, struct buf *out)
{
    const char *body = text_cols(code) > cols ? body_of(code) : code;
    if (body == code) {
        text_add_shortened(out, code, cols);
        return;
    }
    const bool closed = body[-2] == '{' && str_ends(body, " }");
    SCOPED char *inside = mem_copy(body, strlen(body) - (closed ? strlen(" }") : 0));
    if (text_cols(inside) >= cols && body - code <= cols / 3) {
        text_add_shortened(out, code, cols);
    } else {
        buf_puts(out, "…");
        text_add_shortened(out, inside, cols - 1);
    }
}

/* The name gives way to the arguments only when it alone is too long. */
static void add_call(const struct trace *trace, uint32_t name, uint32_t arguments, int cols,
                     struct buf *out)
{
    const int brackets = (int)strlen("()") + (arguments != 0);
    const size_t start = out->length;
    text_add_abridged(out, trace_text(trace, name), MAX(cols - brackets, SHORTEST_PIECE));
    const int room = cols - text_cols(buf_text(out) + start) - (int)strlen("()");
    const char *given = trace_text(trace, arguments);
    buf_putc(out, '(');
    if (text_cols(given) > room && room < SHORTEST_PIECE)
        buf_puts(out, *given ? "…" : "");
    else if (str_starts(given, "() => "))
        add_code(given, room, out);
    else
        text_add_shortened(out, given, room);
    buf_putc(out, ')');
}

static uint32_t arguments_in(const struct trace *trace, uint32_t scope)
{
    return container_of(trace, trace_call_of(trace, scope))->arguments;
}

static const char *template_for_internal(const struct label *label, bool in_words)
{
    /* As a tag, and in words. */
    static const char *const templates[WORK_COUNT][2] = {
        [WORK_ADOPT] = { N_("[hidden job 1 of 2]"), N_("hidden job 1 of 2 for line {line}") },
        [WORK_FOLLOW] = { N_("[hidden job 2 of 2]"), N_("hidden job 2 of 2 for line {line}") },
        [WORK_PASS] = { N_("[skip {what}]"), N_("a job to skip the {what} at line {line}") },
        [WORK_FINALLY] = { NULL, N_("a hidden job of {what}") },
        [WORK_COMBINE] = { NULL, N_("a hidden job of {what}") },
        [WORK_ENGINE] = { N_("[promise job]"), N_("a promise job of the runtime's own") },
        [WORK_REACTION] = { N_("[promise job]"), N_("a promise job of the runtime's own") },
        [WORK_RENDER] = { N_("[frame]"), N_("the next frame") },
        [WORK_CONNECTION] = { N_("accept {who}"), N_("the connection for {who}") },
        [WORK_REQUEST] = { N_("handler for {who}"), N_("the handler for {who}") },
        [WORK_TICK] = { NULL, N_("a tick of Node's own") },
        [WORK_IMMEDIATE] = { NULL, N_("an immediate of Node's own") },
    };
    if (label->work == WORK_RENDER && label->name)
        return in_words ? N_("the paint") : N_("[paint]");
    if (templates[label->work][in_words])
        return templates[label->work][in_words];
    if (!in_words)
        return label->name ? "[{what} {who}]" : "[{what}]";
    if (label->work == WORK_INPUT)
        return label->name ? N_("the {what} on {who}") : N_("the {what} event");
    return label->name ? N_("the runtime's [{what} {who}]") : N_("the runtime's [{what}]");
}

static const char *template_for_rest(const struct trace *trace, const struct label *label,
                                     bool in_words)
{
    const bool throws = label->work == WORK_AWAIT_THROW && !in_words;
    if (label->name && throws)
        return N_("throw in {who}");
    if (label->name)
        return in_words ? N_("the rest of {who}") : N_("rest of {who}");
    if (!label->code || str_equal(trace_text(trace, label->api), "resume"))
        return in_words ? N_("the rest of a generator") : N_("rest of a generator");
    if (throws)
        return N_("throw at {who}");
    return in_words ? N_("the code after {who}") : N_("after {who}");
}

static const char *template_for(const struct trace *trace, const struct label *label, bool in_words)
{
    if (label->work == WORK_SCRIPT)
        return label->name       ? N_("the script {who}")
               : label->line > 1 ? N_("the script at line {line}")
                                 : N_("the script");
    if (world_is_worker(trace, label))
        return N_("worker {who}");
    if (label->package)
        return in_words ? N_("the package's [{who} {what}]") : "[{who} {what}]";
    /* The library gives a phrase as the name of a promise job that is worth telling apart. */
    if (label->internal && label->work == WORK_REACTION && label->name &&
        strchr(trace_text(trace, label->name), ' '))
        return in_words ? N_("the runtime's [{who}]") : "[{who}]";
    if (label->internal)
        return template_for_internal(label, in_words);
    if (work_is_await(label->work))
        return template_for_rest(trace, label, in_words);
    if (!label->name && !label->code)
        return in_words ? N_("the function given to {what}") : "{what}(…)";
    if (label->target)
        return N_("{who} on {what}");
    return "{who}";
}

static void fill_in(const struct trace *trace, const struct label *label, bool in_words, int cols,
                    struct buf *out)
{
    const char *template = template_for(trace, label, in_words);
    const bool on_element = label->target && (label->name || label->code);
    SCOPED struct buf who = { 0 };
    SCOPED struct buf what = { 0 };
    if (work_names_request(label->work) && !in_words &&
        text_cols(_(template)) + text_cols(trace_text(trace, label->name)) >
            cols + text_cols("{who}"))
        template = "{who}";
    if (on_element) {
        text_add_shortened(&what, click_target_name(trace_text(trace, label->target)),
                           MAX(cols / 3, SHORTEST_PIECE));
        const int left = cols - text_cols(buf_text(&what)) - (int)strlen(" on ");
        /* The element gives way before the function's name does. */
        if (text_cols(trace_text(trace, label->name)) + (int)strlen("()") > left)
            template = "{who}";
        else
            cols = MAX(left, SHORTEST_PIECE);
    } else if (strstr(template, "{what}")) {
        text_add_shortened(&what, trace_text(trace, label->api), cols);
    }
    if (label->package)
        text_add_abridged(&who, trace_text(trace, label->package), MAX(cols, SHORTEST_PIECE));
    else if (label->name && !label->internal && label->work != WORK_SCRIPT)
        add_call(trace, label->name,
                 work_is_await(label->work) ? arguments_in(trace, label->scope) : label->given,
                 cols, &who);
    else if (label->name)
        text_add_abridged(&who, trace_text(trace, label->name),
                          MAX(cols - (int)strlen("()"), SHORTEST_PIECE));
    else
        add_code(trace_text(trace, label->code), cols, &who);
    say(out, template, .who = buf_text(&who), .what = buf_text(&what), .line = label->line,
        .file = name_of_file(trace, label->source));
}

void name_in_words(const struct trace *trace, uint32_t label, int cols, struct buf *out)
{
    fill_in(trace, trace_label(trace, label), true, cols, out);
}

void name_briefly(const struct trace *trace, uint32_t label, int cols, struct buf *out)
{
    fill_in(trace, trace_label(trace, label), false, cols, out);
}

/* A function with a name has them between its brackets. */
static void add_given(const struct trace *trace, const struct label *label, struct buf *out)
{
    if (label->given && (!label->name || work_is_await(label->work))) {
        buf_puts(out, " ← ");
        text_add_shortened(out, trace_text(trace, label->given), FULL_NAME_COLS);
    }
}

/* The rest of a function that has no name is told from its like by its first parameter. */
void name_values(const struct trace *trace, uint32_t id, uint32_t event_index, struct buf *out)
{
    const struct label *label = trace_label(trace, id);
    const struct container_log *call = trace_container(trace, state_resumed_by(trace, id));
    const bool has_parameter = !label->name && call->container.arguments && call->slots.count;
    const uint32_t slot = has_parameter ? call->slots.items[0] : label->watched;
    const struct event *now = state_of_slot(trace, slot, event_index);
    if (now && now->text && state_is_followed(trace, event_index)) {
        buf_printf(out, " %s=", trace_text(trace, trace_slot(trace, slot)->slot.name));
        text_add_shortened(out, trace_text(trace, now->text), FULL_NAME_COLS / 2);
    }
    add_given(trace, label, out);
}

void name_add_position(const struct trace *trace, uint32_t source, uint32_t line, struct buf *out)
{
    if (line) {
        buf_putc(out, ' ');
        name_position(trace, source, line, out);
    }
}

void name_in_list(const struct trace *trace, uint32_t id, struct buf *out)
{
    const struct label *label = trace_label(trace, id);
    name_briefly(trace, id, FULL_NAME_COLS, out);
    add_given(trace, label, out);
    name_add_position(trace, label->source, label->line, out);
}

bool name_covers_frame(const struct label *label, const struct frame *frame)
{
    const bool resumes = work_is_await(label->work);
    if (label->work == WORK_REQUEST)
        return !frame->parent;
    return !frame->parent && label->end && label->source == frame->source &&
           (resumes || (label->name == frame->name && label->code == frame->code));
}

void name_frame(const struct trace *trace, const struct frame *frame, int cols, struct buf *out)
{
    const char *name = trace_text(trace, frame->name);
    if (str_equal(name, "(script)") || str_equal(name, "(module)")) {
        buf_puts(out, _("the script"));
    } else if (!frame->name) {
        add_code(frame->code ? trace_text(trace, frame->code) : _("(anonymous)"), cols, out);
    } else if (frame->source && *name != '(') {
        add_call(trace, frame->name, arguments_in(trace, frame->scope), cols, out);
    } else {
        buf_puts(out, frame->source ? "" : "[");
        text_add_abridged(out, name, MAX(cols - (int)strlen("()"), SHORTEST_PIECE));
        buf_puts(out, frame->source ? "" : "]");
    }
}

void name_frame_in_list(const struct trace *trace, const struct frame *frame, struct buf *out)
{
    name_frame(trace, frame, FULL_NAME_COLS, out);
    name_add_position(trace, frame->source, frame->line, out);
}

void name_call(const struct trace *trace, uint32_t container, int cols, struct buf *out)
{
    const struct container *call = container_of(trace, container);
    const char *code = call->code ? trace_text(trace, call->code) : _("(anonymous)");
    const char *given = trace_text(trace, call->arguments);
    if (call->kind == CONTAINER_TOP) {
        buf_puts(out, call->source > 1 ? name_of_file(trace, call->source) : _("the script"));
    } else if (call->name) {
        add_call(trace, call->name, call->arguments, cols, out);
    } else if (*given && cols >= 3 * SHORTEST_PIECE) {
        const int given_cols = MIN(text_cols(given), cols / 3);
        add_code(code, cols - given_cols - text_cols(" ← "), out);
        buf_puts(out, " ← ");
        text_add_shortened(out, given, given_cols);
    } else {
        add_code(code, cols, out);
    }
}

void name_suspended(const struct trace *trace, uint32_t label, int cols, struct buf *out)
{
    const struct label *rest = trace_label(trace, label);
    const uint32_t call = state_resumed_by(trace, label);
    if (call)
        name_call(trace, call, cols, out);
    else if (rest->name)
        add_call(trace, rest->name, 0, cols, out);
    else
        name_briefly(trace, label, cols, out);
    name_add_position(trace, rest->source, rest->line, out);
}

void name_writer(const struct trace *trace, const struct event *change, int cols, struct buf *out)
{
    const uint32_t label = world_running_label(trace, index_of_event(trace, change));
    const struct frame *top = trace_frame(trace, change->frame);
    const struct frame *caller = trace_source_frame(trace, top->parent);
    const uint32_t outer = trace_call_of(trace, caller->scope);
    const uint32_t inner = trace_call_of(trace, top->scope);
    if (!inner && label) {
        name_briefly(trace, label, cols, out);
    } else if (!inner) {
        buf_puts(out, _("the runtime"));
    } else if (inner == outer || !container_of(trace, outer)->name) {
        name_call(trace, inner, cols, out);
    } else {
        name_call(trace, outer, cols / 2, out);
        buf_puts(out, " › ");
        name_call(trace, inner, cols / 2, out);
    }
}

const char *value_text(const struct trace *trace, const struct event *change)
{
    return change && change->text ? trace_text(trace, change->text) : _("(absent)");
}

void name_write(const struct trace *trace, const struct event *write, struct buf *out)
{
    buf_printf(out, "%s: %s", trace_text(trace, (uint32_t)write->value), value_text(trace, write));
}

bool name_request(const struct trace *trace, const struct event *event, struct buf *out)
{
    const struct label *label = trace_label(trace, event->label);
    const uint32_t request = trace_entry(trace, event->entry)->request;
    const bool is_news = request && !work_names_request(label->work) &&
                         label->work != WORK_HANDLE &&
                         (label->work != WORK_TICK || !label->internal);
    if (is_news)
        say(out, N_(" for {who}"), .who = trace_text(trace, request));
    return is_news;
}

void name_purpose(const struct trace *trace, const struct event *event, uint32_t event_index,
                  struct buf *out)
{
    const uint32_t call =
        state_awaiter(trace, trace_entry(trace, event->entry)->promise, event_index);
    if (name_request(trace, event, out) || !call ||
        container_of(trace, call)->kind != CONTAINER_CALL || trace_label(trace, event->label)->end)
        return;
    SCOPED struct buf name = { 0 };
    name_call(trace, call, FULL_NAME_COLS / 2, &name);
    say(out, N_(" for {who}"), .who = buf_text(&name));
}

void name_promise_chain(uint32_t chain, struct buf *out)
{
    const uint32_t letters = 26;
    buf_putc(out, (char)('A' + (chain - 1) % letters));
    if (chain > letters)
        buf_add_integer(out, (chain - 1) / letters + 1);
}
