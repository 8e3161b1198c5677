"""Runs a file of unit tests on the solution, in the way that model/suites.ts describes."""
import os
import sys

import judge_entry as entry
from judge_values import decode

request = decode(sys.stdin.buffer.readline().decode())
# The framework loads before any folder of the solution's or the suite's can be imported from.
framework = __import__("judge_" + entry.PLAN["suite"]["framework"])
import judge_events as events
import judge_solution as solution

solution.install()
entry.add_harness_frames()
try:
    framework.run(set(request["tests"]) if "tests" in request else None)
except BaseException as error:
    events.interrupt(error)
    os._exit(1)
events.write(type="finished")
# A thread that the solution left running must not keep the process alive.
os._exit(0)
