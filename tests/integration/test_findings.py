"""Findings: each kind is found at its line, sound programs have none, and every view tells them.

Beside each program in tests/findings, NAME.found lists the rule and the line of each finding.
"""

import re

import support
from teaching import needs_tmux
from terminal import CommandTerminal

CASES = support.TESTS / "findings"
PROGRAMS = sorted([*CASES.glob("*.js"), *CASES.glob("*.html")])
FOR_EACH = "Line 8 went on without waiting: forEach does not await its callback."
BUSY = "const end = Date.now() + %d;\nwhile (Date.now() < end);\n"


def arguments_of(program):
    options = program.with_suffix(".args")
    return [program, *(options.read_text().split() if options.exists() else [])]


def found_in(*arguments):
    changes = [change for step in support.trace(*arguments).steps for change in step["changes"]]
    return [f"{each['rule']} {each['line']}" for each in changes if each["kind"] == "finding"]


class Kinds(support.FolderTest):
    def test_each_program_has_just_its_findings(self):
        for program in PROGRAMS:
            with self.subTest(program.name):
                expected = program.with_suffix(".found").read_text().splitlines()
                self.assertEqual(expected, found_in(*arguments_of(program)))

    def test_the_manual_lists_every_rule(self):
        words = (support.TESTS.parent / "src" / "trace" / "event.h").read_text()
        manual = (support.TESTS.parent / "docs" / "findings.md").read_text()
        rules = re.findall(r"X\((\w+), FINDING\)", words)
        self.assertTrue(rules)
        for rule in rules:
            self.assertIn(f"`{rule.lower().replace('_', '-')}`", manual)

    def test_a_wait_counts_from_50_ms(self):
        for busy, expected in ((55, []), (65, ["blocked 3"])):
            program = self.write("late.js", "setTimeout(() => {}, 10);\n" + BUSY % busy)
            self.assertEqual(expected, found_in(program))

    def test_a_run_of_microtasks_holds_a_timer_up(self):
        self.assertRegex(found_in("starvation")[0], "^blocked-by-jobs")

    def test_one_that_recurs_is_told_once(self):
        source = "async function f() { await null; }\nfor (const n of [1, 2, 3]) {\n"
        source += "  [n, n].forEach(async () => { await f(); });\n  console.log(n);\n}\n"
        self.assertEqual(["ignored-promise 3"], found_in(self.write("again.js", source)))

    def test_a_listener_that_looks_at_the_target_is_sound(self):
        page = (CASES / "label-click-arrives-twice.html").read_text()
        page = page.replace("  wrap = !wrap;", "if (event.target.id !== 'box') return;")
        self.assertEqual([], found_in(self.write("page.html", page), "--click", "#words@100"))


class Views(support.FolderTest):
    program = CASES / "foreach-does-not-wait.js"

    def test_the_text_trace_has_the_fact_and_the_cure(self):
        text = support.loopscope("trace", self.program).stdout
        self.assertIn(f"Finding: {FOR_EACH} Use for...of with await", text)

    def test_the_handout_has_a_section(self):
        handout = self.write("out.md", "")
        support.loopscope("record", self.program, "-o", handout)
        self.assertRegex(handout.read_text(), r"# Findings\n\n- \*\*\d+\.\*\* Line 8 went on")

    def test_run_prints_none(self):
        for name in ("blur-hides-item-before-click.html", "unread-response-never-ends.js"):
            result = support.loopscope("run", *arguments_of(CASES / name))
            self.assertNotRegex(result.stderr, "lost|Line")


class Sentences(support.FolderTest):
    def text_of(self, name):
        return support.loopscope("trace", *arguments_of(CASES / name)).stdout

    def test_a_second_click_is_another_event(self):
        text = self.text_of("label-click-arrives-twice.html")
        self.assertIn("toggle() on #row starts, for another event of the same macrotask", text)
        self.assertNotIn("next listener", text)

    def test_a_callback_that_throws_is_said_to(self):
        text = self.text_of("second-reply-after-deadline.js")
        self.assertIn("send(res, 200, text) threw Error: Cannot write headers", text)

    def test_the_jobs_of_finally_are_its_own(self):
        text = self.text_of("finally-lets-others-in.js")
        self.assertIn("the finally at line 4 waits, as for a promise", text)
        self.assertNotIn("a promise starts to wait for another", text)


@needs_tmux
class Screen(support.FolderTest):
    def open(self, name):
        terminal = CommandTerminal([support.LOOPSCOPE, "--no-motion", CASES / name], {})
        self.addCleanup(terminal.close)
        terminal.wait_at(0)
        return terminal

    def test_the_end_has_the_finding_and_w_leads_to_its_cause(self):
        terminal = self.open("foreach-does-not-wait.js")
        terminal.press("!")
        terminal.wait_for("No findings up to this step.")
        terminal.press("End")
        terminal.wait_for(f"! {FOR_EACH}", "Use for...of with await")
        terminal.press("w")
        terminal.wait_for("parcels.forEach(", 'printed "total 0"', "The usual cure")

    def test_the_cause_of_a_wait_is_the_line_that_blocks(self):
        terminal = CommandTerminal([support.LOOPSCOPE, "--at", "9999", "slow-handler"], {})
        self.addCleanup(terminal.close)
        terminal.wait_for("! GET /health waited 290 ms")
        terminal.press("w")
        terminal.wait_for("How did that come about?", ":5   while (Date.now() < end)")

    def test_several_are_counted_and_listed(self):
        terminal = self.open("once-after-finish.js")
        terminal.press("End")
        terminal.wait_for("This run has 2 findings.")
        terminal.press("!")
        terminal.wait_for("listens for 'finish' too late", "Never finished")
        terminal.press("Down")
        terminal.press("w")
        terminal.wait_for("Why did these calls never finish?")


if __name__ == "__main__":
    support.main()
