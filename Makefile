# Each target sets up what it needs, in .venv.
PYTHON ?= python3
BIN := .venv/bin
CLIENTS := .venv/clients/1.4.5 .venv/clients/1.5.6

.PHONY: demo test test-slow test-engines lint bench accuracy lexicon compiled

demo: .venv/installed
	$(BIN)/emosql demo
	@echo 'First put emosql on your PATH with: . .venv/bin/activate'

test: .venv/with-test $(CLIENTS) compiled
	$(BIN)/pytest -n auto --dist worksteal

test-slow: .venv/with-test compiled
	$(BIN)/pytest -n auto --dist loadfile -m slow

test-engines: .venv/with-test .venv/with-spark .venv/tools/superset/installed .venv/tools/dbt/installed
	.ci/install java postgresql chromium
	$(BIN)/pytest -m engines

lint: .venv/with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/sqlfluff lint sql

bench: .venv/with-bench compiled
	$(BIN)/python -m benchmarks.speed $(ARGS)

accuracy: .venv/with-bench
	$(BIN)/python -m benchmarks.accuracy $(ARGS)

# The only target that downloads a model.
lexicon: .venv/with-lexicon
	$(BIN)/python -m lexicon

# As pip does for any other install. Where Python may not write bytecode, each process would compile it all again.
compiled: .venv/installed
	$(BIN)/python -m compileall -q emosql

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

# These pin libraries that emosql needs newer, so each has a venv of its own. pip would take minutes.
# Superset 6.1 leaves out two libraries that it imports, and does not start with a later flask-caching.
TOOL_superset := 'apache-superset[duckdb]==6.1.0' rich cachetools flask-caching==2.3.1
# dbt-core 1.12 downloads a program while it installs.
TOOL_dbt := 'dbt-duckdb>=1.12,<2' 'dbt-core<1.12' 'duckdb-cli>=2,<3'

.venv/tools/%/installed: Makefile | .venv/installed
	$(BIN)/pip install --quiet uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(@D)
	$(BIN)/uv pip install --quiet --python $(@D) $(TOOL_$*)
	touch $@
