"""Tours: their format, how they are recorded, and how they are followed and saved on screen."""

import html
import json
import re
from itertools import pairwise

import support
from teaching import LESSON, PROGRAM, RACE, TeachingTest, needs_tmux

TOUR = """\
# A first tour
say The timer is set, but it cannot run yet.
press Space 2
press w
wait 3 s
press Esc
say Click #save to go on.  # a comment
"""
PAGE = "<button id=b>B</button><script>b.onclick = () => console.log('clicked')</script>"


def seconds_to_read(text):
    """At 20 letters a second, or 6 Chinese characters: the fastest that subtitles go."""
    return sum(1 / 6 if ord(letter) > 0x2E80 else 1 / 20 for letter in text)


def spans_of_text(path):
    """Each piece of text in an animation, with its row and the seconds of each of its showings."""
    svg = path.read_text()
    total = int(re.search(r"animation:(\d+)ms", svg)[1]) / 1000
    for number, layer in re.findall(r'animation-name:k(\d+)">(.*)</g>', svg):
        comes, goes = re.search(rf"k{number}\{{(.*?)\{{.*?\}}(.*?)\{{", svg).groups()
        starts, ends = ([float(at) for at in re.findall(r"[\d.]+", each)] for each in (comes, goes))
        for y, text in re.findall(r'<text x="\d+" y="(\d+)"[^>]*>([^<]*)', layer):
            for start, end in zip(starts, ends[-len(starts) :], strict=True):
                yield int(y) // 20, html.unescape(text), total * start / 100, total * end / 100


class TourTest(TeachingTest):
    def setUp(self):
        super().setUp()
        self.program = self.write("program.js", PROGRAM)
        self.tour = self.write("a.tour", TOUR)

    def cast(self, program, *options):
        lines = self.record(program, "out.cast", *options).read_text().splitlines()
        return [json.loads(line) for line in lines[1:]]

    def stops(self, program, tour, *options):
        page = self.record(program, "out.html", "--tour", self.write("b.tour", tour), *options)
        return [
            html.unescape(item) for item in re.findall(r"(?s)<li value.*?</li>", page.read_text())
        ]


class Format(TourTest):
    def test_a_mistake_is_status_2_with_its_line(self):
        for order, complaint in (
            ("sya hello", "starts with say"),
            ("say", "takes a sentence"),
            ("say " + "long " * 70, "300 columns"),
            ("press", "one key"),
            ("press Spcae", "Spcae"),
            ("press Space twice", "how many"),
            ("press Space 0", "how many"),
            ("press Space 99999999999999999999", "limit of 5000"),
            ("press y", "does nothing"),
            ("press q", "cannot quit"),
            ("press e", "cannot quit, edit"),
            ("wait 3", "wait 3 s"),
            ("wait -1 s", "wait 3 s"),
            ("wait 601 s", "600 s"),
        ):
            with self.subTest(order):
                tour = self.write("bad.tour", f"say Fine.\n\n{order}\n")
                output = self.folder / "out.cast"
                result = support.loopscope("record", self.program, "--tour", tour, "-o", output)
                self.assertEqual((2, False), (result.status, output.exists()))
                self.assertRegex(result.stderr, rf"bad\.tour:3: .*{complaint}")

    def test_in_markdown_a_mistake_has_the_line_of_that_file(self):
        code = "```js\nDate();\n```\n"
        for text, complaint in (
            (f"{code}{code}```tour\nsay Fine.\njump\n```\n", "notes.md:9: a tour's line"),
            (f"```tour\nsay Early.\n```\n{code}", "notes.md:1: a tour goes after"),
        ):
            result = support.loopscope("lessons", self.write("notes.md", text))
            self.assertEqual(2, result.status)
            self.assertIn(complaint, result.stderr)

    def test_a_file_as_people_type_it_gives_the_same_recording(self):
        typed = TOUR.replace("press Space 2", " Press\tspace  2 # twice").replace("3 s", "3000ms")
        untidy = self.write(
            "b.tour", "\ufeff" + typed.replace("Esc", "escape").replace("\n", "\r\n")
        )
        self.assertEqual(*(self.cast(self.program, "--tour", tour) for tour in (self.tour, untidy)))

    def test_what_cannot_follow_a_tour_says_so(self):
        for arguments in (
            [self.program, "-o", "a.md"],
            [self.program, "-o", "a.svg"],
            ["-o", "a.html"],
        ):
            result = support.loopscope("record", *arguments, "--tour", self.tour, cwd=self.folder)
            self.assertEqual(2, result.status)
            self.assertIn("--tour", result.stderr)


