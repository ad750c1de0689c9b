"""How near virtual time is to Node's, and how well a run tells that its order rests on speed.

python3 tests/bench/clock.py LOOPSCOPE NODE

The costs were fitted to the work in blocking/. That in blocking-unseen/ was written afterwards.
"""

import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "support"))

import time_programs  # noqa: E402

TOLERANCE = 4
WANTED_SHARE = 3 / 4
RACING_PROGRAMS = range(1000, 1500)
SPEEDS = ["1/8", "1/4", "1/2", "1", "2", "4", "8"]


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def milliseconds(*command):
    return float(output_of(*command).removeprefix("ms="))


def is_near_node(loopscope, node, folder):
    ratios = []
    for path in sorted((HERE / folder).glob("*.js")):
        real = min(milliseconds(node, path) for _ in range(3))
        virtual = milliseconds(loopscope, "run", "--max-seconds=60", path)
        ratios.append(virtual / real)
        print(f"  {path.stem:20}{virtual:9.2f} /{real:8.1f} ms = {ratios[-1]:6.3f}", flush=True)
    near = sum(1 / TOLERANCE <= ratio <= TOLERANCE for ratio in ratios)
    median = statistics.median(ratios)
    print(f"{folder}: {near} of {len(ratios)} within {TOLERANCE} times; median {median:.2f}")
    return near >= WANTED_SHARE * len(ratios)


def count_races(loopscope, folder):
    counts = Counter()
    path = folder / "main.js"
    for seed in RACING_PROGRAMS:
        path.write_text(time_programs.racing_work(seed))
        changes = len({output_of(loopscope, "run", path, "--cpu", cpu) for cpu in SPEEDS}) > 1
        counts[changes, '-cpu"' in output_of(loopscope, "trace", "--json", path)] += 1
    for changes, words in (True, "another speed changes"), (False, "no speed changes"):
        total = counts[changes, True] + counts[changes, False]
        print(f"of {total} programs whose order {words}, {counts[changes, True]} are called races")


def main():
    loopscope, node = sys.argv[1:]
    results = [is_near_node(loopscope, node, name) for name in ("blocking", "blocking-unseen")]
    with tempfile.TemporaryDirectory() as folder:
        count_races(loopscope, Path(folder))
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
