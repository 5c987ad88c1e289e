"""A Sphinx extension that adds the buttons for Binder and Colab."""

from typing import Any

from linclass._tooling.address import _tidy_repository as tidy


def setup(app: Any) -> dict[str, bool]:
    app.connect("config-inited", _add_buttons)
    return {"parallel_read_safe": True}


def _add_buttons(app: Any, config: Any) -> None:
    options = config.html_theme_options
    if options.get("repository_url"):
        url = options["repository_url"] = tidy(options["repository_url"])
        options["launch_buttons"]["binderhub_url"] = "https://mybinder.org"
        if url.startswith("https://github.com/"):  # Colab opens notebooks from nowhere else
            options["launch_buttons"]["colab_url"] = "https://colab.research.google.com"
