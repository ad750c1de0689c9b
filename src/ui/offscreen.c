#include "ui/offscreen.h"

#include "ui/painter.h"

#include <curses.h>
#include <unistd.h>

static void set_size_variable(const char *name, int value)
{
    SCOPED char *text = str_format("%d", value);
    setenv(name, text, true);
}

/* The size is exported first, because resizing afterwards leaves the first size in the output. */
bool offscreen_open(struct offscreen *offscreen, int cols, int rows)
{
    *offscreen = (struct offscreen){ .sent = tmpfile(), .no_keys = fopen("/dev/null", "r") };
    set_size_variable("COLUMNS", cols);
    set_size_variable("LINES", rows);
    painter_choose_locale();
    if (offscreen->sent && offscreen->no_keys)
        offscreen->screen = newterm(OFFSCREEN_TERMINAL, offscreen->sent, offscreen->no_keys);
    if (offscreen->screen)
        painter_start(true);
    return offscreen->screen != NULL;
}

/* Curses starts by entering the alternate screen, where the last frame would vanish on leaving. */
static off_t alternate_screen_bytes(void)
{
    const char *enter = tigetstr("smcup");
    return enter ? (off_t)strlen(enter) : 0;
}

void offscreen_paint(struct offscreen *offscreen, const struct grid *grid, struct buf *bytes)
{
    painter_paint(grid);
    offscreen->taken = MAX(offscreen->taken, alternate_screen_bytes());
    char chunk[BUFSIZ];
    ssize_t count;
    while ((count = pread(fileno(offscreen->sent), chunk, sizeof(chunk), offscreen->taken)) > 0) {
        buf_add(bytes, chunk, (size_t)count);
        offscreen->taken += count;
    }
}

void offscreen_close(struct offscreen *offscreen, int rows, struct buf *bytes)
{
    const char *const plain_colours = "\033[m";
    const char *const whole_scroll_region = "\033[r";
    const char *const visible_cursor = "\033[?25h";
    buf_printf(bytes, "%s%s\033[%d;1H\r\n%s", plain_colours, whole_scroll_region, rows,
               visible_cursor);
    if (offscreen->screen) {
        endwin();
        delscreen(offscreen->screen);
    }
    if (offscreen->no_keys)
        fclose(offscreen->no_keys);
    if (offscreen->sent)
        fclose(offscreen->sent);
}
