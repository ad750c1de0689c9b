"""What a teacher uses: the gallery, the quiz, live editing, recordings, and Chinese."""

import json
import os
import re
import shlex
import shutil
import unittest
from concurrent.futures import ThreadPoolExecutor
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
MARKUP = r"""console.log('<b>"it\'s"</b> & ]]>')
console.log('| *a* [b](c) `d` \\')
console.log('\x1b]0;owned\x07\x1b[2J\uffff')
/*
```
</svg><script>""" + "\x1b[2J */\n"
ENDINGS = (".cast", ".html", ".md", ".svg")
SVG = "{http://www.w3.org/2000/svg}"
CLEAR_SCREEN = "\x1b[2J"
CHINESE = r"[\u4e00-\u9fff]"

Event = tuple[float, str, str]

needs_tmux = unittest.skipUnless(shutil.which("tmux"), "needs tmux")
needs_asciinema = unittest.skipUnless(shutil.which("asciinema"), "needs asciinema")


def lesson_names() -> list[str]:
    """Returns the built-in lessons, in the order of the course."""
    return [line.split()[0] for line in support.loopscope("lessons").stdout.splitlines()]


def read_cast(path: Path) -> tuple[support.Json, list[Event]]:
    """Returns the header and the events of an asciicast."""
    header, *events = map(json.loads, path.read_bytes().splitlines())
    return header, [tuple(event) for event in events]


def texts_of(events: list[Event], code: str) -> list[str]:
    """Returns the data of the events of one kind: "o" for output, "m" for markers."""
    return [text for _, kind, text in events if kind == code]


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


@needs_tmux
class Gallery(TeachingTest):
    def start_on_folder(self) -> Terminal:
        self.write("2-tea.js", LESSON)
        self.write("10-race.js", f"// title: A close race\n{RACE}")
        self.write("notes.txt", "not a program")
        terminal = self.start(self.folder)
        terminal.wait_for("Lessons (2)", "/ filter")
        return terminal

    def test_with_no_program_the_course_opens(self) -> None:
        names = lesson_names()
        terminal = self.start()
        terminal.wait_for(f"Lessons ({len(names)})", f" {names[0]} ─", "/ filter")
        terminal.press("End")
        terminal.wait_for(f" {names[-1]} ─")
        terminal.press("Enter")
        terminal.wait_at(0)
        terminal.press("q")
        terminal.wait_for("Lessons (", "/ filter")
        terminal.press("q")
        self.assertIn("modes restored", terminal.wait_for("exit status 0."))

    def test_the_preview_follows_the_choice(self) -> None:
        terminal = self.start_on_folder()
        screen = terminal.wait_for("1 Tea first", "2 A close race", "log('cup')", "is slower than")
        self.assertNotIn("//", screen)
        terminal.press("Down")
        terminal.wait_until(
            lambda screen: "setImmediate(" in screen and "kettle" not in screen, "the next preview"
        )

    def test_the_filter_narrows_the_list(self) -> None:
        terminal = self.start_on_folder()
        terminal.press("/", "q")
        terminal.wait_for("Lessons (0)", "No lesson matches")
        terminal.press("Escape")
        terminal.wait_for("Lessons (2)")
        terminal.press("/", "CLOSE")
        self.assertNotIn("Tea first", terminal.wait_for("Lessons (1)", "/CLOSE_"))
        terminal.press("Enter")
        terminal.wait_at(0, "setImmediate(")

    def test_a_teachers_lesson_shows_its_captions(self) -> None:
        terminal = self.start_on_folder()
        terminal.press("Enter", "Space")
        terminal.wait_for("› cup", "The cup comes first.")
        terminal.press("Space")
        terminal.wait_for("› kettle", "The kettle comes last.")

    def test_a_bad_header_is_reported_in_the_gallery(self) -> None:
        self.write("bad.js", LESSON.replace("host: node", "host: deno"))
        terminal = self.start(self.folder)
        terminal.wait_for("Lessons (1)")
        terminal.press("Enter")
        terminal.wait_for("Lessons (1)", "bad.js:2: a lesson's host")


