PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint

# Options go in ARGS: make run ARGS="--port 9000"
run: .venv/run.stamp
	@exec $(BIN)/companion serve $(ARGS)

# The tests start Python a hundred times, so it must be allowed to keep its bytecode.
test: .venv/dev.stamp
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses auto --dist worksteal $(ARGS)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/dev.stamp: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --no-compile --editable ".[dev]"
	@touch $@ .venv/run.stamp
