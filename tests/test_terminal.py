"""What only a real terminal shows: keys, resizing, colour, and how the terminal is left."""

import re
import shutil
import signal
import unittest

import support
from terminal import Terminal

# What it prints is not spelt out in the source, which is on the screen too.
PROGRAM = """\
setTimeout(() => console.log('TIMER'.toLowerCase() + '!'), 10)
Promise.resolve().then(() => console.log('JOB'.toLowerCase() + '!'))
console.log('SCRIPT'.toLowerCase() + '!')
"""
COLOUR = re.compile(r"\x1b\[(?:\d+;)*(?:[349][0-8]|10[0-7])[;m]")


@unittest.skipUnless(shutil.which("tmux"), "needs tmux")
class TerminalTest(unittest.TestCase):
    def start(self, source: str = PROGRAM, piped: bool = False, **environment: str) -> Terminal:
        terminal = Terminal(source, piped, **environment)
        self.addCleanup(terminal.close)
        terminal.wait_for("callback 0", "q quit")
        return terminal

    def assert_restored(self, terminal: Terminal, status: int) -> None:
        screen = terminal.wait_for("exit status")
        self.assertIn(f"exit status {status}.", screen)
        self.assertIn("modes restored", screen)
        self.assertIn("before the program", screen)
        self.assertFalse(terminal.flag("alternate_on"))
        self.assertFalse(terminal.flag("keypad_cursor_flag"))
        self.assertTrue(terminal.flag("cursor_flag"))

    def test_keys_step_forward_and_back(self) -> None:
        terminal = self.start()
        first = terminal.wait_for("q quit")
        terminal.press("Space")
        terminal.wait_for("script!", "Microtasks (1)")
        terminal.press("Right")
        terminal.wait_for("job!", "Microtasks (0)")
        terminal.press("End")
        terminal.wait_for("timer!")
        terminal.press("Home", "NPage", "NPage", "BSpace", "Left")
        terminal.press("?")
        terminal.wait_for("previous callback")
        terminal.press("?")
        terminal.wait_until(lambda screen: screen == first, "the first screen again")

    def test_keys_work_when_the_program_comes_from_a_pipe(self) -> None:
        terminal = self.start(piped=True)
        terminal.press("Space")
        terminal.wait_for("script!")
        terminal.press("q")
        self.assert_restored(terminal, 0)

    def test_the_screen_follows_the_window_and_keeps_its_place(self) -> None:
        terminal = self.start()
        terminal.press("Space")
        terminal.resize(60, 10)
        terminal.wait_for("80x24", "60x10")
        terminal.resize(140, 40)
        rows = terminal.wait_for("script!", "q quit").splitlines()
        self.assertIn("q quit", rows[39])
        self.assertEqual(len(rows[1]), 140)

    def test_no_color_turns_colour_off(self) -> None:
        self.assertRegex(self.start().styled_screen(), COLOUR)
        self.assertNotRegex(self.start(NO_COLOR="1").styled_screen(), COLOUR)

    def test_the_c_locale_gets_only_ascii(self) -> None:
        terminal = self.start("// 微任务\n" + PROGRAM, LANG="C")
        terminal.press("Space")
        screen = terminal.wait_for("script!", "-> pending ->")
        self.assertTrue(screen.isascii(), screen)

    def test_autoplay_reaches_the_end_by_itself(self) -> None:
        terminal = self.start()
        terminal.press("+", "+", "+", "+", "a")
        terminal.wait_for("script!", "job!", "timer!")

    def test_q_quits_an_endless_loop(self) -> None:
        terminal = self.start("setTimeout(() => {})\nwhile (true) {}\n")
        terminal.press("Space")
        terminal.wait_for("callback 1")
        terminal.press("End", "q")
        self.assert_restored(terminal, 0)

    def test_q_quits_while_endless_microtasks_are_recorded(self) -> None:
        terminal = self.start("function again() { queueMicrotask(again) }\nagain()\n")
        terminal.press("Space", "Space", "Space")
        terminal.wait_for("callback 3")
        terminal.press("End", "q")
        self.assert_restored(terminal, 0)

    def test_a_fatal_signal_restores_the_terminal(self) -> None:
        for number in signal.SIGTERM, signal.SIGHUP, signal.SIGSEGV:
            with self.subTest(number.name):
                terminal = self.start()
                self.assertTrue(terminal.flag("alternate_on"))
                terminal.send_signal(number)
                self.assert_restored(terminal, 128 + number)


if __name__ == "__main__":
    support.main()
