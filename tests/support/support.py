"""What the tests that start the built program have in common."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

TESTS = Path(__file__).resolve().parents[1]
TOOLS = TESTS / "tools"
FIXTURES = TESTS / "fixtures"
PROGRAMS = FIXTURES / "programs"
CONFORMANCE = TESTS / "conformance"
LOOPSCOPE = Path(os.environ.get("LOOPSCOPE", TESTS.parent / "build" / "loopscope")).resolve()

PROGRAM_ENDINGS = (".js", ".cjs", ".mjs", ".ts", ".mts", ".html")
TIMEOUT_SECONDS = 60
AUTOMAKE_SKIP = 77
KNOWN_DIFFERENCE = "Known difference"
# Each profile of tools/random-programs.js, and the host that it is written for.
PROFILE_HOSTS = {"promises": "node", "node": "node", "node10": "node10"}

Json = dict[str, Any]


@dataclass(frozen=True)
class Result:
    """How a process ended."""

    status: int
    stdout: str
    stderr: str


@dataclass(frozen=True)
class Trace:
    """The output of `trace --json`; see docs/trace-format.md."""

    header: Json
    steps: list[Json]

    def by_thread(self) -> list[list[Json]]:
        """Returns the steps of each thread."""
        threads = sorted({step.get("thread", 0) for step in self.steps})
        return [[step for step in self.steps if step.get("thread", 0) == n] for n in threads]

    def of_kind(self, kind: str) -> list[Json]:
        """Returns the steps of one kind."""
        return [step for step in self.steps if step["kind"] == kind]

    def printed(self, stream: str = "stdout") -> str:
        """Returns all that the program wrote to a stream."""
        changes = (change for step in self.steps for change in step["changes"])
        return "".join(c.get("text", "") for c in changes if c.get("stream") == stream)


@dataclass(frozen=True)
class Case:
    """A program in conformance/HOST/, with what the real runtime did in files beside it."""

    path: Path
    other_host: str = ""  # whose own output, where it differs, is in NAME.HOST.out

    @property
    def name(self) -> str:
        """HOST/NAME."""
        return f"{self.path.parent.name}/{self.path.stem}"

    @property
    def arguments(self) -> list[str]:
        """What follows the command on loopscope's command line."""
        options = shlex.split(self._beside(".args"))
        end = options.index("--") if "--" in options else len(options)
        options.insert(end, str(self.path))
        piped = ["--stdin", self._beside(".in")] if self._beside(".in") else []
        return ["--host", self.other_host or self.path.parent.name, *piped, *options]

    @property
    def outputs(self) -> list[str]:
        """Every standard output that was observed: several for a race."""
        if own := self._beside(f".{self.other_host}.out"):
            return [own]
        if orders := self._beside(".orders") or self._beside(".seen"):
            return orders.split("---\n")
        return [self.path.with_suffix(".out").read_bytes().decode()]

    @property
    def has_usual_output(self) -> bool:
        """False where the outputs are only those that were common on a slow machine."""
        return not self._beside(".seen")

    @property
    def complaints(self) -> list[str]:
        """Regular expressions that standard error must match."""
        return self._beside(".err").splitlines()

    @property
    def status(self) -> int:
        """The exit status that was observed."""
        return int(self._beside(".exit") or 0)

    def _beside(self, suffix: str) -> str:
        file = self.path.with_suffix(suffix)
        return file.read_bytes().decode() if file.exists() else ""


def conformance_cases() -> list[Case]:
    """Finds every case. Files in a host's subfolders are fixtures that cases load."""
    paths = sorted(CONFORMANCE.glob("*/*"))
    return [Case(path) for path in paths if path.suffix in PROGRAM_ENDINGS]


