/* Asks where to save the program, and whether a file that is there may be replaced. */
#include "course/course.h"
#include "ui/commands/commands.h"
#include "ui/keyboard.h"

#include <sys/stat.h>

/* The name on offer is used if nothing is typed. */
static void complete_path(struct player *player)
{
    SCOPED char *typed = buf_take(&player->typed);
    SCOPED char *offered = program_name_for_copy(player->playback.program);
    const char *home = getenv("HOME");
    if (home && str_starts(typed, "~/"))
        buf_printf(&player->typed, "%s%s", home, typed + 1);
    else
        buf_puts(&player->typed, *typed ? typed : offered);
}

static bool is_own_file(const struct player *player, const char *path)
{
    const struct program *program = player->playback.program;
    return (program->folder && is_same_file(path, program_main(program)->path)) ||
           (player->saved_as && is_same_file(path, player->saved_as));
}

const char *save_current_file(const struct player *player)
{
    const struct program *program = player->playback.program;
    return player->saved_as || !program->folder ? player->saved_as : program_main(program)->path;
}

void save_take_name(struct player *player)
{
    const char *path = save_current_file(player);
    const char *code = program_text(player->playback.program);
    if (path)
        vec_push(&player->earlier_files,
                 (struct earlier_file){ mem_strdup(path), mem_strdup(code) });
    free(player->saved_as);
    player->saved_as = buf_take(&player->typed);
}

/* Whether the program was in that file earlier, and the file holds more than was shown. */
static bool has_unseen_text(const struct player *player, const char *path)
{
    const char *code = NULL;
    vec_each (const struct earlier_file, file, &player->earlier_files) {
        if (is_same_file(path, file->path))
            code = file->code;
    }
    return code && !file_holds_only(path, code);
}

/*
 * Why the program must not be written there, or NULL. The user is not asked instead: they would
 * assume that the file holds only what is on the screen, and agree to lose the rest.
 */
static const char *objection_to(const struct player *player, const char *path)
{
    const struct program *program = player->playback.program;
    const bool is_page = program->format == FORMAT_PAGE;
    if (is_markdown(path) || (program->example && is_same_file(path, program_main(program)->path)))
        return N_("Not saved: S writes only the code, so it needs a name that ends in {what}");
    if (is_page != (program_format_of(path, program_text(program)) == FORMAT_PAGE) ||
        (program_main(program)->has_types && is_javascript_name(path)))
        return N_("Not saved: it would not run under that name. End it in {what}");
    if (is_read_only(path))
        return N_("Not saved: that file is read-only. Give another name.");
    if (!is_own_file(player, path))
        return has_unseen_text(player, path)
                   ? N_("Not saved: that file has more in it than this code. Give another name.")
                   : NULL;
    if (file_holds_only(path, program_text(program)))
        return N_("That file holds this program already.");
    return program->tidying.dropped && is_same_file(path, program_main(program)->path)
               ? N_("Not saved: that file has more in it than this code. Give another name.")
               : N_("Not saved: that file has changed. Give another name, or press r to reload.");
}

/* False, once the user has been told why not. */
static bool may_save(struct player *player)
{
    const char *objection = objection_to(player, player->typed.bytes);
    if (objection)
        say(&player->message, objection, .what = program_ending(player->playback.program));
    return !objection;
}

static void accept_name(struct player *player)
{
    struct stat status;
    complete_path(player);
    if (!may_save(player))
        return;
    if (lstat(player->typed.bytes, &status) != 0 || is_folder(player->typed.bytes)) {
        player->request = REQUEST_SAVE;
        return;
    }
    player->view.overlay = OVERLAY_ASK_REPLACE;
    say(&player->message, N_("Replace the file that is there? y or n: {what}"),
        .what = player->typed.bytes);
}

void save_press(struct player *player, int key)
{
    const bool is_naming = player->view.overlay == OVERLAY_ASK_FILE;
    /* Were a stray key to end the prompt, the rest of the name would be taken as commands. */
    if (is_naming && key != '\n' && key != PRESS_ESCAPE) {
        keyboard_edit_line(&player->typed, key);
        prompt_show(player);
        return;
    }
    player->view.overlay = OVERLAY_NONE;
    if (is_naming && key == '\n')
        accept_name(player);
    else if (!is_naming && (key == 'y' || key == 'Y'))
        player->request = may_save(player) ? REQUEST_SAVE : REQUEST_NONE;
    else
        player_tell(player, N_("Not saved."));
}
