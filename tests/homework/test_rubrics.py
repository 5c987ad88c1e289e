"""Each written question's rubric can be marked by ticking its items."""

from pathlib import Path

import pytest

from linclass.homework.authoring.master import read_master
from linclass.homework.grading.marks.rubric import items_in

MASTERS = sorted((Path(__file__).parents[2] / "homework").glob("hw*.ipynb"))


@pytest.mark.parametrize("path", MASTERS, ids=lambda path: path.stem)
def test_the_items_add_up_to_the_questions_points_and_each_has_a_key(path):
    written = read_master(path).written
    items = {question.name: items_in(question.rubric) for question in written}
    totals = {name: sum(item.points for item in each) for name, each in items.items()}
    assert totals == {question.name: question.points for question in written}
    assert max(map(len, items.values())) <= 9
