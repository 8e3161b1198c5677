"""Reads syntax trees. It avoids the ast module, which takes as long to import as Python takes to start."""
import _ast as ast

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
INPUT_NAMES = {"input", "stdin", "fileinput"}


def read(path):
    with open(path, "rb") as file:
        return file.read()


def write(path, data):
    with open(path, "wb") as file:
        file.write(data)


def parse_json(text):
    """The judge wrote the text. The json module is slow to import too."""
    return eval(text, {"true": True, "false": False, "null": None})


def parse(source):
    return compile(source, "<unknown>", "exec", ast.PyCF_ONLY_AST)


def walk(tree):
    nodes = [tree]
    for node in nodes:
        for field in node._fields:
            value = getattr(node, field, None)
            nodes += [one for one in (value if isinstance(value, list) else [value]) if isinstance(one, ast.AST)]
    return nodes


def names_in(tree):
    """Lists the variables, attributes and imported names that the code mentions."""
    fields = {ast.Name: "id", ast.Attribute: "attr", ast.alias: "name"}
    return {getattr(node, fields[type(node)]) for node in walk(tree) if type(node) in fields}


def reads_input(tree):
    opens_stdin = lambda node: (
        isinstance(node, ast.Call)
        and names_in(node.func) & {"open", "read", "fdopen"}
        and any(getattr(first, "value", None) in (0, "/dev/stdin") for first in node.args[:1])
    )
    return bool(names_in(tree) & INPUT_NAMES) or any(map(opens_stdin, walk(tree)))
