"""Corners in which the picture, an explanation or a message is easily wrong."""
import html
import re

from support import FolderTest, loopscope, main, trace


class Corners(FolderTest):
    def run_source(self, source, *words):
        return loopscope(*(words or ["run"]), self.write("program.js", source))

    def screen(self, source, step):
        picture = self.folder / "screen.svg"
        self.run_source(source, "record", "--at", str(step), "-o", picture)
        return html.unescape(" ".join(re.findall(r">([^<]+)</text>", picture.read_text())))

    def test_an_empty_pattern_of_undefined_is_a_type_error(self):
        result = self.run_source("try { const {} = undefined } catch (e) { console.log(e.name) }")
        self.assertEqual("TypeError\n", result.stdout)

    def test_a_keep_alive_interval_stops_before_the_clock_overflows(self):
        for host in "node", "browser":
            result = self.run_source("setInterval(() => {}, 1 << 30)", "run", "--max-steps=2000000", "--host", host)
            self.assertEqual(3, result.status)
            self.assertIn("100 years", result.stderr)

    def test_waiting_lists_the_soonest_of_many_timers_first(self):
        source = "for (let i = 0; i < 100; i++) setTimeout(() => {}, 1000 - i * 9)"
        end = trace(self.write("program.js", source)).of_kind("end")[0]["step"]
        self.assertEqual("109", re.search(r"Waiting.*? in (\d+) ms", self.screen(source, end))[1])

    def test_an_interval_is_waiting_again_when_its_callback_ends(self):
        path = self.write("program.js", "let n = 0; const id = setInterval(() => ++n < 2 || clearInterval(id), 5)")
        for host in "node", "node10", "browser":
            ends = trace("--host", host, path).of_kind("end")
            self.assertEqual([1, 1, 0], [step["waiting"]["count"] for step in ends])

    def test_a_rejection_is_told_of_only_if_the_callback_leaves_it_unhandled(self):
        source = "async function load() { await 0; throw 1 }\nload()"
        self.assertIn("load() failed with 1 and left a rejection unhandled", self.run_source(source, "trace").stdout)
        self.assertNotIn("unhandled", self.run_source("const p = Promise.reject(1)\np.catch(() => {})", "trace").stdout)

    def test_an_interval_sets_no_timer_by_going_round(self):
        source = "let n = 0; const id = setInterval(() => ++n < 3 || clearInterval(id), 5)"
        for host in "node", "browser":
            self.assertEqual(1, self.run_source(source, "trace", "--host", host).stdout.count("set a timer"))

    def test_a_hint_is_given_only_for_what_is_sure_to_be_printed_first(self):
        bodies = {
            "await 0; log('sure')": "'sure'",
            "if (1) { await 0; log('same branch') }": "'same branch'",
            "await 0; if (1) log('maybe'); log('later')": None,
            "await 0; if (1) return; log('skipped')": None,
            "for (const x of [1]) { log('next round'); await x } log('after')": None,
            "try { await Promise.reject(); log('skipped') } catch {}": None,
        }
        for body, hint in bodies.items():
            run = trace(self.write("program.js", f"const {{ log }} = console; (async () => {{ {body} }})()"))
            labels = [change["label"] for step in run.steps for change in step["changes"] if change.get("lane") == "microtask"]
            self.assertEqual(hint, labels[0].get("hint"), body)

    def test_a_pending_promise_is_mentioned_at_the_end_only_if_one_is_waited_on(self):
        for source, mentioned in ("new Promise(() => {}).then(() => {})", True), ("1", False):
            last = trace(self.write("program.js", source)).steps[-1]["step"]
            self.assertEqual(mentioned, "pending promise" in self.screen(source, last))

    def test_compare_says_when_a_race_could_change_its_table(self):
        self.assertIn("has a race", self.run_source("setTimeout(() => {}); setImmediate(() => {})", "compare").stdout)
        self.assertNotIn("race", self.run_source("setImmediate(() => {})", "compare").stdout)

    def test_unref_sets_no_second_timer(self):
        self.assertIn("The script set a timer.", self.run_source("setTimeout(() => {}, 5).unref()", "trace").stdout)

    def test_every_callback_that_changes_the_page_is_said_to(self):
        source = "const change = () => document.body.append('x'); queueMicrotask(change); queueMicrotask(change)"
        self.assertEqual(2, self.run_source(source, "trace").stdout.count("changed the page"))

    def test_blocking_in_a_built_in_takes_as_long_with_steps_as_without(self):
        source = "/^(a+)+$/.test('a'.repeat(16) + '!'); JSON.stringify(Array(9999)); console.log(performance.now())"
        self.assertIn("> " + self.run_source(source).stdout, self.run_source(source, "trace").stdout)

    def test_a_stray_await_is_named_even_beside_markup(self):
        result = loopscope("run", self.write("page.html", "<script>console.log(1); await 1</script><p>"))
        self.assertIn("await works only in an async function", result.stderr)

    def test_using_is_named_as_what_is_missing(self):
        self.assertIn("`using` is not modelled", self.run_source("{ using file = open() }").stderr)

    def test_what_would_never_come_stops_the_run(self):
        pages = {
            "the scrollend event": "<script>addEventListener('scrollend', () => {})</script>",
            "the error event of <video>": "<video src=x onerror='console.log(1)'></video>",
            "<iframe>": "<iframe></iframe>",
            "leaving the page": "<a id=out href=/other>x</a><script>out.click()</script>",
            "input.files": "<input id=pick><script>pick.files</script>",
        }
        for name, page in pages.items():
            result = loopscope("run", self.write("page.html", page))
            self.assertEqual(3, result.status)
            self.assertIn(f"`{name}` is not modelled", result.stderr)

    def test_nobody_can_click_a_hidden_button(self):
        page = self.write("page.html", "<p hidden><button onclick='console.log(1)'>x</button></p>")
        self.assertEqual("", loopscope("run", "--click", "button@5", page).stdout)

    def test_an_animation_callback_is_never_a_macrotask(self):
        run = trace(self.write("program.js", "requestAnimationFrame(function draw() {})"))
        changes = [change for step in run.steps for change in step["changes"]]
        lanes = [change["lane"] for change in changes if change.get("label", {}).get("name") == "draw"]
        self.assertEqual(["wait-frame", "wait-this-frame"], lanes)

    def test_a_browser_timer_says_what_held_it_back(self):
        def rules(source, *options):
            run = trace("--host", "browser", *options, self.write("program.js", source))
            return [step["rule"] for step in run.of_kind("begin")][1:]

        chain = "let n = 0; (function again() { if (n++ < 7) setTimeout(again) })()"
        busy = "requestIdleCallback(() => {}, { timeout: 5 }); const end = Date.now() + 9; while (Date.now() < end);"
        self.assertEqual(["task"] * 6 + ["clamped"], rules(chain))
        self.assertEqual(["delayed"], rules("setTimeout(() => {}, 50)"))
        self.assertEqual(["input", "throttled"], rules("setTimeout(() => {}, 50)", "--hide", "10"))
        self.assertEqual(["idle-timeout"], rules(busy))

    def test_a_rejection_is_unhandled_until_it_has_a_handler(self):
        source = "async function load() { throw 1 }\nconst p = load()\np.catch(() => {})"
        changes = [change for step in trace(self.write("program.js", source)).steps for change in step["changes"]]
        history = [(each["text"], each.get("rule")) for each in changes if each["kind"] == "promise" and each["promise"] == 1]
        self.assertEqual([("p", None), ("1", "unhandled"), ("1", None)], history)

    def test_two_promises_never_share_a_number(self):
        source = "async function load() { throw 1 }\nconst again = load\nPromise.all([again(), Promise.resolve()])"
        changes = [change for step in trace(self.write("program.js", source)).steps for change in step["changes"]]
        made = [each["promise"] for each in changes if each["kind"] == "promise" and each["state"] == "pending"]
        self.assertEqual([1, 2, 3], made)

    def test_the_promise_of_an_async_call_is_named_after_the_call(self):
        source = "brew()\nshop.serve();\n(async () => {})()\nasync function brew() {}"
        run = trace(self.write("program.js", "const shop = { async serve() {} }\n" + source))
        names = {}
        for change in (change for step in run.steps for change in step["changes"] if change["kind"] == "promise"):
            names.setdefault(change["promise"], change["text"])
        self.assertEqual(["brew()", "shop.serve()", "(async () => {})()"], list(names.values()))

    def test_an_optional_chain_still_skips_an_async_call(self):
        result = self.run_source("async function brew() {}\nlet shop\nconsole.log(shop?.brew().then(brew))")
        self.assertEqual("undefined\n", result.stdout)

    def test_a_thrown_object_is_not_blamed_on_an_earlier_error(self):
        source = "function f() { try { null.x } catch (e) {} }\nf()\nsetTimeout(() => { f()\nthrow { a: 1 } })"
        self.assertIn("program.js:4:", self.run_source(source).stderr)

    def test_a_programs_own_message_is_never_reworded(self):
        source = "const e = new Error('not a function'); e.stack = ''; try { throw e } catch (x) { console.log(x.message) }"
        self.assertEqual("not a function\n", self.run_source(source).stdout)

    def test_a_constant_is_told_from_a_property_of_the_same_name(self):
        result = self.run_source("const x = 1, o = { x: 2 }; x = o.x")
        self.assertIn("Assignment to constant variable.", result.stderr)

    def test_compare_cites_no_rule_for_a_difference_of_text(self):
        result = self.run_source("Promise.resolve().then(() => console.log(typeof queueMicrotask))", "compare")
        self.assertIn("first difference is in line 1", result.stdout)
        self.assertNotIn("three microtasks", result.stdout)

    def test_compare_keeps_a_line_that_follows_unfinished_errors(self):
        result = self.run_source("process.stderr.write('warn: '); console.log('one')", "compare")
        self.assertRegex(result.stdout, r"\n  one +one\n")

    def test_orders_differ_by_exit_status_too(self):
        result = self.run_source("setTimeout(() => process.exitCode = 4); setImmediate(() => process.exitCode = 5)", "orders")
        self.assertEqual(["5", "4"], re.findall(r"exits with status (\d)", result.stdout))

    def test_a_listener_that_runs_once_is_not_called_cancelled(self):
        source = "const t = new EventTarget(); t.addEventListener('a', () => {}, { once: true }); t.dispatchEvent(new Event('a'))"
        result = self.run_source(source, "trace")
        self.assertIn("added the listener", result.stdout)
        self.assertNotIn("cancelled", result.stdout)

    def test_a_race_that_never_comes_up_is_reported(self):
        self.assertIn("never met the race late-io@99", self.run_source("", "run", "--race", "late-io@99").stderr)

    def test_an_option_at_its_default_still_overrides_a_lesson(self):
        source = "// title: T\n// inputs: --fps 10\nrequestAnimationFrame((time) => console.log(Math.round(time)))"
        self.assertEqual("100\n", self.run_source(source).stdout)
        self.assertEqual("17\n", self.run_source(source, "run", "--fps", "60").stdout)


if __name__ == "__main__":
    main()
