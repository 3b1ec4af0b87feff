"""What people do to a notebook, and that their work still runs in a rewritten chapter."""

import json
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from rasterlib.course.editions import make_edition
from rasterlib.course.handouts import marked
from rasterlib.course.upgrades import moved_names
from rasterlib.course.upgrades.copies import parse_copy
from rasterlib.course.upgrades.folders import text_of
from rasterlib.course.upgrades.merge import KEPT, merge

DOUBLE = "def double(x):\n    return 2 * x"
TRIPLE = "def triple(x):\n    return 3 * x"


def exercise(number, name, points=2):
    answer = f"def {name}(x):\n    ### BEGIN SOLUTION\n    return 0\n    ### END SOLUTION"
    return [
        marked(answer, f"answer-01-{number}", solution=True),
        marked(f'check("01.{number}", {name})', f"check-01-{number}", grade=True, points=points),
    ]


def first_draft():
    return [
        new_markdown_cell("# Title\nA line.\nAnother line.", id="title"),
        new_code_cell("import math\nimport operator\nimport json\nold_figure = 1", id="imports"),
        *exercise(1, "double"),
        new_markdown_cell("Soon to go.", id="gone"),
        new_code_cell("one = 1\ntwo = one + one\nthree = 3\nunused = 4", id="numbers"),
        *exercise(2, "triple"),
        new_code_cell("same = 1", id="same", metadata={"tags": ["cover"]}),
    ]


def second_draft():
    return [
        new_markdown_cell("# A better title", id="title"),
        new_code_cell("import math\nimport json\nnew_figure = 1", id="imports"),
        *exercise(1, "double", points=3),
        new_markdown_cell("A new section.", id="section"),
        *exercise(2, "triple"),
        new_code_cell("three = 3", id="numbers", metadata={"tags": ["new"]}),
        new_code_cell("same = 1", id="same", metadata={"tags": ["cover", "wide"]}),
        new_markdown_cell("Summary.", id="summary"),
    ]


class Notebook:
    """The first draft, as a learner has it."""

    def __init__(self, folder):
        self.source = folder / "01_a.ipynb"
        self.document = self.publish(first_draft())
        self.cells = self.document.cells

    def publish(self, cells):
        nbformat.write(new_notebook(cells=cells), self.source)
        return make_edition(self.source)

    def __getitem__(self, id_):
        return next(cell for cell in self.cells if cell.get("id") == id_)

    def add_after(self, id_, cell):
        cell = new_code_cell(cell) if isinstance(cell, str) else cell
        self.cells.insert(self.cells.index(self[id_]) + 1, cell)

    def take(self, id_):
        return self.cells.pop(self.cells.index(self[id_]))

    def upgrade(self, cells=None):
        copy = parse_copy(Path("01_a.ipynb"), json.dumps(self.document).encode())
        merged, summary = merge(copy, self.publish(cells or second_draft()))
        nbformat.validate(json.loads(text_of(merged)))
        self.document = nbformat.reads(text_of(merged), 4)
        self.cells = self.document.cells
        assert len({cell.id for cell in self.cells}) == len(self.cells)
        return summary

    def passing(self):
        """Run it from top to bottom. An exercise is as its last check found it."""
        passed = {}

        def check(exercise, function):
            try:
                passed[exercise] = function(5) == {"01.1": 10, "01.2": 15}[exercise]
            except NotImplementedError:
                passed[exercise] = False

        names = {"check": check}
        for cell in self.cells:
            exec(cell.source if cell.cell_type == "code" else "", names)
        return {exercise for exercise in passed if passed[exercise]}

    def ids(self):
        return [cell.id for cell in self.cells]


@pytest.fixture
def nb(tmp_path):
    return Notebook(tmp_path)


def answered(nb):
    nb["answer-01-1"].source = DOUBLE


def import_in_the_first_cell(nb):
    nb["imports"].source = "from operator import mul, sub\n" + nb["imports"].source
    nb["answer-01-1"].source = "def double(x):\n    return mul(2, x)"


def star_import_in_the_first_cell(nb):
    nb["imports"].source += "\nfrom operator import *"
    nb["answer-01-1"].source = "def double(x):\n    return mul(2, x)"


