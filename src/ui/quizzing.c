#include "ui/quizzing.h"

#include "explain/progress.h"
#include "explain/words.h"
#include "ui/keys.h"
#include "ui/pointing.h"
#include "ui/session.h"
#include "ui/terminal.h"
#include "view/draw/text_panel.h"
#include "view/layout/pane.h"
#include "view/screens/quiz.h"

#include <string.h>

static const char separators[] = " ,;'\"";

struct sitting {
    struct quiz *quiz;
    struct quiz_screen screen;
    struct grid grid;
    bool still;
    bool quit;
};

/* Shows the run itself. With a correction, Enter comes back. Returns whether the user quit. */
static bool show_run(const struct sitting *sitting, const struct correction *correction)
{
    const struct quiz *quiz = sitting->quiz;
    struct playback playback;
    struct player player;
    playback_start(&playback, quiz->playback.program, &quiz->playback.scenario, DETAIL_STEPS);
    playback_started(&playback);
    player_init(&player, playback, NULL);
    player.in_quiz = true;
    player.still = sitting->still;
    player.view.hides_comments = !quiz_over(quiz);
    if (correction) {
        player.view.caption = buf_text(&correction->why);
        player_go(&player, correction->step);
    }
    session_run(&player);
    const bool quit = player.request == REQUEST_QUIT;
    player_free(&player);
    return quit;
}

static bool answer(struct sitting *sitting, const char *guess)
{
    struct correction correction = { 0 };
    const bool right = quiz_answer(sitting->quiz, guess, &correction);
    sitting->screen.chosen = 0;
    sitting->screen.view.scrolled = PANE_COUNT;
    buf_truncate(&sitting->screen.message, 0);
    buf_puts(&sitting->screen.message, right ? _("Right.") : "");
    if (!right)
        sitting->quit = show_run(sitting, &correction);
    buf_free(&correction.why);
    return right;
}

/* A slip of the fingers is no wrong answer: what cannot be read stays, to be mended. */
static void answer_typed(struct sitting *sitting)
{
    struct quiz_screen *screen = &sitting->screen;
    char *typed = buf_take(&screen->typed);
    const char *rest = typed + strspn(typed, separators);
    screen->typing = false;
    for (bool right = true; right && *rest && !quiz_over(sitting->quiz);
         rest += strspn(rest, separators)) {
        const char *line = quiz_match(sitting->quiz, rest);
        if (!line) {
            buf_truncate(&screen->message, 0);
            buf_puts(&screen->message,
                     _("This does not start with a line that is still to be printed."));
            buf_puts(&screen->typed, rest);
            screen->typing = true;
            break;
        }
        rest += strlen(line + strspn(line, " "));
        right = answer(sitting, line);
    }
    free(typed);
}

/* The option that a key or a click answers with, or one past the last. */
static size_t option_picked(const struct sitting *sitting, const struct quiz_options *options,
                            int key)
{
    const struct rect pointer = keyboard_pointer();
    const struct hit_region *region =
        grid_region_at(&sitting->grid, REGION_ITEM, pointer.x, pointer.y);
    if (key == PRESS_CLICK)
        return region && region->pane == PANE_OPTIONS ? region->item : options->count;
    if (key == '\n')
        return sitting->screen.chosen;
    return key < quiz_first_key(options) ? options->count : (size_t)(key - quiz_first_key(options));
}

static void press_while_choosing(struct sitting *sitting, int key)
{
    struct quiz_screen *screen = &sitting->screen;
    const struct quiz_options options = quiz_options(sitting->quiz);
    const struct scene scene = quiz_screen_scene(screen);
    const enum action action = keys_action(key);
    const size_t picked = option_picked(sitting, &options, key);
    const bool down = action == ACTION_ITEM_DOWN || action == ACTION_WHEEL_DOWN;
    if (action == ACTION_QUIT)
        sitting->quit = true;
    else if (down || action == ACTION_ITEM_UP || action == ACTION_WHEEL_UP)
        pointing_scroll(&scene, &screen->view, PANE_SOURCE, down);
    else if (options.count == 0)
        sitting->quit = action == ACTION_CONFIRM && show_run(sitting, NULL);
    else if (action == ACTION_STEP_ON || action == ACTION_STEP_BACK)
        screen->chosen =
            (screen->chosen + (action == ACTION_STEP_ON ? 1 : options.count - 1)) % options.count;
    else if (picked < options.count)
        answer(sitting, options.texts[picked]);
    else if (key == 't')
        buf_truncate(&screen->message, 0);
    screen->typing = key == 't' && options.count;
}

static bool show_preparation(void *context, struct progress progress)
{
    struct sitting *sitting = context;
    struct buf text = { 0 };
    buf_printf(&text, "%s\n", _("Any order that this search finds will count as right."));
    progress_say(progress, &text);
    buf_printf(&text, " %s", _("q stops."));
    terminal_fit(&sitting->grid);
    text_panel_draw(&(struct text_panel){ .title = _("Preparing the quiz"), .text = text.bytes },
                    &sitting->grid, (struct rect){ 0, 0, sitting->grid.cols, sitting->grid.rows });
    terminal_show(&sitting->grid);
    buf_free(&text);
    for (int key; !sitting->quit && (key = terminal_wait(-1, 0)) != PRESS_NONE;)
        sitting->quit = keys_action(key) == ACTION_QUIT;
    return !sitting->quit;
}

bool quizzing_prepare(struct quiz *quiz, struct playback playback, size_t most_runs)
{
    struct sitting sitting = { 0 };
    progress_watch(show_preparation, &sitting);
    quiz_init(quiz, playback, most_runs);
    progress_watch(NULL, NULL);
    grid_free(&sitting.grid);
    return !sitting.quit;
}

void quizzing_run(struct quiz *quiz, bool still)
{
    struct sitting sitting = { .quiz = quiz, .still = still };
    struct quiz_screen *screen = &sitting.screen;
    quiz_screen_init(screen, quiz);
    while (!sitting.quit) {
        terminal_fit(&sitting.grid);
        quiz_screen_draw(screen, &sitting.grid);
        terminal_show(&sitting.grid);
        const int key = terminal_wait(-1, -1);
        if (!screen->typing)
            press_while_choosing(&sitting, key);
        else if (key == '\n')
            answer_typed(&sitting);
        else if (!keyboard_edit_line(&screen->typed, key))
            screen->typing = key != PRESS_ESCAPE;
    }
    grid_free(&sitting.grid);
    quiz_screen_free(screen);
}
