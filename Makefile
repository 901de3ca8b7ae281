PYTHON ?= python3
BIN = .venv/bin
PYTEST = -m pytest --numprocesses auto --maxprocesses 4

.PHONY: run test test-slow test-firefox test-lowest lint bench

run: .venv/installed
	$(BIN)/python app.py $(FLAGS)

test: .venv/installed-dev
	$(BIN)/python $(PYTEST)

test-slow: .venv/installed-dev
	$(BIN)/python $(PYTEST) -m slow

test-firefox: .venv/installed-dev
	TEST_BROWSER=firefox $(BIN)/python $(PYTEST) tests/browser -m "not slow and not touch"

# On the oldest versions that requirements.txt allows.
test-lowest: .venv/installed-dev
	$(BIN)/uv pip compile --quiet --resolution lowest-direct --no-deps --python $(BIN)/python requirements.txt -o .venv/lowest.txt
	$(PYTHON) -m venv .venv/lowest
	$(BIN)/uv pip install --quiet --python .venv/lowest/bin/python -r pyproject.toml --extra dev -c .venv/lowest.txt
	.venv/lowest/bin/python $(PYTEST) --ignore tests/browser

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(SUITES)

.venv/installed: requirements.txt
	$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('Python 3.11 or later is needed.')"
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/installed-dev: .venv/installed pyproject.toml
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@
