"""Pages that use React, Vue and Preact print what Chromium printed, and come on screen quickly.

    make -C build check-packages

The packages go into a temporary folder. To record a page, give this a folder to keep them in, and
run tools/record-browser.mjs on the copy of the page there.
"""

import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import support
from terminal import Terminal

FRAMEWORKS = support.FIXTURES / "frameworks"
MOST_SECONDS = 2
REACT_19 = {
    "react": "react/cjs/react",
    "scheduler": "scheduler/cjs/scheduler",
    "react-dom": "react-dom/cjs/react-dom",
    "react-dom/client": "react-dom/cjs/react-dom-client",
}


def bundle_react(packages):
    """React 19 comes only as CommonJS. This wraps its files, unchanged, in one ES module."""
    lines = ["const process = { env: {} }, loaded = {};", "export default loaded;"]
    for name, path in REACT_19.items():
        text = (packages / f"{path}.development.js").read_text()
        lines.append(f"(function (exports, module, require) {{\n{text}\n}})")
        lines.append(f"(loaded['{name}'] = {{}}, {{}}, (name) => loaded[name]);")
    (packages / "react-dom" / "bundle.mjs").write_text("\n".join(lines))


def install(folder):
    shutil.copytree(FRAMEWORKS, folder, dirs_exist_ok=True)
    names = (FRAMEWORKS / "versions.txt").read_text().split()
    flags = ["--silent", "--no-audit", "--no-fund", "--ignore-scripts", "--legacy-peer-deps"]
    subprocess.run(["npm", "install", *flags, "--prefix", folder, *names], check=True)
    bundle_react(folder / "node_modules")


def seconds_to_screen(page, options):
    start = time.monotonic()
    terminal = Terminal("", options=f"--no-motion {shlex.join(options)}", file=str(page))
    try:
        terminal.wait_for("Call stack")
        return time.monotonic() - start
    finally:
        terminal.close()


def check(page):
    options = shlex.split(page.with_suffix(".args").read_text())
    expected = support.Result(0, page.with_suffix(".out").read_text(), "")
    seconds = seconds_to_screen(page, options)
    checks = {
        "run prints otherwise": support.loopscope("run", page, *options) != expected,
        "the trace prints otherwise": support.trace(page, *options).printed() != expected.stdout,
        "slow": seconds > MOST_SECONDS,
    }
    faults = [fault for fault, found in checks.items() if found]
    print(f"{page.name:20}{seconds:10.2f} s  {', '.join(faults) or 'ok'}")
    return not faults


def main():
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(sys.argv[1] if sys.argv[1:] else temporary)
        install(folder)
        print(f"{'page':20}first screen")
        passes = [check(page) for page in sorted(folder.glob("*.html"))]
    return 0 if all(passes) else 1


if __name__ == "__main__":
    sys.exit(main())
