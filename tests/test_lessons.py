"""The built-in lessons print what the real runtimes printed, and fit a screen of 80x24.

    LOOPSCOPE=build/loopscope python3 tests/test_lessons.py [-k next-tick]

lessons/NAME.out (or .orders, and .exit) comes from running a copy of the lesson through
tools/record-node or tools/record-browser.mjs; NAME.node10.out is the same on Node 10. A real click
cannot be placed to the millisecond, so the copies with clicks had their times stretched. The hidden
page is recorded with tools/record-hidden.mjs.
"""

import html
import re
import unicodedata
import unittest
from pathlib import Path

import support

RECORDED = support.TESTS / "lessons"
SOURCES = {
    path.stem.split("-", 1)[1]: path
    for path in sorted((support.TESTS.parent / "assets" / "lessons").iterdir())
}
TITLE_COLUMNS = 31
CAPTION_COLUMNS = 74
CODE_COLUMNS = 37
HEADER = re.compile(r"(?://|<!--) (title|host|inputs|point): (.*?)(?: -->)?$", re.MULTILINE)


def columns(text: str) -> int:
    """Returns how wide a terminal draws the text."""
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def header(name: str, key: str) -> str:
    """Returns one header of a lesson, with its repeats joined."""
    found = HEADER.findall(SOURCES[name].read_text(encoding="utf-8"))
    return " ".join(value for each, value in found if each == key)


def read_chinese() -> dict[str, str]:
    """Returns the translation of each message."""
    po = (support.TESTS.parent / "po" / "zh_CN.po").read_text(encoding="utf-8")
    pairs = re.findall(r'^msgid "(.*)"\nmsgstr "(.*)"$', po.replace('"\n"', ""), re.MULTILINE)
    return {english.replace('\\"', '"'): chinese.replace('\\"', '"') for english, chinese in pairs}


CHINESE = read_chinese()


class Lessons(support.FolderTest):
    """Two tests for each lesson."""

    maxDiff = None

    def check_output(self, name: str) -> None:
        """`run` does what the real runtime did."""
        self.expect(RECORDED / f"{name}.js", name)
        if (RECORDED / f"{name}.node10.out").exists():
            self.expect(RECORDED / f"{name}.node10.js", "--host", "node10", name)

    def expect(self, recorded: Path, *arguments: str) -> None:
        """Compares a run with the files that were recorded beside a path."""
        case = support.Case(recorded)
        run = support.loopscope("run", *arguments)
        self.assertIn(run.stdout, case.outputs, run.stderr)
        self.assertEqual(case.status, run.status, run.stderr)

    def check_fit(self, name: str) -> None:
        """No code, title, caption or point is cut off, in either language."""
        source = HEADER.sub("", SOURCES[name].read_text(encoding="utf-8"))
        lines = [line.partition(" //> ") for line in source.splitlines()]
        for code, _, _ in lines:
            self.assertLessEqual(columns(code), CODE_COLUMNS, code)

        limits = {caption: CAPTION_COLUMNS for _, _, caption in lines if caption}
        limits[header(name, "title")] = TITLE_COLUMNS
        for english, limit in limits.items():
            self.assertTrue(CHINESE.get(english), f"not translated: {english}")
            for text in (english, CHINESE[english]):
                self.assertLessEqual(columns(text), limit, text)

        # Where a point wraps decides whether it fits, so this asks the screen.
        point = header(name, "point")
        self.assertTrue(CHINESE.get(point), f"not translated: {point}")
        for language, text in (("en", point), ("zh", CHINESE[point])):
            self.assertIn(text.replace(" ", ""), self.first_screen(name, language))

    def first_screen(self, name: str, language: str) -> str:
        """Returns the text on a lesson's first screen, without spaces or the caption's bar."""
        file = self.folder / "screen.svg"
        result = support.loopscope("record", "--lang", language, "--at", "0", name, "-o", file)
        self.assertEqual(0, result.status, result.stderr)
        return html.unescape(re.sub(r"<[^>]*>|[\s┃]", "", file.read_text(encoding="utf-8")))


for lesson in SOURCES:
    setattr(Lessons, f"test output of {lesson}", lambda self, n=lesson: self.check_output(n))
    setattr(Lessons, f"test fit of {lesson}", lambda self, n=lesson: self.check_fit(n))


class Course(unittest.TestCase):
    """The lessons as a whole."""

    def test_every_lesson_is_built_in_and_in_order(self) -> None:
        listed = support.loopscope("lessons").stdout.splitlines()
        self.assertEqual(list(SOURCES), [line.split()[0] for line in listed])

    def test_every_recording_has_a_lesson(self) -> None:
        self.assertEqual(set(SOURCES), {path.name.split(".")[0] for path in RECORDED.iterdir()})


if __name__ == "__main__":
    support.main()
