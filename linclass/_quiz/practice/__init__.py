"""A Sphinx extension that ends each chapter with practice from the bank.

`linclass/_site/questions` loads it, and has the scripts that ask and mark.
"""

import re
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes

from linclass._quiz.question import DIFFICULTIES, Question
from linclass._quiz.selection import on_chapters

# By a file's name without its number, since an instructor may add, drop and reorder chapters.
_CHAPTERS = {
    "bag_of_words": 1,
    "features_and_scores": 2,
    "naive_bayes": 3,
    "perceptron": 4,
    "loss_functions": 5,
    "logistic_regression": 6,
    "regularization": 7,
    "optimization": 8,
    "two_classes_and_many": 9,
    "choosing_a_classifier": 10,
    "last_layer": 11,
}
_OPENING = (
    "Open a question, and work it out on paper, with a calculator if you need one. If you make a "
    "common mistake, the page names it. Each question comes in several versions, so you can read "
    "the worked solution and then try again with new numbers. A question counts as solved when you "
    "get a version right before you open its solution."
)


def setup(app: Any) -> dict[str, bool]:
    app.connect("doctree-read", _add_the_section, priority=450)  # before Sphinx lists sections
    app.connect("html-page-context", _write_the_variants)
    return {"parallel_read_safe": True}


@cache
def questions_for(page: str) -> list[Question]:
    """The easiest first."""
    name = re.fullmatch(r"book/\d+[a-z]?_(\w+)", page)
    if not name or name[1] not in _CHAPTERS:
        return []
    from linclass._quiz.bank import bank  # a book without our chapters need not wait for it

    own = [question for question in on_chapters(bank()) if question.chapter == _CHAPTERS[name[1]]]
    return sorted(own, key=lambda question: DIFFICULTIES.index(question.difficulty))


def _add_the_section(app: Any, tree: Any) -> None:
    questions, chapter = questions_for(app.env.docname), tree.next_node(nodes.section)
    if not (questions and chapter):
        return
    anchor = "practice-questions" if "practice" in tree.ids else "practice"
    section = nodes.section(ids=[anchor], classes=["practice", "screen-only"])
    section += [nodes.title(text="Practice"), nodes.paragraph(text=_OPENING)]
    section += _html("<noscript><p>These questions need JavaScript.</p></noscript>")
    for question in questions:
        box = nodes.container(ids=[f"practice-{question.name}"], is_div=True)
        box["classes"] = ["answerable", "lq", "lq-question"]
        box += _html(
            f'<span class="lq-objective">{escape(question.objective)}</span> '
            f'<span class="lq-note">{question.difficulty}</span>'
        )
        section += box
    chapter += section  # last, so that no other section's number changes
    app.env.get_domain("math").data["has_equations"][app.env.docname] = True  # to load MathJax


def _html(text: str) -> nodes.raw:
    return nodes.raw(text=text, format="html")


def _write_the_variants(app: Any, page: str, template: str, context: Any, tree: Any) -> None:
    for question in questions_for(page):
        from linclass._quiz.practice.variants import script  # which is slow to import too

        path = Path(app.outdir, "_static", "linclass-practice", f"{question.name}.js")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(script(question), "utf-8")
