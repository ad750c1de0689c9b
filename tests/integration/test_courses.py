"""Courses: Markdown files, chapters, the glossary, supposed time, and their recordings."""

import html
import os
import re
from concurrent.futures import ThreadPoolExecutor

import support
from teaching import PROGRAM, RACE, TeachingTest, lesson_names, needs_tmux, picture_text

NOTES = """\
---
title: settings of a blog
---
# Tea

## Water

A kettle is *slow*.

### Boiling

```js
setTimeout(() => console.log('boiled'), 5);
console.log('on');
```

```sh
node boil.js
```

### Spilling

- In a list:

  ```javascript title="spill.js"
  console.log('fine');
  let = = 1;
  ```

## Cups

~~~html
<script>console.log(typeof document)</script>
~~~

```
console.log('no language');
null.cup;
```

```
plain output
```
"""
BUTTONS = """\
<button id="a"></button><button id="b"></button>
<script>
a.onclick = function first() {
  Promise.resolve().then(function job() {
    //@ takes 4 ms
  });
  //@ takes 8 ms
};
b.onclick = function second() {
  //@ takes 5ms, or so
};
//@ takes 0.015 s
</script>
"""
CLICKS = ("--click", "#a@5", "--click", "#b@12")
LARGEST_BYTES = 400_000


class NotesTest(TeachingTest):
    def setUp(self):
        super().setUp()
        self.notes = self.write("notes.md", NOTES)

    def run_here(self, *arguments):
        return support.loopscope(*arguments, cwd=self.folder)


class Markdown(NotesTest):
    def test_fences_of_code_are_listed_under_their_headings(self):
        wanted = [
            "notes.md#1 Boiling",
            "notes.md#2 Spilling (cannot run: line 27)",
            "notes.md#3 Cups",
            "notes.md#4 Cups (2)",
        ]
        for text in (NOTES, "\ufeff" + NOTES.replace("\n", "\r\n")):
            self.write("notes.md", text)
            listed = self.run_here("lessons", "notes.md").stdout.splitlines()
            self.assertEqual(wanted, [" ".join(line.split()) for line in listed])

    def test_a_number_names_one_example(self):
        self.assertEqual("on\nboiled\n", self.run_here("run", "notes.md#1").stdout)
        self.assertEqual("object\n", self.run_here("run", "notes.md#3").stdout)
        for name in ("notes.md", "notes.md#0", "notes.md#5", "notes.md#x"):
            result = self.run_here("run", name)
            self.assertEqual(2, result.status)
            self.assertIn("from notes.md#1 to #4", result.stderr)

    def test_errors_give_the_line_in_the_markdown(self):
        self.assertRegex(self.run_here("run", "notes.md#2").stderr, r"notes\.md:27:.*SyntaxError")
        self.assertRegex(self.run_here("run", "notes.md#4").stderr, r"notes\.md:38:.*TypeError")
        self.write("late.md", "Words.\n\n```js\nclass A { f() { this.#none; } }\n```\n")
        self.assertRegex(self.run_here("run", "late.md").stderr, r"late\.md:4:.*SyntaxError")

    def test_a_file_with_one_program_is_that_program(self):
        for text in ("Look:\n\n```js\nconsole.log(1)\n```\n", "console.log(1)\n"):
            self.assertEqual("1\n", self.run_here("run", self.write("one.md", text)).stdout)

    def test_a_file_with_no_program_or_too_many_is_refused(self):
        for text, status, complaint in (
            ("<!-- nothing -->\n", 2, "neither prose nor"),
            ("```js\nf()\n```\n" * 1001, 3, "limit of 1000 examples"),
        ):
            result = self.run_here("lessons", self.write("bad.md", text))
            self.assertEqual(status, result.status)
            self.assertIn(complaint, result.stderr)


