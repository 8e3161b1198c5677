"""Reads a call's JSON, and writes a returned value as JSON. It avoids the json module, which is slow to import."""
import sys
from _collections_abc import Mapping, MappingView, Sequence

MAX_DEPTH = 1000
FLOAT_WORDS = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}
# The iterators of these modules are read as lists. Reading a solution's own iterator could change its state.
ITERATOR_MODULES = ("builtins", "itertools", "collections", "_collections")


def import_standard(name):
    """Imports a standard module, even if the solution has a file of the same name."""
    searched = sys.path[:]
    root = __file__.rsplit("/", 2)[0] + "/"
    sys.path[:] = [folder for folder in searched if not (folder + "/").startswith(root)]
    try:
        return __import__(name)
    finally:
        sys.path[:] = searched


class ScannerSettings:
    strict = True
    object_hook = object_pairs_hook = None
    parse_int = int
    parse_float = parse_constant = float


try:
    from _json import encode_basestring as quote, make_scanner

    scan = make_scanner(ScannerSettings)
except ImportError:  # PyPy has no _json.
    json = import_standard("json")
    quote = json.encoder.encode_basestring
    scan = json.JSONDecoder().raw_decode


class InvalidValue(Exception):
    """Its argument is a message."""


def message(id, **values):
    """Makes one of the messages in messages/harnesses.ts."""
    return {"id": id, "values": values}


def decode(text):
    text = text.strip()
    try:
        return scan(text, 0)[0]
    except Exception:
        return decode_typed(text)


def decode_typed(text):
    """Reads a call that has tuples or typed keys. The judge has checked it, and has written it without spaces."""
    outer, items, at = [], [], 0
    while at < len(text):
        sign = text[at]
        if sign in "[({":
            outer.append(items)
            items = []
        elif sign in "])}":
            value = items if sign == "]" else tuple(items) if sign == ")" else dict(zip(items[::2], items[1::2]))
            items = outer.pop()
            items.append(value)
        elif sign == "'":
            start, at = at + 1, text.index("'", at + 1)
            items.append(text[start:at])
        elif sign not in ",:":
            value, at = scan(text, at)
            items.append(value)
            continue
        at += 1
    return items[0]


def encode(value):
    limit = sys.getrecursionlimit()
    # A level of nesting takes two frames.
    sys.setrecursionlimit(max(limit, 2 * MAX_DEPTH + 100))
    try:
        return encode_nested(value, set())
    finally:
        sys.setrecursionlimit(limit)


def encode_nested(value, parents):
    text = encode_scalar(value)
    if text is not None:
        return text
    is_map = isinstance(value, Mapping)
    if id(value) in parents:
        raise InvalidValue(message("unusable.cyclic", type="dict" if is_map else "list"))
    if len(parents) >= MAX_DEPTH:
        raise InvalidValue(message("unusable.tooDeep", depth=MAX_DEPTH))
    parents.add(id(value))
    if is_map:
        pairs = {encode_key(key): encode_nested(item, parents) for key, item in value.items()}
        if len({key.strip("'") for key in pairs}) < len(value):
            raise InvalidValue(message("unusable.dictKeyTwice"))
        text = "{%s}" % ",".join(map(":".join, pairs.items()))
    elif is_list(value):
        items = value if type(value) is list else list(value)
        if set(map(type, items)) == {int}:
            text = repr(items).replace(" ", "")
        else:
            text = "[%s]" % ",".join([encode_nested(item, parents) for item in items])
    elif hasattr(type(value), "tolist"):  # This covers array.array, and NumPy's arrays and numbers.
        text = encode_nested(value.tolist(), parents)
    else:
        raise InvalidValue(describe(value))
    parents.remove(id(value))
    return text


def encode_scalar(value):
    if isinstance(value, str):
        return quote(value)
    if isinstance(value, int):
        return "true" if value is True else "false" if value is False else int.__repr__(value)
    if isinstance(value, float):
        text = float.__repr__(value)
        return FLOAT_WORDS.get(text, text)
    if value is None:
        return "null"
    if type(value).__module__ in ("decimal", "fractions") and hasattr(value, "as_integer_ratio"):
        is_whole = value == value and abs(value) != float("inf") and value == int(value)
        return encode_scalar(int(value) if is_whole else float(value))
    return None


def encode_key(key):
    if isinstance(key, str):
        looks_literal = key in ("true", "false", "null") or (not key.strip("0123456789+-.eE") and key.strip("+-.eE"))
        return "'" + key + "'" if looks_literal else quote(key)
    text = encode_scalar(int(key) if isinstance(key, float) and key.is_integer() else key)
    if text is None and hasattr(type(key), "tolist"):
        return encode_key(key.tolist())
    if text is None:
        raise InvalidValue(message("unusable.dictKey", key=describe(key)))
    return quote(text) if text in FLOAT_WORDS.values() else text


def is_list(value):
    kind = type(value)
    return isinstance(value, (Sequence, MappingView)) or (
        hasattr(kind, "__next__") and kind.__module__ in ITERATOR_MODULES
    )


def describe(value):
    if isinstance(value, (set, frozenset)):
        return message("unusable.set")
    if isinstance(value, type):
        return message("unusable.class", name=value.__name__)
    name = type(value).__name__
    return message("unusable.a", type=name) if name in ("tuple", "function", "method") else message("unusable.object", name=name)
