"""Terminals as users have them: keys that are not known, slow connections and unusual types."""

import re
import shutil
import subprocess
import time
from collections import Counter

import support
from teaching import TeachingTest, needs_tmux
from terminal import CommandTerminal

SOURCE = "setTimeout(() => console.log('定时器'))\n"
# Read as keys, each of these would open a prompt, edit, quit or move.
UNKNOWN = {
    "Option and Left": "\033b",
    "Alt and q": "\033q",
    "Alt and a wide character": "\033中",
    "Alt and an arrow, in two sequences": "\033\033OC",
    "a key of the kitty protocol": "\033[97;5u",
    "the middle of the keypad, in rxvt": "\033[e",
    "Ctrl and Up, in rxvt": "\033Oa",
    "F2 on the Linux console": "\033[[b",
    "the report of a colour": "\033]11;rgb:beef/abba/face\033\\",
    "a reply that ends in BEL": "\033]52;c;qqq\a",
}
# Longer than curses waits for the rest of a sequence.
SLOW_SECONDS = 0.15
DARK_GROUND = "48;5;233"
LIGHT_GROUND = "48;5;231"


@needs_tmux
class TerminalTest(TeachingTest):
    def open(self, *options, **environment):
        terminal = self.start(self.write("main.js", SOURCE), *options, **environment)
        terminal.wait_at(0)
        return terminal

    def send(self, terminal, *parts):
        for number, part in enumerate(parts):
            time.sleep(SLOW_SECONDS * bool(number))
            terminal.press("-H", *(f"{byte:02x}" for byte in part.encode()))


class Sequences(TerminalTest):
    def test_one_that_is_not_known_does_nothing(self):
        terminal = self.open("--no-motion", VISUAL="false")
        terminal.press("Space")
        after_one_press = terminal.wait_at(1)
        for name, sequence in UNKNOWN.items():
            with self.subTest(name):
                terminal.press("Home")
                terminal.wait_at(0)
                self.send(terminal, sequence + " ")
                terminal.wait_until(after_one_press.__eq__, "the screen after one press")

    def test_a_paste_may_open_in_two_parts(self):
        mark = "\033[200~"
        for cut in range(1, len(mark)):
            with self.subTest(cut):
                edited = self.folder / "edited"
                terminal = self.open(VISUAL=f"touch {edited}")
                self.send(terminal, mark[:cut], f"{mark[cut:]}eval('q')\033[20", "1~")
                terminal.wait_for(" paste  ", "eval('q')")
                self.assertFalse(edited.exists())

    def test_a_known_key_may_come_in_parts(self):
        terminal = self.open()
        self.send(terminal, "\033[6", "~")
        terminal.wait_at(1)

    def test_so_may_a_function_key(self):
        terminal = self.open()
        self.send(terminal, "\033", "OS", " ")
        self.assertNotIn("Save as", terminal.wait_at(1))

    def test_escape_is_still_a_key_by_itself(self):
        terminal = self.open()
        terminal.press("b")
        terminal.wait_for("breakpoint at")
        self.send(terminal, "\033", " ")
        terminal.wait_at(1)


class Types(TerminalTest):
    def test_an_unknown_type_is_taken_for_xterm(self):
        terminal = self.open(TERM="xterm-of-tomorrow")
        terminal.press("Right")
        terminal.wait_at(1)
        terminal.press("q")
        self.assertIn("modes restored", terminal.wait_for("exit status 0."))

    def test_direct_colours_are_not_near_black(self):
        if not shutil.which("tic"):
            self.skipTest("tic is missing")
        entry = self.write(
            "direct.ti",
            "direct|direct colour,\n\tRGB, colors#0x1000000, pairs#0x10000, setab=\\E[49m,\n"
            "\tsetaf=\\E[38;2;%p1%{65536}%/%d;%p1%{256}%/%{255}%&%d;%p1%{255}%&%dm,\n"
            "\tuse=xterm-256color,\n",
        )
        subprocess.run(["tic", "-x", "-o", self.folder, entry], check=True)
        screen = self.open(TERM="direct", TERMINFO=str(self.folder)).styled_screen()
        colours = set(re.findall(r"38;2;(\d+);(\d+);(\d+)", screen))
        self.assertIn(("128", "128", "128"), colours)
        self.assertEqual([], [each for each in colours if int(each[0]) + int(each[1]) < 95])


