"""Compiles the entry during the build, and writes the plan that the harness follows."""
import __future__
import marshal
import sys

from site_names import find_site_names
from syntax import FUNCTIONS, ast, names_in, parse, parse_json, read, reads_input, walk, write

NO_LINE = sys.maxsize
# Python needs more depth to compile a syntax tree than its text, as for a chain of 1,000 `elif`s.
RECURSION_LIMIT = 10000


def compile_statements(statements, name, flags):
    module = parse("")
    module.body = statements
    return compile(module, name, "exec", flags)


def calls_main(statement):
    """Matches `main()`, and `sys.exit(main())`."""
    is_main = lambda node: isinstance(node, ast.Call) and getattr(node.func, "id", None) == "main"
    return isinstance(statement, ast.Expr) and any(map(is_main, walk(statement)))


def defines_function(statement):
    return any(isinstance(node, FUNCTIONS) for node in walk(statement)) or (
        isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Lambda)
    )


def is_script(statements, driver):
    """Tells whether the driver imports the entry for what its top level does, and not to call its functions."""
    if driver["onlyImports"]:
        return True
    functions = [one for one in statements if defines_function(one)]
    if any(set(driver["used"]) & ({one.name} if isinstance(one, FUNCTIONS) else names_in(one)) for one in functions):
        return False
    targets = [target for one in statements if isinstance(one, ast.Assign) for target in one.targets]
    return any(names_in(target).intersection(driver["taken"]) for target in targets)


def is_called_by_tests(statements, taken):
    """Tells whether the tests take one of the entry's functions or classes by name."""
    return any(isinstance(one, FUNCTIONS) and (one.name in taken or "*" in taken) for one in statements)


def is_trial(statement):
    """Tells whether a statement is better left out once a trial has failed, since it may wait for that trial's input."""
    if isinstance(statement, (ast.Expr, ast.While, ast.For)):
        return bool(names_in(statement) & {"print", "main"}) or reads_input(statement)
    return isinstance(statement, ast.Assert)


def first_line(statements, test):
    return next((one.lineno for one in statements if test(one)), NO_LINE)


def pack(root, plan_path):
    """Completes the plan, and replaces its JSON with a form that is quick to load."""
    plan, limit = parse_json(read(plan_path)), sys.getrecursionlimit()
    sys.setrecursionlimit(RECURSION_LIMIT)
    try:
        complete(plan, root)
    finally:
        # The next build may be in this process.
        sys.setrecursionlimit(limit)
    write(plan_path, marshal.dumps(plan))


def complete(plan, root):
    name = plan["main"]
    source = read(root + "/" + name)
    statements = parse(source).body
    # Annotations are left unevaluated where they may name types that LeetCode imports by itself, such as List.
    flags = 0 if "suite" in plan or (b"typing" in source and "driver" in plan) else __future__.annotations.compiler_flag
    if "callers" in plan:
        callers = marshal.loads(bytes.fromhex(plan.pop("callers")))
        statements = [statement for statement in statements if not calls_main(statement)]
        plan["code"] = compile_statements(statements, name, flags)
    else:
        plan["code"] = compile(source, name, "exec", flags)
    if "driver" in plan:
        plan["isScript"] = is_script(statements, callers)
        plan["driverReads"] = callers["reads"]
    elif "suite" in plan:
        plan["isScript"] = not is_called_by_tests(statements, callers["taken"])
    if plan.get("callee", {}).get("siteNames"):
        plan["siteNames"] = find_site_names(plan["code"], statements)
    plan["firstFunction"] = first_line(statements, defines_function)
    plan["readsInput"] = first_line(statements, reads_input)
    rest = [(one.lineno, compile_statements([one], name, flags)) for one in statements if not is_trial(one)]
    plan["statements"] = marshal.dumps(rest)
