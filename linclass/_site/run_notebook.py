"""The program that runs one notebook, and stores its outputs in it.

It has a process to itself because nbclient can handle Ctrl-C only in a main thread.
"""

import sys
from pathlib import Path

import nbclient
import nbformat

from linclass._site import narrow_pictures


def run_notebook(path: str) -> None:
    notebook = nbformat.read(path, 4)
    in_python = notebook.metadata.get("kernelspec", {}).get("language", "python") == "python"
    for_phones = in_python and Path(narrow_pictures.FOLDER).is_dir()
    nbclient.execute(
        notebook,
        timeout=600,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=[f"--ext={narrow_pictures.__name__}.kernel"] if for_phones else [],
    )
    for cell in notebook.cells:
        for output in cell.get("outputs", []):  # a widget's link would outlive its kernel
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    run_notebook(sys.argv[1])
