"""The names that Canvas and Moodle give to the files in a download."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from rasterlib.grading.submissions.folders import Entry
from rasterlib.grading.submissions.names import words
from rasterlib.grading.submissions.roster import Student

# NAME_[LATE_]USER_ATTACHMENT_FILE, or [LATE_]anon_CODE_ATTACHMENT_FILE. Ids have no leading zero.
# A number below 100 is a chapter, a month or a day, since a site has far more attachments.
CANVAS = re.compile(
    r"(?:(?:LATE_)?(?P<anonymous>anon_[A-Za-z0-9]{5})|(?P<name>[^\WA-Z]+?)_(?:LATE_)?(?P<id>[1-9]\d*))"
    r"_(?:(?P<attachment>[1-9]\d{2,})_|(?=(?:text|link)\.html$))(?P<file>.+)",
    re.S,
)
DATE = re.compile(r"20[0-4]\d((0[1-9]|1[0-2])([0-3]\d)?)?")
# NAME_ID_assignsubmission_PLUGIN, as a folder or before a file's name. The name and id are a
# participant's or a group's, and the default group has no id.
MOODLE = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_*(?P<file>.*)", re.S
)  # fmt: skip
GROUP_WORD = re.compile(r"(team|group|groupe|gruppe|grupo|gruppo|groep|équipe|equipo|pair)?\d*")


def canvas_owners(files: Iterable[Entry], ids: Collection[str]) -> dict[Entry, Student]:
    """The files that Canvas named. `ids` are the Canvas ids on the roster.

    Ordinary names can have the same form. So unless the roster has the id, the numbers must behave
    as ids do: one name for each user, one user for each attachment, and not all of them dates.
    """
    found = {file: parts for file in files if (parts := CANVAS.fullmatch(file.path[-1]))}
    named = [parts for parts in found.values() if parts["id"]]
    users = {(parts["id"], parts["name"]) for parts in named}
    attachments = {(parts["attachment"], parts["id"]) for parts in named if parts["attachment"]}
    are_ids = all(
        len(dict(pairs)) == len(pairs) and not all(DATE.fullmatch(number) for number, _ in pairs)
        for pairs in (users, attachments)
        if pairs
    )
    return {
        file: Student(parts["anonymous"] or parts["name"], "canvas", parts["id"] or "")
        for file, parts in found.items()
        if parts["anonymous"] or are_ids or parts["id"] in ids
    }


def moodle_owners(entries: Iterable[Entry]) -> dict[Entry, Student]:
    """The files and folders that Moodle named."""
    found = {entry: parts for entry in entries if (parts := MOODLE.fullmatch(entry.path[-1]))}
    owners = {(parts["name"], parts["id"] or "") for parts in found.values()}
    system = "moodle group" if are_groups(owners) else "moodle"
    return {e: Student(parts["name"], system, parts["id"] or "") for e, parts in found.items()}


def are_groups(owners: Collection[tuple[str, str]]) -> bool:
    """Whether these names and ids may be those of groups. A download never mixes the two kinds.

    Moodle gives every person two names, except in blind marking, where all have the same one.
    """
    uses = Counter(name for name, _ in owners)
    single = [
        name
        for name, count in uses.items()
        if name.isascii() and " " not in name and count == 1 and name != "Participant"
    ]
    worded = [name for name in uses if any(map(GROUP_WORD.fullmatch, words(name)))]
    return 2 * len({*single, *worded}) >= len(uses) or not all(id_ for _, id_ in owners)


def original_name(name: str) -> str:
    """What the student called a file, or "" for a folder that Moodle made."""
    parts = MOODLE.fullmatch(name) or CANVAS.fullmatch(name)
    return parts["file"] if parts else name
