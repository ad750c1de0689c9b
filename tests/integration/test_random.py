"""Seeded random programs print under loopscope what they print on real Node.

By default a sample is compared with the outputs in fixtures/programs/random-PROFILE.txt. To compare more
seeds with runtimes of your own:

    REAL_NODE24=PATH REAL_NODE10=PATH SEEDS=500 \\
        PYTHONPATH=tests/support python3 tests/integration/test_random.py

After a change to tools/random-programs.js, record the sample again:

    REAL_NODE24=PATH REAL_NODE10=PATH \\
        PYTHONPATH=tests/support python3 tests/integration/test_random.py --record
"""

import os
import sys
import tempfile
import zlib
from pathlib import Path

import support

SAMPLE_SEEDS = 30
RUNTIME_VARIABLES = {"node": "REAL_NODE24", "node10": "REAL_NODE10"}


def real_runtime(profile: str) -> str | None:
    """Returns the path of the real Node for a profile, where one was given."""
    return os.environ.get(RUNTIME_VARIABLES[support.PROFILE_HOSTS[profile]])


def real_output(runtime: str, program: str) -> str:
    """Runs a program on a real Node, from a file: Node starts standard input in another way."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "random.js"
        path.write_text(program)
        result = support.execute(runtime, path)
    if result.status:
        raise AssertionError(f"{runtime} failed: {result.stderr}")
    return result.stdout


def sample_file(profile: str) -> Path:
    """Each line is a program's checksum, a space, and its output with commas for line ends."""
    return support.PROGRAMS / f"random-{profile}.txt"


def checksum(program: str) -> str:
    """Ties an output to its program, so that a stale sample is not taken for a wrong order."""
    return f"{zlib.crc32(program.encode()):08x}"


def recorded_outputs(profile: str) -> dict[str, str]:
    """Returns the sample's outputs by checksum."""
    lines = (line.split(" ", 1) for line in sample_file(profile).read_text().splitlines())
    return {key: output.replace(",", "\n") for key, output in lines}


def record() -> None:
    """Writes the samples."""
    for profile, host in support.PROFILE_HOSTS.items():
        runtime = real_runtime(profile) or sys.exit(f"set {RUNTIME_VARIABLES[host]}")
        lines = [
            checksum(program) + " " + real_output(runtime, program).replace("\n", ",") + "\n"
            for program in support.random_programs(profile, range(1, SAMPLE_SEEDS + 1)).values()
        ]
        sample_file(profile).write_text("".join(lines))


def may_stop(host: str, stderr: str) -> bool:
    """Whether the run has met one of the two uses of yield* that are not modelled."""
    return ("yield* in" if host == "node10" else "through yield*") in stderr


class RandomPrograms(support.FolderTest):
    """`node tests/tools/random-programs.js SEED PROFILE` prints the program of a failure."""

    def compare(self, profile: str) -> None:
        """Compares every seed of a profile."""
        host, runtime = support.PROFILE_HOSTS[profile], real_runtime(profile)
        seeds = support.seed_range(SAMPLE_SEEDS) if runtime else range(1, SAMPLE_SEEDS + 1)
        recorded = recorded_outputs(profile)
        stopped = 0
        for seed, program in support.random_programs(profile, seeds).items():
            with self.subTest(seed=seed):
                if runtime:
                    expected = real_output(runtime, program)
                else:
                    self.assertTrue(checksum(program) in recorded, "stale sample: use --record")
                    expected = recorded[checksum(program)]
                run = support.loopscope("run", "--host", host, self.write("random.js", program))
                if run.status == 3 and may_stop(host, run.stderr):
                    self.assertTrue(expected.startswith(run.stdout), run.stdout)
                    stopped += 1
                else:
                    self.assertEqual((0, expected), (run.status, run.stdout), run.stderr)
        print(f"{profile}: {len(seeds)} seeds, {stopped} stopped", file=sys.stderr)

    def test_promises(self) -> None:
        self.compare("promises")

    def test_node(self) -> None:
        self.compare("node")

    def test_node10(self) -> None:
        self.compare("node10")


if __name__ == "__main__":
    if sys.argv[1:] == ["--record"]:
        record()
    else:
        support.main()
