"""The Chinese translation, and how the language is chosen."""

import support
from teaching import PROGRAM, TeachingTest, lesson_names, needs_tmux

CHINESE = r"[\u4e00-\u9fff]"


class Chinese(TeachingTest):
    def trace_with(self, *settings: str, options: tuple[str, ...] = ()) -> str:
        """Runs `trace` where the C library can find no locale but its own."""
        unset = ("-u", "LC_ALL", "-u", "LC_CTYPE", "-u", "LC_MESSAGES", f"LOCPATH={self.folder}")
        command = (support.LOOPSCOPE, "trace", *options, "-")
        return support.execute("env", *unset, *settings, *command, stdin=PROGRAM).stdout

    def test_the_option_and_the_locale_variables_agree(self) -> None:
        chinese = self.trace_with("LANG=C", options=("--lang", "zh"))
        self.assertRegex(chinese, CHINESE)
        self.assertNotIn("Nothing has run", chinese)
        for variable in ("LANG", "LC_ALL"):
            self.assertEqual(chinese, self.trace_with(f"{variable}=zh_CN.UTF-8"), variable)

    def test_the_option_goes_before_the_locale(self) -> None:
        english = self.trace_with("LANG=zh_CN.UTF-8", options=("--lang", "en"))
        self.assertIn("Nothing has run", english)
        self.assertNotRegex(english, CHINESE)

    def test_every_lesson_has_a_chinese_title(self) -> None:
        lines = support.loopscope("lessons", "--lang", "zh").stdout.splitlines()
        self.assertEqual(lesson_names(), [line.split()[0] for line in lines])
        for line in lines:
            # A title that is only the name of an API is the same in both languages.
            self.assertRegex(line.split(maxsplit=2)[2], rf"{CHINESE}|^[A-Za-z]+[A-Z][a-z]+$")

    @needs_tmux
    def test_the_screen_is_the_same_by_option_and_by_locale(self) -> None:
        program = self.write("program.js", PROGRAM)
        by_option = self.start("--lang", "zh", program)
        by_locale = self.start(program, LANG="zh_CN.UTF-8", LOCPATH=str(self.folder))
        screen = by_option.wait_for("调用栈", "退出")
        self.assertNotIn("Nothing has run", screen)
        by_locale.wait_until(lambda other: other == screen, f"this screen:\n{screen}\nbut")


if __name__ == "__main__":
    support.main()
