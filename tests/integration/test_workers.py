"""Workers: what only loopscope can say of them. What they print is in the conformance cases."""

import unittest

import support

CASES = [case for case in support.conformance_cases() if "worker" in case.path.stem]
PRELUDE = "const { Worker, isMainThread, parentPort, workerData } = require('worker_threads');\n"
SHARED = "new Int32Array(new SharedArrayBuffer(4))"
REPEATS = 2


class Cases(unittest.TestCase):
    def test_each_run_gives_the_same_trace(self):
        for case in CASES:
            with self.subTest(case.name):
                runs = [
                    support.loopscope("trace", "--json", *case.arguments) for _ in range(REPEATS)
                ]
                self.assertEqual([runs[0]] * REPEATS, runs)
                self.assertNotIn("ThreadSanitizer", runs[0].stderr)
                self.assertNotIn("ended unexpectedly", runs[0].stderr)


class Programs(support.FolderTest):
    def node(self, main: str, worker: str):
        """The main thread's code is on line 3, and the worker's on line 5."""
        return self.write(
            "w.js", f"{PRELUDE}if (isMainThread) {{\n{main}\n}} else {{\n{worker}\n}}\n"
        )

    def page(self, main: str, worker: str):
        self.write("job.js", worker)
        return self.write("page.html", f"<button id=b></button><script>\n{main}\n</script>")

    def assert_stops(self, program, pattern, *options):
        for command in ("run", "trace"):
            result = support.loopscope(command, *options, program)
            self.assertEqual(3, result.status, result.stderr)
            self.assertRegex(result.stderr, pattern)


class Stops(Programs):
    def test_a_deadlock_is_named(self):
        start = f"new Worker(__filename, {{ workerData: {SHARED} }})"
        self.assert_stops(
            self.node(start, "Atomics.wait(workerData, 0, 0)"), "w.js:5: Worker 1: Deadlock"
        )
        self.assert_stops(self.node(f"Atomics.wait({SHARED}, 0, 0)", ""), "w.js:3: Deadlock")

    def test_a_worker_that_never_ends_is_named(self):
        start = "new Worker(__filename)"
        listens = self.node(start, "parentPort.on('message', () => {})")
        self.assert_stops(listens, "the worker of line 3 never ends")
        self.assert_stops(self.node(start, "while (true) {}"), "w.js:5: Worker 1: The loop")
        self.assert_stops(
            self.page("new Worker('job.js')", "for (;;);"), "job.js:1: Worker 1: The loop"
        )
        ticks = self.page("new Worker('job.js')", "\nsetInterval(() => {}, 1000)")
        self.assert_stops(ticks, "job.js:2: Worker 1: .* setInterval at line 2")

    def test_more_than_sixteen_at_once(self):
        many = "for (let i = 0; i < %d; i++) new Worker(%s)"
        waits = "setTimeout(() => {}, 500)"
        self.assert_stops(self.node(many % (17, "__filename"), waits), "line 3 .* more than 16")
        self.assert_stops(self.page(many % (17, "'job.js'"), waits), "line 2 .* more than 16")
        self.assertEqual(
            0, support.loopscope("run", self.node(many % (16, "__filename"), waits)).status
        )

    def test_a_data_race_is_never_given_a_result(self):
        start = (
            f"const n = {SHARED}; for (const _ of 'ab') new Worker(__filename, {{ workerData: n }})"
        )
        self.assert_stops(
            self.node(start, "for (let i = 0; i < 1e5; i++) workerData[0]++"),
            "w.js:5: Worker 2: Data race: .* near line 5",
        )

    def test_a_stop_in_the_library_names_the_line_that_began_the_work(self):
        program = self.node("new Worker(__filename)", "require('net').connect(3000)")
        self.assert_stops(program, "w.js:5: Worker 1: .* not modelled")

    def test_the_limits_are_for_all_threads_together(self):
        three = "for (const _ of 'abc') new Worker(__filename)"
        holds = "const kept = new Uint8Array(25e6); setTimeout(() => kept, 500)"
        self.assert_stops(self.node(three, holds), "more memory", "--max-memory", "64")
        counts = "let n = 0; (function next() { if (++n < 400) setImmediate(next) })()"
        self.assert_stops(self.node(three, counts), "limit of 1,?000 steps", "--max-steps", "1000")

    def test_a_worker_is_confined(self):
        reads = (
            "try { require('fs').readFileSync('/etc/passwd') } catch (e) { console.log(e.code) }"
        )
        result = support.loopscope("run", self.node("new Worker(__filename)", reads))
        self.assertEqual("EACCES\n", result.stdout)
        listens = self.node("new Worker(__filename)", "require('net').createServer().listen(80)")
        self.assert_stops(listens, "in a worker` is not modelled")

    def test_an_error_in_doubtful_words_is_not_printed_by_another_thread(self):
        main = "new Worker('job.js').onerror = (e) => console.log(e.message)"
        program = self.page(main, "new DataView(new ArrayBuffer(1)).getInt32(0)")
        self.assert_stops(program, "not modelled")


