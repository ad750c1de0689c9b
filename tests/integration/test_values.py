"""The values and calls in a trace are the program's own, and following them changes nothing.

SEEDS=500 tries more random programs.
"""

import re
import sys

import support
import value_programs

SAMPLE_SEEDS = 25


def changes_of(trace, kind):
    return [change for step in trace.steps for change in step["changes"] if change["kind"] == kind]


def notes_of(trace):
    return [note["rule"] for note in changes_of(trace, "note")]


def matches(shown, printed):
    """Whether they differ only in spaces, in sizes, and in what the shown one leaves out."""
    pattern = re.escape(re.sub(r"\s", "", shown))
    pattern = re.sub(r"…(\d+more)?", ".*", pattern)
    return re.fullmatch(pattern, re.sub(r"\s|(?<=Map)\(\d+\)", "", printed)) is not None


class State:
    """The variables at a step, as a reader of the JSON trace would keep them."""

    def __init__(self):
        self.owners = {}

    def take(self, step):
        for change in step["changes"]:
            if change["kind"] == "variable":
                own_name = change["name"].rsplit(".", 1)[-1]
                self.owners.setdefault(change["owner"], {})[own_name] = change

    def find(self, scopes, path):
        name, *members = path.split(".")
        found = next(self.owners[s][name] for s in scopes if name in self.owners.get(s, {}))
        for member in members:
            found = self.owners[found["object"]][member]
        return found["value"]


class RandomValues(support.FolderTest):
    def check_values(self, trace):
        """Returns how many values it has compared."""
        state, compared = State(), 0
        for step, after in zip(trace.steps, trace.steps[1:], strict=False):
            state.take(step)
            printed = [c["text"] for c in after["changes"] if c["kind"] == "output"]
            line = next((c["line"] for c in after["changes"] if c["kind"] == "output"), None)
            # A statement that has run many times in one callback is no longer a step.
            if printed and step["stack"] and step["stack"][0]["line"] == line:
                path, value = printed[0].split(" ", 1)
                shown = state.find(step["scopes"], path)
                self.assertTrue(matches(f"[{shown}]", value), f"line {line}: {shown} for {value}")
                compared += 1
        return compared

    def test_each_value_shown_is_the_one_printed_and_the_order_is_unchanged(self):
        compared = 0
        for seed in support.seed_range(SAMPLE_SEEDS):
            with self.subTest(seed=seed):
                path = self.write("random.js", value_programs.program(seed))
                trace = support.trace(path)
                self.assertEqual([], notes_of(trace))
                self.assertEqual(support.execute("node", path).stdout, trace.printed())
                compared += self.check_values(trace)
        print(f"{compared} values compared", file=sys.stderr)
        self.assertGreater(compared, 20 * SAMPLE_SEEDS)