@needs_tmux
class OnScreen(NotesTest):
    def test_headings_are_chapters_and_prose_is_the_introduction(self):
        terminal = self.start(self.notes)
        screen = terminal.wait_for(" Water", "1 Boiling", "2 ✗ Spilling", "A kettle is slow.")
        self.assertNotIn("settings", screen)

    def test_saving_reloads_and_keeps_the_place(self):
        terminal = self.start(self.notes)
        terminal.wait_for("Lessons (4)")
        terminal.press("Enter", "Enter", "Space")
        terminal.wait_for(" 1  Boiling  notes.md", "› on")
        earlier = "## First\n```js\nconsole.log(0);\n```\n## Water"
        self.write("notes.md", NOTES.replace("## Water", earlier).replace("'on'", "'lit'"))
        terminal.wait_for(" 2  Boiling  notes.md", "› lit", " 1/2 ")
        terminal.press("q")
        terminal.wait_for("Lessons (5)", "›  2 Boiling")

    def test_the_end_of_a_lesson_leads_to_the_next(self):
        title = support.loopscope("lessons").stdout.splitlines()[1].split(maxsplit=2)[2]
        terminal = self.start(lesson_names()[0])
        self.assertNotIn("next lesson", terminal.wait_at(0))
        terminal.press("End")
        terminal.wait_for("Enter next lesson")
        terminal.press("Enter")
        terminal.wait_at(0, f" 2  {title}  ")

    def test_the_glossary_has_the_words_that_are_on_screen(self):
        terminal = self.start(self.write("program.js", PROGRAM))
        terminal.wait_at(0)
        terminal.resize(100, 60)
        terminal.wait_until(lambda screen: "q quit" in screen.splitlines()[-1], "the new size")
        terminal.press("Space", "w", "?")
        terminal.wait_for("Words on this screen")
        terminal.press("x", "?")
        screen = terminal.wait_for("Words on this screen", "The phase after poll")
        self.assertNotIn("painted", screen)

    def test_a_quiz_adds_up_each_chapter(self):
        example = "```js\nconsole.log('a');\nconsole.log('b'); // second\n```\n"
        self.write("notes.md", f"## Water\n{example * 2}## Cups\n{example}")
        terminal = self.start("quiz", self.notes)
        for order in ("a b", "b a"):
            self.assertNotIn("second", terminal.wait_for("Lessons (3)", "log('b')"))
            terminal.press("Enter")
            terminal.wait_for("What prints next?")
            terminal.press("t", order, "Enter")
            terminal.wait_until(lambda screen: "0 of 0" not in screen, "a score")
            terminal.press("q")
            terminal.wait_for("Lessons (3)")
            terminal.press("Down")
        terminal.press("q")
        screen = terminal.wait_for("exit status 0")
        scores = re.findall(r"Score: (\d+) of (\d+)", screen)
        right, asked = (sum(map(int, column)) for column in zip(*scores, strict=True))
        self.assertEqual(2, len(scores))
        self.assertIn(f"Total for Water: {right} of {asked}", screen)
        self.assertNotIn("Total for Cups", screen)


class Manual(TeachingTest):
    def test_the_first_page_opens_as_a_course_and_prints_what_it_says(self):
        page = support.TESTS.parent / "docs" / "first-ten-minutes.md"
        self.assertEqual("script\npromise\ntimer\n", support.loopscope("run", page).stdout)


class SupposedTime(TeachingTest):
    def test_it_holds_the_stack_while_clicks_wait(self):
        trace = support.trace(self.write("buttons.html", BUTTONS), *CLICKS)
        ends = [round(step["time"]) for step in trace.of_kind("end")]
        self.assertEqual([15, 23, 27, 32], ends[:4])

    def test_the_screen_says_that_it_is_supposed(self):
        page = self.write("buttons.html", BUTTONS)
        step = support.trace(page).of_kind("end")[0]["step"]
        picture = self.record(page, "out.svg", "--at", str(step))
        self.assertIn("Thistimeissupposed", picture_text(picture))

    def test_run_spends_it_too_and_text_does_not(self):
        source = """const start = Date.now();
            for (let i = 0; i < 3; i++) {
              // @Takes 10 ms
            }
            const text = `
              //@ takes 500 ms
            `;
            console.log(Date.now() - start);"""
        self.assertEqual("30\n", support.loopscope("run", "-", stdin=source).stdout)

    def test_one_that_cannot_count_is_named(self):
        for source in ("//@ takes long\nf = 1;", "f = [\n//@ takes 5 ms\n1];"):
            result = support.loopscope("trace", "-", stdin=source)
            self.assertIn("Ignored, as it needs", result.stdout)

    def test_verify_says_that_node_will_not_spend_it(self):
        result = support.loopscope("verify", self.write("a.js", "//@ takes 8 ms\nconsole.log(1)"))
        self.assertIn("Real Node does not spend", result.stdout)


