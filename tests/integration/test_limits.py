"""Runaway programs are refused with status 3, and awkward files give a result or a named cause."""
import socket
import subprocess

from support import LOOPSCOPE, FolderTest, main

PROGRAM = "setTimeout(() => console.log('b'));\nif (true) {\n\tconsole.log('a');\n}\n"


class InFolder(FolderTest):
    def run_file(self, content, *options, name="program.js", command="run", shell_prefix=""):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        words = ["sh", "-c", shell_prefix + 'exec "$@"', "sh", LOOPSCOPE, command, *options, path]
        return subprocess.run(words, capture_output=True, encoding="utf-8", timeout=60)


class Limits(InFolder):
    def assert_stopped(self, done, words):
        self.assertEqual(done.returncode, 3, done.stderr)
        self.assertIn(words, done.stderr)

    def test_work_that_never_ends_meets_the_step_limit(self):
        programs = [
            "(function again() { queueMicrotask(again); })()",
            "(function again() { process.nextTick(again); })()",
            "(async () => { for (;;) await 0; })()",
            "setInterval(() => {}, 1)",
            "for (;;) console.log('x')",
        ]
        for program in programs:
            for command in "run", "trace":
                with self.subTest(program=program, command=command):
                    done = self.run_file(program, "--max-steps", "5000", command=command)
                    self.assert_stopped(done, "--max-steps")

    def test_computing_that_never_ends_meets_the_time_limit_and_keeps_its_output(self):
        programs = [
            "for (;;) new Promise(() => { while (Math.random() < 2); })",
            "Array.prototype.indexOf.call({ length: 2 ** 53 - 1 }, 1)",
            "/(a+)+$/.test('a'.repeat(60) + 'b')",
        ]
        for program in programs:
            with self.subTest(program=program):
                done = self.run_file(f"console.log('before');\n{program}", "--max-seconds", "1")
                self.assert_stopped(done, "--max-seconds")
                self.assertEqual(done.stdout, "before\n")

    def test_a_script_cannot_catch_the_memory_limit(self):
        program = "const all = [];\nfor (;;) try { all.push(new Array(1e5).fill(1)); } catch {}"
        self.assert_stopped(self.run_file(program, "--max-memory", "32"), "--max-memory")

    def test_a_leak_is_stopped_with_its_line(self):
        program = "const all = [];\nsetInterval(() => all.push(new Array(1e5).fill(1)), 100)"
        done = self.run_file(program, "--max-memory", "32")
        self.assert_stopped(done, "--max-memory")
        self.assertIn(".js:2: Stopped", done.stderr)

    def test_running_out_of_address_space_is_the_memory_limit(self):
        if self.run_file("", shell_prefix="ulimit -v 150000; ").returncode != 0:
            self.skipTest("a sanitized build cannot start under ulimit -v")
        program = "const all = [];\nfor (;;) all.push(new Array(1e5).fill(1));"
        self.assert_stopped(self.run_file(program, shell_prefix="ulimit -v 150000; "), "memory")

    def test_output_is_limited(self):
        done = self.run_file("for (;;) console.log('x'.repeat(1e5))", "--max-output", "1")
        self.assert_stopped(done, "--max-output")
        self.assertLessEqual(len(done.stdout), 1 << 20)

    def test_a_huge_source_is_refused_until_the_limit_is_raised(self):
        program = "//" + "x" * (5 << 20) + "\nconsole.log('ran')"
        self.assert_stopped(self.run_file(program), "--max-source")
        self.assertEqual(self.run_file(program, "--max-source", "6").stdout, "ran\n")

    def test_deep_nesting_is_refused(self):
        files = {
            "brackets.js": "[" * 100_000 + "]" * 100_000,
            "operators.js": "!" * 1_000_000 + "1",
            "elements.html": "<div>" * 100_000,
        }
        for name, content in files.items():
            with self.subTest(name=name):
                self.assert_stopped(self.run_file(content, name=name), "--max-nesting")

    def test_the_nesting_limit_can_be_raised(self):
        program = "console.log(" + "(" * 1200 + "7" + ")" * 1200 + ")"
        self.assert_stopped(self.run_file(program), "program.js:1")
        self.assertEqual(self.run_file(program, "--max-nesting", "2000").stdout, "7\n")

    def test_brackets_in_strings_and_comments_are_no_nesting(self):
        program = f"/* {'(' * 2000} */ console.log('{'[' * 2000}'.length) // {'{' * 2000}"
        self.assertEqual(self.run_file(program).stdout, "2000\n")


