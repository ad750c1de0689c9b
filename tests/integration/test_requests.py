"""Requests, typing and arguments: their options, what is said of them, and their keys."""

import support
from teaching import needs_tmux
from terminal import CommandTerminal

SERVER = """\
function buildReport() {
  const end = Date.now() + 400;
  while (Date.now() < end);
}
require('http').createServer((req, res) => {
  if (req.url === '/report') buildReport();
  if (req.url === '/db') return setTimeout(function onRows() { res.end('rows') }, 100);
  if (req.url === '/boom') throw new Error('boom');
  if (req.url !== '/forgotten') res.end('ok');
}).listen(3000);
"""
SLOW = ("--request", "GET /report@50", "--request", "GET /health@150")
DELAY = "GET /health waited 300 ms: GET /report blocked in buildReport(), from line 6."
FORM = """<input id="a"><input id="b">
<script>document.addEventListener('input', (e) => console.log(e.target.id, 'has', e.target.value))
</script>"""


def requests(*texts):
    return [word for text in texts for word in ("--request", text)]


class Replies(support.FolderTest):
    def run_server(self, *options, source=SERVER):
        return support.loopscope("run", self.write("app.js", source), *options)

    def test_a_reply_is_told_with_its_time(self):
        result = self.run_server(*SLOW)
        self.assertEqual((0, ""), (result.status, result.stdout))
        self.assertEqual(
            "loopscope: GET /report is answered after 400 ms: 200 OK · ok\n"
            "loopscope: GET /health is answered after 300 ms: 200 OK · ok\n",
            result.stderr,
        )

    def test_with_no_request_it_says_how_to_send_one(self):
        result = self.run_server()
        self.assertEqual(0, result.status)
        self.assertIn("--request 'GET /@100'", result.stderr)

    def test_a_request_that_nothing_listens_for_is_refused(self):
        for source in ("console.log(1)", SERVER.replace("(3000)", "(3000).close()")):
            result = self.run_server(*requests("GET /@50"), source=source)
            self.assertEqual(0, result.status)
            self.assertIn("GET / is refused", result.stderr)

    def test_a_request_does_not_keep_an_unreferenced_server_alive(self):
        result = self.run_server(*SLOW, source=SERVER.replace("(3000)", "(3000).unref()"))
        self.assertEqual(2, result.stderr.count("is refused"))

    def test_a_forgotten_reply_is_told(self):
        result = self.run_server(*requests("GET /forgotten@50"))
        self.assertEqual(0, result.status)
        self.assertIn("GET /forgotten has had no complete reply", result.stderr)

    def test_a_throw_cuts_off_open_requests_and_refuses_later_ones(self):
        result = self.run_server(*requests("GET /db@50", "GET /boom@100", "GET /late@200"))
        self.assertEqual(1, result.status)
        self.assertIn("GET /db is cut off after 50 ms", result.stderr)
        self.assertIn("GET /late is refused", result.stderr)

    def test_an_unreferenced_interval_does_not_keep_the_run_going(self):
        source = SERVER + "setInterval(() => console.log('sweep'), 4000).unref()"
        result = self.run_server(source=source)
        self.assertEqual((0, "sweep\n" * 2), (result.status, result.stdout))

    def test_an_interval_does_not_either_once_the_requests_are_over(self):
        source = SERVER + "setInterval(() => {}, 900); setTimeout(console.log, 60000, 'late')"
        result = self.run_server(*requests("GET /@30000"), source=source)
        self.assertEqual((0, "late\n"), (result.status, result.stdout))
        self.assertRegex(result.stderr, r"(?s)GET / is answered.*an interval would go on")

    def test_a_long_timeout_of_an_open_request_is_followed(self):
        source = "require('http').createServer((q, r) => r.setTimeout(3e4, () => r.end())).listen()"
        result = self.run_server(*requests("GET /@10"), source=source)
        self.assertIn("GET / is answered after 30 s", result.stderr)

    def test_a_server_that_listens_again_gets_the_later_requests(self):
        source = SERVER.replace("(3000)", "(3000).close(function () { this.listen(3000) })")
        self.assertIn("answered", self.run_server(*requests("GET /@50"), source=source).stderr)

    def test_a_time_zone_is_refused_rather_than_ignored(self):
        self.assertEqual(2, self.run_server("--env", "TZ=Asia/Tokyo").status)

    def test_what_is_malformed_is_refused_with_its_cause(self):
        causes = {
            "--request=get /@1": "method in capitals",
            "--request=GET health@1": "a path",
            "--request=GET /": "time in milliseconds",
            f"--request=POST / {'x' * 5000}@1": "at most 4095 bytes",
            "--click=#@1": "no CSS selector",
            "--type=#a@1": "equals sign",
            "--type=#a={Up}@1": "keys with names",
            "--type=#a={Enter@1": "closing brace",
            "--type=a[=b@1": "equals sign",
        }
        for option, cause in causes.items():
            result = self.run_server(option)
            self.assertEqual(2, result.status, option)
            self.assertIn(cause, result.stderr)

    def test_a_page_takes_no_request(self):
        result = support.loopscope("run", self.write("a.html", FORM), *SLOW)
        self.assertEqual(2, result.status)

    def test_a_lesson_cannot_read_the_real_environment(self):
        result = self.run_server(source="// title: T\n// inputs: --env HOME\nconsole.log(1)")
        self.assertEqual(2, result.status)
        self.assertIn("app.js:2: in a lesson, --env takes NAME=VALUE", result.stderr)

    def test_verify_does_not_start_a_server_that_would_get_no_request(self):
        result = support.loopscope("verify", self.write("app.js", SERVER), *SLOW)
        self.assertEqual(2, result.status)
        self.assertIn("cannot send requests", result.stderr)

    def test_orders_lists_both_ways_of_requests_that_come_together(self):
        source = "require('http').createServer((q, r) => r.end(console.log(q.url))).listen(0)"
        options = requests("GET /a@50", "GET /b@50")
        listed = support.loopscope("orders", self.write("app.js", source), *options).stdout
        self.assertRegex(listed, r"(?s)/a\s+/b.*/b\s+/a")

    def test_work_keeps_the_name_of_its_request(self):
        trace = support.trace(self.write("app.js", SERVER), *requests("GET /db@10", "GET /db@20"))
        timers = [step for step in trace.of_kind("begin") if step["label"]["work"] == "timer"]
        self.assertEqual(["GET /db #1", "GET /db #2"], [step["request"] for step in timers])


