"""Runs `site` once, and observes what each line of code in a .pth file does. judge_start.py repeats only what matters."""
import sys

# The working folder may hold a submission that is named like a module.
sys.path[:] = filter(None, sys.path)
import builtins
import marshal
import os
import site
from _frozen_importlib_external import PathFinder

# A standard module's function with such a name changes the whole process, as sys.setrecursionlimit does.
SETTERS = ("set", "add", "register", "install", "enable", "disable", "filterwarnings", "simplefilter", "basicConfig")
SETTERS += ("putenv", "unsetenv", "chdir", "umask", "signal", "seed", "getcontext", "stack_size", "start_", "dup2")
HARMLESS_MODULES = ("builtins", "atexit", "site", "_operator")
IMPORT_STATE = ("path", "meta_path", "path_hooks", "path_importer_cache")
# setuptools replaces distutils, and to ask its finder about that would load all of setuptools.
REPLACED = "distutils"
IS_MUTABLE_TYPE = 1 << 9


def top_of(name):
    return name.partition(".")[0]


def list_standard():
    names = [name for folder in filter(os.path.isdir, sys.path) for name in os.listdir(folder)]
    return set(map(top_of, names)).union(sys.builtin_module_names) - {"sitecustomize", REPLACED, ""}


def list_finders():
    return list(map(id, sys.meta_path + sys.path_hooks))


def describe_streams():
    return [[getattr(one, name, 0) for name in ("encoding", "errors")] for one in (sys.stdin, sys.stdout, sys.stderr)]


class Watcher:
    def __init__(self):
        self.standard = list_standard()
        self.lines = []
        self.is_watching = False
        self.is_in_standard = False
        # The members of each standard module and of its classes, as they were before the line.
        self.members = {}

    def remember_members(self):
        for name, module in list(sys.modules.items()):
            if name not in self.members and top_of(name) in self.standard and name != "site":
                values = getattr(module, "__dict__", {}).values()
                classes = [one for one in values if isinstance(one, type) and one.__flags__ & IS_MUTABLE_TYPE]
                owners = [module] + classes if values else []
                self.members[name] = [(owner, dict(vars(owner))) for owner in owners]

    def has_patched(self):
        patched = [name for name, owners in self.members.items() if any(is_patched(*one) for one in owners)]
        for name in patched:
            del self.members[name]
        return bool(patched)

    def import_module(self, name, globals=None, locals=None, fromlist=(), level=0):
        """What a standard module does while it loads is not the line's doing."""
        if self.is_in_standard or level or top_of(name) not in self.standard:
            if not (self.is_in_standard or level):
                self.names.add(top_of(name))
            return self.real_import(name, globals, locals, fromlist, level)
        profile, count = sys.getprofile(), len(sys.modules)
        self.is_in_standard = True
        sys.setprofile(None)
        try:
            return self.real_import(name, globals, locals, fromlist, level)
        finally:
            if len(sys.modules) != count:
                self.remember_members()
            sys.setprofile(profile)
            self.is_in_standard = False

    def see_call(self, frame, event, function):
        if event == "c_call" and function.__name__.startswith(SETTERS) and frame.f_globals is not globals():
            module = function.__module__
        elif event == "call" and frame.f_code.co_name.startswith(SETTERS):
            module = frame.f_code.co_name in frame.f_globals and frame.f_globals.get("__name__")
        else:
            return
        if module and top_of(module) in self.standard and module not in HARMLESS_MODULES:
            self.is_global = True

    def claims_standard(self, finder):
        try:
            return any(finder.find_spec(name, None) for name in self.standard - {"pip"})
        except Exception:
            return True

    def watch(self, line, sitedir):
        if self.is_watching:
            return exec(line, vars(site), {"sitedir": sitedir})
        self.remember_members()
        modules, finders, streams = dict(sys.modules), list_finders(), describe_streams()
        self.names, self.is_global, self.is_watching = set(), False, True
        self.real_import = builtins.__import__
        builtins.__import__ = ours = self.import_module
        sys.setprofile(self.see_call)
        try:
            exec(line, vars(site), {"sitedir": sitedir})
        finally:
            self.is_global |= sys.getprofile() != self.see_call
            sys.setprofile(None)
            if builtins.__import__ is ours:
                builtins.__import__ = self.real_import
            self.is_watching = False
            self.record(line, sitedir, modules, finders, streams)

    def record(self, line, sitedir, modules, finders, streams):
        changed = {name: one for name, one in list(sys.modules.items()) if one is not modules.get(name, self)}
        names = self.names.union(map(top_of, changed)) - self.standard
        is_foreign = lambda one: top_of(getattr(one, "__name__", "?")) not in self.standard | {"importlib"}
        first = sys.meta_path[: sys.meta_path.index(PathFinder)] if PathFinder in sys.meta_path else sys.meta_path
        is_global = (
            self.has_patched()
            or self.is_global
            or streams != describe_streams()
            or any(top_of(name) in self.standard and is_foreign(one) for name, one in changed.items())
            or any(self.claims_standard(one) for one in first if id(one) not in finders)
        )
        adds_finder = finders != list_finders()
        if adds_finder:
            names.add(REPLACED)
        if is_global or names:
            self.lines.append((line, sitedir, is_global, adds_finder, sorted(names)))


def is_patched(owner, before):
    for name, value in list(vars(owner).items()):
        if value is before.get(name, before):
            continue
        is_submodule = sys.modules.get("%s.%s" % (getattr(owner, "__name__", ""), name)) is value
        # A module fills its private variables, and those that are None, on first use.
        is_cache = not callable(value) and (name.startswith("_") or before.get(name, before) is None)
        if owner is builtins or not (is_submodule or is_cache or (owner is sys and name in IMPORT_STATE)):
            return True
    return not before.keys() <= vars(owner).keys()


def watch_site():
    """Does all that `site.main` does, and gives the plan for judge_start.py."""
    standard_path, names_before = sys.path[:], set(vars(builtins))
    watcher = Watcher()
    real = dict(vars(site))
    site.exec = lambda line, *_: watcher.watch(line, sys._getframe(1).f_locals.get("sitedir"))
    for name in ("execsitecustomize", "execusercustomize"):
        vars(site)[name] = lambda name=name: (setattr(site, name, real[name]), watcher.watch(name + "()", None))
    for name in ("setquit", "setcopyright", "sethelper", "enablerlcompleter"):
        # These are no line's doing, so the members are remembered afresh.
        vars(site)[name] = lambda run=real[name]: (run(), watcher.members.clear())
    site.main()
    added = [(name, one) for name, one in vars(builtins).items() if name not in names_before]
    submodules = {}
    for name in list(sys.modules):
        package, _, part = name.rpartition(".")
        if top_of(package) in watcher.standard and hasattr(sys.modules.get(package), "__path__"):
            submodules.setdefault(package, []).append(part)
    return {
        "standardPath": standard_path,
        "path": list(map(str, sys.path)),
        "sys": {name: getattr(sys, name) for name in ("prefix", "exec_prefix", "_home") if hasattr(sys, name)},
        "prefixes": site.PREFIXES,
        "hasUserSite": bool(site.ENABLE_USER_SITE),
        "builtins": [(name, type(one).__name__, vars(one)) for name, one in added if is_from_site(one)],
        "submodules": submodules,
        "lines": watcher.lines,
    }


def is_from_site(value):
    return type(value).__module__ == "_sitebuiltins"


os.write(1, b"\0%s\0" % marshal.dumps(watch_site()).hex().encode())
# A thread that a line started must not keep the judge waiting.
os._exit(0)
