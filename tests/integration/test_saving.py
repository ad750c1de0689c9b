"""S and e never lose what a user has written."""

import re
import signal

import support
from teaching import TeachingTest, needs_tmux

OLD = "console.log('old')\n"
NEW = "console.log('new')\n"


@needs_tmux
class Saving(TeachingTest):
    def save_over(self, opened, path, complaint):
        """S is refused for that path, and a `y` after it changes nothing."""
        before = path.read_bytes()
        opened.press("S", str(path), "Enter")
        opened.wait_for(complaint)
        opened.press("y", "q")
        opened.wait_for("exit status 0.")
        self.assertEqual(before, path.read_bytes())

    def open(self, name):
        terminal = self.start(name)
        terminal.wait_for("log('old')")
        return terminal

    def test_a_file_that_another_editor_has_changed_is_kept(self):
        path = self.write("main.js", OLD)
        terminal = self.open(path)
        path.write_text(NEW)
        self.save_over(terminal, path, "that file has changed")

    def test_so_is_one_that_s_itself_has_made(self):
        terminal = self.open(self.write("main.js", OLD))
        path = self.folder / "second.js"
        terminal.press("S", str(path), "Enter")
        terminal.wait_for("Saved as")
        path.write_text(NEW)
        self.save_over(terminal, path, "that file has changed")

    def test_so_is_one_that_is_reached_by_a_link(self):
        path = self.write("main.js", OLD)
        (link := self.folder / "link.js").symlink_to(path)
        terminal = self.open(path)
        path.write_text(NEW)
        self.save_over(terminal, link, "that file has changed")

    def test_an_example_does_not_replace_its_notes(self):
        path = self.write("notes.md", f"# Notes\n```js\n{OLD}```\nProse.\n```js\n{NEW}```\n")
        self.save_over(self.open(f"{path}#1"), path, "S writes only the code")

    def test_a_tidied_file_keeps_its_prose(self):
        path = self.write("question.js", f"Why is it so?\n```js\n{OLD}```\nMy own notes.\n")
        self.save_over(self.open(path), path, "has more in it than this code")

    def test_it_still_does_once_the_program_has_another_name(self):
        path = self.write("question.js", f"Why is it so?\n```js\n{OLD}```\nMy own notes.\n")
        terminal = self.open(path)
        terminal.press("S", str(self.folder / "second.js"), "Enter")
        terminal.wait_for("Saved as")
        terminal.press("r")
        terminal.wait_for("Reloaded.")
        self.save_over(terminal, path, "has more in it than this code")

    def test_a_file_that_is_unchanged_keeps_its_line_ends(self):
        path = self.write("main.js", "\r\n" + OLD.replace("\n", "\r\n"))
        self.save_over(self.open(path), path, "holds this program already")

    def test_a_read_only_file_is_not_replaced(self):
        path = self.write("locked.js", NEW)
        path.chmod(0o444)
        self.save_over(self.open(self.write("main.js", OLD)), path, "read-only")

    def test_nor_is_it_by_a_recording(self):
        path = self.write("locked.md", "mine")
        path.chmod(0o444)
        result = support.loopscope("record", self.write("main.js", OLD), "-o", path)
        self.assertEqual((1, "mine"), (result.status, path.read_text()))


@needs_tmux
class EditedPaste(TeachingTest):
    def edit_paste(self, editor):
        terminal = self.start(VISUAL=editor)
        terminal.wait_for("Lessons (")
        terminal.paste(OLD)
        terminal.wait_for("log('old')")
        terminal.press("e")
        return terminal

    def copy(self):
        return next(self.folder.glob("loopscope-*/paste.js"))

    def assert_tells_of_copy(self, terminal, ending):
        screen = terminal.wait_for(ending).replace("\n", "")
        self.assertRegex(screen, f"Your copy is {re.escape(str(self.copy()))}")
        self.assertEqual(NEW, self.copy().read_text())

    def test_an_editor_that_returns_at_once_is_followed(self):
        terminal = self.edit_paste("true")
        terminal.wait_for("Your copy is")
        self.copy().write_text(NEW)
        terminal.wait_for("log('new')")
        terminal.press("S", str(self.folder / "kept.js"), "Enter")
        terminal.wait_for("Saved as")
        self.assertEqual(NEW, (self.folder / "kept.js").read_text())

    def test_what_it_saves_after_s_is_told_of(self):
        terminal = self.edit_paste("true")
        terminal.wait_for("Your copy is")
        terminal.press("S", str(self.folder / "kept.js"), "Enter")
        terminal.wait_for("Saved as")
        self.copy().write_text(NEW)
        terminal.press("q", "q")
        self.assert_tells_of_copy(terminal, "exit status 0.")

    def test_a_signal_says_where_the_copy_is(self):
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            with self.subTest(number):
                terminal = self.edit_paste("sed -i s/old/new/")
                terminal.wait_for("log('new')")
                terminal.send_signal(number)
                self.assert_tells_of_copy(terminal, f"exit status {128 + number}.")
                self.copy().unlink()

    def test_so_does_one_that_comes_while_the_editor_is_open(self):
        editor = self.write("editor", 'sed -i s/old/new/ "$1"; echo editing; sleep 5')
        terminal = self.edit_paste(f"sh {editor}")
        terminal.wait_for("editing")
        terminal.send_signal(signal.SIGTERM)
        self.assert_tells_of_copy(terminal, "exit status 143.")


if __name__ == "__main__":
    support.main()
