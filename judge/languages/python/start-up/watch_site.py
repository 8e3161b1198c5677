"""Runs `site` once, and observes what each line of code in a .pth file does. judge_start.py repeats only what matters.

A line is global if it may have changed the process for every program. Such a change is either in an object of a standard
module, which is compared, or behind a C function. Any C function that is not listed here counts as a change.
"""
import builtins
import marshal
import os
import site
import sys
from _frozen_importlib_external import PathFinder

from standard_state import StandardState

HARMLESS_MODULES = """builtins marshal io _io atexit _operator _weakref _sre re _collections collections itertools
    _functools _struct math _stat unicodedata _string _typing zlib _imp _abc _codecs _warnings _contextvars""".split()
HARMLESS_FUNCTIONS = """open read write close stat lstat fstat listdir scandir is_dir is_file fspath readlink access getpid
    getuid uname _path_normpath _path_splitroot_ex _getframe _getframemodulename intern exc_info getfilesystemencoding
    allocate_lock get_ident acquire release locked __enter__ __exit__ getencoding nl_langinfo sleep time time_ns monotonic
    monotonic_ns perf_counter perf_counter_ns process_time process_time_ns""".split()
# Harmless modules have these functions too. What an extension module does while it loads cannot be observed.
SETTERS = "create_dynamic _abc_register register_error _filters_mutated _filters_mutated_lock_held".split()
STREAMS = [sys.stdin, sys.stdin.buffer, sys.stdout, sys.stdout.buffer, sys.stderr, sys.stderr.buffer]
# setuptools replaces distutils, and to ask its finder about that would load all of setuptools.
REPLACED = "distutils"


def top_of(name):
    return name.partition(".")[0]


def list_standard():
    names = [name for folder in filter(os.path.isdir, sys.path) for name in os.listdir(folder)]
    return set(map(top_of, names)).union(sys.builtin_module_names) - {"sitecustomize", REPLACED, ""}


def give_up():
    """Without a plan, every run does all of `site`."""
    os._exit(0)


def or_give_up(method):
    """`site`, or a line, could catch an error in the watcher, and the plan would be wrong."""

    def guarded(*arguments):
        try:
            return method(*arguments)
        except Exception:
            give_up()

    return guarded


def module_of(function):
    """For a method, this is the module of the class that defines it."""
    kinds = [kind for kind in type(getattr(function, "__self__", None)).__mro__ if function.__name__ in vars(kind)]
    return function.__module__ or (kinds[0].__module__ if kinds else "builtins")


def is_harmless(function):
    name, module = function.__name__, module_of(function)
    if any(getattr(function, "__self__", None) is stream for stream in STREAMS):
        return name in ("write", "flush")
    if name in SETTERS or (module == "_codecs" and name.endswith("register")):
        return False
    return module in HARMLESS_MODULES or name in HARMLESS_FUNCTIONS


class Watcher:
    def __init__(self):
        self.standard = list_standard()
        self.state = StandardState()
        self.lines = []
        self.is_watching = False
        self.is_in_standard = False

    @or_give_up
    def accept_changes(self):
        """What `site` does between lines, or a standard module while it loads, is no line's doing."""
        self.state.update()
        modules = [one for name, one in list(sys.modules.items()) if top_of(name) in self.standard]
        self.state.remember([one for one in modules if one is not site])

    @or_give_up
    def see_changes(self):
        self.is_global |= self.state.update()

    def import_module(self, name, globals=None, locals=None, fromlist=(), level=0):
        load = lambda: self.real_import(name, globals, locals, fromlist, level)
        if self.is_in_standard or level:
            return load()
        if top_of(name) not in self.standard:
            self.names.add(top_of(name))
            return load()
        if name in sys.modules and all(hasattr(sys.modules[name], part) for part in fromlist or ()):
            return load()
        profile = sys.getprofile()
        sys.setprofile(None)
        self.is_in_standard = True
        self.see_changes()
        try:
            return load()
        finally:
            self.accept_changes()
            self.is_in_standard = False
            sys.setprofile(profile)

    @or_give_up
    def see_call(self, frame, event, function):
        if event == "c_call" and frame.f_globals is not globals() and not is_harmless(function):
            self.is_global = True
            if function.__name__ == "getcwd":
                # Each run has another working folder, so no plan holds for all.
                give_up()

    def claims_standard(self, finder):
        try:
            return any(finder.find_spec(name, None) for name in self.standard)
        except Exception:
            return True

    def watch(self, line, sitedir):
        if self.is_watching:
            return exec(line, vars(site), {"sitedir": sitedir})
        self.real_import = builtins.__import__
        builtins.__import__ = ours = self.import_module
        self.accept_changes()
        before = dict(sys.modules), sys.meta_path[:], sys.path_hooks[:]
        self.names, self.is_global, self.is_watching = set(), False, True
        sys.setprofile(self.see_call)
        try:
            exec(line, vars(site), {"sitedir": sitedir})
        finally:
            sys.setprofile(None)
            self.see_changes()
            if builtins.__import__ is ours:
                builtins.__import__ = self.real_import
            self.is_watching = False
            self.record(line, sitedir, *before)

    @or_give_up
    def record(self, line, sitedir, modules, finders, hooks):
        changed = {name: one for name, one in list(sys.modules.items()) if one is not modules.get(name, self)}
        names = self.names.union(map(top_of, changed)) - self.standard
        is_foreign = lambda one: top_of(getattr(one, "__name__", "?")) not in self.standard
        first = sys.meta_path[: sys.meta_path.index(PathFinder)] if PathFinder in sys.meta_path else sys.meta_path
        is_global = (
            self.is_global
            or any(one is None or (top_of(name) in self.standard and is_foreign(one)) for name, one in changed.items())
            or not modules.keys() <= sys.modules.keys()
            or [one for one in sys.meta_path if one in finders] != finders
            or sys.path_hooks[: len(hooks)] != hooks
            or any(self.claims_standard(one) for one in first if one not in finders)
        )
        adds_finder = (finders, hooks) != (sys.meta_path, sys.path_hooks)
        if adds_finder:
            names.add(REPLACED)
        if is_global or names:
            self.lines.append((line, sitedir, is_global, adds_finder, sorted(names)))


def watch_site():
    """Does all that `site.main` does, and gives the plan for judge_start.py."""
    standard_path, names_before = sys.path[:], set(vars(builtins))
    watcher = Watcher()
    real = dict(vars(site))
    site.exec = lambda line, *_: watcher.watch(line, sys._getframe(1).f_locals.get("sitedir"))
    for name in ("execsitecustomize", "execusercustomize"):
        vars(site)[name] = lambda name=name: (setattr(site, name, real[name]), watcher.watch(name + "()", None))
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
