"""Each written question's rubric can be marked by ticking its items."""

from pathlib import Path

import nbformat
import pytest

from linclass.homework.authoring.master import read_master
from linclass.homework.authoring.sample_class import samples
from linclass.homework.grading.marks.rubric import items_in

MASTERS = sorted((Path(__file__).parents[2] / "homework").glob("hw*.ipynb"))


@pytest.mark.parametrize("path", MASTERS, ids=lambda path: path.stem)
def test_the_items_add_up_to_the_questions_points_and_each_has_a_key(path):
    written = read_master(path).written
    items = {question.name: items_in(question.rubric) for question in written}
    totals = {name: sum(item.points for item in each) for name, each in items.items()}
    assert totals == {question.name: question.points for question in written}
    assert max(map(len, items.values())) <= 9
    # Feedback is plain text, where TeX would stay raw.
    assert not [item for each in items.values() for item in each if "$" in item.text]


def test_the_sample_students_have_the_model_answer_and_not_its_rubric():
    master = read_master(MASTERS[1])
    answers = "".join(cell.source for cell in nbformat.reads(samples(master)["complete"], 4).cells)
    for question in master.written:
        assert question.rubric[:80] in answers
        assert items_in(question.rubric)[0].text not in answers
