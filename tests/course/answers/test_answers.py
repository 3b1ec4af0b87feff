"""Which of a notebook's code an answer gets."""

import io
import json
import textwrap
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest

from rasterlib.course.answers.loading import load
from rasterlib.course.answers.marking import mark
from rasterlib.course.answers.notebooks import (
    Draft,
    copied_solution,
    drafts,
    for_chapter,
    read_notebook,
)
from rasterlib.course.answers.saved import run_here, with_deadline
from rasterlib.course.exercises import find
from tests.grading.classroom import TIES, chapter, place_of

F = "def f():\n    return "


def read(notebook, name="any.ipynb"):
    data = notebook if isinstance(notebook, bytes) else nbformat.writes(notebook).encode()
    return read_notebook(name, io.BytesIO(data))


@pytest.mark.parametrize(
    ("before", "answer", "after"),
    [
        (["from operator import add", "def g(): return add(K, 2)", "K = 5"], F + "g()", []),
        ([], F + "g()", ["def g(): return 7", "def g(): return 0"]),
        (["K = 1", "K = 7"], F + "K", ["K = 0"]),
        ([], "K = L + 1\n" + F + "K", ["L = M * 2", "M = 3"]),
        (["T = [0]", "for i in range(3): T.append(i)", "T[0] = 4"], F + "sum(T)", []),
        (["from math import *"], F + "isqrt(49)", []),
        (["import os.path"], F + "len(os.path.basename('/a/abcdefg'))", []),
        (["%matplotlib inline\n!echo\nK = 7"], "%%time\n" + F + "K\n%timeit f()", []),
        (["class C:\n    k = K", "K = 7"], F + "[C.k for _ in 'a'][0]", []),
        ([], F + "int(np.sqrt(49))", []),
        ([], F + "display(0) or 7", []),
        ([], F + "max(7, 1)", ["max = 0"]),
        ([], F + "7", [F + "0"]),
        (["def broken(:", "raise SystemExit", "K = 1 / 0\nK = 7"], F + "K", []),
        ([], F + "max(7, 1)", ["from numpy import *"]),
        ([], F + "max(isqrt(49), 1)", ["from math import *", "from numpy import *"]),
        ([], "K = 7\n" + F + "K\ncheck('07.2', f)\nK = 0", []),
        (["T = []", "def put(t): t.append(7)", "put(T)"], F + "T[0]", []),
        (["T = []", "def put(): T.append(7)", "put()"], F + "T[0]", []),
        (["def put():\n    global K\n    K = 7", "def go(): put()", "go()"], F + "K", []),
        (["M = np.zeros((1, 1))", "np.fill_diagonal(M, 7)"], F + "M[0, 0]", []),
        (["%time K = 7"], F + "K", []),
        ([], F + "7\nassert f() == 0\nprint(undefined)", []),
    ],
)
def test_an_answer_gets_what_it_needs(before, answer, after):
    assert load(Draft([*before, answer, *after], len(before), "f", len(before)))() == 7


def marked(notebook):
    return mark(find("07.2"), [read(notebook)], run_here, "seed")[0]


USES_HELPER, HELPER = "def keeps_ties(a, b): return rule(a, b)", TIES.replace("keeps_ties", "rule")


def test_a_helper_that_is_corrected_further_down_counts():
    wrong = "def rule(a, b): return True"
    assert marked(chapter({"07.2": USES_HELPER}, before=[wrong], after=[HELPER])).status == "passed"
    assert marked(chapter({"07.2": USES_HELPER}, before=[HELPER], after=[wrong])).status == "passed"


def test_the_order_in_which_the_cells_were_run_counts():
    notebook = chapter({"07.2": USES_HELPER}, before=[HELPER, "def rule(a, b): return True"])
    assert marked(notebook).status != "passed"
    place = place_of(notebook, "07.2")
    for count, cell in enumerate([4, 3, place, place + 1]):
        notebook.cells[cell].execution_count = count + 1
    assert marked(notebook).status == "passed"


@pytest.mark.parametrize(
    "cell",
    [
        "if True:\n" + textwrap.indent(TIES, "    "),
        HELPER + "\nkeeps_ties: object = rule",
        HELPER + '\ncheck("7.2", answer=rule)',
        HELPER + '\ncheck("07.2", lambda a, b: rule(a, b))  # mine',
    ],
)
def test_an_answer_is_found_however_it_is_given_to_the_check(cell):
    assert marked(chapter(after=[cell])).status == "passed"


STUB = "def keeps_ties(a, b):\n    raise NotImplementedError"


