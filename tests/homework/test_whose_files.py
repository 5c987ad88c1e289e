"""Every file in a download is accounted for, and goes to the student who handed it in."""

import io
import json
import random
import zipfile
from pathlib import PurePosixPath

import pytest

from linclass.homework.authoring.master import read_master
from linclass.homework.errors import HomeworkError
from linclass.homework.grading.folder import Folder
from linclass.homework.grading.intake import uploads
from linclass.homework.grading.intake.take_in import take_in


def notebook(text, question="q1"):
    cell = {"cell_type": "markdown", "source": f"<!-- question {question} --> {text}"}
    return json.dumps({"cells": [cell]})


def as_zip(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return content.getvalue()


@pytest.fixture
def take(course):
    """Take in a download, without running it. A list of names gets a notebook for each."""
    master = read_master(course.master)

    def take(files, out="graded", zipped=True):
        if isinstance(files, list):
            files = {name: notebook(name, "none" if "scratch" in name else "q1") for name in files}
        source = course.root / (f"{out}.zip" if zipped else f"{out}-download")
        if zipped:
            source.write_bytes(files if isinstance(files, bytes) else as_zip(files))
        else:
            for name, text in files.items():
                (source / name).parent.mkdir(parents=True, exist_ok=True)
                (source / name).write_text(text, "utf-8")
        take_in(folder := Folder(course.root / out), master, source, "tests", [])
        return folder

    return take


def random_download(rng):
    """Each file's name, with its student, or else `named` or `clutter`."""
    files, service = {}, rng.choice(["Canvas", "anonymous", "Moodle", "files", "folders"])
    people = rng.sample(["ann", "bob", "zoë", ". cy", ".di", "李明", "o'neil", "e f"], 4)
    sections = rng.choice([[""], ["mon/", "tue/"]])
    for i, who in enumerate(people):
        section, number = sections[i % len(sections)], rng.randrange(100, 200) * 10 + i
        own = ["hw9.ipynb", *rng.sample(["hw9 (1).ipynb", "photo.png", "2_a.pdf", ".notes"], 2)]
        if service in ("Canvas", "anonymous"):
            late, called = rng.choice(["", "LATE_"]), "".join(filter(str.isalnum, who))
            start, student = f"{called}_{late}{number}", f"{called} ({number})"
            if service == "anonymous":
                start, student = f"{late}anon_x{number}", f"anon_x{number}"
            names = [f"{start}_{90_000 + 10 * i + k}_{name}" for k, name in enumerate(own)]
            if i == 0:
                names = [f"{start}_{rng.choice(['link', 'text'])}.html"]
        elif service == "files":
            student, names = who, [f"{who}.ipynb", *[f"{who}_photo.jpg"] * rng.randrange(2)]
        else:
            home, student = f"{who}/", who
            if service == "Moodle":
                home = f"{who}_{number}_assignsubmission_file{rng.choice(['/', '_/'])}"
                student = f"{who} ({number})"
            names = [home + name for name in own]
            files[f"{section}{home}.ipynb_checkpoints/hw9-checkpoint.ipynb"] = "clutter"
            for name in rng.choice([[], ["env/pyvenv.cfg", "env/demo/a.ipynb"], [".venv/a.py"]]):
                files[f"{section}{home}{name}"] = "named"
        files |= {section + name: student for name in names}
    for name in rng.sample(["roster.csv", "IMG_1.jpg", "gus/.DS_Store", "venv/b.py", ".x.cfg"], 2):
        files[name] = "named"
    return files | {".DS_Store": "clutter", "__MACOSX/._a.ipynb": "clutter"}


def test_every_file_of_a_random_download_is_accounted_for(take, capsys):
    for seed in range(60):
        rng = random.Random(seed)
        wrapper, zipped = rng.choice([("", True), ("all/", True), ("", False)])
        fates = {wrapper + name: fate for name, fate in random_download(rng).items()}
        folder = take({name: notebook(name) for name in fates}, f"out{seed}", zipped)
        records, kept = folder.records(), {}
        for record in records:
            for name, copy in record.files.items():
                (path,) = [p for p in fates if folder.at(copy).read_text() == notebook(p)]
                kept[path] = record.student.name
                assert path.endswith(name)
                mentioned = any(copy in look for look in record.looks)
                assert mentioned or ".ipynb" in name
            assert bool(record.remark) == (sum(".ipynb" in name for name in record.files) > 1)
        assert kept == {p: fate for p, fate in fates.items() if fate not in ("named", "clutter")}
        looks = " ".join([*folder.assignment().looks, *(x for r in records for x in r.looks)])
        for path in (PurePosixPath(p) for p, fate in fates.items() if fate == "named"):
            names = [f"{path} ", *(f"{above} holds" for above in path.parents)]
            assert any(
                name in looks for name in [*names, f"{path.parent.parent} (", f"{path.parent} ("]
            )
        clutter = list(fates.values()).count("clutter")
        assert f": {len(fates)}, of which {clutter} left" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("names", "students", "look"),
    [
        # Canvas: lib/content_zipper.rb
        ("team_3_11_901_hw.ipynb teamblue_12_902_hw.ipynb", "team_3 (11), teamblue (12)", "also"),
        ("team_1_11_901_hw.ipynb team_2_12_902_hw.ipynb", "team_1 (11), team_2 (12)", "also"),
        ("a_11_901_7001_hw.ipynb b_12_902_7002_hw.ipynb", "a (11), b (12)", ""),
        ("a_11_901_hw.ipynb b_12_902_2026_hw.ipynb", "a (11), b (12)", ""),
        ("a_11_901_hw.ipynb b_LATE_12_text.html", "a (11), b (12)", "see submissions/"),
        ("anon_12345_901_hw.ipynb LATE_anon_b7QpZ_link.html", "anon_12345, anon_b7QpZ", "Anonym"),
        ("a_11_901_h.ipynb b_12_902_h.ipynb cy.ipynb", "a (11), b (12), cy", "as Canvas names"),
        # Moodle: mod/assign/classes/downloader.php
        ("Default_assignsubmission_file/hw.ipynb", "Default", "in no team"),
        # Names that only look like Canvas's
        ("hw2_2026_10_a.ipynb hw2_2026_10_b.ipynb", "hw2_2026_10_a, hw2_2026_10_b", ""),
        ("nlp_101_2_a.ipynb nlp_101_2_b.ipynb", "nlp_101_2_a, nlp_101_2_b", ""),
        ("a/hw9.ipynb a/fig_1_2_x.png a/fig_1_3_x.png b/hw9.ipynb", "a, b", "also handed in"),
        # Sections, and folders that are not
        ("mon/ann.ipynb mon/bob.ipynb tue/cy.ipynb", "ann, bob, cy", "tue is taken for a section"),
        ("sectionA/ann.ipynb sectionB/bob.ipynb", "ann, bob", "section"),
        ("x/y/z/ann.ipynb x/y/z/bob.ipynb", "ann, bob", "section"),
        ("a/x.ipynb a/y.ipynb b/x.ipynb b/z.ipynb", "a/x, b/x, y, z", "somebody else"),
        ("ann/draft.ipynb ann/hw9_final2.ipynb bob/bayes.ipynb", "ann, bob", ""),
        ("ann/bayes.ipynb ann/scratch.ipynb bob/hw9.ipynb", "ann, bob", ""),
        ("ann.ipynb ann.pdf ann_lee.pdf", "ann, ann_lee", "also handed in ann.pdf"),
    ],
)
def test_who_is_found(take, names, students, look):
    folder = take(names.split())
    assert ", ".join(record.student.name for record in folder.records()) == students
    looks = " ".join([*folder.assignment().looks, *(x for r in folder.records() for x in r.looks)])
    assert look in looks if look else not looks


