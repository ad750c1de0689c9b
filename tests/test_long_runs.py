"""Loops that run long, and programs that never end."""

import json

import loop_programs
import support

LOOPS = 1500


class Loops(support.FolderTest):
    def output_of(self, source, *options):
        result = support.loopscope("run", self.write("main.js", source), *options)
        self.assertEqual(0, result.status, result.stderr)
        return result.stdout

    def test_each_gives_what_the_engine_gives_by_itself(self):
        """Code that is given as text has no probes, so the engine runs every round of it."""
        bodies = [loop_programs.generate(seed) for seed in range(LOOPS)]
        lines = self.output_of(
            "".join(
                f"console.log((function () {{\n{body}\n}})().map(shown).join(), '|',"
                f" Function({json.dumps(body)})().map(shown).join());\n"
                for body in bodies
            )
            + "function shown(x) { return Object.is(x, -0) ? '-0' : typeof x + String(x).slice(-30) }"
        ).splitlines()
        self.assertEqual(LOOPS, len(lines))
        for body, line in zip(bodies, lines):
            ours, engines = line.split(" | ")
            self.assertEqual(engines, ours, body)

    def test_counting_takes_no_processor_time(self):
        for loop in (
            "while (n < 1e12) n++",
            "for (let i = 0; i < 10 ** 12; i++) { n++ }",
            "let left = 1_000_000_000_000; while (left > 0) { left -= 2; n += 2 }",
            "do { n = n + 1 } while (n < 1e12)",
        ):
            for host in ("node", "browser"):
                source = f"var n = 0; {loop}; console.log(n)"
                output = self.output_of(source, "--host", host, "--max-seconds=1")
                self.assertEqual("1000000000000\n", output)

    def test_a_sum_rounds_off_as_on_node(self):
        source = "let sum = 0; for (let i = 0; i < 2e8; i++) sum += i; console.log(sum)"
        self.assertEqual("19999999867108864\n", self.output_of(source))

    def test_rounds_that_are_left_out_take_their_time(self):
        source = "const t = Date.now(); let n = 0; while (n < 5e8) n++; console.log(Date.now() - t)"
        self.assertEqual("500\n", self.output_of(source))

    def test_a_getter_is_called_in_every_round(self):
        for source in (
            "Object.defineProperty(globalThis, 'step', { get: () => ++calls }); LOOP",
            "with ({ get step() { return ++calls } }) LOOP",
        ):
            loop = "for (let i = 0; i < 1000; i++) sum += step; console.log(sum, calls)"
            output = self.output_of("let calls = 0, sum = 0;" + source.replace("LOOP", loop))
            self.assertEqual("500500 1000\n", output)

    def test_an_error_in_a_late_round_has_its_place(self):
        source = "const rows = Array(99).fill([1])\nlet n = 0\nfor (let i = 0; i < 200; i++) {\n  n++\n  n += rows[i][0]\n}"
        result = support.loopscope("run", self.write("main.js", source))
        self.assertIn("main.js:5:", result.stderr)
        self.assertIn("Cannot read properties of undefined (reading '0')", result.stderr)

    def test_a_tally_that_never_ends_meets_the_time_limit(self):
        path = self.write("main.js", "let x = 1; while (x > 0) x += 0.5")
        result = support.loopscope("run", path, "--max-seconds=1")
        self.assertEqual(3, result.status)
        self.assertIn("--max-seconds", result.stderr)


SLEEP = "const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));\n"
PAGE = "<ul id=list></ul><div id=box></div><canvas></canvas><button id=stop>stop</button><script>{}</script>"

ENDLESS = [
    "setInterval(() => console.log('tick'), 1000)",
    "let n = 0; function tick() { n++; if (n % 2) console.log(`${n}`); else console.log(n) } setInterval(tick, 5)",
    "setTimeout(function again() { console.log(new Date().toISOString()); setTimeout(again, 10) })",
    "const ping = (n) => setImmediate(() => pong(n + 1)), pong = (n) => setTimeout(ping, 1, n); ping(0)",
    SLEEP + "(async () => { let i = 0; while (true) { await sleep(100); console.log(i++) } })()",
    SLEEP + "function poll() { sleep(50).then(poll) } poll()",
    "setInterval(() => {}, 1); setInterval(() => process.stdout.write('.'), 3000); setTimeout(() => {}, 5000)",
]
ENDLESS_PAGES = [
    "function draw() { requestAnimationFrame(draw) } draw()",
    "let n = 0; setInterval(() => { const li = document.createElement('li'); li.textContent = n++; list.append(li) }, 9)",
    """let x = 0, id; stop.onclick = () => cancelAnimationFrame(id);
    (function move() { x += 2; if (x > 300) x = 0; box.style.left = x + 'px'; id = requestAnimationFrame(move) })()""",
    """const pen = document.querySelector('canvas').getContext('2d');
    window.requestAnimationFrame(function draw(time) {
      pen.clearRect(0, 0, 99, 99); pen.arc(Math.sin(time) * 9, 5, 5, 0, 7); window.requestAnimationFrame(draw)
    })""",
]
STARVING = [
    "setTimeout(() => process.exit()); function again() { Promise.resolve().then(again) } again()",
    "let n = 0; (function again() { console.log(n++); process.nextTick(again) })()",
    "(async () => { for (;;) await null })()",
    "queueMicrotask(async function again() { await 0; queueMicrotask(again) })",
]

