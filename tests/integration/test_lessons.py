"""The built-in lessons print what the real runtimes printed, and fit a screen of 80x24.

    PYTHONPATH=tests/support python3 tests/integration/test_lessons.py [-k next-tick]

fixtures/lessons/NAME.out (or .orders, and .exit) comes from running a copy of the lesson through
tools/record-node or tools/record-browser.mjs; NAME.node10.out and NAME.browser.out are the same on
those hosts. A real click cannot be placed to the millisecond, so the copies with clicks a few ms
apart had their times stretched. The hidden page is recorded with tools/record-hidden.mjs, and
stale-reply with the recorder's server made to wait as long as the lesson's --latency says.
"""

import re
import unicodedata
import unittest
from pathlib import Path
from xml.etree import ElementTree

import support

RECORDED = support.FIXTURES / "lessons"
SOURCES = {
    path.stem.split("-", 1)[1]: path
    for path in sorted((support.TESTS.parent / "assets" / "lessons").iterdir())
}
SCREEN_ROWS = 24
ROW_PIXELS = 20
TITLE_COLUMNS = 31
CAPTION_COLUMNS = 74
POINT_ROWS = 2
CHAPTER_COLUMNS = 28
INTRO_COLUMNS = 260
# With one column more, the source no longer fits beside the queues, and loses a third of its rows.
CODE_COLUMNS = 37
# As many as the quiz shows without scrolling.
CODE_ROWS = 20
HEADER = re.compile(
    r"(?://|<!--) (title|chapter|intro|host|inputs|point|show-panes|step-by): (.*?)(?: -->)?$",
    re.MULTILINE,
)
KEY_HINT = re.compile(r"Press [^.]*\.$|(?<=[。？！])按 [^。]*。$")
IDEOGRAPH = "[\u4e00-\u9fff]"
WIDE_MARK = "[，。、：；？！（）“”]"
# A space that is missing beside Latin text, or one that stands where Chinese has none.
BAD_SPACING = re.compile(
    rf"{IDEOGRAPH}[A-Za-z0-9(\[{{…'`]|[A-Za-z0-9)\]}}…'`]{IDEOGRAPH}"
    rf"|{IDEOGRAPH} {IDEOGRAPH}|{WIDE_MARK} | {WIDE_MARK}"
)


def columns(text: str) -> int:
    """Returns how wide a terminal draws the text."""
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def header(name: str, key: str) -> str:
    """Returns one header of a lesson, with its repeats joined."""
    found = HEADER.findall(SOURCES[name].read_text(encoding="utf-8"))
    return " ".join(value for each, value in found if each == key)


def captions(name: str) -> list[str]:
    """Returns the captions of a lesson."""
    return re.findall(r" //> (.*)", SOURCES[name].read_text(encoding="utf-8"))


def read_chinese() -> dict[str, str]:
    """Returns the translation of each message."""
    po = (support.TESTS.parent / "po" / "zh_CN.po").read_text(encoding="utf-8")
    pairs = re.findall(r'^msgid "(.*)"\nmsgstr "(.*)"$', po.replace('"\n"', ""), re.MULTILINE)
    return {english.replace('\\"', '"'): chinese.replace('\\"', '"') for english, chinese in pairs}


CHINESE = read_chinese()


