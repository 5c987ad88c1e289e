"""A question's practice variants, in the form that the page asks and marks."""

import json
from itertools import islice
from typing import Any

from linclass._quiz.practice.markup import as_html, as_inline_html
from linclass._quiz.practice.plot import figure
from linclass._quiz.question import Question
from linclass._quiz.variant import Variant

_MOST = 12


def for_the_site(question: Question) -> list[Variant]:
    return list(islice(question.all_variants("site", practice=True), _MOST))


def script(question: Question) -> str:
    """A script and not JSON, which a page that is opened from a file may not fetch."""
    variants = json.dumps([_described(variant) for variant in for_the_site(question)])
    return f"document.currentScript.variants = {variants};\n"


def _described(variant: Variant) -> dict[str, Any]:
    """A choice's key and mistakes are given by their places among the options."""
    options = variant.options
    if len({option[:-1] for option in options}) == 1:  # Curve P, Curve Q and so on
        options = sorted(options)
    value = options.index if options else float
    return {
        "id": f"{variant.fingerprint:064x}"[:10],
        "text": as_html(variant.text) + (figure(variant.plot) if variant.plot else ""),
        "options": [as_inline_html(option) for option in options],
        "key": value(variant.key),
        "answer": as_inline_html(variant.key) if options else variant.key.replace("-", "−"),
        "tolerance": float(variant.tolerance),
        "decimals": 0 if options else len(variant.key.partition(".")[2]),
        "inPercent": "percentage" in variant.text,
        "hints": [[value(wrong), as_inline_html(hint)] for wrong, hint in variant.hints],
        "solution": as_html(variant.solution),
    }
