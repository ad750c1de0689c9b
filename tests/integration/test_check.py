"""`check`, `--jitter` and `--late`, and what `orders` says of an order that fails."""

import json
import os
import re
import shlex

import support
from support import loopscope

PAIRS = re.findall(
    r"^== (.+?) \| (\w+)\n(.*?)(?=^==|\Z)",
    (support.FIXTURES / "planted-races.txt").read_text(),
    re.MULTILINE | re.DOTALL,
)
SLEEP = "const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));\n"
TWO_TIMERS = "setTimeout(() => console.log('a'), 10);\nsetTimeout(() => console.log('b'), 20);\n"
LATE_SETUP = "let list;\nsetTimeout(() => { list = []; }, 10);\nsetTimeout(() => list.pop(), 50);\n"
TWIN_RUNS = os.environ.get("TWIN_RUNS", "400")
HOSTS = ("node", "node10", "browser")


def version_of(pair, sign):
    return "".join(line[1:] for line in pair.splitlines(True) if line[0] in (" ", sign))


class CheckTest(support.FolderTest):
    def check(self, source, *options, name="main.js"):
        """Returns the status, and the report."""
        self.write(name, source)
        result = loopscope("check", "--json", name, *options, cwd=self.folder)
        return result.status, json.loads(result.stdout)

    def replay(self, report):
        """Gives `run` what the report gives the screen."""
        words = shlex.split(re.sub(r" --at \d+", "", report["command"]))
        return loopscope("run", *words[1:], cwd=self.folder)


class BigPrograms(CheckTest):
    def test_a_hang_is_found_behind_many_pending_promises(self):
        source = (support.TESTS / "findings" / "hang-behind-many-thens.js").read_text()
        status, report = self.check(source)
        self.assertEqual((1, "hang"), (status, report["failure"]["kind"]))

    def test_the_loser_of_a_race_is_no_hang_once_calls_are_not_followed(self):
        source = SLEEP + (
            "const never = async () => { await new Promise(() => {}); };\n"
            "(async () => {\n"
            "  for (let i = 0; i < 3000; i++) await sleep(1);\n"
            "  await Promise.race([never(), sleep(1)]);\n"
            "})();\n"
        )
        self.assertEqual(0, self.check(source, "--max-runs", "2")[0])

    def test_a_warning_at_the_start_is_not_the_error(self):
        source = "console.error('using defaults');\nsetTimeout(() => process.exit(2), 5);\n"
        failure = self.check(source)[1]["failure"]
        self.assertEqual((2, "it exits with status 2"), (failure["line"], failure["text"]))


class PlantedRaces(CheckTest):
    def check_pair(self, ending, pair):
        name = f"main.{ending}"
        status, report = self.check(version_of(pair, "-"), name=name)
        self.assertEqual((1, "failed", False), (status, report["verdict"], report["always"]))
        usual = loopscope("run", name, cwd=self.folder)
        self.assertEqual(0, usual.status, usual.stderr)
        self.assertNotIn("Uncaught", usual.stderr)
        self.assertLessEqual(report["command"].count("--late"), 2)
        replayed = self.replay(report)
        self.assertEqual(report["status"], replayed.status)
        if report["failure"]["kind"] == "throw":
            self.assertIn(report["failure"]["text"].splitlines()[0], replayed.stderr)
        if report["failure"]["kind"] == "hang":
            steps = loopscope(*shlex.split(report["command"])[1:], cwd=self.folder)
            self.assertIn("main()", steps.stdout[-400:])

        status, report = self.check(version_of(pair, "+"), "--max-runs", TWIN_RUNS, name=name)
        self.assertEqual((0, "passed"), (status, report["verdict"]), report)


for title, ending, pair in PAIRS:
    setattr(PlantedRaces, f"test {title}", lambda s, e=ending, p=pair: s.check_pair(e, p))


