"""Does the work of `site` from the plan that watch_site.py made. start-up.ts says why it is loaded as `warnings`."""
import builtins
import marshal
import posix
import sys
from _imp import _fix_co_filename

# The judge hides frames of this name in a traceback.
_fix_co_filename(sys._getframe().f_code, "<judge>")
FOLDER = __file__.rsplit("/", 1)[0]
ROOT = FOLDER.rsplit("/", 1)[0]
OUR_OPTION = "ignore::ImportWarning:judge"
bootstrap = sys.modules["_frozen_importlib"]
PathFinder = sys.modules["_frozen_importlib_external"].PathFinder


class LateStart:
    """Runs a line of a .pth file when the program first imports something that the line may bear on."""

    def __init__(self, plan):
        self.plan = plan
        self.lines = plan["lines"]
        # A line may import the very module that is being looked for. It waits here, so that it is not loaded twice.
        self.loaded = {}
        self.sought = set()

    def run(self, is_due):
        due = [line for line in self.lines if is_due(*line[2:])]
        if not due:
            return False
        self.lines = [line for line in self.lines if line not in due]
        path = sys.path[:]
        sys.path[:] = self.plan["path"]
        try:
            site = __import__("site")
            for line, sitedir, *_ in due:
                run_line(line, vars(site), sitedir)
        finally:
            sys.path[:] = path
        # A line may have added the hook for an entry of the path.
        for entry, finder in list(sys.path_importer_cache.items()):
            if finder is None:
                del sys.path_importer_cache[entry]
        return True

    def run_lines_for(self, name):
        is_named = any(name in names for *_, names in self.lines)
        may_be_found = any(adds_finder for *_, adds_finder, _ in self.lines) and self.may_be_installed(name)
        if not (is_named or may_be_found):
            return False
        own = PathFinder.find_spec(name, [path for path in sys.path if path not in self.plan["path"]])
        if own and own.has_location:
            # The program's own module outranks one that a line loads. A finder is asked about all but the harness.
            if is_named or own.origin.startswith(ROOT + "/.judge/"):
                return False
        return self.run(lambda _, adds_finder, names: name in names or (adds_finder and may_be_found))

    def find_spec(self, name, path=None, target=None):
        if name in self.sought or target:
            return None
        has_run = path is None and self.run_lines_for(name)
        if has_run and sys.modules.get(name):
            self.loaded[name] = sys.modules.pop(name)
        if name in self.loaded:
            spec = bootstrap.ModuleSpec(name, self, origin=getattr(self.loaded[name], "__file__", None))
            spec.submodule_search_locations = getattr(self.loaded[name], "__path__", None)
            return spec
        needs_finishing = name in ("site", "threading") or name in self.plan["submodules"]
        if not (has_run or needs_finishing):
            return None
        # The search starts again, since a line may have put a finder before this one.
        self.sought.add(name)
        try:
            spec = bootstrap._find_spec(name, path)
        finally:
            self.sought.remove(name)
        if needs_finishing and spec and spec.loader and not (spec.origin or "").startswith(ROOT + "/"):
            spec.loader = Finishing(spec, self.finish)
        return spec

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        sys.modules[module.__name__] = self.loaded.pop(module.__name__)

    def may_be_installed(self, name):
        if name in sys.builtin_module_names or PathFinder.find_spec(name, self.plan["standardPath"]):
            return False
        # A standard module that looks for another system's module is half loaded, and a line may need it.
        frame = sys._getframe()
        while frame and (frame.f_globals is globals() or frame.f_globals is vars(bootstrap)):
            frame = frame.f_back
        importer = frame and frame.f_code.co_name == "<module>" and frame.f_globals.get("__name__")
        return not (importer and PathFinder.find_spec(importer.partition(".")[0], self.plan["standardPath"]))

    def finish(self, module):
        if module.__name__ == "site":
            module.PREFIXES = self.plan["prefixes"]
            module.ENABLE_USER_SITE = self.plan["hasUserSite"]
            module.getusersitepackages()
        elif module.__name__ == "threading":
            self.run_before_threads(module.Thread)
        else:
            offer_submodules(module, self.plan["submodules"][module.__name__])

    def run_before_threads(self, thread_class):
        """A line runs while Python holds its import lock, and would wait for ever for a thread that imports too."""
        real_start = thread_class.start

        def start(thread):
            self.run(lambda *_: True)
            return real_start(thread)

        if self.lines:
            thread_class.start = start


