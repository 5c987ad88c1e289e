"""Writing an assignment's files: those for the students, and those for the instructor alone."""

from pathlib import Path

import nbformat

from linclass._tooling.address import address_for
from linclass._tooling.install_cell import with_install_cell
from linclass._tooling.outputs import write_files
from linclass.homework.authoring import gradescope_zip, unrecorded_files
from linclass.homework.authoring.master import Master, read_master
from linclass.homework.checking import otter_tests
from linclass.homework.errors import HomeworkError
from linclass.homework.running.limits import Limits
from linclass.homework.running.submitted_notebook import cells_of
from linclass.homework.running.supervisor import grade_cells


def release(master_path: Path, out: Path, limits: Limits) -> None:
    master = read_master(master_path)
    student = f"student/{master.path.name}"
    solution = f"instructor/{master.path.stem}-solution.ipynb"
    archive = f"instructor/{master.path.stem}-gradescope.zip"
    if master.path in ((out / student).resolve(), (out / solution).resolve()):
        raise HomeworkError("That --out would overwrite the master. Choose another.")
    handed_out = with_install_cell(master.student, address_for(master_path))
    check_solution(master, limits)
    files = {
        student: f"{nbformat.writes(handed_out)}\n".encode(),
        solution: f"{nbformat.writes(master.solution)}\n".encode(),
        archive: gradescope_zip.make_zip(master, limits),
    }
    for folder, names in [("student", master.student_files), ("instructor", master.grader_files)]:
        files |= {f"{folder}/{name}": (master.path.parent / name).read_bytes() for name in names}
    write_files(out, files, known=unrecorded_files.released_files(out, student, solution, archive))
    coded, written = (sum(q.points for q in each) for each in (master.coded, master.written))
    print(f"The solution earns all {coded:g} points for code. Written answers carry {written:g}.")
    print(f"Hand out {out / student}.\nKeep {out / solution} and {Path(archive).name} to yourself.")


def check_solution(master: Master, limits: Limits) -> None:
    outcomes, notes, _ = grade_cells(master, cells_of(master.solution), limits)
    for name, each in outcomes.items():
        if failures := list(otter_tests.describe_failures(each)):
            lines = [f"The master's own solution fails {name}, so nothing was written.", *failures]
            raise HomeworkError("\n".join([*lines, *notes]))
