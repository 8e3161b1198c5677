"""Runs a program under pdb. The program reads the input's file, and pdb reads what was stdin."""
import sys

FOLDER = sys.argv.pop(1)
# A solution's file may have the name of a module that pdb needs, such as code.py.
search_path = sys.path[1:]
sys.path[:] = [path for path in search_path if not path.startswith(FOLDER)]
import json, os, pdb, pkgutil, runpy, traceback

PLAN = json.loads(sys.argv[1])
ORIGINALS = PLAN["originals"]


def is_own(frame):
    return frame.f_code.co_filename in ORIGINALS


def is_called_by_judge(frame):
    """A call that the file's own top level makes is only a trial."""
    return frame.f_code.co_name != "<module>" and not is_own(frame.f_back)


class Debugger(pdb.Pdb):
    has_started = False

    def canonic(self, filename):
        return ORIGINALS.get(filename) or super().canonic(filename)

    def stop_here(self, frame):
        if not is_own(frame):
            return False
        if self.has_started:
            return super().stop_here(frame)
        return not PLAN["callsFunction"] or is_called_by_judge(frame)

    def user_call(self, frame, arguments):
        if self.has_started:
            super().user_call(frame, arguments)

    def user_line(self, frame):
        self.has_started = True
        super().user_line(frame)

    def set_quit(self):
        # The harness would report pdb's exception as the function's.
        sys.stdout.flush()
        os._exit(0)


terminal = os.fdopen(os.dup(0))
os.dup2(os.open(PLAN["inputPath"], os.O_RDONLY), 0)
sys.stdin = sys.__stdin__ = open(0, closefd=False)
del sys.argv[:2]
sys.path[:] = [os.path.dirname(sys.argv[0])] + search_path
debugger = Debugger(stdin=terminal, stdout=sys.stdout)
try:
    debugger.runcall(runpy.run_path, sys.argv[0], run_name="__main__")
except Exception as error:
    print("".join(traceback.format_exception_only(type(error), error)), end="", flush=True)
    debugger.reset()
    debugger.interaction(None, error.__traceback__)
    sys.exit(1)
