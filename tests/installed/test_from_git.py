"""A Jupyter that lacks the package, and a notebook that installs it from a git URL."""

import nbformat

from linclass._tooling.address import Address
from linclass._tooling.install_cell import with_install_cell


def test_a_homework_installs_from_the_repository_and_its_checks_answer(empty, repository):
    empty.run("pip", "install", "ipykernel", "nbclient")
    assert "No module named 'linclass'" in empty.run("python", "-c", "import linclass", fails=True)
    url = repository.as_uri().replace("///", "//localhost/")  # older pips need a host
    homework = nbformat.read(repository / "book/homework/hw1.ipynb", 4)
    path = empty.home / "opened.ipynb"
    nbformat.write(with_install_cell(homework, Address(repository=url)), path)
    empty.run("jupyter-execute", "--inplace", path)
    assert path.read_text("utf-8").count("public checks pass.") >= 4
    assert min(empty.times_better_than_chance()) > 1.05
    assert "sphinx" not in empty.run("pip", "freeze").lower()
