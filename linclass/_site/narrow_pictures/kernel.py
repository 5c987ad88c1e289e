"""An IPython extension that saves a narrow drawing of each figure that a notebook makes a PNG of.

It watches `print_figure`, through which both `plt.show()` and a widget's `savefig` go. It writes
only files, so the notebook's outputs are the same with it as without.
"""

import hashlib
import warnings
from contextlib import suppress
from functools import wraps
from io import BytesIO
from pathlib import Path
from typing import Any

from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.image import imsave

from linclass._site.narrow_pictures import FOLDER
from linclass._site.narrow_pictures.redraw import narrowed, pixels


def load_ipython_extension(shell: object) -> None:
    folder, print_figure = Path(FOLDER).resolve(), FigureCanvasBase.print_figure

    @wraps(print_figure)
    def print_twice(canvas: Any, filename: Any, *args: Any, **options: Any) -> Any:
        result = print_figure(canvas, filename, *args, **options)
        if isinstance(filename, BytesIO) and filename.getvalue().startswith(b"\x89PNG"):
            # Whatever goes wrong, the site can still show the wide picture.
            with suppress(Exception), warnings.catch_warnings(action="ignore"):
                _save_narrow(canvas.figure, filename.getvalue(), folder)
        return result

    FigureCanvasBase.print_figure = print_twice  # type: ignore[method-assign, assignment]


def _save_narrow(figure: Any, wide: bytes, folder: Path) -> None:
    if found := narrowed(figure):
        narrow, stacked = found
        name = f"{hashlib.sha256(wide).hexdigest()}-{'stacked' if stacked else 'squeezed'}.png"
        imsave(folder / name, pixels(narrow))
