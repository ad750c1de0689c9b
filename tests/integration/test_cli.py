"""The command line: usage, bad input, endings and limits, as a user meets them."""

import re
import unicodedata

import support


class CommandTest(support.FolderTest):
    """Runs programs by their bare names, so that messages are short."""

    def run_source(self, source: str, *options: str, name: str = "main.js") -> support.Result:
        """Saves a program and gives it to `run`."""
        self.write(name, source)
        return support.loopscope("run", *options, name, cwd=self.folder)

    def assert_refused(self, result: support.Result, pattern: str) -> None:
        """Bad usage and bad input give status 2, a message and no output."""
        self.assertEqual((2, ""), (result.status, result.stdout), result.stderr)
        self.assertRegex(result.stderr, pattern)


class Usage(CommandTest):
    def test_help_fits_a_screen(self) -> None:
        for language in ("en", "zh"):
            result = support.loopscope("--help", "--lang", language)
            self.assertEqual((0, ""), (result.status, result.stderr))
            lines = result.stdout.splitlines()
            self.assertLessEqual(len(lines), 22)
            for line in lines:
                wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in line)
                self.assertLessEqual(len(line) + wide, 80, line)
            for word in ("run PROGRAM", "trace PROGRAM", "--host", "--json", "--help-all"):
                self.assertIn(word, result.stdout)
            self.assertNotIn("--max-", result.stdout)
        self.assertEqual(support.loopscope("--help"), support.loopscope("-h"))

    def test_the_long_help_and_the_manual_have_the_same_options(self) -> None:
        listed = re.findall(r"^  (--[a-z-]+)", support.loopscope("--help-all").stdout, re.M)
        manual = (support.TESTS.parent / "docs" / "loopscope.1").read_text().replace("\\-", "-")
        self.assertIn("--max-steps", listed)
        self.assertEqual(set(listed), set(re.findall(r"--[a-z-]+", manual)))

    def test_only_compare_takes_two_hosts(self) -> None:
        hosts = ("--host", "node", "--host", "node10")
        result = support.loopscope("record", "call-stack", "-o", self.folder / "a.md", *hosts)
        self.assertEqual(2, result.status)
        self.assertIn("record takes one --host", result.stderr)
        self.assertIn("all but the last --host", support.loopscope("run", "call-stack", *hosts).stderr)

    def test_what_is_no_course_is_called_so(self) -> None:
        self.assertIn("notes.txt is no course", support.loopscope("lessons", self.write("notes.txt", "a")).stderr)
        self.assertIn("No such file", support.loopscope("lessons", self.folder / "none").stderr)

    def test_an_ignored_option_gets_a_warning_and_changes_nothing(self) -> None:
        path = self.write("main.js", "console.log(1)")
        for command, option in (
            ("run", "--json"),
            ("trace", "--at=2"),
            ("orders", "--race=no-clock-tick@1"),
            ("compare", "--animate"),
            ("run", "--max-runs=5"),
        ):
            with self.subTest(option):
                plain = support.loopscope(command, path)
                result = support.loopscope(command, path, option)
                self.assertEqual((0, plain.stdout), (result.status, result.stdout))
                self.assertIn(f"{command} ignores {option.split('=')[0]};", result.stderr)
        self.assertEqual("", support.loopscope(path, "--json", "--seed=1").stderr)

    def test_version(self) -> None:
        result = support.loopscope("--version")
        self.assertEqual(0, result.status)
        self.assertRegex(result.stdout, r"\Aloopscope \d+\.\d+\.\d+\n")

    def test_unknown_option(self) -> None:
        self.assert_refused(self.run_source("", "--fast"), "unknown option '--fast'.*--help")

    def test_bad_option_values(self) -> None:
        for option in ("--host=deno", "--max-steps=0", "--max-steps=1.5", "--max-steps=many"):
            with self.subTest(option):
                name, value = option.split("=")
                self.assert_refused(self.run_source("", option), f"{name} takes .*'{value}'")
        self.assert_refused(support.loopscope("run", "-", "--host"), "--host takes")

    def test_exactly_one_program(self) -> None:
        self.assert_refused(support.loopscope("run"), "no program")
        self.assert_refused(self.run_source("", "main.js"), "one program")

    def test_a_name_may_follow_two_dashes(self) -> None:
        self.assertEqual("1\n", self.run_source("console.log(1)", "--", name="-a.js").stdout)

    def test_without_a_terminal_the_default_is_trace(self) -> None:
        program = self.write("main.js", "setTimeout(() => console.log('late'))")
        result = support.loopscope(program)
        self.assertIn("> late", result.stdout)
        self.assertEqual(support.loopscope("trace", program), result)


