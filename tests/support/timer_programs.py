"""Seeded random programs of two to six timers and immediates, whose order rests on the clock."""

import random
from dataclasses import dataclass, field

DELAYS = (0, 0, 0, 1, 1, 2, 3, 5, 10)
IMMEDIATE_SHARE = 0.3
NESTED_SHARE = 0.35
PRINTING_SHARE = 0.5


@dataclass
class Callback:
    """Prints its name, and then schedules its children."""

    name: str
    delay: int | None  # None for an immediate
    children: list["Callback"] = field(default_factory=list)

    def source(self) -> str:
        """Returns the statement that schedules it."""
        statements = [f"console.log('{self.name}');", *(each.source() for each in self.children)]
        function = f"() => {{ {' '.join(statements)} }}"
        if self.delay is None:
            return f"setImmediate({function});"
        return f"setTimeout({function}, {self.delay});"


def plan(dice: random.Random) -> list[Callback]:
    """Returns what a script schedules."""
    everyone: list[Callback] = []
    top: list[Callback] = []
    for name in "abcdef"[: dice.randint(2, 6)]:
        delay = None if dice.random() < IMMEDIATE_SHARE else dice.choice(DELAYS)
        callback = Callback(name, delay)
        nested = len(top) > 1 and dice.random() < NESTED_SHARE
        (dice.choice(everyone).children if nested else top).append(callback)
        everyone.append(callback)
    return top


def generate(seed: int) -> str:
    """Returns a seed's program. Half of them also print from the script, somewhere."""
    dice = random.Random(seed)
    lines = [callback.source() for callback in plan(dice)]
    if dice.random() < PRINTING_SHARE:
        lines.insert(dice.randint(0, len(lines)), "console.log('script');")
    return "\n".join(lines) + "\n"
