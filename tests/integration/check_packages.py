"""Programs that use popular packages print what Node printed, and come on screen quickly.

    make -C build check-packages

The packages go into a temporary folder. Each fixtures/packages/NAME.out is from Node 24.16.
A server's requests are in NAME.args, and tools/record-server.mjs records it.
"""

import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import support
from terminal import Terminal

PACKAGES = support.FIXTURES / "packages"
MOST_SECONDS = 1
MOST_SECONDS_FOR_A_SERVER = 2


def install(folder):
    names = (PACKAGES / "versions.txt").read_text().split()
    flags = ["--silent", "--no-audit", "--no-fund", "--ignore-scripts", "--prefix", folder]
    subprocess.run(["npm", "install", *flags, *names], check=True)


def seconds_to_screen(program, options):
    """Until the first screen, and until the last: by then, all of the run has been recorded."""
    start = time.monotonic()
    terminal = Terminal("", options=shlex.join(["--no-motion", *options]), file=str(program))
    try:
        terminal.wait_for("Call stack")
        first = time.monotonic() - start
        terminal.press("End")
        terminal.wait_for("waits for requests" if options else "exits with status 0")
        return first, time.monotonic() - start
    finally:
        terminal.close()


def faults_of(program, options, expected):
    trace = support.trace(program, *options)
    steps = trace.of_kind("statement")
    words = support.loopscope("trace", program, *options).stdout
    checks = {
        "run prints otherwise": support.loopscope("run", program, *options).stdout != expected,
        "the trace prints otherwise": trace.printed() != expected,
        "a step is in a package": any("node_modules" in s["stack"][0]["file"] for s in steps),
        "a sentence has no line": re.search(r"line 0\b", words),
    }
    return [fault for fault, found in checks.items() if found]


def main():
    failed = 0
    with tempfile.TemporaryDirectory() as folder:
        install(folder)
        print(f"{'program':20}first screen  last screen")
        for source in sorted(PACKAGES.glob("*.[cm]js")):
            program = Path(shutil.copy(source, folder))
            requests = source.with_suffix(".args")
            options = shlex.split(requests.read_text()) if requests.exists() else []
            faults = faults_of(program, options, source.with_suffix(".out").read_text())
            first, last = seconds_to_screen(program, options)
            is_slow = last > MOST_SECONDS_FOR_A_SERVER if options else first > MOST_SECONDS
            faults += ["slow"] * is_slow
            failed += bool(faults)
            print(f"{source.name:20}{first:10.2f} s{last:11.2f} s  {', '.join(faults) or 'ok'}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
