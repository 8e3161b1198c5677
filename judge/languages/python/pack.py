"""Compiles the harness, the driver and the entry during the build, so that no run pays for compiling them."""
import __future__
import ast
import json
import marshal
import os
import sys
from importlib.util import MAGIC_NUMBER

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign)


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


root, folder = sys.argv[1:]
plan = json.loads(read(folder + "/plan"))
for path in plan.pop("harness"):
    replace_with_bytecode(folder + "/" + path, "<judge>")
for path in plan.pop("driverModules"):
    code = replace_with_bytecode(folder + "/driver/" + path, "<driver>")
    if path == plan["driver"]:
        plan["driverCode"] = code

source = read(root + "/" + plan["main"])
statements = ast.parse(source).body
# Annotations are left unevaluated where they may name types that LeetCode imports by itself, such as List.
flags = 0 if b"typing" in source and "driver" in plan else __future__.annotations.compiler_flag
if "driver" in plan:
    statements = [statement for statement in statements if not calls_main(statement)]
    plan["code"] = compile_statements(statements, flags)
else:
    plan["code"] = compile(source, plan["main"], "exec", flags)
    definitions = [(one.lineno, compile_statements([one], flags)) for one in statements if isinstance(one, DEFINITIONS)]
    plan["definitions"] = marshal.dumps(definitions)
write(folder + "/plan", marshal.dumps(plan))
