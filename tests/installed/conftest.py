"""Empty environments, and a copy of the repository to install from."""

import os
import shutil
import subprocess
import threading
import venv
from pathlib import Path

import pytest
import yaml

from linclass._site import build, execute, serving
from linclass._tooling.installation import copy_book

ROOT = Path(__file__).parents[2]
TRAIN = """
import linclass
for name in ["snippets", "imdb", "bbc", "languages"]:
    corpus = linclass.datasets.load(name)
    step = len(corpus) // 500
    train, dev, _ = linclass.datasets.Corpus(corpus.texts[::step], corpus.labels[::step]).split()
    bow = linclass.BagOfWords()
    model = linclass.Perceptron(average=True).fit(bow.fit_transform(train.texts), train.labels)
    print(model.score(bow.transform(dev.texts), dev.labels) * len(model.classes_))
"""


class Environment:
    """A virtual environment that is not activated, used from a folder of its own."""

    def __init__(self, folder):
        self.prefix, self.home = folder / "environment", folder / "my work"
        self.home.mkdir()
        venv.create(self.prefix, with_pip=True)
        self.variables = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")}
        self.variables["PIP_CONSTRAINT"] = str(ROOT / "requirements.txt")

    def start(self, program, *arguments, **options):
        command = [self.prefix / ("Scripts" if os.name == "nt" else "bin") / program, *arguments]
        return subprocess.Popen(command, cwd=self.home, env=self.variables, text=True, **options)

    def run(self, program, *arguments, fails=False):
        process = self.start(program, *arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        out, errors = process.communicate()
        assert (process.returncode != 0) == fails, out + errors
        return errors if fails else out

    def times_better_than_chance(self):
        return [float(line) for line in self.run("python", "-c", TRAIN).split()]


@pytest.fixture(scope="module")
def empty(tmp_path_factory):
    return Environment(tmp_path_factory.mktemp("student"))


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """The folder that a web server has the site in. It shows the stored outputs, to save time."""
    source, served = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("served")
    copy_book(ROOT, source)
    with serving.listen(served, 0) as server, pytest.MonkeyPatch.context() as patch:
        config = yaml.safe_load((source / "_config.yml").read_bytes())
        config["html"]["baseurl"] = address = f"http://127.0.0.1:{server.server_port}/nlp/"
        (source / "_config.yml").write_text(yaml.safe_dump(config))
        patch.setattr(execute, "execute", lambda notebooks: None)
        build.build(source, served / "nlp")
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield address, served / "nlp"
        server.shutdown()


@pytest.fixture(scope="session")
def site(published):
    """The site's address, which its _config.yml knows."""
    return published[0]


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree, committed to a repository of its own."""
    copy = tmp_path_factory.mktemp("origin") / "repository"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".git", ".venv", "_build"))
    git = ["git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in ["init -qb main", "add -A", "commit -qm Copy", "clean -qfdx"]:
        subprocess.run([*git, *command.split()], check=True)
    return copy
