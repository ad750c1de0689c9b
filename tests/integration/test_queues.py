"""What a trace says is waiting, running and pending, in cases that are easy to get wrong."""

import html
import re

import support


class TraceTest(support.FolderTest):
    def screen(self, source, step):
        picture = self.folder / "screen.svg"
        self.run_command(source, "record", "--at", str(step), "-o", picture)
        return html.unescape(" ".join(re.findall(r">([^<]+)</text>", picture.read_text())))


class Lanes(TraceTest):
    def test_waiting_lists_the_soonest_of_many_timers_first(self):
        source = "for (let i = 0; i < 100; i++) setTimeout(() => {}, 1000 - i * 9)"
        end = support.trace(self.write("program.js", source)).of_kind("end")[0]["step"]
        self.assertEqual("109", re.search(r"Waiting.*? in (\d+) ms", self.screen(source, end))[1])

    def test_an_interval_is_waiting_again_when_its_callback_ends(self):
        path = self.write(
            "program.js", "let n = 0; const id = setInterval(() => ++n < 2 || clearInterval(id), 5)"
        )
        for host in "node", "node10", "browser":
            ends = support.trace("--host", host, path).of_kind("end")
            self.assertEqual([1, 1, 0], [step["waiting"]["count"] for step in ends])

    def test_an_animation_callback_is_never_a_macrotask(self):
        run = support.trace(self.write("program.js", "requestAnimationFrame(function draw() {})"))
        changes = [change for step in run.steps for change in step["changes"]]
        lanes = [
            change["lane"] for change in changes if change.get("label", {}).get("name") == "draw"
        ]
        self.assertEqual(["wait-frame", "wait-this-frame"], lanes)

    def test_a_browser_timer_says_what_held_it_back(self):
        def rules(source, *options):
            run = support.trace("--host", "browser", *options, self.write("program.js", source))
            return [step["rule"] for step in run.of_kind("begin")][1:]

        chain = "let n = 0; (function again() { if (n++ < 7) setTimeout(again) })()"
        busy = "requestIdleCallback(() => {}, { timeout: 5 }); "
        busy += "const end = Date.now() + 9; while (Date.now() < end);"
        self.assertEqual(["task"] * 6 + ["clamped"], rules(chain))
        self.assertEqual(["delayed"], rules("setTimeout(() => {}, 50)"))
        self.assertEqual(["input", "throttled"], rules("setTimeout(() => {}, 50)", "--hide", "10"))
        self.assertEqual(["idle-timeout"], rules(busy))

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
            run = support.trace(
                self.write("program.js", f"const {{ log }} = console; (async () => {{ {body} }})()")
            )
            labels = [
                change["label"]
                for step in run.steps
                for change in step["changes"]
                if change.get("lane") == "microtask"
            ]
            self.assertEqual(hint, labels[0].get("hint"), body)

    def test_a_held_port_message_is_seen_waiting(self):
        source = "const { port1, port2 } = new MessageChannel(); port2.onmessage = () => {}\n"
        program = self.write("main.js", source + "port1.postMessage(1); port1.postMessage(2)")
        end = support.trace("--host", "browser", program).of_kind("end")[0]
        self.assertEqual((1, 2), (end["macrotasks"]["count"], end["waiting"]["count"]))


class Stack(TraceTest):
    HELPER = "function give(value) {\n  return value\n}\n"

    def test_a_class_field_has_a_frame_of_its_own(self):
        source = f"{self.HELPER}class A {{\n size = give(1)\n static {{ give(2) }}\n}}\nnew A()"
        steps = support.trace(self.write("main.js", source)).steps
        stacks = [[frame["name"] for frame in step.get("stack", [])] for step in steps]
        self.assertIn(["give", "(init static)", "(script)"], stacks)
        self.assertIn(["give", "(init size)", "A", "(script)"], stacks)


class Promises(TraceTest):
    def test_a_pending_promise_is_mentioned_at_the_end_only_if_one_is_waited_on(self):
        for source, mentioned in ("new Promise(() => {}).then(() => {})", True), ("1", False):
            last = support.trace(self.write("program.js", source)).steps[-1]["step"]
            self.assertEqual(mentioned, "pending promise" in self.screen(source, last))

    def test_a_rejection_is_unhandled_until_it_has_a_handler(self):
        source = "async function load() { throw 1 }\nconst p = load()\np.catch(() => {})"
        changes = [
            change
            for step in support.trace(self.write("program.js", source)).steps
            for change in step["changes"]
        ]
        history = [
            (each["text"], each.get("rule"))
            for each in changes
            if each["kind"] == "promise" and each["promise"] == 1
        ]
        self.assertEqual([("p", None), ("1", "unhandled"), ("1", None)], history)

    def test_two_promises_never_share_a_number(self):
        source = (
            "async function load() { throw 1 }\nconst again = load\n"
            "Promise.all([again(), Promise.resolve()])"
        )
        changes = [
            change
            for step in support.trace(self.write("program.js", source)).steps
            for change in step["changes"]
        ]
        made = [
            each["promise"]
            for each in changes
            if each["kind"] == "promise" and each["state"] == "pending"
        ]
        self.assertEqual([1, 2, 3], made)

    def test_the_promise_of_an_async_call_is_named_after_the_call(self):
        source = "brew()\nshop.serve();\n(async () => {})()\nasync function brew() {}"
        run = support.trace(
            self.write("program.js", "const shop = { async serve() {} }\n" + source)
        )
        names = {}
        for change in (
            change
            for step in run.steps
            for change in step["changes"]
            if change["kind"] == "promise"
        ):
            names.setdefault(change["promise"], change["text"])
        self.assertEqual(["brew()", "shop.serve()", "(async () => {})()"], list(names.values()))

    def test_an_optional_chain_still_skips_an_async_call(self):
        result = self.run_command(
            "async function brew() {}\nlet shop\nconsole.log(shop?.brew().then(brew))"
        )
        self.assertEqual("undefined\n", result.stdout)


if __name__ == "__main__":
    support.main()
