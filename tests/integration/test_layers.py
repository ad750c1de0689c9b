"""The structure that docs/architecture.md describes is the one that src/ has."""

import collections
import re
import unittest
from pathlib import Path

import support

SOURCE = support.TESTS.parent / "src"
MANUAL = (support.TESTS.parent / "docs" / "architecture.md").read_text()
LAYERS = re.findall(r"^\| `([\w/]+)/` \|", MANUAL, re.MULTILINE)
FILES = {path.relative_to(SOURCE): path.read_text() for path in sorted(SOURCE.rglob("*.[ch]"))}
MOST_MODULES = 24


def includes():
    for path, text in FILES.items():
        for header in re.findall(r'^#include ["<](.+)[">]', text, re.MULTILINE):
            yield path, header


def layer_of(path):
    """Returns the innermost folder round a file that has a row in the table, or None."""
    return next((str(folder) for folder in Path(path).parents if str(folder) in LAYERS), None)


def reachable(graph, start):
    found = set()
    waiting = [start]
    while waiting:
        new = graph[waiting.pop()] - found
        found |= new
        waiting += new
    return found


def code_in(*folders):
    for path, text in FILES.items():
        if path.parts[0] in folders:
            yield path, re.sub(r"/\*.*?\*/", "", text, flags=re.S)


class Layers(unittest.TestCase):
    def test_every_folder_is_a_layer(self):
        self.assertCountEqual(LAYERS, {layer_of(path) for path in FILES})

    def test_each_folder_of_the_engine_is_one(self):
        for path, _ in code_in("engine"):
            self.assertIn(str(path.parent), LAYERS)

    def test_a_folder_includes_only_those_below_it(self):
        for path, header in includes():
            above = LAYERS[: LAYERS.index(layer_of(path))]
            self.assertNotIn(layer_of(header), above, f"{path} includes {header}")

    def test_only_the_engine_and_the_hosts_know_quickjs(self):
        knowing = {path.parts[0] for path, text in FILES.items() if "JSValue" in text}
        self.assertEqual({"engine", "host"}, knowing)

    def test_the_scheduler_and_the_view_know_no_curses(self):
        knowing = {path.parts[0] for path, header in includes() if "curses" in header}
        self.assertLessEqual(knowing, {"cli", "export", "ui"})


CORE = {"loop/loop", "loop/cpu", "loop/long_run", "loop/threads"}


class Modules(unittest.TestCase):
    """A module is a .c file with its header."""

    def test_only_the_files_of_one_scheduler_include_each_other(self):
        graph = collections.defaultdict(set)
        for path, header in includes():
            module = str(path.with_suffix(""))
            graph[module] |= {header.removesuffix(".h")} - {module}
        reached = {module: reachable(graph, module) for module in list(graph)}
        for module, others in reached.items():
            cycle = {other for other in others if module in reached.get(other, ())}
            is_of_one_model = len(cycle) <= 3 and module.startswith("loop/")
            self.assertTrue(not cycle or cycle <= CORE or is_of_one_model, cycle)

    def test_no_folder_has_too_many(self):
        modules = {path.with_suffix("") for path in FILES}
        folder, count = collections.Counter(path.parent for path in modules).most_common(1)[0]
        self.assertLessEqual(count, MOST_MODULES, folder)


class State(unittest.TestCase):
    def test_a_run_keeps_nothing_in_statics(self):
        for path, code in code_in("engine", "host", "loop"):
            found = re.findall(r"^ *static (?!const)[^(=;\n]*[=;{].*", code, re.MULTILINE)
            self.assertEqual([], found, path)

    def test_a_run_never_ends_the_process(self):
        for path, code in code_in("engine", "host", "loop"):
            self.assertNotRegex(code, r"\b_?exit\(", path)

    def test_only_the_loop_writes_its_fields(self):
        write = r"\b(?:loop|node|browser)(?:->|\.)[\w.]+(?: [-+|&]?= |\+\+|--)"
        for path, code in code_in("engine", "host"):
            if path.name != "calls.c":  # whose `node` is a node of its own graph
                self.assertEqual([], re.findall(write, code), path)


class Probes(unittest.TestCase):
    def test_the_templates_call_just_those_of_the_list(self):
        listed = re.findall(r'X\("(\w)"', (SOURCE / "instrument" / "probe_list.h").read_text())
        code = "".join(code for _, code in code_in("instrument"))
        called = set(re.findall(r'(?:@|%s)([a-zA-Z])(?:\(|(?<=@T)")', code))
        self.assertCountEqual(listed, called)


if __name__ == "__main__":
    support.main()
