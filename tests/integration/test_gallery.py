"""The list of lessons, on screen and from `lessons`, and the headers that it is made from."""

import support
from teaching import LESSON, RACE, TeachingTest, lesson_names, needs_tmux
from terminal import Terminal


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
        terminal.wait_for(f"Lessons ({len(names)})", "›  ▶ A three-minute tour", "/ filter")
        terminal.press("Down", "Down")
        terminal.wait_for(f" {names[0]} ─")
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

    def test_with_room_the_preview_is_the_stage_even_beside_a_program_that_blocks(self) -> None:
        self.write("1-busy.js", "while (Date.now()) JSON.stringify({});\n")
        self.write("2-tea.js", LESSON)
        terminal = self.start(self.folder)
        self.assertNotIn("Call stack", terminal.wait_for("Lessons (2)"))
        terminal.resize(140, 40)
        terminal.wait_for("Call stack", "JSON.stringify")
        terminal.press("Down")
        terminal.wait_for("Lessons (2)", "Waiting (1)", "› cup", "▼ check")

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

    def test_an_option_at_its_default_still_overrides_a_lesson(self):
        source = (
            "// title: T\n// inputs: --fps 10\n"
            "requestAnimationFrame((time) => console.log(Math.round(time)))"
        )
        self.assertEqual("100\n", self.run_command(source).stdout)
        self.assertEqual("17\n", self.run_command(source, "run", "--fps", "60").stdout)


if __name__ == "__main__":
    support.main()
