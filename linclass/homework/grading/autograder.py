"""The program that Gradescope runs on each upload."""

import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from linclass.homework.authoring.master import read_master
from linclass.homework.checking import otter_tests
from linclass.homework.errors import HomeworkError, Ungradable
from linclass.homework.grading.intake.clutter import sort_out
from linclass.homework.grading.intake.uploads import uploads_in
from linclass.homework.running.grade_notebook import grade_cells
from linclass.homework.running.limits import Limits
from linclass.homework.running.other_questions import (
    counted_but_absent,
    earning_nothing,
    present_but_left_out,
)
from linclass.homework.running.submitted_notebook import read_cells


def _results(root: Path) -> dict[str, Any]:
    """A failure of our own is left to crash, so that Gradescope does not blame the student."""
    left_out = root / "source" / "left-out.json"
    without = json.loads(left_out.read_bytes()) if left_out.exists() else []
    master = read_master(root / "source" / "master" / "master.ipynb", without)
    limits = Limits(**json.loads((root / "source" / "limits.json").read_bytes()))
    try:
        cells = read_cells(_notebook(root / "submission"), master.name)
        outcomes, notes, _ = grade_cells(master, cells, limits)
    except Ungradable as error:
        # Gradescope has no way to say "no mark", so the message must do it.
        return {"score": 0, "output": f"Not graded: {error}. Upload your one .ipynb file again."}
    if extra := present_but_left_out(master, cells):
        notes.insert(0, earning_nothing(extra))
    if absent := counted_but_absent(master, cells):
        notes.insert(
            0,
            f"Your notebook leaves out {', '.join(absent)}, but this autograder is for a version "
            "that does not. If you got the notebook that way, tell your instructor.",
        )
    tests = []
    for name, every in outcomes.items():
        for hidden, visibility in [(False, "visible"), (True, "after_published")]:
            if part := [outcome for outcome in every if outcome.hidden == hidden]:
                entry = {
                    "name": f"{name}, {'hidden' if hidden else 'public'} checks",
                    "score": otter_tests.score(part),
                    "max_score": round(sum(outcome.points for outcome in part), 4),
                    "output": "\n".join(otter_tests.describe_failures(part)),
                }
                tests.append(entry | {"output_format": "text", "visibility": visibility})
    return {"tests": tests, "output": "\n".join(notes), "output_format": "text"}


def _notebook(folder: Path) -> bytes:
    with suppress(HomeworkError), uploads_in(folder) as uploads:
        notebooks = [file for file in sort_out(uploads).work if file.is_notebook]
        if len(notebooks) > 1:
            raise Ungradable(f"there are {len(notebooks)} notebooks")
        if notebooks:
            return notebooks[0].read()
    raise Ungradable("there is no notebook")


if __name__ == "__main__":
    results = Path(sys.argv[1], "results")
    results.mkdir(exist_ok=True)
    (results / "results.json").write_text(json.dumps(_results(results.parent), indent=1), "utf-8")