class Trace(Programs):
    def test_only_a_program_with_workers_has_threads(self):
        trace = support.trace(self.node("new Worker(__filename)", ""))
        self.assertEqual({0, 1}, {step["thread"] for step in trace.steps})
        self.assertFalse(any("thread" in step for step in support.trace(self.node("", "")).steps))

    def test_a_message_names_the_step_that_sent_it(self):
        main = "new Worker(__filename).on('message', console.log)"
        trace = support.trace(self.node(main, "parentPort.postMessage([7])"))
        (received,) = [
            change
            for step in trace.steps
            for change in step["changes"]
            if change["kind"] == "receive" and change.get("line") == 5 and step["time"] < 46
        ]
        cause = trace.steps[received["cause"]]
        self.assertEqual((1, 1, 5), (received["from"], cause["thread"], cause["stack"][0]["line"]))

    def test_messages_pile_up_behind_a_busy_callback(self):
        main = "new Worker(__filename).on('message', () => {}); //@ takes 200 ms"
        trace = support.trace(
            self.node(main, "for (const n of [1, 2, 3]) parentPort.postMessage(n)")
        )
        script_end = next(step for step in trace.of_kind("end") if step["thread"] == 0)
        self.assertGreaterEqual(script_end["macrotasks"]["count"], 3)

    def test_long_work_is_a_finding_only_on_the_main_thread(self):
        blocks = "setTimeout(() => {}, 10); const end = Date.now() + 500; while (Date.now() < end);"
        for main, worker, count in ((blocks, "", 1), ("", blocks, 0)):
            text = support.loopscope("trace", self.node(f"new Worker(__filename); {main}", worker))
            self.assertEqual(count, text.stdout.count("Finding:"))


class Races(Programs):
    def test_either_worker_may_answer_first(self):
        main = (
            "for (const n of 'ab')"
            " new Worker(__filename, { workerData: n }).on('message', console.log)"
        )
        listed = support.loopscope("orders", self.node(main, "parentPort.postMessage(workerData)"))
        self.assertIn("a\nb\n", listed.stdout)
        self.assertIn("b\na\n", listed.stdout)

    def test_check_fails_a_test_that_trusts_a_worker_to_be_quick(self):
        main = (
            "let got; new Worker(__filename).on('message', (m) => (got = m));"
            "setTimeout(() => require('assert').ok(got), 60)"
        )
        program = self.node(main, "parentPort.postMessage(1)")
        self.assertEqual(0, support.loopscope("run", program).status)
        self.assertEqual(1, support.loopscope("check", program).status)

    def test_check_fails_a_rejection_that_only_a_worker_reports(self):
        result = support.loopscope("check", self.page("new Worker('job.js')", "Promise.reject(1)"))
        self.assertEqual(1, result.status)
        self.assertIn("job.js:1", result.stdout)


if __name__ == "__main__":
    support.main()
