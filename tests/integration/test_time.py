"""Computing takes its time, the order follows, and a press of the mouse takes time too."""

import json
import os
import re
from concurrent.futures import ThreadPoolExecutor

import support
import time_programs
from terminal import CommandTerminal
from test_questions import orders

FUNCTIONS = 300
RACING_PROGRAMS = 60
DEADLINE = """setTimeout(() => console.log('deadline'), 100);
for (let i = 0; i < 3e7; i++);
setTimeout(() => console.log('report'), 5);
"""
TIMED = "const t = performance.now(); {}; console.log(Math.round(performance.now() - t))"


def races_in(trace):
    changes = (change for step in trace.steps for change in step["changes"])
    return [change["rule"] for change in changes if change["kind"] == "choice"]


def rests_on_speed(path):
    return any(race.endswith("-cpu") for race in races_in(support.trace(path)))


class Costs(support.FolderTest):
    def test_work_takes_the_time_that_the_manual_gives(self):
        before = "const list = Array(1e5).fill(1), text = 'a '.repeat(5e5), kept = [];"
        for work, ms in {
            "list.map((n) => n)": 2,
            "list.map((n) => ({ n }))": 27,
            "list.map((n) => `${n} items`)": 27,
            "list.map((n) => '<li>' + n + '</li>')": 27,
            "for (const n of list) { const point = [n, n] }": 3,
            "for (let i = 0; i < 1e5; i++) kept[i] = 'row ' + i": 25,
            "let a, b; for (let i = 0; i < 1e6; i++) [a, b] = [b, a]": 3,
            "list.sort()": 33,
            "list.sort((a, b) => a - b)": 2,
            "new Set(list)": 13,
            "text.split(' ')": 8,
            "Buffer.from(text).toString()": 2,
            "Function('for (let i = 0; i < 1e6; i++) if (i < 0) i = 0')()": 3,
            "eval('for (let i = 0; i < 1e6; i++);')": 1,
            "let n = 0; const more = () => n++ < 1e6; while (more());": 7,
            "list.map((n) => (n < 0 ? new Error(`${n}`) : n))": 2,
            "list.map((n) => n > 0 && [n])": 27,
            "for (let i = 0; i < 999; i++) list.find((n) => n > 0)": 0,
            "for (let i = 0; i < 99; i++) list.includes(1), list.indexOf(1), text.match(/^a/)": 0,
            "for (let i = 0; i < 80; i++) list.includes(2)": 2,
        }.items():
            with self.subTest(work):
                self.assertEqual(f"{ms}\n", self.output_of(before + TIMED.format(work)))

    def test_the_librarys_own_work_is_free(self):
        work = TIMED.format("require('util').inspect(list)")
        source = f"const list = Array(3000).fill('a b'); {work}"
        self.assertEqual("0\n", self.output_of(source))

    def test_run_and_trace_have_one_clock(self):
        """Each case ends by printing the time, to the nanosecond."""
        clock = self.write("clock.cjs", "process.on('exit', () => console.log(performance.now()));")
        sources = [
            case.path.read_text()
            for case in support.conformance_cases()
            if case.path.parent.name == "node" and case.path.suffix == ".js"
        ][::3]
        sources += [
            "let n = 0; new Function('for (let i = 0; i < 1e5; i++) Math.abs(i)')()",
            "/^(a+)+$/.test('a'.repeat(16) + '!'); 'ab'.repeat(3e4).replace(/a/g, '')",
            "const add = (a, b) => a + b; for (let i = 0; i < 1e4; i++) [i].reduce(add, `${i}`)",
        ]

        def outputs(number):
            path = self.write(f"{number}.js", f"{sources[number]}\n;{clock.read_text()}")
            return support.loopscope("run", path).stdout, support.trace(path).printed()

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for source, pair in zip(sources, pool.map(outputs, range(len(sources))), strict=True):
                self.assertEqual(*pair, source)


