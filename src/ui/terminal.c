#include "ui/terminal.h"

#include "base/system.h"
#include "base/text.h"
#include "ui/painter.h"

#include <curses.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

/*
 * With these on, the terminal sends a paste between two marks, and reports the mouse's buttons. It
 * keeps Shift and a drag for selecting text.
 */
#define REPORTS_ON "\033[?2004h\033[?1000h\033[?1006h"
#define REPORTS_OFF "\033[?1006l\033[?1000l\033[?2004l"
/* Curses reads only the form that terminfo names, which under tmux ends at column 223. */
#define MOUSE_REPORT "\033[<"
#define OLD_MOUSE_REPORT "\033[M"
#define PASTE_BEGINS "\033[200~"
#define PASTE_ENDS "\033[201~"

enum {
    KEY_PASTE_BEGINS = KEY_MAX + 1000, /* past the codes that curses gives to extended keys */
    KEY_MOUSE_REPORT,
    KEY_OLD_MOUSE_REPORT,
    QUIET_MS = 15, /* shorter than the gap between repeats of a held key */
    MOST_FLUSHES = 1000,
    LINE_BYTES = 1000,
    ESCAPE_DELAY_MS = 25,
    REPORT_PATIENCE_MS = 200,
    WATCH_MS = 200,
    RESTORE_BYTES = 128
};

enum {
    BUTTON_LEFT = 0,
    BUTTON_WHEEL_UP = 64,
    BUTTON_WHEEL_DOWN = 65
};

/* Signal handlers need all this, and a process has one terminal. */
static struct {
    SCREEN *screen;
    FILE *keyboard;
    bool utf8;
    struct termios modes;
    char restore[RESTORE_BYTES]; /* the codes that leave the screen */
    void (*suspend_curses)(int);
    struct rect pointer;
    bool pasting;
    struct buf paste; /* owned */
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
    raise(signal_number);
}

static void suspend(int signal_number)
{
    send_codes(REPORTS_OFF);
    terminal.suspend_curses(signal_number);
    send_codes(REPORTS_ON);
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
    define_key(NULL, KEY_MOUSE);
    define_key(MOUSE_REPORT, KEY_MOUSE_REPORT);
    define_key(OLD_MOUSE_REPORT, KEY_OLD_MOUSE_REPORT);
    define_key(PASTE_BEGINS, KEY_PASTE_BEGINS);
    send_codes(REPORTS_ON);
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
    terminal.utf8 = painter_choose_locale() && utf8;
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
    ask_for_reports();
    if (!getenv("ESCDELAY"))
        set_escdelay(ESCAPE_DELAY_MS);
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
    buf_free(&terminal.paste);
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

/* Takes what has come of a paste. However slowly it comes, none of it is a key. */
static int read_paste(void)
{
    struct buf *paste = &terminal.paste;
    const size_t mark_bytes = strlen(PASTE_ENDS);
    for (int byte = getch(); byte != ERR; byte = getch()) {
        if (byte > 0 && byte <= UCHAR_MAX)
            buf_putc(paste, (char)byte);
        if (paste->length >= mark_bytes &&
            str_equal(paste->bytes + paste->length - mark_bytes, PASTE_ENDS)) {
            buf_truncate(paste, paste->length - mark_bytes);
            terminal.pasting = false;
            return PRESS_PASTE;
        }
    }
    return PRESS_NONE;
}

/* The rest of a report follows its start at once. ERR if it does not. */
static int read_report_byte(void)
{
    timeout(REPORT_PATIENCE_MS);
    const int byte = getch();
    nodelay(stdscr, true);
    return byte;
}

/* A report is the button, the column and the row: in decimal, or in the old form a byte each. */
static int read_mouse(bool is_old)
{
    int numbers[3] = { 0 };
    int ending = 'M';
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (is_old)
            numbers[i] = read_report_byte() - ' ';
        while (!is_old && (ending = read_report_byte()) >= '0' && ending <= '9')
            numbers[i] = MIN(numbers[i] * 10 + ending - '0', SHRT_MAX);
    }
    terminal.pointer = (struct rect){ numbers[1] - 1, numbers[2] - 1, 1, 1 };
    if (ending != 'M')
        return PRESS_NONE;
    return numbers[0] == BUTTON_LEFT         ? PRESS_CLICK
           : numbers[0] == BUTTON_WHEEL_UP   ? PRESS_WHEEL_UP
           : numbers[0] == BUTTON_WHEEL_DOWN ? PRESS_WHEEL_DOWN
                                             : PRESS_NONE;
}

struct rect terminal_pointer(void)
{
    return terminal.pointer;
}

struct file_watch *terminal_watch(struct file_watch *watch)
{
    struct file_watch *before = terminal.watch;
    terminal.watch = watch;
    return before;
}

const struct buf *terminal_paste(void)
{
    return &terminal.paste;
}

static int read_key(void)
{
    if (terminal.pasting)
        return read_paste();
    wint_t code;
    const int kind = get_wch(&code);
    if (kind == KEY_CODE_YES && code == KEY_PASTE_BEGINS) {
        terminal.pasting = true;
        buf_truncate(&terminal.paste, 0);
        return read_paste();
    }
    if (kind == KEY_CODE_YES && (code == KEY_MOUSE_REPORT || code == KEY_OLD_MOUSE_REPORT))
        return read_mouse(code == KEY_OLD_MOUSE_REPORT);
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
    const int keyboard = fileno(terminal.keyboard);
    const bool watches = terminal.watch && terminal.watch->path && timeout_ms < 0;
    while (system_wait(keyboard, other, watches ? WATCH_MS : timeout_ms) == 0 && watches) {
        if (file_watch_has_news(terminal.watch))
            return PRESS_SAVED;
    }
    /* A terminal that has hung up is always readable, and is a terminal no more. */
    if (!isatty(keyboard))
        raise(SIGHUP);
    return read_key();
}

bool terminal_edit_line(struct buf *line, int key)
{
    if (key >= ' ' && key < PRESS_UP) {
        text_add_code(line, (uint32_t)key);
    } else if (key == PRESS_PASTE) {
        text_add_squeezed(line, buf_text(&terminal.paste), terminal.paste.length, LINE_BYTES);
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
    hand_over();
    const int status =
        system(command); /* NOLINT(cert-env33-c): running the user's command is the point */
    refresh();
    send_codes(REPORTS_ON);
    free(command);
    return status == 0;
}
