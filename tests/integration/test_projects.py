"""TypeScript, a project's root, and packages: what no real runtime prints about them."""

import re

import support


class ProjectTest(support.FolderTest):
    def setUp(self):
        super().setUp()
        self.folder = self.folder.resolve()

    def write(self, name, source):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        return super().write(name, source)

    def run_file(self, name, source, *options):
        return support.loopscope("run", *options, self.write(name, source))


class TypeScript(ProjectTest):
    TYPED = "const twice = (n: number): number => n * 2;\nconsole.log(twice(2));\n"

    def test_it_runs_from_a_file_a_fence_or_a_paste_in_any_host(self):
        self.write("notes.md", f"# One\n\n```ts\n{self.TYPED}```\n\n```\n{self.TYPED}```\n")
        self.write("page.html", "<!doctype html><script type=module src=a.ts></script>")
        for ending in "ts", "mts", "cts":
            self.write(f"a.{ending}", self.TYPED)
        ways = "a.ts", "a.mts", "a.cts", "notes.md#1", "notes.md#2", "page.html", "-"
        for way in *ways, "--host browser a.ts", "--host node10 a.ts":
            with self.subTest(way):
                result = support.loopscope("run", *way.split(), stdin=self.TYPED, cwd=self.folder)
                self.assertEqual((0, "4\n"), (result.status, result.stdout), result.stderr)

    def test_a_paste_is_tidied_as_javascript_is(self):
        paste = f"What does this print?\n```typescript\n{self.TYPED}```\n"
        self.assertEqual("4\n", support.loopscope("run", "-", stdin=paste).stdout)

    def test_a_paste_whose_only_types_look_like_comparisons(self):
        paste = "new Promise<string>((done) => done('a')).then(console.log)"
        self.assertEqual("a\n", support.loopscope("run", "-", stdin=paste).stdout)

    def test_steps_quote_the_original(self):
        text = support.loopscope("trace", self.write("a.ts", self.TYPED)).stdout
        self.assertIn("const twice = (n: number): number => n * 2;", text)
        self.assertIn("twice(2) :1  n * 2", text)

    def test_what_node_refuses_is_refused_in_its_words(self):
        # The words are those of module.stripTypeScriptTypes in Node 24.16.
        refusals = {
            "enum A { B }": "TypeScript enum is not supported in strip-only mode",
            "class A { constructor(private a) {} }": "TypeScript parameter property is not",
            "namespace A { export const b = 1 }": "TypeScript namespace declaration is not",
            "module A {}": "`module` keyword is not supported. Use `namespace` instead.",
            "import a = require('a')": "TypeScript import equals declaration is not",
            "export = 1": "TypeScript export assignment is not",
            "let a = <number>b": "The angle-bracket syntax for type assertions",
        }
        for source, words in refusals.items():
            with self.subTest(source):
                result = self.run_file("a.ts", f"console.log(1)\n{source}\n")
                self.assertEqual((2, ""), (result.status, result.stdout))
                self.assertRegex(result.stderr, rf"a\.ts:2:\d+: SyntaxError: {re.escape(words)}")

    def test_a_mistake_is_told_with_its_line(self):
        for source in "let a: = 1", "let b: number = (1", "let c = “d” as string":
            with self.subTest(source):
                result = self.run_file("a.ts", f"let z: 1\n{source}\n")
                self.assertEqual(2, result.status)
                self.assertIn("a.ts:2:", result.stderr)

    def test_a_javascript_file_keeps_its_comparisons(self):
        source = "const [f, a, b] = [1, 2, 0]; console.log(f<a>(b))"
        self.assertEqual("true\n", self.run_file("a.js", source).stdout)
        self.assertIn("ends in .ts", self.run_file("a.js", self.TYPED).stderr)


