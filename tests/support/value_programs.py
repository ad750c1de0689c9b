"""Seeded random programs that change variables in every way, and print them as they go.

`python3 tests/support/value_programs.py SEED` prints one.
Each line of output is a name and `[ value ]`.
"""

import random
import sys
from dataclasses import dataclass, replace

# Reading any of these aloud would add a line to the output.
TRAPS = """\
const trapped = {
  get x() { console.log('getter ran'); },
  toString() { console.log('toString ran'); },
};
const proxied = new Proxy({}, new Proxy({}, { get() { console.log('trap ran'); } }));
const heir = Object.create(proxied);
"""
DEEPEST = 3


@dataclass(frozen=True)
class Scope:
    """The names that are in reach, by what they hold."""

    plain: tuple[str, ...] = ()
    fixed: tuple[str, ...] = ()
    objects: tuple[str, ...] = ()
    lists: tuple[str, ...] = ()
    maps: tuple[str, ...] = ()
    is_async: bool = False
    depth: int = 0

    def names(self) -> tuple[str, ...]:
        """All that can be printed."""
        members = tuple(f"{name}.a" for name in self.objects)
        return self.plain + self.fixed + self.objects + self.lists + self.maps + members


class Writer:
    """Writes one program."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.count = 0

    def name(self) -> str:
        """A name that has not been used."""
        self.count += 1
        return f"v{self.count}"

    def value(self, scope: Scope) -> str:
        """An expression for a primitive."""
        numbers = ("1", "7", "-0", "2.5", "NaN", "10n")
        literals = (*numbers, "'a'", "'b c'", "true", "null", "undefined")
        return self.random.choice(literals + (scope.plain + scope.fixed) * 2)

    def declaration(self, scope: Scope) -> tuple[str, Scope]:
        """A declaration, and the scope after it. Some hide an outer name."""
        name, value = self.name(), self.value(scope)
        text, field = self.random.choice(
            [
                (f"let {name} = {value};", "plain"),
                (f"let {name};", "plain"),
                (f"var {name} = {value};", "plain"),
                (f"let [{name}] = [{value}];", "plain"),
                (f"const {name} = {value};", "fixed"),
                (f"const {name} = {{ a: {value}, inner: {{ b: 1 }} }};", "objects"),
                (f"const {name} = [{value}];", "lists"),
                (f"const {name} = new Map([['k', {value}]]);", "maps"),
            ]
        )
        return text, replace(scope, **{field: (*getattr(scope, field), name)})

    def write(self, scope: Scope) -> str:
        """A statement that changes something, with or without a probe of its own."""
        value = self.value(scope)
        ways = [";"]
        for name in scope.plain:
            ways += [f"{name} = {value};", f"[{name}] = [{value}];", f"{name} ??= {value};"]
            ways += [f"{name} = 0; for (let n = 0; n < 50; n++) {name}++;"]
        for name in scope.objects:
            ways += [f"{name}.a = {value};", f"Object.assign({name}, {{ a: {value} }});"]
            ways += [f"{name}.inner.b = {value};", f"{name}.c = 1;", f"delete {name}.c;"]
        for name in scope.lists:
            ways += [f"{name}.push({value});", f"{name}.shift();", f"{name}.length = 0;"]
        for name in scope.maps:
            ways += [f"{name}.set('j', {value});", f"{name}.delete('k');"]
        return self.random.choice(ways)

    def nested(self, scope: Scope) -> str:
        """A loop, a block or a callback. A parameter may hide an outer name."""
        hides = scope.fixed and self.random.random() < 0.3
        name = self.random.choice(scope.fixed) if hides else self.name()
        own, value = self.name(), self.value(scope)
        text, is_async, bound = self.random.choice(
            [
                (f"for (let {own} = 0; {own} < 2; {own}++) {{BODY}}", scope.is_async, own),
                (f"for (var {own} = 0; {own} < 2; {own}++) {{BODY}}", scope.is_async, own),
                (f"for (const {name} of ['x', 'y']) {{BODY}}", scope.is_async, name),
                (f"try {{ throw {value}; }} catch ({name}) {{BODY}}", scope.is_async, name),
                (f"setTimeout(({name}) => {{BODY}}, 0, {value});", False, name),
                (f"Promise.resolve({value}).then(({name}) => {{BODY}});", False, name),
                (f"[3, 4].forEach(function ({name}) {{BODY}});", False, name),
                (f"[5, 6].map(async ({name}) => {{BODY}});", True, name),
                (f"(async function named({name}) {{BODY}})({value});", True, name),
            ]
        )
        inner = replace(
            scope, fixed=(*scope.fixed, bound), is_async=is_async, depth=scope.depth + 1
        )
        return text.replace("BODY", f"\n{self.block(inner, 5)}\n")

    def block(self, scope: Scope, length: int) -> str:
        """Statements, one to a line."""
        lines = []
        for _ in range(length):
            choice = self.random.random()
            if choice < 0.25 or not scope.names():
                text, scope = self.declaration(scope)
                lines.append(text)
            elif choice < 0.45 and scope.depth < DEEPEST:
                lines.append(self.nested(scope))
            elif choice < 0.6 and scope.is_async:
                awaits = ["await 0;", "await new Promise((r) => setTimeout(r));"]
                lines.append(self.random.choice(awaits))
            else:
                lines.append(self.write(scope))
            name = self.random.choice(scope.names())
            lines.append(f"console.log('{name}', [{name}]);")
        return "\n".join(lines)


def program(seed: int) -> str:
    """The program of a seed."""
    return TRAPS + Writer(seed).block(Scope(), 12) + "\n"


if __name__ == "__main__":
    print(program(int(sys.argv[1])))
