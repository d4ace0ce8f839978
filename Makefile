PYTHON ?= python3
BIN := .venv/bin

.PHONY: verify test lint proofs

verify: .venv/product
	$(BIN)/exact verify

test: .venv/test
	$(BIN)/pytest -n auto

lint: .venv/test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

proofs: .venv/product
	$(BIN)/python -m exact.suite.regenerate
	$(BIN)/exact verify --index proofs_index.md

.venv/product: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --only-binary :all: --editable .
	touch $@

.venv/test: .venv/product
	$(BIN)/pip install --quiet --only-binary :all: --editable '.[test]'
	touch $@
