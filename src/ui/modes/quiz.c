/* Lets the user answer a quiz. */
#include "view/screens/quiz.h"
#include "ui/commands/commands.h"
#include "ui/keyboard.h"
#include "ui/keys.h"
#include "ui/modes/modes.h"
#include "view/progress_line.h"

static const char separators[] = " ,;'\"";

struct quiz_mode {
    struct quiz *quiz;
    struct quiz_screen screen;
    struct progress progress; /* while the quiz is being prepared */
    bool no_motion;
    bool quit;
};

/* Shows the run itself. With a correction, Enter comes back. Returns whether the user quit. */
static bool show_run(const struct quiz_mode *mode, const struct correction *correction)
{
    const struct quiz *quiz = mode->quiz;
    struct playback playback;
    FREED_BY(player_free) struct player player;
    playback_start(&playback, quiz->playback.program, &quiz->playback.scenario, DETAIL_STEPS);
    playback_started(&playback);
    player_init(&player, playback, NULL);
    player.in_quiz = true;
    player.no_motion = mode->no_motion;
    player.view.hides_comments = !quiz_over(quiz);
    if (correction) {
        player.view.caption = buf_text(&correction->why);
        player_go(&player, correction->step);
    }
    play_mode_run(&player);
    return player.request == REQUEST_QUIT;
}

static bool answer(struct quiz_mode *mode, const char *guess)
{
    struct correction correction = { 0 };
    const bool right = quiz_answer(mode->quiz, guess, &correction);
    mode->screen.chosen = 0;
    mode->screen.view.scrolled = PANE_COUNT;
    buf_truncate(&mode->screen.message, 0);
    buf_puts(&mode->screen.message, right ? _("Right.") : "");
    if (!right)
        mode->quit = show_run(mode, &correction);
    buf_free(&correction.why);
    return right;
}

/* A typing mistake is not a wrong answer. Text that matches no line stays, to be corrected. */
static void answer_typed(struct quiz_mode *mode)
{
    struct quiz_screen *screen = &mode->screen;
    SCOPED char *typed = buf_take(&screen->typed);
    const char *rest = typed + strspn(typed, separators);
    screen->typing = false;
    for (bool right = true; right && *rest && !quiz_over(mode->quiz);
         rest += strspn(rest, separators)) {
        const char *line = quiz_match(mode->quiz, rest);
        if (!line) {
            buf_truncate(&screen->message, 0);
            buf_puts(&screen->message,
                     _("This does not start with a line that is still to be printed."));
            buf_puts(&screen->typed, rest);
            screen->typing = true;
            break;
        }
        rest += strlen(line + strspn(line, " "));
        right = answer(mode, line);
    }
}

/* The option that a key or a click answers with, or one past the last. */
static size_t option_picked(const struct quiz_mode *mode, const struct quiz_options *options,
                            const struct keypress *press)
{
    const int key = press->key;
    const struct hit_region *region =
        grid_region_at(press->drawn, REGION_ITEM, press->pointer.x, press->pointer.y);
    if (key == PRESS_CLICK)
        return region && region->pane == PANE_OPTIONS ? region->item : options->count;
    if (key == '\n')
        return mode->screen.chosen;
    return key < quiz_first_key(options) ? options->count : (size_t)(key - quiz_first_key(options));
}

static void press_while_choosing(struct quiz_mode *mode, const struct keypress *press)
{
    struct quiz_screen *screen = &mode->screen;
    const struct quiz_options options = quiz_options(mode->quiz);
    const struct scene scene = quiz_screen_scene(screen);
    const enum action action = keys_action(press->key);
    const size_t picked = option_picked(mode, &options, press);
    const bool down = action == ACTION_ITEM_DOWN || action == ACTION_WHEEL_DOWN;
    if (action == ACTION_QUIT)
        mode->quit = true;
    else if (down || action == ACTION_ITEM_UP || action == ACTION_WHEEL_UP)
        mouse_scroll(&scene, &screen->view, PANE_SOURCE, down);
    else if (options.count == 0)
        mode->quit = action == ACTION_CONFIRM && show_run(mode, NULL);
    else if (action == ACTION_STEP_ON || action == ACTION_STEP_BACK)
        screen->chosen =
            (screen->chosen + (action == ACTION_STEP_ON ? 1 : options.count - 1)) % options.count;
    else if (picked < options.count)
        answer(mode, options.texts[picked]);
    else if (press->key == 't')
        buf_truncate(&screen->message, 0);
    screen->typing = press->key == 't' && options.count;
}

static bool press(void *state, const struct keypress *press)
{
    struct quiz_mode *mode = state;
    struct quiz_screen *screen = &mode->screen;
    if (!screen->typing)
        press_while_choosing(mode, press);
    else if (press->key == '\n')
        answer_typed(mode);
    else if (!keyboard_edit_line(&screen->typed, press->key))
        screen->typing = press->key != PRESS_ESCAPE;
    return mode->quit;
}

static void draw(void *state, struct grid *grid)
{
    struct quiz_mode *mode = state;
    quiz_screen_draw(&mode->screen, grid);
}

void quiz_mode_run(struct quiz *quiz, bool no_motion)
{
    struct quiz_mode mode = { .quiz = quiz, .no_motion = no_motion };
    quiz_screen_init(&mode.screen, quiz);
    input_loop_run(&(struct mode){ .press = press, .draw = draw }, &mode);
    quiz_screen_free(&mode.screen);
}

static bool press_while_preparing(void *state, const struct keypress *press)
{
    struct quiz_mode *mode = state;
    mode->quit = keys_action(press->key) == ACTION_QUIT;
    return mode->quit;
}

static void draw_preparation(void *state, struct grid *grid)
{
    const struct quiz_mode *mode = state;
    SCOPED struct buf text = { 0 };
    buf_printf(&text, "%s\n", _("Any order that this search finds will count as right."));
    progress_say(mode->progress, &text);
    buf_printf(&text, " %s", _("q stops."));
    text_panel_draw(&(struct text_panel){ .title = _("Preparing the quiz"), .text = text.bytes },
                    grid, (struct rect){ 0, 0, grid->cols, grid->rows });
}

static bool show_preparation(void *state, struct progress progress)
{
    struct quiz_mode *mode = state;
    mode->progress = progress;
    const struct mode preparing = { press_while_preparing, .draw = draw_preparation,
                                    .polls = true };
    input_loop_run(&preparing, mode);
    return !mode->quit;
}

bool quiz_mode_prepare(struct quiz *quiz, struct playback playback, size_t most_runs)
{
    struct quiz_mode mode = { 0 };
    progress_watch(show_preparation, &mode);
    quiz_init(quiz, playback, most_runs);
    progress_watch(NULL, NULL);
    return !mode.quit;
}
