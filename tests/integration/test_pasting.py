"""Text as people copy it: in a file, on standard input, and pasted on the screen."""

import support
from teaching import TeachingTest, lesson_names, needs_tmux

LINES = [
    "setTimeout(() => console.log('timer'));",
    "Promise.resolve().then(() => {",
    "  console.log('promise');",
    "});",
    "console.log('script');",
]
CLEAN = "\n".join(LINES) + "\n"
PRINTED = "script\npromise\ntimer\n"


def each_line(template):
    return "".join(template.format(n=n, line=line) + "\n" for n, line in enumerate(LINES, 1))


COPIES = [
    (each_line("{n} {line}"), "line numbers"),
    (each_line("{n:3}.\t{line}"), "line numbers"),
    (each_line("{n} | {line}"), "line numbers"),
    (each_line("{n}{line}"), "line numbers"),
    (each_line("> {line}"), "prompts"),
    (
        f"> {LINES[0]}\nTimeout\n> {LINES[1]}\n... {LINES[2]}\n... {LINES[3]}\n> {LINES[4]}\n",
        "prompts, the answer",
    ),
    (f"javascript\nCopy code\n{CLEAN}", "a code box's label"),
    (f"js\n{CLEAN}", "a code box's label"),
    (f"{CLEAN}复制代码\n", "a code box's label"),
    (f"{CLEAN}```\n", "Markdown fences"),
    (f"```js\n{CLEAN}```\n", "Markdown fences"),
    (CLEAN.replace(";\n", ";\n```\n", 1), "Markdown fences"),
    (
        f"What does this print?\n```js\n{CLEAN}```\nIt prints three words.\n",
        "Markdown fences, the words round the code",
    ),
    (f"它输出什么？\n\n{CLEAN}", "the words round the code"),
    (f"{CLEAN}Output: script promise timer\n", "the answer"),
    (f"{CLEAN}\nOutput:\nscript\npromise\ntimer\n", "the answer"),
    (f"{CLEAN}VM12:5 script\n< Promise {{<fulfilled>: undefined}}\n", "the answer"),
    (f"{CLEAN}\n作者：某人\n链接：https://example.com/1\n", "the words round the code"),
    (f"javascript\n复制\n下载\n{CLEAN}", "a code box's label"),
    (CLEAN.strip() + "复制代码", "a code box's label"),
    (f"{CLEAN}Run code snippet\nExpand snippet\n", "a code box's label"),
    (each_line("{n:02} {line}"), "line numbers"),
    (each_line("{line}  ⇽--- step {n}"), "margin notes"),
    (each_line("\u200b{line}\u2060"), "invisible marks"),
    (
        "Copy code\r\n" + each_line("{n} \u200b{line}\r"),
        "a code box's label, line numbers, invisible marks",
    ),
]
# Each is a program as it stands, though it has the looks of paste noise.
PROGRAMS = [
    ("console.log(`\n```js\n1 a\n2 b\n```\n`.length)".replace("```", r"\`\`\`"), "19\n"),
    ("/*\n```js\nconsole.log('no')\n```\n*/\nconsole.log('yes')", "yes\n"),
    ("console.log('a\u200bb'.length, '← c')", "3 ← c\n"),
    ("const js = 'kept'\nconsole.log(js)\njs", "kept\n"),
    ("console.log(2\n> 1)", "true\n"),
    ("console.log(`\nOutput:\nkept`.length)", "13\n"),
    ("console.log(1) // a;复制代码", "1\n"),
    ("Output: for (;;) break Output\nconsole.log('label')", "label\n"),
]