class Recursion(support.FolderTest):
    def test_a_remembered_result_is_the_engines_and_so_is_its_time(self):
        """Code that is given as text has no copies. An impure twin runs every call, and pays."""
        bodies = [time_programs.recursive_function(seed) for seed in range(FUNCTIONS)]
        prelude = """let outer;
            const shown = (x) => (Object.is(x, -0) ? '-0' : typeof x + x);
            function timed(run) {
              const start = performance.now(), result = run();
              return `${shown(result)} ${Math.round((performance.now() - start) * 1e6)}`;
            }\n"""
        lines = self.output_of(
            prelude
            + "".join(
                f"console.log(timed(() => {{ {pure} }}), timed(() => {{ {impure} }}),"
                f" shown(Function({json.dumps(pure)})()));\n"
                for body in bodies
                for pure, impure in [(body.replace("IMPURE", "0"), body.replace("IMPURE", "outer"))]
            )
        ).splitlines()
        for body, line in zip(bodies, lines, strict=True):
            result, time, twin_result, twin_time, engines = line.split()
            self.assertEqual((engines, engines, twin_time), (result, twin_result, time), body)

    def test_the_classic_takes_no_processor_time(self):
        calls = 40_730_022_147
        for fib, calling_statements in {
            "function fib(n) { if (n <= 1) return n; return fib(n - 1) + fib(n - 2) }": calls // 2,
            """function fib(n = 0) {
                if (typeof n !== 'number') throw TypeError
                switch (n) { case 0: case 1: return n; default: return fib(n - 1) + fib(n - 2) }
            }""": calls // 2,
            "const fib = n => n < 2 ? n : fib(n - 1) + fib(n - 2);": calls,
        }.items():
            for host in "node", "browser":
                path = self.write("main.js", fib + TIMED.format("console.log(fib(50))"))
                options = ["--host", host, "--max-seconds=1", path]
                expected = f"12586269025\n{round(calling_statements * 4 / 1e6)}\n"
                self.assertEqual(expected, support.loopscope("run", *options).stdout)
                self.assertEqual(expected, support.trace(*options).printed())

    def test_a_small_one_has_a_step_for_each_call(self):
        source = """function fib(n) {
              if (n < 2) return n
              return fib(n - 1) + fib(n - 2)
            }
            fib(5)"""
        steps = support.trace(self.write("main.js", source)).of_kind("statement")
        tests = [step for step in steps if step["stack"][0]["line"] == 2 and "rule" not in step]
        self.assertEqual(15, len(tests))

    def test_one_that_would_take_years_says_so(self):
        source = "const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2)); fib(100)"
        result = support.loopscope("run", self.write("main.js", source), "--cpu=100")
        self.assertEqual(3, result.status)
        self.assertIn("more than 300 days", result.stderr)

    def test_a_function_that_was_hot_has_its_steps_in_the_next_callback(self):
        source = """function twice(n) {
              return n * 2
            }
            for (let i = 0; i < 1000; i++) twice(i)
            setTimeout(() => twice(1))"""
        last = support.trace(self.write("main.js", source)).of_kind("statement")[-1]
        self.assertEqual(("twice", 2), (last["stack"][0]["name"], last["stack"][0]["line"]))


