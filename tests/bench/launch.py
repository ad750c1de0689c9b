"""Times launch to first screen on a pseudo-terminal, and measures memory there."""
import fcntl
import os
import pty
import struct
import subprocess
import termios
import time
from dataclasses import dataclass
from pathlib import Path

LAST_WORD_ON_SCREEN = b"quit"


@dataclass
class Screen:
    """loopscope, running on a terminal of 80x24."""

    process: subprocess.Popen[bytes]
    terminal: int
    launch_seconds: float

    def read_until(self, *texts: bytes) -> None:
        """Reads until any one of the texts has come."""
        seen = b""
        while not any(text in seen for text in texts):
            seen = seen[-max(map(len, texts)) :] + os.read(self.terminal, 65536)

    def close(self) -> None:
        os.write(self.terminal, b"q")
        self.process.wait()
        os.close(self.terminal)


def open_screen(command: list[str]) -> Screen:
    terminal, far_end = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    environment = {**os.environ, "TERM": "xterm-256color", "LANG": "C.UTF-8"}
    start = time.perf_counter()
    process = subprocess.Popen(command, stdin=far_end, stdout=far_end, env=environment)
    screen = Screen(process, terminal, 0)
    screen.read_until(LAST_WORD_ON_SCREEN)
    screen.launch_seconds = time.perf_counter() - start
    os.close(far_end)
    return screen


def resident_kb(process: int) -> int:
    try:
        status = Path(f"/proc/{process}/status").read_text()
    except OSError:
        return 0
    fields = dict(line.split(":", 1) for line in status.splitlines())
    return int(fields.get("VmHWM", "0").split()[0])


def memory_kb(screen: Screen) -> int:
    """The peak of the front end, and of its recorder if that is still running."""
    pid = screen.process.pid
    children = Path(f"/proc/{pid}/task/{pid}/children")
    others = children.read_text().split() if children.exists() else []
    return resident_kb(pid) + sum(resident_kb(int(child)) for child in others)
