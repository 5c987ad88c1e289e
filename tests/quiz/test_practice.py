"""The variants that the site offers for practice."""

import subprocess
import sys

import pytest

from linclass import cli
from linclass._quiz import command
from linclass._quiz.bank import bank
from linclass._quiz.practice import questions_for
from linclass._quiz.practice.variants import for_the_site
from linclass.quiz import Number, question

ON_CHAPTERS = [each for each in bank() if "chapter" in each.generate.__module__]


def asked(variant):
    """Without the options, which may differ while the question is the same."""
    return variant.text, repr(variant.plot)


@pytest.mark.parametrize("form", ["preview", "canvas", "moodle", "paper"])
def test_no_format_is_given_a_practice_variant(form, tmp_path, monkeypatch):
    """Even with the site's own seed, and a question that has few variants."""
    given = []

    def note(quiz, options):
        given.extend(asked(variant) for _, variants in quiz.items for variant in variants)
        return [b""] * (2 if form == "paper" else 1)

    monkeypatch.setattr(command, "_contents", note)
    chosen = ["--questions", "sign-test", "--variants", "200", "--seed", "site"]
    cli.main(["quiz", *chosen, "--format", form, "--out", str(tmp_path)])
    (sign_test,) = [each for each in ON_CHAPTERS if each.name == "sign-test"]
    assert len(set(given)) == 200
    assert not set(given) & {asked(variant) for variant in for_the_site(sign_test)}


@pytest.mark.slow
@pytest.mark.parametrize("each", ON_CHAPTERS, ids=lambda each: each.name)
def test_every_question_has_twelve_variants_that_no_quiz_asks(each):
    practice = {asked(variant) for variant in for_the_site(each)}
    assert len(practice) == 12
    quizzes = {asked(variant) for seed in ["site", "a"] for variant in each.variants(seed, 200)}
    assert not practice & quizzes


def test_a_generator_with_few_variants_gives_those_that_it_has():
    @question(chapter=1, difficulty="easy", minutes=1)
    def double(draw):
        """Double a number."""
        n = draw.integer(1, 40)
        return Number(text=f"2 × {n}?", answer=2 * n, decimals=0, solution="", mistakes=[])

    practice, others = for_the_site(double), list(double.all_variants("a"))
    assert 0 < len(practice) < 12
    assert sorted(int(variant.key) for variant in practice + others) == list(range(2, 81, 2))


def test_a_chapter_gets_its_own_questions_and_none_from_an_assignments_quiz():
    own = {each.name for each in bank() if each.generate.__module__.endswith("chapter04")}
    for page in ["book/04_perceptron", "book/12_perceptron"]:
        assert {each.name for each in questions_for(page)} == own
    assert questions_for("book/04_trees") == questions_for("book/homework/04_perceptron") == []


def test_practice_needs_nothing_from_the_quiz_extra():
    program = (
        "import sys, linclass._quiz.practice.variants, linclass._quiz.practice as practice\n"
        "practice.questions_for('book/04_perceptron'); print(*sys.modules)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert "linclass._quiz.bank.chapter04" in loaded
    assert not loaded & {"text2qti", "playwright", "pypdf"}
