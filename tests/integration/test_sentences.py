"""The sentences that tell what a step did name the right effect, line and file."""

import html

import support


class SentenceTest(support.FolderTest):
    def handout(self, program, *options):
        path = self.folder / "handout.md"
        support.loopscope("record", program, "--statements", *options, "-o", path)
        return html.unescape(path.read_text()).replace("\\", "")

    def sentences(self, source, *options):
        return self.handout(self.write("main.js", source), *options)


class Lines(SentenceTest):
    HELPER = "function give(value) {\n  return value\n}\n"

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

    def test_the_head_of_a_loop_resumes_its_generator(self):
        source = "%s function* g() { yield 1; yield 2 }\nfor %s (const x of g()) {\n String(x)\n}"
        for words in ("", ""), ("async", "await"):
            told = self.handout(self.write("main.mjs", source % words))
            self.assertIn("Line 2 made a call", told)
            self.assertNotIn("Line 3 made a call", told)


class Effects(SentenceTest):
    def test_then_queues_the_microtask_of_a_promise_that_has_settled(self):
        told = self.sentences("new Promise((resolve) => {\n resolve()\n})\n .then(() => {})\n1")
        self.assertIn("() => {} is queued at once, as its promise has settled.", told)
        self.assertRegex(told, r"\| the script :4 \|  \| \(\) => \{\} :4 \|")

    def test_a_timer_that_is_far_off_is_not_starved(self):
        chain = "let n = 0; (function go() { if (n++ < 40) queueMicrotask(go) })()\n"
        self.assertIn("starved", self.sentences(chain + "setTimeout(() => {})"))
        self.assertNotIn("starved", self.sentences(chain + "setTimeout(() => {}, 500)"))

    def test_no_handout_says_to_press_a_key(self):
        names = [line.split()[0] for line in support.loopscope("lessons").stdout.splitlines()]
        for name in names:
            self.assertNotRegex(self.handout(name, "--lang", "en"), r"(?i)\b(press|try) \S\b", name)
            self.assertNotRegex(self.handout(name, "--lang", "zh"), r"按 ?([a-zA-Z↓]|空格)", name)

    def test_a_rejection_is_told_of_only_if_the_callback_leaves_it_unhandled(self):
        source = "async function load() { await 0; throw 1 }\nload()"
        self.assertIn(
            "load() failed with 1 and left a rejection unhandled",
            self.run_command(source, "trace").stdout,
        )
        self.assertNotIn(
            "unhandled",
            self.run_command("const p = Promise.reject(1)\np.catch(() => {})", "trace").stdout,
        )

    def test_an_interval_sets_no_timer_by_going_round(self):
        source = "let n = 0; const id = setInterval(() => ++n < 3 || clearInterval(id), 5)"
        for host in "node", "browser":
            self.assertEqual(
                1, self.run_command(source, "trace", "--host", host).stdout.count("set a timer")
            )

    def test_unref_sets_no_second_timer(self):
        self.assertIn(
            "The script set a timer.",
            self.run_command("setTimeout(() => {}, 5).unref()", "trace").stdout,
        )

    def test_every_callback_that_changes_the_page_is_said_to(self):
        source = (
            "const change = () => document.body.append('x'); queueMicrotask(change); "
            "queueMicrotask(change)"
        )
        self.assertEqual(2, self.run_command(source, "trace").stdout.count("changed the page"))

    def test_a_listener_that_runs_once_is_not_called_cancelled(self):
        source = (
            "const t = new EventTarget(); "
            "t.addEventListener('a', () => {}, { once: true }); t.dispatchEvent(new Event('a'))"
        )
        result = self.run_command(source, "trace")
        self.assertIn("added the listener", result.stdout)
        self.assertNotIn("cancelled", result.stdout)


if __name__ == "__main__":
    support.main()
