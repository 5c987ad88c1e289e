"""The glossary and the notation page lead to the sections that teach their terms and symbols."""

import re
from functools import cache
from pathlib import Path
from urllib.request import urlopen

import pytest
import snowballstemmer
from bs4 import BeautifulSoup

from linclass._site.edition.contents import Book

ROOT = Path(__file__).parents[2]
STEMMER = snowballstemmer.stemmer("english")


@pytest.fixture(scope="module")
def article(address):
    @cache
    def read(file):
        with urlopen(f"{address}/book/{file}") as response:
            return BeautifulSoup(response.read(), "html.parser").select_one("article.bd-article")

    return read


def linked_sections(article, place):
    """Each is named by its heading, and followed by its chapter's number."""
    links = place.select("a.internal")
    assert links, place
    for link in links:
        file, _, anchor = link["href"].partition("#")
        section = article(file).select_one(f"section[id='{anchor}']")
        assert section, link
        heading = section.select_one("h1, h2, h3").get_text()
        assert re.fullmatch(rf"([\d.]+ )?{re.escape(link.get_text())}#", heading)
        following = "".join(each.get_text() for each in link.next_siblings)
        assert re.search(r"\(chapter (\d+)\)", following)[1] == str(int(file[:2])), link
        yield section


def stems(text):
    return f" {' '.join(STEMMER.stemWords(re.findall('[a-z0-9]+', text.lower())))} "


def test_each_term_links_to_sections_that_use_it(article):
    terms = article("glossary.html").select(".glossary > dt")
    assert len(terms) > 70
    missing = []
    for term in terms:
        for section in linked_sections(article, term.find_next_sibling("dd")):
            own = section.select(":scope > :is(h1, h2, h3, p, ul, ol, .proof)")
            says_it = stems(term.get_text()) in stems(" ".join(each.get_text() for each in own))
            if not (says_it or any(each.select(f"a[href$='#{term['id']}']") for each in own)):
                missing.append((term.get_text(), section["id"]))
    assert missing == []


def tex_tokens(formula):
    tokens = re.findall(r"\\[a-zA-Z]+|[^\s{}]", re.sub(r"\\([()]|big\b)", "", formula.get_text()))
    return f" {' '.join(tokens)} "


def test_each_symbol_links_to_a_section_that_uses_it(article):
    rows = article("notation.html").select("#symbols tbody tr")
    assert len(rows) > 30
    missing = []
    for row in rows:
        symbols = {tex_tokens(each) for each in row.td.select(".math")}
        used = set()
        for section in linked_sections(article, row):
            maths = "".join(map(tex_tokens, section.select(".math")))
            here = {symbol for symbol in symbols if symbol in maths}
            missing += [] if here else [(symbols, section["id"])]
            used |= here
        missing += symbols - used
    assert missing == []


def test_a_notebook_knows_the_sites_address_of_every_heading(article):
    chapters = [page for page in Book(ROOT).pages.values() if page.chapter]
    for page in chapters:
        written = "section:not(.practice):has(> :is(h1, h2, h3))"  # only the site has practice
        sections = article(f"{Path(page.name).name}.html").select(written)
        anchors = [heading.anchor for heading in page.headings.values()]
        assert anchors == [section["id"] for section in sections]
