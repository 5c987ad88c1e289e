"""A Sphinx extension that links every entry of the reference to its definition.

viewcode does most of it. It overlooks constants and attributes, and its links back to the reference
assume that all of a module's names are listed under one import path.
"""

import ast
import inspect
import re
from importlib import import_module
from pkgutil import resolve_name
from typing import Any

from sphinx.pycode import ModuleAnalyzer

_LINK_BACK = re.compile(r'(id="([\w.]+)">\n<a class="viewcode-back" href="[^"#]*#)[\w.]+')


def setup(app: Any) -> dict[str, bool]:
    app.setup_extension("sphinx.ext.viewcode")
    app.connect("viewcode-follow-imported", _home)
    app.connect("viewcode-find-source", _definitions)
    app.connect("html-page-context", _point_links_back)
    return {"parallel_read_safe": True}


def _home(app: Any, module: str, name: str) -> str:
    """The module that defines this function or constant, or the class of this member."""
    return str(getattr(resolve_name(f"{module}:{name.partition('.')[0]}"), "__module__", module))


def _definitions(app: Any, module: str) -> tuple[str, dict[str, tuple[str, int, int]]]:
    """A module's source, and the lines of each definition, assignments included."""
    analyzer, source = ModuleAnalyzer.for_module(module), inspect.getsource(import_module(module))
    analyzer.find_tags()
    tags, tree = dict(analyzer.tags), ast.parse(source)
    classes = {f"{node.name}.": node for node in tree.body if isinstance(node, ast.ClassDef)}
    scopes: dict[str, ast.Module | ast.ClassDef] = {"": tree, **classes}
    for prefix, scope in scopes.items():
        for node in scope.body:
            if isinstance(node, ast.Assign | ast.AnnAssign):
                target = node.targets[0] if isinstance(node, ast.Assign) else node.target
                lines = node.lineno, node.end_lineno or node.lineno
                tags[prefix + ast.unparse(target)] = ("other", *lines)
    return source, tags


def _point_links_back(app: Any, page: str, template: str, context: Any, tree: Any) -> None:
    if not page.startswith("_modules/"):
        return
    module = page.removeprefix("_modules/").replace("/", ".")

    def to_its_entry(link: re.Match[str]) -> str:
        return next(
            link[1] + entry.node_id
            for path, entry in app.env.domains["py"].objects.items()
            if path.endswith(f".{link[2]}") and _is_defined_in(module, path, link[2])
        )

    context["body"] = _LINK_BACK.sub(to_its_entry, context["body"])


def _is_defined_in(module: str, path: str, name: str) -> bool:
    listed_under = path.removesuffix(f".{name}")
    return (
        inspect.ismodule(resolve_name(listed_under)) and _home(None, listed_under, name) == module
    )
