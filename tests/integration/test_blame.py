"""The right line, the right file and the right cause; and differences are owned up to."""

import html
import re

import support


class BlameTest(support.FolderTest):
    def run_source(self, source, *options, name="main.js"):
        return support.loopscope("run", *options, self.write(name, source))

    def handout(self, program, *options):
        path = self.folder / "handout.md"
        support.loopscope("record", program, "--statements", *options, "-o", path)
        return html.unescape(path.read_text()).replace("\\", "")

    def sentences(self, source, *options):
        return self.handout(self.write("main.js", source), *options)


class Effects(BlameTest):
    HELPER = "function give(value) {\n  return value\n}\n"

    def test_then_queues_the_microtask_of_a_promise_that_has_settled(self):
        told = self.sentences("new Promise((resolve) => {\n resolve()\n})\n .then(() => {})\n1")
        self.assertIn("() => {} is queued at once, as its promise has settled.", told)
        self.assertRegex(told, r"\| the script :4 \|  \| \(\) => \{\} :4 \|")

    def test_an_effect_after_a_call_has_returned_is_the_caller_s(self):
        waiting = "let settle; new Promise((resolve) => settle = resolve).then(() => {})"
        for statement, effect in {
            "setTimeout(() => {}, 1 + give(5))": "set a timer",
            "give(process).nextTick(() => {})": "queued () => {} as a tick",
            "console.log(give('x'))": 'printed "x"',
            "settle({ answer: give(1) })": "queued () => {} as a microtask",
            "clearImmediate(give(soon))": "cancelled",
        }.items():
            with self.subTest(statement):
                setup = f"{waiting}; const soon = setImmediate(() => {{}})"
                told = self.sentences(f"{self.HELPER}{setup}\n{statement}\nlet end")
                self.assertIn(f"Line 5 {effect}", told)
                self.assertNotIn(f"Line 2 {effect}", told)

    def test_effects_of_several_lines_are_not_given_to_one(self):
        told = self.sentences("let all = [\n setImmediate(Date),\n setTimeout(Date)]\nlet end")
        self.assertIn("Lines 2 to 3 queued Date() as an immediate and set a timer for Date()", told)

    def test_a_promise_as_a_result_belongs_to_the_line_that_gave_it(self):
        for source in (
            "async function f() {\n return give(Promise.resolve())\n}\nf()\nlet end",
            "new Promise((resolve) => {\n resolve(Promise.resolve())\n let next\n})",
            "Promise.resolve().then(\nasync () => {\n await 0\n})",
            "Promise.resolve().then(\nasync () => {\n give(1)\n})",
        ):
            self.assertIn("wait for another (line 5)", self.sentences(self.HELPER + source))

    def test_a_line_of_another_file_is_named_with_it(self):
        self.write("lib.js", "exports.later = () => {\n setTimeout(() => {}, 5)\n let end\n}")
        source = "const { later } = require('./lib')\nlater()"
        told = self.sentences(source)
        self.assertIn("Line 2 of the main file made a call", told)
        self.assertIn("Line 2 of lib.js set a timer for () => {}.", told)
        self.assertIn("() => {} lib.js:2", told)
        self.assertIn("第 2 行（lib.js）", self.sentences(source, "--lang", "zh"))

    def test_a_race_in_another_file_is_named_with_it(self):
        self.write("lib.js", "setTimeout(console.log, 0, 1)\nsetImmediate(console.log, 2)")
        result = support.loopscope("orders", self.write("main.js", "require('./lib')"))
        self.assertIn("the timer of line 1 of lib.js", result.stdout)

    def test_a_race_of_io_is_told_by_the_line_that_started_it(self):
        read = "require('fs').readFile(__filename, () => console.log('%s'))\n"
        program = self.write("main.js", read % "a" + read % "b" + "let innocent")
        told = support.loopscope("orders", program).stdout
        self.assertIn("the I/O of line 1 ends after", told)
        self.assertNotIn("of line 3", told)
        self.assertIn("--race io-order@3", told, "the name that was released")

    def test_the_head_of_a_loop_resumes_its_generator(self):
        source = "%s function* g() { yield 1; yield 2 }\nfor %s (const x of g()) {\n String(x)\n}"
        for words in ("", ""), ("async", "await"):
            told = self.handout(self.write("main.mjs", source % words))
            self.assertIn("Line 2 made a call", told)
            self.assertNotIn("Line 3 made a call", told)

    def test_a_class_field_has_a_frame_of_its_own(self):
        source = f"{self.HELPER}class A {{\n size = give(1)\n static {{ give(2) }}\n}}\nnew A()"
        steps = support.trace(self.write("main.js", source)).steps
        stacks = [[frame["name"] for frame in step.get("stack", [])] for step in steps]
        self.assertIn(["give", "(init static)", "(script)"], stacks)
        self.assertIn(["give", "(init size)", "A", "(script)"], stacks)

    def test_steps_do_not_move_the_error_of_a_constructor_without_super(self):
        source = "class A extends Object {\n constructor() {\n  let a\n }\n}\nnew A()"
        program = self.write("main.js", source)
        changes = [change for step in support.trace(program).steps for change in step["changes"]]
        traced = "".join(change["text"] for change in changes if change.get("stream") == "stderr")
        line = support.loopscope("run", program).stderr.split(":")[1]
        self.assertIn(f"at main.js:{int(line)}", traced)

    def test_a_held_port_message_is_seen_waiting(self):
        source = "const { port1, port2 } = new MessageChannel(); port2.onmessage = () => {}\n"
        program = self.write("main.js", source + "port1.postMessage(1); port1.postMessage(2)")
        end = support.trace("--host", "browser", program).of_kind("end")[0]
        self.assertEqual((1, 2), (end["macrotasks"]["count"], end["waiting"]["count"]))

    def test_a_timer_that_is_far_off_is_not_starved(self):
        chain = "let n = 0; (function go() { if (n++ < 40) queueMicrotask(go) })()\n"
        self.assertIn("starved", self.sentences(chain + "setTimeout(() => {})"))
        self.assertNotIn("starved", self.sentences(chain + "setTimeout(() => {}, 500)"))

    def test_no_handout_says_to_press_a_key(self):
        names = [line.split()[0] for line in support.loopscope("lessons").stdout.splitlines()]
        for name in names:
            self.assertNotRegex(self.handout(name, "--lang", "en"), r"(?i)\b(press|try) \S\b", name)
            self.assertNotRegex(self.handout(name, "--lang", "zh"), r"按 ?([a-zA-Z↓]|空格)", name)


