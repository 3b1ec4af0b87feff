"""Draw the still for the README and the site.

Run: python -m rasterlib.course.scenes.showcase docs/showcase.jpg
"""

import argparse

from rasterlib import effects
from rasterlib.course.scenes.showcase.frame import render

WIDTH, HEIGHT = 1600, 900

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=f"Draw the showcase at {WIDTH}×{HEIGHT}.")
    parser.add_argument("output", help="the picture to write, such as showcase.jpg")
    output = parser.parse_args().output
    still = effects.downsample(render(width=2 * WIDTH, height=2 * HEIGHT, samples=1), 2)
    still.save(output)
