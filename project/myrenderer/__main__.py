"""The command line. This file is given: you do not need to change it."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import get_args

from PIL import Image

from .render import render
from .scene import Shading, load_scene
from .viewer import scene_for_model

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
Image.fromarray(render(scene)).save(args.output)
