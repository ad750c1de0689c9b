/* The line at the foot of the screen, for typing a line, a step, a search, a name or an input. */
#include "ui/commands/commands.h"
#include "ui/keyboard.h"
#include "view/panes/source.h"

enum {
    LONGEST_NUMBER = 9,
    DECIMAL = 10
};

void prompt_show(struct player *player)
{
    static const char *const prompts[] = {
        [OVERLAY_ASK_LINE] = N_("Set or clear a breakpoint at LINE or FILE:LINE: "),
        [OVERLAY_ASK_STEP] = N_("This is step {n}. Go to step: "),
        [OVERLAY_ASK_TEXT] = N_("Find in the source and the console: "),
        [OVERLAY_ASK_FILE] = N_("Save as ({what}): "),
        [OVERLAY_ASK_REQUEST] = N_("Send /path, or METHOD /path BODY: "),
        [OVERLAY_ASK_KEYS] = N_("Type in {what} (Tab: another field): "),
        [OVERLAY_ASK_ARGUMENTS] = N_("Run with NAME=VALUE… ARGUMENT… < LINE…: "),
    };
    const enum overlay asked = player->view.overlay;
    SCOPED char *name =
        asked == OVERLAY_ASK_FILE ? program_name_for_copy(player->playback.program) : NULL;
    SCOPED char *field = asked == OVERLAY_ASK_KEYS ? input_chosen_field(player) : NULL;
    say(&player->message, prompts[asked], .what = field ? click_target_name(field) : name,
        .n = (int64_t)player->step);
    buf_printf(&player->message, "%s_", buf_text(&player->typed));
}

void prompt_open(struct player *player, enum overlay prompt)
{
    const struct scene scene = player_scene(player);
    player_open(player, prompt);
    buf_truncate(&player->typed, 0);
    if (prompt == OVERLAY_ASK_LINE && player->view.focus == PANE_SOURCE)
        buf_add_integer(&player->typed,
                        source_position_of_item(&scene, player->view.selected).line);
    prompt_show(player);
}

void prompt_begin(struct player *player, enum action action)
{
    prompt_open(player, action == ACTION_ASK_LINE   ? OVERLAY_ASK_LINE
                        : action == ACTION_ASK_STEP ? OVERLAY_ASK_STEP
                                                    : OVERLAY_ASK_TEXT);
}

/* False unless the text is only a number. A very long one counts as UINT32_MAX. */
static bool read_number(const char *text, size_t *number)
{
    text += strspn(text, " ");
    const size_t digits = strspn(text, "0123456789");
    *number = digits > LONGEST_NUMBER ? UINT32_MAX : strtoul(text, NULL, DECIMAL);
    return digits && !text[digits + strspn(text + digits, " ")];
}

/* A file may be named by the end of its path. */
static uint32_t source_typed(const struct player *player)
{
    const char *typed = buf_text(&player->typed);
    typed += strspn(typed, " ");
    typed += str_starts(typed, "./") ? strlen("./") : 0;
    SCOPED char *ending = str_format("/%.*s", (int)(strrchr(typed, ':') - typed), typed);
    uint32_t found = 0;
    for (uint32_t source = (uint32_t)player->playback.trace.sources.count; source; source--) {
        const struct file *file = playback_file(&player->playback, source);
        if (str_equal(file->name, ending + 1) || str_ends(file->path, ending))
            found = source;
    }
    return found;
}

static void toggle_at(struct player *player, uint32_t source, const char *line)
{
    const struct scene scene = player_scene(player);
    size_t number = 0;
    if (!source)
        player_tell(player, N_("The program loads no such file. F lists its files."));
    else if (!read_number(line, &number) || !number ||
             number > vec_last(scene_code_rows(&scene, source))->line)
        player_tell(player, N_("There is no such line."));
    else
        move_toggle_breakpoint(player, (struct position){ source, (uint32_t)number });
}

/* The file may be one that the run has yet to load. */
static bool knows_file(struct player *player, size_t *found)
{
    *found = player->step;
    return source_typed(player) || player->playback.trace.finished;
}

static void toggle_in_file(struct player *player)
{
    toggle_at(player, source_typed(player), strrchr(buf_text(&player->typed), ':') + 1);
}

static void act(struct player *player, enum overlay asked)
{
    const struct scene scene = player_scene(player);
    const char *typed = buf_text(&player->typed);
    size_t step = 0;
    if (asked == OVERLAY_ASK_TEXT)
        search_text(player, typed);
    else if (!*typed)
        return;
    else if (asked == OVERLAY_ASK_LINE && strchr(typed, ':'))
        player_await(player, knows_file, toggle_in_file);
    else if (asked == OVERLAY_ASK_LINE)
        toggle_at(player, source_position_of_item(&scene, 0).source, typed);
    else if (read_number(typed, &step))
        player_go(player, step);
}

void prompt_press(struct player *player, int key)
{
    const enum overlay asked = player->view.overlay;
    const bool is_digit = key >= '0' && key <= '9';
    const bool takes_key = asked != OVERLAY_ASK_STEP || is_digit || key == PRESS_BACKSPACE;
    const bool is_input = asked >= OVERLAY_ASK_REQUEST;
    player->view.choice += is_input && key == '\t';
    if ((is_input && key == '\t') || (takes_key && keyboard_edit_line(&player->typed, key))) {
        prompt_show(player);
        return;
    }
    player->view.overlay = OVERLAY_NONE;
    if (key == '\n')
        (is_input ? input_submit : act)(player, asked);
}