class Tidying(TeachingTest):
    def test_a_copy_runs_like_the_clean_program_and_says_what_was_dropped(self):
        for text, dropped in COPIES:
            wanted = support.Result(0, PRINTED, f"loopscope: Dropped: {dropped}.\n")
            with self.subTest(text):
                self.assertEqual(wanted, support.loopscope("run", "-", stdin=text))
                self.assertEqual(wanted, support.loopscope("run", self.write("copy.js", text)))

    def test_a_fence_round_a_long_file_is_dropped_too(self):
        text = "```js\n" + "var filler = 1;\n" * 9000 + f"{CLEAN}```\n"
        self.assertEqual(PRINTED, support.loopscope("run", self.write("long.js", text)).stdout)

    def test_a_program_is_never_altered(self):
        for text, printed in PROGRAMS:
            with self.subTest(text):
                result = support.loopscope("run", "-", stdin=text)
                self.assertEqual(support.Result(0, printed, ""), result)

    def test_tidying_changes_no_string_and_joins_no_statements(self):
        for text, printed in (
            ("```js\nconsole.log(`a\n← b`);\n```\n", "a\n← b\n"),
            ("console.log('① a ← b'); ① note", "① a ← b\n"),
            ("> let s = 'abc'\nundefined\n> [1]\n[ 1 ]\n> console.log(s)\nabc\n", "abc\n"),
            ("① console.log('a') ← prints a\n② console.log('b') ② second", "a\nb\n"),
            ("setTimeout(() => {\n  ⑦ console.log('c')\n⑧ }, 0)", "c\n"),
            ("① 同步代码\nconsole.log(1) ← log(1) is first\nconsole.log(2) ← (sync)", "1\n2\n"),
            ("```js\nconst f = () => console.log(1)\n// Output: 1\nawait f()\n```", "1\n"),
            ("console.log(1,\n① 2,\n3); ← 1, 2", "1 2 3\n"),
            ("$ node\n> console.log(1)\n1\n", "1\n"),
            ("js\nsetTimeout(() => console.log(a))\nconst a =\n5", "5\n"),
            ("> setTimeout(() => {})\n> (() => console.log(1))()\n", "1\n"),
        ):
            with self.subTest(text):
                self.assertEqual(printed, support.loopscope("run", "-", stdin=text).stdout)

    def test_what_has_two_readings_is_refused_with_its_line(self):
        for text, complaint in (
            (f"One:\n```js\n{CLEAN}```\nTwo:\n```js\n{CLEAN}```\n", ":10: a second fence"),
            (each_line("{n} {line}").replace("4 }", "9 }"), ":4: the line numbers break off"),
            ("> f(1)\nundefined\nf(2)\n2\n", ":2: a console's replies"),
            ("> let a = 1\na++\n> console.log(a)\n", ":2: this may be code"),
            ("> let a\nundefined\n> a\na =\n 5\n> console.log(a)\n", ":4: this may be code"),
            ("if (1) { ① f() } else {\ng()\n}\n", ":1: this may be code"),
            ("let x = 1; ← x = 5\nconsole.log(x)\n", ":1: this may be code"),
            ("Why?\nconsole.log(1)\nOutput:\nx = f()\n", ":4: this may be code"),
            ("console.log(0)\n① console.log('a') 打印 a\n", ":2: this may be code"),
            ("console.log(2) ① console.log(3)\n", ":1: this may be code"),
            ("const y = 3 ② * 4\nconsole.log(y)\n", ":1: this may be code"),
            ("'use strict'\nSee this:\n```js\ny = 1\n```\n", ":1: this may be code"),
            ("n++\n```js\nconsole.log(n)\n```\n", ":1: this may be code"),
        ):
            result = support.loopscope("run", "-", stdin=text)
            self.assertEqual((2, ""), (result.status, result.stdout))
            self.assertIn(complaint, result.stderr)

    def test_lines_keep_their_numbers(self):
        text = "Why does it fail?\n```js\nconsole.log(1);\nlet = = 2;\n```\n"
        result = support.loopscope("run", self.write("question.js", text))
        self.assertEqual(2, result.status)
        self.assertRegex(result.stderr, r"question\.js:4:.*SyntaxError")

    def test_loupes_own_function_gets_a_hint(self):
        text = "$.on('button', 'click', () => {});"
        hint = "$.on exists only in Loupe"
        self.assertIn(hint, support.loopscope("run", "-", stdin=text).stderr)
        self.assertIn(hint, support.trace("-", stdin=text).printed("stderr"))


@needs_tmux
class Pasting(TeachingTest):
    def start_on_paste(self, **environment):
        terminal = self.start(**environment)
        terminal.wait_for("Paste your own code here")
        terminal.paste(each_line("{n} {line}"))
        terminal.wait_for(" paste  ", "Dropped: line numbers.")
        return terminal

    def test_a_paste_opens_over_whatever_was_open(self):
        terminal = self.start_on_paste()
        terminal.press("Space", "Space")
        terminal.wait_for("› promise")
        terminal.paste("console.log('second')")
        terminal.wait_at(0, "log('second')")
        terminal.press("Escape")
        terminal.wait_at(2, "› promise")
        terminal.press("Escape")
        terminal.wait_for(f"Lessons ({len(lesson_names())})")

    def test_a_paste_that_cannot_run_says_why_and_can_be_edited(self):
        terminal = self.start(VISUAL="sed -i s/=.=/x=/")
        terminal.wait_for("Lessons (")
        terminal.paste("let = = 2;\nconsole.log('mended');")
        terminal.wait_for("SyntaxError")
        terminal.press("e")
        terminal.wait_for("let x= 2;")
        terminal.press("Space")
        terminal.wait_for("› mended")

    def test_a_paste_that_cannot_run_can_be_asked_why(self):
        terminal = self.start()
        terminal.wait_for("Lessons (")
        terminal.paste("console.log(")
        terminal.wait_for("SyntaxError")
        terminal.press("Tab", "Tab", "w")
        terminal.wait_for("Nothing has run yet")

    def test_a_long_complaint_is_shown_to_its_end(self):
        terminal = self.start()
        terminal.wait_for("Lessons (")
        terminal.paste("console.log(‘a’);")
        terminal.wait_for("curly quotes", "unexpected character)")

    def test_saving_asks_before_it_replaces_a_file(self):
        old = self.write("old.js", "mine")
        terminal = self.start_on_paste(HOME=str(self.folder))
        terminal.press("S", "~/old.js", "Enter")
        terminal.wait_for("Replace the file")
        terminal.press("Enter")
        terminal.wait_for("Not saved.")
        self.assertEqual("mine", old.read_text())
        terminal.press("S", "~/page.html", "Enter")
        terminal.wait_for("Not saved: it would not run")
        terminal.press("S", "~/old", "Left", "Tab", ".js", "Enter", "y")
        terminal.wait_for("Saved as")
        self.assertEqual(CLEAN, old.read_text())
        terminal.press("S", "~/nowhere/new.js", "Enter")
        terminal.wait_for("Not saved: No such file")

    def test_the_invitation_offers_editing_only_where_there_is_any(self):
        for arguments in ([], ["quiz"]):
            terminal = self.start(*arguments)
            terminal.wait_for("Lessons (")
            terminal.press("Up" if arguments else "Down")
            screen = terminal.wait_for("Your own code", "harm.")
            self.assertEqual(not arguments, "e edits it" in screen)

    def test_an_empty_paste_opens_nothing(self):
        terminal = self.start()
        terminal.wait_for("Lessons (")
        terminal.paste(" \n")
        terminal.wait_for("Lessons (", "The paste is empty.")


if __name__ == "__main__":
    support.main()
