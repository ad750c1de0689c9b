#include "ui/terminal.h"

#include "base/system.h"
#include "ui/painter.h"

#include <curses.h>
#include <fcntl.h>
#include <signal.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

/*
 * With these on, the terminal sends a paste between two marks, and reports the mouse's buttons. It
 * keeps Shift and a drag for selecting text.
 */
#define PASTE_MARKS_ON "\033[?2004h"
#define MOUSE_ON "\033[?1000h\033[?1006h"
#define REPORTS_OFF "\033[?1006l\033[?1000l\033[?2004l"

enum {
    QUIET_MS = 15, /* shorter than the gap between repeats of a held key */
    MOST_FLUSHES = 1000,
    WATCH_MS = 200,
    RESTORE_BYTES = 128,
    EXIT_NOTE_BYTES = 16384,
};

/* Signal handlers need all this, and a process has one terminal. */
static struct {
    SCREEN *screen;
    FILE *keyboard;
    bool utf8;
    bool ascii_glyphs;
    const char *reports_on;
    struct termios modes;
    char restore[RESTORE_BYTES]; /* the codes that leave the screen */
    void (*suspend_curses)(int);
    char exit_notes[EXIT_NOTE_BYTES]; /* only ever added to, so that it is a string at any moment */
    struct file_watch *watch;
} terminal;

static const int fatal_signals[] = { SIGHUP,  SIGINT,    SIGQUIT, SIGILL,  SIGTRAP,
                                     SIGABRT, SIGBUS,    SIGFPE,  SIGUSR1, SIGSEGV,
                                     SIGUSR2, SIGPIPE,   SIGALRM, SIGTERM, SIGXCPU,
                                     SIGXFSZ, SIGVTALRM, SIGPROF, SIGSYS };

static void send_codes(const char *codes)
{
    const ssize_t written = write(STDOUT_FILENO, codes, strlen(codes));
    (void)written;
}

/* Uses only calls that are safe in a signal handler, then dies of the signal as if unhandled. */
static void restore_and_die(int signal_number)
{
    send_codes(REPORTS_OFF);
    send_codes(terminal.restore);
    tcsetattr(STDOUT_FILENO, TCSAFLUSH, &terminal.modes);
    send_codes(terminal.exit_notes);
    raise(signal_number);
}

static void suspend(int signal_number)
{
    send_codes(REPORTS_OFF);
    terminal.suspend_curses(signal_number);
    send_codes(terminal.reports_on);
}

/* Curses restores the terminal for Ctrl-Z, but knows nothing of the reports. */
static void ask_for_reports(void)
{
    struct sigaction action;
    sigaction(SIGTSTP, NULL, &action);
    if (action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN &&
        action.sa_handler != suspend) {
        terminal.suspend_curses = action.sa_handler;
        action.sa_handler = suspend;
        sigaction(SIGTSTP, &action, NULL);
    }
    send_codes(terminal.reports_on);
}

/*
 * What was typed or pasted at this screen must not reach the shell or the editor. A terminal holds
 * back the rest of a long paste until there is room, so one flush is not enough.
 */
static void hand_over(void)
{
    int flushes = 0;
    do {
        flushinp();
    } while (++flushes < MOST_FLUSHES && system_wait(fileno(terminal.keyboard), -1, QUIET_MS) > 0);
    send_codes(REPORTS_OFF);
    endwin();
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
    SCOPED struct buf codes = { 0 };
    for (size_t i = 0; i < COUNT_OF(capabilities); i++) {
        const char *code = tigetstr(capabilities[i]);
        /* What follows "$<" is a delay for old hardware, not text. */
        if (code)
            buf_add(&codes, code, strcspn(code, "$"));
    }
    snprintf(terminal.restore, sizeof(terminal.restore), "%s", buf_text(&codes));
}

bool terminal_available(void)
{
    if (!terminal.keyboard && isatty(STDOUT_FILENO))
        terminal.keyboard = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "re");
    const char *name = getenv("TERM");
    return terminal.keyboard && name && *name && !str_equal(name, "dumb");
}

