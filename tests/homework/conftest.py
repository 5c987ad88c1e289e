"""An instructor's own small master, and a course that is run through the command line."""

import csv
import io

import nbformat
import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as text
from nbformat.v4 import new_raw_cell as raw

from linclass.cli import main
from linclass.homework.authoring.master import read_master


def coded(name, function, body, public, hidden, config=""):
    def test(title, claim):
        return f"def {title}({function}):\n    assert {claim}\n{title}({function})"

    return [
        raw(f"# BEGIN QUESTION\nname: {name}\npoints: [1, 3]{config}"),
        text(f"Write `{function}`."),
        raw("# BEGIN SOLUTION"),
        code(f"def {function}(x):\n    return {body}  # SOLUTION"),
        raw("# END SOLUTION"),
        raw("# BEGIN TESTS"),
        code(test("test_small", public)),
        code("# HIDDEN\n" + test("test_large", hidden)),
        raw("# END TESTS"),
        raw("# END QUESTION"),
    ]


@pytest.fixture
def course(tmp_path):
    cells = [
        raw("# ASSIGNMENT CONFIG\nname: hw9\ntests:\n  ok_format: false\nfiles: [data/words.txt]"),
        text("# Sums"),
        *coded(
            "q1", "double", "2 * x", "double(1) == 2, 'Twice'", "double(4321) == 8642, 'Not twice'"
        ),
        raw("# BEGIN QUESTION\nname: q2\npoints: 2\nmanual: true"),
        text("Why?"),
        raw("# BEGIN SOLUTION"),
        text("Since $x + x = 2x$. **Rubric** two for the sum."),
        raw("# END SOLUTION"),
        raw("# END QUESTION"),
        code("words = open('data/words.txt').read()"),
        *coded(
            "q3",
            "cut",
            "x.split()",
            "cut('a b') == ['a', 'b']",
            "cut(open('data/words.txt').read()) == ['c', 'd']",
            "\nfrom_scratch: true",
        ),
    ]
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "words.txt").write_text("c d")
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "hw9.ipynb")
    return Course(tmp_path)


class Course:
    def __init__(self, root):
        self.root, self.master = root, root / "hw9.ipynb"
        self.inbox, self.out = root / "inbox", root / "graded"
        self.inbox.mkdir()

    def notebook(self, double="return 2 * x", cut="return x.split()", answer="Because.", first=""):
        """The student's notebook, filled in, as text."""
        notebook, bodies = read_master(self.master).student, {"def double": double, "def cut": cut}
        for cell in notebook.cells:
            if body := bodies.get(cell.source.partition("(")[0]):
                cell.source = cell.source.replace("...", body)
            elif "answer:q2" in cell.metadata.get("tags", []):
                cell.source = answer
        notebook.cells.insert(1, code(first, id="first"))
        return nbformat.writes(notebook)

    def submit(self, name, content=None, **answers):
        path = self.inbox / f"{name}.ipynb"
        path.write_text(self.notebook(**answers) if content is None else content, encoding="utf-8")

    def run(self, *arguments):
        main(["homework", *map(str, arguments)])

    def grade(self, *options, source=None):
        self.run("grade", self.master, source or self.inbox, "--out", self.out, *options)
        return self.sheet("grades.csv")

    def sheet(self, name):
        rows = csv.DictReader(io.StringIO((self.out / name).read_text("utf-8-sig")))
        return {row["student"]: row for row in rows}

    def mark(self, content, encoding="utf-8"):
        (self.out / "marks.csv").write_bytes(content.encode(encoding))

    def feedback(self, name):
        (path,) = self.out.glob(f"feedback/{name}-*.txt")
        return " ".join(path.read_text("utf-8").split())
