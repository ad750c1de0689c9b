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
LONG_TASK = """\
document.body.innerHTML = '<button id="halt">Halt</button>'
halt.onclick = () => console.log('CLICKED'.toLowerCase() + '!')
setTimeout(function longTask() {
  const end = Date.now() + 100
  while (Date.now() < end) {}
  console.log('DONE'.toLowerCase() + '!')
}, 50)
"""
TWO_CLICKS = """\
// title: Two clicks during a script
// inputs: --click #one@5 --click #two@12
function busy(ms) {
  const end = performance.now() + ms
  while (performance.now() < end) {}
}
document.body.innerHTML = '<button id="one">1</button><button id="two">2</button>'
one.onclick = function firstClick() {
  queueMicrotask(function job() { busy(4) })
  busy(8)
}
two.onclick = function secondClick() { busy(5) }
busy(15)
"""
BUSY_WORKER = """\
const { Worker } = require('node:worker_threads')
new Worker('const end = Date.now() + 200; while (Date.now() < end) {}', { eval: true })
setTimeout(() => console.log('TICK'.toLowerCase() + '!'), 100)
"""
COLOUR = re.compile(r"\x1b\[(?:\d+;)*(?:[349][0-8]|10[0-7])[;m]")


@unittest.skipUnless(shutil.which("tmux"), "needs tmux")
class TerminalTest(unittest.TestCase):
    def start(
        self, source: str = PROGRAM, piped: bool = False, options: str = "", **environment: str
    ) -> Terminal:
        terminal = Terminal(source, piped, options, **environment)
        self.addCleanup(terminal.close)
        terminal.wait_at(0, "q quit")
        return terminal

    def step(self, terminal: Terminal, key: str, before: str) -> str:
        """Presses a key, and returns the new screen once it is drawn in full."""
        terminal.press(key)
        seen = [before]

        def has_settled(screen: str) -> bool:
            seen.append(screen)
            return screen != before and screen == seen[-2]

        return terminal.wait_until(has_settled, f"a new screen after {key}")

    def assert_restored(self, terminal: Terminal, status: int) -> None:
        screen = terminal.wait_for("exit status")
        self.assertIn(f"exit status {status}.", screen)
        self.assertIn("modes restored", screen)
        self.assertIn("before the program", screen)
        self.assertFalse(terminal.flag("alternate_on"))
        self.assertFalse(terminal.flag("keypad_cursor_flag"))
        self.assertFalse(terminal.flag("mouse_any_flag"))
        self.assertTrue(terminal.flag("cursor_flag"))

    def test_a_worker_gets_its_own_machine_once_there_is_room(self) -> None:
        terminal = self.start(BUSY_WORKER)
        terminal.press("n")
        screen = terminal.wait_for("▶ main thread", "› tick!", "busy in the script")
        self.assertEqual(screen.count("Call stack"), 1)
        terminal.resize(120, 36)
        terminal.wait_until(lambda screen: screen.count("Call stack") == 2, "two stacks")
        terminal.press("End")
        terminal.wait_for("worker 1     ended", "Timeline")

    def test_the_mouse_works_in_either_form_and_at_any_column(self) -> None:
        terminal = self.start()
        self.assertTrue(terminal.flag("mouse_standard_flag"))
        rows = terminal.wait_for("Promise.resolve()").splitlines()
        row = next(number for number, text in enumerate(rows, 1) if "Promise.resolve()" in text)
        terminal.press("-l", "\x1b[M " + chr(32 + 12) + chr(32 + row))
        terminal.wait_for("■ 2", "Enter runs to the next breakpoint")
        terminal.resize(400, 40)
        end = terminal.wait_for("callback 0 of 3").splitlines()[0].rindex("─") + 1
        terminal.press("-l", f"\x1b[<0;{end};1M\x1b[<0;{end};1m")
        terminal.wait_for("Node exits")

    def test_a_screen_at_rest_is_never_woken(self) -> None:
        terminal = self.start()
        terminal.press("Space")
        terminal.wait_for("The script queued")
        terminal.wait_until(lambda _: "S (sleeping)" in terminal.process_status(), "a sleeper")
        before = terminal.process_status()
        for _ in range(20):
            terminal.styled_screen()
        self.assertEqual(before, terminal.process_status())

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
        terminal.wait_for("Words on this screen")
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
        terminal.wait_for("44x24", "60x10")
        terminal.resize(140, 40)
        rows = terminal.wait_for("script!", "q quit").splitlines()
        self.assertIn("q quit", rows[39])
        self.assertEqual(len(rows[0]), 140 - 1, "the title bar ends one column from the edge")

    def test_no_color_turns_colour_off(self) -> None:
        self.assertRegex(self.start().styled_screen(), COLOUR)
        self.assertNotRegex(self.start(NO_COLOR="1").styled_screen(), COLOUR)

    def test_the_c_locale_gets_only_ascii(self) -> None:
        terminal = self.start("// 微任务\n" + PROGRAM, LANG="C")
        terminal.press("Space")
        screen = terminal.wait_for("script!", "v pending")
        self.assertTrue(screen.isascii(), screen)

    def test_autoplay_reaches_the_end_by_itself(self) -> None:
        terminal = self.start()
        terminal.press("+", "+", "+", "+", "a")
        terminal.wait_for("script!", "job!", "timer!")

    def test_q_quits_an_endless_loop(self) -> None:
        terminal = self.start("setTimeout(() => {})\nwhile (true) {}\n")
        terminal.press("Space")
        terminal.wait_at(1)
        terminal.press("End", "q")
        self.assert_restored(terminal, 0)

    def test_q_quits_while_endless_microtasks_are_recorded(self) -> None:
        terminal = self.start("function again() { queueMicrotask(again) }\nagain()\n")
        terminal.press("Space", "Space", "Space")
        terminal.wait_at(3)
        terminal.press("End", "q")
        self.assert_restored(terminal, 0)

    def test_a_click_in_a_long_task_waits_and_leaves_the_past_alone(self) -> None:
        terminal = self.start(LONG_TASK, options="--no-motion")
        screens = [terminal.wait_for("q quit")]
        while "the loop at line 5" not in screens[-1]:
            screens.append(self.step(terminal, "Down", screens[-1]))
        terminal.press("c")
        terminal.wait_for("Click now", "#halt")
        terminal.press("Enter")
        terminal.wait_for("Macrotasks (1)", "[click #halt]", "longTask() keeps running")

        for earlier in reversed(screens):
            # The header counts the callbacks of the whole run, which now has one more.
            body = earlier.partition("\n")[2]
            terminal.press("Up")
            terminal.wait_until(lambda screen, body=body: screen.endswith(body), f"again:\n{earlier}")
        terminal.press("End")
        self.assertRegex(terminal.wait_for("clicked!"), r"(?s)done!.*clicked!")

    def test_the_timeline_shows_a_microtask_ahead_of_the_second_click(self) -> None:
        terminal = self.start(TWO_CLICKS)
        terminal.press("End")
        terminal.wait_for("waits for input")
        terminal.press("t")
        screen = terminal.wait_for("Timeline", "secondClick()", "q quit")
        starts = re.findall(r"(?m)^ (\w+)\(\) .* (\d+) ms +\d+ ms$", screen)
        self.assertEqual([("firstClick", "15"), ("job", "23"), ("secondClick", "27")], starts)

    def test_suspending_restores_the_terminal_and_resuming_takes_it_again(self) -> None:
        terminal = self.start()
        screen = terminal.wait_for("Call stack")
        terminal.suspend_and_wait()
        self.assertFalse(terminal.flag("alternate_on"))
        self.assertFalse(terminal.flag("mouse_any_flag"))
        self.assertTrue(terminal.flag("cursor_flag"))
        terminal.press("Enter")
        self.assertEqual(screen, terminal.wait_for("Call stack", "q quit"))

    def assert_shell_reads_nothing(self, terminal: Terminal) -> None:
        """The shell has no leftovers to read, and its own pastes come without marks."""
        self.assert_restored(terminal, 0)
        terminal.paste("mine\n")
        self.assertIn("the shell read <mine>", terminal.wait_for("the shell read"))

    def test_a_paste_is_not_taken_as_keys(self) -> None:
        terminal = self.start(VISUAL="echo EDITED >>program.js; true")
        for text in ("console.log('微任务')\n", "queueMicrotask(x => x * 2)\n" * 5000):
            terminal.paste(text)
            terminal.wait_at(0, " paste  ")
            terminal.press("Escape")
            terminal.wait_at(0, " program.js  ")
            terminal.press("r")
            self.assertNotIn("EDITED", terminal.wait_for("Reloaded."))
        terminal.press("q")
        self.assert_shell_reads_nothing(terminal)

    def test_a_paste_is_still_taken_whole_after_the_editor_or_a_suspension(self) -> None:
        terminal = self.start(VISUAL="true")
        terminal.press("e")
        terminal.wait_for("Reloaded.")
        terminal.paste("q")
        terminal.wait_for(" paste  ")
        terminal.press("Escape")
        terminal.wait_for(" program.js  ")
        terminal.press("Space")
        terminal.wait_for("script!")
        terminal.suspend_and_wait()
        terminal.press("Enter")
        terminal.wait_for("Call stack", "q quit")
        terminal.paste("q")
        terminal.wait_for(" paste  ")

    def test_what_follows_q_in_an_unmarked_paste_does_not_reach_the_shell(self) -> None:
        terminal = self.start()
        terminal.paste("queueMicrotask(x => x * 2)\n" * 1000, bracketed=False)
        self.assert_shell_reads_nothing(terminal)

    def test_what_follows_e_in_an_unmarked_paste_does_not_reach_the_editor(self) -> None:
        terminal = self.start(VISUAL="""sh -c 'echo editing; read -r l; echo "// <$l>" >>$0'""")
        terminal.paste("e.log(1)\n", bracketed=False)
        terminal.wait_for("editing")
        terminal.press("mine", "Enter")
        self.assertIn("// <mine>", terminal.wait_for("Reloaded."))

    def test_a_fatal_signal_restores_the_terminal(self) -> None:
        for name in "SIGINT SIGQUIT SIGTERM SIGHUP SIGABRT SIGSEGV".split():
            number = signal.Signals[name]
            with self.subTest(number.name):
                terminal = self.start()
                self.assertTrue(terminal.flag("alternate_on"))
                terminal.send_signal(number)
                self.assert_restored(terminal, 128 + number)


if __name__ == "__main__":
    support.main()