class Speed(support.FolderTest):
    def test_cpu_scales_computing_and_not_waiting(self):
        for work, ms in {
            "for (let i = 0; i < 1e7; i++);": 40,
            "require('crypto').scryptSync('a', 'b', 1)": 160,
            "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10)": 10,
            "while (performance.now() < t + 10);": 10,
            "\n//@ takes 10 ms\n": 10,
        }.items():
            with self.subTest(work):
                self.assertEqual(f"{ms}\n", self.output_of(TIMED.format(work), "--cpu", "4"))

    def test_cpu_takes_a_fraction_and_refuses_nonsense(self):
        source = TIMED.format("for (let i = 0; i < 8e7; i++);")
        self.assertEqual("10\n", self.output_of(source, "--cpu=1/8"))
        for factor in "0", "-1", "1/0", "101", "fast", "2x", "nan":
            result = support.loopscope("run", self.write("main.js", source), "--cpu", factor)
            self.assertEqual(2, result.status, factor)

    def test_orders_gives_the_nearest_speed_and_it_replays(self):
        for host in "node", "browser":
            path = self.write("main.js", DEADLINE)
            usual, other = orders("--host", host, path)
            self.assertEqual("report\ndeadline\n", usual.output)
            self.assertIn("1/8 to 8 times its supposed 30 ms", usual.remarks)
            self.assertEqual(["--cpu", "4"], other.options)
            self.assertEqual(other.output, self.output_of(DEADLINE, "--host", host, *other.options))
            self.assertEqual(["slow-cpu"], races_in(support.trace("--host", host, path)))

    def test_a_chosen_speed_is_kept(self):
        (only,) = orders("--cpu=4", self.write("main.js", DEADLINE))
        self.assertIn("120 ms in all, as --cpu has it", only.remarks)

    def test_a_branch_on_the_time_is_tried_at_other_speeds(self):
        work = "const t = Date.now(); for (let i = 0; i < 3e7; i++);"
        branch = "if (Date.now() - t > 70) console.log('slow'); else console.log('quick')"
        found = orders(self.write("main.js", work + branch))
        self.assertEqual(["quick\n", "slow\n"], [order.output for order in found])
        printing = self.write("main.js", work + "console.log(Date.now() - t)")
        self.assertEqual(1, len(orders(printing)))

    def test_runs_differ_by_how_often_the_first_timer_ran(self):
        source = """let n = 0
            const id = setInterval(() => { n++; for (let i = 0; i < 3e6; i++); }, 10)
            setTimeout(() => { clearInterval(id); console.log(n) }, 105)"""
        self.assertIn("5\n", [order.output for order in orders(self.write("main.js", source))])

    def test_the_thread_pool_computes_too(self):
        source = """require('crypto').pbkdf2('a', 'b', 1e5, 8, 'sha256', () => console.log('key'));
            setTimeout(() => console.log('timer'), 20)"""
        found = orders(self.write("main.js", source))
        self.assertEqual([[], ["--cpu", "0.25"]], [order.options for order in found])

    def test_work_that_cannot_change_the_order_is_no_race(self):
        work = "for (let i = 0; i < 3e7; i++);"
        for source in (
            f"setTimeout(() => {{}}, 10); setTimeout(() => {{}}, 50); {work}",
            f"setTimeout(() => {{}}, 1000); {work} setTimeout(() => {{}}, 50)",
            f"setTimeout(Date, 200); setTimeout(() => {{ {work} setImmediate(Date) }}, 50)",
            "let n = 0; const id = setInterval(() => { for (let i = 0; i < 5e6; i++);"
            " if (++n == 20) clearInterval(id) }, 100); setTimeout(() => {}, 1550)",
        ):
            with self.subTest(source):
                self.assertFalse(rests_on_speed(self.write("main.js", source)))

    def test_an_order_that_another_speed_changes_is_called_a_race(self):
        def outcome(seed):
            path = self.write(f"{seed}.js", time_programs.racing_work(seed))
            speeds = ("1", "1/4", "4")
            outputs = {support.loopscope("run", path, "--cpu", cpu).stdout for cpu in speeds}
            return len(outputs) > 1, rests_on_speed(path)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            outcomes = list(pool.map(outcome, range(RACING_PROGRAMS)))
        self.assertEqual([], [seed for seed, pair in enumerate(outcomes) if pair == (True, False)])
        self.assertGreater(outcomes.count((True, True)), 10)
        self.assertGreater(outcomes.count((False, False)), 10)

    def test_o_takes_the_other_speed_and_comes_back(self):
        command = [support.LOOPSCOPE, "--no-motion", self.write("main.js", DEADLINE)]
        terminal = CommandTerminal(command, {})
        self.addCleanup(terminal.close)
        terminal.press("Space")
        terminal.wait_for("A race: how fast is the computer?")
        terminal.press("o")
        terminal.wait_for("Now computing takes 8 times as long (--cpu 8)", "240 ms")
        terminal.press("o")
        terminal.wait_for("Now computing takes its usual time")


