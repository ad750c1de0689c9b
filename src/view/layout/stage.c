#include "view/layout/stage.h"

#include "view/layout/layout.h"

static void forget_source(struct stage *stage)
{
    vec_each (struct code_rows, rows, &stage->files)
        vec_free(rows);
    vec_free(&stage->files);
    vec_free(&stage->windows);
}

void stage_free(struct stage *stage)
{
    forget_source(stage);
}

void stage_reset(struct stage *stage, struct survey survey)
{
    stage_free(stage);
    *stage = (struct stage){ .survey = survey };
}

static bool settings_equal(const struct setting *a, const struct setting *b)
{
    return rect_equal(a->body, b->body) && a->arrangement == b->arrangement &&
           a->alone == b->alone && a->asked == b->asked && a->hides_comments == b->hides_comments;
}

/* Wrapping costs as much as the files are long, and scrolling as the run is, so both are kept. */
static void follow_source_size(struct stage *stage)
{
    const struct rect place = stage->places[PANE_SOURCE];
    if (!place.rows && stage->source_size.rows)
        return;
    if (place.cols != stage->source_size.cols)
        forget_source(stage);
    else if (place.rows != stage->source_size.rows)
        vec_free(&stage->windows);
    stage->source_size = place;
}

void stage_fit(const struct scene *scene, enum arrangement arrangement, struct rect body)
{
    const struct view *view = scene->view;
    struct stage *stage = scene->stage;
    const struct setting setting = {
        .body = body,
        .arrangement = arrangement,
        .alone = view->timeline ? PANE_TIMELINE
                 : view->zoomed ? view->focus
                                : PANE_COUNT,
        .asked = view->asked,
        .hides_comments = view->hides_comments,
    };
    if (settings_equal(&setting, &stage->setting))
        return;
    if (setting.hides_comments != stage->setting.hides_comments)
        forget_source(stage);
    stage->setting = setting;
    layout_panes(scene);
    follow_source_size(stage);
}

const struct code_rows *stage_rows_of(const struct scene *scene, uint32_t source)
{
    struct stage *stage = scene->stage;
    while (stage->files.count <= source)
        vec_push(&stage->files, (struct code_rows){ 0 });
    struct code_rows *rows = &stage->files.items[source];
    if (!rows->count) {
        const int cols = stage->source_size.cols;
        *rows = code_rows_of(scene_code(scene, source), cols ? cols : stage->setting.body.cols,
                             SIZE_MAX);
    }
    return rows;
}