class Input(CommandTest):
    def test_missing_file(self) -> None:
        result = support.loopscope("run", "absent.js", cwd=self.folder)
        self.assert_refused(result, r"absent\.js: No such file")

    def test_folder(self) -> None:
        self.assert_refused(support.loopscope("run", self.folder), "folder")

    def test_standard_input(self) -> None:
        result = support.loopscope("run", "-", stdin="console.log('你好')")
        self.assertEqual(support.Result(0, "你好\n", ""), result)

    def test_empty_program(self) -> None:
        self.assertEqual(support.Result(0, "", ""), self.run_source(""))

    def test_what_editors_add(self) -> None:
        for start in ("\ufeff", "#!/usr/bin/env node\n", "// Windows\r\n"):
            with self.subTest(start):
                result = self.run_source(start + "console.log(1)\r\n")
                self.assertEqual(support.Result(0, "1\n", ""), result)

    def test_syntax_error(self) -> None:
        self.write("main.js", "console.log('never');\nlet a = ;\n")
        for command in (["run"], ["trace"], ["trace", "--json"]):
            with self.subTest(command):
                result = support.loopscope(*command, "main.js", cwd=self.folder)
                self.assert_refused(result, r"\Amain\.js:2:9: SyntaxError: ")
                _, line, caret = result.stderr.splitlines()
                self.assertTrue(line.endswith("let a = ;"), line)
                self.assertEqual(" " * line.index(";") + "^", caret)

    def test_the_caret_allows_for_wide_characters(self) -> None:
        _, line, caret = self.run_source("f('中文', ;").stderr.splitlines()
        self.assertEqual(line.index(";") + len("中文"), caret.index("^"))

    def test_probes_do_not_make_bad_code_valid(self) -> None:
        for source in ("if (0) let a = 1", "while (0) class A {}", "async () => await 1 ** 2"):
            with self.subTest(source):
                self.assert_refused(self.run_source(source), "SyntaxError")


class Endings(CommandTest):
    def test_streams_stay_apart(self) -> None:
        result = self.run_source("console.log('out'); console.error('error')")
        self.assertEqual(support.Result(0, "out\n", "error\n"), result)

    def test_exit_statuses(self) -> None:
        statuses = {
            "process.exitCode = 5": 5,
            "setTimeout(() => process.exit(7)); setTimeout(() => process.exit(8), 9)": 7,
            "setTimeout(() => { throw 1 })": 1,
            "process.on('uncaughtException', () => {}); throw 1": 0,
        }
        for source, status in statuses.items():
            with self.subTest(source):
                self.assertEqual(status, self.run_source(source).status)

    def test_an_uncaught_error_ends_node_but_not_a_page(self) -> None:
        source = "setTimeout(() => console.log('later'));\nif (true) throw new Error('boom');\n"
        for host, ending in {"node": (1, ""), "browser": (0, "later\n")}.items():
            with self.subTest(host):
                result = self.run_source(source, "--host", host)
                self.assertEqual(ending, (result.status, result.stdout))
                self.assertRegex(result.stderr, r"main\.js:2:\d+: Uncaught Error: boom\n.*throw")

    def test_an_unhandled_rejection_ends_only_modern_node(self) -> None:
        for host, status in {"node": 1, "node10": 0, "browser": 0}.items():
            with self.subTest(host):
                result = self.run_source("Promise.reject(new Error('boom'))", "--host", host)
                self.assertEqual(status, result.status)
                self.assertIn("Error: boom", result.stderr)

    def test_a_runtime_error_is_a_step_of_the_trace(self) -> None:
        last = support.trace("-", stdin="null.x").steps[-1]
        self.assertEqual(("finish", "uncaught", 1), (last["kind"], last["rule"], last["status"]))

    def test_what_is_not_modelled_stops_the_run(self) -> None:
        result = self.run_source("console.log(1);\nrequire('child_process').exec('ls');\n2")
        self.assertEqual((3, "1\n"), (result.status, result.stdout))
        self.assertRegex(result.stderr, r"main\.js:2: .*child_process.* is not modelled")

    def test_a_run_repeats_exactly(self) -> None:
        source = "setTimeout(() => console.log(Math.random(), Date.now(), performance.now()), 6e7)"
        first = support.trace("-", stdin=source)
        self.assertTrue(first.printed())
        self.assertEqual(first, support.trace("-", stdin=source))


