"""The completions, by pressing Tab in bash, zsh and fish."""

import re
import shlex
import tempfile
import unittest
from pathlib import Path

import support
from terminal import CommandTerminal

COMPLETIONS = support.TESTS.parent / "completions"
PROMPT = "ready>"


def full_help():
    return support.loopscope("--lang", "en", "--help-all").stdout


def choices_of(option):
    return re.search(rf"(?m)^  {option} (\S+\|\S+)", full_help())[1].split("|")


class Shell:
    """What every shell must do. A subclass gives `command`, which starts it with the completion."""

    @classmethod
    def setUpClass(cls):
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        for folder in ("bin", "work/my-course"):
            (cls.home / folder).mkdir(parents=True)
        for file in ("puzzle.js", "zoo visit.js", "my-notes.md"):
            (cls.home / "work" / file).touch()
        (cls.home / "bin" / "loopscope").symlink_to(support.LOOPSCOPE)

    def start(self, on_path=True):
        path = f"{self.home}/bin:" * on_path + "/usr/bin:/bin:/usr/local/bin:/opt/homebrew/bin"
        folders = {f"XDG_{name}_HOME": f"{self.home}/{name}" for name in ("CONFIG", "DATA")}
        self.terminal = CommandTerminal(self.command(), {"HOME": str(self.home)} | folders)
        self.addCleanup(self.terminal.close)
        self.terminal.resize(160, 100)
        self.terminal.wait_for(PROMPT)
        self.terminal.press("-l", f"cd ~/work; export PATH={path}; echo set''tled\n")
        self.terminal.wait_for("settled")
        self.lines = 0

    def completed(self, typed):
        """Presses Tab after the text, and returns the arguments that the line then holds."""
        self.lines += 1
        self.terminal.press("-l", f"{typed}\t")
        self.terminal.press("C-a")
        self.terminal.press("-l", f"printf '<%s>' {self.lines} ")
        self.terminal.press("C-e")
        self.terminal.press("-l", " done; echo\n")
        printed = re.compile(rf"(?m)^<{self.lines}><.*?loopscope><(.*)><done>")
        return printed.search(self.terminal.wait_until(printed.search, "the line"))[1].split("><")

    def assert_completes(self, typed, expected):
        self.assertEqual(shlex.split(expected), self.completed(typed))

    def assert_lists(self, typed, names):
        self.terminal.press("-l", f"{typed}{self.list_keys}")

        def has_all(screen):
            return set(names) <= set(re.split(r"[\s=]+", screen))

        self.terminal.wait_until(has_all, names)

    def test_it_completes_commands_lessons_and_files(self):
        self.start()
        self.assert_completes("loopscope compa", "compare")
        self.assert_completes("loopscope --lang zh compa", "--lang zh compare")
        self.assertNotIn("compare", self.completed("loopscope quiz compar"))
        self.assert_completes("loopscope next-ti", "next-tick")
        self.assert_completes("loopscope trace --json next-ti", "trace --json next-tick")
        self.assert_completes("loopscope run puz", "run puzzle.js")
        self.assert_completes("loopscope zoo", "'zoo visit.js'")
        self.assert_completes(r"loopscope zoo\ v", "'zoo visit.js'")
        self.assert_completes("loopscope my-c", "my-course/")
        self.assert_completes("loopscope ~/work/puz", f"{self.home}/work/puzzle.js")

    def test_it_completes_values_after_a_space_or_an_equals_sign(self):
        self.start()
        self.assert_completes("loopscope --no-mot", "--no-motion")
        self.assert_completes("loopscope --host b", "--host browser")
        self.assert_completes("loopscope --host=b", "--host=browser")
        self.assert_completes("loopscope --host=node next-ti", "--host=node next-tick")
        self.assert_completes("loopscope --view=ti", "--view=timeline")
        self.assert_completes("loopscope record -o my-n", "record -o my-notes.md")
        self.assert_completes("loopscope record --output=my-n", "record --output=my-notes.md")
        self.assert_completes("loopscope --root my-", "--root my-course/")
        self.assert_completes("loopscope --root=my-", "--root=my-course/")
        self.assert_completes("loopscope --at puz", "--at puz")

    def test_it_asks_the_program_that_is_typed(self):
        self.start(on_path=False)
        self.assert_completes("~/bin/loopscope next-ti", "next-tick")
        self.assert_completes("~/bin/loopscope --host=b", "--host=browser")
        self.assert_completes("../bin/loopscope --lang z", "--lang zh")

    def test_it_lists_every_host(self):
        self.start()
        self.assert_lists("loopscope --host=", choices_of("--host"))

    def test_it_lists_every_option(self):
        options = re.findall(r"(?m)^  (--[a-z-]+)", full_help())
        self.assertIn("--max-steps", options)
        self.start()
        self.assert_lists("loopscope --", options)


class Bash(Shell, unittest.TestCase):
    list_keys = "\t\t"

    def command(self):
        startup = self.home / "bashrc"
        startup.write_text(f"PS1='{PROMPT} '; unset HISTFILE; . '{COMPLETIONS}/loopscope.bash'\n")
        return ["bash", "--rcfile", startup]


class Zsh(Shell, unittest.TestCase):
    list_keys = "\t"

    def command(self):
        (self.home / ".zshrc").write_text(
            f"PS1='{PROMPT} '; bindkey -e; unsetopt auto_remove_slash\n"
            f"fpath=('{COMPLETIONS}' $fpath); autoload compinit; compinit -u\n"
        )
        return ["env", f"ZDOTDIR={self.home}", "zsh", "--no-global-rcs"]


class Fish(Shell, unittest.TestCase):
    list_keys = "\t\t"

    def command(self):
        # Without this folder, fish starts a job that reads every manual page.
        (self.home / "DATA/fish/generated_completions").mkdir(parents=True, exist_ok=True)
        # By itself, fish loads a completion only for a program that is on PATH.
        setup = (
            f"function fish_prompt; echo '{PROMPT} '; end; set fish_autosuggestion_enabled 0;"
            f"source '{COMPLETIONS}/loopscope.fish'"
        )
        return ["fish", "--private", "--init-command", setup]


if __name__ == "__main__":
    support.main()