class Recordings(NotesTest):
    def test_every_lessons_page_and_animation_is_small(self):
        def sizes(name):
            page = self.record(name, f"{name}.html")
            animation = self.record(name, f"{name}.svg", "--animate")
            return max(page.stat().st_size, animation.stat().st_size), name

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            size, name = max(pool.map(sizes, lesson_names()))
        self.assertLess(size, LARGEST_BYTES, name)

    def test_each_view_can_be_pictured_played_and_handed_out(self):
        program = self.write("view.js", "let n = 0;\n(async () => { await 0; n++; })();\n")
        titles = {view: view.title() for view in ("timeline", "calls", "variables", "promises")}
        for view, title in (titles | {"engine": "What the engine does", "why": "Why"}).items():
            for name, *options in (["a.svg"], ["b.svg", "--animate"], ["c.html"], ["d.md"]):
                with self.subTest(view=view, name=name):
                    file = self.record(program, name, "--view", view, *options)
                    self.assertRegex(file.read_text(), f">{title}| {title}.* ─")

    def test_a_worksheet_keeps_its_answers_for_the_key(self):
        source = "// title: Tea\n// point: Six.\nconsole.log(2 * 3); // six\nsetTimeout(Date);\n"
        sheet = self.record(self.write("tea.js", source), "out.md", "--worksheet").read_text()
        questions, key = sheet.split("\n# Key\n")
        self.assertIn("console.log(2 * 3);\n", questions)
        self.assertNotRegex(questions, r"(?i)six|\b6 \|\n|printed")
        self.assertEqual(2, len(re.findall(r"^\| \d+ \| \\_", questions, re.MULTILINE)))
        self.assertRegex(key, r"(?s)Six\..*\n1\. 6\n.*printed \"6\"")

    def test_a_key_has_both_ways_of_a_race(self):
        sheet = self.record(self.write("race.js", RACE), "out.md", "--worksheet").read_text()
        self.assertRegex(sheet, r"(?s)1\. timeout\n2\. immediate.*right too.*immediate\ntimeout\n")

    def test_a_worksheet_tells_of_the_clicks(self):
        page = self.write("buttons.html", BUTTONS)
        sheet = self.record(page, "out.md", "--worksheet", *CLICKS).read_text()
        self.assertRegex(sheet, r"(?s)//@ takes 4 ms.*At 5 ms: clicks \\#a.*\n# Key\n")

    def test_a_course_goes_on_past_an_example_that_cannot_run_or_end(self):
        self.write("notes.md", NOTES + "```js\nsetInterval(() => {}, 1);\n```\n")
        for name in ("out.html", "out.md"):
            result = self.run_here("record", "notes.md", "-o", name, "--no-motion")
            self.assertEqual(0, result.status)
            self.assertRegex(result.stderr, r"(?s)#2: notes\.md:27:.*#5: .*1000 steps")
            text = html.unescape((self.folder / name).read_text())
            self.assertRegex(
                text, r'(?s)A kettle is \S*slow.*"boiled".*SyntaxError.*printed "object"'
            )
            self.assertNotIn(str(self.folder), text)

    def test_a_folder_can_hold_its_own_page_but_loses_no_lesson(self):
        self.write("tea.js", PROGRAM)
        lesson = self.write("page.html", BUTTONS)
        first = self.record(self.folder, "course.html").read_bytes()
        self.assertEqual(first, self.record(self.folder, "course.html").read_bytes())
        self.assertEqual(2, support.loopscope("record", self.folder, "-o", lesson).status)
        self.assertEqual(BUTTONS, lesson.read_text())

    def test_what_a_format_cannot_do_is_refused(self):
        for arguments, complaint in (
            (["notes.md", "-o", "a.svg"], "such as notes.md#1"),
            (["notes.md", "-o", "a.html", "--at", "1"], "--at takes one program"),
            (["notes.md", "-o", "notes.md"], "is the program itself"),
            (["notes.md#1", "-o", "notes.md"], "is the program itself"),
            (["notes.md#1", "-o", "a.html", "--animate"], "ends in .svg"),
            (["notes.md#1", "-o", "a.svg", "--worksheet"], "ends in .md"),
            (["notes.md#1", "-o", "a.svg", "--view", "ring"], "timeline"),
        ):
            result = self.run_here("record", *arguments)
            self.assertEqual(2, result.status)
            self.assertIn(complaint, result.stderr)
        self.assertEqual([self.notes], list(self.folder.iterdir()))
        self.assertEqual(NOTES, self.notes.read_text())


if __name__ == "__main__":
    support.main()
