"""The page on which an instructor reads the written answers."""

import json

import nbformat

from linclass.homework.authoring.master import read_master
from linclass.homework.grading import written_answers
from linclass.homework.grading.folder import Folder, Record
from linclass.homework.grading.intake.student import Student

PIXEL = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlE"
    "QVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
MARKUP = "<b>hi</b> <img src=x onerror=alert(1)> [a](http://example.org) ![b](http://example.org/b)"


def test_answers_show_their_maths_and_pictures_and_their_markup_stays_text(
    new_page, tmp_path, pytestconfig
):
    master = read_master(pytestconfig.rootpath / "homework" / "hw2.ipynb")
    question, folder = master.written[0].name, Folder(tmp_path)
    folder.begin(master, "")
    cells = master.student.cells
    place = next(
        i for i, c in enumerate(cells) if f"answer:{question}" in c.metadata.get("tags", [])
    )
    maths = (
        r"$a<b$ and $\href{http://example.org}{\text{</span><b>}}$"
        + "\n$$\\begin{aligned}x&=1\\\\y&=2\\end{aligned}$$"
    )
    photo = nbformat.v4.new_markdown_cell(maths, attachments={"p": {"image/png": PIXEL}})
    versions = {
        "<i>replaced</i>": [
            *cells[:place],
            nbformat.v4.new_markdown_cell(MARKUP),
            photo,
            *cells[place + 1 :],
        ],
        "blank": cells,
        "deleted": [],
    }
    records = [Record(Student(name)) for name in versions]
    for record, version in zip(records, versions.values(), strict=True):
        record.notebook = folder.keep(record, json.dumps({"cells": version}).encode())
    written_answers.write_pages(folder, master, records)
    page = new_page()
    page.goto((tmp_path / "written" / f"{question}.html").as_uri())
    page.evaluate("MathJax.startup.promise.then(Boolean)")
    first, blank, deleted = page.locator("section").all()
    assert first.locator("h2").inner_text() == "<i>replaced</i>"
    assert MARKUP in first.inner_text()
    assert first.locator("mjx-container").count() == 3
    assert first.locator("b, i, a, [data-mjx-error]").count() == 0
    assert first.locator("img").evaluate("image => image.naturalWidth") == 1
    assert "No answer" in blank.inner_text()
    assert "cells are missing" in deleted.inner_text()
    assert "Rubric" in page.locator("aside").inner_text()
    assert page.locator("aside [data-mjx-error]").count() == 0