class Headers(TeachingTest):
    def test_a_folder_is_listed_in_the_order_of_its_numbers(self) -> None:
        self.write("10-last.js", "// title: The end\n// host: browser\nconsole.log(1)\n")
        self.write("2-tea.js", LESSON)
        lines = support.loopscope("lessons", self.folder).stdout.splitlines()
        self.assertEqual(
            [["tea", "node", "Tea first"], ["last", "browser", "The end"]],
            [line.split(maxsplit=2) for line in lines],
        )

    def test_a_bad_header_is_an_error_with_its_line(self) -> None:
        for header, complaint in (
            ("// host: deno", r"bad\.js:2: .*'deno'"),
            ("// host: browser\n// inputs: --click", r"bad\.js:3: .*--click"),
            ("// point: None.\n// inputs: --max-steps 5", r"bad\.js:3: .*not --max-steps"),
            ("// inputs: stray", r"bad\.js:2: .*'stray'"),
            ("// host: node\n// show-panes: stack heap", r"bad\.js:3: show-panes .*stack.*'heap'"),
            ("// show-panes: stack\n// step-by: line", r"bad\.js:3: step-by .*statement.*'line'"),
        ):
            with self.subTest(header):
                lesson = self.write("bad.js", f"// title: Bad\n{header}\nconsole.log(1)\n")
                result = support.loopscope("run", lesson)
                self.assertRegex(result.stderr, complaint)
                self.assertEqual((2, ""), (result.status, result.stdout))


@needs_tmux
class Quiz(TeachingTest):
    def start_quiz(self, source: str = PROGRAM) -> Terminal:
        terminal = self.start("quiz", self.write("program.js", source))
        terminal.wait_for("What prints next?", "q quit")
        return terminal

    def choices(self, terminal: Terminal) -> dict[str, str]:
        """Returns the letter of each line on offer, in the order of the screen."""
        found = re.findall(r" [› ] ([a-z])\) (\w+)", terminal.wait_for("q quit"))
        return {line: letter for letter, line in found}

    def test_nothing_gives_the_answer_away(self) -> None:
        screen = self.start_quiz(LESSON).wait_for("Score: 0 of 0", "log('cup')")
        for hint in ("comes", "slower", "Next:", "Microtasks", "Waiting", "Console"):
            self.assertNotIn(hint, screen)

    def test_the_choices_do_not_follow_the_true_order(self) -> None:
        first, second = (
            list(self.choices(self.start_quiz(f"for (const n of '{digits}') console.log(n)")))
            for digits in ("1234", "4321")
        )
        self.assertEqual(first, second)
        self.assertCountEqual("1234", first)

    def test_right_answers_end_with_a_full_score(self) -> None:
        terminal = self.start_quiz()
        for count, line in enumerate(("script", "tick", "job"), 1):
            terminal.press(self.choices(terminal)[line])
            terminal.wait_for(f"✓ {line}", "Right.", f"Score: {count} of {count}")
        terminal.wait_for("Enter step through it")
        terminal.press("q")
        self.assertIn("Score: 3 of 3", terminal.wait_for("exit status 0."))

    def test_a_wrong_answer_jumps_to_the_step_and_says_why(self) -> None:
        terminal = self.start_quiz()
        terminal.press(self.choices(terminal)["script"])
        terminal.wait_for("✓ script", "Right.")
        terminal.press(self.choices(terminal)["job"])
        screen = " ".join(terminal.wait_for("back to the quiz").split())
        self.assertRegex(screen, r" 1/4 .*nextTick \(1\).*Microtasks \(1\)")
        self.assertRegex(screen, r'Not "job": .* prints "tick" first.*Node empties the nextTick .*queue')
        terminal.press("Enter")
        terminal.wait_for("✗ tick", "Score: 1 of 2", "What prints next?")

    def test_the_whole_order_can_be_typed(self) -> None:
        terminal = self.start_quiz()
        terminal.press("t", "script, tick job timer", "Enter")
        terminal.wait_for("Score: 3 of 3", "Enter step through it")

    def test_a_typed_order_stops_at_its_first_mistake(self) -> None:
        terminal = self.start_quiz()
        terminal.press("t", "script tick timer job", "Enter")
        terminal.wait_at(2, 'Not "timer"')
        terminal.press("q")
        self.assertIn("Score: 2 of 3", terminal.wait_for("exit status 0."))

    def test_a_slip_of_the_fingers_costs_nothing(self) -> None:
        terminal = self.start_quiz()
        terminal.press("t", "script tock", "Enter")
        terminal.wait_for("does not start with a line", "> tock_", "Score: 1 of 1")

    def test_either_side_of_a_race_is_right(self) -> None:
        for line in ("timeout", "immediate"):
            terminal = self.start_quiz(RACE)
            terminal.press(self.choices(terminal)[line])
            terminal.wait_for(f"✓ {line}", "Score: 1 of 1")


