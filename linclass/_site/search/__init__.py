"""A Sphinx extension that leads a reader to the section that teaches a thing.

`index` lists the built pages' sections, and the scripts in static/ search that list, in place of
Sphinx's search of whole pages. Links may also name a section, as in `page.ipynb#its-heading`.
"""

import json
from pathlib import Path
from typing import Any

from linclass._site.search.index import LEFT_OUT, PASSAGES, entries

_INDEX = "_static/search-index.js"  # a script, since a page opened from a file cannot fetch JSON


def setup(app: Any) -> dict[str, bool]:
    app.connect("config-inited", _configure)
    app.connect("doctree-read", _keep_out_of_sphinxs_index)
    app.connect("build-finished", _write_index)
    app.add_css_file("search-and-notation.css")
    for name in ["words", "ranking", "results", "sidebar"]:
        app.add_js_file(f"search-{name}.js", defer="defer")
    selectors = {"data-left-out": LEFT_OUT, "data-passages": PASSAGES}
    # It reads the formulas' TeX, so it must run before MathJax, whose priority is 500.
    app.add_js_file("search-landing.js", defer="defer", **selectors)
    return {"parallel_read_safe": True}


def _configure(app: Any, config: Any) -> None:
    config.html_static_path = [*config.html_static_path, str(Path(__file__).with_name("static"))]
    config.myst_heading_anchors = max(config.myst_heading_anchors, 3)
    config.html_theme_options["search_as_you_type"] = False  # search-results.js does that


def _keep_out_of_sphinxs_index(app: Any, tree: Any) -> None:
    """The theme loads that index with every page, and nothing reads it."""
    app.env.metadata[app.env.docname]["nosearch"] = ""


def _write_index(app: Any, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    pages = [page for page in app.env.collect_relations() if page in app.env.found_docs]
    found = json.dumps(entries(Path(app.outdir), pages), ensure_ascii=False, separators=(",", ":"))
    Path(app.outdir, _INDEX).write_text(f"BookSearch.entries = {found};\n", "utf-8")