class Files(InFolder):
    def test_ways_of_saving_make_no_difference(self):
        contents = {
            "byte-order mark": "\ufeff" + PROGRAM,
            "CRLF": PROGRAM.replace("\n", "\r\n"),
            "CR": PROGRAM.replace("\n", "\r"),
            "shebang": "#!/usr/bin/env node\n" + PROGRAM,
            "no final newline": PROGRAM.rstrip(),
            "fence": f"```js\n{PROGRAM}```\n",
        }
        for way, content in contents.items():
            for host in "node", "browser":
                with self.subTest(way=way, host=host):
                    self.assertEqual(self.run_file(content, "--host", host).stdout, "a\nb\n")

    def test_names_make_no_difference(self):
        page = f"<script>{PROGRAM}</script>"
        files = {"A.JS": PROGRAM, "plain": PROGRAM, "第 1 课/事件 (1).js": PROGRAM, "A.HTML": page, "page": page}
        for name, content in files.items():
            with self.subTest(name=name):
                self.assertEqual(self.run_file(content, name=name).stdout, "a\nb\n")

    def test_other_encodings_are_named(self):
        text = "\nconsole.log('你好')"
        for content in text.encode("gbk"), text.encode("utf-16"), bytes(range(256)):
            done = self.run_file(content)
            self.assertEqual(done.returncode, 2)
            self.assertIn("not UTF-8", done.stderr)

    def test_pasted_mistakes_are_named_with_their_line(self):
        causes = {
            "console.log(“hi”)": "curly quotes",
            "console.log（'a'）；": "full-width",
            "console.log('甲'，'乙')": "full-width",
            "f(() =&gt; 1)": "HTML entity",
            "let count: number = 1": "TypeScript",
            "interface Point {}": "TypeScript",
            "new Promise<string>((done) => done())": "TypeScript",
            "const view = <div>hi</div>": "JSX",
        }
        for code, cause in causes.items():
            with self.subTest(code=code):
                done = self.run_file(f"0;\n{code}\n")
                self.assertNotEqual(done.returncode, 0)
                self.assertRegex(done.stderr, f"program.js:2:.*{cause}")

    def test_punctuation_inside_a_string_is_not_blamed(self):
        self.assertNotIn("full-width", self.run_file("console.log('甲，乙' 1)").stderr)


