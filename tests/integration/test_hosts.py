"""What the hosts promise beyond a real runtime's output: explanations, simulations and paints."""

import support
from support import Json

URL = "https://example.test/menu"


class HostTest(support.FolderTest):
    """Runs a source on the host of the class."""

    HOST = "node"

    def run_source(self, source: str, *options: str, name: str = "main.js") -> support.Result:
        """Runs `run` on a file with this source."""
        return support.loopscope("run", "--host", self.HOST, *options, self.write(name, source))

    def trace(self, source: str, *options: str, name: str = "main.js") -> support.Trace:
        """Runs `trace --json` on a file with this source."""
        return support.trace("--host", self.HOST, *options, self.write(name, source))

    def explain(self, source: str) -> str:
        """Returns the trace as text."""
        return support.loopscope("trace", "--host", self.HOST, self.write("main.js", source)).stdout

    def assert_not_modelled(self, statement: str, name: str) -> None:
        """The statement stops the run, even inside a `try`, and the message has its line."""
        source = f"console.log('before')\ntry {{ {statement} }} catch {{}}\nconsole.log('after')\n"
        result = self.run_source(source)
        self.assertEqual((3, "before\n"), (result.status, result.stdout))
        self.assertRegex(result.stderr, rf"main\.js:2: `[^`]*{name}` is not modelled")

    def assert_simulates_fetch(self) -> None:
        """The options decide a reply's body and time, and the user is told that it is made up."""
        source = f"""
            fetch('{URL}')
              .then((response) => response.text())
              .then((text) => console.log(text, Math.round(performance.now())))
        """
        result = self.run_source(source, "--latency", "120", "--reply", f"{URL}=soup")
        self.assertEqual("soup 120\n", result.stdout)
        self.assertIn(f"Simulated: the reply from {URL}", result.stderr)


def changes(trace: support.Trace, kind: str) -> list[Json]:
    """Returns the changes of one kind, from every step."""
    return [change for step in trace.steps for change in step["changes"] if change["kind"] == kind]


def poll_steps(trace: support.Trace) -> dict[str, Json]:
    """Returns the first step for each reason that poll gives."""
    steps = [step for step in trace.of_kind("loop") if step["rule"].startswith("poll-")]
    return {step["rule"]: step for step in reversed(steps)}


class NodeWork(HostTest):
    """The thread pool, and what Node's own modules do on the user's behalf."""

    HASHES = """
        const { pbkdf2 } = require('crypto')
        for (let i = 0; i < 5; i++) {
          pbkdf2('secret', 'salt', 100000, 64, 'sha512', () => console.log(performance.now()))
        }
    """

    def test_five_hashes_finish_as_four_and_one(self) -> None:
        times = [float(line) for line in self.run_source(self.HASHES).stdout.split()]
        self.assertEqual([1, 1, 1, 1, 2], [round(time / times[0], 1) for time in times])

    def test_the_fifth_hash_is_seen_to_wait_for_a_worker(self) -> None:
        lanes = [change["lane"] for change in changes(self.trace(self.HASHES), "place")]
        self.assertEqual(["wait-pool"] * 4 + ["wait-worker"], lanes[:5])

    def test_read_file_names_its_own_steps(self) -> None:
        trace = self.trace("require('fs').readFile(__filename, function done() {})")
        begins = trace.of_kind("begin")[1:]
        work = [(step["label"]["name"], step["label"].get("internal", False)) for step in begins]
        self.assertEqual([("open", True), ("stat", True), ("read", True), ("done", False)], work)
        self.assertIn("close", begins[-1]["label"]["api"])
        self.assertEqual(["poll"] * 4, [step["phase"] for step in begins])
        self.assertEqual(4, len({step["turn"] for step in begins}))

    def test_fetch_is_simulated(self) -> None:
        self.assert_simulates_fetch()


