#include "ui/saving.h"

#include "explain/words.h"
#include "ui/terminal.h"

#include <sys/stat.h>

/* The name on offer is used if nothing is typed. */
static void show_prompt(struct player *player)
{
    char *offered = program_name_for_copy(player->playback.program);
    say(&player->message, N_("Save as ({what}): "), (struct blanks){ .what = offered });
    buf_printf(&player->message, "%s_", buf_text(&player->typed));
    free(offered);
}

void saving_begin(struct player *player)
{
    player_open(player, OVERLAY_ASK_FILE);
    buf_truncate(&player->typed, 0);
    show_prompt(player);
}

static void complete_path(struct player *player)
{
    char *typed = buf_take(&player->typed);
    char *offered = program_name_for_copy(player->playback.program);
    const char *home = getenv("HOME");
    if (home && str_starts(typed, "~/"))
        buf_printf(&player->typed, "%s%s", home, typed + 1);
    else
        buf_puts(&player->typed, *typed ? typed : offered);
    free(offered);
    free(typed);
}

static void accept_name(struct player *player)
{
    struct stat status;
    const struct program *program = player->playback.program;
    complete_path(player);
    const bool is_page = program->format == FORMAT_PAGE;
    const char *name = player->typed.bytes;
    if (is_page != (program_format_of(name, program_text(program)) == FORMAT_PAGE) ||
        (program_main(program)->has_types && is_javascript_name(name))) {
        say(&player->message, N_("Not saved: it would not run under that name. End it in {what}"),
            (struct blanks){ .what = program_ending(program) });
        return;
    }
    if (lstat(player->typed.bytes, &status) != 0 || is_folder(player->typed.bytes)) {
        player->request = REQUEST_SAVE;
        return;
    }
    player->view.overlay = OVERLAY_ASK_REPLACE;
    say(&player->message, N_("Replace the file that is there? y or n: {what}"),
        (struct blanks){ .what = player->typed.bytes });
}

void saving_press(struct player *player, int key)
{
    const bool is_naming = player->view.overlay == OVERLAY_ASK_FILE;
    /* Were a stray key to end the prompt, the rest of the name would be taken as commands. */
    if (is_naming && key != '\n' && key != PRESS_ESCAPE) {
        terminal_edit_line(&player->typed, key);
        show_prompt(player);
        return;
    }
    player->view.overlay = OVERLAY_NONE;
    if (is_naming && key == '\n')
        accept_name(player);
    else if (!is_naming && (key == 'y' || key == 'Y'))
        player->request = REQUEST_SAVE;
    else
        player_tell(player, N_("Not saved."));
}
