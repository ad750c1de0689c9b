#include "export/capture.h"

#include "course/slides.h"
#include "explain/captions.h"
#include "explain/names.h"
#include "export/md.h"
#include "export/prose.h"
#include "playback/progress.h"
#include "ui/commands/commands.h"
#include "ui/keyboard.h"
#include "ui/tour_player.h"
#include "view/screens/run.h"

/* About 17 letters a second, as in subtitles, or 5.5 Chinese characters. */
enum {
    LOOKING_MS = 1000,
    LETTER_MS = 60,
    WIDE_LETTER_MS = 180,
};

int64_t capture_reading_ms(const char *words)
{
    int64_t ms = LOOKING_MS;
    for (struct glyph glyph; *words; words += glyph.bytes) {
        glyph = text_glyph(words);
        const bool is_line = glyph.code >= U'─' && glyph.code <= U'▟';
        if (!is_line && !str_starts(words, "  "))
            ms += glyph.cols == 2 ? WIDE_LETTER_MS : LETTER_MS;
    }
    return ms;
}

/* The same for some rows, less those that were on the screen before. That may have no rows. */
static int64_t rows_reading_ms(const struct grid *frame, const struct grid *before, int top)
{
    const size_t row_bytes = (size_t)frame->cols * sizeof(struct cell);
    SCOPED struct buf words = { 0 };
    bool has_changed = false;
    for (int y = 0; y < frame->rows; y++) {
        const struct grid row = { frame->cols, 1, .cells = grid_cell(frame, 0, y) };
        const bool is_new =
            !before->rows || memcmp(row.cells, grid_cell(before, 0, y), row_bytes) != 0;
        if (is_new && y >= top)
            grid_text(&row, &words);
        has_changed |= is_new;
    }
    return has_changed ? capture_reading_ms(buf_text(&words)) : 0;
}

/* A resting frame stays for `rest_ms`, and a moving one until the next. */
static void show(struct camera *camera, const struct player *player, const struct grid *frame)
{
    camera->is_at_rest = !player || !player_is_moving(player);
    camera->handler(camera, player, frame);
    camera->now_ms += camera->is_at_rest ? camera->rest_ms : camera->frame_ms;
    buf_free(&camera->marker);
}

/* Consumes the Markdown. */
static void show_slides(struct camera *camera, struct buf markdown, const char *title)
{
    const struct recording *recording = camera->recording;
    FREED_BY(deck_free) struct deck deck = { .markdown = markdown };
    FREED_BY(grid_free) struct grid frame = { 0 };
    deck_fit(&deck, recording->cols, recording->rows);
    for (; markdown.length && deck.shown < deck.slides.count; deck.shown++) {
        grid_reset(&frame, recording->cols, recording->rows);
        deck_draw(&deck, title, &frame);
        buf_puts(&camera->marker, deck.slides.items[deck.shown].heading);
        camera->rest_ms = rows_reading_ms(&frame, &(struct grid){ 0 }, 1);
        show(camera, NULL, &frame);
    }
}

/* A course that has a title of its own opens with that slide. */
void capture_title(struct recording *recording)
{
    struct buf markdown = { 0 };
    if (recording->course && recording->course->examples.title)
        return;
    buf_puts(&markdown, "# ");
    slides_add_escaped(&markdown, recording->title);
    show_slides(recording->state, markdown, "loopscope");
}

void capture_slides(const struct program *program, enum lesson_field side,
                    struct recording *recording)
{
    struct buf markdown = { 0 };
    caption_slides(program, side, &markdown);
    show_slides(recording->state, markdown, recording->title);
}

void capture_note(const struct program *program, struct recording *recording)
{
    struct buf markdown = { 0 };
    buf_puts(&markdown, "# ");
    slides_add_escaped(&markdown, prose_title(program));
    buf_putc(&markdown, '\n');
    md_add_fenced(&markdown, "text", recording->note);
    show_slides(recording->state, markdown, recording->title);
}

void capture_frame(struct player *player, const struct recording *recording, struct grid *frame)
{
    progress_report(STAGE_DRAWING, player->step);
    grid_reset(frame, recording->cols, recording->rows);
    player->size = (struct rect){ 0, 0, recording->cols, recording->rows };
    if (!player->is_touring)
        ask_show_preset(player, recording->preset);
    player_draw(player, frame);
    player->drawn = NULL;
}

void capture_panes_text(const struct player *player, const struct grid *frame, struct buf *out)
{
    struct layout layout = player->layout;
    const struct scene scene =
        scene_of_run(&player->playback, player->step, &player->view, &layout);
    const struct rect panes = screen_body(&scene, frame->cols, frame->rows);
    const struct grid part = { .cols = panes.cols,
                               .rows = panes.rows,
                               .cells = grid_cell(frame, 0, panes.y) };
    grid_text(&part, out);
    while (out->length > 1 && str_starts(out->bytes + out->length - 2, "\n\n"))
        buf_truncate(out, out->length - 1);
}

static void add_caption(const struct playback *run, size_t step, struct buf *out)
{
    const struct thread_step at = run_step(run, step);
    caption_at(at.thread, at.step, out);
}

