"""The HTML that the pages share. Each page is one whole file, with its pictures and no script."""

from collections.abc import Iterable, Sequence
from html import escape

from rasterlib.course.figures import palette

STYLE = f"""
body {{ font: 16px/1.5 system-ui, sans-serif; color: {palette.INK}; background: {palette.PAPER};
       max-width: 900px; margin: 2em auto; padding: 0 1em; overflow-wrap: break-word }}
h1 {{ margin-bottom: 0; line-height: 1.2 }}  h2 {{ margin: 1.6em 0 .4em; font-size: 1.25em }}
code {{ background: #f1f3f5; border-radius: 3px; padding: 0 3px; font-size: .9em }}
a {{ color: {palette.BLUE} }}  section {{ margin: 1.2em 0 }}
.rows {{ border-collapse: collapse; width: 100% }}
.rows td:first-child {{ max-width: 14em }}
.rows td:last-child {{ overflow-wrap: anywhere; min-width: 14em }}
.note {{ white-space: pre-line; margin: .5em 0; padding: .4em .8em; background: #f1f3f5;
        border-left: 4px solid {palette.BLUE} }}
.rows th, .rows td {{ text-align: left; vertical-align: top; padding: 4px 14px 4px 0;
         border-bottom: 1px solid {palette.FAINT} }}
.whole {{ white-space: nowrap }}  .points {{ float: right; margin: 4px 0 0 1em; font-weight: 600 }}
.bar {{ display: flex; width: min(300px, 100%); height: 16px; margin-top: 4px; gap: 1px }}
.key {{ display: inline-block; width: .8em; height: .8em; margin-right: .35em }}
.checks section {{ margin: 4px 0 }}  .checks .points {{ margin-top: 2px }}
.gallery {{ display: grid; grid-template-columns: repeat(auto-fill, minmax(260px, 1fr));
           gap: 20px }}
figure.scene {{ margin: 0 }}  .scene img {{ display: block; max-width: 100% }}
.gallery img {{ width: 100%; aspect-ratio: 4 / 3; object-fit: contain; background: #f1f3f5 }}
@media (max-width: 700px) {{
  body {{ margin: 1em auto }}  .rows, .rows tbody, .rows tr, .rows td {{ display: block }}
  .rows tr {{ padding: 8px 0; border-bottom: 1px solid {palette.FAINT} }}
  .rows td {{ padding: 0; border: 0; max-width: none !important; overflow-wrap: anywhere }}
  .rows td:first-child {{ font-weight: 600 }}  .rows .head, .rows td:empty {{ display: none }}
  .rows td + td::before {{ content: attr(data-label) ": "; opacity: .7 }}
  .rows td:has(.bar)::before {{ content: none }}  .bar {{ width: 100% }}
}}
"""


def page(title: str, body: str) -> str:
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta http-equiv="Content-Security-Policy"'
        " content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">"
        f"<title>{escape(title)}</title><style>{STYLE}</style><h1>{escape(title)}</h1>{body}</html>\n"
    )


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A table whose cells are already markup. On a narrow screen, each row becomes a block."""
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = ""
    for row in rows:
        cells = (f'<td data-label="{h}">{cell}</td>' for h, cell in zip(headings, row, strict=True))
        body += f"<tr>{''.join(cells)}</tr>"
    return f'<table class="rows"><tr class="head">{head}</tr>{body}</table>'


def section(title: str, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    return f"<h2>{title}</h2>{table(headings, rows)}" if rows else ""


def picture(jpeg: str, description: str, caption: str = "") -> str:
    """A student's scene. `jpeg` is in base 64."""
    image = f'<img src="data:image/jpeg;base64,{jpeg}" alt="{escape(description)}">'
    return f'<figure class="scene">{image}<figcaption>{escape(caption)}</figcaption></figure>'
