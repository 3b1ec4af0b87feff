"""The letter and the square that the matrices transform."""

import numpy as np

LETTER = np.array([
    (0.2, 0.1), (0.38, 0.1), (0.38, 0.42), (0.68, 0.42), (0.68, 0.58), (0.38, 0.58), (0.38, 0.74),
    (0.82, 0.74), (0.82, 0.9), (0.2, 0.9),
])  # fmt: skip

SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
