"""The decks as files: what each lecture must have, and the mistakes that are found on reading."""

from pathlib import Path

import pytest

from linclass._site.slides import formulas
from linclass._site.slides.building import total_minutes
from linclass._site.slides.decks import Deck, chapter_pages, read_decks, walk
from linclass._site.slides.rendering import minutes
from linclass._tooling.installation import CommandError

ROOT = Path(__file__).parents[2]
DECKS = sorted(ROOT.glob("book/slides/*.md"))
START = "---\nchapters: [3]\nminutes: 5\n---\n\n# Title\n\n"  # the next line is the eighth


@pytest.mark.parametrize("path", DECKS, ids=lambda path: path.stem)
def test_a_deck_is_a_timed_lecture_with_votes_and_steps(path):
    deck = Deck(path)
    assert all(minutes(deck, slide) > 0 for slide in deck.slides)
    assert total_minutes(deck) == deck.minutes == (30 if deck.name == "last_layer" else 75)
    used = [token.meta["directive"] for token in walk(deck.tokens) if token.type == "directive"]
    assert sum(each.name == "vote" for each in used) >= 2
    assert any(each.name == "steps" or "steps" in each.options for each in used)


def test_every_chapter_is_in_one_deck():
    covered = [number for deck in read_decks(ROOT) for number in deck.chapters]
    assert sorted(covered) == list(chapter_pages(ROOT))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "1: A deck begins with"),
        ("# Title", "1: A deck begins with"),
        ("---\nchapters: [3\n---\n# Title", "1: A deck begins with"),
        (START.replace("# Title", "Words"), "1: .* the deck's title"),
        (START + ":::{votes}\n:::", "8: .* no directive 'votes'. It has: .*vote"),
        (START + "::::{steps}\nOne\n\n```{equation} a\n:step:\n```\n::::", "11: .* option 'step'"),
        (START + "```{equation} a\n\n## Next", "8: .* closing fence"),
        (START + ":::{notes}\n\n## Next", "8: A slide begins inside"),
        (START + ":::{steps}\n:::{vote}\n:::\n:::", "11: .* more colons"),
        (START + ":::{notes} soon\n:::", "8: Give the slide's time"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, text, message):
    (path := tmp_path / "deck.md").write_text(text, "utf-8")
    with pytest.raises(CommandError, match=rf"deck\.md:{message}"):
        total_minutes(Deck(path))


def test_a_deck_saved_on_windows_reads_the_same(tmp_path):
    path = ROOT / "book/slides/lecture2.md"
    (saved := tmp_path / path.name).write_text(path.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert Deck(saved).tokens == Deck(path).tokens


def test_a_deck_goes_when_its_chapter_leaves_the_contents(tmp_path):
    (tmp_path / "book/slides").mkdir(parents=True)
    (tmp_path / "book/slides/deck.md").write_text(START)
    (tmp_path / "_toc.yml").write_text("root: book/03_bayes")
    with pytest.raises(CommandError, match="no chapter 3"):
        read_decks(tmp_path)
    (tmp_path / "book/03_bayes.ipynb").touch()
    assert [deck.title for deck in read_decks(tmp_path)] == ["Title"]
    with pytest.raises(CommandError, match=r"no deck 'other'\. There are: deck"):
        read_decks(tmp_path, ["other"])
    (tmp_path / "_toc.yml").write_text("root: book/welcome")
    assert read_decks(tmp_path) == []


@pytest.mark.parametrize(
    ("narrow", "wide"),
    [
        (r"a &= b \cr &\quad {} + c", "a = b + c"),
        (r"a &= b, \cr c &= d", r"a = b, \qquad c = d"),
        (
            r"&a \cr &= b \cr &\quad \small\text{why} \\[8pt] &= c \cr &\qquad - d",
            r"\begin{aligned}a & = b && \text{why} \\ &= c - d\end{aligned}",
        ),
        (
            r"&a \cr &= \begin{cases} 1 & x \\ 0 & y \end{cases}",
            r"a = \begin{cases} 1 & x \\ 0 & y \end{cases}",
        ),
        (r"a &= b \\ &= c", r"\begin{aligned}a &= b \\ &= c\end{aligned}"),
    ],
)
def test_a_slide_undoes_the_breaks_that_are_only_for_a_phone(narrow, wide):
    assert formulas.widened(rf"\begin{{aligned}}{narrow}\end{{aligned}}").split() == wide.split()


def test_a_derivation_is_cut_only_between_its_own_lines():
    inner = r"\begin{cases} 1 & \{x \\ 0 & y \end{cases} + \sum_{\substack{i \\ j}} k"
    tex = rf"\begin{{aligned}} a &= {inner} && \text{{why,}} \\[2pt] &= b \\ \end{{aligned}}"
    html = formulas.displayed(tex, {"steps": ""})
    assert html.count("row fragment") == 2
    assert inner.replace("&", "&amp;") in html
    assert '<div class="reason">why</div>' in html
    assert "[2pt]" not in html
    mixed = r"\begin{aligned} a &= b && \text{move } Z \text{ in} \end{aligned}"
    reason = f'<div class="reason">move {formulas.inline(" Z ")} in</div>'
    assert reason in formulas.displayed(mixed, {"steps": ""})
    named = r"\begin{aligned} \text{recall} &= r \end{aligned}"
    assert "reason" not in formulas.displayed(named, {"steps": ""})
