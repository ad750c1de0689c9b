"""The picture is true: the queues in a trace are the real ones, not only the output.

SEEDS=500 tries more random programs.
"""

import unittest
from collections.abc import Iterator

import support
from support import Json

GROUPS = ("ticks", "microtasks", "macrotasks", "waiting")
LISTED_ENTRIES = 16


def group_of(lane: str) -> str:
    """Returns the member of a step that lists a lane."""
    if lane.startswith("wait-"):
        return "waiting"
    return {"tick": "ticks", "microtask": "microtasks"}.get(lane, "macrotasks")


class Replay:
    """Where each entry is, worked out from the changes alone."""

    def __init__(self) -> None:
        self.lanes: dict[int, str] = {}  # in the order of arrival

    def apply(self, event: Json) -> None:
        """Takes in a step or a change."""
        if event["kind"] in ("begin", "place", "remove") and "entry" in event:
            self.lanes.pop(event["entry"], None)
            if event["kind"] == "place":
                self.lanes[event["entry"]] = event["lane"]

    def members(self, group: str) -> list[int]:
        """Returns a group's entries, oldest first."""
        return [entry for entry, lane in self.lanes.items() if group_of(lane) == group]


def microtask_counts(trace: support.Trace) -> Iterator[list[str | int]]:
    """Yields what tools/model-promise.js observes: the count at each line and after each job."""
    replay = Replay()
    for step in trace.steps:
        for change in step["changes"]:
            replay.apply(change)
            if change.get("stream") == "stdout":
                yield [change["text"].rstrip("\n"), len(replay.members("microtasks"))]
        replay.apply(step)
        if step["kind"] == "end":
            yield ["end", step["microtasks"]["count"]]


class AgainstTheModel(support.FolderTest):
    """`node tests/tools/model-programs.js SEED` prints the program of a failure."""

    def test_microtask_counts(self) -> None:
        seeds = map(str, support.seed_range(100))
        for model in support.node_json(support.TOOLS / "model-programs.js", *seeds):
            with self.subTest(seed=model["seed"]):
                source = model["source"] + "process.on('unhandledRejection', () => {});\n"
                trace = support.trace("--host", "node", self.write("model.js", source))
                # The listener's calls come after the last job, and are no part of the model.
                begins = trace.of_kind("begin")
                end = next((b["step"] for b in begins if b["rule"] == "rejection"), None)
                jobs = support.Trace(trace.header, trace.steps[:end])
                self.assertEqual(model["seen"], list(microtask_counts(jobs)))


