"""Reads fixtures/endless-programs.txt."""

import re
from pathlib import Path

TEXT = (Path(__file__).resolve().parents[1] / "fixtures" / "endless-programs.txt").read_text()
PAGE = """<ul id=list></ul><div id=box></div><canvas></canvas><button id=stop>stop</button>
<script>{}</script>"""


def read():
    """Returns each program's name, the name of its file, its text, and words of its verdict."""
    found = re.findall(r"^== (.+?) \| (\w+) \| (.+?)\n(.*?)(?=^==|\Z)", TEXT, re.M | re.S)
    return [
        (name, f"main.{kind}", PAGE.format(code) if kind == "html" else code, verdict)
        for name, kind, verdict, code in found
    ]
