"""A written answer is read alike from whichever editor saved it."""

import base64
import json
import random

import pytest

from linclass.homework.authoring.master import read_master
from linclass.homework.running.submitted_notebook import cells_of, read_cells, written_answer

PICTURE = base64.b64encode(random.Random(0).randbytes(30_001)).decode()


def answer_in(course, notebook):
    handed_out = cells_of(read_master(course.master).student)
    return written_answer(read_cells(notebook.encode(), "hw9"), "q2", handed_out)


@pytest.mark.parametrize("form", ["![image.png]({})", '<img src="{}" width=300>'])
def test_a_picture_pasted_in_colab_is_a_picture_and_leaves_the_text_whole(course, form):
    pasted = form.format(f"data:image/png;base64,{PICTURE}")
    (cell,) = answer_in(course, course.notebook(answer=f"See:\n{pasted}\nSo it is two."))
    assert cell.pictures == [("image/png", PICTURE)]
    assert cell.source == f"See:\n{form.format('attachment:image/png')}\nSo it is two."


def test_windows_line_ends_do_not_make_the_prompt_an_answer(course):
    notebook = json.loads(course.notebook(answer="One.\nTwo."))
    for cell in notebook["cells"]:
        cell["source"] = [line.replace("\n", "\r\n") for line in cell["source"]]
    assert [cell.source for cell in answer_in(course, json.dumps(notebook))] == ["One.\nTwo."]


def test_a_plot_is_a_picture_without_the_text_that_stands_in_for_it():
    bundles = [{"image/png": PICTURE, "text/plain": "<Figure size 640x480>"}, {"text/plain": "0.5"}]
    outputs = [{"text": "accuracy\n"}, *({"data": bundle} for bundle in bundles)]
    notebook = {"cells": [{"cell_type": "code", "source": "plot()", "outputs": outputs}]}
    (cell,) = read_cells(json.dumps(notebook).encode(), None)
    assert (cell.printed, cell.pictures) == ("accuracy\n0.5", [("image/png", PICTURE)])
