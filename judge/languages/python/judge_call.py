"""Calls the solution's function or class, and writes the result lines that model/calls.ts describes."""
import builtins
import posix as os  # The os module takes time to load.
import sys

import judge_entry as entry
from judge_values import InvalidValue, decode, encode, import_standard, message

PLAN = entry.PLAN
if PLAN["providesNodes"]:
    import judge_nodes as nodes

ARGUMENT_TYPES = PLAN["callee"].get("types", {}).get("args")
IN_PLACE = PLAN["callee"].get("inPlace")
SITE_RECURSION_LIMIT = 550000
KIND = PLAN["callee"]["kind"]
NAME = PLAN["callee"]["name"]
MESSAGE_LENGTH = 1000
LISTED_NAMES = 20
TAKES_VARARGS = 0x04
# A copy of the descriptor still works after a solution closes or redirects its stdout.
RESULTS = os.dup(1)
event_loop = None


class CannotCall(Exception):
    """Its argument is a message."""


def find_names(wanted, names):
    """Lists the spellings of a name, with the exact one first. A leading underscore makes another name."""
    simplify = lambda name: (name[:1] + name[1:].replace("_", "")).lower()
    return sorted((name for name in names if simplify(name) == simplify(wanted)), key=lambda name: name != wanted)


def list_names(names):
    public = [name for name in names if not name.startswith("_")]
    return ", ".join(public[:LISTED_NAMES]) + (", ..." if len(public) > LISTED_NAMES else "") or message("refusal.none")


def find_callee(module, count=0):
    """Gives a function that fetches the callee, or None. What the entry defines outranks what it imports."""
    scope = vars(module)
    found = [scope[name] for name in find_names(NAME, scope) if callable(scope[name])]
    found.sort(key=lambda value: isinstance(value, type) != (KIND == "class"))
    holder = scope.get("Solution")
    own = [value for value in found if value is not holder and is_defined_in(module, value)]
    methods = find_names(NAME, dir(holder)) if KIND == "function" and isinstance(holder, type) else []
    # Beside a method of Solution, a function of the same name is its helper, unless only that takes the arguments.
    if methods and (not own or (is_defined_in(module, holder) and method_takes(holder, methods[0], count))):
        return lambda: getattr(holder(), methods[0])
    return (lambda: (own or found)[0]) if found else None


def method_takes(holder, name, count):
    inspect = import_standard("inspect")
    method = getattr(holder, name)
    is_bound = isinstance(inspect.getattr_static(holder, name), (staticmethod, classmethod))
    try:
        inspect.signature(holder).bind()
    except TypeError:
        return False
    except ValueError:
        pass
    try:
        inspect.signature(method).bind(*[None] * (count if is_bound else count + 1))
        return True
    except (TypeError, ValueError):
        return False


def is_defined_in(module, value):
    return getattr(value, "__module__", None) == module.__name__


def describe_missing(module):
    scope = vars(module)
    names = [name for name, value in scope.items() if callable(value) and is_defined_in(module, value)]
    if isinstance(scope.get("Solution"), type):
        names += ["Solution." + name for name in vars(scope["Solution"]) if not name.startswith("_")]
    lack = "refusal.lacksClass" if KIND == "class" else "refusal.lacksFunction"
    return message(lack, owner=PLAN["entry"], name=NAME, names=list_names(names))


def load(module):
    """Runs the entry. It returns the error of a trial that failed, if there is one."""
    with entry.NoInput():
        error = entry.run_past_trials(module, lambda: find_callee(module))
    is_clean_exit = isinstance(error, SystemExit) and not error.code
    if error and not is_clean_exit and not find_callee(module):
        raise error
    return error


def invoke(function, args):
    try:
        value = function(*args)
    except TypeError as error:
        if is_wrong_call(error):
            raise CannotCall(message("refusal.wrongArguments", error=text_of(error))) from None
        raise
    return wait_for(value) if hasattr(type(value), "__await__") else value


def is_wrong_call(error):
    """Tells whether a TypeError arose before the callee began: in the call itself, or in a decorator's wrapper."""
    traceback = error.__traceback__.tb_next
    if traceback is None:
        return True
    while traceback and traceback.tb_frame.f_code.co_flags & TAKES_VARARGS:
        traceback = traceback.tb_next
    return traceback is None and ("positional argument" in str(error) or "takes no arguments" in str(error))


