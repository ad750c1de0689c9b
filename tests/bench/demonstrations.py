"""The classic demonstrations, which block, never end, or do much of one thing. Part of bench.py."""

import os
import statistics
import subprocess
import time
from pathlib import Path

import endless_programs
from launch import open_screen

LESSONS = Path(__file__).parents[2] / "assets/lessons"
STOPPED = 3

COUNTING_LOOPS = {
    "counting": "let count = 0;\nwhile (count < 1e9) count++;\nconsole.log(count);",
    "summing": "let sum = 0;\nfor (let i = 0; i < 1e9; i++) {\n  sum += i;\n}\nconsole.log(sum);",
}
PLAIN_LOOPS = [
    "let sum = 0; for (let i = 0; i < 1e7; i++) if (i & 1) sum += i;",
    "const a = [1, 2, 3, 4]; let sum = 0; for (let i = 0; i < 1e7; i++) sum += a[i & 3];",
    "const o = { n: 0 }; for (let i = 0; i < 4e6; i++) for (let j = 0; j < 3; j++) o.n++;",
    "var o = { n: 0 }; while (o.n < 2e7) o.n++;",
]
FIB = "const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));\nconsole.log(fib(42));"
HOT_FUNCTIONS = {
    "fib with a counter": """let calls = 0;
        function fib(n) { calls++; if (n < 2) return n; return fib(n - 1) + fib(n - 2) } fib(32)""",
    "Hanoi": """let moves = 0;
        function move(n, a, b, c) {
          if (!n) return;
          move(n - 1, a, c, b); moves++; move(n - 1, c, b, a);
        }
        move(22, 'A', 'B', 'C')""",
    "a sum by calls": """const add = (a, b) => a + b;
        let sum = 0; for (let i = 0; i < 6e6; i++) sum = add(sum, i)""",
    "primes": """function isPrime(n) {
          for (let i = 2; i <= Math.sqrt(n); i++) if (n % i === 0) return false;
          return n > 1;
        }
        let count = 0; for (let n = 0; n < 2e5; n++) if (isPrime(n)) count++""",
    "a tree's size": """
        const build = (d) => (d ? { left: build(d - 1), right: build(d - 1) } : null);
        const size = (tree) => (tree ? 1 + size(tree.left) + size(tree.right) : 0);
        const tree = build(16); for (let i = 0; i < 50; i++) size(tree)""",
    "a method": """class Counter { n = 0; add(k) { this.n += k; return this.n } }
        const counter = new Counter(); for (let i = 0; i < 4e6; i++) counter.add(i & 3)""",
    "callbacks of map": """Array.from({ length: 2e6 }, (_, i) => i)
        .map((x) => x * 2).filter((x) => x % 3 === 0).reduce((sum, x) => sum + x, 0)""",
}
LIST = "<ul id=list></ul><script>\n{}\n</script>"
NEW_ITEM = "const item = document.createElement('li'); item.textContent = i;"
LOOKUPS = LIST.format(
    f"for (let i = 0; i < COUNT; i++) {{ {NEW_ITEM} document.getElementById('list').append(item) }}"
)
FULL_READABLE = """const source = new (require('stream').Readable)({ objectMode: true, read() {} });
for (let i = 0; i < COUNT; i++) source.push(i);
source.push(null);
source.on('data', () => {});
"""
ROWS = LIST.format(
    """list.innerHTML = '<li class=row></li>'.repeat(COUNT);
const items = document.getElementsByTagName('li');
for (let i = 0; i < items.length; i++) items[i].className = 'row seen';
const rows = document.getElementsByClassName('row');
while (rows.length) rows[0].className = 'done';"""
)
ONCE = """const target = new EventTarget();
const emitter = new (require('events'))().setMaxListeners(0);
for (let i = 0; i < COUNT; i++) {
  target.addEventListener('go', () => {}, { once: true });
  emitter.once('go', () => {});
}
target.dispatchEvent(new Event('go'));
emitter.emit('go');
"""
RULES = LIST.format(
    """const sheet = document.createElement('style');
const all = (write) => Array.from({ length: COUNT }, (unused, i) => write(i)).join('');
sheet.textContent = all((i) => `#list .item-${i}, #item-${i} b { color: red }`);
list.innerHTML = all((i) => `<li id=item-${i} class=item-${i}><b></b></li>`);
document.head.append(sheet);
getComputedStyle(list).color;"""
)


