"""Could the order be different? The commands `orders`, `compare` and `verify`."""

import itertools
import os
import re
import shlex
import shutil
import unittest
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import support
import timer_programs
import timer_rules
from terminal import Terminal

RACE = """\
setTimeout(() => console.log('timeout'), 0)
setImmediate(() => console.log('immediate'))
"""
AWAIT = """\
async function wait() {
  await Promise.resolve()
  console.log('awaited')
}
wait()
Promise.resolve().then(() => console.log('then'))
"""
BATCH = """\
setImmediate(() => {
  console.log('first')
  Promise.resolve().then(() => console.log('job'))
})
setImmediate(() => console.log('second'))
"""
REMARKS = re.compile(r"(?:# (?:the usual|the only|the search|when|and|replay it) .*\n)+")


@dataclass(frozen=True)
class Order:
    """One section of what `orders` prints."""

    remarks: str
    output: str

    @property
    def options(self) -> list[str]:
        """The options that it says will replay it."""
        found = re.search(r"^# replay it with (.*)", self.remarks, re.MULTILINE)
        return shlex.split(found[1]) if found else []


def orders(*arguments: str | Path) -> list[Order]:
    """Runs `orders`, and splits what it prints."""
    found = []
    printed = support.loopscope("orders", *arguments).stdout
    for section in re.split(r"^---\n(?=# when )", printed, flags=re.MULTILINE):
        if remarks := REMARKS.match(section):
            found.append(Order(remarks[0], section[remarks.end() :]))
    return found


def is_race(case: support.Case) -> bool:
    """Whether the real runtime was seen to give several orders."""
    return len(case.outputs) > 1 or not case.has_usual_output


