"""The metadata that a person sets, such as points and tags, and its three-way merge."""

from typing import Any

Metadata = dict[str, Any]
# What is written without anyone asking: by running a notebook, or by its editor.
AUTOMATIC = {
    "collapsed", "scrolled", "trusted", "execution", "ExecuteTime", "language_info", "widgets",
    "vscode", "id", "outputId", "executionInfo", "colab",
}  # fmt: skip
BLANKS = {"tags": [], "editable": True, "slideshow": {"slide_type": ""}}  # JupyterLab adds these


def personal(metadata: Metadata) -> Metadata:
    return {
        key: value
        for key, value in metadata.items()
        if key not in AUTOMATIC and (key, value) not in BLANKS.items()
    }


def is_edited(original: Metadata, theirs: Metadata) -> bool:
    """Whether someone has changed it. Jupyter rewrites the kernel's name, so that is no edit."""
    return personal(original) | {"kernelspec": None} != personal(theirs) | {"kernelspec": None}


def merge_metadata(original: Metadata, theirs: Metadata, new: Metadata) -> Metadata:
    """The new metadata, with each value that was changed from the original.

    Editors lose keys, so a missing key comes back. A tag that was removed does not.
    """
    untagged: Metadata = {"tags": []}
    return personal(merge_values(untagged | original, untagged | personal(theirs), untagged | new))


def merge_values(original: Any, theirs: Any, new: Any) -> Any:
    if theirs == original:
        return new
    if isinstance(theirs, dict) and isinstance(new, dict):
        before = original if isinstance(original, dict) else {}
        changed = [key for key in theirs if key not in before or theirs[key] != before[key]]
        return new | {k: merge_values(before.get(k), theirs[k], new.get(k)) for k in changed}
    if isinstance(theirs, list) and isinstance(new, list):
        given = original if isinstance(original, list) else []
        kept = [item for item in new if item in theirs or item not in given]
        return kept + [item for item in theirs if item not in given and item not in kept]
    return theirs
