#include "playback/failure.h"

#include "syntax/syntax.h"
#include "trace/state.h"

/* The script round an offset of a page. Any other file is one script. */
static struct span script_at(const struct playback *playback, const struct file *file,
                             uint32_t offset)
{
    struct span script = { 0, (uint32_t)file->size };
    if (playback->program->format != FORMAT_PAGE || file != program_main(playback->program))
        return script;
    const char *text = file->text;
    for (const char *tag = text; (tag = strstr(tag, "<script")) && tag < text + offset; tag++)
        script.start = MIN((uint32_t)(str_find_or_end(tag, '>') + 1 - text), offset);
    const char *end = strstr(text + offset, "</script");
    script.end = end ? (uint32_t)(end - text) : script.end;
    return script;
}

static bool is_endless_loop(TSNode node, const char *text)
{
    const TSNode condition = syntax_field(node, "condition");
    if (syntax_kind(node) == NODE_WHILE)
        return syntax_is_listed(syntax_operand(condition), text, "true 1");
    if (syntax_kind(node) == NODE_FOR)
        return syntax_kind(condition) == NODE_EMPTY;
    return syntax_kind(node) == NODE_FOR_IN && syntax_has_token(node, "await");
}

/* Whether an await is in an endless loop that has nothing after it, as that of a worker is. */
static bool is_parked(const struct playback *playback, const struct label *rest)
{
    struct file *file = playback_file(playback, rest->source);
    const struct span script = script_at(playback, file, rest->start);
    const bool is_whole = script.end - script.start == file->size;
    const char *text = file->text + script.start;
    FREED_BY(syntax_free)
    TSTree *tree = syntax_parse_quickly(text, script.end - script.start, is_whole ? file : NULL);
    if (!tree)
        return false;
    const uint32_t offset = rest->start - script.start;
    for (TSNode node = ts_node_descendant_for_byte_range(syntax_root(tree), offset, offset);
         !ts_node_is_null(node) && !syntax_is_function(syntax_kind(node));
         node = ts_node_parent(node)) {
        if (is_endless_loop(node, text) && ts_node_is_null(syntax_next(node)))
            return true;
    }
    return false;
}

/* It is, if it is for a parked worker, or its caller has gone on, as after Promise.race. */
static bool is_left_on_purpose(const struct playback *playback, uint32_t label,
                               struct await_path path)
{
    const struct trace *trace = &playback->trace;
    const uint32_t end = index_of_event(trace, trace_finish(trace));
    const uint32_t root = path.containers[0];
    if (state_is_open(trace, root, end) && state_first_awaiter(trace, root, end) &&
        !state_awaiter(trace, root, end))
        return true;
    for (size_t i = 0; i + 1 < path.count; i++) {
        const struct event *awaited = state_waiting_at(trace, path.containers[i], end);
        if (awaited && is_parked(playback, trace_label(trace, awaited->label)))
            return true;
    }
    return is_parked(playback, trace_label(trace, label));
}

/* The PLACE of the innermost await of the program's own that should have ended, or NULL. */
static const struct event *find_hang(const struct playback *playback, bool may_wait)
{
    const struct trace *trace = &playback->trace;
    const struct event *finish = trace_finish(trace);
    const bool waits = finish->rule == RULE_AWAITS_INPUT || finish->rule == RULE_AWAITS_TYPING ||
                       finish->rule == RULE_AWAITS_REQUEST;
    if (finish->rule == RULE_EXIT_CALLED || (waits && may_wait))
        return NULL;
    struct listing left;
    const uint32_t end = index_of_event(trace, finish);
    const struct event *found = NULL;
    size_t depth = 0;
    world_list_lane(trace, LANE_WAIT_PROMISE, end, LISTING_ROOM, &left);
    for (size_t i = 0; i < left.count; i++) {
        const struct event *placed = &trace->events.items[left.placed[i]];
        const struct label *label = trace_label(trace, placed->label);
        const struct await_path path =
            state_await_path(trace, state_resumed_by(trace, placed->label), end);
        if (work_is_await(label->work) && !label->internal && (!found || path.count > depth) &&
            !is_left_on_purpose(playback, placed->label, path)) {
            found = placed;
            depth = path.count;
        }
    }
    return found;
}

static const struct event *first_note(const struct trace *trace, enum rule rule)
{
    vec_each (const uint32_t, event_index, &trace->by_kind[EVENT_NOTE]) {
        if (trace->events.items[*event_index].rule == rule)
            return &trace->events.items[*event_index];
    }
    return NULL;
}

/* A test that catches its own error prints it, and then sets the status. */
static const struct event *last_complaint(const struct trace *trace)
{
    for (size_t i = trace->by_kind[EVENT_OUTPUT].count; i > 0; i--) {
        if (trace_nth(trace, EVENT_OUTPUT, i - 1)->number == STREAM_ERROR)
            return trace_nth(trace, EVENT_OUTPUT, i - 1);
    }
    return trace_finish(trace);
}

static struct failure failure_at(const struct playback *playback, enum failure_kind kind,
                                 const struct event *event)
{
    const struct trace *trace = &playback->trace;
    const struct frame *frame = trace_frame(trace, event->frame);
    while (!frame->source && frame->parent)
        frame = trace_frame(trace, frame->parent);
    struct position where = { frame->source, frame->line };
    if (event->kind == EVENT_PLACE)
        where = (struct position){ trace_label(trace, event->label)->source,
                                   trace_label(trace, event->label)->line };
    const bool has_error = kind >= FAILURE_STATUS && event->text;
    return (struct failure){ kind, index_of_event(trace, event),
                             playback_file(playback, where.source)->name, where.line,
                             has_error ? mem_strdup(trace_text(trace, event->text)) : NULL };
}

struct failure failure_of(const struct playback *playback, bool may_wait)
{
    const struct trace *trace = &playback->trace;
    const struct event *finish = trace_finish(trace);
    const struct event *event = first_note(trace, RULE_UNCAUGHT);
    if (event)
        return failure_at(playback, FAILURE_THROW, event);
    if (rule_is_refusal(finish->rule))
        return failure_at(playback, FAILURE_STOP, finish);
    if (finish->value != STATUS_OK && finish->rule != RULE_UNSETTLED_AWAIT)
        return failure_at(playback, FAILURE_STATUS, last_complaint(trace));
    if ((event = find_hang(playback, may_wait)) || (event = first_note(trace, RULE_UNANSWERED)))
        return failure_at(playback, FAILURE_HANG, event);
    return finish->value != STATUS_OK ? failure_at(playback, FAILURE_STATUS, finish)
                                      : (struct failure){ 0 };
}

bool failure_is_same(const struct failure *a, const struct failure *b)
{
    return a->kind == b->kind && a->line == b->line;
}

void failure_free(struct failure *failure)
{
    free(failure->error);
    *failure = (struct failure){ 0 };
}
