"""The seams hold: between C and the library, and round the table of hosts.

    PYTHONPATH=tests/support python3 tests/integration/test_contract.py
"""

import re
import unittest

import support

ROOT = support.TESTS.parent
DECLARATIONS = (ROOT / "assets" / "host.d.ts").read_text()
C_FILES = {path: path.read_text() for path in sorted((ROOT / "src").rglob("*.[ch]"))}
LIBRARY = {
    path: path.read_text()
    for folder in ("common", "node", "browser")
    for path in sorted((ROOT / "assets" / folder).rglob("*.js"))
}
LIBRARY_TEXT = re.sub(r"^\s*//.*", "", "\n".join(LIBRARY.values()), flags=re.MULTILINE)


def members_of(*interfaces):
    bodies = (re.search(rf"interface {n} {{\n(.*?)\n}}", DECLARATIONS, re.S)[1] for n in interfaces)
    return set(re.findall(r"^  (\w+)[(:]", "\n".join(bodies), re.MULTILINE))


def words_of(union):
    alternatives = re.search(rf"type {union} =(.*?);", DECLARATIONS, re.S)[1]
    return set(re.findall(r"'([\w-]+)'", alternatives))


def listed_in_c(macro):
    text = C_FILES[ROOT / "src" / "trace" / "event.h"]
    body = re.search(rf"#define {macro}\(X\)(.*?[^\\])\n", text, re.S)[1]
    return {name.lower().replace("_", "-") for name in re.findall(r"X\((\w+),", body)}


def first_arguments(member):
    """Returns the strings in the first argument of each call of a member of `host`."""
    arguments = re.findall(rf"host\.{member}\(([^,)]*)", LIBRARY_TEXT)
    chosen = (argument.split("?")[-1] for argument in arguments)
    return {word for argument in chosen for word in re.findall(r"'([\w-]+)'", argument)}


def defined_in_c():
    names = set()
    for text in C_FILES.values():
        tables = re.findall(r"JSCFunctionListEntry (?:natives|globals)\[\] =(.*?);", text, re.S)
        for table in tables:
            names |= set(re.findall(r'_DEF\("(\w+)"', table))
        one_by_one = r'js_define_hidden\(\s*[\w>.-]*js,\s*(?:[\w>.-]*natives|object),\s*"(\w+)"'
        names |= set(re.findall(one_by_one, text)) - {"version"}
    return names


class Host(unittest.TestCase):
    """assets/host.d.ts says what is so."""

    declared = members_of("EveryHost", "NodeHost", "BrowserHost")

    def test_it_declares_what_c_defines(self):
        self.assertEqual(defined_in_c(), self.declared)

    def test_the_library_uses_only_what_is_declared(self):
        used = set(re.findall(r"(?<![\w.])host\.(\w+)", LIBRARY_TEXT))
        self.assertGreater(len(used), 50)
        self.assertEqual(set(), used - self.declared)

    def test_it_declares_every_trait(self):
        traits = re.findall(r"X\(\w+, (\w+)\)", C_FILES[ROOT / "src" / "trace" / "profile.h"])
        self.assertEqual({"version", *traits}, members_of("Profile"))
        used = set(re.findall(r"host\.profile\.(\w+)", LIBRARY_TEXT))
        self.assertEqual(set(), used - members_of("Profile"))

    def test_rules_and_kinds_of_work_are_spelt_as_in_c(self):
        for union, member, macro in (
            ("Work", "label", "WORK_KINDS"),
            ("Note", "note", "RULES"),
            ("Race", "race", "RULES"),
        ):
            with self.subTest(union):
                self.assertTrue(first_arguments(member))
                self.assertEqual(set(), first_arguments(member) - words_of(union))
                self.assertEqual(set(), words_of(union) - listed_in_c(macro))


class Versions(unittest.TestCase):
    """A version of Node is a row of one table."""

    def test_no_other_file_names_one(self):
        for path, text in (C_FILES | LIBRARY).items():
            if path.stem != "profile":
                self.assertEqual([], re.findall(r"(?i)(?:\b|_)node\d+", text), path.name)

    def test_each_has_its_names(self):
        offered = re.search(r"--host (\S+\|\S+)", support.loopscope("--help").stdout)[1].split("|")
        recorded = [path.stem for path in (ROOT / "assets" / "names").iterdir()]
        self.assertCountEqual(recorded, offered)


class Platforms(unittest.TestCase):
    def test_one_file_knows_how_they_differ(self):
        theirs = r"__APPLE__|__linux__|<(poll|malloc|spawn|ctype|sys/(wait|select|prctl))\.h>"
        knowing = [path.name for path, text in C_FILES.items() if re.search(theirs, text)]
        self.assertEqual(["system.c"], knowing)


if __name__ == "__main__":
    support.main()
