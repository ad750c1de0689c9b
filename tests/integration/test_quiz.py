"""The `quiz` command, in a terminal."""

import re

import support
from teaching import LESSON, PROGRAM, RACE, TeachingTest, needs_tmux
from terminal import Terminal


@needs_tmux
class Quiz(TeachingTest):
    def start_quiz(self, source: str = PROGRAM) -> Terminal:
        terminal = self.start("quiz", self.write("program.js", source))
        terminal.wait_for("What prints next?", "q quit")
        return terminal

    def choices(self, terminal: Terminal) -> dict[str, str]:
        """Returns the letter of each line on offer, in the order of the screen."""
        found = re.findall(r" [› ] ([a-z])\) (\w+)", terminal.wait_for("q quit"))
        return {line: letter for letter, line in found}

    def test_nothing_gives_the_answer_away(self) -> None:
        screen = self.start_quiz(LESSON).wait_for("Score: 0 of 0", "log('cup')")
        for hint in ("comes", "slower", "Next:", "Microtasks", "Waiting", "Console"):
            self.assertNotIn(hint, screen)

    def test_the_choices_do_not_follow_the_true_order(self) -> None:
        first, second = (
            list(self.choices(self.start_quiz(f"for (const n of '{digits}') console.log(n)")))
            for digits in ("1234", "4321")
        )
        self.assertEqual(first, second)
        self.assertCountEqual("1234", first)

    def test_right_answers_end_with_a_full_score(self) -> None:
        terminal = self.start_quiz()
        for count, line in enumerate(("script", "tick", "job"), 1):
            terminal.press(self.choices(terminal)[line])
            terminal.wait_for(f"✓ {line}", "Right.", f"Score: {count} of {count}")
        terminal.wait_for("Enter step through it")
        terminal.press("q")
        self.assertIn("Score: 3 of 3", terminal.wait_for("exit status 0."))

    def test_a_wrong_answer_jumps_to_the_step_and_says_why(self) -> None:
        terminal = self.start_quiz()
        terminal.press(self.choices(terminal)["script"])
        terminal.wait_for("✓ script", "Right.")
        terminal.press(self.choices(terminal)["job"])
        screen = " ".join(terminal.wait_for("back to the quiz").split())
        self.assertRegex(screen, r" 1/4 .*nextTick \(1\).*Microtasks \(1\)")
        self.assertRegex(
            screen, r'Not "job": .* prints "tick" first.*Node empties the nextTick .*queue'
        )
        terminal.press("Enter")
        terminal.wait_for("✗ tick", "Score: 1 of 2", "What prints next?")

    def test_the_whole_order_can_be_typed(self) -> None:
        terminal = self.start_quiz()
        terminal.press("t", "script, tick job timer", "Enter")
        terminal.wait_for("Score: 3 of 3", "Enter step through it")

    def test_a_typed_order_stops_at_its_first_mistake(self) -> None:
        terminal = self.start_quiz()
        terminal.press("t", "script tick timer job", "Enter")
        terminal.wait_at(2, 'Not "timer"')
        terminal.press("q")
        self.assertIn("Score: 2 of 3", terminal.wait_for("exit status 0."))

    def test_a_slip_of_the_fingers_costs_nothing(self) -> None:
        terminal = self.start_quiz()
        terminal.press("t", "script tock", "Enter")
        terminal.wait_for("does not start with a line", "> tock_", "Score: 1 of 1")

    def test_either_side_of_a_race_is_right(self) -> None:
        for line in ("timeout", "immediate"):
            terminal = self.start_quiz(RACE)
            terminal.press(self.choices(terminal)[line])
            terminal.wait_for(f"✓ {line}", "Score: 1 of 1")


if __name__ == "__main__":
    support.main()
