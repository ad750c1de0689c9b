"""Each reason that a run gives is true of its queues, in every case and in random programs."""

import collections
import os
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import support
import timer_programs

JOBS = {"tick", "microtask"}
TASKS = {"input", "render", "user-blocking", "resume", "task", "background"}
QUEUES = JOBS | TASKS | {"timers", "pending", "poll", "check", "close", "idle"}
TIMER_SEEDS = 60
STALE_TIMER = """
    const first = setTimeout(() => {}, 100)
    setTimeout(() => { setTimeout(() => {}, 100); clearTimeout(first) }, 50)
"""


class World:
    """The lanes, rebuilt from a trace's changes."""

    def __init__(self):
        self.lanes = {}  # by entry, oldest first
        self.dues = {}

    def apply(self, change):
        if change["kind"] in ("place", "remove"):
            self.lanes.pop(change["entry"], None)
        if change["kind"] == "place":
            self.lanes[change["entry"]] = change["lane"]
            if "due" in change:
                self.dues[change["entry"]] = change["due"]

    def within(self, *lanes):
        return [entry for entry, lane in self.lanes.items() if lane in lanes]

    def heads(self, step, *lanes):
        return self.within(*lanes)[:1] == [step.get("entry")]

    def holds_only_jobs_of(self, step):
        """Nothing is ahead of a callback in the tick and microtask queues."""
        return set(self.within(*JOBS)) <= {step.get("entry")}

    def is_due_first(self, step):
        return all(self.dues[step["entry"]] <= self.dues[entry] for entry in self.within("timers"))

    def is_due(self, step):
        return self.dues.get(step.get("entry"), 0) <= step["time"]


def is_oldest_task(world, step):
    """A task that fires an event calls its first listener when it has already left its queue."""
    return not world.within(*JOBS) and (
        world.heads(step, *TASKS) or step.get("entry") not in world.lanes
    )


# What the sentence for each rule says, as a test of the world just before its step.
CLAIMS = {
    "tick": lambda world, step: world.heads(step, "tick"),
    "tick-after-microtasks": lambda world, step: not world.within("microtask"),
    "microtask": lambda world, step: world.heads(step, "microtask"),
    "microtask-in-task": lambda world, step: world.heads(step, "microtask"),
    "microtask-before-tick": lambda world, step: world.within("tick"),
    "batch": lambda world, step: world.within(*JOBS),
    "after-throw": lambda world, step: world.within(*JOBS),
    "timer": lambda world, step: world.is_due_first(step) and world.is_due(step),
    "timer-same-list": lambda world, step: not world.is_due_first(step),
    "immediate": lambda world, step: step["phase"] == "check" and world.heads(step, "check"),
    "poll": lambda world, step: step["phase"] == "poll" and world.holds_only_jobs_of(step),
    "close": lambda world, step: step["phase"] == "close",
    "rejection": lambda world, step: not world.within("microtask"),
    "task": is_oldest_task,
    "delayed": lambda world, step: world.is_due(step),
    "animation-event": lambda world, step: step["phase"] == "animate" and not world.within(*JOBS),
    "element-reaction": lambda world, step: "entry" not in step or step["entry"] not in world.lanes,
    "idle": lambda world, step: not world.within(*JOBS, *TASKS),
    "sleep": lambda world, step: not world.within(*JOBS, *TASKS),
    "poll-has-io": lambda world, step: world.within("poll"),
    "poll-immediates": lambda world, step: world.within("check"),
    "poll-closing": lambda world, step: world.within("pending", "close"),
    "poll-timer-due": lambda world, step: world.within("timers"),
    "poll-stale": lambda world, step: world.within("wait-timer"),
    "poll-waits-timer": lambda world, step: (
        abs(world.dues[step["entry"]] - step["time"] - step["wait"]) < 0.01
    ),
    "poll-waits-io": lambda world, step: not world.within("poll"),
    "message": lambda world, step: world.holds_only_jobs_of(step),
    "worker-ended": lambda world, step: world.within(*JOBS),
    "waits-message": lambda world, step: not world.within(*JOBS, *TASKS, "poll", "check"),
    "page-done": lambda world, step: not world.within(*QUEUES),
    "awaits-input": lambda world, step: not world.within(*QUEUES),
}


def judge(arguments):
    """Returns the rules that a run gave, and its steps of which they were false."""
    worlds, given, false = collections.defaultdict(World), set(), []
    for step in support.trace(*arguments).steps:
        world = worlds[step.get("thread", 0)]
        for change in step["changes"]:
            world.apply(change)
        rule = step.get("rule")
        given.add(rule)
        if rule in CLAIMS and not CLAIMS[rule](world, step):
            false.append(f"{' '.join(map(str, arguments))}, step {step['step']}: {rule}")
        if step["kind"] == "begin":
            world.lanes.pop(step.get("entry"), None)
    return given, false


def random_runs(folder):
    sources = [("node", STALE_TIMER)]
    sources += [("node", timer_programs.generate(seed)) for seed in range(TIMER_SEEDS)]
    for profile, host in support.PROFILE_HOSTS.items():
        programs = support.random_programs(profile, support.seed_range(15))
        sources += [(host, source) for source in programs.values()]
    for number, (host, source) in enumerate(sources):
        path = folder / f"{number}.js"
        path.write_text(source)
        yield ["--host", host, path]


class Claims(unittest.TestCase):
    maxDiff = None

    def test_every_reason_is_true(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        runs = [case.arguments for case in support.conformance_cases()] + list(random_runs(folder))
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            verdicts = list(pool.map(judge, runs))
        self.assertEqual([], [step for _, false in verdicts for step in false[:1]])
        given = set().union(*(given for given, _ in verdicts))
        self.assertEqual(set(), set(CLAIMS) - given, "claims that nothing put to the test")


if __name__ == "__main__":
    support.main()