@needs_tmux
class Screen(support.FolderTest):
    def open(self, name, source, *options):
        command = [support.LOOPSCOPE, "--no-motion", self.write(name, source), *options]
        terminal = CommandTerminal(command, {})
        self.addCleanup(terminal.close)
        terminal.wait_at(0)
        return terminal

    def test_the_end_says_why_a_request_was_slow(self):
        terminal = self.open("app.js", SERVER, *SLOW)
        terminal.press("End")
        screen = terminal.wait_for(DELAY, "goes on listening")
        self.assertRegex(screen, r"GET /report +blocks for 400 ms.*200 · 400 ms")
        self.assertRegex(screen, r"GET /health +░+┃ +200 · 300 ms")

    def test_waits_behind_pieces_of_one_request_add_up(self):
        terminal = CommandTerminal([support.LOOPSCOPE, "--at", "9999", "split-handler"], {})
        self.addCleanup(terminal.close)
        terminal.wait_for("200 · 90 ms", "GET /health waited 90 ms: GET /report blocked")

    def test_one_block_counts_once_however_many_callbacks_wait(self):
        timers = "[1, 2, 3].map(() => setTimeout(() => {}, 100)), setTimeout("
        source = SERVER.replace("setTimeout(", timers)
        terminal = self.open("app.js", source, *requests("GET /db@10", "GET /report@20"))
        terminal.press("End")
        terminal.wait_for("GET /db waited 310 ms: GET /report")

    def test_a_wait_behind_several_requests_is_told_whole(self):
        options = requests("GET /report@10", "GET /report@12", "GET /health@20")
        terminal = self.open("app.js", SERVER, *options)
        terminal.press("End")
        terminal.wait_for("GET /health waited 790 ms behind GET /report #2 and other work.")

    def test_another_host_gets_only_the_inputs_that_suit_it(self):
        terminal = self.open("app.js", "console.log('ran')", *requests("GET /@10"))
        terminal.press("h", "h", "End")
        self.assertNotIn("Uncaught", terminal.wait_for("browser", "Every queue is empty"))

    def test_a_request_that_waits_for_its_own_timer_blames_nobody(self):
        terminal = self.open("app.js", SERVER, *requests("GET /db@10", "GET /health@20"))
        terminal.press("End")
        self.assertNotIn("waited", terminal.wait_for("goes on listening"))

    def test_a_stretch_of_nodes_own_ticks_is_one_card_and_one_press(self):
        terminal = self.open("app.js", SERVER, *requests("GET /@10"))
        terminal.press(*["Space"] * 5)
        terminal.wait_at(5, "Node's own ×3", "nextTick (3)", "Next: 15 callbacks of Node's own")
        terminal.press("Space")
        terminal.wait_at(20, "Node ran 15 callbacks of its own")
        terminal.press("Left")
        terminal.wait_at(5)
        terminal.press("Down", "Down")
        terminal.wait_at(6, "[nextTick afterWrite]")

    def test_c_sends_a_request_at_this_moment(self):
        terminal = self.open("app.js", SERVER)
        terminal.press("c")
        terminal.wait_for("No server listens")
        terminal.press(
            "End", "c", "/report", "Enter", "c", "oops", "C-u", "GET /health", "Enter", "End"
        )
        terminal.wait_for("GET /health waited 400 ms")
        terminal.press("c", "GET x", "Enter")
        terminal.wait_for("Not sent: one space")

    def test_i_types_in_the_field_that_tab_chooses(self):
        terminal = self.open("form.html", FORM)
        terminal.press("End", "i")
        terminal.wait_for("Type in #a")
        terminal.press("Tab", "q", "x", "Enter", "End")
        terminal.wait_for("b has qx", "[qx___")

    def test_i_gives_node_variables_arguments_and_input(self):
        source = "console.log(process.env.A, process.argv[2], `${require('fs').readFileSync(0)}`)"
        terminal = self.open("app.js", source)
        terminal.press("i", "A=1 'b c' < line", "Enter", "End")
        terminal.wait_for("1 b c line")

    def test_a_tour_can_send_a_request(self):
        keys = ["End", "c", "/", "q", "e", "Enter", "End"]
        tour = self.write("a.tour", "".join(f"press {key}\n" for key in keys))
        cast = self.folder / "a.cast"
        result = support.loopscope(
            "record", self.write("app.js", SERVER), "--tour", tour, "-o", cast
        )
        self.assertEqual(0, result.status, result.stderr)
        self.assertIn("/qe", cast.read_text())


if __name__ == "__main__":
    support.main()
