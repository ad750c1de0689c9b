"""An error has the right words, and is blamed on the right line."""

import support


class ErrorTest(support.FolderTest):
    def run_source(self, source, *options, name="main.js"):
        return support.loopscope("run", *options, self.write(name, source))


class Places(ErrorTest):
    def test_a_rejection_is_blamed_where_it_began(self):
        innocent = "\nasync function outer() { await inner() }\nouter()\n"
        innocent += "Promise.resolve().then(() => 1).then(() => 2).then(() => 3)\n"
        for body in (
            "await 0\n throw new Error('x')",
            "await 0\n throw 'text'",
            "await 0\n null.member",
            "const error = new Error('x')\n throw error",
            "await 0\n return Promise.reject(42)",
            "await new Promise((_, reject) =>\n setTimeout(() => reject(new Error('x'))))",
        ):
            with self.subTest(body):
                result = self.run_source(f"async function inner() {{\n {body}\n}}{innocent}")
                self.assertRegex(result.stderr, r"\Amain\.js:3:")

    def test_no_line_is_blamed_for_an_error_that_none_made(self):
        result = self.run_source("require('fs').promises.readFile('absent')\nlet innocent")
        self.assertEqual(1, result.status)
        self.assertNotIn("main.js:2", result.stderr)

    def test_brackets_that_do_not_match_are_told_in_the_file_s_own_terms(self):
        for name in "main.js", "main.cjs", "main.mjs":
            for source, pattern in {
                "function f() {\n  g()\n\n": r":2:6: .*Unexpected end of input",
                "g([1,\n": r":1:6: .*Unexpected end of input",
                "g()\n}\ng()\n": r":2:1: .*'}'",
            }.items():
                with self.subTest(name=name, source=source):
                    result = self.run_source(source, name=name)
                    self.assertEqual(2, result.status)
                    self.assertRegex(result.stderr, pattern)

    def test_steps_do_not_move_the_error_of_a_constructor_without_super(self):
        source = "class A extends Object {\n constructor() {\n  let a\n }\n}\nnew A()"
        program = self.write("main.js", source)
        changes = [change for step in support.trace(program).steps for change in step["changes"]]
        traced = "".join(change["text"] for change in changes if change.get("stream") == "stderr")
        line = support.loopscope("run", program).stderr.split(":")[1]
        self.assertIn(f"at main.js:{int(line)}", traced)

    def test_a_thrown_object_is_not_blamed_on_an_earlier_error(self):
        source = (
            "function f() { try { null.x } catch (e) {} }\nf()\nsetTimeout(() => { f()\n"
            "throw { a: 1 } })"
        )
        self.assertIn("program.js:4:", self.run_command(source).stderr)


class Messages(ErrorTest):
    def test_an_empty_pattern_of_undefined_is_a_type_error(self):
        result = self.run_command("try { const {} = undefined } catch (e) { console.log(e.name) }")
        self.assertEqual("TypeError\n", result.stdout)

    def test_a_stray_await_is_named_even_beside_markup(self):
        result = support.loopscope(
            "run", self.write("page.html", "<script>console.log(1); await 1</script><p>")
        )
        self.assertIn("await works only in an async function", result.stderr)

    def test_a_programs_own_message_is_never_reworded(self):
        source = (
            "const e = new Error('not a function'); e.stack = ''; "
            "try { throw e } catch (x) { console.log(x.message) }"
        )
        self.assertEqual("not a function\n", self.run_command(source).stdout)

    def test_a_constant_is_told_from_a_property_of_the_same_name(self):
        result = self.run_command("const x = 1, o = { x: 2 }; x = o.x")
        self.assertIn("Assignment to constant variable.", result.stderr)

    def test_a_refused_read_is_told_even_if_the_program_catches_it(self):
        for read in "require('../x')", "require('fs').readFileSync('../x/y')":
            result = self.run_source(f"try {{ {read} }} catch (e) {{ console.log(e.code) }}")
            self.assertEqual("EACCES\n", result.stdout)
            self.assertIn("leads outside the root", result.stderr)

    def test_a_loop_that_an_error_ends_is_not_endless(self):
        rows = "const rows = Array(5000).fill({}); let i = 0, row\n"
        for loop in "while (true) rows[i++].seen = 1", "for (;;) { i++; if (i > 4999) row.x }":
            result = self.run_source(f"{rows}try {{ {loop} }} catch {{ console.log('left') }}")
            self.assertEqual("left\n", result.stdout, result.stderr)
        self.assertIn("can never end", self.run_source("let i = 0; while (true) i++").stderr)


if __name__ == "__main__":
    support.main()
