"""A real terminal for tests: a private tmux server that is read until it shows what is wanted."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

PATIENCE_SECONDS = 20
POLL_SECONDS = 0.02
# After the bar, in Unicode or ASCII: "2/5", "callback 2 of 5", or "2" while the length is unknown.
COUNT = re.compile(r"[●*][─┄.-]* +(?:callback )?(\d+)\b")
STYLE = re.compile(r"\x1b\[([\d;]*)m")
STYLE_CODE = re.compile(r"[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+")

# The shell outlives the program, to report its status and the modes that it left behind.
# The inner shell becomes the program, and so knows its process id.
WRAPPER = """\
ulimit -c 0
set -m
trap : INT
echo 'before the program'
modes=$(stty -g)
{feed} env {environment} sh -c 'echo $$ >pid; exec "$@"' sh {program} {argument}
status=$?
if [ "$status" -gt 128 ] && [ "$(kill -l "$status")" = TSTP ]; then
    echo suspended
    read -r line
    fg >/dev/null
    status=$?
fi
test "$modes" = "$(stty -g)" && echo 'modes restored'
echo "exit status $status."
read -r line
echo "the shell read <$line>" | cat -v
read -r line
"""


@dataclass(frozen=True)
class Cell:
    """A character on the screen. Its ground is an SGR code, or "" for the terminal's own."""

    text: str
    ground: str
    is_reversed: bool


def callback_shown(screen: str) -> int | None:
    """The number of the callback in the title bar. A lesson that goes by statements shows none."""
    title = screen.partition("\n")[0]
    if count := COUNT.search(title):
        return int(count[1])
    return 0 if " ●─" in title else None


class Terminal:
    """loopscope on one program, in an 80x24 window."""

    def __init__(
        self,
        source: str,
        piped: bool = False,
        options: str = "",
        file: str = "program.js",
        feed: str = "",
        **environment: str,
    ) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="loopscope-"))
        settings = {"LANG": "C.UTF-8", "NO_COLOR": "", "LC_ALL": "", "LC_CTYPE": "", **environment}
        wrapper = WRAPPER.format(
            feed="cat program.js |" if piped else feed,
            environment=shlex.join(f"{name}={value}" for name, value in settings.items()),
            program=shlex.quote(os.path.abspath(os.environ.get("LOOPSCOPE", "build/loopscope"))),
            argument=f"{options} {'-' if piped else shlex.quote(file)}",
        )
        (self._folder / "program.js").write_text(source, encoding="utf-8")
        (self._folder / "wrapper").write_text(wrapper, encoding="utf-8")
        self._tmux("new-session", "-d", "-x80", "-y24", "-c", str(self._folder), "sh", "wrapper")

    def _tmux(self, *words: str) -> str:
        command = ["tmux", "-u", "-f", os.devnull, "-S", str(self._folder / "socket"), *words]
        return subprocess.check_output(command, encoding="utf-8", timeout=PATIENCE_SECONDS)

    def close(self) -> None:
        self._tmux("kill-server")
        shutil.rmtree(self._folder)

    def press(self, *keys: str) -> None:
        self._tmux("send-keys", *keys)

    def paste(self, text: str, bracketed: bool = True) -> None:
        """Pastes as a terminal does: between marks, if the program has asked for them."""
        (self._folder / "clipboard").write_text(text, encoding="utf-8")
        self._tmux("load-buffer", str(self._folder / "clipboard"))
        self._tmux("paste-buffer", *(["-p"] if bracketed else []))

    def resize(self, cols: int, rows: int) -> None:
        self._tmux("resize-window", "-x", str(cols), "-y", str(rows))

    def send_signal(self, number: int) -> None:
        os.kill(int((self._folder / "pid").read_text()), number)

    def process_status(self) -> str:
        """The program's state, and how often it has been given the processor."""
        status = Path("/proc", (self._folder / "pid").read_text().strip(), "status").read_text()
        return "\n".join(line for line in status.splitlines() if "State" in line or "ctxt" in line)

    def suspend_and_wait(self) -> None:
        """Presses Ctrl-Z. Enter brings the program back."""
        self.press("C-z")
        self.wait_for("suspended")

    def styled_screen(self) -> str:
        """The screen with its escape codes."""
        return self._tmux("capture-pane", "-p", "-e")

    def cells(self) -> list[list[Cell]]:
        """Each row of the screen, as far as it has been written to."""
        rows = []
        ground, is_reversed = "", False
        for line in self._tmux("capture-pane", "-p", "-e", "-N").splitlines():
            first, *rest = STYLE.split(line)
            row = [Cell(each, ground, is_reversed) for each in first]
            for codes, text in zip(rest[::2], rest[1::2]):
                for code in STYLE_CODE.findall(codes or "0"):
                    if code in ("0", "49"):
                        ground = ""
                    elif re.match(r"4[0-8]|10[0-7]", code):
                        ground = code
                    if code in ("0", "7", "27"):
                        is_reversed = code == "7"
                row += [Cell(each, ground, is_reversed) for each in text]
            rows.append(row)
        return rows

    def setting(self, name: str) -> str:
        """One of tmux's variables for the pane, such as scroll_region_lower."""
        return self._tmux("display-message", "-p", f"#{{{name}}}").strip()

    def flag(self, name: str) -> bool:
        """One of tmux's flags for the pane, such as alternate_on."""
        return self.setting(name) == "1"

    def wait_until(self, holds: Callable[[str], bool], wanted: str) -> str:
        """Returns the first screen of which `holds` is true."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not holds(screen := self._tmux("capture-pane", "-p")):
            if time.monotonic() > deadline:
                raise AssertionError(f"the terminal never showed {wanted}:\n{screen}")
            time.sleep(POLL_SECONDS)
        return screen

    def wait_for(self, *texts: str) -> str:
        """Returns the first screen that shows all the texts."""
        return self.wait_until(lambda screen: all(text in screen for text in texts), repr(texts))

    def wait_at(self, callback: int, *texts: str) -> str:
        """Returns the first screen that is at that callback, and shows all the texts."""
        return self.wait_until(
            lambda screen: callback_shown(screen) == callback and all(t in screen for t in texts),
            f"callback {callback} with {texts!r}",
        )


class CommandTerminal(Terminal):
    """Any command, in a window of so many columns and rows."""

    def __init__(
        self,
        command: list[str | Path],
        environment: dict[str, str],
        size: tuple[int, int] = (80, 24),
    ) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="loopscope-"))
        unset = ("NO_COLOR", "LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_MESSAGES", "VISUAL")
        settings = dict.fromkeys(unset, "") | {"LANG": "C.UTF-8"} | environment
        wrapper = WRAPPER.format(
            feed="",
            environment=shlex.join(f"{name}={value}" for name, value in settings.items()),
            program=shlex.join(map(str, command)),
            argument="",
        )
        (self._folder / "wrapper").write_text(wrapper, encoding="utf-8")
        sides = (f"-x{size[0]}", f"-y{size[1]}")
        self._tmux("new-session", "-d", *sides, "-c", str(self._folder), "sh", "wrapper")