class Limits(CommandTest):
    STARVED_TIMER = "console.log('before'); setTimeout(() => console.log('starved'));\n"

    def assert_stopped(self, source: str, rule: str) -> None:
        """The run ends with status 3 and keeps its output; the trace shows what was starved."""
        options = ("--max-steps", "6000")
        result = self.run_source(self.STARVED_TIMER + source, *options)
        self.assertEqual((3, "before\n"), (result.status, result.stdout))
        self.assertRegex(result.stderr, r"loopscope: main\.js")
        last = support.trace(*options, self.folder / "main.js").steps[-1]
        self.assertEqual((rule, 3), (last["rule"], last["status"]))
        self.assertEqual(1, last["waiting"]["count"] + last["macrotasks"]["count"])

    def test_endless_loop(self) -> None:
        self.assert_stopped("while (true) {}", "endless-loop")

    def test_a_program_cannot_catch_the_stop(self) -> None:
        source = "try { for (;;); } catch (e) { console.log(e) } finally { console.log('after') }"
        self.assert_stopped(source, "endless-loop")

    def test_a_promise_cannot_swallow_the_stop(self) -> None:
        self.assert_stopped("for (;;) new Promise(() => { while (true) {} })", "endless-loop")

    def test_endless_microtasks(self) -> None:
        self.assert_stopped("(function again() { Promise.resolve().then(again) })()", "starved")

    def test_endless_awaits(self) -> None:
        self.assert_stopped("(async () => { while (true) await 0 })()", "starved")

    def test_endless_ticks(self) -> None:
        self.assert_stopped("(function again() { process.nextTick(again) })()", "starved")

    def test_endless_interval(self) -> None:
        result = self.run_source("setInterval(() => {}, 10)", "--max-steps", "2000")
        self.assertEqual(3, result.status)
        self.assertIn("--max-steps", result.stderr)


class Probes(CommandTest):
    def test_functions_keep_their_text(self) -> None:
        for text in (
            "function f(a) { if (a) return 1; else for (;a;) a-- }",
            "a => b => a + b",
            "async function* g() { for await (const x of await y) yield* x; return 1 }",
            "() => { try { return new Promise(r => r('中文')) } catch (e) {} }",
            "class A { static { } x = () => 1; m() {} }",
        ):
            with self.subTest(text):
                result = self.run_source(f"console.log(String({text}))")
                self.assertEqual(support.Result(0, text + "\n", ""), result)

    def test_functions_keep_their_names(self) -> None:
        source = """
            const arrow = () => 1, made = (() => function () {})(), { fallback = () => 2 } = {};
            console.log([arrow, made, fallback, Promise.prototype.then].map((f) => f.name).join());
        """
        self.assertEqual("arrow,,fallback,then\n", self.run_source(source).stdout)

    def test_stacks_have_the_lines_and_columns_of_v8(self) -> None:
        source = (
            'function a(){ if (1) throw new Error("x") }\n'
            "const b = () => a();\n"
            "async function c(){ await 0; b() }\n"
            "c().catch((e) => console.log(e.stack));\n"
        )
        frames = re.findall(r"at (\S+) \(.*main\.js:(\d+:\d+)\)", self.run_source(source).stdout)
        self.assertEqual([("a", "1:28"), ("b", "2:17"), ("c", "3:30")], frames)

    def test_the_global_object_shows_no_probe(self) -> None:
        source = "console.log(Object.getOwnPropertyNames(globalThis).filter((k) => /\\W/.test(k)))"
        for host in ("node", "browser"):
            with self.subTest(host):
                self.assertEqual("[]\n", self.run_source(source, "--host", host).stdout)

    def test_syntax_that_cannot_be_probed_still_runs(self) -> None:
        result = self.run_source("var let = 1; let\n= 2; console.log(let)")
        self.assertEqual((0, "2\n"), (result.status, result.stdout))


class HostInference(CommandTest):
    def test_the_program_gives_the_clue(self) -> None:
        hosts = {
            "setTimeout(() => {})": "node",
            "process.nextTick(() => {})": "node",
            "requestAnimationFrame(() => {})": "browser",
            "() => document.title": "browser",
            "() => new Worker('work.js')": "browser",
            "import { Worker } from 'worker_threads'; () => new Worker('a')": "node",
            "() => [window, require('util')]": "node",
            "typeof window": "node",
            "const document = {}; document.title": "node",
            "'document'; ({}).window // alert": "node",
        }
        for source, host in hosts.items():
            with self.subTest(source):
                self.assertEqual(host, support.trace("-", stdin=source).header["host"])

    def test_the_option_wins(self) -> None:
        trace = support.trace("--host", "node10", "-", stdin="() => document")
        self.assertEqual("node10", trace.header["host"])

    def test_a_page_needs_the_browser(self) -> None:
        result = self.run_source("<p>", "--host", "node", name="page.html")
        self.assert_refused(result, "--host browser")

    def test_the_host_goes_by_names_that_the_program_does_not_declare(self):
        for source, host in {
            "function wait(fn, window) { return window }": "node",
            "const wait = ({ window = 5 }, [document], ...alert) => window + document": "node",
            "for (const window of [1]) window": "node",
            "const { scheduler } = {}; scheduler": "node",
            "(function (window) { return window })(window)": "browser",
            "function f(size = window.innerWidth) {}": "browser",
            "function run(process) {}\ndocument.title": "browser",
            "setTimeout('1', 5)": "browser",
        }.items():
            header = support.trace(self.write("main.js", source)).header
            self.assertEqual(host, header["host"], source)


if __name__ == "__main__":
    support.main()
