"""Rosters as spreadsheets and gradebooks save them."""

import pytest

from rasterlib.grading.submissions.roster import Student, read_roster

PLAIN = "Name,Login\nJosé Núñez,jn1\nZoë Li,zl2\n"
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Week 4 (77),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,100.00,(read only)
"Li, Zoë",41,S1,zl2,Section A,,
"Student, Test",99,,0a1b2c,Section A,,
"""
WORKSHEET = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Last modified (grade)"
"Participant 41","Zoë Li",zl2@example.edu,"Submitted for grading",,100.00,-
"""
GRADEBOOK = """\
"First name","Last name","ID number",Institution,Department,"Email address","Course total (Real)"
Zoë,Li,S1,,,zl2@example.edu,-
"""


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
    return read_roster(tmp_path / "roster.csv")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.replace(",", ";").replace("\n", "\r\n"),
        PLAIN.replace(",", "\t").replace("\n", "\r"),
        "sep=;\n" + PLAIN.replace(",", ";"),
        "Graphics 101,\n,\n" + PLAIN.replace(",", " , ") + ",\n,\n",
        "LOGIN,Last name,First name,\njn1,Núñez,José,\nzl2,Li,Zoë\n",
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(tmp_path, text, encoding):
    assert [person.student for person in read(tmp_path, text, encoding).people] == [
        Student("José Núñez", login="jn1"),
        Student("Zoë Li", login="zl2"),
    ]


@pytest.mark.parametrize(
    ("text", "student", "maximum"),
    [
        (CANVAS, Student("Li, Zoë", "canvas", "41", "zl2"), None),
        (WORKSHEET, Student("Zoë Li", "moodle", "41", "zl2@example.edu"), 100),
        (GRADEBOOK, Student("Zoë Li", login="zl2@example.edu"), None),
        ("Name,ID,Login\nZoë Li,41,zl2", Student("Zoë Li", login="zl2"), None),
    ],
)
def test_a_gradebooks_export(tmp_path, text, student, maximum):
    roster = read(tmp_path, text, "utf-8-sig")
    assert ([person.student for person in roster.people], roster.maximum) == ([student], maximum)
    assert all(roster.called(name) == roster.people for name in ("zl2", "Zoë Li", "li_zoë"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("ada\nbob\n", "no row of headings"),
        ("Name\n", "lists nobody"),
        ("PK\x03\x04", "save it as CSV"),
        ("Name,Section\nAl Li,A\nAl Li,B\n", "lines 2 and 3"),
        ("Name,Login\nLi, Al,al1\n", "line 2: there are more cells"),
        ('Name,Login\n"Al Li,al1\nBo Ek,be2\n', "line 2: check the quotes"),
    ],
)
def test_a_bad_roster_is_explained(tmp_path, text, words):
    with pytest.raises(ValueError, match=words):
        read(tmp_path, text)
