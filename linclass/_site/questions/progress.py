"""What there is to answer on each page: every node that has the class `answerable`."""

import json
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.util import logging

_LIST = "linclass-answerable.js"
_OVERVIEW = "your-progress"
_KINDS = {"check": "checks", "in-page": "code"}  # by class; any other is practice
_SCRIPTS = {
    "checks": ["linclass-checks.js"],
    "practice": ["linclass-marking.js", "linclass-practice.js"],
}


def setup(app: Any) -> dict[str, bool]:
    app.connect("doctree-read", _add_the_overview, priority=450)  # before Sphinx lists sections
    app.connect("doctree-read", _collect, priority=700)
    app.connect("env-get-updated", _write_the_list, priority=700)  # after it numbers the chapters
    app.connect("html-page-context", _add_scripts)
    return {"parallel_read_safe": True}


def _add_the_overview(app: Any, tree: Any) -> None:
    page = tree.next_node(nodes.section)
    if page and app.env.docname == app.config.root_doc and len(app.env.found_docs) > 1:
        anchor = f"{_OVERVIEW}-so-far" if _OVERVIEW in tree.ids else _OVERVIEW
        section = nodes.section(ids=[anchor], classes=["lq-overview", "screen-only"])
        section += nodes.title(text="Your progress")
        note = "<noscript><p>Keeping your progress needs JavaScript.</p></noscript>"
        section += nodes.raw(text=note, format="html")
        page += section


def _collect(app: Any, tree: Any) -> None:
    found: dict[str, list[str]] = {}
    for node in tree.findall(nodes.Element):
        if "answerable" not in node["classes"]:
            continue
        if not node["ids"]:
            message = "This has the class `answerable`, so it needs a label to keep progress under."
            logging.getLogger(__name__).warning(message, location=node)
            continue
        kind = next((_KINDS[name] for name in node["classes"] if name in _KINDS), "practice")
        found.setdefault(kind, []).append(node["ids"][0])
    # Sphinx forgets a page's metadata when it rereads or drops the page.
    app.env.metadata[app.env.docname]["linclass_answerable"] = found


def _write_the_list(app: Any, env: Any) -> list[str]:
    """In a file of its own, so that a page which is not rebuilt still gets the new counts."""
    if app.builder.format == "html":
        pages = [
            {"name": name, "title": _title(env, name), "url": app.builder.get_target_uri(name)}
            | {"ids": ids}
            for name in env.collect_relations()
            if (ids := env.metadata[name].get("linclass_answerable"))
        ]
        path = Path(app.outdir, "_static", _LIST)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"window.linclassAnswerable = {json.dumps(pages)};\n", "utf-8")
    return []


def _title(env: Any, name: str) -> str:
    number = env.toc_secnumbers.get(name, {}).get("", ())
    return "".join(f"{part}." for part in number) + " " * bool(number) + env.titles[name].astext()


def _add_scripts(app: Any, page: str, template: str, context: Any, tree: Any) -> None:
    app.add_js_file("linclass-progress.js", priority=400, **{"data-page": page})
    overview = context["pathto"](app.config.root_doc)
    app.add_js_file(_LIST, loading_method="defer")
    app.add_js_file("linclass-summary.js", loading_method="defer", **{"data-overview": overview})
    for kind in app.env.metadata.get(page, {}).get("linclass_answerable", {}):
        for script in _SCRIPTS.get(kind, []):
            app.add_js_file(script, loading_method="defer")
