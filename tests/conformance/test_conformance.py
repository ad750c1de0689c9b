"""Programs print under loopscope what they printed on real Node and Chromium.

    PYTHONPATH=tests/support python3 tests/conformance/test_conformance.py [-k node/timer]

To add a case, write conformance/HOST/NAME.js and record it with tools/record-node or
tools/record-browser.mjs. Where Node 26 prints something else, that goes in NAME.node26.out:
AS=node26 tools/record-node writes it.
"""

import unittest

import support


class Conformance(unittest.TestCase):
    """One test for each case."""

    maxDiff = None

    def check(self, case: support.Case) -> None:
        """`run` does what the real runtime did, and recording every step changes nothing."""
        run = self.check_run(case)
        trace = support.trace(*case.arguments)
        self.assertEqual(run.stdout, trace.printed(), "the trace has other output than run")
        self.assertEqual(run.status, trace.steps[-1].get("status"))

    def check_run(self, case: support.Case) -> support.Result:
        """Only the first of those."""
        run = support.loopscope("run", *case.arguments)
        if case.has_usual_output and run.stdout not in case.outputs:
            self.assertEqual(case.outputs[0], run.stdout, run.stderr)
        for pattern in case.complaints:
            self.assertRegex(run.stderr, pattern)
        self.assertEqual(case.status, run.status, run.stderr)
        return run

    def test_node26(self) -> None:
        """Node's cases were all run on Node 26 too."""
        for case in support.conformance_cases():
            if case.path.parent.name == "node":
                with self.subTest(case.name):
                    self.check_run(support.Case(case.path, "node26"))


support.add_case_tests(Conformance, Conformance.check)


class Corpus(unittest.TestCase):
    """The cases themselves are in order."""

    def test_every_host_has_cases(self) -> None:
        hosts = {case.path.parent.name for case in support.conformance_cases()}
        self.assertEqual({"browser", "node", "node10"}, hosts)


if __name__ == "__main__":
    support.main()
