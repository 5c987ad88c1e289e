# Each target first installs the pinned requirements into .venv, if they are not there yet.
PYTHON ?= python3
BIN := .venv/bin
READY := .venv/installed
# Chapter 11 has an environment of its own, because PyTorch is large.
NEURAL := .venv-neural
NEURAL_CHAPTER := book/11_last_layer.ipynb

.PHONY: book site slides pdf test test-quick test-slow test-installed lab lint refresh homework \
	handouts test-firefox test-neural lab-neural refresh-neural

book: $(READY)  ## build the website and serve it on localhost
	$(BIN)/linclass book

site: $(READY)  ## build the website into _build/html, and stop
	$(BIN)/linclass book --no-serve

slides: $(READY)  ## rebuild the slides in _build/html without running the chapters; DECK=lecture2 for one
	$(BIN)/linclass slides $(DECK)

pdf: $(READY)  ## build the website, and print it and the slides' handouts; needs Chromium or Chrome
	$(BIN)/linclass book --no-serve --pdf _build/linear-classifiers-for-text.pdf
	$(BIN)/linclass slides --handouts _build/slide-handouts

handouts: $(READY)  ## print the class activities, their keys and the exercises; needs Chromium or Chrome
	$(BIN)/linclass handouts --activities --exercises

test: $(READY)  ## run the package's tests, and every chapter against its stored outputs
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadscope

QUICK := linclass README.md tests/test_*.py tests/datasets tests/models tests/optimize tests/pickles \
	tests/widgets tests/fast/test_ngrams.py tests/fast/test_shortcuts.py tests/site/test_edition.py \
	tests/book/test_chapters.py tests/book/test_derivations.py
test-quick: $(READY)  ## the package's own tests, with no chapter run, no browser and no grading
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadscope $(QUICK)

test-slow: $(READY)  ## the exhaustive sweeps, of which `make test` runs a sample
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 -m slow
	OMP_NUM_THREADS=1 $(BIN)/pytest -m slow tests/installed

test-installed: $(READY)  ## install the package into empty environments and use it there
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadscope tests/installed

# Later versions of Playwright cannot drive Firefox 153.
FIREFOX_DRIVER := .venv/playwright-1.64.1
IN_FIREFOX := every_figure text_figures plane_figures training_figures long_texts tokenizer \
	projection question_scripts questions tasks search phone keyboard equations_fit
test-firefox: $(READY) | $(FIREFOX_DRIVER)  ## the figures', questions' and tasks' tests; needs Firefox
	OMP_NUM_THREADS=1 PYTHONPATH=$(FIREFOX_DRIVER) $(BIN)/pytest --firefox --numprocesses 2 \
		--dist loadscope $(IN_FIREFOX:%=tests/browser/test_%.py)

$(FIREFOX_DRIVER): | $(READY)
	$(BIN)/pip install --disable-pip-version-check --target $@ $(subst -,==,$(@F))

lab: $(READY)  ## open the chapters in JupyterLab
	$(BIN)/jupyter lab book

lint: $(READY)  ## check the Python and the JavaScript; the second needs Node.js
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npx --yes @biomejs/biome@2.6.11 check --error-on-warnings

NOTEBOOKS ?= book/*.ipynb
refresh: $(READY)  ## run the notebooks and store their outputs; read the diff before you commit it
	$(BIN)/python -m linclass._site.execute $(NOTEBOOKS)

homework: $(READY)  ## write the site's copies of the students' notebooks from the masters
	$(BIN)/python -m linclass.homework.authoring.site_copies homework book/homework

test-neural: $(NEURAL)/installed  ## run chapter 11 against its stored outputs; downloads two models
	$(NEURAL)/bin/pytest $(NEURAL_CHAPTER) tests/test_pretrained.py

lab-neural: $(NEURAL)/installed  ## open the chapters in a JupyterLab that can run chapter 11
	$(NEURAL)/bin/jupyter lab book

refresh-neural: $(NEURAL)/installed  ## run chapter 11 and store its outputs, which the site shows
	$(NEURAL)/bin/python -m linclass._site.execute $(NEURAL_CHAPTER)

define MAKE_ENVIRONMENT
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit( \
		"This needs Python 3.11 or newer. Name one, as in: make book PYTHON=python3.12")'
	$(PYTHON) -m venv $(@D)
endef

$(NEURAL)/installed: requirements-neural.txt requirements.txt pyproject.toml
	$(MAKE_ENVIRONMENT)
	$(@D)/bin/pip install --disable-pip-version-check --requirement requirements-neural.txt
	touch $@

$(READY): requirements.txt pyproject.toml
	$(MAKE_ENVIRONMENT)
	$(BIN)/pip install --disable-pip-version-check --requirement requirements.txt
	$(BIN)/pip install --disable-pip-version-check --no-deps --no-build-isolation --editable .
	$(BIN)/python -m linclass._site.tasks.pyodide
	touch $@
