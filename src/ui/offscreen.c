#include "ui/offscreen.h"

#include "ui/painter.h"

#include <curses.h>
#include <unistd.h>

static void set_size_variable(const char *name, int value)
{
    char *text = str_format("%d", value);
    setenv(name, text, true);
    free(text);
}

/* The size is exported first, because resizing afterwards leaves the first size in the output. */
bool offscreen_open(struct offscreen *offscreen, int cols, int rows)
{
    *offscreen = (struct offscreen){ .sent = tmpfile(), .no_keys = fopen("/dev/null", "r") };
    set_size_variable("COLUMNS", cols);
    set_size_variable("LINES", rows);
    if (offscreen->sent && offscreen->no_keys)
        offscreen->screen = newterm(OFFSCREEN_TERMINAL, offscreen->sent, offscreen->no_keys);
    if (offscreen->screen)
        painter_start(true);
    return offscreen->screen != NULL;
}

void offscreen_paint(struct offscreen *offscreen, const struct grid *grid, struct buf *bytes)
{
    painter_paint(grid);
    char chunk[BUFSIZ];
    ssize_t count;
    while ((count = pread(fileno(offscreen->sent), chunk, sizeof(chunk), offscreen->taken)) > 0) {
        buf_add(bytes, chunk, (size_t)count);
        offscreen->taken += count;
    }
}

void offscreen_close(struct offscreen *offscreen)
{
    if (offscreen->screen) {
        endwin();
        delscreen(offscreen->screen);
    }
    if (offscreen->no_keys)
        fclose(offscreen->no_keys);
    if (offscreen->sent)
        fclose(offscreen->sent);
}
