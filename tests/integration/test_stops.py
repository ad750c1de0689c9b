"""Right, or stopped: what would give another order or value stops the run, and nothing else does.

What is modelled is in conformance/, as recorded on the real runtimes.
"""

import support

BOX = "<style>{}</style><div id=box style='height: 9px'></div><script>{}</script>"
REMOTE_SHEET = "<link rel=stylesheet href=https://cdn.example/{}>" + BOX


class StopTest(support.FolderTest):
    def run_source(self, source, *options):
        name = "page.html" if source.startswith("<") else "main.js"
        return support.loopscope("run", self.write(name, source), *options)

    def assert_stops(self, name, source, *options):
        with self.subTest(source):
            result = self.run_source(source, *options)
            self.assertEqual((3, ""), (result.status, result.stdout), result.stderr)
            self.assertRegex(result.stderr, f":1: `{name}` is not modelled")

    def assert_prints(self, printed, source, *options):
        with self.subTest(source):
            self.assertEqual(support.Result(0, printed, ""), self.run_source(source, *options))


class Language(StopTest):
    def test_a_locale_that_is_not_modelled(self):
        self.assert_stops("the locale 'de'", "console.log((1).toLocaleString('de'))")
        source = "console.log(new Date().toLocaleDateString('en', { month: 'long' }))"
        self.assert_stops("the locale option month: long", source)
        source = "console.log('张'.localeCompare('李', 'zh'))"
        self.assert_stops("the order of Chinese characters", source)

    def test_a_message_in_the_engines_own_words_stops_only_as_it_is_printed(self):
        source = "try { 'a'.repeat(-1) } catch (error) { console.log(error.%s) }"
        self.assert_stops('V8\'s wording of "invalid repeat count"', source % "message")
        self.assert_prints("RangeError\n", source % "name")

    def test_so_does_one_that_is_only_guessed(self):
        for code in (
            "const [a] = Promise.all([])",
            "Math.max(...globalThis)",
            "[1].map(Math.abs(1))",
            "(1 + 2)()",
            "for await (const a of {});",
        ):
            source = "(async () => { %s })().catch((error) => console.log(error.message))"
            self.assert_stops("V8's wording of .*", source % code)

    def test_more_arguments_than_the_engine_takes(self):
        source = "try { Math.max(...Array(70000).fill(1)) } catch (error) { console.log('no') }"
        self.assert_stops(".*65535 arguments.", source)

    def test_return_through_an_iterator_that_answers_at_once(self):
        source = (
            "const it = { [Symbol.asyncIterator]: () => it, next: async () => ({}), return() {} };"
            "(async () => { for await (const x of (async function* () { yield* it })()) break })()"
        )
        self.assert_stops(r"this return\(\) through yield\*", source)

    def test_using_is_named_as_what_is_missing(self):
        self.assertIn("`using` is not modelled", self.run_command("{ using file = open() }").stderr)


