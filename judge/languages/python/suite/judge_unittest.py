"""Runs the tests with unittest."""
import sys
import unittest
from importlib.util import module_from_spec, spec_from_file_location

import judge_entry as entry
import judge_events as events
import judge_solution as solution


class Result(unittest.TestResult):
    # The class or the module could not be set up, so its other tests will not run.
    set_up_fault = None

    def note(self, test, outcome, failure=None):
        if not isinstance(test, unittest.TestCase) and str(test).startswith("setUp"):
            self.set_up_fault = outcome, failure
        events.record(outcome, failure)

    def startTest(self, test):
        self.set_up_fault = None

    def addSuccess(self, test):
        self.note(test, "passed")

    def addError(self, test, info, label=""):
        is_assertion = isinstance(info[1], getattr(test, "failureException", None) or AssertionError)
        self.note(test, "failed" if is_assertion else "error", events.describe(info[1], label))

    addFailure = addError

    def addSubTest(self, test, subtest, info):
        if info:
            self.addError(test, info, subtest.id()[len(test.id()) :])

    def addSkip(self, test, reason):
        info = sys.exc_info()
        if info[1] and entry.locate(info[1]):
            self.addError(test, info)
        else:
            self.note(test, "skipped", {"message": str(reason)})

    def addExpectedFailure(self, test, info):
        if isinstance(info[1], Exception):
            self.addSuccess(test)
        else:
            self.addError(test, info)

    def addUnexpectedSuccess(self, test):
        self.note(test, "failed", {"message": "unexpected success"})


class Suite(unittest.TestSuite):
    """A class's set-up is part of its first test, and its tear-down is part of its last."""

    def __init__(self, named):
        super().__init__(test for _, test in named)
        self.names = iter([name for name, _ in named])

    def _tearDownPreviousClass(self, test, result):
        super()._tearDownPreviousClass(test, result)
        if result.set_up_fault:
            events.record(*result.set_up_fault)
        if test is not None:
            events.end()
            events.start(next(self.names))


def assertions_work():
    wrong = {"Equal": (1, 2), "NotEqual": (1, 1), "True": (0,), "False": (1,), "Is": (1, None), "IsNone": (1,)}
    wrong.update(In=(1, []), AlmostEqual=(1, 2), ListEqual=([1], []), Raises=(ValueError, int))
    for name, values in wrong.items():
        try:
            getattr(unittest.TestCase(), "assert" + name)(*values)
            return False
        except AssertionError:
            pass
    return True


class Control(unittest.TestCase):
    def runTest(self):
        if assertions_work():
            self.assertEqual(1, 2)


def run_named(named):
    Suite(named).run(Result())
    events.end()


def flatten(suite):
    return [one for part in suite for one in flatten(part)] if isinstance(suite, unittest.BaseTestSuite) else [suite]


def load():
    name = events.SUITE["entry"].rsplit(".", 1)[0].replace("/", ".")
    spec = spec_from_file_location(name, events.TESTS_FOLDER + "/" + events.SUITE["entry"])
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    loader = unittest.TestLoader()
    tests = [test for test in flatten(loader.loadTestsFromModule(module)) if not solution.is_own(type(test))]
    ids = [test.id() for test in tests]
    return list(zip(events.number_repeats(id[len(name) + 1 :] if id.startswith(name + ".") else id for id in ids), tests))


def run(wanted):
    events.keep_printed()
    try:
        named = load()
    except BaseException as error:
        return events.fail_to_load(error)
    run_named([(events.CONTROL, Control())])
    run_named([(name, test) for name, test in named if wanted is None or name in wanted])
    run_named([(events.CONTROL, Control())])