class Errors(BlameTest):
    def test_a_rejection_is_blamed_where_it_began(self):
        innocent = "\nasync function outer() { await inner() }\nouter()\n"
        innocent += "Promise.resolve().then(() => 1).then(() => 2).then(() => 3)\n"
        for body in (
            "await 0\n throw new Error('x')",
            "await 0\n throw 'text'",
            "await 0\n null.member",
            "const error = new Error('x')\n throw error",
            "await 0\n return Promise.reject(42)",
            "await new Promise((_, reject) =>\n setTimeout(() => reject(new Error('x'))))",
        ):
            with self.subTest(body):
                result = self.run_source(f"async function inner() {{\n {body}\n}}{innocent}")
                self.assertRegex(result.stderr, r"\Amain\.js:3:")

    def test_no_line_is_blamed_for_an_error_that_none_made(self):
        result = self.run_source("require('fs').promises.readFile('absent')\nlet innocent")
        self.assertEqual(1, result.status)
        self.assertNotIn("main.js:2", result.stderr)

    def test_brackets_that_do_not_match_are_told_in_the_file_s_own_terms(self):
        for name in "main.js", "main.cjs", "main.mjs":
            for source, pattern in {
                "function f() {\n  g()\n\n": r":2:6: .*Unexpected end of input",
                "g([1,\n": r":1:6: .*Unexpected end of input",
                "g()\n}\ng()\n": r":2:1: .*'}'",
            }.items():
                with self.subTest(name=name, source=source):
                    result = self.run_source(source, name=name)
                    self.assertEqual(2, result.status)
                    self.assertRegex(result.stderr, pattern)

    def test_a_refused_read_is_told_even_if_the_program_catches_it(self):
        for read in "require('../x')", "require('fs').readFileSync('../x/y')":
            result = self.run_source(f"try {{ {read} }} catch (e) {{ console.log(e.code) }}")
            self.assertEqual("EACCES\n", result.stdout)
            self.assertIn("leads outside the root", result.stderr)

    def test_a_click_on_a_hidden_element_is_said_to_be(self):
        page = "<button id=go hidden>Go</button>"
        result = self.run_source(page, "--click", "#go@1", name="page.html")
        self.assertIn("#go is hidden", result.stderr)

    def test_a_loop_that_an_error_ends_is_not_endless(self):
        rows = "const rows = Array(5000).fill({}); let i = 0, row\n"
        for loop in "while (true) rows[i++].seen = 1", "for (;;) { i++; if (i > 4999) row.x }":
            result = self.run_source(f"{rows}try {{ {loop} }} catch {{ console.log('left') }}")
            self.assertEqual("left\n", result.stdout, result.stderr)
        self.assertIn("can never end", self.run_source("let i = 0; while (true) i++").stderr)


class Guesses(BlameTest):
    def test_the_host_goes_by_names_that_the_program_does_not_declare(self):
        for source, host in {
            "function wait(fn, window) { return window }": "node",
            "const wait = ({ window = 5 }, [document], ...alert) => window + document": "node",
            "for (const window of [1]) window": "node",
            "const { scheduler } = {}; scheduler": "node",
            "(function (window) { return window })(window)": "browser",
            "function f(size = window.innerWidth) {}": "browser",
            "function run(process) {}\ndocument.title": "browser",
            "setTimeout('1', 5)": "browser",
        }.items():
            header = support.trace(self.write("main.js", source)).header
            self.assertEqual(host, header["host"], source)


class Clock(BlameTest):
    def elapsed(self, code):
        source = f"const began = Date.now();\n{code}\nconsole.log(Date.now() - began)"
        return int(self.run_source(source).stdout)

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
            self.assertEqual("1000\n", self.run_source(source).stdout, loop)
        self.assertEqual(50, self.elapsed("let i = 0; while (++i && Date.now() < began + 50);"))

    def test_code_given_as_text_takes_about_as_long_as_any(self):
        loop = "let sum = 0; for (let i = 0; i < 1e7; i++) sum += i"
        plain = self.elapsed(loop)
        for code in f"eval('{loop}')", f"new Function('{loop}')()", f"(0, eval)('{loop}')":
            self.assertAlmostEqual(plain * 2, self.elapsed(code), delta=plain * 1.5, msg=code)


class KnownDifferences(BlameTest):
    PROGRAMS = (
        ("node", "new WeakRef({}).deref()", "held weakly"),
        ("node", "for (let n = 0, t = Date.now(); Date.now() < t + 5; ) n++", "once a ms"),
        ("node", "process.env.HOME", "process.env"),
        ("node", "require('fs').writeFileSync('a', '')", "stay in memory"),
        ("node", "require('fs').statSync(__filename).mtime", "not read from the disk"),
        ("node", "require('fs').readFileSync(0)", "standard input"),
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
        self.assertEqual("", self.run_source(source).stderr)


if __name__ == "__main__":
    support.main()
