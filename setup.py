"""Puts the book into the wheel, as linclass/_book. pyproject.toml has everything else."""

import shutil
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithBook(build_py):
    def run(self) -> None:
        if self.editable_mode:  # such an installation reads the book from the clone
            return
        package = Path(self.build_lib, "linclass")
        shutil.rmtree(package, ignore_errors=True)  # or files from an earlier build would ship
        super().run()
        only_for_tests = shutil.ignore_patterns(".*", "__pycache__", "conftest.py", "ruff.toml")
        shutil.copytree("book", package / "_book" / "book", ignore=only_for_tests)
        for name in ["_config.yml", "_toc.yml"]:
            shutil.copy(name, package / "_book")


setup(cmdclass={"build_py": BuildWithBook})
