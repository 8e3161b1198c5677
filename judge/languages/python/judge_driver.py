"""Starts the problem's driver, for which `import solution` loads the solution's entry."""
import marshal
import posix as os  # The os module takes time to load.
import sys

import judge_entry as entry
from _frozen_importlib import ModuleSpec

DRIVER_PATH = entry.FOLDER + "/driver/" + entry.PLAN["driver"]
BYTECODE_HEADER = 16


def load_aside(module):
    """Runs the entry so that its trials print to stderr, and take nothing from the input that the driver reads."""
    flush()
    kept = [os.dup(0), os.dup(1)]
    os.dup2(2, 1)
    try:
        if entry.PLAN["driverReads"] and type(input) is type(len):
            with open("/dev/null") as nothing, entry.NoInput():
                os.dup2(nothing.fileno(), 0)
                error = entry.run_past_trials(module)
        else:
            error = entry.run_past_trials(module)
        if isinstance(error, Exception):
            print("%s: %s (%s:%s)" % (type(error).__name__, error, *(entry.locate(error) or "??")), file=sys.stderr)
    finally:
        flush()
        for number, copy in enumerate(kept):
            os.dup2(copy, number)
            os.close(copy)


def flush():
    for stream in (sys.stdout, sys.__stdout__):
        try:
            stream.flush()
        except (AttributeError, ValueError):
            pass


class SolutionImporter:
    """Loads the entry only when the driver asks, so that a driver can first replace stdin or `input`."""

    def find_spec(self, name, path=None, target=None):
        # The entry may itself import a solution.py of its own.
        return ModuleSpec(name, self) if name == "solution" and not self.is_loading else None

    is_loading = False

    def create_module(self, spec):
        module = entry.create_module()
        self.is_loading = True
        try:
            if entry.PLAN["isScript"]:
                entry.run_code(entry.PLAN["code"], module)
            else:
                load_aside(module)
        except BaseException:
            sys.modules.pop(module.__name__, None)
            raise
        finally:
            self.is_loading = False
        return module

    def exec_module(self, module):
        pass


sys.meta_path.insert(0, SolutionImporter())
sys.path[:1] = [path.rsplit("/", 1)[0] for path in (DRIVER_PATH, entry.PATH)]
sys.argv[0] = DRIVER_PATH
entry.add_harness_frames()
# The harness's module must stay alive after the driver has taken its name.
harness = sys.modules["__main__"]
driver = sys.modules["__main__"] = type(sys)("__main__")
driver.__file__ = DRIVER_PATH
with open(DRIVER_PATH + "c", "rb") as file:
    code = marshal.loads(file.read()[BYTECODE_HEADER:])
exec(code, vars(driver))
