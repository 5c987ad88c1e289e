"""From a course system's download to a row for each student."""

import unicodedata
import zipfile

import pytest

from linclass.homework.grading.intake import uploads


def zipped(course, files):
    with zipfile.ZipFile(course.root / "download.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return course.root / "download.zip"


def outline(rows):
    return {
        name: (row["status"].removesuffix("; to mark: q2"), row["total"])
        for name, row in rows.items()
    }


def test_a_canvas_zip(course):
    right, wrong = course.notebook(), course.notebook(double="return 0")
    files = {
        "twice_11_999_hw9.ipynb": wrong,
        "twice_LATE_11_1000_hw9-1.ipynb": right,
        "twice_11_1001_notes.pdf": "%PDF",
        "twice_12_5_my_hw_2_3.IPYNB": wrong,
        "pdf_13_6_hw9.pdf": "%PDF",
        "renamed_14_7_hw9.ipynb": "%PDF-1.7",
        "cut_15_8_hw9.ipynb": right[:500],
        "other_16_9_hw8.ipynb": right.replace('"hw9"', '"hw8"'),
        "huge_17_10_hw9.ipynb": right + " " * uploads.MOST_BYTES,
        "list_18_11_hw9.ipynb": "[]",
        "__MACOSX/._twice_11_999_hw9.ipynb": "",
        ".DS_Store": "",
    }
    rows = course.grade(source=zipped(course, files))
    assert list(rows["twice (11)"]) == ["student", "status", "q1", "q2", "q3", "total", "max"]
    assert outline(rows) == {
        "cut (15)": ("not a readable notebook: the file is damaged", ""),
        "huge (17)": ("the file is over the limit of 25 MB", ""),
        "list (18)": ("not a readable notebook: the file is damaged", ""),
        "other (16)": ("the notebook is hw8, not hw9", ""),
        "pdf (13)": ("no notebook, only pdf_13_6_hw9.pdf", ""),
        "renamed (14)": ("not a readable notebook: the file is a PDF", ""),
        "twice (11)": ("graded; late; took twice_LATE_11_1000_hw9-1.ipynb, of 2 notebooks", "8"),
        "twice (12)": ("graded", "4"),
    }
    assert {row["max"] for row in rows.values()} == {"10"}


@pytest.mark.parametrize("wrapper", ["", "downloads/"])
def test_a_moodle_zip(course, wrapper):
    right = course.notebook()
    files = {
        unicodedata.normalize("NFD", "Élève Un_21_assignsubmission_file_/hw9.ipynb"): right,
        "Same Name_22_assignsubmission_file/hw9.ipynb": right,
        "Same Name_23_assignsubmission_file_hw9.ipynb": course.notebook(cut="return 0"),
        "Same Name_23_assignsubmission_onlinetext_/onlinetext.html": "",
    }
    rows = course.grade(source=zipped(course, {wrapper + k: v for k, v in files.items()}))
    totals = {name: row["total"] for name, row in rows.items()}
    assert totals == {"Élève Un (21)": "8", "Same Name (22)": "8", "Same Name (23)": "4"}


def test_names_in_a_zip_never_lead_out_of_the_folder_or_become_formulas(course):
    names = ["../../escaped", f"{course.root}/absolute", "..\\back", "=1+1", "@a", "A b", "a_b"]
    before = set(course.root.parent.glob("*.*")) | set(course.root.glob("*.ipynb"))
    rows = course.grade(
        source=zipped(course, {f"{name}.ipynb": course.notebook() for name in names})
    )
    assert set(course.root.parent.glob("*.*")) | set(course.root.glob("*.ipynb")) == before
    assert len(rows) == len(list(course.out.glob("feedback/*"))) == len(names)
    assert {"'=1+1", "'@a", "escaped", "back"} <= rows.keys() == course.sheet("marks.csv").keys()


def test_a_plain_folder_names_students_by_their_files(course):
    for name in ["a.b", "a_2026_10_final", "007"]:
        course.submit(name)
    for folder in ["first", "second", "first/.ipynb_checkpoints"]:
        (course.inbox / folder).mkdir()
        course.submit(f"{folder}/hw9")
    assert outline(course.grade()) == dict.fromkeys(
        ["007", "a.b", "a_2026_10_final", "first", "second"], ("graded", "8")
    )


@pytest.mark.parametrize(
    ("name", "message"),
    [("absent", "no file or folder"), ("inbox", "no notebook in"), ("cut.zip", "not a whole zip")],
)
def test_a_source_without_submissions_is_refused(course, name, message):
    (course.root / "cut.zip").write_bytes(b"PK\x03\x04")
    with pytest.raises(SystemExit, match=message):
        course.grade(source=course.root / name)
    assert not course.out.exists()


def test_where_the_dates_cannot_decide_the_best_notebook_is_taken(course):
    blank = course.notebook(double="...", cut="...", answer="")
    right, wrong = course.notebook(), course.notebook(double="return 0")
    handed_in = {  # each with the minute at which it is dated
        "Tied_1": {"hw9": (blank, 0), "hw9 (1)": (right, 0)},
        "Dated_2": {"old": (right, 0), "new": (wrong, 30)},
        "Blank_3": {"old": (wrong, 0), "new": (blank, 30)},
        "Written_4": {"a": (course.notebook(answer=""), 0), "b": (right, 0)},
    }
    files = {}
    for who, notebooks in handed_in.items():
        for name, (content, minute) in notebooks.items():
            path = f"{who}_assignsubmission_file/{name}.ipynb"
            files[zipfile.ZipInfo(path, (2026, 1, 1, 9, minute, 0))] = content
    assert outline(course.grade(source=zipped(course, files))) == {
        "Tied (1)": ("graded; took hw9 (1).ipynb, of 2 notebooks", "8"),
        "Dated (2)": ("graded; took new.ipynb, of 2 notebooks", "4"),
        "Blank (3)": ("graded; took old.ipynb, of 2 notebooks", "4"),
        "Written (4)": ("graded; took b.ipynb, of 2 notebooks", "8"),
    }
    looks = (course.out / "needs-a-look.txt").read_text("utf-8")
    assert "the dates cannot decide" in looks
    assert "the newest was taken. Points for code: new.ipynb: 4, old.ipynb: 8" in looks


def test_looks_about_the_download_and_about_the_run_both_last(course, capsys):
    course.submit("ann", double="return 0", cut="return 0")
    (course.inbox / "ann.png").write_bytes(b"photo")
    for options in [[], [], ["--all-again"]]:
        course.grade(*options)
        printed = capsys.readouterr().out
        assert printed.count("also handed in ann.png") == printed.count("no check passed") == 1
    assert printed.endswith(f"linclass homework mark {course.out}\n")
    (course.inbox / "ann.png").unlink()
    course.grade()
    printed = capsys.readouterr().out
    assert "no check passed" in printed
    assert "ann.png" not in printed
