PYTHON ?= python3
BIN := .venv/bin
# Only what is imported gets compiled, once, however many processes the tests start.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint bench

demo: .venv/has-demo
	$(BIN)/satrap demo $(ARGS)

test: .venv/has-test
	$(BIN)/pytest -n auto $(ARGS)

lint: .venv/has-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-test
	$(BIN)/python -m tools.bench $(ARGS)

.venv/has-demo .venv/has-test: .venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --no-compile --disable-pip-version-check --editable ".[$*]"
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv
