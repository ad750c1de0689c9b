"""A reader of `trace --json`, written from docs/trace-format.md as release 0.1.0 had it.

It stands for the readers that users have written, so do not change it to suit a newer loopscope.
As that page asks, it ignores what it does not know.
"""

import json
from collections import defaultdict

NUMBER = (int, float)
MOST_FRAMES = 32
MOST_LISTED = 16

LANES = {
    "ticks": "tick",
    "microtasks": "microtask",
    "macrotasks": "timers pending poll check close input render user-blocking resume task"
    " background idle",
    "waiting": "wait-timer wait-pool wait-worker wait-io wait-this-frame wait-frame wait-idle"
    " wait-promise wait-event",
}
QUEUE_OF_LANE = {lane: queue for queue, lanes in LANES.items() for lane in lanes.split()}

# The members of each object, with their types. One that starts with "?" may be left out.
POSITION = {"?file": str, "?line": int}
MEMBERS = {
    "header": {"format": str, "version": int, "host": str, "program": str},
    "step": {
        "step": int,
        "kind": str,
        "callback": int,
        "time": NUMBER,
        "phase": str,
        "turn": int,
        "depth": int,
        "stack": list,
        "changes": list,
        **dict.fromkeys(LANES, dict),
    },
    "queue": {"count": int, "first": list},
    "frame": {"?name": str, **POSITION},
    "label": {"work": str, "?api": str, "?name": str, "?hint": str, "?internal": bool, **POSITION},
    "change": {"kind": str, **POSITION},
    "start": {},
    "begin": {"rule": str, "label": dict, "?entry": int},
    "statement": {"?folded": int},
    "end": {"?folded": int},
    "loop": {"rule": str, "?wait": NUMBER, "?entry": int, "?label": dict},
    "finish": {"rule": str, "status": int, "?text": str},
    "place": {"entry": int, "label": dict, "lane": str, "?due": NUMBER},
    "remove": {"entry": int, "label": dict, "lane": str},
    "output": {"text": str, "stream": str},
    "choice": {"rule": str, "line": int, "occurrence": int, "?unusual": bool},
    "note": {"rule": str, "?text": str},
    "dirty": {},
    "paint": {"?text": str},
    "promise": {"promise": int, "state": str, "?text": str, "?rule": str},
    "reaction": {"entry": int, "promise": int},
}


class Run:
    """A whole trace. Reading it raises ValueError where it is not as the page says."""

    def __init__(self, text):
        self.found = defaultdict(list)  # for each key of MEMBERS, the objects of that sort
        self._queue_of_entry = {}  # in the order of their last `place`
        self.header, *self.steps = map(json.loads, text.encode("ascii").splitlines())
        self._read("header", self.header)
        for index, step in enumerate(self.steps):
            self._read_step(index, step)
        ends = self.steps[0]["kind"], self.steps[-1]["kind"]
        require(ends == ("start", "finish"), f"the first and last steps are {ends}")

    def values(self, sort, member):
        """The values of a member, in the objects of one sort that have it."""
        return [item[member] for item in self.found[sort] if member in item]

    def printed(self, stream):
        return "".join(out["text"] for out in self.found["output"] if out["stream"] == stream)

    def _read(self, sort, item):
        for name, kind in MEMBERS[sort].items():
            member = name.removeprefix("?")
            if member in item or member == name:
                require(isinstance(item.get(member), kind), f"bad {member} in {sort}: {item}")
        self.found[sort].append(item)
        if "label" in item and sort not in ("step", "change"):
            self._read("label", item["label"])

    def _read_step(self, index, step):
        self._read("step", step)
        if step["kind"] in MEMBERS:
            self._read(step["kind"], step)
        require(step["step"] == index, f"step {index} has another number")
        require(step["callback"] == len(self.found["begin"]), f"step {index} miscounts callbacks")
        require(len(step["stack"]) == min(step["depth"], MOST_FRAMES), f"step {index}: stack")
        for frame in step["stack"]:
            self._read("frame", frame)
        for change in step["changes"]:
            self._apply(change)
        if step["kind"] == "begin":
            self._queue_of_entry.pop(step.get("entry"), None)
        for queue in LANES:
            self._compare_queue(queue, step)

    def _apply(self, change):
        self._read("change", change)
        if change["kind"] in MEMBERS:
            self._read(change["kind"], change)
        if change["kind"] in ("place", "remove"):
            self._queue_of_entry.pop(change["entry"], None)
        if change["kind"] == "place":
            self._queue_of_entry[change["entry"]] = QUEUE_OF_LANE.get(change["lane"])

    def _compare_queue(self, queue, step):
        """The queue that the changes build must be the one that the step lists."""
        self._read("queue", step[queue])
        rebuilt = [entry for entry, where in self._queue_of_entry.items() if where == queue]
        first = step[queue]["first"]
        problem = f"step {step['step']} has {queue} {step[queue]}, but the changes give {rebuilt}"
        require(step[queue]["count"] == len(rebuilt), problem)
        require(len(first) == min(len(rebuilt), MOST_LISTED), problem)
        if queue in ("ticks", "microtasks"):
            require(first == rebuilt[:MOST_LISTED], problem)
        else:
            require(set(first) <= set(rebuilt), problem)


def require(holds, problem):
    if not holds:
        raise ValueError(problem)
