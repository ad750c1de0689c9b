"""Loops that run long, and programs that never end."""

import json

import loop_programs
import support

LOOPS = 1500


class Loops(support.FolderTest):
    def output_of(self, source, *options):
        result = support.loopscope("run", self.write("main.js", source), *options)
        self.assertEqual(0, result.status, result.stderr)
        return result.stdout

    def test_each_gives_what_the_engine_gives_by_itself(self):
        """Code that is given as text has no probes, so the engine runs every round of it."""
        bodies = [loop_programs.generate(seed) for seed in range(LOOPS)]
        lines = self.output_of(
            "".join(
                f"console.log((function () {{\n{body}\n}})().map(shown).join(), '|',"
                f" Function({json.dumps(body)})().map(shown).join());\n"
                for body in bodies
            )
            + "function shown(x) { return Object.is(x, -0) ? '-0' : typeof x + String(x).slice(-30) }"
        ).splitlines()
        self.assertEqual(LOOPS, len(lines))
        for body, line in zip(bodies, lines):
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
        source = "const rows = Array(99).fill([1])\nlet n = 0\nfor (let i = 0; i < 200; i++) {\n  n++\n  n += rows[i][0]\n}"
        result = support.loopscope("run", self.write("main.js", source))
        self.assertIn("main.js:5:", result.stderr)
        self.assertIn("Cannot read properties of undefined (reading '0')", result.stderr)

    def test_a_tally_that_never_ends_meets_the_time_limit(self):
        path = self.write("main.js", "let x = 1; while (x > 0) x += 0.5")
        result = support.loopscope("run", path, "--max-seconds=1")
        self.assertEqual(3, result.status)
        self.assertIn("--max-seconds", result.stderr)


if __name__ == "__main__":
    support.main()
