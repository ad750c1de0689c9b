"""Seeded random loops that call nothing: most are counting loops, and the rest nearly so."""

import random

STARTS = [
    "0",
    "1",
    "-0",
    "-7",
    "0.1",
    "2 ** 53 - 300",
    "-(2 ** 53) + 99",
    "1e300",
    "NaN",
    "2 ** 31 - 50",
]
ODD_STARTS = ["'3'", "null", "undefined", "true"]
NUMBERS = ["1", "2", "3", "7", "0.5", "0.1", "1_000", "0x1f", "1e15", "-1", "0", "1.0001", "010"]
OPERATORS = ["+"] * 6 + ["-", "-", "*", "/", "%", "^", "|", "&", "**"]
NAMES = ["a", "b", "c"]
HEADS = [
    ("for (let i = 0; i < LIMIT; i++)", ""),
    ("for (var i = 0; i <= LIMIT; i += 3)", ""),
    ("for (let i = LIMIT; i > 0; --i)", ""),
    ("for (let i = 0.5; LIMIT >= i; i += 0.7)", ""),
    ("for (let i = 0; i !== LIMIT; i = i + 1)", ""),
    ("for (let i = 0, j = LIMIT; i < j; i++, j--)", ""),
    ("for (let i = 0; i * i < LIMIT * 900; i++)", ""),
    ("let i = LIMIT; while (i--)", ""),
    ("let i = 0; while (i++ < LIMIT)", ""),
    ("let i = 0; while (++i < LIMIT)", ""),
    ("let i = 0; do", "while (++i % LIMIT != 0)"),
    ("for (let k = 0; k < 40; k++) for (let i = k; i < LIMIT / 9; i++)", ""),
    ("outer: for (let k = 0; k < 40; k++) for (let i = 0; ; i++)", "LEAVE"),
]


def term(rng, names, depth=2):
    roll = rng.random()
    if depth and roll < 0.4:
        left, right = term(rng, names, depth - 1), term(rng, names, depth - 1)
        return f"(({left}) {rng.choice(OPERATORS)} {right})"
    if roll < 0.7:
        return rng.choice(NUMBERS)
    return rng.choice([*names, "i", "i", "i", "-i", "fixed"])


def statement(rng, name, others):
    value, operator = term(rng, others), rng.choice(OPERATORS)
    usual = [
        f"{name} {operator}= {value}",
        f"{name} {operator}= {value}",
        f"{name}++",
        f"--{name}",
        f"{name} = {name} {operator} {value}",
        f"{name} = ({value}) {operator} {name}",
        f"{name} = {value}",
        f"{name} = ({name} {operator} {value}) {rng.choice(OPERATORS)} {term(rng, others, 0)}",
        f"{name} += 2; {name} = {term(rng, others, 0)} * {name} - {value}",
        f"const t{name} = {value}; {name} += t{name}",
    ]
    odd = [
        f"if (i % 3) {name} += {value}",
        f"{name} += i < 50",
        f"{name} *= {name}",
        "if (i % 2) continue",
    ]
    return rng.choice(usual if rng.random() < 0.9 else odd)


def generate(seed):
    """Returns the body of a function that gives the loop's variables."""
    rng = random.Random(seed)
    starts = [
        f"{name} = {rng.choice(STARTS if rng.random() < 0.95 else ODD_STARTS)}" for name in NAMES
    ]
    head, tail = rng.choice(HEADS)
    chosen = rng.sample(NAMES, rng.randint(0, 3))
    # A string that is added to itself would soon be too long.
    tangled = rng.random() < 0.2 and "'" not in "".join(starts)
    body = [statement(rng, name, NAMES if tangled else chosen[:k]) for k, name in enumerate(chosen)]
    if tail == "LEAVE":
        body, tail = ["if (i > k) continue outer", *body], ""
    limit = str(rng.choice([31, 32, 33, 64, 65, 287, 288, 289, 290, 545, 1000, 5000, 20011]))
    statements = "; // next\n".join(body)
    loop = f"{head} {{\n{statements}\n}} {tail}".replace("LIMIT", limit)
    return f"let {', '.join(starts)}, fixed = {rng.choice(NUMBERS)};\n{loop};\nreturn [a, b, c];"
