"""Measures loopscope beside node and qjs, and prints each ratio against its target.

    bench.py BUILD_FOLDER NODE QJS
"""
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import demonstrations
from launch import memory_kb, open_screen

LESSON = """setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
console.log('script');
"""
TIMERS = "let n = 0;\nfor (let i = 0; i < COUNT; i++) setTimeout(() => n++, 0);\n"
IMMEDIATES = "let n = 0;\nfor (let i = 0; i < COUNT; i++) setImmediate(() => n++);\n"
CHAIN = "let p = Promise.resolve(0);\nfor (let i = 0; i < COUNT; i++) p = p.then((v) => v + 1);\n"
COUNTING = "(function () {\n  let sum = 0;\n  for (let i = 0; i < COUNT; i++) sum += i;\n})();\n"


@dataclass
class Cost:
    seconds: float
    kb: int


def measure_once(command: list[str]) -> Cost:
    """GNU time reports the peak of the largest process, unaffected by the size of this one."""
    start = time.perf_counter()
    done = subprocess.run(
        ["time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True
    )
    return Cost(time.perf_counter() - start, int(done.stderr.split()[-1]))


def measure(commands: list[list[str]], rounds: int) -> list[Cost]:
    """Takes turns among the commands, so that a busy moment hits all alike, and keeps the best."""
    costs = [[measure_once(command) for command in commands] for _ in range(rounds)]
    return [min(column, key=lambda cost: cost.seconds) for column in zip(*costs)]


class Bench:
    def __init__(self, build: Path, node: str, qjs: str, folder: Path) -> None:
        self.build, self.node, self.qjs, self.folder = build, node, qjs, folder
        self.loopscope = str(build / "loopscope")
        self.missed = 0
        self.node_seconds = 0.0

    def program(self, text: str, count: int = 0) -> str:
        ending = "html" if text.startswith("<") else "js"
        path = self.folder / f"{len(os.listdir(self.folder))}.{ending}"
        path.write_text(text.replace("COUNT", str(count)))
        return str(path)

    def report(self, what: str, ours: float, baseline: float, target: float, unit: str) -> None:
        ratio = ours / baseline
        self.missed += ratio > target
        verdict = "MISSED" if ratio > target else ""
        figures = f"{ours:10.2f} /{baseline:9.2f} {unit}"
        print(f"{what:52}{figures} = {ratio:7.3f}  (at most {target:.3g}) {verdict}", flush=True)

    def report_time(self, what: str, ours: float, baseline: float, target: float) -> None:
        self.report(what, ours * 1000, baseline * 1000, target, "ms")

    def report_memory(self, what: str, ours: int, baseline: int, target: float) -> None:
        self.report(what, ours / 1024, baseline / 1024, target, "MB")

    def launch(self) -> None:
        path = self.program(LESSON)
        ours, memory, node = [], [], []
        for _ in range(41):
            screen = open_screen([self.loopscope, path])
            ours.append(screen.launch_seconds)
            memory.append(memory_kb(screen))
            screen.close()
            start = time.perf_counter()
            subprocess.run([self.node, path], stdout=subprocess.DEVNULL, check=True)
            node.append(time.perf_counter() - start)
        self.node_seconds = statistics.median(node)
        self.report_time("first screen / node", statistics.median(ours), self.node_seconds, 1 / 15)
        self.report_memory("its memory / node", max(memory), measure_once([self.node, path]).kb, 1 / 4)

    def values(self) -> None:
        """A program that has a `with` is recorded without values, which gives the baseline."""
        costs = []
        for lesson in sorted((Path(__file__).parents[2] / "assets/lessons").glob("*.js")):
            text = lesson.read_text()
            paths = self.program(text), self.program(text + "\nfunction unused() { with ({}); }\n")
            costs.append(measure([[self.loopscope, "trace", path] for path in paths], 15))
        ours, without = max(costs, key=lambda pair: pair[0].seconds / pair[1].seconds)
        self.report_time("trace, the worst lesson / without values", ours.seconds, without.seconds, 1.3)

    def steps(self) -> None:
        output = subprocess.check_output([self.build / "tests/bench/steps"], text=True)
        *moves, memory = [line.split() for line in output.splitlines()]
        for name, early, late in moves:
            self.report_time(f"{name} at step 500,000 / at step 50", float(late), float(early), 2)
            self.report_time(f"{name} at step 500,000 / node", float(late), self.node_seconds, 1 / 50)
        self.report_memory("a million steps / 200 MB", int(memory[2]), 200 * 1024, 1)

    def throughput(self) -> None:
        for name, text in ("timers", TIMERS), ("immediates", IMMEDIATES):
            path = self.program(text, 100_000)
            ours, node = measure([[self.loopscope, "run", path], [self.node, path]], 5)
            self.report_time(f"run, 100,000 {name} / node", ours.seconds, node.seconds, 3)
        path = self.program(CHAIN, 100_000)
        recorder = str(self.build / "tests/bench/record")
        commands = [[self.loopscope, "run", path], [recorder, path], [self.loopscope, "trace", path]]
        *ours_all, qjs = measure([*commands, [self.qjs, path]], 5)
        for how, cost, target in zip(("run", "recorded", "trace as text"), ours_all, (2.5, 5, 6)):
            self.report_time(f"{how}, a chain of 100,000 / qjs", cost.seconds, qjs.seconds, target)
        path = self.program(COUNTING, 10**8)
        ours, qjs = measure([[self.loopscope, "trace", path], [self.qjs, path]], 2)
        self.report_time("trace, counting to 10^8 / qjs", ours.seconds, qjs.seconds, 2.5)

    def scaling(self) -> None:
        workloads = {
            name: (self.program(text, 10_000), self.program(text, 100_000))
            for name, text in (("timers", TIMERS), ("immediates", IMMEDIATES), ("chain", CHAIN))
        }
        line = "total += Math.max(1, 2);\n"
        workloads["source"] = tuple(self.program("let total = 0;\n" + line * n) for n in (5_000, 50_000))
        for name, paths in workloads.items():
            for command in "run", "trace":
                small, large = measure([[self.loopscope, command, path] for path in paths], 5)
                self.report_time(f"{command}, ten times the {name}", large.seconds, small.seconds, 12)
                self.report_memory("  its memory", large.kb, small.kb, 12)


def main() -> int:
    build, node, qjs = sys.argv[1:]
    print("node", subprocess.check_output([node, "--version"], text=True).strip())
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(build).resolve(), node, qjs, Path(folder))
        bench.launch()
        demonstrations.run_all(bench)
        bench.values()
        bench.steps()
        bench.throughput()
        bench.scaling()
    return int(bench.missed > 0)


if __name__ == "__main__":
    sys.exit(main())
