"""Markdown as a lecture: slides, examples that must not be lost, and one key through it all."""

import re

import support
from teaching import TeachingTest, needs_tmux
from terminal import CommandTerminal

LECTURE = support.TESTS.parent / "docs" / "lecture.md"
NOTES = """\
+++
title = "settings of a blog"
+++
# Tea

## Water

1. Fill the **kettle**
   - with `cold` water
2. Wait

> A watched pot.

| Tea | Minutes |
|---|---|
| green | 2 |

```text
cup ◀── pot
```

### Boiling

```js
setTimeout(() => console.log('boiled'), 5);
```

It boils *later*.

## Cups

No code here.

## Pouring

```js
console.log('pour');
```

## Goodbye
"""
CODE = "```js\nconsole.log('found');\n```\n"


class Examples(TeachingTest):
    def listed(self, name, text):
        result = support.loopscope("lessons", self.write(name, text).name, cwd=self.folder)
        self.assertEqual(0, result.status, result.stderr)
        return len(result.stdout.splitlines()), result.stderr

    def test_no_tag_hides_an_example_or_moves_its_lines(self):
        indented = "".join(f"    {line}\n" for line in CODE.splitlines())
        for name, before, code in (
            ("a.mdx", "import Tabs from 'tabs';\n\n<Tabs>\n<TabItem value='a'>\n", CODE),
            ("b.mdx", "<Tabs\n  values={[1, 2]}\n>\n  <TabItem>\n", indented),
            ("c.md", "<details>\n<summary>The answer</summary>\n", CODE),
            ("d.md", "<img src='cup.png'>\n", CODE),
            ("e.md", "<script>\nunclosed\n\n", CODE),
            ("f.md", "<!--\n```js\nhidden();\n```\n-->\n", CODE),
        ):
            with self.subTest(name):
                text = before + code.replace("console.log('found')", "null.found")
                self.assertEqual((1, ""), self.listed(name, text))
                result = support.loopscope("run", self.folder / name)
                self.assertIn(f"{name}:{before.count(chr(10)) + 2}:", result.stderr)

    def test_an_anchor_is_no_part_of_a_title(self):
        notes = self.write("a.md", f'## <a name="x"></a>Press <kbd>w</kbd><!-- c -->\n{CODE}')
        self.assertRegex(support.loopscope("lessons", notes).stdout, r"#1 +Press w\n")

    def test_tags_inside_an_example_are_left_alone(self):
        page = "- ```html\n  <div id=a>\n  <!-- c -->\n  </div>\n  <script>\n"
        page += "  console.log(a.childNodes.length)\n  </script>\n  ```\n"
        self.assertEqual("3\n", support.loopscope("run", self.write("a.md", page)).stdout)

    def test_fences_that_do_not_pair_are_named_by_line(self):
        count, said = self.listed("a.md", f"{CODE}```\nwords\n\n{CODE}{CODE}```\nmore\n")
        self.assertEqual(2, count)
        self.assertRegex(said, r"a\.md:7: this starts a fence, but that of line 4 is open")
        self.assertRegex(said, r"a\.md:13: this fence is never closed")
        self.assertEqual((1, ""), self.listed("b.md", f"````md\n{CODE}````\n{CODE}"))

    def test_very_deep_markdown_keeps_its_words(self):
        text = ">" * 50000 + " deep\n\n" + "*a " * 5000 + "b" + "*" * 5000 + "\n"
        self.assertIn("deep", self.record(self.write("a.md", text), "a.cast").read_text())


