"""A page that shows two works beside each other, with what they share highlighted."""

from html import escape
from itertools import groupby

from linclass.homework.grading.copying.work import Answer, Work

_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Side by side</title>
<style>
  body {{ margin: 0 1.5rem 2rem; font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }}
  h1 {{ font-size: 1.3rem; }}
  p {{ max-width: 50rem; }}
  table {{ width: 100%; border-collapse: collapse; table-layout: fixed; }}
  th, td {{ padding: .3rem .5rem; text-align: left; vertical-align: top; }}
  thead th {{ position: sticky; top: 0; background: #71408f; color: white; }}
  tbody th {{ border-top: 1px solid #ccc; }}
  pre {{ margin: 0 0 .5rem; padding: .5rem; background: #f4f3f8; white-space: pre-wrap; }}
  td {{ font-size: 14px; }}
  mark {{ background: #ffe9a3; }}
</style>
<main><h1>Side by side</h1>{facts}
<p>Work can be alike for good reasons, such as a team, a shared source or one natural way to
answer. No mark has been changed. What both have is highlighted, apart from what was handed out.
Variables’ names, comments, and the formulas and numbers of written answers are not compared.</p>
<table><thead><tr><th scope="col">{left}</th><th scope="col">{right}</th></tr></thead>
{rows}</table></main>
"""


def side_by_side(
    facts: list[str], titles: tuple[str, str], left: Work, right: Work, alike: list[Answer]
) -> str:
    """The questions of the answers that are alike come first."""
    rows, first = [], {answer.question for answer in alike}
    for question in dict.fromkeys(each.question for each in alike + left.answers + right.answers):
        title = (question or "Other cells") + ("" if question in first else ", for comparison")
        columns = [_column(question, left, right), _column(question, right, left)]
        rows.append(
            f'<tbody><tr><th colspan="2" scope="rowgroup">{escape(title)}</th>'
            f"</tr><tr><td>{columns[0]}</td><td>{columns[1]}</td></tr></tbody>"
        )
    return _PAGE.format(
        facts="".join(f"<p>{escape(fact)}</p>" for fact in facts),
        left=escape(titles[0]),
        right=escape(titles[1]),
        rows="\n".join(rows),
    )


def _column(question: str, work: Work, other: Work) -> str:
    answers = [answer for answer in work.answers if answer.question == question]
    return "".join(f"<pre>{_highlighted(answer, other)}</pre>" for answer in answers)


def _highlighted(answer: Answer, other: Work) -> str:
    shared, html, done = answer.found_in(other.passages), "", 0
    for is_shared, run in groupby(range(len(answer.tokens)), shared.__contains__):
        if is_shared:
            tokens = [answer.tokens[i] for i in run]
            start, end = tokens[0].start, tokens[-1].end
            html += escape(answer.source[done:start])
            html += f"<mark>{escape(answer.source[start:end])}</mark>"
            done = end
    return html + escape(answer.source[done:])