class Node(StopTest):
    def test_what_node_10_does_in_another_order(self):
        for name, source in {
            "stream on Node 10": "require('stream')",
            "fs.createReadStream on Node 10": "require('fs').createReadStream(__filename)",
            r"yield\* in .* on Node 10": "(async function* () { yield* [] })().next()",
            "Node 10's unstable sort": "console.log(Array(11).fill(1).sort((a, b) => a > b))",
        }.items():
            self.assert_stops(name, source, "--host", "node10")

    def test_loading_a_file_that_is_only_in_memory(self):
        self.write("data.json", "1")
        for name in "data.json", "new.js":
            source = f"require('fs').writeFileSync('{name}', '2'); console.log(require('./{name}'))"
            self.assert_stops("loading a file that the program has changed", source)

    def test_a_host_name_that_needs_punycode(self):
        self.assert_stops("a host name that is not ASCII", "console.log(new URL('http://例.cn'))")

    def test_a_module_goes_by_the_name_that_loads_it(self):
        self.assert_stops("node:test", "require('node:test')")
        self.assert_stops("child_process.exec", "require('node:child_process').exec('ls')")

    def test_processes_and_tests_stop_with_what_to_do_instead(self):
        for source, advice in (
            ("require('child_process').spawn('ls')", "Put a setTimeout in its place"),
            ("require('node:test')", "Call the test's function yourself"),
        ):
            self.assertIn(advice, self.run_source(source).stderr)

    def test_a_listener_stops_only_when_node_would_call_it(self):
        source = "const socket = new (require('net').Socket)().on('lookup', console.log);"
        self.assert_prints("", source)
        result = self.run_source(source + "socket.connect(80, 'localhost')")
        self.assertIn("`the lookup event` is not modelled", result.stderr)

    def test_the_last_match_is_not_known_inside_a_global_replace(self):
        source = "console.log('ab'.replace(/(.)/g, () => RegExp.$1))"
        self.assert_stops("RegExp..1 in the callback of a global replace", source)

    def test_a_stop_inside_a_package_names_it(self):
        (self.folder / "node_modules" / "watcher").mkdir(parents=True)
        self.write("node_modules/watcher/index.js", "exports.go = () => require('fs').watch('.')")
        path = self.write("main.js", "const { go } = require('watcher')\ngo()")
        for command in "run", "trace", "orders":
            result = support.loopscope(command, path)
            self.assertIn("The package watcher uses it.", result.stderr + result.stdout)
        self.write("main.js", "require('watcher')\nrequire('fs').watch('.')")
        self.assertNotIn("package", support.loopscope("run", path).stderr)

    def test_the_reply_to_head_has_no_body(self):
        for source in (
            "fetch('http://a.example', { method: 'HEAD' }).then((r) => r.text()).then(console.log)",
            "require('https').request('https://a.example', { method: 'HEAD' }, (reply) =>"
            " reply.on('data', console.log).on('end', console.log)).on('error', console.log).end()",
        ):
            self.assertEqual("\n", self.run_source(source).stdout)


