"""The `record` command: casts, pictures, pages and handouts."""

import json
import os
import re
import shlex
import shutil
import unittest
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import support
from teaching import LESSON, PROGRAM, SVG, TeachingTest, lesson_names, needs_tmux, picture_text

MARKUP = (
    r"""console.log('<b>"it\'s"</b> & ]]>')
console.log('| *a* [b](c) `d` \\')
console.log('\x1b]0;owned\x07\x1b[2J\uffff')
/*
```
</svg><script>"""
    + "\x1b[2J */\n"
)
ENDINGS = (".cast", ".html", ".md", ".svg")
CLEAR_SCREEN = "\x1b[2J"


Event = tuple[float, str, str]


needs_asciinema = unittest.skipUnless(shutil.which("asciinema"), "needs asciinema")


def read_cast(path: Path) -> tuple[support.Json, list[Event]]:
    """Returns the header and the events of an asciicast."""
    header, *events = map(json.loads, path.read_bytes().splitlines())
    return header, [tuple(event) for event in events]


def texts_of(events: list[Event], code: str) -> list[str]:
    """Returns the data of the events of one kind: "o" for output, "m" for markers."""
    return [text for _, kind, text in events if kind == code]


class Recording(TeachingTest):
    def setUp(self) -> None:
        super().setUp()
        self.program = self.write("program.js", PROGRAM)

    def events(self, *options: str) -> list[Event]:
        return read_cast(self.record(self.program, "out.cast", *options))[1]

    def test_recording_twice_gives_the_same_bytes(self) -> None:
        for program in (self.program, support.FIXTURES / "golden" / "page.html"):
            for ending in ENDINGS:
                with self.subTest(program=program.name, ending=ending):
                    first = self.record(program, f"first{ending}", "--at", "3").read_bytes()
                    second = self.record(program, f"second{ending}", "--at", "3").read_bytes()
                    self.assertTrue(first)
                    self.assertEqual(first, second)

    def test_a_cast_has_a_marker_for_each_callback(self) -> None:
        for options in ((), ("--statements",)):
            events = self.events(*options)
            self.assertEqual(
                [
                    "What runs when in program.js",
                    "1: the script :1",
                    "2: () => log('tick') :3",
                    "3: () => log('job') :2",
                    "4: () => log('timer') :1",
                ],
                texts_of(events, "m"),
            )
            times = [time for time, _, _ in events]
            self.assertEqual(sorted(times), times)

    def test_size_sets_the_screen(self) -> None:
        header, events = read_cast(self.record(self.program, "out.cast", "--size", "120x40"))
        self.assertEqual((2, 120, 40), (header["version"], header["width"], header["height"]))
        self.assertIn("\x1b[1;40r", texts_of(events, "o")[0])
        usual = ElementTree.parse(self.record(self.program, "usual.svg")).getroot()
        large = ElementTree.parse(self.record(self.program, "large.svg", "--size", "120x40"))
        for side in ("width", "height"):
            self.assertGreater(int(large.getroot().attrib[side]), int(usual.attrib[side]))

    def test_the_smallest_size_has_the_whole_machine(self) -> None:
        header, _ = read_cast(self.record(self.program, "out.cast", "--size", "44x24"))
        self.assertEqual((44, 24), (header["width"], header["height"]))
        text = picture_text(self.record(self.program, "out.svg", "--size", "44x24"))
        for part in ("setTimeout(", "Callstack", "nextTick(0)", "Microtasks(0)", "Macrotasks(0)"):
            self.assertIn(part, text)

    def assert_refused(self, option: str, value: str) -> None:
        picture = self.folder / "out.svg"
        result = support.loopscope("record", self.program, "-o", picture, option, value)
        self.assertEqual(2, result.status)
        self.assertRegex(result.stderr, f"{option}.*{value}")
        self.assertFalse(picture.exists())

    def test_a_smaller_size_is_refused(self) -> None:
        self.assert_refused("--size", "43x24")
        self.assert_refused("--size", "44x23")

    def test_a_picture_has_the_ground_and_the_ink_of_its_theme(self) -> None:
        for options, ground, ink in (
            ((), "#121212", "#eeeeee"),
            (("--theme=dark",), "#121212", "#eeeeee"),
            (("--theme", "light"), "#ffffff", "#1c1c1c"),
        ):
            with self.subTest(options):
                picture = ElementTree.parse(self.record(self.program, "out.svg", *options))
                self.assertEqual([ground], [n.get("fill") for n in picture.iter(f"{SVG}rect")])
                inks = {node.text: node.get("fill") for node in picture.iter(f"{SVG}text")}
                self.assertEqual(ink, inks["Call stack"])

    def test_an_unknown_theme_is_refused(self) -> None:
        self.assert_refused("--theme", "blue")
        command = (support.LOOPSCOPE, "run", self.program)
        result = support.execute("env", "LOOPSCOPE_OPTIONS=--theme blue", *command)
        self.assertEqual((2, ""), (result.status, result.stdout))
        self.assertRegex(result.stderr, "--theme.*blue")

    def test_the_engine_view_spells_an_await_out_with_then(self) -> None:
        header = "// title: Await\n// show-panes: stack microtasks\n"
        program = self.write("await.js", header + "(async () => {\n  await 0;\n  Date();\n})();\n")
        at = ("--at", str(len(support.trace(program).steps) - 2))
        self.assertNotIn(".then(", picture_text(self.record(program, "usual.svg", *at)))
        text = picture_text(self.record(program, "engine.svg", "--view", "engine", *at))
        self.assertRegex(text, r"Whattheenginedoes.*Promise\.resolve\(0\).*\.then\(")

    def test_a_cast_moves_unless_told_not_to(self) -> None:
        still = texts_of(self.events("--no-motion"), "o")
        self.assertEqual(8, len(still), "the title, six resting screens, and the ending")
        self.assertGreater(len(texts_of(self.events(), "o")), 50)

    def test_speed_changes_only_the_times(self) -> None:
        for usual, fast in zip(self.events(), self.events("--speed", "4"), strict=True):
            self.assertEqual(usual[1:], fast[1:])
            self.assertAlmostEqual(usual[0] / 4, fast[0], delta=0.001)

    def test_statements_rests_at_every_step(self) -> None:
        def rests(events: list[Event]) -> int:
            return sum(after[0] - before[0] > 0.9 for before, after in pairwise(events))

        steps = len(support.trace(self.program).steps)
        self.assertEqual(
            7, rests(self.events()), "the title, the start, four callbacks and the end"
        )
        self.assertEqual(1 + steps, rests(self.events("--statements")))
        handout = self.record(self.program, "out.md", "--statements").read_text()
        self.assertEqual(steps, len(re.findall(r"^\| \d+ \|", handout, re.MULTILINE)))

    def test_a_handout_has_the_source_the_steps_and_the_explanations(self) -> None:
        handout = self.record(self.write("tea.js", LESSON), "out.md").read_text()
        self.assertRegex(handout, r"(?s)^# Tea first.*is slower.*```js\n.*log\('cup'\)\n```")
        self.assertRegex(
            handout, r"\| the script :1 .*\| \(\) =&gt; log\('kettle'\) :1 \|  \| cup \|\n"
        )
        self.assertRegex(handout, r'printed "kettle".*\*The kettle comes last\.\*')

    def test_a_picture_shows_the_chosen_step_in_colour(self) -> None:
        last = len(support.trace(self.program).steps) - 1
        self.assertIn("●0/4", picture_text(self.record(self.program, "start.svg")))
        picture = self.record(self.program, "end.svg", "--at", str(last))
        self.assertIn("Nodeexits", picture_text(picture))
        colours = {node.get("fill") for node in ElementTree.parse(picture).iter(f"{SVG}text")}
        self.assertGreater(len(colours), 3)

    def test_markup_stays_text_in_a_cast(self) -> None:
        header, events = read_cast(self.record(self.write('a"b.js', MARKUP), "out.cast"))
        drawn = "".join(texts_of(events, "o"))
        self.assertEqual('What runs when in a"b.js', header["title"])
        self.assertIn('<b>"it\'s"</b> & ]]>', drawn)
        self.assertIn("␛]0;owned", drawn)
        self.assertNotIn("\x1b]", drawn)
        self.assertNotIn("\x07", drawn)
        self.assertEqual(1, drawn.count(CLEAR_SCREEN))

    def test_markup_stays_text_in_a_handout(self) -> None:
        handout = self.record(self.write("markup.js", MARKUP), "out.md").read_text()
        self.assertNotRegex(handout, r"[\x00-\x09\x0b-\x1f]")
        _, source, prose = re.split(r"^````\w*$", handout, flags=re.MULTILINE)
        self.assertIn("</svg><script>", source)
        self.assertIn('&lt;b&gt;"it\'s"&lt;/b&gt; &amp; ', prose)
        self.assertIn(r"\| \*a\* \[b\](c) \`d\` \\", prose)
        self.assertEqual({"<br>"}, set(re.findall(r"<[^>]*>", prose)))
        rows = [re.sub(r"\\.", "", row) for row in prose.splitlines() if row.startswith("|")]
        self.assertEqual(1, len({row.count("|") for row in rows}))

    def test_markup_stays_text_in_a_picture(self) -> None:
        program = self.write("markup.js", MARKUP)
        last = len(support.trace(program).steps) - 1
        picture = self.record(program, "out.svg", "--at", str(last))
        tags = {node.tag.removeprefix(SVG) for node in ElementTree.parse(picture).iter()}
        self.assertLessEqual(tags, {"svg", "g", "rect", "path", "text"})
        for text in ('<b>"it\'s"</b>&]]>', "</svg><script>", "␛]0;owned"):
            self.assertIn(text, picture_text(picture))

    def assert_left_whole(self, *command: str | Path, complaint: str) -> None:
        """A `record` command fails in each format, and leaves the folder as it was."""
        for ending in ENDINGS:
            with self.subTest(ending):
                old = self.write(f"old{ending}", "the old recording")
                before = set(self.folder.iterdir())
                result = support.execute(*command, "-o", old)
                self.assertGreater(result.status, 0)
                self.assertIn(complaint, result.stderr)
                self.assertEqual("the old recording", old.read_text())
                self.assertEqual(before, set(self.folder.iterdir()))

    def test_a_failed_run_leaves_the_old_file(self) -> None:
        record = (support.LOOPSCOPE, "record")
        self.assert_left_whole(*record, self.write("bad.js", "let = = 1"), complaint="SyntaxError")
        self.assert_left_whole(*record, self.program, "--at", "9999", complaint="no step 9999")

    def test_a_failed_write_leaves_the_old_file(self) -> None:
        full_disk = "trap '' XFSZ; ulimit -f 1; exec \"$@\""
        command = (support.LOOPSCOPE, "record", self.program)
        self.assert_left_whole("sh", "-c", full_disk, "sh", *command, complaint="cannot ")

    def test_a_cast_is_drawn_in_full_only_once(self) -> None:
        title, first, *later = texts_of(self.events(), "o")
        self.assertIn(CLEAR_SCREEN, title)
        self.assertIn("Call stack", first)
        self.assertNotRegex("".join(later), r"\x1b\[2?J|Console|Call stack")

    @needs_tmux
    @needs_asciinema
    def test_stepping_under_asciinema_sends_no_full_redraws(self) -> None:
        cast = self.folder / "live.cast"
        command = shlex.join([str(support.LOOPSCOPE), str(self.program)])
        terminal = self.open_terminal(
            "asciinema", "rec", "-q", "-c", command, cast, ASCIINEMA_CONFIG_HOME=str(self.folder)
        )
        terminal.wait_at(0, "q quit")
        for key, at, line in (("Space", 1, "script"), ("Space", 2, "tick"), ("Left", 1, "script")):
            terminal.press(key)
            terminal.wait_at(at, f"› {line}", f'printed "{line}"', "Next:")
        terminal.press("q")
        terminal.wait_for("exit status 0.")
        sent = "".join(texts_of(read_cast(cast)[1], "o"))
        self.assertIn("printed", sent)
        self.assertEqual(1, sent.count("Call stack"))
        self.assertNotRegex(sent.split("Call stack")[1], r"\x1b\[2J|\x1b\[H\x1b\[J")

    @needs_tmux
    @needs_asciinema
    def test_a_played_cast_leaves_its_last_screen_above_a_working_terminal(self) -> None:
        live = self.start(self.program)
        live.wait_at(0)
        live.press("End")
        last = live.wait_for("Node exits", "That is the end.")
        last = "".join(last.splitlines(keepends=True)[:-1]) + "[Space]".rjust(79) + "\n"
        replay = self.open_terminal(
            *("sh", "-c", 'read -r line; asciinema play -s 1000 "$0"'),
            self.record(self.program, "out.cast"),
            ASCIINEMA_CONFIG_HOME=str(self.folder),
        )
        replay.resize(80, 40)
        replay.press("Enter")
        self.assertEqual(
            f"{last}modes restored\nexit status 0.", replay.wait_for("exit status").rstrip()
        )
        self.assertFalse(replay.flag("alternate_on"))
        self.assertTrue(replay.flag("cursor_flag"))
        self.assertEqual("39", replay.setting("scroll_region_lower"))
        self.assertRegex(replay.styled_screen(), r"(?m)^exit status 0\.$")

    def test_a_cast_never_enters_the_alternate_screen(self) -> None:
        self.assertNotRegex("".join(texts_of(self.events(), "o")), r"\[\?(1049|1047|47)h|\dt")

    def test_the_program_is_never_overwritten(self) -> None:
        notes = self.write("notes.md", PROGRAM)
        (self.folder / "link.md").symlink_to(notes)
        for name in ("notes.md", "./notes.md", "link.md"):
            result = support.loopscope("record", "notes.md", "-o", name, cwd=self.folder)
            self.assertEqual(2, result.status)
            self.assertIn("is the program itself", result.stderr)
            self.assertEqual(PROGRAM, notes.read_text())

    @needs_asciinema
    def test_asciinema_plays_every_lesson(self) -> None:
        def check(name: str) -> None:
            cast = self.record(name, f"{name}.cast")
            home = f"ASCIINEMA_CONFIG_HOME={self.folder / name}"
            played = support.execute("env", home, "asciinema", "play", "-s", "10000", cast)
            self.assertEqual(0, played.status, f"{name}: {played.stderr}")
            self.assertIn(texts_of(read_cast(cast)[1], "o")[-2], played.stdout, name)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            self.assertTrue(list(pool.map(check, lesson_names())))


if __name__ == "__main__":
    support.main()