def execute(*command: str | Path, stdin: str = "", cwd: Path | None = None) -> Result:
    """Runs a command in a fixed locale, and keeps the line ends that it wrote."""
    unwanted = ("NODE_OPTIONS", "NODE_DEBUG", "FORCE_COLOR", "LANGUAGE", "COLUMNS")
    environment = {name: value for name, value in os.environ.items() if name not in unwanted}
    done = subprocess.run(
        command,
        input=stdin.encode(),
        cwd=cwd,
        env=environment | {"LC_ALL": "C.UTF-8"},
        capture_output=True,
        timeout=TIMEOUT_SECONDS,
        check=False,
    )
    stdout, stderr = (data.decode(errors="replace") for data in (done.stdout, done.stderr))
    return Result(done.returncode, stdout, stderr)


def loopscope(*arguments: str | Path, stdin: str = "", cwd: Path | None = None) -> Result:
    """Runs the program under test."""
    return execute(LOOPSCOPE, *arguments, stdin=stdin, cwd=cwd)


def trace(*arguments: str | Path, stdin: str = "", cwd: Path | None = None) -> Trace:
    """Runs `trace --json`, and fails the test if no trace comes out."""
    result = loopscope("trace", "--json", *arguments, stdin=stdin, cwd=cwd)
    if not result.stdout:
        raise AssertionError(f"no trace, status {result.status}: {result.stderr}")
    header, *steps = map(json.loads, result.stdout.splitlines())
    return Trace(header, steps)


def node_json(*arguments: str | Path) -> Any:
    """Runs the `node` on PATH, and parses what it prints."""
    result = execute("node", *arguments)
    if result.status:
        raise AssertionError(f"node failed: {result.stderr}")
    return json.loads(result.stdout)


def random_programs(profile: str, seeds: Iterable[int]) -> dict[int, str]:
    """Returns the program of each seed. One process makes them all, as node is slow to start."""
    script = """
        const [tool, profile, ...seeds] = process.argv.slice(1);
        const { generate } = require(tool);
        console.log(JSON.stringify(seeds.map((seed) => generate(Number(seed), profile))));
    """
    wanted = list(seeds)
    programs = node_json("-e", script, TOOLS / "random-programs.js", profile, *map(str, wanted))
    return dict(zip(wanted, programs, strict=True))


def seed_range(default: int) -> range:
    """Returns the seeds to try: SEEDS of them where that is set."""
    return range(1, int(os.environ.get("SEEDS", default)) + 1)


class FolderTest(unittest.TestCase):
    """A test with an empty folder of its own."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name: str, source: str) -> Path:
        """Puts a file in the folder."""
        path = self.folder / name
        path.write_bytes(source.encode())
        return path

    def run_command(self, source: str, command: str = "run", *options: str | Path) -> Result:
        """Saves a script as program.js, and gives it to a command."""
        return loopscope(command, *options, self.write("program.js", source))

    def output_of(self, source: str, *options: str) -> str:
        """Runs a script that must succeed, and returns what it prints."""
        result = loopscope("run", self.write("main.js", source), *options)
        self.assertEqual(0, result.status, result.stderr)
        return result.stdout


def add_case_tests(suite: type[unittest.TestCase], check: Callable[[Any, Case], None]) -> None:
    """Gives a class one test for each conformance case, so that `-k node/timer` selects some."""
    for case in conformance_cases():
        setattr(suite, f"test {case.name}", lambda self, case=case: check(self, case))


def main() -> NoReturn:
    """Runs the tests of the file that was started, and ends with a count."""
    result = unittest.main(exit=False).result
    # A test is listed once for each of its subtests that fails.
    failed = {getattr(test, "test_case", test).id() for test, _ in result.failures + result.errors}
    passed = max(result.testsRun - len(failed) - len(result.skipped), 0)
    for reason, count in Counter(reason for _, reason in result.skipped).items():
        print(f"left out: {count} of {Path(sys.argv[0]).name}: {reason}")
    print(f"{passed} passed, {len(failed)} failed")
    if failed or not result.testsRun:
        sys.exit(1)
    sys.exit(0 if passed else AUTOMAKE_SKIP)