class Exports(TeachingTest):
    def test_no_section_vanishes_from_any_format(self):
        notes = self.write("notes.md", NOTES)
        wanted = [
            "kettle",
            "watched pot",
            "green",
            "pot",
            "boiled",
            "boils",
            "No code here",
            "Goodbye",
        ]
        for name, *options in (["a.html"], ["a.md"], ["a.cast"], ["a.svg", "--animate"]):
            with self.subTest(name):
                text = self.record(notes, name, *options).read_text()
                self.assertEqual([], [words for words in wanted if words not in text])
                self.assertNotIn("settings of", text)

    def test_a_handout_keeps_a_table_and_a_worksheet_moves_what_follows_to_its_key(self):
        notes = self.write("notes.md", NOTES)
        self.assertRegex(self.record(notes, "a.md").read_text(), r"\| green +\| 2 +\|")
        questions, key = self.record(notes, "b.md", "--worksheet").read_text().split("\n# Key\n")
        self.assertEqual((False, True), ("It boils" in questions, "It boils" in key))

    def test_words_that_look_like_tags_and_the_numbers_of_a_list_stay(self):
        text = "<T> is a type.\n\n1. Boil\n2. Pour\n   ```js\n   Date();\n   ```\n3. Drink\n"
        page = self.record(self.write("a.md", text), "a.html").read_text()
        self.assertRegex(page, r"(?s)&lt;T&gt; is a type.*1\. Boil.*2\. Pour.*3\. Drink")

    def test_a_rule_after_an_example_makes_no_empty_slide(self):
        notes = self.write("a.md", f"## A\n{CODE}\n---\n\n## B\n{CODE}\n---\n\nLast.\n")
        slides = re.findall(
            r"(?s)<article[^>]*>(.*?)</article>", self.record(notes, "a.html").read_text()
        )
        self.assertEqual(["<p>Last.</p>\n"], slides)

    def test_mdx_leaves_only_its_words(self):
        text = "import {\n  Leak,\n} from 'leak';\n\n{/* leak */}\n<Note on={() => leak > 1}>\n"
        text += "Kept.\n</Note>\n\n:::leak\nToo.\n:::\n"
        page = self.record(self.write("a.mdx", text), "a.html").read_text()
        self.assertIn("<p>Kept.</p>\n<p>Too.</p>\n</article>", page)
        self.assertNotIn("leak", page.lower())

    def test_notes_with_no_code_are_slides_but_no_program(self):
        notes = self.write("words.md", "# One\n\nFirst.\n\n# Two\n\nSecond.\n")
        for name in ("a.html", "a.cast", "a.md"):
            self.assertRegex(self.record(notes, name).read_text(), r"(?s)First\..*Second\.")
        listed = support.loopscope("lessons", notes)
        self.assertEqual((0, ""), (listed.status, listed.stdout))
        self.assertEqual(2, support.loopscope("run", notes).status)


