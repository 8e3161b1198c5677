"""Lets the tests reach the solution, under the reference's name, and their own files."""
import builtins
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader

import judge_entry as entry
import judge_events as events

SUITE = entry.PLAN["suite"]
NAME = SUITE["modules"][0]
OWN_NAME = os.path.basename(entry.PATH).rsplit(".", 1)[0]
FOLDERS = [os.path.dirname(entry.PATH), entry.ROOT] + [entry.ROOT + "/" + path for path in SUITE["libraries"]]
FRAMEWORK_MODULES = {"unittest", "pytest", "_pytest", "conftest", "gradescope_utils", "sitecustomize"}
# A framework obeys these names in a file of tests, where `from stack import *` would put the solution's.
HOOKS = {"load_tests", "setUpModule", "tearDownModule", "pytestmark", "pytest_plugins", "pytest_generate_tests"}
HOOKS |= {step + scope for step in ("setup", "teardown") for scope in ("", "_module", "_function")}
MAX_COPIED_BYTES = 2**20

# The names of the solution's modules that Python or an installed package also has.
standard = set()
# The tests may know the entry as a part of a package, such as src.stack.
entry_names = [name for name in SUITE["modules"] if name == NAME or not PathFinder.find_spec(name.split(".")[0])]


class EntryLoader(SourceFileLoader):
    """Loads the entry only when a test asks, so that a test can first replace stdin or `input`."""

    is_loading = False

    def exec_module(self, module):
        hides_own_file = OWN_NAME != NAME and PathFinder.find_spec(NAME, FOLDERS)
        if hides_own_file or NAME in standard:
            # The entry's `import heapq` means another file, even if the tests know the entry by that name.
            del sys.modules[self.name]
        if not is_taken(OWN_NAME):
            sys.modules[OWN_NAME] = module
        EntryLoader.is_loading = True
        try:
            self.run(module)
        finally:
            EntryLoader.is_loading = False
            sys.modules[self.name] = module
        names = getattr(module, "__all__", [name for name in vars(module) if not name.startswith("_")])
        if HOOKS.intersection(names):
            module.__all__ = [name for name in names if name not in HOOKS]

    def run(self, module):
        is_fed = type(input) is not type(len) or sys.stdin is not sys.__stdin__
        is_watched = not isinstance(getattr(sys.stdout, "buffer", None), events.Printed)
        if events.running and entry.PLAN["isScript"] and (is_fed or is_watched):
            # The test wants what the top level does, so nothing there is a trial.
            return super().exec_module(module)
        watcher = sys.stdout, sys.stderr
        events.keep_printed()
        try:
            with entry.NoInput():
                error = entry.run_past_trials(module)
        finally:
            sys.stdout, sys.stderr = watcher
        if isinstance(error, Exception) and not isinstance(error, EOFError):
            events.trial_error = error


class EntryFinder:
    def find_spec(self, name, path=None, target=None):
        if name == NAME and EntryLoader.is_loading:
            return PathFinder.find_spec(name, [folder for folder in sys.path if folder != events.TESTS_FOLDER])
        if name in entry_names:
            spec = ModuleSpec(name, EntryLoader(name, entry.PATH), origin=entry.PATH)
            spec.has_location = True
            return spec
        if any(one.startswith(name + ".") for one in entry_names) and not PathFinder.find_spec(name, path):
            return ModuleSpec(name, None, is_package=True)
        return None


def is_taken(name):
    return name in FRAMEWORK_MODULES or name in standard or name + ".py" in SUITE["files"]


def is_own(value):
    """Tells whether the solution defines a function or a class, such as a test of the student's own."""
    path = getattr(sys.modules.get(getattr(value, "__module__", None)), "__file__", None) or ""
    return path.startswith(entry.ROOT + "/") and not path.startswith(entry.FOLDER + "/")


def import_own_first(names):
    """Gives a solution's queue.py to the solution and the tests, while the framework keeps Python's."""
    package = sys.modules["submitted"] = type(sys)("submitted")
    package.__path__ = FOLDERS
    real_import = builtins.__import__

    def choose(name, globals=None, locals=None, fromlist=(), level=0):
        top = name.split(".")[0]
        importer = (globals or {}).get("__file__") or ""
        is_itself = importer.endswith("/" + top + ".py")
        if level or top not in names or not importer.startswith(entry.ROOT + "/") or is_itself:
            return real_import(name, globals, locals, fromlist, level)
        module = real_import("submitted." + name, globals, locals, fromlist)
        return module if fromlist else getattr(package, top)

    builtins.__import__ = choose


def fill_working_folder():
    """Tests open their data, and sometimes the solution's file, by a path from the working folder."""
    files = {path: entry.ROOT + "/" + path for path in SUITE["beside"]}
    files.update({path: events.TESTS_FOLDER + "/" + path for path in SUITE["files"]})
    for path, original in files.items():
        if os.path.lexists(path):
            continue
        os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
        if os.path.getsize(original) > MAX_COPIED_BYTES:
            os.symlink(original, path)
            continue
        with open(original, "rb") as source, open(path, "wb") as copy:
            copy.write(source.read())


def install():
    fill_working_folder()
    own = {name.rsplit(".", 1)[0] for path in entry.PLAN["own"] for name in path.split("/")[-2:]}
    standard.update(name for name in own | {NAME} if name in sys.modules or PathFinder.find_spec(name))
    sys.path.insert(0, events.TESTS_FOLDER)
    sys.path.extend(FOLDERS)
    hiding = standard - FRAMEWORK_MODULES - {NAME, OWN_NAME}
    hiding = {name for name in hiding if name + ".py" not in SUITE["files"] and is_module_in(FOLDERS, name)}
    if hiding:
        import_own_first(hiding)
    sys.modules.pop(NAME, None)
    sys.meta_path.insert(0, EntryFinder())
    sys.argv[:] = [SUITE["entry"]]


def is_module_in(folders, name):
    return getattr(PathFinder.find_spec(name, folders), "has_location", False)
