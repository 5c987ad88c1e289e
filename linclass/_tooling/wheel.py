"""This installation as a wheel. Making it needs neither the repository nor a network."""

import subprocess
import sys
import tempfile
from importlib.metadata import distribution, version
from pathlib import Path

from linclass._tooling.installation import PACKAGE, copy_book, copy_files, visible_files

_WHEEL = "Wheel-Version: 1.0\nGenerator: linclass\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def wheel_name() -> str:
    return f"linclass-{version('linclass')}-py3-none-any.whl"


def make_wheel(book: Path | None = None) -> bytes:
    """The package and, given the folder of a _config.yml, that book within it."""
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch, "tree")
        code = [path for path in visible_files(PACKAGE) if path.parts[0] != "_book"]
        copy_files(PACKAGE, code, tree / "linclass")
        if book:
            copy_book(book, tree / "linclass" / "_book")
        for name, text in _metadata().items():
            path = tree / f"linclass-{version('linclass')}.dist-info" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        pack = [sys.executable, "-P", "-m", "wheel", "pack", str(tree), "--dest-dir", scratch]
        subprocess.run(pack, check=True, stdout=subprocess.DEVNULL)
        return Path(scratch, wheel_name()).read_bytes()


def _metadata() -> dict[str, str]:
    # In a clone, Python may find setuptools' egg-info first, which is laid out differently.
    read = distribution("linclass").read_text
    licence = read("licenses/LICENSE") or (PACKAGE.parent / "LICENSE").read_text("utf-8")
    return {
        "METADATA": read("METADATA") or read("PKG-INFO") or "",
        "WHEEL": _WHEEL,
        "entry_points.txt": read("entry_points.txt") or "",
        "licenses/LICENSE": licence,
    }
