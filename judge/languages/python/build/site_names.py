"""Finds, during the build, which of the names that LeetCode provides a solution uses. A run imports only those."""
import builtins

from syntax import ast, walk

# Where two modules have one name, the earlier gives it.
MODULES = """collections itertools functools heapq bisect math operator string typing copy random statistics re
    datetime json io sys""".split()
SORTED_CONTAINERS = ("SortedList", "SortedKeyList", "SortedSet", "SortedDict")


def globals_read_by(code):
    import dis  # Most builds load this file, and never come here.

    names = {one.argval for one in dis.get_instructions(code) if one.opname in ("LOAD_GLOBAL", "LOAD_NAME")}
    return names.union(*(globals_read_by(inner) for inner in code.co_consts if isinstance(inner, type(code))))


def find_origin(name, nodes):
    """Gives the module and its member, which is None for the module itself."""
    if name in SORTED_CONTAINERS:
        return "sortedcontainers", name
    if name in MODULES:
        # `bisect`, `copy`, `datetime` and `random` each name a module and its member. Their use tells which is meant.
        is_it = lambda node: getattr(node, "id", None) == name
        module = __import__(name)
        is_member = any(
            (isinstance(node, ast.Call) and is_it(node.func))
            or (isinstance(node, ast.Attribute) and is_it(node.value) and not hasattr(module, node.attr))
            for node in nodes
        )
        return name, (name if is_member and hasattr(module, name) else None)
    for module in map(__import__, MODULES):
        if name in getattr(module, "__all__", vars(module)):
            return module.__name__, name
    return None


def find_site_names(code, statements):
    nodes = [node for statement in statements for node in walk(statement)]
    own = {getattr(statement, "name", None) for statement in statements}
    wanted = globals_read_by(code) - set(vars(builtins)) - own - {"ListNode", "TreeNode"}
    origins = {name: find_origin(name, nodes) for name in sorted(wanted) if not name.startswith("_")}
    return {name: origin for name, origin in origins.items() if origin}