class NodePoll(HostTest):
    """Poll says why it waits, for how long, and why it leaves."""

    def test_it_waits_for_a_timer(self) -> None:
        steps = poll_steps(self.trace("setTimeout(function ring() {}, 50)"))
        self.assertAlmostEqual(50, steps["poll-waits-timer"]["wait"], delta=1)
        self.assertEqual("ring", steps["poll-waits-timer"]["label"]["name"])
        self.assertIn("poll-timer-due", steps)

    def test_it_waits_for_io(self) -> None:
        steps = poll_steps(self.trace(f"fetch('{URL}')", "--latency", "80"))
        self.assertAlmostEqual(80, steps["poll-waits-io"]["wait"], delta=1)
        self.assertIn("poll-has-io", steps)

    def test_it_does_not_wait_while_an_immediate_does(self) -> None:
        trace = self.trace("setTimeout(() => {}, 50)\nsetImmediate(() => {})")
        steps = poll_steps(trace)
        self.assertLess(steps["poll-immediates"]["step"], steps["poll-waits-timer"]["step"])
        self.assertLess(trace.of_kind("begin")[1]["time"], 1)

    def test_it_does_not_wait_while_a_handle_closes(self) -> None:
        source = "require('net').createServer().listen(0).close()"
        self.assertIn("poll-closing", poll_steps(self.trace(source)))


class NodeEnd(HostTest):
    """The end says why the loop exits, or what keeps it alive."""

    SERVER = "const server = require('net').createServer().listen(0)\n"

    def test_nothing_is_left(self) -> None:
        self.assertIn("no timer, I/O or handle is left", self.explain("setImmediate(() => {})"))

    def test_an_open_port_keeps_the_loop_alive(self) -> None:
        source = "new MessageChannel().port1.on('message', () => {})"
        result = self.run_source(source)
        self.assertEqual(3, result.status)
        self.assertIn("keeps the loop alive", result.stderr)
        last = self.trace(source).steps[-1]
        self.assertEqual("kept-alive", last["rule"])

    def test_an_unreferenced_server_keeps_nothing_alive(self) -> None:
        self.assertEqual(0, self.run_source(self.SERVER + "server.unref()").status)

    def test_an_unreferenced_timer_is_left_behind(self) -> None:
        last = self.trace("setTimeout(() => {}, 50).unref()").steps[-1]
        self.assertEqual(("done-unref", 0), (last["rule"], last["status"]))


class NodeModules(HostTest):
    """The user's own files are followed; anything else says that it is not modelled."""

    def test_steps_follow_into_a_required_file(self) -> None:
        self.write("helper.js", "// A helper.\nexports.help = () => {\n  console.log('hi')\n}\n")
        trace = self.trace("const { help } = require('./helper')\nhelp()\nconsole.log('back')\n")
        tops = [step["stack"][0] for step in trace.of_kind("statement") if "rule" not in step]
        places = [f"{top['file'].rpartition('/')[2]}:{top['line']}" for top in tops]
        expected = ["main.js:1", "helper.js:2", "main.js:2", "helper.js:3", "main.js:3"]
        self.assertEqual(expected, places)

    def test_a_built_in_module(self) -> None:
        self.assert_not_modelled("require('node:dgram').createSocket()", "dgram.createSocket")

    def test_a_member_of_a_modelled_module(self) -> None:
        self.assert_not_modelled("require('readline').emitKeypressEvents()", "emitKeypressEvents")


class Node10(HostTest):
    """What is different is explained."""

    HOST = "node10"

    def test_it_says_why_microtasks_still_wait(self) -> None:
        text = self.explain("""
            setTimeout(function first() { Promise.resolve().then(function job() {}) })
            setTimeout(function second() {})
        """)
        self.assertRegex(text, r"(?s)second\(\) starts[^\n]*microtasks wait[^\n]*Node 10.*job\(\)")

    def test_poll_leaves_when_nothing_is_left(self) -> None:
        # Node 24 runs timers last in a turn, so it exits without another poll.
        self.assertIn("poll-nothing-left", poll_steps(self.trace("setTimeout(() => {}, 5)")))


