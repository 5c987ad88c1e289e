"""A student's own copy of the notebooks."""

from pathlib import Path

from linclass._tooling import installation


def write_notebooks(source: Path, folder: Path) -> None:
    """Write the notebooks and the pages that they link to. No file that exists is touched."""
    pages = [path for path in installation.book_files(source) if path.suffix in (".ipynb", ".md")]
    written, kept = [], []
    for page in pages:
        target, content = folder.joinpath(*page.parts[1:]), (source / page).read_bytes()
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
            written.append(target)
        elif target.read_bytes() != content:
            kept.append(target)
    count = sum(path.suffix == ".ipynb" for path in written)
    print(f"Wrote {count} notebook{'s' * (count != 1)} to {folder}.")
    if kept:
        print("These differ from the book's, and are left as they are. For a fresh copy of one,")
        print("rename it and run this again.", *kept, sep="\n  ")
    if not installation.has_extra("lab"):
        print(f"For JupyterLab and the homework's checks: {installation.install_command('lab')}")
    print(f'To open them: jupyter lab "{folder}"')
