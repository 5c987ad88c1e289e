"""What a student takes from the built site: a notebook, and the command that installs."""

import re
from pathlib import Path

import nbformat
import pytest

from linclass._site.edition.notebooks import students_edition

ROOT = Path(__file__).parents[2]
CHAPTERS = sorted(path.stem for path in ROOT.glob("book/[0-9]*.ipynb"))


@pytest.fixture(scope="module")
def edition():
    return students_edition(ROOT, together=False)


@pytest.mark.parametrize(
    ("name", "link", "file"),
    [
        ("welcome", ".ipynb", "00_start_here.ipynb"),
        ("homework/hw2", ".ipynb", "homework/hw2.ipynb"),
        ("homework", "hw3.ipynb", "homework/hw3.ipynb"),
    ],
)
def test_a_download_is_the_students_edition(visit, edition, name, link, file):
    page = visit(f"book/{name}", unfold=False, width=1280)
    if link == ".ipynb":
        page.get_by_role("button", name="Download this page").click()
    with page.expect_download() as download:
        page.get_by_role("link", name=link).click()
    assert Path(download.value.path()).read_bytes() == edition[file]
    assert download.value.suggested_filename == Path(file).name


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapters_notebook_has_the_numbers_of_its_page(new_page, address, name):
    def fetch(path):
        return new_page().request.get(f"{address}/{path}").text()

    html = fetch(f"book/{name}.html")
    assert f'href="../notebooks/{name}.ipynb"' in html
    cells = nbformat.reads(fetch(f"notebooks/{name}.ipynb"), 4).cells
    text = "\n".join(cell.source for cell in cells)
    on_page = re.findall(r'class="eqno">\(([\d.]+)\)', html)
    assert re.findall(r"\\tag\{([\d.]+)\}", text) == on_page != []
    boxes = r"((?:Exercise|Algorithm|Theorem) \d+\.\d+)"
    on_page = re.findall(rf'class="caption-number">{boxes}', html)
    assert re.findall(rf"(?:### |> \*\*){boxes}", text) == on_page != []


def test_the_setup_page_names_the_wheel_on_the_server_that_it_came_from(visit, address):
    page = visit("book/setup")
    commands = page.locator(".install-command pre").all_inner_texts()
    wheels = re.findall(r' @ (\S+)"', " ".join(commands))
    link = page.get_by_role("link", name="the package’s file").get_attribute("href")
    assert wheels == [link, link]
    assert link.startswith(f"{address}/install/")
    assert page.request.get(link).body().startswith(b"PK")
