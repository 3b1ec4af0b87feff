"""The command line. This file is given: you do not need to change it."""

import argparse
import sys
import traceback
from dataclasses import replace
from pathlib import Path
from types import TracebackType
from typing import get_args

from PIL import Image

from .render import render
from .scene import Scene, Shading, load_scene
from .viewer import scene_for_model


def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Name a function that is not written yet in one line. Show any other error as usual."""
    if kind is not NotImplementedError:
        return sys.__excepthook__(kind, error, trace)
    try:
        render(Scene(1, 1, wireframe=True))  # what even an empty scene needs should come first
    except NotImplementedError as earlier:
        trace = earlier.__traceback__
    place = traceback.extract_tb(trace)[-1]
    file = f"myrenderer/{Path(place.filename).name}"
    print(f"Next, write `{place.name}` in {file}, at line {place.lineno}.", file=sys.stderr)


sys.excepthook = report
parser = argparse.ArgumentParser("python -m myrenderer", description="Draw a scene or a model.")
parser.add_argument("file", type=Path, help="a scene file (.json), or a model (.obj)")
parser.add_argument("-o", "--output", type=Path, default=Path("out.png"), help="default: out.png")
parser.add_argument("--size", type=int, nargs=2, metavar=("WIDTH", "HEIGHT"))
parser.add_argument("--wireframe", action="store_true", help="draw only the edges")
parser.add_argument("--shading", choices=get_args(Shading), help="use it for every object")
args = parser.parse_args()

if not args.file.is_file():
    parser.error(f"there is no file {args.file}")
if args.size and min(args.size) < 1:
    parser.error("--size needs a width and a height of 1 or more")
if args.file.suffix.lower() == ".obj":
    scene = scene_for_model(args.file, *(args.size or (512, 512)))
elif args.file.suffix.lower() == ".json":
    scene = load_scene(args.file)
else:
    parser.error(f"{args.file} needs to be a scene file (.json) or a model (.obj)")

scene.width, scene.height = args.size or (scene.width, scene.height)
scene.wireframe |= args.wireframe
for item in scene.objects:
    item.material = replace(item.material, shading=args.shading or item.material.shading)
picture = Image.fromarray(render(scene))
args.output.parent.mkdir(parents=True, exist_ok=True)
picture.save(args.output)
