"""A lesson folder and a trace reader that were written for release 0.1.0 work unchanged.

They are in fixtures/released/. These tests also pass with LOOPSCOPE set to a build of that release,
commit 6c0d4fd. If one fails, mend loopscope, and not the files there.
"""

import functools
import sys
import unittest

import support
from terminal import CommandTerminal

sys.path.insert(0, str(support.FIXTURES))

from released import trace_reader  # noqa: E402

RELEASED = support.FIXTURES / "released"
LESSONS = RELEASED / "lessons"
OPTIONS = {"frames.js": ("--host", "browser", "--resize", "400x300@50")}


def printed(lesson, *options):
    return support.loopscope("run", *options, LESSONS / lesson).stdout.splitlines()


@functools.cache
def read(name):
    (path,) = RELEASED.glob(f"*/{name}")
    result = support.loopscope("trace", "--json", *OPTIONS.get(name, ()), path)
    return trace_reader.Run(result.stdout)


def programs():
    return [path for path in RELEASED.glob("*/*") if path.suffix in (".js", ".html")]


def all_values(sort, member):
    return [value for path in programs() for value in read(path.name).values(sort, member)]


class LessonFolder(unittest.TestCase):
    def start(self, *arguments):
        terminal = CommandTerminal([support.LOOPSCOPE, *arguments], {})
        self.addCleanup(terminal.close)
        return terminal

    def test_it_is_listed_by_number_with_hosts_and_titles(self):
        lines = support.loopscope("lessons", LESSONS).stdout.splitlines()
        expected = [
            ["queues", "node", "Three queues"],
            ["old-node", "node10", "Before Node 11"],
            ["race", "node", "A race"],
            ["reply", "browser", "A reply"],
            ["window", "browser", "The window"],
            ["page", "browser", "A page"],
        ]
        self.assertEqual(expected, [line.split(maxsplit=2) for line in lines])

    def test_the_host_is_the_headers_unless_one_is_given(self):
        self.assertEqual(["first", "second", "microtask"], printed("2-old-node.js"))
        self.assertEqual(["first", "microtask", "second"], printed("2-old-node.js", "--host=node"))

    def test_every_kind_of_input_takes_effect(self):
        self.assertEqual(["immediate", "timeout"], printed("3-race.js"))
        self.assertEqual(["Ada 120"], printed("4-reply.js"))
        self.assertEqual(["save"], printed("10-page.html"))
        events = ["frame 100", "scroll 300", "resize 400 300", "hidden", "visible"]
        self.assertEqual(events, printed("9-window.js"))

    def test_the_command_line_overrides_one_kind_of_input(self):
        self.assertEqual(["quit"], printed("10-page.html", "--click", "#quit@5"))
        self.assertEqual(["Ada 30"], printed("4-reply.js", "--latency", "30"))

    def test_the_gallery_opens_a_lesson_with_its_point_and_captions(self):
        point = "Ticks come first, and timers last."
        terminal = self.start(LESSONS)
        terminal.wait_for("Three queues", "A page", point)
        terminal.press("Enter")
        screen = terminal.wait_for("Call stack", point)
        for hidden in ("title:", "//>", "The timer had to wait."):
            self.assertNotIn(hidden, screen)
        terminal.press("Space", "Space", "Space", "Space")
        terminal.wait_for("The timer had to wait.")
        terminal.press("End")
        terminal.wait_for(point)

    def test_a_page_has_a_point_and_captions(self):
        terminal = self.start(LESSONS / "10-page.html")
        self.assertNotIn("<!--", terminal.wait_for("Call stack", "A click is a task."))
        terminal.press("Space", "Space")
        terminal.wait_for("The user has clicked.")

    def test_it_opens_as_a_quiz(self):
        terminal = self.start("quiz", LESSONS)
        terminal.wait_for("Three queues", "A page")
        terminal.press("Enter")
        self.assertNotIn("had to wait", terminal.wait_for("setTimeout", "hello"))


