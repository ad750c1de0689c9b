"""How often `orders` lists every order that real Node commonly gives.

    python3 tests/bench/orders.py LOOPSCOPE NODE [FIRST_SEED]

Each of a hundred random timer programs is run forty times on NODE, which should be Node 24.
The orders listed for two thousand more are held against the rules in timer_rules.py.
"""

import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))

import timer_programs  # noqa: E402
import timer_rules  # noqa: E402

PROGRAMS = 100
RUNS = 40
COMMON = 4
RULED_PROGRAMS = 2000
DEFAULT_FIRST_SEED = 40_000


def output_of(*command: str | Path) -> str:
    """Runs a command that must succeed."""
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def listed_orders(loopscope: str, program: Path) -> set[str]:
    """Returns the outputs that `orders` lists, without its remarks."""
    sections = output_of(loopscope, "orders", program).split("---\n")
    return {
        "".join(line for line in section.splitlines(keepends=True) if not line.startswith("# "))
        for section in sections
    }


def count_impossible(loopscope: str, program: Path, first_seed: int) -> None:
    """Prints how many listed orders no stalls at all could give."""
    listed_total = impossible = 0
    for seed in range(first_seed, first_seed + RULED_PROGRAMS):
        program.write_text(timer_programs.generate(seed))
        listed = listed_orders(loopscope, program)
        listed_total += len(listed)
        impossible += sum(not timer_rules.allows(seed, order) for order in listed)
    print(f"{impossible} of {listed_total} listed orders are against Node's rules")


def main(loopscope: str, node: str, first_seed: int = DEFAULT_FIRST_SEED) -> None:
    """Prints each order that is missed, and then the totals."""
    complete = covered_runs = listed_total = 0
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "timers.js"
        for seed in range(first_seed, first_seed + PROGRAMS):
            program.write_text(timer_programs.generate(seed))
            seen = Counter(output_of(node, program) for _ in range(RUNS))
            listed = listed_orders(loopscope, program)
            missed = [order for order in seen if seen[order] >= COMMON and order not in listed]
            for order in missed:
                print(f"seed {seed}: {' '.join(order.split())}, seen {seen[order]} times")
            complete += not missed
            covered_runs += sum(seen[order] for order in listed)
            listed_total += len(listed)
        count_impossible(loopscope, program, first_seed)
    print(f"Node {output_of(node, '--version').strip()}, seeds from {first_seed}")
    print(f"{complete} of {PROGRAMS} programs have every order listed that was seen {COMMON} times")
    print(f"{covered_runs} of {PROGRAMS * RUNS} real runs gave a listed order")
    print(f"{listed_total / PROGRAMS:.1f} orders are listed for a program, on average")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], *map(int, sys.argv[3:]))
