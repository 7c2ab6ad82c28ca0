PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test check bench

demo: .venv/base
	@$(BIN)/steward demo .demo $(if $(SAMPLE),--language $(SAMPLE))

test: .venv/dev
	$(BIN)/pytest -q

check: .venv/checks
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/base: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -c constraints.txt -e .
	@touch $@

.venv/dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -c constraints.txt -e '.[dev]'
	@touch $@

.venv/checks: .venv/dev
	$(BIN)/python -m pip install --quiet -c constraints.txt ruff mypy import-linter types-PyYAML build
	@touch $@