class TraceReader(unittest.TestCase):
    def assert_all_occur(self, names, sort, member):
        self.assertEqual(set(), set(names.split()) - set(all_values(sort, member)))

    def test_every_member_occurs(self):
        for sort, members in trace_reader.MEMBERS.items():
            for member in members:
                with self.subTest(sort=sort, member=member):
                    self.assertTrue(all_values(sort, member.removeprefix("?")))

    def test_every_name_occurs(self):
        self.assert_all_occur("node node10 browser", "header", "host")
        self.assert_all_occur("start begin statement end loop finish", "step", "kind")
        changes = "place remove output choice note dirty paint promise reaction"
        self.assert_all_occur(changes, "change", "kind")
        self.assert_all_occur(" ".join(trace_reader.QUEUE_OF_LANE), "place", "lane")
        self.assert_all_occur("pending fulfilled rejected", "promise", "state")
        self.assert_all_occur("script tick microtask timer", "begin", "rule")
        node_phases = "script exit timers pending prepare poll check close"
        self.assert_all_occur(node_phases, "step", "phase")
        browser_phases = "task sleep idle resize scroll media frames layout intersect paint"
        self.assert_all_occur(browser_phases, "step", "phase")
        jobs = "reaction await await-throw thenable microtask adopt follow pass finally combine"
        self.assert_all_occur(f"{jobs} engine", "label", "work")
        others = "script tick timer immediate io close handle event input task frame render idle"
        self.assert_all_occur(others, "label", "work")

    def test_the_header(self):
        header = {"format": "loopscope-trace", "version": 1, "host": "node", "program": "fails.js"}
        self.assertLessEqual(header.items(), read("fails.js").header.items())

    def test_the_output_is_what_run_prints(self):
        for path in programs():
            with self.subTest(path.name):
                result = support.loopscope("run", *OPTIONS.get(path.name, ()), path)
                self.assertEqual(result.stdout, read(path.name).printed("stdout"))
        self.assertEqual("tick\n", read("1-queues.js").printed("stderr"))

    def test_callbacks_have_rules_labels_and_times(self):
        begins = read("1-queues.js").found["begin"]
        self.assertEqual(["script", "tick", "microtask", "timer"], [b["rule"] for b in begins])
        script, _, reaction, timer = begins
        label = {"work": "reaction", "api": "then", "name": "greet", "hint": "'hello'"}
        label |= {"file": "1-queues.js", "line": 8}
        self.assertLessEqual(label.items(), reaction["label"].items())
        self.assertEqual((0, "script"), (script["turn"], script["phase"]))
        self.assertEqual((5, "timers"), (round(timer["time"]), timer["phase"]))
        self.assertGreater(timer["turn"], 0)

    def test_a_wait_has_its_length(self):
        run = read("1-queues.js")
        self.assertEqual([5], [round(due) for due in run.values("place", "due")])
        waits = [(s["rule"], round(s["wait"])) for s in run.found["loop"] if s.get("wait")]
        self.assertEqual([("poll-waits-timer", 5)], waits)

    def test_the_stack_is_innermost_first_and_cut_short(self):
        deepest = max(read("crowd.js").found["statement"], key=lambda step: step["depth"])
        frames = [(frame["name"], frame["file"], frame["line"]) for frame in deepest["stack"]]
        self.assertEqual([("report", "crowd.js", 7), ("descend", "crowd.js", 4)], frames[:2])
        self.assertEqual((43, 32), (deepest["depth"], len(frames)))

    def test_a_choice_names_its_race(self):
        (choice,) = read("3-race.js").found["choice"]
        race = {"rule": "no-clock-tick", "line": 4, "occurrence": 1, "unusual": True}
        self.assertLessEqual(race.items(), choice.items())

    def test_the_page_is_painted_after_it_changes(self):
        run = read("10-page.html")
        kinds = [kind for kind in run.values("change", "kind") if kind in ("dirty", "paint")]
        self.assertEqual(["dirty", "paint"], kinds[-2:])
        self.assertIn("Done", run.values("paint", "text")[-1])

    def test_a_failure_is_in_the_last_step(self):
        run = read("fails.js")
        self.assertEqual(("unhandled", 1), (run.steps[-1]["rule"], run.steps[-1]["status"]))
        self.assertIn("nobody listens", run.steps[-1]["text"])
        self.assertEqual(["unhandled"], run.values("promise", "rule"))

    def test_the_status_of_the_command(self):
        cases = [("throw 1", 0, "uncaught"), ("require('child_process').fork()", 3, "not-modelled")]
        for source, status, rule in cases:
            with self.subTest(source):
                result = support.loopscope("trace", "--json", "-", stdin=source)
                finish = trace_reader.Run(result.stdout).steps[-1]
                self.assertEqual((status, rule), (result.status, finish["rule"]))
        result = support.loopscope("trace", "--json", RELEASED / "missing.js")
        self.assertEqual((2, ""), (result.status, result.stdout))


if __name__ == "__main__":
    support.main()
