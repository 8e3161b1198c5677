"""Converts between a case's lists and the linked lists and trees of a problem's `types`. Nothing here is recursive."""
from judge_values import InvalidValue, message

LINKS = {"ListNode": ("next",), "TreeNode": ("left", "right")}


class ListNode:
    def __init__(self, val=0, next=None):
        self.val = val
        self.next = next


class TreeNode:
    def __init__(self, val=0, left=None, right=None):
        self.val = val
        self.left = left
        self.right = right


CLASSES = {"ListNode": ListNode, "TreeNode": TreeNode}


def build_arguments(types, args, scope):
    """Replaces the arguments that have a type with their nodes, which are of the solution's own class if it has one."""
    for index, name in enumerate(types[: len(args)]):
        if name:
            kind = name.rstrip("[]")
            make = scope[kind] if isinstance(scope.get(kind), type) else CLASSES[kind]
            args[index] = convert(args[index], name, lambda values: build(values, kind, make))


def flatten_nodes(value, name):
    return convert(value, name, lambda root: flatten(root, name.rstrip("[]")))


def convert(value, name, convert_one):
    if name in LINKS:
        return convert_one(value)
    if not hasattr(value, "__iter__"):
        raise InvalidValue(message("unusable.notNode", type=name))
    return [convert_one(item) for item in value]


def build(values, kind, make):
    """A list is built as a tree whose nodes have one child."""
    links, nodes = LINKS[kind], []
    for index, value in enumerate(values or ()):
        if value is None and kind == "TreeNode":
            continue
        parent, link = divmod(index - 1, len(links))
        if parent >= len(nodes):
            break
        try:
            node = make(value)
        except TypeError:
            node = make.__new__(make)
        node.val = value
        for name in links:
            setattr(node, name, None)
        if index:
            setattr(nodes[parent], links[link], node)
        nodes.append(node)
    return nodes[0] if nodes else None


def flatten(root, kind):
    check_shape(root, kind)
    queue = [root]
    for node in queue:
        if node is not None:
            for link in LINKS[kind]:
                queue.append(getattr(node, link, None))
    while queue and queue[-1] is None:
        queue.pop()
    return [None if node is None else node.val for node in queue]


def check_shape(root, kind):
    """Two branches may share a node. Only a way from a node back to itself is a cycle."""
    is_open, stack = {}, [root]
    while stack:
        node = stack[-1]
        if node is None or id(node) in is_open:
            is_open[id(stack.pop())] = False
            continue
        if not hasattr(node, "val"):
            raise InvalidValue(message("unusable.notNode", type=kind))
        is_open[id(node)] = True
        for link in LINKS[kind]:
            child = getattr(node, link, None)
            if is_open.get(id(child)):
                raise InvalidValue(message("unusable.listCycle" if kind == "ListNode" else "unusable.treeCycle"))
            stack.append(child)
