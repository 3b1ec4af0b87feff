"""A live figure's last picture, stored in the notebook as plain HTML.

A widget lasts only as long as its kernel. So each figure is two outputs: the snapshot, and then the
widget. While the widget is connected, it hides the snapshot. At any other time the snapshot hides
the widget, or the error that JupyterLab puts in its place.
"""

import secrets

from IPython.display import DisplayHandle

from rasterlib.course.figures.panels import Html, captioned

NOTE = (
    "This is a saved picture. To make it interactive again, run the cells above and then this one,"
    " or choose Run All Cells in the Run menu."
)
# The note waits a moment, so that it does not flash while a widget is loading.
STYLE = (
    "<style>.jp-OutputArea-child:has(.rl-snapshot)+.jp-OutputArea-child:not(:has(.rl-live))"
    "{display:none}.rl-snapshot>p{animation:rl-wait 1s step-end}"
    "@keyframes rl-wait{from{opacity:0}}</style>"
)


class Snapshot:
    """One figure's snapshot. Its `name` is a CSS class that no other output has."""

    def __init__(self, caption: str) -> None:
        self.caption, self.name = caption, f"rl-snapshot-{secrets.token_hex(8)}"
        self.output = DisplayHandle(self.name)

    def show(self, frame: str) -> None:
        self.output.display(self.html(frame))

    def update(self, frame: str) -> None:
        self.output.update(self.html(frame))

    def html(self, frame: str) -> Html:
        note = f'<p style="font-size:.9em;margin:6px 0 0"><b>{NOTE}</b></p>'
        parts = f"{STYLE}{frame}{note}{captioned(self.caption)}"
        return Html(f'<div class="rl-snapshot {self.name}">{parts}</div>', self.caption)