@needs_tmux
class OnScreen(TeachingTest):
    def test_space_gives_the_whole_class_and_left_takes_it_back(self):
        terminal = self.start(self.write("notes.md", NOTES), "--no-motion")
        terminal.wait_for("Lessons (2)")
        screens = (
            "slide 1 of 2",
            "slide 2 of 2",
            "0/2",
            "1/2",
            'printed "boiled"',
            "Node exits",
            "It boils later.",
            "No code here.",
            " 2  Pouring",
            'printed "pour"',
            "Node exits",
            "Goodbye",
        )
        for text in screens:
            terminal.press("Space")
            terminal.wait_for(text)
        terminal.press("Space")
        terminal.wait_for("Goodbye", "The end")
        for text in reversed(screens[:-1]):
            terminal.press("PPage")
            terminal.wait_for(text)
        terminal.press("Escape")
        terminal.wait_for("Lessons (2)")

    def test_a_slide_has_lists_quotes_tables_and_diagrams(self):
        terminal = self.start(self.write("notes.md", NOTES))
        terminal.wait_for("Lessons (2)")
        terminal.press("Space", "Space")
        rows = [row.strip() for row in terminal.wait_for("slide 2 of 2").splitlines()[1:-1]]
        wanted = ["Water", "━━━━━", "1. Fill the kettle", "• with cold water", "2. Wait"]
        wanted += ["▌ A watched pot.", "Tea     Minutes", "─" * 15, "green   2", "cup ◀── pot"]
        self.assertEqual(wanted, [row for row in rows if row])

    def test_what_is_too_long_is_split_and_nothing_is_lost(self):
        words = [f"w{number}x" for number in range(900)]
        table = "".join(f"| {word} | 茶 |\n" for word in words[600:640])
        diagram = "\n".join(" ".join(words[at : at + 13]) for at in range(640, 900, 13))
        text = f"# Long\n\n{' '.join(words[:600])}\n\n"
        text += f"| Head | B |\n|-|-|\n{table}\n~~~text\n{diagram}\n~~~\n"
        for size in ((44, 24), (100, 30)):
            command = [support.LOOPSCOPE, self.write("long.md", text)]
            terminal = CommandTerminal(command, {}, size)
            self.addCleanup(terminal.close)
            count = int(re.search(r"slide 1 of (\d+)", terminal.wait_for("slide 1 of"))[1])
            seen = []
            for number in range(1, count + 1):
                screen = terminal.wait_for(f"slide {number} of", "━━━━", "back")
                self.assertEqual("茶" in screen, "Head" in screen)
                seen += re.findall(r"w\d+x", screen)
                terminal.press("Space")
            self.assertEqual(words, seen)

    def test_users_text_stays_text(self):
        text = "# A\n\n<script>alert(1)</script> and <b>b</b> \x1b]0;owned\x07 &lt; 100%s\n"
        terminal = self.start(self.write("a.md", text))
        terminal.wait_for("<script>alert(1)</script> and <b>b</b> ␛]0;owned␇ < 100%s")

    def test_a_clicker_starts_a_lecture_and_goes_past_a_bad_header_with_its_slides(self):
        bad = "## Bad\nBefore.\n```js\n// title: T\n// host: deno\nDate();\n```\nAfter.\n"
        terminal = self.start(self.write("a.md", f"{bad}## Good\nNext.\n{CODE}"))
        terminal.wait_for("Lessons (2)")
        screens = ("Before.", "a.md:5: a lesson's host", "After.", "Next.")
        for key, shown in (("NPage", screens), ("PPage", screens[-2::-1])):
            for text in shown:
                terminal.press(key)
                terminal.wait_for(text, "Esc contents")

    def test_saving_keeps_the_slide(self):
        notes = self.write("notes.md", NOTES)
        terminal = self.start(notes)
        terminal.wait_for("Lessons (2)")
        terminal.press("Space", "Space")
        terminal.wait_for("A watched pot.")
        self.write("notes.md", NOTES.replace("watched", "copper"))
        terminal.wait_for("slide 2 of 2", "A copper pot.")

    def test_each_built_in_chapter_opens_with_one_slide_that_has_a_picture(self):
        lessons = sorted((support.TESTS.parent / "assets" / "lessons").iterdir())
        firsts = [at for at, path in enumerate(lessons) if " chapter: " in path.read_text()]
        self.assertEqual(10, len(firsts))
        for number in firsts:
            for language in ("en", "zh"):
                with self.subTest(number=number, language=language):
                    terminal = self.start("--lang", language)
                    terminal.wait_for("Enter")
                    terminal.press(*["Down"] * (number + 2), "Enter")
                    screen = terminal.wait_until(lambda text: "━━━━" in text, "a slide")
                    self.assertRegex(screen, "[▶◀▼]")
                    self.assertNotIn("●", screen.splitlines()[0])
                    self.assertEqual(
                        language == "zh", bool(re.search("[一-龥]", screen.splitlines()[0]))
                    )

    def test_one_key_gives_the_lecture_of_the_manual(self):
        text = LECTURE.read_text()
        terminal = CommandTerminal([support.LOOPSCOPE, LECTURE, "--no-motion"], {}, (100, 30))
        self.addCleanup(terminal.close)
        screen = terminal.wait_for("Lessons (", "introduction")
        seen = ""
        while "The end" not in screen:
            terminal.press("Space")
            terminal.wait_until(lambda new, old=screen: new != old, "a change")
            screen = terminal.wait_until(lambda new: new == terminal.wait_for("back"), "a rest")
            seen += " ".join(screen.replace("▌", " ").split())
        said = re.findall(r"^(?:say|#+) (.*)", text, re.MULTILINE)
        self.assertEqual([], [words for words in said if words not in seen])


if __name__ == "__main__":
    support.main()