class Finishing:
    """Stands in for a module's loader, and calls `finish` with the module once it has loaded."""

    def __init__(self, spec, finish):
        self.spec, self.loader, self.finish = spec, spec.loader, finish

    def __getattr__(self, name):
        return getattr(self.loader, name)

    def exec_module(self, module):
        module.__loader__ = self.spec.loader = self.loader
        self.loader.exec_module(module)
        self.finish(module)


def offer_submodules(package, parts):
    """Where a .pth file loads urllib.parse, `import urllib` is enough for a program to use it."""
    own = vars(package).get("__getattr__")

    def find(name):
        if name in parts:
            return bootstrap._gcd_import(package.__name__ + "." + name)
        if own:
            return own(name)
        raise AttributeError("module %r has no attribute %r" % (package.__name__, name))

    if not vars(package).keys() >= set(parts):
        package.__getattr__ = find


def run_line(line, site_names, sitedir):
    """A line may read `sitedir` from this frame, as those of namespace packages do."""
    try:
        exec(line, site_names, {"sitedir": sitedir})
    except Exception as error:
        print("Error in a .pth file: %r" % error, file=sys.stderr)


def start_site():
    text = posix.environ.get(b"JUDGE_PYTHON_SITE")
    plan = text and marshal.loads(bytes.fromhex(text.decode()))
    own = plan and sys.path[: -len(plan["standardPath"])]
    if not plan or not fits(plan, own):
        return __import__("site").main()
    first = plan["path"].index(plan["standardPath"][0]) if plan["standardPath"][0] in plan["path"] else 0
    sys.path[:] = plan["path"][:first] + list(dict.fromkeys(own)) + plan["path"][first:]
    vars(sys).update(plan["sys"])
    classes = vars(__import__("_sitebuiltins"))
    for name, kind, members in plan["builtins"]:
        # The classes' own `__init__` would import os, which takes a fifth of a start.
        vars(builtins)[name] = value = object.__new__(classes[kind])
        vars(value).update(members)
    late = LateStart(plan)
    sys.meta_path.insert(0, late)
    late.run(lambda is_global, *_: is_global)


def fits(plan, own):
    """The user's flags and variables may give a run another `site` than the one that was observed."""
    theirs = [path for path in own if not (path + "/").startswith(ROOT + "/")]
    return (
        sys.path[len(own) :] == plan["standardPath"]
        and plan["hasUserSite"] != bool(sys.flags.no_user_site)
        and all(path.startswith("/") for path in theirs)
        and not any(PathFinder.find_spec(name, theirs) for name in ("sitecustomize", "usercustomize"))
    )


class ProjectFinder:
    """Python's own finder lists a module's folder, which a confined program may not do in an editable install."""

    @staticmethod
    def find_spec(name, path=None, target=None):
        if name not in PROJECT_MODULES:
            return None
        start = PROJECT_MODULES[name]
        if posix.access(start, posix.F_OK):
            return sys.modules["_frozen_importlib_external"].spec_from_file_location(name, start)
        spec = bootstrap.ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations.append(start.rsplit("/", 1)[0])
        return spec


def keep_stdout():
    """Stdout is a file, so opening it in the mode "w" would erase what was printed."""
    import io

    def open(file, mode="r", *rest, real_open=io.open, **named):
        is_output = str(file) in ("/dev/stdout", "/dev/stderr")
        return real_open(file, mode.replace("w", "a") if is_output else mode, *rest, **named)

    builtins.open = io.open = open


def stand_in_for_warnings(ours):
    """An import must leave a module behind, and the real one takes time to load. Ours leaves before the program runs."""
    hooks = sys.path_hooks

    def leave(_path):
        sys.path_hooks = hooks
        del sys.modules["warnings"]
        raise ImportError

    sys.modules["warnings"] = ours
    # Python asks its path hooks about the program's file. It holds no reference to the list meanwhile, so this does.
    sys.path_hooks = leave.hooks = [leave] + hooks


def start():
    ours = sys.modules.pop(__name__)
    sys.path.remove(FOLDER)
    if OUR_OPTION in sys.warnoptions:
        sys.warnoptions.remove(OUR_OPTION)
    if sys.flags.no_site and WANTS_SITE:
        start_site()
    if PROJECT_MODULES:
        sys.meta_path.append(ProjectFinder)
    if KEEPS_STDOUT:
        keep_stdout()
    starts_file = sys.flags.no_site and getattr(sys, "argv", [""])[0].startswith(ROOT + "/")
    if starts_file and not sys.warnoptions and "warnings" not in sys.modules:
        stand_in_for_warnings(ours)
    else:
        __import__("warnings")


start()