@needs_tmux
class Editing(TeachingTest):
    # What it prints is not spelt out in the source, which is on the screen too.
    EDITED = "console.log('EDITED'.toLowerCase())\n"

    def editor(self, source: str) -> str:
        """Returns an editor command that replaces its file with this source."""
        return shlex.join(["cp", str(self.write("next draft", source))])

    def start_editing(self, program: str | Path, **environment: str) -> Terminal:
        terminal = self.start(program, **environment)
        terminal.wait_at(0, "q quit")
        terminal.press("e")
        return terminal

    def assert_runs_the_edit(self, terminal: Terminal) -> None:
        terminal.wait_at(0, "'EDITED'")
        terminal.press("Space")
        terminal.wait_for("› edited")

    def test_e_edits_the_file_and_runs_it_again(self) -> None:
        program = self.write("my program.js", PROGRAM)
        self.assert_runs_the_edit(self.start_editing(program, EDITOR=self.editor(self.EDITED)))
        self.assertEqual(self.EDITED, program.read_text())

    def test_visual_goes_before_editor(self) -> None:
        program = self.write("program.js", PROGRAM)
        terminal = self.start_editing(program, VISUAL=self.editor(self.EDITED), EDITOR="false")
        self.assert_runs_the_edit(terminal)

    def test_r_reloads_the_file(self) -> None:
        terminal = self.start(self.write("program.js", PROGRAM))
        terminal.wait_at(0)
        self.write("program.js", self.EDITED)
        terminal.press("r")
        self.assert_runs_the_edit(terminal)

    def test_a_lesson_is_edited_as_a_copy_that_outlasts_the_run(self) -> None:
        terminal = self.start_editing(lesson_names()[0], EDITOR=self.editor(self.EDITED))
        terminal.wait_for("Your copy is ")
        self.assert_runs_the_edit(terminal)
        terminal.press("q")
        farewell = terminal.wait_for("exit status 0.").replace("\n", "")
        (copy,) = self.folder.glob("loopscope-*/*")
        self.assertIn(f"Your copy is {copy}", farewell)
        self.assertEqual(self.EDITED, copy.read_text())

    def test_a_syntax_error_is_shown_in_place_and_can_be_mended(self) -> None:
        broken = "console.log('kept')\nlet = = 1\n"
        program = self.write("program.js", PROGRAM)
        terminal = self.start_editing(program, EDITOR=self.editor(broken))
        terminal.wait_for("SyntaxError", "program.js:2", "log('kept')", "let = = 1")
        self.assertEqual(broken, program.read_text())
        self.editor(self.EDITED)
        terminal.press("e")
        self.assert_runs_the_edit(terminal)

    def test_an_editor_that_fails_loses_nothing(self) -> None:
        terminal = self.start_editing(self.write("program.js", PROGRAM), EDITOR="false")
        terminal.wait_for("The editor failed")
        terminal.press("Space")
        terminal.wait_for("› script")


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
        self.assertIn("\x1b[1;40r", events[0][2])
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
        self.assertEqual(7, len(still), "six resting screens, and the ending")
        self.assertGreater(len(texts_of(self.events(), "o")), 50)

    def test_speed_changes_only_the_times(self) -> None:
        for usual, fast in zip(self.events(), self.events("--speed", "4"), strict=True):
            self.assertEqual(usual[1:], fast[1:])
            self.assertAlmostEqual(usual[0] / 4, fast[0], delta=0.001)

    def test_statements_rests_at_every_step(self) -> None:
        def rests(events: list[Event]) -> int:
            return sum(after[0] - before[0] > 0.9 for before, after in zip(events, events[1:]))

        steps = len(support.trace(self.program).steps)
        self.assertEqual(6, rests(self.events()), "the start, four callbacks and the end")
        self.assertEqual(steps, rests(self.events("--statements")))
        handout = self.record(self.program, "out.md", "--statements").read_text()
        self.assertEqual(steps, len(re.findall(r"^\| \d+ \|", handout, re.MULTILINE)))

    def test_a_handout_has_the_source_the_steps_and_the_explanations(self) -> None:
        handout = self.record(self.write("tea.js", LESSON), "out.md").read_text()
        self.assertRegex(handout, r"(?s)^# Tea first.*is slower.*```js\n.*log\('cup'\)\n```")
        self.assertRegex(handout, r"\| the script :1 .*\| \(\) =&gt; log\('kettle'\) :1 \|  \| cup \|\n")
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
        self.assertEqual('a"b.js', header["title"])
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
        first, *later = texts_of(self.events(), "o")
        self.assertIn(CLEAR_SCREEN, first)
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


