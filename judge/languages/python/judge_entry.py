"""Loads the solution's entry as a module, from the code that the build compiled."""
import marshal
import sys
from _imp import _fix_co_filename

FOLDER = __file__.rsplit("/", 1)[0]
ROOT = FOLDER.rsplit("/", 1)[0]
MAX_RECURSION_LIMIT = 2**31 - 1
HARNESS_FRAMES = 10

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


def run_definitions_after(error, module):
    """Runs the definitions below the statement that failed, since one may replace a draft or be a helper."""
    traceback = error.__traceback__
    while traceback.tb_frame.f_globals is not vars(module):
        traceback = traceback.tb_next
    for line, code in marshal.loads(PLAN["definitions"]):
        if line > traceback.tb_lineno:
            try:
                run_code(code, module)
            except MemoryError:
                raise
            except (Exception, SystemExit):
                pass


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
