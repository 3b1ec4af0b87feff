import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from rasterlib.course.source import without_solution
from rasterlib.course.upgrades.stamps import digest

ANSWER = '''def double(x):
    """Twice x."""
    ### BEGIN SOLUTION
    return x + x
    ### END SOLUTION'''


def test_a_blank_keeps_the_signature_and_raises():
    names = {}
    exec(without_solution(ANSWER), names)
    assert names["double"].__doc__ == "Twice x."
    with pytest.raises(NotImplementedError):
        names["double"](1)


def test_code_between_two_solutions_stays():
    blank = without_solution(f"{ANSWER}\n    kept = 1\n{ANSWER}")
    assert "kept = 1" in blank and "x + x" not in blank


@pytest.mark.parametrize("marker", ["### BEGIN SOLUTION", "### END SOLUTION"])
def test_a_solution_that_would_leak_is_refused(marker):
    for before in "", ANSWER + "\n":
        with pytest.raises(ValueError, match="def double"):
            without_solution(before + ANSWER.replace(marker, ""))


def test_the_digest_in_learners_stamps_never_changes():
    cells = [new_markdown_cell("Zoë"), new_code_cell("1 + 1\n")]
    assert digest(cells) == "b78f02a19ec0e491"
