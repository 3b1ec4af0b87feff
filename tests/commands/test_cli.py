"""What every subcommand shares: paths that start with ~, and printing in any encoding."""

import io
import sys
from importlib import import_module
from pathlib import Path

import pytest

from rasterlib import cli


@pytest.mark.parametrize(
    "line",
    ["cut ~/a -o ~/b", "cut ~/a --output=~/b", "grade ~/a -o ~/b", "progress ~/a --exercises ~/b"],
)
def test_a_tilde_is_the_home_folder(line, tmp_path, monkeypatch):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    values = []
    module = import_module(f"rasterlib.commands.{line.split()[0]}")
    monkeypatch.setattr(module, "run", lambda args: values.extend(vars(args).values()) or 0)
    assert cli.main(line.split()) == 0
    values += [item for value in values if isinstance(value, list) for item in value]
    assert {tmp_path / "a", tmp_path / "b"} <= {v for v in values if isinstance(v, Path)}


@pytest.mark.parametrize(
    ("encoding", "printed"),
    [
        ("ascii", r"-1 Zo\xeb \u674e \udce9"),
        ("cp1252", r"-1 Zoë \u674e \udce9"),
        ("utf-8", r"−1 Zoë 李 \udce9"),
    ],
)
def test_any_text_can_be_printed(encoding, printed, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    module = import_module("rasterlib.commands.cut")
    monkeypatch.setattr(module, "run", lambda _: print("−1 Zoë 李 \udce9", end="", flush=True) or 0)
    assert cli.main(["cut", "a"]) == 0
    assert sys.stdout.buffer.getvalue().decode(encoding) == printed