/* newterm would tell too, but it leaks memory when it fails. */
static bool is_in_terminfo(const char *name)
{
    int status;
    const bool is_known = setupterm(name, STDOUT_FILENO, &status) == OK;
    if (is_known)
        del_curterm(cur_term);
    return is_known;
}

/* kitty, Ghostty and Alacritty have entries that are missing over ssh. All understand xterm's. */
static SCREEN *start_curses(void)
{
    const char *const names[] = { getenv("TERM"), "xterm-256color", "xterm" };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (is_in_terminfo(names[i]))
            return newterm(names[i], stdout, terminal.keyboard);
    }
    return NULL;
}

static void close_for_want_of_memory(void)
{
    terminal_close();
    send_codes(terminal.exit_notes);
}

bool terminal_open(struct terminal_settings settings)
{
    terminal.utf8 = painter_choose_locale() && settings.utf8;
    terminal.ascii_glyphs = settings.ascii_glyphs;
    terminal.reports_on = settings.mouse ? PASTE_MARKS_ON MOUSE_ON : PASTE_MARKS_ON;
    tcgetattr(STDOUT_FILENO, &terminal.modes);
    handle_signals(restore_and_die);
    /* Exported, these would freeze the size whatever happens to the window. */
    unsetenv("LINES");
    unsetenv("COLUMNS");
    terminal.screen = start_curses();
    if (!terminal.screen)
        return false;
    remember_how_to_restore();
    mem_on_exhausted(close_for_want_of_memory);
    keyboard_start();
    ask_for_reports();
    const char *no_colour = getenv("NO_COLOR");
    painter_start(!no_colour || !*no_colour);
    /* Until it has once been left, curses writes a screen out in a piece for each cursor move. */
    endwin();
    refresh();
    return true;
}

void terminal_close(void)
{
    if (!terminal.screen)
        return;
    hand_over();
    delscreen(terminal.screen);
    keyboard_stop();
    terminal.screen = NULL;
    handle_signals(SIG_DFL);
}

void terminal_fit(struct grid *grid)
{
    grid_reset(grid, COLS, LINES);
}

void terminal_show(struct grid *grid)
{
    if (!terminal.utf8 || terminal.ascii_glyphs)
        grid_to_ascii(grid, terminal.utf8);
    painter_paint(grid);
}

void terminal_add_exit_note(const char *line)
{
    SCOPED struct buf safe = { 0 };
    text_add_safe(&safe, line, strlen(line));
    buf_putc(&safe, '\n');
    const size_t used = strlen(terminal.exit_notes);
    if (used + safe.length < EXIT_NOTE_BYTES)
        memcpy(terminal.exit_notes + used, safe.bytes, safe.length);
}

struct file_watch *terminal_watch(struct file_watch *watch)
{
    struct file_watch *before = terminal.watch;
    terminal.watch = watch;
    return before;
}

int terminal_wait(int other, int timeout_ms)
{
    const int typed = keyboard_read();
    if (typed != PRESS_NONE)
        return typed;
    const int keyboard = fileno(terminal.keyboard);
    const bool watches = terminal.watch && terminal.watch->path && timeout_ms < 0;
    while (system_wait(keyboard, other, watches ? WATCH_MS : timeout_ms) == 0 && watches) {
        if (file_watch_has_changed(terminal.watch))
            return PRESS_SAVED;
    }
    /* A terminal that has hung up is always readable, and is a terminal no more. */
    if (!isatty(keyboard))
        raise(SIGHUP);
    return keyboard_read();
}

bool terminal_run_editor(const char *path)
{
    const char *editor = getenv("VISUAL");
    if (!editor || !*editor)
        editor = getenv("EDITOR");
    /* The variable is a shell command, as for git. The path goes apart, so it needs no quoting. */
    SCOPED char *command =
        str_format("%s \"$LOOPSCOPE_FILE\" </dev/tty", editor && *editor ? editor : "vi");
    setenv("LOOPSCOPE_FILE", path, true);
    def_prog_mode();
    hand_over();
    const int status =
        system(command); /* NOLINT(cert-env33-c): running the user's command is the point */
    refresh();
    send_codes(terminal.reports_on);
    return status == 0;
}
