"""Watching changes nothing: a program means under loopscope what it means on the bare engine.

    SEEDS=5000 QJS=.deps/quickjs/bin/qjs \\
        PYTHONPATH=tests/support python3 tests/integration/test_meaning.py
"""

import os

import semicolon_programs
import support

QJS = os.environ.get("QJS", "qjs")
UNPROBED = "loopscope cannot follow"


class WithoutSemicolons(support.FolderTest):
    maxDiff = None

    def compare(self, name, source, expected):
        """Returns whether it ran with probes."""
        path = self.write(name, source)
        run = support.loopscope("run", path)
        if expected.status:
            self.assertEqual((2, ""), (run.status, run.stdout), source)
            return True
        self.assertEqual((0, expected.stdout), (run.status, run.stdout), source + run.stderr)
        self.assertEqual(expected.stdout, support.trace(path).printed(), source)
        return UNPROBED not in run.stderr

    def test_each_prints_what_the_engine_prints_by_itself(self):
        seeds = support.seed_range(150)
        valid = unprobed = 0
        for seed in seeds:
            javascript, typescript = semicolon_programs.generate(seed)
            expected = support.execute(QJS, self.write("bare.js", javascript))
            valid += not expected.status
            for name, source in (("main.js", javascript), ("main.ts", typescript)):
                with self.subTest(seed=seed, name=name):
                    unprobed += not self.compare(name, source, expected)
        print(f"{valid} of {len(seeds)} programs are valid; {unprobed} runs had no probes")
        self.assertGreater(valid, len(seeds) * 0.8)
        self.assertLess(unprobed, len(seeds) * 0.02)

    def test_a_function_that_calls_eval_indirectly_keeps_its_probes(self):
        source = "function run(code) { return (0, eval)(code) }\nconsole.log(run('1 + 1'))\n"
        trace = support.loopscope("trace", self.write("main.js", source))
        self.assertEqual(0, trace.status)
        self.assertNotIn(UNPROBED, trace.stdout)

    def test_a_misread_file_runs_without_probes_and_says_so(self):
        source = "const f = (x) => x * 2\nconst a = f /*\n*/ (4)\nconst await = { b: (n) => n }\n"
        source += "console.log(a, await\n['b'](1))\n"
        run = support.loopscope("run", self.write("main.js", source))
        self.assertEqual((0, "8 1\n"), (run.status, run.stdout))
        self.assertIn(f"main.js has syntax that {UNPROBED}", run.stderr)

    def test_a_loop_that_needs_its_repair_stops_a_file_without_probes(self):
        source = "const await = [1]\nconsole.log(await[0].toFixed())\n"
        source += ";(async () => { for await (const x of []); })()\n"
        run = support.loopscope("run", self.write("main.js", source))
        self.assertEqual(3, run.status)
        self.assertIn("main.js:3: `for await` is not modelled", run.stderr)

    def test_it_stops_a_package_without_probes_too(self):
        source = "const await = [1]\nconsole.log(await[0].toFixed())\n"
        source += ";(async () => { for await (const x of []); })()\n"
        (self.folder / "node_modules" / "old").mkdir(parents=True)
        self.write("node_modules/old/index.js", source)
        run = support.loopscope("run", self.write("main.js", "require('old')"))
        self.assertEqual(3, run.status)
        self.assertRegex(run.stderr, "main.js:1: `for await` is not modelled.*old")

    def test_such_a_loop_in_a_comment_or_a_string_stops_nothing(self):
        source = "// for await (a of b)\nconst await = ['for await (']\n"
        source += "console.log(await[0].trim())"
        run = support.loopscope("run", self.write("main.js", source))
        self.assertEqual((0, "for await (\n"), (run.status, run.stdout))
        self.assertIn(UNPROBED, run.stderr)


if __name__ == "__main__":
    support.main()
