"""Seeded random programs for the clock: recursive functions, and work that races with timers."""

import random

NUMBERS = ["1", "2", "3", "0.5", "0.1", "-0", "1e308", "0x1f", "1_000", "7"]
OPERATORS = ["+"] * 5 + ["-", "*", "/", "%", "^", "|", "&", "<<", ">>>", "<", "&&", "||"]
SECOND_ARGUMENTS = ["0", "-0", "2", "0.5", "NaN", "2 ** 31", "'3'", "true", "undefined"]
FORMS = [
    "function f(n, k) { BODY }",
    "const f = function (n, k) { BODY };",
    "const g = function f(n, k) { BODY }, f = g;",
    "let f = (n, k) => { BODY };",
]
EXTRAS = [
    "",
    "",
    "let t = n; while (t > 3) t -= 2; k = k || t;",
    "for (let i = 0; i < n * 5; i++) { k = (k | 0) % 3 }",
    "if (n === 4) return\n;",
    "n = n | 0\n",
    "switch (n % 5) { case 0: k = 1; case 1: break; default: if (typeof k == 'string') k = 2 }",
]


def term(rng, depth=2):
    if depth and rng.random() < 0.5:
        return f"({term(rng, depth - 1)} {rng.choice(OPERATORS)} {term(rng, depth - 1)})"
    return rng.choice([*NUMBERS, "n", "n", "k", "k", "k"])


def recursion(rng):
    def call():
        second = rng.choice(["k", "k", "-k", "n % 3", "k + 1", "(k | 0) ^ 1"])
        return f"f(n - {rng.choice([1, 1, 2])}, {second})"

    calls = f"{call()} {rng.choice(OPERATORS[:10])} {call()}"
    return f"({calls}) {rng.choice(OPERATORS)} {term(rng, 1)}"


def recursive_function(seed):
    """Returns the body of a function that defines `f` and calls it. IMPURE stands where reading an
    outer variable, which costs no time, would keep its results from being remembered."""
    rng = random.Random(seed)
    base, step = term(rng), recursion(rng)
    body = rng.choice(
        [
            f"IMPURE; if (n < 2) return {base}; {rng.choice(EXTRAS)} return {step};",
            f"IMPURE; if (n > 1) {{ const r = {step}; if (r !== 1) return r }} else return {base}",
        ]
    )
    text = rng.choice(FORMS).replace("BODY", body)
    if rng.random() < 0.25:
        text = f"const f = (n, k) => (IMPURE, n < 2 ? {base} : {step});"
    return f"{text}\nreturn f({rng.randint(11, 14)}, {rng.choice(SECOND_ARGUMENTS)});"


def scheduling(rng, depth, names):
    lines = []
    for _ in range(rng.randint(2, 3) if depth == 2 else rng.randint(0, 2)):
        if rng.random() < 0.4:
            lines.append(f"work({rng.choice([2, 5, 12, 30, 70])});")
        inner = scheduling(rng, depth - 1, names) if depth else ""
        callback = f"() => {{ console.log({next(names)}); {inner} }}"
        delay = rng.choice([None, 10, 25, 60, 150, 400, 1000])
        lines.append(f"setTimeout({callback}, {delay});" if delay else f"setImmediate({callback});")
    return " ".join(lines)


def racing_work(seed):
    """Returns a program in which work of some ms stands between timers and immediates."""
    rng = random.Random(seed)
    work = "function work(ms) { for (let i = 0; i < ms * 1e6; i++); }"
    return f"{work}\n{scheduling(rng, rng.choice([1, 2]), iter(range(99)))}\n"
