"""Writing the algorithm in the page, with Python in the browser."""

import os

import pytest
from playwright.sync_api import expect

from linclass._site.tasks import pyodide
from linclass.exercises._tasks import TASKS

PATIENCE = 120_000


@pytest.fixture(autouse=True)
def _require_pyodide():
    if not pyodide.archive().exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Pyodide has not been fetched.")


class Task:
    def __init__(self, page):
        self.page, self.root = page, page.locator(".exercise.in-page")
        self.editor, self.status = self.root.get_by_role("textbox"), self.root.get_by_role("status")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def run(self, code=None):
        if code is not None:
            self.editor.fill(code)
        self.button("Run").click()
        return self.result()

    def result(self):
        expect(self.button("Run")).to_be_visible(timeout=PATIENCE)
        return "\n".join(self.status.locator("> *").all_text_contents())

    def is_solved(self):
        return self.root.evaluate("(exercise) => linclassProgress.isSolved(exercise)")


def test_from_a_blank_to_an_accuracy_on_a_phone(visit, tasks, serious_findings):
    perceptron = tasks["train_perceptron"]
    task = Task(visit(perceptron.page, unfold=False, width=390, color_scheme="dark"))
    assert task.editor.input_value() == perceptron.starter
    assert task.run().startswith("Not yet. Replace each ...")
    assert "Both labels' weights go up" in task.run(perceptron.solution.replace(", times=-1", ""))

    broken = perceptron.solution.replace("if y_hat != y", "if theta['<b>x</b>']")
    line = next(n for n, text in enumerate(broken.splitlines(), 1) if "<b>" in text)
    assert task.run(broken).startswith(f"Line {line} KeyError: '<b>x</b>'")
    assert "<b>" in task.root.locator(".task-faulty").text_content()
    task.button(f"Line {line}").click()
    selected = "(area) => area.value.slice(area.selectionStart, area.selectionEnd)"
    assert task.editor.evaluate(selected) == "if theta['<b>x</b>']:"
    assert task.editor.evaluate("(area) => area.scrollHeight - area.clientHeight") <= 1
    assert task.page.evaluate("document.documentElement.scrollWidth") == 390
    assert serious_findings(task.page, ".exercise.in-page") == []

    assert task.run(tasks["count_words"].solution) == tasks["count_words"].printed.strip()
    assert not task.is_solved()
    assert task.run(perceptron.solution) == perceptron.printed.strip()
    assert task.is_solved()
    task.page.reload()
    assert task.editor.input_value() == perceptron.solution
    assert task.is_solved()


def test_by_keyboard_alone_python_loads_when_asked_and_an_endless_loop_is_stopped(
    new_page, address, tasks
):
    page, requested = new_page(), []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(f"{address}/{tasks['count_words'].page}.html")
    task, keys = Task(page), page.keyboard
    task.editor.focus()
    keys.press("Tab")
    expect(task.button("Run")).to_be_focused()  # on the way through, the editor is no trap
    keys.press("Shift+Tab")
    keys.press("Control+a")
    keys.type("print('begun')\nwhile True:\nif 1:\n")
    keys.press("Backspace")
    keys.press("Tab")
    keys.type("pass")
    assert task.editor.input_value() == "print('begun')\nwhile True:\n    if 1:\n        pass"
    assert not [url for url in requested if "worker" in url or "/python-" in url]

    keys.press("Control+Enter")
    expect(task.root.locator(".task-printed")).to_have_text("begun", timeout=PATIENCE)
    assert [url for url in requested if "worker" in url or "/python-" in url]
    keys.press("Escape")
    keys.press("Tab")
    expect(task.button("Stop")).to_be_focused()
    keys.press("Enter")
    assert task.result().startswith("Stopped")
    assert task.run(tasks["count_words"].starter).startswith("Not yet")

    assert "was not run" in task.run("#" * 50_001)
    page.once("dialog", lambda dialog: dialog.accept())
    task.button("Start again").click()
    page.reload()
    assert task.editor.input_value() == tasks["count_words"].starter


@pytest.mark.slow
@pytest.mark.parametrize("name", TASKS)
def test_each_chapters_solution_gives_the_books_accuracy(visit, tasks, name):
    task = Task(visit(tasks[name].page, unfold=False))
    assert task.editor.input_value() == tasks[name].starter
    assert task.run(tasks[name].solution) == tasks[name].printed.strip()
    assert task.is_solved()
