"""The program behind `make homework`: the site's copies, to which the site adds an install cell."""

import sys
from pathlib import Path

import nbformat

from linclass.homework.authoring.master import read_master
from linclass.homework.authoring.rehearsal import check_solution
from linclass.homework.errors import HomeworkError
from linclass.homework.running.limits import GRADESCOPE

if __name__ == "__main__":
    masters, copies = map(Path, sys.argv[1:])
    try:
        for master in map(read_master, sorted(masters.glob("hw*.ipynb"))):
            check_solution(master, GRADESCOPE)
            nbformat.write(master.student, copies / master.path.name)
            print(f"Wrote {copies / master.path.name}.")
    except HomeworkError as error:
        sys.exit(str(error))