def helpers_in_the_first_cell(nb):
    nb["imports"].source += (
        "\nimport functools\nK = []\nfor _ in 'ab':\n    K.append(1)\n"
        "@functools.cache\ndef times(x):\n    return operator.mul(len(K), x)"
    )
    nb["answer-01-1"].source = "def double(x):\n    return times(x)"


def names_that_only_the_old_chapter_has(nb):
    nb["answer-01-2"].source = "def triple(x):\n    return operator.mul(one + two, x)"


def name_that_the_new_chapter_defines_later(nb):
    nb["answer-01-2"].source = "def triple(x):\n    return three * x"


def helper_in_a_cell_that_moves_down(nb):
    nb.add_after("numbers", "def times(x):\n    return three * x")
    nb.add_after(nb.cells[6].id, nb.take("gone"))
    nb["answer-01-2"].source = "def triple(x):\n    return times(x)"


def helper_in_the_check(nb):
    nb["check-01-1"].source = "K = 2\n" + nb["check-01-1"].source
    nb["answer-01-1"].source = "def double(x):\n    return K * x"


def function_renamed(nb):
    nb["answer-01-1"].source = DOUBLE.replace("double", "mine")
    nb["check-01-1"].source = 'check("01.1", mine)'


def answer_duplicated(nb):
    nb["answer-01-1"].source = "def double(x):\n    return x"
    nb.add_after("answer-01-1", nbformat.from_dict(nb["answer-01-1"] | {"source": DOUBLE}))


def answer_moved_down_to_what_it_uses(nb):
    nb["answer-01-1"].source = "K = two\ndef double(x):\n    return K * x"
    nb.cells += [nb.take("answer-01-1"), nb.take("check-01-1")]


def answer_moved_up_for_another_to_use(nb):
    nb["answer-01-2"].source = TRIPLE
    nb["answer-01-1"].source = "def double(x):\n    return triple(x) - x"
    nb.add_after("imports", nb.take("answer-01-2"))


def answer_split(nb):
    nb["answer-01-1"].source = "K = 2"
    nb.add_after("answer-01-1", "def double(x):\n    return K * x")


def answer_deleted_and_retyped(nb):
    nb.take("answer-01-1")
    nb.add_after("title", DOUBLE)


def answer_emptied_and_retyped(nb):
    nb["answer-01-1"].source = ""
    nb.add_after("imports", DOUBLE)


def answer_in_a_course_cell(nb):
    nb["numbers"].source += f'\n{DOUBLE}\ncheck("01.1", double)'


def course_cell_split(nb):
    nb["imports"].source = "import math\nimport operator"
    nb.add_after("imports", "import json\nold_figure = 1")
    answered(nb)


def as_saved(nb):
    pass


def with_no_ids(nb):
    nb.document.nbformat_minor = 4
    for cell in nb.cells:
        del cell["id"]


def with_new_ids_and_no_metadata(nb):
    for number, cell in enumerate(nb.cells):
        cell.update(id=f"cell {number}", metadata={})


def as_in_colab(nb):
    for cell in nb.cells:
        cell.metadata = {"id": cell.pop("id"), "outputId": "1"}
        cell.source = cell.source.replace("\n", "\r\n")


@pytest.mark.parametrize("save", [as_saved, with_no_ids, with_new_ids_and_no_metadata, as_in_colab])
@pytest.mark.parametrize(
    "edit",
    [
        answered, import_in_the_first_cell, star_import_in_the_first_cell,
        helpers_in_the_first_cell, names_that_only_the_old_chapter_has,
        name_that_the_new_chapter_defines_later, helper_in_a_cell_that_moves_down,
        helper_in_the_check, function_renamed, answer_duplicated,
        answer_moved_down_to_what_it_uses, answer_moved_up_for_another_to_use, answer_split,
        answer_deleted_and_retyped, answer_emptied_and_retyped, answer_in_a_course_cell,
        course_cell_split,
    ],
)  # fmt: skip
def test_the_same_exercises_pass(nb, edit, save):
    edit(nb)
    save(nb)
    passing = nb.passing()
    assert passing
    assert nb.upgrade().edited
    assert nb.passing() == passing
    text = "\n".join(cell.source for cell in nb.cells)
    assert "new_figure" in text
    assert not [word for word in ("old_figure", "unused", "Soon to go", "A line") if word in text]
    cells = nb.cells
    nb.upgrade()
    assert nb.cells == cells


