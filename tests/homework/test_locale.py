"""The commands, where Python's default encoding is not UTF-8, as on most of Windows."""

import json
import os
import subprocess
import sys
import zipfile

# Every machine has this locale. Its encoding is ASCII, or on Windows the system's code page.
NARROW = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
NARROW.pop("PYTHONIOENCODING", None)
COMMANDS = """
import locale, sys
from linclass.cli import main
assert "utf" not in locale.getpreferredencoding().lower()
for command in sys.argv[1:]:
    main(["homework", *command.split()])
"""


def test_every_command_works_on_greek_tests_and_chinese_names(course):
    def python(*arguments):
        subprocess.run([sys.executable, *arguments], cwd=course.root, env=NARROW, check=True)

    master = course.master.read_text("utf-8")
    course.master.write_text(master.replace("Not twice", "Not 2α").replace("Why", "Why λ"), "utf-8")
    course.submit("李明", double="print('α'); return 2", answer="Since θ = 2.")
    course.submit("王芳")
    python(
        "-c",
        COMMANDS,
        "release hw9.ipynb --out release",
        "samples hw9.ipynb --out samples",
        "grade hw9.ipynb inbox --out graded",
    )
    assert "Why λ" in (course.root / "release/student/hw9.ipynb").read_text("utf-8")
    assert "Not 2α" in course.feedback("李明")
    assert "Since θ" in (course.out / "written/q2.html").read_text("utf-8")

    course.mark("student,q2\n李明,1\n王芳,2\n")
    (course.root / "book.csv").write_text("Student,ID,hw9 (1)\n李明,1,\n王芳,2,\n", "utf-8")
    course.grade()  # in the usual locale, as a colleague with the same folder might
    python("-c", COMMANDS, "export graded --gradebook book.csv --out new.csv")
    assert not (course.out / "kept").exists()
    assert (course.root / "new.csv").read_text("utf-8").split()[-2:] == ["李明,1,6", "王芳,2,10"]

    with zipfile.ZipFile(course.root / "release/instructor/hw9-gradescope.zip") as archive:
        archive.extractall(course.root / "source")
    (course.inbox / "王芳.ipynb").unlink()
    course.inbox.rename(course.root / "submission")
    python("-m", "linclass.homework.grading.autograder", ".")
    tests = json.loads((course.root / "results/results.json").read_bytes())["tests"]
    assert [test["score"] for test in tests] == [1, 0, 1, 3]
    assert "Not 2α" in tests[1]["output"]
