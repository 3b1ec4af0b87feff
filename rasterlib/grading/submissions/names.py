"""What the name of a file or folder says about whose it is."""

import re
import unicodedata
from collections.abc import Collection
from functools import cache

from rasterlib.course.source import chapter_paths, notebook_paths

ASSIGNMENT = (
    "weeks?|wk|hw|homework|assignments?|labs?|ps|pset|problem set|parts?|chapters?|ch|exercises?"
    "|projects?|milestones?"
)
VERSION = "v|version|draft|try|attempt|copy|untitled|final|resubmission"
COLLECTION = "submissions|submitted|students|class|downloads?|archive|(my )?course|rasterlib"
OTHER = (
    "submission|resubmit(ted)?|late|old|new|backup|first|second|fixed|updated|revised|of|my|work"
    "|answers?|solutions?|notebooks?|src|code|files|folder|uploads?|hand ?in"
    "|checkpoint|solved|done|latest|scratch|myrenderer|renderer|repo|main|master|scenes|tests"
)
PROJECT_PART = re.compile(r"(my ?renderer|repo)( main| master)?( \d\d?)?|scenes|tests")
SECTION = re.compile(r"[A-Z]\d?|(?i:section|sec|group|tutorial)[ _-]*\w{1,3}")


def words(name: str) -> list[str]:
    """The words of a name, whatever their case and whatever separates them."""
    text = unicodedata.normalize("NFKC", name).casefold().replace("'", "").replace("’", "")
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split()


@cache
def coursework() -> re.Pattern[str]:
    """Words about the work and not its author: `week 4`, `07 triangles`, `final`, `2024`."""
    names = [words(path.stem)[1:] for path in chapter_paths().values()]
    titles = "|".join(" ".join(name) for name in names)
    topics = "|".join(word for name in names for word in name if len(word) > 3)
    lettered = [path for path in notebook_paths() if path not in chapter_paths().values()]
    others = "".join(" ".join(words(path.stem)) + "|" for path in lettered)
    return re.compile(
        rf"\b({others}((19|20)\d\d )?(\d\d ?({titles}|{topics})|{titles})( \d\b)?"
        rf"|({ASSIGNMENT}|{VERSION})( ?\d\d?)?|{COLLECTION}|{OTHER})\b"
    )


def personal_words(name: str, chapters: Collection[str] = ()) -> frozenset[str]:
    """The words that may name a person. `chapters` are the numbers of the work under this name.

    Any other number stays, because `student_1` and `student_2` are two people.
    """
    without_copy_number = re.sub(r"\(\d\d?\)", " ", name)
    if not (all_words := words(without_copy_number)):
        return frozenset([name])
    return frozenset(coursework().sub(" ", " ".join(all_words)).split()) - set(chapters)


def is_assignment(name: str) -> bool:
    """Whether this is the name of an assignment or of a whole class's work."""
    return bool(re.fullmatch(rf"({ASSIGNMENT}|{COLLECTION})( ?\d\d?)?", " ".join(words(name))))


def is_project_part(name: str) -> bool:
    """Whether every student's project may have, or be in, a folder of this name."""
    return bool(PROJECT_PART.fullmatch(" ".join(words(name))))


def is_download(name: str) -> bool:
    """Whether this is what GitHub or GitLab calls a download of a repository."""
    return name.endswith(("-main", "-master"))


def is_section(name: str) -> bool:
    return bool(SECTION.fullmatch(name))
