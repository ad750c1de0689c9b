"""Loops that run long, and programs that never end."""

import json

import endless_programs
import loop_programs
import support
from terminal import CommandTerminal

LOOPS = 1500


class Loops(support.FolderTest):
    def test_each_gives_what_the_engine_gives_by_itself(self):
        """Code that is given as text has no probes, so the engine runs every round of it."""
        bodies = [loop_programs.generate(seed) for seed in range(LOOPS)]
        lines = self.output_of(
            "".join(
                f"console.log((function () {{\n{body}\n}})().map(shown).join(), '|',"
                f" Function({json.dumps(body)})().map(shown).join());\n"
                for body in bodies
            )
            + "function shown(x) { return Object.is(x, -0) ? '-0' : typeof x + `${x}`.slice(-30) }"
        ).splitlines()
        self.assertEqual(LOOPS, len(lines))
        for body, line in zip(bodies, lines, strict=True):
            ours, engines = line.split(" | ")
            self.assertEqual(engines, ours, body)

    def test_counting_takes_no_processor_time(self):
        for loop in (
            "while (n < 1e12) n++",
            "for (let i = 0; i < 10 ** 12; i++) { n++ }",
            "let left = 1_000_000_000_000; while (left > 0) { left -= 2; n += 2 }",
            "do { n = n + 1 } while (n < 1e12)",
        ):
            for host in ("node", "browser"):
                source = f"var n = 0; {loop}; console.log(n)"
                output = self.output_of(source, "--host", host, "--max-seconds=1")
                self.assertEqual("1000000000000\n", output)

    def test_a_sum_rounds_off_as_on_node(self):
        source = "let sum = 0; for (let i = 0; i < 2e8; i++) sum += i; console.log(sum)"
        self.assertEqual("19999999867108864\n", self.output_of(source))

    def test_rounds_that_are_left_out_take_their_time(self):
        source = "const t = Date.now(); let n = 0; while (n < 5e8) n++; console.log(Date.now() - t)"
        self.assertEqual("500\n", self.output_of(source))

    def test_a_getter_is_called_in_every_round(self):
        for source in (
            "Object.defineProperty(globalThis, 'step', { get: () => ++calls }); LOOP",
            "with ({ get step() { return ++calls } }) LOOP",
        ):
            loop = "for (let i = 0; i < 1000; i++) sum += step; console.log(sum, calls)"
            output = self.output_of("let calls = 0, sum = 0;" + source.replace("LOOP", loop))
            self.assertEqual("500500 1000\n", output)

    def test_an_error_in_a_late_round_has_its_place(self):
        source = """const rows = Array(99).fill([1])
            let n = 0
            for (let i = 0; i < 200; i++) {
              n++
              n += rows[i][0]
            }"""
        result = support.loopscope("run", self.write("main.js", source))
        self.assertIn("main.js:5:", result.stderr)
        self.assertIn("Cannot read properties of undefined (reading '0')", result.stderr)

    def test_a_counting_loop_that_never_ends_meets_the_time_limit(self):
        path = self.write("main.js", "let x = 1; while (x > 0) x += 0.5")
        result = support.loopscope("run", path, "--max-seconds=1")
        self.assertEqual(3, result.status)
        self.assertIn("--max-seconds", result.stderr)


TICKS = "setInterval(() => console.log('tick'), 1000)"