class Values(support.FolderTest):
    def trace(self, source, *options, name="case.js"):
        return support.trace(*options, self.write(name, source))

    def last_values(self, source, *options):
        changes = changes_of(self.trace(source, *options), "variable")
        return {change["name"]: change.get("value") for change in changes}

    def test_a_write_has_its_name_value_and_line(self):
        trace = self.trace("const state = { n: 0 };\nsetTimeout(() => {\n  state.n = 3;\n});\n")
        write = next(c for c in changes_of(trace, "variable") if c["how"] == "set")
        self.assertEqual(("state.n", "3", 3), (write["name"], write["value"], write["line"]))

    def test_values_read_as_a_console_would_print_them(self):
        shown = {
            "[1, , 'a\\n']": "[1, <empty>, 'a\\n']",
            "new Set([1, 'x'])": "Set { 1, 'x' }",
            "new (class Box { #secret = 1; open = true })()": "Box { open: true, #secret: 1 }",
            "{ 'a b': 1, get c() { throw 1; } }": "{ 'a b': 1, c: [Getter] }",
            "new Proxy([], {})": "Proxy {…}",
            "new RangeError('far')": "RangeError: far",
            "new Date(0)": "1970-01-01T00:00:00.000Z",
            "Symbol('s')": "Symbol(s)",
            "[/a+/g, Math.max]": "[/a+/g, ƒ max]",
            "new Uint8Array(2)": "Uint8Array [0, 0]",
            "new Promise(() => {})": "Promise { <pending> }",
            "Promise.resolve(4)": "Promise { <fulfilled> 4 }",
            "'x'.repeat(61)": f"'{'x' * 60}…'",
            "{ a: { b: { c: 1 } } }": "{ a: { b: {…} } }",
        }
        values = self.last_values("".join(f"let v{i} = {code};\n" for i, code in enumerate(shown)))
        self.assertEqual(list(shown.values()), [values[f"v{i}"] for i in range(len(shown))])

    def test_a_stream_shows_its_buffer_and_an_emitter_its_listeners(self):
        values = self.last_values(
            "const { Writable } = require('stream');\n"
            "const sink = new Writable({ highWaterMark: 4, write() {} });\n"
            "sink.write('abcdef');\n"
            "sink.on('drain', function more() {}).once('drain', function last() {});\n"
        )
        self.assertEqual("6/4 <full>", values["sink.write buffer"])
        self.assertEqual("[ƒ more, ƒ last <once>]", values["sink.on('drain')"])

    def test_a_stream_s_state_is_read_without_its_getters(self):
        state = "{ length: 1, highWaterMark: 2, get ended() { console.log('ran'); } }"
        trace = self.trace(f"const own = {{ _readableState: {state} }};\n")
        self.assertEqual([], changes_of(trace, "output"))
        values = self.last_values(
            "const { Writable } = require('stream');\nconst sink = new Writable().end();\n"
        )
        self.assertIn("<ended>", values["sink.write buffer"])

    def test_a_pipeline_leaves_nothing_waiting_and_no_name_of_the_library_s(self):
        source = (
            "const { Readable, PassThrough, pipeline } = require('stream');\n"
            "const rows = Readable.from(['a']);\n"
            "pipeline(rows, new PassThrough(), () => {});\n"
        )
        self.assertRegex(self.last_values(source)["rows.on('error')"], r"^\[ƒ <built-in>")
        self.assertEqual(0, self.trace(source).of_kind("finish")[0]["waiting"]["count"])

    def test_replaced_built_ins_are_not_called(self):
        trace = self.trace(
            "const kept = [new Map([[1, 2]]), new Set([1]), new Date(0)];\n"
            "for (const type of [Map, Set, WeakMap, Date]) {\n"
            "  for (const name of ['entries', 'get', 'set', 'toISOString', 'getTime']) {\n"
            "    if (type.prototype[name])\n"
            "      type.prototype[name] = () => { globalThis.ran = name; };\n"
            "  }\n"
            "}\n"
            "[0].forEach(() => kept[1].add(2));\n"
            "const outcome = globalThis.ran ?? 'none';\n"
        )
        self.assertEqual("'none'", changes_of(trace, "variable")[-1]["value"])
        self.assertIn("Set { 1, 2 }", [c.get("value") for c in changes_of(trace, "variable")])

    def test_a_page_s_scripts_share_their_top_level(self):
        page = "<script>var a = 1; let b = 2;</script>"
        page += "<script>setTimeout(() => { a = b++; })</script>"
        trace = self.trace(page, name="page.html")
        changes = [(c["name"], c["value"]) for c in changes_of(trace, "variable")]
        self.assertEqual({"a": "2", "b": "3"}, dict(changes))

    def test_arguments_and_received_values_are_named(self):
        trace = self.trace(
            "function api(query, tries = 3) { return Promise.resolve([query]); }\n"
            "api('cat').then(function show() {}).finally(function last() {});\n"
            "setTimeout(function later() {}, 0, 5);\n"
        )
        frames = {(f["name"], f.get("arguments")) for s in trace.steps for f in s["stack"]}
        self.assertIn(("api", "'cat'"), frames)
        begun = [step["label"] for step in trace.of_kind("begin")]
        labels = {label.get("name"): label.get("receives") for label in begun}
        self.assertEqual(["['cat']", None, "5"], [labels[n] for n in ("show", "last", "later")])

    def test_a_call_starts_waits_and_settles(self):
        trace = self.trace(
            "async function inner(n) { await null; throw new Error('no'); }\n"
            "async function outer() { await inner(1).catch(() => {}); return 2; }\n"
            "outer();\n"
        )
        news = changes_of(trace, "call")
        names = {c["call"]: c.get("name") or c["promise"] for c in news if c["does"] == "starts"}
        waits = {(names[c["call"]], names[c["for"]]) for c in news if c["does"] == "waits"}
        ends = {names[c["call"]]: (c["state"], c["value"]) for c in news if c["does"] == "settles"}
        self.assertEqual({("outer", ".catch(…)"), (".catch(…)", "inner")}, waits)
        self.assertEqual(("rejected", "Error: no"), ends["inner"])
        self.assertEqual(("fulfilled", "2"), ends["outer"])

    def test_only_the_program_s_own_lost_events_are_noted(self):
        trace = self.trace(
            "const bus = new (require('events'))();\n"
            "bus.emit('early');\n"
            "bus.on('late', () => {}).emit('late');\n"
            "new EventTarget().dispatchEvent(new Event('tap'));\n"
            "require('stream').Readable.from(['a']).resume();\n"
        )
        lost = [note["text"] for note in changes_of(trace, "note") if note["rule"] == "unheard"]
        self.assertEqual(["'early'", "'tap'"], lost)

    def test_a_queued_return_waits_in_view(self):
        trace = self.trace(
            "async function* slow() { await new Promise((r) => setTimeout(r, 5)); yield 1; }\n"
            "const items = slow();\nitems.next();\nitems.return();\n"
        )
        moves = [
            (change["kind"], step["time"] >= 5)
            for step in trace.steps
            for change in step["changes"]
            if change.get("lane") == "wait-generator"
        ]
        self.assertEqual([("place", False), ("remove", True)], moves)
        self.assertIn("queued-request", notes_of(trace))

    def test_a_line_break_still_ends_a_statement_after_an_update(self):
        for rest in "(() => console.log('ran'))()", "['ran'].forEach((x) => console.log(x))":
            output = changes_of(self.trace(f"let n = 0\nn++\n{rest}\n"), "output")
            self.assertEqual(["ran\n"], [change["text"] for change in output])

    def test_a_switch_has_variables_of_its_own(self):
        trace = self.trace(
            "let x = 'outer';\nswitch (false) {\n  case 0:\n    console.log('never');\n"
            "  default:\n    let x = 'inner';\n    console.log(x);\n}\n"
        )
        inner = changes_of(trace, "variable")[-1]
        self.assertEqual("'inner'", inner["value"])
        self.assertEqual(inner["owner"], trace.of_kind("statement")[-1]["scopes"][0])
        self.assertEqual(["inner\n"], [change["text"] for change in changes_of(trace, "output")])

    def test_a_function_s_name_is_a_variable_once_it_is_assigned_to(self):
        values = self.last_values("function f() {}\nfunction* g() {}\nf = g();\n")
        self.assertEqual({"f": "Generator"}, values)

    def test_a_listener_is_not_given_the_promise_of_the_library(self):
        trace = self.trace(
            "const events = require('events');\nconst bus = new events();\n"
            "bus.once('newListener', async () => { await new Promise(() => {}); });\n"
            "events.once(bus, 'x');\nbus.emit('x', 'payload');\n"
        )
        self.assertNotIn("settles", [change["does"] for change in changes_of(trace, "call")])

    def test_a_promise_waits_only_for_work_that_has_its_resolver(self):
        bodies = {"setTimeout(() => done(1))": True, "setTimeout(() => {}); kept.push(done)": False}
        for body, waits in bodies.items():
            promise = f"new Promise((done) => {{ {body} }})"
            trace = self.trace(f"const kept = [];\n(async () => {{ await {promise}; }})();\n")
            self.assertEqual(waits, any("entry" in change for change in changes_of(trace, "call")))

    def test_huge_values_are_cut_short(self):
        values = self.last_values("const text = 'é'.repeat(5e6);\nconst big = 1n << 900000n;\n")
        self.assertEqual({"text": f"'{'é' * 30}…'", "big": "BigInt {…}"}, values)

    def test_following_values_does_not_use_up_the_memory(self):
        source = (
            "const kept = [];\n"
            "function work() { const big = new Uint8Array(2e6); return () => 1; }\n"
            "for (let i = 0; i < 100; i++) kept.push(work());\n"
        )
        trace = self.trace(source, "--max-memory", "64")
        self.assertEqual("done", trace.of_kind("finish")[0]["rule"])
        self.assertIn("values-end", notes_of(trace))

    def test_a_proxy_s_traps_are_not_run_to_name_a_callback(self):
        traps = "{ getOwnPropertyDescriptor() { console.log('trap'); } }"
        source = f"setTimeout(new Proxy(() => {{}}, {traps}));\n"
        self.assertEqual([], changes_of(self.trace(source), "output"))

    def test_each_bound_has_its_note(self):
        cases = {
            "no-values": "let a = 1;\n" + "// padding\n" * 10000,
            "unreadable-values": "let a = 1;\nwith ({}) a++;\n",
            "values-end": "let n = 0;\n(function f() { if (++n < 9000) setImmediate(f); })();\n",
        }
        for note, source in cases.items():
            with self.subTest(note):
                trace = self.trace(source)
                kinds = [c.get("rule", c["kind"]) for s in trace.steps for c in s["changes"]]
                self.assertEqual(1, kinds.count(note))
                self.assertNotIn("variable", kinds[kinds.index(note) :])

    def test_a_scope_lists_forty_variables_and_an_object_fifty_members(self):
        declarations = "".join(f"let v{i} = {i};\n" for i in range(45))
        values = self.last_values("const list = Array(80).fill(0);\n" + declarations)
        self.assertEqual(40, sum("[" not in name for name in values))
        self.assertEqual(50, sum("[" in name for name in values))

    def test_the_text_trace_and_the_handout_show_writes_and_arguments(self):
        source = "let last;\nasync function f(n) { await 0; last = n; }\nf(7);\n"
        path = self.write("case.js", source)
        support.loopscope("record", path, "-o", self.folder / "out.md")
        for text in (support.loopscope("trace", path).stdout, (self.folder / "out.md").read_text()):
            self.assertIn("rest of f(7)", text)
            self.assertIn("last: 7", text)
            self.assertIn("set last to 7", text)


if __name__ == "__main__":
    support.main()