class Root(ProjectTest):
    READ = "console.log(require('../lib/db'))"

    def setUp(self):
        super().setUp()
        self.write("app/lib/db.js", "module.exports = 'db'")

    def test_it_is_the_nearest_folder_with_a_manifest(self):
        self.write("app/package.json", "\ufeff{}")
        self.assertEqual("db\n", self.run_file("app/src/main.js", self.READ).stdout)

    def test_without_one_it_is_the_scripts_folder_and_a_refusal_names_it(self):
        result = self.run_file("app/src/main.js", self.READ)
        self.assertEqual((1, ""), (result.status, result.stdout))
        self.assertIn(f"outside the root, {self.folder}/app/src. --root", result.stderr)

    def test_the_user_may_name_it(self):
        root = self.folder / "app"
        self.assertEqual("db\n", self.run_file("app/src/a.js", self.READ, "--root", root).stdout)
        piped = support.loopscope("run", "--root", root, "-", stdin=self.READ.replace("..", "."))
        self.assertEqual("db\n", piped.stdout)
        result = self.run_file("app/src/a.js", self.READ, "--root", root / "lib" / "db.js")
        self.assertEqual(2, result.status)
        self.assertIn("Not a directory", result.stderr)

    def test_it_is_never_the_home_folder_unless_named(self):
        home = self.folder / "app"
        self.write("app/package.json", "{}")
        below = self.write("app/src/main.js", self.READ)
        beside = self.write("app/main.js", "require('fs').readFileSync(__filename)\n"
                            "console.log('itself'); console.log(require('./lib/db'))")

        def run(*arguments):
            return support.execute("env", f"HOME={home}", support.LOOPSCOPE, "run", *arguments)

        self.assertIn(f"outside the root, {home}/src.", run(below).stderr)
        self.assertEqual("itself\n", run(beside).stdout)
        self.assertIn("unless --root names a folder", run(beside).stderr)
        self.assertEqual("itself\ndb\n", run("--root", home, beside).stdout)

    def test_a_link_may_not_leave_it(self):
        self.write("app/package.json", "{}")
        self.write("secret/index.js", "console.log('leaked')")
        (self.folder / "app/node_modules").mkdir()
        for link in "app/linked", "app/node_modules/linked":
            (self.folder / link).symlink_to(self.folder / "secret")
        uses = ("require('./linked')", "require('linked')", "import 'linked'",
                "console.log(require('fs').readFileSync('linked/index.js', 'utf8'))")
        for use in uses:
            with self.subTest(use):
                result = self.run_file("app/main.js", use)
                self.assertEqual((1, ""), (result.status, result.stdout))
                self.assertIn(f"linked leads outside the root, {self.folder}/app.",
                              result.stderr.replace("/index.js", ""))

    def test_a_package_above_it_is_refused_and_not_said_to_be_missing(self):
        self.write("node_modules/hoisted/index.js", "")
        result = self.run_file("app/main.js", "require('hoisted')")
        self.assertIn("node_modules/hoisted leads outside the root", result.stderr)

    def test_a_page_may_climb_to_it(self):
        self.write("app/package.json", "{}")
        self.write("app/lib/word.js", "export default 'word'")
        page = "<script type=module>import w from '../lib/word.js'; console.log(w)</script>"
        self.assertEqual("word\n", self.run_file("app/site/index.html", page).stdout)
        (self.folder / "app/package.json").unlink()
        self.assertIn("leads outside the root", self.run_file("app/site/index.html", page).stderr)

    def test_verify_gives_a_copy_the_same_surroundings(self):
        self.write("app/package.json", '{ "type": "module" }')
        self.write("app/lib/db.cjs", "module.exports = 'db'")
        read = "console.log(require('../lib/db.cjs'))"
        notes = self.write("app/notes/a.md", f"```js\n{read}\n```\n")
        self.assertEqual(0, support.loopscope("verify", notes).status)
        piped = support.loopscope("verify", "--root", self.folder / "app", "-",
                                  stdin=read.replace("..", "."))
        self.assertEqual(0, piped.status, piped.stdout)
        self.assertEqual(["db.cjs", "db.js"], sorted(p.name for p in self.folder.glob("app/lib/*")))

    def test_verify_tells_the_root_from_a_folder_whose_name_starts_alike(self):
        look = "console.log(require('path').basename(__dirname) === '2')"
        notes = self.write("app2/a.md", f"```js\n{look}\n```\n")
        result = support.loopscope("verify", "--root", self.folder / "app", notes)
        self.assertEqual(0, result.status, result.stdout)


class Manifest(ProjectTest):
    ORDER = "process.nextTick(console.log, 'tick'); queueMicrotask(() => console.log('micro'))"

    def test_its_type_decides_unless_the_ending_does(self):
        self.write("package.json", '{ "type": "module" }')
        self.assertEqual("micro\ntick\n", self.run_file("a.js", self.ORDER).stdout)
        self.assertEqual("micro\ntick\n", self.run_file("a.ts", self.ORDER).stdout)
        self.assertEqual("tick\nmicro\n", self.run_file("a.cjs", self.ORDER).stdout)

    def test_a_broken_one_is_told_with_its_line(self):
        for text, line in ('{\n"a": 1,\n}', 3), ("", 1), ("[]", 1), ('{ "type": 5 }', 1):
            with self.subTest(text):
                self.write("package.json", text)
                result = self.run_file("a.js", "console.log(1)")
                self.assertEqual((2, ""), (result.status, result.stdout))
                self.assertIn(f"Invalid package config {self.folder}/package.json:{line}:",
                              result.stderr)

    def test_a_missing_package_is_told_at_its_line(self):
        result = self.run_file("a.mjs", "// 'express' is not here\nimport express from 'express'")
        self.assertEqual(1, result.status)
        self.assertRegex(result.stderr, r"a\.mjs:2:.*Cannot find package 'express'")

    def test_a_missing_export_is_told_at_its_line(self):
        self.write("b.ts", "export interface Row {}\nexport const a = 1")
        self.write("c.ts", "import { a } from './b.ts'\nimport { Row } from './b.ts'")
        self.assertRegex(self.run_file("a.ts", "import './c.ts'").stderr, r"c\.ts:2:.*import type")

    def test_the_wrong_kind_of_module_is_named(self):
        self.write("package.json", '{ "type": "commonjs" }')
        self.assertIn("Cannot use import statement outside a module",
                      self.run_file("a.js", "import fs from 'fs'").stderr)
        self.write("package.json", '{ "type": "module" }')
        self.assertIn("this file is an ES module", self.run_file("a.js", "require('fs')").stderr)

    def test_one_that_is_linked_from_outside_is_not_quoted(self):
        self.write("token.txt", "hunter2")
        self.write("app/sub/x.js", "")
        (self.folder / "app/sub/package.json").symlink_to(self.folder / "token.txt")
        result = self.run_file("app/a.js", "require('./sub/x.js')")
        self.assertIn("Invalid package config", result.stderr)
        self.assertNotIn("hunter", result.stderr)


