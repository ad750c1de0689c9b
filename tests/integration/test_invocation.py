"""What a program is started with: arguments, environment and standard input.

The order of standard input's events is in conformance/node/stdin-*.
"""

import os
import shutil
import subprocess
import unittest
from unittest import mock

import support
from terminal import Terminal

ECHO = "process.stdin.on('data', (chunk) => console.log('got', String(chunk).toUpperCase()));"
COUNT = "console.log(require('fs').readFileSync(0).length)"
RACE = ECHO + "setImmediate(() => console.log('immediate'));"
SHOW_ALL = """
console.log(process.argv.slice(2), process.env.GIVEN, process.env.NAMED, process.env.SECRET);
console.log(require('fs').readFileSync(0).length);
"""


class Invocation(support.FolderTest):
    def run_with_input(self, stdin, command, source):
        """Gives it a file or a pipe of the test's own."""
        words = [support.LOOPSCOPE, command, self.write("main.js", source)]
        return subprocess.run(words, stdin=stdin, capture_output=True, text=True, timeout=20)


@mock.patch.dict(os.environ, NAMED="named", SECRET="secret")
class Environment(Invocation):
    OPTIONS = ("--env", "GIVEN=1", "--env", "NAMED", "--", "a b", "--c")

    def test_only_what_is_named_reaches_the_program(self):
        result = support.loopscope("run", self.write("main.js", SHOW_ALL), *self.OPTIONS)
        self.assertEqual("[ 'a b', '--c' ] 1 named undefined\n0\n", result.stdout)

    @unittest.skipUnless(shutil.which("node"), "needs node")
    def test_verify_passes_all_three_on(self):
        program = self.write("main.js", SHOW_ALL)
        result = support.loopscope("verify", program, *self.OPTIONS, stdin="x" * 200_000)
        self.assertIn("Matches", result.stdout)
        result = support.loopscope("verify", program, "--stdin", "text")
        self.assertIn("Matches", result.stdout)


class StandardInput(Invocation):
    def test_a_program_that_does_not_read_does_not_wait(self):
        reading, writing = os.pipe()
        self.addCleanup(os.close, reading)
        self.addCleanup(os.close, writing)
        result = self.run_with_input(reading, "run", "console.log(process.stdin.isTTY)")
        self.assertEqual("undefined\n", result.stdout)

    def test_every_run_sees_the_same_input(self):
        program = self.write("main.js", ECHO + "setTimeout(() => console.log('timer'));")
        orders = support.loopscope("orders", program, stdin="text").stdout
        self.assertEqual([1, 1], [order.count("got TEXT") for order in orders.split("---")])
        hosts = support.loopscope("compare", program, "--host=node", "--host=node26", stdin="text")
        self.assertEqual(2, hosts.stdout.count("got TEXT"), hosts.stdout)

    def test_only_a_file_races_an_immediate(self):
        piped = support.loopscope("orders", self.write("main.js", RACE), stdin="text").stdout
        self.assertNotIn("---", piped)
        self.assertIn("got TEXT\nimmediate\n", piped)
        with self.write("input.txt", "text").open() as file:
            redirected = self.run_with_input(file, "orders", RACE).stdout
        self.assertIn("got TEXT\nimmediate\n", redirected)
        self.assertIn("immediate\ngot TEXT\n", redirected)

    def test_a_long_pipe_comes_in_chunks_in_one_poll(self):
        source = "process.stdin.on('data', (chunk) => console.log(chunk.length));"
        source += "setImmediate(() => console.log('immediate'));"
        result = support.loopscope("run", self.write("main.js", source), stdin="x" * 150_000)
        self.assertEqual("65536\n65536\n18928\nimmediate\n", result.stdout)

    def test_a_program_that_is_piped_in_has_none(self):
        result = support.loopscope("run", "-", stdin=COUNT)
        self.assertEqual("0\n", result.stdout)
        self.assertIn("--stdin", result.stderr)

    def test_input_that_never_ends_is_refused(self):
        with subprocess.Popen(["yes"], stdout=subprocess.PIPE) as endless:
            result = self.run_with_input(endless.stdout, "run", COUNT)
            endless.kill()
        self.assertEqual(3, result.returncode)
        self.assertIn("longer than the limit of 16 MB", result.stderr)


@unittest.skipUnless(shutil.which("tmux"), "needs tmux")
class OnScreen(unittest.TestCase):
    def open(self, source, **settings):
        terminal = Terminal(source, **settings)
        self.addCleanup(terminal.close)
        return terminal

    def test_piped_input_outlasts_a_change_of_host(self):
        terminal = self.open(ECHO, options="--no-motion", feed="printf text |")
        terminal.wait_for("Call stack")
        terminal.press("End")
        terminal.wait_for("got TEXT")
        terminal.press("h", "End")
        terminal.wait_for("node10", "got TEXT")

    def test_a_terminal_is_never_waited_for(self):
        terminal = self.open(COUNT, options="--no-motion")
        terminal.wait_for("Call stack")
        terminal.press("End")
        terminal.wait_for("exits with status 0")

    def test_the_quiz_reads_nothing(self):
        source = COUNT + ";setTimeout(console.log, 9, 'late')"
        self.open(source, options="quiz", feed="yes |").wait_for("late")


if __name__ == "__main__":
    support.main()