SPINNER = "const spinner = setInterval(() => {}, 1);\n"
# Each goes round some thousands of times, and then ends with this status.
FINITE = [
    (0, "let n = 0; (function again() { if (++n < 5000) Promise.resolve().then(again) })()"),
    (0, "let n = 0; (function again() { ++n < 5000 && setImmediate(again) })()"),
    (0, "let n = 0; (function again() { if (++n > 5000) return; setImmediate(again) })()"),
    (0, "let n = 0, next = again; function again() { if (++n > 5000) next = 0; Promise.resolve().then(next) } again()"),
    (0, "let n = 0; const id = setInterval(() => n++ > 5000 ? clearInterval(id) : 0, 1)"),
    (0, "let n = 0; (async () => { while (true) { await 0; if (++n > 5000) break } })()"),
    (0, "let p = Promise.resolve(); for (let i = 0; i < 5000; i++) p = p.then(() => console.log())"),
    (0, "Array(5000).fill().reduce((next) => () => setImmediate(next), () => {})()"),
    (0, "setInterval(() => {}, 1).unref(); setTimeout(() => {}, 5000)"),
    *((0, SPINNER + f"setTimeout(() => clearInterval(spinner), {ms})") for ms in (998, 999, 1000, 1001, 1999, 9000)),
    (0, SPINNER + SLEEP + "let p = sleep(1); for (let i = 0; i < 3000; i++) p = p.then(() => sleep(1)); p.then(() => clearInterval(spinner))"),
    (0, SPINNER + "require('crypto').pbkdf2('a', 'b', 3e7, 64, 'sha512', () => clearInterval(spinner))"),
    (0, "let n = 0; console.log = () => ++n > 5000 && process.exit(); setInterval(() => console.log(), 1)"),
    (1, "const rows = Array(5000).fill({}); let i = 0; setInterval(() => console.log(rows[i++].id), 1)"),
    (1, "const jobs = Array(5000).fill(() => {}); setInterval(() => { const job = jobs.shift(); job() }, 1)"),
    (1, "let node = Array(5000).fill().reduce((next) => ({ next }), null); setInterval(() => { node = node.next }, 1)"),
    (1, "const words = Array(5000).fill('a'); let i = 0; setInterval(() => process.stdout.write(words[i++]), 1)"),
    (1, "const out = null; let n = 0; setInterval(() => { if (++n > 5000) out.text = n }, 1)"),
    (1, "let n = 5000; setInterval(() => console.log('a'.repeat(n--).length), 1)"),
]
FINITE_PAGES = [
    "let x = 0; (function move() { box.style.left = x++ + 'px'; if (x < 1500) requestAnimationFrame(move) })()",
    "list.innerHTML = '<li>'.repeat(1500); (function clear() { list.firstChild.remove(); requestAnimationFrame(clear) })()",
    """let x = 0, id; box.style.position = 'absolute'; box.textContent = 'box';
    new IntersectionObserver(([seen]) => seen.isIntersecting || cancelAnimationFrame(id)).observe(box);
    (function fall() { box.style.top = (x += 0.4) + 'px'; id = requestAnimationFrame(fall) })()""",
]


class Repetition(support.FolderTest):
    def ending_of(self, source, *options, name="main.js"):
        """Returns the status, and the rule by which the run ends. `run` must agree with `trace`."""
        path = self.write(name, PAGE.format(source) if name.endswith(".html") else source)
        last = json.loads(support.loopscope("trace", "--json", path, *options).stdout.splitlines()[-1])
        result = support.loopscope("run", path, *options)
        self.assertEqual(last["rule"] == "repeats", "repeats for ever" in result.stderr)
        if result.status == 3 and not options:
            self.assertLess(last["step"], 100_000)
        return result.status, last["rule"]

    def test_what_repeats_for_ever_is_said_to(self):
        for source in ENDLESS + ENDLESS_PAGES:
            with self.subTest(source):
                name = "page.html" if source in ENDLESS_PAGES else "main.js"
                self.assertEqual((3, "repeats"), self.ending_of(source, name=name))

    def test_endless_microtasks_starve_the_loop(self):
        for source in STARVING:
            with self.subTest(source):
                self.assertEqual((3, "starved"), self.ending_of(source))

    def test_what_repeats_for_long_still_ends(self):
        for status, source in FINITE:
            with self.subTest(source):
                self.assertEqual(status, support.loopscope("run", self.write("main.js", source)).status)
        for source in FINITE_PAGES:
            with self.subTest(source):
                path = self.write("page.html", PAGE.format(source))
                self.assertEqual(0, support.loopscope("run", path).status)

    def test_a_click_to_come_may_end_it(self):
        source = "const id = setInterval(() => {}, 1); document.querySelector('#stop').onclick = () => clearInterval(id)"
        self.assertEqual(0, self.ending_of(source, "--click=#stop@9000", name="page.html")[0])

    def test_chosen_steps_are_all_taken(self):
        self.assertEqual((3, "step-limit"), self.ending_of(ENDLESS[0], "--max-steps=20000"))


if __name__ == "__main__":
    support.main()