class Options(TerminalTest):
    def test_ascii_changes_the_lines_and_keeps_the_text(self):
        for terminal in self.open("--ascii"), self.open(LOOPSCOPE_OPTIONS="--no-motion --ascii"):
            terminal.press("End")
            screen = terminal.wait_for("That is the end")
            self.assertEqual(set("定时器"), {each for each in screen if not each.isascii()})

    def test_no_mouse_leaves_the_mouse_alone(self):
        self.assertTrue(self.open().flag("mouse_any_flag"))
        terminal = self.open("--no-mouse", VISUAL="true")
        terminal.press("e")
        terminal.wait_for("Reloaded.")
        self.assertFalse(terminal.flag("mouse_any_flag"))

    def test_defaults_give_no_warning_and_take_only_what_is_listed(self):
        def run(defaults):
            command = ("env", f"LOOPSCOPE_OPTIONS={defaults}", support.LOOPSCOPE, "run", "-")
            return support.execute(*command, stdin="console.log(1)")

        self.assertEqual(support.Result(0, "1\n", ""), run(" --ascii  --no-mouse "))
        refused = run("--root /")
        self.assertEqual(2, refused.status)
        self.assertIn("but not --root", refused.stderr)


class Themes(TerminalTest):
    def assert_painted(self, terminal, ground):
        """Every cell has a ground of the program's, and most have this one."""
        terminal.wait_for("q quit")
        rows = terminal.cells()
        painted = [sum(bool(cell.ground) for cell in row) for row in rows]
        # The row with three wide characters has three cells fewer.
        self.assertEqual([77] + [80] * 23, sorted(painted))
        grounds = Counter(cell.ground for row in rows for cell in row)
        self.assertEqual(ground, grounds.most_common(1)[0][0])

    def test_the_screen_paints_its_own_ground(self):
        for options, ground in (
            ((), DARK_GROUND),
            (("--theme=dark",), DARK_GROUND),
            (("--theme", "light"), LIGHT_GROUND),
        ):
            with self.subTest(options):
                self.assert_painted(self.open(*options), ground)

    def test_the_default_can_be_set_and_the_command_line_goes_before_it(self):
        for defaults in ("--theme light", "--theme=light", "--no-mouse --theme light --no-motion"):
            with self.subTest(defaults):
                self.assert_painted(self.open(LOOPSCOPE_OPTIONS=defaults), LIGHT_GROUND)
        terminal = self.open("--theme", "dark", LOOPSCOPE_OPTIONS="--theme light")
        self.assert_painted(terminal, DARK_GROUND)

    def test_with_few_colours_or_none_only_the_frame_and_next_stand_out(self):
        for environment in ({"NO_COLOR": "1"}, {"TERM": "xterm"}):
            with self.subTest(environment):
                terminal = self.open("--no-motion", "--theme", "light", **environment)
                terminal.press("Space")
                terminal.wait_at(1, "the script", "← back")
                rows = terminal.cells()
                self.assertEqual({""}, {cell.ground for row in rows for cell in row})
                marked = ("".join(cell.text for cell in row if cell.is_reversed) for row in rows)
                words = " ".join(marked).replace("↑", "").split()
                self.assertCountEqual(["the", "script", ":1", "next", "next"], words)


class Sizes(TerminalTest):
    def open_in(self, cols, rows):
        command = [support.LOOPSCOPE, "--no-motion", self.write("main.js", SOURCE)]
        terminal = CommandTerminal(command, {}, (cols, rows))
        self.addCleanup(terminal.close)
        return terminal

    def test_a_narrow_terminal_has_the_same_parts_one_above_another(self):
        parts = ("setTimeout(", "Console", "Call stack", "Microtasks (", "Macrotasks (", "Waiting")
        terminal = self.open_in(46, 44)
        rows = terminal.wait_for(*parts, "q quit").splitlines()
        places = [next(y for y, row in enumerate(rows) if part in row) for part in parts]
        self.assertEqual(sorted(set(places)), places)
        self.assertIn("q quit", rows[43])
        terminal.press("Space", "Space")
        terminal.wait_for("› 定时器", *parts)
        terminal.press("q")
        terminal.wait_for("modes restored", "exit status 0.")

    def test_one_column_too_few_is_told_of_until_the_window_grows(self):
        terminal = self.open_in(43, 24)
        self.assertNotIn("Call stack", terminal.wait_for("44x24", "43x24"))
        terminal.resize(44, 24)
        terminal.wait_for("setTimeout(", "Call stack", "q quit")


if __name__ == "__main__":
    support.main()
