"""Node 24's rules for timers and immediates, on a clock that may stall anywhere for any time.

It says whether the rules allow an order at all, so it catches one that `orders` has made up.
"""

import random
from dataclasses import dataclass, replace

from timer_programs import DELAYS, plan


@dataclass(frozen=True)
class TimerList:
    """Times are counted from the latest reading of the clock."""

    delay: int
    expiry: int
    timers: tuple  # of (name, start)


@dataclass(frozen=True)
class State:
    printed: int = 0
    lists: tuple = ()  # oldest first
    immediates: tuple = ()
    phase_began: int = 0


def stalled(state):
    """Yields the state at the next reading, for each stall that could make a difference."""
    for ms in range(max(DELAYS) + 2):
        lists = tuple(
            TimerList(each.delay, each.expiry - ms, tuple((n, at - ms) for n, at in each.timers))
            for each in state.lists
        )
        yield replace(state, lists=lists, phase_began=state.phase_began - ms)
        if all(at + each.delay <= 0 for each in lists for _, at in each.timers):
            return


def with_timer(state, callback):
    delay, timer = max(callback.delay, 1), (callback.name, 0)
    lists = tuple(
        replace(each, timers=(*each.timers, timer)) if each.delay == delay else each
        for each in state.lists
    )
    if lists == state.lists:
        lists += (TimerList(delay, delay, (timer,)),)
    return replace(state, lists=lists)


class Rules:
    """Searches for stalls that give one order."""

    def __init__(self, script, order):
        self.order = order
        self.script = script
        self.children = {}
        waiting = list(script)
        while waiting:
            callback = waiting.pop()
            self.children[callback.name] = callback.children
            waiting += callback.children
        self.tried = set()

    def allow(self):
        return any(self.turn(state) for state in self.schedule(State(), self.script))

    def schedule(self, state, callbacks):
        if not callbacks:
            yield state
        elif callbacks[0].delay is None:
            queued = replace(state, immediates=(*state.immediates, callbacks[0].name))
            yield from self.schedule(queued, callbacks[1:])
        else:
            for later in stalled(state):
                yield from self.schedule(with_timer(later, callbacks[0]), callbacks[1:])

    def run(self, state, name):
        if self.order[state.printed] == name:
            printed = replace(state, printed=state.printed + 1)
            yield from self.schedule(printed, self.children[name])

    def turn(self, state):
        if state.printed == len(self.order):
            return True
        if state in self.tried:
            return False
        self.tried.add(state)
        return any(self.timers(replace(later, phase_began=0)) for later in stalled(state))

    def timers(self, state):
        if ("timers", state) in self.tried:
            return False
        self.tried.add(("timers", state))
        first = min(state.lists, key=lambda each: each.expiry, default=None)
        if first is None or first.expiry > state.phase_began:
            return self.check(replace(state, immediates=()), state.immediates)
        return self.timer_list(state, first.delay)

    def timer_list(self, state, delay):
        (own,) = (each for each in state.lists if each.delay == delay)
        others = tuple(each for each in state.lists if each is not own)
        if not own.timers:
            return self.timers(replace(state, lists=others))
        name, start = own.timers[0]
        if start + delay > state.phase_began:
            renewed = replace(own, expiry=start + delay)
            return self.timers(replace(state, lists=(*others, renewed)))
        rest = replace(own, timers=own.timers[1:])
        taken = replace(state, lists=tuple(rest if each is own else each for each in state.lists))
        return any(self.timer_list(after, delay) for after in self.run(taken, name))

    def check(self, state, batch):
        if not batch:
            return self.turn(replace(state, phase_began=0))
        return any(self.check(after, batch[1:]) for after in self.run(state, batch[0]))


def allows(seed, output):
    """Whether some stalls would make a seed's program print this."""
    order = [line for line in output.split() if line != "script"]
    return Rules(plan(random.Random(seed)), order).allow()