@pytest.mark.parametrize(
    ("answer", "after", "words"),
    [
        (STUB + "\n    return True", [], "below `raise"),
        (STUB.replace("\n", "\n    up = b[1] < a[1]\n"), [], "then stops at"),
        (TIES.replace("keeps_ties", "keep_Ties"), [], "You define `keep_Ties`"),
        (STUB, [TIES.replace("keeps_ties", "keepsties")], "You define `keepsties`"),
        (textwrap.indent(TIES, "# "), [], "in comments"),
        (STUB, ["class Mine:\n" + textwrap.indent(TIES, "    ")], "inside a string, a class"),
        (USES_HELPER, ["def rule(a, b)\n    return 1"], "defines rule stopped with SyntaxError"),
        (USES_HELPER, ["from my_module import rule"], "No module named 'my_module'"),
    ],
)
def test_an_answer_that_cannot_be_used_is_told_why(answer, after, words):
    verdict = marked(chapter({"07.2": answer}, after=after))
    assert verdict.status == "error" and words in verdict.message


def test_an_answer_in_a_markdown_cell_is_told_so_and_a_comment_is_no_answer():
    notebook = chapter({"07.2": TIES})
    notebook.cells[place_of(notebook, "07.2")] = nbformat.v4.new_markdown_cell(TIES)
    assert "Markdown" in marked(notebook).message
    assert marked(chapter({"07.2": STUB + "  # later"})).status == "blank"


def test_an_answer_from_the_solved_edition_is_noticed():
    assert copied_solution(find("07.2"), [read(chapter(edition="solved"))])
    assert not copied_solution(find("07.2"), [read(chapter({"07.2": TIES}))])


def test_nothing_else_runs(capsys):
    cells = ["import math\nprint('figure')\nx = print('x')", F + "[x for x in (7,)][0]\nprint(f())"]
    assert load(Draft(cells, 1, "f", 1))() == 7
    assert capsys.readouterr().out == ""


def test_a_cell_without_the_function_says_so():
    with pytest.raises(NameError, match="no function called f"):
        load(Draft(["def g(): pass"], 0, "f", 0))
    with pytest.raises(NotImplementedError):
        load(Draft(["# later"], 0, "f", 0))


def test_a_renamed_function_is_found_by_its_check():
    notebook = chapter({"07.2": TIES.replace("keeps_ties", "mine")})
    notebook.cells[place_of(notebook, "07.2") + 1].source = "check('07.2', mine)"
    (draft,) = drafts([read(notebook)], find("07.2"))
    assert load(draft)((0, 1), (0, 0))


def test_only_the_last_few_drafts_are_tried():
    notebook = chapter(after=[f"def keeps_ties(a, b): return {n}" for n in range(9)])
    assert [load(d)(0, 0) for d in drafts([read(notebook)], find("07.2"))] == [8, 7, 6, 5]


def test_many_drafts_in_some_copies_do_not_crowd_out_another():
    tries = [[f"def keeps_ties(a, b): return {k}, {n}" for n in range(4)] for k in range(5)]
    found = drafts([read(chapter(after=cells)) for cells in tries], find("07.2"))
    assert len(found) == 12
    assert [load(d)(0, 0) for d in found[:5]] == [(k, 3) for k in range(5)]


def test_answers_in_a_notebook_of_ones_own_count():
    notebook = read(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(TIES)]))
    assert len(drafts(for_chapter([notebook], "07"), find("07.2"))) == 1


def test_a_solved_copy_beside_the_learners_does_not_count():
    mine, solved = read(chapter()), read(chapter(edition="solved"))
    assert for_chapter([mine, solved], "07") == [mine]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_notebook_reads_the_same_from_another_editor(encoding):
    notebook = chapter({"07.2": TIES})
    text = json.dumps(notebook, indent=4, ensure_ascii=False).replace("\n", "\r\n")
    assert read(text.encode(encoding)) == read(notebook)


def test_code_with_a_misspelt_cell_type_is_not_dropped():
    text = json.dumps(chapter({"07.2": TIES}))
    assert read(text.replace('"code"', '"Code "').encode()) == read(text.encode())


def test_a_notebook_stripped_of_metadata_is_still_its_chapter():
    notebook = chapter({"07.2": TIES})
    for part in notebook, *notebook.cells:
        part.metadata.clear()
    assert read(notebook).chapters == ("07",)
    assert len(drafts([read(notebook)], find("07.2"))) == 1


@pytest.mark.parametrize(
    "data",
    [b"", b"[]", b"null", b"\xff\x00\xfe", b"[" * 100_000, b'{"cells": [1]}',
     b'{"cells": [{"cell_type": "code", "source": [1]}]}',
     b'{"cells": [{"cell_type": "code", "source": "' + b"x" * (2 << 20) + b'"}]}'],
    ids=lambda data: repr(data[:50]),
)  # fmt: skip
def test_a_damaged_file_is_named_with_its_chapter(data):
    notebook = read(data, "07_triangles.ipynb")
    assert notebook.chapters == ("07",)
    assert notebook.trouble.startswith("07_triangles.ipynb could not be read: it ")


def test_a_loaded_answer_gives_up_on_a_loop_in_any_thread():
    answer = with_deadline(Draft(["def f(a):\n    while a: pass\n    return 7"], 0, "f", 0), 0.05)
    assert answer(False) == 7
    with ThreadPoolExecutor(1) as pool, pytest.raises(TimeoutError, match="your f ran"):
        pool.submit(answer, True).result()
