"""Remembers what the standard modules hold, at any depth, and tells whether it has changed."""
import sys
from _collections import deque

MODULE, FUNCTION = type(sys), type(lambda: 0)
# Plain values and descriptors are not looked into. Each standard module is remembered in its own right.
FIXED = (str, bytes, int, float, frozenset, property, staticmethod, classmethod, MODULE)
FIXED += tuple(map(type, [None, len, str.join, vars(type)["__name__"], vars(MODULE)["__dict__"]]))
IS_MUTABLE_TYPE = 1 << 9
# watch_site.py looks at these itself.
IMPORT_STATE = ("modules", "path", "meta_path", "path_hooks", "path_importer_cache")
# A private name with one of these parts holds what is filled in on first use, or during an import.
PASSING = "cache _CONFIG_VARS _value2member_map_ _inverted_ __warningregistry__ _module_locks _blocking_on".split()


def reader_of(owner):
    """Gives a function that copies the object's members into a dict."""
    if isinstance(owner, dict):
        return dict.copy.__get__(owner)
    if isinstance(owner, (list, tuple, set, deque)):
        return lambda: dict(enumerate(owner))
    if isinstance(owner, FUNCTION):
        return lambda: {"defaults": owner.__defaults__, "named": owner.__kwdefaults__}
    try:
        return vars(owner).copy
    except TypeError:
        # An object of a C module, such as decimal's context, shows its members only in its text.
        return lambda: {repr(owner): None}


def may_change(value):
    if isinstance(value, FUNCTION):
        return value.__defaults__ or value.__kwdefaults__
    if isinstance(value, type):
        return value.__flags__ & IS_MUTABLE_TYPE
    return not isinstance(value, FIXED)


def is_state(owner, name, value):
    if not isinstance(name, str) or isinstance(owner, dict):
        return True
    if owner is sys and name in IMPORT_STATE:
        return False
    if isinstance(value, MODULE):
        return not (isinstance(owner, MODULE) and sys.modules.get(owner.__name__ + "." + name) is value)
    return callable(value) or not (name.startswith("_") and any(part in name for part in PASSING))


class StandardState:
    def __init__(self):
        self.known = {}
        self.watched = {}

    def remember(self, owners):
        """Adds these objects, and all that they hold."""
        for owner in owners:
            if id(owner) in self.known:
                continue
            self.known[id(owner)] = owner
            read = reader_of(owner)
            members = read()
            if not isinstance(owner, tuple):
                self.watched[id(owner)] = owner, read, members
            owners += [value for name, value in members.items() if may_change(value) and is_state(owner, name, value)]

    def update(self):
        """Tells whether anything has changed since the last call."""
        stale = [(owner, before, read()) for owner, read, before in self.watched.values() if read() != before]
        for owner, *_ in stale:
            del self.known[id(owner)]
        self.remember([owner for owner, *_ in stale])
        return any(
            is_state(owner, name, value)
            for owner, before, now in stale
            for one, other in ((before, now), (now, before))
            for name, value in one.items()
            if value is not other.get(name, other)
        )
