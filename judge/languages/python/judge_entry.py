"""Loads the solution's entry as a module, from the code that the build compiled."""
import builtins
import marshal
import sys
from _imp import _fix_co_filename

FOLDER = __file__.rsplit("/", 1)[0]
ROOT = FOLDER.rsplit("/", 1)[0]
MAX_RECURSION_LIMIT = 2**31 - 1
HARNESS_FRAMES = 10
MAX_ASKED = 100

with open(FOLDER + "/plan", "rb") as file:
    PLAN = marshal.loads(file.read())
PATH = ROOT + "/" + PLAN["main"]


def add_harness_frames():
    """Raises the recursion limit, so that the harness takes no depth from the solution."""
    sys.setrecursionlimit(min(sys.getrecursionlimit() + HARNESS_FRAMES, MAX_RECURSION_LIMIT))


def create_module():
    name = PATH.rsplit("/", 1)[1].rsplit(".", 1)[0]
    module = type(sys)("solution" if name in sys.modules else name)
    module.__file__ = PATH
    sys.modules[module.__name__] = module
    return module


def run_code(code, module):
    _fix_co_filename(code, PATH)
    exec(code, vars(module))


def run_past_trials(module, is_ready=lambda: False):
    """Runs the entry, and goes on below a trial that fails. It returns the first such error, or None."""
    try:
        run_code(PLAN["code"], module)
    except MemoryError:
        raise
    except BaseException as error:
        traceback = error.__traceback__
        while traceback.tb_frame.f_globals is not vars(module):
            traceback = traceback.tb_next
        # Above the first function there is nothing to try out, but a file may ask for its trial's input there.
        is_trial = traceback.tb_lineno >= PLAN["firstFunction"] or isinstance(error, (EOFError, SystemExit))
        if not (is_trial or PLAN["readsInput"] <= traceback.tb_lineno or is_ready()):
            raise
        run_below(traceback.tb_lineno, module)
        return error
    return None


def run_below(failed_line, module):
    for line, code in marshal.loads(PLAN["statements"]):
        if line > failed_line:
            try:
                run_code(code, module)
            except MemoryError:
                raise
            except (Exception, SystemExit):
                pass


class NoInput:
    """While the entry loads, `input` finds the end of the input. A loop that only asks again is ended."""

    def __enter__(self):
        self.real = builtins.input
        self.asked = 0
        self.is_active = True
        builtins.input = self.ask

    def __exit__(self, *_):
        self.is_active = False
        if builtins.input == self.ask:
            builtins.input = self.real
        if self.asked > MAX_ASKED:
            sys.settrace(None)

    def ask(self, *prompt):
        if not self.is_active or sys.stdin is not sys.__stdin__:
            return self.real(*prompt)
        self.asked += 1
        if self.asked > MAX_ASKED:
            # A bare `except` catches whatever is raised here, but not what is raised at its own first line.
            sys.settrace(lambda *_: None)
            frame = sys._getframe(1)
            while frame and frame.f_code.co_filename != "<judge>":
                frame.f_trace = leave_handler
                frame = frame.f_back
        raise EOFError("EOF when reading a line")


def leave_handler(frame, event, _):
    if event == "line":
        raise SystemExit
    return leave_handler


def locate(error):
    """Gives the innermost file and line of the solution's own on an exception's stack, or None."""
    place = None
    traceback = error.__traceback__
    while traceback:
        name = PLAN["own"].get(traceback.tb_frame.f_code.co_filename[len(ROOT) + 1 :])
        if name and traceback.tb_frame.f_code.co_filename.startswith(ROOT):
            place = (name, traceback.tb_lineno)
        traceback = traceback.tb_next
    return place
