#include "view/screens/answer.h"

#include "base/text.h"
#include "explain/words.h"
#include "view/layout/pane.h"
#include "view/panes/call_rows.h"
#include "view/panes/variable_rows.h"
#include "view/panes/waiting_rows.h"

enum {
    DEEPEST_INDENT = 8
};

uint32_t question_call(const struct scene *scene)
{
    const struct view *view = scene->view;
    uint32_t call = call_selected(scene);
    /* 0 also when the pane is empty. */
    const uint32_t placed =
        view->focus == PANE_WAITING
            ? waiting_pane.placed(scene, PANE_WAITING, pane_selected(scene, PANE_WAITING))
            : 0;
    if (placed) {
        const struct await_path path = waiting_await_path(scene->trace, placed, scene->event_index);
        call = path.count
                   ? path.containers[0]
                   : state_resumed_by(scene->trace, scene->trace->events.items[placed].label);
    }
    const bool is_call_row = view->focus == PANE_CALLS;
    return is_call_row || state_is_open(scene->trace, call, scene->event_index) ? call : 0;
}

struct question question_at(const struct scene *scene)
{
    const enum pane focus = scene->view->focus;
    const uint32_t slot = variable_selected(scene).slot;
    const uint32_t call = question_call(scene);
    if (slot)
        return (struct question){ .kind = ASKS_WRITES, .subject = slot };
    if (call)
        return (struct question){ .kind = ASKS_WAITS, .subject = call };
    const struct finding *finding =
        findings_at(&scene->playback->findings, scene->trace, scene->step);
    if (!finding || focus == PANE_CONSOLE || (focus != PANE_COUNT && pane_types[focus]->placed))
        return (struct question){ .kind = ASKS_ORDER };
    return question_of_finding(scene->playback, finding);
}

struct scene question_scene(const struct scene *scene, struct view *view)
{
    if (scene->view->focus != PANE_CONSOLE || !run_line_count(scene->run, scene->run_step))
        return *scene;
    const size_t line = pane_selected(scene, PANE_CONSOLE);
    struct scene printer = scene_of_thread(scene, run_line(scene->run, line).thread->trace.thread);
    *view = *scene->view;
    view->selected = run_own_line(scene->run, line);
    printer.view = view;
    return printer;
}

size_t findings_by_now(const struct scene *scene)
{
    size_t count = 0;
    for (uint32_t id = 0; id < run_threads(scene->run); id++) {
        const struct playback *thread = run_thread(scene->run, id);
        if (scene_has_thread(scene, id))
            count +=
                findings_distinct(&thread->findings, run_steps_taken(thread, scene->run_step) - 1);
    }
    return count;
}

static struct answer answer_in(const struct scene *scene, uint32_t id, size_t chosen)
{
    const struct scene asked = scene_of_thread(scene, id);
    struct answer answer =
        answer_question(asked.playback, scene->view->question, asked.step, chosen,
                        MAX(scene->layout->narration_cols, SMALLEST_COLS));
    vec_each (struct answer_row, row, &answer.rows)
        row->step = run_step_of(asked.playback, row->step);
    return answer;
}

/* The findings of the workers follow those of the main thread. */
static struct answer list_findings(const struct scene *scene)
{
    const size_t chosen = scene->view->choice;
    struct answer all = answer_in(scene, 0, chosen);
    for (uint32_t id = 1; id < run_threads(scene->run); id++) {
        if (!scene_has_thread(scene, id))
            continue;
        FREED_BY(answer_free) struct answer own = answer_in(scene, id, chosen - all.rows.count);
        buf_puts(&all.footnote, buf_text(&own.footnote));
        vec_each (struct answer_row, row, &own.rows) {
            thread_name(id, &row->cells[1]);
            vec_push(&all.rows, *row);
        }
        own.rows.count = 0;
    }
    return all;
}

struct answer answer_at(const struct scene *scene)
{
    const struct view *view = scene->view;
    return view->question.kind == ASKS_FINDINGS
               ? list_findings(scene)
               : answer_in(scene, view->asked_thread, view->choice);
}

static int indent_of(const struct answer_row *row)
{
    return 2 * MIN(row->indent, DEEPEST_INDENT);
}

static void draw_row(const struct scene *scene, const struct answer_row *row, const int cols[2],
                     bool is_chosen, struct pen pen)
{
    const struct rect place = begin_choice(&pen, is_chosen);
    const int left = pen.x;
    pen.x += cols[0] - text_cols(buf_text(&row->cells[0]));
    pen_text(&pen, ROLE_FAINT, buf_text(&row->cells[0]));
    struct pen middle = pen;
    middle.x = left + cols[0] + (cols[0] ? 2 : 0);
    middle.right = middle.x + cols[1];
    pen.x = middle.right + (cols[1] ? 2 : 0);
    if (row->indent) {
        middle.x += indent_of(row) - 2;
        pen_text(&middle, ROLE_FAINT, "└ ");
    }
    pen_text(&middle, scene_style_of(scene, row->label), buf_text(&row->cells[1]));
    if (is_chosen && row->leads_to.kind != ASKS_ORDER && !row->leads_to.finding)
        pen_right(&pen, ROLE_PLAIN, _("w: who wrote it?"));
    /* A list that grows differs from one write to the next at its end. */
    SCOPED struct buf last = { 0 };
    text_add_abridged(&last, buf_text(&row->cells[2]), pen_room(&pen));
    pen_text(&pen, row->is_error ? ROLE_ERROR : ROLE_PLAIN, buf_text(&last));
    end_choice(pen.grid, place, is_chosen);
}

static void draw_rows(const struct scene *scene, const struct answer *answer, struct grid *grid,
                      struct rect area, struct pen *title)
{
    const size_t first = first_in_view(answer->rows.count, scene->view->choice, area.rows);
    const size_t end = MIN(answer->rows.count, first + (size_t)area.rows);
    int cols[2] = { 0 };
    vec_each (const struct answer_row, row, &answer->rows) {
        cols[0] = MAX(cols[0], text_cols(buf_text(&row->cells[0])));
        cols[1] =
            CLAMP(text_cols(buf_text(&row->cells[1])) + indent_of(row), cols[1], area.cols / 2);
    }
    for (size_t i = first; i < end; i++)
        draw_row(scene, &answer->rows.items[i], cols,
                 i == scene->view->choice && !scene->view->hides_keys,
                 pen_in(grid, area, (int)(i - first)));
    draw_hidden_counts(title, first, answer->rows.count - end);
}

void answer_draw(const struct scene *scene, struct grid *grid, struct rect area)
{
    FREED_BY(answer_free) struct answer answer = answer_at(scene);
    const struct scene asked = scene_of_thread(scene, scene->view->asked_thread);
    struct pen title = draw_heading(grid, rect_take_rows(&area, 1), buf_text(&answer.title));
    if (answer.remark.length) {
        const char *remark = answer.remark.bytes + (*answer.remark.bytes == ' ');
        rect_take_rows(&area, grid_paragraph(grid, area, 0, STYLE_BOLD, remark) + 1);
    }
    const char *footnote = buf_text(&answer.footnote);
    const int footnote_rows =
        *footnote ? grid_paragraph(NULL, area, 0, ROLE_PLAIN, footnote) + 1 : 0;
    const int rows = MIN((int)answer.rows.count, MAX(area.rows - footnote_rows, 1));
    draw_rows(&asked, &answer, grid, rect_take_rows(&area, rows), &title);
    rect_take_rows(&area, 1);
    grid_paragraph(grid, area, 0, ROLE_PLAIN, footnote);
}