def wait_for(awaitable):
    global event_loop
    event_loop = event_loop or import_standard("asyncio").new_event_loop()
    return event_loop.run_until_complete(awaitable)


def take_step(instance, name, args):
    names = find_names(name, dir(instance))
    if not names and not (hasattr(type(instance), "__getattr__") and hasattr(instance, name)):
        raise CannotCall(message("refusal.lacksMethod", owner=NAME, name=name, names=list_names(dir(instance))))
    member = getattr(instance, names[0] if names else name)
    if callable(member):
        return invoke(member, args)
    if args:
        raise CannotCall(message("refusal.notMethod", name=NAME + "." + name))
    return member


def text_of(error):
    try:
        return str(error)[:MESSAGE_LENGTH]
    except Exception:
        return ""


def name_and_text_of(error):
    return type(error).__name__ + ": " + text_of(error)


def describe_error(error, names, refusal=None):
    thrown = {"names": names}
    if refusal:
        thrown["refusal"] = refusal
    elif text_of(error):
        thrown["message"] = text_of(error)
    place = entry.locate(error)
    if place:
        thrown["file"], thrown["line"] = place
    return encode(thrown)


def report(action, load_error):
    """Makes one call, and writes its line. It tells whether the call returned a value."""
    try:
        write(encode(action()))
        return True
    except InvalidValue as error:
        write("invalid " + encode(error.args[0]))
    except CannotCall as error:
        write("error " + describe_error(error, [], error.args[0]))
    except (MemoryError, SystemExit):
        raise
    except BaseException as error:
        if isinstance(error, NameError) and isinstance(load_error, Exception):
            # The failed statement was probably no trial: it was to define this name.
            refusal = message("refusal.loadFailed", error=text_of(error), thrown=name_and_text_of(load_error))
            write("error " + describe_error(load_error, [], refusal))
        else:
            write("throws " + describe_error(error, [kind.__name__ for kind in type(error).__mro__[:-1]]))
    return False


def write(line):
    data = memoryview((PLAN["mark"] + line + "\n").encode("utf-8", "backslashreplace"))
    while data:
        data = data[os.write(RESULTS, data) :]


def fetch_callee(module, count=0):
    fetch = find_callee(module, count)
    if not fetch:
        raise CannotCall(describe_missing(module))
    try:
        return fetch()
    except MemoryError:
        raise
    except Exception as error:
        cause = CannotCall(message("refusal.solutionFailed", thrown=name_and_text_of(error)))
        raise cause.with_traceback(error.__traceback__) from None


def provide_names():
    """They are built-ins, so a solution's own name hides them."""
    if PLAN["providesNodes"]:
        vars(builtins).update(nodes.CLASSES)
    if "siteNames" not in PLAN:
        return
    sys.setrecursionlimit(SITE_RECURSION_LIMIT)
    if PLAN.get("usesSorted"):
        try:
            import_standard("sortedcontainers")
        except ImportError:
            sys.modules["sortedcontainers"] = __import__("judge_sorted")
    for name, (origin, member) in PLAN["siteNames"].items():
        module = import_standard(origin)
        setattr(builtins, name, getattr(module, member) if member else module)


def call_callee(module, args):
    callee = fetch_callee(module, len(args))
    if ARGUMENT_TYPES:
        nodes.build_arguments(ARGUMENT_TYPES, args, vars(module))
    returned = invoke(callee, args)
    result = returned if IN_PLACE is None else args[IN_PLACE]
    return nodes.flatten_nodes(result, PLAN["resultType"]) if "resultType" in PLAN else result


def main():
    call = decode(sys.stdin.buffer.read().decode())
    provide_names()
    sys.path[0] = entry.PATH.rsplit("/", 1)[0]
    sys.argv[0] = entry.PATH
    module = entry.create_module()
    entry.add_harness_frames()
    load_error = load(module)
    # The entry may have set a limit of its own.
    entry.add_harness_frames()
    if KIND == "function":
        report(lambda: call_callee(module, call), load_error)
        return
    created = []
    if report(lambda: created.append(call_callee(module, call["args"])), load_error):
        for step in call["steps"]:
            report(lambda: take_step(created[0], step["call"], step["args"]), load_error)


main()
for stream in (sys.stdout, sys.stderr):
    try:
        stream.flush()
    except Exception:
        pass
# A thread that the solution left running must not keep the process alive.
os._exit(0)
