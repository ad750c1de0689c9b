#include "ui/terminal.h"

#include "base/text.h"
#include "ui/painter.h"

#include <curses.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

enum {
    ESCAPE_DELAY_MS = 25,
    RESTORE_BYTES = 128
};

/* Signal handlers need all this, and a process has one terminal. */
static struct {
    SCREEN *screen;
    FILE *keyboard;
    bool utf8;
    struct termios modes;
    char restore[RESTORE_BYTES]; /* the codes that leave the screen */
} terminal;

static const int fatal_signals[] = { SIGHUP,  SIGINT,    SIGQUIT, SIGILL,  SIGTRAP,
                                     SIGABRT, SIGBUS,    SIGFPE,  SIGUSR1, SIGSEGV,
                                     SIGUSR2, SIGPIPE,   SIGALRM, SIGTERM, SIGXCPU,
                                     SIGXFSZ, SIGVTALRM, SIGPROF, SIGSYS };

/* Uses only calls that are safe in a signal handler, then dies of the signal as if unhandled. */
static void restore_and_die(int signal_number)
{
    const ssize_t written = write(STDOUT_FILENO, terminal.restore, strlen(terminal.restore));
    (void)written;
    tcsetattr(STDOUT_FILENO, TCSANOW, &terminal.modes);
    raise(signal_number);
}

static void handle_signals(void (*handler)(int))
{
    const struct sigaction action = { .sa_handler = handler,
                                      .sa_flags = (int)(SA_RESETHAND | SA_NODEFER) };
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        sigaction(fatal_signals[i], &action, NULL);
}

static void remember_how_to_restore(void)
{
    static const char *const capabilities[] = { "sgr0", "cnorm", "rmkx", "rmcup" };
    struct buf codes = { 0 };
    for (size_t i = 0; i < COUNT_OF(capabilities); i++) {
        const char *code = tigetstr(capabilities[i]);
        /* What follows "$<" is a delay for old hardware, not text. */
        if (code)
            buf_add(&codes, code, strcspn(code, "$"));
    }
    snprintf(terminal.restore, sizeof(terminal.restore), "%s", buf_text(&codes));
    buf_free(&codes);
}

bool terminal_available(void)
{
    if (!terminal.keyboard && isatty(STDOUT_FILENO))
        terminal.keyboard = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "re");
    const char *name = getenv("TERM");
    return terminal.keyboard && name && *name && !str_equal(name, "dumb");
}

bool terminal_open(bool utf8, struct buf *error)
{
    terminal.utf8 = utf8;
    tcgetattr(STDOUT_FILENO, &terminal.modes);
    handle_signals(restore_and_die);
    /* Exported, these would freeze the size whatever happens to the window. */
    unsetenv("LINES");
    unsetenv("COLUMNS");
    terminal.screen = newterm(NULL, stdout, terminal.keyboard);
    if (!terminal.screen) {
        buf_printf(error, "the terminal type '%s' is unknown here; try TERM=xterm-256color",
                   getenv("TERM"));
        return false;
    }
    remember_how_to_restore();
    mem_on_exhausted(terminal_close);
    cbreak();
    noecho();
    keypad(stdscr, true);
    nodelay(stdscr, true);
    if (!getenv("ESCDELAY"))
        set_escdelay(ESCAPE_DELAY_MS);
    const char *no_colour = getenv("NO_COLOR");
    painter_start(!no_colour || !*no_colour);
    return true;
}

void terminal_close(void)
{
    if (!terminal.screen)
        return;
    endwin();
    delscreen(terminal.screen);
    terminal.screen = NULL;
    handle_signals(SIG_DFL);
}

void terminal_fit(struct grid *grid)
{
    grid_reset(grid, COLS, LINES);
}

void terminal_show(struct grid *grid)
{
    if (!terminal.utf8)
        grid_to_ascii(grid);
    painter_paint(grid);
}

static int key_for_function(wint_t code)
{
    static const int keys[][2] = {
        { KEY_UP, PRESS_UP },
        { KEY_DOWN, PRESS_DOWN },
        { KEY_LEFT, PRESS_LEFT },
        { KEY_RIGHT, PRESS_RIGHT },
        { KEY_PPAGE, PRESS_PAGE_UP },
        { KEY_NPAGE, PRESS_PAGE_DOWN },
        { KEY_HOME, PRESS_HOME },
        { KEY_END, PRESS_END },
        { KEY_BACKSPACE, PRESS_BACKSPACE },
        { KEY_BTAB, PRESS_BACK_TAB },
        { KEY_RESIZE, PRESS_RESIZE },
        { KEY_ENTER, '\n' },
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i][0] == (int)code)
            return keys[i][1];
    }
    return PRESS_NONE;
}

static int read_key(void)
{
    wint_t code;
    const int kind = get_wch(&code);
    if (kind == KEY_CODE_YES)
        return key_for_function(code);
    if (kind == ERR)
        return PRESS_NONE;
    return code == '\b' || code == '\x7F' ? PRESS_BACKSPACE : (int)code;
}

int terminal_wait(int other, int timeout_ms)
{
    const int typed = read_key();
    if (typed != PRESS_NONE)
        return typed;
    struct pollfd sources[] = { { fileno(terminal.keyboard), POLLIN, 0 }, { other, POLLIN, 0 } };
    poll(sources, COUNT_OF(sources), timeout_ms);
    if (sources[0].revents & (POLLHUP | POLLERR | POLLNVAL))
        raise(SIGHUP);
    return read_key();
}

bool terminal_edit_line(struct buf *line, int key)
{
    if (key >= ' ' && key < PRESS_UP) {
        text_add_code(line, (uint32_t)key);
    } else if (key == PRESS_BACKSPACE) {
        size_t length = line->length;
        while (length > 0 && (line->bytes[--length] & 0xC0) == 0x80)
            continue;
        buf_truncate(line, length);
    } else {
        return false;
    }
    return true;
}

bool terminal_run_editor(const char *path)
{
    const char *editor = getenv("VISUAL");
    if (!editor || !*editor)
        editor = getenv("EDITOR");
    /* The variable is a shell command, as for git. The path goes apart, so it needs no quoting. */
    char *command =
        str_format("%s \"$LOOPSCOPE_FILE\" </dev/tty", editor && *editor ? editor : "vi");
    setenv("LOOPSCOPE_FILE", path, true);
    def_prog_mode();
    endwin();
    const int status =
        system(command); /* NOLINT(cert-env33-c): running the user's command is the point */
    refresh();
    free(command);
    return status == 0;
}
