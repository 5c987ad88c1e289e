"""A Sphinx extension that keeps the labels of the notebooks' pictures readable on a phone.

A phone is given the narrow drawing that `kernel.py` made of a picture. A wide picture that has
none, such as a stored output, keeps a readable width and scrolls sideways.
"""

import shutil
from pathlib import Path
from typing import Any

# If a notebook has this folder beside it, running it puts the narrow drawings there.
FOLDER = ".narrow_pictures"
_PHONE = "screen and (max-width: 600px)"  # as in the style sheet
_READABLE_WIDTH = 490  # likewise


def setup(app: Any) -> dict[str, bool]:
    app.connect("config-inited", _add_static_files)
    app.connect("doctree-resolved", _wrap_pictures)
    app.add_css_file("narrow_pictures.css")
    return {"parallel_read_safe": True}


def _add_static_files(app: Any, config: Any) -> None:
    config.html_static_path.append(str(Path(__file__).with_name("static")))


def _wrap_pictures(app: Any, tree: Any, page: str) -> None:
    from docutils import nodes  # the command line imports this module, and must start quickly

    if app.builder.format != "html":
        return
    for image in list(tree.findall(nodes.image)):
        if "cell_output" in image.parent["classes"] and (tags := _wrapper(app, image, page)):
            start, end = (nodes.raw("", tag, format="html") for tag in tags)
            image["classes"].append("no-scaled-link")  # Sphinx's link would be inside <picture>
            image.parent.replace(image, [start, image, end])


def _wrapper(app: Any, image: Any, page: str) -> tuple[str, str] | None:
    from sphinx.util.images import get_image_size
    from sphinx.util.osutil import relative_uri

    wide = Path(app.srcdir, image["uri"])
    images = relative_uri(app.builder.get_target_uri(page), "_images")
    link = f'<a class="reference internal image-reference" href="{images}/{wide.name}">'
    # myst-nb names a picture's file by its SHA-256, and so does `kernel.py`.
    if narrow := next(Path(app.srcdir, page).with_name(FOLDER).glob(f"{wide.stem}-*.png"), None):
        Path(app.outdir, "_images").mkdir(parents=True, exist_ok=True)
        shutil.copyfile(narrow, Path(app.outdir, "_images", narrow.name))
        width, height = get_image_size(str(narrow)) or (0, 0)
        layout = narrow.stem.rpartition("-")[2]
        return (
            f'<div class="linclass-picture-{layout}">{link}<picture><source media="{_PHONE}" '
            f'srcset="{images}/{narrow.name}" width="{width}" height="{height}">',
            "</picture></a></div>",
        )
    shown = image.get("width", "")
    width = int(shown) if shown.isdecimal() else (get_image_size(str(wide)) or (0, 0))[0]
    if width > _READABLE_WIDTH:  # reading/sideways.js gives it a cue and a tab stop
        return f'<div class="linclass-picture-wide">{link}', "</a></div>"
    return None
