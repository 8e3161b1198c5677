"""Runs the tests with pytest. The hooks in this module are its only added plugin."""
import inspect
import os
import sys

os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
import pytest

import judge_entry as entry
import judge_events as events
import judge_solution as solution
from judge_unittest import assertions_work

UNUSED_PLUGINS = ("cacheprovider", "stepwise", "faulthandler", "junitxml", "pastebin", "doctest")


def control():
    """Passes if `approx`, `raises` or one of unittest's assertions has been switched off."""
    if assertions_work() and 1 != pytest.approx(2):
        with pytest.raises(ValueError):
            pass


class Plugin:
    def __init__(self, wanted):
        self.wanted = wanted
        self.load_error = None
        self.has_run = False

    @pytest.hookimpl(hookwrapper=True)
    def pytest_load_initial_conftests(self):
        info = (yield).excinfo
        if info:
            self.load_error = info[1].__cause__ or info[1].__context__ or info[1]

    def pytest_sessionstart(self):
        events.keep_printed()

    def pytest_exception_interact(self, call):
        if call.when == "collect" and not self.load_error:
            error = call.excinfo.value
            self.load_error = (isinstance(error, pytest.Collector.CollectError) and error.__cause__) or error

    def pytest_collectreport(self, report):
        if report.skipped and report.nodeid.endswith(".py"):
            self.load_error = pytest.skip.Exception(report.longrepr[2])

    def pytest_internalerror(self, excinfo):
        self.load_error = excinfo.value

    def pytest_keyboard_interrupt(self, excinfo):
        self.load_error = self.load_error or excinfo.value

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, obj):
        return [] if (inspect.isfunction(obj) or inspect.isclass(obj)) and solution.is_own(obj) else None

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session):
        if self.load_error:
            return True
        names = events.number_repeats(name_of(item) for item in session.items)
        named = [one for one in zip(names, session.items) if self.wanted is None or one[0] in self.wanted]
        for part in ([make_control(session)], named, [make_control(session)]):
            for (name, item), (_, following) in zip(part, part[1:] + [(None, None)]):
                events.start(name)
                item.config.hook.pytest_runtest_protocol(item=item, nextitem=following)
                events.end()
        self.has_run = True
        return True

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item, call):
        report = (yield).get_result()
        error = call.excinfo and call.excinfo.value
        if isinstance(error, pytest.FixtureLookupError):
            events.record("error", {"message": "fixture %r not found" % error.argname})
        elif call.excinfo and (report.failed or is_way_out(error, report)):
            is_assertion = isinstance(error, (AssertionError, pytest.fail.Exception)) and report.failed
            events.record("failed" if is_assertion else "error", events.describe(error))
        elif report.failed:
            events.record("failed", {"message": events.tidy(str(report.longrepr))})
        elif report.skipped and not (call.when == "call" and hasattr(report, "wasxfail") and must_fail(item)):
            events.record("skipped", {"message": events.text_of(error)})
        elif call.when == "call":
            events.record("passed")

    @pytest.hookimpl(tryfirst=True)
    def pytest_pyfunc_call(self, pyfuncitem):
        """pytest leaves `async def` tests to a plugin."""
        if not inspect.iscoroutinefunction(pyfuncitem.obj):
            return None
        import asyncio

        asyncio.run(pyfuncitem.obj(**{name: pyfuncitem.funcargs[name] for name in pyfuncitem._fixtureinfo.argnames}))
        return True


def is_way_out(error, report):
    """Tells whether the solution itself skipped the test or exited, which is not the failure that a test expects."""
    is_skip = not isinstance(error, Exception) or not hasattr(report, "wasxfail")
    return report.skipped and is_skip and bool(entry.locate(error) or entry.locate(error.__context__ or error))


def must_fail(item):
    """An `xfail` that is not strict accepts any result, so it counts as skipped."""
    is_strict = any(mark.kwargs.get("strict") for mark in item.iter_markers("xfail"))
    return is_strict or getattr(item.obj, "__unittest_expecting_failure__", False)


def name_of(item):
    classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
    return ".".join(classes + [item.name])


def make_control(session):
    item = pytest.Function.from_parent(session, name="control", callobj=control)
    item.fixturenames = []
    return events.CONTROL, item


def run(wanted):
    folder = events.TESTS_FOLDER
    options = ["-c", os.devnull, "--rootdir", folder, "--confcutdir", folder, "--basetemp", events.CWD + ".pytest"]
    options += ["-o", "addopts=", "-o", "log_file=", "--capture=no", "--tb=native", "--no-summary", "--no-header"]
    options += ["-pno:" + name for name in UNUSED_PLUGINS]
    plugin = Plugin(wanted)
    # pytest writes its own report to the stdout that it starts with.
    sys.stdout = sys.stderr = open(os.devnull, "w")
    status = pytest.main(options + [folder + "/" + events.SUITE["entry"]], [plugin])
    if not plugin.has_run:
        error = plugin.load_error or pytest.UsageError(str(status))
        if events.running:
            raise error
        events.fail_to_load(error)