class BrowserTest(HostTest):
    """Runs a source in the browser."""

    HOST = "browser"

    def events(self, source: str, *options: str) -> list[tuple[str, str]]:
        """Returns each line that is printed, with the phase in which it was."""
        return [
            (change["text"].rstrip("\n"), step["phase"])
            for step in self.trace(source, *options).steps
            for change in step["changes"]
            if change.get("stream") == "stdout"
        ]


class BrowserApis(BrowserTest):
    """What loopscope lacks is told apart from what browsers lack."""

    def test_a_browser_api_is_not_modelled(self) -> None:
        self.assert_not_modelled("new SharedWorker('work.js')", "SharedWorker")

    def test_so_is_one_in_a_worker(self) -> None:
        for name in "OffscreenCanvas", "requestAnimationFrame", "FormData":
            with self.subTest(name):
                result = self.run_source(f"new Worker('data:,new {name}()')")
                self.assertEqual(3, result.status)
                self.assertIn(f"`{name}` is not modelled", result.stderr)

    def test_a_worker_that_never_ends_is_named(self) -> None:
        result = self.run_source("new Worker('data:,for (;;);')")
        self.assertRegex(result.stderr, "Worker 1.*never end")

    def test_a_workers_error_is_printed_unless_the_page_prevents_it(self) -> None:
        start = "const worker = new Worker('data:,null.x');"
        self.assertIn("Uncaught TypeError", self.run_source(start).stderr)
        self.assertEqual("", self.run_source(start + "worker.onerror = () => false").stderr)

    def test_a_node_api_gets_a_hint(self) -> None:
        for name in "setImmediate", "process", "require":
            with self.subTest(name):
                stderr = self.run_source(f"{name}.name").stderr
                self.assertIn(f"ReferenceError: {name} is not defined", stderr)
                self.assertIn("--host node", stderr)

    def test_a_misspelling_gets_no_hint(self) -> None:
        self.assertNotIn("--host node", self.run_source("setTimeuot(() => {})").stderr)

    def test_fetch_is_simulated(self) -> None:
        self.assert_simulates_fetch()


class BrowserInput(BrowserTest):
    """The options that stand for a user and a display."""

    def test_scroll(self) -> None:
        source = """
            document.body.innerHTML = '<div style="height: 3000px"></div>'
            addEventListener('scroll', () => console.log(scrollY, performance.now() >= 100))
        """
        self.assertEqual([("500 true", "scroll")], self.events(source, "--scroll", "500@100"))

    def test_resize_comes_before_media_queries_and_frames(self) -> None:
        source = """
            matchMedia('(max-width: 500px)').onchange = (event) => console.log(event.matches)
            addEventListener('resize', () => {
              console.log(innerWidth, innerHeight)
              requestAnimationFrame(() => console.log('frame'))
            })
        """
        expected = [("400 300", "resize"), ("true", "media"), ("frame", "frames")]
        self.assertEqual(expected, self.events(source, "--resize", "400x300@100"))

    def test_a_hidden_page_gets_no_frames(self) -> None:
        source = """
            document.onvisibilitychange = () => {
              console.log(document.visibilityState)
              if (document.hidden) requestAnimationFrame(() => console.log('frame'))
            }
        """
        result = self.run_source(source, "--hide", "100", "--show", "500")
        self.assertEqual(["hidden", "visible", "frame"], result.stdout.split())

    def test_a_hidden_page_wakes_its_timers_once_a_second(self) -> None:
        source = "setTimeout(() => console.log(Math.round(performance.now())), 200)"
        self.assertEqual("1000\n", self.run_source(source, "--hide", "100").stdout)
        self.assertEqual("200\n", self.run_source(source, "--hide", "100", "--show", "150").stdout)

    def test_fps(self) -> None:
        source = """
            requestAnimationFrame((first) => {
              requestAnimationFrame((second) => console.log(second - first))
            })
        """
        for options, period in ((), 1000 / 60), (("--fps", "10"), 100):
            with self.subTest(options):
                gap = float(self.run_source(source, *options).stdout)
                self.assertAlmostEqual(period, gap, delta=0.2)

    def test_nobody_can_click_a_hidden_button(self):
        page = self.write("page.html", "<p hidden><button onclick='console.log(1)'>x</button></p>")
        self.assertEqual("", support.loopscope("run", "--click", "button@5", page).stdout)

    def test_a_click_on_a_hidden_element_is_said_to_be(self):
        page = "<button id=go hidden>Go</button>"
        result = support.loopscope("trace", self.write("page.html", page), "--click", "#go@1")
        self.assertIn("#go is hidden", result.stdout)


