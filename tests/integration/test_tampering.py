"""Whatever a program replaces, shadows or freezes, the host behaves as before.

    SEEDS=20 PYTHONPATH=tests/support python3 tests/integration/test_tampering.py

Each built-in method and each global is spoilt in turn, before a program that does not use it, and
that program must print what it printed on the real runtime. SEEDS is how many programs each is
tried with. Then all are spoilt at once, before every program.
"""

import random
import re
import shlex
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import support
from test_lessons import RECORDED, SOURCES, header
from test_names import read_record

RECORD = read_record("node")
CLASSES = [
    "Array", "ArrayBuffer", "BigInt", "Boolean", "DataView", "Date", "Error", "Function",
    "Iterator", "JSON", "Map", "Math", "Number", "Object", "Promise", "Reflect", "RegExp", "Set",
    "String", "Symbol", "WeakMap", "WeakSet",
]
UNNAMED = {
    "Object.getPrototypeOf(Uint8Array.prototype)": RECORD["TypedArray.prototype"],
    "Object.getPrototypeOf([].values())": {"next": "f"},
    "Object.getPrototypeOf(new Map().values())": {"next": "f"},
    "Object.getPrototypeOf(new Set().values())": {"next": "f"},
}
# The language itself calls these, for a program that has any of the text.
CALLED_BY = {
    "then": "Promise|async|await|fetch|catch",
    "concat": "`",  # QuickJS makes a template literal with it
    "resolve": "Promise",
    "next": r"\bof\b|\.\.\.|\[|Promise",
    "Symbol.iterator": r"\bof\b|\.\.\.|\[|Promise",
    "exec": r"[(=] ?/",
    "set": "Map",
    "add": "Set",
    "toString": r"\$\{|\+|String|join",
    "valueOf": r"[-+<>]",
    "join": r"\$\{|\+|String",
    "toJSON": "JSON",
    "toISOString": "JSON",
}
SPOILT = "function () { throw 'a replaced built-in was called'; }"
# These use much of the library, as the lessons do not.
CASES = [
    "node/stream-pipeline-generators.js", "node/http-post-body.js", "node/library-prints-values.js",
    "node/web-streams-microtasks.js", "browser/library-builds-a-page.html",
]


@dataclass(frozen=True)
class Program:
    text: str
    suffix: str
    options: tuple
    recorded: support.Case

    def uses(self, name):
        code = re.sub(r"//.*|<!--.*?-->", "", self.text)
        return bool(re.search(rf"\b{re.escape(name)}\b|{CALLED_BY.get(name, '$^')}", code))

    def after(self, opening):
        if self.suffix == ".html":
            return self.text.replace("<script", f"<script>{opening}</script><script", 1)
        return re.sub(r"^(?!//)", lambda _: opening, self.text, count=1, flags=re.MULTILINE)


def programs():
    for name, path in SOURCES.items():
        options = ("--host", header(name, "host"), *shlex.split(header(name, "inputs")))
        text = re.sub(r"^(//|<!--) (title|inputs):.*", "", path.read_text(), flags=re.MULTILINE)
        yield Program(text, path.suffix, options, support.Case(RECORDED / f"{name}.js"))
    for name in CASES:
        case = support.Case(support.CONFORMANCE / name)
        yield Program(case.path.read_text(), case.path.suffix, tuple(case.arguments[:-1]), case)


def methods():
    """Yields the name of each built-in method, and code that names its owner and its key."""
    owners = {o: RECORD.get(o, {}) for each in CLASSES for o in (each, f"{each}.prototype")}
    for owner, members in (owners | UNNAMED).items():
        yield from ((name, owner, repr(name)) for name, kind in members.items() if kind == "f")
    for owner in ("Array", "Map", "Set", "String"):
        yield "Symbol.iterator", f"{owner}.prototype", "Symbol.iterator"


def replacing(chosen):
    """The targets are found first, and by a loop that calls nothing that is about to be spoilt."""
    targets = ", ".join(f"{owner}, {key}" for _, owner, key in chosen)
    return (
        f"{{ const all = [{targets}]; for (let i = 0; i < all.length; i += 2)"
        f" all[i][all[i + 1]] = {SPOILT}; }}"
    )


def shadowing(names):
    """A page's own class hides a global. In Node, only the global object's member can change."""
    setting = "".join(f"root.{name} = undefined;" for name in names)
    return f"{{ const root = (function () {{ return this; }})() || globalThis; {setting} }}"


PROGRAMS = list(programs())
METHODS = list(methods())
GLOBALS = [
    name
    for name, kind in RECORD["global"].items()
    if kind[0] in "fo" and name not in ("console", "globalThis")
]


class Tampering(support.FolderTest):
    def check_all(self, trials):
        def attempt(numbered):
            number, (_, program, opening) = numbered
            path = self.write(f"{number}{program.suffix}", program.after(opening))
            return support.loopscope("run", *program.options, path)

        with ThreadPoolExecutor(2) as pool:
            results = list(pool.map(attempt, enumerate(trials)))
        for (what, program, _), result in zip(trials, results, strict=True):
            with self.subTest(what, program=program.recorded.path.stem):
                self.assertIn(result.stdout, program.recorded.outputs, result.stderr)
                self.assertEqual(program.recorded.status, result.status, result.stderr)

    def partners(self, name):
        """Chooses programs that do not use a name."""
        others = [program for program in PROGRAMS if not program.uses(name)]
        return random.Random(name).sample(others, min(len(support.seed_range(1)), len(others)))

    def test_each_method_in_turn(self):
        trials = [
            (f"{method[1]}: {method[0]}", program, replacing([method]))
            for method in METHODS
            for program in self.partners(method[0])
        ]
        self.assertGreater(len(trials), 350)
        self.check_all(trials)

    def test_each_global_in_turn(self):
        trials = []
        for name in GLOBALS:
            for program in self.partners(name):
                is_page = program.options[1] == "browser"
                prelude = f"class {name} {{}}" if is_page else shadowing([name])
                trials.append((name, program, prelude))
        self.assertGreater(len(trials), 100)
        self.check_all(trials)

    def test_all_at_once(self):
        def spoil(program):
            unused = [method for method in METHODS if not program.uses(method[0])]
            return replacing(unused) + shadowing(name for name in GLOBALS if not program.uses(name))

        self.check_all([("all", program, spoil(program)) for program in PROGRAMS])

    def test_everything_frozen(self):
        owners = ", ".join(sorted({owner for _, owner, _ in METHODS}))
        freezing = f"[{owners}, TypeError.prototype].forEach((each) => Object.freeze(each));"
        self.check_all([("frozen", program, freezing) for program in PROGRAMS])

    def test_additions_to_every_object(self):
        names = [
            "get", "set", "value", "writable", "signal", "encoding", "once", "next", "length",
            "closed", "error", "ended",
        ]
        adding = "".join(f"Object.prototype.{name} = {SPOILT};" for name in names)
        self.check_all([("added", program, adding) for program in PROGRAMS])


if __name__ == "__main__":
    support.main()
