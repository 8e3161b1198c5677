"""Keeps the outcome of the test that is running, and writes the events."""
import io
import linecache
import os
import re
import sys
from os import getpid, write as write_bytes  # A test may replace these in their modules.
from time import process_time

import judge_entry as entry
from judge_values import encode

SUITE = entry.PLAN["suite"]
CONTROL = SUITE["control"]
TESTS_FOLDER = entry.ROOT + "/" + SUITE["folder"]
PRINTED_BYTES = 4096
MESSAGE_LENGTH = 4000
QUOTED_LINES = 6
RANKS = [None, "passed", "skipped", "failed", "error"]
EVENTS = os.open(SUITE["events"], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o644)
PID = getpid()
CWD = os.getcwd() + "/"

running = None
# The error of a top-level statement that was passed over as a trial.
trial_error = None
printed = bytearray()


class Printed(io.RawIOBase):
    """Keeps the start of what is printed, so that one noisy test cannot use up the output limit of all."""

    def writable(self):
        return True

    def write(self, data):
        printed.extend(data[: PRINTED_BYTES - len(printed)])
        return len(data)

    def fileno(self):
        return 1

    def close(self):
        pass


def keep_printed():
    sys.stdout, sys.stderr = (io.TextIOWrapper(Printed(), "utf-8", "backslashreplace", write_through=True) for _ in "12")


def write(**event):
    data = memoryview((encode(event) + "\n").encode("utf-8", "replace"))
    while data and getpid() == PID:
        data = data[write_bytes(EVENTS, data) :]


def number_repeats(names):
    counts = {}
    for name in names:
        counts[name] = counts.get(name, 0) + 1
        yield name if counts[name] == 1 else "%s (%d)" % (name, counts[name])


def start(name):
    global running
    write(type="started", test=name)
    printed.clear()
    running = {"test": name, "outcome": None, "cpuMs": process_time()}


def record(outcome, failure=None):
    """A test has several parts, such as its set-up and its subtests. The first fault decides."""
    if running and RANKS.index(running["outcome"]) < min(RANKS.index(outcome), RANKS.index("failed")):
        running["outcome"] = outcome
        if failure:
            running["failure"] = failure


def end():
    global running
    event, running = running, None
    if event:
        event.update(outcome=event["outcome"] or "skipped", cpuMs=round((process_time() - event["cpuMs"]) * 1000, 3))
        if printed:
            event["printed"] = printed.decode("utf-8", "ignore")
        write(type="ended", **event)


def fail_to_load(error):
    write(type="load-failed", failure=describe(error))


def interrupt(error):
    """Reports what the framework let through, such as a KeyboardInterrupt."""
    if running:
        record("error", describe(error))
        end()
    else:
        fail_to_load(error)


def describe(error, label=""):
    message = text_of(error)
    place = locate(error)
    if isinstance(error, AssertionError) and not message.startswith("assert "):
        message += "\n" + quote_assertion(error)
    if trial_error and isinstance(error, (ImportError, NameError, AttributeError)) and error is not trial_error:
        # The statement that failed was probably no trial: it was to define this name.
        message += "\n%s: %s" % (type(trial_error).__name__, text_of(trial_error))
        place = locate(trial_error) or place
    failure = {"name": type(error).__name__, "message": tidy(label + " " + message)}
    if place:
        failure["file"], failure["line"] = place
    return failure


def text_of(error):
    try:
        return str(error)[:MESSAGE_LENGTH]
    except Exception:
        return ""


def locate(error):
    """A test may catch the solution's exception, and raise its own."""
    for _ in range(10):
        if error is None:
            break
        if entry.locate(error):
            return entry.locate(error)
        error = error.__cause__ or error.__context__
    return None


def quote_assertion(error):
    """Gives the suite's statement that raised the error, unless the solution raised it or it is long."""
    lines, traceback = [], error.__traceback__
    while traceback and not entry.locate(error):
        path = traceback.tb_frame.f_code.co_filename
        if path.startswith(TESTS_FOLDER):
            lines = linecache.getlines(path)[traceback.tb_lineno - 1 :][:QUOTED_LINES]
        traceback = traceback.tb_next
    text = ""
    for line in lines:
        text += " " + line.strip()
        if text.count("(") == text.count(")"):
            return text.strip()
    return ""


def tidy(message):
    """Removes what differs from run to run, and advice about options that a student cannot set."""
    for path, name in ((entry.PATH, entry.PLAN["entry"]), (TESTS_FOLDER + "/", ""), (entry.ROOT + "/", ""), (CWD, "")):
        message = message.replace(path, name)
    advice = r"\n *Use -v to get .*|, use '?-vv'? to show| Set self\.maxDiff to None to see it\."
    return re.sub(advice + r"| at 0x[0-9a-f]+(?=>)| id='\d+'(?=>)", "", message).strip()
