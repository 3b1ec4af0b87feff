"""Small wrong variants of the notebooks' solutions. This shares no code with the judge.

The judge edits solutions too, with most of the kinds in SHARED, and none of those in HELD_OUT.
"""

import ast
import copy
import functools
import re

from rasterlib.course.source import chapter_cells, solution_source

OPERATORS = {
    ast.Add: "Sub Mult", ast.Sub: "Add Mult", ast.Mult: "Div Add", ast.Div: "Mult FloorDiv",
    ast.FloorDiv: "Div Mod", ast.Mod: "FloorDiv", ast.Pow: "Mult", ast.MatMult: "Mult",
    ast.BitAnd: "BitOr", ast.BitOr: "BitAnd", ast.And: "Or", ast.Or: "And",
}  # fmt: skip
ORDERINGS = ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq
FUNCTIONS = [("sin", "cos"), ("min", "max"), ("minimum", "maximum"), ("any", "all")]
FUNCTIONS += [("sum", "mean"), ("floor", "ceil"), ("zeros", "ones")]
SHARED = [
    "operator", "comparison", "constant", "name", "swap", "statement", "call", "keyword", "return",
    "operand", "function", "floor to int", "norm with no axis",
]  # fmt: skip
HELD_OUT = ["other constant", "inserted call", "inserted term", "indentation", "line order"]


def parsed(text):
    return ast.parse(text, mode="eval").body


def with_fields(node, **fields):
    node = copy.deepcopy(node)
    vars(node).update(fields)
    return node


def replacements(node, variables):
    """Each kind of mutation that applies to a node, with the node that takes its place."""
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign):
        for name in OPERATORS.get(type(node.op), "").split():
            yield "operator", with_fields(node, op=getattr(ast, name)())
    if isinstance(node, ast.BinOp):
        yield "swap", with_fields(node, left=node.right, right=node.left)
        yield from (("operand", side) for side in (node.left, node.right))
        for template in "abs({})", "np.round({})", "np.maximum({}, 0)":
            yield "inserted call", parsed(template.format(ast.unparse(node)))
        for template in "({}) + 1", "({}) / 2", "({}) - 0.5":
            yield "inserted term", parsed(template.format(ast.unparse(node)))
    if isinstance(node, ast.BoolOp):
        yield from (("operand", value) for value in node.values)
    if isinstance(node, ast.UnaryOp):
        yield "operator", node.operand
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], ORDERINGS):
        for other in ORDERINGS:
            if not isinstance(node.ops[0], other):
                yield "comparison", with_fields(node, ops=[other(), *node.ops[1:]])
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        for value in {node.value + 1, node.value - 1, 0} - {node.value}:
            yield "constant", parsed(repr(value))
        yield "other constant", parsed(repr(node.value + 3))
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in variables:
        yield from (("name", parsed(name)) for name in variables if name != node.id)
    if isinstance(node, ast.Tuple | ast.List) and len(node.elts) > 1:
        yield "swap", with_fields(node, elts=[node.elts[1], node.elts[0], *node.elts[2:]])
    if isinstance(node, ast.Attribute) and node.attr == "T":
        yield "call", node.value
    if isinstance(node, ast.Call):
        yield from call_replacements(node)
    if isinstance(node, ast.Return) and node.value:
        yield "return", ast.Expr(node.value)
    elif isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.If):
        yield "statement", ast.Pass()
    if isinstance(node, ast.For | ast.While | ast.If) and len(node.body) > 1:
        block = [with_fields(node, body=node.body[:-1]), node.body[-1]]
        yield "indentation", ast.If(ast.Constant(True), block, [])
    if isinstance(node, ast.For | ast.While | ast.FunctionDef):
        for i, (a, b) in enumerate(zip(node.body, node.body[1:], strict=False)):
            yield "line order", with_fields(node, body=[*node.body[:i], b, a, *node.body[i + 2 :]])
            if isinstance(a, ast.For | ast.While):
                inner = with_fields(a, body=[*a.body, b])
                body = [*node.body[:i], inner, *node.body[i + 2 :]]
                yield "indentation", with_fields(node, body=body)


def call_replacements(node):
    owner, _, name = ast.unparse(node.func).rpartition(".")
    first = ast.unparse(node.args[0]) if node.args else ""
    if first and not first.startswith("*"):
        yield "call", node.args[0]
    if len(node.args) > 1:
        yield "swap", with_fields(node, args=[node.args[1], node.args[0], *node.args[2:]])
    for i in range(len(node.keywords)):
        yield "keyword", with_fields(node, keywords=node.keywords[:i] + node.keywords[i + 1 :])
    for pair in FUNCTIONS:
        if name in pair:
            other = f"{owner}.{pair[name == pair[0]]}".lstrip(".")
            yield "function", with_fields(node, func=parsed(other))
    if name == "floor":
        yield (
            "floor to int",
            parsed(f"int({first})" if owner == "math" else f"({first}).astype(int)"),
        )
    if name == "normalize":
        yield "norm with no axis", parsed(f"({first}) / np.linalg.norm({first})")
    if name in ("length", "norm"):
        yield "norm with no axis", parsed(f"np.linalg.norm({first})")


def solution_tree(exercise):
    tree = ast.parse(solution_source(exercise.id))
    if ast.get_docstring(tree.body[-1]):
        del tree.body[-1].body[0]
    return tree


def mutations(tree):
    """Every (kind, number of the node, replacement)."""
    nodes = list(ast.walk(tree))
    variables = {n.arg for n in nodes if isinstance(n, ast.arg)}
    variables |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    variables -= set(re.findall(r"(\w+)\.append", ast.unparse(tree)))  # none may contain itself
    return [
        (kind, number, new)
        for number, node in enumerate(nodes)
        for kind, new in replacements(node, sorted(variables - {"_"}))
    ]


def mutated(tree, *chosen):
    """The source of the tree, with these mutations."""
    tree = copy.deepcopy(tree)
    nodes = list(ast.walk(tree))
    new = {nodes[number]: replacement for _, number, replacement in chosen}

    class Replace(ast.NodeTransformer):
        def visit(self, node):
            return new[node] if node in new else self.generic_visit(node)

    return ast.unparse(ast.fix_missing_locations(Replace().visit(tree)))


def function_from(exercise, source):
    """The function, with its chapter's imports. A loop that runs too long raises TimeoutError."""
    first = next(c for c in chapter_cells(exercise.id[:2]) if c["cell_type"] == "code")
    imports = [n for n in ast.parse(first["source"]).body if isinstance(n, ast.Import)]
    tree, turns = ast.parse(source), 0

    def turn():
        nonlocal turns
        turns += 1
        if turns > 5000:
            raise TimeoutError("endless loop")

    for loop in [n for n in ast.walk(tree) if isinstance(n, ast.For | ast.While)]:
        loop.body.insert(0, ast.parse("turn_of_loop()").body[0])
    names = {"turn_of_loop": turn}
    exec("import numpy as np\n" + ast.unparse(ast.Module(imports, [])), names)
    exec(compile(ast.unparse(tree), "<mutant>", "exec"), names)

    formula = functools.cache(names[exercise.name])  # sympy is slow

    def answer(*args, **keywords):
        nonlocal turns
        turns = 0
        symbolic = all(hasattr(a, "is_Symbol") for a in args)
        return (formula if symbolic else names[exercise.name])(*args, **keywords)

    return answer
