PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench docs

demo: .venv/.installed
	$(BIN)/referee resolve examples/karacterz/demonstration.toml

test: .venv/.installed-dev
	$(BIN)/pytest
	$(BIN)/referee check examples

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/.installed-dev
	$(BIN)/python -m benchmarks

docs: .venv/.installed
	$(BIN)/referee man --roff > man/referee.1
	$(BIN)/referee man board --roff > man/referee-board.5
	$(BIN)/python docs/picture.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/.installed
