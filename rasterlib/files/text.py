"""Files made of lines that each start with a keyword, as OBJ, MTL and text STL are."""

import json
import re
import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

from rasterlib.arrays import Array
from rasterlib.threads import slices

CHUNK = 1 << 13  # lines converted in one call: enough to be quick, few enough to stay in cache

Parser = Callable[[list[str]], Array]


@dataclass
class Statements:
    """Every line that starts with one keyword: its number in the file, and the rest of it."""

    lines: "array[int]" = field(default_factory=lambda: array("q"))
    rests: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.rests)

    def count_before(self, lines: Array) -> Array:
        """How many of these statements come before each of `lines`."""
        return np.searchsorted(self.lines, lines)

    def names(self) -> Iterator[tuple[int, str]]:
        """Each line's number, and the name that it gives."""
        return zip(self.lines, map(name_in, self.rests), strict=True)

    def words(self, parse: Parser, needs: str) -> tuple[Array, Array]:
        """What `parse` makes of all the words, in order, and how many words each line has."""
        values, counts = [parse([])], [np.zeros(0, int)]
        for chunk in slices(len(self), CHUNK):
            rests = [rest.partition("#")[0] for rest in self.rests[chunk]]
            counts.append(np.array([len(rest.split()) for rest in rests]))
            try:
                values.append(parse(rests))
            except ValueError:  # go through them again, one by one, to learn which it was
                failed = [not parses(parse, rest) for rest in rests]
                self.refuse(np.r_[np.zeros(chunk.start, bool), failed], needs)
                raise
        return np.concatenate(values), np.concatenate(counts)

    def table(self, least: int, most: int) -> Array:
        """The first `most` numbers of each line as a row, with NaN for those that it lacks."""
        needs = f"it needs {least} number(s), written like -1.5"
        values, counts = self.words(parse_numbers, needs)
        self.refuse(counts < least, needs)
        rows, first = np.full((len(self), most), np.nan), counts.cumsum() - counts
        for column in range(most):
            present = counts > column
            rows[present, column] = values[first[present] + column]
        return rows

    def refuse(self, wrong: Array, reason: str) -> None:
        """Raise an error that quotes the first statement for which `wrong` is true, if any."""
        if wrong.any():
            i = int(wrong.argmax())
            raise ValueError(f"line {self.lines[i]} has {self.rests[i][:60]!r}; {reason}")


def sort_by_keyword(text: str) -> defaultdict[str, Statements]:
    """A file's lines, gathered under their first words."""
    found: defaultdict[str, Statements] = defaultdict(Statements)
    for number, line in enumerate(text.split("\n"), start=1):
        keyword, _, rest = line.strip().partition(" ")
        if keyword and keyword[0] != "#":
            statements = found[keyword]
            statements.lines.append(number)
            statements.rests.append(rest)
    return found


def decode(data: bytes) -> str:
    """A text file's contents, with one kind of line ending and one kind of space."""
    encoding = json.detect_encoding(data)  # UTF-8, 16 or 32, with or without a byte order mark
    text = data.decode(encoding, "surrogateescape" if "8" in encoding else "replace")
    text = text.rstrip("\0\x1a")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(f"line {line} has zero bytes, so the file is damaged or is not text")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\t", " ").replace("\xa0", " ")


def name_in(rest: str) -> str:
    """A name without the comment after it. In "Material #25", that is no comment."""
    return normal_name(re.split(r"(?:^| )#(?!\d)", rest, maxsplit=1)[0].strip())


def normal_name(name: str) -> str:
    """One spelling for é: macOS stores it as two characters, and older Windows as one byte."""
    if re.search("[\udc80-\udcff]", name):  # bytes that were not UTF-8
        name = name.encode(errors="surrogateescape").decode("cp1252", "surrogateescape")
    return unicodedata.normalize("NFC", name)


def parse_numbers(rests: list[str], dtype: type = float) -> Array:
    """Every number in these lines."""
    text = " ".join(rests).strip()
    return np.loadtxt([text], dtype, comments=None, ndmin=1) if text else np.zeros(0, dtype)


def parses(parse: Parser, rest: str) -> bool:
    """Whether `parse` accepts one line."""
    try:
        parse([rest])
    except ValueError:
        return False
    return True