class Confinement(InFolder):
    def setUp(self):
        super().setUp()
        (self.folder / "secret.js").write_text("console.log('SECRET');")
        (self.folder / "own").mkdir()
        (self.folder / "own/link.js").symlink_to("../secret.js")
        (self.folder / "own/up").symlink_to("..")
        (self.folder / "own-too").mkdir()
        (self.folder / "own-too/secret.js").write_text("console.log('SECRET');")
        self.outside = ["../secret.js", "./link.js", "./up/secret.js", "../own-too/secret.js", str(self.folder / "secret.js")]

    def test_nothing_outside_can_be_read(self):
        for path in self.outside:
            program = f"try {{ require('fs').readFileSync('{path}'); }} catch (e) {{ console.log(e.code); }}"
            self.assertEqual(self.run_file(program, name="own/main.js").stdout, "EACCES\n", path)

    def test_nothing_outside_can_be_listed_or_found_to_exist(self):
        program = """const fs = require('fs');
            for (const look of [() => fs.readdirSync('..'), () => fs.statSync('../absent')])
              try { look(); } catch (e) { console.log(e.code); }"""
        self.assertEqual(self.run_file(program, name="own/deep/main.js").stdout, "EACCES\nEACCES\n")

    def test_nothing_outside_can_be_loaded(self):
        ways = {
            "main.js": "require('%s')",
            "static.mjs": "import '%s'",
            "dynamic.mjs": "await import('%s')",
            "page.html": "<script src='%s'></script>",
        }
        for name, way in ways.items():
            for path in self.outside:
                with self.subTest(name=name, path=path):
                    done = self.run_file(way % path, name=f"own/{name}")
                    self.assertEqual(done.stdout, "")
                    self.assertRegex(done.stderr, "Refused by loopscope|Failed to load")

    def test_writes_stay_in_memory(self):
        program = """const fs = require('fs');
            fs.writeFileSync('new.txt', 'made');
            fs.mkdirSync('folder');
            fs.unlinkSync(__filename);
            console.log(fs.readFileSync('new.txt', 'utf8'), fs.existsSync(__filename));"""
        self.assertEqual(self.run_file(program, name="own/main.js").stdout, "made false\n")
        self.assertEqual({path.name for path in (self.folder / "own").iterdir()}, {"main.js", "link.js", "up"})

    def test_no_real_socket_is_opened(self):
        with socket.create_server(("127.0.0.1", 0)) as server:
            server.setblocking(False)
            port = server.getsockname()[1]
            program = f"""const net = require('net');
                net.connect({port}, '127.0.0.1').on('error', (error) => {{
                  console.log(error.code);
                  const own = net.createServer().listen({port}, () => own.close(() => console.log('free')));
                }});"""
            self.assertEqual(self.run_file(program).stdout, "ECONNREFUSED\nfree\n")
            self.assertRaises(BlockingIOError, server.accept)

    def test_no_process_can_be_started(self):
        for program in "require('child_process').execSync('true')", "process.binding('spawn_sync')":
            done = self.run_file(program)
            self.assertEqual(done.returncode, 3)
            self.assertIn("is not modelled", done.stderr)
        self.assertEqual(self.run_file("console.log(typeof std, typeof os, typeof host)").stdout, "undefined undefined undefined\n")

    def test_control_codes_stay_text(self):
        codes = "\x1b]0;title\x07\x1b[2J\u009b2J"
        program = f"""const named = {{ '{codes}'() {{ console.log('{codes}'); }} }};
            setTimeout(named['{codes}']);
            setTimeout(named['{codes}'].bind(null));
            setTimeout(() => {{ throw new Error('{codes}'); }});"""
        for command in ["trace"], ["trace", "--json"], ["orders"], ["compare"]:
            with self.subTest(command=command):
                done = self.run_file(program, *command[1:], command=command[0], name=f"{codes}.js")
                self.assertIn("title", done.stdout)
                self.assertNotRegex(done.stdout + done.stderr, "[\x1b\x07\u009b]")


class Output(InFolder):
    def test_a_full_disk_is_an_error(self):
        for command in "run", "trace", "orders":
            done = self.run_file(PROGRAM, command=command, shell_prefix="exec >/dev/full; ")
            self.assertEqual(done.returncode, 1)
            self.assertIn("No space left", done.stderr)

    def test_a_closed_pipe_ends_the_program_quietly(self):
        (self.folder / "endless.js").write_text("setInterval(() => console.log('again'), 1)")
        for command in "run", "trace":
            for sigpipe in "", "trap '' PIPE; ":
                line = f'{sigpipe}"$0" {command} --max-steps=2000000 "$1" | head -n 1'
                done = subprocess.run(["sh", "-c", line, LOOPSCOPE, self.folder / "endless.js"], capture_output=True, text=True, timeout=60)
                self.assertEqual((done.stdout.count("\n"), done.stderr), (1, ""))


if __name__ == "__main__":
    main()