def test_a_services_name_for_a_file_is_kept_whole(take):
    names = ["A_1_assignsubmission_file/hw9.ipynb", "A_1_assignsubmission_file/b/photo.PNG"]
    (record,) = take([f"download/{name}" for name in names]).records()
    assert list(record.files) == names
    assert [PurePosixPath(copy).suffix for copy in record.files.values()] == [".ipynb", ".png"]
    (record,) = take(["A_1_assignsubmission_file_new.ipynb"]).records()
    assert list(record.files) == ["A_1_assignsubmission_file_new.ipynb", names[1]]


@pytest.mark.parametrize("folder", ["venv/lib", "my_packages"])
def test_one_students_20_001_files_are_named_and_stop_nobody(take, folder):
    files = {f"ann/{folder}/{number}.py": "" for number in range(20_001)}
    ann, bob = take(files | {f"{who}/hw9.ipynb": notebook(who) for who in ["ann", "bob"]}).records()
    assert ann.notebook
    assert bob.notebook
    left_out = 20_001 - (len(ann.files) - 1)
    assert f"ann/{folder.split('/')[0]} ({left_out:,} files)" in ann.looks[0]


def test_a_download_past_the_limit_is_refused_by_its_fullest_folder(take, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_FILES", 3)
    with pytest.raises(HomeworkError, match="over 3 files, and 'bob' has the most"):
        take(["ann.ipynb", "bob/a", "bob/b", "bob/c"])


def test_a_damaged_zip_is_refused_or_its_damage_is_named(take):
    whole = as_zip({f"{who}.ipynb": notebook(who) for who in ["ann", "bob", "cy"]})
    rng, endings = random.Random(0), set()
    for place in range(0, len(whole), 3):
        damaged = bytearray(whole)
        damaged[place] ^= rng.randrange(1, 256)
        try:
            folder = take(bytes(damaged), f"out{place}")
        except HomeworkError as error:
            endings.add(str(error).rpartition(". ")[2])
            continue
        sound = [r.student.name for r in folder.records() if r.notebook]
        looks = [*folder.assignment().looks, *(x for r in folder.records() for x in r.looks)]
        assert sound == ["ann", "bob", "cy"] or looks
        endings |= {look.rpartition(". ")[2] for look in looks}
    assert {"Download it again.", "Download it again"} <= endings


def test_a_damaged_download_leaves_the_earlier_submission(take):
    whole = as_zip({"ann.ipynb": notebook("ann")})
    (before,) = take(whole).records()
    (after,) = take(whole[:45] + b"??" + whole[47:]).records()
    assert (after.notebook, after.refusal) == (before.notebook, "")
    assert "Download it again" in after.looks[0]
    assert take(whole).records() == [before]


def test_a_name_that_a_zip_has_twice_or_does_not_mark_as_utf_8(take):
    content = as_zip({"zo__/1.ipynb": notebook(1), "zo__/2.ipynb": notebook(2), "b.ipynb": ""})
    content = content.replace(b"2.ipynb", b"1.ipynb").replace(b"zo__", "zoë".encode())
    assert set(take(content).records()[1].files) == {"zoë/1.ipynb", "zoë/1 (1).ipynb"}


def test_a_student_is_recognized_by_their_file_once_anonymity_is_lifted(take):
    blank = notebook("blank")
    take({"anon_Xk3Ta_901_hw.ipynb": blank, "anon_b7QpZ_902_hw.ipynb": blank})
    named = {"a_11_901_hw.ipynb": blank, "b_12_902_hw.ipynb": blank, "c_13_903_hw.ipynb": blank}
    for files in [named, named | {"a_11_901_hw.ipynb": notebook("new")}]:
        folder = take(files)
        assert [(r.student.name, r.student.called, r.student.number) for r in folder.records()] == [
            ("anon_b7QpZ", "b", "12"),
            ("anon_Xk3Ta", "a", "11"),
            ("c (13)", "c", "13"),
        ]
        assert not folder.assignment().looks


def test_what_was_said_of_one_download_outlasts_another(take, course):
    folder = take(["ann.ipynb", "roster.csv"])
    course.submit("bob")
    take_in(folder, read_master(course.master), course.inbox, "tests", [])
    assert "roster.csv is no student's" in folder.assignment().looks[0]
    assert not take(["ann.ipynb"]).assignment().looks
