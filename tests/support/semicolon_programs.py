"""Seeded random programs without semicolons, whose lines may or may not carry one another on.

Text between « and » is a type. It is kept in the TypeScript form of a program, and left out of the
JavaScript form.
"""

import random
import re

# `t` can be called, indexed, constructed, added and used as a tag, and says so each time. So a line
# that carries on the one above prints something else than two statements would.
PRELUDE = """const log = (...parts«: unknown[]») => console.log(parts.join(' '))
const t«: any» = new Proxy(function () {}, {
  apply: (_, self, list) => (log('call', list.length), t),
  construct: (_, list) => (log('new', list.length), t),
  get: (_, key) => key === 'then' ? undefined
    : key === Symbol.toPrimitive ? () => (log('number'), 2)
    : key === Symbol.iterator ? () => [t, t].values() : (log('get', String(key)), t),
})
let n = 0, a«: any» = 1, b«: any» = 2, o«: any» = { n: 0 }, g = 1
"""

# Each of these is a statement that ends in a different kind of token.
ENDINGS = [
    "n++", "n--", "o.n++", "++n", "a = n++", "a = t", "o.n = t", "t", "t()", "t.x", "t[0]", "t`x`",
    "new t", "new t()", "a = () => {}", "a = async (x«: number») => {}", "a = x => t",
    "a = function () { return t }", "a = class {}", "a = {}", "a = [t]", "a = `${n}${n++}`",
    "a = /x/", "a = 1", "a = 's'", "a = t« as any»", "a = t«!»", "a = t«<string>»(1)", "delete o.x",
    "void t", "typeof t", "a = n ? t : t", "debugger", "{}", "{ n++ }", "if (n) {}",
    "do n++\nwhile (!n)", "function ID() {}", "class ID {}", "let ID", "var ID", "let ID«: number»",
    "let ID = 1, ID_", "const ID = t", "const ID = () => {}", "let\nID = t", "const [ID] = t",
    "return", "return t", "return n++", "«type ID = string»", "«interface ID {}»", "t?.x", "t?.()",
]  # fmt: skip
ASYNC_ENDINGS = ["await t", "a = await t", "await n++"]
GENERATOR_ENDINGS = ["yield", "a = yield", "yield t", "yield* t", "[b] = [yield]"]
LOOP_ENDINGS = ["break", "continue", "break outer", "continue outer"]

# And each of these starts with one.
BEGINNINGS = [
    "(t)()", "(async () => { log('started') })()", "(function (x«?: number») { log('ran') })()",
    "(a = t)", "(() => log('arrow'))()", "[1, 2].forEach((x«: number») => log(x))",
    "[a, b] = [b, a]", "[t][0].x", "[].concat(t)", "`${t}`.length", "`x`", "+t", "-t", "++n", "--n",
    "/t/g.exec('t')", "!t", "~t", "t()", "log(n)", "new t", "in_ = t", "async(t)",
    "'x' in t", ".5 + t", "o.n = n", "({ n } = o)",
]  # fmt: skip
BREAKS = ["\n"] * 6 + ["\n  ", "\n\n", " // note\n", "// note\n", " /* note */\n", "\n// note\n"]
GUARDS = ["", "", "", "if (n % 2) ", "if (n % 2 === 0) ", "if (n > 9) n++\nelse "]
FIELDS = ["ID", "ID«: number»", "ID = t", "ID = n++", "ID = () => {}", "static ID = t", "#ID"]
MEMBERS = ["['ID']", "['ID'] = t", "['ID']() {}", "*ID() {}", "ID() {}", "«private »ID = t"]
DECLARES = re.compile(r"«|(let|const|class|function)\b")


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = 0

    def pick(self, choices):
        self.names += 1
        return self.random.choice(choices).replace("ID", f"v{self.names}")

    def pair(self, endings):
        ending = self.pick(endings)
        guard = "" if DECLARES.match(ending) else self.pick(GUARDS)
        return guard + ending + self.pick(BREAKS) + self.pick(BEGINNINGS)

    def lines(self, endings):
        pairs = [self.pair(endings) for _ in range(self.random.randint(1, 2))]
        return "\nlog('between', n)\n".join(pairs)

    def function(self):
        """A function of some kind, with the code that runs it to its end."""
        shape = self.random.randrange(7)
        if shape == 0:
            body = self.lines(ENDINGS + ASYNC_ENDINGS * 4)
            return f"(async () => {{\n{body}\n}})().catch(failed)"
        if shape == 1:
            body = self.lines(ENDINGS + GENERATOR_ENDINGS * 6)
            return f"for (const x of (function* () {{\n{body}\n}})()) log('yields', typeof x)"
        if shape == 2:
            body = self.lines(ENDINGS + LOOP_ENDINGS * 6)
            return f"outer: for (let i = 0; i < 40; i += 13) {{\n{body}\n}}"
        if shape == 3:
            body = self.pick(FIELDS) + self.pick(BREAKS) + self.pick(MEMBERS)
            return f"log(Object.keys(new (class {{\n{body}\n}})()))"
        if shape == 4:
            return f"switch (1) {{\ncase 1: {self.lines(ENDINGS)}\n}}"
        return self.lines(ENDINGS)

    def program(self):
        calls = [
            f"attempt(function () {{\n{self.function()}\n}})\n"
            for _ in range(self.random.randint(1, 3))
        ]
        return (
            PRELUDE
            + "var in_, async = t\n"
            + "const failed = (error«: Error») => log('throws', error.name)\n"
            + "function attempt(f«: () => unknown») {\n"
            + "  try { log('gives', typeof f(), n, typeof a) } catch (error) { failed(error) }\n}\n"
            + "".join(calls)
        )


def generate(seed):
    """Returns a program as JavaScript, and the same one as TypeScript."""
    text = Writer(seed).program()
    return as_javascript(text), re.sub("[«»]", "", text)


def as_javascript(text):
    """A type that ends a statement does so in TypeScript whatever follows, so `;` stands for it."""
    text = re.sub(r"«(type|interface) [^»]*»", ";", text)
    text = re.sub(r"« as any»(?=(\s|//.*|/\*.*\*/)*[(\[`])", ";", text)
    return re.sub("«[^»]*»", "", text)
