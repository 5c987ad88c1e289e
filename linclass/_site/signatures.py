"""A Sphinx extension that shows a widget's own arguments, and not those of traitlets' `__new__`."""

from typing import Any

from sphinx.util.inspect import signature, stringify_signature


def setup(app: Any) -> dict[str, bool]:
    app.setup_extension("sphinx.ext.autodoc")
    app.connect("autodoc-process-signature", _from_init)
    return {"parallel_read_safe": True}


def _from_init(app: Any, kind: str, name: str, thing: Any, *_: Any) -> tuple[str, None] | None:
    if name == "linclass.penalties.Penalty":  # a protocol is not called
        return "", None
    if kind != "class" or not name.startswith("linclass.widgets."):
        return None
    own = signature(thing.__init__, bound_method=True)
    return stringify_signature(own, show_annotation=False, show_return_annotation=False), None
