"""Sample programs, and a base class, for the tests of the screen and of recordings."""

import shutil
import unittest
from pathlib import Path
from xml.etree import ElementTree

import support
from terminal import CommandTerminal, Terminal

PROGRAM = """\
setTimeout(() => console.log('timer'), 10)
Promise.resolve().then(() => console.log('job'))
process.nextTick(() => console.log('tick'))
console.log('script')
"""
RACE = """\
setTimeout(() => console.log('timeout'), 0)
setImmediate(() => console.log('immediate'))
"""
LESSON = """\
// title: Tea first
// host: node
// point: The kettle is slower than the cup.
setTimeout(() => console.log('kettle'), 5) //> The kettle comes last.
console.log('cup') //> The cup comes first.
"""
SVG = "{http://www.w3.org/2000/svg}"


needs_tmux = unittest.skipUnless(shutil.which("tmux"), "needs tmux")


def lesson_names() -> list[str]:
    """Returns the built-in lessons, in the order of the course."""
    return [line.split()[0] for line in support.loopscope("lessons").stdout.splitlines()]


def picture_text(path: Path) -> str:
    """Returns all the text of an SVG, without spaces, as not all of those are drawn."""
    nodes = ElementTree.parse(path).iter(f"{SVG}text")
    return "".join(node.text or "" for node in nodes).replace(" ", "")


class TeachingTest(support.FolderTest):
    """A test that can open terminals and make recordings."""

    def open_terminal(self, *command: str | Path, **environment: str) -> Terminal:
        terminal = CommandTerminal(list(command), {"TMPDIR": str(self.folder)} | environment)
        self.addCleanup(terminal.close)
        return terminal

    def start(self, *arguments: str | Path, **environment: str) -> Terminal:
        return self.open_terminal(support.LOOPSCOPE, *arguments, **environment)

    def record(self, program: str | Path, name: str, *options: str) -> Path:
        result = support.loopscope("record", program, "-o", self.folder / name, *options)
        self.assertEqual(0, result.status, result.stderr)
        return self.folder / name
