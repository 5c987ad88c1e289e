"""What a deck takes from the built site is what the chapter's notebook has."""

import re
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup

from linclass._site.edition.contents import Book
from linclass._site.slides.chapters import Chapters
from linclass._site.slides.decks import chapter_pages
from linclass._tooling.installation import CommandError
from linclass.cli import main

ROOT = Path(__file__).parents[2]
SITE = ROOT / "_build" / "html"
LAYOUT = r"\\(begin|end)\{(aligned|gathered)\}|\\(cr|q?quad|small)\b|&|\{\}|\[\d+pt\]"


def read(path):
    return BeautifulSoup(path.read_bytes(), "html.parser").select("section")[1]


def stored_cell(piece):
    cells = nbformat.read(ROOT / "book/03_naive_bayes.ipynb", 4).cells
    return next(cell for cell in cells if cell.cell_type == "code" and piece in cell.source)


def test_every_equation_comes_with_its_formula_and_number(address):
    book, chapters, checked = Book(ROOT), Chapters(ROOT, SITE), 0
    for name in chapter_pages(ROOT).values():
        for tex, label in re.findall(r"\$\$([^$]+)\$\$ \(([\w-]+)\)", book.pages[name].prose):
            taken = chapters.equation(label)
            assert taken.number == book.labels[label].title
            is_joined = r"\cr" in tex  # a slide undoes the breaks that are for a phone
            ignored = r"[\s.,]" + f"|{LAYOUT}" * is_joined
            assert re.sub(ignored, "", taken.tex) == re.sub(ignored, "", tex)
            checked += 1
    assert checked > 60


def test_outputs_and_numbers_are_the_chapters(build_deck):
    slide = read(
        build_deck(
            "## Slide\n\n{number}`3: no smoothing: #` {number}`3: imdb 1 * #` {eval}`'<b>' * 2`\n"
            "```{output} 3: best = max(alphas\n:lines: 2\n```\n"
            "```{output} 3: gaps.groupby\n:lines: 5\n```\n"
            "```{output} 3: we smooth?\n```\n"
            "```{output} 3: we smooth?\n:crop: 0 0 50 100\n```\n"
        )
    )
    printed = stored_cell("best = max(alphas").outputs[0].text.splitlines()[1]
    rows = stored_cell("gaps.groupby").outputs[0].data["text/plain"].splitlines()[2:]
    assert slide.p.text.split() == [printed.split()[-1], rows[3].split()[3], "<b><b>"]
    assert slide.pre.text.strip() == printed
    assert slide.tbody.get_text(" ").split() == ["imdb", *rows[4].split()]
    whole, half = slide.select("img")
    assert whole["alt"] == stored_cell("we smooth?").metadata.mystnb.image.alt
    assert (int(half["width"]), half["height"]) == (int(whole["width"]) // 2, whole["height"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("```{equation} nb-liner\n```", "8: No chapter has .* nearest: 'nb-linear'"),
        (":::{notes}\nOne\ntwo {eq}`nb-liner`\n:::", "10: No chapter has"),
        ("```{algorithm} alg-bayes\n```", "8: .* nearest: 'alg-naive-bayes'"),
        ("```{output} 3: RunningLogOds\n```", "8: No cell .* nearest: 'RunningLogOdds'"),
        ("```{output} 3: plt.show()\n```", r"8: \d cells of chapter 3"),
        ("```{output} 3: we smooth?\n:show: table\n```", "8: .* It shows: picture"),
        ("```{equation} nb-linear\n:lines: 6\n```", "8: .* from 1 to 5"),
        ("{number}`3: no smothing: #`", "8: .* nearest: 'no smoothing"),
        ("{number}`3: copies: p(positive) = #`", "8: .* 4 times"),
        (":::{vote}\nWhich?\n\n- [ ] This\n- [ ] That\n\nWhy.\n:::", "8: A vote has"),
        ("![A cat](cat.png)", "8: There is no picture"),
        ("```{code-cell}\n:tags: [remove-cell]\nassert 1 == 2\n```", "8: .* AssertionError"),
    ],
)
def test_what_cannot_be_found_fails_with_its_line(build_deck, text, message):
    with pytest.raises(CommandError, match=rf"deck\.md:{message}"):
        build_deck(text)


def test_rebuilding_one_deck_keeps_the_others_and_a_deleted_one_goes(build_deck, monkeypatch):
    page = build_deck("## Before")
    site, source = page.parents[1], page.parents[2]
    monkeypatch.setattr("linclass._tooling.installation.SOURCE", source)
    deck, other = (source / f"book/slides/{name}.md" for name in ("deck", "other"))
    other.write_text(deck.read_text().replace("Before", "After"))
    main(["slides", str(other), "--site", str(site)])
    assert [read(path).h2.text for path in (page, page.with_stem("other"))] == ["Before", "After"]
    other.unlink()
    main(["slides", "--site", str(site)])
    assert sorted(path.stem for path in page.parent.glob("*.html")) == ["deck", "index"]
    with pytest.raises(SystemExit, match="has no site"):
        main(["slides", "--site", str(source)])