class CorpusOrders(unittest.TestCase):
    """`orders` against what real runtimes did."""

    found: dict[support.Case, list[Order]]

    @classmethod
    def setUpClass(cls) -> None:
        cases = support.conformance_cases()
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            cls.found = dict(zip(cases, pool.map(lambda case: orders(*case.arguments), cases)))

    def test_every_recorded_order_is_found(self) -> None:
        races = [case for case in self.found if is_race(case)]
        self.assertTrue(races)
        for case in races:
            with self.subTest(case.name):
                ours = {order.output for order in self.found[case]}
                self.assertEqual(set(), set(case.outputs) - ours)

    def test_nineteen_in_twenty_steady_cases_have_one_order(self) -> None:
        steady = [case for case in self.found if not is_race(case)]
        others = [case.name for case in steady if len(self.found[case]) != 1]
        self.assertLessEqual(len(others), len(steady) // 20, others)

    def test_equal_outputs_are_merged(self) -> None:
        for case, found in self.found.items():
            self.assertEqual(len(found), len({order.output for order in found}), case.name)

    def test_each_printed_option_replays_its_order(self) -> None:
        for case, found in self.found.items():
            for order in found[1:]:
                with self.subTest(case.name, options=order.options):
                    self.assertTrue(order.options)
                    run = support.loopscope("run", *order.options, *case.arguments)
                    self.assertEqual(order.output, run.stdout)


class Orders(support.FolderTest):
    def test_timeout_against_immediate_has_two_orders(self) -> None:
        usual, other = orders(self.write("race.js", RACE))
        self.assertEqual("timeout\nimmediate\n", usual.output)
        self.assertEqual("immediate\ntimeout\n", other.output)
        self.assertRegex(usual.remarks, r"# when .*timer of line 1")
        self.assertRegex(other.remarks, r"# when .*before the timer of line 1")
        self.assertNotIn("stopped early", usual.remarks)

    def test_inside_an_io_callback_they_have_one(self) -> None:
        program = self.write("io.js", f"require('fs').readFile(__filename, () => {{\n{RACE}}})\n")
        (only,) = orders(program)
        self.assertEqual("immediate\ntimeout\n", only.output)
        self.assertRegex(only.remarks, r"^# the only order\n# the search assumes .*stall")

    def test_a_program_that_never_waits_needs_no_assumptions(self) -> None:
        found = orders(self.write("await.js", AWAIT))
        self.assertEqual([Order("# the only order\n", "awaited\nthen\n")], found)

    def assert_replays(self, program: Path, *options: str) -> list[Order]:
        found = orders(*options, program)
        for order in found:
            replay = support.loopscope("run", *options, *order.options, program)
            self.assertEqual(order.output, replay.stdout, order.remarks)
        return found

    def test_random_delays_give_orders_with_seeds(self) -> None:
        source = "for (const n of 'abc') setTimeout(console.log, 100 * (Math.random() * 9 | 0), n)"
        program = self.write("random.js", source)
        found = self.assert_replays(program)
        self.assertEqual(6, len(found))
        self.assertIn("--seed", found[-1].options)
        self.assertEqual(1, len(orders("--seed", "7", "--host", "browser", program)))

    def test_a_random_number_that_is_only_printed_gives_no_orders(self) -> None:
        (only,) = orders(self.write("random.js", "console.log(Math.random())"))
        self.assertRegex(only.remarks, r"(?s)only order found.*100 seeds.*other values")

    def test_a_random_await_gives_orders_even_through_one_print(self) -> None:
        source = """const say = (word) => console.log(word)
            async function run(word) { if (Math.random() < 0.5) await 0; say(word) }
            run('a'); run('b')"""
        found = self.assert_replays(self.write("random.js", source))
        self.assertEqual({"a\nb\n", "b\na\n"}, {order.output for order in found})

    def test_replies_come_in_any_order(self) -> None:
        source = """for (const [word, url] of [['a', 'q=1&r=2'], ['b', "it's"], ['c', 'c']])
            fetch(`https://example.test/?${url}`).then(() => console.log(word))"""
        for host in "node", "browser":
            found = self.assert_replays(self.write("replies.js", source), "--host", host)
            self.assertEqual(6, len(found), host)

    def test_a_reply_can_lose_to_a_timeout(self) -> None:
        source = """const late = new Promise((give) => setTimeout(give, 3000, 'timeout'))
            Promise.race([fetch('/slow').then(() => 'reply'), late]).then(console.log)"""
        program = self.write("timeout.js", source)
        usual, slow = self.assert_replays(program, "--host", "browser")
        self.assertEqual(("reply\n", "timeout\n"), (usual.output, slow.output))
        self.assertEqual(["--latency", "/slow=10000"], slow.options)
        self.assertEqual(1, len(orders("--host", "browser", "--latency", "/slow=5", program)))

    def test_a_latency_for_a_url_that_is_never_asked_for_is_pointed_out(self) -> None:
        result = support.loopscope("run", "--latency", "/typo=5", self.write("race.js", RACE))
        self.assertIn("never asked for /typo", result.stderr)

    def test_a_lesson_can_choose_its_seed_and_latencies(self) -> None:
        source = "fetch('/a').then(() => console.log(Math.random(), Math.round(performance.now())))"
        options = ["--seed", "5", "--latency", "/a=7"]
        header = f"// title: T\n// host: browser\n// inputs: {' '.join(options)}\n"
        lesson = support.loopscope("run", self.write("lesson.js", header + source))
        plain = support.loopscope("run", "--host", "browser", *options, "-", stdin=source)
        self.assertEqual(plain.stdout, lesson.stdout)
        self.assertTrue(lesson.stdout.endswith(" 7\n"), lesson.stdout)

    def test_a_bounded_search_says_that_it_stopped_early(self) -> None:
        (usual,) = orders("--max-runs", "1", self.write("race.js", RACE))
        self.assertRegex(usual.remarks, r"stopped early.*--max-runs")
        self.assertNotIn("only order", usual.remarks)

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
        self.assertIn("--race io-order@1", told)

    def test_a_stored_race_that_matches_nothing_is_told_the_names(self):
        read = "require('fs').readFile(__filename, () => console.log('%s'))\n"
        header = "// title: Two reads\n// inputs: --race io-order@5\n"
        lesson = self.write("main.js", header + read % "a" + read % "b" + "let innocent")
        result = support.loopscope("run", lesson)
        self.assertEqual((0, "a\nb\n"), (result.status, result.stdout))
        self.assertRegex(result.stderr, r"never met the race io-order@5\. It met .*io-order@3\b")
        terminal = Terminal(Path(lesson).read_text())
        self.addCleanup(terminal.close)
        terminal.wait_for("never met the race io-order@5. It met")

    def test_orders_differ_by_exit_status_too(self):
        result = self.run_command(
            "setTimeout(() => process.exitCode = 4); setImmediate(() => process.exitCode = 5)",
            "orders",
        )
        self.assertEqual(["5", "4"], re.findall(r"exits with status (\d)", result.stdout))

    def test_a_race_that_never_comes_up_is_reported(self):
        self.assertIn(
            "never met the race late-io@99",
            self.run_command("", "run", "--race", "late-io@99").stderr,
        )


class RandomTimers(support.FolderTest):
    def test_listed_orders_keep_to_the_rules(self) -> None:
        for seed in support.seed_range(100):
            for order in orders(self.write("timers.js", timer_programs.generate(seed))):
                self.assertTrue(timer_rules.allows(seed, order.output), f"{seed}: {order}")

    def test_the_usual_order_states_each_condition_once(self) -> None:
        for seed in 731061, *support.seed_range(100):
            usual, *_ = orders(self.write("timers.js", timer_programs.generate(seed)))
            conditions = re.findall(r"(?m)^# (?:when|and) (.*)", usual.remarks)
            self.assertCountEqual(set(conditions), conditions, seed)

    def test_the_rules_forbid_something(self) -> None:
        outputs = ["\n".join(names) for names in itertools.permutations("abcdef")]
        self.assertLess(sum(timer_rules.allows(81, output) for output in outputs), 100)


class Compare(support.FolderTest):
    def compare(self, source: str, *options: str) -> tuple[list[list[str]], str]:
        """Returns the table's rows without its rule, and the explanation on one line."""
        result = support.loopscope("compare", *options, self.write("program.js", source))
        self.assertEqual(0, result.status, result.stderr)
        table, explanation = result.stdout.split("\n\n", 1)
        heading, _, *rows = (line.split() for line in table.splitlines())
        return [heading, *rows], " ".join(explanation.split())

    def test_the_slow_await_of_node_10_is_explained(self) -> None:
        rows, explanation = self.compare(AWAIT)
        self.assertEqual(["node", "node10", "browser"], rows[0])
        self.assertEqual(["*", "awaited", "then", "awaited"], rows[1])
        self.assertIn("first difference is in line 1.", explanation)
        self.assertRegex(explanation, r'node10 prints "then".*three microtasks.*\(ECMAScript')

    def test_the_batch_of_node_10_is_explained(self) -> None:
        rows, explanation = self.compare(BATCH, "--host", "node10", "--host", "node")
        self.assertEqual([["node10", "node"], ["first", "first"]], rows[:2])
        self.assertEqual([["*", "second", "job"], ["*", "job", "second"]], rows[2:])
        self.assertIn("first difference is in line 2.", explanation)
        self.assertRegex(explanation, r'node10 prints "second".*Before version 11.*batch')
        self.assertNotIn("three microtasks", explanation)

    def test_meeting_a_limit_is_no_difference(self) -> None:
        program = self.write("ticks.js", "let n = 0\nsetInterval(() => console.log(n++), 10)")
        result = support.loopscope("compare", "--max-steps", "500", program)
        self.assertEqual(3, result.status)
        self.assertIn("prints the same, as far as it ran", result.stdout)
        self.assertNotRegex(result.stdout, r"(?m)first difference|^\*")

    def test_hosts_that_print_the_same_may_still_end_differently(self) -> None:
        _, explanation = self.compare("console.log('done'); Promise.reject(1)")
        self.assertIn("node with status 1, and node10 with status 0", explanation)

    def test_hosts_that_agree_are_said_to(self) -> None:
        rows, explanation = self.compare("console.log('same')")
        self.assertEqual([["same"] * 3], rows[1:])
        self.assertEqual("Every host prints the same.", explanation)

    def test_compare_says_when_a_race_could_change_its_table(self):
        self.assertIn(
            "has a race",
            self.run_command("setTimeout(() => {}); setImmediate(() => {})", "compare").stdout,
        )
        self.assertNotIn("race", self.run_command("setImmediate(() => {})", "compare").stdout)

    def test_compare_cites_no_rule_for_a_difference_of_text(self):
        result = self.run_command(
            "Promise.resolve().then(() => console.log(typeof queueMicrotask))", "compare"
        )
        self.assertIn("first difference is in line 1", result.stdout)
        self.assertNotIn("three microtasks", result.stdout)

    def test_compare_keeps_a_line_that_follows_unfinished_errors(self):
        result = self.run_command("process.stderr.write('warn: '); console.log('one')", "compare")
        self.assertRegex(result.stdout, r"\n  one +one\n")


class Verify(support.FolderTest):
    def verify(self, source: str, version: str, script: str, *options: str) -> support.Result:
        """Verifies against a shell script that stands in for node."""
        answer = f'if test "$1" = --version; then echo {shlex.quote(version)}; exit; fi'
        node = self.write("fake node", f"#!/bin/sh\n{answer}\n{script}\n")
        node.chmod(0o755)
        program = self.write("a b;c $HOME.js", source)
        return support.loopscope("verify", "--node", node, *options, program)

    def assert_verdict(self, result: support.Result, status: int, pattern: str) -> None:
        self.assertRegex(result.stdout + result.stderr, pattern)
        self.assertEqual(status, result.status)

    @unittest.skipUnless(shutil.which("node"), "needs node")
    def test_the_node_on_the_path_gives_one_of_our_orders(self) -> None:
        version = re.escape(support.execute("node", "--version").stdout.strip())
        result = support.loopscope("verify", self.write("race.js", RACE))
        self.assert_verdict(result, 0, rf"Matches: Node {version} prints one of the 2 orders")
        piped = support.loopscope("verify", "-", stdin=BATCH)
        self.assert_verdict(piped, 0, r"Matches: .* the only order")

    def test_the_version_picks_the_host(self) -> None:
        old, new = r"printf 'first\nsecond\njob\n'", r"printf 'first\njob\nsecond\n'"
        self.assert_verdict(self.verify(BATCH, "v10.24.1", old), 0, r"Matches.*--host node10 ")
        self.assert_verdict(self.verify(BATCH, "v11.0.0", new), 0, r"Matches.*--host node ")
        self.assert_verdict(self.verify(BATCH, "v11.0.0", old), 1, r"Differs.*--host node ")

    def test_a_version_with_no_profile_is_named(self) -> None:
        printing = r"printf 'first\njob\nsecond\n'"
        exact = self.verify(BATCH, "v26.1.0", printing)
        self.assert_verdict(exact, 0, r"Matches.*--host node26 ")
        self.assertNotIn("no profile", exact.stdout)
        near = self.verify(BATCH, "v22.3.0", printing)
        self.assert_verdict(near, 0, r"no profile of Node 22\. The nearest, node, follows Node 24")

    def test_an_unusual_order_matches_and_can_be_replayed(self) -> None:
        result = self.verify(RACE, "v24.0.0", r"printf 'immediate\ntimeout\n'")
        self.assert_verdict(result, 0, r"Matches.*\nReplay it with --race ")
        options = result.stdout.split("Replay it with")[1].split()
        replay = support.loopscope("run", *options, "-", stdin=RACE)
        self.assertEqual("immediate\ntimeout\n", replay.stdout)

    def test_a_mismatch_quotes_the_first_line_that_differs(self) -> None:
        result = self.verify(BATCH, "v24.0.0", r"printf 'first\nsurprise\n'")
        self.assert_verdict(result, 1, r"line 2:\n +node: +surprise\n +loopscope: +job")

    def test_another_exit_status_is_a_mismatch(self) -> None:
        result = self.verify("console.log('hi')", "v24.0.0", "echo hi; exit 7")
        self.assert_verdict(result, 1, r"Differs.*exits with 7")

    def test_no_shell_comes_between(self) -> None:
        result = self.verify("console.log('1 a b;c $HOME.js')", "v24.0.0", 'echo "$# ${1##*/}"')
        self.assert_verdict(result, 0, "Matches")

    def test_a_node_that_hangs_is_stopped(self) -> None:
        result = self.verify(RACE, "v24.0.0", "echo $$ >pid; exec sleep 100", "--timeout", "1")
        self.assert_verdict(result, 3, "--timeout")
        with self.assertRaises(ProcessLookupError):
            os.kill(int((self.folder / "pid").read_text()), 0)

    def test_a_missing_node_is_named(self) -> None:
        result = support.loopscope("verify", "--node", self.folder / "absent", "-", stdin=RACE)
        self.assert_verdict(result, 2, r"cannot run .*absent.*--node PATH")

    def test_a_program_that_is_not_node_is_refused(self) -> None:
        self.assert_verdict(self.verify(RACE, "Python 3", "echo hi"), 2, "is not Node")

    def test_the_help_warns_that_the_run_is_not_confined(self) -> None:
        self.assertRegex(support.loopscope("--help").stdout, r"verify PROGRAM .*not confined")


if __name__ == "__main__":
    support.main()