class Queues(support.FolderTest):
    """In any trace, listings follow from the changes, and what runs is the head of its queue."""

    def check_head(self, step: Json, previous: Json, replay: Replay) -> None:
        """Checks a `begin` step against the queues as they were just before it."""
        where = f"step {step['step']}"
        self.assertTrue(step["label"].get("api"), f"{where} runs something with no label")
        lane = replay.lanes.get(step.get("entry", 0))
        if step["rule"].startswith(("tick", "microtask")):
            self.assertIn(lane, ("tick", "microtask"), f"{where} runs a job that was never queued")
        if lane is None or group_of(lane) == "waiting":
            return
        group = group_of(lane)
        moved = {c["entry"] for c in step["changes"] if c["kind"] in ("place", "remove")}
        stayed = [entry for entry in previous[group]["first"] if entry not in moved]
        if group != "macrotasks":
            head = replay.members(group)[0]
        elif step["entry"] in moved:
            # Macrotasks stand by phase or priority, so a newcomer's place is never listed.
            head = step["entry"]
        else:
            head = stayed[0]
        self.assertEqual(head, step["entry"], f"{where} does not run the head of {group}")

    def check_listings(self, step: Json, replay: Replay) -> None:
        """Checks the four listings of a step."""
        for group in GROUPS:
            where = f"{group} at step {step['step']}"
            members, first = replay.members(group), step[group]["first"]
            self.assertEqual(len(members), step[group]["count"], where)
            if group in ("ticks", "microtasks"):
                self.assertEqual(members[:LISTED_ENTRIES], first, where)
            else:
                self.assertEqual(len(members[:LISTED_ENTRIES]), len(first), where)
                self.assertEqual(len(first), len(set(first) & set(members)), where)

    def check(self, trace: support.Trace) -> None:
        """Checks a whole trace."""
        self.assertEqual(list(range(len(trace.steps))), [step["step"] for step in trace.steps])
        self.assertEqual(("start", "finish"), (trace.steps[0]["kind"], trace.steps[-1]["kind"]))
        times = [step["time"] for step in trace.steps]
        self.assertEqual(sorted(times), times)
        for steps in trace.by_thread():
            self.check_thread(steps)

    def check_thread(self, steps: list[Json]) -> None:
        """Checks the steps of one thread."""
        replay = Replay()
        for previous, step in zip(steps[:1] + steps, steps):
            for change in step["changes"]:
                if change["kind"] == "place":
                    self.assertTrue(change["label"].get("api"), f"{change} has no label")
                replay.apply(change)
            if step["kind"] == "begin":
                self.check_head(step, previous, replay)
            replay.apply(step)
            self.check_listings(step, replay)

    def check_case(self, case: support.Case) -> None:
        """Checks the trace of a conformance case."""
        self.check(support.trace(*case.arguments))

    def test_random_programs(self) -> None:
        for profile, host in support.PROFILE_HOSTS.items():
            for seed, program in support.random_programs(profile, support.seed_range(20)).items():
                with self.subTest(profile=profile, seed=seed):
                    self.check(support.trace("--host", host, self.write("random.js", program)))


support.add_case_tests(Queues, Queues.check_case)


class ReturnedPromise(unittest.TestCase):
    """A handler that returns a resolved promise costs two jobs that no code asked for."""

    PROGRAM = support.PROGRAMS / "two-chains.js"
    # By the standard: the work of each press, what it prints, and the queue that it leaves.
    PRESSES = (
        ("script", "", ("order", "cloth")),
        ("reaction", "order", ("cloth", "adopt")),  # resolving with a thenable queues a job
        ("reaction", "cloth", ("adopt", "plate")),
        ("adopt", "", ("plate", "follow")),  # it calls then on a promise that is fulfilled
        ("reaction", "plate", ("follow", "spoon")),
        ("follow", "", ("spoon", "serve")),  # it fulfils the promise that serve waits on
        ("reaction", "spoon", ("serve", "glass")),
        ("reaction", "soup", ("glass",)),
        ("reaction", "glass", ("candle",)),
        ("reaction", "candle", ()),
    )

    def test_each_press(self) -> None:
        trace = support.trace(self.PROGRAM)
        names = {
            step["entry"]: label.get("name") or label.get("hint", label["work"]).strip("'")
            for step in trace.of_kind("begin")[1:]
            for label in [step["label"]]
        }
        presses = []
        for begin, end in zip(trace.of_kind("begin"), trace.of_kind("end"), strict=True):
            press = support.Trace(trace.header, trace.steps[begin["step"] : end["step"] + 1])
            queue = tuple(names[entry] for entry in end["microtasks"]["first"])
            presses.append((begin["label"]["work"], press.printed().strip(), queue))
        self.assertEqual(self.PRESSES, tuple(presses))

    def test_the_text_shows_the_counts(self) -> None:
        text = support.loopscope("trace", self.PROGRAM).stdout
        counts = [int(part.split(")")[0]) for part in text.split("Microtasks (")[1:]]
        self.assertEqual([len(queue) for _, _, queue in self.PRESSES], counts)

    def test_the_text_explains_both_hidden_jobs(self) -> None:
        text = support.loopscope("trace", self.PROGRAM).stdout
        self.assertRegex(text, r"(?s)> cloth.*Hidden job 1 of 2: [^\n]*wait for another.*> plate")
        self.assertRegex(text, r"(?s)> plate.*Hidden job 2 of 2: [^\n]*other's result.*> spoon")


if __name__ == "__main__":
    support.main()
