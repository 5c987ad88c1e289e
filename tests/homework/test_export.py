"""Marks and feedback reach the right student, by Canvas's and Moodle's own rules for an upload."""

import csv
import io
import re
import zipfile
from dataclasses import replace

import nbformat
import pytest

from linclass.homework.grading.folder import Folder
from linclass.homework.grading.marks.markbook import Mark, Markbook
from linclass.homework.grading.marks.rubric import Item

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Notes,Quiz (7),hw9 (8),Current Score
    Points Possible,,,,,,5.00,10.00,(read only)
"Ames, Ada",11,S1,ada,A,shy,4.00,,80
"Birch, Bo",12,S2,bo,A,,3.00,,60
"O'Neil, Zoë",13,S3,zoe,A,,,,
"Dunn, Di",14,S4,di,A,,,,
"""
GROUPS = """\
name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id
"Ames, Ada",11,S1,ada,A,Team_3,71,
"Birch, Bo",12,S2,bo,A,Team Blue,72,
"O'Neil, Zoë",13,S3,zoe,A,Team_3,71,
"Dunn, Di",14,S4,di,A,Green,73,
"""
ENGLISH = (
    "Identifier,Full name,Email address,Status,Group,Grade,Maximum grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments"
)
# The grade's heading recurs in no other.
CHINESE = (
    "識別碼,全名,電子郵件,狀態,群組,成績,最高分,可以變更,最後修改（學生）,最後修改（老師）,評語"
)
MOODLE = f"""\
{ENGLISH}
Participant 11,Ada Ames,ada@example.edu,Submitted,R&D_1,,10.00,Yes,-,-,
Participant 12,Bo Birch,bo@example.edu,Submitted,Blue,,10.00,Yes,-,-,
Participant 13,. O'Neil,zoe@example.edu,Submitted,R&D_1,,10.00,Yes,-,-,Seen
Participant 14,Di Dunn,di@example.edu,Submitted,Blue,,10.00,Yes,-,-,
"""
RIGHT, WRONG = "return 2 * x", "return 2"  # with 2 for the written answer, 10 and 7


class Instructor:
    def __init__(self, course):
        self.course, self.root = course, course.root

    def grade(self, downloads):
        with zipfile.ZipFile(self.root / "download.zip", "w") as archive:
            for name, double in downloads.items():
                archive.writestr(name, self.course.notebook(double, first=f"# {name}"))
        self.students = list(self.course.grade(source=self.root / "download.zip"))
        if not any(row["q2"] for row in self.course.sheet("marks.csv").values()):
            self.fill("comment", {})

    def fill(self, column, cells):
        rows = [f'"{name}",2,"{cells.get(name, "")}"\n' for name in self.students]
        self.course.mark(f"student,q2,{column}\n{''.join(rows)}")

    def export(self, gradebook, *options, heading=None):
        """The marks in the upload, from the first student down."""
        (self.root / "book.csv").write_text(gradebook, "utf-8")
        paths = ["--gradebook", self.root / "book.csv", "--out", self.root / "new.csv"]
        self.course.run("export", self.course.out, *paths, *options)
        self.rows = list(
            csv.DictReader(io.StringIO((self.root / "new.csv").read_text("utf-8-sig")))
        )
        heading = heading or next(h for h in ["hw9 (8)", "Grade", "成績"] if h in self.rows[0])
        return [row[heading] for row in self.rows if row.get("ID") != ""]

    @property
    def looks(self):
        return (self.course.out / "needs-a-look.txt").read_text("utf-8")

    def feedback(self, *options):
        self.course.run("export", self.course.out, "--feedback", self.root / "back.zip", *options)
        with zipfile.ZipFile(self.root / "back.zip") as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.fixture
def instructor(course):
    return Instructor(course)


def in_moodle(owner):
    return f"{owner}_assignsubmission_file/hw9.ipynb"


def canvas_reads(name):
    """The student and the file, as `infer_comment_context_from_filename` finds them."""
    parts = [part for part in name.split("_") if part != "LATE"]
    assert not parts[-1].startswith("link")
    return tuple(parts[1:3] if parts[0] == "anon" else [p for p in parts if p.isdecimal()][:2])


def moodle_reads(path):
    """The participant, as `is_valid_filename_for_import` finds them, before Moodle 4.1 too."""
    folder, name = path.split("/")
    _, participant, subtype, plugin, _ = folder.split("_", 4)
    assert (subtype, plugin) == ("assignsubmission", "file")
    assert not name.startswith((".", "~"))
    return participant


def test_canvas_keeps_ex_lists_what_is_replaced_and_gets_no_other_marks(instructor):
    names = ["amesada_11_1_hw9.ipynb", "birchbo_12_2_hw9.ipynb", "oneilzoë_13_3_hw9.ipynb"]
    instructor.grade(dict.fromkeys(names, RIGHT))
    book = CANVAS.replace("4.00,", "4.00,8.50").replace("3.00,", "3.00,ex")
    book = book.replace("zoe,A,,,", "zoe,A,,,10.00")
    assert instructor.export(book) == ["10", "ex", "10", ""]
    identifying = ["ID", "SIS User ID", "SIS Login ID", "Section"]
    assert list(instructor.rows[0]) == ["Student", *identifying, "hw9 (8)"]
    assert instructor.rows[0]["hw9 (8)"] == "10.00"
    assert "Ames, Ada is replaced: 8.50 -> 10" in instructor.looks
    assert "Birch, Bo is excused, so EX stays in place of 10" in instructor.looks
    assert "Neil" not in instructor.looks

    split = re.sub(r'"(.+), (.+)"', r"\1,\2", book.replace("Student,", "LastName,FirstName,"))
    assert instructor.export(split.replace("Possible", "Possible,")) == ["10", "ex", "10", ""]
    assert list(instructor.rows[0]) == ["LastName", "FirstName", *identifying, "hw9 (8)"]
    assert "another name" not in instructor.looks


def test_a_canvas_group_is_listed_until_its_members_are_known(instructor):
    instructor.grade({"team_3_11_901_hw9.ipynb": RIGHT, "teamblue_12_902_hw9.ipynb": WRONG})
    assert instructor.export(CANVAS) == ["10", "7", "", ""]
    assert instructor.looks.count("--groups") == 2
    groups = instructor.root / "groups.csv"
    groups.write_text(GROUPS, "utf-8")
    assert instructor.export(CANVAS, "--groups", groups) == ["10", "7", "10", ""]
    assert "another name" not in instructor.looks
    groups.write_text(GROUPS.replace("Team Blue", "Green"), "utf-8")  # another group set
    assert instructor.export(CANVAS, "--groups", groups) == ["10", "7", "10", ""]
    assert "--groups has that student in “Green”" in instructor.looks
    stranger = f"{CANVAS}Eve,3,S5,eve,A,,,,\n"
    assert instructor.export(stranger) == ["", "7", "", "", ""]
    assert "has the numbers of both Ames, Ada and Eve" in instructor.looks
    groups.write_text(GROUPS, "utf-8")
    assert instructor.export(stranger, "--groups", groups) == ["10", "7", "10", "", ""]
    assert set(map(canvas_reads, instructor.feedback())) == {("11", "901"), ("12", "902")}


def test_anonymous_work_goes_where_the_instructor_says_and_nowhere_else(instructor):
    instructor.grade({"anon_Xk3Ta_11_hw9.ipynb": RIGHT, "LATE_anon_b7QpZ_12_hw9.ipynb": WRONG})
    with pytest.raises(SystemExit, match="None of the students"):
        instructor.export(CANVAS)
    assert instructor.looks.count("“belongs to”") == 2
    assert set(map(canvas_reads, instructor.feedback())) == {("Xk3Ta", "11"), ("b7QpZ", "12")}
    instructor.fill("belongs to", {"anon_Xk3Ta": "Dunn, Di; zoe", "anon_b7QpZ": "Ada"})
    assert instructor.export(CANVAS) == ["7", "", "10", "10"]
    instructor.fill("belongs to", {"anon_Xk3Ta": "14; 12", "anon_b7QpZ": "Al; 14"})
    assert instructor.export(CANVAS) == ["", "10", "", ""]
    assert "“Al”, under “belongs to”, fits no rows" in instructor.looks
    assert "fits the row of Dunn, Di, and so does anon_Xk3Ta" in instructor.looks


def test_a_moodle_teams_number_is_never_a_students(instructor):
    teams = {"Ramp;D 1_12": RIGHT, "Blue_13": WRONG, "Gone_14": RIGHT}
    instructor.grade({in_moodle(team): double for team, double in teams.items()})
    for book in [MOODLE, MOODLE.replace(ENGLISH, CHINESE)]:
        assert instructor.export(book) == ["10", "7", "10", "7"]
        assert "Gone (14): has the number of Di Dunn but another name" in instructor.looks
    files = instructor.feedback("--gradebook", instructor.root / "book.csv")
    totals = {moodle_reads(name): re.findall(r"Total: (\d+)", t)[0] for name, t in files.items()}
    assert totals == {"11": "10", "12": "7", "13": "10", "14": "7"}
    with pytest.raises(SystemExit, match="None of the students"):
        instructor.export(re.sub("Group,|R&D_1,|Blue,", "", MOODLE))


def test_the_feedback_gives_a_scaled_mark_as_the_gradebook_will(instructor):
    instructor.grade({in_moodle("Ada Ames_11"): WRONG})
    back = instructor.root / "back.zip"
    for most, mark, line in [("10.00", "7", ""), ("25.00", "17.5", "Scaled: 17.5 of 25\n")]:
        marks = instructor.export(MOODLE.replace("10.00", most), "--scale", "--feedback", back)
        assert marks[0] == mark
        with zipfile.ZipFile(back) as archive:
            assert f"Total: 7 of 10\n{line}\n" in archive.read(archive.namelist()[0]).decode()


def test_a_worksheet_is_read_by_its_structure(instructor):
    owners = {"Ada Ames_11": RIGHT, ". ONeil_13": WRONG, "Blue-Di Dunn_14": RIGHT}
    instructor.grade({in_moodle(owner): double for owner, double in owners.items()})
    chinese = MOODLE.replace(ENGLISH, CHINESE).replace("Participant ", "參與者")
    assert instructor.export(chinese) == ["10", "", "7", "10"]
    assert instructor.rows[2]["評語"] == "Seen"
    # Other columns may be as constant and as numeric as the maximum.
    constant = re.sub(r",\w+@example.edu,Submitted,[^,]+,,", ",,5,5,10.00,", chinese)
    assert instructor.export(constant) == ["10", "10.00", "7", "10"]
    assert instructor.export(chinese.replace("10.00", '"5,00"'), "--scale")[2] == "3,5"
    instructor.export(MOODLE.replace("Yes", "No", 1))
    assert "may not change Ada Ames: Moodle takes no mark while" in instructor.looks

    (instructor.root / "new.csv").unlink()
    for book in [MOODLE.replace("Maximum grade", "Scale"), chinese]:
        with pytest.raises(SystemExit, match=r"graded on a scale \(1, 2\)"):
            instructor.export(book.replace("10.00", '"1\n2"'), "--scale")
    assert len(instructor.feedback("--gradebook", instructor.root / "book.csv")) == 3
    with pytest.raises(SystemExit, match="no grade with a maximum"):
        instructor.export(re.sub("Maximum grade,|10.00,", "", MOODLE))
    assert not (instructor.root / "new.csv").exists()


def test_moodles_hidden_names_are_matched_by_number(instructor):
    instructor.grade({in_moodle("Deelnemer_12"): RIGHT, in_moodle("Deelnemer_14"): WRONG})
    blind = re.sub(r"(?m)^([^,]+),[^,]+,[^,]+,([^,]+),[^,]+,", r"\1,\2,", MOODLE)
    assert instructor.export(blind) == ["", "10", "", "7"]


def test_the_late_penalty_follows_a_regrade_and_is_taken_once(instructor, capsys):
    downloads = {"amesada_LATE_11_1_hw9.ipynb": WRONG, "birchbo_LATE_12_2_hw9.ipynb": RIGHT}
    instructor.grade(downloads | {"dunndi_14_4_hw9.ipynb": RIGHT})
    assert instructor.export(CANVAS, "--late-penalty", "10%") == ["6.3", "9", "", "10"]
    assert "Canvas's own late policy" in instructor.looks
    again = (instructor.root / "new.csv").read_text("utf-8-sig")
    assert instructor.export(again, "--late-penalty", "10%") == ["6.3", "9", "", "10"]
    instructor.grade({"amesada_LATE_11_5_hw9.ipynb": RIGHT})
    assert instructor.export(again) == ["9", "9", "", "10"]
    assert "replaced: 6.3 -> 9" in instructor.looks
    assert "Late penalty: 1, which is 10% of 10" in instructor.course.feedback("amesada_11")

    capsys.readouterr()
    instructor.course.run("export", instructor.course.out, "--waive", "birchbo")
    assert "birchbo (12): 9 -> 10" in capsys.readouterr().out
    assert instructor.export(CANVAS) == ["9", "10", "", "10"]
    instructor.fill("counts as late", {"birchbo (12)": "yes"})
    assert instructor.export(CANVAS) == ["9", "9", "", "10"]
    with pytest.raises(SystemExit, match="'bo' is no student here"):
        instructor.export(CANVAS, "--waive", "11", "--waive", "bo")
    for ambiguous in ["10", "0.1", "110%"]:
        with pytest.raises(SystemExit, match="2"):
            instructor.export(CANVAS, "--late-penalty", ambiguous)
    assert instructor.export(CANVAS) == ["9", "9", "", "10"]
    assert instructor.export(CANVAS, "--late-penalty", "0%") == ["10", "10", "", "10"]
    assert "late policy" not in instructor.looks


def test_a_refused_export_keeps_the_late_rule_and_says_so(instructor, capsys):
    instructor.grade({"amesada_LATE_11_1_hw9.ipynb": RIGHT})
    instructor.export(CANVAS)
    capsys.readouterr()
    with pytest.raises(SystemExit, match="Add --scale"):
        instructor.export(CANVAS.replace("10.00", "20.00"), "--late-penalty", "10%")
    printed = capsys.readouterr().out
    assert "From now on, late work loses 10% of its points." in printed
    assert "amesada (11): 10 -> 9" in printed
    assert instructor.export(CANVAS)[0] == "9"


def test_moodles_worksheet_says_who_was_late(instructor):
    instructor.grade({in_moodle("Ada Ames_11"): RIGHT, in_moodle("Bo Birch_12"): RIGHT})

    def marks(*statuses, options=()):
        book = MOODLE
        for status in statuses:
            book = book.replace("Submitted,", f'"Submitted for grading - {status} - ",', 1)
        return instructor.export(book, *options)[:2]

    late, extended = "1 day 2 hours late", "Extension granted until: Monday, 5 May 2026, 9:00 AM"
    assert marks(late, extended, options=["--late-penalty", "10%"]) == ["9", "10"]
    assert "Bo Birch (12): may be late" not in instructor.looks
    assert marks(extended, "2 uren te laat") == ["10", "10"]
    assert "Bo Birch (12): may be late: Moodle's status says “2 uren te laat”" in instructor.looks
    assert marks(late, late, options=["--waive", "Ada Ames"]) == ["10", "9"]
    instructor.fill("counts as late", {"Bo Birch (12)": "no"})
    assert marks(late, late) == ["10", "10"]


def test_a_conflict_stops_the_export(instructor):
    instructor.grade({"amesada_11_1_hw9.ipynb": RIGHT})
    book = Markbook(Folder(instructor.course.out), "Mo")
    book.enter("amesada (11)", "q2", Mark(1), seen=[])
    with pytest.raises(SystemExit, match=r"in conflict \(1\): amesada \(11\) q2"):
        instructor.export(CANVAS, "--feedback", instructor.root / "back.zip")
    assert not [*instructor.root.glob("new.csv"), *instructor.root.glob("back.zip")]


def test_an_export_ends_with_the_marks_that_were_for_other_work(instructor, capsys):
    instructor.grade({"amesada_11_1_hw9.ipynb": RIGHT})
    instructor.export(CANVAS)
    assert "look again" not in capsys.readouterr().out
    instructor.course.submit("amesada_11_2_hw9", answer="A new answer.")
    instructor.course.grade(source=instructor.course.inbox / "amesada_11_2_hw9.ipynb")
    instructor.export(CANVAS)
    assert capsys.readouterr().out.endswith("before the work changed (1): amesada (11) q2.\n")


def test_canvas_feedback_is_a_notebook_with_only_what_is_for_that_student(instructor):
    instructor.grade({"amesada_LATE_11_901_link.ipynb": WRONG, "birchbo_12_902_hw9.ipynb": RIGHT})
    folder = Folder(instructor.course.out)
    ada, bo = folder.records()
    secret = "SECRET birchbo"
    folder.save(replace(ada, remark=secret, looks=[secret], similar={"similar/1.html": secret}))
    book = Markbook(folder)
    book.set_item("q2", item := Item("sum", "Names the sum", 2))
    book.enter(ada.student.name, "q2", Mark(items=(item.id,), text="<b>Clear</b>"))
    files = {canvas_reads(name): text for name, text in instructor.feedback().items()}
    assert set(files) == {("11", "901"), ("12", "902")}
    notebook = nbformat.reads(files["11", "901"], 4)
    nbformat.validate(notebook)
    for part in ["Total: 7 of 10", "Not twice", "+2 Names the sum", "\n      Comment: <b>Clear"]:
        assert part in notebook.cells[0].source
    assert not re.search("SECRET|birchbo|4321", files["11", "901"])

    instructor.fill("belongs to", {bo.student.name: "di"})
    instructor.export(CANVAS)
    assert len(instructor.feedback("--gradebook", instructor.root / "book.csv")) == 1
    assert "birchbo (12): is not in the feedback zip" in instructor.looks
    assert "birchbo" not in instructor.course.feedback("birchbo_12")

    for record in [ada, bo]:
        folder.save(replace(record, files={}))
    with pytest.raises(SystemExit, match="grade` on the download again"):
        instructor.feedback()


def test_neither_file_is_written_if_one_is_in_the_way(instructor):
    instructor.grade({"amesada_11_1_hw9.ipynb": RIGHT})
    with pytest.raises(SystemExit, match="would overwrite"):
        instructor.export(CANVAS, "--feedback", instructor.root / "download.zip")
    assert not (instructor.root / "new.csv").exists()
    (instructor.root / "new.csv").write_text("mine")
    with pytest.raises(SystemExit, match="would overwrite"):
        instructor.export(CANVAS, "--feedback", instructor.root / "back.zip")
    assert not (instructor.root / "back.zip").exists()