class Recordings(TourTest):
    def test_a_cast_has_a_title_card_its_keys_and_a_marker_for_each_sentence(self):
        events = self.cast(self.write("tea.js", LESSON), "--tour", self.tour)
        markers = [text for _, kind, text in events if kind == "m"]
        wanted = ["Tea first", "The timer is set, but it cannot run yet.", "Click #save to go on."]
        self.assertEqual(wanted, markers)
        picture = self.record(self.program, "a.svg", "--animate", "--tour", self.tour)
        keys = sorted((start, text) for row, text, start, _ in spans_of_text(picture) if row == 23)
        self.assertEqual(["[Space]", "[w]", "[Esc]"], [text for _, text in keys])

    def test_wait_adds_its_time(self):
        shorter = self.write("b.tour", TOUR.replace("wait 3 s", ""))
        ends = [self.cast(self.program, "--tour", tour)[-1][0] for tour in (shorter, self.tour)]
        self.assertAlmostEqual(3, ends[1] - ends[0], places=2)

    def test_every_sentence_stays_for_its_reading_time_in_both_languages(self):
        for name in ("tour", "six-phases", "await", "two-buttons", "call-stack"):
            for language in ("en", "zh"):
                picture = self.record(name, "a.svg", "--animate", "--lang", language)
                spans = [span for span in spans_of_text(picture) if span[0] in (21, 22)]
                self.assertTrue(spans)
                for _, text, start, end in spans:
                    beside = "".join(each[1] for each in spans if each[2] == start)
                    self.assertGreater(end - start, seconds_to_read(beside), (name, text))

    def test_the_built_in_tour_takes_three_minutes_and_goes_round_the_ring(self):
        for language in ("en", "zh"):
            events = self.cast("tour", "--lang", language)
            self.assertAlmostEqual(180, events[-1][0], delta=20)
            markers = [text for _, kind, text in events if kind == "m"]
            self.assertEqual({language == "zh"}, {not text.isascii() for text in markers})
            self.assertRegex(" ".join(markers), "poll.*check")

    def test_a_caption_is_shown_once_and_in_the_order_of_the_run(self):
        source = "for (const n of [1, 2]) {\n  Date(); //> In the loop.\n}\nDate(); //> After it.\n"
        picture = self.record(self.write("a.js", source), "a.svg", "--animate")
        shown = sorted((start, text) for row, text, start, _ in spans_of_text(picture) if row == 21)
        captions = [text for _, text in shown if text in ("In the loop.", "After it.")]
        self.assertEqual(["In the loop.", "After it."], captions)

    def test_all_that_the_screen_can_do_can_be_recorded(self):
        race = self.write("race.js", RACE)
        other_way = self.stops(race, "press Space 2\npress o\n")
        self.assertRegex("".join(other_way[2:]), '(?s)printed "timeout".*printed "immediate"')
        clicked = self.stops(
            self.write("a.html", PAGE), "press Space\npress c\npress Enter\npress n\n"
        )
        self.assertIn("<samp>clicked", clicked[-1])
        self.assertIn("The rule", self.stops(self.program, "press Space 2\npress w\n")[-1])
        typed = self.stops(self.program, "press g\npress 1\npress 0\npress Enter\n")
        self.assertEqual((4, '<li value="10"'), (len(typed), typed[-1][:14]))
        for tour, text in (("press s", "two hosts"), ("press Tab\npress z", "setTimeout")):
            self.stops(self.program, tour)
            self.assertIn(text, (self.folder / "out.html").read_text())

    def test_the_screen_before_a_vote_does_not_give_the_answer_away(self):
        stops = self.stops(
            self.program, "press Space\npress x\npress Space\npress x\npress Space\n"
        )
        self.assertEqual(4, len(stops))
        self.assertRegex(stops[1], "(?s)The script queued.*What runs next")
        self.assertEqual([True, False, True, True], ["Next:" in stop for stop in stops])

    def test_a_tour_of_a_program_that_never_ends_is_recorded_the_same_each_time(self):
        endless = self.write("a.js", "setInterval(() => console.log('tick'), 5);\n")
        tour = self.write("b.tour", "press Space 3\npress h\npress s\npress Space\n")
        self.assertEqual(*(self.cast(endless, "--tour", tour) for _ in range(2)))

    def test_a_handout_follows_no_tour_and_so_tells_of_the_stop(self):
        endless = "```js\nsetInterval(() => {}, 1);\n```\n```tour\npress Space\n```\n"
        notes = self.write("notes.md", endless * 2)
        for name, is_told in (("a.md", True), ("a.cast", False)):
            result = support.loopscope("record", notes, "-o", self.folder / name)
            self.assertEqual((0, is_told), (result.status, "1000 steps" in result.stderr))

    def test_presses_past_the_end_leave_no_dead_air(self):
        events = self.cast(self.program, "--tour", self.write("b.tour", "press Space 200\n"))
        self.assertLess(max(after[0] - before[0] for before, after in pairwise(events)), 15)

    def test_a_sentence_stays_text_in_a_cast(self):
        tour = self.write("b.tour", "say <b>\x1b]0;owned\x07 %s {what}\n")
        texts = "".join(text for _, _, text in self.cast(self.program, "--tour", tour))
        self.assertEqual(2, texts.count("<b>␛]0;owned␇ %s {what}"))


