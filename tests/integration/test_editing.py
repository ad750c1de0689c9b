"""Editing and reloading a program while it is on screen."""

import shlex
from pathlib import Path

import support
from teaching import PROGRAM, TeachingTest, lesson_names, needs_tmux
from terminal import Terminal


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


if __name__ == "__main__":
    support.main()
