#include "findings/detection.h"

enum {
    MOST_FINDINGS = 1000,
    MOST_REPEATS = 800 /* these leave room for what is new */
};

void detection_add(struct detection *detection, struct finding finding)
{
    const struct position place = finding_position(&finding, detection->trace);
    const size_t count = detection->findings->all.count;
    for (size_t i = count; i > 0 && !finding.is_repeat; i--) {
        const struct finding *earlier = &detection->findings->all.items[i - 1];
        const struct position other = finding_position(earlier, detection->trace);
        finding.is_repeat = earlier->rule == finding.rule && other.source == place.source &&
                            other.line == place.line;
    }
    finding.step = (uint32_t)detection->step;
    if (count < (finding.is_repeat ? MOST_REPEATS : MOST_FINDINGS))
        vec_push(&detection->findings->all, finding);
}

bool owners_have(const struct owners *owners, uint32_t call)
{
    for (size_t i = 0; i < owners->count; i++) {
        if (owners->calls[i] == call)
            return true;
    }
    return false;
}

static void add_owners(const struct trace *trace, uint32_t scope, uint32_t event_index,
                       struct owners *owners)
{
    for (; scope; scope = container_of(trace, scope)->parent) {
        uint32_t call = trace_call_of(trace, scope);
        while (call && !owners_have(owners, call) && owners->count < MOST_OWNERS) {
            owners->calls[owners->count++] = call;
            call = state_first_awaiter(trace, call, event_index);
        }
    }
}

struct owners detection_owners(const struct trace *trace, const struct event *event,
                               uint32_t event_index)
{
    struct owners owners = { 0 };
    add_owners(trace, state_scope_of(trace, event), event_index, &owners);
    for (uint32_t id = event->frame; id && owners.count < MOST_OWNERS;
         id = trace_frame(trace, id)->parent)
        add_owners(trace, trace_frame(trace, id)->scope, event_index, &owners);
    return owners;
}

const struct event *detection_statement_of(const struct trace *trace, const struct event *event)
{
    const size_t step = world_step_showing(trace, index_of_event(trace, event));
    const uint32_t statement = step ? trace->steps.items[step - 1].statement : 0;
    return statement ? &trace->events.items[statement] : NULL;
}

size_t detection_line(const struct detection *detection, uint32_t frame, bool wants_last)
{
    const struct frame *wanted = trace_frame(detection->trace, frame);
    for (size_t i = 1; i < detection->step; i++) {
        const size_t step = wants_last ? detection->step - i : i;
        const struct event *event = trace_step_event(detection->trace, step);
        const struct frame *at = trace_frame(detection->trace, event->frame);
        if (event->kind == EVENT_STATEMENT && at->source == wanted->source &&
            at->line == wanted->line)
            return step;
    }
    return 0;
}

struct file *detection_file(const struct detection *detection, uint32_t source)
{
    return detection->files[MAX(source, 1) - 1];
}

const char *detection_text(const struct detection *detection, const struct event *statement)
{
    return detection_file(detection, trace_frame(detection->trace, statement->frame)->source)->text;
}

/* The markup is blanked, so that each script keeps its offsets. */
static TSTree *parse_scripts(const struct file *page)
{
    SCOPED char *code = mem_copy(page->text, page->size);
    for (char *markup = code; *markup;) {
        const char *tag = strcasestr(markup, "<script");
        const size_t bytes = tag ? (size_t)(tag - markup) + strcspn(tag, ">") : strlen(markup);
        memset(markup, ' ', bytes);
        if (!markup[bytes])
            break;
        markup[bytes] = ';';
        char *end = strcasestr(markup + bytes, "</script");
        markup = end ? end : markup + strlen(markup);
        *markup = end ? '\n' : '\0';
        markup += end != NULL;
    }
    return syntax_parse(code, page->size);
}

TSNode detection_node(const struct detection *detection, uint32_t source, uint32_t offset)
{
    struct file *file = detection_file(detection, source);
    const bool is_page = detection->is_page && source <= 1;
    if (is_page && !detection->findings->page_tree)
        detection->findings->page_tree = parse_scripts(file);
    const TSNode root = syntax_root(is_page ? detection->findings->page_tree : syntax_of(file));
    return ts_node_descendant_for_byte_range(root, offset, offset);
}

TSNode detection_statement_node(const struct detection *detection, const struct event *statement)
{
    TSNode node = detection_node(detection, trace_frame(detection->trace, statement->frame)->source,
                                 statement->start);
    for (TSNode parent = ts_node_parent(node);
         !ts_node_is_null(parent) && syntax_kind(parent) != NODE_PROGRAM &&
         span_of(parent).start == statement->start;
         parent = ts_node_parent(node))
        node = parent;
    return node;
}
