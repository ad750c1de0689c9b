#include "view/panes/variable_rows.h"

#include "view/layout/pane.h"

enum {
    DEEPEST_MEMBER = 3,
    MOST_ROWS = 1000,
    READABLE_COLS = 24, /* a small object whose text is longer stands open unasked */
    FEW_MEMBERS = 6,
    CONTAINERS_SEARCHED = 2000,
    STEPS_SEARCHED = 200,
};

static uint32_t scope_of_callback(const struct scene *scene)
{
    const struct trace *trace = scene->trace;
    const struct frame *frame = trace_frame(trace, trace->steps.items[scene->step].frame);
    if (scene->running && frame->source)
        return frame->scope;
    while (frame->parent)
        frame = trace_frame(trace, frame->parent);
    const uint32_t call = trace_call_of(trace, frame->scope);
    /* A block's variables are worth seeing after a callback only if an await has kept them. */
    if (call)
        return state_is_open(trace, call, scene->event_index) ? frame->scope : call;
    return trace_label(trace, scene->label)->scope;
}

static bool has_begun(const struct scene *scene, const struct container_log *top)
{
    vec_each (const uint32_t, slot, &top->slots) {
        if (state_changes(scene->trace, *slot, scene->event_index))
            return true;
    }
    return false;
}

/* The next top level after a container that has variables to show, or 0. */
static uint32_t next_top_level(const struct scene *scene, uint32_t after)
{
    const struct trace *trace = scene->trace;
    for (uint32_t id = after + 1; id <= MIN(trace->containers.count, CONTAINERS_SEARCHED); id++) {
        if (container_of(trace, id)->kind == CONTAINER_TOP &&
            has_begun(scene, trace_container(trace, id)))
            return id;
    }
    return 0;
}

/* The last call that the program was in. The recorder keeps its variables up to date. */
static uint32_t last_call(const struct scene *scene)
{
    const struct trace *trace = scene->trace;
    for (size_t step = scene->step; step > 0 && scene->step - step < STEPS_SEARCHED; step--) {
        const struct frame *frame = trace_frame(trace, trace->steps.items[step].frame);
        if (frame->scope && !frame->parent)
            return trace_call_of(trace, frame->scope);
    }
    return 0;
}

uint32_t variables_scope(const struct scene *scene)
{
    const struct view *view = scene->view;
    const struct pane_type *type = view->focus == PANE_COUNT ? NULL : pane_types[view->focus];
    if (view->focus == PANE_VARIABLES && view->pinned_scope)
        return view->pinned_scope;
    if (type && type->scope && type->items(scene, view->focus))
        return type->scope(scene, view->focus, pane_selected(scene, view->focus));
    if (scene->event->kind == EVENT_FINISH && !next_top_level(scene, 0))
        return last_call(scene);
    return scene->callback ? scope_of_callback(scene) : 0;
}

static bool opens_unasked(const struct scene *scene, const struct variable_row *row)
{
    const struct trace *trace = scene->trace;
    const char *text = trace_text(trace, row->now->text);
    size_t members = 0;
    vec_each (const uint32_t, slot, &trace_container(trace, row->now->container)->slots)
        members += state_changes(trace, *slot, scene->event_index) > 0;
    return row->depth == 0 && str_ends(text, "}") && text_cols(text) > READABLE_COLS &&
           members <= FEW_MEMBERS;
}

static bool is_open_already(const struct variable_rows *rows, uint32_t container)
{
    vec_each (const struct variable_row, row, rows) {
        if (row->is_open && row->now->container == container)
            return true;
    }
    return false;
}

static void add_slot(const struct scene *scene, uint32_t slot, int depth,
                     struct variable_rows *rows)
{
    const struct event *now = state_of_slot(scene->trace, slot, scene->event_index);
    struct variable_row row = { .slot = slot,
                                .now = now && now->text ? now : NULL,
                                .depth = depth };
    if ((depth && !row.now) || rows->count >= MOST_ROWS)
        return;
    const struct container_log *object =
        trace_container(scene->trace, row.now ? now->container : 0);
    vec_each (const uint32_t, member, &object->slots) {
        const struct event *value = state_of_slot(scene->trace, *member, scene->event_index);
        row.can_open |= value && value->text && depth < DEEPEST_MEMBER;
    }
    if (row.now && row.can_open) {
        const bool is_usual = opens_unasked(scene, &row) && !is_open_already(rows, now->container);
        row.is_open = is_usual != (view_toggled(scene->view, slot) != NULL);
    }
    vec_push(rows, row);
    for (size_t i = 0; row.is_open && i < object->slots.count; i++)
        add_slot(scene, object->slots.items[i], depth + 1, rows);
}

static void add_scope(const struct scene *scene, uint32_t scope, uint32_t *last_owner,
                      struct variable_rows *rows)
{
    const size_t first = rows->count;
    const uint32_t call = trace_call_of(scene->trace, scope);
    vec_each (const uint32_t, slot, &trace_container(scene->trace, scope)->slots)
        add_slot(scene, *slot, 0, rows);
    /* A block in a function belongs to that function. One in a script is not its top level. */
    const uint32_t owner = container_of(scene->trace, call)->kind == CONTAINER_CALL ? call : scope;
    if (rows->count > first && owner != *last_owner) {
        rows->items[first].starts = owner;
        *last_owner = owner;
    }
}

struct variable_rows variable_rows_at(const struct scene *scene)
{
    const struct trace *trace = scene->trace;
    struct variable_rows rows = { 0 };
    uint32_t last_owner = 0;
    if (!state_is_followed(trace, scene->event_index))
        return rows;
    const uint32_t innermost = variables_scope(scene);
    for (uint32_t scope = innermost; scope; scope = container_of(trace, scope)->parent)
        add_scope(scene, scope, &last_owner, &rows);
    /* With no code of the program's in view, the top level of each script is. */
    for (uint32_t top = innermost ? 0 : next_top_level(scene, 0); top;
         top = next_top_level(scene, top))
        add_scope(scene, top, &last_owner, &rows);
    return rows;
}

struct variable_row variable_selected(const struct scene *scene)
{
    struct variable_row selected = { 0 };
    if (scene->view->focus != PANE_VARIABLES)
        return selected;
    SCOPED struct variable_rows rows = variable_rows_at(scene);
    if (rows.count)
        selected = rows.items[MIN(scene->view->selected, rows.count - 1)];
    return selected;
}
