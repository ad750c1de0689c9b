"""No name of a real host is silently absent: it is modelled, or a stand-in that stops when used.

    PYTHONPATH=tests/support python3 tests/integration/test_names.py

assets/names/ comes from tools/record-names.cjs and tools/record-browser-names.cjs.
"""

import json
import re

import support

ASSETS = support.TESTS.parent / "assets"
LEAST_NAMES = 3000
REFUSED = {("node10", "stream"), ("node10", "zlib")}


def read_record(host):
    lines = (ASSETS / "names" / f"{host}.txt").read_text().splitlines()[1:]
    rows = (line.split(" ") for line in lines)
    return {owner: dict(entry.split(":", 1) for entry in entries) for owner, *entries in rows}


def modelled_modules():
    text = (ASSETS / "node" / "built-ins.js").read_text()
    table = re.search(r"const modelled = \{(.*?)\n\};", text, re.S)[1]
    return re.findall(r"^  '?([a-z][\w/]*)'?[:,]", table, re.MULTILINE)


class Names(support.FolderTest):
    maxDiff = None

    def run_on(self, host, source):
        return support.loopscope("run", "--host", host, self.write("program.js", source))

    def test_every_recorded_name_is_there(self):
        for path in sorted((ASSETS / "names").iterdir()):
            with self.subTest(path.stem):
                modules = [name for name in modelled_modules() if (path.stem, name) not in REFUSED]
                record = read_record(path.stem) | {"modelled": modules}
                walker = (support.TOOLS / "find-names.js").read_text()
                opening = f"const RECORD = JSON.parse({json.dumps(json.dumps(record))});\n"
                result = self.run_on(path.stem, opening + walker)
                *faults, checked = result.stdout.splitlines() or [""]
                self.assertEqual([], faults, result.stderr)
                self.assertEqual(0, result.status, result.stderr)
                self.assertGreater(int(checked), LEAST_NAMES)

    def test_the_records_are_sorted_for_the_search(self):
        for path in (ASSETS / "names").iterdir():
            lines = path.read_bytes().splitlines()[1:]
            self.assertEqual(sorted(lines), lines)
            for line in lines:
                self.assertEqual(sorted(line.split(b" ")[1:]), line.split(b" ")[1:])

    def test_using_a_stand_in_stops_at_its_line(self):
        uses = {
            "node": {
                "fs.watch": "require('fs').watch('.')",
                "process.moduleLoadList": "const loaded = process.moduleLoadList",
                "navigator.locks.request": "navigator.locks.request('a')",
                "WebSocket": "class Line extends WebSocket {} new Line()",
                "emitter._events": "console.log(new (require('events'))()._events)",
                "stats.ino": "require('fs').statSync(__filename).ino + 1",
                "console.context": "console.context()",
                "the multipleResolves event": "process.on('multipleResolves', () => {})",
            },
            "node26": {"uint8Array.toHex": "new Uint8Array(1).toHex()"},
            "browser": {
                "originAgentCluster": "console.log(originAgentCluster)",
                "document.links": "for (const link of document.links) {}",
                "document.embeds": "document.embeds.logo === undefined",
                "document.cookie": "document.cookie = 'a=1'",
                "HTMLElement.editContext": "document.body.editContext === null",
                "canvas.toDataURL": "document.createElement('canvas').toDataURL()",
                "navigator.clipboard.writeText": "navigator.clipboard.writeText('a')",
                "the pagereveal event": "onpagereveal = () => {}",
            },
        }
        for host, cases in uses.items():
            for name, source in cases.items():
                with self.subTest(name):
                    result = self.run_on(host, f"console.log('before');\n{source}")
                    self.assertEqual(("before\n", 3), (result.stdout, result.status))
                    self.assertIn(f"program.js:2: `{name}` is not modelled", result.stderr)

    def test_importing_a_name_is_no_use_of_it(self):
        source = "import { _exiting } from 'process';\nconsole.log('imported');\n_exiting + 1;"
        result = support.loopscope("run", self.write("program.mjs", source))
        self.assertEqual("imported\n", result.stdout)
        self.assertIn("program.mjs:3: `process._exiting` is not modelled", result.stderr)

    def test_what_only_a_user_could_cause_may_be_listened_for(self):
        result = self.run_on("browser", "addEventListener('keydown', alert); onmousemove = alert")
        self.assertEqual((0, ""), (result.status, result.stderr))

    def test_a_name_that_a_version_lacks_is_absent_in_it(self):
        source = "console.log(typeof fetch, typeof Promise.any, typeof Map.prototype.getOrInsert)"
        for host, types in {
            "node10": "undefined undefined undefined\n",
            "node": "function function undefined\n",
            "node26": "function function function\n",
        }.items():
            self.assertEqual(types, self.run_on(host, source).stdout)


if __name__ == "__main__":
    support.main()
