PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test quick lint

# Options go in ARGS: make run ARGS="--port 9000"
run: .venv/run.stamp
	@exec $(BIN)/companion serve $(ARGS)

# The tests start Python a hundred times, so it must be allowed to keep its bytecode.
# Workers take one test at a time, so that none is left with a queue of slow ones at the end.
test: .venv/dev.stamp
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses auto --maxschedchunk 1 $(ARGS)

quick:
	@$(MAKE) --no-print-directory test ARGS="--ignore tests/browser $(ARGS)"

lint: .venv/dev.stamp node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/eslint static/js tests/browser

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --no-audit --no-fund

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/dev.stamp: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --no-compile --editable ".[dev]"
	@touch $@ .venv/run.stamp