class Chinese(TeachingTest):
    def trace_with(self, *settings: str, options: tuple[str, ...] = ()) -> str:
        """Runs `trace` where the C library can find no locale but its own."""
        unset = ("-u", "LC_ALL", "-u", "LC_CTYPE", "-u", "LC_MESSAGES", f"LOCPATH={self.folder}")
        command = (support.LOOPSCOPE, "trace", *options, "-")
        return support.execute("env", *unset, *settings, *command, stdin=PROGRAM).stdout

    def test_the_option_and_the_locale_variables_agree(self) -> None:
        chinese = self.trace_with("LANG=C", options=("--lang", "zh"))
        self.assertRegex(chinese, CHINESE)
        self.assertNotIn("Nothing has run", chinese)
        for variable in ("LANG", "LC_ALL"):
            self.assertEqual(chinese, self.trace_with(f"{variable}=zh_CN.UTF-8"), variable)

    def test_the_option_goes_before_the_locale(self) -> None:
        english = self.trace_with("LANG=zh_CN.UTF-8", options=("--lang", "en"))
        self.assertIn("Nothing has run", english)
        self.assertNotRegex(english, CHINESE)

    def test_every_lesson_has_a_chinese_title(self) -> None:
        lines = support.loopscope("lessons", "--lang", "zh").stdout.splitlines()
        self.assertEqual(lesson_names(), [line.split()[0] for line in lines])
        for line in lines:
            # A title that is only the name of an API is the same in both languages.
            self.assertRegex(line.split(maxsplit=2)[2], rf"{CHINESE}|^[A-Za-z]+[A-Z][a-z]+$")

    @needs_tmux
    def test_the_screen_is_the_same_by_option_and_by_locale(self) -> None:
        program = self.write("program.js", PROGRAM)
        by_option = self.start("--lang", "zh", program)
        by_locale = self.start(program, LANG="zh_CN.UTF-8", LOCPATH=str(self.folder))
        screen = by_option.wait_for("调用栈", "退出")
        self.assertNotIn("Nothing has run", screen)
        by_locale.wait_until(lambda other: other == screen, f"this screen:\n{screen}\nbut")


if __name__ == "__main__":
    support.main()