class Browser(StopTest):
    def test_a_number_that_layout_would_make_up(self):
        for sheet, member, side in (
            ("div { display: inline }", "offsetWidth", "width"),
            ("body { display: flex }", "offsetTop", "top"),
            ("body { display: grid }", "getBoundingClientRect().left", "left"),
            ("div { position: absolute }", "clientWidth", "width"),
        ):
            name = f"the layout that gives .*box its {side}"
            self.assert_stops(name, BOX.format(sheet, f"console.log(box.{member})"))

    def test_one_that_nothing_depends_on_does_not_stop(self):
        for script in (
            "box.offsetWidth",
            "void box.offsetTop",
            "box.getBoundingClientRect()",
            "box.style.height = `${box.scrollHeight + 1}px`",
            "box.scrollTop = box.scrollHeight",
        ):
            self.assert_prints("", BOX.format("body { display: flex }", script))
        script = "console.log(box.getBoundingClientRect().height)"
        self.assert_prints("9\n", BOX.format("body { display: flex }", script))

    def test_an_observer_stops_only_where_a_guess_would_decide(self):
        page = "<button>a</button><div style='height: %dpx'></div>" + BOX.format(
            "", "new IntersectionObserver(([e]) => console.log(e.isIntersecting)).observe(box)"
        )
        self.assert_prints("true\n", page % 100)
        self.assert_prints("false\n", page % 2000)
        self.assertEqual(3, self.run_source(page % 575).status)

    def test_css_that_is_not_modelled_stops_once_style_is_looked_at(self):
        for sheet in "@supports (gap: 0) { div { gap: 0 } }", "div:has(p) { opacity: 0 }":
            self.assert_prints("", BOX.format(sheet, ""))
            for script in "console.log(getComputedStyle(box).opacity)", "box.ontransitionend = f":
                result = self.run_source(BOX.format(sheet, f"function f() {{}} {script}"))
                self.assertEqual(3, result.status)
                self.assertIn(sheet.split(" {")[0], result.stderr)

    def test_a_colour_stops_only_when_read_in_the_middle_of_a_transition(self):
        sheet = "div { color: red; transition: color 200ms }"
        start = "box.offsetWidth; box.style.color = 'blue'; "
        read = "() => console.log(getComputedStyle(box).color)"
        self.assert_stops("computed color", BOX.format(sheet, f"{start}setTimeout({read}, 100)"))
        at_the_end = BOX.format(sheet, f"{start}box.ontransitionend = {read}")
        self.assert_prints("rgb(0, 0, 255)\n", at_the_end)

    def test_a_colour_in_hsl_stops_when_it_is_read(self):
        for name in "color", "fill":
            sheet = f"div {{ {name}: hsl(0, 100%, 50%) }}"
            page = BOX.format(sheet, f"console.log(getComputedStyle(box).{name})")
            self.assert_stops(f"computed {name}", page)

    def test_motion_of_a_pseudo_element_bears_only_on_events(self):
        sheet = "div::after { transition: 1s }"
        self.assert_prints("9\n", BOX.format(sheet, "console.log(box.offsetHeight)"))
        self.assertEqual(3, self.run_source(BOX.format(sheet, "ontransitionend = alert")).status)

    def test_a_remote_sheet_of_fonts_bears_on_nothing(self):
        for name, status in ("fonts.css", 0), ("theme.css", 3):
            page = REMOTE_SHEET.format(name, "", "box.ontransitionend = alert")
            self.assertEqual(status, self.run_source(page).status)

    def test_a_page_that_has_long_been_hidden(self):
        idle = "setTimeout(() => requestIdleCallback(() => {}), 12000)"
        self.assertEqual(3, self.run_source(idle, "--hide", "100").status)
        self.assert_prints("", idle, "--hide", "11000")
        self.assertEqual(3, self.run_source("setTimeout(() => {}, 4e5)", "--hide", "9").status)

    def test_a_file_in_form_data(self):
        source = "new FormData().append('a', new Blob([]))"
        self.assert_stops("a file in FormData", source, "--host", "browser")

    def test_a_relative_url_is_for_a_browser(self):
        for url, host in {
            "'/api'": "browser",
            "'data.json'": "browser",
            "`./users/${1}`": "browser",
            "'/users/' + 1": "browser",
            "'http://a.example/'": "node",
            "`${'http://a.example'}/a`": "node",
            "'data:,a'": "node",
        }.items():
            self.assertEqual(host, support.trace("-", stdin=f"fetch({url})").header["host"], url)

    def test_the_name_of_a_pages_folder_is_no_part_of_a_url(self):
        for name in "C# notes", "why?", "100% 完成":
            (self.folder / name).mkdir()
            self.write(f"{name}/a.js", "import './b.js'")
            self.write(f"{name}/b.js", "console.log(import.meta.url.endsWith('/b.js'))")
            page = self.write(f"{name}/page.html", "<script type=module src=a.js></script>")
            self.assertEqual(support.Result(0, "true\n", ""), support.loopscope("run", page))

    def test_what_would_never_come_stops_the_run(self):
        pages = {
            "the formdata event": "<form id=f onformdata=alert()><script>new FormData(f)</script>",
            "the scrollsnapchange event": "<p style=scroll-snap-type:y onscrollsnapchange=f()>a",
            "the canplay event of <audio>": "<audio id=a oncanplay=f()><script>a.src=1</script>",
            "the error event of <video>": "<video src=x onerror='console.log(1)'></video>",
            "<iframe>": "<iframe></iframe>",
            "leaving the page": "<a id=out href=/other>x</a><script>out.click()</script>",
            "input.files": "<input id=pick><script>pick.files</script>",
        }
        for name, page in pages.items():
            result = support.loopscope("run", self.write("page.html", page))
            self.assertEqual(3, result.status)
            self.assertIn(f"`{name}` is not modelled", result.stderr)

    def test_a_script_that_cannot_be_had_stops_with_advice(self):
        for advice, page in {
            "Install the script with npm": "<script src=https://example.com/react.js></script>",
            "save it beside the page": """<script type=importmap>{"imports": {"a": "https://example.com/a.js"}}
                </script><script type=module>import 'a'</script>""",
            "Give the path of vue in an import map": "<script type=module>import 'vue'</script>",
            "compile JSX first": "<script>const view = <p>hi</p></script>",
        }.items():
            self.assertIn(advice, support.loopscope("run", self.write("page.html", page)).stderr)


class Notes(StopTest):
    def test_a_note_goes_only_to_a_program_that_it_can_affect(self):
        (self.folder / "node_modules").mkdir()
        self.write("node_modules/debug.js", "exports.isOn = Boolean(process.env.DEBUG)")
        for source in (
            "require('fs').statSync(__filename).isFile()",
            "require('debug')",
            "eval('1')",
            "let n = 0, last = Date.now(); while (n < last % 3 + 9) { n++; String(n) } Date.now()",
        ):
            self.assert_prints("", source)

    def test_no_lesson_has_a_known_difference(self):
        for line in support.loopscope("lessons").stdout.splitlines():
            result = support.loopscope("run", line.split()[0])
            self.assertNotIn(support.KNOWN_DIFFERENCE, result.stderr, line)


if __name__ == "__main__":
    support.main()