class BrowserPainting(BrowserTest):
    """The page changes on screen only in the rendering steps."""

    def test_ten_changes_in_one_task_paint_once(self) -> None:
        trace = self.trace("for (let i = 1; i <= 10; i++) document.body.textContent = `count ${i}`")
        self.assertEqual(["count 10"], [paint["text"] for paint in changes(trace, "paint")])

    def test_endless_microtasks_never_paint(self) -> None:
        source = """
            function again() {
              document.body.textContent = 'working'
              queueMicrotask(again)
            }
            again()
        """
        trace = self.trace(source, "--max-steps", "20000")
        self.assertTrue(changes(trace, "dirty"))
        self.assertEqual([], changes(trace, "paint"))
        self.assertEqual("starved", trace.steps[-1]["rule"])


class BrowserStyle(BrowserTest):
    """Forced style and layout, and what transitions tell the user."""

    def page(self, sheet: str, script: str) -> str:
        """Returns a page with one box."""
        return f"<style>{sheet}</style><div id=box></div><script>\n{script}\n</script>"

    def test_a_read_is_forced_only_after_a_change_that_it_depends_on(self) -> None:
        script = """box.offsetWidth; box.offsetHeight
            box.style.color = 'red'; box.offsetTop
            box.style.width = '5px'; getComputedStyle(document.body).opacity
            getComputedStyle(box).opacity
            box.getBoundingClientRect()
            requestAnimationFrame(() => setTimeout(() => box.offsetWidth))"""
        trace = self.trace(self.page("", script), name="page.html")
        forced = [
            (change["line"], change["kind"], change["text"])
            for step in trace.steps
            for change in step["changes"]
            if change["kind"] in ("restyle", "reflow")
        ]
        expected = [
            (2, "reflow", "offsetWidth"),
            (3, "restyle", "offsetTop"),
            (5, "restyle", "getComputedStyle"),
            (6, "reflow", "getBoundingClientRect"),
        ]
        self.assertEqual(expected, forced)
        steps = [step for step in trace.steps if step.get("rule", "").startswith("forced-")]
        self.assertEqual([2, 3, 5, 6], [step["stack"][0]["line"] for step in steps])

    def test_thrashing_is_counted_where_its_steps_are_folded(self) -> None:
        source = """const { body } = document
            for (let i = 0; i < 50; i++) body.style.width = body.offsetTop + i + 'px'"""
        self.assertIn("forced layout 50 times", self.explain(source))

    def test_it_says_why_a_transition_starts_or_does_not(self) -> None:
        told = changes(support.trace("transition"), "note")
        notes = {note["rule"]: note["text"] for note in told}
        self.assertEqual({"transition": "#early { width: 0px }", "first-style": "#late"}, notes)
        self.assertEqual("", support.loopscope("run", "transition").stderr)

    def test_a_timer_as_long_as_a_transition_is_a_race(self) -> None:
        script = """box.offsetWidth; box.style.opacity = 0
            box.ontransitionend = () => console.log('end'); setTimeout(console.log, 100, 'timer')"""
        page = self.write("page.html", self.page("div { transition: 100ms }", script))
        orders = support.loopscope("orders", page).stdout
        self.assertIn("timer\nend\n", orders)
        self.assertIn("end\ntimer\n", orders)

    def test_an_endless_animation_lets_the_run_end(self) -> None:
        sheet = "@keyframes spin { to { rotate: 1turn } } div { animation: spin 1s infinite }"
        self.assertEqual(0, self.run_source(self.page(sheet, ""), name="page.html").status)

    def test_a_value_under_an_animation_is_not_made_up(self) -> None:
        sheet = "@keyframes a { to { opacity: 0 } } div { animation: a 1s }"
        page = self.page(sheet, "box.offsetWidth; getComputedStyle(box).opacity")
        self.assertIn("is not modelled", self.run_source(page, name="page.html").stderr)

    def test_broken_css_is_survived(self) -> None:
        sheet = "}} div { --a: var(--a); width: calc((1px; margin: ; : } @media { a[ { /* open"
        result = self.run_source(self.page(sheet, "console.log(box.offsetLeft)"), name="page.html")
        self.assertEqual((0, "8\n"), (result.status, result.stdout))