@needs_tmux
class OnScreen(TourTest):
    def test_a_clicker_moves_through_it_and_esc_leaves_it_to_explore(self):
        terminal = self.start(self.program, "--tour", self.tour, "--no-motion")
        first = terminal.wait_at(0, "it cannot run yet.", "Esc explore")
        terminal.press("NPage")
        self.assertNotIn("cannot run yet", terminal.wait_at(1, "[Space]"))
        terminal.press("Space", "Space")
        terminal.wait_for("The rule", "[w]")
        terminal.press("PPage")
        terminal.wait_at(2, "Call stack")
        terminal.press("Escape")
        terminal.wait_for("T back to the tour")
        terminal.press("Space", "h")
        terminal.wait_at(3, "Now on")
        terminal.press("T")
        terminal.wait_at(2, "node ·", "Esc explore")
        terminal.press("Left", "Left")
        self.assertEqual(first, terminal.wait_at(0, "it cannot run yet.", "Esc explore"))
        terminal.press(*["Space"] * 5)
        terminal.wait_for("That was the tour.")

    def test_a_saved_tour_leads_to_the_same_screen(self):
        saved = self.folder / "saved.tour"
        terminal = self.start(self.program, "--save-tour", saved, "--no-motion")
        terminal.wait_at(0)
        terminal.press("Space", "Space", "y", "w", "y", "/", "q", "#", "Enter", "t")
        terminal.wait_for("Timeline")
        terminal.press("q")
        terminal.wait_for("exit status 0")
        keys = ["Space 2", "w", "Esc", "/", "q", "Hash", "Enter", "t"]
        self.assertEqual([f"press {key}" for key in keys], saved.read_text().splitlines()[1:])
        terminal = self.start(self.program, "--tour", saved, "--no-motion")
        terminal.wait_at(0)
        terminal.press(*["Space"] * 8)
        terminal.wait_at(2, "Timeline", "[t]")

    def test_saving_never_writes_over_words_or_a_program(self):
        for path in (self.tour, self.program):
            before = path.read_text()
            self.start(self.program, "--save-tour", path).wait_for(
                "cannot save the tour", "status 2"
            )
            self.assertEqual(before, path.read_text())

    def test_words_that_are_added_while_it_is_saving_stay(self):
        saved = self.folder / "saved.tour"
        terminal = self.start(self.program, "--save-tour", saved, "--no-motion")
        terminal.wait_at(0)
        edited = saved.read_text() + "press Space # mine\n"
        saved.write_text(edited)
        terminal.press("Space")
        terminal.wait_at(1, "Not saved")
        self.assertEqual(edited, saved.read_text())

    def test_r_loads_an_edited_tour_and_keeps_the_place_and_the_hosts(self):
        tour = self.write("b.tour", "press Space\npress h\nsay Before.\n")
        terminal = self.start(self.program, "--tour", tour, "--no-motion")
        terminal.wait_at(0)
        terminal.press("Space", "Space")
        host = terminal.wait_at(1, "Before.").splitlines()[0]
        tour.write_text("press Space\npress h\nsay After.\n")
        terminal.press("r")
        terminal.wait_at(1, "After.", "Esc explore", host)
        terminal.press("Left")
        terminal.wait_at(1, "node · ")
        terminal.press("Escape")
        terminal.wait_for("T back to the tour")
        terminal.press("r")
        terminal.wait_for("Reloaded.", "Call stack", "T back to the tour")

    def test_a_vote_has_lettered_choices_in_the_order_of_the_code(self):
        terminal = self.start(self.program, "--no-motion")
        terminal.wait_at(0)
        terminal.press("Space", "x")
        screen = terminal.wait_for("What runs next?", "Space the answer")
        self.assertRegex(
            screen, r"(?s) A  \(\) => log\('timer'\).* B  .*job.* C  .*tick'\) :3\s+Space"
        )
        self.assertNotRegex(screen, "✓| next  ")
        terminal.press("Space")
        terminal.wait_for("C  ✓ () => log('tick')", "as ticks go ahead")


if __name__ == "__main__":
    support.main()
