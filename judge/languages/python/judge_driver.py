"""Starts the problem's driver, for which `import solution` loads the solution's entry."""
import os
import sys

import judge_entry as entry
from _frozen_importlib import ModuleSpec

DRIVER_PATH = entry.FOLDER + "/driver/" + entry.PLAN["driver"]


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
            entry.run_code(entry.PLAN["code"], module)
        except BaseException:
            sys.modules.pop(module.__name__, None)
            raise
        finally:
            self.is_loading = False
        return module

    def exec_module(self, module):
        pass


sys.meta_path.insert(0, SolutionImporter())
sys.path[:1] = [os.path.dirname(DRIVER_PATH), os.path.dirname(entry.PATH)]
sys.argv[0] = DRIVER_PATH
entry.add_harness_frames()
# The harness's module must stay alive after the driver has taken its name.
harness = sys.modules["__main__"]
driver = sys.modules["__main__"] = type(sys)("__main__")
driver.__file__ = DRIVER_PATH
exec(entry.PLAN["driverCode"], vars(driver))
