"""One line that puts your own model in a notebook, to be turned by dragging."""

from os import PathLike
from pathlib import Path

from rasterlib.course.interactive import Camera, Orbit, explore
from rasterlib.files.loading import load_model
from rasterlib.files.model import Model
from rasterlib.files.rendering import render_model
from rasterlib.files.staging import Stage
from rasterlib.files.styles import STYLES
from rasterlib.geometry.mesh import Mesh
from rasterlib.pipeline.framebuffer import Framebuffer


def orbit(model: str | PathLike[str] | Model | Mesh, width: int = 512, height: int = 512) -> None:
    """Show a model file, a loaded model or a mesh, with a button for each style of drawing."""
    name = Path(model).name if isinstance(model, str | PathLike) else "The model"
    subject = load_model(model) if isinstance(model, str | PathLike) else model
    stage = Stage(subject)
    control = Orbit(stage.yaw, stage.pitch)

    def picture(camera: Camera, style: str = "lit") -> Framebuffer:
        zoom = control.start.distance / camera.distance
        return render_model(
            stage, width, height, yaw=camera.yaw, pitch=camera.pitch, zoom=zoom, style=style
        )

    explore(
        picture,
        f"{name}. Drag to turn it. After a click on it, the mouse wheel zooms.",
        camera=control,
        style=list(STYLES),
    )
