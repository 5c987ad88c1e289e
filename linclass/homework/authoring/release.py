"""Writing an assignment's files: those for the students, and those for the instructor alone."""

from pathlib import Path

import nbformat

from linclass._tooling.address import address_for
from linclass._tooling.install_cell import with_install_cell
from linclass._tooling.outputs import write_files
from linclass.homework.authoring import gradescope_zip, unrecorded_files
from linclass.homework.authoring.master import read_master
from linclass.homework.authoring.rehearsal import rehearse
from linclass.homework.errors import HomeworkError
from linclass.homework.running.limits import Limits


def release(master_path: Path, out: Path, limits: Limits) -> None:
    master = read_master(master_path)
    student = f"student/{master.path.name}"
    solution = f"instructor/{master.path.stem}-solution.ipynb"
    archive = f"instructor/{master.path.stem}-gradescope.zip"
    if master.path in ((out / student).resolve(), (out / solution).resolve()):
        raise HomeworkError("That --out would overwrite the master. Choose another.")
    handed_out = with_install_cell(master.student, address_for(master_path))
    print("Running the solution, the master and the students' copy.", flush=True)
    findings = rehearse(master, limits)
    files = {
        student: f"{nbformat.writes(handed_out)}\n".encode(),
        solution: f"{nbformat.writes(master.solution)}\n".encode(),
        archive: gradescope_zip.make_zip(master, limits),
    }
    for folder, names in [("student", master.student_files), ("instructor", master.grader_files)]:
        files |= {f"{folder}/{name}": (master.path.parent / name).read_bytes() for name in names}
    write_files(out, files, known=unrecorded_files.released_files(out, student, solution, archive))
    coded, written = (sum(q.points for q in each) for each in (master.coded, master.written))
    print(*findings, sep="\n")
    print(f"The solution earns all {coded:g} points for code. Written answers carry {written:g}.")
    print(f"Hand out {out / student}.\nKeep {out / solution} and {Path(archive).name} to yourself.")