class Lessons(support.FolderTest):
    """Three tests for each lesson."""

    maxDiff = None

    def check_output(self, name: str) -> None:
        """`run` does what the real runtime did."""
        self.expect(RECORDED / f"{name}.js", name)
        for host in ("node10", "browser"):
            if (RECORDED / f"{name}.{host}.out").exists():
                self.expect(RECORDED / f"{name}.{host}.js", "--host", host, name)

    def expect(self, recorded: Path, *arguments: str) -> None:
        """Compares a run with the files that were recorded beside a path."""
        case = support.Case(recorded)
        run = support.loopscope("run", *arguments)
        self.assertIn(run.stdout, case.outputs, run.stderr)
        self.assertEqual(case.status, run.status, run.stderr)

    def check_fit(self, name: str) -> None:
        """No code, caption or header is cut off, in either language."""
        source = HEADER.sub("", SOURCES[name].read_text(encoding="utf-8"))
        lines = [line.partition(" //> ") for line in source.splitlines()]
        self.assertLessEqual(len(source.strip().splitlines()), CODE_ROWS)
        for code, _, _ in lines:
            self.assertLessEqual(columns(code), CODE_COLUMNS, code)

        limits = {caption: CAPTION_COLUMNS for _, _, caption in lines if caption}
        limits[header(name, "title")] = TITLE_COLUMNS
        if header(name, "chapter"):
            limits[header(name, "chapter")] = CHAPTER_COLUMNS
            limits[header(name, "intro")] = INTRO_COLUMNS
        for english, limit in limits.items():
            self.assertTrue(CHINESE.get(english), f"not translated: {english}")
            for text in (english, CHINESE[english]):
                self.assertLessEqual(columns(text), limit, text)

        # Where a point wraps decides whether it fits, so this asks the screen.
        point = header(name, "point")
        self.assertTrue(CHINESE.get(point), f"not translated: {point}")
        last = len(support.trace(name).steps) - 1
        fails = support.loopscope("run", name).status != 0
        for language, text in (("en", point), ("zh", CHINESE[point])):
            # The first screen keeps back a hint at a key, and the last has the point in full.
            # A run that fails ends on the reason instead, so its point can give no hint.
            for step, shown in ((0, KEY_HINT.sub("", text)), (0 if fails else last, text)):
                rows = self.screen_rows(name, language, step)
                self.assertNotIn("↳", "".join(rows), "a line of code is wrapped")
                # Below the point are the row that says what is next, and the keys.
                self.assertIn(shown.replace(" ", ""), "".join(rows[-2 - POINT_ROWS : -2]))

    def check_spacing(self, name: str) -> None:
        """In Chinese, the narrator and the author set Latin text off with spaces, and no more."""
        trace = support.loopscope("--lang", "zh", "trace", name).stdout
        told = re.findall(r"^ *\d+  (\S.*。)$", trace, re.MULTILINE)
        self.assertTrue(told, trace)
        written = captions(name) + [header(name, key) for key in ("title", "intro", "point")]
        for sentence in told + [CHINESE[text] for text in written if text]:
            self.assertNotRegex(sentence, BAD_SPACING)

    def screen_rows(self, name: str, language: str, step: int) -> list[str]:
        """Returns the text in each row of one of a lesson's screens, without spaces."""
        file = self.folder / "screen.svg"
        options = ("--lang", language, "--at", str(step))
        result = support.loopscope("record", *options, name, "-o", file)
        self.assertEqual(0, result.status, result.stderr)
        rows = [""] * SCREEN_ROWS
        for node in ElementTree.parse(file).iterfind(".//{*}text"):
            rows[int(node.attrib["y"]) // ROW_PIXELS] += (node.text or "").replace(" ", "")
        return rows


for lesson in SOURCES:
    setattr(Lessons, f"test output of {lesson}", lambda self, n=lesson: self.check_output(n))
    setattr(Lessons, f"test fit of {lesson}", lambda self, n=lesson: self.check_fit(n))
    setattr(Lessons, f"test spacing of {lesson}", lambda self, n=lesson: self.check_spacing(n))


class Course(unittest.TestCase):
    """The lessons as a whole."""

    def test_every_lesson_is_built_in_and_in_order(self) -> None:
        listed = support.loopscope("lessons").stdout.splitlines()
        self.assertEqual(list(SOURCES), [line.split()[0] for line in listed])

    def test_every_recording_has_a_lesson(self) -> None:
        self.assertEqual(set(SOURCES), {path.name.split(".")[0] for path in RECORDED.iterdir()})

    def test_each_chapter_has_an_intro_and_a_title_of_its_own(self) -> None:
        first_lessons = [name for name in SOURCES if header(name, "chapter")]
        self.assertEqual(first_lessons, [name for name in SOURCES if header(name, "intro")])
        self.assertEqual(next(iter(SOURCES)), first_lessons[0])
        titles = {header(name, "chapter") for name in first_lessons}
        self.assertEqual(len(first_lessons), len(titles))

    def test_every_lesson_has_captions(self) -> None:
        for name, path in SOURCES.items():
            self.assertIn(" //> ", path.read_text(encoding="utf-8"), name)

    def test_a_hint_at_a_key_is_one_sentence_and_comes_last(self) -> None:
        for name in SOURCES:
            for text in [header(name, "point"), *captions(name)]:
                self.assertNotRegex(text, r"Press .*[.?!] ", name)

    def test_a_macrotask_is_never_just_a_task(self) -> None:
        for name in SOURCES:
            for text in captions(name) + [header(name, key) for key in ("title", "intro", "point")]:
                self.assertNotRegex(text, r"\b[Tt]asks?\b", name)
                self.assertNotRegex(CHINESE.get(text, "") if text else "", "(?<![宏微])任务", name)

    def test_lessons_print_with_plain_console_log(self) -> None:
        for name, path in SOURCES.items():
            code = re.sub(r"//>.*", "", HEADER.sub("", path.read_text(encoding="utf-8")))
            self.assertIn("console.log(", code, name)
            self.assertNotRegex(code.replace("console.log(", ""), r"\b(console|log)\b", name)

    def test_a_released_race_keeps_its_name(self) -> None:
        """A race is named after its line in the file, and users replay it by that name."""
        races = {"timeout-or-immediate": "no-clock-tick@11", "thread-pool": "io-order@15"}
        for name, race in races.items():
            run = support.loopscope("run", "--race", race, name)
            self.assertEqual(0, run.status, run.stderr)
            self.assertNotIn("never met the race", run.stderr)


if __name__ == "__main__":
    support.main()
