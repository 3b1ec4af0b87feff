"""Telling the starter, a base and the worked solution from a learner's own code."""

import ast
import re

import pytest

from rasterlib.course.project.starter import base_files
from rasterlib.grading.authorship import authorship


@pytest.mark.parametrize("base", [1, 2, 3, 4, 5])
def test_a_base_is_a_copy_of_the_milestones_before_it(base):
    before = set(range(1, base))
    assert authorship(base_files(base)) == (base == 1, before, before)


def test_comments_line_endings_and_scripts_leave_the_starter_untouched():
    files = {
        name: b"\xef\xbb\xbf# mine\r\n" + code.replace(b"\n", b"\r\n")
        for name, code in base_files(1).items()
    }
    assert authorship(files | {"notes.py": b"x = 1", "myrenderer/notes.txt": b""}).untouched


def test_renaming_variables_and_files_does_not_hide_a_copy():
    def renamed(code):
        tree = ast.parse(code)
        for node in ast.walk(tree):
            if isinstance(node, ast.Name):
                node.id += "_mine"
        return ast.unparse(tree).encode()

    files = {name.replace("/", "/my_"): renamed(code) for name, code in base_files(5).items()}
    assert authorship(files).copied == {1, 2, 3, 4}


@pytest.mark.parametrize("body", [b"return 0", b"return ("])
def test_own_code_begins_its_milestone_even_with_a_syntax_error(body):
    files, name = base_files(1), "myrenderer/lines.py"
    files[name] = re.sub(rb"raise NotImplementedError", body, files[name])
    assert authorship(files) == (False, {1}, set())