/* The first step before a rest whose caption would not be seen otherwise; or else that rest. */
static size_t next_stop(const struct player *player, size_t rest, struct map *seen)
{
    SCOPED struct buf last = { 0 };
    SCOPED struct buf caption = { 0 };
    size_t step = player->step;
    add_caption(&player->playback, rest, &last);
    for (bool is_new = false; step < rest && !is_new;) {
        buf_truncate(&caption, 0);
        add_caption(&player->playback, ++step, &caption);
        drop_key_hints(&caption);
        is_new = caption.length && !str_starts(buf_text(&last), caption.bytes) &&
                 !(*map_at(seen, caption.bytes, caption.length))++;
    }
    return step;
}

/* Presses what a viewer with no tour would. False at the end of the run. */
static bool press_on(struct player *player, bool statements, struct map *seen)
{
    size_t rest;
    if (!run_next_rest(&player->playback, player->step, &rest))
        return false;
    const size_t stop = statements || player_steps_by_statement(player)
                            ? player->step + 1
                            : next_stop(player, rest, seen);
    const bool is_space = !statements && (stop == rest || player_steps_by_statement(player));
    vec_push(&player->pressed, is_space ? ' ' : PRESS_DOWN);
    player_move_to(player, stop);
    return true;
}

/* The moments are the sentences of a tour, or if it has none, the callbacks. */
static void name_moment(const struct player *player, size_t *callback, struct buf *marker)
{
    const struct playback *run = &player->playback;
    const size_t reached = run_callbacks(run, player->step);
    if (player->tour && player->tour->longest_sentence) {
        const char *sentence = player_cue(player)->sentence;
        buf_puts(marker, sentence && !marker->length ? sentence : "");
    } else if (reached != *callback && reached && !marker->length) {
        const struct thread_step begin = run_step(run, run_begin(run, reached));
        const struct trace *trace = &begin.thread->trace;
        buf_printf(marker, "%zu: ", reached);
        name_in_list(trace, trace_step_event(trace, begin.step)->label, marker);
    }
    *callback = reached;
}

/* The words are below the panes, or all over an overlay. */
static int64_t resting_ms(struct player *player, const struct grid *frame,
                          const struct grid *before)
{
    const struct scene scene = player_scene(player);
    const struct rect body = screen_body(&scene, frame->cols, frame->rows);
    const int top = body.rows == frame->rows - 2 ? body.y : body.y + body.rows;
    return rows_reading_ms(frame, before, top) + player_cue(player)->wait_ms;
}

/* Shows all that a press leads to, and leaves the resting screen in `frame`. */
static void show_press(struct camera *camera, struct player *player, struct grid *frame,
                       const struct grid *before)
{
    const struct grid nothing = { 0 };
    while (player->goal && playback_read(&player->playback, -1))
        player_advance(player, camera->now_ms);
    do {
        player_advance(player, camera->now_ms);
        capture_frame(player, camera->recording, frame);
        camera->rest_ms = player_is_moving(player) ? 0 : resting_ms(player, frame, before);
        show(camera, player, frame);
        /* Motion takes the words away, so any that come back must be read again. */
        before = &nothing;
    } while (!camera->is_at_rest);
    player->now_ms = camera->now_ms;
}

void capture_run(struct player *player, struct recording *recording)
{
    struct camera *camera = recording->state;
    const bool no_motion = player->no_motion;
    struct grid frames[2] = { { 0 }, { 0 } };
    FREED_BY(map_free) struct map captions = { 0 };
    player->view.hides_keys = true;
    player->now_ms = player->pressed_ms = camera->now_ms;
    player->size = (struct rect){ 0, 0, recording->cols, recording->rows };
    tour_player_seek(player, 0);
    player_settle(player);
    size_t callback = run_callbacks(&player->playback, player->step);
    buf_puts(&camera->marker, recording->course ? prose_title(player->playback.program) : "");
    for (int presses = 0, goes_on = true; goes_on; presses++) {
        struct grid *frame = &frames[presses % 2];
        name_moment(player, &callback, &camera->marker);
        show_press(camera, player, frame, &frames[(presses + 1) % 2]);
        player->no_motion = no_motion || presses >= camera->moving_presses ||
                            (recording->preset == PRESET_WHY && !player->tour);
        if (player->tour)
            player_settle(player);
        goes_on = player->tour ? tour_player_next(player)
                               : press_on(player, recording->statements, &captions);
    }
    player->no_motion = no_motion;
    grid_free(&frames[0]);
    grid_free(&frames[1]);
}

/* At the very end, no variable is in scope and no callback is there to ask about. */
size_t capture_best_step(const struct playback *playback, enum view_preset preset)
{
    size_t step = MIN(run_step_count(playback) - 1, LONGEST_RECORDING);
    const bool needs_callback =
        preset == PRESET_VARIABLES || preset == PRESET_ENGINE || preset == PRESET_WHY;
    for (; needs_callback && step; step--) {
        const struct thread_step at = run_step(playback, step);
        if (trace_step_event(&at.thread->trace, at.step)->kind == EVENT_END)
            break;
    }
    return step;
}
