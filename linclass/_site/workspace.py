"""A student's own copy of the notebooks."""

from pathlib import Path

from linclass._site.edition.contents import START
from linclass._site.edition.notebooks import students_edition
from linclass._tooling import installation


def write_notebooks(source: Path, folder: Path) -> None:
    """Write the students' edition. No file that exists is touched."""
    written, kept = [], []
    for name, content in students_edition(source, together=True).items():
        target = folder / name
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
            written.append(target)
        elif target.read_bytes() != content:
            kept.append(target)
    print(f"Wrote {len(written)} {'notebook' if len(written) == 1 else 'notebooks'} to {folder}.")
    if kept:
        print("These differ from the book's, and are left as they are. For a fresh copy of one,")
        print("rename it and run this again.", *kept, sep="\n  ")
    if not installation.has_extra("lab"):
        print(f"To install JupyterLab: {installation.install_command('lab')}")
    print(f'To open them: jupyter lab "{folder}"\nBegin with {START}.')
