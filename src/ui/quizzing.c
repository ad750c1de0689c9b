#include "ui/quizzing.h"

#include "explain/words.h"
#include "ui/session.h"
#include "ui/terminal.h"
#include "view/panes.h"
#include "view/quiz_sheet.h"

#include <string.h>

static const char separators[] = " ,;'\"";

/* Shows the run itself. With a correction, Enter comes back. Returns whether the user quit. */
static bool show_run(const struct quiz *quiz, const struct correction *correction)
{
    struct playback playback;
    struct player player;
    playback_start(&playback, quiz->playback.program, &quiz->playback.scenario, DETAIL_STEPS);
    playback_started(&playback);
    player_init(&player, playback, NULL);
    player.in_quiz = true;
    if (correction) {
        player.view.caption = buf_text(&correction->why);
        player.view.badge = _(" Enter: back to the quiz ");
        player_go(&player, correction->step);
    }
    session_run(&player);
    const bool quit = player.request == REQUEST_QUIT;
    player_free(&player);
    return quit;
}

struct sitting {
    struct quiz *quiz;
    struct quiz_sheet sheet;
    bool quit;
};

static bool answer(struct sitting *sitting, const char *guess)
{
    struct correction correction = { 0 };
    const bool right = quiz_answer(sitting->quiz, guess, &correction);
    sitting->sheet.chosen = 0;
    buf_truncate(&sitting->sheet.message, 0);
    buf_puts(&sitting->sheet.message, right ? _("Right.") : "");
    if (!right)
        sitting->quit = show_run(sitting->quiz, &correction);
    buf_free(&correction.why);
    return right;
}

/* A slip of the fingers is no wrong answer: what cannot be read stays, to be mended. */
static void answer_typed(struct sitting *sitting)
{
    struct quiz_sheet *sheet = &sitting->sheet;
    char *typed = buf_take(&sheet->typed);
    const char *rest = typed + strspn(typed, separators);
    sheet->typing = false;
    for (bool right = true; right && *rest && !quiz_over(sitting->quiz);
         rest += strspn(rest, separators)) {
        const char *line = quiz_match(sitting->quiz, rest);
        if (!line) {
            buf_truncate(&sheet->message, 0);
            buf_puts(&sheet->message,
                     _("This does not start with a line that is still to be printed."));
            buf_puts(&sheet->typed, rest);
            sheet->typing = true;
            break;
        }
        rest += strlen(line + strspn(line, " "));
        right = answer(sitting, line);
    }
    free(typed);
}

static void scroll_source(struct quiz_sheet *sheet, int key)
{
    const size_t distance = 5;
    const struct scene scene = scene_at(&sheet->quiz->playback, 0, &sheet->view);
    const size_t now = sheet->view.selected;
    sheet->view.focus = PANE_SOURCE;
    sheet->view.selected = key == 'j'
                               ? MIN(now + distance, pane_last_selectable(&scene, PANE_SOURCE))
                               : MAX(now, distance) - distance;
}

static void press_while_choosing(struct sitting *sitting, int key)
{
    struct quiz_sheet *sheet = &sitting->sheet;
    const struct quiz_options options = quiz_options(sitting->quiz);
    const int picked = key - quiz_first_key(&options);
    if (key == 'q')
        sitting->quit = true;
    else if (key == 'j' || key == 'k')
        scroll_source(sheet, key);
    else if (options.count == 0)
        sitting->quit = key == '\n' && show_run(sitting->quiz, NULL);
    else if (key == PRESS_DOWN || key == PRESS_UP)
        sheet->chosen =
            (sheet->chosen + (key == PRESS_DOWN ? 1 : options.count - 1)) % options.count;
    else if (key == '\n' || (picked >= 0 && picked < (int)options.count))
        answer(sitting, options.texts[key == '\n' ? sheet->chosen : (size_t)picked]);
    else
        sheet->typing = key == 't';
}

void quizzing_run(struct quiz *quiz)
{
    struct sitting sitting = { .quiz = quiz, .sheet = { .quiz = quiz, .view.focus = PANE_COUNT } };
    struct quiz_sheet *sheet = &sitting.sheet;
    struct grid grid = { 0 };
    while (!sitting.quit) {
        terminal_fit(&grid);
        quiz_sheet_draw(sheet, &grid);
        terminal_show(&grid);
        const int key = terminal_wait(-1, -1);
        if (!sheet->typing)
            press_while_choosing(&sitting, key);
        else if (key == '\n')
            answer_typed(&sitting);
        else if (!terminal_edit_line(&sheet->typed, key))
            sheet->typing = key != PRESS_ESCAPE;
    }
    grid_free(&grid);
    buf_free(&sheet->typed);
    buf_free(&sheet->message);
}
