"""A real terminal for tests: a private tmux server that is read until it shows what is wanted."""

import os
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

PATIENCE_SECONDS = 20
POLL_SECONDS = 0.02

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


class Terminal:
    """loopscope on one program, in an 80x24 window."""

    def __init__(
        self,
        source: str,
        piped: bool = False,
        options: str = "",
        file: str = "program.js",
        **environment: str,
    ) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="loopscope-"))
        settings = {"LANG": "C.UTF-8", "NO_COLOR": "", "LC_ALL": "", "LC_CTYPE": "", **environment}
        wrapper = WRAPPER.format(
            feed="cat program.js |" if piped else "",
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


class CommandTerminal(Terminal):
    """Any command, in an 80x24 window."""

    def __init__(self, command: list[str | Path], environment: dict[str, str]) -> None:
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
        self._tmux("new-session", "-d", "-x80", "-y24", "-c", str(self._folder), "sh", "wrapper")
