import csv
import io
import sys

import pytest

CANVAS = [
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz (7)", "Homework 9: sums (8)"],
    ["", "", "", "", "", "", "Manual Posting"],
    ["    Points Possible", "", "", "", "", "5.00", "10.00"],
    ["Un, Élève", "11", "007", "eu@example.edu", "A", "4.50", ""],
    ["Deux, Élève", "12", "008", "ed@example.edu", "A", "EX", "1.00"],
    ["Trois, Élève", "13", "009", "et@example.edu", "A", "", "2.00"],
]
MOODLE = [
    ["Identifier", "Full name", "Status", "Grade", "Maximum grade", "Last modified (grade)"],
    ["Participant 11", "Élève Un", "Submitted", "", "10.00", "-"],
    ["Participant 12", "Élève Deux", "No submission", "", "10.00", "-"],
]
GERMAN = [
    [
        "ID",
        "Vollständiger Name",
        "Status",
        "Bewertung",
        "Bestwertung",
        "Zuletzt geändert (Bewertung)",
    ],
    ["Teilnehmer/in11", "Élève Un", "Abgegeben", "", "10,00", "-"],
]


@pytest.fixture
def export(course):
    """A function that grades the named students, gives each 9.5, and fills in a gradebook."""

    def fill(names, rows, *options, delimiter=",", encoding="utf-8", marked="1.5"):
        for name in names:
            course.submit(name)
        students = course.grade()
        course.mark("student,q2\n" + "".join(f'"{name}",{marked}\n' for name in students))
        book, new = course.root / "book.csv", course.root / "new.csv"
        with book.open("w", encoding=encoding, newline="") as file:
            csv.writer(file, delimiter=delimiter).writerows(rows)
        course.run("export", course.out, "--gradebook", book, "--out", new, *options)
        return list(csv.reader(io.StringIO(new.read_text("utf-8-sig")), delimiter=delimiter))

    return fill


def changed(rows, row, column, value):
    return [
        [value if (i, j) == (row, column) else c for j, c in enumerate(r)]
        for i, r in enumerate(rows)
    ]


def upload(rows, mark, row=3, column=6):
    """Canvas's five identifying columns, and the one that is filled in."""
    return [[*each[:5], each[column]] for each in changed(rows, row, column, mark)]


def test_only_the_assignments_cells_change_and_the_rest_are_listed(course, export, capsys):
    course.submit("deux_12_2_hw9", "{")
    found = export(["un_LATE_11_1_hw9", "stranger_99_3_hw9"], CANVAS)
    assert found == upload(CANVAS, "9.5")
    report = " ".join(capsys.readouterr().out.split())
    assert "stranger (99): not matched to one row of the gradebook" in report
    assert "deux (12): not a readable notebook" in report
    assert "deux (12): has no total, so Deux, Élève keeps 1.00" in report
    assert "no submission is placed with Trois, Élève, who keeps 2.00" in report
    assert "un (11): late, with no penalty applied" in report


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_gradebook_that_has_been_through_excel(export, encoding):
    rows = [[cell.replace(".00", ",00").replace(".50", ",50") for cell in row] for row in CANVAS]
    found = export(["un_11_1_hw9"], [*rows, [""] * 7], delimiter=";", encoding=encoding)
    assert found == upload(rows, "9,5")


@pytest.mark.parametrize(("rows", "mark"), [(MOODLE, "9.5"), (GERMAN, "9,5")])
def test_a_moodle_worksheet_in_any_language(export, rows, mark):
    assert export(["Élève Un_11_assignsubmission_file_hw9"], rows) == changed(rows, 1, 3, mark)


@pytest.mark.parametrize("name", ["eleve_un", "Un Élève", "eu", "007", "11"])
def test_a_plain_file_name_is_matched_to_a_name_login_or_number(export, name):
    assert export([name], CANVAS) == upload(CANVAS, "9.5")


def test_numbers_and_addresses_as_other_programs_write_them(export):
    rows = changed(changed(CANVAS, 3, 1, "11.0"), 2, 6, "1E+01")
    assert export(["un_11_1_hw9"], rows, marked="1.5e0") == upload(rows, "9.5")
    rows = changed(MOODLE, 1, 2, " eu@example.edu")
    assert export(["eu"], rows) == changed(rows, 1, 3, "9.5")


def test_two_students_who_fit_one_row_are_both_left_out(export, capsys):
    assert export(["eu", "007", "ed"], CANVAS) == upload(CANVAS, "9.5", row=4)
    assert "007: fits the row of Un, Élève, and so does eu" in capsys.readouterr().out


def test_a_name_that_the_output_cannot_spell_is_escaped(export, monkeypatch):
    output = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", write_through=True)
    monkeypatch.setattr(sys, "stdout", output)
    rows = changed(CANVAS, 5, 0, "李")
    assert export(["eu"], rows) == upload(rows, "9.5")
    assert rb"\u674e" in output.buffer.getvalue()


def test_unmarked_answers_stop_the_export(course, export):
    with pytest.raises(SystemExit, match=r"no mark in .*marks.csv \(1\): eu q2"):
        export(["eu"], CANVAS, marked="")
    assert not (course.root / "new.csv").exists()


def test_the_column_is_never_guessed_and_the_scale_never_assumed(export):
    rows = changed(CANVAS, 0, 6, "Homework 91 (8)")
    with pytest.raises(SystemExit, match="Say with --column"):
        export(["eu"], rows)
    with pytest.raises(SystemExit, match=r"out of 5 in .* out of 10\. Add --scale"):
        export(["eu"], rows, "--column", "quiz")
    assert export(["eu"], rows, "--column", "quiz", "--scale") == upload(rows, "4.75", column=5)


def test_a_gradebook_with_no_assignments_gets_a_new_column(export):
    assert export(["11"], [["Student", "ID"], ["A", "11"]]) == [
        ["Student", "ID", "hw9"],
        ["A", "11", "9.5"],
    ]


@pytest.mark.parametrize(
    ("rows", "message"), [([["Name", "Mark"]], "no header row"), (MOODLE, "None of the students")]
)
def test_another_file_is_refused(export, rows, message):
    with pytest.raises(SystemExit, match=message):
        export(["canvas_11_1_hw9"], rows)


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_a_gradebook_is_found_as_a_corpus_is(export, delimiter):
    rows = changed(changed(CANVAS, 0, 0, " STUDENT"), 0, 1, "I\u200bD")
    found = export(["eu"], [["Marks, autumn; final"], [], *rows], delimiter=delimiter)
    assert found == upload(rows, "9.5")


def test_a_number_after_the_assignments_is_not_joined_to_it(export):
    rows = changed(CANVAS, 0, 6, "HOMEWORK 09 2026 (8)")
    assert export(["eu"], rows) == upload(rows, "9.5")


def test_names_that_differ_by_an_accent_have_their_own_marks(course):
    for name in ["josé", "jose", "007"]:
        course.submit(name)
    course.grade()
    course.mark('student,q2,comment\nJOSE\u0301,1,"Good" work\n Jose,2,\n7,0,\n')
    totals = {name: row["total"] for name, row in course.grade().items()}
    assert totals == {"josé": "9", "jose": "10", "007": "8"}


def test_what_a_chinese_or_japanese_keyboard_types(export):
    rows = changed(CANVAS, 0, 6, "hw9（8）")
    assert export(["eu"], rows, marked="１．５") == upload(rows, "9.5")


def test_a_comma_outside_the_marks_does_not_make_decimal_commas(export):
    rows = changed(CANVAS, 5, 4, "1,2")
    assert export(["un_11_1_hw9"], rows) == upload(rows, "9.5")