class Assumptions(support.FolderTest):
    def test_the_only_order_names_just_the_bounds_that_applied(self):
        words = ["stall", "first print", "I/O", "computing", "frame", "timer is set"]
        for source, named in {
            "Promise.resolve().then(() => console.log(1))": [],
            "setTimeout(() => {}, 99)": ["stall", "computing"],
            "setTimeout(() => {}, 99); console.log(1)": ["stall", "first print", "computing"],
            "require('fs').stat('.', () => {})": ["I/O", "computing"],
            "requestAnimationFrame(() => {})": ["computing", "frame"],
            "window.setTimeout(() => {}, 99)": ["computing", "timer is set"],
        }.items():
            with self.subTest(source):
                (only,) = orders(self.write("main.js", source))
                self.assertTrue(only.remarks.startswith("# the only order\n"))
                self.assertEqual(named, [word for word in words if word in only.remarks])


BUTTON = """<button id=go>go</button><script>
for (const type of TYPES)
  go.addEventListener(type, () => console.log(type, Math.round(performance.now())))
</script>"""


class Presses(support.FolderTest):
    def page(self, *types):
        return self.write("page.html", BUTTON.replace("TYPES", json.dumps(types)))

    def test_the_button_goes_down_no_sooner_than_the_start_or_the_last_click(self):
        clicks = [f"--click=#go@{ms}" for ms in (30, 60, 60, 500)]
        printed = support.loopscope("run", self.page("mousedown", "click"), *clicks).stdout
        self.assertEqual("0 30 30 60 60 60 420 500", " ".join(re.findall(r"\d+", printed)))
        self.assertEqual(["mousedown", "click"] * 4, re.findall(r"[a-z]+", printed))

    def test_an_early_press_is_heard_by_a_later_script(self):
        source = """<button id=go>go</button><script>go.onfocus = () => {}</script>
            <script type=module>go.onmousedown = () => console.log('down')</script>"""
        result = support.loopscope("run", self.write("page.html", source), "--click=#go@5")
        self.assertEqual("down\n", result.stdout)

    def test_a_page_that_listens_only_for_clicks_has_no_press(self):
        trace = support.trace(self.page("click"), "--click=#go@200")
        self.assertNotIn("mousedown", json.dumps(trace.steps))
        self.assertEqual([], races_in(trace))

    def test_orders_tries_an_instant_press(self):
        source = """<button id=go>go</button><script>
            go.onmousedown = () => setTimeout(() => go.remove())
            go.onclick = () => console.log('hit')
            </script>"""
        held, instant = orders(self.write("page.html", source), "--click=#go@200")
        self.assertEqual(("", "hit\n"), (held.output, instant.output))
        self.assertEqual(["--race", "instant-press@2"], instant.options)

    def test_a_click_on_screen_is_held_too(self):
        command = [support.LOOPSCOPE, "--no-motion", self.page("mousedown", "click")]
        terminal = CommandTerminal(command, {})
        self.addCleanup(terminal.close)
        terminal.press("End")
        terminal.wait_for("Press c")
        terminal.press("c", "Enter", "End")
        screen = terminal.wait_for("mousedown ", "click 9")
        down, up = (int(re.search(rf"{name} (\d+)", screen)[1]) for name in ("mousedown", "click"))
        self.assertEqual(80, up - down)


if __name__ == "__main__":
    support.main()