class Endless(support.FolderTest):
    def ending_of(self, source, *options):
        """Returns the status, and the last step."""
        result = support.loopscope("trace", "--json", self.write("main.js", source), *options)
        return result.status, json.loads(result.stdout.splitlines()[-1])

    def test_what_keeps_a_program_alive_is_named(self):
        programs = [each for each in endless_programs.read() if each[0].startswith("slow-paced")]
        self.assertGreater(len(programs), 8)
        for name, file, source, verdict in programs:
            with self.subTest(name):
                result = support.loopscope("run", self.write(file, source))
                self.assertEqual(3, result.status)
                self.assertIn(f"{verdict} keeps it alive. It may yet end.", result.stderr)

    def test_the_trace_stops_where_the_run_does(self):
        status, last = self.ending_of(TICKS)
        self.assertEqual((3, "repeats", 5000), (status, last["rule"], last["callback"]))
        result = support.loopscope("run", self.write("main.js", TICKS))
        self.assertEqual(4999, result.stdout.count("tick"))

    def test_a_starved_timer_is_seen_in_its_queue(self):
        path = self.write("main.js", "setTimeout(() => {}); (async () => { for (;;) await 0 })()")
        last = support.loopscope("trace", "--json", "--max-steps=90000", path).stdout.splitlines()
        self.assertEqual("starved", json.loads(last[-1])["rule"])
        self.assertEqual(1, json.loads(last[-1])["macrotasks"]["count"])

    def test_what_is_only_long_or_only_busy_still_ends(self):
        countdown = "let n = {}; const id = setInterval(() => --n || clearInterval(id), {})"
        for count, delay in (3600, 1000), (50_000, 10):
            with self.subTest(count):
                path = self.write("main.js", countdown.format(count, delay))
                self.assertEqual(0, support.loopscope("run", path).status)

    def test_more_steps_let_it_end(self):
        path = self.write("main.js", f"setTimeout(clearInterval, 864e5, {TICKS})")
        self.assertEqual(3, support.loopscope("run", path).status)
        self.assertEqual(0, support.loopscope("run", path, "--max-steps=2000000").status)

    def test_a_step_that_is_asked_for_is_reached(self):
        picture = self.folder / "late.svg"
        result = support.loopscope(
            "record", self.write("main.js", TICKS), "--at=60000", "-o", picture
        )
        self.assertEqual((0, True), (result.status, picture.exists()))

    def test_chosen_steps_are_all_taken(self):
        status, last = self.ending_of(TICKS, "--max-steps=60000")
        self.assertEqual((3, "step-limit"), (status, last["rule"]))


SLOW_FOR_EVER = "console.log('begun'); let n = 0; function add() { n++ } while (n >= 0) add()"
RACES_FOR_LONG = """const fs = require('fs');
for (let i = 0; i < 10; i++) fs.readFile(__filename, () => console.log(i));
for (let i = 0; i < 3e5; i++) Math.abs(i)"""


class Waiting(support.FolderTest):
    def start(self, source, *words):
        terminal = CommandTerminal([support.LOOPSCOPE, *words, self.write("main.js", source)], {})
        self.addCleanup(terminal.close)
        return terminal

    def test_a_long_command_shows_its_progress_and_wipes_it(self):
        for words in ["run"], ["trace"], ["record", "-o", "walk.md"]:
            with self.subTest(words[0]):
                terminal = self.start(SLOW_FOR_EVER, *words, "--max-seconds=2")
                terminal.wait_for("Running: 1 s", "Ctrl-C stops.")
                screen = terminal.wait_for("exit status 3.")
                self.assertNotIn("Ctrl-C", screen)
                self.assertRegex(screen, r"(?m)^loopscope: main.js")

    def test_progress_is_only_for_a_terminal(self):
        result = support.loopscope("run", self.write("main.js", SLOW_FOR_EVER), "--max-seconds=2")
        self.assertEqual(
            (3, "begun\n", 1), (result.status, result.stdout, len(result.stderr.splitlines()))
        )

    def test_orders_gives_what_it_has_on_q(self):
        terminal = self.start(RACES_FOR_LONG, "orders")
        terminal.wait_for("Looking for other orders: 1 s, run ", "q stops.")
        terminal.press("q")
        terminal.wait_for("# replay it with", "modes restored", "exit status 0.")

    def test_orders_can_be_stopped_in_its_first_run(self):
        terminal = self.start(SLOW_FOR_EVER, "orders", "--max-seconds=99")
        terminal.wait_for("q stops.")
        terminal.press("q")
        terminal.wait_for("as you asked", "modes restored", "exit status 3.")

    def test_a_quiz_shows_that_it_is_being_prepared(self):
        terminal = self.start(RACES_FOR_LONG, "quiz")
        terminal.wait_for("Preparing the quiz", "Looking for other orders")
        terminal.press("q")
        terminal.wait_for("left before its first question", "modes restored", "exit status 0.")

    def test_the_screen_offers_to_go_on(self):
        terminal = self.start(SLOW_FOR_EVER, "--max-seconds=1")
        terminal.press("End")
        terminal.wait_for("computed for too long", "(1 now;", "Enter go on")
        terminal.press("Enter")
        terminal.wait_for("Running: 2 s", "begun")
        terminal.press("q")
        terminal.wait_for("exit status 0.")

    def test_what_repeats_can_be_stepped_further(self):
        terminal = self.start(TICKS)
        terminal.press("End")
        terminal.wait_for("setInterval at line 1", " 5000/5000 ", "Enter go on")
        terminal.press("Enter")
        terminal.wait_at(5001, "Next")


if __name__ == "__main__":
    support.main()
