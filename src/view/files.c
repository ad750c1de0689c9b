#include "view/files.h"

#include "explain/words.h"
#include "view/panes.h"

static void draw_file(const struct scene *scene, size_t item, cell_style style, struct pen pen)
{
    const struct file *file = playback_file(scene->playback, (uint32_t)item + 1);
    pen_text(&pen, style, file->name);
}

void files_draw(const struct scene *scene, struct grid *grid, struct rect area)
{
    draw_choices(scene, grid, area, _("Files: ↓↑ choose, Enter shows, Esc cancels"),
                 scene->trace->sources.count, draw_file);
}