class Jitter(support.FolderTest):
    def outputs(self, source, host, jitter="50"):
        options = ("--host", host, "--jitter", jitter)
        return {self.output_of(source, *options, "--seed", str(seed)) for seed in range(20)}

    def test_timers_of_different_delays_swap(self):
        for host in HOSTS:
            self.assertEqual({"a\nb\n", "b\na\n"}, self.outputs(TWO_TIMERS, host))
            self.assertEqual({"a\nb\n"}, self.outputs(TWO_TIMERS, host, "9"))

    def test_timers_of_one_delay_keep_their_order(self):
        source = """
            const seen = { 0: [], 7: [] };
            let count = 0;
            function set(ms) {
              const number = ++count;
              setTimeout(() => { seen[ms].push(number); if (count < 60) set(7 - ms); }, ms);
            }
            [0, 7, 0, 7, 0, 0].forEach(set);
            const sorted = (list) => list.every((n, i) => !i || n > list[i - 1]);
            setTimeout(() => console.log(sorted(seen[0]), sorted(seen[7]), count), 5000);
        """
        for host in HOSTS:
            self.assertEqual({"true true 60\n"}, self.outputs(source, host))

    def test_no_timer_is_early_or_later_than_the_bound(self):
        source = "const t = Date.now(); setTimeout(() => console.log(Date.now() - t), 100);"
        for host in HOSTS:
            times = sorted(map(int, self.outputs(source, host)))
            self.assertTrue(100 <= times[0] < times[-1] <= 150, times)

    def test_messages_on_a_port_are_not_late(self):
        source = """
            const { port1, port2 } = new MessageChannel();
            port2.onmessage = ({ data }) => { console.log(data); if (data === 3) port2.close(); };
            [1, 2, 3].forEach((n) => port1.postMessage(n));
            setTimeout(() => console.log('timer'), 10);
        """
        for host in ("node", "browser"):
            self.assertEqual({"1\n2\n3\ntimer\n"}, self.outputs(source, host))

    def test_random_numbers_stay_as_they_are(self):
        source = "setTimeout(() => console.log(Math.random()), Math.random() * 9);"
        plain = self.output_of(source, "--seed", "5")
        self.assertEqual(plain, self.output_of(source, "--seed", "5", "--jitter", "50"))

    def test_run_and_trace_agree(self):
        for _, ending, pair in PAIRS:
            log = "setInterval(() => console.log(Date.now()), 7).unref();\n"
            source = version_of(pair, "+") + ("" if ending == "html" else log)
            arguments = (self.write(f"main.{ending}", source), "--jitter", "30", "--seed", "3")
            printed = support.trace(*arguments).printed()
            self.assertEqual(loopscope("run", *arguments).stdout, printed)

    def test_the_trace_says_what_is_late_and_when_it_is_due(self):
        program = self.write("main.js", TWO_TIMERS + "setTimeout(() => {}, 10);")
        changes = [c for s in support.trace(program, "--late", "1=15").steps for c in s["changes"]]
        self.assertEqual([25, 20, 25], [c["due"] for c in changes if "due" in c])
        text = loopscope("trace", program, "--late", "1=15").stdout
        self.assertIn("The timer of line 1 is made 15 ms late.", text)
        self.assertIn("The timer of line 3 stays behind a late one of the same delay.", text)

    def test_late_names_one_wait_of_a_line(self):
        source = "for (const ms of [1, 20, 30]) setTimeout(() => console.log(ms), ms);"
        self.assertEqual("1\n30\n20\n", self.output_of(source, "--late", "1:2=15"))
        self.assertIn("--late 1:4 names no", self.run_command(source, "run", "--late=1:4=5").stderr)

    def test_bad_values_are_refused(self):
        for option in ("--late=3", "--late=x=1", "--late=3:=1", "--late=3=-1", "--jitter=1e11"):
            self.assertEqual(2, self.run_command("", "run", option).status, option)


class Reports(CheckTest):
    def test_the_text_of_a_failure(self):
        self.write("main.js", LATE_SETUP)
        result = loopscope("check", "main.js", cwd=self.folder)
        self.assertEqual(1, result.status)
        self.assertRegex(result.stdout, r"^main.js:3: TypeError: .*'pop'")
        self.assertIn("the timer of line 2 is 41 ms late\n", result.stdout)
        self.assertRegex(result.stdout, r"at callback 2: .* :3 comes in place of .* :2\.")
        step = int(re.search(r"loopscope main.js --late 2:1=41 --at (\d+)\n", result.stdout)[1])
        opened = support.trace(self.folder / "main.js", "--late", "2:1=41").steps[step]
        self.assertEqual(("begin", 3), (opened["kind"], opened["label"]["line"]))

    def test_jitter_sets_the_bound(self):
        self.assertEqual(0, self.check(LATE_SETUP, "--jitter", "0")[0])
        self.assertEqual(0, self.check(LATE_SETUP, "--jitter", "30")[0])
        far = LATE_SETUP.replace("50", "900")
        self.assertEqual(0, self.check(far)[0])
        self.assertEqual(1, self.check(far, "--jitter", "2000")[0])

    def test_the_command_has_the_options_of_the_run(self):
        source = f'if (process.env.MODE === "it\'s on" && process.argv[2]) {{ {LATE_SETUP} }}'
        options = ("--env", "MODE=it's on", "--jitter=80", "--max-runs", "90", "--", "a b")
        _, report = self.check(source, *options, name="my test.js")
        self.assertNotRegex(report["command"], "--jitter|--max-runs|--json")
        self.assertEqual(1, self.replay(report).status)

    def test_the_report_is_the_same_each_time(self):
        source = version_of(PAIRS[1][2], "-")
        self.assertEqual(self.check(source), self.check(source))

    def test_a_pass_says_what_was_tried(self):
        result = self.run_command(TWO_TIMERS, "check", "--max-runs", "30")
        self.assertEqual(0, result.status)
        self.assertIn("Runs: 30. Different orders: 2.", result.stdout)
        self.assertIn("each by up to 100 ms and 4 times its length", result.stdout)

    def test_a_program_that_always_fails(self):
        status, report = self.check(TWO_TIMERS + "process.exitCode = 4;")
        self.assertEqual((1, 4, True), (status, report["status"], report["always"]))

    def test_a_failing_usual_order_is_compared_with_a_good_one(self):
        _, report = self.check(LATE_SETUP.replace("50", "5"))
        self.assertEqual(
            ([], False, 2), (report["conditions"], report["always"], report["callback"])
        )

    def test_a_stop_is_no_pass(self):
        stop = "require('fs').watch('.')"
        self.assertEqual(3, self.run_command(stop, "check").status)
        self.assertEqual("stopped", self.check(stop)[1]["verdict"])
        status, report = self.check(LATE_SETUP.replace("list.pop()", f"list || {stop}"))
        self.assertEqual((3, "stop"), (status, report["failure"]["kind"]))
        self.assertEqual(3, self.replay(report).status)
        self.assertEqual(2, self.run_command("let let", "check").status)

    def test_an_error_that_the_program_deals_with_is_no_failure(self):
        throw = "setTimeout(() => { throw new Error('x'); });"
        self.assertEqual(0, self.check("process.on('uncaughtException', () => {});" + throw)[0])
        self.assertEqual(0, self.check("window.onerror = () => true;" + throw)[0])
        self.assertEqual(1, self.check(throw, "--host", "browser")[0])
        self.assertEqual(1, self.check("Promise.reject(1)", "--host", "node10")[0])


