"""Draw the pictures that README.md shows: pictures/NAME.png comes from scenes/NAME.json."""

import re
import subprocess
import sys
from pathlib import Path

folder = Path(__file__).parent
(folder / "pictures").mkdir(exist_ok=True)
readme = (folder / "README.md").read_text(encoding="utf-8")
failed = False
for name in re.findall(r"\(pictures/([\w-]+)\.png\)", readme):
    scene, picture = f"scenes/{name}.json", f"pictures/{name}.png"
    if (folder / scene).is_file():
        print(f"Drawing {picture}", flush=True)
        command = [sys.executable, "-m", "myrenderer", scene, "-o", picture]
        failed |= subprocess.run(command, cwd=folder).returncode != 0
sys.exit(failed)
