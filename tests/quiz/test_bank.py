"""What must hold for every question. `bank/` has each one's independent solution."""

import re
from collections import Counter
from pathlib import Path

import pytest

from linclass._quiz.bank import bank

QUESTIONS = {question.name: question for question in bank()}
every_question = pytest.mark.parametrize("name", QUESTIONS)


def texts_of(variant):
    return [variant.text, variant.solution, *variant.options, *(h for _, h in variant.hints)]


def test_each_chapter_has_calculation_and_judgement(variants_of):
    assert len(QUESTIONS) == len(bank()) >= 50
    for chapter in range(1, 12):
        own = [q for q in bank() if q.generate.__module__.endswith(f"chapter{chapter:02}")]
        assert len(own) >= 4
        assert {question.chapter for question in own} == {chapter}
        assert {bool(variants_of(q.name)[0].options) for q in own} == {True, False}


def test_every_question_has_an_independent_solution():
    tests = "".join(p.read_text("utf-8") for p in Path(__file__).parent.glob("bank/test_*.py"))
    assert sorted(re.findall(r'solves\(\s*"([\w-]+)"', tests)) == sorted(QUESTIONS)


@every_question
def test_the_answer_depends_on_the_draw(name, variants_of):
    variants = variants_of(name)
    assert len({variant.fingerprint for variant in variants}) > 0.8 * len(variants)
    # Without its numbers, so that an option which is always right cannot hide behind them.
    keys = [v.key if not v.options else _shape(v.key, v.options) for v in variants]
    chance = 1 / len(variants[0].options) if variants[0].options else 0.05
    assert max(Counter(keys).values()) / len(keys) < chance + 0.2


def _shape(key, options):
    """The key without its numbers, and its rank among the options that then look the same."""

    def parts(option):
        number = r"[-−]?\d+\.?\d*"
        values = [float(n.replace("−", "-")) for n in re.findall(number, option)]
        return re.sub(number, "", option), values

    alike = sorted(parts(option) for option in options if parts(option)[0] == parts(key)[0])
    return parts(key)[0], alike.index(parts(key))


@every_question
def test_no_wrong_answer_is_accepted_and_each_has_a_hint_of_its_own(name, variants_of):
    for variant in variants_of(name):
        wrong = [value for value, _ in variant.hints]
        assert len(wrong) >= 2
        assert all(re.search(r"[.?]$", hint) for _, hint in variant.hints)
        if variant.options:
            assert sorted(variant.options) == sorted({variant.key, *wrong})
        else:
            assert re.search(r"(decimal places?|whole number)\.$", variant.text)
            assert min(abs(float(w) - float(variant.key)) for w in wrong) > 2 * variant.tolerance


@every_question
def test_the_solution_is_in_the_variants_own_numbers(name, variants_of):
    variants = variants_of(name)
    assert len({variant.solution for variant in variants}) > 0.2 * len(variants)
    for variant in variants:
        if not variant.options:
            shown = re.findall(
                r"-?\d+\.?\d*", variant.solution.replace("−", "-").replace("{,}", "")
            )
            assert float(variant.key) in map(float, shown), variant.solution


@every_question
def test_the_numbers_suit_a_calculator_and_no_python_shows(name, variants_of):
    assert QUESTIONS[name].minutes <= 6
    for variant in variants_of(name):
        assert variant.options or variant.tolerance == 0 or variant.tolerance > 1e-4
        for text in texts_of(variant):
            assert text.count("$") % 2 == 0, text
            leaks = (
                r"\.\d{7}|\de[-+]\d|np\.|\b(nan|inf|None)\b|[-+] -\d|-0(?![.\d])|\['|[\a\b\f\t\v\r]"
            )
            assert not re.search(leaks, text), text