def test_an_untouched_notebook_becomes_the_new_one(nb):
    draft = second_draft()
    draft[2].source = draft[2].source.replace("(x)", "(value)")
    assert not nb.upgrade(draft).edited
    assert nb.document == nb.publish(draft) and "(value)" in nb["answer-01-1"].source


def test_only_what_is_needed_is_kept_and_the_edited_cell_is_named(nb):
    import_in_the_first_cell(nb)
    assert nb.upgrade().dropped == ["cell 2: from operator import mul, sub"]
    assert nb.cells[2].source == KEPT + "from operator import mul"


def test_an_unfinished_answer_keeps_its_text_and_its_helper(nb):
    nb["imports"].source += "\n%matplotlib inline\nK = 2"
    nb["answer-01-1"].source = "def double(x:\n    return K *"
    nb.upgrade()
    assert [cell.source for cell in nb.cells[2:4]] == [
        KEPT + "K = 2",
        "def double(x:\n    return K *",
    ]


def test_a_name_that_the_library_has_lost_is_reported_and_stops_no_other_cell(nb, monkeypatch):
    monkeypatch.setattr(moved_names, "REMOVED", {"effects.glare.lost"})
    nb["imports"].source += "\nfrom rasterlib.effects.glare import lost, glow"
    nb["answer-01-1"].source = "def double(x):\n    return glow and 2 * x"
    nb.add_after("same", "def experiment():\n    return lost()")
    assert nb.upgrade().removed == ["lost"] and nb.passing() == {"01.1"}


def test_an_edit_stays_if_we_have_not_changed_that_cell(nb):
    nb["same"].source = "same = 2"
    assert nb.upgrade().dropped == [] and nb["same"].source == "same = 2"


def test_added_cells_stay_in_place_with_their_attachments(nb):
    pictures = {"a.png": {"image/png": "AAAA"}}
    nb.cells.insert(0, new_markdown_cell("My name", id="top"))
    nb.add_after("title", new_markdown_cell("![](attachment:a.png)", id="a", attachments=pictures))
    nb.add_after("gone", new_code_cell("1", id="orphan", metadata={"tags": ["mine"]}))
    nb.cells.append(new_code_cell("2", id="end"))
    assert nb.upgrade().added == 4
    ids = nb.ids()
    assert ids[:3] == ["top", "title", "a"] and ids[-1] == "end"
    assert ids[ids.index("orphan") + 1] == "numbers"
    assert nb["a"].attachments == pictures and nb["orphan"].metadata.tags == ["mine"]


def test_an_answer_to_an_exercise_that_is_gone_becomes_an_ordinary_cell(nb):
    answered(nb)
    summary = nb.upgrade([cell for cell in second_draft() if "-01-" not in cell.id])
    assert summary.retired == ["01.1"]
    assert [(c.source, c.metadata) for c in nb.cells if "-01-" in c.id] == [(DOUBLE, {})]


def test_metadata_is_merged_key_by_key(nb):
    nb["check-01-1"].metadata.nbgrader.locked = True
    nb["check-01-2"].metadata.nbgrader.points = 5
    nb["answer-01-1"].metadata.clear()
    nb["title"].metadata.update(editable=False, scrolled=True, tags=[])
    nb["gone"].metadata.tags = ["week-1"]
    nb["same"].metadata.tags = ["mine"]
    nb.document.metadata.update(authors=[{"name": "Zoë"}], kernelspec=KERNEL, widgets={})
    assert nb.upgrade().dropped == ["cell 5: Soon to go."]
    first, second = (nb[f"check-01-{n}"].metadata.nbgrader for n in "12")
    assert (first.points, first.locked, second.points) == (3, True, 5)
    assert nb["answer-01-1"].metadata.nbgrader.solution
    assert nb["title"].metadata == {"editable": False}
    assert nb["same"].metadata.tags == ["wide", "mine"]
    del nb.document.metadata["rasterlib"]
    assert nb.document.metadata == {"authors": [{"name": "Zoë"}], "kernelspec": KERNEL}


KERNEL = {"name": "course", "display_name": "Course"}