def timed(*command, status=0, output=subprocess.PIPE):
    """Returns the seconds that it takes, and how it ended."""
    start = time.perf_counter()
    done = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True, check=False)
    assert done.returncode == status, done.stderr
    return time.perf_counter() - start, done


def best_of(rounds, *commands):
    rows = [[timed(*command)[0] for command in commands] for _ in range(rounds)]
    return [min(column) for column in zip(*rows, strict=True)]


def blocking(bench):
    for name, text in COUNTING_LOOPS.items():
        path = bench.program(text)
        assert timed(bench.loopscope, "run", path)[1].stdout == timed(bench.node, path)[1].stdout
        ours, node = best_of(2, [bench.loopscope, "trace", path], [bench.node, path])
        bench.report_time(f"trace, {name} to 10^9 / node", ours, node, 5)
    paths = [bench.program(f"(function () {{ {loop} }})()") for loop in PLAIN_LOOPS]
    pairs = [best_of(3, [bench.loopscope, "trace", path], [bench.qjs, path]) for path in paths]
    worst = max(pairs, key=lambda pair: pair[0] / pair[1])
    bench.report_time("trace, the worst loop that calls nothing / qjs", *worst, 1.3)


def hot_functions(bench):
    path = bench.program(FIB)
    assert timed(bench.loopscope, "run", path)[1].stdout == timed(bench.node, path)[1].stdout
    pair = best_of(2, [bench.loopscope, "trace", path], [bench.node, path])
    bench.report_time("trace, fib(42) / node", *pair, 1)
    for name, text in HOT_FUNCTIONS.items():
        path = bench.program(f"(function () {{ {text} }})()")
        pair = best_of(5, [bench.loopscope, "trace", path], [bench.qjs, path])
        bench.report_time(f"trace, {name} / qjs", *pair, 2.25)


def seconds_to_verdict(bench, path, verdict):
    """Returns the slower of `run` and `trace`."""
    runs = [
        timed(bench.loopscope, command, path, status=STOPPED, output=subprocess.DEVNULL)
        for command in ("run", "trace")
    ]
    assert all(verdict in result.stderr for _, result in runs), path
    return max(seconds for seconds, _ in runs)


def seconds_to_answer_end(bench, path):
    """End answers with the verdict, or until that is known with how far it has come."""
    screen = open_screen([bench.loopscope, path])
    start = time.perf_counter()
    os.write(screen.terminal, b"\x1bOF")
    screen.read_until(b"Stopped", b"Running")
    seconds = time.perf_counter() - start
    screen.close()
    return seconds


def endless(bench):
    verdicts = []
    answers = []
    for _, _, text, verdict in endless_programs.read():
        path = bench.program(text)
        verdicts.append(seconds_to_verdict(bench, path, verdict))
        answers.append(seconds_to_answer_end(bench, path))
    bench.report_time("the slowest verdict on an endless program / 5 s", max(verdicts), 5, 1)
    bench.report_time("  the median / node", statistics.median(verdicts), bench.node_seconds, 20)
    bench.report_time("  the slowest answer to End / half a second", max(answers), 0.5, 1)


def much_of_one_thing(bench):
    workloads = {
        "lookups by id": [bench.program(LOOKUPS, count) for count in (500, 5_000)],
        "full Readable": [bench.program(FULL_READABLE, count) for count in (20_000, 200_000)],
        "live rows": [bench.program(ROWS, count) for count in (300, 3_000)],
        "once listeners": [bench.program(ONCE, count) for count in (1_000, 10_000)],
        "descendant rules": [bench.program(RULES, count) for count in (300, 3_000)],
        "one line": [
            bench.program("let s;" + "s = String('\u00e9');" * n) for n in (5_000, 50_000)
        ],
    }
    for name, paths in workloads.items():
        for command in "run", "trace":
            small, large = best_of(3, *([bench.loopscope, command, path] for path in paths))
            bench.report_time(f"{command}, ten times the {name}", large, small, 12)


def page_lessons(bench):
    medians = [
        statistics.median(timed(bench.loopscope, "trace", lesson)[0] for _ in range(21))
        for lesson in sorted(LESSONS.glob("*.html"))
    ]
    middle = statistics.median(medians)
    bench.report_time(
        "trace, the median page lesson / node's launch", middle, bench.node_seconds, 1 / 8
    )


def run_all(bench):
    for part in page_lessons, blocking, hot_functions, endless, much_of_one_thing:
        part(bench)