class BrowserFiles(BrowserTest):
    """Sheets and images, which the recorder's server does not have."""

    def test_scripts_wait_for_a_sheet_in_the_page_but_not_for_one_that_is_added(self) -> None:
        self.write("first.css", "p { width: 10px }")
        self.write("second.css", "p { width: 20px }")
        page = """<link rel=stylesheet href=first.css><p id=box></p><script>
            const link = Object.assign(document.createElement('link'), { rel: 'stylesheet' })
            link.href = 'second.css'
            link.onload = () => console.log(box.offsetWidth)
            document.head.append(link)
            console.log(box.offsetWidth)
            onload = () => console.log('page')</script>"""
        self.assertEqual("10\n20\npage\n", self.run_source(page, name="page.html").stdout)

    def test_the_load_event_waits_for_local_and_remote_images(self) -> None:
        (self.folder / "dot.gif").write_bytes(b"GIF89a\x03\x00\x02\x00")
        (self.folder / "cut.jpg").write_bytes(b"\xff\xd8\xff\xe0\x00\x10")
        page = f"""<img src={URL} onload="console.log('remote', Math.round(performance.now()))">
            <img src=dot.gif onload="console.log(this.naturalWidth, this.naturalHeight)">
            <img src=cut.jpg onerror="console.log('broken')">
            <script>onload = () => console.log('page')</script>"""
        result = self.run_source(page, "--latency", "70", name="page.html")
        self.assertEqual("3 2\nbroken\nremote 70\npage\n", result.stdout)
        self.assertIn(f"Simulated: the reply from {URL}", result.stderr)

    def test_a_first_visit_looks_at_an_image_in_a_microtask(self) -> None:
        source = """const image = new Image()
            image.src = 'data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg"/>'
            console.log(image.complete); queueMicrotask(() => console.log(image.complete))"""
        orders = support.loopscope("orders", "--host", "browser", self.write("main.js", source))
        self.assertIn("false\ntrue\n", orders.stdout)
        self.assertIn("true\ntrue\n", orders.stdout)


class BrowserPages(BrowserTest):
    """Scripts in a page and beside it."""

    def test_local_scripts_run_in_the_order_of_the_standard(self) -> None:
        for name in "classic", "deferred", "imported":
            self.write(f"{name}.js", f"console.log('{name}')")
        self.write("module.js", "import './imported.js'\nconsole.log('module')")
        page = """
            <script type="module" src="module.js"></script>
            <script defer src="deferred.js"></script>
            <script src="classic.js"></script>
            <script>
              console.log('inline')
              document.addEventListener('DOMContentLoaded', () => console.log('loaded'))
            </script>
        """
        printed = self.run_source(page, name="page.html").stdout.split()
        self.assertEqual(["classic", "inline", "imported", "module", "deferred", "loaded"], printed)

    def test_errors_have_the_lines_of_the_page(self) -> None:
        page = "<h1>Title</h1>\n<script>\nfirst()\n</script>\n<hr>\n<script>second()</script>"
        stderr = self.run_source(page, name="page.html").stderr
        self.assertIn("page.html:3:1: Uncaught ReferenceError: first", stderr)
        self.assertIn("page.html:6:9: Uncaught ReferenceError: second", stderr)

    def test_errors_in_a_local_script_have_its_lines(self) -> None:
        self.write("app.js", "\nmissing()\n")
        result = self.run_source('\n\n\n<script src="app.js"></script>', name="page.html")
        self.assertIn("app.js:2:1: Uncaught ReferenceError: missing", result.stderr)


if __name__ == "__main__":
    support.main()
