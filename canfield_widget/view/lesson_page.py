"""A notebook that has been run, set as a page: its formulas, links and headings."""

import re
from collections.abc import Mapping
from logging import ERROR, Logger
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from ..drawing.markup import escape, html_document
from .export import page_assets

# What a page can show by itself. Scripts and other widgets would need a notebook around them.
_SHOWN = ["text/html", "text/markdown", "image/svg+xml", "image/png", "image/jpeg", "text/plain"]
_STYLE = """
body { max-width: 920px; margin: auto; padding: 0 12px 3em; color: #1b2133; background: #fff;
  font: 16px/1.5 system-ui, sans-serif; overflow-wrap: break-word }
h2 { margin-top: 1.6em; break-after: avoid }
img { max-width: 100%; height: auto }
pre { font-size: 13px; white-space: pre-wrap; overflow-wrap: anywhere }
nav { display: flex; justify-content: space-between; gap: 2em; margin: 1em 0 }
math[display=block] { margin: 0.6em 0 }
.input_area { padding: 1px 10px; background: #f5f5f5 }
.output_subarea { margin: 0.8em 0 }
.output_subarea, .text_cell_render { overflow-x: auto }
.rendered_html table { border: 0; border-collapse: collapse }
.rendered_html :is(th, td) { padding: 0.3em 0.7em; border: 0; border-bottom: 1px solid #ddd }
.canfield-host { break-inside: avoid }
@media (max-width: 560px) {
  .rendered_html table { font-size: 13px !important }
  .rendered_html :is(th, td) { padding: 0.3em }
}
"""


def title_of(page: Any, source: Path) -> str:
    return str(page.h1.get_text()) if page.h1 else source.stem


def contents_page(titles: Mapping[str, str]) -> str:
    items = "".join(f"<li>{_link(name, title)}</li>" for name, title in titles.items())
    return html_document("Contents", _STYLE, f"<main><h1>Contents</h1><ol>{items}</ol></main>")


def lesson_page(
    page: Any, source: Path, targets: Mapping[Path, Path], site: Mapping[str, str]
) -> str:
    """Finish what `typeset` gave.

    `targets` has the file of each notebook being saved, and `site` the title of each file.
    """
    for heading in page.select(":is(h1, h2, h3, h4, h5, h6):not([id])"):
        # A link may spell the heading as Jupyter does, or as GitHub does.
        heading["id"] = name = heading.get_text().replace(" ", "-")
        if (lowered := re.sub(r"[^\w-]", "", name.lower())) != name:
            heading.insert(0, page.new_tag("span", id=lowered))
    for link in page.select("a[href]"):
        if (address := _address(str(link["href"]), source, targets)) is None:
            link.unwrap()
        else:
            link["href"] = address
    top = bottom = ""
    if names := list(site):
        following = names[names.index(targets[source].name) + 1 :][:1]
        onwards = "".join(_link(name, f"Next: {site[name]}") for name in following)
        top, bottom = (f"<nav>{_link('index.html', 'Contents')}{on}</nav>" for on in ("", onwards))
    assets = page_assets() if page.select("[data-canfield-replay], [data-canfield-course]") else ""
    body = f"{top}<main>{page}</main>{bottom}{assets}"
    return html_document(title_of(page, source), _STYLE, body)


def _link(name: str, words: str) -> str:
    return f'<a href="{quote(name)}">{escape(words)}</a>'


def _address(given: str, source: Path, targets: Mapping[Path, Path]) -> str | None:
    """Where a link leads from the saved page. None is a lesson or a note that is not there."""
    parts = urlsplit(given)
    if parts.scheme or parts.netloc or not parts.path.endswith((".ipynb", ".md")):
        return given
    named, fragment = Path(unquote(parts.path)), parts.fragment and f"#{parts.fragment}"
    for notebook, target in targets.items():
        if notebook.resolve() == (source.parent / named).resolve():
            return quote(target.name) + fragment
    earlier = named.with_suffix(".html") if named.suffix == ".ipynb" else named
    is_saved = (targets[source].parent / earlier).is_file()
    return quote(earlier.as_posix()) + fragment if is_saved else None


def _formula(tex: str, display: str) -> str:
    """MathML, which browsers set with no script or font from the network."""
    from latex2mathml.converter import convert

    # The library knows neither of these two environments by this name.
    known = re.sub(r"\\(begin|end)\{equation\*?\}", "", tex).replace("{aligned}", "{split}")
    try:
        return convert(known.replace("{align}", "{align*}"), display=display)
    except Exception:  # its errors have no class in common
        return f"<code>{escape(tex)}</code>"


def typeset(lesson: Any, source: Path) -> Any:
    """The notebook's cells as a tree of HTML."""
    from bs4 import BeautifulSoup
    from jinja2 import pass_context
    from nbconvert import HTMLExporter
    from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
    from traitlets.config import Config

    class Renderer(IPythonRenderer):
        def inline_math(self, body: str) -> str:
            return _formula(body, "inline")

        def block_math(self, body: str) -> str:
            return _formula(body, "block")

        def latex_environment(self, name: str, body: str) -> str:
            return _formula(rf"\begin{{{name}}}{body}\end{{{name}}}", "block")

    @pass_context
    def markdown(context: Any, text: str) -> str:
        renderer = Renderer(
            escape=False,
            attachments=context.get("cell", {}).get("attachments", {}),
            embed_images=True,
            path=str(source.parent),
            exclude_anchor_links=True,
        )
        return MarkdownWithMath(renderer).render(text)

    exporter = HTMLExporter(
        config=Config({"NbConvertBase": {"display_data_priority": _SHOWN}}),
        filters={"markdown2html": markdown},
        log=Logger(__name__, ERROR),  # or it warns of each plot with no description
        template_name="basic",
        exclude_input_prompt=True,
        exclude_output_prompt=True,
    )
    body, _ = exporter.from_notebook_node(lesson, {"metadata": {"path": str(source.parent)}})
    return BeautifulSoup(body, "html.parser")
