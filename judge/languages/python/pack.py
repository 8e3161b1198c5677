"""Compiles the harness, the driver and the entry during the build, so that no run pays for compiling them."""
import __future__
import ast
import json
import marshal
import os
import sys
from importlib.util import MAGIC_NUMBER

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
INPUT_NAMES = {"input", "stdin", "fileinput"}
NO_LINE = sys.maxsize


def read(path):
    with open(path, "rb") as file:
        return file.read()


def write(path, data):
    with open(path, "wb") as file:
        file.write(data)


def replace_with_bytecode(path, label):
    """Leaves no source that a traceback could quote."""
    try:
        code = compile(read(path), label, "exec")
    except SyntaxError as error:
        sys.exit("%s:%s: %s" % (os.path.basename(path), error.lineno, error.msg))
    write(path + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
    os.remove(path)
    return code


def compile_statements(statements, flags):
    module = ast.parse("")
    module.body = statements
    return compile(module, plan["main"], "exec", flags)


def calls_main(statement):
    """Matches `main()`, and `sys.exit(main())`."""
    is_main = lambda node: isinstance(node, ast.Call) and getattr(node.func, "id", None) == "main"
    return isinstance(statement, ast.Expr) and any(map(is_main, ast.walk(statement)))


def names_in(tree):
    """Lists the variables, attributes and imported names that the code mentions."""
    fields = {ast.Name: "id", ast.Attribute: "attr", ast.alias: "name"}
    return {getattr(node, fields[type(node)]) for node in ast.walk(tree) if type(node) in fields}


def reads_input(tree):
    opens_stdin = lambda node: (
        isinstance(node, ast.Call)
        and names_in(node.func) & {"open", "read", "fdopen"}
        and any(getattr(first, "value", None) in (0, "/dev/stdin") for first in node.args[:1])
    )
    return bool(names_in(tree) & INPUT_NAMES) or any(map(opens_stdin, ast.walk(tree)))


def defines_function(statement):
    return any(isinstance(node, FUNCTIONS) for node in ast.walk(statement)) or (
        isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Lambda)
    )


def is_script(statements, drivers):
    """Tells whether the driver imports the entry for what its top level does, and not to call its functions."""
    nodes = [node for tree in drivers for node in ast.walk(tree)]
    imports = [node for node in nodes if isinstance(node, ast.Import)]
    aliases = {one.asname or one.name for node in imports for one in node.names if one.name == "solution"}
    takes_names = any(isinstance(node, ast.ImportFrom) and node.module == "solution" for node in nodes)
    if aliases and not takes_names and not any(getattr(node, "id", None) in aliases for node in nodes):
        return True
    used = set().union(*map(names_in, drivers))
    functions = [one for one in statements if defines_function(one)]
    if any(used & ({one.name} if isinstance(one, FUNCTIONS) else names_in(one)) for one in functions):
        return False
    targets = [target for one in statements if isinstance(one, ast.Assign) for target in one.targets]
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    return any(names_in(target) & (used if takes_names else attributes) for target in targets)


def is_called_by_tests(statements, suite):
    """Tells whether the tests take one of the entry's functions or classes by name."""
    try:
        nodes = list(ast.walk(ast.parse(read("/".join((root, suite["folder"], suite["entry"]))))))
    except (SyntaxError, ValueError):
        return False  # The harness reports this, as a suite that does not load.
    is_entry = lambda name: name in suite["modules"]
    aliases = {one.asname or one.name for one in nodes if isinstance(one, ast.alias) and is_entry(one.name)}
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom) and is_entry(node.module)]
    taken = {one.name for node in imports for one in node.names}
    taken |= {one.attr for one in nodes if isinstance(one, ast.Attribute) and getattr(one.value, "id", 0) in aliases}
    return any(isinstance(one, FUNCTIONS) and (one.name in taken or "*" in taken) for one in statements)


def is_trial(statement):
    """Tells whether a statement is better left out once a trial has failed, since it may wait for that trial's input."""
    if isinstance(statement, (ast.Expr, ast.While, ast.For)):
        return bool(names_in(statement) & {"print", "main"}) or reads_input(statement)
    return isinstance(statement, ast.Assert)


def first_line(statements, test):
    return next((one.lineno for one in statements if test(one)), NO_LINE)


root, folder = sys.argv[1:]
plan = json.loads(read(folder + "/plan"))
for path in plan.pop("harness"):
    replace_with_bytecode(folder + "/" + path, "<judge>")
drivers = []
for path in plan.pop("driverModules"):
    text = read(folder + "/driver/" + path)
    code = replace_with_bytecode(folder + "/driver/" + path, "<driver>")
    drivers.append(ast.parse(text))
    if path == plan["driver"]:
        plan["driverCode"] = code

source = read(root + "/" + plan["main"])
statements = ast.parse(source).body
# Annotations are left unevaluated where they may name types that LeetCode imports by itself, such as List.
flags = 0 if "suite" in plan or (b"typing" in source and "driver" in plan) else __future__.annotations.compiler_flag
if "driver" in plan:
    statements = [statement for statement in statements if not calls_main(statement)]
    plan["code"] = compile_statements(statements, flags)
    plan["isScript"] = is_script(statements, drivers)
    plan["driverReads"] = any(map(reads_input, drivers))
elif "suite" in plan:
    statements = [statement for statement in statements if not calls_main(statement)]
    plan["code"] = compile_statements(statements, flags)
    plan["isScript"] = not is_called_by_tests(statements, plan["suite"])
else:
    plan["code"] = compile(source, plan["main"], "exec", flags)
if plan.get("callee", {}).get("siteNames"):
    finder = {}
    exec(plan.pop("siteScript"), finder)
    plan["siteNames"] = finder["find_site_names"](plan["code"], statements)
plan["firstFunction"] = first_line(statements, defines_function)
plan["readsInput"] = first_line(statements, reads_input)
rest = [(one.lineno, compile_statements([one], flags)) for one in statements if not is_trial(one)]
plan["statements"] = marshal.dumps(rest)
write(folder + "/plan", marshal.dumps(plan))
