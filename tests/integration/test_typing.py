"""Typing in a page: what the screen and the trace say of it. The events are in conformance/.

    PYTHONPATH=tests/support python3 tests/integration/test_typing.py
"""

import support

FIELD = "<input id=q><script>q.oninput = () => console.log(q.value)</script>"


class Typing(support.FolderTest):
    def call(self, command, page, *options):
        return support.loopscope(command, self.write("page.html", page), *options)

    def test_each_key_is_a_task_with_its_name(self):
        words = self.call("trace", FIELD, "--type", "#q=c{Enter}@100").stdout
        for task in "[focus #q]", "[keydown 'c']", "[keydown Enter]":
            self.assertIn(f"+ input: {task}", words)
        self.assertNotIn("waiting for .", words)

    def test_a_keyup_is_shown_only_if_something_listens(self):
        self.assertNotIn("keyup", self.call("trace", FIELD, "--type", "#q=c@100").stdout)
        page = FIELD + "<script>onkeyup = () => {}</script>"
        self.assertIn("+ input: [keyup 'c']", self.call("trace", page, "--type", "#q=c@100").stdout)

    def test_the_text_is_painted_but_a_password_is_not(self):
        page = "<input id=a><input id=b type=password>"
        painted = self.call("trace", page, "--json", "--type", "#a=é  x{Tab}abc@100").stdout
        self.assertIn(r"[\u00E9  x____][***_____]", painted)

    def test_a_page_that_waits_only_for_typing_says_so(self):
        for rule, page in {
            "awaits-typing": FIELD,
            "awaits-input": "<input type=checkbox oninput=alert()>",
            "page-done": "<input>",
        }.items():
            self.assertEqual(rule, support.trace(self.write("page.html", page)).steps[-1]["rule"])

    def test_typing_with_nowhere_to_go_is_said_to_be_lost(self):
        for field in "", "<input id=a disabled>", "<input id=a hidden>", "<p id=a>text</p>":
            page = field + "<script>onkeydown = () => console.log('key')</script>"
            result = self.call("run", page, "--type", "#a=x@100")
            self.assertEqual(("", 0), (result.stdout, result.status))
            self.assertIn("The typing is lost: #a", result.stderr)

    def test_typing_in_what_is_no_text_field_stops_the_run(self):
        for field in "<p id=a contenteditable>a", "<select id=a>", "<input id=a type=date>":
            self.assertEqual(3, self.call("run", field, "--type", "#a=1@100").status)


if __name__ == "__main__":
    support.main()
