"""The pinned Pyodide, which is Python for a browser. As a program, this fetches it."""

import base64
import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

VERSION = "314.0.8"
_SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
_NAME = f"pyodide-{VERSION}.tgz"
_NEEDED = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
]
_PATIENCE = 300  # seconds


def archive() -> Path:
    """The install step's copy or else, since a build must not change an installation, a cache's."""
    import platformdirs  # from the `book` extra

    installed = _installed()
    return installed if installed.exists() else platformdirs.user_cache_path("linclass") / _NAME


def _installed() -> Path:
    return Path(sys.prefix, "share", "linclass", _NAME)


def fetch(install: bool = False) -> str | None:
    """Fetch it unless it is here. If that fails, return what the site will lack, and why."""
    path = _installed() if install else archive()
    if path.exists() or not (reason := _download(path)):
        return None
    return (
        f"Python in the page is left out of the site, because {reason}. Each chapter's "
        '"Write the algorithm" is shown as an ordinary exercise. Mend that, and build again.'
    )


def files() -> dict[str, bytes]:
    """What a browser needs. Many servers give .mjs a type that it refuses, so those become .js."""
    with tarfile.open(archive()) as package:
        members = {name: package.extractfile(f"package/{name}") for name in _NEEDED}
        return {name.replace(".mjs", ".js"): file.read() for name, file in members.items() if file}


def _download(path: Path) -> str | None:
    if not (npm := shutil.which("npm")):
        return "npm, which comes with Node.js, is not installed"
    command = [npm, "pack", f"pyodide@{VERSION}", "--fetch-retries=0", "--loglevel=error"]
    try:
        with tempfile.TemporaryDirectory() as scratch:
            subprocess.run(
                command, cwd=scratch, stdout=subprocess.DEVNULL, timeout=_PATIENCE, check=True
            )
            content = Path(scratch, _NAME).read_bytes()
        if hashlib.sha512(content).digest() != base64.b64decode(_SHA512):
            return "what npm fetched is not the pinned Pyodide"
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".part")
        partial.write_bytes(content)
        partial.replace(path)
    except subprocess.SubprocessError:
        return "npm could not fetch Pyodide"
    except OSError as error:
        return f"Pyodide could not be stored ({error})"
    return None


if __name__ == "__main__":
    if lack := fetch(install=True):
        print(lack)
