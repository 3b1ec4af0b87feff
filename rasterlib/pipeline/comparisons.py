"""The eight comparisons that the depth and stencil tests choose from."""

from rasterlib.jit import inline

LESS, EQUAL, GREATER = 1, 2, 4

# One number is less than, equal to or greater than another. A comparison is the cases that pass.
COMPARISONS = {
    "never": 0,
    "less": LESS,
    "equal": EQUAL,
    "less_equal": LESS | EQUAL,
    "greater": GREATER,
    "not_equal": LESS | GREATER,
    "greater_equal": GREATER | EQUAL,
    "always": LESS | EQUAL | GREATER,
}


@inline
def passes(comparison: int, new: float, stored: float) -> bool:
    """Compare `new` with `stored`. For the usual comparison, "less", this is `new < stored`."""
    if comparison == LESS:  # the compiler gives this case a faster loop of its own
        return new < stored
    return (
        ((new < stored) & (comparison & LESS != 0))
        | ((new == stored) & (comparison & EQUAL != 0))
        | ((new > stored) & (comparison & GREATER != 0))
    )
