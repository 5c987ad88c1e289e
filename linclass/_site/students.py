"""A Sphinx extension that puts on the site what a student takes from it.

That is the wheel, and the students' edition, to which it points every download and launch button.
"""

from pathlib import Path
from typing import Any
from urllib.parse import quote

from sphinx.addnodes import download_reference

from linclass._site.edition.contents import listed_pages
from linclass._site.edition.notebooks import students_edition
from linclass._site.installing import fill_in_address, install_files
from linclass._tooling.address import EDITION_BRANCH, read_address

FOLDER = "notebooks"
# Loaded from here, because an instructor's own _config.yml may be older than they are.
_EXTENSIONS = [
    "slides.links",
    "syllabus.extension",
    "search",
    "reading",
    "narrow_pictures",
    "questions",
    "tasks.extension",
]


def setup(app: Any) -> dict[str, bool]:
    # `linclass book` builds from a copy whose notebooks it has run, and names the original here.
    app.add_config_value("linclass_source", "", "env")
    for name in _EXTENSIONS:
        app.setup_extension(f"linclass._site.{name}")
    app.connect("config-inited", _tidy_addresses)
    app.connect("source-read", _name_the_wheel)
    app.connect("doctree-read", _point_download_links, priority=501)  # after Sphinx lists them
    app.connect("html-page-context", _point_buttons, priority=502)  # after the theme makes them
    app.connect("build-finished", _write_files)
    return {"parallel_read_safe": True}


def _source(app: Any) -> Path:
    return Path(app.config.linclass_source or app.srcdir)


def _notebooks(app: Any) -> dict[str, str]:
    """The edition's file for each page that is a notebook."""
    source = _source(app)
    return {n: file for n, file, _ in listed_pages(source) if (source / f"{n}.ipynb").exists()}


def _tidy_addresses(app: Any, config: Any) -> None:
    address = read_address(_source(app))
    config.html_baseurl = address.site or ""
    config.html_theme_options["repository_url"] = address.repository or ""


def _name_the_wheel(app: Any, page: str, text: list[str]) -> None:
    text[0] = fill_in_address(text[0], read_address(_source(app)))


def _point_download_links(app: Any, tree: Any) -> None:
    page = app.env.docname
    for link in tree.findall(download_reference):
        name = app.env.relfn2path(link["reftarget"], page)[0].removesuffix(".ipynb")
        if file := _notebooks(app).get(name):
            link["refuri"] = "../" * page.count("/") + f"{FOLDER}/{file}"
            app.env.dlfiles.pop(f"{name}.ipynb", None)  # or Sphinx would publish the source too


def _point_buttons(app: Any, page: str, template: str, context: Any, tree: Any) -> None:
    if not (file := _notebooks(app).get(page)):
        return
    for group in context["header_buttons"]:
        for button in group.get("buttons", []):
            if button.get("label") == "download-source-button":
                button["url"] = context["pathto"](f"{FOLDER}/{file}", 1)
    if repository := read_address(_source(app)).repository:
        group = {"type": "group", "label": "launch-buttons", "icon": "fas fa-rocket"}
        group |= {"tooltip": "Run this notebook online", "buttons": _launchers(repository, file)}
        context["header_buttons"].insert(0, group)


def _launchers(repository: str, file: str) -> Any:
    host, name = repository.removeprefix("https://").split("/", 1)
    binder = f"gh/{name}" if host == "github.com" else f"gl/{quote(name, safe='')}"
    links = {"Binder": f"https://mybinder.org/v2/{binder}/{EDITION_BRANCH}?urlpath=lab/tree/{file}"}
    if host == "github.com":  # Colab opens notebooks from nowhere else
        colab = "https://colab.research.google.com/github"
        links["Colab"] = f"{colab}/{name}/blob/{EDITION_BRANCH}/{file}"
    icons = {"Binder": "logo_binder.svg", "Colab": "logo_colab.png"}
    return [
        {"type": "link", "text": service, "tooltip": f"Open on {service}", "url": url}
        | {"icon": f"_static/images/{icons[service]}"}
        for service, url in links.items()
    ]


def _write_files(app: Any, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    source, notebooks = _source(app), _notebooks(app)
    edition = students_edition(source, together=False)
    files = install_files(source) | {f"{FOLDER}/{f}": edition[f] for f in notebooks.values()}
    for name, content in files.items():
        Path(app.outdir, name).parent.mkdir(parents=True, exist_ok=True)
        Path(app.outdir, name).write_bytes(content)
    for name in notebooks:  # Sphinx's copies, with their checks and their MyST
        Path(app.outdir, "_sources", f"{name}.ipynb").unlink(missing_ok=True)
