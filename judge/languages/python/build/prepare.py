"""Does the part of a build that all solutions share: it compiles scripts, and finds how a driver or tests use the entry."""
import marshal
import posix
import sys
from _frozen_importlib_external import MAGIC_NUMBER

from syntax import ast, names_in, parse, parse_json, read, reads_input, walk, write

# With these flags, Python takes a file in __pycache__ without comparing it with its source (PEP 552).
UNCHECKED_HEADER = b"\1" + bytes(11)


def write_bytecode(path, label):
    """The label stands for the file's name, so a traceback can quote no source."""
    try:
        code = compile(read(path), label, "exec")
    except SyntaxError as error:
        sys.exit("%s:%s: %s" % (path.rsplit("/", 1)[-1], error.lineno, error.msg))
    write(path + "c", MAGIC_NUMBER + UNCHECKED_HEADER + marshal.dumps(code))


def read_driver(paths):
    trees = [parse(read(path)) for path in paths]
    nodes = [node for tree in trees for node in walk(tree)]
    imports = [node for node in nodes if isinstance(node, ast.Import)]
    aliases = {one.asname or one.name for node in imports for one in node.names if one.name == "solution"}
    takes_names = any(isinstance(node, ast.ImportFrom) and node.module == "solution" for node in nodes)
    used = set().union(*map(names_in, trees))
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    return {
        "onlyImports": bool(aliases) and not takes_names and not any(getattr(one, "id", None) in aliases for one in nodes),
        "used": sorted(used),
        "taken": sorted(used if takes_names else attributes),
        "reads": any(map(reads_input, trees)),
    }


def read_tests(path, modules):
    """Lists the names that the tests take from the entry."""
    try:
        nodes = walk(parse(read(path)))
    except (SyntaxError, ValueError):
        return {"taken": []}  # The harness reports this, as a suite that does not load.
    aliases = {one.asname or one.name for one in nodes if isinstance(one, ast.alias) and one.name in modules}
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom) and node.module in modules]
    taken = {one.name for node in imports for one in node.names}
    taken |= {one.attr for one in nodes if isinstance(one, ast.Attribute) and getattr(one.value, "id", 0) in aliases}
    return {"taken": sorted(taken)}


job = parse_json(sys.argv[2])
posix.chdir(sys.argv[1])
for path in job["compile"]:
    write_bytecode(path, job["label"])
if "driver" in job:
    write(".callers", marshal.dumps(read_driver(job["compile"])))
if "tests" in job:
    write(".callers", marshal.dumps(read_tests(job["tests"], job["modules"])))