class Hangs(CheckTest):
    NEVER = SLEEP + "async function next() { await new Promise(() => {}); }\n"
    SERVER = "const server = require('http').createServer(() => {}).listen(80);\n"

    def test_calls_that_should_have_finished(self):
        for code in (
            "next();",
            "(async () => { for (let i = 0; i < 2; i++) await next(); })();",
            "(async () => { while (true) { if (await next()) break; } console.log(1); })();",
        ):
            status, report = self.check(self.NEVER + code)
            failure = report["failure"]
            self.assertEqual((1, "hang", 2), (status, failure["kind"], failure["line"]), code)

    def test_calls_that_are_left_on_purpose(self):
        for code in (
            "(async () => { await Promise.race([next(), sleep(5)]); })();",
            "(async () => { while (true) await next(); })();",
            "(async () => { for (;;) { const job = await next(); job(); } })();",
            "(async () => { for await (const job of require('events').on(process, 'job')); })();",
            "next(); process.exit();",
            self.SERVER + "next();",
        ):
            self.assertEqual(0, self.check(self.NEVER + code)[0], code)

    def test_a_page(self):
        page = "<p>Jobs</p><script>{}</script>".format
        parked = "(async () => { while (true) await next(); })();"
        self.assertEqual(1, self.check(page(self.NEVER + "next();"), name="a.html")[0])
        self.assertEqual(0, self.check(page(self.NEVER + parked), name="a.html")[0])

    def test_a_hang_that_leaves_a_server_open(self):
        main = """(async () => {
            let ready = false;
            setTimeout(() => { ready = true; }, 5);
            await sleep(30);
            if (!ready) await next();
            server.close();
        })();"""
        self.assertEqual("hang", self.check(self.NEVER + self.SERVER + main)[1]["failure"]["kind"])

    def test_a_request_that_is_never_answered(self):
        _, report = self.check(self.SERVER, "--request", "GET /a@5")
        self.assertIn("GET /a", report["failure"]["text"])


class Orders(support.FolderTest):
    SOURCE = "setTimeout(() => console.log(list.length));\nsetImmediate(() => { list = []; });"

    def test_it_shows_the_error(self):
        for host, source in (("node", self.SOURCE), ("browser", "list.length")):
            result = self.run_command(source, "orders", "--host", host)
            self.assertIn("# program.js:1: ReferenceError: list is not defined\n", result.stdout)

    def test_json(self):
        failing, good = json.loads(self.run_command(self.SOURCE, "orders", "--json").stdout)[
            "orders"
        ]
        self.assertEqual((1, "throw"), (failing["status"], failing["failure"]["kind"]))
        self.assertEqual(good["output"], self.output_of(self.SOURCE, *good["options"].split()))

    def test_jitter_gives_more_orders(self):
        found = json.loads(self.run_command(TWO_TIMERS, "orders", "--json", "--jitter=40").stdout)
        self.assertCountEqual(["a\nb\n", "b\na\n"], [order["output"] for order in found["orders"]])
        for order in found["orders"]:
            options = ("--jitter=40", *order["options"].split())
            self.assertEqual(order["output"], self.output_of(TWO_TIMERS, *options))

    def test_one_run(self):
        result = self.run_command(self.SOURCE, "orders", "--max-runs", "1")
        self.assertIn("after one run:", result.stdout)


if __name__ == "__main__":
    support.main()