class Packages(ProjectTest):
    PACKAGE = """
        const call = (action) => [action].forEach((each) => each());
        exports.now = (action) => call(action);
        exports.later = async (action) => {
          await new Promise((done) => setTimeout(done, 5));
          return Promise.resolve().then(() => Promise.resolve(call(action))).catch(() => {});
        };
    """
    MAIN = """const { now, later } = require('@tiny/kit');
        now(function first() { console.log(1) });
        later(function second() { console.log(2) });
    """

    def setUp(self):
        super().setUp()
        self.write("node_modules/@tiny/kit/index.js", self.PACKAGE)
        self.main = self.write("main.js", self.MAIN)

    def files_stepped(self, *options):
        steps = support.trace(*options, self.main).of_kind("statement")
        return {step["stack"][0]["file"].rpartition("/")[2] for step in steps}

    def test_they_have_steps_only_when_asked(self):
        self.assertEqual({"main.js"}, self.files_stepped())
        self.assertEqual({"main.js", "index.js"}, self.files_stepped("--step-into", "@tiny/kit"))

    def test_their_frames_fold_into_one(self):
        steps = support.trace(self.main).of_kind("statement")
        stacks = [[frame["name"] for frame in step["stack"]] for step in steps]
        self.assertIn(["first", "@tiny/kit", "(script)"], stacks)
        self.assertIn(["second", "@tiny/kit"], stacks)

    def test_their_callbacks_go_by_their_name(self):
        text = support.loopscope("trace", self.main).stdout
        self.assertIn("wait-timer: [@tiny/kit setTimeout]", text)
        self.assertIn("The package's [@tiny/kit then] called second()", text)
        self.assertIn("--step-into @tiny/kit", text)
        self.assertNotRegex(text, r"line 0\b")

    def test_their_listeners_on_one_element_are_one_entry(self):
        self.write("node_modules/ui/index.js", '''
            const hear = () => {};
            for (const type of ['abort', 'click', 'keyup']) root.addEventListener(type, hear);
            setTimeout(() => root.removeEventListener('click', hear));''')
        page = self.write("a.html", '<p id="root"><script src="node_modules/ui/index.js"></script>')
        lines = support.loopscope("trace", page).stdout.splitlines()
        changes = [line.strip() for line in lines if "wait-event" in line]
        kept = [change.split()[0] + change.split()[-1].strip("]") for change in changes]
        self.assertEqual(["+abort", "-abort", "+click", "-click", "+abort"], kept)

    def test_an_error_in_one_names_the_users_line_too(self):
        result = self.run_file("a.js", "\nrequire('@tiny/kit').now(5)")
        self.assertRegex(result.stderr, r"(?s)@tiny/kit/index\.js:2:.*at .*a\.js:2:")

    def test_a_large_one_takes_time_to_load(self):
        self.write("node_modules/big/index.js", "// padding\n" * 50000)
        source = "setTimeout(console.log, 5, 'timer'); require('big'); setImmediate(console.log, 1)"
        self.assertEqual("timer\n1\n", self.run_file("a.js", source).stdout)

    def test_a_module_that_is_not_modelled_stops_one_only_when_used(self):
        self.write("node_modules/shell/index.js",
                   "const cp = require('child_process'); exports.run = () => cp.exec('ls')")
        result = self.run_file("a.js", "const { run } = require('shell'); console.log(1)\nrun()")
        self.assertEqual((3, "1\n"), (result.status, result.stdout))
        self.assertIn("a.js:2: `child_process.exec` is not modelled", result.stderr)


class Stores(ProjectTest):
    def test_a_store_shows_among_the_variables(self):
        main = self.write("main.js", """
            const job = new (require('async_hooks').AsyncLocalStorage)();
            job.run('order 7', () => setTimeout(() => console.log(job.getStore()), 9));
            setTimeout(() => console.log(job.getStore()), 1);
        """)
        store, seen = None, []
        for change in (change for step in support.trace(main).steps for change in step["changes"]):
            store = change["value"] if change.get("name") == "job.store" else store
            seen += [(change["text"], store)] if "stream" in change else []
        self.assertEqual([("undefined\n", "undefined"), ("order 7\n", "'order 7'")], seen)


if __name__ == "__main__":
    support.main()
