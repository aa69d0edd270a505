# Each target sets up what it needs, in .venv.
PYTHON ?= python3
BIN := .venv/bin
CLIENTS := .venv/clients/1.4.5 .venv/clients/1.5.6

.PHONY: demo test test-engines lint bench accuracy lexicon

demo: .venv/installed
	$(BIN)/emosql demo
	@echo 'First put emosql on your PATH with: . .venv/bin/activate'

test: .venv/with-test $(CLIENTS)
	$(BIN)/pytest -n auto --dist loadfile

test-engines: .venv/with-test .venv/with-spark
	.ci/install java postgresql
	$(BIN)/pytest -m engines

lint: .venv/with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/sqlfluff lint sql

bench: .venv/with-bench
	$(BIN)/python -m benchmarks.speed $(ARGS)

accuracy: .venv/with-bench
	$(BIN)/python -m benchmarks.accuracy

# The only target that downloads a model.
lexicon: .venv/with-lexicon
	$(BIN)/python -m lexicon

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/with-%: .venv/installed
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@

# Older DuckDB releases, as BI tools bundle them, and Superset's way of connecting.
.venv/clients/%: | .venv/installed
	$(BIN)/pip install --quiet --upgrade --no-warn-conflicts --target $@.partial duckdb==$* duckdb-engine 'sqlalchemy<2.1'
	mv $@.partial $@
