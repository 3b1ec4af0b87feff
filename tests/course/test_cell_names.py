"""The names in a chapter mean one thing, whichever cells have run. Pick one chapter with -k 07."""

import ast
import math
import re
from collections import defaultdict

import nbformat
import numpy as np
import pytest
import sympy as sp

import rasterlib as rl
from rasterlib import effects, sprites
from rasterlib.course.exercises import chapter_exercises
from rasterlib.course.source import answer_id, chapter_cells, chapter_paths, notebook_paths

FUNCTIONS = ast.FunctionDef, ast.Lambda
COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp


def accesses(node, local=frozenset(), read="read"):
    """(name, "bind" | "change" | "read" | "read later") for each use of a global, as it runs."""
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.alias) and read == "read":
        yield getattr(node, "asname", None) or node.name, "bind"
    if isinstance(node, FUNCTIONS + COMPREHENSIONS):
        inner = list(ast.walk(node))
        local |= {n.arg for n in inner if isinstance(n, ast.arg)}
        local |= {n.name for n in inner[1:] if isinstance(n, ast.FunctionDef)}
        local |= {n.id for n in inner if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        read = "read later" if isinstance(node, FUNCTIONS) else read
    elif isinstance(node, ast.Assign):
        children = [node.value, *node.targets]
    elif isinstance(node, ast.For):
        children = [node.iter, node.target, *node.body, *node.orelse]
    elif isinstance(node, ast.Name) and node.id not in local:
        yield node.id, "bind" if isinstance(node.ctx, ast.Store) else read
    elif isinstance(node, ast.AugAssign) or isinstance(getattr(node, "ctx", None), ast.Store):
        owner = re.match(r"\w*", ast.unparse(getattr(node, "target", node)))[0]
        if owner not in local and not isinstance(node, ast.Tuple | ast.List | ast.Starred):
            yield owner, "change"
    for child in children:
        yield from accesses(child, local, read)


def unsteady_names(sources):
    """The names that several cells set, unless each cell sets its own first and uses it at once."""
    setters, shared = defaultdict(set), set()
    for number, source in enumerate(sources):
        own = set()
        for name, how in accesses(ast.parse(source)):
            if how in ("bind", "change"):
                setters[name].add(number)
            if how == "bind":
                own.add(name)
            elif how == "read later" or name not in own:
                shared.add(name)
    return {name for name in shared if len(setters[name]) > 1}


@pytest.mark.parametrize(
    ("sources", "names"),
    [
        (["a = 1", "print(a)", "a = 2"], {"a"}),
        (["a = 1", "a = a + 1"], {"a"}),
        (["a = 1", "a += 1"], {"a"}),
        (["a = {}", "a['key'] = 1"], {"a"}),
        (["a = 1\nexplore(lambda: a)", "for a in 1, 2: pass"], {"a"}),
        (["def f(): pass", "f()", "from m import f"], {"f"}),
        (["a = 1\nprint(a)", "a = [2]\na[0] = 3"], set()),
        (["a = 1", "print(a, [a for a in 'xy'])", "def f(a): a[0] = 1"], set()),
    ],
)
def test_the_rule_on_small_notebooks(sources, names):
    assert unsteady_names(sources) == names


@pytest.mark.parametrize("path", notebook_paths(), ids=lambda path: path.stem)
def test_no_name_that_a_cell_reads_is_set_again_by_another(path):
    cells = nbformat.read(path, 4).cells
    assert unsteady_names(cell.source for cell in cells if cell.cell_type == "code") == set()


def exercise_texts(chapter):
    """Each exercise, its parameters, the names bound up to its answer, and the code it quotes."""
    cells, bound = chapter_cells(chapter), set()
    exercises = {answer_id(exercise.id): exercise for exercise in chapter_exercises(chapter)}
    for cell in cells:
        if cell["cell_type"] == "markdown":
            task = cell["source"].rpartition("### Exercise")[2]
            continue
        tree = ast.parse(cell["source"])
        bound |= {name for name, how in accesses(tree) if how == "bind"}
        if exercise := exercises.get(cell["id"]):
            texts = [task, *exercise.hints, *(mistake.diagnosis for mistake in exercise.mistakes)]
            prose = re.sub(r"(?s)```.*?```", "", "\n".join(texts))
            parameters = {argument.arg for argument in tree.body[-1].args.args}
            yield exercise, parameters, bound, re.findall(r"`([^`]+)`", prose)


@pytest.mark.parametrize("chapter", chapter_paths())
def test_a_name_that_an_exercise_mentions_can_be_used_in_its_answer(chapter):
    """A quoted name in lower case, neither called nor a module, is the learner's own variable."""
    modules = {"rl": rl, "effects": effects, "sprites": sprites, "np": np, "sp": sp, "math": math}
    library = {*rl.__all__, *effects.__all__, *sprites.__all__}
    missing = []
    for exercise, parameters, bound, quotes in exercise_texts(chapter):
        for name, following in re.findall(r"(?<![\w.\"'])(\w+)(\(|\.\w+)?", " ".join(quotes)):
            if name in modules and following.startswith("."):
                usable = name in bound and hasattr(modules[name], following[1:])
            elif re.fullmatch("[A-Z_]{4,}", name) or (
                name in library and (following == "(" or name[0].isupper())
            ):
                usable = name in bound | parameters
            else:
                continue
            missing += [] if usable else [f"{exercise.id}: {name}{following}"]
    assert missing == []
