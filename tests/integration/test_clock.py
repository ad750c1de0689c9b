"""When reading the clock moves it, and when it does not."""

import support


class Clock(support.FolderTest):
    def elapsed(self, code):
        source = f"const began = Date.now();\n{code}\nconsole.log(Date.now() - began)"
        return int(self.run_command(source).stdout)

    def test_noting_the_time_takes_none(self):
        jobs = "const jobs = Array.from({ length: 500 }, () => ({}))\n"
        for loop in (
            "while (jobs.length) jobs.pop().at = Date.now()",
            "for (let job; (job = jobs.shift()); ) job.at = performance.now() - began",
            "while (true) { const job = jobs.pop(); if (!job) break; job.at = new Date() }",
            "const stamp = (job) => { job.at = Date.now() }; do stamp(jobs.pop()); while (jobs[0])",
        ):
            self.assertEqual(0, self.elapsed(jobs + loop), loop)

    def test_waiting_for_the_time_takes_it(self):
        for loop in (
            "while (Date.now() - began < 300) {}",
            "let t = began; while (t < began + 300) t = Date.now()",
            "let done; while (!done) { if (Date.now() >= began + 300) done = true }",
            "for (;;) { const age = +new Date() - began; if (age >= 300) break }",
            "while (left() > 0) {}\nfunction left() { return began + 300 - Date.now() }",
            "const box = [0]; while (box[0] < 300) box[0] = Date.now() - began",
            "new Function('t', 'while (Date.now() - t < 300) {}')(began)",
        ):
            self.assertEqual(300, self.elapsed(loop), loop)

    def test_a_loop_that_may_finish_before_its_deadline_does(self):
        for loop in (
            "while (done < 1000 && Date.now() < began + 50) done++",
            "while (done < 1000) { if (performance.now() > 5) break; done++ }",
            "for (; ; done++) { if (done === 1000 || Date.now() - began > 5) break }",
        ):
            source = f"const began = Date.now(); let done = 0\n{loop}\nconsole.log(done)"
            self.assertEqual("1000\n", self.run_command(source).stdout, loop)
        self.assertEqual(50, self.elapsed("let i = 0; while (++i && Date.now() < began + 50);"))

    def test_code_given_as_text_takes_about_as_long_as_any(self):
        loop = "let sum = 0; for (let i = 0; i < 1e7; i++) sum += i"
        plain = self.elapsed(loop)
        for code in f"eval('{loop}')", f"new Function('{loop}')()", f"(0, eval)('{loop}')":
            self.assertAlmostEqual(plain * 2, self.elapsed(code), delta=plain * 1.5, msg=code)

    def test_blocking_in_a_built_in_takes_as_long_with_steps_as_without(self):
        source = (
            "/^(a+)+$/.test('a'.repeat(16) + '!'); JSON.stringify(Array(9999)); "
            "console.log(performance.now())"
        )
        self.assertIn(
            "> " + self.run_command(source).stdout, self.run_command(source, "trace").stdout
        )

    def test_a_keep_alive_interval_stops_before_the_clock_overflows(self):
        for host in "node", "browser":
            result = self.run_command(
                "setInterval(() => {}, 1 << 30)", "run", "--max-steps=2000000", "--host", host
            )
            self.assertEqual(3, result.status)
            self.assertIn("100 years", result.stderr)


if __name__ == "__main__":
    support.main()
