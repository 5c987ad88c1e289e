"""How long `linclass homework grade` takes on a class of 120, for each assignment.

Of the 120, 90 are complete, 20 half done, 4 blank, 2 kill their process, 2 are PDFs and 2 have an
endless loop, which costs the whole default limit of 30 seconds. Each is run from its first cell.
"""

import csv
import os
import platform
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from linclass.homework.authoring.master import read_master
from linclass.homework.authoring.sample_class import samples

MASTERS = sorted((Path(__file__).parents[1] / "homework").glob("hw*.ipynb"))
CLASS = {"complete": 90, "half": 20, "blank": 4, "crash": 2, "pdf": 2, "loop": 2}


def grade(master: Path, folder: Path) -> tuple[float, int]:
    """The seconds taken, and how many students got all the points for code."""
    read, inbox = read_master(master), folder / "inbox"
    kinds = samples(read)
    kinds["loop"] = kinds["crash"].replace("os._exit(1)", "while True: pass")
    inbox.mkdir()
    for kind, count in CLASS.items():
        for number in range(count):
            (inbox / f"{kind}{number}.ipynb").write_text(kinds[kind], encoding="utf-8")
    command = [str(Path(sys.executable).with_name("linclass")), "homework", "grade", str(master)]
    start = time.perf_counter()
    subprocess.run([*command, inbox, "--out", folder / "out"], check=True, capture_output=True)
    seconds = time.perf_counter() - start
    with (folder / "out" / "grades.csv").open(encoding="utf-8-sig") as file:
        full = f"{sum(question.points for question in read.coded):g}"
        return seconds, sum(row["total"] == full for row in csv.DictReader(file))


if __name__ == "__main__":
    print("python benchmarks/grading.py")
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    print("| Assignment | Seconds for 120 | Full marks for code (94 expected) |\n|---|--:|--:|")
    for master in MASTERS:
        with tempfile.TemporaryDirectory() as scratch:
            seconds, full_marks = grade(master, Path(scratch))
        print(f"| {master.stem} | {seconds:.0f} | {full_marks} |", flush=True)
