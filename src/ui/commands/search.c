/* Finding a place in the program: by its text, or in the list of its files. */
#include "ui/commands/commands.h"
#include "view/panes/source.h"

/* The console comes after the last file. Lines count from 1. */
struct search {
    struct scene scene;
    const char *text;
    uint32_t console;
    struct position after;
    struct position first;
    struct position next;
    int64_t count;
    int64_t number; /* of `next` among them */
};

static void offer(struct search *search, struct position at, const struct buf *line)
{
    if (!strcasestr(buf_text(line), search->text))
        return;
    const bool is_after = at.source > search->after.source ||
                          (at.source == search->after.source && at.line > search->after.line);
    if (!search->count++)
        search->first = at;
    if (is_after && !search->next.line) {
        search->next = at;
        search->number = search->count;
    }
}

static void search_file(struct search *search, uint32_t source)
{
    const struct code code = scene_code(&search->scene, source);
    SCOPED struct buf text = { 0 };
    for (uint32_t line = code.header_lines + 1; line <= code.file->line_starts.count; line++) {
        const size_t start = file_line_start(code.file, line);
        buf_truncate(&text, 0);
        buf_add(&text, code.file->text + start,
                program_code_end(code.program, code.file, line) - start);
        offer(search, (struct position){ source, line - code.header_lines }, &text);
    }
}

static void search_console(struct search *search)
{
    const struct scene *scene = &search->scene;
    SCOPED struct buf text = { 0 };
    for (size_t line = 0; line < run_line_count(scene->run, scene->run_step); line++) {
        buf_truncate(&text, 0);
        run_add_line(scene->run, line, scene->run_step, false, &text);
        offer(search, (struct position){ search->console, (uint32_t)line + 1 }, &text);
    }
}

static void show_line(struct player *player, struct position position)
{
    player->view.file = position.source;
    panes_focus(player, PANE_SOURCE);
    const struct scene scene = player_scene(player);
    player->view.selected =
        code_row_of_line(scene_code_rows(&scene, position.source), position.line);
}

static struct position selection(const struct search *search)
{
    const struct view *view = search->scene.view;
    if (view->focus == PANE_CONSOLE)
        return (struct position){ search->console, (uint32_t)view->selected + 1 };
    return view->focus == PANE_SOURCE ? source_position_of_item(&search->scene, view->selected)
                                      : (struct position){ 0 };
}

void search_text(struct player *player, const char *text)
{
    if (*text) {
        buf_truncate(&player->searched, 0);
        buf_puts(&player->searched, text);
    }
    if (!player->searched.length)
        return;
    struct search search = { .scene = player_scene(player),
                             .text = player->searched.bytes,
                             .console = (uint32_t)player->playback.trace.sources.count + 1,
                             .number = 1 };
    search.after = selection(&search);
    for (uint32_t source = 1; source < search.console; source++)
        search_file(&search, source);
    search_console(&search);
    const struct position found = search.next.line ? search.next : search.first;
    if (found.source == search.console) {
        player->view.calls = false;
        panes_focus(player, PANE_CONSOLE);
        player->view.selected = found.line - 1;
    } else if (found.line) {
        show_line(player, found);
    }
    buf_truncate(&player->message, 0);
    say(&player->message,
        search.count ? N_("{what}: {line} of {n}. / and Enter finds the next.")
                     : N_("{what} is not in the source, nor in the console so far."),
        .what = search.text, .line = (uint32_t)search.number, .n = search.count);
}

void search_list_files(struct player *player, enum action action UNUSED)
{
    const struct scene scene = player_scene(player);
    player_open(player, OVERLAY_FILES);
    player->view.choice = source_position_of_item(&scene, 0).source - 1;
}

void search_choose_file(struct player *player, enum action action)
{
    if (!player_choose(player, action, player->playback.trace.sources.count) &&
        action == ACTION_CONFIRM)
        show_line(player, (struct position){ (uint32_t)player->view.choice + 1, 1 });
}
