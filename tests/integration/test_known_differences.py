"""Where a run differs from the real runtime and goes on, a note says so."""

import re

import support


class KnownDifferences(support.FolderTest):
    PROGRAMS = (
        ("node", "new WeakRef({}).deref()", "held weakly"),
        ("node", "for (let n = 0, t = Date.now(); Date.now() < t + 5; ) n++", "once a ms"),
        ("node", "process.env.HOME", "process.env"),
        ("node", "require('fs').writeFileSync('a', '')", "stay in memory"),
        ("node", "require('fs').statSync(__filename).mtime", "not read from the disk"),
        ("node", "require('fs').readFileSync(0)", "standard input"),
        ("node", "process.memoryUsage()", "are fixed"),
        ("node", "require('zlib').gzipSync('a')", "other bytes"),
        ("browser", "alert('hello')", "alert"),
    )

    def test_each_is_announced_once_by_every_command(self):
        for host, source, words in self.PROGRAMS:
            program = self.write("main.js", f"{source};{source}")
            pattern = f"Known difference: .*{re.escape(words)}"
            for command in ["run"], ["orders"], ["trace"], ["compare", "--host", host]:
                with self.subTest(source=source, command=command):
                    result = support.loopscope(*command, "--host", host, program)
                    told = re.findall(pattern, result.stderr or result.stdout)
                    self.assertTrue(len(told) == 1 or (told and command == ["trace"]), told)

    def test_missing_steps_are_announced_only_where_there_are_steps(self):
        for host, source, words in (
            ("node", "eval('1')", "given as text"),
            ("browser", "setTimeout('1')", "given as text"),
            ("node", "with (Math) abs(1)", "with statement"),
        ):
            program = self.write("main.js", source)
            self.assertIn(words, support.loopscope("trace", "--host", host, program).stdout)
            self.assertEqual("", support.loopscope("run", "--host", host, program).stderr)

    def test_what_agrees_with_the_real_runtime_is_not(self):
        source = "(1).toLocaleString('en-US'); process.env.A = 1; process.env.A; Math.random()"
        self.assertEqual("", self.run_command(source).stderr)


if __name__ == "__main__":
    support.main()
